//! The flags of the commands that present a scene.

use retrograde_scenarios::Overrides;

use super::look::LookArgs;
use super::sound::SoundArgs;

#[derive(clap::Args)]
pub struct StyleArgs {
    #[command(flatten)]
    look: LookArgs,

    #[command(flatten)]
    sound: SoundArgs,
}

impl StyleArgs {
    /// `overrides`, with these flags added.
    pub fn added_to(&self, mut overrides: Overrides) -> Overrides {
        self.look.apply(&mut overrides);
        self.sound.apply(&mut overrides);
        overrides
    }
}
