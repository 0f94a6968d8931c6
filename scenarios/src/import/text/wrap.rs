//! The ways in which a text can be broken into lines.

use retrograde_show::text::{graphemes, unbreakable_pieces};

/// Letters in the longest word that is never broken.
const LONGEST_WORD: usize = 20;

/// A stretch of text within which no line ends.
struct Unit {
    text: String,
    /// What stands between it and the unit before: a space, a line end or nothing.
    after: &'static str,
}

fn units(text: &str) -> Vec<Unit> {
    let mut units: Vec<Unit> = Vec::new();
    for paragraph in text.trim().lines() {
        let mut after = "\n";
        for word in paragraph.split_whitespace() {
            for piece in unbreakable_pieces(word) {
                for letters in Vec::from_iter(graphemes(piece)).chunks(LONGEST_WORD) {
                    units.push(Unit { text: letters.concat(), after });
                    after = "";
                }
            }
            after = " ";
        }
    }
    units
}

/// The lines of `text` at every width, from its own lines to its narrowest. Of those with the same
/// number of lines only the narrowest is given, in which the lines are the most even.
pub(super) fn all(text: &str, width: impl Fn(&str) -> f64) -> Vec<Vec<String>> {
    let units = units(text);
    let widths: Vec<_> = units.iter().map(|unit| width(&unit.text)).collect();
    let gap = |between: &str| width(&format!("n{between}n")) - 2.0 * width("n");
    let (space, joint) = (gap(" "), gap(""));
    let (mut wraps, mut limit) = (Vec::<Vec<String>>::new(), f64::INFINITY);
    loop {
        let mut lines: Vec<(String, f64)> = Vec::new();
        for (unit, &width) in units.iter().zip(&widths) {
            let added = width + if unit.after.is_empty() { joint } else { space };
            match lines.last_mut() {
                Some((line, so_far)) if unit.after != "\n" && *so_far + added < limit => {
                    line.extend([unit.after, &unit.text]);
                    *so_far += added;
                }
                _ => lines.push((unit.text.clone(), width)),
            }
        }
        let widest = lines.iter().map(|line| line.1).fold(0.0, f64::max);
        if widest >= limit || lines.is_empty() {
            return wraps;
        }
        wraps.pop_if(|last| last.len() == lines.len());
        wraps.push(lines.into_iter().map(|line| line.0).collect());
        limit = widest;
    }
}

#[cfg(test)]
mod tests {
    fn wraps(text: &str) -> Vec<String> {
        super::all(text, |text| text.chars().count() as f64).iter().map(|it| it.join("|")).collect()
    }

    #[test]
    fn lines_are_as_even_as_they_can_be_and_keep_the_texts_own_ends() {
        assert_eq!(wraps("a bb cc d"), ["a bb cc d", "a bb|cc d", "a|bb|cc|d"]);
        assert_eq!(wraps(" a\r\nb c "), ["a|b c", "a|b|c"]);
    }

    #[test]
    fn text_without_spaces_breaks_too() {
        assert!(wraps("生日快乐。").contains(&"生日快|乐。".to_owned()));
        assert_eq!(wraps(&"x".repeat(30)).len(), 2);
    }
}
