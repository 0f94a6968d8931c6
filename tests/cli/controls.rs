//! `--nudge`, `--beside`, and the chance control that `check` prints.

use serde_json::Value;

use crate::harness::Sandbox;

fn checked(sandbox: &Sandbox, args: &[&str]) -> Value {
    let outcome = sandbox.expect(0, &[&["check", "--json"], args].concat());
    serde_json::from_str(&outcome.stdout).unwrap()
}

#[test]
fn a_nudge_loses_the_tune_and_is_saved_in_its_place_or_beside_it() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, &["solve", "starter", "-o", "take.json"]);
    let whole = checked(&sandbox, &["take.json", "--nudge", "0"]);
    assert_eq!(whole["missed_goals"], 0);
    assert_eq!(whole["chance"]["take"]["hits"]["mean"], whole["marble_hits_per_marble"]);
    assert_ne!(whole["chance"]["take"]["fall_time"], whole["chance"]["control"]["fall_time"]);

    sandbox.expect(0, &["solve", "take.json", "--nudge", "-1e-3", "-o", "nudged.json"]);
    let nudged = checked(&sandbox, &["nudged.json"]);
    assert_eq!(nudged["control"]["radii"], -1e-3);
    assert!(nudged["missed_goals"].as_u64() > whole["marbles"].as_u64().map(|all| all / 2));

    sandbox.expect(0, &["solve", "take.json", "--beside", "--nudge=-1e-3", "-o", "both.json"]);
    let both = checked(&sandbox, &["both.json"]);
    assert_eq!(both["missed_goals"], 0);
    assert_eq!(both["beside"]["missed_goals"], nudged["missed_goals"]);

    let mut spoiled: Value = serde_json::from_slice(&sandbox.read("both.json")).unwrap();
    spoiled["beside"]["take"]["marbles"][0]["flights"][2][3] = 9.into();
    sandbox.write("spoiled.json", spoiled.to_string());
    assert!(sandbox.expect(1, &["check", "spoiled.json"]).stderr.contains("beside it"));
    assert!(sandbox.expect(2, &["check", "starter", "--nudge", "2"]).stderr.contains("-1 to 1"));
}
