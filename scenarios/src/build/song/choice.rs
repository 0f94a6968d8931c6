//! Which of a piece's notes the keys play, and how they are heard.

use std::collections::BTreeSet;

use retrograde_show::Note;
use retrograde_show::output::Clock;
use retrograde_show::performance::{Performance, Tone};

use super::{Arrangement, SongError};
use crate::import::Piece;

/// As many track numbers as are worth listing in a message.
const LISTED: usize = 40;

/// The notes that the keys play, and counts of those that they were asked to play and do not.
pub(super) struct Choice {
    /// Each note in the piece's time, and its pitch as it is heard, which may be beyond any key.
    pub notes: Vec<(Note, i32)>,
    pub drums: usize,
    pub silent: usize,
}

impl Arrangement {
    pub(super) fn choose(&self, piece: &Piece) -> Result<Choice, SongError> {
        let performance = &piece.performance;
        let mut tones = self.in_tracks(piece)?;
        if let Some(channels) = &self.channels {
            let wanted: BTreeSet<u8> = channels.iter().copied().collect();
            tones.retain(|tone| wanted.contains(&tone.note.channel));
        }
        if tones.is_empty() {
            return Err(SongError::NothingChosen);
        }
        // Drums whose channel is asked for by number are played as if they were pitches.
        let (drums, pitched): (Vec<&Tone>, Vec<&Tone>) =
            tones.into_iter().partition(|tone| tone.drums && self.channels.is_none());
        if let ([drum, ..], []) = (&drums[..], &pitched[..]) {
            return Err(SongError::OnlyDrums(drum.note.channel));
        }
        let (heard, silent): (Vec<&Tone>, Vec<&Tone>) =
            pitched.into_iter().partition(|tone| performance.level(tone) > 0.0);
        let last = heard.last().ok_or(SongError::AllSilent)?.note.time;

        let loudest = heard.iter().map(|tone| performance.level(tone)).fold(0.0, f32::max);
        let in_part = |tone: &&&Tone| self.plays(tone.note.time);
        let notes: Vec<_> =
            heard.iter().filter(in_part).map(|tone| hear(performance, tone, loudest)).collect();
        match self.clip {
            _ if !notes.is_empty() => Ok(Choice {
                notes,
                drums: drums.iter().filter(in_part).count(),
                silent: silent.iter().filter(in_part).count(),
            }),
            Some(_) => Err(SongError::NothingInClip(Clock(self.retime(last)))),
            None => Err(SongError::NothingInRange(Clock(last))),
        }
    }

    /// Whether a note that starts at this time of the piece is in the part that is played.
    pub(super) fn plays(&self, time: f64) -> bool {
        (self.from..self.to).contains(&time)
            && self.clip.is_none_or(|clip| clip.holds(self.retime(time)))
    }

    /// The notes of the chosen tracks. An empty track may be among them, so long as it exists.
    fn in_tracks<'a>(&self, piece: &'a Piece) -> Result<Vec<&'a Tone>, SongError> {
        let all = &piece.performance.tones;
        if all.is_empty() {
            return Err(SongError::NoNotes);
        }
        let Some(tracks) = &self.tracks else { return Ok(all.iter().collect()) };
        let wanted: BTreeSet<u16> = tracks.iter().copied().collect();
        let chosen: Vec<_> = all.iter().filter(|tone| wanted.contains(&tone.note.track)).collect();
        match wanted.last() {
            Some(&last) if chosen.is_empty() || usize::from(last) >= piece.names.len() => {
                let present: BTreeSet<u16> = all.iter().map(|tone| tone.note.track).collect();
                let list: Vec<_> = present.iter().take(LISTED).map(u16::to_string).collect();
                Err(SongError::EmptyTrack(last, list.join(", ")))
            }
            _ => Ok(chosen),
        }
    }
}

/// General MIDI squares volume, expression and velocity alike, so a channel's level folds into its
/// notes' velocities. Those of the `loudest` channel stay as they are written.
fn hear(performance: &Performance, tone: &Tone, loudest: f32) -> (Note, i32) {
    let share = tone.softness * performance.level(tone) / loudest;
    let velocity = ((f32::from(tone.note.velocity) * share).round() as u8).max(1);
    (Note { velocity, ..tone.note }, performance.heard_pitch(tone))
}
