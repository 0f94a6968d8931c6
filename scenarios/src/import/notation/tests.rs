use retrograde_show::PitchError;

use super::*;

fn music(voices: &[&str], bar: Option<f64>) -> Result<Piece, Mistake> {
    let voices = Vec::from_iter(voices.iter().map(|voice| voice.to_string()));
    read(&voices, 60.0, bar, &Key::default()).map(|(piece, _)| piece)
}

/// The time, length and pitch of each note, at one beat a second.
fn written(voices: &[&str]) -> Vec<retrograde_show::Note> {
    music(voices, None).unwrap().performance.tones.iter().map(|tone| tone.note).collect()
}

fn notes(voice: &str) -> Vec<(f64, f64, u8)> {
    written(&[voice]).iter().map(|n| (n.time, n.length, n.pitch)).collect()
}

/// The word to blame, and the error.
fn mistake(voice: &str, bar: Option<f64>) -> (&str, NotationError) {
    let Mistake { span, error, .. } = music(&[voice], bar).err().unwrap();
    (&voice[span], error)
}

#[test]
fn an_octave_and_a_length_hold_until_others_are_written() {
    let wanted = [(0.0, 1.0, 60), (1.0, 0.5, 78), (1.5, 0.5, 82), (4.0, 2.0, 72)];
    assert_eq!(notes("C F#5:1/2 Bb r:2 c"), wanted);
}

#[test]
fn each_dot_after_a_length_adds_half_as_much_again() {
    assert_eq!(notes("C:1. D:1/2. E:2.. r:1. F:1.5"), notes("C:1.5 D:3/4 E:3.5 r:1.5 F:1.5"));
}

#[test]
fn a_chord_sounds_together_and_a_hold_lengthens_all_of_it() {
    assert_eq!(notes("[C E]:2 | ~:1 G"), [(0.0, 3.0, 60), (0.0, 3.0, 64), (3.0, 1.0, 67)]);
}

#[test]
fn repeats_are_the_same_as_writing_the_passage_out() {
    assert_eq!(
        notes("A (C4 (D:2 r:1)x2 E5)x2 ~"),
        notes("A C4 D:2 r:1 D:2 r:1 E5 C4 D:2 r:1 D:2 r:1 E5:2")
    );
}

#[test]
fn commas_comments_and_windows_line_ends_change_nothing() {
    assert_eq!(notes("C,D|[E,G]// first bar\r\n\tF\r\n// the end"), notes("C D [E G] F"));
}

#[test]
fn loudness_holds_and_a_lower_case_f_is_a_note() {
    let notes = written(&["C !p f !ff [D !5 E]"]);
    let heard: Vec<_> = notes.iter().map(|note| (note.pitch, note.velocity)).collect();
    assert_eq!(heard, [(60, 80), (65, 48), (62, 112), (64, 5)]);
}

#[test]
fn a_tempo_change_in_one_voice_holds_for_all() {
    let notes = written(&["C:4 D", "r:2 tempo=120 E:1"]);
    let heard: Vec<_> = notes.iter().map(|note| (note.time, note.length, note.track)).collect();
    assert_eq!(heard, [(0.0, 3.0, 0), (2.0, 0.5, 1), (3.0, 2.0, 0)]);
}

#[test]
fn triplets_meet_whole_beats_exactly() {
    let notes = written(&["(C:1/3)x30 D", "r:10 E"]);
    assert_eq!([notes[30].time, notes[31].time], [10.0, 10.0]);
}

#[test]
fn the_tenth_voice_is_not_taken_for_drums() {
    let notes = written(&["C"; 20]);
    assert!(notes.iter().all(|note| (1..=16).contains(&note.channel) && note.channel != DRUMS));
}

#[test]
fn bar_lines_allow_an_upbeat_and_catch_a_short_bar() {
    assert!(music(&["C | (D E F |)x3 r:6 | G:3 | A:1"], Some(3.0)).is_ok());
    let short = NotationError::BarLength { found: 2.5, wanted: 3.0 };
    assert_eq!(mistake("C:3 | D:2 E:1/2 |", Some(3.0)), ("|", short));
}

#[test]
fn each_mistake_is_blamed_on_its_word() {
    let cases = [
        ("C D:0", "D:0", NotationError::Length),
        ("C:NaN", "C:NaN", NotationError::Length),
        ("C:1/0", "C:1/0", NotationError::Length),
        ("!0 C", "!0", NotationError::Loudness),
        ("tempo=inf", "tempo=inf", NotationError::Tempo),
        ("(C D)", ")", NotationError::RepeatCount),
        ("C )x2", ")x2", NotationError::Unopened(')')),
        ("C (D", "(", NotationError::Unclosed('(')),
        ("[C E", "[", NotationError::Unclosed('[')),
        ("[C:2 E]", "C:2", NotationError::Chord),
        ("r ~", "~", NotationError::NothingToHold),
        ("C A9", "A9", PitchError::OutOfRange.into()),
        ("(((C)x1000)x999)x998", ")x999", NotationError::TooManyNotes),
    ];
    for (voice, word, error) in cases {
        assert_eq!(mistake(voice, None), (word, error), "{voice}");
    }
    assert_eq!(mistake(&"(".repeat(100_000), None).1, NotationError::TooDeep);
}

#[test]
fn notes_spelt_as_others_spell_them_get_the_near_name() {
    let slips = [
        ("H4", "B4"),
        ("C4#", "C#4"),
        ("Fs5:2", "F#5:2"),
        ("BB3", "Bb3"),
        ("E4/2", "E4:1/2"),
        ("sol", "G"),
        ("rest:2", "r:2"),
        ("mf", "!mf"),
        ("pedal", "pedal=up"),
    ];
    for (slip, near) in slips {
        let message = mistake(slip, None).1.to_string();
        assert!(message.ends_with(&format!("did you mean `{near}`?")), "{message}");
    }
}
