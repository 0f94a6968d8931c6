//! What was wrong with a file that could still be played.

use std::collections::BTreeMap;

/// A kind of damage, and what the reader does about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub(super) enum Damage {
    #[error("skipped stray bytes outside the tracks")]
    StrayBytes,
    #[error("the header names no known format, so the tracks play together")]
    UnknownFormat,
    #[error("the header miscounts the tracks, so all that were found are played")]
    TrackCount,
    #[error("a track is cut short or its stated length is wrong, so it is read as far as it goes")]
    TrackLength,
    #[error("a track breaks off inside an event, and is played up to there")]
    BrokenEvent,
    #[error("a track has no end marker, and is played to its last event")]
    NoEnd,
    #[error("skipped bytes after a track's end marker")]
    AfterEnd,
    #[error("a data byte over 127 is read as 127")]
    HighData,
    #[error("skipped data that belongs to no message")]
    NoStatus,
    #[error("skipped a system message that has no place in a file")]
    SystemMessage,
    #[error("skipped a tempo change that gives no tempo")]
    BadTempo,
    #[error("a note is never released, so it lasts to the end of its track")]
    HangingNote,
}

/// For each kind of damage: the first track that had it, and how often it was met.
#[derive(Default)]
pub(super) struct DamageLog(BTreeMap<Damage, (Option<u16>, usize)>);

impl DamageLog {
    pub fn in_file(&mut self, damage: Damage) {
        self.0.entry(damage).or_default().1 += 1;
    }

    pub fn in_track(&mut self, track: u16, damage: Damage) {
        self.0.entry(damage).or_insert((Some(track), 0)).1 += 1;
    }

    pub fn warnings(&self) -> Vec<String> {
        let line = |(damage, &(track, count)): (&Damage, _)| match (track, count) {
            (None, _) => damage.to_string(),
            (Some(track), 1) => format!("{damage} (track {track})"),
            (Some(track), _) => format!("{damage} ({count} times, first in track {track})"),
        };
        self.0.iter().map(line).collect()
    }
}
