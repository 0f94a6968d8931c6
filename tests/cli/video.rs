//! `render` through ffmpeg: what it writes, and how it fails.

use std::process::Command;

use serde_json::Value;

use crate::harness::Sandbox;
use crate::render::{TWO_NOTES, assert_near, heard, onsets, render, solved, write_beep};

/// Runs ffmpeg or ffprobe in the folder, and returns its output.
pub fn tool(sandbox: &Sandbox, line: &str) -> Vec<u8> {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap());
    let output =
        command.args(["-v", "error"]).args(words).current_dir(sandbox.path("")).output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn streams(sandbox: &Sandbox, name: &str) -> Value {
    let json = tool(sandbox, &format!("ffprobe -count_frames -show_streams -of json {name}"));
    serde_json::from_slice::<Value>(&json).unwrap()["streams"].take()
}

fn sound_of(sandbox: &Sandbox, name: &str) -> Vec<f32> {
    tool(sandbox, &format!("ffmpeg -y -i {name} decoded.wav"));
    heard(sandbox, "decoded.wav")
}

fn difference(a: &[u8], b: &[u8]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

#[test]
#[ignore = "needs ffmpeg"]
fn an_mp4_is_ready_to_post() {
    let (sandbox, _) = solved(&TWO_NOTES);
    let said =
        render(&sandbox, 0, "--size 161x91 --fps 30000/1001 --from 1 --to 2.001 -o clip.mp4");
    assert!(said.contains("162x92"), "{said}");
    let streams = streams(&sandbox, "clip.mp4");
    for (field, wanted) in [
        ("codec_name", "h264"),
        ("pix_fmt", "yuv420p"),
        ("color_space", "bt709"),
        ("color_primaries", "bt709"),
        ("color_transfer", "bt709"),
        ("r_frame_rate", "30000/1001"),
        ("nb_read_frames", "30"),
    ] {
        assert_eq!(streams[0][field], wanted);
    }
    assert_eq!(streams[1]["codec_name"], "aac");
    let bytes = sandbox.read("clip.mp4");
    let place = |name: &[u8]| bytes.windows(4).position(|window| window == name).unwrap();
    assert!(place(b"moov") < place(b"mdat"), "the index comes first, for a fast start");
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_draft_is_small_and_each_quality_is_nearer_to_the_still_than_the_last() {
    let (sandbox, lead_in) = solved(&TWO_NOTES);
    render(&sandbox, 0, "--size 1080x1920 --draft --to 0.2 -o draft.mp4");
    let draft = &streams(&sandbox, "draft.mp4")[0];
    assert!(draft["width"] == 540 && draft["height"] == 960 && draft["r_frame_rate"] == "30/1");

    let luma =
        |name| tool(&sandbox, &format!("ffmpeg -i {name} -frames:v 1 -f rawvideo -pix_fmt gray -"));
    render(&sandbox, 0, &format!("--size 320x180 --at {lead_in} -o still.png"));
    let range = format!("--size 320x180 --fps 30 --from {lead_in} --to {}", lead_in + 0.2);
    let errors = ["draft", "standard", "best"].map(|quality| {
        render(&sandbox, 0, &format!("{range} --quality {quality} -o a.mp4"));
        difference(&luma("a.mp4"), &luma("still.png"))
    });
    assert!(errors[0] > errors[1] && errors[1] > errors[2], "{errors:?}");
}

#[test]
#[ignore = "needs ffmpeg"]
fn every_container_keeps_the_colours_the_transparency_and_the_timing() {
    let (sandbox, lead_in) = solved(&TWO_NOTES);
    let range = format!("--fps 10 --from {lead_in} --to {}", lead_in + 1.0);
    for (name, flag, decoder) in [
        ("a.mp4", "", "h264"),
        ("a.mov", "", "h264"),
        ("a.gif", "", "gif"),
        ("b.mov", "--transparent", "prores"),
        ("b.webm", "--transparent", "libvpx-vp9"),
    ] {
        let sound = if decoder == "gif" { "" } else { "--sounds keys" };
        render(&sandbox, 0, &format!("{range} {flag} {sound} -o {name}"));
        render(&sandbox, 0, &format!("--at {lead_in} {flag} -o still.png"));
        let mut wanted = image::open(sandbox.path("still.png")).unwrap().into_rgba8().into_raw();
        let mut frames =
            tool(&sandbox, &format!("ffmpeg -c:v {decoder} -i {name} -f rawvideo -pix_fmt rgba -"));
        assert_eq!(frames.len(), 10 * wanted.len(), "{name}");
        // The colour of a pixel counts only as far as it can be seen.
        for [red, green, blue, alpha] in
            [&mut wanted, &mut frames].into_iter().flat_map(|bytes| bytes.as_chunks_mut().0)
        {
            for channel in [red, green, blue] {
                *channel = (u16::from(*channel) * u16::from(*alpha) / 255) as u8;
            }
        }
        let error = difference(&frames[..wanted.len()], &wanted);
        assert!(error < 3.0, "{name} is off by {error}");
        if name != "a.gif" {
            assert_near(&onsets(&sound_of(&sandbox, name)), &[0.5], 0.003);
        }
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn picture_and_sound_agree_after_seventeen_minutes() {
    let (sandbox, lead_in) = solved(&[(500, 0, 60), (1_020_000, 0, 72)]);
    let from = lead_in + 1_019.01;
    render(
        &sandbox,
        0,
        &format!(
            "--size 640x360 --sounds keys --fps 29.97 --from {from} --to {} -o end.mp4",
            from + 1.5
        ),
    );
    assert_near(&onsets(&sound_of(&sandbox, "end.mp4")), &[0.99], 0.003);
    // The bottom of the keyboard is grey until a key lights up.
    let keys =
        tool(&sandbox, "ffmpeg -i end.mp4 -vf crop=640:20:0:330 -f rawvideo -pix_fmt rgb24 -");
    let is_lit = |frame: &[u8]| frame.chunks(3).any(|pixel| pixel[0].abs_diff(pixel[1]) > 50);
    let first_lit = keys.chunks(640 * 20 * 3).position(is_lit).unwrap();
    assert_near(&[first_lit as f64], &[0.99 * 29.97], 1.0);
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_compressed_soundtrack_is_in_step_and_a_false_one_is_refused() {
    let (sandbox, lead_in) = solved(&TWO_NOTES);
    write_beep(&sandbox, "beep.wav");
    tool(&sandbox, "ffmpeg -i beep.wav beep.mp3");
    render(
        &sandbox,
        0,
        &format!("--soundtrack beep.mp3 --sounds keys --fps 5 --from {} -o a.mp4", lead_in + 1.0),
    );
    assert_near(&onsets(&sound_of(&sandbox, "a.mp4")), &[1.0], 0.003);
    sandbox.write("page.mp3", "<!doctype html>");
    assert!(render(&sandbox, 2, "--soundtrack page.mp3 -o b.mp4").contains("page.mp3"));
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::PermissionsExt;
    use std::process::Stdio;
    use std::time::Duration;

    use super::*;

    #[test]
    #[ignore = "needs ffmpeg"]
    fn an_awkward_name_is_just_a_name() {
        let (sandbox, _) = solved(&TWO_NOTES);
        write_beep(&sandbox, "beep.wav");
        tool(&sandbox, "ffmpeg -i beep.wav beep.flac");
        let recording = "-take 2: it's \"good\".flac";
        std::fs::rename(sandbox.path("beep.flac"), sandbox.path(recording)).unwrap();
        for name in ["-y.mp4", "pipe:1.mp4", "it's \"a\" $name; 100%d.webm"] {
            let flags = ["--to", "0.2", "--soundtrack", recording, "-o", name];
            sandbox.expect(0, &[&["render", "take.json"], &flags[..]].concat());
            std::fs::rename(sandbox.path(name), sandbox.path("plain")).unwrap();
            assert_eq!(streams(&sandbox, "plain")[0]["width"], 160, "{name}");
        }
    }

    /// A folder with earlier work in `kept.mp4`, and a command that renders over it with an
    /// ffmpeg that writes half a file and then runs `script`.
    fn with_false_ffmpeg(script: &str) -> (Sandbox, Command) {
        let (sandbox, _) = solved(&TWO_NOTES);
        sandbox.write("kept.mp4", "earlier work");
        let opening = "#!/bin/sh\ncase \"$*\" in *-encoders) printf 'V libx264\\nA aac\\n'; exit;; esac\n\
            for last; do :; done; echo half > \"$last\"\n";
        sandbox.write("ffmpeg", format!("{opening}{script}\n"));
        std::fs::set_permissions(sandbox.path("ffmpeg"), PermissionsExt::from_mode(0o755)).unwrap();
        let mut command = sandbox.command(&["render", "take.json", "--to", "1", "-o", "kept.mp4"]);
        command.env("PATH", format!("{}:/usr/bin:/bin", sandbox.path("").display()));
        (sandbox, command)
    }

    #[track_caller]
    fn assert_unharmed(sandbox: &Sandbox) {
        assert_eq!(sandbox.names(), ["ffmpeg", "kept.mp4", "song.mid", "take.json"]);
        assert_eq!(sandbox.read("kept.mp4"), b"earlier work");
    }

    #[test]
    fn a_failed_ffmpeg_is_quoted_and_harms_nothing() {
        for (script, says) in [
            ("echo 'No space left on device' >&2; exit 1", "No space left"),
            ("cat > /dev/null; echo 'Error closing file: full' >&2", "full"),
            ("exit 0", "stopped reading"),
        ] {
            let (sandbox, mut command) = with_false_ffmpeg(script);
            let output = command.output().unwrap();
            assert_eq!(output.status.code(), Some(1), "{script}");
            assert!(String::from_utf8_lossy(&output.stderr).contains(says), "{output:?}");
            assert_unharmed(&sandbox);
        }
    }

    #[test]
    fn the_first_h264_encoder_that_works_is_used_and_with_none_webm_is_advised() {
        // This ffmpeg has no Nvidia card, and its video is the options that it was given.
        let script = |listed: &str| {
            format!(
                "#!/bin/sh\ncase \"$*\" in *-encoders) printf 'V %s\\n' aac {listed}; exit;;\n\
                *nvenc*) exit 1;; *lavfi*) exit;; esac\n\
                for last; do :; done; cat > /dev/null; echo \"$*\" > \"$last\"\n"
            )
        };
        for (listed, encoder, outcome) in [
            ("libx264 h264_vaapi", "software", Ok("-c:v libx264")),
            ("libopenh264 h264_vaapi", "software", Ok("-c:v libopenh264")),
            ("libx264 h264_nvenc h264_vaapi", "hardware", Ok("hwupload")),
            ("libx264 h264_nvenc", "hardware", Err("no H.264 hardware")),
            ("h264_nvenc libvpx-vp9", "software", Err(".webm")),
        ] {
            let (sandbox, mut command) = with_false_ffmpeg("");
            sandbox.write("ffmpeg", script(listed));
            let output = command.args(["--encoder", encoder]).output().unwrap();
            let (said, wanted) = match outcome {
                Ok(wanted) => (sandbox.read("kept.mp4"), wanted),
                Err(wanted) => (output.stderr, wanted),
            };
            assert!(String::from_utf8_lossy(&said).contains(wanted), "{listed}, {encoder}");
            assert_eq!(output.status.success(), outcome.is_ok());
        }
    }

    #[test]
    fn ctrl_c_ends_even_a_stuck_ffmpeg_and_harms_nothing() {
        let (sandbox, mut command) = with_false_ffmpeg("echo $$ > id; mv id ../id; exec sleep 60");
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        while !sandbox.path("id").exists() {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(10));
        }
        let ffmpeg = String::from_utf8(sandbox.read("id")).unwrap();
        std::fs::remove_file(sandbox.path("id")).unwrap();
        let kill = |arguments: String| {
            Command::new("sh")
                .args(["-c", &format!("kill {arguments}")])
                .output()
                .unwrap()
                .status
                .success()
        };
        assert!(kill(format!("-INT {}", child.id())));
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert!(!kill(format!("-0 {ffmpeg}")), "ffmpeg is still running");
        assert_unharmed(&sandbox);
    }

    #[test]
    fn under_nohup_a_render_outlives_its_terminal() {
        // The false ffmpeg's parent is the command, which it hangs up on.
        let (sandbox, command) = with_false_ffmpeg("kill -HUP $PPID; sleep 1; cat > /dev/null");
        let mut nohup = Command::new("nohup");
        nohup.arg(command.get_program()).args(command.get_args()).current_dir(sandbox.path(""));
        nohup.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let output = nohup.output().unwrap();
        assert!(output.status.success(), "{output:?}");
        assert_eq!(sandbox.read("kept.mp4"), b"half\n");
    }
}
