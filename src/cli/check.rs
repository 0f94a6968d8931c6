//! `retrograde check`: audit a scene's physics and timing.

use std::io::{self, Write};

use retrograde_core::Audit;
use retrograde_scenarios::{Show, Subject};
use serde::Serialize;

use super::failure::Failure;
use super::flags::SceneArgs;
use super::output::print;

const EXAMPLES: &str = "\
Examples:
  retrograde check song.json
  retrograde check song.mid --json
  retrograde check song.mid --method naive     Fails, and says why";

/// Audit the physics and the timing, and print the figures
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print the figures as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    scene: SceneArgs,
}

#[derive(Serialize)]
struct Report<'a> {
    lawful: bool,
    faults: &'a [String],
    #[serde(flatten)]
    audit: &'a Audit,
    /// How closely landing speed follows loudness, from −1 to 1.
    loudness_correlation: Option<f64>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let overrides = args.scene.overrides();
    let Show { subject, presentation } = args.scene.solve(&args.scene.open(&overrides)?)?;
    let source = args.scene.source();
    let take = match subject {
        Subject::Marbles(take) => take,
        Subject::Blocks(blocks) => return super::blocks::check(&blocks, args.json),
    };
    let audit = take.audit();
    let faults: Vec<_> = audit.faults().iter().map(ToString::to_string).collect();
    let loudness_correlation = presentation.score.loudness_correlation(&take);
    let report =
        Report { lawful: faults.is_empty(), faults: &faults, audit: &audit, loudness_correlation };
    print(|out| match args.json {
        true => writeln!(out, "{}", serde_json::to_string(&report)?),
        false => report.tabulate(out),
    })?;
    if report.lawful {
        Ok(())
    } else {
        Err(Failure::unmet(format!("{source} is not lawful: {}", faults.join("; "))))
    }
}

impl Report<'_> {
    fn tabulate(&self, out: &mut dyn Write) -> io::Result<()> {
        let audit = self.audit;
        let mut row = |name: &str, value: String| writeln!(out, "{name:<20}{value}");
        row("marbles", format!("{} ({} goals got none)", audit.marbles, audit.missed_goals))?;
        row(
            "worst bounce error",
            format!("{:.1e} (tolerance {:e})", audit.worst_bounce_error, audit.tolerance),
        )?;
        row("worst jump", format!("{:.1e} radii", audit.worst_jump))?;
        row("deepest overlap", format!("{:.1e} radii", audit.deepest_overlap))?;
        row(
            "worst timing",
            format!("{:.1e} s ({} off target)", audit.worst_timing_error, audit.off_target),
        )?;
        row("bad releases", audit.bad_releases.to_string())?;
        if let Some(astray) = audit.return_error {
            row("returns to within", format!("{astray:.1e} radii"))?;
        }
        let (each, share) = (audit.marble_hits_per_marble, 100.0 * audit.share_of_marbles_hit);
        row(
            "collisions",
            format!("{} ({each:.2} hits a marble, {share:.0}% are hit)", audit.collisions),
        )?;
        let (each, speed) = (audit.peg_hits_per_marble, audit.mean_peg_impact_speed);
        row("peg hits", format!("{each:.1} a marble, at a mean speed of {speed:.2}"))?;
        row("mean fall", format!("{:.2} s", audit.mean_fall_time))?;
        row("from the lookup", format!("{:.0}% of flights", 100.0 * audit.share_from_lookup))?;
        if let Some(correlation) = self.loudness_correlation {
            row("louder is faster", format!("correlation {correlation:.2}"))?;
        }
        row("verdict", if self.lawful { "lawful" } else { "NOT LAWFUL" }.to_owned())
    }
}
