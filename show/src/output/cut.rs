//! How a clip opens and closes on one take.

use retrograde_core::{Marble, Take};

use crate::Presentation;

/// Seconds from the first frame to the first note: enough to find the keys, and no wait.
const OPENING: f64 = 0.5;
/// The least seconds for which the last chord rings.
const RING: f64 = 2.5;
/// Seconds at the end over which the picture fades, and over which the sound does.
const PICTURE_FADE: f64 = 1.0;
const SOUND_FADE: f64 = 1.5;
/// Seconds over which a loop that cannot be seamless fades in.
const FADE_IN: f64 = 0.3;
/// The most seconds of the take over which the marbles come to a stop.
const BRAKING: f64 = 0.6;
/// Seconds from a marble's strike until it has left the picture and its key is dark.
const CLEARING: f64 = 2.0;

/// A clip as it falls on one take. Its times are the take's, as if nothing slowed or looped.
///
/// A take that was solved for the clip has no other marbles, and its board empties. Any other take
/// goes on to further notes, so its marbles slow to a stop before the next one lands, and the last
/// chord rings alone over a still picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cut {
    pub start: f64,
    end: f64,
    /// When the marbles begin to slow, and the seconds that they can then never quite run.
    brake: Option<(f64, f64)>,
    /// When the board is empty, and the picture jumps to before the first marble falls.
    seam: Option<f64>,
    fades_in: bool,
    /// An end card takes the place of the fade.
    fades_out: bool,
}

impl Cut {
    /// `finish` is when the take's marbles and music are over.
    pub fn of(take: &Take, presentation: &Presentation, finish: f64) -> Option<Self> {
        let Presentation { clip, score, look, .. } = presentation;
        let clip = (*clip)?;
        let is_inside = |marble: &&Marble| {
            let note = marble.goal.and_then(|goal| score.notes.get(goal));
            clip.holds(note.map_or(marble.arrival - take.lead_in, |note| note.time))
        };
        let (inside, outside): (Vec<_>, Vec<_>) = take.marbles.iter().partition(is_inside);
        let first = inside.iter().map(|marble| marble.arrival).reduce(f64::min)?;
        let last = inside.iter().map(|marble| marble.arrival).fold(first, f64::max);
        let others = || outside.iter().map(|marble| marble.arrival);
        let previous = others().filter(|&time| time < first).fold(f64::NEG_INFINITY, f64::max);
        let next = others().filter(|&time| time > last).reduce(f64::min);

        // A band may play for a while before the marbles' own part comes in.
        let backing = Some(clip.from + take.lead_in).filter(|_| presentation.has_backing());
        let first_heard = backing.map_or(first, |time| time.min(first).max(previous));
        // No marble from before the clip may be seen to land in silence.
        let opening = look.lead_in.unwrap_or(OPENING).min(0.9 * (first_heard - previous));
        let music_over = (clip.to + take.lead_in).min(finish);
        let rung = (last + RING).max(music_over + SOUND_FADE);
        let mut cut = Self {
            start: first_heard - opening,
            end: look.tail.map_or(rung, |tail| music_over.max(last) + tail),
            brake: next.map(|next| (last.max(next - BRAKING), BRAKING.min(next - last))),
            seam: None,
            fades_in: clip.loops,
            fades_out: look.end_card.is_none(),
        };
        let piled = inside.iter().filter_map(|marble| Some(marble.rest?.time)).reduce(f64::max);
        match piled {
            Some(piled) if next.is_none() => cut.end = cut.end.max(piled + RING),
            None if clip.loops && cut.fades_out && outside.is_empty() => {
                let release = inside.iter().map(|marble| marble.release()).fold(first, f64::min);
                cut.join(release, music_over.max(last + CLEARING));
            }
            _ => {}
        }
        Some(cut)
    }

    /// Makes the end lead into the beginning: once the board is `empty`, the first marbles fall
    /// again. The length is whole seconds, and so whole frames.
    fn join(&mut self, release: f64, empty: f64) {
        let filling = (self.start - release).max(0.0);
        self.end = self.start + (empty + filling - self.start).ceil();
        self.seam = Some(empty.midpoint(self.end - filling));
        self.fades_in = false;
    }

    /// The take time of the last frame.
    pub fn last_shown(&self) -> f64 {
        self.braked(self.end)
    }

    pub fn is_seamless(&self) -> bool {
        self.seam.is_some()
    }

    /// The take time that is shown when `time` would have been.
    pub fn shown(&self, time: f64) -> f64 {
        match self.seam {
            Some(seam) if time >= seam => time - (self.end - self.start),
            _ => self.braked(time),
        }
    }

    /// After `u` seconds of braking the take has run `room · u / (room + u)`: at full speed to
    /// begin with, and never as far as `room`. Past the end it runs evenly again.
    fn braked(&self, time: f64) -> f64 {
        let Some((from, room)) = self.brake.filter(|&(from, _)| from < time.min(self.end)) else {
            return time;
        };
        let u = time.min(self.end) - from;
        from + room * u / (room + u) + (time - self.end).max(0.0)
    }

    /// The inverse of braking: when a take time is reached.
    pub fn reached(&self, take_time: f64) -> f64 {
        let last = self.last_shown();
        match self.brake {
            Some(_) if take_time >= last => self.end + (take_time - last),
            Some((from, room)) if take_time > from => {
                from + room * (take_time - from) / (room - (take_time - from))
            }
            _ => take_time,
        }
    }

    /// How much of the picture shows at a take time.
    pub fn opacity(&self, take_time: f64) -> f64 {
        if self.is_seamless() {
            return 1.0;
        }
        let time = self.reached(take_time);
        let risen = if self.fades_in { ease((time - self.start) / FADE_IN) } else { 1.0 };
        risen * if self.fades_out { ease((self.end - time) / PICTURE_FADE) } else { 1.0 }
    }

    /// The factor of the sound, so many seconds before the end.
    pub fn volume(seconds_left: f64) -> f64 {
        ease(seconds_left / SOUND_FADE)
    }
}

/// Rises smoothly from 0 at 0 to 1 at 1.
fn ease(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
