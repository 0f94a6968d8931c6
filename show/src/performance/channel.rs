//! The history of one channel: its settings and its pedals, from the start of a song to its end.

use super::controllers::{Controllers, Master};
use super::setting::Setting;

/// The seconds of a note within which its pitch is judged. A slide into it is over well before
/// that, and a bend after that is a change from the pitch that was struck.
const JUDGED: f64 = 1.0;

/// The seconds for which a note must stay at the pitch that it begins on, for that to be its pitch
/// whatever follows. Slides into a note leave sooner.
const HELD: f64 = 0.2;

/// The most settings that are looked at for one note: a change every two milliseconds.
const MOST_JUDGED: usize = 512;

/// One channel of one port, through a whole song.
#[derive(Clone, Debug)]
pub struct Channel {
    /// Its port.
    pub port: u8,
    /// Its number, from 1.
    pub number: u8,
    settings: Vec<(f64, Setting)>,
    sustain: Pedal,
    sostenuto: Pedal,
    /// The times at which all its sound is cut off.
    silences: Vec<f64>,
    /// The settings' levels as the leaves of a binary tree, each node of which holds the greater
    /// of its children. Node `i` has children `2i` and `2i + 1`.
    loudest: Vec<f32>,
}

impl Channel {
    pub(super) fn new(port: u8, number: u8) -> Self {
        Self {
            port,
            number,
            settings: vec![(f64::NEG_INFINITY, Controllers::new(number).setting(Master::RESET))],
            sustain: Pedal::default(),
            sostenuto: Pedal::default(),
            silences: Vec::new(),
            loudest: Vec::new(),
        }
    }

    /// Notes how the controllers stand at `time`.
    pub(super) fn record(&mut self, time: f64, controllers: &Controllers, master: Master) {
        self.sustain.set(time, controllers.sustain);
        self.sostenuto.set(time, controllers.sostenuto);
        let setting = controllers.setting(master);
        self.settings.pop_if(|(since, _)| *since == time);
        if self.settings.last().is_none_or(|(_, last)| *last != setting) {
            self.settings.push((time, setting));
        }
    }

    pub(super) fn silence(&mut self, time: f64) {
        self.silences.push(time);
    }

    /// Ends the history at `time`.
    pub(super) fn close(&mut self, time: f64) {
        self.sustain.set(time, false);
        self.sostenuto.set(time, false);
        let count = self.settings.len();
        self.loudest = vec![0.0; count];
        self.loudest.extend(self.settings.iter().map(|(_, setting)| setting.level));
        for node in (1..count).rev() {
            self.loudest[node] = self.loudest[2 * node].max(self.loudest[2 * node + 1]);
        }
    }

    /// Each setting with the time from which it holds. The first has always held.
    pub fn settings(&self) -> &[(f64, Setting)] {
        &self.settings
    }

    /// The setting once every message of that instant has been taken.
    pub fn setting_at(&self, time: f64) -> Setting {
        self.settings[self.index_at(time)].1
    }

    fn index_at(&self, time: f64) -> usize {
        self.settings.partition_point(|&(since, _)| since <= time).max(1) - 1
    }

    /// The spans `(down, up)` of the sustain pedal.
    pub fn sustained(&self) -> &[(f64, f64)] {
        &self.sustain.spans
    }

    /// The semitones by which a key that is held over this time is heard above its own pitch.
    ///
    /// Brass and guitars slide into their notes and fall off them, so this is the pitch that the
    /// note holds: the one that it begins on if it stays there a while, or else the one that it
    /// spends longest on. Vibrato round a key counts as that key.
    pub fn shift_of(&self, pressed: f64, released: f64) -> f32 {
        let until = released.min(pressed + JUDGED);
        let settings = &self.settings[self.index_at(pressed)..];
        let ends = settings.iter().skip(1).map(|&(since, _)| since).chain([until]);
        // For each key that it passes: the seconds on it, and the shift summed over those.
        let mut keys: Vec<(f32, f64, f64)> = Vec::new();
        for (&(since, Setting { shift, .. }), end) in settings.iter().zip(ends).take(MOST_JUDGED) {
            if since >= until || matches!(keys[..], [(first, HELD.., _)] if first != shift.round())
            {
                break;
            }
            let seconds = end.min(until) - since.max(pressed);
            match keys.iter_mut().find(|(key, ..)| *key == shift.round()) {
                Some((_, spent, sum)) => {
                    (*spent, *sum) = (*spent + seconds, *sum + f64::from(shift) * seconds)
                }
                None => keys.push((shift.round(), seconds, f64::from(shift) * seconds)),
            }
        }
        let longest = keys.into_iter().filter(|key| key.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1));
        longest.map_or(settings[0].1.shift, |(_, spent, sum)| (sum / spent) as f32)
    }

    /// The highest level while a key is held. A note that swells out of silence is not silent.
    pub fn level_of(&self, pressed: f64, released: f64) -> f32 {
        let first = self.index_at(pressed);
        let end = self.settings.partition_point(|&(since, _)| since < released).max(first + 1);
        let (mut left, mut right) = (first + self.settings.len(), end + self.settings.len());
        let mut level = 0.0_f32;
        while left < right {
            level = level.max(self.loudest[left]).max(self.loudest[right - 1]);
            (left, right) = (left.div_ceil(2), right / 2);
        }
        level
    }

    /// When the damper falls on a key that is held over this time.
    ///
    /// The sostenuto pedal keeps the keys that were down as it was pressed, and the sustain pedal
    /// keeps any. A pedal pressed at the very instant of a release is too late to catch it, so one
    /// that is lifted and pressed at once damps what it held.
    pub fn damping_of(&self, pressed: f64, released: f64) -> f64 {
        let caught = self.sostenuto.holding(released).filter(|&(down, _)| pressed <= down);
        let freed = caught.map_or(released, |(_, up)| up);
        let damped = self.sustain.holding(freed).map_or(freed, |(_, up)| up);
        let silence = self.silences.get(self.silences.partition_point(|&time| time <= pressed));
        silence.map_or(damped, |&time| time.min(damped))
    }
}

#[derive(Clone, Debug, Default)]
struct Pedal {
    spans: Vec<(f64, f64)>,
    down_since: Option<f64>,
}

impl Pedal {
    fn set(&mut self, time: f64, is_down: bool) {
        if is_down {
            self.down_since.get_or_insert(time);
        } else if let Some(down) = self.down_since.take().filter(|&down| down < time) {
            self.spans.push((down, time));
        }
    }

    /// The span that began before `time` and lasts past it.
    fn holding(&self, time: f64) -> Option<(f64, f64)> {
        let begun = &self.spans[..self.spans.partition_point(|&(down, _)| down < time)];
        begun.last().copied().filter(|&(_, up)| time < up)
    }
}
