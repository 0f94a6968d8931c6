//! The controls that choose what of a song is played.

use retrograde::output::{Clip, Clock};
use retrograde_scenarios::{MidiFile, TrackSummary};

use super::setting::{Context, Setting, flag};
use super::value::Form;
use super::widget::{Choice, Picker, Widget};

pub(super) const SETTINGS: &[Setting] = &[
    Setting {
        id: "song",
        label: "Song",
        field: "ending",
        form: Form::Song,
        replaces: &["clip", "sound.track_levels"],
        is_subject: true,
        widget: |it| {
            let file = it.raw_at("ending.file").and_then(|file| ron::from_str::<String>(file).ok());
            let picker = Picker::new(file, ".mid,.midi,.kar,.rmi", "Play your own in this style…");
            it.only_for(&["Tune", "Midi"]).map(|()| Widget::File(picker.needed()))
        },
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
        id: "clip",
        label: "Clip",
        field: "clip",
        form: Form::Times,
        keeps: &["clip.loops"],
        widget: |it| {
            let times = |clip: Clip| {
                let to = (clip.to < Clip::WHOLE.to).then(|| Clock(clip.to).to_string());
                [Clock(clip.from).to_string(), to.unwrap_or_default()]
            };
            it.only_for_songs()
                .map(|()| Widget::Clip { value: it.scene.presentation.clip.map(times) })
        },
        flag: flag!(clip),
        ..Setting::PLAIN
    },
    Setting {
        id: "loop",
        label: "Loop the clip",
        field: "clip.loops",
        widget: |it| Some(Widget::Toggle { value: it.scene.presentation.clip?.loops }),
        flag: Some(|flags, ron| ron::from_str(ron).map(|loops| flags.loops = loops)),
        ..Setting::PLAIN
    },
];

fn tracks(context: &Context) -> Option<Widget> {
    let options = tracks_with_notes(context)?;
    let value = match context.written::<Vec<u16>>() {
        Some(chosen) => chosen.iter().map(u16::to_string).collect(),
        None => options.iter().map(|option| option.value.clone()).collect(),
    };
    Some(Widget::Tracks { options, value })
}

/// The tracks of a MIDI file that have notes, if there is more than one to choose from.
pub(super) fn tracks_with_notes(context: &Context) -> Option<Vec<Choice>> {
    context.only_for(&["Midi"])?;
    let path: String = ron::from_str(context.raw_at("ending.file")?).ok()?;
    let mut file = context.scene.presentation.files.open(path.replace('\\', "/").as_ref()).ok()?;
    let mut bytes = Vec::new();
    file.contents.read_to_end(&mut bytes).ok()?;

    let tracks = MidiFile::parse(&bytes).ok()?.tracks.into_iter().enumerate();
    let options: Vec<_> = tracks.filter(|(_, track)| track.notes > 0).map(describe).collect();
    (options.len() > 1).then_some(options)
}

fn describe((index, track): (usize, TrackSummary)) -> Choice {
    let instrument = match &track.parts[..] {
        [part] => part.instrument.to_owned(),
        parts => format!("{} parts", parts.len()),
    };
    let tune = if track.parts.iter().any(|part| part.is_tune) { " · likely the tune" } else { "" };
    let label = if track.name.is_empty() { format!("Track {index}") } else { track.name };
    Choice::new(index, label).detailed(format!("{instrument} · {} notes{tune}", track.notes))
}
