//! The control that puts a scene under one of the gallery's boards.

use retrograde::Bundled;

use super::widget::{Choice, Widget};
use crate::refusal::Refusal;
use crate::{facts, fields};

/// The gallery's scene whose picture stands for the usual board.
const PLAIN_BOARD: &str = "prelude";

/// The choice among the gallery's boards, for a scenario with this text.
pub(super) fn gallery(text: &str) -> Widget {
    let plain = Choice::new("", "Pegs").shown_by(PLAIN_BOARD);
    let choice = |it: &Bundled| Choice::new(it.name, facts::sentence(it.name)).shown_by(it.name);
    // A board of the user's own is none of the options.
    let other = if drawing(text) == [None; 2] { "" } else { "own" };
    Widget::Pictures {
        options: [plain].into_iter().chain(drawn().map(choice)).collect(),
        value: twin(text).map_or(other, |bundled| bundled.name).to_owned(),
    }
}

/// The RON of the board of the gallery's scene of this name.
pub(super) fn of_gallery(name: &str) -> Result<&'static str, Refusal> {
    Ok(fields::get(Bundled::named(name)?.source, "board").unwrap_or("()"))
}

pub(super) fn is_the_gallerys(text: &str) -> bool {
    twin(text).is_some()
}

/// The RON with which a scenario draws its board.
fn drawing(text: &str) -> [Option<&str>; 2] {
    ["board.parts", "board.file"].map(|field| fields::get(text, field))
}

/// The gallery's scenes that draw a board.
fn drawn() -> impl Iterator<Item = &'static Bundled> {
    retrograde::gallery().iter().filter(|bundled| drawing(bundled.source) != [None; 2])
}

/// The one of them whose board this scenario has, whatever its spouts.
fn twin(text: &str) -> Option<&'static Bundled> {
    drawn().find(|bundled| drawing(bundled.source) == drawing(text))
}
