//! A finale: a song's marbles fall on through the keys, and pile up into a picture or words.
//!
//! If they are too few for it, silent marbles make up the rest.

use image::{Rgba, imageops};
use retrograde_core::{BIN_WIDTH, BoardSpec, Ending, EndingError, Goal, Target};
use retrograde_show::look::Colour;
use retrograde_show::pixels::RgbaImage;

use super::draft::Draft;
use crate::format::{Fault, FinaleSettings};
use crate::import::board::blend;
use crate::import::file::Kind;
use crate::import::picture::{Mosaic, Picture, columns_for};
use crate::import::text::{LetteringError, Words};

/// The fewest marbles that show a logo or a face: 24 by 24, the size of a small icon.
const LEGIBLE_SIDE: usize = 24;
const LEGIBLE: usize = LEGIBLE_SIDE * LEGIBLE_SIDE;

/// The fewest marbles for each note, where silent ones fill the picture. Those that play land where they
/// will, and this leaves them room in the bins under the busiest keys.
const MARBLES_A_NOTE: usize = 3;

/// The most marbles that a tall picture gets so as to be of a legible width.
const MOST_FOR_WIDTH: usize = 3 * LEGIBLE;

/// The most piles for each row, and the reverse. A longer picture is squeezed.
const LONGEST_PICTURE: f64 = 12.0;

/// The columns for each row past which words are a strip.
const STRIP: u32 = 4;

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
}

impl Draft<'_> {
    /// Reads what a song of so many `notes` is to end in, if anything.
    pub(super) fn read_finale(&mut self, notes: usize) -> Result<(), Fault> {
        let Some(FinaleSettings { file, text, backing, ink }) = self.finale.take() else {
            return Ok(());
        };
        let mosaic = match (file, text) {
            (None, Some(text)) => {
                let (aspect, ink) = (self.spec.aspect, ink.unwrap_or(INK));
                let ink =
                    Words::new(&text, self.font()).and_then(|it| spelt(&it, notes, aspect, ink));
                let ink = ink.map_err(|error| Fault::new("finale.text", error))?;
                lettered(&ink, backing)
            }
            (Some(file), None) => {
                let parse = |bytes: &[u8]| Ok(Picture::read(bytes)?);
                let picture = self.read("finale.file", &file, Kind::Picture, parse)?;
                let warnings = picture.warnings.iter().map(|it| format!("the finale: {it}"));
                self.warnings.extend(warnings);
                let (columns, rows) = grid(notes, picture.aspect());
                picture.rectangle(columns as u32, rows as u32, backing)
            }
            _ => return Err(Fault::new("finale", FinaleError::FileOrText)),
        };
        self.presentation.picture = true;
        self.mosaic = Some(mosaic);
        Ok(())
    }

    /// A song's ending: keys that marbles rebound from, or that they fall through in a finale.
    pub(super) fn on_keys(
        &self,
        spec: &BoardSpec,
        targets: &[Target],
        goals: &[Goal],
    ) -> Result<Ending, EndingError> {
        let (targets, goals) = (targets.to_vec(), goals.to_vec());
        let Some(mosaic) = &self.mosaic else { return Ending::keys(spec, targets, goals) };
        let (columns, rows) = (mosaic.piles.len(), mosaic.rows());
        // A song with enough notes leaves no more than part of the top row empty.
        if goals.len().div_ceil(columns.max(1)) < rows {
            Ending::filled_finale(spec, targets, goals, columns, rows)
        } else {
            Ending::finale(spec, targets, goals, columns, rows)
        }
    }
}

/// The marbles to aim at, where silent ones join those of so many `notes`.
fn filled_count(notes: usize) -> usize {
    LEGIBLE.max(MARBLES_A_NOTE * notes)
}

/// The columns and the rows of a picture of the shape `aspect`, at the end of so many `notes`.
fn grid(notes: usize, aspect: f64) -> (usize, usize) {
    let aspect = aspect.clamp(LONGEST_PICTURE.recip(), LONGEST_PICTURE);
    if notes >= LEGIBLE {
        let columns = columns_for(notes, aspect);
        return (columns, notes.div_ceil(columns));
    }
    let narrowest = LEGIBLE_SIDE.min(columns_for(MOST_FOR_WIDTH, aspect));
    let columns = columns_for(filled_count(notes), aspect).max(narrowest);
    (columns, (columns as f64 * BIN_WIDTH / aspect).round() as usize)
}

/// The ink of `words` at the end of so many `notes`, with a pixel for each marble.
fn spelt(
    words: &Words,
    notes: usize,
    aspect: f64,
    ink: Colour,
) -> Result<RgbaImage, LetteringError> {
    let piles = |marbles: usize| words.piles(marbles, aspect, ink);
    if let Some(spelt) = (notes >= LEGIBLE).then(|| piles(notes).ok()).flatten() {
        return Ok(spelt);
    }
    let spelt = match piles(filled_count(notes)) {
        Err(LetteringError::TooFewMarbles { needed }) => piles(needed)?,
        spelt => spelt?,
    };
    // A long strip is small in any frame, so it is worth twice the marbles if those break it into lines.
    let is_strip = spelt.width() > STRIP * spelt.height();
    let wrapped = is_strip.then(|| piles(2 * filled_count(notes)).ok()).flatten();
    let spelt = wrapped.filter(|it| it.width() < spelt.width()).unwrap_or(spelt);
    // A narrow word gets backing at its sides, and is made smaller to leave marbles for that.
    let rows = (filled_count(notes) / LEGIBLE_SIDE) as f64;
    let shrunk = filled_count(notes) as f64 * (rows / f64::from(spelt.height())).powi(2);
    let is_narrow = spelt.width() < LEGIBLE_SIDE as u32;
    let spelt = is_narrow.then(|| piles(shrunk as usize).ok()).flatten().unwrap_or(spelt);
    let mut wide = RgbaImage::new(spelt.width().max(LEGIBLE_SIDE as u32), spelt.height());
    let margin = (wide.width() - spelt.width()) / 2;
    imageops::replace(&mut wide, &spelt, margin.into(), 0);
    Ok(wide)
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
