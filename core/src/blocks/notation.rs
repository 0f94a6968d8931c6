//! How numbers are written: with a point, or with a power of ten.

/// The longest row of zeros that is written out.
pub(super) const MOST_ZEROS: usize = 6;

/// Writes `figures` with the first in the place of 10^`exponent`. It uses an exponent in place of
/// many leading zeros, or of more than `most_units` figures before the point.
pub(super) fn place_point(figures: &str, exponent: i32, most_units: usize) -> String {
    let zeros = exponent.unsigned_abs() as usize;
    if figures.is_empty() {
        "0".into()
    } else if zeros >= if exponent < 0 { MOST_ZEROS } else { most_units.max(MOST_ZEROS) } {
        let (first, rest) = figures.split_at(1);
        format!("{first}{}{rest}e{exponent}", if rest.is_empty() { "" } else { "." })
    } else if exponent < 0 {
        format!("0.{}{figures}", "0".repeat(zeros - 1))
    } else if figures.len() <= zeros + 1 {
        format!("{figures:0<width$}", width = zeros + 1)
    } else {
        let (units, decimals) = figures.split_at(zeros + 1);
        format!("{units}.{decimals}")
    }
}
