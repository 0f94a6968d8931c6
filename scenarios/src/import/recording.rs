//! A recording as a song: the notes that are heard in it.

use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use retrograde_core::Progress;
use retrograde_listen::{Hearing, Network, RecordingError};
use retrograde_show::midi_message::{NOTE_OFF, NOTE_ON};
use retrograde_show::performance::{Body, Message};
use retrograde_show::settings::Choice;
use retrograde_show::{Files, Note};
use serde::{Deserialize, Serialize};

use super::{Piece, melody, network};

/// Notes on each side among which the tune's usual height is taken, and the semitones by which it
/// may leave that.
const TUNE_NOTES: usize = 8;
const TUNE_RANGE: u8 = 11;

/// What marbles play of a recording.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Hear {
    /// Every note that is heard to begin.
    #[default]
    Everything,
    /// Only the top line.
    Tune,
    /// One marble on each beat.
    Beat,
}

impl Choice for Hear {}

/// A recording with nothing in it for marbles.
#[derive(Debug, thiserror::Error)]
#[error("no note or beat is heard to begin in it, so there is nothing to play")]
pub(crate) struct NothingHeard;

/// The music in a recording, and a line if it had to be heard without the network.
pub(crate) fn read(
    files: &Files,
    path: &Path,
    hear: Hear,
    progress: &Progress,
) -> Result<(Piece, Vec<String>), crate::error::Problem> {
    // A file that is no recording is refused before anything is fetched for it.
    files.open_recording(path, 0.0)?;
    let network = (hear != Hear::Beat).then(|| network::load(files));
    let heard = listen(files, path, network.as_ref().and_then(|it| it.as_ref().ok()), progress)?;
    let (tracks, warning) = match network {
        None => (vec![("Beat", heard.beats())], None),
        Some(Err(why)) => {
            let warning =
                format!("marbles land on its onsets, and their keys are a guess, since {why}");
            (vec![("Onsets", heard.notes())], Some(warning))
        }
        Some(Ok(_)) => {
            let (tune, rest) = part_tune(heard.notes());
            let rest = (hear == Hear::Everything).then_some(("Accompaniment", rest));
            ([("Tune", tune)].into_iter().chain(rest).collect(), None)
        }
    };
    if tracks.iter().all(|(_, notes)| notes.is_empty()) {
        return Err(NothingHeard.into());
    }
    Ok((piece(&tracks), Vec::from_iter(warning)))
}

/// Listens to a recording. The last is remembered, since each change to a scene opens it again.
pub(crate) fn listen(
    files: &Files,
    path: &Path,
    network: Option<&Network>,
    progress: &Progress,
) -> Result<Arc<Hearing>, RecordingError> {
    /// The hash of the file, whether the network listened, and what was heard.
    static LAST: Mutex<Option<(u64, bool, Arc<Hearing>)>> = Mutex::new(None);
    let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
    let (hash, has_network) = (hash_of(files.open(path)?.contents)?, network.is_some());
    if let Some((.., heard)) = last().as_ref().filter(|it| (it.0, it.1) == (hash, has_network)) {
        return Ok(heard.clone());
    }
    let go_on = |share| {
        progress.report(share);
        !progress.is_cancelled()
    };
    let heard = Arc::new(Hearing::of(files.open_recording(path, 0.0)?, network, &go_on)?);
    *last() = Some((hash, has_network, heard.clone()));
    Ok(heard)
}

fn hash_of(mut file: impl BufRead) -> io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    while let bytes @ [_, ..] = file.fill_buf()? {
        hasher.write(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Ok(hasher.finish())
}

type HeardNotes = Vec<retrograde_listen::Note>;

/// Parts notes into the tune and the rest. The tune is the top line, less the bass notes that are
/// on top while it rests and the stray harmonics above it.
fn part_tune(heard: HeardNotes) -> (HeardNotes, HeardNotes) {
    let plain = |&retrograde_listen::Note { time, length, pitch, velocity }| Note {
        time,
        length,
        pitch,
        velocity,
        ..Note::default()
    };
    let notes: Vec<Note> = heard.iter().map(plain).collect();
    let top = melody::top_line(notes.iter().enumerate());
    let usual_pitch = |time: f64| {
        let middle = top.partition_point(|&index| notes[index].time < time);
        let near = &top[middle.saturating_sub(TUNE_NOTES)..top.len().min(middle + TUNE_NOTES + 1)];
        let mut pitches: Vec<u8> = near.iter().map(|&index| notes[index].pitch).collect();
        pitches.sort_unstable();
        pitches[pitches.len() / 2]
    };
    let in_range =
        |(_, note): &(usize, &Note)| note.pitch.abs_diff(usual_pitch(note.time)) <= TUNE_RANGE;
    let tune = melody::top_line(notes.iter().enumerate().filter(in_range));
    let those = |is_tune| {
        let numbered = heard.iter().enumerate();
        numbered
            .filter(|(index, _)| tune.binary_search(index).is_ok() == is_tune)
            .map(|(_, note)| *note)
            .collect()
    };
    (those(true), those(false))
}

/// The piece that has these tracks, each on a channel of its own.
fn piece(tracks: &[(&str, HeardNotes)]) -> Piece {
    let mut messages = Vec::new();
    for (track, (_, notes)) in (0..).zip(tracks) {
        for note in notes {
            let ends =
                [(note.time, NOTE_ON, note.velocity), (note.time + note.length, NOTE_OFF, 0)];
            messages.extend(ends.map(|(time, kind, velocity)| {
                let body = Body::Channel(kind | track, note.pitch, velocity);
                Message { time, track: track.into(), port: 0, body }
            }));
        }
    }
    Piece::new(messages, tracks.iter().map(|&(name, _)| name.to_owned()).collect())
}
