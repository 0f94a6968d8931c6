//! The largest inputs that are accepted. Each is far above real use, and `docs/limits.md` lists them.

pub(crate) use retrograde_show::limits::*;

const MEGABYTE: u64 = 1_000_000;

/// Bytes in a MIDI file. An hour of orchestral music takes about one megabyte.
pub(crate) const MIDI_BYTES: u64 = 16 * MEGABYTE;
/// Bytes in a score, once it is unpacked. A symphony takes some tens of megabytes.
pub(crate) const SCORE_BYTES: u64 = 128 * MEGABYTE;
/// Bytes in a recording or a video. On the disk it is read as it is heard, but a browser holds it
/// in the memory of each worker.
pub(crate) const RECORDING_BYTES: u64 =
    if cfg!(target_family = "wasm") { 500 * MEGABYTE } else { 100_000 * MEGABYTE };
/// Bytes in a scenario.
pub(crate) const SCENARIO_BYTES: u64 = 4 * MEGABYTE;
/// Bytes in a picture file.
pub(crate) const PICTURE_BYTES: u64 = 128 * MEGABYTE;
/// Bytes in a take: room for the most marbles on the tallest board.
pub(crate) const TAKE_BYTES: u64 = 4000 * MEGABYTE;
/// Bytes in a scene's zip file, packed or unpacked: room for a large SoundFont.
pub(crate) const ARCHIVE_BYTES: u64 = 1000 * MEGABYTE;
/// Files in a scene's zip file.
pub(crate) const ARCHIVE_FILES: usize = 1000;

/// Marbles in any scene. A song may have more notes, which only sound.
pub(crate) const MARBLES: usize = retrograde_core::MOST_GOALS;

/// Marbles along either side of a picture.
pub(crate) const PICTURE_SIDE: u32 = 500;
/// Characters in the words of a formation.
pub(crate) const TEXT_CHARACTERS: usize = 120;

/// Brackets within brackets in a scenario, and repeats within repeats in a voice.
pub(crate) const NESTING: usize = 32;
/// Times that one passage is played.
pub(crate) const REPEATS: u32 = 10_000;
/// Staves in a score.
pub(crate) const STAVES: usize = 1_000;
/// Bars of a score that are passed, and its notes and marks that are played, with its repeats.
pub(crate) const PLAYED_BARS: usize = 100_000;
pub(crate) const PLAYED_NOTES: u64 = 2_000_000;
/// Voices in a tune.
pub(crate) const VOICES: usize = 64;
/// Notes in a chord: one for each key of a piano.
pub(crate) const CHORD: usize = 88;
