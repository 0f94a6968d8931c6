//! Songs, on the usual board and on others.

use rand::{RngExt, SeedableRng};
use retrograde_core::{BoardSpec, Ending, Goal, Method, SolveSettings, Target};
use retrograde_reverse::{Progress, SolveError, solve};

use crate::{by, lawful, song};

fn tune() -> Ending {
    song(&BoardSpec::default(), 60, (300, 9.0), 1)
}

fn short_tune() -> Ending {
    song(&BoardSpec::default(), 50, (100, 7.0), 3)
}

#[test]
fn a_song_is_exact_collides_and_looks_like_chance() {
    let (take, audit) = lawful(&tune(), &SolveSettings::default());
    assert!(take.missed.is_empty() && audit.worst_bounce_error <= 1e-9);
    assert!(audit.marble_hits_per_marble >= 1.0 && audit.share_of_marbles_hit >= 0.65, "{audit:?}");
    let (_, chance) = lawful(&tune(), &by(Method::Drop));
    for ratio in [
        audit.mean_fall_time / chance.mean_fall_time,
        audit.peg_hits_per_marble / chance.peg_hits_per_marble,
        audit.mean_peg_impact_speed / chance.mean_peg_impact_speed,
    ] {
        assert!((ratio - 1.0).abs() <= 0.15, "{audit:?} {chance:?}");
    }
}

#[test]
fn forceful_goals_land_faster() {
    let (ending, mut speeds) = (tune(), [Vec::new(), Vec::new()]);
    let (take, _) = lawful(&ending, &SolveSettings::default());
    for (marble, goal) in take.marbles.iter().zip(ending.goals()) {
        speeds[usize::from(goal.force > Some(0.5))]
            .push(-marble.landing(take.gravity).unwrap().velocity.y);
    }
    let [soft, hard] = speeds.map(|speeds| speeds.iter().sum::<f64>() / speeds.len() as f64);
    assert!(hard > 1.1 * soft, "{soft} {hard}");
}

#[test]
fn the_number_of_collisions_can_be_chosen() {
    let hits = |collisions| {
        let mut settings = SolveSettings::default();
        settings.collisions = Some(collisions);
        lawful(&short_tune(), &settings).1.marble_hits_per_marble
    };
    assert!((0.3..0.5).contains(&hits(0.4)));
    assert_eq!(hits(0.0), 0.0);
}

#[test]
fn a_loose_tolerance_leaves_no_bends_in() {
    let mut settings = SolveSettings::default();
    settings.tolerance = 0.02;
    let (_, audit) = lawful(&short_tune(), &settings);
    assert!(audit.worst_bounce_error < 1e-9 && audit.marble_hits_per_marble > 1.0, "{audit:?}");
}

#[test]
fn no_rebound_touches_another_marble_before_it_is_gone() {
    let (take, _) = lawful(&short_tune(), &SolveSettings::default());
    let mut seen = 0.0;
    for (index, marble) in take.marbles.iter().enumerate() {
        let gone = marble.gone.unwrap();
        seen += gone - marble.end;
        for time in (0..50).map(|step| marble.end + (gone - marble.end) * f64::from(step) / 49.0) {
            let here = marble.after[0].at(time, take.gravity).position;
            let others = take.marbles.iter().enumerate().filter(|&(other, _)| other != index);
            for (_, other) in others.filter(|(_, other)| other.gone > Some(time)) {
                let there = other.state_at(time, take.gravity).map(|state| state.position);
                assert!(
                    there.is_none_or(|there| (there - here).norm() > 1.999 * take.marble_radius)
                );
            }
        }
    }
    assert!(seen / take.marbles.len() as f64 > 0.1, "rebounds must be long enough to see");
}

#[test]
fn random_boards_play_every_note() {
    let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(7);
    for seed in 0..12 {
        let mut spec = BoardSpec::default();
        let scale = random.random_range(0.2..5.0);
        spec.rows = Some([6, 40, random.random_range(6..=40)][seed as usize % 3]);
        spec.peg_spacing = scale * random.random_range(1.7..3.0);
        spec.peg_radius = scale * random.random_range(0.1..0.4);
        spec.physics.marble_radius = scale * 0.3;
        spec.physics.gravity = scale * random.random_range(10.0..100.0);
        let e = [0.4, 1.0, random.random_range(0.4..1.0), random.random_range(0.4..1.0)]
            [seed as usize % 4];
        (spec.physics.restitution.peg, spec.physics.restitution.wall) = (e, e);
        let ending = song(&spec, random.random_range(13..88), (16, 2.0), seed);
        let (take, _) = lawful(&ending, &SolveSettings::default());
        assert!(take.missed.is_empty(), "{spec:?} missed {:?}", take.missed);
    }
}

#[test]
fn a_goal_four_hours_in_is_still_exact() {
    let ending = tune();
    let late = |goal: &Goal| Goal::new(goal.target, goal.time + 14_300.0);
    let goals = ending.goals().iter().map(late).chain([Goal::new(0, 0.0)]).collect();
    let ending = Ending::keys(&BoardSpec::default(), ending.targets().to_vec(), goals).unwrap();
    assert!(lawful(&ending, &SolveSettings::default()).1.marble_hits_per_marble >= 1.0);
}

#[test]
fn goals_that_cannot_all_fit_are_named() {
    let keys = [0.0, 9.0].map(|left| Target { left, right: left + 0.2, y: 0.0, pitch: None });
    let goals = vec![Goal::new(0, 1.0), Goal::new(0, 1.0), Goal::new(1, 1.0)];
    let ending = Ending::keys(&BoardSpec::default(), keys.to_vec(), goals).unwrap();
    let (take, _) = lawful(&ending, &SolveSettings::default());
    assert!(matches!(take.missed[..], [0 | 1]), "{:?}", take.missed);
}

#[test]
fn a_cancelled_solve_says_so() {
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(solve(&tune(), &SolveSettings::default(), &progress), Err(SolveError::Cancelled));
}
