//! How a scene is to be solved.

use retrograde_core::SolveSettings;

use crate::format::SolverSettings;
use crate::overrides::Overrides;

/// What the overrides ask for, or else the scenario, or else the engine's default.
pub(super) fn settings(written: &SolverSettings, overrides: &Overrides) -> SolveSettings {
    let mut settings = SolveSettings::default();
    let tolerance = overrides.tolerance.or(written.tolerance.map(|tolerance| tolerance.0));
    settings.method = overrides.method.or(written.method).unwrap_or(settings.method);
    settings.tolerance = tolerance.unwrap_or(settings.tolerance);
    settings.seed = overrides.seed.or(written.seed).unwrap_or(settings.seed);
    settings.collisions = overrides.collisions.or(written.collisions.map(|hits| hits.0));
    settings
}
