//! A `Targets` ending: pads, and the times at which marbles land on them.

use retrograde_core::{Ending, Goal, Target};
use retrograde_show::Note;

use super::draft::Draft;
use crate::format::{Fault, Targets};

/// The seconds for which the note of a raw target is held.
const NOTE_LENGTH: f64 = 0.5;
/// Its MIDI velocity: mezzo forte.
const NOTE_VELOCITY: u8 = 80;

#[derive(Debug, thiserror::Error)]
enum TargetsError {
    #[error("place {0} of the list has its `right` no further right than its `left`")]
    BackwardPlace(usize),
    #[error("give a `note` to every place, or to none")]
    SomeNotes,
}

impl Draft<'_> {
    pub(super) fn targets(&mut self, Targets { places }: Targets) -> Result<Ending, Fault> {
        if let Some(index) = places.iter().position(|place| place.right.0 <= place.left.0) {
            return Err(Fault::item("places", index, TargetsError::BackwardPlace(index + 1)));
        }
        if let Some(index) = places.iter().position(|place| place.note.is_none())
            && places.iter().any(|place| place.note.is_some())
        {
            return Err(Fault::item("places", index, TargetsError::SomeNotes));
        }
        let (mut targets, mut goals) = (Vec::new(), Vec::new());
        for place in &places {
            goals.extend(place.times.iter().map(|time| Goal::new(targets.len(), time.0)));
            let (y, pitch) = (place.y.map_or(0.0, |y| y.0), place.note.map(|note| note.0));
            targets.push(Target { left: place.left.0, right: place.right.0, y, pitch });
        }
        goals.sort_by(|a, b| a.time.total_cmp(&b.time));
        let note = |goal: &Goal| {
            let pitch = targets[goal.target].pitch?;
            Some(Note {
                time: goal.time,
                length: NOTE_LENGTH,
                pitch,
                velocity: NOTE_VELOCITY,
                track: 0,
                channel: 1,
            })
        };
        self.presentation.score.notes = goals.iter().filter_map(note).collect();
        self.fit(|spec| Ending::keys(spec, targets.clone(), goals.clone()))
    }
}
