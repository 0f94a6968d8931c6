//! Each mistake in a scenario is underlined, and its message names the cure.

use crate::fixtures::{assert_says, open_file, open_ron};

/// Opens a scenario in which « and » mark what must be underlined.
#[track_caller]
fn assert_blames(marked: &str, words: &str) {
    let (before, rest) = marked.split_once('«').unwrap();
    let (culprit, after) = rest.split_once('»').unwrap();
    let error = open_ron(&[before, culprit, after].concat()).expect_err(marked);
    let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
    assert_eq!(error.position(), Some((before.matches('\n').count() + 1, column)), "{error}");
    let message = error.to_string();
    let underlined = message.lines().last().unwrap().matches('^').count();
    assert_eq!(underlined, culprit.chars().count().max(1), "{error}");
    assert_says(message, words);
}

#[track_caller]
fn assert_blames_section(marked: &str, words: &str) {
    assert_blames(&format!("(\n  ending: Bins(counts: [1, 2]),\n  {marked}\n)"), words);
}

#[test]
fn an_error_shows_the_file_the_place_and_the_line() {
    let error = open_ron("Scenario(\n    ending: Tune(tmepo: 90),\n)").unwrap_err();
    let lines = [
        "scenario:2:18: unknown field `tmepo`; did you mean `tempo`?",
        "  |",
        "2 |     ending: Tune(tmepo: 90),",
        "  |                  ^^^^^",
    ];
    assert_eq!(error.to_string(), lines.join("\n"));
}

#[test]
fn misspelt_names_get_the_near_one() {
    assert_blames("(ending: «Tunes»(voices: []))", "did you mean `Tune`?");
    assert_blames_section("«phisics» : (),", "did you mean `physics`?");
    assert_blames_section("solver: (method: «drop»),", "did you mean `Drop`?");
    assert_blames_section("board: («wobble»: 1),", "the fields here are `file`, `text`");
    assert_blames(r#"«Tune»(voices: ["C"])"#, "a scenario starts `Scenario(ending:");
}

#[test]
fn senseless_values_are_refused_with_their_range() {
    assert_blames_section("physics: (gravity: «NaN»),", "NaN is out of range");
    assert_blames_section("physics: (gravity: «-9.8» ),", "from 0.01 to");
    assert_blames_section("physics: (restitution: (peg: «1.5»)),", "from 0.1 to 1");
    assert_blames_section("solver: (tolerance: «inf»),", "from 1e-9 to 0.2");
    assert_blames_section("board: (rows: «12.5»),", "whole number");
    assert_blames_section("board: (rows: «-3»),", "out of range");
    assert_blames_section(r#"board: (rows: «"12"»),"#, "whole number");
    assert_blames_section("export: (size: «(0, 0)»),", "out of range");
    assert_blames_section(r#"look: (palette: [«"reddish"»]),"#, "not a colour");
    assert_blames("(format: «2», ending: Other())", "in format 2");
    assert_blames(r#"(ending: Tune(voices: ["C"], keys: «("C4", "E4")»))"#, "at least 12 keys");
}

#[test]
fn broken_syntax_is_explained() {
    assert_blames("«»", "the scenario is empty");
    assert_blames("Scenario«(»\n  ending: Bins(counts: [1]), // :)\n", "`(` is never closed");
    assert_blames("(ending: Bins(counts: [1])\n «look»: ())", "expected a comma");
    assert_blames("(ending: Bins(counts: [1]))«)»", "one `)` too many");
    assert_blames(r#"(ending: Tune(voices: «"C D"»))"#, "a list in square brackets");
    assert_blames("(ending: Formation(text: «“»Hi”))", "straight double quotes");
    assert_blames("(ending: Formation(text: «\"»Hi),\n look: (title: \"Hi\"))", "no closing quote");
    assert_blames(r#"(ending: Midi(file: "C:«\U»sers"))"#, "write / between folders");
    assert_blames("(ending: Midi«(speed: 2)»)", "`file` is missing");
    assert_blames_section("physics: (gravity: 9,«81»),", "a decimal takes a point");
    assert_blames_section("export: (size: («1920x1080»)),", "a plain number");
    assert_blames_section("«#» a comment", "starts with `//`");
    assert_blames_section("board: (rows «=» 12),", "expected a colon");
    assert_blames_section("board: (rows: 12, «rows»: 13),", "given twice");
}

#[test]
fn a_wrong_note_is_found_inside_its_voice() {
    let tune = |voices| format!("// voices: \"H4\"\n(ending: Tune(/* \" */ voices: [{voices}]))");
    assert_blames(&tune("\"C4\", // \"H4\"\n \"D♭ E\n F «H4» G\""), "did you mean `B4`?");
    assert_blames(&tune(r#""C\tC\n[C «[»C]""#), "a chord is");
    assert_blames(&tune(r##"r#"C // "quoted""#, "«X»""##), "a letter from A to G");
}

#[test]
fn faults_found_after_reading_point_at_their_field() {
    assert_blames(r#"(ending: Midi(«file»: "absent.mid"))"#, "absent.mid: there is no such file");
    assert_blames(r#"(ending: Formation(«text»: "猫"))"#, "cannot spell '猫'");
    assert_blames("(«ending»: Formation())", "one of `text`, `file` and `points`");
    assert_blames("(«ending»: Bins(counts: [0, 0]))", "nothing for a marble to do");
    assert_blames("(ending: Blocks(«masses»: (0, 1)))", "above zero");
    assert_blames("(«ending»: Blocks(digits: 2, masses: (1, 2)))", "not both");
    assert_blames("(ending: Targets(places: [«(left: 2, right: 1)»]))", "place 1");
    assert_blames_section("physics: («marble_radius»: 2),", "cannot pass the gaps");
}

#[test]
fn a_thousands_separator_is_named_as_the_cause() {
    assert_blames("(ending: Bins(counts: [«1,000», 2]))", "write `1000`");
    assert_blames("(ending: Bins(counts: [3, «12,050,000»]))", "write `12050000`");
    assert_blames(r#"(ending: Picture(file: "a.png", marbles: «2,500»))"#, "write `2500`");
    let warnings =
        |counts| open_ron(&format!("(ending: Bins(counts: [{counts}]))")).unwrap().warnings;
    assert_says(warnings("1,200, 2").concat(), "`1,200` was read as separate numbers");
    for plain in ["1,200,2", "100,200", "1, 200", "1, 2 /* 1,000 */"] {
        assert_eq!(warnings(plain), [""; 0], "{plain}");
    }
}

#[test]
fn habits_from_other_formats_are_named() {
    assert_blames("«#» my song\n(ending: Bins(counts: [1]))", "starts with `//`");
    assert_blames("(ending: «[»Bins(counts: [1])])", "takes one value");
    assert_blames_section("sound: (instrument: «[»Marimba, Vibraphone]),", "takes one value");
    assert_blames_section("physics: (gravity: «[»9]),", "takes one value");
}

#[test]
fn of_two_fields_with_one_name_the_faulty_one_is_blamed() {
    let places =
        r#"(left: 0, right: 1, note: "C4", times: [1]), «(left: 1, right: 2, times: [2])»"#;
    assert_blames(&format!("(ending: Targets(places: [{places}]))"), "every place");
}

#[test]
fn a_huge_or_deep_scenario_is_refused_in_a_few_lines() {
    let deep = ["(ending: Blocks(masses: ", "(ending: Tune(keys: (", "(a:"]
        .map(|start| format!("{start}{}", "[(".repeat(200_000)));
    for text in deep.into_iter().chain(["x".repeat(1_000_000), " ".repeat(4_000_001)]) {
        let message = open_file("huge.ron", text.as_bytes()).unwrap_err().to_string();
        assert!(message.contains("huge.ron") && message.len() < 1000, "{message}");
    }
}
