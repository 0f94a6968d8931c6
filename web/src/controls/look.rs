//! The controls that change how a scene looks and sounds, and leave its marbles' paths alone.

use retrograde::Music;

use super::widget::Widget;
use super::{Form, Section, Setting};

const LOOK: Setting = Setting { section: Section::Look, ..Setting::PLAIN };

pub(super) const SETTINGS: &[Setting] = &[
    Setting {
        id: "theme",
        label: "Theme",
        field: "look.theme",
        form: Form::Bare,
        widget: |it| Some(Widget::variants(&it.scene.presentation.look.theme)),
        flag: Some(|flags, ron| ron::from_str(ron).map(|theme| flags.theme = Some(theme))),
        ..LOOK
    },
    Setting {
        id: "instrument",
        label: "Instrument",
        field: "sound.instrument",
        form: Form::Bare,
        widget: |it| {
            it.only_for_songs()?;
            Some(Widget::variants(&it.scene.presentation.sound.instrument))
        },
        flag: Some(|flags, ron| ron::from_str(ron).map(|it| flags.music = Some(Music::Keys(it)))),
        ..LOOK
    },
    Setting {
        id: "title",
        label: "Title",
        field: "look.title",
        widget: |it| Some(Widget::text(it.scene.presentation.look.title.as_ref(), "None")),
        flag: Some(|flags, ron| ron::from_str(ron).map(|title| flags.title = Some(title))),
        ..LOOK
    },
    Setting {
        id: "subtitle",
        label: "Subtitle",
        field: "look.subtitle",
        widget: |it| Some(Widget::text(it.scene.presentation.look.subtitle.as_ref(), "None")),
        ..LOOK
    },
    Setting {
        id: "colour-by",
        label: "Colour the marbles by",
        field: "look.colour_by",
        form: Form::Bare,
        widget: |it| {
            it.only_for_songs()?;
            let presentation = &it.scene.presentation;
            (!presentation.picture).then(|| Widget::variants(&presentation.look.colour_by))
        },
        flag: Some(|flags, ron| ron::from_str(ron).map(|by| flags.colour_by = Some(by))),
        ..LOOK
    },
    Setting {
        id: "palette",
        label: "Your own colours",
        field: "look.palette",
        widget: |it| {
            it.only_for_marbles()?;
            let presentation = &it.scene.presentation;
            let value = presentation.look.palette.iter().map(ToString::to_string).collect();
            (!presentation.picture).then_some(Widget::Palette { value })
        },
        ..LOOK
    },
];
