//! The order in which a row of stretches is solved, on all cores.
//!
//! Even stretches are solved alone, and each odd one once both its neighbours are. Whichever has the
//! most work hanging on it goes first, so that a song's thickest passage is not left to the end. The
//! order changes no result.

use std::collections::BinaryHeap;
use std::sync::{Mutex, OnceLock, PoisonError};

use rayon::Scope;

/// The result of `solve` for each stretch, which is given its number and its neighbours' results if
/// it is odd. `works` are guesses at how long each takes.
pub(super) fn solve_all<T: Send + Sync, E: Send + Sync>(
    works: &[usize],
    solve: impl Fn(usize, &[&T]) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let waiting = (0..works.len()).map(|number| number % 2 * beside(number, works).count());
    let schedule = Schedule {
        works,
        solve: &solve,
        results: works.iter().map(|_| OnceLock::new()).collect(),
        queue: Mutex::new(Queue { ready: BinaryHeap::new(), waiting: waiting.collect() }),
    };
    let evens = (0..works.len()).step_by(2);
    evens.clone().for_each(|number| schedule.make_ready(number));
    rayon::scope(|scope| evens.for_each(|_| scope.spawn(|scope| schedule.solve_next(scope))));
    // A stretch has no result only if a neighbour has failed.
    schedule.results.into_iter().filter_map(OnceLock::into_inner).collect()
}

/// The numbers of a stretch's neighbours.
fn beside(number: usize, works: &[usize]) -> impl Iterator<Item = usize> {
    number.checked_sub(1).into_iter().chain(Some(number + 1).filter(|&next| next < works.len()))
}

struct Queue {
    /// The stretches that can be solved now, each after the work that hangs on it.
    ready: BinaryHeap<(usize, usize)>,
    /// For each stretch, the neighbours that it still waits for.
    waiting: Vec<usize>,
}

type Solve<'a, T, E> = dyn Fn(usize, &[&T]) -> Result<T, E> + Sync + 'a;

struct Schedule<'a, T, E> {
    works: &'a [usize],
    solve: &'a Solve<'a, T, E>,
    results: Vec<OnceLock<Result<T, E>>>,
    queue: Mutex<Queue>,
}

impl<T: Send + Sync, E: Send + Sync> Schedule<'_, T, E> {
    fn with_queue<R>(&self, act: impl FnOnce(&mut Queue) -> R) -> R {
        act(&mut self.queue.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The neighbours that wait for a stretch.
    fn followers(&self, number: usize) -> impl Iterator<Item = usize> {
        beside(number, self.works).filter(|other| other % 2 == 1)
    }

    fn make_ready(&self, number: usize) {
        let after = self.followers(number).map(|other| self.works[other]).max().unwrap_or(0);
        self.with_queue(|queue| {
            queue.ready.push((self.works[number].saturating_add(after), number))
        });
    }

    /// Solves the most pressing stretch, and starts a task for each that then becomes ready.
    fn solve_next<'s>(&'s self, scope: &Scope<'s>) {
        let Some((_, number)) = self.with_queue(|queue| queue.ready.pop()) else { return };
        let evens = beside(number, self.works).filter(|other| other % 2 == 0);
        let solved: Vec<_> =
            evens.filter_map(|other| self.results[other].get()?.as_ref().ok()).collect();
        if self.results[number].get_or_init(|| (self.solve)(number, &solved)).is_err() {
            return;
        }
        for follower in self.followers(number) {
            let is_ready = self.with_queue(|queue| {
                queue.waiting[follower] -= 1;
                queue.waiting[follower] == 0
            });
            if is_ready {
                self.make_ready(follower);
                scope.spawn(|scope| self.solve_next(scope));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_stretches_see_both_neighbours_and_even_ones_none() {
        let sum = |number: usize, beside: &[&usize]| Ok::<_, ()>(10 * number + beside.len());
        assert_eq!(solve_all(&[3, 9, 1, 4, 8, 2], sum), Ok(vec![0, 12, 20, 32, 40, 51]));
        assert_eq!(solve_all(&[], sum), Ok(Vec::new()));
    }

    #[test]
    fn a_failure_anywhere_is_the_result() {
        for failing in 0..5 {
            let solve = |number, _: &[&()]| if number == failing { Err(number) } else { Ok(()) };
            assert_eq!(solve_all(&[1; 5], solve), Err(failing));
        }
    }
}
