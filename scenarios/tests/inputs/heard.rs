//! MIDI as a General MIDI player hears it: drums, volume, tuning, pedals, ports and names.

use retrograde_scenarios::{MidiFile, Overrides, Scene};
use retrograde_show::Note;

use crate::fixtures::{assert_says, midi, open_file};

const GM2_RESET: &[u8] = &[0, 0xF0, 5, 0x7E, 0x7F, 0x09, 0x03, 0xF7];
const XG_RESET: &[u8] = &[0, 0xF0, 8, 0x43, 0x10, 0x4C, 0, 0, 0x7E, 0, 0xF7];

/// A GS message that sets one address.
fn gs(address: [u8; 3], value: u8) -> Vec<u8> {
    let sum = address.iter().fold(value, |sum, byte| sum.wrapping_add(*byte));
    let checksum = sum.wrapping_neg() & 0x7F;
    [&[0, 0xF0, 10, 0x41, 0x10, 0x42, 0x12], &address[..], &[value, checksum, 0xF7]].concat()
}

/// A note of a tenth of a second, on a channel counted from 1.
fn note(channel: u8, key: u8) -> Vec<u8> {
    vec![0, 0x8F + channel, key, 100, 10, 0x7F + channel, key, 0]
}

fn song(events: &[&[u8]]) -> Scene {
    open_file("song.mid", &midi(0, &[&events.concat()])).unwrap()
}

fn struck(events: &[&[u8]]) -> Vec<u8> {
    song(events).presentation.score.notes.iter().map(|note| note.pitch).collect()
}

/// When each note's damper falls, in hundredths of a second.
fn damped(tracks: &[&[u8]]) -> Vec<f64> {
    let performance =
        open_file("a.mid", &midi(1, tracks)).unwrap().presentation.score.performance();
    performance.tones.iter().map(|tone| (100.0 * performance.damping(tone)).round()).collect()
}

#[test]
fn each_standard_has_its_say_on_which_channels_are_drums() {
    let notes = [note(1, 60), note(10, 62), note(11, 64)].concat();
    let bank = |channel: u8, bank| vec![0, 0xAF + channel, 0, bank, 0, 0xBF + channel, 0];
    let xg_part_mode = [0, 0xF0, 8, 0x43, 0x10, 0x4C, 8, 10, 7, 1, 0xF7];
    let cases: [(&[&[u8]], &[u8]); 9] = [
        (&[], &[60, 64]),
        (&[&gs([0x40, 0x1A, 0x15], 2)], &[60]),
        (&[&gs([0x40, 0x10, 0x15], 0)], &[60, 62, 64]),
        (&[&gs([0x40, 0x1A, 0x15], 1), &gs([0x40, 0, 0x7F], 0)], &[60, 64]),
        (&[XG_RESET, &bank(11, 127)], &[60]),
        (&[XG_RESET, &xg_part_mode], &[60]),
        (&[GM2_RESET, &bank(1, 120), &bank(10, 121)], &[62, 64]),
        // In GS this bank holds the instruments of an older module.
        (&[&gs([0x40, 0, 0x7F], 0), &bank(11, 127)], &[60, 64]),
        (&[&bank(10, 0)], &[60, 64]),
    ];
    for (index, (setup, wanted)) in cases.into_iter().enumerate() {
        assert_eq!(struck(&[&setup.concat(), &notes]), wanted, "case {index}");
    }
}

#[test]
fn a_system_message_counts_in_packets_and_with_no_closing_byte() {
    let notes = [note(1, 60), note(11, 64)].concat();
    let (head, rest) = ([0x43, 0x10, 0x4C], [8, 10, 7, 1]);
    let in_packets = [&[0, 0xF0, 3], &head[..], &[2, 0xF7, 5], &rest, &[0xF7]].concat();
    let unclosed = [&[0, 0xF0, 7], &head[..], &rest].concat();
    for message in [in_packets, unclosed] {
        assert_eq!(struck(&[&message, &notes]), [60]);
    }
}

#[test]
fn a_silent_note_gets_no_marble_and_a_quiet_channel_soft_ones() {
    let levels = [0, 0xB1, 7, 0, 0, 0xB2, 11, 0, 0, 0xB3, 7, 50];
    let scene = song(&[&levels, &note(1, 60), &note(2, 62), &note(3, 64), &note(4, 65)]);
    let notes = &scene.presentation.score.notes;
    assert_eq!(
        Vec::from_iter(notes.iter().map(|it| (it.pitch, it.velocity))),
        [(60, 100), (65, 50)]
    );
    assert_eq!(scene.warnings, ["2 notes left out as silent"]);

    let swell = [0, 0xB0, 11, 0, 0, 0x90, 60, 100, 5, 0xB0, 11, 90, 5, 0x80, 60, 0];
    assert_eq!(struck(&[&swell]), [60]);
    let muted = midi(0, &[&[&[0, 0xB0, 7, 0], &note(1, 60)[..]].concat()]);
    assert_says(open_file("a.mid", &muted).unwrap_err(), "all silent");
    assert_eq!(MidiFile::parse(&muted).unwrap().notes[0].velocity, 100, "as it is written");
}

#[test]
fn a_marble_strikes_the_key_that_is_heard() {
    let parameter = |number, value| vec![0, 0xB0, 101, 0, 0, 100, number, 0, 6, value];
    let bent_down = [0, 0xE0, 0, 0];
    let cases: [(&[&[u8]], u8); 7] = [
        (&[&parameter(2, 64 - 5)], 55),
        (&[&bent_down], 58),
        (&[&parameter(0, 12), &bent_down], 48),
        (&[&bent_down, &[0, 0xB0, 121, 0]], 60),
        (&[&parameter(2, 64), &[0, 0xB0, 99, 1, 0, 98, 8, 0, 6, 70]], 60),
        (&[&gs([0x40, 0, 5], 64 + 3)], 63),
        (&[&gs([0x40, 0x11, 0x16], 64 + 12)], 72),
    ];
    for (index, (setup, wanted)) in cases.into_iter().enumerate() {
        assert_eq!(struck(&[&setup.concat(), &note(1, 60)]), [wanted], "case {index}");
    }
}

#[test]
fn pedals_hold_what_a_piano_would() {
    let sostenuto = [0, 0x90, 48, 90, 5, 0xB0, 66, 127, 5, 0x80, 48, 0];
    assert_eq!(
        damped(&[&[&sostenuto, &note(1, 60)[..], &[80, 0xB0, 66, 0]].concat()]),
        [100.0, 20.0]
    );
    let changed = [40, 0xB0, 64, 0, 0, 64, 127];
    let repedalled =
        [&[0, 0xB0, 64, 127], &note(1, 60)[..], &changed, &note(1, 62), &[40, 0xB0, 64, 0]];
    assert_eq!(damped(&[&repedalled.concat()]), [50.0, 100.0]);
}

#[test]
fn each_port_has_its_own_channels() {
    let on_port =
        |port, setup: &[u8], key| [&[0, 0xFF, 0x21, 1, port], setup, &note(1, key)].concat();
    let organ = on_port(0, &[0, 0xC0, 19, 0, 0xB0, 64, 127], 48);
    let flute = [on_port(1, &[0, 0xC0, 73], 72), vec![90, 0xB0, 1, 0]].concat();
    assert_eq!(damped(&[&organ, &flute]), [100.0, 10.0]);
    let tracks = MidiFile::parse(&midi(1, &[&organ, &flute])).unwrap().tracks;
    assert_eq!([0, 1].map(|track| tracks[track].parts[0].instrument), ["Church organ", "Flute"]);
}

#[test]
fn a_doubled_note_on_does_not_lengthen_later_notes() {
    let events = [&[0, 0x90, 60, 100], &note(1, 60)[..], &[40, 0xB0, 1, 0], &note(1, 60)];
    let events = [&events.concat()[..], &[40, 0xB0, 1, 0], &note(1, 60)].concat();
    assert_eq!(damped(&[&events]), [10.0, 10.0, 60.0, 110.0]);
}

#[test]
fn names_are_read_in_the_encoding_that_they_were_written_in() {
    for (name, encoding) in [
        ("Träumerei für Klavier", encoding_rs::WINDOWS_1252),
        ("Flûte", encoding_rs::WINDOWS_1252),
        ("ピアノ", encoding_rs::SHIFT_JIS),
        ("主旋律のトラック", encoding_rs::SHIFT_JIS),
        ("钢琴伴奏", encoding_rs::GBK),
        ("钢琴", encoding_rs::GBK),
        ("鋼琴", encoding_rs::BIG5),
        ("月亮代表我的心", encoding_rs::GBK),
        ("Фортепиано", encoding_rs::WINDOWS_1251),
        ("피아노 반주", encoding_rs::EUC_KR),
        ("ピアノ", encoding_rs::UTF_8),
    ] {
        let bytes = encoding.encode(name).0;
        let file = midi(0, &[&[&[0, 0xFF, 3, bytes.len() as u8], &bytes[..]].concat()]);
        assert_eq!(MidiFile::parse(&file).unwrap().tracks[0].name, name);
    }
}

#[test]
fn a_stray_byte_spoils_only_its_own_event() {
    for (name, encoding, stray) in [
        ("夕焼けの帰り道", encoding_rs::SHIFT_JIS, 0xFF),
        ("月亮代表我的心", encoding_rs::GBK, 0xFF),
        ("Фортепиано", encoding_rs::WINDOWS_1251, 0x98),
        ("Träumerei", encoding_rs::WINDOWS_1252, 0x81),
    ] {
        let bytes = encoding.encode(name).0;
        let length = bytes.len() as u8;
        let events =
            [&[0, 0xFF, 3, length], &bytes[..], &[0, 0xFF, 1, length + 1], &bytes, &[stray]];
        assert_eq!(MidiFile::parse(&midi(0, &[&events.concat()])).unwrap().tracks[0].name, name);
    }
}

#[test]
fn a_note_strikes_the_key_of_the_pitch_that_it_holds() {
    // Each step is hundredths of a second, and then the semitones of bend from there on.
    let key_of = |steps: &[(u8, i8)]| {
        let bend = |&(wait, semitones): &(u8, i8)| [wait, 0xE0, 0, (64 + 31 * semitones) as u8];
        let bends: Vec<u8> = steps.iter().flat_map(bend).collect();
        struck(&[&bends[..4], &[0, 0x90, 60, 100], &bends[4..], &[40, 0x80, 60, 0]])[0]
    };
    assert_eq!(key_of(&[(0, -2), (4, -1), (4, 0)]), 60, "a slide up into the note");
    assert_eq!(key_of(&[(0, 0), (25, -1), (3, -2)]), 60, "a long fall off it");
    assert_eq!(key_of(&[(0, 0), (3, 1), (3, 2)]), 62, "a string bent at once");
    assert_eq!(key_of(&[(0, -1)]), 59, "a note that stays bent");
}

#[test]
fn lyrics_keep_their_words_and_lines_however_a_file_marks_them() {
    for syllables in [
        ["Fall", "ing", " slow", "ly", "/down"],
        ["Fall", "ing ", "slow", "ly\r", "down"],
        ["Fall-", "ing", "slow-", "ly\r\n", "down"],
    ] {
        let sung = syllables
            .map(|it| [&[0, 0xFF, 5, it.len() as u8], it.as_bytes(), &note(1, 55)].concat());
        let lyrics =
            open_file("a.mid", &midi(1, &[&sung.concat()])).unwrap().presentation.score.lyrics;
        let text = String::from_iter(
            lyrics.into_iter().map(|it| it.text + if it.ends_line { "/" } else { "" }),
        );
        assert_eq!(text.trim_end(), "Falling slowly /down", "{syllables:?}");
    }
}

#[test]
fn the_tune_is_the_part_that_carries_the_lyrics() {
    let text =
        |kind: u8, words: &str| [&[0, 0xFF, kind, words.len() as u8], words.as_bytes()].concat();
    let rest = [10, 0xB0, 7, 100];
    let descant: Vec<u8> =
        [79, 81, 83, 81].repeat(3).into_iter().flat_map(|key| note(2, key)).collect();
    let syllables = ["/Fall", "ing", " slow", "ly", " down"];
    let each = |events: &dyn Fn(&str) -> Vec<u8>| {
        syllables.map(|it| [&events(it)[..], &rest].concat()).concat()
    };
    let sung = each(&|it| [text(5, it), note(1, 55)].concat());
    let karaoke = [
        text(1, "@KMIDI KARAOKE FILE"),
        text(1, "@TSong"),
        each(&|it| [&text(1, it)[..], &rest].concat()),
    ];
    for tracks in
        [vec![&sung, &descant], vec![&each(&|_| note(1, 55)), &descant, &karaoke.concat()]]
    {
        let file = midi(1, &Vec::from_iter(tracks.into_iter().map(Vec::as_slice)));
        assert!(MidiFile::parse(&file).unwrap().tracks[0].parts[0].is_tune);
        let lyrics = open_file("a.kar", &file).unwrap().presentation.score.lyrics;
        assert_eq!(String::from_iter(lyrics.into_iter().map(|it| it.text)), "Falling slowly down");
    }
}

#[test]
fn the_tune_is_told_from_its_bass_its_chords_and_its_drums() {
    let line =
        |channel, keys: &[u8]| keys.iter().flat_map(|&key| note(channel, key)).collect::<Vec<_>>();
    let chord = [0, 0x91, 72, 100, 0, 76, 100, 0, 79, 100, 40, 72, 0, 0, 76, 0, 0, 79, 0].repeat(2);
    let tracks = [
        line(1, &[36, 43].repeat(4)),
        chord,
        line(3, &[67, 69, 71, 72, 71, 69, 67, 66]),
        line(10, &[42; 8]),
    ];
    let file = MidiFile::parse(&midi(1, &tracks.each_ref().map(Vec::as_slice))).unwrap();
    let parts: Vec<_> = file.tracks.iter().map(|track| &track.parts[0]).collect();
    assert_eq!(Vec::from_iter(parts.iter().map(|part| part.is_tune)), [false, false, true, false]);
    assert_eq!(parts[2].range.map(|(low, high)| (low.0, high.0)), Some((66, 72)));
    assert_eq!((parts[3].instrument, parts[3].range), ("Drums", None));
}

#[test]
fn notes_that_were_not_asked_for_bring_no_warning() {
    let file = midi(1, &[&[note(1, 60), note(1, 62)].concat(), &note(2, 48), &note(10, 36)]);
    let mut overrides = Overrides::default();
    overrides.set("tracks", "0").unwrap();
    overrides.files = overrides.files.with("a.mid", file);
    let scene =
        Scene::from_ron(r#"(ending: Midi(file: "a.mid", from: 0.1))"#, "".as_ref(), &overrides);
    assert_eq!(scene.unwrap().warnings, [""; 0]);
}

#[test]
fn in_too_dense_a_song_the_tune_and_the_loudest_get_marbles_and_the_rest_only_sound() {
    // Twenty times a second, seventy keys, of which one is loud. A soft tune runs above them.
    let press = |key| [0, 0x90, key, if key == 40 { 120 } else { 50 }];
    let cluster = [(21..91).flat_map(press).collect(), vec![5, 0xB0, 123, 0]].concat();
    let tune: Vec<u8> = (0..1_500)
        .flat_map(|step| [0, 0x91, 96 + (step % 6) as u8, 45, 10, 96 + (step % 6) as u8, 0])
        .collect();
    let named = [b"\0\xFF\x03\x06Melody", &tune[..]].concat();
    let scene = open_file("black.mid", &midi(1, &[&cluster.repeat(3_000), &named])).unwrap();

    let score = &scene.presentation.score;
    assert_eq!(score.notes.len() + score.unstruck.len(), 211_500);
    let is_important = |note: &Note| note.track == 1 || note.pitch == 40;
    assert!(!score.unstruck.iter().any(is_important));
    assert!((6_000..50_000).contains(&score.notes.len()), "{}", score.notes.len());
    let line =
        format!("{} notes played without a marble, since the board is full", score.unstruck.len());
    assert_eq!(scene.warnings, [line]);
}

/// So many times, every `hundredths` of a second, a chord of these keys.
fn chords(keys: impl Iterator<Item = u8>, velocity: u8, hundredths: u8, times: usize) -> Vec<u8> {
    let presses = keys.flat_map(|key| [0, 0x90, key, velocity]);
    presses.chain([hundredths, 0xB0, 123, 0]).collect::<Vec<_>>().repeat(times)
}

#[test]
fn a_short_flurry_keeps_all_its_marbles_and_an_endless_one_is_thinned() {
    let marbles_a_second = |seconds: usize| {
        let scene = song(&[&chords((24..96).step_by(6), 80, 10, 10 * seconds)]);
        scene.presentation.score.notes.len() / seconds
    };
    assert_eq!(marbles_a_second(5), 120);
    assert!((40..=51).contains(&marbles_a_second(120)), "{}", marbles_a_second(120));
}

#[test]
fn a_wall_of_loud_notes_leaves_marbles_for_the_soft_ones_around_it() {
    let soft = chords([48, 60].into_iter(), 40, 25, 8);
    let scene = song(&[&soft, &chords(21..109, 127, 5, 5), &soft]);
    let unstruck = &scene.presentation.score.unstruck;
    assert!(unstruck.len() > 300 && unstruck.iter().all(|note| note.velocity == 127));
}
