//! D.C., D.S., segno, coda and Fine.
//!
//! MuseScore and Finale say what these signs do in a `<sound>`. Sibelius and Dorico often only
//! print them, so the words are read too.

use roxmltree::Node;

use super::directions::{signs, sound};
use super::markup::Element;

/// The name by which a jump finds its sign. It is empty if the sign is only printed.
pub(super) type Label = String;

/// A jump back, from the end of a bar.
pub(super) enum Jump {
    DaCapo,
    DalSegno(Label),
}

/// The signs of one bar that send the player elsewhere, or that the player is sent to.
#[derive(Default)]
pub(super) struct Signposts {
    pub jump: Option<Jump>,
    pub segno: Option<Label>,
    pub coda: Option<Label>,
    pub to_coda: Option<Label>,
    pub is_fine: bool,
    /// A coda sign that does not say whether one leaves or arrives by it, and whether it stands
    /// at the start of the bar.
    pub coda_sign: Option<bool>,
}

impl Signposts {
    pub fn read_barline(&mut self, barline: Node) {
        if barline.child("segno").is_some() {
            self.segno.get_or_insert_default();
        }
        if barline.child("coda").is_some() {
            self.coda_sign = Some(barline.attribute("location") == Some("left"));
        }
    }

    /// Reads a `<direction>` or a `<sound>`.
    pub fn read(&mut self, element: Node, is_at_start: bool) {
        if sound(element).is_some_and(|sound| self.read_sound(sound)) {
            return;
        }
        let printed = signs(element).map(|sign| match sign.tag_name().name() {
            "words" | "symbol" => sign.words(),
            name @ ("segno" | "coda") => name,
            _ => "",
        });
        self.read_words(&printed.collect::<Vec<_>>().join(" "), is_at_start);
    }

    /// Whether it has any of these signs.
    fn read_sound(&mut self, sound: Node) -> bool {
        let mut has_sign = false;
        for attribute in sound.attributes() {
            let label = attribute.value().to_owned();
            match attribute.name() {
                "dacapo" if label != "no" => self.jump = Some(Jump::DaCapo),
                "dalsegno" => self.jump = Some(Jump::DalSegno(label)),
                "segno" => self.segno = Some(label),
                "coda" => self.coda = Some(label),
                "tocoda" => self.to_coda = Some(label),
                "fine" => self.is_fine = true,
                _ => continue,
            }
            has_sign = true;
        }
        has_sign
    }

    fn read_words(&mut self, printed: &str, is_at_start: bool) {
        // The signs in Unicode, in SMuFL, and as the letters that they are in older music fonts.
        let spelt = printed
            .replace(['𝄋', '\u{E047}', '$', '%'], " segno ")
            .replace(['𝄌', '\u{E048}', 'Ø', 'Þ', 'ﬁ'], " coda ")
            .to_lowercase();
        let words = spelt.split(|letter: char| !letter.is_alphanumeric());
        let mut words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        words.dedup();
        let has = |pair: [&str; 2]| words.windows(2).any(|it| it == pair);
        let starts = |word| words.first() == Some(&word);
        match words[..] {
            _ if has(["d", "s"]) || has(["dal", "segno"]) || starts("ds") => {
                self.jump.get_or_insert(Jump::DalSegno(Label::new()));
            }
            _ if has(["d", "c"]) || has(["da", "capo"]) || starts("dc") => {
                self.jump.get_or_insert(Jump::DaCapo);
            }
            ["to" | "al" | "alla", "coda", ..] => _ = self.to_coda.get_or_insert_default(),
            ["fine"] => self.is_fine = true,
            ["segno"] => _ = self.segno.get_or_insert_default(),
            ["coda"] => self.coda_sign = Some(is_at_start),
            _ => {}
        }
    }
}
