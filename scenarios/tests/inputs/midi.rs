//! The MIDI reader, on files written out byte by byte.

use retrograde_scenarios::{MidiError, MidiFile};

use crate::fixtures::{CENTISECONDS, END, assert_says, chunk, header, midi, track};

/// Middle C for half a second, and after another half a second the D above it for a quarter.
const TWO_NOTES: &[u8] = &[0, 0x90, 60, 64, 50, 0x80, 60, 0, 50, 0x90, 62, 64, 25, 0x80, 62, 0];
const HEARD: [(f64, f64, u8); 2] = [(0.0, 0.5, 60), (1.0, 0.25, 62)];

/// The time, length and pitch of each note.
fn heard(bytes: &[u8]) -> Vec<(f64, f64, u8)> {
    MidiFile::parse(bytes).unwrap().notes.iter().map(|n| (n.time, n.length, n.pitch)).collect()
}

fn one_track(chunk: &[u8]) -> Vec<u8> {
    [&header(0, 1, CENTISECONDS), chunk].concat()
}

fn with_length(mut chunk: Vec<u8>, length: u32) -> Vec<u8> {
    chunk[4..8].copy_from_slice(&length.to_be_bytes());
    chunk
}

#[test]
fn sound_files_in_every_form_give_their_notes_and_no_warning() {
    let plain = midi(0, &[TWO_NOTES]);
    let length = (plain.len() as u32).to_le_bytes();
    let across_meta =
        [0, 0x90, 60, 64, 0, 0xFF, 1, 1, b'x', 50, 60, 0, 0, 0xF0, 0, 50, 62, 64, 25, 62, 0];
    let forms = [
        [b"RIFF\0\0\0\0RMIDdata", &length[..], &plain, b"LIST\x04\0\0\0INFO"].concat(),
        one_track(&[chunk(b"XFIH", b"MTrk in a name"), track(TWO_NOTES)].concat()),
        [chunk(b"MThd", &[0, 0, 0, 1, 0, 50, 9, 9]), track(TWO_NOTES)].concat(),
        [header(0, 1, u16::from_be_bytes([(-25i8) as u8, 4])), track(TWO_NOTES)].concat(),
        midi(0, &[&across_meta]),
        midi(0, &[&[&[0x80, 0x80, 0x80], TWO_NOTES].concat()]),
        plain,
    ];
    for (index, form) in forms.iter().enumerate() {
        assert_eq!(heard(form), HEARD, "form {index}");
        assert_eq!(MidiFile::parse(form).unwrap().warnings, [""; 0], "form {index}");
    }
}

#[test]
fn damaged_files_play_in_full_and_say_what_was_wrong() {
    let plain = midi(0, &[TWO_NOTES]);
    let after = |before: &[u8]| midi(0, &[&[before, TWO_NOTES].concat()]);
    let cases = [
        (one_track(&chunk(b"MTrk", TWO_NOTES)), "no end marker"),
        (plain[..plain.len() - 1].to_vec(), "length is wrong"),
        (plain[..plain.len() - 2].to_vec(), "breaks off"),
        (one_track(&with_length(track(TWO_NOTES), 5)), "length is wrong"),
        (one_track(&with_length(track(TWO_NOTES), 0)), "length is wrong"),
        (one_track(&with_length(track(TWO_NOTES), u32::MAX)), "length is wrong"),
        (one_track(&chunk(b"MTrk", &[TWO_NOTES, &END, &[0, 0]].concat())), "after a track's end"),
        ([&plain[..], &[0x1A; 100]].concat(), "stray bytes"),
        ([one_track(&chunk(b"MTrk", TWO_NOTES)), vec![0x1A; 100]].concat(), "stray bytes"),
        ([&[0; 128], &plain[..]].concat(), "stray bytes"),
        ([header(1, 3, CENTISECONDS), track(TWO_NOTES)].concat(), "miscounts"),
        (midi(7, &[TWO_NOTES]), "no known format"),
        (after(&[0, 0xB0, 7, 200]), "over 127"),
        (after(&[0, 0xF2, 1, 2, 0, 0xF8]), "system message"),
        (after(&[0, 0xFF, 0x51, 3, 0, 0, 0]), "no tempo"),
        (after(&[0, 5, 5]), "no message"),
    ];
    for (index, (file, warning)) in cases.iter().enumerate() {
        assert_eq!(heard(file), HEARD, "case {index}");
        assert_says(MidiFile::parse(file).unwrap().warnings.join("\n"), warning);
    }
}

#[test]
fn a_track_that_overstates_its_length_does_not_swallow_the_next() {
    for length in [9, 28, 4 + 28, 1000] {
        let first = with_length(track(&[]), length);
        let file = [header(1, 2, CENTISECONDS), first, track(TWO_NOTES)].concat();
        assert_eq!(heard(&file), HEARD, "stated length {length}");
    }
}

#[test]
fn a_tempo_change_in_a_later_track_holds_for_every_track() {
    let halve_the_speed = [50, 0xFF, 0x51, 3, 0x0F, 0x42, 0x40];
    assert_eq!(heard(&midi(1, &[TWO_NOTES, &halve_the_speed])), [(0.0, 0.5, 60), (1.5, 0.5, 62)]);
}

#[test]
fn format_2_plays_its_tracks_in_turn() {
    let times: Vec<_> = heard(&midi(2, &[TWO_NOTES, TWO_NOTES])).iter().map(|n| n.0).collect();
    assert_eq!(times, [0.0, 1.0, 1.25, 2.25]);
}

#[test]
fn drop_frame_time_runs_a_thousandth_slow() {
    let file = [header(0, 1, u16::from_be_bytes([(-29i8) as u8, 10])), track(TWO_NOTES)].concat();
    assert!((heard(&file)[1].0 - 1.001 / 3.0).abs() < 1e-12);
}

#[test]
fn overlapping_silenced_and_hanging_notes_all_get_lengths() {
    let overlapping = [0, 0x90, 60, 1, 25, 60, 1, 25, 60, 0, 50, 60, 0];
    assert_eq!(heard(&midi(0, &[&overlapping])), [(0.0, 0.5, 60), (0.25, 0.75, 60)]);
    let silenced_then_hanging =
        midi(0, &[&[0, 0x90, 60, 1, 0, 0x91, 62, 1, 50, 0xB0, 123, 0, 50, 7, 7]]);
    assert_eq!(heard(&silenced_then_hanging), [(0.0, 0.5, 60), (0.0, 1.0, 62)]);
    assert_says(&MidiFile::parse(&silenced_then_hanging).unwrap().warnings[0], "never released");
}

#[test]
fn tracks_are_summarised_with_their_names_on_one_line() {
    let named = [b"\0\xFF\x03\x07Piano\n\0", TWO_NOTES, &[0, 0x99, 36, 9]].concat();
    let file = MidiFile::parse(&midi(1, &[b"\0\xFF\x03\x04Solo", &named])).unwrap();
    let rows: Vec<_> =
        file.tracks.iter().map(|t| (&t.name[..], t.notes, &t.channels[..])).collect();
    assert_eq!(rows, [("Solo", 0, &[][..]), ("Piano", 3, &[1, 10][..])]);
}

#[test]
fn what_cannot_be_played_is_refused_for_its_own_reason() {
    let cases: [(&[u8], _); 5] = [
        (b"", MidiError::Empty),
        (b"\n<html>", MidiError::WebPage),
        (b"ID3\x03", MidiError::NotMidi),
        (b"MThd\0\0\0\x06\0\0", MidiError::CutHeader),
        (&header(0, 1, 0), MidiError::NoTimeUnit),
    ];
    for (bytes, error) in cases {
        assert_eq!(MidiFile::parse(bytes), Err(error));
    }
}
