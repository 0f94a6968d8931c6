//! Which note-off ends which note.

use std::collections::VecDeque;

/// A note-on or a note-off of one key.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    /// The message's place in the song.
    pub order: usize,
    pub time: f64,
    /// For a note-on, the place and the time of the next message that lets go of every key.
    pub stop: Option<(usize, f64)>,
    pub is_press: bool,
}

impl Touch {
    fn is_stopped_before(&self, later: &Self) -> bool {
        self.stop.is_some_and(|(order, _)| order < later.order)
    }
}

/// For each press among the touches of one key, when the key is let go, if it ever is.
///
/// Where notes overlap, the first to start is the first to stop. A press that has no release of
/// its own must not take the next note's, and so make every later one too long: it ends at
/// whatever next happens to the key.
pub(super) fn releases(touches: &[Touch]) -> Vec<Option<f64>> {
    let unmatched = unmatched(touches);
    let mut releases = vec![None; touches.len()];
    let mut waiting: VecDeque<usize> = VecDeque::new();
    for (index, touch) in touches.iter().enumerate() {
        while waiting.pop_front_if(|press| touches[*press].is_stopped_before(touch)).is_some() {}
        if touch.is_press {
            waiting.extend((!unmatched[index]).then_some(index));
        } else if let Some(press) = waiting.pop_front() {
            releases[press] = Some(touch.time);
        }
    }
    let mut next_change = None;
    for (index, touch) in touches.iter().enumerate().rev() {
        let next = touches.get(index + 1).filter(|next| !next.is_press || next.time > touch.time);
        next_change = next.map(|next| next.time).or(next_change);
        let release = if unmatched[index] { next_change } else { releases[index] };
        let stop = touch.stop.map(|(_, time)| time);
        releases[index] = release.into_iter().chain(stop).reduce(f64::min);
    }
    releases
}

/// Which presses have no release: those left over when the touches are matched as brackets are.
fn unmatched(touches: &[Touch]) -> Vec<bool> {
    let mut unmatched: Vec<bool> = touches.iter().map(|touch| touch.is_press).collect();
    let mut open: Vec<usize> = Vec::new();
    for (index, touch) in touches.iter().enumerate() {
        if touch.is_press {
            open.push(index);
        } else if let Some(press) = open.pop() {
            unmatched[press] = touches[press].is_stopped_before(touch);
        }
    }
    unmatched
}
