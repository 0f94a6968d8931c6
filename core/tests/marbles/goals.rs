//! The audit compares a take with what was asked for, and believes nothing that it says of itself.

use retrograde_core::{
    Fault, Finish, Flight, Goal, Marble, Physics, Rest, Spout, Take, Target, Vec2, Wall,
};

const RADIUS: f64 = 0.3;

/// With the default gravity, a fall from here takes a second, and ends at a speed of 40.
const HEIGHT: f64 = 20.0 + RADIUS;

const NOTES: [(f64, u8); 3] = [(0.0, 60), (1.0, 61), (2.0, 60)];

/// Three marbles that fall straight on to two keys.
fn song() -> Take {
    let mut take = Take::new(Physics::default());
    take.lead_in = 1.0;
    let key = |left: f64, pitch| Target { left, right: left + 1.0, y: 0.0, pitch: Some(pitch) };
    take.targets = vec![key(0.0, 60), key(1.0, 61)];
    for (goal, (time, pitch)) in NOTES.into_iter().enumerate() {
        let mut marble = Marble::default();
        (marble.target, marble.goal) = (usize::from(pitch - 60), Some(goal));
        let x = marble.target as f64 + 0.5;
        marble.flights = vec![Flight::new(time, Vec2::new(x, HEIGHT), Vec2::zeros())];
        (marble.arrival, marble.end, marble.gone) = (time + 1.0, time + 1.0, Some(time + 1.4));
        marble.after = vec![Flight::new(marble.end, Vec2::new(x, RADIUS), Vec2::y() * 10.0)];
        take.goals.push(Goal::new(marble.target, time));
        take.marbles.push(marble);
    }
    take
}

fn faults(mut take: Take, spoil: impl FnOnce(&mut Take)) -> Vec<Fault> {
    assert_eq!(take.audit_against(&NOTES).faults(), []);
    spoil(&mut take);
    take.audit_against(&NOTES).faults()
}

macro_rules! assert_caught {
    ($take:expr, $fault:ident, $spoil:expr) => {
        let found = faults($take, $spoil);
        assert!(found.iter().any(|fault| matches!(fault, Fault::$fault { .. })), "{found:?}");
    };
}

#[test]
fn misses_are_counted_and_not_read_from_the_take() {
    assert_caught!(song(), UnmetGoals, |take| take.marbles.truncate(1));
    assert_caught!(song(), WrongGoals, |take| take.missed.push(1));
    assert_caught!(song(), WrongGoals, |take| take.marbles[0].goal = Some(2));
    let mut owned_up = song();
    owned_up.marbles.pop();
    owned_up.missed.push(2);
    let audit = owned_up.audit_against(&NOTES);
    assert_eq!((audit.missed_goals, audit.faults()), (1, vec![]));
}

#[test]
fn a_wrong_key_or_time_is_caught_by_the_goals_and_by_the_score() {
    assert_caught!(song(), UnmetGoals, |take| take.lead_in += 1e-3);
    assert_caught!(song(), UnmetGoals, |take| take.goals[0].target = 1);
    assert_caught!(song(), UnmetGoals, |take| take.targets[1].pitch = Some(62));
    assert_caught!(song(), StrayMarbles, |take| take.goals.truncate(2));
    assert_caught!(song(), OverlappingKeys, |take| take.targets[0].right = 2.0);
}

#[test]
fn no_tolerance_excuses_everything() {
    assert_caught!(song(), BadTolerance, |take| take.tolerance = 1.0);
    assert_caught!(song(), Swerves, |take| {
        take.tolerance = 0.2;
        let mut swerve = take.marbles[0].flights[0].after(0.9, take.gravity);
        swerve.velocity.x += 1e-6;
        take.marbles[0].flights.push(swerve);
    });
}

#[test]
fn keys_and_pads_are_solid_until_a_marble_is_gone() {
    assert_caught!(song(), BadRebounds, |take| take.marbles[0].after[0].velocity.y = -10.0);
    assert_caught!(song(), BadRebounds, |take| take.marbles[0].after[0].velocity.y = 41.0);
    assert_caught!(song(), BadRebounds, |take| take.marbles[0].gone = Some(1.6));
    let pad = Target { left: 0.0, right: 1.0, y: 5.0, pitch: None };
    assert_caught!(song(), Overlap, |take| take.targets.push(pad));
    let hop_into_a_wall = |take: &mut Take| {
        take.marbles[0].after[0].velocity.x = -5.0;
        take.walls.push(Wall { from: Vec2::new(-1.0, 0.0), to: Vec2::new(-1.0, 9.0) });
    };
    assert_caught!(song(), Overlap, hop_into_a_wall);
    let gone_in_time = |take: &mut Take| {
        hop_into_a_wall(take);
        take.marbles[0].gone = Some(1.2);
    };
    assert_eq!(faults(song(), gone_in_time), []);
}

#[test]
fn a_rebound_is_held_to_the_restitution_that_the_take_states() {
    // The marbles land at a speed of 40, and leave at 10.
    let mut take = song();
    take.key_restitution = Some(0.25);
    assert_caught!(take.clone(), BentBounce, |take| take.key_restitution = Some(0.26));
    assert_caught!(take, BentBounce, |take| take.marbles[0].after[0].velocity.x = 1e-6);
}

#[test]
fn releases_are_dropped_from_inside_a_spout() {
    let mut take = song();
    take.spouts.push(Spout { x: 1.0, y: 20.0, width: 1.2, height: 1.0 });
    assert_caught!(take.clone(), BadReleases, |take| take.spouts[0].x = 1.2);
    assert_caught!(take.clone(), BadReleases, |take| take.spouts[0].y = 20.5);
    assert_caught!(take, BadReleases, |take| {
        take.spouts[0].height = 0.0;
        take.spouts[0].y = HEIGHT - 0.8;
        let gravity = take.gravity;
        take.marbles.iter_mut().for_each(|m| m.flights[0] = m.flights[0].after(0.2, gravity));
    });
}

/// The song's marbles fall through the keys, and stop dead in bins that are 4 lower.
fn finale() -> Take {
    let mut take = song();
    take.finish = Finish::Finale { floor: -8.0 };
    let bin = |left: f64| Target { left, right: left + 1.0, y: -4.2, pitch: None };
    take.targets.extend([bin(0.0), bin(1.0)]);
    take.pixels = vec![vec![[0; 3], [2; 3]], vec![[1; 3]]];
    for (index, marble) in take.marbles.iter_mut().enumerate() {
        let (start, y) = (marble.flights[0], -8.0 + RADIUS * if index == 2 { 3.0 } else { 1.0 });
        (marble.end, marble.gone, marble.bin) = (start.time + 1.1, None, Some(marble.target + 2));
        marble.after = vec![start.at(marble.end, 40.0)];
        let time = start.time + start.descent_to(y, 40.0).unwrap();
        (marble.rest, marble.colour) =
            (Some(Rest { time, x: start.position.x, y }), [index as u8; 3]);
    }
    take
}

#[test]
fn a_finale_is_followed_to_its_pixels() {
    assert_caught!(finale(), OffBin, |take| take.marbles[0].bin = Some(3));
    assert_caught!(finale(), OffBin, |take| take.marbles[0].end -= 0.05);
    assert_caught!(finale(), WrongPixels, |take| take.pixels[0].reverse());
    assert_caught!(finale(), BadRests, |take| take.marbles[1].rest = None);
    assert_caught!(finale(), BadRests, |take| take.finish = Finish::Finale { floor: -9.0 });
    assert_caught!(finale(), Overlap, |take| take.marbles[2].rest =
        take.marbles[0].rest.map(|rest| Rest { time: 4.0, ..rest }));
}
