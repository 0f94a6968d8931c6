//! Where text may be divided, by Unicode's rules.

use icu_segmenter::{GraphemeClusterSegmenter, LineSegmenter};

/// The stretches of `text` within which no line may end, each with the spaces that follow it.
/// Japanese breaks between most signs, and Thai between words, though neither has spaces.
pub fn unbreakable_pieces(text: &str) -> impl Iterator<Item = &str> {
    between(text, LineSegmenter::new_lstm(Default::default()).segment_str(text))
}

/// The letters of `text` as a reader counts them: each with its accents, and each emoji whole.
pub fn graphemes(text: &str) -> impl Iterator<Item = &str> {
    between(text, GraphemeClusterSegmenter::new().segment_str(text))
}

fn between(text: &str, breaks: impl Iterator<Item = usize>) -> impl Iterator<Item = &str> {
    let piece = move |start: &mut usize, end| text.get(std::mem::replace(start, end)..end);
    breaks.scan(0, piece).filter(|piece| !piece.is_empty())
}

#[cfg(test)]
mod tests {
    fn pieces(text: &str) -> String {
        Vec::from_iter(super::unbreakable_pieces(text)).join("|")
    }

    #[test]
    fn scripts_without_spaces_break_where_their_readers_do() {
        assert_eq!(pieces("so it falls"), "so |it |falls");
        assert_eq!(pieces("月の「光」、夜。"), "月|の|「光」、|夜。");
        assert_eq!(pieces("ภาษาไทยง่าย"), "ภาษา|ไทย|ง่าย");
    }
}
