//! Reads the numbers of flags. Each error says what to write.

use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;

pub use retrograde::output::parse_time;

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// A count, or any other number with no sign and no fraction.
pub fn parse_whole<T: FromStr<Err = ParseIntError>>(text: &str) -> Result<T, String> {
    let text = text.trim();
    text.parse().map_err(|error: ParseIntError| {
        let groups: Vec<_> = text.split([',', '.', '_', ' ', '\'', '\u{a0}', '\u{202f}']).collect();
        let digits = groups.concat();
        let in_thousands = groups.len() > 1 && groups[1..].iter().all(|group| group.len() == 3);
        match error.kind() {
            IntErrorKind::PosOverflow => "this number is too large".to_owned(),
            _ if in_thousands && digits.parse::<T>().is_ok() => {
                format!("write it with no thousands separator: {digits}")
            }
            _ => "write a whole number with no sign, such as 12".to_owned(),
        }
    })
}

/// Numbers and ranges of them, with commas or spaces between: `0, 2-4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NumberList(pub Vec<u16>);

pub fn parse_list(text: &str) -> Result<NumberList, &'static str> {
    const ADVICE: &str = "write numbers or rising ranges, such as 1,2 or 0,2-4";
    let text = text.replace("..=", "-").replace("..", "-").replace('–', "-");
    let text = text.split('-').map(str::trim).collect::<Vec<_>>().join("-");
    let mut numbers = Vec::new();
    for item in text.split([',', ' ']).filter(|item| !item.is_empty()) {
        let (first, last) = item.split_once('-').unwrap_or((item, item));
        let range = first.parse::<u16>().ok().zip(last.parse::<u16>().ok());
        let (first, last) = range.filter(|(first, last)| first <= last).ok_or(ADVICE)?;
        numbers.extend(first..=last);
        if numbers.len() > usize::from(u16::MAX) {
            return Err("this list is longer than any file's tracks");
        }
    }
    if numbers.is_empty() { Err(ADVICE) } else { Ok(NumberList(numbers)) }
}

pub fn parse_rate(text: &str) -> Result<f64, &'static str> {
    let (frames, seconds) = text.split_once('/').unwrap_or((text, "1"));
    let rate = number(frames).zip(number(seconds)).map(|(frames, seconds)| frames / seconds);
    rate.ok_or("write a number or a fraction, such as 29.97 or 30000/1001")
}

pub fn parse_tolerance(text: &str) -> Result<f64, &'static str> {
    let allowed = |tolerance: &f64| retrograde_core::TOLERANCES.contains(tolerance);
    text.parse().ok().filter(allowed).ok_or("use a number from 1e-9 to 0.2")
}

pub fn parse_collisions(text: &str) -> Result<f64, &'static str> {
    let allowed = |hits: &f64| retrograde_core::COLLISIONS.contains(hits);
    text.parse().ok().filter(allowed).ok_or("use a number from 0 to 8")
}

/// A width and a height, or the usual name of a wide frame.
pub fn parse_size(text: &str) -> Result<(u32, u32), &'static str> {
    let text = match text.trim().to_lowercase().as_str() {
        "720p" => "1280x720",
        "1080p" => "1920x1080",
        "1440p" => "2560x1440",
        "2160p" | "4k" => "3840x2160",
        _ => text,
    };
    let sides = text.split_once(['x', 'X', '×']);
    let size =
        sides.and_then(|(width, height)| width.trim().parse().ok().zip(height.trim().parse().ok()));
    size.ok_or("write a width and a height in pixels, such as 1920x1080")
}
