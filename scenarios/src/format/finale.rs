//! The `finale` section: what a song's marbles pile up into.

use std::path::PathBuf;

use retrograde_show::look::Colour;
use retrograde_show::settings::Need::{Finale, Set};

retrograde_show::settings! {
    #[derive(Clone, Debug)]
    pub(crate) struct FinaleSettings as "finale" {
        /// A picture to end in. The song's marbles fall on through the keys, and pile up into it.
        file: Option<PathBuf> = None
            => flag_as("finale").control("Finale").replaces(&["finale.text"]);
        /// Words to end in, in place of a picture.
        text: Option<String> = None
            => flag_as("finale-text").control("Or a finale in words").replaces(&["finale.file"]);
        /// The colour of the marbles behind a logo or words.
        backing: Option<Colour> = None
            => unset("one that contrasts").flag().control("Colour behind the finale").needs(Finale);
        /// The colour of the words.
        ink: Option<Colour> = None => unset("cream").needs(Set("finale.text"));
    }
}
