//! Reads the pictures and the font that a look names, and checks its words.

use std::path::Path;

use retrograde_show::Presentation;
use retrograde_show::look::{Asset, Background, Bitmap, Look, MOST_LETTERS};
use retrograde_show::pixels::{Decoded, PixelsError, RgbaImage, resized};
use retrograde_show::text::{Face, Font, Typeface};

use crate::error::{Problem, SceneError};
use crate::import::file::{self, Kind};

/// The least side at which a drawing is made into pixels. A take keeps those, and may be exported
/// in a larger frame than it was solved for.
const DRAWING_SIDE: u32 = 1920;

/// The longest side that is kept of a picture for marbles, which is as large as one is ever seen.
const MARBLE_SIDE: u32 = 512;

/// The side at which a drawing is made into pixels, for a frame of this size.
pub(super) fn drawing_side((width, height): (u32, u32)) -> u32 {
    width.max(height).max(DRAWING_SIDE)
}

/// A file of the look that cannot be used.
pub(super) struct Unusable {
    /// The field that names it.
    pub field: &'static str,
    pub error: SceneError,
}

/// Fills in the content of each file that can be read, adds warnings, and gives the other files.
pub(super) fn read(presentation: &mut Presentation, warnings: &mut Vec<String>) -> Vec<Unusable> {
    let Presentation { look, files, export, .. } = presentation;
    let side = drawing_side(export.size);
    let mut picture = |path: &Path,
                       decode: fn(&[u8], u32) -> Result<Decoded, PixelsError>|
     -> Result<Bitmap, Problem> {
        let bytes = file::read_as(files, path, Kind::Picture)?;
        let Decoded { pixels, warnings: left_out, .. } = decode(&bytes, side)?;
        warnings.extend(left_out.iter().map(|line| format!("{}: {line}", path.display())));
        Ok(Bitmap::new(pixels.dimensions(), pixels.into_raw())
            .ok_or("the picture has no pixels")?)
    };
    let background = match &mut look.background {
        Some(Background::Picture(asset)) => Some(asset),
        _ => None,
    };
    let mut outcomes = vec![
        ("look.background", fill(background, |path| picture(path, Decoded::new))),
        ("look.logo", fill(look.logo.as_mut(), |path| picture(path, Decoded::trimmed))),
        (
            "look.font",
            fill(look.font.as_mut(), |path| Ok(Font::from_bytes(file::read_font(files, path)?)?)),
        ),
    ];
    let font = look.font.as_ref().and_then(|font| font.content.as_ref());
    let typeface = Typeface::new(Face::Bold).led_by(font);
    let by_track = look.track_pictures.values_mut().map(|it| ("look.track_pictures", it));
    let for_all = look.marble_picture.iter_mut().map(|it| ("look.marble_picture", it));
    for (field, worn) in for_all.chain(by_track) {
        let sign = worn.sign().map(str::to_owned);
        let load = |path: &Path| match sign {
            Some(sign) => drawn_sign(&sign, &typeface),
            None => picture(path, Decoded::trimmed).map(shrunk),
        };
        outcomes.push((field, fill(Some(&mut worn.0), load)));
    }
    warnings.extend(word_warnings(look));
    let unusable =
        |(field, outcome): (_, Result<(), _>)| Some(Unusable { field, error: outcome.err()? });
    outcomes.into_iter().filter_map(unusable).collect()
}

fn fill<T>(
    asset: Option<&mut Asset<T>>,
    load: impl FnOnce(&Path) -> Result<T, Problem>,
) -> Result<(), SceneError> {
    let Some(Asset { path, content: content @ None }) = asset else { return Ok(()) };
    *content = Some(load(path).map_err(|problem| SceneError::new(path.display(), problem))?);
    Ok(())
}

/// An emoji in its own colours, or letters in white.
fn drawn_sign(sign: &str, typeface: &Typeface) -> Result<Bitmap, Problem> {
    let line = typeface.shape(sign);
    if !line.missing.is_empty() {
        return Err(
            "no font has this sign: name a picture, or set `font` to one that has it".into()
        );
    }
    let ink = line.coverage(0.5 * f64::from(MARBLE_SIDE), (0.0, 0.0));
    let pixel = |(index, &alpha): (usize, &u8)| {
        let coloured = ink.colours.get(index).filter(|colour| colour[3] > alpha);
        coloured.copied().unwrap_or([u8::MAX, u8::MAX, u8::MAX, alpha])
    };
    let pixels = ink.alpha.iter().enumerate().flat_map(pixel).collect();
    Ok(Bitmap::new((ink.width as u32, ink.height as u32), pixels)
        .ok_or("there is nothing to see: name a picture or an emoji")?)
}

/// A picture with no more pixels than a marble can show.
fn shrunk(picture: Bitmap) -> Bitmap {
    let (width, height) = picture.size();
    let scale = f64::from(MARBLE_SIDE) / f64::from(width.max(height));
    let [across, down] = [width, height].map(|side| (f64::from(side) * scale).ceil() as u32);
    RgbaImage::from_raw(width, height, picture.pixels().to_vec())
        .filter(|_| scale < 1.0)
        .and_then(|whole| Bitmap::new((across, down), resized(&whole, across, down).into_raw()))
        .unwrap_or(picture)
}

/// A warning for words that cannot be shown as they were written.
fn word_warnings(look: &Look) -> Vec<String> {
    /// The missing letters that a warning lists.
    const LISTED: usize = 8;
    let typeface =
        Typeface::new(Face::Regular).led_by(look.font.as_ref().and_then(|it| it.content.as_ref()));
    let mut warnings = Vec::new();
    let fixed =
        [("title", &look.title), ("subtitle", &look.subtitle), ("end card", &look.end_card)];
    let captions = look.captions.0.iter().map(|caption| ("caption", Some(&caption.words)));
    for (name, words) in fixed.map(|(name, it)| (name, it.as_ref())).into_iter().chain(captions) {
        let Some(words) = words else { continue };
        let shown = Look::shown(words);
        if shown.len() < words.len() {
            warnings.push(format!("only the first {MOST_LETTERS} letters of the {name} are shown"));
        }
        let missing = typeface.shape(shown).missing;
        let listed: Vec<_> = missing
            .iter()
            .take(LISTED)
            .map(|&it| format!("{it} (U+{:04X})", u32::from(it)))
            .collect();
        if !missing.is_empty() {
            let more = if missing.len() > LISTED { " and more" } else { "" };
            warnings.push(format!(
                "no font has {}{more} of the {name}, so a box is drawn: set `font` to one that does",
                listed.join(", ")
            ));
        }
    }
    warnings
}
