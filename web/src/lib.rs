//! The Rust side of the web studio.
//!
//! Each of the page's workers holds one [`Session`], and sends it requests as JSON, some with a
//! file's bytes. `page/engine/protocol.ts` lists them. The work is all done by the `retrograde`
//! library. This crate adds the controls, and how each is written into a scenario's text.

mod attachments;
mod board_editor;
#[cfg(target_family = "wasm")]
mod boundary;
mod catalogue;
mod controls;
mod editing;
mod facts;
mod fields;
mod lab;
mod naming;
mod playback;
mod project;
mod refusal;
mod request;
mod site;
mod solving;
#[cfg(test)]
mod tests;

pub use request::Session;
pub use site::{Fetch, fetch_with};
