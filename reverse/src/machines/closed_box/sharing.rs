//! Which marble of a box plays each note, and which notes are left to the backing.

use retrograde_core::{Ending, Goal, Vec2};

use super::chains::{Chains, Place};
use super::pace::Pace;

/// The most marbles that a box gets unless more are asked for. The eye loses track of any more.
const MOST_UNASKED: usize = 16;

/// The share of a key's width, on either side of its middle, that two marbles may use to keep apart.
const LEEWAY: f64 = 0.25;

/// The radii of space that two marbles need between them as they strike.
const CLEARANCE: f64 = 0.5;

/// The fewest radii across three strikes at once. In fewer, the middle marble finds no way in or out.
const THREE_ABREAST: f64 = 8.0;

/// The radii within which two strikes are in each other's way. The time between them counts as this
/// share of the way that a marble goes in it.
const NEIGHBOURHOOD: f64 = 24.0;
const TIME_SHARE: f64 = 0.4;

/// The most crowd that a strike may have: the sum of the nearness, from 0 to 1, of those before it. The
/// search gets through the first quickly, the second slowly, and the third only now and then.
const EASY_CROWD: f64 = 2.0;
const STEADY_CROWD: f64 = 2.4;
const UTMOST_CROWD: f64 = 3.4;

/// The most strikes with more than the steady crowd, and the trips in which they may come.
const BURST: (usize, f64) = (4, 4.0);

/// The box is filled beyond the easy crowd only if it then strikes this share of the notes. If more must
/// be backing, the song is dense throughout.
const NEARLY_ALL: f64 = 0.9;

/// The marble for each of a box's goals, or `None` where no marble has the time. The goals must be in
/// order of time, and those that are marked as the `tune` come first. With no count of `marbles`, it
/// uses the fewest that play every note, up to 16. Marbles are numbered from the left, by the keys that
/// they strike first.
pub fn share_notes(ending: &Ending, tune: &[bool], marbles: Option<usize>) -> Vec<Option<usize>> {
    let key = |goal: &Goal| ending.targets()[goal.target];
    let place = |goal: &Goal| (goal.time, key(goal).left.midpoint(key(goal).right));
    let places: Vec<_> = ending.goals().iter().map(place).collect();
    let key_width = ending.targets().first().map_or(0.0, |key| key.right - key.left);
    let pace = Pace::of(ending);
    let mut sharing =
        Sharing { places: &places, tune, key_width, pace, crowds: (STEADY_CROWD, UTMOST_CROWD) };

    let limit = marbles.unwrap_or(MOST_UNASKED).min(pace.most_marbles());
    if (sharing.among(limit).latest().count() as f64) < NEARLY_ALL * places.len() as f64 {
        sharing.crowds = (EASY_CROWD, EASY_CROWD);
    }
    let played = |count: usize| sharing.among(count).latest().count();
    let fewer: Vec<_> = (1..limit).filter(|_| marbles.is_none()).collect();
    let most = played(limit);
    let enough = fewer.get(fewer.partition_point(|&count| played(count) < most));
    let mut chains = sharing.among(enough.copied().unwrap_or(limit));
    chains.ease();
    chains.numbered()
}

struct Sharing<'a> {
    places: &'a [Place],
    tune: &'a [bool],
    key_width: f64,
    pace: Pace,
    /// The most crowd of a usual strike, and of one in a burst.
    crowds: (f64, f64),
}

impl Sharing<'_> {
    fn among(&self, marbles: usize) -> Chains<'_> {
        let is_tune = |note: usize| self.is_tune(note);
        let mut chains = Chains::new(marbles, self.places, &self.pace);
        let mut bursts = Vec::<f64>::new();
        for (note, &(time, _)) in self.places.iter().enumerate() {
            let mut in_the_way = self.in_the_way(note, &chains, self.crowds.0);
            bursts.retain(|&then| time - then < BURST.1 * self.pace.trip);
            if !in_the_way.is_empty()
                && bursts.len() < BURST.0
                && self.in_the_way(note, &chains, self.crowds.1).is_empty()
            {
                bursts.push(time);
                in_the_way.clear();
            }
            if in_the_way.iter().all(|&other| is_tune(note) && !is_tune(other)) {
                in_the_way.into_iter().for_each(|other| chains.remove(other));
                if !chains.add(note) && is_tune(note) {
                    chains.add_instead(note, |other| !is_tune(other));
                }
            }
        }
        chains
    }

    /// The earlier notes without which there is room for this one's marble to come and go. Those
    /// that are not in the tune go first, and of those the nearest.
    fn in_the_way(&self, note: usize, chains: &Chains, most_crowd: f64) -> Vec<usize> {
        let (radius, (time, x)) = (self.pace.physics.marble_radius, self.places[note]);
        let apart = |other: usize, time_share: f64| {
            let (then, there) = self.places[other];
            Vec2::new(x - there, time_share * self.pace.speed * (time - then)).norm() / radius
        };
        let nearness = |&other: &usize| 1.0 - apart(other, TIME_SHARE) / NEIGHBOURHOOD;
        let touching = 2.0 * (1.0 - LEEWAY * self.key_width / radius) + CLEARANCE;
        let is_crowded = |near: &[usize]| {
            let within =
                |radii: f64| near.iter().filter(|&&other| apart(other, 1.0) < radii).count();
            within(touching) > 0
                || within(THREE_ABREAST) > 1
                || near.iter().map(nearness).sum::<f64>() > most_crowd
        };
        let recent =
            chains.latest().take_while(|&other| time - self.places[other].0 < self.pace.trip);
        let mut near: Vec<_> = recent.filter(|other| nearness(other) > 0.0).collect();
        near.sort_by(|a, b| {
            self.is_tune(*b).cmp(&self.is_tune(*a)).then(nearness(a).total_cmp(&nearness(b)))
        });
        let mut in_the_way = Vec::new();
        while is_crowded(&near) {
            in_the_way.extend(near.pop());
        }
        in_the_way
    }

    fn is_tune(&self, note: usize) -> bool {
        self.tune.get(note) == Some(&true)
    }
}
