//! The one description of the picture: a pure function of a show, a time and a view.
//!
//! Shapes of one kind are drawn together, which the window paints in one call.
//!
//! Between the ground and the logo it comes in layers: the backdrop, the action and the title.
//! The exporter paints the backdrop again only when the camera moves.

mod base;
mod bins;
mod board;
pub(super) mod board_art;
mod bodies;
mod camera;
mod case;
mod flashes;
mod hopper_shape;
mod hoppers;
#[cfg(feature = "window")]
mod inspection;
mod keys;
mod layers;
mod moment;
mod remarks;
mod solid;
mod stage;
mod strikes;
mod title;
mod worn;

#[cfg(feature = "window")]
pub(crate) use bodies::source_colour;
pub(crate) use camera::View;
pub(crate) use moment::Moment;
pub(crate) use solid::build;
pub(crate) use stage::Stage;
pub(crate) use title::Shelter;
