//! The digits of π, to set beside the count.
//!
//! They are written here and nowhere in the engine, so the two agree only if the physics is right.

use retrograde_core::blocks::{Number, Setup};
use retrograde_show::blocks::MAX_FILM_DIGITS;

const DIGITS: &str = "3141592653589793238462643383279502884197169399375105820974944592\
    307816406286208998628034825342117067982148";

/// The first `count` digits, with no point.
pub(super) fn digits(count: usize) -> &'static str {
    &DIGITS[..count.min(DIGITS.len())]
}

/// How many digits of π these blocks are meant to count out: n if the small one starts at rest, and
/// the large one slides in with 100ⁿ⁻¹ times its mass.
pub(super) fn digits_counted(setup: &Setup) -> Option<usize> {
    let masses = setup.masses();
    let hundreds = (setup.mass_ratio().to_f64().log10() / 2.0).round();
    let is_power = (0.0..f64::from(MAX_FILM_DIGITS)).contains(&hundreds)
        && masses.large == &masses.small * &Number::power_of_ten(2 * hundreds as i32);
    (is_power && approaches_pi(setup)).then_some(hundreds as usize + 1)
}

/// Whether the count over √(M/m) tends to π as the ratio grows.
pub(super) fn approaches_pi(setup: &Setup) -> bool {
    let velocities = setup.velocities();
    velocities.small == 0.into() && velocities.large < 0.into()
}

/// How many of the first characters of `text` spell π. A decimal point counts as right.
pub(super) fn agreement(text: &str) -> usize {
    let mut wanted = DIGITS.chars();
    text.chars().take_while(|&found| found == '.' || wanted.next() == Some(found)).count()
}

#[cfg(test)]
mod tests {
    use retrograde_core::blocks::{BlockRun, Pair};

    use super::*;

    #[test]
    fn the_digits_are_those_that_the_blocks_count() {
        let count = BlockRun::new(Setup::digits(DIGITS.len() as u32).unwrap()).count().to_string();
        assert_eq!(count, DIGITS);
        assert_eq!(["3.1307", "314", "25"].map(agreement), [3, 3, 0]);
    }

    #[test]
    fn only_a_ratio_of_hundreds_counts_digits() {
        let counted = |small: &str, large: &str| {
            let masses = Pair::new(small.parse().unwrap(), large.parse().unwrap());
            let setup = Setup::new(masses, Setup::usual_velocities(), Setup::usual_positions());
            digits_counted(&setup.unwrap())
        };
        assert_eq!([counted("7", "7"), counted("0.5", "5000")], [Some(1), Some(3)]);
        assert_eq!([counted("1", "1000"), counted("1", "101"), counted("100", "1")], [None; 3]);
    }
}
