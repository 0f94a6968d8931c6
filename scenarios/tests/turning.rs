//! Reversal that can fail, and twins.

use retrograde_core::{Progress, Take};
use retrograde_reverse::Twins;
use retrograde_scenarios::{Overrides, Scene};
use retrograde_show::{Show, Subject};

const SWARM: &str = r#"ending: Swarm(text: "HI")"#;
const BOX: &str =
    r#"ending: Tune(voices: ["C4 E G C5 G4 E C E G"]), machine: Box, turn_round: true"#;

fn solved(scene: &str, solver: &str) -> (Take, Show) {
    let scene = Scene::from_ron(
        &format!("({scene}, solver: ({solver}))"),
        "".as_ref(),
        &Overrides::default(),
    );
    let show = scene.unwrap().solve(&Progress::default()).unwrap().show;
    let Subject::Marbles(take) = show.subject.clone() else { panic!("no marbles") };
    (take, show)
}

#[test]
fn a_nudge_or_rounding_keeps_lawful_marbles_from_coming_home() {
    for scene in [SWARM, BOX] {
        for spoiler in ["nudge: 1e-9", "nudge: 0.5", "floats: true"] {
            let (exact, show) = solved(scene, &format!("{spoiler}, beside: true"));
            show.vouch().unwrap();
            let spoiled = show.presentation.beside.unwrap().take;
            let [home, astray] = [exact, spoiled].map(|take| take.audit().return_error.unwrap());
            assert!(home < 1e-3 && astray > 1.0, "{scene}, {spoiler}: {home} and {astray}");
        }
    }
}

#[test]
fn a_nudge_too_small_to_grow_in_time_changes_nothing() {
    assert!(solved(SWARM, "nudge: 1e-300").0.audit().return_error.unwrap() < 1e-3);
}

#[test]
fn a_jump_at_the_turn_that_is_larger_than_the_declared_nudge_fails_the_audit() {
    let (mut take, _) = solved(SWARM, "nudge: 0.5");
    take.control = Some(retrograde_core::Control::Nudged { radii: 0.1 });
    assert!((take.audit().worst_jump - 0.4).abs() < 1e-6);
}

#[test]
fn a_finer_hair_parts_twins_later() {
    let (take, _) = solved(SWARM, "");
    let [coarse, fine] =
        [1e-6, 1e-30].map(|hair| Twins::of(&take, hair, &Progress::default()).unwrap());
    assert!((fine.distances[0].1 / 1e-30 - 1.0).abs() < 1e-9);
    let (early, late) = (coarse.parting.unwrap(), fine.parting.unwrap());
    // The slope of the first foretells roughly how long 24 more digits last.
    let foretold = 24.0 / coarse.digits_a_second;
    assert!((0.25..4.0).contains(&((late - early) / foretold)), "{early}, {late}, {foretold}");
}
