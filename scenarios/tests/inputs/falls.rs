//! Drawn boards, pours, finales and words, from a scenario to a take that the audit passes.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg as Rng;
use retrograde_core::{Progress, Take};
use retrograde_scenarios::{Scene, Solved};
use retrograde_show::Subject;
use retrograde_show::output::Timeline;

use crate::boards::{on_drawing, page};
use crate::fixtures::{assert_says, open_ron};

const TUNE: &str = r#"Tune(voices: ["(C3:1/2 G C4 E G C5 E G C6)x2"])"#;

fn take_of(solved: &Solved) -> &Take {
    let Subject::Marbles(take) = &solved.show.subject else { panic!() };
    take
}

/// Solves a scenario, and holds it to the audit with no marble missing.
#[track_caller]
fn whole(scenario: &str) -> Solved {
    let solved = open_ron(scenario).unwrap().solve(&Progress::default());
    let solved = solved.unwrap_or_else(|error| panic!("{error}\n{scenario}"));
    let take = take_of(&solved);
    assert_eq!((take.missed.len(), take.audit().faults()), (0, vec![]), "{scenario}");
    solved
}

/// A few parts of every kind at random, in front of a field that fills the page.
fn random_parts(rng: &mut Rng) -> String {
    let mut parts = Vec::new();
    for column in 0..3 {
        let (x, y) = (20.0 + 30.0 * f64::from(column), rng.random_range(22.0..36.0));
        let (size, way) = (rng.random_range(3.0..7.0), if rng.random() { 1.0 } else { -1.0 });
        let pattern = ["Hexagonal", "Square", "Rings", "Scattered"][rng.random_range(0..4)];
        parts.push(match rng.random_range(0..5) {
            0 => format!("Peg(at: ({x}, {y}), radius: {size})"),
            1 => format!("Ramp(from: ({x}, {y}), to: ({}, {}))", x + way * size, y + size),
            2 => format!("Arc(at: ({x}, {y}), radius: {size}, from: 0, to: 180)"),
            3 => format!("Funnel(at: ({x}, {y}), neck: 7, mouth: {}, height: 8)", 9.0 + size),
            _ => format!("Field(shape: Circle(at: ({x}, {y}), radius: 12), pattern: {pattern})"),
        });
    }
    let (spacing, angle) = (rng.random_range(4.0..6.0), rng.random_range(0..30));
    parts.push(format!(
        "Field(shape: Rectangle(from: (0, 4), to: (100, 50)), spacing: {spacing}, angle: {angle})"
    ));
    if rng.random() {
        parts.extend([25, 75].map(|x| format!("Spout(at: ({x}, 56), width: 6)")));
    }
    parts.join(", ")
}

#[test]
fn every_ending_is_whole_and_lawful_on_random_boards() {
    let endings = [TUNE, "Bins(counts: [3, 1, 0, 1, 3])", r#"Formation(text: "i")"#];
    for (seed, ending) in (0..9).zip(endings.iter().cycle()) {
        let parts = random_parts(&mut Rng::seed_from_u64(seed));
        whole(&format!("(ending: {ending}, board: (size: (100, 57), parts: [{parts}]))"));
    }
}

fn refusal(scene: Scene) -> String {
    scene.solve(&Progress::default()).unwrap_err().to_string()
}

const FIELD: &str = r#"<rect x="4" y="10" width="192" height="40"/>"#;

#[test]
fn a_pit_is_named_by_its_place_in_the_drawing() {
    let pit = r#"<polyline points="0,52 120,90 200,52" fill="none" stroke="red"/>"#;
    let message = refusal(on_drawing(TUNE, &page(&format!("{FIELD}{pit}"))).unwrap());
    let place = message.split(['(', ')']).nth(1).unwrap().split(", ");
    let place: Vec<f64> = place.map(|number| number.parse().unwrap()).collect();
    assert!((place[0] - 120.0).abs() < 6.0 && (place[1] - 88.0).abs() < 4.0, "{message}");
}

#[test]
fn keys_under_a_roof_are_named() {
    let roofs = r#"<polyline points="0,52 56,96 56,100" fill="none" stroke="red"/>
        <polyline points="200,56 164,92 164,100" fill="none" stroke="red"/>"#;
    let tune = r#"Tune(voices: ["C2 D E C4 C6"])"#;
    let message = refusal(on_drawing(tune, &page(&format!("{FIELD}{roofs}"))).unwrap());
    assert_says(message, "no marble can reach the keys C2 to E2 and C6:");
}

#[test]
fn words_are_whole_in_portrait_under_few_rows_that_fill_the_frame() {
    let solved = whole(r#"(ending: Formation(text: "Zoë, 40"), export: (size: (1080, 1920)))"#);
    let take = take_of(&solved);
    let mut rows: Vec<_> = take.pegs.iter().map(|peg| peg.centre.y).collect();
    rows.sort_by(f64::total_cmp);
    rows.dedup();
    let (left, right) = take.sides();
    assert!(rows.len() <= 13 && rows[rows.len() - 1] > right - left, "{rows:?}");
}

#[test]
fn a_spout_fills_the_outermost_bins() {
    let solved = whole(&format!("(ending: Bins(counts: {:?}), board: (spouts: 1))", [2; 20]));
    assert_eq!((take_of(&solved).spouts.len(), take_of(&solved).marbles.len()), (1, 40));
}

#[test]
fn a_pour_lasts_as_long_as_was_asked_and_says_when_playback_is_sped_up() {
    let lasting = |seconds: f64| {
        let solved = whole(&format!("(ending: Bins(counts: {:?}, seconds: {seconds}))", [6; 16]));
        let timeline = Timeline::of(&solved.show);
        assert!((timeline.duration() - seconds).abs() < 1e-9);
        let rests = take_of(&solved).marbles.iter().map(|marble| marble.rest.unwrap().time);
        let filled = timeline.playback_time(rests.fold(0.0, f64::max));
        assert!((0.5..1.0).contains(&(filled / seconds + 1e-9)), "{filled} of {seconds}");
        (timeline.speed(), solved.warnings)
    };
    assert_eq!(lasting(60.0), (1.0, vec![]));
    let (speed, warnings) = lasting(8.0);
    assert!(speed > 2.0);
    assert_says(&warnings[0], &format!("played {speed:.2} times as fast"));
}

#[test]
fn a_short_songs_finale_is_filled_in_silence_and_finished_on_its_last_note() {
    let solved = whole(&format!(r#"(ending: {TUNE}, clip: (from: 0), finale: "HI")"#));
    let take = take_of(&solved);
    let pixels = take.pixels.concat().len();
    assert!(take.pixels.len() >= 24 && take.rains());
    assert_eq!((take.marbles.len(), take.strikes().count()), (pixels, 18));
    let notes = &solved.show.presentation.score.notes;
    let (first, last) = (notes[0].time, notes[17].time);
    let rests = take.marbles.iter().map(|marble| marble.rest.unwrap().time - take.lead_in);
    let late = rests.fold(0.0, f64::max) - last;
    assert!((0.0..2.0).contains(&late), "{late}");
    assert!(Timeline::of(&solved.show).duration() < last - first + 4.0);

    let mut short = take.clone();
    let height = |index: &usize| take.marbles[*index].rest.unwrap().y;
    let silent = (0..pixels).filter(|&index| take.is_silent(&take.marbles[index]));
    short.marbles.remove(silent.max_by(|a, b| height(a).total_cmp(&height(b))).unwrap());
    assert_eq!(short.audit().wrong_pixels, 1);
    let mut adrift = take.clone();
    adrift.spouts.iter_mut().for_each(|spout| spout.y -= 2.0 * spout.height);
    assert_eq!(adrift.audit().bad_releases, pixels - 18);
}
