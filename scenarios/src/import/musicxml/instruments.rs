//! Who plays a part, in General MIDI's terms.

use std::collections::BTreeMap;

use roxmltree::Node;

use super::markup::Element;

/// The General MIDI program for a word in an instrument's name, for a score that gives none. The
/// first that fits counts, so an English horn is no horn and a bassoon is no bass.
#[rustfmt::skip]
const PROGRAMS: [(&str, u8); 36] = [
    ("piano", 0), ("harpsichord", 6), ("celesta", 8), ("glockenspiel", 9), ("vibraphone", 11),
    ("marimba", 12), ("xylophone", 13), ("organ", 19), ("accordion", 21), ("piccolo", 72),
    ("flute", 73), ("recorder", 74), ("oboe", 68), ("english", 69), ("clarinet", 71),
    ("bassoon", 70), ("sax", 65), ("trumpet", 56), ("trombone", 57), ("tuba", 58), ("horn", 60),
    ("timpani", 47), ("harp", 46), ("violin", 40), ("viola", 41), ("cello", 42), ("contrabass", 43),
    ("double bass", 43), ("voice", 52), ("soprano", 52), ("alto", 52), ("tenor", 52),
    ("bass guitar", 33), ("guitar", 24), ("bass", 32), ("strings", 48),
];

/// The drums of a kit by where they are drawn on the staff, for a score that does not name them.
const KIT: [(&str, u8); 9] = [
    ("D4", 44), // pedal hi-hat
    ("E4", 35), // bass drums
    ("F4", 36),
    ("A4", 43), // toms
    ("D5", 47),
    ("E5", 50),
    ("F5", 51), // ride cymbal
    ("G5", 42), // hi-hat
    ("A5", 49), // crash cymbal
];
const SNARE: u8 = 38;

/// A part's entry in the list of parts.
#[derive(Default)]
pub(super) struct Instrument {
    pub name: String,
    pub program: u8,
    /// The values of its volume and pan controllers.
    pub volume: Option<u8>,
    pub pan: Option<u8>,
    /// The MIDI key of each of its drums, by `id`.
    drums: BTreeMap<String, u8>,
}

impl Instrument {
    pub fn read(entry: Node) -> Self {
        let name = entry.text_of("part-name").unwrap_or_default();
        let details = ["instrument-name", "instrument-sound"]
            .map(|it| entry.child("score-instrument").and_then(|entry| entry.text_of(it)));
        let [full_name, sound] = details.map(Option::unwrap_or_default);
        let described = format!("{name} {full_name} {sound}").to_lowercase();
        let likely = PROGRAMS.iter().find(|(word, _)| described.contains(word));

        let setting = |name| entry.all("midi-instrument").find_map(|it| it.number_of(name));
        let byte = |value: f64| value.round().clamp(0.0, 127.0) as u8;
        let drum = |it: Node| {
            Some((it.attribute("id")?.to_owned(), byte(it.number_of("midi-unpitched")? - 1.0)))
        };
        let words: Vec<&str> =
            if name.is_empty() { full_name } else { name }.split_whitespace().collect();
        let program = setting("midi-program").map(|from_one| byte(from_one - 1.0));
        Self {
            name: words.join(" ").replace(char::is_control, ""),
            program: program.or(likely.map(|&(_, program)| program)).unwrap_or(0),
            volume: setting("volume").filter(|&it| it > 0.0).map(|percent| byte(1.27 * percent)),
            pan: setting("pan").map(|degrees| byte(64.0 + 64.0 * degrees / 90.0)),
            drums: entry.all("midi-instrument").filter_map(drum).collect(),
        }
    }

    /// The MIDI key of the drum that plays a `note`.
    pub fn drum(&self, note: Node, unpitched: Node) -> u8 {
        let id = note.child("instrument").and_then(|instrument| instrument.attribute("id"));
        let named = id.map_or(self.drums.values().next(), |id| self.drums.get(id));
        let drawn =
            ["display-step", "display-octave"].map(|it| unpitched.text_of(it).unwrap_or(""));
        let usual = KIT.iter().find(|(line, _)| *line == drawn.concat()).map(|(_, key)| key);
        named.or(usual).copied().unwrap_or(SNARE)
    }
}
