//! A recording in place of the keys.

use retrograde_core::Progress;
use retrograde_scenarios::{Overrides, Scene};
use retrograde_show::output::Timeline;
use retrograde_show::{Files, Show};
use retrograde_sound::SAMPLE_RATE;

use crate::ear::*;

/// Gives a show a mono WAV of these samples as its soundtrack.
pub fn with_soundtrack(show: &mut Show, samples: &[i16]) {
    let chunk =
        |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let format = [0x1_0001, SAMPLE_RATE, 2 * SAMPLE_RATE, 0x10_0002].map(u32::to_le_bytes);
    let data: Vec<u8> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
    let wave = [b"WAVE".to_vec(), chunk(b"fmt ", format.as_flattened()), chunk(b"data", &data)];
    show.presentation.files = Files::in_memory().with("a.wav", chunk(b"RIFF", &wave.concat()));
    show.presentation.sound.soundtrack = Some("a.wav".into());
}

#[test]
fn a_recording_takes_the_place_of_the_keys_to_the_sample_from_any_time() {
    let mut show = tune(&[note(0.0, 1.0, 60, 100), note(4.0, 1.0, 62, 100)]);
    let samples: Vec<i16> = (0..4 * SAMPLE_RATE).map(|n| (n % 9973) as i16).collect();
    with_soundtrack(&mut show, &samples);
    show.presentation.sound.soundtrack_start = Some(0.5);
    for from in [0.0, 0.25, 3.0] {
        let due = samples[((from + 0.5) * RATE) as usize..]
            .iter()
            .map(|&it| [f32::from(it) / 32_768.0; 2]);
        assert_eq!(listen(&show, from, 1.0, 0.1), Vec::from_iter(due.take(4800)), "from {from}");
    }
    assert_eq!(peak(&listen(&show, 3.6, 1.0, 1.0)), 0.0);
    // It cannot be played at another speed, so the keys are.
    assert!(peak(&listen(&show, 3.6, 2.0, 0.5)) > 0.05);
}

#[test]
fn a_clip_cuts_the_recording_as_it_cuts_the_notes() {
    let scenario =
        r#"(ending: Tune(tempo: 60, voices: ["C4:4 D:1 E F G A B C5 D"]), sound: (stems: [Keys]))"#;
    for loops in ["false", "true"] {
        let overrides =
            Overrides::default().with("clip", "3-7").and_then(|it| it.with("loop", loops));
        let scene = Scene::from_ron(scenario, "".as_ref(), &overrides.unwrap());
        let mut show = scene.unwrap().solve(&Progress::default()).unwrap().show;
        with_soundtrack(&mut show, &vec![8192; 20 * SAMPLE_RATE as usize]);
        let duration = Timeline::of(&show).duration();
        // The notes at 4, 5 and 6 s are heard from 0.5 s on, and the clip is over a second after the last.
        let sound = listen(&show, 0.0, 1.0, duration);
        assert_eq!(sound[(2.55 * RATE) as usize], [0.25; 2]);
        assert!(peak(between(&sound, 3.3, 3.4)) > 0.0);
        assert!(peak(between(&sound, 3.51, duration)) < 1e-12);
    }
}
