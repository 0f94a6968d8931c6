//! Times as people write them.

use std::fmt;

/// A text that is not a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write seconds, such as 90.5, or a time such as 1:30.5 or 1:02:03")]
#[non_exhaustive]
pub struct TimeError;

/// The seconds in `90.5`, `90.5s`, `1:30.5` or `0:01:30.5`. A minus sign may come first.
pub fn parse_time(text: &str) -> Result<f64, TimeError> {
    let text = text.trim();
    let text = text.strip_suffix(['s', 'S']).unwrap_or(text).trim_end();
    let Some((whole, seconds)) = text.rsplit_once(':') else {
        return text.parse().ok().filter(|time: &f64| time.is_finite()).ok_or(TimeError);
    };
    let (sign, whole) = whole.strip_prefix('-').map_or((1.0, whole), |rest| (-1.0, rest));
    let count = |text: &str| text.parse::<u16>().map(f64::from).map_err(|_| TimeError);
    let under_sixty = |part: f64| (0.0..60.0).contains(&part).then_some(part).ok_or(TimeError);
    let minutes = match whole.split_once(':') {
        Some((hours, minutes)) => 60.0 * count(hours)? + under_sixty(count(minutes)?)?,
        None => count(whole)?,
    };
    Ok(sign * (60.0 * minutes + under_sixty(seconds.parse().map_err(|_| TimeError)?)?))
}

/// Seconds, displayed to the hundredth as `0:05`, `1:30.5` or `1:02:03.25`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock(pub f64);

impl fmt::Display for Clock {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        /// Seconds past which a clock says less than a plain number does.
        const LONGEST: f64 = 1e7;
        if !(..LONGEST).contains(&self.0.abs()) {
            return write!(out, "{:.1e} s", self.0);
        }
        let hundredths = (self.0.abs() * 100.0).round() as u32;
        let sign = if self.0 < 0.0 && hundredths > 0 { "-" } else { "" };
        let (minutes, seconds) = (hundredths / 6000, hundredths / 100 % 60);
        match minutes / 60 {
            0 => write!(out, "{sign}{minutes}:{seconds:02}")?,
            hours => write!(out, "{sign}{hours}:{:02}:{seconds:02}", minutes % 60)?,
        }
        out.write_str(format!(".{:02}", hundredths % 100).trim_end_matches(['0', '.']))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_players_and_editors_show_them() {
        for (text, seconds) in [
            ("5", 5.0),
            (" 2.5 s", 2.5),
            ("1:30.5", 90.5),
            ("90:00", 5400.0),
            ("0:00:05", 5.0),
            ("01:02:03.25", 3723.25),
            ("-0:01.5", -1.5),
        ] {
            assert_eq!(parse_time(text), Ok(seconds), "{text}");
        }
        for text in ["", "nan", "1:60", "1:60:00", "1:-5", ":5", "1:2:3:4", "1,5"] {
            assert_eq!(parse_time(text), Err(TimeError), "{text}");
        }
    }

    #[test]
    fn a_clock_is_rounded_before_it_is_split() {
        let shown =
            [13.788_454, 59.999, 70.0, 3723.5, -0.5, -0.001].map(|at| Clock(at).to_string());
        assert_eq!(shown, ["0:13.79", "1:00", "1:10", "1:02:03.5", "-0:00.5", "0:00"]);
    }
}
