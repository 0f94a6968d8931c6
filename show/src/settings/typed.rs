//! Turns a value as people type it, after a flag or in a control, into RON.

use std::fmt::Display;
use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;

use retrograde_core::blocks::Number;

use super::value::plain_number;
use crate::look::{Background, Colour};
use crate::output::{Clip, parse_time};

/// What sort of value a setting takes, and so how it is typed.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// `true` or `false`.
    Switch,
    /// `12`.
    Whole,
    /// `0.5` or `30000/1001`, or for seconds also `1:30`.
    Number,
    /// A number that never passes through a float: `1e40` or `1/3`.
    Exact,
    /// Any text.
    Words,
    /// The path of a file.
    File,
    /// A CSS colour.
    Colour,
    /// Colours, or the path of a picture.
    Background,
    /// `F#4`, or a MIDI number.
    Pitch,
    /// One of some names, in any case. Each spelling comes with the name that it means.
    Choice(Vec<(&'static str, String)>),
    /// Values with commas between them. Whole numbers may come in ranges: `0, 2-4`.
    List(Box<Kind>),
    /// Two values with a comma between them, or a frame: `1080x1920` or `720p`.
    Pair(Box<Kind>),
    /// `1=2, 3=0.5`.
    Levels,
    /// `1=face.png, 2=★`.
    TrackPictures,
    /// Texts, one to a line.
    Lines,
    /// Fields in brackets. A clip can be typed as `1:00-1:15`.
    Section,
    /// Something larger, which is typed as RON.
    Ron,
}

/// Why a setting cannot take a value. It says what to write.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ValueError(String);

impl ValueError {
    pub(crate) fn new(advice: impl Display) -> Self {
        Self(advice.to_string())
    }
}

impl Kind {
    /// The names that can be chosen, without their other spellings.
    pub fn choices(&self) -> Vec<&'static str> {
        match self {
            Self::Choice(names) => names.iter().filter(|it| it.0 == it.1).map(|it| it.0).collect(),
            Self::List(item) => item.choices(),
            _ => Vec::new(),
        }
    }

    pub(super) fn ron(&self, typed: &str, unit: &str) -> Result<String, ValueError> {
        let text = typed.trim();
        let all = |kind: &Self, items: Vec<String>| {
            let items: Result<Vec<_>, _> = items.iter().map(|it| kind.ron(it, unit)).collect();
            items.map(|items| items.join(", "))
        };
        Ok(match self {
            Self::Words if typed.is_empty() => "None".to_owned(),
            Self::Words | Self::File => quoted(typed),
            Self::Switch => match text.to_lowercase().as_str() {
                "true" | "yes" | "on" => "true".to_owned(),
                "false" | "no" | "off" => "false".to_owned(),
                _ => return Err(ValueError::new("write true or false")),
            },
            Self::Whole => parse_whole::<i128>(text)?.to_string(),
            Self::Number if unit == "seconds" => {
                plain_number(parse_time(text).map_err(ValueError::new)?)
            }
            Self::Number => plain_number(parse_fraction(text)?),
            Self::Exact => {
                text.parse::<Number>().map_err(ValueError::new)?;
                if ron::from_str::<f64>(text).is_ok() { text.to_owned() } else { quoted(text) }
            }
            Self::Colour => {
                text.parse::<Colour>().map(|_| quoted(text)).map_err(ValueError::new)?
            }
            Self::Background => {
                typed.parse::<Background>().map(|_| quoted(typed)).map_err(ValueError::new)?
            }
            Self::Pitch => text.parse::<u8>().map_or_else(|_| quoted(text), |it| it.to_string()),
            Self::Choice(names) => {
                let bare = |name: &str| name.replace(['-', '_', ' '], "").to_lowercase();
                let chosen = names.iter().find(|(name, _)| bare(name) == bare(text));
                let advice =
                    || format!("choose one of {}", self.choices().join(", ").to_lowercase());
                chosen.ok_or_else(|| ValueError::new(advice()))?.1.clone()
            }
            Self::List(item) if **item == Self::Whole => format!("{:?}", parse_ranges(text)?),
            Self::List(item) => format!("[{}]", all(item, items(text))?),
            Self::Pair(item) => format!("({})", all(item, pair(text, item)?)?),
            Self::Levels => {
                let levels: Result<Vec<_>, _> = text.split(',').map(level).collect();
                format!("{{{}}}", levels?.join(", "))
            }
            Self::TrackPictures => {
                let pictures: Result<Vec<_>, _> = text.split(',').map(track_picture).collect();
                format!("{{{}}}", pictures?.join(", "))
            }
            Self::Lines => {
                let lines = text.lines().filter(|line| !line.trim().is_empty());
                format!("[{}]", lines.map(quoted).collect::<Vec<_>>().join(", "))
            }
            Self::Section | Self::Ron => text.to_owned(),
        })
    }
}

fn quoted(words: &str) -> String {
    ron::to_string(words).unwrap_or_default()
}

/// What stands between commas. A comma inside `rgb(…)` parts nothing.
pub(crate) fn items(text: &str) -> Vec<String> {
    let mut in_brackets = false;
    let separates = |letter| {
        in_brackets = letter == '(' || (in_brackets && letter != ')');
        letter == ',' && !in_brackets
    };
    text.split(separates).map(str::to_owned).collect()
}

fn pair(text: &str, item: &Kind) -> Result<Vec<String>, ValueError> {
    let (two, advice) = match item {
        Kind::Whole => {
            let frame = match text.to_lowercase().as_str() {
                "720p" => "1280,720".to_owned(),
                "1080p" => "1920,1080".to_owned(),
                "1440p" => "2560,1440".to_owned(),
                "2160p" | "4k" => "3840,2160".to_owned(),
                sides => sides.replace(['x', '×'], ","),
            };
            (items(&frame), "write a width and a height in pixels, such as 1920x1080")
        }
        _ => (items(text), "write two values with a comma between, and no thousands separator"),
    };
    if two.len() == 2 { Ok(two) } else { Err(ValueError::new(advice)) }
}

fn level(text: &str) -> Result<String, ValueError> {
    let advice = "write a number from `retrograde tracks`, then = and its level, such as 2=0.5";
    let (part, level) = text.split_once(['=', ':']).ok_or(ValueError::new(advice))?;
    Ok(format!("{}: {}", parse_whole::<u16>(part)?, plain_number(parse_fraction(level)?)))
}

fn track_picture(text: &str) -> Result<String, ValueError> {
    let advice = "write a number from `retrograde tracks`, then = and a picture or an emoji, such \
        as 2=face.png";
    let halves = text.split_once('=').filter(|(_, picture)| !picture.trim().is_empty());
    let (track, picture) = halves.ok_or(ValueError::new(advice))?;
    Ok(format!("{}: {}", parse_whole::<u16>(track)?, quoted(picture.trim())))
}

fn parse_fraction(text: &str) -> Result<f64, ValueError> {
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let sides = above.trim().parse::<f64>().ok().zip(below.trim().parse::<f64>().ok());
    let advice = "write a plain number such as 0.5, with no unit or thousands separator";
    let number = sides.map(|(above, below)| above / below).filter(|number| number.is_finite());
    number.ok_or(ValueError::new(advice))
}

/// Reads a whole number, and says so if a thousands separator is what is wrong with it.
pub fn parse_whole<T: FromStr<Err = ParseIntError>>(text: &str) -> Result<T, ValueError> {
    let text = text.trim();
    text.parse().map_err(|error: ParseIntError| {
        let groups: Vec<_> = text.split([',', '.', '_', ' ', '\'', '\u{a0}', '\u{202f}']).collect();
        let digits = groups.concat();
        let in_thousands = groups.len() > 1 && groups[1..].iter().all(|group| group.len() == 3);
        ValueError(match error.kind() {
            IntErrorKind::PosOverflow => "this number is too large".to_owned(),
            _ if in_thousands && digits.parse::<T>().is_ok() => {
                format!("write it with no thousands separator: {digits}")
            }
            _ => "write a whole number, such as 12".to_owned(),
        })
    })
}

/// Numbers and ranges of them, with commas or spaces between: `0, 2-4`.
fn parse_ranges(text: &str) -> Result<Vec<u16>, ValueError> {
    let advice = || ValueError::new("write numbers or rising ranges, such as 1,2 or 0,2-4");
    let text = text.replace("..=", "-").replace("..", "-").replace('–', "-");
    let text = text.split('-').map(str::trim).collect::<Vec<_>>().join("-");
    let mut numbers = Vec::new();
    for item in text.split([',', ' ']).filter(|item| !item.is_empty()) {
        let (first, last) = item.split_once('-').unwrap_or((item, item));
        let range = first.parse::<u16>().ok().zip(last.parse::<u16>().ok());
        let (first, last) = range.filter(|(first, last)| first <= last).ok_or_else(advice)?;
        numbers.extend(first..=last);
        if numbers.len() > usize::from(u16::MAX) {
            return Err(ValueError::new("this list is longer than any file's tracks"));
        }
    }
    if numbers.is_empty() { Err(advice()) } else { Ok(numbers) }
}

/// Two times with a dash between. One that is left out is the song's start, or its end.
impl FromStr for Clip {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let advice = ValueError::new("write two times, such as 1:00-1:15");
        let (from, to) = text.split_once(['-', '–', '—']).ok_or(advice)?;
        let time = |text: &str, edge| match text.trim() {
            "" => Ok(edge),
            time => parse_time(time).map_err(ValueError::new),
        };
        let whole = Self::default();
        Self::new(time(from, whole.from)?, time(to, whole.to)?).map_err(ValueError::new)
    }
}
