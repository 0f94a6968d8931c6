//! The blocks' readings at one moment, and the collisions that led to it.

use retrograde::blocks::{Moment, SteppedFilm};
use retrograde_core::blocks::{Collision, Count, Pair, Reading};
use retrograde_viewer::BlocksPart;
use serde::{Deserialize, Serialize};

/// The collisions that the log shows.
const LOG_ROWS: usize = 6;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    Track,
    Circle,
    Wedge,
}

impl From<Part> for BlocksPart {
    fn from(part: Part) -> Self {
        match part {
            Part::Track => Self::Track,
            Part::Circle => Self::Circle,
            Part::Wedge => Self::Wedge,
        }
    }
}

/// Numbers are text, since they can outgrow a float.
#[derive(Serialize)]
pub struct Readings {
    count: String,
    returning: bool,
    readings: Vec<(&'static str, String)>,
    /// Newest first: its number, what was hit, both velocities, the energy and the momentum.
    log: Vec<[String; 6]>,
}

impl Readings {
    pub fn at(film: &SteppedFilm, time: f64) -> Self {
        let (run, Moment { state, returning, .. }) = (film.film().run(), film.moment(time));
        let (setup, count) = (run.setup(), state.tally.total());
        let masses = setup.masses().map(|mass| mass.reading());
        let signed = |value: Reading| if returning { -value } else { value };
        // From the velocities that are shown, so that a pupil sees it stay the same.
        let energy = |Pair { small, large }: Pair<Reading>| {
            let share = |mass: Reading, speed| (mass * speed * speed / setup.energy()).to_f64();
            let shares = share(masses.small, small) + share(masses.large, large);
            setup.energy() * if shares.is_finite() { 0.5 * shares } else { 0.0 }.into()
        };
        let readings = [
            ("Small mass m", masses.small),
            ("Large mass M", masses.large),
            ("Small velocity v", signed(state.velocities.small)),
            ("Large velocity V", signed(state.velocities.large)),
            ("Energy", energy(state.velocities)),
            ("Momentum", signed(state.momentum)),
            ("Collisions ÷ √(M/m)", Reading::from(&count) / setup.mass_ratio().sqrt()),
            ("Model time", state.time),
        ];
        let row = |Collision { contact, state, .. }| {
            let Pair { small, large } = state.velocities;
            let figures =
                [signed(small), signed(large), energy(state.velocities), signed(state.momentum)];
            let [small, large, energy, momentum] = figures.map(|figure| format!("{figure:.4}"));
            [state.tally.total().to_string(), contact.name().into(), small, large, energy, momentum]
        };
        let shown = usize::try_from(&count).map_or(LOG_ROWS, |count| count.min(LOG_ROWS));
        let oldest: Count = &count + 1u8 - shown;
        let mut log: Vec<_> = run.collisions_from(&oldest).take(shown).map(row).collect();
        log.reverse();
        let readings = readings.map(|(name, value)| (name, format!("{value:.7}"))).into();
        Self { count: count.to_string(), returning, readings, log }
    }
}
