//! From the paths of a forward run to a take: where each marble arrived, and which goal that meets.

use retrograde_core::{
    Exit, Finish, Flight, MOST_POINTS, Marble, Method, ON_TIME, Path, Take, Target,
};

use super::ground::Ground;
use crate::{afterwards, machines};

/// How far from a target's height a marble may be and still be on it, in radii, as in the audit.
const ON_TARGET: f64 = 1e-6;

/// How far below a formation its marbles are followed, in radii: out of the picture.
const BELOW_A_FORMATION: f64 = 40.0;

/// The height of a take's lowest targets.
pub(crate) fn lowest(take: &Take) -> f64 {
    take.targets.iter().map(|target| target.y).fold(f64::INFINITY, f64::min)
}

/// The height at which a forward run lets a take's marbles go: that of its lowest targets, or for a
/// formation, which they fall through, well below.
pub(crate) fn floor_of(take: &Take) -> f64 {
    if take.finish.is_machine() {
        return machines::floor(take);
    }
    let below = if take.finish == Finish::Formation { BELOW_A_FORMATION } else { 0.0 };
    lowest(take) - below * take.marble_radius
}

/// The state in which these flights, which last until `end`, first bring a marble's lowest point down
/// to the height `y`.
pub(crate) fn first_down_to(y: f64, flights: &[Flight], end: f64, take: &Take) -> Option<Flight> {
    let ends = flights.iter().skip(1).map(|flight| flight.time).chain([end]);
    flights.iter().zip(ends).find_map(|(flight, end)| {
        let time = flight.time + flight.descent_to(y + take.marble_radius, take.gravity)?;
        (time <= end).then(|| flight.at(time, take.gravity))
    })
}

/// The state at `time` of a marble that is then on its `path`.
pub(crate) fn state_at(time: f64, path: &Path, gravity: f64) -> Option<Flight> {
    let flight = path.flights.iter().rfind(|flight| flight.time < time)?;
    path.exit.is_none_or(|(left, _)| time <= left).then(|| flight.at(time, gravity))
}

/// Whether a marble in this state is coming down on `target`.
pub(crate) fn is_on(target: &Target, state: &Flight, radius: f64) -> bool {
    (target.left..=target.right).contains(&state.position.x)
        && (state.position.y - radius - target.y).abs() <= ON_TARGET * radius
        && state.velocity.y < 0.0
}

/// How the marbles of a run arrive.
pub(crate) struct Arrivals<'a> {
    take: &'a Take,
    /// When a formation lines up, or a machine's run stops.
    instant: Option<f64>,
    /// The height at which marbles arrive and fall on: that of a finale's keys, or of the foot of a
    /// formation that is left to chance.
    keys: Option<f64>,
}

impl<'a> Arrivals<'a> {
    pub fn new(take: &'a Take, instant: Option<f64>) -> Self {
        let heights = take.targets.iter().map(|target| target.y);
        let keys = match take.finish {
            Finish::Finale { .. } => heights.max_by(f64::total_cmp),
            Finish::Formation if instant.is_none() => Some(lowest(take)),
            _ => None,
        };
        Self { take, instant, keys }
    }

    /// A marble's state as it comes down to the floor, if it gets there.
    pub fn landing(&self, path: &Path) -> Option<Flight> {
        let (time, _) = path.exit.filter(|&(_, exit)| exit == Exit::Floor)?;
        state_at(time, path, self.take.gravity)
    }

    /// Whether a path starts under a finale's keys, so that it arrives only at its bin.
    fn is_silent(&self, path: &Path) -> bool {
        path.flights.first().is_some_and(|release| self.take.is_under_keys(release.position.y))
    }

    /// Its state where it may meet a goal.
    pub fn of(&self, path: &Path) -> Option<Flight> {
        match (self.instant, self.keys) {
            (Some(instant), _) => state_at(instant, path, self.take.gravity),
            (_, Some(keys)) if !self.is_silent(path) => {
                first_down_to(keys, &path.flights, path.exit?.0, self.take)
            }
            _ => self.landing(path),
        }
    }

    /// Whether a path arrives where and when `marble` does, and ends in the same bin.
    pub fn agree(&self, path: &Path, marble: &Marble) -> bool {
        if self.take.finish.is_machine() {
            return machines::strikes_alike(path, marble, self.take);
        }
        let is_on = |target: usize, state: Flight| {
            is_on(&self.take.targets[target], &state, self.take.marble_radius)
        };
        let on_time = self.of(path).filter(|state| (state.time - marble.arrival).abs() <= ON_TIME);
        on_time.is_some_and(|state| is_on(marble.target, state))
            && marble.bin.is_none_or(|bin| self.landing(path).is_some_and(|end| is_on(bin, end)))
    }

    /// The take with a marble for each of `paths`, in their order, which meets the goal that `goals`
    /// gives it. Nothing is yet said of what they do afterwards.
    pub fn take_of(&self, paths: Vec<Path>, goals: &[Option<usize>]) -> Take {
        let mut take = self.take.without_marbles();
        if let Some(end) = self.instant.filter(|_| take.finish.is_machine()) {
            take.marbles = paths.into_iter().map(|path| machines::marble_of(path, end)).collect();
            return take;
        }
        let mut floor = Ground::at(lowest(&take), &take);
        let mut keys = self.keys.map(|y| Ground::at(y, &take));
        let (is_finale, mut nowhere) = (matches!(take.finish, Finish::Finale { .. }), None);
        for (index, path) in paths.into_iter().enumerate() {
            let mut marble = Marble::default();
            marble.end = path.exit.map(|(time, _)| time).or(self.instant).unwrap_or_default();
            marble.goal = goals.get(index).copied().flatten();
            let (arrival, landing) = (self.of(&path), self.landing(&path));
            let mut under = |ground: &mut Ground, state: Flight| {
                ground.target_at(state.position.x, &mut take.targets)
            };
            match arrival.filter(|_| self.instant.or(landing.map(|at| at.time)).is_some()) {
                Some(arrival) if self.is_silent(&path) => {
                    (marble.arrival, marble.target) = (arrival.time, under(&mut floor, arrival));
                }
                Some(arrival) => {
                    marble.arrival = arrival.time;
                    marble.bin = landing.filter(|_| is_finale).map(|at| under(&mut floor, at));
                    marble.target = match marble.goal {
                        Some(goal) => take.goals[goal].target,
                        None if self.instant.is_some() => self.point_at(&arrival),
                        None => under(keys.as_mut().unwrap_or(&mut floor), arrival),
                    };
                }
                None => {
                    (marble.arrival, marble.gone, marble.goal) =
                        (marble.end, Some(marble.end), None);
                    marble.target = *nowhere.get_or_insert_with(|| {
                        let (left, y) = (take.sides().0, lowest(&take));
                        take.targets.push(Target { left, right: left, y, pitch: None });
                        take.targets.len() - 1
                    });
                }
            }
            marble.flights = path.flights;
            take.marbles.push(marble);
        }
        take
    }

    /// The point of a formation that a marble is on, or else the first.
    fn point_at(&self, state: &Flight) -> usize {
        let mut points = self.take.targets.iter().take(MOST_POINTS);
        points.position(|point| is_on(point, state, self.take.marble_radius)).unwrap_or(0)
    }
}

/// The board and the goals of a take, for marbles that will land where they will.
pub(crate) fn left_to_chance(take: &Take) -> Take {
    let mut empty = take.without_marbles();
    (empty.method, empty.pixels) = (Method::Drop, Vec::new());
    empty
}

/// Gives the marbles their `colours`, and those that arrived what they do afterwards.
pub(crate) fn finish(take: &mut Take, colours: impl Iterator<Item = [u8; 3]>) {
    take.marbles.iter_mut().zip(colours).for_each(|(marble, colour)| marble.colour = colour);
    if take.finish.is_machine() {
        return machines::finish(take);
    }
    let arrived: Vec<_> = take.marbles.iter().map(|marble| !marble.is_taken_off()).collect();
    let taken_off: Vec<_> = take.marbles.extract_if(.., |marble| marble.is_taken_off()).collect();
    if !take.marbles.is_empty() {
        afterwards::finish(take);
    }
    let mut kinds = [taken_off, std::mem::take(&mut take.marbles)].map(Vec::into_iter);
    take.marbles = arrived.into_iter().filter_map(|kind| kinds[usize::from(kind)].next()).collect();
}
