//! The overrides of the `look` section.

use retrograde_show::look::Look;

use super::Overrides;

impl Overrides {
    pub(super) fn change_look(&self, look: &mut Look) {
        look.theme = self.theme.unwrap_or(look.theme);
        look.colour_by = self.colour_by.unwrap_or(look.colour_by);
        look.title = self.title.clone().or(look.title.take());
    }
}
