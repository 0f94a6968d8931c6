//! Times as the bar and the cards show them, in digits that keep their places.

/// Minutes, seconds and hundredths.
pub(super) fn clock(seconds: f64) -> String {
    let hundredths = (seconds.abs() * 100.0).round() as u64;
    let sign = if seconds < 0.0 && hundredths > 0 { "−" } else { "" };
    format!("{sign}{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_never_shows_sixty_seconds() {
        assert_eq!([59.999, 754.25, -0.5].map(clock), ["1:00.00", "12:34.25", "−0:00.50"]);
    }
}
