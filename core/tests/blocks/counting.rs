//! Counts and states.

use dashu_ratio::RBig;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use retrograde_core::Progress;
use retrograde_core::blocks::{Contact, Count, Reading, SetupError, State};

use crate::oracle::{self, Event};
use crate::{digits, run, setup};

#[test]
fn the_count_spells_pi() {
    // From the 763rd digit π has six nines in a row, so the count comes very near to a tie.
    for length in (1..=60).chain([761, 762, 763, 767, 768, 1_000, 3_000]) {
        assert_eq!(digits(length).count().to_string(), oracle::pi(length), "{length} digits");
    }
}

#[test]
fn ratios_that_end_exactly_on_a_mirror_do_not_count_it() {
    for (masses, count) in
        [("1,1", 3u8), ("1,3", 5), ("3,1", 2), ("0.1,0.3", 5), ("1,1/3", 2), ("1e50,3e50", 5)]
    {
        assert_eq!(*run(&format!("{masses} 0,-1 1,2")).count(), count.into(), "{masses}");
    }
}

#[test]
fn a_hair_past_a_tie_is_one_more_collision() {
    let hair = "0".repeat(300);
    assert_eq!(*run(&format!("1,3.{hair}1 0,-1 1,2")).count(), 6u8.into());
    assert_eq!(*run(&format!("1,2.{} 0,-1 1,2", "9".repeat(300))).count(), 5u8.into());
}

#[test]
fn a_tie_after_many_collisions_is_settled() {
    // Turned round at its end, a run comes back to a small block exactly at rest.
    let events = oracle::events([1, 100], [0, -1], [1, 2]).unwrap();
    let Event { x, v, .. } = events.last().unwrap();
    let back = run(&format!("1,100 {},{} {},{}", -&v[0], -&v[1], &x[0] + &v[0], &x[1] + &v[1]));
    assert_eq!(*back.count(), 31u8.into());
    assert_eq!(back.end().velocities.map(|velocity| velocity.to_f64()).small, 0.0);
    assert!(back.verify(&Progress::default()).unwrap().holds() && back.verify_by_powers().holds());
}

fn assert_close(reading: Reading, exact: &RBig, what: &str) {
    let (got, wanted) = (reading.to_f64(), exact.to_f64().value());
    assert!((got - wanted).abs() <= 2e-15 * wanted.abs(), "{what}: {got} for {wanted}");
}

fn assert_state(state: &State, event: &Event, masses: [u32; 2], what: &str) {
    assert_close(state.time, &event.time, what);
    for (readings, exact) in [(state.positions, &event.x), (state.velocities, &event.v)] {
        assert_close(readings.small, &exact[0], what);
        assert_close(readings.large, &exact[1], what);
    }
    assert_close(
        state.momentum,
        &(&event.v[0] * Count::from(masses[0]) + &event.v[1] * Count::from(masses[1])),
        what,
    );
}

#[test]
fn any_set_up_agrees_with_exact_fractions_at_and_between_collisions() {
    let mut random = Pcg64::seed_from_u64(4);
    let mut refused = 0;
    for _ in 0..1_500 {
        let most = [3, 4, 20, 400][random.random_range(0..4)];
        let masses = [random.random_range(1..4), random.random_range(1..=most)];
        let v = [(); 2].map(|()| random.random_range(-4..=3));
        let x = [random.random_range(1..4), random.random_range(4..9)];
        let text = format!("{},{} {},{} {},{}", masses[0], masses[1], v[0], v[1], x[0], x[1]);
        let Some(events) = oracle::events(masses, v, x) else {
            assert!(matches!(setup(&text), Err(SetupError::Simultaneous(_))), "{text}");
            refused += 1;
            continue;
        };
        let run = run(&text);
        assert_eq!(*run.count(), (events.len() - 1).into(), "{text}");
        assert_eq!(run.end().tally.wall, events.iter().filter(|event| event.wall).count().into());
        for (collision, event) in run.collisions_from(&Count::ONE).zip(&events[1..]) {
            assert_eq!(collision.contact == Contact::Wall, event.wall, "{text}");
            assert_state(&collision.state, event, masses, &text);
        }
        let number = random.random_range(0..events.len());
        let event = &events[number];
        match run.collision(&number.into()) {
            Some(collision) => assert_state(&collision.state, event, masses, &text),
            None => assert_eq!(number, 0),
        }
        // Up to the very time of the next collision, which is then still to come.
        let gap = events.get(number + 1).map_or(RBig::ONE, |next| &next.time - &event.time);
        for wait in [&gap / RBig::from(3), gap] {
            let x = [0, 1].map(|block| &event.x[block] + &event.v[block] * &wait);
            let later = Event { time: &event.time + wait, x, ..event.clone() };
            let state = run.state_at(&later.time.to_string().parse().unwrap());
            assert_eq!(state.tally.total(), number.into(), "{text}");
            assert_state(&state, &later, masses, &text);
        }
        assert!(
            run.verify(&Progress::default()).unwrap().holds() && run.verify_by_powers().holds(),
            "{text}"
        );
    }
    assert!(refused > 0);
}

#[test]
fn the_middle_of_a_run_of_a_thousand_digits_is_in_reach() {
    let run = digits(1_000);
    // The small block then has all the energy, and the large one is as near as it comes.
    let state = run.collision(&(run.count() >> 2 << 1)).unwrap().state;
    assert_eq!(format!("{:.12}", state.velocities.small), "1e999");
    assert_eq!(format!("{:.12}", state.positions.large), "1e-999");
    assert_eq!(format!("{:.12}", state.time), "2");
    assert_eq!(run.setup().energy().to_string(), "5e1997");
    assert_eq!(run.collision(&(run.count() + 1u8)), None);
}

#[test]
fn starts_with_no_outcome_are_refused() {
    for (text, words) in [
        ("0,1 0,-1 1,2", "mass of 0"),
        ("1,-2.5 0,-1 1,2", "mass of -2.5"),
        ("1e-150000,1e150000 0,-1 1,2", "too unequal"),
        ("1,1 0,-1 0,2", "cannot start at 0"),
        ("1,1 0,-1 2,2", "out of order"),
        ("1,1 0,-1 3,2", "out of order"),
        ("1,1 0,-1e101 1,2", "-1e101 is out of range"),
        ("1,100 -0.1,-0.3 1,3", "simultaneously, at time 10"),
    ] {
        let message = setup(text).unwrap_err().to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
}
