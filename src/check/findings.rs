//! What an audit means, for someone who is not going to read its table.

use retrograde_core::blocks::{Arithmetic, Reversal};
use retrograde_core::{Audit, Fault, Take};
use serde::Serialize;

/// One thing that was checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What was asked.
    pub question: &'static str,
    /// Whether the answer is yes. `None` where nothing was owed, or the answer is no part of the verdict.
    pub holds: Option<bool>,
    /// How it was checked, and what was found.
    pub answer: String,
}

fn finding(question: &'static str, holds: Option<bool>, answer: String) -> Finding {
    Finding { question, holds, answer }
}

/// The questions that a take's faults answer.
#[derive(PartialEq)]
enum Question {
    Bounces,
    Flights,
    Starts,
    Ending,
}

fn question_of(fault: &Fault) -> Question {
    match fault {
        Fault::BentBounce { .. } | Fault::BadTolerance { .. } | Fault::BadRebounds { .. } => {
            Question::Bounces
        }
        Fault::Jump { .. } | Fault::Overlap { .. } | Fault::Swerves { .. } => Question::Flights,
        Fault::BadReleases { .. } => Question::Starts,
        _ => Question::Ending,
    }
}

pub(super) fn of_marbles(take: &Take, audit: &Audit) -> Vec<Finding> {
    let faults = audit.faults();
    let judged = |topic, question, all_well: String| {
        let own = faults.iter().filter(|fault| question_of(fault) == topic);
        match own.map(ToString::to_string).collect::<Vec<_>>().join("; ") {
            none if none.is_empty() => finding(question, Some(true), all_well),
            wrong => finding(question, Some(false), format!("No: {wrong}.")),
        }
    };
    let bounces = format!(
        "Each was worked out again, from how the marble came in. The worst differs from the law by {}.",
        one_part_in(audit.worst_bounce_error),
    );
    let flights = "Between bounces each marble falls under gravity alone. None jumps, swerves or \
                   passes through anything.";
    let starts =
        format!("All {} start clear of the pegs, and none is thrown hard.", take.marbles.len());
    let mut ending = judged(Question::Ending, "Does it end as was asked?", outcome(audit));
    if ending.holds == Some(true) && (audit.left_to_chance || audit.missed_goals > 0) {
        ending.holds = None;
    }
    vec![
        judged(Question::Bounces, "Does every bounce obey the law?", bounces),
        judged(Question::Flights, "Are the marbles left alone in the air?", flights.into()),
        judged(Question::Starts, "Are they let go fairly?", starts),
        ending,
    ]
}

fn outcome(audit: &Audit) -> String {
    let found = match (audit.return_error, audit.goals) {
        (Some(astray), _) => {
            format!("After the turn, the furthest marble ends {astray:.1e} radii from its start.")
        }
        (_, Some(goals)) => format!(
            "{} of the {goals} arrivals that were asked for have a marble in the right place, on time.",
            goals.saturating_sub(audit.missed_goals),
        ),
        _ => "Each marble comes down on its target.".to_owned(),
    };
    if audit.left_to_chance { format!("This run was left to chance. {found}") } else { found }
}

/// An error as a share, rounded up to a power of ten.
fn one_part_in(error: f64) -> String {
    const NAMES: [&str; 5] = ["thousand", "million", "billion", "trillion", "quadrillion"];
    match (-error.log10() / 3.0).floor().min(NAMES.len() as f64) {
        thousands @ 1.0.. => format!("less than one part in a {}", NAMES[thousands as usize - 1]),
        _ => format!("{:.1}% of its speed", 100.0 * error),
    }
}

pub(super) const MARBLES_DO_NOT_PROVE: &str = "It does not prove that real marbles would do this: \
    these have no spin, no friction and no air, and no hand could let them go so exactly. Nor does it \
    say that the ending is likely. The start was chosen to give it.";

pub(super) fn of_blocks(reversal: &Reversal) -> Vec<Finding> {
    let (out, back) = (reversal.forward.total(), reversal.reverse.total());
    let how = match reversal.arithmetic {
        Arithmetic::Powers { .. } => "by leaping over many collisions at once",
        _ => "collision by collision",
    };
    let home = match reversal.returned_exactly {
        true => "They end exactly where they began, moving the opposite way.",
        false => "They miss the place or the speed that they began with.",
    };
    vec![
        finding(
            "Is the count right?",
            Some(reversal.matches_proof),
            format!(
                "The blocks were run {how}, and made {out}. That was compared with a count made another way."
            ),
        ),
        finding(
            "Turned round, do they undo every collision?",
            Some(reversal.mirrored && reversal.forward == reversal.reverse),
            format!(
                "Both velocities were reversed, and the same law was run again, with no record of the way out. It made {back}."
            ),
        ),
        finding("Do they come home?", Some(reversal.returned_exactly), home.into()),
    ]
}

pub(super) const BLOCKS_DO_NOT_PROVE: &str = "It does not prove that real blocks would do this: these \
    are perfectly hard, lose no energy and slide with no friction.";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_is_never_said_to_be_smaller_than_it_is() {
        let said = [0.0, 9e-10, 2e-9, 0.05].map(one_part_in);
        assert!(said[0].ends_with("quadrillion") && said[1].ends_with("a billion"), "{said:?}");
        assert!(said[2].ends_with("a million") && said[3].starts_with("5.0%"), "{said:?}");
    }
}
