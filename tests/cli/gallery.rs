//! Every bundled scenario is solved and audited, from an empty folder.

use retrograde_scenarios::{Job, Overrides, Scene, SceneSource, gallery};
use serde_json::Value;

use crate::harness::Sandbox;

#[test]
fn list_names_every_bundled_scenario_first_on_its_line() {
    let listing = Sandbox::new().expect(0, &["list"]).stdout;
    let names: Vec<_> = listing.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(names, gallery().iter().map(|bundled| bundled.name).collect::<Vec<_>>());
    assert!(names.len() >= 12);
}

#[test]
fn every_scenario_but_naive_is_lawful_and_places_every_marble() {
    let sandbox = Sandbox::new();
    for name in gallery().iter().map(|bundled| bundled.name) {
        let scene = Scene::open(&SceneSource::Bundled(name.into()), &Overrides::default()).unwrap();
        let Job::Solve { ending, .. } = scene.job else {
            sandbox.expect(0, &["check", name]);
            continue;
        };
        // Their marbles are few, and `machines` has their tests.
        if ending.finish().is_machine() {
            continue;
        }
        let outcome =
            sandbox.expect((name == "naive").into(), &["check", name, "--json", "--strict"]);
        let audit: Value = serde_json::from_str(&outcome.stdout).unwrap();
        assert_eq!(audit["marbles"], ending.goals().len(), "{name}");
        let collide = audit["collisions"] != 0;
        assert!(name == "naive" || collide == (name != "samples"), "{name}: {audit}");
    }
}
