//! What the board editor shows, and how its changes are written into a scenario's text.

use std::path::Path;

use retrograde::{Files, Overrides};
use retrograde_show::look::{Bitmap, BoardPicture};
use retrograde_show::pixels::{RgbaImage, resized};
use retrograde_show::sketch::{STEPS_A_SECOND, Sketch};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::fields::{self, json, lists};
use crate::project::Project;
use crate::refusal::Refusal;

const PARTS: &str = "board.parts";

/// The fields that make a board in another way than `parts` does.
const OTHER_BOARDS: [&str; 6] = [
    "board.file",
    "board.text",
    "board.fills",
    "board.rows",
    "board.peg_spacing",
    "board.peg_radius",
];

/// The most pixels along a side of a picture that the editor is sent.
const PICTURE_SIDE: u32 = 640;

const NO_TEXT: &str = "a take or a proof is already solved, so its board cannot change";

/// A board as the editor is told of it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Board {
    #[serde(flatten)]
    sketch: Sketch,
    steps_a_second: f64,
    /// Each of its `parts`, or `None` if it is not made of parts.
    parts: Option<Vec<Value>>,
    /// The drawing or the words that it is made from instead.
    file: Option<String>,
    text: Option<String>,
}

impl Board {
    pub fn of(project: &Project, files: Files) -> Result<Self, Refusal> {
        let (text, mut overrides) = (project.text.as_deref().ok_or(NO_TEXT)?, Overrides::default());
        overrides.files = files;
        let sketch = retrograde_scenarios::sketch(text, Path::new(""), &overrides);
        let mut sketch = sketch.map_err(|error| Refusal::in_scenario(&error, text))?;
        for picture in sketch.pictures.iter_mut().map(|it| &mut it.shape) {
            picture.pixels = smaller(picture).unwrap_or_else(|| picture.pixels.clone());
        }
        Ok(Self {
            sketch,
            steps_a_second: STEPS_A_SECOND,
            parts: lists::members(text, PARTS).map(|all| all.into_iter().map(json::read).collect()),
            file: fields::words(text, "board.file"),
            text: fields::words(text, "board.text"),
        })
    }
}

/// The pixels of a picture that is larger than the editor needs, scaled down.
fn smaller(picture: &BoardPicture) -> Option<Bitmap> {
    let (width, height) = picture.pixels.size();
    let times = Some(width.max(height).div_ceil(PICTURE_SIDE)).filter(|&times| times > 1)?;
    let whole = RgbaImage::from_raw(width, height, picture.pixels.pixels().to_vec())?;
    let size = (width.div_ceil(times), height.div_ceil(times));
    Bitmap::new(size, resized(&whole, size.0, size.1).into_raw())
}

/// One change to a board. Parts and their fields are written as [`json`] describes.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Change {
    /// Makes it a page of this size with these parts, whatever it was.
    Start {
        size: Value,
        parts: Vec<Value>,
    },
    Add {
        part: Value,
    },
    /// Sets some fields of one part. Each is named by its path, such as `shape.from`.
    Set {
        index: usize,
        fields: serde_json::Map<String, Value>,
    },
    Remove {
        index: usize,
    },
}

/// The project with a change written into its text. All else stays as it was typed.
pub fn change(project: Project, change: Change) -> Result<Project, Refusal> {
    let text = project.text.as_deref().ok_or(NO_TEXT)?;
    let part = |index: usize| {
        let part = lists::members(text, PARTS).and_then(|all| all.get(index).copied());
        part.ok_or("that part is no longer on the board")
    };
    let changed = match change {
        Change::Start { size, parts } => {
            let text = fields::set(text, "board.size", &json::write(&size))?;
            let text = fields::set(&text, PARTS, "[]")?;
            let text = OTHER_BOARDS.iter().fold(text, |text, path| fields::remove(&text, path));
            parts.iter().try_fold(text, |text, it| lists::push(&text, PARTS, &json::write(it)))?
        }
        Change::Add { part } => lists::push(text, PARTS, &json::write(&part))?,
        Change::Set { index, fields } => {
            let set = |part: String, (path, value): (&String, &Value)| {
                fields::set(&part, path, &json::write(value))
            };
            let part = fields.iter().try_fold(part(index)?.to_owned(), set)?;
            lists::replace(text, PARTS, index, Some(&part))?
        }
        Change::Remove { index } => {
            part(index)?;
            lists::replace(text, PARTS, index, None)?
        }
    };
    Ok(project.rewritten(changed))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const TEXT: &str = r#"Scenario(
    ending: Tune(voices: ["C4 E G"]),
    board: (spouts: 2, rows: 9), // mine
)"#;

    fn changed(text: &str, change: Value) -> String {
        let project = Project::scenario("mine.ron", text.to_owned());
        let edited = super::change(project, serde_json::from_value(change).unwrap());
        edited.unwrap().text.unwrap()
    }

    fn board(text: &str) -> Board {
        Board::of(&Project::scenario("mine.ron", text.to_owned()), Files::in_memory()).unwrap()
    }

    #[test]
    fn each_change_writes_its_own_part_and_keeps_the_comments() {
        let text = changed(TEXT, json!({ "kind": "start", "size": [100, 50], "parts": [] }));
        let peg = json!({ "kind": "Peg", "radius": 2.0, "at": [10.0, 20.5] });
        let text = changed(&text, json!({ "kind": "add", "part": peg }));
        assert_eq!(board(&text).parts, Some(vec![peg]));
        let ramp = json!({ "kind": "Ramp", "from": [0, 30], "to": [9, 20] });
        let text = changed(&text, json!({ "kind": "add", "part": ramp }));
        let text = text.replace("to:", "/* steep */ to:");
        let text =
            changed(&text, json!({ "kind": "set", "index": 1, "fields": { "to": [8, 10] } }));
        let text = changed(&text, json!({ "kind": "remove", "index": 0 }));
        let wanted = "board: (spouts: 2, size: (100, 50), parts: [
        Ramp(from: (0, 30), /* steep */ to: (8, 10)),
    ]), // mine";
        assert_eq!(text, TEXT.replace("board: (spouts: 2, rows: 9), // mine", wanted));
    }

    #[test]
    fn a_board_with_no_peg_yet_is_still_shown_and_says_what_it_lacks() {
        let ramp = json!({ "kind": "Ramp", "from": [0, 30], "to": [9, 20] });
        let text = changed(TEXT, json!({ "kind": "start", "size": [100, 50], "parts": [ramp] }));
        let Board { sketch, .. } = board(&text);
        assert_eq!((sketch.walls.len(), sketch.walls[0].part), (1, Some(0)));
        assert!(sketch.problem.unwrap().contains("no pegs") && sketch.falls.is_empty());
        assert!(board(TEXT).parts.is_none() && !board(TEXT).sketch.falls.is_empty());
    }
}
