//! How playback time maps to take time.

use std::ops::RangeInclusive;

use retrograde_core::{Finish, Marble, Take};

use super::cut::Cut;
use crate::look::Look;
use crate::{Presentation, Show, Subject};

/// Seconds shown after the last marble has finished: enough for the last chord to ring out, or
/// for a finished picture to be seen.
pub const TAIL: f64 = 3.0;

/// The lengths that a film can be given, in seconds.
pub const FILM_SECONDS: RangeInclusive<f64> = 2.0..=3600.0;

/// Seconds for which the blocks' final count stays up.
const BLOCKS_TAIL: f64 = 1.5;

/// Seconds for which an end card is shown.
const END_CARD: f64 = 4.0;

/// Seconds for which a last note is waited on. A struck bar has faded by then.
pub const LONGEST_HOLD: f64 = 4.0;

/// Seconds of playback that the slow motion around a formation adds.
const LINGER: f64 = 4.0;

/// Half the stretch of the take that is slowed, in units of `√(r/g)`. A marble falling through
/// a formation moves about one radius in this time, so the shape can be read throughout.
const LINGER_WIDTH: f64 = 0.25;

/// Slow motion around one instant. With `u` the take time from that instant, playback runs ahead
/// by `(LINGER / 2) · u / √(u² + width²)`, which rises smoothly and so can be inverted.
#[derive(Clone, Copy, Debug, PartialEq)]
struct SlowMotion {
    instant: f64,
    width: f64,
}

impl SlowMotion {
    fn of(take: &Take) -> Option<Self> {
        let width = LINGER_WIDTH * (take.marble_radius / take.gravity).sqrt();
        Some(Self { instant: take.formation_instant()?, width })
    }

    fn added(self, time: f64) -> f64 {
        let u = time - self.instant;
        0.5 * LINGER * u / (u * u + self.width * self.width).sqrt()
    }
}

/// The stretch of a take that is shown, and the pace at which it passes.
///
/// Playback time runs evenly from 0 to [`duration`](Self::duration). The window, the exporter and
/// the synthesizer all go through this one map, which is why picture and sound agree. Both
/// conversions also work outside the stretch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timeline {
    start: f64,
    /// When the scene is over.
    end: f64,
    /// The take time for which an end card follows.
    card: f64,
    /// Seconds of the take for each second of playback.
    speed: f64,
    slow_motion: Option<SlowMotion>,
    cut: Option<Cut>,
}

impl Timeline {
    /// The timeline of a show.
    pub fn of(show: &Show) -> Self {
        let look = &show.presentation.look;
        match &show.subject {
            Subject::Marbles(take) => Self::of_take(take, &show.presentation),
            Subject::Blocks(scene) => {
                let start = 0.0 - look.lead_in.unwrap_or(0.0);
                let length = scene.film().map_or(0.0, |film| film.duration());
                Self::plain(start, length + look.tail.unwrap_or(BLOCKS_TAIL), look)
            }
        }
    }

    /// The timeline of a show of marbles.
    pub fn of_take(take: &Take, presentation: &Presentation) -> Self {
        let (look, finish) = (&presentation.look, finish_of(take, presentation));
        let cut = Cut::of(take, presentation, finish);
        let start = cut.map_or_else(|| start_of(take, presentation), |cut| cut.start);
        let end = cut.map_or(finish + look.tail.unwrap_or(TAIL), |cut| cut.last_shown());
        let plain = Self::plain(start, end.max(start), look);
        match presentation.seconds.filter(|seconds| FILM_SECONDS.contains(seconds)) {
            Some(seconds) if matches!(take.finish, Finish::Bins { .. }) => {
                plain.lasting(seconds, finish)
            }
            seconds => {
                let card = card_seconds(look, seconds.filter(|_| cut.is_some()));
                Self { slow_motion: SlowMotion::of(take), cut, card, ..plain }
            }
        }
    }

    fn plain(start: f64, end: f64, look: &Look) -> Self {
        Self {
            start,
            end,
            card: card_seconds(look, None),
            speed: 1.0,
            slow_motion: None,
            cut: None,
        }
    }

    /// The same in just so many `seconds`, if the marbles are at rest by `finish`. The tail and the
    /// card keep their lengths while they leave the pour half, and the tail takes any time to spare.
    fn lasting(self, seconds: f64, finish: f64) -> Self {
        let after = self.end() - finish;
        let kept = after.min(0.5 * seconds);
        let card = if after > kept { self.card * kept / after } else { self.card };
        let speed = ((finish - self.start) / (seconds - kept)).max(1.0);
        Self { end: self.start + (seconds - card) * speed, card: card * speed, speed, ..self }
    }

    /// How many times faster than life it is played: 1, but for a pour that is short of time.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// The take time at which playback begins.
    pub fn start(&self) -> f64 {
        self.start
    }

    /// The take time at which playback ends.
    pub fn end(&self) -> f64 {
        self.end + self.card
    }

    /// The take time at which the scene is over, and any end card comes in.
    pub fn scene_end(&self) -> f64 {
        self.end
    }

    /// How long playback lasts, in seconds.
    pub fn duration(&self) -> f64 {
        self.playback_time(self.end())
    }

    /// The playback time at which a take time is shown.
    pub fn playback_time(&self, take_time: f64) -> f64 {
        self.music_time(self.cut.map_or(take_time, |cut| cut.reached(take_time)))
    }

    /// The playback time at which the music of a take time is heard. It differs only at the end of
    /// a clip, where the marbles may slow to a stop and the music does not.
    pub fn music_time(&self, take_time: f64) -> f64 {
        let added = |slow: SlowMotion| slow.added(take_time) - slow.added(self.start);
        (take_time - self.start) / self.speed + self.slow_motion.map_or(0.0, added)
    }

    /// The take time that is shown at a playback time.
    pub fn take_time(&self, playback_time: f64) -> f64 {
        let time = self.time_of_music(playback_time);
        self.cut.map_or(time, |cut| cut.shown(time))
    }

    /// Whether it is a clip of a song.
    pub fn is_clip(&self) -> bool {
        self.cut.is_some()
    }

    /// Whether its last frame leads into its first. Take time then jumps back once, while the
    /// board is empty.
    pub fn is_seamless(&self) -> bool {
        self.cut.is_some_and(|cut| cut.is_seamless())
    }

    /// How much of the picture shows at a take time: 1, but for the fades of a clip.
    pub fn opacity(&self, take_time: f64) -> f64 {
        self.cut.map_or(1.0, |cut| cut.opacity(take_time))
    }

    /// The factor of the sound at a playback time: 1, but for the fade of a clip.
    pub fn volume(&self, playback_time: f64) -> f64 {
        self.cut.map_or(1.0, |_| Cut::volume(self.duration() - playback_time))
    }

    /// The inverse of [`Self::music_time`].
    fn time_of_music(&self, playback_time: f64) -> f64 {
        let unslowed = self.start + playback_time * self.speed;
        if self.slow_motion.is_none() {
            return unslowed;
        }
        let (mut early, mut late) = (unslowed - LINGER, unslowed + LINGER);
        for _ in 0..f64::MANTISSA_DIGITS {
            let middle = early.midpoint(late);
            if self.music_time(middle) < playback_time {
                early = middle;
            } else {
                late = middle;
            }
        }
        late
    }
}

/// How long the end card is shown. Of a film that must last so many `seconds`, it takes at most a
/// third.
pub(super) fn card_seconds(look: &Look, seconds: Option<f64>) -> f64 {
    let usual = if look.end_card.is_some() { END_CARD } else { 0.0 };
    seconds.map_or(usual, |seconds| usual.min(seconds / 3.0))
}

fn start_of(take: &Take, presentation: &Presentation) -> f64 {
    let first_arrival = match take.finish {
        Finish::Swarm { .. } => Some(0.0),
        _ => take.strikes().map(|(_, strike)| strike.time).reduce(f64::min),
    };
    if let Some((arrival, lead_in)) = first_arrival.zip(presentation.look.lead_in) {
        return arrival - lead_in;
    }
    let music = if presentation.has_backing() { take.lead_in.min(0.0) } else { 0.0 };
    // A finale's silent marbles may begin to pour long before, and the film does not wait for them.
    let players = take.marbles.iter().filter(|marble| !take.is_silent(marble));
    players.map(Marble::release).fold(music, f64::min)
}

fn finish_of(take: &Take, presentation: &Presentation) -> f64 {
    let score = &presentation.score;
    // The marbles of a box or a solo move on through the tail, so only the notes say when it begins.
    let finished = |marble: &Marble| match marble.rest {
        Some(rest) => rest.time,
        None if take.finish.is_machine() && !score.notes.is_empty() => 0.0,
        None => marble.end,
    };
    let marbles = take.marbles.iter().map(finished);
    let notes = score.notes.iter().chain(&score.unstruck);
    let notes = notes.map(|note| note.time + note.length.min(LONGEST_HOLD));
    let last_played = score.midi.iter().rfind(|event| event.starts_note());
    let backing = last_played.filter(|_| presentation.has_backing()).map(|event| event.0);
    let returned = match take.finish {
        Finish::Swarm { turn } => 2.0 * turn,
        _ => 0.0,
    };
    marbles.chain(notes.chain(backing).map(|time| time + take.lead_in)).fold(returned, f64::max)
}

#[cfg(test)]
mod tests {
    use retrograde_core::{Flight, Marble, Physics, Vec2};

    use super::*;

    /// One marble, released at 0, that arrives at 5.
    fn show(finish: Finish) -> Show {
        let mut marble = Marble::default();
        marble.flights.push(Flight::new(0.0, Vec2::zeros(), Vec2::zeros()));
        marble.arrival = 5.0;
        marble.end = 5.0;
        let mut take = Take::new(Physics::default());
        take.finish = finish;
        take.marbles = vec![marble];
        Show { subject: Subject::Marbles(take), presentation: Presentation::default() }
    }

    #[test]
    fn playback_time_is_take_time_unless_the_look_says_otherwise() {
        let timeline = Timeline::of(&show(Finish::Rebound));
        assert_eq!((timeline.start(), timeline.end(), timeline.duration()), (0.0, 8.0, 8.0));
        assert_eq!(timeline.take_time(2.5), 2.5);
    }

    #[test]
    fn the_lead_in_and_the_tail_surround_the_arrivals() {
        let mut show = show(Finish::Rebound);
        show.presentation.look.lead_in = Some(1.0);
        show.presentation.look.tail = Some(0.5);
        let timeline = Timeline::of(&show);
        assert_eq!((timeline.start(), timeline.end(), timeline.duration()), (4.0, 5.5, 1.5));
        assert_eq!(timeline.playback_time(5.0), 1.0);
    }

    #[test]
    fn a_pour_lasts_as_long_as_it_is_asked_to_and_is_never_slowed() {
        let mut show = show(Finish::Bins { floor: -1.0 });
        for (seconds, card, speed) in
            [(20.0, false, 1.0), (7.0, false, 1.25), (2.0, false, 5.0), (8.0, true, 1.25)]
        {
            show.presentation.seconds = Some(seconds);
            show.presentation.look.end_card = card.then(|| "Thanks".to_owned());
            let timeline = Timeline::of(&show);
            assert_eq!(timeline.speed(), speed);
            assert!((timeline.duration() - seconds).abs() < 1e-12);
            assert_eq!(timeline.take_time(1.0), speed);
            assert!(timeline.scene_end() > 5.0);
        }
    }

    #[test]
    fn a_formation_lingers_and_the_rest_keeps_its_pace() {
        let timeline = Timeline::of(&show(Finish::Formation));
        let shown = |from, to| timeline.playback_time(to) - timeline.playback_time(from);
        assert!(shown(4.98, 5.02) > 2.0);
        assert!((shown(1.0, 2.0) - 1.0).abs() < 1e-3);
        for step in -10..140 {
            let playback = f64::from(step) / 10.0;
            assert!((timeline.playback_time(timeline.take_time(playback)) - playback).abs() < 1e-9);
        }
    }
}
