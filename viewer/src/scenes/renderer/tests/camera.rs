//! The planned camera, judged by what it sees.

use retrograde_show::look::Camera;

use super::*;
use crate::{CameraPath, FieldOfView};

/// The treble alone, a leap to the bass, both hands, and a last note at the top.
const LEAPS: &str =
    r#"ending: Tune(tempo: 180, voices: ["(E5 D#5)x6 (A2 E3)x9 ([C2 C6] G4)x4 (C4 D)x6 C6"])"#;
const FRAME: f64 = 1.0 / 60.0;

fn shorts() -> impl Iterator<Item = Show> {
    let scenes = [
        // With this seed the first marble is well down the board as the film opens, so a close shot holds it.
        ("clip: (from: 0), solver: (seed: 2)", (1080, 1920)),
        ("clip: (from: 9)", (1920, 1080)),
        (r#"clip: (from: 0), finale: (text: "I")"#, (1080, 1920)),
        (r#"finale: (text: "I"), board: (spouts: 1)"#, (1920, 1080)),
    ];
    scenes.into_iter().map(|(fields, size)| {
        solved(&format!(r#"{LEAPS}, {fields}, look: (title: "Leaps"), export: (size: {size:?})"#))
    })
}

/// Where a place is in the frame, from -0.5 to 0.5 each way with y up.
fn within(seen: FieldOfView, place: Vec2) -> Vec2 {
    (place - seen.centre).component_div(&seen.size)
}

fn players(take: &Take) -> impl Iterator<Item = &Marble> {
    take.marbles.iter().filter(|marble| take.targets[marble.target].pitch.is_some())
}

#[test]
fn it_never_loses_a_strike_and_never_jerks() {
    for (index, show) in shorts().enumerate() {
        let (take, timeline, path) =
            (take(&show), Timeline::of(&show), CameraPath::of(&show).unwrap());
        for marble in players(take) {
            let struck = within(path.at(marble.arrival), place(take, marble, marble.arrival));
            assert!(struck.amax() < 0.5 && struck.y > -0.3, "short {index}: {struck:?}");
        }
        let frames = 0..(timeline.duration() / FRAME) as u32;
        let seen =
            Vec::from_iter(frames.map(|it| path.at(timeline.start() + f64::from(it) * FRAME)));
        for &[before, now, after] in seen.array_windows() {
            // In frames' widths a second squared. A cut of a hundredth of the frame would measure 36,
            // and a sudden start at a tenth of a width a second, 6.
            for corner in [-0.5, 0.5].map(|share| now.centre + share * now.size) {
                let [a, b, c] = [before, now, after].map(|seen| within(seen, corner));
                let acceleration = (a - 2.0 * b + c).amax() / (FRAME * FRAME);
                assert!(acceleration < 4.0, "short {index}: {acceleration} at {now:?}");
            }
        }
    }
}

#[test]
fn it_opens_close_on_the_first_marble_and_keeps_it_in_sight() {
    for (index, show) in shorts().enumerate() {
        let (take, start, path) =
            (take(&show), Timeline::of(&show).start(), CameraPath::of(&show).unwrap());
        let first = players(take).min_by(|a, b| a.arrival.total_cmp(&b.arrival)).unwrap();
        let from = start.max(first.release());
        for time in (0..=20).map(|step| from + (first.arrival - from) * f64::from(step) / 20.0) {
            let seen = within(path.at(time), place(take, first, time));
            assert!(seen.amax() < 0.5, "short {index}: {seen:?} at {time}");
        }
        let both_hands = take.lead_in + 11.0;
        assert!(path.at(start).size.x < 0.7 * path.at(both_hands).size.x || index == 1, "{index}");
    }
}

#[test]
fn it_ends_on_the_whole_picture_under_the_title() {
    for show in shorts().filter(|show| show.presentation.picture) {
        let (take, end) = (take(&show), Timeline::of(&show).end());
        let seen = CameraPath::of(&show).unwrap().at(end);
        let places =
            Vec::from_iter(take.marbles.iter().map(|it| within(seen, place(take, it, end))));
        assert!(places.iter().all(|place| place.amax() < 0.5 && place.y < 0.37));
        assert!(places.iter().any(|place| place.amax() > 0.25));
    }
}

#[test]
fn on_a_phone_a_drift_keeps_the_hopper_under_the_title() {
    let look = r#"look: (title: "A title that needs two lines", camera: Drift)"#;
    let show =
        solved(&format!("{LEAPS}, board: (spouts: 1), {look}, export: (size: (1080, 1920))"));
    let (take, path) = (take(&show), CameraPath::of(&show).unwrap());
    let top = Vec2::new(take.spouts[0].x, take.spouts[0].y + take.spouts[0].height);
    for marble in &take.marbles {
        // The title ends at about a quarter of the way down.
        assert!(within(path.at(marble.arrival), top).y < 0.26);
    }
    assert!(path.at(take.lead_in + 1.0).size.x < 0.95 * path.at(-99.0).size.x);
}

#[test]
fn a_solo_is_struck_under_the_title_and_above_a_phones_apps() {
    let tune =
        r#"ending: Tune(tempo: 90, voices: ["C4 D E:2 (G4:0.5 A)x3 r C5:2 C4"]), machine: Solo"#;
    let look = r#"look: (title: "A long title, which needs all of three lines")"#;
    let show = solved(&format!("{tune}, {look}, export: (size: (1080, 1920))"));
    let (take, path) = (take(&show), CameraPath::of(&show).unwrap());
    assert!(take.strikes().count() >= 11);
    for (marble, strike) in take.strikes() {
        let struck = within(path.at(strike.time), place(take, &take.marbles[marble], strike.time));
        assert!(struck.x.abs() < 0.5 && (-0.3..0.2).contains(&struck.y), "{struck:?}");
    }
}

#[test]
fn a_still_camera_never_moves_even_for_a_finale() {
    for mut show in shorts() {
        show.presentation.look.camera = Some(Camera::Still);
        let (timeline, path) = (Timeline::of(&show), CameraPath::of(&show).unwrap());
        for time in [timeline.start(), 6.0, timeline.end()] {
            assert_eq!(path.at(time), path.at(0.0));
        }
    }
}
