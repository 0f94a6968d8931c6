//! Clips, and settings of sound that have nothing to work on.

use retrograde_core::Progress;
use retrograde_scenarios::{Overrides, Scene, SceneError};
use retrograde_show::output::Timeline;
use retrograde_show::{Show, Subject};

use crate::fixtures::{assert_says, ending, open_ron};

/// Twenty seconds, with a note on each half second.
fn scale(fields: &str) -> Result<Scene, SceneError> {
    open_ron(&format!(r#"(ending: Tune(voices: ["(C4 D E F G)x8"]), {fields})"#))
}

fn solved(fields: &str) -> Show {
    scale(fields).unwrap().solve(&Progress::default()).unwrap().show
}

fn reopened(show: &Show, overrides: &Overrides) -> Result<Scene, SceneError> {
    let mut text = Vec::new();
    show.write_take(&mut text).unwrap();
    Scene::from_bytes("take.json".as_ref(), &text, overrides)
}

fn lead_in(show: &Show) -> f64 {
    let Subject::Marbles(take) = &show.subject else { unreachable!() };
    take.lead_in
}

/// How many marbles are on their way down at a playback time.
fn falling(show: &Show, time: f64) -> usize {
    let Subject::Marbles(take) = &show.subject else { unreachable!() };
    let time = Timeline::of(show).take_time(time);
    take.marbles.iter().filter(|marble| (marble.release()..marble.arrival).contains(&time)).count()
}

#[test]
fn only_the_notes_of_a_clip_are_solved_and_they_keep_their_times() {
    let scene = scale("clip: (from: 10, to: 12)").unwrap();
    let times: Vec<_> = ending(&scene).goals().iter().map(|goal| goal.time).collect();
    assert_eq!((times, scene.warnings), (vec![10.0, 10.5, 11.0, 11.5], vec![]));
    assert_says(scale("clip: (from: 30, to: 40)").unwrap_err(), "the last starts at 0:19.5");
    assert_says(scale("clip: (from: 3, to: 2)").unwrap_err(), "must end after it begins");
}

#[test]
fn a_clip_opens_on_falling_marbles_and_fades_once_its_last_note_has_rung() {
    let show = solved("clip: (from: 10, to: 15)");
    let timeline = Timeline::of(&show);
    let at = |song_time: f64| timeline.playback_time(song_time + lead_in(&show));
    assert!((0.1..1.0).contains(&at(10.0)) && falling(&show, 0.0) >= 2);
    assert!((2.0..3.5).contains(&(timeline.duration() - at(14.5))));
    assert_eq!([timeline.start(), timeline.end()].map(|time| timeline.opacity(time)), [1.0, 0.0]);
    assert_eq!([at(15.0), timeline.duration()].map(|time| timeline.volume(time)), [1.0, 0.0]);
}

#[test]
fn a_loop_ends_on_its_first_frame_and_jumps_while_the_board_is_empty() {
    let show = solved("clip: (from: 10, to: 15, loops: true)");
    let timeline = Timeline::of(&show);
    assert!((timeline.take_time(timeline.duration()) - timeline.take_time(0.0)).abs() < 1e-9);
    let frames =
        (0..(60.0 * timeline.duration()).round() as u32).map(|frame| f64::from(frame) / 60.0);
    let jumps =
        frames.filter(|&time| timeline.take_time(time + 1.0 / 60.0) < timeline.take_time(time));
    let seen: Vec<_> =
        jumps.map(|time| falling(&show, time) + falling(&show, time + 1.0 / 60.0)).collect();
    assert_eq!(seen, [0]);
}

#[test]
fn a_clip_of_a_whole_take_shows_no_marble_landing_outside_it() {
    let (whole, mut overrides) = (solved(""), Overrides::default());
    overrides.set("clip", "10-15").unwrap();
    let show = reopened(&whole, &overrides).unwrap().solve(&Progress::default()).unwrap().show;
    let timeline = Timeline::of(&show);
    let shown = [0.0, timeline.duration()].map(|time| timeline.take_time(time) - lead_in(&show));
    assert!((9.5..10.0).contains(&shown[0]) && (14.5..15.0).contains(&shown[1]), "{shown:?}");
    for step in 0..70 {
        let time = f64::from(step) / 10.0;
        assert!((timeline.playback_time(timeline.take_time(time)) - time).abs() < 1e-9);
    }

    overrides.set("clip", "30-40").unwrap();
    assert_says(reopened(&whole, &overrides).unwrap_err(), "from 0:00 to 0:19.5");
}

#[test]
fn a_take_keeps_its_clip_and_its_levels() {
    let sound = "sound: (track_levels: {0: 2}, channel_levels: {1: 0.25}, loudness: -20)";
    let show = solved(&format!("clip: (to: 1), {sound}"));
    let scene = reopened(&show, &Overrides::default()).unwrap();
    let (saved, solved) = (&scene.presentation, &show.presentation);
    assert_eq!((saved.clip, &saved.sound), (solved.clip, &solved.sound));
    assert_eq!(saved.score.notes, solved.score.notes);
    assert_eq!(scene.presentation.sound.level_of(&show.presentation.score.notes[0]), 0.5);
}

#[test]
fn a_soundfont_and_an_instrument_mean_the_same_as_fields_and_as_overrides() {
    let mut overrides = Overrides::default();
    overrides.files = retrograde_show::Files::in_memory();
    let open = |sound: &str, overrides: &Overrides| {
        let text = format!(r#"(ending: Tune(voices: ["C", "E"]), sound: ({sound}))"#);
        Scene::from_ron(&text, "".as_ref(), overrides).unwrap().presentation.sound
    };
    let written = open(r#"instrument: Marimba, soundfont: "a.sf2""#, &overrides);
    overrides.set("instrument", "marimba").unwrap();
    assert_eq!(open(r#"soundfont: "a.sf2""#, &overrides), written);
    overrides.set("soundfont", "a.sf2").unwrap();
    assert_eq!(open("", &overrides), written);
}

#[test]
fn a_setting_with_nothing_to_work_on_is_never_ignored_in_silence() {
    let bins = |fields: &str| open_ron(&format!("(ending: Bins(counts: [1, 2]), {fields})"));
    for (scene, says) in [
        (bins(r#"sound: (soundfont: "a.sf2")"#), "`sound.soundfont` has no effect"),
        (bins("clip: (to: 1)"), "`clip.to` has no effect"),
        (scale(r#"sound: (soundfont: "a.sf2", instrument: Piano)"#), "plays every note"),
        (scale("sound: (track_levels: {3: 2})"), "the level of track 3 has no effect"),
    ] {
        assert_says(scene.unwrap().warnings.concat(), says);
    }
    assert_eq!(scale(r#"sound: (soundfont: "a.sf2")"#).unwrap().warnings, [""; 0]);
    assert_says(scale("sound: (channel_levels: {0: 2})").unwrap_err(), "from 1 to 16");
}

#[test]
fn a_film_lasts_exactly_its_seconds_and_its_last_note_has_time_to_ring() {
    let length = Overrides::default().with("seconds", "12").unwrap();
    let whole = solved("");
    let of_take = reopened(&whole, &length).unwrap().solve(&Progress::default()).unwrap().show;
    let mut shows = vec![of_take];
    for fields in ["", "clip: (from: 4)", "clip: (loops: true)", r#"look: (end_card: "Bye")"#] {
        let text = format!(r#"(ending: Tune(voices: ["(C4 E G E)x10"], seconds: 12), {fields})"#);
        shows.push(open_ron(&text).unwrap().solve(&Progress::default()).unwrap().show);
    }
    for show in &shows {
        let (timeline, clip) = (Timeline::of(show), show.presentation.clip.unwrap());
        assert!((timeline.duration() - 12.0).abs() < 1e-9, "{clip:?}: {}", timeline.duration());
        assert_eq!((timeline.speed(), timeline.is_seamless()), (1.0, clip.loops));
        let ringing = 12.0 - timeline.music_time(clip.to + lead_in(show));
        assert!((2.4..7.0).contains(&ringing), "{clip:?}: {ringing}");
    }
}
