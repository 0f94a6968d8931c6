//! Tunes as musicians write them.

use crate::fixtures::{assert_says, ending, open_ron};

fn pitches(fields: &str) -> Vec<u8> {
    let scene = open_ron(&format!("(ending: Tune({fields}))")).unwrap();
    scene.presentation.score.notes.iter().map(|note| note.pitch).collect()
}

#[test]
fn a_key_signature_sharpens_or_flattens_each_note_that_has_no_sign() {
    for (key, scale) in [
        ("D", "C#4 D E F# G A B"),
        ("b minor", "C#4 D E F# G A B"),
        ("Eb major", "C4 D Eb F G Ab Bb"),
        ("F#m", "C#4 D E F# G# A B"),
        ("C♭", "Cb4 Db Eb Fb Gb Ab Bb"),
    ] {
        let keyed = pitches(&format!(r#"key: "{key}", voices: ["C4 D E f G A b Fn C♮ D#"]"#));
        assert_eq!(keyed, pitches(&format!(r#"voices: ["{scale} F C D#"]"#)), "{key}");
    }
    assert_says(open_ron(r#"(ending: Tune(key: "H", voices: ["C"]))"#).unwrap_err(), "a key is");
}

#[test]
fn a_time_signature_gives_the_length_of_a_bar() {
    let open =
        |bar| open_ron(&format!(r#"(ending: Tune(bar: {bar}, voices: ["C D E | F G A | B"]))"#));
    for bar in ["3/4", "6 / 8", r#""3/4""#, "3"] {
        assert!(open(bar).is_ok(), "{bar}");
    }
    assert_says(open("2/2").unwrap_err(), "this bar has 3 beats, and `bar` says 4");
    assert_says(open("3/5").unwrap_err(), "a time signature is written");
}

#[test]
fn a_finale_may_be_only_its_words_and_later_mistakes_keep_their_place() {
    let open = |rest: &str| {
        open_ron(&format!(r#"(ending: Tune(voices: ["(C4:1/2 E G C5)x50"]), {rest})"#))
    };
    let [short, long] = [r#"finale: "HÉ""#, r#"finale: (text: "HÉ")"#].map(|it| open(it).unwrap());
    assert_eq!(ending(&short), ending(&long));
    assert_says(open(r#"finale: "gone.png""#).unwrap_err(), "no such file");
    assert_eq!(open(r#"finale: "HÉ", lok: ()"#).unwrap_err().position(), Some((1, 62)));
}

#[test]
fn voices_of_unequal_length_get_a_warning() {
    let warnings =
        |voices| open_ron(&format!("(ending: Tune(voices: {voices}))")).unwrap().warnings;
    assert_says(&warnings(r#"["C D E F", "C3:3"]"#)[0], "the voices are 4, 3 beats long");
    assert_eq!(warnings(r#"["(C:1/3)x12", "C3:3 r:1"]"#), [""; 0]);
}
