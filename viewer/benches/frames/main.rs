//! How fast one thread draws 1080p frames, spread over a whole scene.
//!
//! It draws bundled scenes, and the file that `RETROGRADE_BENCH_SCENE` names.

mod export;

use divan::Bencher;
use divan::counter::ItemsCount;
use retrograde_core::Progress;
use retrograde_scenarios::{Overrides, Scene, SceneSource};
use retrograde_show::Show;
use retrograde_show::output::Timeline;
use retrograde_viewer::Renderer;

const FRAMES: u32 = 100;

fn main() {
    divan::main();
}

fn scenes() -> impl Iterator<Item = String> {
    let bundled = ["prelude", "valley", "picture", "word", "blocks-6"].map(String::from);
    bundled.into_iter().chain(std::env::var("RETROGRADE_BENCH_SCENE"))
}

fn show(name: &str) -> Show {
    let scene = Scene::open(&SceneSource::named(name.as_ref()), &Overrides::default()).unwrap();
    scene.solve(&Progress::default()).unwrap().show
}

#[divan::bench(args = scenes(), sample_count = 5, sample_size = 1)]
fn frames(bencher: Bencher, name: &str) {
    let show = show(name);
    let timeline = Timeline::of(&show);
    let time =
        |frame| timeline.take_time(timeline.duration() * f64::from(frame) / f64::from(FRAMES));
    let mut renderer = Renderer::new(&show, 1920, 1080, false);
    let opening = renderer.frame(time(0)).to_vec();
    bencher.counter(ItemsCount::new(FRAMES)).bench_local(|| {
        let moved = (0..FRAMES).filter(|&frame| renderer.frame(time(frame)) != opening).count();
        assert!(moved as u32 > FRAMES / 2, "only {moved} frames differ from the first");
    });
}
