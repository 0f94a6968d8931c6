//! Files that people often bring and that are no scenes: what each is, and what to do with it.

use std::path::Path;

use retrograde_show::pixels;

const AS_PICTURE: &str = "export it as PNG or JPEG";
const AS_DRAWING: &str = "export it as plain SVG, or as PNG";
const AS_SCORE: &str = "export it as MusicXML or as MIDI, from the program that made it";
const AS_MIDI: &str = "export it as a MIDI file from the program that made it";
const AS_SOUNDFONT: &str = "open a MIDI file, with this as its `soundfont`";
const AS_FONT: &str = "open a scene, with this as its `font`";

/// A kind of file that cannot be opened.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("this is {name}; {cure}")]
pub(crate) struct Foreign {
    name: &'static str,
    cure: &'static str,
    extensions: &'static [&'static str],
    /// Bytes that give it away, each with the place at which they start.
    signatures: &'static [(usize, &'static [u8])],
}

const fn kind(
    name: &'static str,
    cure: &'static str,
    extensions: &'static [&'static str],
    signatures: &'static [(usize, &'static [u8])],
) -> Foreign {
    Foreign { name, cure, extensions, signatures }
}

const KINDS: &[Foreign] = &[
    kind("a HEIC photo", AS_PICTURE, &["heic", "heif"], &[(4, b"ftyphei"), (4, b"ftypmif1")]),
    kind("an AVIF picture", AS_PICTURE, &["avif"], &[(4, b"ftypavi")]),
    kind("a JPEG XL picture", AS_PICTURE, &["jxl"], &[(4, b"JXL ")]),
    kind("a camera's raw photo", AS_PICTURE, &["dng", "cr2", "cr3", "nef", "arw", "raf"], &[]),
    kind("a TIFF picture", AS_PICTURE, &["tif", "tiff"], &[(0, b"II*\0"), (0, b"MM\0*")]),
    kind("a BMP picture", AS_PICTURE, &["bmp"], &[]),
    kind("a painting program's own file", AS_PICTURE, &["psd", "xcf", "kra"], &[(0, b"8BPS")]),
    kind("a drawing program's own file", AS_DRAWING, &["ai", "eps", "fig", "afdesign"], &[]),
    kind(
        "a PDF document",
        "export a drawing as SVG, or a score as MusicXML",
        &["pdf"],
        &[(0, b"%PDF")],
    ),
    kind(
        "a notation program's score",
        AS_SCORE,
        &["mscz", "mscx", "sib", "musx", "dorico", "gp", "gp5", "ly"],
        &[],
    ),
    kind("a sequencer's project", AS_MIDI, &["flp", "als", "cpr", "rpp"], &[]),
    kind("a SoundFont", AS_SOUNDFONT, &["sf2", "sf3"], &[(8, b"sfbk")]),
    kind("a font", AS_FONT, &["ttf", "otf", "ttc"], &[(0, b"OTTO")]),
    kind("an archive", "unpack it, and name a file in it", &["rar", "7z"], &[]),
];

/// What a file that starts with these bytes is, if it is one of the kinds that cannot be opened.
/// Its bytes count for more than its name: phones often call a HEIC photo `.jpg`, and the reverse.
pub(super) fn identify(path: &Path, start: &[u8]) -> Option<Foreign> {
    let is_at = |&(place, bytes): &(usize, &[u8])| {
        start.get(place..).is_some_and(|rest| rest.starts_with(bytes))
    };
    if let Some(signed) = KINDS.iter().find(|kind| kind.signatures.iter().any(is_at)) {
        // Raw photos are TIFF inside, and Illustrator's files PDF. The cure is the same.
        return Some(*signed);
    }
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let named = KINDS.iter().find(|kind| kind.extensions.contains(&extension.as_str()));
    named.copied().filter(|_| !pixels::has_signature(start))
}
