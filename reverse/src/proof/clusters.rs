//! The groups of marbles that collisions join. Each can be refined, and run, without the others.

use retrograde_core::{Finish, Flight, Marble, Struck, Take, Vec2};

use crate::refine::path::{ContactPath, Pin, Start};

/// Seconds within which the two marbles of a collision start their flights, as in the audit.
const SAME_INSTANT: f64 = 1e-9;

/// One bounce of a marble.
#[derive(Clone, Copy, Debug)]
struct Contact {
    time: f64,
    struck: Struck,
    /// In a collision, the flight of the other marble that it starts.
    their_flight: usize,
}

/// What each marble of a take bounces off, for as long as a proof's run follows it.
pub(crate) struct Contacts<'a> {
    take: &'a Take,
    by_marble: Vec<Vec<Contact>>,
}

/// Marbles that collisions join, ready to be refined.
pub(super) struct Cluster {
    /// The whole second of the take that is time 0 in `paths`, so that floats keep more of each time.
    pub origin: f64,
    pub paths: Vec<ContactPath>,
    /// What each bounce hits, path by path. Pegs and walls are numbered as in the take.
    pub struck: Vec<Vec<Struck>>,
}

impl<'a> Contacts<'a> {
    pub fn of(take: &'a Take) -> Self {
        let goes_on = matches!(take.finish, Finish::Finale { .. }) || take.finish.is_machine();
        let last = |marble: &Marble| if goes_on { marble.end } else { marble.arrival };
        let mut by_marble = vec![Vec::new(); take.marbles.len()];
        for impact in take.impacts().iter().filter(|it| it.time < last(&take.marbles[it.marble])) {
            let (time, struck, own) = (impact.time, impact.struck, impact.marble);
            match struck {
                Struck::Peg(_) | Struck::Wall(_) => {
                    by_marble[own].push(Contact { time, struck, their_flight: 0 });
                }
                Struck::Target(wall) if take.finish.is_machine() => {
                    let struck = Struck::Wall(wall);
                    by_marble[own].push(Contact { time, struck, their_flight: 0 });
                }
                Struck::Marble(other) => {
                    let [own_flight, their_flight] = [own, other].map(|m| by_marble[m].len() + 1);
                    by_marble[own].push(Contact { time, struck, their_flight });
                    let struck = Struck::Marble(own);
                    by_marble[other].push(Contact { time, struck, their_flight: own_flight });
                }
                _ => {}
            }
        }
        Self { take, by_marble }
    }

    /// The marbles of each cluster, in rising order.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let mut is_grouped = vec![false; self.by_marble.len()];
        let mut groups = Vec::new();
        for first in 0..is_grouped.len() {
            let (mut group, mut waiting) = (Vec::new(), vec![first]);
            while let Some(marble) = waiting.pop() {
                if !std::mem::replace(&mut is_grouped[marble], true) {
                    group.push(marble);
                    waiting.extend(self.by_marble[marble].iter().filter_map(Contact::partner));
                }
            }
            group.sort_unstable();
            groups.extend(Some(group).filter(|group| !group.is_empty()));
        }
        groups
    }

    /// The cluster of one of [`Self::groups`].
    pub(super) fn cluster(&self, group: &[usize]) -> Cluster {
        let releases = group.iter().map(|&marble| self.take.marbles[marble].release());
        let origin = releases.fold(f64::INFINITY, f64::min).floor();
        let struck = |&marble: &usize| self.by_marble[marble].iter().map(|it| it.struck).collect();
        Cluster {
            origin,
            paths: group.iter().map(|&marble| self.path(marble, group, origin)).collect(),
            struck: group.iter().map(struck).collect(),
        }
    }

    /// A flight that starts at no contact only carries on the one before, and is left out.
    fn path(&self, index: usize, group: &[usize], origin: f64) -> ContactPath {
        let (take, marble, contacts) =
            (self.take, &self.take.marbles[index], &self.by_marble[index]);
        let after = |contact: &Contact| {
            let begun = marble.flights.partition_point(|it| it.time <= contact.time + SAME_INSTANT);
            marble.flights[begun.max(1) - 1]
        };
        let flights = [marble.flights[0]].into_iter().chain(contacts.iter().map(after));
        let start = |contact: &Contact| match contact.struck {
            Struck::Peg(peg) => {
                let peg = take.pegs[peg];
                Start::Peg { centre: peg.centre, reach: peg.radius + take.marble_radius }
            }
            Struck::Wall(wall) => Start::Wall(take.walls[wall]),
            _ => Start::Marble {
                other: group.partition_point(|&other| Some(other) < contact.partner()),
                flight: contact.their_flight,
            },
        };
        ContactPath {
            flights: flights
                .map(|flight| Flight { time: flight.time - origin, ..flight })
                .collect(),
            starts: [Start::Release].into_iter().chain(contacts.iter().map(start)).collect(),
            // A machine's strikes are too many to hold still, and have time to spare.
            pins: [
                (!take.finish.is_machine()).then(|| Pin {
                    flight: contacts.partition_point(|contact| contact.time < marble.arrival),
                    time: marble.arrival - origin,
                    point: Vec2::y() * (take.targets[marble.target].y + take.marble_radius),
                    across: Vec2::y(),
                }),
                None,
            ],
        }
    }
}

impl Contact {
    fn partner(&self) -> Option<usize> {
        if let Struck::Marble(other) = self.struck { Some(other) } else { None }
    }
}
