//! The widget that follows from a setting's description.

use retrograde::look::{Background, Colour};
use retrograde::output::{Clip, Clock};
use retrograde::{Job, Scene, Subject};
use retrograde_show::settings::{Kind, Setting, plain_number};

use super::widget::{Choice, Picker, Scale, Widget};
use crate::naming::sentence;

/// The frames that video sites ask for. A scenario's text can give any other.
const FRAMES: [(&str, &str); 4] =
    [("1920x1080", "Wide"), ("1080x1080", "Square"), ("1080x1350", "Post"), ("1080x1920", "Tall")];

/// `value` is the setting's in this scene, as it would be typed.
pub(super) fn widget(setting: &Setting, value: &str, scene: &Scene) -> Option<Widget> {
    let is_optional = setting.default.as_deref() == Some("");
    let unset = sentence(if setting.unset.is_empty() { "none" } else { setting.unset });
    let chosen = Some(value).filter(|value| !value.is_empty());
    let colours = || Colour::list(value).unwrap_or_default();
    Some(match &setting.kind {
        Kind::Switch => Widget::Toggle { value: value == "true" },
        Kind::Choice(_) => {
            let named = setting.kind.choices().into_iter().map(|it| Choice::new(it, spaced(it)));
            let options = is_optional.then(|| Choice::new("", unset)).into_iter().chain(named);
            let (options, value) = (options.collect(), value.to_owned());
            match setting.name() {
                "theme" => Widget::Pictures { options, value },
                _ => Widget::Choice { options, value },
            }
        }
        Kind::Whole if setting.name() == "seed" => Widget::Seed { value: value.to_owned() },
        Kind::Number if !is_optional && setting.usual.len() <= 2 => {
            Widget::Slider { value: value.parse().ok()?, scale: Scale::of(setting)? }
        }
        _ if !setting.usual.is_empty() => {
            let chosen = chosen.filter(|&value| Some(value) != setting.default.as_deref());
            let mut numbers: Vec<_> = setting.usual.iter().copied().map(plain_number).collect();
            numbers.extend(chosen.map(Into::into).filter(|it| !numbers.contains(it)));
            let options = numbers.iter().map(|number| Choice::new(number, number));
            Widget::Choice {
                options: [Choice::new("", unset)].into_iter().chain(options).collect(),
                value: chosen.unwrap_or_default().to_owned(),
            }
        }
        Kind::File => {
            let is_needed = !is_optional || setting.section() == "ending";
            Widget::File(Picker::new(chosen, setting.extensions, !is_needed))
        }
        Kind::Colour => Widget::colours(&colours(), Some(1), None),
        Kind::List(item) if **item == Kind::Colour => Widget::colours(&colours(), None, None),
        Kind::List(_) if !setting.kind.choices().is_empty() => {
            let all: Vec<String> = setting.kind.choices().into_iter().map(Into::into).collect();
            let ticked =
                |it: &&String| chosen.is_none_or(|list| list.split(", ").any(|x| x == *it));
            Widget::Tracks {
                options: all.iter().map(|it| Choice::new(it, spaced(it))).collect(),
                value: all.iter().filter(ticked).cloned().collect(),
                usual: all,
            }
        }
        Kind::Background => {
            let picture = chosen.filter(|it| matches!(it.parse(), Ok(Background::Picture(_))));
            Widget::colours(&colours(), None, Some(Picker::new(picture, "", true)))
        }
        Kind::Pair(item) if **item == Kind::Whole => {
            let value = value.replace(", ", "x");
            let own = FRAMES.iter().all(|it| it.0 != value).then_some((value.as_str(), "Yours"));
            let options = FRAMES.into_iter().chain(own).map(|(size, name)| Choice::new(size, name));
            Widget::Frame { options: options.collect(), value }
        }
        Kind::Pair(_) => {
            let both = chosen.map(str::to_owned).or_else(|| masses(scene))?;
            let (small, large) = both.split_once(", ")?;
            Widget::Pair {
                value: [small.into(), large.into()],
                labels: ["By the wall", "The other"],
            }
        }
        Kind::Section => Widget::Clip { value: scene.presentation.clip.map(ends) },
        _ => Widget::Text { value: value.to_owned(), placeholder: unset },
    })
}

/// The masses of the blocks, which may follow from their `digits`.
fn masses(scene: &Scene) -> Option<String> {
    let Job::Ready(Subject::Blocks(blocks)) = &scene.job else { return None };
    let masses = blocks.setup().ok()?.masses();
    Some(format!("{}, {}", masses.small, masses.large))
}

fn ends(clip: Clip) -> [String; 2] {
    let to = (clip.to < Clip::default().to).then(|| Clock(clip.to).to_string());
    [Clock(clip.from).to_string(), to.unwrap_or_default()]
}

/// `GreenScreen` as "Green screen".
fn spaced(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        match letter.is_uppercase() && !words.is_empty() {
            true => words.extend([' ', letter.to_ascii_lowercase()]),
            false => words.push(letter),
        }
    }
    words
}
