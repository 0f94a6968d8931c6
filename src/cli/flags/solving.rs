//! The flags that say how to solve a scene.

use clap::ValueEnum;
use retrograde_core::Method;
use retrograde_scenarios::Overrides;

use crate::cli::numbers::{parse_collisions, parse_tolerance, parse_whole};

#[derive(Clone, Copy, ValueEnum)]
enum MethodName {
    /// Lookup paths, spliced with reverse simulation through collisions
    Splice,
    /// Forward samples only: marbles never touch
    Samples,
    /// Plain reverse simulation, which gains energy and explodes
    Naive,
    /// The control: marbles dropped at random land where they will
    Drop,
}

impl From<MethodName> for Method {
    fn from(name: MethodName) -> Self {
        match name {
            MethodName::Splice => Self::Splice,
            MethodName::Samples => Self::Samples,
            MethodName::Naive => Self::Naive,
            MethodName::Drop => Self::Drop,
        }
    }
}

#[derive(clap::Args)]
pub struct SolvingArgs {
    /// How to find the marbles' pasts [default: splice]
    #[arg(long, ignore_case = true, help_heading = "Solving")]
    method: Option<MethodName>,

    /// The largest bounce error allowed [default: 1e-9]
    #[arg(long, value_name = "X", value_parser = parse_tolerance, help_heading = "Solving")]
    tolerance: Option<f64>,

    /// The hits on other marbles that each should have [default: as many as chance gives]
    #[arg(long, value_name = "N", value_parser = parse_collisions, help_heading = "Solving")]
    collisions: Option<f64>,

    /// The seed of every random choice [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_whole::<u64>, help_heading = "Solving")]
    seed: Option<u64>,
}

impl SolvingArgs {
    pub fn apply(&self, overrides: &mut Overrides) {
        overrides.method = self.method.map(Method::from);
        overrides.tolerance = self.tolerance;
        overrides.collisions = self.collisions;
        overrides.seed = self.seed;
    }
}
