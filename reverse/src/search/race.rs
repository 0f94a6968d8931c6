//! Makes attempts on idle cores until one succeeds, with the result that one core would get.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Mutex, PoisonError};

/// What came of one attempt.
pub(super) struct Attempt<T> {
    pub outcome: T,
    pub succeeds: bool,
    pub effort: u64,
}

/// Attempts 0, 1 and so on, up to the first that succeeds or uses up the `budget` of effort, or else all
/// `count` of them. Each core takes the next number as it becomes free, and has a `worker` of its own.
/// Attempts that were begun past the last are dropped, so the number of cores changes nothing.
pub(super) fn race<T: Send, W: FnMut(usize) -> Attempt<T>>(
    count: usize,
    budget: u64,
    worker: impl Fn() -> W + Sync,
) -> Vec<Attempt<T>> {
    let (next, spent, is_over) = (AtomicUsize::new(0), AtomicU64::new(0), AtomicBool::new(false));
    let made = Mutex::new(Vec::new());
    let work = || {
        let mut attempt = worker();
        while !is_over.load(Relaxed) {
            let number = next.fetch_add(1, Relaxed);
            if number >= count {
                break;
            }
            let it = attempt(number);
            if it.succeeds || spent.fetch_add(it.effort, Relaxed) + it.effort >= budget {
                is_over.store(true, Relaxed);
            }
            made.lock().unwrap_or_else(PoisonError::into_inner).push((number, it));
        }
    };
    rayon::in_place_scope(|scope| {
        (1..rayon::current_num_threads().min(count)).for_each(|_| scope.spawn(|_| work()));
        work();
    });
    let mut made = made.into_inner().unwrap_or_else(PoisonError::into_inner);
    made.sort_unstable_by_key(|&(number, _)| number);
    let mut spent = 0;
    let last = made.iter().position(|(_, it)| {
        spent += it.effort;
        it.succeeds || spent >= budget
    });
    made.into_iter().take(last.map_or(count, |last| last + 1)).map(|(_, it)| it).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_number_of_cores_stops_at_the_same_attempt() {
        for cores in [1, 2, 7] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(cores).build().unwrap();
            let outcomes = |count, budget| -> Vec<usize> {
                let attempt =
                    |outcome| Attempt { outcome, succeeds: outcome % 500 == 499, effort: 3 };
                let made = pool.install(|| race(count, budget, || attempt));
                made.into_iter().map(|it| it.outcome).collect()
            };
            assert_eq!(outcomes(9000, u64::MAX), Vec::from_iter(0..500));
            assert_eq!(outcomes(9000, 301), Vec::from_iter(0..101));
            assert_eq!(outcomes(40, u64::MAX), Vec::from_iter(0..40));
        }
    }
}
