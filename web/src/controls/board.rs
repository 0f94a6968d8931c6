//! The controls that choose what the marbles fall through, and what they end in.

use std::path::PathBuf;

use retrograde::Bundled;
use retrograde::look::Colour;

use super::setting::{Context, Setting};
use super::value::Form;
use super::widget::{Choice, Picker, Widget};
use crate::{facts, fields};

/// The numbers of spouts that have a button. A scenario's text can give any other.
const SPOUTS: [f64; 5] = [1.0, 2.0, 3.0, 5.0, 8.0];

/// The gallery's scene whose picture stands for the usual board.
const PLAIN_BOARD: &str = "prelude";

/// The endings that stand under a board.
const UNDER_A_BOARD: &[&str] = &["Tune", "Midi", "Bins", "Picture", "Formation", "Targets"];
const SONGS: &[&str] = &["Tune", "Midi"];

pub(super) const SETTINGS: &[Setting] = &[
    Setting {
        id: "board",
        label: "Board",
        field: "board",
        form: Form::Board,
        widget: |it| it.only_for(UNDER_A_BOARD).map(|()| boards(it)),
        ..Setting::PLAIN
    },
    Setting {
        id: "drawing",
        label: "Your own board",
        hint: "An SVG: circles are pegs, lines are walls, and other shapes fill with pegs.",
        field: "board.file",
        replaces: &[
            "board.parts",
            "board.size",
            "board.rows",
            "board.peg_spacing",
            "board.peg_radius",
        ],
        widget: |it| {
            let own = it.written::<PathBuf>().filter(|_| gallery_board(it).is_none());
            let picker = Picker::new(own, ".svg", "Choose a drawing…");
            it.only_for(UNDER_A_BOARD).map(|()| Widget::File(picker))
        },
        ..Setting::PLAIN
    },
    Setting {
        id: "spouts",
        label: "Spouts",
        field: "board.spouts",
        form: Form::Bare,
        widget: |it| it.only_for(UNDER_A_BOARD).map(|()| spouts(it)),
        ..Setting::PLAIN
    },
    Setting {
        id: "finale",
        label: "Finale",
        hint: "The song's marbles fall on, and pile up into this.",
        field: "finale.file",
        clears: &["finale"],
        replaces: &["finale.text"],
        widget: |it| {
            it.only_for(SONGS).map(|()| Widget::File(Picker::picture(it.written::<PathBuf>())))
        },
        ..Setting::PLAIN
    },
    Setting {
        id: "finale-words",
        label: "Or a finale in words",
        field: "finale.text",
        clears: &["finale"],
        replaces: &["finale.file"],
        widget: |it| it.only_for(SONGS).map(|()| Widget::text(it.written::<String>(), "None")),
        ..Setting::PLAIN
    },
    Setting {
        id: "finale-backing",
        label: "Colour behind the finale",
        field: "finale.backing",
        form: Form::Colours,
        widget: |it| fields::get(it.text, "finale").map(|_| backing(it)),
        ..Setting::PLAIN
    },
    Setting {
        id: "backing",
        label: "Colour behind a logo",
        field: "ending.backing",
        form: Form::Colours,
        widget: |it| it.only_for(&["Picture"]).map(|()| backing(it)),
        ..Setting::PLAIN
    },
];

/// The gallery's scenes that draw a board, each with the RON of that board.
fn drawn() -> impl Iterator<Item = (&'static Bundled, &'static str)> {
    let draws = |board: &&str| ["parts", "file"].iter().any(|it| fields::get(board, it).is_some());
    let board = move |bundled: &Bundled| fields::get(bundled.source, "board").filter(draws);
    retrograde::gallery().iter().filter_map(move |bundled| Some((bundled, board(bundled)?)))
}

/// The gallery's scene whose board this scenario has, whatever its spouts.
fn gallery_board(context: &Context) -> Option<&'static str> {
    let shape = |board| ["parts", "file"].map(|it| fields::get(board, it));
    let own = shape(context.raw_at("board")?);
    drawn().find(|(_, board)| shape(board) == own).map(|(bundled, _)| bundled.name)
}

fn boards(context: &Context) -> Widget {
    let plain = Choice::new("", "Pegs").shown_by(PLAIN_BOARD);
    let choice =
        |(it, _): (&Bundled, _)| Choice::new(it.name, facts::sentence(it.name)).shown_by(it.name);
    // A board of the user's own is none of the options.
    let value = gallery_board(context).unwrap_or(if is_drawn(context) { "own" } else { "" });
    Widget::Pictures {
        options: [plain].into_iter().chain(drawn().map(choice)).collect(),
        value: value.to_owned(),
    }
}

fn is_drawn(context: &Context) -> bool {
    ["board.parts", "board.file"].iter().any(|field| context.raw_at(field).is_some())
}

fn spouts(context: &Context) -> Widget {
    let unset = if is_drawn(context) { "As drawn" } else { "Rain" };
    Widget::numbers(unset, &SPOUTS, context.written::<u32>().map(f64::from))
}

fn backing(context: &Context) -> Widget {
    Widget::colours(context.written::<Colour>().as_slice(), Some(1), None)
}
