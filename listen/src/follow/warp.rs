//! Dynamic time warping: the best way to pair the slices of a song with those of a recording.
//!
//! A path begins at the start of either and ends at the end of either, so the recording may have
//! applause around the song, or be only a part of it. The whole grid is searched only at a coarse
//! scale, and each finer one near the path of the last, so time and memory grow as the length does.

use std::ops::Range;

use super::features::{Features, coarser};

/// The grid is searched whole once it has no more cells than this.
const WHOLE_GRID: usize = 4_000_000;
/// Slices on each side of a coarser path that are searched.
const CORRIDOR: usize = 30;
/// A pair gains by as much as its likeness passes this, which is about what unrelated slices have.
const CHANCE: f32 = 0.1;
/// What it costs to leave a slice of either unpaired, as a change of tempo does.
const SKIP: f32 = 0.15;
/// The share of its total that a path loses for beginning late in the song. Of two passages that
/// are the same, a recording is more likely of the first.
const LATE_START: f32 = 0.1;

#[derive(Clone, Copy)]
enum Step {
    Begin,
    Pair,
    SkipSong,
    SkipRecording,
}

/// The slices of the song and of the recording that are paired, in order.
pub(super) fn best_path(song: &[Features], recording: &[Features]) -> Vec<(usize, usize)> {
    if song.len().saturating_mul(recording.len()) <= WHOLE_GRID {
        return search(song, recording, &vec![0..recording.len(); song.len()]);
    }
    let coarse = best_path(&coarser(song), &coarser(recording));
    let corridor = |row: usize| {
        // From the pair before those that are near this row to the pair after them.
        let [first, last] = [row.saturating_sub(CORRIDOR), row + CORRIDOR]
            .map(|row| coarse.partition_point(|pair| 2 * pair.0 < row));
        let from = first.checked_sub(1).map_or(0, |before| 2 * coarse[before].1);
        let to = coarse.get(last).map_or(recording.len(), |after| 2 * after.1 + 2);
        let near = |pair: Option<&(usize, usize)>| pair.map_or(0, |pair| 2 * pair.1);
        let (least, most) =
            (near(coarse.first()).saturating_sub(4 * CORRIDOR), near(coarse.last()) + 4 * CORRIDOR);
        from.max(least)..to.min(most).min(recording.len())
    };
    search(song, recording, &(0..song.len()).map(corridor).collect::<Vec<_>>())
}

/// The best path through the grid, which has a row for each slice of the song. Only these `columns`
/// of each row are tried.
fn search(
    song: &[Features],
    recording: &[Features],
    columns: &[Range<usize>],
) -> Vec<(usize, usize)> {
    /// The total of the best path to a cell, and whether that path begins with the song.
    type Total = (f32, bool);
    const NO_WAY: Total = (f32::NEG_INFINITY, false);
    let mut steps: Vec<Vec<Step>> = Vec::with_capacity(song.len());
    let (mut above, mut above_start) = (Vec::<Total>::new(), 0);
    let mut best = (f32::NEG_INFINITY, 0, 0);
    for (row, (slice, tried)) in song.iter().zip(columns).enumerate() {
        let (mut totals, mut taken) =
            (Vec::<Total>::with_capacity(tried.len()), Vec::with_capacity(tried.len()));
        for column in tried.clone() {
            let from_above = |column: usize| {
                above.get(column.wrapping_sub(above_start)).copied().unwrap_or(NO_WAY)
            };
            let gain = slice.likeness(&recording[column]) - CHANCE;
            let (step, before) = match row == 0 || column == 0 {
                true => (Step::Begin, (0.0, row == 0)),
                false => (Step::Pair, from_above(column - 1)),
            };
            let (mut step, mut total) = (step, (before.0 + gain, before.1));
            let beside = totals.last().copied().unwrap_or(NO_WAY);
            for (skip, before) in
                [(Step::SkipSong, from_above(column)), (Step::SkipRecording, beside)]
            {
                if before.0 - SKIP > total.0 {
                    (step, total) = (skip, (before.0 - SKIP, before.1));
                }
            }
            let merit = if total.1 { total.0 } else { total.0 * (1.0 - LATE_START) };
            if (row + 1 == song.len() || column + 1 == recording.len()) && merit > best.0 {
                best = (merit, row, column);
            }
            totals.push(total);
            taken.push(step);
        }
        (above, above_start) = (totals, tried.start);
        steps.push(taken);
    }
    if best.0.is_finite() { trace_back(&steps, columns, (best.1, best.2)) } else { Vec::new() }
}

fn trace_back(
    steps: &[Vec<Step>],
    columns: &[Range<usize>],
    (mut row, mut column): (usize, usize),
) -> Vec<(usize, usize)> {
    let mut path = Vec::new();
    loop {
        match steps[row][column - columns[row].start] {
            Step::SkipSong => row -= 1,
            Step::SkipRecording => column -= 1,
            Step::Pair => {
                path.push((row, column));
                (row, column) = (row - 1, column - 1);
            }
            Step::Begin => break path.into_iter().chain([(row, column)]).rev().collect(),
        }
    }
}
