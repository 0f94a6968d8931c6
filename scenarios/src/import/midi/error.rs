//! Why a MIDI file is refused.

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
