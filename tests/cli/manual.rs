//! The examples of the tutorial and the scenario reference work as they are written.

use crate::harness::Sandbox;
use crate::inputs::song;

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");
const BOARDS: &str = include_str!("../../docs/boards.md");
const MACHINES: &str = include_str!("../../docs/machines.md");
const REFERENCE: &str = include_str!("../../docs/scenario-reference.md");

/// The language and text of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// A folder with the files that the examples take the reader to have.
fn reader_folder() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("song.mid", song(8));
    let photo = image::RgbImage::from_fn(40, 30, |x, y| image::Rgb([6 * x as u8, 8 * y as u8, 99]));
    photo.save(sandbox.path("photo.png")).unwrap();
    sandbox
}

#[test]
fn every_example_scenario_is_solved_lawfully() {
    let sandbox = reader_folder();
    let examples = [TUTORIAL, REFERENCE, BOARDS, MACHINES]
        .into_iter()
        .flat_map(blocks)
        .filter(|block| block.0 == "ron");
    let examples: Vec<_> = examples.map(|(_, text)| text).collect();
    assert!(examples.len() >= 12);
    for text in examples {
        println!("{text}");
        sandbox.write("example.ron", text);
        sandbox.expect(0, &["check", "example.ron", "--strict"]);
    }
}

#[test]
fn the_tutorial_shows_the_real_message_for_a_mistake() {
    let first = |wanted| blocks(TUTORIAL).find(|block| block.0 == wanted).unwrap().1;
    let sandbox = Sandbox::new();
    sandbox.write("birthday.ron", first("ron").replace("B4", "H4"));
    let outcome = sandbox.expect(2, &["check", "birthday.ron"]);
    assert_eq!(outcome.stderr, format!("error: {}", first("text")));
}

#[test]
#[ignore = "needs ffmpeg"]
fn the_tutorial_leads_from_new_to_its_videos() {
    let sandbox = reader_folder();
    for (language, text) in blocks(TUTORIAL) {
        if language == "ron" {
            sandbox.write(text.lines().next().unwrap().trim_start_matches("// "), text);
        }
        for line in text.lines().filter(|_| language == "sh") {
            let mut args: Vec<_> =
                line.split(' ').skip(1).map(|arg| arg.trim_matches('"')).collect();
            // There is no display here, and a few frames prove as much as many.
            args[0] = if args[0] == "play" { "check" } else { args[0] };
            args.extend(line.ends_with(".mp4").then_some("--fps=1"));
            sandbox.expect(0, &args);
        }
    }
    for name in ["birthday.mp4", "name.mp4", "hands.mp4"] {
        assert_eq!(&sandbox.read(name)[4..8], b"ftyp", "{name}");
    }
    assert!(
        image::image_dimensions(sandbox.path("poster.png")).is_ok_and(|size| size == (1080, 1920))
    );
}
