//! The files that are kept with a scene, each under the path by which its text names it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use retrograde_scenarios::Archive;

use crate::fields;

pub type Attachments = BTreeMap<String, Arc<[u8]>>;

/// Either slash separates the parts of a path in a scenario.
fn plain(written: &str) -> String {
    written.replace('\\', "/").trim_start_matches("./").to_owned()
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

fn are_namesakes(first: &str, second: &str) -> bool {
    file_name(first).to_lowercase() == file_name(second).to_lowercase()
}

/// The paths in a text that a file of this name could be meant for, the likeliest first. A browser
/// is not told a file's folder, so its name is all there is to go by.
pub fn places(text: &str, name: &str, comments: bool) -> Vec<String> {
    let text = if comments { text } else { &fields::essence(text).join(" ") };
    let written = fields::strings(text).into_iter().map(|(_, path)| plain(&path));
    let mut paths: Vec<_> = written.filter(|path| are_namesakes(path, name)).collect();
    paths.sort_by_key(|path| (path != name, file_name(path) != file_name(name)));
    paths
}

/// A scenario with every file that it names, in a comment too. A path that leads out of the
/// scenario's folder is written anew, since an archive cannot hold it.
pub fn archive(name: &str, text: &str, held: &Attachments) -> Archive {
    let (mut text, mut files) = (text.to_owned(), Attachments::new());
    for (span, written) in fields::strings(&text).into_iter().rev() {
        let mut path = plain(&written);
        let namesake = || held.iter().find(|(held, _)| are_namesakes(held, &path)).map(|it| it.1);
        let Some(bytes) = held.get(&path).or_else(namesake) else { continue };
        if !Archive::can_hold(Path::new(&path)) {
            let is_free = |path: &String| {
                held.get(path).or(files.get(path)).is_none_or(|other| other == bytes)
            };
            let folders = (1..).map(|count| format!("files-{count}/{}", file_name(&path)));
            let free = [file_name(&path).to_owned()].into_iter().chain(folders).find(is_free);
            path = free.unwrap_or_default();
            text = fields::spliced(&text, span, &fields::quoted(&path));
        }
        files.insert(path, bytes.clone());
    }
    Archive { name: name.to_owned(), scenario: text.into_bytes(), files }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str =
        r#"(a: "art\\Heart.svg", b: "heart.svg", c: "/home/me/heart.svg") // "x.png""#;

    #[test]
    fn a_file_is_meant_first_for_the_path_that_spells_it_as_it_does() {
        assert_eq!(
            places(TEXT, "Heart.svg", false),
            ["art/Heart.svg", "heart.svg", "/home/me/heart.svg"]
        );
        assert_eq!(
            places(TEXT, "heart.svg", false),
            ["heart.svg", "/home/me/heart.svg", "art/Heart.svg"]
        );
        assert_eq!([true, false].map(|comments| places(TEXT, "x.png", comments).len()), [1, 0]);
    }

    #[test]
    fn an_archive_holds_what_the_text_names_and_no_folder_of_the_users() {
        let names = ["art/Heart.svg", "heart.svg", "/home/me/heart.svg", "x.png", "unused.png"];
        let held = names.map(|name| (name.to_owned(), Arc::from(name.as_bytes()))).into();
        let Archive { scenario, files, .. } = archive("mine.ron", TEXT, &held);
        assert_eq!(scenario, TEXT.replace("/home/me", "files-1").as_bytes());
        assert!(files.keys().eq(["art/Heart.svg", "files-1/heart.svg", "heart.svg", "x.png"]));
        assert_eq!(*files["files-1/heart.svg"], *b"/home/me/heart.svg");
    }
}
