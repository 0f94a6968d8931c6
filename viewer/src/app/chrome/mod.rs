//! All that the window draws over the scene: the bar, the cards, the notices and the sheets.
//!
//! Lengths here are in points, which [`Chrome::px`] turns into pixels.

mod bar;
mod card;
mod clock;
mod gallery;
mod help;
mod hotspots;
mod icons;
mod inspectors;
mod lookup_plot;
mod masses;
mod notices;
mod surface;
mod tooltip;

pub(super) use bar::bar;
pub(super) use card::Column;
use clock::clock;
pub(super) use gallery::Gallery;
pub(super) use help::help;
pub(super) use hotspots::Hotspots;
use hotspots::Spot;
pub(super) use inspectors::{audit_card, marble_card, sources_card};
pub(super) use lookup_plot::{lookup_card, lookup_contacts};
pub(super) use masses::masses;
pub(super) use notices::{Notices, export_progress, progress};
use surface::MARGIN;
pub(super) use surface::{BAR_HEIGHT, Chrome};
