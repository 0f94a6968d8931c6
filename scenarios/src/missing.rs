//! What becomes of a take in which some notes or pixels have no marble.

use retrograde_core::{Method, Take};
use retrograde_show::{Note, Pitch};

use crate::scene::{Job, Scene};

/// The most notes that a message names.
const NAMED: usize = 12;

impl Scene {
    /// Refuses a take that is not whole, with the cause and the cure. If the scene accepts one, or
    /// it was accepted when it was saved, the line that says what is missing is a warning.
    pub(crate) fn admit_missing(&self, take: &Take) -> Result<Option<String>, String> {
        let unstruck = &self.presentation.score.unstruck;
        if self.strict && !unstruck.is_empty() {
            return Err(format!(
                "{} notes sound without a marble: {}. Choose fewer `tracks`, or leave out `strict`",
                unstruck.len(),
                named(unstruck.iter()),
            ));
        }
        let Some(missing) = self.describe_missed(take) else { return Ok(None) };
        match &self.job {
            // A box never promises every note, and one that it gives up is still heard.
            _ if take.finish.is_machine() && !self.strict => {
                Ok(Some(format!("{missing}. They are played as backing")))
            }
            Job::Solve { .. } if !self.partial => Err(format!(
                "{missing}. {}. To accept the result as it is, add --partial, or \
                 `solver: (partial: true)` to a scenario",
                self.cause_and_cure(take)
            )),
            Job::Ready(_) if self.strict => Err(missing),
            _ => Ok(Some(missing)),
        }
    }

    fn describe_missed(&self, take: &Take) -> Option<String> {
        let missed = Some(take.missed.len()).filter(|&missed| missed > 0)?;
        let (wanted, notes) = (missed + take.strikes().count(), &self.presentation.score.notes);
        Some(if notes.is_empty() {
            format!("{missed} of {wanted} marbles found no way to their places")
        } else {
            let list = named(take.missed.iter().filter_map(|&goal| notes.get(goal)));
            format!("{missed} of {wanted} notes got no marble: {list}")
        })
    }

    fn cause_and_cure(&self, take: &Take) -> &'static str {
        match () {
            () if take.finish.is_machine() => {
                "No way was found to steer a marble there in time: use another seed"
            }
            () if take.method == Method::Samples => {
                "Marbles that may not touch leave each other no room: use the method `splice`"
            }
            () if self.page.is_some() => {
                "Too few ways lead there through the drawn board: widen its gaps, or fill its \
                 empty parts with pegs"
            }
            () if !take.rains() => {
                "The spouts cannot bring so many marbles there in time: use more spouts, or none"
            }
            () => "The board is too crowded there: use smaller or fewer marbles, or another seed",
        }
    }
}

/// Such as "C4 at 1.500 s, D4 at 2.000 s of the song".
fn named<'a>(mut notes: impl Iterator<Item = &'a Note>) -> String {
    let name = |note: &Note| format!("{} at {:.3} s", Pitch(note.pitch), note.time);
    let list = notes.by_ref().take(NAMED).map(name).collect::<Vec<_>>().join(", ");
    match notes.count() {
        0 => format!("{list} of the song"),
        more => format!("{list} of the song, and {more} more"),
    }
}
