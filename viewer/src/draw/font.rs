//! The embedded typefaces, and where their letters go.

use std::sync::LazyLock;

use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::{FontRef, GlyphId, MetadataProvider, charmap::Charmap};

/// A typeface of the DejaVu family, which has ♯, ♭, π, arrows and most alphabets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Face {
    Regular,
    Bold,
    /// For numbers that change.
    Mono,
    /// For titles.
    Serif,
}

struct Metrics {
    letters: Charmap<'static>,
    advances: GlyphMetrics<'static>,
}

static METRICS: LazyLock<[Metrics; 4]> = LazyLock::new(|| {
    Face::ALL.map(|face| {
        let font = FontRef::new(face.file()).expect("the embedded fonts are valid");
        let advances = font.glyph_metrics(Size::new(MEASURED_AT), LocationRef::default());
        Metrics { letters: font.charmap(), advances }
    })
});

/// The size at which advances are read: DejaVu's own grid, so that none is rounded.
const MEASURED_AT: f32 = 2048.0;

impl Face {
    pub const ALL: [Self; 4] = [Self::Regular, Self::Bold, Self::Mono, Self::Serif];

    /// The TrueType file.
    pub fn file(self) -> &'static [u8] {
        match self {
            Self::Regular => dejavu::sans::regular(),
            Self::Bold => dejavu::sans::bold(),
            Self::Mono => dejavu::sans_mono::regular(),
            Self::Serif => dejavu::serif::regular(),
        }
    }

    /// Whether it has every letter of `text`.
    pub fn covers(self, text: &str) -> bool {
        text.chars().all(|letter| {
            letter.is_whitespace() || METRICS[self as usize].letters.map(letter).is_some()
        })
    }

    /// A letter's glyph, and how far it moves the pen at a size of one pixel.
    pub fn glyph(self, letter: char) -> (GlyphId, f64) {
        let metrics = &METRICS[self as usize];
        let glyph = metrics.letters.map(letter).unwrap_or_default();
        (glyph, f64::from(metrics.advances.advance_width(glyph).unwrap_or(0.0) / MEASURED_AT))
    }
}
