//! Twins, as the page draws them: a board, the flights of two runs, and the distance between them.

use retrograde::Take;
use retrograde_core::{Path, Peg, Wall};
use retrograde_reverse::Twins;
use serde::Serialize;

/// The places of each marble that are given for a second. The page joins them with straight lines.
const PLACES_A_SECOND: f64 = 60.0;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TwinsChart<'a> {
    pegs: &'a [Peg],
    walls: &'a [Wall],
    radius: f64,
    marbles: usize,
    places_a_second: f64,
    seconds: f64,
    distances: &'a [(f64, f64)],
    parting: Option<f64>,
    digits_a_second: f64,
    digits_a_bounce: f64,
}

impl<'a> TwinsChart<'a> {
    pub fn of(take: &'a Take, twins: &'a Twins) -> Self {
        let &Twins { seconds, parting, digits_a_second, digits_a_bounce, .. } = twins;
        Self {
            pegs: &take.pegs,
            walls: &take.walls,
            radius: take.marble_radius,
            marbles: twins.paths[0].len(),
            places_a_second: PLACES_A_SECOND,
            seconds,
            distances: &twins.distances,
            parting,
            digits_a_second,
            digits_a_bounce,
        }
    }
}

/// As 32-bit floats: for each moment, the x and y of each marble of the first run, then of the second.
pub fn places(twins: &Twins, gravity: f64) -> Vec<u8> {
    let at = |time: f64| {
        let place = move |Path { flights, .. }: &Path| {
            let latest = flights.partition_point(|flight| flight.time <= time).saturating_sub(1);
            let place = flights[latest].at(time, gravity).position;
            [place.x, place.y]
        };
        twins.paths.iter().flatten().flat_map(place)
    };
    let times = (0..=(twins.seconds * PLACES_A_SECOND) as u32)
        .map(|step| f64::from(step) / PLACES_A_SECOND);
    times.flat_map(at).flat_map(|part| (part as f32).to_le_bytes()).collect()
}
