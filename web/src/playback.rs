//! A show that is being played or exported: its frames and its samples.

use retrograde::blocks::SteppedFilm;
use retrograde::{Files, Job, Overrides, Renderer, Show, Soundscape, Subject, Take, Timeline};
use retrograde_sound::Mixer;
use retrograde_viewer::BlocksPart;
use retrograde_viewer::export::{rgba_to_yuv420, video_shape};

use crate::lab::blocks::{Part, Readings};
use crate::refusal::Refusal;

const NO_BLOCKS: &str = "this scene has no blocks";

/// A renderer, and the size that it was made for.
type SizedRenderer<'a> = Option<((u32, u32), Renderer<'a>)>;

self_cell::self_cell! {
    struct ShowWithRenderer {
        owner: Show,
        #[not_covariant]
        dependent: SizedRenderer,
    }
}

/// The show in a file that needs no solving.
pub fn read_show(name: &str, bytes: &[u8], files: &Files) -> Result<Show, Refusal> {
    let mut overrides = Overrides::default();
    overrides.files = files.clone();
    let scene = retrograde::open_bytes(name, bytes, &overrides)?;
    match scene.job {
        Job::Ready(subject) => Ok(Show { subject, presentation: scene.presentation }),
        Job::Solve { .. } => Err(format!("{name} has not been solved").into()),
    }
}

/// A worker that only draws never prepares the sound, nor the other way round.
pub struct Playback {
    drawn: ShowWithRenderer,
    timeline: Timeline,
    soundscape: Option<Soundscape>,
    mixer: Option<Mixer>,
    blocks: Option<SteppedFilm>,
}

impl Playback {
    /// Preparing the sound takes seconds, so that of the `last` playback is kept if it still fits.
    pub fn new(show: Show, last: Option<Self>) -> Self {
        let timeline = Timeline::of(&show);
        let last = last.filter(|last| last.timeline == timeline && sound_alike(last.show(), &show));
        let soundscape = last.and_then(|last| last.soundscape);
        let blocks = match &show.subject {
            Subject::Blocks(scene) => scene.film().ok().map(SteppedFilm::new),
            Subject::Marbles(_) => None,
        };
        Self {
            drawn: ShowWithRenderer::new(show, |_| None),
            timeline,
            soundscape,
            mixer: None,
            blocks,
        }
    }

    pub fn show(&self) -> &Show {
        self.drawn.borrow_owner()
    }

    pub fn take(&self) -> Result<&Take, Refusal> {
        match &self.show().subject {
            Subject::Marbles(take) => Ok(take),
            Subject::Blocks(_) => Err("the blocks have no marbles".into()),
        }
    }

    pub fn blocks(&self) -> Result<&SteppedFilm, Refusal> {
        Ok(self.blocks.as_ref().ok_or(NO_BLOCKS)?)
    }

    pub fn readings(&self, time: f64) -> Result<Readings, Refusal> {
        Ok(Readings::at(self.blocks()?, self.timeline.take_time(time)))
    }

    /// Moves the blocks by one collision, and returns the video's time of that.
    pub fn step(&mut self, time: f64, later: bool) -> Result<f64, Refusal> {
        let blocks = self.blocks.as_mut().ok_or(NO_BLOCKS)?;
        Ok(self.timeline.playback_time(blocks.step(self.timeline.take_time(time), later)))
    }

    /// The RGBA pixels of one part of the blocks' picture.
    pub fn part(
        &self,
        part: Part,
        time: f64,
        size: (u32, u32),
        type_size: f64,
    ) -> Result<Vec<u8>, Refusal> {
        let (look, time) = (&self.show().presentation.look, self.timeline.take_time(time));
        Ok(BlocksPart::from(part).frame(self.blocks()?, look, time, size, type_size))
    }

    /// The RGBA pixels of a playback time. If the page has drawn the scene in 3D, that is `solid`.
    pub fn frame(&mut self, time: f64, size: (u32, u32), solid: &[u8]) -> &[u8] {
        let time = self.timeline.take_time(time);
        self.drawn.with_dependent_mut(|show, renderer| {
            renderer.take_if(|(made_for, _)| *made_for != size);
            let fresh = || (size, Renderer::new(show, size.0, size.1, false));
            let (_, renderer) = renderer.get_or_insert_with(fresh);
            if solid.is_empty() { renderer.frame(time) } else { renderer.frame_over(solid, time) }
        })
    }

    /// The same frame as video encoders take it: planar 4:2:0, by BT.709, in the limited range.
    pub fn video_frame(&mut self, time: f64, size: (u32, u32), solid: &[u8]) -> Vec<u8> {
        let mut planes = Vec::new();
        rgba_to_yuv420(self.frame(time, size, solid), size, &mut planes);
        planes
    }

    /// The whole show as a glTF scene.
    pub fn model(&self) -> Vec<u8> {
        let (_, fps) = video_shape(&self.show().presentation.export, false);
        retrograde_viewer::model(self.show(), 0.0..self.timeline.duration(), fps)
    }

    /// Makes [`Self::samples`] go on from a playback time.
    pub fn play(&mut self, from: f64, speed: f64) -> Result<(), Refusal> {
        let soundscape = match self.soundscape.take() {
            Some(soundscape) => soundscape,
            None => Soundscape::of(self.show())?,
        };
        self.mixer = Some(self.soundscape.insert(soundscape).play(from, speed));
        Ok(())
    }

    /// The bytes of the next `count` samples on the left, and then of those on the right.
    pub fn samples(&mut self, count: usize) -> Vec<u8> {
        let mut frames: Vec<_> = self.mixer.iter_mut().flatten().take(count).collect();
        frames.resize(count, [0.0; 2]);
        let channel = |side: usize| frames.iter().flat_map(move |frame| frame[side].to_le_bytes());
        channel(0).chain(channel(1)).collect()
    }
}

/// Whether two shows differ only in their look and their marbles' colours.
fn sound_alike(first: &Show, second: &Show) -> bool {
    let heard = |show: &Show| {
        let mut show = show.clone();
        show.presentation.look = Default::default();
        if let Subject::Marbles(take) = &mut show.subject {
            take.marbles.iter_mut().for_each(|marble| marble.colour = [0; 3]);
        }
        show
    };
    heard(first) == heard(second)
}
