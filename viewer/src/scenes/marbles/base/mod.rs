//! What stands under the board: keys, bins, both, or neither.

mod bins;
mod keyboard;

use retrograde_core::{Finish, Take};
use retrograde_show::{Presentation, look};

pub(super) use bins::Bins;
pub(super) use keyboard::Keyboard;

use crate::draw::Rgba;

/// What stands under the board.
pub(super) enum Base {
    Keyboard(Keyboard),
    Bins(Bins),
    /// Keys that marbles fall through, with bins far below.
    Finale(Keyboard, Bins),
    /// The bars of a solo, with the colour of each.
    Bars(Vec<Rgba>),
    /// Targets that are not keys.
    Pads,
    /// Nothing: the targets are points in mid-air.
    Air,
}

impl Base {
    /// That of `take`. Any curve of what chance expects is worked out from the take `solved`.
    pub fn of(take: &Take, solved: &Take, presentation: &Presentation) -> Self {
        let bins = |targets, floor| {
            let has_curve = presentation.look.bell_curve && !presentation.picture;
            Bins::new(take, targets, floor, has_curve.then_some(solved))
        };
        match take.finish {
            Finish::Bins { floor } => Self::Bins(bins(&take.targets, floor)),
            Finish::Finale { floor } => {
                let keys = take.targets.iter().take_while(|key| key.pitch.is_some()).count();
                let (keys, mouths) = take.targets.split_at(keys);
                match Keyboard::of(keys) {
                    Some(keyboard) => Self::Finale(keyboard, bins(mouths, floor)),
                    None => Self::Bins(bins(mouths, floor)),
                }
            }
            Finish::Solo => {
                let colours = look::colours_of_targets(take, presentation);
                Self::Bars(colours.into_iter().map(Rgba::from).collect())
            }
            Finish::Formation | Finish::Swarm { .. } => Self::Air,
            _ => Keyboard::of(&take.targets).map_or(Self::Pads, Self::Keyboard),
        }
    }

    pub fn bins(&self) -> Option<&Bins> {
        if let Self::Bins(bins) | Self::Finale(_, bins) = self { Some(bins) } else { None }
    }

    pub fn keyboard(&self) -> Option<&Keyboard> {
        if let Self::Keyboard(keys) | Self::Finale(keys, _) = self { Some(keys) } else { None }
    }
}
