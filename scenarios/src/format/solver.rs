//! The `solver` section: how the marbles' paths are found, and what is then done to their releases.

use std::fmt;

use retrograde_core::precise::MOST_DIGITS;
use retrograde_core::{COLLISIONS, Method, NUDGES, SolveSettings, TOLERANCES};
use retrograde_reverse::HAIR;
use retrograde_show::settings::Need::{
    Collisions, Falling, Marbles, Pegboard, Pegs, Releases, Turn, Unsolved,
};
use retrograde_show::settings::{Kind, Value};
use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, IntoDeserializer, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

retrograde_show::settings! {
    #[derive(Debug)]
    pub(crate) struct SolverSettings as "solver" {
        /// How the paths are found. `Splice` simulates backwards through collisions, and with
        /// `Samples` marbles never touch. `Naive` shows what goes wrong with no steering, and `Drop`
        /// leaves the marbles to chance.
        method: Method = Method::Splice => flag().needs(Marbles).needs(Unsolved).needs(Falling).needs(Pegboard);
        /// The largest error of any bounce. A saved take can be held to a tighter one than its own.
        tolerance: f64 = SolveSettings::default().tolerance, in TOLERANCES
            => unit("share of the speed").flag().needs(Marbles);
        /// The hits on other marbles that each should have. Fewer solve sooner.
        collisions: Option<f64> = None, in COLLISIONS => unset("as chance gives").flag()
            .control("Hits on other marbles").usual(&[0.0, 1.0, 2.0, 4.0])
            .needs(Marbles).needs(Unsolved).needs(Falling).needs(Pegboard).needs(Collisions);
        /// The seed of every random choice. Another gives the same ending, by other paths.
        seed: u64 = SolveSettings::default().seed
            => flag().control("Seed").needs(Marbles).needs(Unsolved);
        /// Accepts a result in which some notes or pixels got no marble.
        partial: bool = false => flag();
        /// Refuses a song so dense that some of its notes sound without a marble.
        strict: bool = false => flag();
        /// Moves every release sideways, by a share of a marble's radius. The marbles then fall where
        /// they will. In a scene that turns round, it moves them at the turn.
        nudge: f64 = 0.0, in NUDGES => unit("marble radii").flag().experiment("Nudge every release")
            .usual(&[HAIR, 1e-6, 1e-9]).needs(Marbles).needs(Pegs).needs(Releases)
            .replaces(&["solver.digits", "solver.floats", "solver.rewind"]);
        /// Cuts the releases of the scene's proof to so many significant digits, or 0 for all. A
        /// proof plays the scene from its releases alone. An ordinary float has 16 digits.
        digits: DigitCounts = DigitCounts(Vec::new()), in 0..=MOST_DIGITS => unset("all").flag()
            .experiment("Cut the proof to so many digits").usual(&[16.0, 24.0, 32.0, 48.0, 64.0])
            .needs(Marbles).needs(Pegs).needs(Falling).needs(Releases)
            .replaces(&["solver.nudge", "solver.floats", "solver.rewind"]);
        /// Simulates a scene that turns round in ordinary floats. Their rounding keeps it from coming home.
        floats: bool = false => flag().experiment("Ordinary floats").needs(Marbles).needs(Turn)
            .replaces(&["solver.nudge", "solver.digits", "solver.rewind"]);
        /// Shows the take with time running backwards.
        rewind: bool = false => needs(Marbles).needs(Pegboard);
        /// Shows the changed run beside the solved one, and not in its place. On its own it nudges by
        /// 0.001.
        beside: bool = false => flag().experiment("Side by side with the original").needs(Marbles).needs(Pegs);
    }
}

impl SolverSettings {
    /// What the search is told.
    pub fn for_search(&self) -> SolveSettings {
        let mut settings = SolveSettings::default();
        (settings.method, settings.tolerance) = (self.method, self.tolerance);
        (settings.seed, settings.collisions) = (self.seed, self.collisions);
        settings
    }
}

/// One count of digits, or a list with one for each part of the scene.
#[derive(Debug)]
pub(crate) struct DigitCounts(pub Vec<u32>);

impl Value for DigitCounts {
    fn kind() -> Kind {
        Vec::<u32>::kind()
    }

    fn typed(&self) -> String {
        self.0.typed()
    }

    fn numbers(&self) -> Vec<f64> {
        self.0.numbers()
    }
}

impl<'de> Deserialize<'de> for DigitCounts {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(OneOrSeveral).map(Self)
    }
}

struct OneOrSeveral;

impl<'de> Visitor<'de> for OneOrSeveral {
    type Value = Vec<u32>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a number of digits such as 16, or a list of them")
    }

    fn visit_u64<E: Error>(self, count: u64) -> Result<Self::Value, E> {
        u32::deserialize(count.into_deserializer()).map(|count| vec![count])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, counts: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(counts))
    }
}
