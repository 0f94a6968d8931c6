//! What a report says of a take.

use retrograde_core::Take;
use retrograde_show::Score;
use serde_json::json;

use super::report::Report;

pub(super) fn report(take: &Take, score: &Score) -> Report {
    let audit = take.audit();
    let loudness_correlation = score.loudness_correlation(take);
    let mut report = Report::default();
    report.faults = audit.faults().iter().map(ToString::to_string).collect();
    report.line("marbles", format!("{} ({} goals got none)", audit.marbles, audit.missed_goals));
    report.line(
        "worst bounce error",
        format!("{:.1e} (tolerance {:e})", audit.worst_bounce_error, audit.tolerance),
    );
    report.line("worst jump", format!("{:.1e} radii", audit.worst_jump));
    report.line("deepest overlap", format!("{:.1e} radii", audit.deepest_overlap));
    report.line(
        "worst timing",
        format!("{:.1e} s ({} off target)", audit.worst_timing_error, audit.off_target),
    );
    report.line("bad releases", audit.bad_releases.to_string());
    if let Some(astray) = audit.return_error {
        report.line("returns to within", format!("{astray:.1e} radii"));
    }
    let (each, share) = (audit.marble_hits_per_marble, 100.0 * audit.share_of_marbles_hit);
    report.line(
        "collisions",
        format!("{} ({each:.2} hits a marble, {share:.0}% are hit)", audit.collisions),
    );
    let (each, speed) = (audit.peg_hits_per_marble, audit.mean_peg_impact_speed);
    report.line("peg hits", format!("{each:.1} a marble, at a mean speed of {speed:.2}"));
    report.line("mean fall", format!("{:.2} s", audit.mean_fall_time));
    report.line("from the lookup", format!("{:.0}% of flights", 100.0 * audit.share_from_lookup));
    if let Some(correlation) = loudness_correlation {
        report.line("louder is faster", format!("correlation {correlation:.2}"));
    }
    report.line("verdict", if report.is_lawful() { "lawful" } else { "NOT LAWFUL" });
    report.fields(json!(audit));
    report.fields(json!({
        "lawful": report.is_lawful(),
        "faults": report.faults,
        "loudness_correlation": loudness_correlation,
    }));
    report
}
