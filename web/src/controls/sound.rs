//! The controls that change how a scene sounds.

use super::setting::{Context, Section, Setting, flag};
use super::song;
use super::value::Form;
use super::widget::{Picker, Scale, Widget};

const SOUND: Setting = Setting { section: Section::Sound, form: Form::Bare, ..Setting::PLAIN };

/// The top of a level's slider, which leaves room to aim. The text can go higher.
const LOUDEST: f64 = 2.0;

pub(super) const SETTINGS: &[Setting] = &[
    Setting {
        id: "instrument",
        label: "Instrument",
        field: "sound.instrument",
        widget: |it| it.only_for_songs().map(|()| Widget::variants(&it.sound().instrument)),
        flag: flag!(instrument),
        ..SOUND
    },
    Setting {
        id: "track-levels",
        label: "Level of each track",
        field: "sound.track_levels",
        widget: track_levels,
        ..SOUND
    },
    Setting {
        id: "keys-level",
        label: "Music",
        field: "sound.levels.keys",
        widget: |it| it.only_for_songs().map(|()| level(it.sound().levels.keys)),
        ..SOUND
    },
    Setting {
        id: "pegs-level",
        label: "Pegs",
        field: "sound.levels.pegs",
        widget: |it| it.only_for_marbles().map(|()| level(it.sound().levels.pegs)),
        ..SOUND
    },
    Setting {
        id: "marbles-level",
        label: "Collisions",
        field: "sound.levels.marbles",
        widget: |it| Some(level(it.sound().levels.marbles)),
        ..SOUND
    },
    Setting {
        id: "room",
        label: "Room",
        field: "sound.room",
        widget: |it| {
            Some(Widget::Slider { value: it.sound().room, scale: Scale::factors(0.0..=1.0) })
        },
        ..SOUND
    },
    Setting {
        id: "soundfont",
        label: "SoundFont",
        hint: "It plays the whole band, drums too.",
        field: "sound.soundfont",
        form: Form::Words,
        widget: |it| {
            let picker = Picker::new(it.sound().soundfont.as_ref(), ".sf2", "Choose a SoundFont…");
            it.only_for(&["Midi"]).map(|()| Widget::File(picker))
        },
        ..SOUND
    },
];

fn level(value: f64) -> Widget {
    Widget::Slider { value, scale: levels() }
}

fn levels() -> Scale {
    Scale::factors(0.0..=LOUDEST)
}

fn track_levels(context: &Context) -> Option<Widget> {
    let value = context.sound().track_levels.clone();
    Some(Widget::Levels { options: song::tracks_with_notes(context)?, value, scale: levels() })
}
