//! The control that puts a scene under one of the gallery's boards.

use retrograde::Bundled;

use super::widget::{Choice, Widget};
use crate::fields;
use crate::naming::sentence;
use crate::refusal::Refusal;

/// The gallery's scene whose picture stands for the usual board.
const PLAIN_BOARD: &str = "prelude";

/// The fields that draw a board, and those that shape the usual one.
const DRAWING: [&str; 5] = ["board.file", "board.text", "board.fills", "board.size", "board.parts"];
const LATTICE: [&str; 3] = ["board.rows", "board.peg_spacing", "board.peg_radius"];

/// The choice among the gallery's boards, for a scenario with this text.
pub(super) fn gallery(text: &str) -> Widget {
    let plain = Choice::new("", "Pegs").shown_by(PLAIN_BOARD);
    let choice = |it: &Bundled| Choice::new(it.name, sentence(it.name)).shown_by(it.name);
    // A board of the user's own is none of the options.
    let other = if drawing(text).is_empty() { "" } else { "own" };
    Widget::Pictures {
        options: [plain].into_iter().chain(drawn().map(choice)).collect(),
        value: twin(text).map_or(other, |bundled| bundled.name).to_owned(),
    }
}

/// The text under the board of the gallery's scene of this name, or with none, under the usual
/// one. Its spouts and its keys stay.
pub(super) fn choose(text: &str, name: Option<&str>) -> Result<String, Refusal> {
    let source = name.map(Bundled::named).transpose()?.map_or("()", |bundled| bundled.source);
    let lattice = LATTICE.into_iter().filter(|_| name.is_some());
    let copy = |text: String, field| fields::copy(&text, field, source);
    Ok(DRAWING.into_iter().chain(lattice).try_fold(text.to_owned(), copy)?)
}

pub(super) fn is_the_gallerys(text: &str) -> bool {
    twin(text).is_some()
}

/// The RON with which a scenario draws its board.
fn drawing(text: &str) -> Vec<&str> {
    DRAWING.iter().filter_map(|field| fields::get(text, field)).flat_map(fields::essence).collect()
}

/// The gallery's scenes that draw a board.
fn drawn() -> impl Iterator<Item = &'static Bundled> {
    retrograde::gallery().iter().filter(|bundled| !drawing(bundled.source).is_empty())
}

/// The one of them whose board this scenario has, whatever its spouts.
fn twin(text: &str) -> Option<&'static Bundled> {
    drawn().find(|bundled| drawing(bundled.source) == drawing(text))
}
