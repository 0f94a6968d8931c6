//! Bins, formations and swarms.

use retrograde_core::{
    BoardSpec, Ending, Finish, MOST_PEGS, MOST_POINTS, Method, SolveSettings, Take, Vec2,
};

use crate::{by, lawful};

fn heights(take: &Take) -> Vec<u32> {
    let mut heights = vec![0; take.targets.len()];
    take.marbles.iter().for_each(|marble| heights[marble.target] += 1);
    heights
}

/// Watches the bins a hundred times a second, until every marble rests.
fn assert_piles_never_overlap(take: &Take) {
    let Finish::Bins { floor } = take.finish else { panic!("{:?}", take.finish) };
    let last = take.marbles.iter().map(|marble| marble.rest.unwrap().time).fold(0.0, f64::max);
    for time in (0..=(100.0 * last) as u32 + 1).map(|tick| f64::from(tick) / 100.0) {
        let mut piles = vec![Vec::new(); take.targets.len()];
        for marble in take.marbles.iter().filter(|marble| marble.end <= time) {
            let (at, bin) = (
                marble.state_at(time, take.gravity).unwrap().position,
                take.targets[marble.target],
            );
            assert!(at.y > floor + 0.2999 && at.x > bin.left + 0.2999 && at.x < bin.right - 0.2999);
            // A run that is left to chance ends at the mouths, where a marble may brush the last one in.
            let may_brush = take.is_left_to_chance() && time < marble.end + 0.2;
            if may_brush {
                continue;
            }
            assert!(piles[marble.target].iter().all(|other: &Vec2| (at - other).norm() > 0.59));
            piles[marble.target].push(at);
        }
    }
}

fn ring() -> Vec<Vec2> {
    (0..40)
        .map(|i| f64::from(i) * std::f64::consts::TAU / 40.0)
        .map(|a| Vec2::new(a.cos(), a.sin()))
        .collect()
}

#[test]
fn bins_get_any_counts_and_their_piles_settle() {
    let valley: Vec<u32> = (0..21_u32).map(|bin| 1 + bin.abs_diff(10).pow(2) / 8).collect();
    let mut edge = vec![0; 21];
    edge[0] = 25;
    for counts in [valley, edge, vec![6], vec![4; 3]] {
        let (take, _) = lawful(
            &Ending::bins(&BoardSpec::default(), &counts).unwrap(),
            &SolveSettings::default(),
        );
        assert_eq!(heights(&take), counts);
        assert_piles_never_overlap(&take);
    }
}

#[test]
fn marbles_of_a_packed_pour_collide_and_do_not_slip_past_each_other() {
    let ending = Ending::bins(&BoardSpec::default(), &[6; 24]).unwrap();
    let (take, audit) = lawful(&ending, &SolveSettings::default());
    assert_eq!(heights(&take), [6; 24]);
    assert!(audit.marble_hits_per_marble > 2.5, "{audit:?}");
}

#[test]
fn a_drop_into_level_bins_makes_a_bell() {
    let mut spec = BoardSpec::default();
    (spec.rows, spec.physics.restitution.peg) = (Some(10), 0.6);
    let (take, _) = lawful(&Ending::bins(&spec, &[6; 75]).unwrap(), &by(Method::Drop));
    let fifths: Vec<u32> = heights(&take).chunks(15).map(|bins| bins.iter().sum()).collect();
    assert!(fifths[..3].is_sorted() && fifths[2..].iter().rev().is_sorted(), "{fifths:?}");
    assert!(fifths[2] > 3 * fifths[0].max(fifths[4]), "{fifths:?}");
    assert_piles_never_overlap(&take);
}

#[test]
fn a_formation_is_complete_and_falls_on() {
    let block = (0..120).map(|i| Vec2::new(f64::from(i % 20), f64::from(i / 20))).collect();
    for points in [ring(), block, vec![Vec2::zeros()]] {
        let (take, _) = lawful(
            &Ending::formation(&BoardSpec::default(), &points).unwrap(),
            &SolveSettings::default(),
        );
        assert!(
            take.missed.is_empty() && take.marbles.iter().all(|marble| marble.end > marble.arrival)
        );
        // Only the flights of a collision start at the same instant.
        let bounces = take.marbles.iter().flat_map(|it| &it.flights[1..]).map(|flight| flight.time);
        let mut before: Vec<_> = bounces.filter(|&time| time < take.lead_in).collect();
        before.sort_by(f64::total_cmp);
        let hits = 2 * before.array_windows().filter(|[one, two]| one == two).count();
        assert!(points.len() == 1 || hits >= points.len(), "{hits} {}", points.len());
    }
}

#[test]
fn a_formation_far_taller_than_its_pegs_is_whole() {
    let tower: Vec<_> = (0..200).map(|i| Vec2::new(f64::from(i % 4), f64::from(i / 4))).collect();
    let ending = Ending::formation(&BoardSpec::default(), &tower).unwrap();
    let (low, high) = ending.board().peg_heights();
    assert!(low > 10.0 * (high - low));
    assert!(lawful(&ending, &SolveSettings::default()).0.missed.is_empty());
}

#[test]
fn a_swarm_of_the_most_points_gets_no_more_rows_than_it_may_have_pegs_for() {
    let point = |i: usize| Vec2::new((i % 100) as f64, (i / 100) as f64);
    let grid: Vec<_> = (0..MOST_POINTS).map(point).collect();
    let pegs = Ending::swarm(&BoardSpec::default(), &grid).unwrap().board().pegs().count();
    assert!((MOST_PEGS / 2..=MOST_PEGS).contains(&pegs), "{pegs}");
}

#[test]
fn a_swarm_scatters_and_returns_and_the_audit_sees_if_it_does_not() {
    let (mut take, audit) =
        lawful(&Ending::swarm(&BoardSpec::default(), &ring()).unwrap(), &SolveSettings::default());
    assert!(
        audit.peg_hits_per_marble > 8.0
            && audit.share_of_marbles_hit > 0.8
            && audit.return_error.is_some()
    );
    take.marbles[0].after[0].velocity.x += 1e-6;
    assert!(!take.audit().faults().is_empty());
}

#[test]
fn a_tall_swarm_turns_before_its_bounces_outgrow_its_size() {
    let grid: Vec<_> = (0..729).map(|i| Vec2::new(f64::from(i % 27), f64::from(i / 27))).collect();
    let ending = Ending::swarm(&BoardSpec::default(), &grid).unwrap();
    let (take, audit) = lawful(&ending, &SolveSettings::default());
    let bounces = || take.marbles.iter().map(|marble| marble.flights.len() - 1);
    assert!(audit.return_error.is_some() && take.marbles.len() == grid.len());
    assert!(bounces().max() < Some(250) && bounces().sum::<usize>() > 20 * grid.len());
}
