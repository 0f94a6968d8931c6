//! Words that are shown for a stretch of the video.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::output::Clip;
use crate::settings::{Kind, Value, ValueError};

/// Words with the times between which they are shown. It is written as `5-8 Wait for it`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub struct Caption {
    /// When it comes, in seconds from the video's first frame.
    pub from: f64,
    /// When it has gone.
    pub to: f64,
    /// What it says.
    pub words: String,
}

/// The times are written as a clip's are, so either may be left out. `\n` starts a new line.
impl FromStr for Caption {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let advice = || {
            ValueError::new(
                "write a start, a dash, a later end and then the words, such as \"5-8 Wait for it\"",
            )
        };
        let (times, words) = text.trim().split_once(char::is_whitespace).ok_or_else(advice)?;
        let Clip { from, to, .. } = times.parse().map_err(|_| advice())?;
        Ok(Self { from, to, words: words.trim().replace("\\n", "\n") })
    }
}

impl fmt::Display for Caption {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let to = (self.to < Clip::default().to).then_some(self.to).map(|to| to.to_string());
        let words = self.words.replace('\n', "\\n");
        write!(out, "{}-{} {words}", self.from, to.unwrap_or_default())
    }
}

impl TryFrom<String> for Caption {
    type Error = ValueError;

    fn try_from(text: String) -> Result<Self, ValueError> {
        text.parse()
    }
}

impl From<Caption> for String {
    fn from(caption: Caption) -> Self {
        caption.to_string()
    }
}

/// All the captions of a video. They are typed one to a line, and are a list in a scenario.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Captions(pub Vec<Caption>);

impl Captions {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Value for Captions {
    fn kind() -> Kind {
        Kind::Lines
    }

    fn typed(&self) -> String {
        self.0.iter().map(Caption::to_string).collect::<Vec<_>>().join("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_caption_is_read_as_typed_and_reads_back() {
        let end = Clip::default().to;
        for (text, from, to, words) in [
            ("5-8 Wait for it", 5.0, 8.0, "Wait for it"),
            (" 0:05.5–1:00  3-2, \"go\" ", 5.5, 60.0, "3-2, \"go\""),
            ("-2 One\\nTwo", 0.0, 2.0, "One\nTwo"),
            ("0.0000001- Stay", 1e-7, end, "Stay"),
        ] {
            let caption = Caption { from, to, words: words.into() };
            assert_eq!(text.parse().as_ref(), Ok(&caption));
            assert_eq!(caption.to_string().parse(), Ok(caption));
        }
        for text in ["", "Wait for it", "5-8", "8-5 Back", "5 Now", "nan-3 What"] {
            assert!(text.parse::<Caption>().is_err(), "{text}");
        }
    }
}
