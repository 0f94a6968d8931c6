//! The controls that change what is solved.

use retrograde::{Job, Method, Subject};
use retrograde_core::blocks::{Number, Pair};

use super::setting::{Context, Setting};
use super::value::Form;
use super::widget::{Choice, Picker, Widget};

/// The frames that video sites ask for. A scenario's text can give any other.
const FRAMES: [(&str, (u32, u32)); 4] = [
    ("Wide", (1920, 1080)),
    ("Square", (1080, 1080)),
    ("Post", (1080, 1350)),
    ("Tall", (1080, 1920)),
];

/// The numbers of hits a marble that have a button. A scenario's text can give any other.
const COLLISIONS: [f64; 4] = [0.0, 1.0, 2.0, 4.0];

pub(super) const SETTINGS: &[Setting] = &[
    Setting {
        id: "words",
        label: "Words",
        field: "ending.text",
        widget: |it| it.written::<String>().map(|words| Widget::text(Some(words), "")),
        ..Setting::PLAIN
    },
    Setting {
        id: "picture",
        label: "Picture",
        field: "ending.file",
        is_subject: true,
        widget: |it| {
            it.only_for(&["Picture", "Formation", "Swarm"])?;
            Some(Widget::File(Picker::picture(Some(it.written::<String>()?)).needed()))
        },
        ..Setting::PLAIN
    },
    Setting {
        id: "masses",
        label: "Masses",
        hint: "Any positive numbers, read exactly: 0.5, 1e20 or 1/3. When one is 100ⁿ times the \
               other, the count is the digits of π.",
        field: "ending.masses",
        form: Form::Pair,
        replaces: &["ending.digits"],
        is_subject: true,
        widget: |it| Some(pair(&blocks(it)?.setup().ok()?.masses())),
        ..Setting::PLAIN
    },
    Setting {
        id: "velocities",
        label: "Starting velocities",
        hint: "Positive is away from the wall.",
        field: "ending.velocities",
        form: Form::Pair,
        widget: |it| Some(pair(&blocks(it)?.velocities)),
        ..Setting::PLAIN
    },
    Setting {
        id: "there-and-back",
        label: "There and back",
        hint: "At the end the blocks are turned round, and undo every collision. The audit verifies \
               that they return exactly.",
        field: "ending.there_and_back",
        widget: |it| Some(Widget::Toggle { value: blocks(it)?.there_and_back }),
        ..Setting::PLAIN
    },
    Setting {
        id: "frame",
        label: "Frame",
        field: "export.size",
        form: Form::Size,
        widget: |it| Some(frames(it.scene.presentation.export.size)),
        ..Setting::PLAIN
    },
    Setting {
        id: "marbles",
        label: "Most marbles",
        hint: "More make a finer picture, and take longer to solve.",
        field: "ending.marbles",
        form: Form::Bare,
        widget: |it| it.only_for(&["Picture"]).map(|()| Widget::text(it.raw(), "Automatic")),
        ..Setting::PLAIN
    },
    Setting {
        id: "seconds",
        label: "Length in seconds",
        field: "ending.seconds",
        form: Form::Bare,
        widget: |it| {
            it.only_for(&["Picture", "Bins"]).map(|()| Widget::text(it.raw(), "Automatic"))
        },
        ..Setting::PLAIN
    },
];

/// Those that stand under the board's.
pub(super) const LAST: &[Setting] = &[
    Setting {
        id: "collisions",
        label: "Hits on other marbles",
        hint: "For each marble, on average. Fewer solve sooner.",
        field: "solver.collisions",
        form: Form::Bare,
        widget: |it| match &it.scene.job {
            Job::Solve { settings, .. } if settings.method == Method::Splice => {
                it.only_for(&["Tune", "Midi", "Targets"])?;
                Some(Widget::numbers("By chance", &COLLISIONS, settings.collisions))
            }
            _ => None,
        },
        ..Setting::PLAIN
    },
    Setting {
        id: "seed",
        label: "Seed",
        hint: "The same ending, by other paths.",
        field: "solver.seed",
        form: Form::Bare,
        widget: |it| match &it.scene.job {
            Job::Solve { settings, .. } => Some(Widget::Seed { value: settings.seed.to_string() }),
            Job::Ready(_) => None,
        },
        ..Setting::PLAIN
    },
];

fn blocks<'a>(context: &Context<'a>) -> Option<&'a retrograde::blocks::BlocksScene> {
    match &context.scene.job {
        Job::Ready(Subject::Blocks(blocks)) => Some(blocks),
        _ => None,
    }
}

fn pair(numbers: &Pair<Number>) -> Widget {
    let value = [&numbers.small, &numbers.large].map(ToString::to_string);
    Widget::Pair { value, labels: ["By the wall", "The other"] }
}

fn frames(size: (u32, u32)) -> Widget {
    let written = |(width, height): (u32, u32)| format!("{width}x{height}");
    let own = FRAMES.iter().all(|(_, usual)| *usual != size).then_some(("Yours", size));
    let choice = |(label, size)| Choice::new(written(size), label);
    Widget::Frame {
        options: FRAMES.into_iter().chain(own).map(choice).collect(),
        value: written(size),
    }
}
