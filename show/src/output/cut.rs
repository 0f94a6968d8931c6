//! How a clip opens and closes on one take.

use retrograde_core::{Strike, Take};

use super::Clip;
use super::timeline::card_seconds;
use crate::Presentation;

/// Seconds from the first frame to the first note: enough to find the keys, and no wait.
const OPENING: f64 = 0.5;
/// The least seconds for which the last chord rings.
const RING: f64 = 2.5;
/// The least seconds for which a picture stays that was finished on the last chord.
const SEEN: f64 = 2.0;
/// Seconds at the end over which the picture fades, and over which the sound does.
const PICTURE_FADE: f64 = 1.0;
const SOUND_FADE: f64 = 1.5;
/// Seconds over which a loop that cannot be seamless fades in.
const FADE_IN: f64 = 0.3;
/// The most seconds of the take over which the marbles come to a stop.
const BRAKING: f64 = 0.6;
/// Seconds from a marble's strike until it has left the picture and its key is dark.
const CLEARING: f64 = 2.0;
/// Seconds that are allowed for the board to fill again in a loop, which is more than a usual fall.
const FILLING: f64 = 4.5;
/// Seconds that are allowed for a finale's last marbles to come to rest.
const PILING: f64 = 3.0;

impl Presentation {
    /// Its clip, or its whole song, ended early enough for the film to close well in the `seconds`
    /// that it is to last. `first_note` is the song time of the first that marbles play.
    pub fn clip_to_fit(&self, first_note: f64) -> Option<Clip> {
        let Some(seconds) = self.seconds else { return self.clip };
        let (clip, look) = (self.clip.unwrap_or_default(), &self.look);
        let has_music = self.sound.soundfont.is_some() || self.sound.soundtrack.is_some();
        let first_heard = if has_music { clip.from } else { first_note };
        let room = seconds - card_seconds(look, Some(seconds)) - look.lead_in.unwrap_or(OPENING);
        // However short the film is, the music gets at least half of it.
        let closing = match () {
            () if self.picture => PILING + RING,
            () if clip.loops => CLEARING + FILLING,
            () => look.tail.unwrap_or(RING),
        };
        let to = first_heard + room - closing.min(0.5 * room);
        Some(Clip { to: clip.to.min(to.max(first_note + OPENING)), ..clip })
    }
}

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
    seam: Option<Seam>,
    fades_in: bool,
    /// An end card takes the place of the fade.
    fades_out: bool,
}

/// How a loop joins its end to its beginning. While the board is empty, the picture jumps to before
/// the first marble falls.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Seam {
    /// When the last marble has gone.
    empty: f64,
    /// The seconds for which marbles have been falling when the film begins.
    filling: f64,
}

impl Cut {
    /// `finish` is when the take's marbles and music are over.
    pub fn of(take: &Take, presentation: &Presentation, finish: f64) -> Option<Self> {
        let Presentation { clip, score, look, seconds, .. } = presentation;
        let clip = (*clip)?;
        let is_inside = |(_, strike): &(usize, Strike)| {
            let note = strike.goal.and_then(|goal| score.notes.get(goal));
            clip.holds(note.map_or(strike.time - take.lead_in, |note| note.time))
        };
        let (inside, outside): (Vec<_>, Vec<_>) = take.strikes().partition(is_inside);
        let first = inside.iter().map(|(_, strike)| strike.time).reduce(f64::min)?;
        let last = inside.iter().map(|(_, strike)| strike.time).fold(first, f64::max);
        let others = || outside.iter().map(|(_, strike)| strike.time);
        let marbles = || inside.iter().map(|&(marble, _)| &take.marbles[marble]);
        let previous = others().filter(|&time| time < first).fold(f64::NEG_INFINITY, f64::max);
        let next = others().filter(|&time| time > last).reduce(f64::min);

        // A band may play for a while before the marbles' own part comes in.
        let mut played = score.midi.iter().filter(|_| presentation.has_backing());
        let backing = played.find(|event| event.starts_note() && clip.holds(event.0));
        let first_heard =
            backing.map_or(first, |it| (it.0 + take.lead_in).min(first).max(previous));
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
        let piled = marbles().filter_map(|marble| Some(marble.rest?.time)).reduce(f64::max);
        match piled {
            // A box or a solo never empties.
            _ if take.finish.is_machine() => {}
            Some(piled) if next.is_none() && take.is_filled() => {
                cut.end = cut.end.max(piled + SEEN)
            }
            Some(piled) if next.is_none() => cut.end = cut.end.max(piled + RING),
            None if clip.loops && cut.fades_out && outside.is_empty() => {
                let release = marbles().map(|marble| marble.release()).fold(first, f64::min);
                cut.join(release, music_over.max(last + CLEARING));
            }
            _ => {}
        }
        if let Some(seconds) = *seconds {
            cut.last(seconds - card_seconds(look, Some(seconds)));
        }
        Some(cut)
    }

    /// Makes the end lead into the beginning: once the board is `empty`, the first marbles fall
    /// again. The length is whole seconds, and so whole frames.
    fn join(&mut self, release: f64, empty: f64) {
        let filling = (self.start - release).max(0.0);
        self.end = self.start + (empty + filling - self.start).ceil();
        self.seam = Some(Seam { empty, filling });
        self.fades_in = false;
    }

    /// Makes it last just so many `seconds`. A loop that would no longer have time to empty and fill
    /// again fades instead.
    fn last(&mut self, seconds: f64) {
        self.end = self.start + seconds;
        if self.seam.take_if(|seam| self.end - seam.filling < seam.empty).is_some() {
            self.fades_in = true;
        }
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
            Some(Seam { empty, filling }) if time >= empty.midpoint(self.end - filling) => {
                time - (self.end - self.start)
            }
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
