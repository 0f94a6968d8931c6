//! The controls that choose what of a song is played.

use retrograde::{Scene, settings};
use retrograde_scenarios::{MidiFile, TrackSummary};
use retrograde_show::settings::Setting;

use super::widget::{Choice, Picker, Scale, Widget};
use crate::fields::quoted;

/// The button that puts another song in the place of a scene's own.
pub(super) fn picker(scene: &Scene) -> Option<Widget> {
    matches!(scene.setting("ending")?, "Tune" | "Midi").then_some(())?;
    let file = settings().iter().find(|it| it.ending == Some("Midi") && it.name() == "file")?;
    let picker = Picker::new(scene.setting("ending.file"), file.extensions, false);
    Some(Widget::File(picker.saying("Play your own in this style…")))
}

/// The RON of the ending that plays a file.
pub(super) fn ending(file: &str) -> String {
    format!("Midi(file: {})", quoted(file))
}

/// `chosen` is as it would be typed, and empty for all.
pub(super) fn tracks(scene: &Scene, chosen: &str) -> Option<Widget> {
    let options = tracks_with_notes(scene)?;
    let value = match chosen {
        "" => options.iter().map(|option| option.value.clone()).collect(),
        _ => chosen.split(", ").map(str::to_owned).collect(),
    };
    Some(Widget::Tracks { options, value })
}

pub(super) fn track_levels(scene: &Scene, setting: &Setting) -> Option<Widget> {
    let value = scene.presentation.sound.track_levels.clone();
    Some(Widget::Levels { options: tracks_with_notes(scene)?, value, scale: Scale::of(setting)? })
}

/// The tracks of a MIDI file that have notes, if there is more than one to choose from.
fn tracks_with_notes(scene: &Scene) -> Option<Vec<Choice>> {
    let mut file = scene.presentation.files.open(scene.setting("ending.file")?.as_ref()).ok()?;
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
