//! Spouts, sloped walls, raised pads and finales.

use retrograde_core::{
    BoardParts, BoardSpec, Ending, Goal, Marble, Run, SolveSettings, Spout, Target, Vec2, Wall,
};
use retrograde_reverse::{Progress, SolveError, solve};

use crate::{lawful, song};

fn stout_pegs() -> BoardSpec {
    let mut spec = BoardSpec::default();
    (spec.rows, spec.peg_radius) = (Some(10), 0.3);
    spec
}

#[test]
fn one_spout_plays_the_outermost_keys_with_marbles_that_are_dropped() {
    let ending = song(&stout_pegs(), 25, (40, 3.0), 1).with_spouts(1).unwrap();
    let (take, audit) = lawful(&ending, &SolveSettings::default());
    assert!(take.missed.is_empty() && audit.collisions > 0);
    for release in take.marbles.iter().map(|marble| marble.flights[0]) {
        assert!((release.position.x - 12.5).abs() <= 0.04 * 25.0, "{release:?}");
        assert!(release.velocity.norm() <= Spout::FASTEST * take.physics().unit_speed());
    }
}

/// A song's board with these walls in place of the pegs that are near them.
fn with_walls(walls: Vec<Wall>) -> Ending {
    let ending = song(&stout_pegs(), 30, (40, 3.0), 2);
    let is_clear =
        |centre: Vec2| walls.iter().all(|wall| (wall.nearest(centre) - centre).norm() > 1.3);
    let pegs = ending.board().pegs().filter(|peg| is_clear(peg.centre)).collect();
    let top = ending.board().release_heights().0;
    ending.on(&BoardParts::new(pegs, walls, Vec::new(), top)).unwrap()
}

#[test]
fn marbles_bounce_lawfully_off_sloped_walls() {
    let ramps = [[4.0, 17.0, 11.0, 11.0], [27.0, 14.0, 20.0, 7.0]].map(Wall::from);
    let (take, _) = lawful(&with_walls(ramps.to_vec()), &SolveSettings::default());
    let is_on_a_ramp = |at: Vec2| ramps.iter().any(|ramp| (ramp.nearest(at) - at).norm() < 0.3001);
    let flights = take.marbles.iter().flat_map(|marble| &marble.flights);
    assert!(flights.filter(|flight| is_on_a_ramp(flight.position)).count() > 10);
    assert!(take.missed.is_empty());
}

#[test]
fn a_board_that_cannot_work_says_where() {
    let refusal = |walls: &[[f64; 4]]| {
        let ending = with_walls(walls.iter().copied().map(Wall::from).collect());
        solve(&ending, &SolveSettings::default(), &Progress::default()).unwrap_err()
    };
    let pit = refusal(&[[0.0, 18.0, 15.0, 5.0], [15.0, 5.0, 30.0, 18.0]]);
    assert!(
        matches!(pit, SolveError::Stuck { x, y } if (x - 15.0).abs() < 2.0 && y < 7.0),
        "{pit}"
    );
    let roof = refusal(&[[0.0, 12.0, 8.0, 4.0], [8.0, 4.0, 8.0, 0.0]]);
    assert!(matches!(&roof, SolveError::OutOfReach { targets } if targets[0] == 0), "{roof}");
}

#[test]
fn no_marble_passes_through_a_raised_pad() {
    let pads = [(0.0, 14.0, 0.0), (5.0, 9.0, 4.0)];
    let pads = pads.map(|(left, right, y)| Target { left, right, y, pitch: None });
    let goals = (0..40).map(|i| Goal::new(i % 2, 0.3 * i as f64)).collect();
    let ending = Ending::keys(&stout_pegs(), pads.to_vec(), goals).unwrap();
    let (take, _) = lawful(&ending, &SolveSettings::default());
    assert!(take.missed.is_empty());
    for (flight, end) in take.marbles.iter().flat_map(|marble| marble.spans()) {
        let crossing = flight.descent_to(4.0, take.gravity).filter(|span| flight.time + span < end);
        let x = crossing.map(|span| flight.after(span, take.gravity).position.x);
        assert!(x.is_none_or(|x| !(5.0..9.0).contains(&x)), "{flight:?}");
    }
}

#[test]
fn a_finale_strikes_every_key_and_fills_its_bins_evenly() {
    let keys = song(&stout_pegs(), 25, (48, 4.0), 3);
    let (targets, goals) = (keys.targets().to_vec(), keys.goals().to_vec());
    let ending = Ending::finale(&stout_pegs(), targets, goals, 8, 6).unwrap();
    let (take, _) = lawful(&ending, &SolveSettings::default());
    for bin in 25..33 {
        assert_eq!(take.marbles.iter().filter(|marble| marble.bin == Some(bin)).count(), 6);
    }
    assert!(take.marbles.iter().all(|marble| marble.end > marble.arrival));
}

#[test]
fn a_filled_finale_has_full_piles_even_where_its_notes_crowd_a_bin_and_can_be_proved() {
    let keys = song(&stout_pegs(), 25, (48, 4.0), 3);
    let (targets, goals) = (keys.targets().to_vec(), keys.goals().to_vec());
    let ending = Ending::filled_finale(&stout_pegs(), targets, goals, 20, 4).unwrap();
    let mut settings = SolveSettings::default();
    for prove in [false, true] {
        settings.prove = prove;
        let take = retrograde_reverse::solve(&ending, &settings, &Default::default()).unwrap();
        assert_eq!((take.validate(), take.audit().faults()), (Ok(()), vec![]));
        assert_eq!((take.missed.len(), take.strikes().count()), (0, 48));
        for bin in 25..45 {
            let pile = take.marbles.iter().filter(|it| it.bin.unwrap_or(it.target) == bin);
            assert_eq!(pile.count(), 4);
        }
        // Only the flights of a collision start at the same instant.
        let bounces = |it: &Marble| it.flights[1..].iter().map(|at| at.time).collect::<Vec<_>>();
        let (silent, playing): (Vec<_>, _) = take.marbles.iter().partition(|it| take.is_silent(it));
        let silent: Vec<_> = silent.into_iter().flat_map(bounces).collect();
        assert!(playing.into_iter().flat_map(bounces).any(|time| silent.contains(&time)));
    }
}

#[test]
fn a_takes_own_board_runs_a_marble_through_its_first_bounces() {
    let mut settings = SolveSettings::default();
    settings.collisions = Some(0.0);
    let (take, _) = lawful(&song(&stout_pegs(), 25, (10, 2.0), 4), &settings);
    let board = take.board();
    for marble in &take.marbles {
        let mut run = Run::new(&board, take.marble_radius);
        run.release(marble.flights[0]);
        run.advance(f64::INFINITY);
        assert!((run.paths()[0].flights[4].position - marble.flights[4].position).norm() < 1e-6);
    }
}
