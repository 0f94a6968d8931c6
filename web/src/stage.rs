//! A show that is being played or exported: its frames and its samples.

use retrograde::{Files, Job, Overrides, Renderer, Show, Soundscape, Timeline};
use retrograde_sound::Mixer;

use crate::refusal::Refusal;

/// A renderer, and the size that it was made for.
type Easel<'a> = Option<((u32, u32), Renderer<'a>)>;

self_cell::self_cell! {
    struct Painter {
        owner: Show,
        #[not_covariant]
        dependent: Easel,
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
pub struct Stage {
    painter: Painter,
    timeline: Timeline,
    soundscape: Option<Soundscape>,
    mixer: Option<Mixer<'static>>,
}

impl Stage {
    pub fn new(show: Show) -> Self {
        let timeline = Timeline::of(&show);
        Self { painter: Painter::new(show, |_| None), timeline, soundscape: None, mixer: None }
    }

    pub fn show(&self) -> &Show {
        self.painter.borrow_owner()
    }

    /// The RGBA pixels of a playback time.
    pub fn frame(&mut self, time: f64, size: (u32, u32)) -> &[u8] {
        let time = self.timeline.take_time(time);
        self.painter.with_dependent_mut(|show, easel| {
            easel.take_if(|(made_for, _)| *made_for != size);
            let fresh = || (size, Renderer::new(show, size.0, size.1, false));
            easel.get_or_insert_with(fresh).1.frame(time)
        })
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
