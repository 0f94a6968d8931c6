//! Finds the name that a misspelt one was meant to be.

use std::path::Path;

/// The share of a name's letters that must be right for it to be suggested.
const LEAST_LIKENESS: f64 = 0.6;
/// Bytes in the longest word that could be a slip. Comparing costs the product of the lengths.
const LONGEST_WORD: usize = 256;

/// The name most like `word`, if any is near. Case counts for nothing, and a name that contains
/// the word, or the other way round, is near.
pub(crate) fn nearest<S: AsRef<str>>(word: &str, names: impl IntoIterator<Item = S>) -> Option<S> {
    let word = Some(word).filter(|word| word.len() <= LONGEST_WORD)?.to_lowercase();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        let spelling = strsim::normalized_damerau_levenshtein(&word, &name);
        let part = word.len().min(name.len()) > 2 && (name.contains(&word) || word.contains(&name));
        if part { spelling.max(LEAST_LIKENESS) } else { spelling }
    };
    let scored = names.into_iter().map(|name| (likeness(name.as_ref()), name));
    let near = scored.filter(|(likeness, _)| *likeness >= LEAST_LIKENESS);
    near.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, name)| name)
}

/// Advice to add to "no such file": a near name from the same folder, or nothing.
pub(crate) fn for_missing(path: &Path) -> String {
    let wanted = path.file_name().unwrap_or_default().to_string_lossy();
    if wanted.contains(char::is_control) {
        return "; a backslash in quotes starts an escape, so write / between folders".to_owned();
    }
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut names: Vec<_> =
        entries.filter_map(|file| file.file_name().into_string().ok()).collect();
    names.sort();
    nearest(&wanted, names).map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn slips_case_and_parts_are_near_but_other_words_are_not() {
        let names = ["tempo", "transpose", "marble_radius", "Splice"];
        assert_eq!(nearest("tmepo", names), Some("tempo"));
        assert_eq!(nearest("splice", names), Some("Splice"));
        assert_eq!(nearest("radius", names), Some("marble_radius"));
        assert_eq!(nearest("volume", names), None);
    }
}
