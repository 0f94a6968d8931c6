//! The speed of the flight tracer, the lookup and whole solves. Each checks its answer.
//!
//! `cargo bench --bench solver`. `named` solves the scene that `RETROGRADE_BENCH_SCENE` names.

use divan::Bencher;
use divan::counter::ItemsCount;
use retrograde::{Job, Overrides};
use retrograde_core::{BoardSpec, Ending, Flight, Goal, Method, Run, SolveSettings, Target, Vec2};
use retrograde_reverse::{Progress, solve};

const KEYS: usize = 61;

/// Notes a second: as dense as a fast rag.
const RATE: f64 = 16.0;

fn main() {
    divan::main();
}

/// `count` notes that leap about the keyboard.
fn song(count: usize) -> Ending {
    let key =
        |i| Target { left: i as f64, right: i as f64 + 1.0, y: 0.0, pitch: Some(36 + i as u8) };
    let goals = (0..count).map(|i| Goal::new((i * 23 + i / 7) % KEYS, i as f64 / RATE));
    Ending::keys(&BoardSpec::default(), (0..KEYS).map(key).collect(), goals.collect()).unwrap()
}

fn time_solve(bencher: Bencher, ending: &Ending, settings: &SolveSettings) {
    let mut last = None;
    let bencher = bencher.counter(ItemsCount::new(ending.goals().len()));
    bencher.bench_local(|| last = solve(ending, settings, &Progress::default()).ok());
    let audit = last.unwrap().audit();
    assert!(audit.faults().is_empty() && audit.missed_goals == 0, "{audit:?}");
}

/// Finds where each flight of real falls ends. Items are flights, on one core.
#[divan::bench]
fn trace(bencher: Bencher) {
    let ending = song(1);
    let (board, mut flights) = (ending.board(), Vec::new());
    for fall in 0..2000 {
        let start = Vec2::new(1.0 + 0.0295 * f64::from(fall), board.release_heights().0);
        let mut run = Run::new(board, 1.0);
        run.release(Flight::new(0.0, start, Vec2::x()));
        run.advance(f64::INFINITY);
        flights.extend(run.into_paths().into_iter().flat_map(|path| path.flights));
    }
    let hits = || flights.iter().filter_map(|flight| Some((flight, board.first_hit(flight, 2.0)?)));
    bencher
        .counter(ItemsCount::new(flights.len()))
        .bench_local(|| hits().map(|(_, hit)| hit.span).sum::<f64>());
    for (flight, hit) in hits() {
        let end = flight.after(hit.span, board.physics().gravity).position;
        assert!(hit.peg.is_none_or(|peg| ((end - peg).norm() - board.peg_reach()).abs() < 1e-12));
    }
}

/// A solve of one note from samples, which is all lookup.
#[divan::bench(sample_count = 20)]
fn lookup(bencher: Bencher) {
    let mut settings = SolveSettings::default();
    settings.method = Method::Samples;
    time_solve(bencher, &song(1), &settings);
}

/// Items are notes. The two lengths show whether time is linear.
#[divan::bench(args = [1_000, 10_000], sample_count = 3)]
fn generated(bencher: Bencher, notes: usize) {
    time_solve(bencher, &song(notes), &SolveSettings::default());
}

#[divan::bench(sample_count = 3)]
fn named(bencher: Bencher) {
    let name = std::env::var_os("RETROGRADE_BENCH_SCENE").unwrap_or("fur-elise".into());
    let scene = retrograde::open(name, &Overrides::default()).unwrap();
    let Job::Solve { ending, .. } = &scene.job else { panic!("the scene needs no solving") };
    let (mut last, progress) = (None, Progress::default());
    let bencher = bencher.counter(ItemsCount::new(ending.goals().len()));
    bencher.bench_local(|| last = retrograde::solve(&scene, &progress).ok());
    let report = retrograde::check(&last.unwrap().show, &progress).unwrap();
    assert!(report.is_lawful() && report.json()["missed_goals"] == 0, "{report}");
}
