//! What `render` writes for a video editor: layers, ProRes and markers.

use crate::render::{TWO_NOTES, render, solved};
use crate::video::tool;

#[test]
fn a_marker_is_on_the_first_frame_that_shows_its_key_down() {
    let (sandbox, lead_in) = solved(&TWO_NOTES);
    let first = lead_in + 0.5;
    let range = format!("--size 160x90 --fps 10 --from {} --to {}", first - 0.25, first + 0.15);
    render(&sandbox, 0, &format!("{range} --layers keys -o keys%d.png"));
    let keys = [0, 1, 2, 3].map(|frame| sandbox.read(&format!("keys{frame}.png")));
    assert!(keys[0] == keys[2] && keys[2] != keys[3]);

    let written = |name: &str| {
        render(&sandbox, 0, &format!("{range} -o {name}"));
        String::from_utf8(sandbox.read(name)).unwrap()
    };
    let table = written("strikes.CSV");
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!((rows.len(), &rows[1][..2]), (2, &["0.250000", "3"][..]), "{table}");
    let note = rows[1][2];
    for (name, marker) in [
        ("a.edl", format!("01:00:00:03 01:00:00:04  \r\n |C:ResolveColorBlue |M:{note} |D:1")),
        ("a.xml", format!("<name>{note}</name><comment/><in>3</in>")),
        ("a.fcpxml", format!(r#"<marker start="3/10s" duration="1/10s" value="{note}"/>"#)),
    ] {
        assert!(written(name).contains(&marker), "{}", written(name));
    }
}

#[test]
fn layers_without_the_ground_are_transparent_unasked() {
    let (sandbox, _) = solved(&TWO_NOTES);
    for (layers, corner) in [("marbles,glow", 0), ("marbles --layers GROUND", 255)] {
        render(&sandbox, 0, &format!("--size 160x90 --layers {layers} -o still.png"));
        assert_eq!(image::open(sandbox.path("still.png")).unwrap().into_rgba8()[(0, 0)][3], corner);
    }
}

#[test]
fn what_an_editor_could_not_use_is_refused() {
    let (sandbox, _) = solved(&TWO_NOTES);
    for (flags, says) in [
        ("--prores -o a.mp4", "end the name with .mov"),
        ("--layers pegs -o a.png", "choose one of marbles, glow"),
        ("--fps 12.5 -o a.edl", "no timecode"),
    ] {
        assert!(render(&sandbox, 2, flags).contains(says), "{flags}");
    }
    assert!(sandbox.expect(2, &["render", "blocks-3", "-o", "a.csv"]).stderr.contains("have none"));
}

#[test]
#[ignore = "needs ffmpeg"]
fn opaque_prores_has_ten_bits_and_no_alpha() {
    let (sandbox, _) = solved(&TWO_NOTES);
    for (quality, wanted) in
        [("standard", "prores,HQ,yuv422p10le"), ("best", "prores,4444,yuv444p1")]
    {
        render(
            &sandbox,
            0,
            &format!("--size 160x90 --to 0.1 --prores --quality {quality} -o a.mov"),
        );
        let probe = "ffprobe -show_entries stream=codec_name,profile,pix_fmt -of csv=p=0 a.mov";
        let streams = String::from_utf8(tool(&sandbox, probe)).unwrap();
        assert!(streams.starts_with(wanted) && streams.contains("pcm_s16le"), "{streams}");
    }
}
