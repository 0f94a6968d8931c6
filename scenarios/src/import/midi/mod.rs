//! Reads Standard MIDI Files as players do: what is damaged but playable plays, with a warning.

mod chunks;
mod clock;
mod damage;
mod notes;
mod track;

use retrograde_show::{MidiEvent, Note};

use clock::Clock;
use damage::DamageLog;
use track::RawTrack;

pub(crate) use chunks::has_signature;

/// Why some bytes cannot be played at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MidiError {
    /// There are no bytes.
    #[error("the file is empty; download or export it again")]
    Empty,
    /// A download saved the page that links to the song.
    #[error("this is a web page, not a MIDI file; download the song itself")]
    WebPage,
    /// There is no `MThd` header.
    #[error("this is not a MIDI file (it has no MThd header); export the song as Standard MIDI")]
    NotMidi,
    /// The file ends inside its header.
    #[error("the file ends inside its MIDI header; download or export it again")]
    CutHeader,
    /// The header gives time no unit.
    #[error("the MIDI header gives zero ticks to a beat or a frame; export the song again")]
    NoTimeUnit,
    /// There are more tracks than a header can count.
    #[error("the file has more than 65535 tracks, the most that MIDI allows")]
    TooManyTracks,
}

/// What one track of a MIDI file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TrackSummary {
    /// Its name on one line. MIDI does not say how names are encoded: this reads them as UTF-8.
    pub name: String,
    /// How many notes it has.
    pub notes: usize,
    /// The channels of those notes, from 1, in order.
    pub channels: Vec<u8>,
}

/// The contents of a MIDI file, with times in seconds.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MidiFile {
    /// Every note, drums too, in order of time.
    pub notes: Vec<Note>,
    /// Every channel message, in order of time.
    pub events: Vec<MidiEvent>,
    /// The tracks, in the file's order.
    pub tracks: Vec<TrackSummary>,
    /// One line for each kind of damage that was read past.
    pub warnings: Vec<String>,
}

impl MidiFile {
    /// Reads a file of format 0, 1 or 2, bare or in an RMID wrapper.
    pub fn parse(bytes: &[u8]) -> Result<Self, MidiError> {
        let mut damage = DamageLog::default();
        let layout = chunks::split(bytes, &mut damage)?;
        let mut tracks: Vec<RawTrack> = Vec::new();
        for (index, body) in (0..).zip(&layout.tracks) {
            let start = tracks.last().filter(|_| layout.in_turn).map_or(0, |before| before.end);
            tracks.push(track::read(body, index, start, &mut damage));
        }
        let clock = Clock::new(layout.division, &tracks);

        let mut file = Self::default();
        for (index, track) in (0..).zip(&tracks) {
            let timed = |&(tick, [status, first, second]): &(u64, [u8; 3])| {
                MidiEvent(clock.seconds(tick), status, first, second)
            };
            let events: Vec<_> = track.messages.iter().map(timed).collect();
            let notes = notes::pair(&events, index, clock.seconds(track.end), &mut damage);
            file.tracks.push(summarise(track, &notes));
            file.notes.extend(notes);
            file.events.extend(events);
        }
        file.notes.sort_by(|a, b| a.time.total_cmp(&b.time));
        file.events.sort_by(|a, b| a.0.total_cmp(&b.0));
        file.warnings = damage.warnings();
        Ok(file)
    }
}

fn summarise(track: &RawTrack, notes: &[Note]) -> TrackSummary {
    let name = String::from_utf8_lossy(track.name.unwrap_or_default());
    let mut channels: Vec<u8> = notes.iter().map(|note| note.channel).collect();
    channels.sort_unstable();
    channels.dedup();
    let name = name.replace(char::is_control, " ").trim().to_owned();
    TrackSummary { name, notes: notes.len(), channels }
}
