//! What a scene is called, and the gallery's words, which must not outlive what they describe.
//!
//! A scene that was opened from a card keeps that card's file name, which says where it came from.

use std::path::Path;

use retrograde::Bundled;
use serde::Serialize;

use crate::fields;

/// The fields in which the gallery says what a scene shows.
const WORDS: [&str; 2] = ["look.title", "look.subtitle"];

/// Fields of an ending that no title depends on.
const INCIDENTAL: [&str; 7] =
    ["seconds", "marbles", "backing", "tempo", "transpose", "keys", "there_and_back"];

/// Fields that are the point of any scene of the gallery that writes them.
const DEMONSTRATED: [&str; 5] =
    ["ending.there_and_back", "solver.method", "solver.nudge", "solver.digits", "solver.beside"];

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Names {
    title: String,
    /// What its downloads are called, less their extensions.
    stem: String,
    /// The card that it came from, while it is still that scene.
    card: Option<&'static str>,
    /// Whether it shows something else by now, under that card's title.
    has_stale_title: bool,
}

impl Names {
    /// `name` is that of the scene's file.
    pub fn of(name: &str, text: &str) -> Self {
        let origin = origin(name);
        let card = origin.filter(|origin| has_subject_of(text, origin.source));
        let written = fields::words(text, "look.title").filter(|title| !title.trim().is_empty());
        let is_borrowed =
            origin.is_some_and(|it| fields::words(it.source, "look.title") == written);
        let has_stale_title = is_borrowed && written.is_some() && card.is_none();

        let own_name = (origin.is_none() || card.is_some()).then(|| stem(name));
        let title = (written.filter(|_| !has_stale_title))
            .or_else(|| fields::words(text, "ending.text"))
            .or_else(|| Some(sentence(own_name.as_ref()?)))
            .or_else(|| Some(sentence(&stem(&fields::words(text, "ending.file")?))))
            .unwrap_or_else(|| "My scene".to_owned());
        let title = title.split_whitespace().collect::<Vec<_>>().join(" ");
        let stem = own_name.filter(|_| origin.is_none() || is_borrowed);
        Self {
            stem: stem.unwrap_or_else(|| title.clone()),
            title,
            card: card.map(|card| card.name),
            has_stale_title,
        }
    }
}

/// The text `after` a control has changed it. If that made another scene of a card's, the card's
/// words go, and if it brought the card's scene back, they return. The user's own words stay.
pub fn follow(name: &str, before: &str, after: String) -> String {
    let Some(Bundled { source, .. }) = origin(name) else { return after };
    match (has_subject_of(before, source), has_subject_of(&after, source)) {
        (true, false) => without_gallery_words(name, &after),
        (false, true) if WORDS.iter().all(|path| fields::get(&after, path).is_none()) => {
            let worded = |text: String, path| fields::copy(&text, path, source).unwrap_or(text);
            let preface = if preface(&after).is_empty() { preface(source) } else { "" };
            preface.to_owned() + &WORDS.into_iter().fold(after, worded)
        }
        _ => after,
    }
}

/// The text without the title, the subtitle and the opening comment that its card gave it.
pub fn without_gallery_words(name: &str, text: &str) -> String {
    let Some(Bundled { source, .. }) = origin(name) else { return text.to_owned() };
    let rest = text.strip_prefix(preface(source)).unwrap_or(text).to_owned();
    let borrowed = WORDS.iter().filter(|path| fields::get(text, path) == fields::get(source, path));
    borrowed.fold(rest, |text, path| fields::remove(&text, path))
}

/// `bell-curve` as "Bell curve".
pub fn sentence(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if "-_".contains(letter) { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn origin(name: &str) -> Option<&'static Bundled> {
    retrograde::gallery().iter().find(|bundled| name.strip_suffix(".ron") == Some(bundled.name))
}

fn stem(name: &str) -> String {
    Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// The lines of comment that open a scenario.
fn preface(text: &str) -> &str {
    let lines = text.split_inclusive('\n').take_while(|line| line.starts_with("//"));
    &text[..lines.map(str::len).sum()]
}

/// Whether a text shows what the gallery's `source` does, however it is styled.
fn has_subject_of(text: &str, source: &str) -> bool {
    let ending = |text| {
        let ending = fields::get(text, "ending").unwrap_or_default().to_owned();
        INCIDENTAL.iter().fold(ending, |ending, name| fields::remove(&ending, name))
    };
    // A pour's title speaks of its piles, which a nudge undoes.
    let is_pour = fields::get(source, "ending.counts").is_some();
    let is_kept = |path: &&str| match fields::get(source, path) {
        None if !is_pour => true,
        given => given.map(fields::essence) == fields::get(text, path).map(fields::essence),
    };
    fields::essence(&ending(text)) == fields::essence(&ending(source))
        && DEMONSTRATED.iter().all(is_kept)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn source(card: &str) -> &'static str {
        Bundled::named(card).unwrap().source
    }

    /// A card's scene after a control has set a field, or cleared it.
    fn changed(card: &str, text: &str, path: &str, value: Option<&str>) -> String {
        let set = value.map(|value| fields::set(text, path, value).unwrap());
        follow(&format!("{card}.ron"), text, set.unwrap_or_else(|| fields::remove(text, path)))
    }

    #[test]
    fn a_cards_words_go_only_when_they_have_become_false() {
        for (card, path, value, is_titled) in [
            ("bell-curve", "solver.nudge", None, false),
            ("valley", "solver.nudge", Some("0.001"), false),
            ("blocks-3", "ending.velocities", Some("(1, -1)"), false),
            ("hopper", "ending", Some("Midi(file: \"mine.mid\")"), false),
            ("hopper", "solver.nudge", Some("0.001"), true),
            ("valley", "ending.seconds", Some("20"), true),
            ("blocks-3", "ending.there_and_back", Some("true"), true),
        ] {
            let text = changed(card, source(card), path, value);
            assert_eq!(text.contains("title"), is_titled, "{text}");
            assert_eq!(text.starts_with("//"), is_titled, "{text}");
        }
    }

    #[test]
    fn they_return_with_the_scene() {
        let nudged = changed("valley", source("valley"), "solver.nudge", Some("0.001"));
        let back = changed("valley", &nudged, "solver.nudge", None);
        assert_eq!(Names::of("valley.ron", &back), Names::of("valley.ron", source("valley")));
    }

    #[test]
    fn a_title_that_the_user_wrote_stays_though_a_card_has_it_too() {
        let text = fields::set(source("hopper"), "look.title", "\"Für Elise\"").unwrap();
        let text = changed("hopper", &text, "ending", Some("Midi(file: \"a.mid\")"));
        assert!(text.contains("Für Elise") && !text.contains("Mozart"), "{text}");
    }

    #[test]
    fn ones_own_tune_is_not_named_after_the_card_that_it_was_typed_over() {
        let text = fields::set(source("hopper"), "ending.voices", "[\"C4\"]").unwrap();
        let names = Names::of("hopper.ron", &text);
        assert_eq!((&*names.stem, names.card, names.has_stale_title), ("My scene", None, true));
        assert_eq!(Names::of("hopper.ron", source("hopper")).stem, "hopper");
    }
}
