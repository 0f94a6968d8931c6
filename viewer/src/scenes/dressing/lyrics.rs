//! A song's words, a line at a time, lit as they are sung.

use retrograde_show::look::Look;
use retrograde_show::output::Timeline;
use retrograde_show::performance::Lyric;
use retrograde_show::text::reads_leftwards;
use retrograde_show::{Show, Subject};

use super::captions::{CaptionRoom, Plate, lettering, presence};
use crate::draw::{Canvas, Rgba};
use crate::scenes::style::Style;

/// A song with fewer syllables than this has only a credit or a cue among its lyrics.
const FEWEST_SYLLABLES: usize = 3;
/// The most letters that fit across a phone, and the fewest that a comma or a stop makes a line of.
const LONGEST_LINE: usize = 28;
const SHORTEST_LINE: usize = 12;
/// So many seconds from one word to the next end a line.
const BREATH: f64 = 1.8;
/// The seconds for which a line is shown before its first syllable and after its last, if its
/// neighbours leave it the time.
const LEAD: f64 = 0.7;
const LINGER: f64 = 1.8;
/// The most seconds that the light takes to cross a syllable.
const SWEEP: f64 = 0.25;
/// Letters from this one on, which are mostly Chinese, Japanese and Korean, are twice as wide.
const WIDE: char = '\u{2E80}';

/// One line of a song's words. Its times are the video's.
pub(super) struct SungLine {
    text: String,
    /// When each syllable begins, and how many bytes of the text have been sung by its end.
    syllables: Vec<(f64, usize)>,
    shown: [f64; 2],
}

/// The lines of a show's lyrics, in order.
pub(super) fn lines_of(show: &Show, timeline: &Timeline) -> Vec<SungLine> {
    let Subject::Marbles(take) = &show.subject else { return Vec::new() };
    let mut lyrics = show.presentation.shown_lyrics();
    lyrics.iter_mut().for_each(|it| it.time = timeline.music_time(it.time + take.lead_in));
    if lyrics.len() < FEWEST_SYLLABLES { Vec::new() } else { lines(&lyrics) }
}

fn lines(lyrics: &[Lyric]) -> Vec<SungLine> {
    let mut lines: Vec<SungLine> = Vec::new();
    for line in phrases(lyrics).into_iter().flat_map(short_lines) {
        let (Some(first), Some(last)) = (line.first(), line.last()) else { continue };
        let mut from = first.time - LEAD;
        if let Some(before) = lines.last_mut() {
            // Two lines share the gap between them, and most of it goes to the one being sung.
            let sung = before.syllables.last().map_or(from, |&(time, _)| time);
            from = from.max(first.time - 0.3 * (first.time - sung));
            before.shown[1] = before.shown[1].min(from);
        }
        let (mut text, mut syllables) = (String::new(), Vec::new());
        for lyric in line {
            text += Look::shown(&lyric.text);
            syllables.push((lyric.time, text.trim_end().len()));
        }
        text.truncate(text.trim_end().len());
        lines.push(SungLine { text, syllables, shown: [from, last.time + LINGER] });
    }
    lines
}

fn length(lyrics: &[Lyric]) -> usize {
    lyrics.iter().flat_map(|it| it.text.chars()).map(|it| 1 + usize::from(it >= WIDE)).sum()
}

/// Cuts where the file ends a line, where the singer breathes, and at punctuation.
fn phrases(lyrics: &[Lyric]) -> Vec<&[Lyric]> {
    let (mut phrases, mut start, mut letters) = (Vec::new(), 0, 0);
    for (index, lyric) in lyrics.iter().enumerate() {
        letters += length(&lyrics[index..=index]);
        let is_stop = lyric.text.trim_end().ends_with([',', '.', '!', '?', ';', '、', '。']);
        let ends_word = lyric.text.ends_with(|it| it == ' ' || it >= WIDE);
        let ends = lyrics.get(index + 1).is_none_or(|next| {
            lyric.ends_line
                || ends_word && next.time - lyric.time >= BREATH
                || is_stop && letters >= SHORTEST_LINE
        });
        if ends {
            phrases.push(&lyrics[start..=index]);
            (start, letters) = (index + 1, 0);
        }
    }
    phrases
}

/// Cuts a long phrase into lines of about one length, between words wherever it can.
fn short_lines(phrase: &[Lyric]) -> Vec<&[Lyric]> {
    let total = length(phrase);
    let even = total.div_ceil(total.div_ceil(LONGEST_LINE).max(1));
    let (mut lines, mut start, mut letters) = (Vec::new(), 0, 0);
    let mut end = 0;
    for word in phrase.split_inclusive(|it| it.text.ends_with(|it| it == ' ' || it >= WIDE)) {
        // A word goes on the line that holds its middle.
        if letters > 0 && letters + length(word) / 2 > even {
            lines.push(&phrase[start..end]);
            (start, letters) = (end, 0);
        }
        (end, letters) = (end + word.len(), letters + length(word));
    }
    lines.push(&phrase[start..]);
    lines.into_iter().flat_map(|line| line.chunks(LONGEST_LINE)).collect()
}

impl SungLine {
    /// The share of its width that has been sung by `now`. `width` measures a text.
    fn sung(&self, now: f64, width: impl Fn(&str) -> f64) -> f64 {
        let begun = self.syllables.partition_point(|&(time, _)| time <= now);
        let Some((&(time, end), earlier)) = self.syllables[..begun].split_last() else {
            return 0.0;
        };
        let sweep = self.syllables.get(begun).map_or(SWEEP, |next| SWEEP.min(next.0 - time));
        let start = earlier.last().map_or(0, |&(_, end)| end);
        let [from, to] = [start, end].map(|bytes| width(&self.text[..bytes]));
        (from + (to - from) * ((now - time) / sweep).min(1.0)) / width(&self.text)
    }
}

/// Draws the line of a time of the video at the top of `room`. It gives the room that is left for
/// captions, which is the same between lines, so that a caption does not jump.
pub(super) fn draw(
    canvas: &mut Canvas,
    lines: &[SungLine],
    now: f64,
    room: CaptionRoom,
    look: &Look,
    style: &Style,
) -> CaptionRoom {
    if lines.is_empty() {
        return room;
    }
    let usual = lettering(canvas.area().size(), look, Rgba::WHITE);
    let begun = lines.partition_point(|line| line.shown[0].max(0.0) <= now);
    if let Some(line) = lines[..begun].last() {
        let (text, presence) = (line.text.as_str(), presence(now, line.shown, style));
        let mut lettering = usual.fitted(text, Plate::width_within(room, usual.size));
        let plate = Plate::round(&[text], lettering, room);
        let opacity = if style.is_keyed() { 1.0 } else { 0.88 };
        plate.draw(canvas, style.inks.panel.faded(opacity * presence));
        let sung = line.sung(now, |part| lettering.width(part));
        let plain = if style.inks.panel.luma() > 0.5 { Rgba::BLACK } else { Rgba::WHITE };
        lettering.colour = plain.mix(style.inks.panel, 0.2).faded(presence);
        canvas.text(text, plate.baseline(0), lettering);
        lettering.colour = style.inks.warm.faded(presence);
        let lit = if reads_leftwards(text) { 1.0 - sung..1.0 } else { 0.0..sung };
        canvas.part_of_text(text, plate.baseline(0), lettering, lit);
    }
    Plate::round(&[""], usual, room).under(room)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Syllables are parted by `|`, and sung half a second apart. `~` is a long pause, and `/` ends
    /// a line.
    fn sung(words: &str) -> Vec<SungLine> {
        let mut time = 0.0;
        let lyric = |syllable: &str| {
            time += if syllable.starts_with('~') { 3.0 } else { 0.5 };
            let text = syllable.replace(['~', '/'], "");
            Lyric { time, track: 0, text, ends_line: syllable.ends_with('/') }
        };
        lines(&Vec::from_iter(words.split('|').map(lyric)))
    }

    fn texts(words: &str) -> Vec<String> {
        sung(words).into_iter().map(|line| line.text).collect()
    }

    #[test]
    fn a_line_ends_at_a_mark_a_pause_or_a_stop_and_never_inside_a_word() {
        assert_eq!(texts("Fall|ing /|slow|~ly |~down"), ["Falling", "slowly", "down"]);
        assert_eq!(texts("Oh, |lit|tle |mar|ble, |roll"), ["Oh, little marble,", "roll"]);
        assert_eq!(
            texts("Ev|ery |mar|ble |knows |the |way |it |has |to |fall"),
            ["Every marble knows the", "way it has to fall"]
        );
        assert_eq!(texts(&["さ"; 20].join("|")), ["さ".repeat(10), "さ".repeat(10)]);
    }

    #[test]
    fn each_line_is_up_for_all_its_syllables_and_no_two_at_once() {
        let lines = sung("One |two /|three |four /|~five ");
        for line in &lines {
            assert!(line.syllables.iter().all(|it| (line.shown[0]..line.shown[1]).contains(&it.0)));
        }
        assert!(lines.array_windows().all(|[one, next]| one.shown[1] <= next.shown[0]));
    }

    #[test]
    fn the_light_crosses_each_syllable_as_it_is_sung() {
        let line = &sung("ab|cd|efgh")[0];
        let sung = |now| line.sung(now, |text| text.len() as f64);
        assert_eq!([0.4, 0.625, 0.9, 1.4, 9.0].map(sung), [0.0, 0.125, 0.25, 0.5, 1.0]);
    }
}
