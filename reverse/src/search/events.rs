//! What a sweep has yet to deal with, in order of time.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use super::spacetime_index::FlightId;

/// Something to deal with. It holds only while its flights have the stamps that they had.
#[derive(Clone, Copy, Debug)]
pub(super) enum Happening {
    Start(usize),
    DeadEnd(FlightId, u32),
    Meeting([(FlightId, u32); 2]),
    /// A look at whether this marble could be on a likelier route.
    Review(usize, u32),
}

#[derive(Clone, Copy, Debug)]
struct Event {
    time: f64,
    /// Settles the order of events at one instant.
    number: u64,
    happening: Happening,
}

impl Ord for Event {
    fn cmp(&self, other: &Self) -> Ordering {
        self.time.total_cmp(&other.time).then(self.number.cmp(&other.number))
    }
}

impl PartialOrd for Event {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Event {}

#[derive(Debug, Default)]
pub(super) struct Events {
    heap: BinaryHeap<Reverse<Event>>,
    count: u64,
}

impl Events {
    pub fn push(&mut self, time: f64, happening: Happening) {
        self.count += 1;
        self.heap.push(Reverse(Event { time, number: self.count, happening }));
    }

    /// The earliest, and its time.
    pub fn pop(&mut self) -> Option<(f64, Happening)> {
        self.heap.pop().map(|Reverse(event)| (event.time, event.happening))
    }
}
