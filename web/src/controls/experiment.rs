//! The controls that change a solved scene's releases, to see whether its ending survives.

use retrograde::{Job, Method, Scene, Subject};
use retrograde_core::Finish;
use retrograde_reverse::HAIR;

use super::setting::{Context, Section, Setting, flag};
use super::value::Form;
use super::widget::Widget;

const EXPERIMENT: Setting =
    Setting { section: Section::Experiment, form: Form::Bare, ..Setting::PLAIN };

/// The nudges that have a button. The first is the one that the bar under the picture gives.
const NUDGES: [f64; 3] = [HAIR, 1e-6, 1e-9];

/// The numbers of digits that have a button. A scenario's text can give any other.
const DIGITS: [f64; 5] = [16.0, 24.0, 32.0, 48.0, 64.0];

pub(super) const SETTINGS: &[Setting] = &[
    Setting {
        id: "nudge",
        label: "Nudge every release",
        hint: "By this share of a marble's radius. The marbles then fall where they will.",
        field: "solver.nudge",
        clears: &["solver.beside"],
        replaces: &["solver.digits"],
        widget: |it| has_releases(it.scene).then(|| nudges(it)),
        flag: flag!(nudge),
        ..EXPERIMENT
    },
    Setting {
        id: "digits",
        label: "Cut the proof to so many digits",
        hint: "A proof plays the scene from its releases alone. An ordinary float has 16 digits.",
        field: "solver.digits",
        clears: &["solver.beside"],
        replaces: &["solver.nudge"],
        widget: |it| can_be_proved(it.scene).then(|| digits(it)),
        flag: flag!(digits),
        ..EXPERIMENT
    },
    Setting {
        id: "beside",
        label: "Side by side with the original",
        field: "solver.beside",
        widget: |it| has_releases(it.scene).then(|| Widget::Toggle { value: is_beside(it) }),
        flag: flag!(beside),
        ..EXPERIMENT
    },
];

fn has_releases(scene: &Scene) -> bool {
    match &scene.job {
        Job::Solve { ending, settings } => {
            settings.method != Method::Naive && !matches!(ending.finish(), Finish::Swarm { .. })
        }
        Job::Ready(Subject::Marbles(take)) => retrograde_reverse::has_releases(take),
        Job::Ready(Subject::Blocks(_)) => false,
    }
}

/// Marbles that are left to chance have no ending to prove.
fn can_be_proved(scene: &Scene) -> bool {
    let method = match &scene.job {
        Job::Solve { settings, .. } => settings.method,
        Job::Ready(Subject::Marbles(take)) => take.method,
        Job::Ready(Subject::Blocks(_)) => return false,
    };
    has_releases(scene) && method != Method::Drop
}

fn digits(context: &Context) -> Widget {
    let mut widget = Widget::numbers("All", &DIGITS, context.written::<u32>().map(f64::from));
    // A list of counts is none of the options.
    if let (Widget::Choice { value, .. }, Some(written)) = (&mut widget, context.raw()) {
        written.clone_into(value);
    }
    widget
}

fn is_beside(context: &Context) -> bool {
    context.raw_at("solver.beside") == Some("true")
}

fn nudges(context: &Context) -> Widget {
    let written = context.written::<f64>().filter(|&radii| radii != 0.0);
    let is_implied = is_beside(context) && context.raw_at("solver.digits").is_none();
    Widget::numbers("None", &NUDGES, written.or(is_implied.then_some(HAIR)))
}
