//! The clacks of the colliding blocks, which may come once a second or 10⁹⁰ times.
//!
//! While the ear can tell them apart, or hears their rate as a pitch, each clack is placed. Past
//! that, a fixed number of random ones stands for the rest, which sound like noise anyway.

use retrograde_core::blocks::{Contact, Count};
use retrograde_show::blocks::Film;
use retrograde_show::output::Timeline;

use crate::hits::{Hit, Hits};
use crate::resonator::noise;

/// Seconds for which the rate of collisions is taken to be steady.
const SLICE: f64 = 0.01;

/// The most clacks in a slice.
const MOST: usize = 24;

/// Halvings that narrow a slice to an eighth of a frame.
const HALVINGS: u32 = 12;

/// Clacks a second above which each is softened, so that the burst gets faster and not louder.
const CROWDED: f64 = 25.0;

/// The pan and the tuning of block against block, and of block against wall.
const BLOCK_VOICE: (f32, u8) = (0.1, 7);
const WALL_VOICE: (f32, u8) = (-0.35, 4);

/// A collision that is heard: its time in the film, and its amplitude.
type Clack = (f64, f32);

/// The film's collisions: block against block in the marbles' stem, the wall in the floor's.
pub(crate) fn clacks(film: &Film, timeline: &Timeline) -> Hits {
    let duration = film.duration();
    let returns = film.is_returning(duration);
    let outward = way_out(film, if returns { duration / 2.0 } else { duration });

    // Contacts alternate. Where clacks were left out, each half counts from its own end.
    let is_wall =
        |number| film.run().collision(number).is_some_and(|hit| hit.contact == Contact::Wall);
    let (first, last) = (is_wall(&Count::ONE), is_wall(film.run().count()));
    let contacts = outward.iter().enumerate().map(|(before, &clack)| {
        let after = outward.len() - 1 - before;
        (clack, if before <= after { first ^ (before % 2 == 1) } else { last ^ (after % 2 == 1) })
    });
    let back = contacts.clone().rev().filter(|_| returns);
    let back = back.map(|((time, amplitude), wall)| ((duration - time, amplitude), wall));

    let mut hits = Hits::default();
    for ((time, amplitude), wall) in contacts.chain(back) {
        let (stem, (pan, body)) =
            if wall { (&mut hits.floor, WALL_VOICE) } else { (&mut hits.marbles, BLOCK_VOICE) };
        stem.push(Hit { time: timeline.playback_time(time), amplitude, pan, body });
    }
    hits
}

/// The clacks up to `end`, in order. Each run of them ends on a collision's exact time and is
/// spaced evenly since the one before, so the slices leave no buzz of their own.
fn way_out(film: &Film, end: f64) -> Vec<Clack> {
    let mut clacks = Vec::new();
    let (mut now, mut in_a_run) = (0.0, false);
    while now < end {
        let next = (now + SLICE).min(end);
        let count = film.collisions_between(now, next).round();
        if count < 1.0 {
            (now, in_a_run) = (next, false);
        } else if in_a_run && count > MOST as f64 {
            scatter(&mut clacks, now, next);
            now = next;
        } else {
            let count = if in_a_run { count } else { 1.0 };
            let last = time_of(film, count, now, next);
            let rate = if in_a_run { count / (last - now) } else { rate_since(&clacks, last) };
            let times = (1..=count as u32).map(|k| now + (last - now) * f64::from(k) / count);
            clacks.extend(times.map(|time| (time, amplitude(rate))));
            (now, in_a_run) = (last, true);
        }
    }
    clacks
}

/// The time of collision number `count` after `from`, which is no later than `to`.
fn time_of(film: &Film, count: f64, from: f64, to: f64) -> f64 {
    let halve = |(early, late): (f64, f64), _| {
        let middle = early.midpoint(late);
        if film.collisions_between(from, middle).round() < count {
            (middle, late)
        } else {
            (early, middle)
        }
    };
    (0..HALVINGS).fold((from, to), halve).1
}

fn rate_since(clacks: &[Clack], time: f64) -> f64 {
    clacks.last().map_or(0.0, |(before, _)| (time - before).recip())
}

/// Fills a slice with clacks of random time and sign.
fn scatter(clacks: &mut Vec<Clack>, from: f64, to: f64) {
    for k in 0..MOST {
        let seed = 2 * clacks.len() as u64;
        let share = (k as f64 + f64::from(noise(seed).abs().fract())) / MOST as f64;
        clacks.push((
            from + (to - from) * share,
            amplitude(f64::INFINITY) * noise(seed + 1).signum(),
        ));
    }
}

fn amplitude(rate: f64) -> f32 {
    (1.0 + rate.min(MOST as f64 / SLICE) / CROWDED).sqrt().recip() as f32
}
