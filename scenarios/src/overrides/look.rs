//! The overrides of the `look` and `export` sections.

use retrograde_show::look::{Asset, Look};
use retrograde_show::output::ExportSettings;

use super::Overrides;

impl Overrides {
    pub(super) fn change_look(&self, look: &mut Look) {
        look.theme = self.theme.unwrap_or(look.theme);
        look.colour_by = self.colour_by.unwrap_or(look.colour_by);
        look.camera = self.camera.unwrap_or(look.camera);
        look.note_names = self.note_names.unwrap_or(look.note_names);
        look.keys = self.keys.or(look.keys);
        look.background = self.background.clone().or(look.background.take());
        look.logo = self.logo.as_ref().map(Asset::named).or(look.logo.take());
        look.font = self.font.as_ref().map(Asset::named).or(look.font.take());
        if let Some(palette) = &self.palette {
            look.palette.clone_from(palette);
        }
        for (words, given) in [
            (&mut look.title, &self.title),
            (&mut look.subtitle, &self.subtitle),
            (&mut look.end_card, &self.end_card),
        ] {
            // Empty words take away those that the scene has.
            if let Some(given) = given {
                *words = Some(given.clone()).filter(|given| !given.is_empty());
            }
        }
    }

    pub(super) fn change_export(&self, export: &mut ExportSettings) {
        export.size = self.size.unwrap_or(export.size);
        export.quality = self.quality.unwrap_or(export.quality);
        export.encoder = self.encoder.unwrap_or(export.encoder);
    }

    /// Whether they ask for other colours than those that a take's marbles were saved with.
    pub(crate) fn repaints(&self) -> bool {
        self.theme.is_some() || self.colour_by.is_some() || self.palette.is_some()
    }
}
