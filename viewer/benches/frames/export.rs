//! A whole MP4 export, beside x264's `medium` preset alone encoding the same frames from a file.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::process::Command;

use divan::Bencher;
use divan::counter::ItemsCount;
use retrograde_core::Progress;
use retrograde_show::Show;
use retrograde_viewer::Renderer;
use retrograde_viewer::export::{Export, ExportOptions};

const FROM: f64 = 15.0;
const FPS: f64 = 60.0;
const FRAMES: u32 = 240;

/// Converts the frames beforehand, so that only the encoding is timed.
const CONVERT: &str = "-v error -f rawvideo -pixel_format rgba -video_size 1920x1080 \
    -framerate 60 -i frames -vf scale=out_color_matrix=bt709 -pix_fmt yuv420p frames.y4m";
const ALONE: &str = "-v error -y -i frames.y4m -c:v libx264 -preset medium -crf 18 clip.mp4";

fn show() -> Show {
    let mut show =
        super::show(&std::env::var("RETROGRADE_BENCH_SCENE").unwrap_or("prelude".into()));
    show.presentation.export.size = (1920, 1080);
    show
}

fn check(folder: &Path) {
    let mut probe = Command::new("ffprobe");
    probe.args(
        "-v error -select_streams v -show_entries stream=nb_frames -of csv=p=0 clip.mp4".split(' '),
    );
    let answer = probe.current_dir(folder).output().unwrap().stdout;
    assert_eq!(String::from_utf8(answer).unwrap().trim(), FRAMES.to_string());
}

#[divan::bench(sample_count = 3, sample_size = 1)]
fn whole(bencher: Bencher) {
    let (show, folder) = (show(), tempfile::tempdir().unwrap());
    let mut options = ExportOptions::default();
    (options.from, options.to, options.fps) =
        (Some(FROM), Some(FROM + f64::from(FRAMES) / FPS), Some(FPS));
    let export =
        Export::prepare(&folder.path().join("clip.mp4"), options, &show.presentation).unwrap();
    bencher
        .counter(ItemsCount::new(FRAMES))
        .bench_local(|| export.run(&show, &Progress::default()).unwrap());
    check(folder.path());
}

#[divan::bench(sample_count = 3, sample_size = 1)]
fn x264_alone(bencher: Bencher) {
    let (show, folder) = (show(), tempfile::tempdir().unwrap());
    let mut renderer = Renderer::new(&show, 1920, 1080, false);
    let mut file = File::create(folder.path().join("frames")).unwrap();
    for frame in 0..FRAMES {
        file.write_all(renderer.frame(FROM + f64::from(frame) / FPS)).unwrap();
    }
    let converted = Command::new("ffmpeg").args(CONVERT.split(' ')).current_dir(&folder).status();
    assert!(converted.unwrap().success());
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(ALONE.split(' ')).current_dir(folder.path());
    bencher
        .counter(ItemsCount::new(FRAMES))
        .bench_local(|| assert!(ffmpeg.status().unwrap().success()));
    check(folder.path());
}
