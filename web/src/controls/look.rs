//! The controls that change how a scene looks, and leave its marbles' paths alone.

use retrograde::look::{Background, LONGEST_TRAIL, SIZES};

use super::setting::{Context, Section, Setting, flag};
use super::value::Form;
use super::widget::{Picker, Scale, Widget};

const LOOK: Setting = Setting { section: Section::Look, ..Setting::PLAIN };
const MORE: Setting = Setting { section: Section::More, form: Form::Bare, ..Setting::PLAIN };

pub(super) const SETTINGS: &[Setting] = &[
    Setting {
        id: "theme",
        label: "Theme",
        field: "look.theme",
        form: Form::Bare,
        widget: |it| Some(Widget::variants(&it.look().theme).pictured()),
        flag: flag!(theme),
        ..LOOK
    },
    Setting {
        id: "title",
        label: "Title",
        field: "look.title",
        widget: |it| Some(Widget::text(it.look().title.as_ref(), "None")),
        flag: flag!(title),
        ..LOOK
    },
    Setting {
        id: "subtitle",
        label: "Subtitle",
        field: "look.subtitle",
        widget: |it| Some(Widget::text(it.look().subtitle.as_ref(), "None")),
        flag: flag!(subtitle),
        ..LOOK
    },
    Setting {
        id: "colour-by",
        label: "Colour the marbles by",
        field: "look.colour_by",
        form: Form::Bare,
        widget: |it| {
            it.only_for_songs()?;
            (!it.scene.presentation.picture).then(|| Widget::variants(&it.look().colour_by))
        },
        flag: flag!(colour_by),
        ..LOOK
    },
    Setting {
        id: "palette",
        label: "Your own colours",
        field: "look.palette",
        widget: |it| {
            it.only_for_marbles()?;
            let is_free = !it.scene.presentation.picture;
            is_free.then(|| Widget::colours(&it.look().palette, None, None))
        },
        flag: flag!(palette),
        ..LOOK
    },
    Setting {
        id: "background",
        label: "Background",
        hint: "A colour, several for a gradient, or a picture.",
        field: "look.background",
        form: Form::Colours,
        widget: |it| Some(background(it)),
        flag: flag!(background),
        ..LOOK
    },
    Setting {
        id: "background-dim",
        label: "Dim the background",
        field: "look.background_dim",
        form: Form::Bare,
        widget: |it| {
            let (value, scale) = (it.look().background_dim, Scale::factors(0.0..=1.0));
            matches!(it.look().background, Some(Background::Picture(_)))
                .then_some(Widget::Slider { value, scale })
        },
        ..LOOK
    },
    Setting {
        id: "logo",
        label: "Logo",
        field: "look.logo",
        widget: |it| {
            Some(Widget::File(Picker::picture(it.look().logo.as_ref().map(|it| &it.path))))
        },
        flag: flag!(logo),
        ..LOOK
    },
    Setting {
        id: "camera",
        label: "Camera",
        field: "look.camera",
        form: Form::Bare,
        widget: |it| it.only_for_marbles().map(|()| Widget::variants(&it.look().camera)),
        flag: flag!(camera),
        ..LOOK
    },
    Setting {
        id: "font",
        label: "Font",
        field: "look.font",
        form: Form::Words,
        widget: |it| {
            let path = it.look().font.as_ref().map(|font| &font.path);
            Some(Widget::File(Picker::new(path, ".ttf,.otf,.ttc", "Choose a font…")))
        },
        flag: flag!(font),
        ..MORE
    },
    Setting {
        id: "title-place",
        label: "Place of the title",
        field: "look.title_place",
        widget: |it| Some(Widget::optional(it.look().title_place, "Auto")),
        ..MORE
    },
    Setting {
        id: "title-size",
        label: "Size of the title",
        field: "look.title_size",
        widget: |it| {
            Some(Widget::Slider { value: it.look().title_size, scale: Scale::factors(SIZES) })
        },
        ..MORE
    },
    Setting {
        id: "logo-place",
        label: "Place of the logo",
        field: "look.logo_place",
        widget: |it| {
            it.look().logo.as_ref().map(|_| Widget::optional(it.look().logo_place, "Auto"))
        },
        ..MORE
    },
    Setting {
        id: "logo-size",
        label: "Size of the logo",
        field: "look.logo_size",
        widget: |it| {
            it.look().logo.as_ref()?;
            Some(Widget::Slider { value: it.look().logo_size, scale: Scale::factors(SIZES) })
        },
        ..MORE
    },
    Setting {
        id: "end-card",
        label: "Words at the end",
        field: "look.end_card",
        form: Form::Words,
        widget: |it| Some(Widget::text(it.look().end_card.as_ref(), "None")),
        flag: flag!(end_card),
        ..MORE
    },
    Setting {
        id: "peg-colour",
        label: "Colour of the pegs",
        field: "look.peg_colour",
        form: Form::Colours,
        widget: |it| {
            it.only_for_marbles()?;
            Some(Widget::colours(it.look().peg_colour.as_slice(), Some(1), None))
        },
        ..MORE
    },
    Setting {
        id: "keys",
        label: "Keys",
        field: "look.keys",
        widget: |it| it.only_for_songs().map(|()| Widget::optional(it.look().keys, "The theme's")),
        flag: flag!(keys),
        ..MORE
    },
    Setting {
        id: "note-names",
        label: "Note names",
        field: "look.note_names",
        widget: |it| it.only_for_songs().map(|()| Widget::Toggle { value: it.look().note_names }),
        flag: flag!(note_names),
        ..MORE
    },
    Setting {
        id: "trail",
        label: "Trails",
        field: "look.trail",
        widget: |it| {
            let scale = Scale::new(0.0..=LONGEST_TRAIL, 0.02, " s");
            it.only_for_marbles().map(|()| Widget::Slider { value: it.look().trail, scale })
        },
        ..MORE
    },
];

fn background(context: &Context) -> Widget {
    let (colours, path) = match &context.look().background {
        Some(Background::Colours(colours)) => (&colours[..], None),
        Some(Background::Picture(picture)) => (&[][..], Some(&picture.path)),
        _ => (&[][..], None),
    };
    Widget::colours(colours, None, Some(Picker::picture(path)))
}
