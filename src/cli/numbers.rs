//! Reads the numbers of flags. Each error says what to write.

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn parse_rate(text: &str) -> Result<f64, &'static str> {
    let (frames, seconds) = text.split_once('/').unwrap_or((text, "1"));
    let rate = number(frames).zip(number(seconds)).map(|(frames, seconds)| frames / seconds);
    rate.ok_or("write a number or a fraction, such as 29.97 or 30000/1001")
}

pub fn parse_time(text: &str) -> Result<f64, &'static str> {
    let seconds = match text.split_once(':') {
        Some((minutes, seconds)) => (minutes.parse::<u16>().ok())
            .zip(number(seconds).filter(|seconds| (0.0..60.0).contains(seconds)))
            .map(|(minutes, seconds)| 60.0 * f64::from(minutes) + seconds),
        None => number(text),
    };
    seconds.ok_or("write seconds, such as 90.5, or minutes and seconds, such as 1:30.5")
}

pub fn parse_tolerance(text: &str) -> Result<f64, &'static str> {
    let allowed = |tolerance: &f64| retrograde_core::TOLERANCES.contains(tolerance);
    text.parse().ok().filter(allowed).ok_or("use a number from 1e-9 to 0.2")
}

pub fn parse_size(text: &str) -> Result<(u32, u32), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let size =
        sides.and_then(|(width, height)| width.trim().parse().ok().zip(height.trim().parse().ok()));
    size.ok_or("write a width and a height in pixels, such as 1920x1080")
}
