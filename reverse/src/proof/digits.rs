//! What a proof's digits buy: its run with the releases cut short.

use retrograde_core::precise::Proof;
use retrograde_core::{Control, CutRun, Progress, Take};

use super::clusters::Contacts;
use super::replay;
use crate::controls::landings::{self, Arrivals};

/// The digits that the search for the fewest first takes off. A proof has about so many to spare.
const FIRST_CUT: u32 = 8;

/// The proof that a take is the run of.
pub(crate) fn proof_of(take: &Take) -> Option<&Proof> {
    take.proof.as_deref().filter(|proof| proof.releases.len() == take.marbles.len())
}

/// The run of a proved take's releases, with their places and velocities rounded to so many
/// significant `digits`. Given several counts, it shares the marbles out evenly among them, in order
/// of arrival. `None` if the take is not the run of a proof, or if `progress` is cancelled.
pub fn cut(take: &Take, digits: &[u32], progress: &Progress) -> Option<Take> {
    let (proof, marbles) = (proof_of(take)?, &take.marbles);
    let mut order: Vec<_> = (0..marbles.len()).collect();
    order.sort_by(|&a, &b| marbles[a].arrival.total_cmp(&marbles[b].arrival));
    let edge = |part: usize| part * order.len() / digits.len();
    let parts =
        digits.iter().enumerate().map(|(at, &digits)| (&order[edge(at)..edge(at + 1)], digits));
    let parts: Vec<_> = parts.filter(|(part, _)| !part.is_empty()).collect();

    let mut short = proof.clone();
    let end = crate::machines::end_of_run(take);
    short.instant.take_if(|_| end.is_none());
    for &(part, digits) in &parts {
        part.iter().for_each(|&at| short.releases[at] = proof.releases[at].cut(digits));
    }
    let paths = replay::run(&short, progress)?;
    let arrivals = replay::arrivals(take, proof);
    let run = |(part, digits): (&[usize], u32)| CutRun {
        start: part.iter().map(|&at| marbles[at].release()).fold(f64::INFINITY, f64::min),
        digits,
        marbles: part.len(),
        met: part.iter().filter(|&&at| arrivals.agree(&paths[at], &marbles[at])).count(),
    };
    let mut empty = landings::left_to_chance(take);
    empty.control = Some(Control::Cut { runs: parts.into_iter().map(run).collect() });
    let mut control = Arrivals::new(&empty, end).take_of(paths, &[]);
    landings::finish(&mut control, marbles.iter().map(|marble| marble.colour));
    Some(control)
}

/// The significant digits to which a proved take's releases can be cut with every marble still
/// arriving as it does, when one fewer is too few. `None` if the take is not the run of a proof, or
/// if `progress` is cancelled.
pub fn fewest_digits(take: &Take, progress: &Progress) -> Option<u32> {
    let proof = proof_of(take)?;
    let arrivals = replay::arrivals(take, proof);
    let plays = |marbles: &[usize], digits: u32| {
        let mut short = proof.clone();
        short.releases = marbles.iter().map(|&at| proof.releases[at].cut(digits)).collect();
        let paths = short.run(|_| !progress.is_cancelled())?;
        Some(paths.iter().zip(marbles).all(|(path, &at)| arrivals.agree(path, &take.marbles[at])))
    };
    // A trial runs only the clusters that it changes, which near the answer are few.
    let groups = Contacts::of(take).groups();
    let length = |group: &Vec<usize>| group.iter().map(|&at| proof.releases[at].digits()).max();
    let lengths: Vec<_> = groups.iter().map(length).collect();
    let changed_by = |digits: u32| -> Vec<usize> {
        let changed = groups.iter().zip(&lengths).filter(|(_, length)| **length > Some(digits));
        changed.flat_map(|(group, _)| group).copied().collect()
    };
    let longest = proof.longest_release();
    let (mut too_few, mut enough, mut stride) = (0, longest, FIRST_CUT);
    while too_few + 1 < enough {
        let digits = enough.saturating_sub(stride).max(too_few.midpoint(enough));
        match plays(&changed_by(digits), digits)? {
            true => (enough, stride) = (digits, stride.saturating_mul(2)),
            false => too_few = digits,
        }
    }
    let all: Vec<_> = (0..take.marbles.len()).collect();
    while enough < longest && !plays(&all, enough)? {
        enough += 1;
    }
    Some(enough)
}
