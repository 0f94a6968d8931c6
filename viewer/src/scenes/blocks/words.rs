//! Numbers as they are set in the picture.

use retrograde_core::blocks::{Count, Reading};

/// A reading to some significant figures, with a true minus sign and a raised exponent.
pub(super) fn figure(value: impl Into<Reading>, figures: usize) -> String {
    let text = format!("{:.figures$}", value.into());
    let Some((mantissa, exponent)) = text.split_once('e') else { return text.replace('-', "−") };
    let raised: String = exponent.chars().map(raise).collect();
    let lead = match mantissa {
        "1" | "-1" => mantissa.replace('1', ""),
        _ => format!("{mantissa}×"),
    };
    format!("{lead}10{raised}").replace('-', "−")
}

fn raise(sign: char) -> char {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    sign.to_digit(10).map_or('⁻', |digit| DIGITS[digit as usize])
}

/// A count in at most `room` characters. A longer one keeps both its ends.
pub(super) fn count(count: &Count, room: usize) -> String {
    let text = count.to_string();
    if text.len() <= room {
        return text;
    }
    let (head, tail) = ((room - 1) / 2, room / 2);
    format!("{}…{}", &text[..head], &text[text.len() - tail..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_numbers_are_shortened() {
        assert_eq!(
            [1e20, -2.5e-9, -0.25].map(|value| figure(value, 6)),
            ["10²⁰", "−2.5×10⁻⁹", "−0.25"]
        );
        assert_eq!(count(&31_415_926_535u64.into(), 11), "31415926535");
        assert_eq!(count(&31_415_926_535u64.into(), 8), "314…6535");
    }
}
