//! A take with time running backwards, as a solver meets it.

use retrograde_core::{Flight, Marble, Method, Take};

/// The take as a film that is run backwards: each marble leaves its target, gains energy at every
/// bounce, and is gone where it was released. Read forwards, that breaks the laws.
pub fn rewind(take: &Take) -> Take {
    let last = take.marbles.iter().map(|marble| marble.end).fold(0.0, f64::max);
    let rewound = |marble: &Marble| {
        let mut back = Marble::default();
        let turned = |(flight, end): (&Flight, f64)| Flight {
            time: last - end,
            ..flight.at(end, take.gravity).reversed()
        };
        back.flights = marble.spans().map(turned).collect();
        back.flights.reverse();
        back.target = marble.target;
        back.colour = marble.colour;
        back.end = last - marble.release();
        back.arrival = back.end;
        back.gone = Some(back.end);
        back
    };
    let mut backwards = take.without_marbles();
    backwards.marbles = take.marbles.iter().map(rewound).collect();
    backwards.method = Method::Naive;
    backwards.proof = None;
    backwards
}
