//! A finale: a song's marbles fall on through the keys, and pile up into a picture or words.

use image::Rgba;
use retrograde_core::{BoardSpec, Ending, EndingError, Goal, Target};
use retrograde_show::look::Colour;
use retrograde_show::pixels::RgbaImage;

use super::draft::Draft;
use crate::format::{Fault, FinaleSettings};
use crate::import::board::blend;
use crate::import::file::Kind;
use crate::import::picture::{Mosaic, Picture, columns_for};
use crate::import::text::Words;

/// The fewest marbles that make any picture at all: 6 by 6.
const FEWEST_NOTES: usize = 36;

/// The fewest that show a logo or a face: about 24 by 24, the size of a small icon.
const LEGIBLE_NOTES: usize = 576;

/// The most piles for each row, and the reverse. A longer picture is squeezed.
const LONGEST_PICTURE: f64 = 12.0;

/// The colour of words, and of their backing from left to right.
const INK: Colour = Colour([0xff, 0xf3, 0xc4]);
const BACKING: [(f64, Colour); 3] = [
    (0.0, Colour([0x14, 0x5c, 0xd6])),
    (0.5, Colour([0x62, 0x2f, 0xd0])),
    (1.0, Colour([0xb8, 0x1f, 0x7c])),
];

#[derive(Debug, thiserror::Error)]
enum FinaleError {
    #[error("give the finale either a `file` or a `text`")]
    FileOrText,
    #[error(
        "the song has {0} notes, which is too few for a picture, since each is one marble: \
         a logo or a face needs about {LEGIBLE_NOTES}"
    )]
    TooFewNotes(usize),
}

impl Draft<'_> {
    /// Reads what a song of so many `notes` is to end in, if anything.
    pub(super) fn read_finale(&mut self, notes: usize) -> Result<(), Fault> {
        let Some(FinaleSettings { file, text, backing, ink }) = self.finale.take() else {
            return Ok(());
        };
        let mosaic = match (file, text) {
            (None, Some(text)) => {
                let words = Words::new(&text, self.font());
                let ink =
                    words.and_then(|it| it.piles(notes, self.spec.aspect, ink.unwrap_or(INK)));
                lettered(&ink.map_err(|error| Fault::new("finale.text", error))?, backing)
            }
            (Some(file), None) => {
                let parse = |bytes: &[u8]| Ok(Picture::read(bytes)?);
                let picture = self.read("finale.file", &file, Kind::Picture, parse)?;
                self.picture_of(notes, picture, backing)?
            }
            _ => return Err(Fault::new("finale", FinaleError::FileOrText)),
        };
        self.presentation.picture = true;
        self.mosaic = Some(mosaic);
        Ok(())
    }

    fn picture_of(
        &mut self,
        notes: usize,
        picture: Picture,
        backing: Option<Colour>,
    ) -> Result<Mosaic, Fault> {
        if notes < FEWEST_NOTES {
            return Err(Fault::new("finale", FinaleError::TooFewNotes(notes)));
        }
        let aspect = picture.aspect().clamp(LONGEST_PICTURE.recip(), LONGEST_PICTURE);
        let columns = columns_for(notes, aspect);
        let rows = notes.div_ceil(columns);
        self.warnings.extend(picture.warnings.iter().map(|it| format!("the finale: {it}")));
        if notes < LEGIBLE_NOTES.min(picture.area()) {
            self.warnings.push(format!(
                "its {notes} notes make a picture of only {columns} by {rows} marbles, too few for \
                 more than a simple sign to be legible; a logo or a face needs about {LEGIBLE_NOTES}"
            ));
        }
        Ok(picture.rectangle(columns as u32, rows as u32, backing))
    }

    /// A song's ending: keys that marbles rebound from, or that they fall through in a finale.
    pub(super) fn on_keys(
        &self,
        spec: &BoardSpec,
        targets: &[Target],
        goals: &[Goal],
    ) -> Result<Ending, EndingError> {
        let (targets, goals) = (targets.to_vec(), goals.to_vec());
        match &self.mosaic {
            Some(it) => Ending::finale(spec, targets, goals, it.piles.len(), it.rows()),
            None => Ending::keys(spec, targets, goals),
        }
    }
}

/// The `ink` of some words, laid over their backing.
fn lettered(ink: &RgbaImage, backing: Option<Colour>) -> Mosaic {
    Mosaic::of(&RgbaImage::from_fn(ink.width(), ink.height(), |x, y| {
        let Rgba([red, green, blue, alpha]) = ink[(x, y)];
        let across = f64::from(x) / f64::from(ink.width());
        let ground = backing.or(blend(&BACKING, across)).unwrap_or(INK);
        let Colour([red, green, blue]) =
            ground.towards(Colour([red, green, blue]), f64::from(alpha) / 255.0);
        Rgba([red, green, blue, u8::MAX])
    }))
}
