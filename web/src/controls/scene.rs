//! The controls that change what is solved.

use retrograde::{Job, Subject};
use retrograde_core::blocks::{Number, Pair};
use retrograde_scenarios::MidiFile;

use super::widget::{Choice, Widget};
use super::{Context, Form, Setting, fields};

/// The frames that video sites ask for. A scenario's text can give any other.
const FRAMES: [(&str, (u32, u32)); 4] = [
    ("Wide", (1920, 1080)),
    ("Square", (1080, 1080)),
    ("Post", (1080, 1350)),
    ("Tall", (1080, 1920)),
];

pub(super) const SETTINGS: &[Setting] = &[
    Setting {
        id: "words",
        label: "Words",
        field: "ending.text",
        widget: |it| it.written::<String>().map(|words| Widget::text(Some(words), "")),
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
        id: "tracks",
        label: "Tracks",
        field: "ending.tracks",
        form: Form::Bare,
        widget: tracks,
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

/// The tracks of a MIDI file that have notes, if there is more than one to choose from.
fn tracks(context: &Context) -> Option<Widget> {
    context.only_for(&["Midi"])?;
    let path: String = ron::from_str(fields::get(context.text, "ending.file")?).ok()?;
    let mut file = context.scene.presentation.files.open(path.replace('\\', "/").as_ref()).ok()?;
    let mut bytes = Vec::new();
    file.contents.read_to_end(&mut bytes).ok()?;

    let tracks = MidiFile::parse(&bytes).ok()?.tracks.into_iter().enumerate();
    let options: Vec<_> = (tracks.filter(|(_, track)| track.notes > 0))
        .map(|(index, track)| Choice {
            value: index.to_string(),
            label: if track.name.is_empty() { format!("Track {index}") } else { track.name },
            detail: format!("{} notes", track.notes),
        })
        .collect();
    let value = match context.written::<Vec<u16>>() {
        Some(chosen) => chosen.iter().map(u16::to_string).collect(),
        None => options.iter().map(|option| option.value.clone()).collect(),
    };
    (options.len() > 1).then_some(Widget::Tracks { options, value })
}
