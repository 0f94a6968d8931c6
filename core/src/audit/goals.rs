//! The marbles beside what was asked for: each note's key and time, each bin's count, each point.
//!
//! Marbles are matched to goals by where and when they arrive. What the take says of itself, in
//! `goal` and `missed`, is checked against that and never believed.

use super::figures::Audit;
use crate::{Finish, Take};

/// A place, which is a target or a pitch, and a take time.
type Arrival = (usize, f64);

/// What was asked for, and what each strike did, in the same terms.
struct Comparison {
    goals: Vec<Arrival>,
    marbles: Vec<Arrival>,
}

/// The place of a marble that has none of the kind that is being compared.
const NOWHERE: usize = usize::MAX;

impl Audit {
    pub(super) fn judge_goals(&mut self, take: &Take, notes: &[(f64, u8)]) {
        // A marble that names a goal claims to meet it, whatever else the take says.
        self.left_to_chance =
            take.is_left_to_chance() && take.strikes().all(|(_, strike)| strike.goal.is_none());
        let mut comparisons = Vec::new();
        comparisons.extend((!take.goals.is_empty()).then(|| by_target(take)));
        comparisons.extend((!notes.is_empty()).then(|| by_note(take, notes)));
        if take.goals.is_empty() && !self.left_to_chance {
            comparisons.extend(by_point(take).or_else(|| by_number(take)));
        }
        comparisons.iter().for_each(|comparison| self.compare(take, comparison));
        self.overlapping_keys = overlapping_keys(take);
    }

    fn compare(&mut self, take: &Take, Comparison { goals, marbles }: &Comparison) {
        self.goals = self.goals.max(Some(goals.len()));
        let on_time = take.finish.on_time();
        if self.left_to_chance {
            let (met, _) = pair_off(goals.clone(), marbles.clone(), on_time);
            self.missed_goals = self.missed_goals.max(goals.len() - met);
            // A control lets go of every marble of the take that it was made from.
            let owed = goals.len().saturating_sub(take.missed.len());
            if take.control.is_some() && !take.finish.is_machine() {
                self.unlisted_misses = self.unlisted_misses.max(owed.saturating_sub(marbles.len()));
                self.stray_marbles = self.stray_marbles.max(marbles.len().saturating_sub(owed));
            }
            return;
        }
        // Each goal may be named once: as missed, or by the marble that meets it.
        let mut named = vec![false; goals.len()];
        let mut wrong = take.missed.iter().filter(|&&goal| !name(&mut named, goal)).count();
        let owed = goals.iter().zip(&named).filter(|(_, missed)| !**missed).map(|(goal, _)| *goal);
        let owed: Vec<_> = owed.collect();
        for ((_, strike), &(place, time)) in take.strikes().zip(marbles) {
            wrong += usize::from(strike.goal.is_some_and(|goal| {
                !name(&mut named, goal)
                    || goals[goal].0 != place
                    || (goals[goal].1 - time).abs() > on_time
            }));
        }
        let count = owed.len();
        let (met, latest) = pair_off(owed, marbles.clone(), on_time);
        self.missed_goals = self.missed_goals.max(goals.len() - met);
        self.unlisted_misses = self.unlisted_misses.max(count - met);
        self.stray_marbles = self.stray_marbles.max(marbles.len() - met);
        self.wrong_goals = self.wrong_goals.max(wrong);
        self.worst_timing_error = self.worst_timing_error.max(latest);
    }
}

/// Marks a goal as named. False if there is no such goal, or it was named before.
fn name(named: &mut [bool], goal: usize) -> bool {
    named.get_mut(goal).is_some_and(|named| !std::mem::replace(named, true))
}

/// How many goals have a marble of their own, and the most seconds by which one of those is off.
fn pair_off(mut goals: Vec<Arrival>, mut marbles: Vec<Arrival>, on_time: f64) -> (usize, f64) {
    let order = |a: &Arrival, b: &Arrival| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1));
    goals.sort_by(order);
    marbles.sort_by(order);
    let (mut met, mut latest) = (0, 0.0_f64);
    let mut marbles = marbles.into_iter().peekable();
    for (place, time) in goals {
        while marbles.next_if(|marble| order(marble, &(place, time - on_time)).is_lt()).is_some() {}
        if let Some(marble) = marbles.next_if(|m| order(m, &(place, time + on_time)).is_le()) {
            met += 1;
            latest = latest.max((marble.1 - time).abs());
        }
    }
    (met, latest)
}

/// The goals that the take records. Bins ask for a count and not for times.
fn by_target(take: &Take) -> Comparison {
    let when = |time: f64| if matches!(take.finish, Finish::Bins { .. }) { 0.0 } else { time };
    Comparison {
        goals: take
            .goals
            .iter()
            .map(|goal| (goal.target, when(goal.time + take.lead_in)))
            .collect(),
        marbles: take.strikes().map(|(_, strike)| (strike.target, when(strike.time))).collect(),
    }
}

fn by_note(take: &Take, notes: &[(f64, u8)]) -> Comparison {
    let pitch = |target: usize| take.targets.get(target).and_then(|target| target.pitch);
    Comparison {
        goals: notes.iter().map(|&(time, pitch)| (pitch.into(), time + take.lead_in)).collect(),
        marbles: (take.strikes())
            .map(|(_, strike)| (pitch(strike.target).map_or(NOWHERE, usize::from), strike.time))
            .collect(),
    }
}

/// A pattern asks for one marble on each point at one instant, whether or not the take says so.
fn by_point(take: &Take) -> Option<Comparison> {
    let points = match take.finish {
        Finish::Formation => take.targets.len(),
        Finish::Swarm { .. } => take.targets.len().saturating_sub(1),
        _ => return None,
    };
    Some(Comparison {
        goals: (0..points).map(|point| (point, take.lead_in)).collect(),
        marbles: take.marbles.iter().map(|marble| (marble.target, marble.arrival)).collect(),
    })
}

/// All that is left to ask of a take with no goals: that its marbles' numbers leave no gap.
fn by_number(take: &Take) -> Option<Comparison> {
    let numbers: Vec<_> = take.marbles.iter().map(|marble| marble.goal).collect::<Option<_>>()?;
    let count = numbers.iter().chain(&take.missed).max()?.saturating_add(1).min(crate::MOST_GOALS);
    Some(Comparison {
        goals: (0..count).map(|number| (number, 0.0)).collect(),
        marbles: numbers.into_iter().map(|number| (number, 0.0)).collect(),
    })
}

/// Keys that reach over their neighbour. Only a keyboard, whose pitches rise from each key to the
/// next on one level, is held to this: raw targets may be laid out in any way.
fn overlapping_keys(take: &Take) -> usize {
    let keys: Vec<_> = take.targets.iter().filter(|target| target.pitch.is_some()).collect();
    let is_keyboard =
        keys.windows(2).all(|two| two[0].pitch < two[1].pitch && two[0].y == two[1].y);
    let overlap = |two: &&[&crate::Target]| {
        let shared = two[0].right.min(two[1].right) - two[0].left.max(two[1].left);
        shared > super::laws::CONTACT * take.marble_radius
    };
    if is_keyboard { keys.windows(2).filter(overlap).count() } else { 0 }
}
