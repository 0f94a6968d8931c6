//! Which instants an export shows, and at what size.

use retrograde_core::Finish;
use retrograde_show::output::{
    Clock, Encoder, ExportSettings, FRAME_RATES, Quality, Timeline, check_frame_size,
};
use retrograde_show::{Show, Subject};

use super::error::ExportError;
use super::format::{Codec, Container, Format};
use super::options::ExportOptions;

/// The frames a second of a video whose scenario gives none.
const VIDEO_FPS: f64 = 60.0;
const GIF_FPS: f64 = 25.0;
const DRAFT_FPS: f64 = 30.0;

/// The most pixels along a draft's shorter side.
const DRAFT_SIDE: f64 = 540.0;

/// A GIF counts hundredths of a second, and browsers slow any frame shorter than two of them.
const FASTEST_GIF: f64 = 50.0;

/// Hours. The longest song with the longest lead-in and tail fits, and so does its WAV in 4 GB.
const LONGEST: f64 = 5.0;

/// Seconds by which a time may overshoot the scene, as one copied from a rounded message does.
const ROUNDING: f64 = 0.01;

/// Seconds of empty board at the start that are worth a warning.
const LONG_WAIT: f64 = 3.0;

/// The share of a frame that is taken for rounding error, so that 0.3 s at 10 a second is three.
const SLIVER: f64 = 1e-6;

pub(super) struct Plan {
    pub timeline: Timeline,
    /// The video time of the first frame and the first sample.
    pub from: f64,
    pub seconds: f64,
    pub frames: u64,
    pub fps: f64,
    pub size: (u32, u32),
    pub transparent: bool,
    pub quality: Quality,
    pub warnings: Vec<String>,
}

impl Plan {
    pub fn new(show: &Show, format: Format, options: &ExportOptions) -> Result<Self, ExportError> {
        let settings = &show.presentation.export;
        let is_gif = format == Format::Video(Container::Gif);
        let is_draft = settings.quality == Quality::Draft;
        let mut plan = Self {
            timeline: Timeline::of(show),
            from: 0.0,
            seconds: 0.0,
            frames: 1,
            fps: options.fps.unwrap_or(frame_rate(settings, is_gif, is_draft)),
            size: check_frame_size(settings.size)?,
            transparent: options.is_transparent(format, &show.presentation),
            quality: settings.quality,
            warnings: Vec::new(),
        };
        if !FRAME_RATES.contains(&plan.fps) {
            return Err(ExportError::FrameRate(plan.fps));
        }
        if is_draft {
            plan.size = draft_size(plan.size);
        }
        let codec = options.codec(format, &show.presentation);
        if let Some(codec) = codec {
            plan.suit(codec);
        }
        if settings.encoder == Encoder::Hardware && codec != Some(Codec::H264) {
            plan.warnings.push("only H.264 is encoded in hardware, and this is not H.264".into());
        }
        plan.warnings.extend(unseen_caption(show, &plan.timeline));
        if format == Format::Still {
            let telling = || plan.timeline.playback_time(telling_moment(show, &plan.timeline));
            plan.from = options.at.map_or_else(|| Ok(telling()), |at| plan.inside(at))?;
            return Ok(plan);
        }
        plan.cover(options)?;
        plan.warnings.extend(long_wait(show, &plan.timeline).filter(|_| options.from.is_none()));
        if format == Format::Wav {
            plan.frames = 0;
        } else {
            plan.frames = (plan.seconds * plan.fps - SLIVER).ceil().max(1.0) as u64;
            plan.seconds = plan.frames as f64 / plan.fps;
        }
        Ok(plan)
    }

    /// The take time of a frame. It comes from the frame's number, so no error builds up.
    pub fn time_of(&self, frame: u64) -> f64 {
        self.timeline.take_time(self.from + frame as f64 / self.fps)
    }

    /// Gives way where a codec cannot do what was asked.
    fn suit(&mut self, codec: Codec) {
        let even = (self.size.0.next_multiple_of(2), self.size.1.next_multiple_of(2));
        if codec == Codec::H264 && even != self.size {
            self.warnings
                .push(format!("H.264 needs even sides, so the size is {}x{}", even.0, even.1));
            self.size = even;
        }
        if codec == Codec::Gif && self.fps > FASTEST_GIF {
            self.warnings.push(format!(
                "a GIF plays at most {FASTEST_GIF} frames a second, so that is its rate"
            ));
            self.fps = FASTEST_GIF;
        }
    }

    fn cover(&mut self, options: &ExportOptions) -> Result<(), ExportError> {
        let end = self.timeline.duration();
        let (from, to) = (self.inside(options.from.unwrap_or(0.0))?, options.to.unwrap_or(end));
        if to > end + ROUNDING {
            self.warnings.push(format!("the video ends at {}, and so does the export", Clock(end)));
        }
        if to.min(end) <= from {
            return Err(ExportError::EmptyRange { from, to: to.min(end) });
        }
        (self.from, self.seconds) = (from, to.min(end) - from);
        if !(..=LONGEST * 3600.0).contains(&self.seconds) {
            return Err(ExportError::TooLong { seconds: self.seconds, most: LONGEST });
        }
        Ok(())
    }

    /// Passes a time that lies in the video.
    fn inside(&self, time: f64) -> Result<f64, ExportError> {
        let end = self.timeline.duration();
        match (0.0..=end + ROUNDING).contains(&time) {
            true => Ok(time),
            false => Err(ExportError::OutsideVideo { time, end }),
        }
    }
}

/// The size and the frames a second of a video with these settings, or of its draft.
pub fn video_shape(settings: &ExportSettings, is_draft: bool) -> ((u32, u32), f64) {
    let size = if is_draft { draft_size(settings.size) } else { settings.size };
    (size, frame_rate(settings, false, is_draft))
}

fn frame_rate(settings: &ExportSettings, is_gif: bool, is_draft: bool) -> f64 {
    let usual = match (is_gif, is_draft) {
        (true, _) => GIF_FPS,
        (false, true) => DRAFT_FPS,
        (false, false) => VIDEO_FPS,
    };
    settings.fps.filter(|&fps| !is_draft || fps < usual).unwrap_or(usual)
}

/// A frame shrunk to a draft's size, with even sides.
fn draft_size((width, height): (u32, u32)) -> (u32, u32) {
    let scale = DRAFT_SIDE / f64::from(width.min(height));
    let side = |whole: u32| 2 * (0.5 * scale * f64::from(whole)).round() as u32;
    if scale < 1.0 { (side(width), side(height)) } else { (width, height) }
}

/// A warning for a song that opens with a long rest, as one track of many often does.
fn long_wait(show: &Show, timeline: &Timeline) -> Option<String> {
    let Subject::Marbles(take) = &show.subject else { return None };
    let first = take.marbles.iter().map(|marble| marble.release()).reduce(f64::min)?;
    let first = timeline.playback_time(first).floor();
    (show.presentation.look.lead_in.is_none() && first >= LONG_WAIT)
        .then(|| format!("no marble falls for {first} s: starting from {first} skips the wait"))
}

/// A warning for a caption that was timed by the song's clock, in place of the video's.
fn unseen_caption(show: &Show, timeline: &Timeline) -> Option<String> {
    let end = timeline.duration();
    let late = show.presentation.look.captions.0.iter().find(|caption| caption.from >= end)?;
    Some(format!(
        "the caption at {} is never shown: the video ends at {}, and times count from its first frame",
        Clock(late.from),
        Clock(end)
    ))
}

/// The take time that best stands for a scene: its shape complete, or its music in full flow.
pub fn telling_moment(show: &Show, timeline: &Timeline) -> f64 {
    let Subject::Marbles(take) = &show.subject else { return timeline.scene_end() };
    let mut arrivals: Vec<f64> = take.strikes().map(|(_, strike)| strike.time).collect();
    arrivals.sort_by(f64::total_cmp);
    match take.finish {
        Finish::Bins { .. } | Finish::Finale { .. } => before_fading(timeline),
        Finish::Swarm { turn } => 2.0 * turn,
        _ => arrivals.get(arrivals.len() / 2).copied().unwrap_or(timeline.start()),
    }
}

/// The scene's end, or if it fades, a moment just before it begins to.
fn before_fading(timeline: &Timeline) -> f64 {
    /// Seconds between the moments that are tried.
    const STEP: f64 = 0.1;
    let end = timeline.scene_end();
    let moments = (0..).map(|step| end - STEP * f64::from(step));
    let mut shown = moments.take_while(|&time| time >= timeline.start());
    shown.find(|&time| timeline.opacity(time) == 1.0).unwrap_or(end)
}
