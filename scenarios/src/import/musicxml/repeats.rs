//! Repeat signs and numbered endings, and the passages that they mark out.

use roxmltree::Node;

use super::markup::Element;
use super::sheet::Bar;

/// The repeat signs and brackets that are written in one bar.
#[derive(Default)]
pub(super) struct Barlines {
    /// Whether a repeat opens at its left, and at its right.
    opens: [bool; 2],
    /// The repeats that close there.
    closes: [Option<Close>; 2],
    /// The numbers of an ending that begins with it. They may have been left out.
    ending: Option<Vec<u32>>,
    /// Whether an ending's bracket stops with it.
    ends_ending: bool,
}

#[derive(Clone, Copy)]
struct Close {
    times: u32,
    after_jump: bool,
}

impl Barlines {
    pub fn read(&mut self, barline: Node) {
        let side = usize::from(barline.attribute("location") != Some("left"));
        for repeat in barline.all("repeat") {
            let times =
                repeat.attribute("times").and_then(|times| times.trim().parse::<f64>().ok());
            let after_jump = repeat.attribute("after-jump") == Some("yes");
            match repeat.attribute("direction") {
                Some("forward") => self.opens[side] = true,
                _ => {
                    self.closes[side] =
                        Some(Close { times: times.map_or(2, |it| it as u32), after_jump })
                }
            }
        }
        for ending in barline.all("ending") {
            if ending.attribute("type") == Some("start") {
                let written = [ending.attribute("number").unwrap_or_default(), ending.words()];
                let numbers = written.map(numbers_in).into_iter().find(|it| !it.is_empty());
                self.ending = Some(numbers.unwrap_or_default());
            } else {
                self.ends_ending = true;
            }
        }
    }
}

/// The numbers of `1, 2` or `1.-3.`, in order.
fn numbers_in(text: &str) -> Vec<u32> {
    /// No bracket lists more times than this.
    const MOST: usize = 100;
    let range = |item: &str| {
        let mut ends = item.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok());
        let first: u32 = ends.next()?;
        Some(first..=ends.next().unwrap_or(first))
    };
    let items = text.split([',', '+', '&']).flat_map(|item| match item.contains(['-', '–']) {
        true => vec![item],
        false => item.split(['.', ' ']).collect(),
    });
    let mut numbers: Vec<u32> = items.filter_map(range).flatten().take(MOST).collect();
    numbers.sort_unstable();
    numbers
}

/// A passage that is played more than once.
pub(super) struct Repeat {
    /// Its first bar, and its last, which is that of its last ending if it has endings.
    pub first: usize,
    pub last: usize,
    pub times: u32,
    /// Whether it is repeated again after a D.C. or a D.S.
    pub after_jump: bool,
}

/// What one bar has to do with the repeats, which are given by their indexes.
#[derive(Clone, Default)]
pub(super) struct Role {
    /// The repeat to whose endings it belongs, and the times through on which it is played.
    pub ending: Option<(usize, Vec<u32>)>,
    /// The repeat that goes back from its end.
    pub closes: Option<usize>,
}

/// The repeats of a score, and the role of each bar.
pub(super) fn find(bars: &[Bar]) -> (Vec<Repeat>, Vec<Role>) {
    let (mut repeats, mut roles) = (Vec::<Repeat>::new(), vec![Role::default(); bars.len()]);
    // Opening signs that wait for their close. With none, a repeat goes back to the last one's end.
    let (mut open, mut section) = (Vec::new(), 0);
    let mut previous_ending: Option<(usize, u32)> = None;
    for (index, bar) in bars.iter().enumerate() {
        let opens = bar.barlines.opens[0] || (index > 0 && bars[index - 1].barlines.opens[1]);
        let goes_on = bar.barlines.ending.as_ref().and_then(|numbers| {
            let (repeat, _) = previous_ending?;
            (repeats[repeat].last + 1 == index && !numbers.contains(&1)).then_some(repeat)
        });
        // A sign at the start of a later ending opens the next repeat, and is no part of this one.
        open.extend(opens.then_some(index));
        let mut begin = |open: &mut Vec<usize>| {
            let first = open.pop().unwrap_or(section);
            repeats.push(Repeat { first, last: index, times: 1, after_jump: false });
            repeats.len() - 1
        };
        let close = close_after(bars, index);
        let own = match (&bar.barlines.ending, &roles[index].ending) {
            (Some(_), _) => Some(goes_on.unwrap_or_else(|| begin(&mut open))),
            (None, Some((repeat, _))) => Some(*repeat),
            (None, None) => close.map(|_| begin(&mut open)),
        };
        let Some(own) = own else { continue };
        let repeat = &mut repeats[own];
        if let Some(numbers) = &bar.barlines.ending {
            let next = previous_ending
                .filter(|_| goes_on.is_some())
                .map_or(1, |it| it.1.saturating_add(1));
            let highest = numbers.last().copied().unwrap_or(next);
            let numbers = if numbers.is_empty() { vec![next] } else { numbers.clone() };
            (repeat.last, repeat.times) = (last_of_ending(bars, index), repeat.times.max(highest));
            roles[index..=repeat.last].fill(Role { ending: Some((own, numbers)), closes: None });
            previous_ending = Some((own, highest));
        }
        if let Some(Close { times, after_jump }) = close {
            let highest = roles[index].ending.as_ref().and_then(|(_, numbers)| numbers.last());
            let times = highest.map_or(times, |highest| highest.saturating_add(1));
            (repeat.times, repeat.after_jump) = (repeat.times.max(times), after_jump);
            roles[index].closes = Some(own);
        }
        if close.is_some() {
            section = index + 1;
        }
    }
    (repeats, roles)
}

/// The repeat that closes on the barline after a bar.
fn close_after(bars: &[Bar], index: usize) -> Option<Close> {
    bars[index].barlines.closes[1].or_else(|| bars.get(index + 1)?.barlines.closes[0])
}

/// The last bar of the ending that begins at `first`. Its bracket is often drawn over only its
/// first bars, so it runs on to a repeat sign if another ending follows that.
fn last_of_ending(bars: &[Bar], first: usize) -> usize {
    let next = (first + 1..bars.len()).find(|&index| bars[index].barlines.ending.is_some());
    let limit = next.unwrap_or(bars.len());
    let close = (first..limit).find(|&index| close_after(bars, index).is_some());
    let is_followed = |close: &usize| {
        let numbers = bars.get(close + 1).and_then(|bar| bar.barlines.ending.as_ref());
        numbers.is_some_and(|numbers| !numbers.contains(&1))
    };
    let bracket = (first..limit).find(|&index| bars[index].barlines.ends_ending);
    close.filter(is_followed).or(bracket).unwrap_or(first)
}
