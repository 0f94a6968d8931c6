//! The whole way from a scene to a video: open, solve, check and export.
//!
//! `cargo run --release --example song_to_video -- song.mid song.mp4`

use retrograde::{ExportOptions, Overrides, Progress};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args_os().skip(1);
    let (input, output) = args.next().zip(args.next()).ok_or("usage: song_to_video SCENE VIDEO")?;

    let scene = retrograde::open(input, &Overrides::default())?;
    let solved = retrograde::solve(&scene, &Progress::default())?;
    for warning in scene.warnings.iter().chain(&solved.warnings) {
        eprintln!("warning: {warning}");
    }
    print!("{}", retrograde::check(&solved.show, &Progress::default())?);
    retrograde::export(&solved.show, output, ExportOptions::default(), &Progress::default())?;
    Ok(())
}
