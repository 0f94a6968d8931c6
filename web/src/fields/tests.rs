use super::*;

const TEXT: &str = r#"// look: (theme: Wrong)
Scenario(
    ending: Tune(voices: ["look: (", "C"]), // the tune
    look: (title: "Für", /* kept */ trail: 0.5), // the look
)
"#;

#[test]
fn a_field_is_found_past_comments_and_strings_that_look_like_it() {
    assert_eq!(get(TEXT, "look.title"), Some("\"Für\""));
    assert_eq!(get(TEXT, "look.trail"), Some("0.5"));
    assert_eq!(get(TEXT, "ending.voices"), Some(r#"["look: (", "C"]"#));
    assert_eq!(get(TEXT, "look.theme"), None);
}

#[test]
fn setting_a_field_changes_nothing_else() {
    assert_eq!(set(TEXT, "look.trail", "1"), Ok(TEXT.replace("0.5", "1")));
    assert_eq!(set(TEXT, "look.theme", "Light"), Ok(TEXT.replace("5)", "5, theme: Light)")));
    let with_seed = TEXT.replace("the look\n", "the look\n    solver: (seed: 2),\n");
    assert_eq!(set(TEXT, "solver.seed", "2"), Ok(with_seed));
}

#[test]
fn a_struct_with_no_fields_takes_one() {
    for (empty, full) in
        [("Blocks()", "Blocks(n: 2)"), ("( )", "( n: 2)"), ("(// )\n)", "(// )\nn: 2)")]
    {
        assert_eq!(set(&format!("(a: {empty})"), "a.n", "2"), Ok(format!("(a: {full})")));
    }
}

#[test]
fn removing_a_field_undoes_adding_it() {
    for text in [TEXT, "(a: 1)", "Scenario(a: 1,)", "(\n  a: 1\n)", "(ending: Blocks())"] {
        for path in ["look.theme", "solver.seed", "ending.tracks", "clip"] {
            let (with, without) = (set(text, path, "7").unwrap(), remove(text, path));
            assert_eq!(get(&with, path), Some("7"), "{with}");
            assert_eq!(without, text);
            let bare = |text: &str| text.replace([' ', '\n', ','], "");
            assert_eq!(bare(&remove(&with, path)), bare(text));
            assert!(ron::from_str::<ron::Value>(&remove(&with, path)).is_ok(), "{with}");
        }
    }
}

#[test]
fn text_that_is_no_struct_is_refused() {
    for text in ["", "Scenario", "\"words\"", "// (a: 1)"] {
        assert_eq!(set(text, "a", "1"), Err(Unbalanced), "{text}");
    }
}

#[test]
fn a_mistake_elsewhere_is_left_as_it_is() {
    for (right, wrong) in [
        ("\"C\"]),", "\"C\"])"),
        ("\"C\"]),", "\"C\"),"),
        ("\"C\"]),", "\"C\"],"),
        ("\"C\"]),", "\"C\"])),"),
        ("\"C\"]),", "\"C]),"),
        ("voices:", "voices"),
        ("Tune(", "Tune(tempo: , é € "),
    ] {
        let broken = TEXT.replace(right, wrong);
        assert_eq!(set(&broken, "look.trail", "1"), Ok(broken.replace("0.5", "1")), "{wrong}");
        let mended = set(&broken, "solver.seed", "2").unwrap().replace(wrong, right);
        assert_eq!(get(&mended, "solver.seed"), Some("2"), "{mended}");
        assert_eq!(remove(&mended, "solver.seed"), TEXT);
    }
}

#[test]
fn a_field_whose_end_is_lost_is_not_touched() {
    for broken in ["(a: (b: 1, c: (d: 2))", "(a: (b: [1), c: 2)", "(a: \"x, c: 2)"] {
        assert_eq!(set(broken, "a", "1"), Err(Unbalanced), "{broken}");
        assert_eq!(remove(broken, "a"), broken);
    }
}

#[test]
fn comments_stay_by_the_items_of_a_value_that_is_replaced() {
    let text = "(\n  palette: [\n    \"red\", // left\n    \"blue\", // right\n  ],\n)";
    let three = text.replace("red", "tan").replace("right\n", "right\n    \"gold\",\n");
    assert_eq!(set(text, "palette", r#"["tan", "blue", "gold"]"#), Ok(three));

    let text = "(clip: (from: 1 /* verse */, loops: true, to: 2 /* chorus */))";
    let moved = "(clip: (from: 3 /* verse */, to: 4 /* chorus */))";
    assert_eq!(set(text, "clip", "(to: 4, from: 3)"), Ok(moved.into()));
}

#[test]
fn no_change_deletes_a_comment() {
    let text = "(\n  a: Tune( // one\n    b: 1 /* two */,\n  ),\n  c: 2,\n)";
    for changed in [set(text, "a", "Midi()").unwrap(), remove(text, "a"), remove(text, "a.b")] {
        assert!(changed.contains("// one") && changed.contains("/* two */"), "{changed}");
        assert!(ron::from_str::<ron::Value>(&changed).is_ok(), "{changed}");
    }
}

#[test]
fn other_ways_to_write_a_field_are_the_same_field() {
    let text =
        "#![enable(implicit_some)] (look: (color_by: Hand), clip: Some((to: 2)), a: r#\"\")\"#)";
    assert_eq!(set(text, "look.colour_by", "Track"), Ok(text.replace("Hand", "Track")));
    assert_eq!(set(text, "clip.to", "3"), Ok(text.replace('2', "3")));
    assert_eq!(words(text, "a").as_deref(), Some("\")"));
}

#[test]
fn no_part_of_a_text_causes_a_panic() {
    let text = "#![a] S(é: r#\"x\"#, /* /* é */ */ a: Some((b: [1, \"\\\"\"],)) // é\n c: {1: 2},\u{2003}d:)";
    let bounds: Vec<_> = text.char_indices().map(|(at, _)| at).collect();
    for (index, &from) in bounds.iter().enumerate() {
        for &to in &bounds[index..] {
            let cut = spliced(text, from..to, "");
            for path in ["a.b", "c", "d", "e.f"] {
                if let Ok(changed) = set(&cut, path, "[7]") {
                    assert!(changed.contains('7'), "{cut}");
                }
                assert!(remove(&cut, path).len() <= cut.len() + 2, "{cut}");
            }
        }
    }
}
