//! Clips and recordings, through the command.

use crate::harness::Sandbox;
use crate::render::{
    RATE, TWO_NOTES, assert_near, heard, midi, onsets, render, solved, write_beep,
};

#[test]
fn a_clip_sounds_the_same_notes_from_a_song_and_from_its_take() {
    let (sandbox, _) = solved(&[(0, 0, 60), (61_000, 0, 64), (63_500, 0, 67), (64_000, 0, 72)]);
    for scene in ["song.mid", "take.json"] {
        let flags = "--clip 1:00-1:04 --sounds keys --instrument marimba -o clip.wav".split(' ');
        sandbox.expect(0, &["render", scene].into_iter().chain(flags).collect::<Vec<_>>());
        assert_near(&onsets(&heard(&sandbox, "clip.wav")), &[0.5, 3.0], 0.001);
    }
    for (flags, says) in [
        ("--clip 60", "such as 1:00-1:15"),
        ("--clip 9-3", "end after it begins"),
        ("--clip 2:00-", "no note starts inside the clip"),
        ("--clip 1:00-1:04 --from 1:02", "1:02 is outside the video"),
        ("--track-levels 0", "such as 2=0.5"),
        ("--track-levels 0=11", "from 0 to 10"),
        ("--channels 0", "from 1 to 16"),
        ("--loudness 0", "from -40 to -9"),
    ] {
        let said = render(&sandbox, 2, &format!("{flags} -o no.wav"));
        assert!(said.contains(says), "{flags}: {said}");
    }
}

#[test]
fn a_track_of_several_channels_is_listed_with_a_line_for_each() {
    let sandbox = Sandbox::new();
    sandbox.write("band.mid", midi(&[(0, 0, 72), (0, 9, 36), (500, 0, 74)]));
    let table = [
        "track   notes  channels  instrument   range  tune    name",
        "    0       3  1,10",
        "            2  1         Grand piano  C5-D5  likely",
        "            1  10        Drums",
    ];
    assert_eq!(Vec::from_iter(sandbox.expect(0, &["tracks", "band.mid"]).stdout.lines()), table);
}

#[test]
fn channels_choose_the_notes_as_tracks_do() {
    let sandbox = Sandbox::new();
    sandbox.write("band.mid", midi(&[(0, 0, 72), (0, 9, 36), (500, 1, 74)]));
    sandbox.expect(0, &["solve", "band.mid", "--channels", "2-10", "-o", "take.json"]);
    let take: serde_json::Value = serde_json::from_slice(&sandbox.read("take.json")).unwrap();
    let notes = take["score"]["notes"].as_array().unwrap();
    assert_eq!(Vec::from_iter(notes.iter().map(|note| &note["pitch"])), [36, 74]);
}

fn peak_of(sandbox: &Sandbox, recording: &str) -> f32 {
    render(sandbox, 0, &format!("--soundtrack {recording} --sounds keys -o out.wav"));
    heard(sandbox, "out.wav").into_iter().fold(0.0, f32::max)
}

#[test]
fn a_sample_of_fewer_bits_than_its_container_lies_at_the_top_of_it() {
    const PCM: &[u8] = b"\x01\0\0\0\0\0\x10\0\x80\0\0\xAA\0\x38\x9B\x71";
    let (sandbox, _) = solved(&TWO_NOTES);
    for (bytes, bits) in [(4_u16, 24), (3, 20), (2, 12)] {
        let rate = RATE as u32;
        let format = [
            [0xFFFE_u16, 1].map(u16::to_le_bytes).as_flattened(),
            [rate, rate * u32::from(bytes)].map(u32::to_le_bytes).as_flattened(),
            [bytes, 8 * bytes, 22, bits, 4, 0].map(u16::to_le_bytes).as_flattened(),
            PCM,
        ]
        .concat();
        let quarter = (1_i32 << 29).to_le_bytes()[4 - usize::from(bytes)..].repeat(RATE);
        let chunk =
            |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
        let wave = [b"WAVE".to_vec(), chunk(b"fmt ", &format), chunk(b"data", &quarter)].concat();
        sandbox.write("steady.wav", chunk(b"RIFF", &wave));
        assert!((peak_of(&sandbox, "steady.wav") - 0.25).abs() < 1e-3, "{bits} bits");
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_mono_or_stereo_recording_is_as_loud_through_ffmpeg_as_read_directly() {
    let (sandbox, _) = solved(&TWO_NOTES);
    write_beep(&sandbox, "beep.wav");
    for (name, channels) in [("mono.flac", "anull"), ("stereo.flac", "pan=stereo|c0=c0|c1=c0")] {
        let mut ffmpeg = std::process::Command::new("ffmpeg");
        ffmpeg
            .arg("-i")
            .arg(sandbox.path("beep.wav"))
            .args(["-af", channels])
            .arg(sandbox.path(name));
        assert!(ffmpeg.output().unwrap().status.success());
        assert!(
            (peak_of(&sandbox, name) / peak_of(&sandbox, "beep.wav") - 1.0).abs() < 0.02,
            "{name}"
        );
    }
}
