//! The names of a sequence's files.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Digits in a frame's number when the name does not say: an hour at 25 frames a second.
const DIGITS: usize = 5;

/// A name split where the frame's number goes.
pub(super) struct Numbering {
    folder: PathBuf,
    before: OsString,
    digits: usize,
    after: OsString,
}

impl Numbering {
    /// The number replaces `%d` or `%04d` if the name has one, and otherwise ends its stem.
    pub fn of(output: &Path) -> Self {
        let folder = output.with_file_name("");
        if let Some((before, digits, after)) = mark(output) {
            return Self { folder, before: before.into(), digits, after: after.into() };
        }
        let mut before = output.file_stem().unwrap_or_default().to_owned();
        before.push("-");
        let mut after = OsString::from(".");
        after.push(output.extension().unwrap_or_default());
        Self { folder, before, digits: DIGITS, after }
    }

    /// Whether a name says where a number goes.
    pub fn is_marked(output: &Path) -> bool {
        mark(output).is_some()
    }

    /// The file of a frame. Frames count from 0.
    pub fn path(&self, frame: u64) -> PathBuf {
        let mut name = self.before.clone();
        name.push(format!("{frame:0digits$}", digits = self.digits));
        name.push(&self.after);
        self.folder.join(name)
    }

    /// The file of the frame whose number stands in `other`'s name where this one's would.
    pub fn namesake(&self, other: &Path) -> Option<PathBuf> {
        let name = other.file_name()?.as_encoded_bytes();
        let number = name.get(self.before.len()..name.len().checked_sub(self.after.len())?)?;
        Some(self.path(str::from_utf8(number).ok()?.parse().ok()?))
    }
}

/// What comes before a name's `%d` or `%0Nd`, the digits it asks for, and what comes after.
fn mark(output: &Path) -> Option<(&str, usize, &str)> {
    let name = output.file_name()?.to_str()?;
    name.match_indices('%').find_map(|(at, _)| {
        let (width, after) = name[at + 1..].split_once('d')?;
        let digits = match width.as_bytes() {
            [] => 0,
            [b'0', digit @ b'1'..=b'9'] => usize::from(digit - b'0'),
            _ => return None,
        };
        Some((&name[..at], digits, after))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_number_goes_at_the_mark_or_at_the_end() {
        for (output, seventh) in [
            ("out/f%04d.png", "out/f0007.png"),
            ("%d.png", "7.png"),
            ("100% done.PNG", "100% done-00007.PNG"),
            ("%d/a.b.png", "%d/a.b-00007.png"),
        ] {
            let numbering = Numbering::of(Path::new(output));
            assert_eq!(numbering.path(7), Path::new(seventh));
            assert_eq!(numbering.namesake(Path::new(seventh)), Some(seventh.into()));
            assert_eq!(numbering.namesake(Path::new("song.mid")), None);
        }
    }
}
