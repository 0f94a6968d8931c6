//! MusicXML scores, as notation programs write them.

use std::io::{Cursor, Write};
use std::path::Path;

use retrograde_scenarios::{MidiFile, Overrides, SceneError};
use retrograde_show::{Files, Note};
use zip::write::SimpleFileOptions;

use crate::fixtures::{assert_says, open_file};

pub const OPEN: &str = "<barline location='left'><repeat direction='forward'/></barline>";
pub const CLOSE: &str = "<barline><repeat direction='backward'/></barline>";

/// A note such as `C4`, so many twelfths of a quarter note long.
pub fn note(name: &str, twelfths: u32, more: &str) -> String {
    let (step, octave) = name.split_at(1);
    let pitch = format!("<pitch><step>{step}</step><octave>{octave}</octave></pitch>");
    format!("<note>{pitch}<duration>{twelfths}</duration>{more}</note>")
}

pub fn direction(sign: &str, sound: &str) -> String {
    format!("<direction><direction-type>{sign}</direction-type><sound {sound}/></direction>")
}

fn words(text: &str) -> String {
    direction(&format!("<words>{text}</words>"), "")
}

pub fn ending(numbers: &str) -> String {
    format!(
        "<barline location='left'><ending number='{numbers}' type='start'/></barline>\
         <barline><ending number='{numbers}' type='stop'/></barline>"
    )
}

/// A score in 2/4, with these bars in each part.
pub fn score(parts: &[&[String]]) -> String {
    let mut text = "<?xml version='1.0' encoding='UTF-8'?><score-partwise><part-list>".to_owned();
    for (id, name) in ["Piano", "Clarinet in A"].iter().enumerate().take(parts.len()) {
        text += &format!("<score-part id='P{id}'><part-name>{name}</part-name></score-part>");
    }
    text += "</part-list>";
    for (id, bars) in parts.iter().enumerate() {
        text += &format!("<part id='P{id}'>");
        let mut opening = "<attributes><divisions>12</divisions>\
                           <time><beats>2</beats><beat-type>4</beat-type></time></attributes>";
        for (index, bar) in bars.iter().enumerate() {
            let opening = std::mem::take(&mut opening);
            text += &format!("<measure number='{}'>{opening}{bar}</measure>", index + 1);
        }
        text += "</part>";
    }
    text + "</score-partwise>"
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<MidiFile, SceneError> {
    let mut overrides = Overrides::default();
    overrides.files = Files::in_memory().with(name, bytes.as_ref());
    MidiFile::open_with(Path::new(name), &overrides)
}

fn notes(bars: &[String]) -> Vec<Note> {
    read("a.musicxml", score(&[bars])).unwrap().notes
}

/// The milliseconds and the pitch of each note.
fn onsets(notes: &[Note]) -> Vec<(u32, u8)> {
    notes.iter().map(|note| ((1000.0 * note.time).round() as u32, note.pitch)).collect()
}

/// The order in which bars with these signs are played, as their letters from A. A `*` stands for
/// the bar's note, which otherwise comes first.
fn form(signs: &[&str]) -> String {
    let bar = |(signs, letter): (&&str, char)| {
        let note = note(&format!("{letter}4"), 24, "");
        if signs.contains('*') { signs.replace('*', &note) } else { note + signs }
    };
    let bars: Vec<String> = signs.iter().zip('A'..).map(bar).collect();
    notes(&bars).iter().map(|note| char::from(b"C.D.EF.G.A.B"[note.pitch as usize % 12])).collect()
}

fn compressed(score: &[u8]) -> Vec<u8> {
    let container =
        b"<container><rootfiles><rootfile full-path='in/it.xml'/></rootfiles></container>";
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [("in/it.xml", score), ("META-INF/container.xml", container)] {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn voices_chords_tuplets_and_ties_fall_where_they_are_written() {
    let triplet = ["C5", "D5", "E5"].map(|name| note(name, 4, "")).concat();
    let lower = note("C3", 24, "<staff>2</staff>") + &note("G3", 24, "<chord/><staff>2</staff>");
    let back = "<backup><duration>24</duration></backup>";
    let first = triplet + &note("F5", 12, "<tie type='start'/>") + back + &lower;
    let second = note("F5", 12, "<tie type='stop'/>") + &note("F5", 12, "");
    let file = read("a.xml", score(&[&[first, second]])).unwrap();
    let wanted = [(0, 72), (0, 48), (0, 55), (167, 74), (333, 76), (500, 77), (1500, 77)];
    assert_eq!(onsets(&file.notes), wanted);
    assert!((file.notes[5].length - 1.0).abs() < 1e-3);
    let tracks: Vec<_> = file.tracks.iter().map(|it| (it.name.as_str(), it.notes)).collect();
    assert_eq!(tracks, [("Piano, upper staff", 5), ("Piano, lower staff", 2)]);
}

#[test]
fn a_pick_up_is_short_though_another_part_rests_for_a_whole_bar() {
    let dotted = "<metronome><beat-unit>quarter</beat-unit><beat-unit-dot/>\
                  <per-minute>c. 40</per-minute></metronome>";
    let piano = [note("G4", 6, ""), direction(dotted, "") + &note("C5", 24, "")];
    let rest = "<attributes><transpose><chromatic>-3</chromatic></transpose></attributes>\
                <note><rest measure='yes'/><duration>24</duration></note>";
    let file = read("a.xml", score(&[&piano, &[rest.to_owned(), note("G4", 24, "")]])).unwrap();
    assert_eq!(onsets(&file.notes), [(0, 67), (500, 72), (500, 64)]);
    assert_eq!(file.tracks[1].parts[0].instrument, "Clarinet");
}

#[test]
fn repeats_and_endings_are_played_out() {
    let [first, second, third] = ["1", "2", "3"].map(ending);
    let first = first + CLOSE;
    assert_eq!(form(&["", CLOSE, "", CLOSE]), "ABABCDCD");
    assert_eq!(form(&["", OPEN, &CLOSE.replace("/>", " times='3'/>"), ""]), "ABCBCBCD");
    assert_eq!(form(&[OPEN, &format!("{OPEN}{CLOSE}"), CLOSE]), "ABBCABBC");
    assert_eq!(form(&["", &first, &second, ""]), "ABACD");
    assert_eq!(form(&["", &(ending("1, 2") + CLOSE), &third]), "ABABAC");
    assert_eq!(form(&["", &first, &(second.clone() + CLOSE), &third]), "ABACAD");
    assert_eq!(form(&["", &(ending("") + CLOSE), &ending("")]), "ABAC");
    // A bracket that is drawn over only the first bar of its ending.
    assert_eq!(form(&["", &ending("1"), CLOSE, &second]), "ABCAD");
    // A second ending that opens the next repeat, which has endings of its own.
    assert_eq!(form(&["", &first, &(second.clone() + OPEN), "", &first, &second]), "ABACDECDF");
}

#[test]
fn jumps_are_taken_whether_they_are_encoded_or_only_printed() {
    let sound = |attribute| direction("", attribute);
    for (fine, da_capo) in
        [(sound("fine='yes'"), sound("dacapo='yes'")), (words("Fine"), words("D.C. al Fine"))]
    {
        assert_eq!(form(&[CLOSE, &fine, &format!("{OPEN}{CLOSE}{da_capo}")]), "AABCCAB");
        let (first, second) = (ending("1") + CLOSE, ending("2") + &fine);
        assert_eq!(form(&["", &first, &second, &da_capo]), "ABACDAC");
    }
    let (segno, coda) = (direction("<segno/>", "") + "*", direction("<coda/>", ""));
    for signs in [
        ["segno='s'", "tocoda='c'", "dalsegno='s'", "coda='c'"].map(sound),
        [segno.clone(), words("To Coda"), words("D.S. al Coda"), coda.clone() + "*"],
        [segno, coda.clone(), words("Dal Segno al Coda"), coda + "*"],
    ] {
        let [segno, leave, jump, coda] = signs.each_ref().map(String::as_str);
        let coda = format!("{coda}{OPEN}{CLOSE}");
        assert_eq!(form(&["", segno, leave, "", jump, &coda]), "ABCDEBCFF");
    }
    let lost = read("a.xml", score(&[&[note("C4", 24, "") + &words("D.S.")]])).unwrap();
    assert_says(&lost.warnings[0], "the D.S. in bar 1 has no segno");
}

#[test]
fn a_repeat_goes_back_to_the_tempo_that_it_began_in() {
    let slow = words("Lento q = 60") + &note("D4", 24, "") + CLOSE;
    let bars = [direction("", "tempo='240'") + &note("C4", 24, ""), slow];
    assert_eq!(onsets(&notes(&bars)), [(0, 60), (500, 62), (2500, 60), (3000, 62)]);
}

#[test]
fn dynamics_hairpins_and_stresses_set_the_velocity() {
    let mark = |name| direction(&format!("<dynamics><{name}/></dynamics>"), "");
    let hairpin = |kind| direction(&format!("<wedge type='{kind}'/>"), "");
    let beat = note("C4", 12, "");
    let bars = [
        [mark("p"), hairpin("crescendo"), beat.repeat(2), hairpin("stop")].concat(),
        [mark("f"), beat.clone(), mark("sfz"), beat.clone()].concat(),
        beat,
    ];
    let velocities: Vec<u8> = notes(&bars).iter().map(|note| note.velocity).collect();
    assert_eq!(velocities, [49, 73, 96, 124, 96]);
}

#[test]
fn grace_notes_come_before_the_beat_and_cues_are_silent() {
    let graces = note("D4", 0, "<grace/>") + &note("E4", 0, "<grace slash='yes'/>");
    let bars = [note("C4", 12, "") + &graces + &note("F4", 6, "") + &note("G4", 6, "<cue/>")];
    assert_eq!(onsets(&notes(&bars)), [(0, 60), (370, 62), (435, 64), (500, 65)]);
}

#[test]
fn the_scene_has_the_pedal_and_each_verse_in_its_turn() {
    let sung = |syllabic, [first, second]: [&str; 2]| {
        let verse = |number, text| {
            format!(
                "<lyric number='{number}'><syllabic>{syllabic}</syllabic><text>{text}</text></lyric>"
            )
        };
        verse("part1verse1", first) + &verse("part1verse2", second)
    };
    let pedal = |kind| direction(&format!("<pedal type='{kind}'/>"), "");
    let bar = [
        pedal("start"),
        note("C4", 12, &sung("begin", ["Ri", "Wa"])),
        pedal("stop"),
        note("D4", 12, &sung("end", ["ver", "ter"])),
        CLOSE.to_owned(),
    ];
    let scene = open_file("a.musicxml", score(&[&[bar.concat()]]).as_bytes()).unwrap();
    let score = scene.presentation.score;
    let lyrics: Vec<_> = score.lyrics.iter().map(|it| (it.time, it.text.as_str())).collect();
    assert_eq!(lyrics, [(0.0, "Ri"), (0.5, "ver "), (1.0, "Wa"), (1.5, "ter ")]);
    assert_eq!(score.pedal, [(1, 0.0, 0.5), (1, 1.0, 1.5)]);
}

#[test]
fn every_way_of_saving_a_score_gives_the_same_song() {
    let plain = score(&[&[note("C4", 24, ""), note("D4", 24, "")]]).replace("Piano", "Flûte");
    let wanted = read("a.musicxml", &plain).unwrap();
    let wide = format!("\u{FEFF}{}", plain.replace("UTF-8", "UTF-16"));
    let wide: Vec<u8> = wide.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let latin: Vec<u8> = plain.replace("UTF-8", "ISO-8859-1").chars().map(|it| it as u8).collect();
    let timewise = (plain.replace("partwise", "timewise").replace("<part id='P0'>", ""))
        .replace("</part>", "")
        .replace("'1'>", "'1'><part id='P0'>")
        .replace("'2'>", "'2'><part id='P0'>")
        .replace("</measure>", "</part></measure>");
    for (name, bytes) in [
        ("a.XML", wide),
        ("no extension", latin),
        ("a.xml", timewise.into_bytes()),
        ("a.MXL", compressed(plain.as_bytes())),
    ] {
        assert_eq!(read(name, bytes).unwrap(), wanted, "{name}");
    }
}

#[test]
fn a_bad_score_is_refused_with_its_cause() {
    let good = score(&[&[note("C4", 24, ""), note("D4", 24, "")]]);
    let endless = note("C4", 24, "") + &CLOSE.replace("/>", " times='4000000000'/>");
    let crowded = note("C4", 0, "").repeat(100) + &CLOSE.replace("/>", " times='50000'/>");
    // The size of the first file, as the archive's directory states it.
    let stating = |size: u32| {
        let mut archive = compressed(good.as_bytes());
        let entry = archive.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
        archive[entry + 24..][..4].copy_from_slice(&size.to_le_bytes());
        archive
    };
    for (bytes, words) in [
        (good.as_bytes()[..300].to_vec(), "damaged or cut off"),
        (compressed(good.as_bytes())[..200].to_vec(), "cannot be unpacked"),
        (stating(4_000_000_000), "unpacks to more than the limit"),
        (stating(10), "cannot be unpacked"),
        (b"<html></html>".to_vec(), "not a MusicXML score"),
        (b"<!DOCTYPE a [<!ENTITY b 'c'>]><score-partwise/>".to_vec(), "XML entities"),
        (
            good.replace(">D<", ">H<").into_bytes(),
            "bar 2 of part \"Piano\" has \"H\" as its <step>",
        ),
        (
            score(&[&[endless]]).into_bytes(),
            "repeats have not finished after 100000 bars, at bar 1",
        ),
        (score(&[&[crowded]]).into_bytes(), "more than 2000000 notes"),
        (score(&[&[String::new()]]).into_bytes(), "it has no notes"),
    ] {
        assert_says(open_file("a.mxl", &bytes).unwrap_err(), words);
    }
}
