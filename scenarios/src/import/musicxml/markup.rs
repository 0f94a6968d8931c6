//! From a file's bytes to its XML elements.

use std::io::{Cursor, Read, Seek};
use std::str::FromStr;

use encoding_rs::{Encoding, UTF_8};
use roxmltree::{Document, Node, ParsingOptions};
use zip::ZipArchive;
use zip::result::ZipError;

use super::ScoreError;
use crate::limits;

/// How a zip archive begins.
const ZIP: &[u8] = b"PK\x03\x04";
/// The file in a compressed score that says which of the others is the score.
const CONTAINER: &str = "META-INF/container.xml";

/// Whether a file that starts with these bytes is a score. Only some compressed ones say so.
pub(crate) fn has_signature(start: &[u8]) -> bool {
    let text = UTF_8.decode(start).0;
    let is_plain = text.trim_start().starts_with('<')
        && ["score-partwise", "score-timewise"].iter().any(|root| text.contains(root));
    is_plain || (start.starts_with(ZIP) && text.contains("vnd.recordare.musicxml"))
}

/// The XML of a score, unpacked if it is compressed.
pub(super) fn text(bytes: &[u8]) -> Result<String, ScoreError> {
    if !bytes.starts_with(ZIP) {
        return Ok(decode(bytes));
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let container = unpack(&mut archive, CONTAINER)?;
    let container = parse(&container)?;
    let name = container.descendants().find_map(|node| node.attribute("full-path"));
    unpack(&mut archive, name.ok_or(ScoreError::NotAScore)?)
}

fn unpack(archive: &mut ZipArchive<impl Read + Seek>, name: &str) -> Result<String, ScoreError> {
    let file = match archive.by_name(name) {
        Err(ZipError::FileNotFound) => return Err(ScoreError::NotAScore),
        file => file?,
    };
    if file.size() > limits::SCORE_BYTES {
        return Err(ScoreError::TooLarge);
    }
    // The size that an archive states may be false, so no more than that is read.
    let (size, mut bytes) = (file.size(), Vec::new());
    file.take(size + 1).read_to_end(&mut bytes).map_err(ZipError::from)?;
    if bytes.len() as u64 > size {
        return Err(ZipError::InvalidArchive("a file is longer than it says".into()).into());
    }
    Ok(decode(&bytes))
}

/// The text in the encoding that a byte-order mark or the XML declaration names.
fn decode(bytes: &[u8]) -> String {
    let declaration = bytes.split(|&byte| byte == b'>').next().unwrap_or_default();
    let mut words = declaration.split(|byte| b"\"'".contains(byte));
    let label = words.find(|word| word.ends_with(b"encoding=")).and_then(|_| words.next());
    // A declaration that can be read byte by byte is not in UTF-16, whatever it says.
    let declared = label.and_then(Encoding::for_label).map_or(UTF_8, Encoding::output_encoding);
    declared.decode(bytes).0.into_owned()
}

pub(super) fn parse(text: &str) -> Result<Document<'_>, ScoreError> {
    let text = text.trim_start();
    if !text.starts_with('<') {
        return Err(ScoreError::NotAScore);
    }
    // An entity that is used many times can fill the memory from a small file.
    if text.contains("<!ENTITY") {
        return Err(ScoreError::Entities);
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    Ok(Document::parse_with_options(text, options)?)
}

/// Short ways to what an element holds.
pub(super) trait Element<'a>: Sized {
    /// The children of this name.
    fn all(self, name: &'static str) -> impl Iterator<Item = Self>;

    /// Its text, with no space around it.
    fn words(self) -> &'a str;

    /// The first child of this name.
    fn child(self, name: &'static str) -> Option<Self> {
        self.all(name).next()
    }

    /// The text of the first child of this name.
    fn text_of(self, name: &'static str) -> Option<&'a str> {
        self.child(name).map(Self::words)
    }

    /// The number in the first child of this name.
    fn number_of(self, name: &'static str) -> Option<f64> {
        number(self.text_of(name)?)
    }
}

impl<'a> Element<'a> for Node<'a, '_> {
    fn all(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.has_tag_name(name))
    }

    fn words(self) -> &'a str {
        self.text().unwrap_or_default().trim()
    }
}

/// A number of a size that music can have.
pub(super) fn number(text: &str) -> Option<f64> {
    const LARGEST: f64 = 1e12;
    f64::from_str(text.trim()).ok().filter(|number| number.abs() <= LARGEST)
}
