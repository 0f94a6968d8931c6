//! A take's own releases, nudged and left to fall.

use retrograde_core::{BoardSpec, Ending, Fault, Flight, Method, Take, Vec2};
use retrograde_reverse::{Falls, HAIR, Progress, ProofError, nudge, prove};

use crate::{by, lawful, song};

fn nudged(take: &Take, radii: f64) -> Take {
    let control = nudge(take, radii, &Progress::default()).unwrap();
    assert_eq!((control.validate(), control.audit().faults()), (Ok(()), vec![]));
    control
}

#[test]
fn a_hair_turns_any_ending_into_chance_by_the_same_laws() {
    let spec = BoardSpec::default();
    let points: Vec<_> = (0..30).map(|i| Vec2::new(i.into(), (i % 3).into())).collect();
    let keys = song(&spec, 40, (60, 5.0), 3);
    for ending in [keys, Ending::formation(&spec, &points).unwrap()] {
        let (take, _) = lawful(&ending, &by(Method::Splice));
        let control = nudged(&take, HAIR);
        assert!(control.audit().missed_goals > 3 * take.marbles.len() / 4);
        let moved = take.marbles.iter().zip(&control.marbles).filter(|(before, after)| {
            let (before, after) = (before.flights[0], after.flights[0]);
            let shift = (after.position - before.position) / take.marble_radius;
            before.time == after.time
                && (after.velocity - before.velocity).norm() < 1e-7
                && (shift - Vec2::x() * HAIR).norm() < 1e-7
        });
        assert!(moved.count() >= take.marbles.len() - 2);
    }
}

#[test]
fn a_nudge_too_small_to_matter_changes_nothing_and_larger_ones_spoil_the_ending_by_degrees() {
    let (take, _) = lawful(&song(&BoardSpec::default(), 30, (60, 6.0), 4), &by(Method::Splice));
    let take = prove(&take, &Progress::default()).unwrap();
    let astray = [1e-300, 1e-40, HAIR].map(|radii| nudged(&take, radii).audit().missed_goals);
    assert!(0 == astray[0] && 0 < astray[1] && astray[1] < astray[2], "{astray:?}");
}

#[test]
fn a_take_with_no_exact_releases_refuses_a_nudge_that_rounding_would_swamp() {
    let (take, _) = lawful(&song(&BoardSpec::default(), 30, (10, 2.0), 4), &by(Method::Drop));
    let refusal = nudge(&take, 1e-30, &Progress::default()).unwrap_err();
    assert!(matches!(refusal, ProofError::NudgeTooSmall { .. }));
    nudged(&take, HAIR);
}

#[test]
fn a_marble_waits_for_room_and_one_that_sticks_is_taken_off() {
    let (mut take, _) = lawful(&song(&BoardSpec::default(), 40, (6, 1.0), 3), &by(Method::Samples));
    take.method = Method::Drop;
    take.marbles[1].flights[0] = take.marbles[0].flights[0];
    // Dead above a peg of the top row, once it has been nudged.
    let peg = take.pegs[take.pegs.len() - 3];
    let above = peg.centre + Vec2::new(-0.5 * take.marble_radius, 1.0);
    take.marbles[2].flights[0] = Flight::new(30.0, above, Vec2::zeros());
    take.pegs.last_chunk_mut::<3>().unwrap()[0].centre.x = above.x + 0.5 * take.marble_radius;
    let mut control = nudged(&take, 0.5);
    assert!(control.marbles[1].release() > control.marbles[0].release());
    assert!(control.marbles[2].is_taken_off() && control.audit().taken_off == 1);

    control.control = None;
    assert!(control.audit().faults().contains(&Fault::OffTarget { count: 1 }));
}

#[test]
fn the_chance_control_shows_that_samples_dodge_each_other() {
    let (take, audit) =
        lawful(&song(&BoardSpec::default(), 30, (90, 8.0), 5), &by(Method::Samples));
    let (solved, chance) =
        (Falls::of(&take), Falls::by_chance(&take, &Progress::default()).unwrap());
    assert_eq!((solved.hits.mean, solved.thirds), (0.0, [0.0; 3]));
    assert!((solved.fall_times.mean - audit.mean_fall_time).abs() < 1e-9);
    assert!(chance.hits.mean > 1.0 && chance.fall_times.percentiles.is_sorted());
    assert!((chance.thirds.iter().sum::<f64>() - 1.0).abs() < 1e-9);
}
