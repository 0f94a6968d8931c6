//! What a report says of a take.

use retrograde_core::{Audit, Control, Progress, Take};
use retrograde_reverse::{Falls, fewest_digits, has_releases};
use retrograde_show::Presentation;
use serde_json::json;

use super::findings;
use super::music::notes_not_performed;
use super::report::Report;

/// `None` if `progress` is cancelled.
pub(super) fn report(take: &Take, show: &Presentation, progress: &Progress) -> Option<Report> {
    let score = &show.score;
    let audit = score.audit(take);
    let loudness_correlation = score.loudness_correlation(take);
    let mut report = Report::default();
    report.faults = audit.faults().iter().map(ToString::to_string).collect();
    report.findings = findings::of_marbles(take, &audit);
    report.does_not_prove = findings::MARBLES_DO_NOT_PROVE;
    report.line("marbles", marbles(&audit));
    if take.finish.is_machine() {
        report.line("strikes", take.strikes().count().to_string());
    }
    if !score.unstruck.is_empty() {
        report.line("notes with no marble", format!("{} only sound", score.unstruck.len()));
    }
    report.fields(json!({ "unstruck_notes": score.unstruck.len() }));
    if let count @ 1.. = notes_not_performed(score, take) {
        report.faults.push(format!("{count} notes of the score are not in its MIDI performance"));
    }
    if let Some(proof) = take.proof.as_ref().filter(|_| take.control.is_none()) {
        let (longest, digits) = (proof.longest_release(), proof.digits);
        report.line("run from", format!("releases alone, of up to {longest} digits"));
        let fewest = if report.is_lawful() { Some(fewest_digits(take, progress)?) } else { None };
        fewest
            .iter()
            .for_each(|fewest| report.line("fewest digits", format!("{fewest} still play it")));
        let figures =
            json!({ "digits": digits, "longest_release": longest, "fewest_digits": fewest });
        report.fields(json!({ "proof": figures }));
    }
    take.control.iter().for_each(|control| describe(control, &mut report));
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
    if let Some(settling) = take.settling {
        let (speed, faster) = (settling.rest_speed, audit.sudden_stops);
        let rule = format!("on landing at a speed of {speed:.2} or less ({faster} stop otherwise)");
        report.line("rest in the bins", rule);
    }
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
    if !take.finish.is_machine() {
        report.line("mean fall", format!("{:.2} s", audit.mean_fall_time));
        report
            .line("from the lookup", format!("{:.0}% of flights", 100.0 * audit.share_from_lookup));
    }
    if let Some(correlation) = loudness_correlation {
        report.line("louder is faster", format!("correlation {correlation:.2}"));
    }
    if let Some(beside) = &show.beside {
        let other = score.audit(&beside.take);
        report.line("shown beside it", marbles(&other));
        report.faults.extend(other.faults().iter().map(|fault| format!("beside it, {fault}")));
        report.fields(json!({ "beside": other }));
    }
    report.line("verdict", if report.is_lawful() { "lawful" } else { "NOT LAWFUL" });
    report.fields(json!(audit));
    report.fields(json!({
        "lawful": report.is_lawful(),
        "faults": report.faults,
        "loudness_correlation": loudness_correlation,
    }));
    if report.is_lawful() && has_releases(take) && !take.is_left_to_chance() {
        let (solved, chance) = rayon::join(|| Falls::of(take), || Falls::by_chance(take, progress));
        report.add_chance(&solved, &chance?);
    }
    Some(report)
}

fn describe(control: &Control, report: &mut Report) {
    match control {
        Control::Nudged { radii } => report.line("nudged by", format!("{radii} radii")),
        Control::Floats => report.line("simulated in", "ordinary floats"),
        Control::Cut { runs } => runs.iter().for_each(|run| {
            let label = format!("cut to {} digits", run.digits);
            report.line(
                &label,
                format!("{} of {} marbles arrive as they should", run.met, run.marbles),
            );
        }),
        _ => {}
    }
    report.fields(json!({ "control": control }));
}

fn marbles(audit: &Audit) -> String {
    let Audit { marbles, missed_goals, .. } = audit;
    let stuck = match audit.taken_off {
        0 => String::new(),
        count => format!("; {count} stuck, and were taken off"),
    };
    let count = match (audit.goals, audit.left_to_chance) {
        (Some(goals), false) => {
            format!("{marbles} for {goals} goals ({missed_goals} goals got none)")
        }
        (Some(goals), true) => {
            format!("{marbles}, left to chance ({missed_goals} of {goals} goals got none)")
        }
        (None, true) => format!("{marbles}, left to chance"),
        (None, false) => format!("{marbles} (the take does not say what was asked for)"),
    };
    count + &stuck
}
