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

/// The radii within which two strikes are in each other's way. The time between them counts as this
/// share of the way that a marble goes in it.
const NEIGHBOURHOOD: f64 = 24.0;
const TIME_SHARE: f64 = 0.4;

/// The most crowd that a strike may have: the sum of the nearness, from 0 to 1, of those before it. The
/// search gets through the first for as long as it lasts, and through the second now and then.
const EASY_CROWD: f64 = 2.0;
const UTMOST_CROWD: f64 = 3.4;

/// The box is filled to the utmost only if it then strikes this share of the notes. If more must be
/// backing, the song is dense throughout.
const NEARLY_ALL: f64 = 0.95;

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
    let mut sharing = Sharing { places: &places, tune, key_width, pace, most_crowd: UTMOST_CROWD };

    let limit = marbles.unwrap_or(MOST_UNASKED).min(pace.most_marbles());
    if (sharing.among(limit).latest().count() as f64) < NEARLY_ALL * places.len() as f64 {
        sharing.most_crowd = EASY_CROWD;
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
    most_crowd: f64,
}

impl Sharing<'_> {
    fn among(&self, marbles: usize) -> Chains<'_> {
        let is_tune = |note: usize| self.is_tune(note);
        let mut chains = Chains::new(marbles, self.places, &self.pace);
        for note in 0..self.places.len() {
            let in_the_way = self.in_the_way(note, &chains);
            if in_the_way.iter().all(|&other| is_tune(note) && !is_tune(other)) {
                in_the_way.into_iter().for_each(|other| chains.remove(other));
                if !chains.add(note) && is_tune(note) {
                    chains.add_instead(note, |other| !is_tune(other));
                }
            }
        }
        chains
    }

    /// The fewest earlier notes without which there is room for this one's marble to come and go. Those
    /// that are not in the tune go first, and of those the nearest.
    fn in_the_way(&self, note: usize, chains: &Chains) -> Vec<usize> {
        let (radius, (time, x)) = (self.pace.physics.marble_radius, self.places[note]);
        let nearness = |other: usize| {
            let (then, there) = self.places[other];
            let apart =
                |share: f64| Vec2::new(x - there, share * self.pace.speed * (time - then)).norm();
            let overlaps =
                apart(1.0) < 2.0 * (radius - LEEWAY * self.key_width) + CLEARANCE * radius;
            if overlaps {
                f64::INFINITY
            } else {
                1.0 - apart(TIME_SHARE) / (NEIGHBOURHOOD * radius)
            }
        };
        let recent =
            chains.latest().take_while(|&other| time - self.places[other].0 < self.pace.trip);
        let mut near: Vec<_> =
            recent.map(|other| (other, nearness(other))).filter(|it| it.1 > 0.0).collect();
        near.sort_by(|a, b| self.is_tune(b.0).cmp(&self.is_tune(a.0)).then(a.1.total_cmp(&b.1)));
        let mut in_the_way = Vec::new();
        while near.iter().map(|it| it.1).sum::<f64>() > self.most_crowd {
            in_the_way.extend(near.pop().map(|it| it.0));
        }
        in_the_way
    }

    fn is_tune(&self, note: usize) -> bool {
        self.tune.get(note) == Some(&true)
    }
}
