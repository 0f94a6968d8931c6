//! The blocks as a scene, a film and a log.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use retrograde_core::Progress;
use retrograde_core::blocks::{BlockRun, Count, Reading, Setup};
use retrograde_show::blocks::{BlocksScene, Film, FilmError, Log, LogError};
use ron::extensions::Extensions;

fn scene(fields: &str) -> Result<BlocksScene, ron::de::SpannedError> {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .from_str(&format!("({fields})"))
}

fn film(fields: &str) -> Film {
    scene(fields).unwrap().film().unwrap()
}

fn times(film: &Film) -> impl Iterator<Item = f64> {
    (0..=400).map(|frame| film.duration() * f64::from(frame) / 400.0)
}

const SCENES: [&str; 12] = [
    "digits: 1",
    "digits: 3",
    "digits: 6, slow_motion: false",
    "digits: 11",
    "masses: (100, 1)",
    "masses: (1, 3.000001)",
    "masses: (1, 100), velocities: (-1, -2), positions: (1, 20)",
    "masses: (1, 100), velocities: (-1, -2), positions: (19, 20)",
    "masses: (1, 1e6), velocities: (50, 1)",
    "velocities: (-1, 1)",
    "velocities: (1, 2)",
    "velocities: (0, 0)",
];

#[test]
fn numbers_in_a_scenario_never_pass_through_a_float() {
    let near_tie =
        film(r#"masses: ( /* m */ 0.1 , 0.30000000000000000000001), positions: ("1/3", 1_000)"#);
    assert_eq!(*near_tie.run().count(), 6u8.into());
    assert_eq!(*film("masses: (0.1, 0.3)").run().count(), 5u8.into());
    assert_eq!(scene("masses: (1, 1e400)").unwrap().setup().unwrap(), Setup::digits(201).unwrap());
}

#[test]
fn senseless_scenes_are_refused_with_the_cause() {
    for (fields, words) in [
        ("masses: (1, inf)", "not finite"),
        ("velocities: (NaN, 1)", "not finite"),
        ("positions: (one, 2)", "not a number"),
        ("masses: (1, 1/3)", "in quotes"),
        ("digits: 101", "from 1 to 100"),
        ("seconds: 0", "out of range"),
    ] {
        let message = scene(fields).unwrap_err().to_string();
        assert!(message.contains(words), "{fields}: {message}");
    }
    let refusal = |fields| scene(fields).unwrap().film().unwrap_err();
    assert_eq!(refusal("digits: 2, masses: (1, 2)"), FilmError::DigitsAndMasses);
    assert_eq!(refusal("masses: (1, 1e400)"), FilmError::TooExtreme);
}

#[test]
fn a_film_shows_every_collision_and_is_heard_as_it_is_seen() {
    for fields in SCENES {
        let film = film(fields);
        assert!((2.0..60.0).contains(&film.duration()), "{fields}: {} s", film.duration());
        let counts: Vec<Count> =
            times(&film).map(|time| film.moment(time).state.tally.total()).collect();
        assert!(
            counts.is_sorted() && counts[0].is_zero() && counts[400] == *film.run().count(),
            "{fields}"
        );
        for (time, count) in times(&film).zip(&counts) {
            // A frame may fall on a collision, to within rounding.
            let seen = Reading::from(count).to_f64();
            let heard = film.collisions_by(time - 1e-9)..=film.collisions_by(time + 1e-9);
            assert!(heard.contains(&seen), "{fields}: {seen} seen and {heard:?} heard at {time} s");
        }
    }
}

#[test]
fn slow_motion_spreads_the_burst_over_seconds() {
    let burst_seconds = |film: Film| {
        let total = film.collisions_by(film.duration());
        let inside =
            times(&film).filter(|&time| (0.1..0.9).contains(&(film.collisions_by(time) / total)));
        inside.count() as f64 * film.duration() / 400.0
    };
    for digits in [3, 11, 100] {
        assert!(burst_seconds(film(&format!("digits: {digits}"))) > 3.0, "{digits} digits");
    }
    assert!(burst_seconds(film("digits: 6, slow_motion: false")) < 0.1);
}

#[test]
fn the_last_clack_of_a_long_run_is_heard_alone() {
    let film = film("digits: 60");
    let (time, _) = film.moment_of(film.run().collision(film.run().count()).unwrap(), false);
    assert_eq!(film.collisions_between(time - 1e-3, time + 1e-3), 1.0);
    assert_eq!(film.collisions_between(time + 1e-3, film.duration()), 0.0);
}

#[test]
fn there_and_back_ends_at_the_start_with_twice_the_clacks() {
    let film = film("digits: 4, there_and_back: true, seconds: 10");
    let (middle, end) = (film.moment(0.5 * film.duration()), film.moment(film.duration()));
    assert_eq!(middle.state.tally.total(), 3141u16.into());
    let start = film.moment(0.0).state;
    assert!(end.returning && end.state.tally == start.tally);
    assert_eq!(
        end.state.positions.map(ToString::to_string),
        start.positions.map(ToString::to_string)
    );
    assert_eq!(film.collisions_by(film.duration()), 6282.0);
    assert!((20.0..22.0).contains(&film.duration()));
}

fn log(digits: u32, range: Option<&str>) -> Result<String, LogError> {
    let (run, mut text) = (BlockRun::new(Setup::digits(digits).unwrap()), Vec::new());
    Log::new(&run, range.map(str::parse).transpose()?.as_ref())?
        .write(&mut text, &Progress::default())
        .unwrap();
    Ok(String::from_utf8(text).unwrap())
}

#[test]
fn a_log_has_a_row_for_each_collision_in_its_range() {
    let whole = log(1, None).unwrap();
    let rows: Vec<&str> = whole.lines().skip(1).collect();
    assert_eq!(rows, ["1,block,1,1,1,-1,0,-1", "2,wall,2,0,1,1,0,1", "3,block,3,1,1,0,1,1"]);
    for (range, numbers) in
        [("2", "2"), ("..2", "1 2"), ("30..", "30 31"), ("1e1, 11", "10 11"), ("31..=99", "31")]
    {
        let text = log(2, Some(range)).unwrap();
        let first_column: Vec<&str> =
            text.lines().skip(1).filter_map(|row| row.split(',').next()).collect();
        assert_eq!(first_column.join(" "), numbers);
    }
}

#[test]
fn a_log_that_makes_no_sense_or_is_enormous_is_refused() {
    assert_eq!(log(7, None), Err(LogError::NeedsRange));
    assert_eq!(log(30, Some("5..")), Err(LogError::TooLong));
    assert_eq!(log(3, Some("9..5")), Err(LogError::Backwards));
    assert!(matches!(log(3, Some("315..")), Err(LogError::PastTheEnd { .. })));
    for range in ["0..5", "1.5", "-3.."] {
        assert!(matches!(log(3, Some(range)), Err(LogError::NotWhole(_))), "{range}");
    }
}

#[test]
fn a_film_of_wild_numbers_is_refused_or_shows_the_whole_run() {
    let mut random = Pcg64::seed_from_u64(3);
    let mut shown = 0;
    for _ in 0..600 {
        let [m, big_m, v, big_v, x, big_x] = [1, 1, -9, -9, 1, 1].map(|least| {
            let reach = [0, 1, 8, 99][random.random_range(0..4)];
            format!("{}e{}", random.random_range(least..10), random.random_range(-reach..=reach))
        });
        let fields = format!(
            "masses: ({m}, {big_m}), velocities: ({v}, {big_v}), positions: ({x}, {big_x})"
        );
        let Ok(film) = scene(&fields).unwrap().film() else { continue };
        let count = |time| film.moment(time).state.tally.total();
        assert!((1.0..=32.1).contains(&film.duration()), "{fields}: {} s", film.duration());
        assert!(count(0.0).is_zero() && count(film.duration()) == *film.run().count(), "{fields}");
        shown += 1;
    }
    assert!(shown > 200, "{shown}");
}
