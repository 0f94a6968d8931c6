//! The controls that choose what of a song is played.

use std::collections::BTreeMap;

use retrograde::{Overrides, Scene, settings};
use retrograde_scenarios::{MidiFile, PartSummary, TrackSummary};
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

/// A track or a channel that can be ticked.
pub(super) struct Part {
    choice: Choice,
    /// Whether it is played while none is named.
    is_usual: bool,
}

/// The parts of a scene's song, in the two ways that a file divides them.
#[derive(Default)]
pub(super) struct Parts {
    pub tracks: Vec<Part>,
    /// Empty unless some track has several, as the one track of a file of format 0 does.
    pub channels: Vec<Part>,
}

impl Parts {
    pub fn of(scene: &Scene) -> Self {
        let Some(MidiFile { tracks, .. }) = song_of(scene) else { return Self::default() };
        let mut channels: BTreeMap<u8, Vec<&PartSummary>> = BTreeMap::new();
        if tracks.iter().any(|track| track.parts.len() > 1) {
            for part in tracks.iter().flat_map(|track| &track.parts) {
                channels.entry(part.channel).or_default().push(part);
            }
        }
        let played = tracks.iter().enumerate().filter(|(_, track)| track.notes > 0);
        Self {
            tracks: played.map(track).collect(),
            channels: channels.into_iter().map(channel).collect(),
        }
    }
}

fn song_of(scene: &Scene) -> Option<MidiFile> {
    let path = scene.setting("ending.file").filter(|_| scene.setting("ending") == Some("Midi"))?;
    let mut overrides = Overrides::default();
    overrides.files = scene.presentation.files.clone();
    if let Some(hear) = scene.setting("ending.hear") {
        overrides.set("ending.hear", hear).ok()?;
    }
    MidiFile::open_with(path.replace('\\', "/").as_ref(), &overrides).ok()
}

fn track((index, track): (usize, &TrackSummary)) -> Part {
    let parts: Vec<_> = track.parts.iter().collect();
    let label = if track.name.is_empty() { &format!("Track {index}") } else { &track.name };
    Part { choice: Choice::new(index, label).detailed(summary(&parts)), is_usual: true }
}

fn channel((number, parts): (u8, Vec<&PartSummary>)) -> Part {
    let choice = Choice::new(number, format!("Channel {number}")).detailed(summary(&parts));
    Part { choice, is_usual: parts.iter().any(|part| part.instrument != "Drums") }
}

fn summary(parts: &[&PartSummary]) -> String {
    let instrument = match parts {
        [part] => part.instrument.to_owned(),
        parts => format!("{} parts", parts.len()),
    };
    let notes: usize = parts.iter().map(|part| part.notes).sum();
    let tune = if parts.iter().any(|part| part.is_tune) { " · likely the tune" } else { "" };
    format!("{instrument} · {notes} notes{tune}")
}

/// `None` unless there is more than one to choose from.
fn options(parts: &[Part]) -> Option<Vec<Choice>> {
    (parts.len() > 1).then(|| parts.iter().map(|part| part.choice.clone()).collect())
}

/// `chosen` is as it would be typed, and empty for the usual ones.
pub(super) fn choice(parts: &[Part], chosen: &str) -> Option<Widget> {
    let usual = parts.iter().filter(|part| part.is_usual).map(|part| part.choice.value.clone());
    let usual: Vec<_> = usual.collect();
    let value = match chosen {
        "" => usual.clone(),
        _ => chosen.split(", ").map(str::to_owned).collect(),
    };
    Some(Widget::Tracks { options: options(parts)?, value, usual })
}

pub(super) fn levels<Number: Copy + Into<u16>>(
    parts: &[Part],
    levels: &BTreeMap<Number, f64>,
    setting: &Setting,
) -> Option<Widget> {
    let value = levels.iter().map(|(&number, &level)| (number.into(), level)).collect();
    Some(Widget::Levels { options: options(parts)?, value, scale: Scale::of(setting)? })
}
