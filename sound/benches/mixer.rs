//! How much faster than real time a whole scene is synthesized. An item is one second of sound.
//!
//! `RETROGRADE_BENCH_SCENE` names another scene, and `RETROGRADE_BENCH_SOUNDFONT` a font for it.

use std::env::var_os;
use std::sync::LazyLock;

use divan::Bencher;
use divan::counter::ItemsCount;
use retrograde_core::Progress;
use retrograde_scenarios::{Overrides, Scene, SceneSource};
use retrograde_show::Show;
use retrograde_show::output::Timeline;
use retrograde_sound::{SAMPLE_RATE, Soundscape};

#[global_allocator]
static ALLOCATOR: divan::AllocProfiler = divan::AllocProfiler::system();

static SHOW: LazyLock<Show> = LazyLock::new(|| {
    let source = SceneSource::named(&var_os("RETROGRADE_BENCH_SCENE").unwrap_or("prelude".into()));
    let mut scene = Scene::open(&source, &Overrides::default()).unwrap();
    scene.presentation.sound.soundfont = var_os("RETROGRADE_BENCH_SOUNDFONT").map(Into::into);
    scene.solve(&Progress::default()).unwrap().show
});

fn main() {
    divan::main();
}

/// The wait between a take and its first sound.
#[divan::bench(sample_count = 3)]
fn first_sound(bencher: Bencher) {
    let middle = Timeline::of(&SHOW).duration() / 2.0;
    bencher.bench_local(|| {
        let mut frames =
            Soundscape::of(&SHOW).unwrap().play(middle, 1.0).take(SAMPLE_RATE as usize);
        assert!(frames.any(|frame| frame != [0.0; 2]));
    });
}

#[divan::bench(sample_count = 3)]
fn whole_scene(bencher: Bencher) {
    let seconds = Timeline::of(&SHOW).duration() as usize;
    let sounds = Soundscape::of(&SHOW).unwrap();
    bencher.counter(ItemsCount::new(seconds)).bench_local(|| {
        let frames = sounds.play(0.0, 1.0).take(seconds * SAMPLE_RATE as usize);
        let peak = frames.flatten().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
        assert!((0.1..0.85).contains(&peak), "the peak is {peak}");
    });
}
