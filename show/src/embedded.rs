//! The pictures and the font of a look, as a take carries them.
//!
//! A picture is stored as the pixels that are shown, and not as its file, which may also hold the
//! place where it was taken, hidden layers or the names of folders.

use std::collections::BTreeMap;
use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::ImageFormat;
use serde::{Deserialize, Serialize};

use crate::look::{Asset, Background, Bitmap, Look};
use crate::pixels::{Decoded, RgbaImage, resized};
use crate::text::Font;

/// The shorter side that a picture is scaled down to, unless the frame needs more: that of 4K.
const SHORTER_SIDE: u32 = 2160;

/// Each file in base64: PNG for the pictures, and the font as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Embedded {
    #[serde(skip_serializing_if = "Option::is_none")]
    background: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    logo: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    font: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    marble_picture: Option<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    track_pictures: BTreeMap<u16, String>,
}

impl Embedded {
    /// What `look` has read, in enough detail for a `frame` of this size.
    pub fn of(look: &Look, frame: (u32, u32)) -> Self {
        let picture = |asset: &Asset<Bitmap>| {
            Some(BASE64_STANDARD.encode(png(asset.content.as_ref()?, frame)?))
        };
        let font = look.font.as_ref().and_then(|font| font.content.as_ref());
        Self {
            background: match &look.background {
                Some(Background::Picture(asset)) => picture(asset),
                _ => None,
            },
            logo: look.logo.as_ref().and_then(picture),
            font: font.map(|font| BASE64_STANDARD.encode(font.file().as_bytes())),
            marble_picture: look.marble_picture.as_ref().and_then(|it| picture(&it.0)),
            track_pictures: (look.track_pictures.iter())
                .filter_map(|(&track, it)| Some((track, picture(&it.0)?)))
                .collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Gives `look` the contents of its files. The error is the name of one that is damaged.
    pub fn restore(mut self, look: &mut Look) -> Result<(), &'static str> {
        let picture = |bytes: Vec<u8>| {
            let pixels = Decoded::new(&bytes, SHORTER_SIDE).ok()?.pixels;
            Bitmap::new(pixels.dimensions(), pixels.into_raw())
        };
        if let Some(Background::Picture(asset)) = &mut look.background {
            fill(Some(asset), self.background, picture).ok_or("background")?;
        }
        fill(look.logo.as_mut(), self.logo, picture).ok_or("logo")?;
        let worn = look.marble_picture.as_mut().map(|it| &mut it.0);
        fill(worn, self.marble_picture, picture).ok_or("marble_picture")?;
        for (track, worn) in &mut look.track_pictures {
            let stored = self.track_pictures.remove(track);
            fill(Some(&mut worn.0), stored, picture).ok_or("track_pictures")?;
        }
        fill(look.font.as_mut(), self.font, |bytes| Font::from_bytes(bytes).ok()).ok_or("font")
    }
}

/// `None` if there is `stored` text for the asset, and it cannot be read.
fn fill<T>(
    asset: Option<&mut Asset<T>>,
    stored: Option<String>,
    read: impl Fn(Vec<u8>) -> Option<T>,
) -> Option<()> {
    if let Some((asset, stored)) = asset.zip(stored) {
        asset.content = Some(read(BASE64_STANDARD.decode(stored).ok()?)?);
    }
    Some(())
}

/// A picture as a PNG file, in enough detail for a `frame` of this size.
pub(crate) fn png(picture: &Bitmap, frame: (u32, u32)) -> Option<Vec<u8>> {
    let (width, height) = picture.size();
    let mut pixels = RgbaImage::from_raw(width, height, picture.pixels().to_vec())?;
    let share = |wanted: u32, own: u32| f64::from(wanted) / f64::from(own);
    let scale = share(SHORTER_SIDE, width.min(height))
        .max(share(frame.0, width))
        .max(share(frame.1, height));
    if scale < 1.0 {
        let [width, height] = [width, height].map(|side| (f64::from(side) * scale).round() as u32);
        pixels = resized(&pixels, width, height);
    }
    // What was erased from a picture often lives on in the colours of its clear pixels.
    pixels.pixels_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| pixel.0 = [0; 4]);
    let mut file = Cursor::new(Vec::new());
    pixels.write_to(&mut file, ImageFormat::Png).ok()?;
    Some(file.into_inner())
}
