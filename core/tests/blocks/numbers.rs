//! Reading and writing numbers. `RETROGRADE_FUZZ_CASES` sets how many texts the fuzzers try.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use retrograde_core::Progress;
use retrograde_core::blocks::{BlockRun, Number, NumberError, Pair, Reading, Setup};

#[test]
fn numbers_are_read_and_written_exactly() {
    for (typed, written) in [
        ("0.5", "0.5"),
        (" +.50 ", "0.5"),
        ("−1.", "-1"),
        ("-0", "0"),
        ("1_000", "1000"),
        ("1E+20", "1e20"),
        ("100000000000000000001", "100000000000000000001"),
        ("25e-9", "2.5e-8"),
        ("0.001", "0.001"),
        ("2 / 6", "1/3"),
        ("1/-6", "-0.5/3"),
    ] {
        assert_eq!(typed.parse::<Number>().unwrap().to_string(), written);
    }
    let [tenth, fifth, sum] = ["0.1", "0.2", "0.3"].map(|text| text.parse::<Number>().unwrap());
    assert_eq!(&tenth + &fifth, sum);
}

#[test]
fn what_is_no_finite_number_is_named() {
    for text in ["", ".", "e5", "1e", "1.2.3", "--1", "0x10", "1 2", "1/2/3", "1e1.5", "١"] {
        assert_eq!(text.parse::<Number>(), Err(NumberError::Malformed(text.into())));
    }
    for text in ["inf", "-Infinity", "NaN", "1/0"] {
        assert_eq!(text.parse::<Number>(), Err(NumberError::NotFinite(text.into())));
    }
    for text in ["1e200001", "1e-99999999999999999999"] {
        assert_eq!(text.parse::<Number>(), Err(NumberError::Exponent(text.into())));
    }
}

#[test]
fn readings_print_their_significant_figures() {
    assert_eq!(Reading::from(0.1 + 0.2).to_string(), "0.3");
    assert_eq!(format!("{:.3}", Reading::from(-999.9)), "-1000");
    assert_eq!(format!("{:.4}", Reading::from(0.00123456)), "0.001235");
    for text in ["1.5e4000", "-7.25e-4000", "0", "120000"] {
        assert_eq!(text.parse::<Number>().unwrap().reading().to_string(), text);
    }
}

fn fuzz_rounds(usual: usize) -> usize {
    std::env::var("RETROGRADE_FUZZ_CASES").map_or(usual, |rounds| rounds.parse().unwrap())
}

#[test]
fn fuzzed_text_is_read_as_a_float_reads_it_or_refused() {
    const PIECES: [&str; 20] = [
        "0",
        "1",
        "7",
        "25",
        "000",
        "99999999999999999999",
        ".",
        ".",
        "e",
        "E",
        "-",
        "+",
        "/",
        "_",
        " ",
        "−",
        "inf",
        "é",
        "\0",
        ",",
    ];
    let mut random = Pcg64::seed_from_u64(1);
    for _ in 0..fuzz_rounds(20_000) {
        let text: String =
            (0..random.random_range(0..8)).map(|_| *PIECES.choose(&mut random).unwrap()).collect();
        let float = text.parse::<f64>().ok().filter(|float| float.is_normal());
        match text.parse::<Number>() {
            Ok(number) => {
                let got = number.reading().to_f64();
                assert!(float.is_none_or(|float| (got / float - 1.0).abs() < 1e-15), "{text}");
                let again = number.to_string().parse::<Number>();
                let past_limit =
                    matches!(again, Err(NumberError::TooLong | NumberError::Exponent(_)));
                assert!(again == Ok(number) || past_limit, "{text}");
            }
            Err(_) => assert_eq!(float, None, "{text}"),
        }
    }
}

#[test]
fn fuzzed_set_ups_are_refused_or_retrace_themselves() {
    let mut random = Pcg64::seed_from_u64(2);
    for _ in 0..fuzz_rounds(20_000) / 20 {
        let mut pair = |least: i32| {
            let mut number = || {
                let reach = *[0, 0, 1, 3, 30, 100].choose(&mut random).unwrap();
                let (above, below) = (random.random_range(least..10), random.random_range(1..4));
                format!("{above}e{}/{below}", random.random_range(-reach..=reach))
                    .parse::<Number>()
                    .unwrap()
            };
            Pair::new(number(), number())
        };
        let Ok(setup) = Setup::new(pair(0), pair(-12), pair(0)) else { continue };
        let run = BlockRun::new(setup);
        let end = run.end().velocities.map(|velocity| velocity.to_f64());
        assert!(
            0.0 <= end.small && end.small <= end.large && end.large.is_finite(),
            "{:?}",
            run.setup()
        );
        assert!(run.verify_by_powers().holds(), "{:?}", run.setup());
        if *run.count() < 20_000u16.into() {
            assert!(run.verify(&Progress::default()).unwrap().holds(), "{:?}", run.setup());
        }
    }
}
