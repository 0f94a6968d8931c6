//! `prove`, a proof as a scene, and `--digits`.

use serde_json::Value;

use crate::harness::Sandbox;

/// A proof as the first version of its format wrote it. It must never be made again.
const VERSION_1: &str = include_str!("proof-1.json");

fn checked(sandbox: &Sandbox, args: &[&str]) -> Value {
    let outcome = sandbox.expect(0, &[&["check", "--json"], args].concat());
    serde_json::from_str(&outcome.stdout).unwrap()
}

#[test]
fn a_scene_and_its_take_give_one_proof_which_holds_no_path() {
    let sandbox = Sandbox::new();
    let printed = sandbox.expect(0, &["prove", "starter", "-o", "proof.json"]).stdout;
    let proof: Value = serde_json::from_slice(&sandbox.read("proof.json")).unwrap();
    let count = proof["releases"].as_array().unwrap().len();
    assert!(printed.starts_with(&format!("proof.json: {count} releases of up to ")));
    assert!(proof.get("marbles").is_none());

    sandbox.expect(0, &["solve", "starter", "-o", "take.json"]);
    for scene in ["take.json", "proof.json"] {
        let again = sandbox.expect(0, &["prove", scene, "--threads", "1", "-o", "-"]).stdout;
        assert_eq!(again.as_bytes(), sandbox.read("proof.json"), "{scene}");
    }
    let frame = |scene| {
        sandbox.expect(0, &["render", scene, "--size", "160x90", "--at", "4", "-o", "still.png"]);
        image::open(sandbox.path("still.png")).unwrap().into_rgb8().into_raw()
    };
    let (solved, run) = (frame("take.json"), frame("proof.json"));
    assert!(solved.iter().zip(&run).all(|(a, b)| a.abs_diff(*b) <= 2));
}

#[test]
fn the_first_proof_still_plays_and_one_changed_digit_fails_it() {
    let sandbox = Sandbox::new();
    sandbox.write("PROOF.JSON", format!("\u{FEFF}{}", VERSION_1.replace('\n', "\r\n")));
    let report = checked(&sandbox, &["PROOF.JSON"]);
    assert_eq!((&report["marbles"], &report["missed_goals"]), (&8.into(), &0.into()));
    assert!(report["collisions"].as_u64() > Some(0));

    let proof: Value = serde_json::from_str(VERSION_1).unwrap();
    let x = proof["releases"][0][1].as_str().unwrap();
    let digit = if &x[20..21] == "1" { "2" } else { "1" };
    sandbox.write("changed.json", VERSION_1.replace(x, &[&x[..20], digit, &x[21..]].concat()));
    assert!(sandbox.expect(1, &["check", "changed.json"]).stderr.contains("got no marble"));
    sandbox.expect(1, &["prove", "changed.json", "-o", "again.json"]);
    sandbox.write("broken.json", VERSION_1.replace(x, "1.2.3"));
    assert!(
        sandbox
            .expect(2, &["check", "broken.json"])
            .stderr
            .contains("`1.2.3`: this is not a decimal")
    );
    assert!(!sandbox.path("again.json").exists());
}

#[test]
fn the_fewest_digits_play_it_and_one_fewer_does_not() {
    let sandbox = Sandbox::new();
    sandbox.write("proof.json", VERSION_1);
    let fewest = checked(&sandbox, &["proof.json"])["proof"]["fewest_digits"].as_u64().unwrap();
    let met = |digits: u64| {
        let report = checked(&sandbox, &["proof.json", "--digits", &digits.to_string()]);
        report["control"]["runs"][0]["met"].as_u64().unwrap()
    };
    assert!(met(16) < 4 && met(fewest - 1) < 8 && met(fewest) == 8);
}

#[test]
fn in_the_bundled_scene_the_tune_comes_back() {
    let report = checked(&Sandbox::new(), &["digits"]);
    let runs = report["control"]["runs"].as_array().unwrap();
    let met: Vec<_> = runs.iter().map(|run| run["met"].as_u64().unwrap()).collect();
    let each = runs[0]["marbles"].as_u64().unwrap();
    assert!(met[0] < each / 4 && met[0] < met[3] && met[1] < each && met[4] == each, "{met:?}");
}

#[test]
fn a_scene_with_no_ending_to_prove_says_so() {
    let sandbox = Sandbox::new();
    for (status, scene, words) in
        [(1, "naive", "Splice"), (1, "swarm", "swarm"), (2, "blocks-3", "blocks")]
    {
        assert!(sandbox.expect(status, &["prove", scene, "-o", "x.json"]).stderr.contains(words));
    }
    assert!(sandbox.names().is_empty());
}
