//! `retrograde blocks`.

use serde_json::{Value, json};

use crate::harness::{Outcome, Sandbox};

fn run(sandbox: &Sandbox, status: i32, line: &str) -> Outcome {
    sandbox.expect(status, &line.split(' ').collect::<Vec<_>>())
}

fn report(flags: &str) -> Value {
    serde_json::from_str(&run(&Sandbox::new(), 0, &format!("blocks --json {flags}")).stdout)
        .unwrap()
}

#[test]
fn it_reports_the_count_and_the_end() {
    let report = report("--masses 1,3 --velocities -1,-2 --positions 1,20");
    for (field, value) in [
        ("collisions", json!("6")),
        ("wall", json!("3")),
        ("block", json!("3")),
        ("final_velocities", json!([1.0, 2.0])),
        ("energy", json!("6.5")),
        ("momentum", json!("7")),
    ] {
        assert_eq!(report[field], value, "{field}");
    }
    let text = run(&Sandbox::new(), 0, "blocks --digits 21").stdout;
    assert!(text.contains("314159265358979323846") && text.contains("1, 1e40"), "{text}");
}

#[test]
fn it_says_how_it_verified() {
    for (flags, how) in
        [("2", "fractions"), ("6", "steps"), ("6 --method powers", "powers"), ("12", "powers")]
    {
        let report = report(&format!("--verify --digits {flags}"));
        assert_eq!(report["verified_by"], how);
        assert_eq!(report["reverse_collisions"], report["collisions"]);
        assert_eq!(report["returned_exactly"], true);
    }
    assert!(
        run(&Sandbox::new(), 0, "blocks --digits 12 --verify").stdout.contains("not by stepping")
    );
}

#[test]
fn the_teaching_methods_own_up() {
    let floats = report("--digits 6 --verify --method f64");
    assert_eq!(floats["approximation"]["collisions"], "314159");
    assert_eq!(floats["returned_exactly"], false);
    assert!(floats["approximation"]["position_miss"][0].as_f64().unwrap() > 0.0);
    let stepped = run(&Sandbox::new(), 0, "blocks --digits 4 --time-step 0.01").stdout;
    assert!(stepped.contains("too few"), "{stepped}");
}

#[test]
fn a_log_holds_the_same_collision_as_asking_for_it() {
    let sandbox = Sandbox::new();
    run(
        &sandbox,
        0,
        "blocks --digits 30 --log far.csv --range 99999999999999999999999999998..1e29",
    );
    let log = String::from_utf8(sandbox.read("far.csv")).unwrap();
    let collision = &report("--digits 30 --collision 1e29")["collision"];
    let row: Vec<&str> = log.lines().nth(3).unwrap().split(',').collect();
    assert_eq!(
        [row[0], row[1], row[5]],
        [&collision["number"], &collision["contact"], &collision["velocities"][0]]
    );
    assert_eq!(run(&sandbox, 0, "blocks --log -").stdout.lines().count(), 1 + 314);
}

#[test]
fn bad_input_names_its_cause_and_spares_the_log() {
    let sandbox = Sandbox::new();
    sandbox.write("kept.csv", "earlier");
    for (flags, words) in [
        ("--masses 0,1", "above zero"),
        ("--masses -1,1", "above zero"),
        ("--masses 1,inf", "not finite"),
        ("--masses NaN,1", "not finite"),
        ("--masses 1,10,000", "one comma"),
        ("--masses 1,1e999999999", "exponent"),
        ("--positions 2,1", "out of order"),
        ("--positions -1,1", "wall is at 0"),
        ("--velocities -1,-2", "simultaneously"),
        ("--digits 0", "ask for 1 to"),
        ("--digits 1000000", "ask for 1 to"),
        ("--digits 3 --masses 1,2", "cannot be used with"),
        ("--digits 9", "--range"),
        ("--range 400..", "has 314"),
        ("--collision 315", "has 314"),
        ("--method f64 --time-step 1", "--time-step"),
        ("--time-step 0", "above zero"),
    ] {
        let stderr = run(&sandbox, 2, &format!("blocks --log kept.csv {flags}")).stderr;
        assert!(stderr.contains(words), "{flags}: {stderr}");
        assert_eq!(sandbox.read("kept.csv"), b"earlier", "{flags}");
    }
    assert!(run(&sandbox, 2, "blocks --log missing/log.csv").stderr.contains("missing/log.csv"));
    assert_eq!(sandbox.names(), ["kept.csv"]);
}

#[test]
fn check_verifies_a_scene_of_blocks() {
    let stdout = run(&Sandbox::new(), 0, "check there-and-back --json").stdout;
    let report: Value = serde_json::from_str(&stdout).unwrap();
    assert_eq!((&report["reverse_collisions"], &report["lawful"]), (&json!("3141"), &json!(true)));
}

#[test]
fn the_manual_s_commands_and_scenario_run() {
    let (sandbox, manual) = (Sandbox::new(), include_str!("../../docs/blocks.md"));
    let commands: Vec<_> =
        manual.lines().filter_map(|line| line.strip_prefix("retrograde blocks")).collect();
    assert!(commands.len() > 5);
    for flags in commands {
        run(&sandbox, 0, &format!("blocks {}", flags.split('#').next().unwrap().trim()));
    }
    sandbox
        .write("manual.ron", manual.split("```ron").nth(1).unwrap().split("```").next().unwrap());
    assert!(run(&sandbox, 0, "check manual.ron").stdout.contains("3141"));
}
