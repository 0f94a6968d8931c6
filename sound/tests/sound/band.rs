//! Music through a soundfont, here a tiny one whose instruments are sines in different octaves.

use std::f64::consts::TAU;

use retrograde_show::output::Instrument;
use retrograde_show::performance::{Body, Message};
use retrograde_show::{Files, Note, Show};
use retrograde_sound::{Frame, Soundscape};

use crate::ear::*;

/// The font's presets: bank, program, and the semitones by which each sounds above its key.
const PRESETS: [[u16; 3]; 3] = [[0, 0, 0], [0, 19, 12], [128, 0, 24]];

fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body].concat()
}

fn list(kind: &[u8; 4], chunks: &[Vec<u8>]) -> Vec<u8> {
    chunk(b"LIST", &[kind, &chunks.concat()[..]].concat())
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// A record that begins with a name.
fn named(fields: &[u16]) -> Vec<u8> {
    [vec![0; 20], words(fields)].concat()
}

/// A sample's start, end, loop start and loop end, and the bits of its type.
type Header = ([u16; 4], u16);

/// A SoundFont 2 file, with a chunk of information that the specification does not name.
pub fn font() -> Vec<u8> {
    font_of(&sine(), &[SINE], &[], &[])
}

/// A hundred frames a cycle at 44,000 a second, which is A4.
fn sine() -> Vec<u8> {
    let frame = |n| (16_000.0 * (TAU * f64::from(n) / 100.0).sin()) as i16;
    (0..500).map(frame).flat_map(i16::to_le_bytes).collect()
}

const SINE: Header = ([0, 400, 100, 300], 1);

/// A font whose one instrument plays all of these samples at once, with these generators and
/// modulators in its global zone. It has an empty instrument too.
fn font_of(data: &[u8], samples: &[Header], generators: &[u16], modulators: &[u16]) -> Vec<u8> {
    const COARSE_TUNE: u16 = 51;
    const INSTRUMENT: u16 = 41;
    const LOOP_MODE: u16 = 54;
    const SAMPLE: u16 = 53;
    let (count, global) = (samples.len() as u16, generators.len() as u16 / 2);
    let zones = (0..=count).flat_map(|zone| [global + 2 * zone, modulators.len() as u16 / 5]);
    let locals = (0..count).flat_map(|sample| [LOOP_MODE, 1, SAMPLE, sample]);
    let own_generators: Vec<_> = generators.iter().copied().chain(locals).chain([0, 0]).collect();
    let sample_header = |&([start, end, from, to], kind): &Header| {
        named(&[start, 0, end, 0, from, 0, to, 0, 44_000, 0, 69, 0, kind])
    };
    let presets = (0..).zip(PRESETS.iter().chain([&[0; 3]]));
    let headers =
        presets.clone().flat_map(|(index, it)| named(&[it[1], it[0], index, 0, 0, 0, 0, 0, 0]));
    let generators =
        PRESETS.iter().flat_map(|it| [COARSE_TUNE, it[2], INSTRUMENT, 0]).chain([0, 0]);
    let tables = [
        chunk(b"phdr", &headers.collect::<Vec<_>>()),
        chunk(b"pbag", &words(&presets.flat_map(|(index, _)| [2 * index, 0]).collect::<Vec<_>>())),
        chunk(b"pmod", &[0; 10]),
        chunk(b"pgen", &words(&generators.collect::<Vec<_>>())),
        chunk(b"inst", &[0, count + 1, count + 1].map(|zone| named(&[zone])).concat()),
        chunk(b"ibag", &words(&Vec::from_iter([0, 0].into_iter().chain(zones)))),
        chunk(b"imod", &words(&[modulators, &[0; 5]].concat())),
        chunk(b"igen", &words(&own_generators)),
        chunk(b"shdr", &Vec::from_iter(samples.iter().flat_map(sample_header).chain([0; 46]))),
    ];
    let lists = [
        list(b"INFO", &[chunk(b"ifil", &words(&[2, 1])), chunk(b"IXYZ", b"new\0")]),
        list(b"sdta", &[chunk(b"smpl", data)]),
        list(b"pdta", &tables),
    ];
    chunk(b"RIFF", &[b"sfbk", &lists.concat()[..]].concat())
}

pub fn at(time: f64, status: u8, first: u8, second: u8) -> Message {
    Message { time, track: 0, port: 0, body: Body::Channel(status, first, second) }
}

/// A show of these messages through the font, in which the first note is the marbles'.
pub fn band(messages: &[Message]) -> Show {
    let mut messages = messages.to_vec();
    messages.sort_by(|a, b| a.time.total_cmp(&b.time));
    let mut show = tune(&[]);
    let presentation = &mut show.presentation;
    presentation.score.set_messages(messages);
    presentation.score.notes = vec![presentation.score.performance().tones[0].note];
    presentation.sound.soundfont = Some("tiny.sf2".into());
    presentation.files = Files::in_memory().with("tiny.sf2", font());
    show
}

/// Which of the As from 220 Hz up are heard over a tenth of a second.
fn octaves(sound: &[Frame], time: f64) -> Vec<u32> {
    let part = between(sound, time, time + 0.1);
    let is_heard = |&hertz: &u32| strength(part, hertz.into()) > 0.02 * part.len() as f64;
    [220, 440, 880, 1_760].into_iter().filter(is_heard).collect()
}

fn heard(messages: &[Message], time: f64) -> Vec<u32> {
    octaves(&listen(&band(messages), 0.0, 1.0, time + 0.2), time)
}

#[test]
fn a_pedal_lifted_and_pressed_at_once_damps() {
    let pedalled = [at(0.0, 0xB0, 64, 127), at(0.0, 0x90, 69, 99), at(0.2, 0x80, 69, 0)];
    let song =
        [&pedalled[..], &[at(1.0, 0xB0, 64, 0), at(1.0, 0xB0, 64, 127), at(2.0, 0xB0, 64, 0)]]
            .concat();
    assert_eq!([heard(&song, 0.8), heard(&song, 1.2)], [vec![440], vec![]]);
}

#[test]
fn the_end_of_a_note_does_not_silence_the_next_of_its_key() {
    let song =
        [at(0.0, 0x90, 69, 99), at(0.5, 0x90, 69, 99), at(0.6, 0x80, 69, 0), at(1.5, 0x80, 69, 0)];
    assert_eq!([heard(&song, 1.2), heard(&song, 1.7)], [vec![440], vec![]]);
}

#[test]
fn a_seek_restarts_the_notes_that_sound_and_not_those_that_were_stopped() {
    let organs =
        [at(0.0, 0xC0, 19, 0), at(0.0, 0xC1, 19, 0), at(0.0, 0x90, 57, 99), at(0.0, 0x91, 69, 99)];
    let show = band(&[&organs[..], &[at(0.5, 0xB0, 123, 0), at(9.0, 0x81, 69, 0)]].concat());
    assert_eq!(octaves(&listen(&show, 4.0, 1.0, 0.2), 0.0), [880]);
}

#[test]
fn ports_kits_and_tuning_reach_the_font() {
    let note =
        |channel: u8, key| [at(0.0, 0x8F + channel, key, 99), at(1.0, 0x7F + channel, key, 0)];
    let drums = |channel, is| [Message { body: Body::Drums(channel, is), ..at(0.0, 0, 0, 0) }];
    let elsewhere = note(1, 57).map(|message| Message { track: 1, port: 1, ..message });
    let octave_down = [at(0.0, 0xB0, 101, 0), at(0.0, 0xB0, 100, 2), at(0.0, 0xB0, 6, 52)];
    let cases: [(&[&[Message]], &[u32]); 5] = [
        (&[&[at(0.0, 0xC0, 19, 0)], &note(1, 69), &elsewhere], &[220, 880]),
        (&[&note(1, 57), &note(10, 69)], &[220, 1_760]),
        (&[&drums(11, true), &note(1, 57), &note(11, 69)], &[220, 1_760]),
        (&[&drums(10, false), &note(10, 69)], &[440]),
        (&[&octave_down, &note(1, 69)], &[220]),
    ];
    for (index, (song, wanted)) in cases.into_iter().enumerate() {
        assert_eq!(heard(&song.concat(), 0.5), wanted, "case {index}");
    }
}

/// A4 on track 0, over A3 on track 1.
fn duet() -> Show {
    let lower = [at(0.0, 0x91, 57, 99), at(3.0, 0x81, 57, 0)].map(|it| Message { track: 1, ..it });
    band(&[&[at(0.0, 0x90, 69, 99), at(3.0, 0x80, 69, 0)], &lower[..]].concat())
}

#[test]
fn a_track_level_moves_one_track_beside_the_rest_with_a_font_or_without() {
    let balance = |mut show: Show, level| {
        show.presentation.sound.track_levels.insert(1, level);
        let sound = listen(&show, 0.0, 1.0, 0.5);
        strength(&sound, 220.0) / strength(&sound, 440.0)
    };
    let mut keys = tune(&[note(0.0, 3.0, 69, 99), Note { track: 1, ..note(0.0, 3.0, 57, 99) }]);
    keys.presentation.sound.instrument = Instrument::Glockenspiel;
    for show in [duet(), keys] {
        let change = balance(show.clone(), 0.25) / balance(show, 1.0);
        assert!((0.2..0.33).contains(&change), "{change}");
    }
}

#[test]
fn an_instrument_takes_over_the_marbles_part_and_leaves_the_backing() {
    let mut show = duet();
    assert_eq!(octaves(&listen(&show, 0.0, 1.0, 2.7), 2.5), [220, 440]);
    show.presentation.sound.instrument = Instrument::Marimba;
    let sound = listen(&show, 0.0, 1.0, 2.7);
    assert!(octaves(&sound, 0.0).starts_with(&[220, 440]));
    assert_eq!(octaves(&sound, 2.5), [220], "the bar has died away");
}

#[test]
fn a_font_that_is_cut_short_anywhere_is_refused() {
    let (mut show, font) = (duet(), font());
    for length in (0..font.len()).step_by(7) {
        show.presentation.files = Files::in_memory().with("tiny.sf2", &font[..length]);
        assert!(Soundscape::of(&show).is_err(), "{length} bytes");
    }
}

/// Half a second of these messages through another font.
fn through(font: Vec<u8>, messages: &[Message]) -> Vec<Frame> {
    let mut show = band(&[messages, &[at(2.0, 0xB0, 123, 0)]].concat());
    show.presentation.files = Files::in_memory().with("tiny.sf2", font);
    listen(&show, 0.0, 1.0, 0.5)
}

#[test]
fn stray_regions_are_skipped_and_spoil_no_other() {
    let strays = [
        ([9, 9, 0, 0], 1),
        ([9_000, 9_900, 0, 0], 1),
        ([0, 400, 0, 0], 0x8001),
        ([0, 99, 0, 0], 0x11),
    ];
    let overlong_loop = ([0, 400, 100, 60_000], 1);
    for sound in [SINE, overlong_loop] {
        let font = font_of(&sine(), &[&strays[..], &[sound]].concat(), &[], &[]);
        assert_eq!(octaves(&through(font, &[at(0.0, 0x90, 69, 99)]), 0.3), [440]);
    }
}

#[test]
fn a_note_that_steps_over_its_whole_loop_ends_no_other() {
    let font = font_of(&sine(), &[SINE, ([0, 2, 0, 1], 1)], &[], &[]);
    let sound = through(font, &[at(0.0, 0x90, 69, 99), at(0.0, 0x90, 127, 30)]);
    assert_eq!(octaves(&sound, 0.3), [440]);
}

#[test]
fn a_compressed_sample_plays_and_loops() {
    // A tenth of a second of the sine, as Ogg Vorbis.
    let packed = include_bytes!("sine.ogg");
    let font = font_of(packed, &[([0, packed.len() as u16, 1_000, 4_000], 0x11)], &[], &[]);
    assert_eq!(octaves(&through(font, &[at(0.0, 0x90, 81, 99)]), 0.3), [880]);
}

#[test]
fn velocity_opens_the_filter_where_the_font_says_so() {
    const CUTOFF: u16 = 8;
    const VELOCITY: u16 = 2;
    let chord = [at(0.0, 0x90, 57, 127), at(0.0, 0x90, 93, 127)];
    let brightness = |modulator: &[u16]| {
        // 220 Hz, and at full velocity six octaves more.
        let sound = through(font_of(&sine(), &[SINE], &[CUTOFF, 5_700], modulator), &chord);
        strength(&sound, 1_760.0) / strength(&sound, 220.0)
    };
    assert!(brightness(&[]) < 0.05);
    assert!((brightness(&[VELOCITY, CUTOFF, 7_200, 0, 0]) - 1.0).abs() < 0.2);
}

#[test]
fn a_seek_joins_a_dying_note_as_loud_as_it_has_become() {
    const DECAY: u16 = 36;
    const SUSTAIN: u16 = 37;
    let mut show = band(&[at(0.0, 0x90, 69, 99), at(3.0, 0x80, 69, 0)]);
    let font = font_of(&sine(), &[SINE], &[DECAY, 3_600, SUSTAIN, 1_000], &[]);
    show.presentation.files = Files::in_memory().with("tiny.sf2", font);
    show.presentation.sound.room = 0.0;
    let [whole, joined] = [0.0, 1.0].map(|from| listen(&show, from, 1.0, 1.5));
    let level = |sound: &[Frame], time: f64| strength(between(sound, time, time + 0.1), 440.0);
    // It loses 100 dB in eight seconds.
    assert!((20.0 * (level(&whole, 1.3) / level(&whole, 0.5)).log10() + 10.0).abs() < 0.5);
    assert!((level(&joined, 0.3) / level(&whole, 1.3) - 1.0).abs() < 0.05);
}
