//! Requests as the page makes them, without a browser.

use std::sync::Arc;

use retrograde::Progress;
use serde_json::{Value, json};

use crate::Session;

const TUNE: &str = r#"Scenario(ending: Tune(voices: ["C4 E G"]))"#;

#[derive(Default)]
struct Page(Session);

impl Page {
    fn ask(&mut self, request: Value, file: &[u8], progress: &Arc<Progress>) -> (Value, Vec<u8>) {
        let (json, bytes) = self.0.answer(request.to_string().as_bytes(), file, progress);
        (serde_json::from_str(&json).unwrap(), bytes.into_owned())
    }

    fn answer(&mut self, request: Value) -> Value {
        self.ask(request, &[], &Arc::default()).0
    }

    fn value(&mut self, request: Value) -> Value {
        let answer = self.answer(request);
        answer.get("Ok").unwrap_or_else(|| panic!("{answer}")).clone()
    }

    fn controls(&mut self, project: &Value) -> Vec<Value> {
        let opened = self.value(json!({ "ask": "open", "project": project }));
        opened["controls"].as_array().unwrap().clone()
    }

    fn widget(&mut self, project: &Value, id: &Value) -> Value {
        let control = self.controls(project).into_iter().find(|control| control["id"] == *id);
        control.unwrap()["widget"].clone()
    }

    fn edit(&mut self, project: &Value, id: &Value, value: &Value) -> Value {
        self.value(json!({ "ask": "edit", "project": project, "control": id, "value": value }))
    }

    /// The take, and whether a search was needed for it.
    fn solve(&mut self) -> (Vec<u8>, bool) {
        let progress = Arc::<Progress>::default();
        let (answer, take) = self.ask(json!({ "ask": "solve" }), &[], &progress);
        assert!(answer.get("Ok").is_some(), "{answer}");
        (take, progress.fraction() > 0.0)
    }
}

fn project(text: &str) -> Value {
    json!({ "name": "mine.ron", "text": text, "restyle": null })
}

#[test]
fn every_choice_that_is_offered_can_be_chosen_and_taken_back() {
    let (mut page, tune) = (Page::default(), project(TUNE));
    let mut tried = Vec::new();
    for control in page.controls(&tune) {
        for option in control["widget"]["options"].as_array().into_iter().flatten() {
            if option["value"] == "" {
                continue;
            }
            let edited = page.edit(&tune, &control["id"], &option["value"]);
            let is_list = control["widget"]["value"].is_array();
            let chosen = if is_list { json!([option["value"]]) } else { option["value"].clone() };
            assert_eq!(page.widget(&edited, &control["id"])["value"], chosen);
            assert_eq!(page.edit(&edited, &control["id"], &Value::Null), tune);
            tried.push(option["label"].clone());
        }
    }
    for (label, times) in [("Green screen", 1), ("Green", 0), ("Marimba", 1), ("Tall", 1)] {
        assert_eq!(tried.iter().filter(|tried| *tried == label).count(), times, "{label}");
    }
}

#[test]
fn what_is_typed_into_a_control_never_becomes_another_field() {
    let (mut page, tune) = (Page::default(), project(TUNE));
    let typed = json!("1), look: (title: \"x\\\"\n");
    let titled = page.edit(&tune, &json!("title"), &typed);
    assert_eq!(page.widget(&titled, &json!("title"))["value"], typed);

    let value = "1), look: (trail: 1";
    let refusal =
        page.answer(json!({ "ask": "edit", "project": tune, "control": "seed", "value": value }));
    assert!(refusal["Err"]["message"].as_str().unwrap().contains("whole number"), "{refusal}");
}

#[test]
fn a_change_of_style_keeps_the_paths_and_another_seed_does_not() {
    let (mut page, tune) = (Page::default(), project(TUNE));
    page.controls(&tune);
    assert!(page.solve().1);
    for (id, value, searches) in [("theme", "Light", false), ("seed", "2", true)] {
        let edited = page.edit(&tune, &json!(id), &json!(value));
        page.controls(&edited);
        assert_eq!(page.solve().1, searches, "{id}");
    }
}

#[test]
fn an_adopted_take_is_restyled_into_the_bytes_that_solving_gives() {
    let (mut solver, mut adopter, tune) = (Page::default(), Page::default(), project(TUNE));
    solver.controls(&tune);
    adopter.controls(&tune);
    adopter.ask(json!({ "ask": "adopt" }), &solver.solve().0, &Arc::default());
    let light = solver.edit(&tune, &json!("theme"), &json!("Light"));
    solver.controls(&light);
    adopter.controls(&light);
    assert!(adopter.solve() == (solver.solve().0, false));
}

#[test]
fn every_choice_that_a_take_offers_changes_it_as_it_does_the_scenario() {
    let (mut page, tune) = (Page::default(), project(TUNE));
    page.controls(&tune);
    let saved = page.solve().0;
    page.ask(json!({ "ask": "supply", "name": "take.json" }), &saved, &Arc::default());
    let take = json!({ "name": "take.json", "text": null, "restyle": null });
    let mut edits = vec![
        (json!("subtitle"), json!("Below")),
        (json!("palette"), json!(["#ff0000", "#0000ff"])),
        (json!("background"), json!(["#ff0000", "#0000ff"])),
        (json!("beside"), json!(true)),
    ];
    // Another frame is another board for a scenario, and only another view of a take.
    for control in page.controls(&take).iter().filter(|control| control["id"] != "export-size") {
        let widget = &control["widget"];
        let mut options = widget["options"].as_array().into_iter().flatten();
        let last = options.rfind(|option| option["value"] != widget["value"]);
        edits.extend(last.map(|option| (control["id"].clone(), option["value"].clone())));
    }
    for (id, value) in edits {
        let [of_tune, of_take] = [&tune, &take].map(|project| {
            let edited = page.edit(project, &id, &value);
            page.controls(&edited);
            page.solve().0
        });
        assert!(of_take == of_tune && of_take != saved, "{id}");
    }
}

#[test]
fn another_board_keeps_the_spouts_the_keys_and_the_comments() {
    let text = TUNE.replace("]))", "]), board: (spouts: 2, /* wide */ key_width: 1.5))");
    let (mut page, mut edited) = (Page::default(), project(&text));
    for board in ["orbits", "sunrise"] {
        edited = page.edit(&edited, &json!("board"), &json!(board));
        assert_eq!(page.widget(&edited, &json!("board"))["value"], board);
    }
    assert_eq!(page.edit(&edited, &json!("board"), &Value::Null), project(&text));
}

#[test]
fn a_result_that_lacks_marbles_is_given_only_once_it_is_accepted() {
    let crowded = r#"Scenario(ending: Targets(places: [(left: 5, right: 6, times: [0, 0.001, 0.002, 0.003])]),
        solver: (method: Samples), board: (spouts: 1))"#;
    let (mut page, crowded) = (Page::default(), project(crowded));
    page.controls(&crowded);
    let refusal = &page.answer(json!({ "ask": "solve" }))["Err"];
    assert_eq!(refusal["isPartial"], true, "{refusal}");
    assert!(!refusal["message"].to_string().contains("--partial"));
    let accepted = page.value(json!({ "ask": "acceptPartial", "project": crowded }));
    page.controls(&accepted);
    assert!(!page.solve().1);
}

#[test]
fn a_file_past_its_limit_is_refused_unread() {
    let admit = |size: u64| json!({ "ask": "admit", "name": "SONG.MID", "size": size });
    assert_eq!(Page::default().value(admit(1000)), "scene");
    let refusal = Page::default().answer(admit(1 << 40));
    assert!(refusal["Err"]["message"].as_str().unwrap().contains("at most"), "{refusal}");
}

#[test]
fn a_request_out_of_turn_is_refused() {
    for ask in ["solve", "adopt", "audit", "dance"] {
        assert!(Page::default().answer(json!({ "ask": ask }))["Err"]["message"].is_string());
    }
}
