//! A scenario and its files in one zip.

use std::io::{Cursor, Write};

use retrograde_scenarios::Archive;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::fixtures::{ending, midi, open_file};

const SCENARIO: &[u8] = br#"Scenario(ending: Midi(file: "music/song.mid"))"#;

fn song() -> Vec<u8> {
    midi(0, &[&[0, 0x90, 60, 90, 50, 0x80, 60, 0]])
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn refusal(zip: &[u8]) -> String {
    open_file("mine.zip", zip).unwrap_err().to_string()
}

/// The zip, with this as the unpacked size that its directory gives its first file.
fn claiming(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    let entry = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
    zip
}

#[test]
fn a_packed_scene_opens_with_its_files_and_reads_nothing_else() {
    let files = [("music/song.mid".to_owned(), song().into())].into();
    let archive = Archive { name: "Für.ron".into(), scenario: SCENARIO.into(), files };
    let zip = archive.pack().unwrap();
    assert_eq!(Archive::unpack("mine.zip".as_ref(), &zip).unwrap(), archive);
    let scene = open_file("MINE.ZIP", &zip).unwrap();
    assert_eq!(ending(&scene).goals().len(), 1);
    assert_eq!(scene.files, [std::path::Path::new("MINE.ZIP")]);
}

#[test]
fn a_folder_opens_as_macos_and_windows_zip_it() {
    let song = song();
    let twin = ("__MACOSX/Mine/._a.ron", &b"\0\x05"[..]);
    let zip = zipped(&[("Mine/a.ron", SCENARIO), twin, ("Mine\\music\\song.mid", &song)]);
    assert_eq!(ending(&open_file("mine.zip", &zip).unwrap()).goals().len(), 1);
}

#[test]
fn a_zip_that_is_no_scene_or_is_past_a_limit_is_refused() {
    for path in ["../song.mid", "/song.mid", "C:/song.mid", "a\\..\\..\\song.mid"] {
        assert!(
            refusal(&zipped(&[("a.ron", SCENARIO), (path, b"")])).contains("outside"),
            "{path}"
        );
    }
    let names: Vec<_> = (0..1001).map(|index| format!("{index}.ron")).collect();
    let many: Vec<_> = names.iter().map(|name| (name.as_str(), &b""[..])).collect();
    let one = zipped(&[("a.ron", SCENARIO)]);
    for (zip, cause) in [
        (zipped(&many), "at most 1000 files"),
        (zipped(&many[..2]), "2 scenarios"),
        (zipped(&[("song.mid", b"")]), "0 scenarios"),
        (claiming(one.clone(), 2_000_000_000), "at most 1000 MB"),
        (claiming(one.clone(), 3), "cannot be read"),
        (one[..40].to_vec(), "cannot be read"),
    ] {
        assert!(refusal(&zip).contains(cause), "{}", refusal(&zip));
    }
}
