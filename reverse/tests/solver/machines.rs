//! The closed box and the solo, judged by the audit and by their flights.

use retrograde_core::{
    BoardSpec, Ending, Fault, Goal, Physics, Restitution, SolveSettings, Take, Target,
};
use retrograde_reverse::{Progress, SolveError, nudge, prove, share_notes, solo_gravity, solve};

/// A note every `gap` seconds, up and down a keyboard of 32 keys.
fn scale(count: usize, gap: f64) -> Vec<Goal> {
    (0..count).map(|note| Goal::new(4 + note * 5 % 23, note as f64 * gap)).collect()
}

fn closed_box(goals: Vec<Goal>, end: f64, turns: bool) -> Ending {
    let key = |index: u8| {
        let left = f64::from(index);
        Target { left, right: left + 1.0, y: 0.0, pitch: Some(48 + index) }
    };
    let mut spec = BoardSpec::default();
    (spec.physics.marble_radius, spec.physics.gravity) = (0.4, 24.0);
    (spec.peg_spacing, spec.peg_radius, spec.rows) = (2.0, 0.1, Some(5));
    Ending::closed_box(&spec, (0..32).map(key).collect(), goals, 0.0..end, turns).unwrap()
}

/// The same goals, shared out among the fewest marbles.
fn shared(mut goals: Vec<Goal>) -> Vec<Goal> {
    let marbles = share_notes(&closed_box(goals.clone(), 1.0, false), &[], None);
    goals.iter_mut().zip(marbles).for_each(|(goal, marble)| goal.marble = marble);
    goals
}

#[track_caller]
fn played(ending: &Ending) -> Take {
    let take = solve(ending, &SolveSettings::default(), &Progress::default()).unwrap();
    assert_eq!((take.validate(), take.audit().faults()), (Ok(()), vec![]));
    assert_eq!((take.strikes().count(), take.missed.len()), (ending.goals().len(), 0));
    take
}

#[test]
fn a_few_marbles_strike_every_note_of_a_box_hit_each_other_and_keep_their_energy() {
    let take = played(&closed_box(shared(scale(24, 0.3)), 10.0, false));
    assert!(take.marbles.len() <= 8 && take.audit().collisions > 0);
    let energy = |time: f64| -> f64 {
        let states = take.marbles.iter().map(|it| it.state_at(time, take.gravity).unwrap());
        states.map(|it| take.gravity * it.position.y + 0.5 * it.velocity.norm_squared()).sum()
    };
    assert!((energy(10.0) / energy(0.0) - 1.0).abs() < 1e-9);

    // The floor is touched only to play, whatever the take lists.
    let flights = take.marbles.iter().flat_map(|marble| &marble.flights);
    assert_eq!(flights.filter(|flight| flight.position.y < 0.4 + 1e-6).count(), 24);
}

#[test]
fn a_box_plays_from_its_releases_alone_and_not_once_they_are_nudged() {
    let take = played(&closed_box(shared(scale(6, 0.4)), 2.5, false));
    let proved = prove(&take, &Progress::default()).unwrap();
    assert_eq!((proved.audit().faults(), proved.audit().missed_goals), (vec![], 0));
    assert!(proved.proof.as_ref().unwrap().longest_release() > 16);
    let nudged = nudge(&proved, 1e-6, &Progress::default()).unwrap().audit();
    assert!(nudged.faults().is_empty() && nudged.missed_goals >= 4, "{nudged:?}");
}

#[test]
fn a_box_that_turns_round_plays_backwards_to_its_releases() {
    let mut goals = shared(scale(6, 0.4));
    let mirrored = |mut goal: Goal| {
        goal.time = 5.0 - goal.time;
        goal
    };
    goals.extend(goals.clone().into_iter().rev().map(mirrored));
    let take = played(&closed_box(goals, 2.5, true));
    assert!(take.audit().return_error.unwrap() < 1e-6);
}

#[test]
fn the_audit_finds_a_strike_that_is_not_made_and_a_marble_that_leaves_the_box() {
    let take = played(&closed_box(shared(scale(6, 0.4)), 2.5, false));
    let mut forged = take.clone();
    forged.marbles[0].strikes[0].target += 1;
    assert!(forged.audit().faults().contains(&Fault::OffTarget { count: 1 }));
    let mut short = take.clone();
    short.marbles[1].end = short.marbles[1].flights.last().unwrap().time;
    assert!(short.audit().faults().contains(&Fault::Absentees { count: 1 }));
}

#[test]
fn too_few_marbles_keep_to_the_tune() {
    // A slow tune on one key, over a quick accompaniment that comes first.
    let goal = |note: usize| {
        Goal::new(if note % 8 == 7 { 26 } else { 4 + note % 3 * 4 }, note as f64 * 0.25)
    };
    let ending = closed_box((0..48).map(goal).collect(), 12.0, false);
    let tune: Vec<_> = (0..48).map(|note| note % 8 == 7).collect();
    let marbles = share_notes(&ending, &tune, Some(2));
    assert!(marbles.iter().zip(&tune).all(|(marble, &is_tune)| marble.is_some() || !is_tune));
    assert!((7..40).contains(&marbles.iter().flatten().count()), "{marbles:?}");
    assert_eq!(marbles.iter().flatten().max(), Some(&1));
}

#[test]
fn a_goal_with_no_marble_is_refused() {
    let outcome = solve(
        &closed_box(scale(2, 1.0), 2.0, false),
        &SolveSettings::default(),
        &Progress::default(),
    );
    assert_eq!(outcome.unwrap_err(), SolveError::Unshared);
}

/// A solo in which so many marbles each play notes with these gaps, over and over.
fn solo(marbles: usize, gaps: &[f64], count: usize) -> Ending {
    let (mut goals, mut time) = (Vec::new(), 0.0);
    for gap in gaps.iter().cycle().take(count) {
        for marble in 0..marbles {
            let mut goal = Goal::new(goals.len(), time);
            goal.marble = Some(marble);
            goals.push(goal);
        }
        time += gap;
    }
    let mut physics = Physics::default();
    physics.restitution = Restitution { wall: 0.75, ..Restitution::ELASTIC };
    physics.gravity = solo_gravity(physics.marble_radius, gaps.to_vec());
    let pitches: Vec<_> = (0..goals.len()).map(|note| 60 + (note * 7 % 24) as u8).collect();
    let during = 0.0..goals[goals.len() - 1].time;
    Ending::solo((physics, 40.0 * physics.marble_radius), &pitches, goals, during).unwrap()
}

#[test]
fn a_solo_gets_through_runs_and_rests_at_a_speed_that_can_be_followed() {
    for gaps in [&[0.08][..], &[0.08, 0.08, 0.08, 6.0], &[0.4, 0.1, 1.3, 0.2], &[2.0]] {
        let take = played(&solo(1, gaps, 60));
        assert!(take.audit().worst_timing_error < 1e-9);
        let flights = take.marbles[0].flights.iter();
        let mut speeds: Vec<_> =
            flights.map(|it| it.velocity.norm() / take.marble_radius).collect();
        speeds.sort_by(f64::total_cmp);
        assert!(speeds[speeds.len() / 2] < 40.0, "{gaps:?}: {}", speeds[speeds.len() / 2]);
    }
}

#[test]
fn three_voices_keep_clear_of_each_other() {
    let take = played(&solo(3, &[0.25, 0.25, 0.5, 0.125], 40));
    assert_eq!((take.marbles.len(), take.audit().collisions), (3, 0));
}
