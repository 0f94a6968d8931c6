//! The cards of the followed marble, of the flights' sources and of the live audit.

use retrograde_core::{Audit, Source, Struck};
use retrograde_show::Score;
use retrograde_show::output::Timeline;

use super::card::Line;
use super::{Chrome, Column, clock};
use crate::draw::Rgba;
use crate::scenes::marbles::{Moment, source_colour};

pub(in crate::app) fn marble_card(
    chrome: &mut Chrome,
    column: &mut Column,
    moment: &Moment,
    (score, timeline): (&Score, &Timeline),
    index: usize,
) {
    let Some(marble) = moment.take.marbles.get(index) else { return };
    // A marble of a box or a solo tells of its next strike, or else of its last.
    let next = marble.strikes.iter().find(|it| it.time >= moment.time).or(marble.strikes.last());
    let (target, arrival, note) = next
        .map_or((marble.target, marble.arrival, marble.goal), |it| (it.target, it.time, it.goal));
    let pitch = moment.take.targets.get(target).and_then(|target| target.pitch);
    let goal = match pitch {
        Some(pitch) => Line::new("Note", note_name(pitch)),
        None => Line::new("Target", target),
    };
    let mut lines = vec![goal.dotted(Rgba::opaque(marble.colour))];
    if let Some(note) = note.and_then(|goal| score.notes.get(goal)) {
        lines.push(Line::new("Length", format!("{:.2} s", note.length)));
        lines.push(Line::new("Velocity", note.velocity));
        lines.push(Line::new("Track, channel", format!("{}, {}", note.track, note.channel)));
    }
    let hits = || moment.stage.hits_of(index);
    let speed = marble
        .state_at(moment.time, moment.take.gravity)
        .filter(|_| moment.stage.is_in_sight(index, moment.time));
    lines.extend([
        Line::new("Released", clock(timeline.playback_time(marble.release()))),
        Line::new("Arrives", clock(timeline.playback_time(arrival))),
        Line::new("Peg hits", hits().filter(|hit| matches!(hit.struck, Struck::Peg(_))).count()),
        Line::new(
            "Collisions",
            hits().filter(|hit| matches!(hit.struck, Struck::Marble(_))).count(),
        ),
        Line::new(
            "Speed",
            speed.map_or("–".to_owned(), |now| format!("{:.1}", now.velocity.norm())),
        ),
        Line::new("Zoom in to ride with it", ""),
    ]);
    column.card(chrome, &format!("Marble {index}"), 0.0, &lines);
}

pub(in crate::app) fn sources_card(chrome: &mut Chrome, column: &mut Column, moment: &Moment) {
    let marbles = moment.stage.in_sight(moment.time).filter_map(|it| moment.take.marbles.get(it));
    let flying = marbles.filter(|marble| moment.time < marble.end);
    let states = flying.filter_map(|marble| marble.state_at(moment.time, moment.take.gravity));
    let sources: Vec<Source> = states.map(|state| state.source).collect();
    let kinds = [
        ("From the lookup", Source::Lookup),
        ("Reversed on demand", Source::OnDemand),
        ("Simulated forwards", Source::Forward),
    ];
    let lines = kinds.map(|(label, kind)| {
        let count = sources.iter().filter(|&&source| source == kind).count();
        Line::new(label, count).dotted(source_colour(kind, &moment.inks()))
    });
    column.card(chrome, "Flights in the air", 0.0, &lines);
}

/// The figures up to the playhead, and those of the whole take once `audit` is ready.
pub(in crate::app) fn audit_card(
    chrome: &mut Chrome,
    column: &mut Column,
    moment: &Moment,
    audit: Option<&Audit>,
) {
    let (take, tally) = (moment.take, moment.stage.tally(moment.time));
    let verdict = |lawful| if lawful { chrome.inks.good } else { chrome.inks.bad };
    let arrived = take.strikes().filter(|(_, strike)| strike.time <= moment.time).count();
    let label = if take.finish.is_machine() { "Strikes" } else { "Arrived" };
    let mut lines = vec![
        Line::new(label, format!("{arrived} of {}", take.strikes().count())),
        Line::new("Bounces", tally.bounces),
        Line::new("Collisions", tally.collisions),
        Line::new("Worst bounce yet", format!("{:.1e}", tally.worst_error))
            .dotted(verdict(tally.worst_error <= take.tolerance)),
        Line::new("Tolerance", format!("{:.1e}", take.tolerance)),
    ];
    match audit.map(|audit| (audit, audit.faults().len())) {
        None => lines.push(Line::new("Whole take", "auditing…")),
        Some((audit, faults)) => lines.extend([
            Line::new("Whole take", if faults == 0 { "lawful" } else { "unlawful" })
                .dotted(verdict(faults == 0)),
            Line::new("Worst bounce", format!("{:.1e}", audit.worst_bounce_error)),
            Line::new("Deepest overlap", format!("{:.1e} r", audit.deepest_overlap)),
            Line::new("Worst timing", format!("{:.1e} s", audit.worst_timing_error)),
            Line::new("Bad releases", audit.bad_releases),
            Line::new("Missed goals", audit.missed_goals),
        ]),
    }
    column.card(chrome, "Audit", 0.0, &lines);
}

fn note_name(pitch: u8) -> String {
    const NAMES: [&str; 12] = ["C", "C♯", "D", "E♭", "E", "F", "F♯", "G", "A♭", "A", "B♭", "B"];
    format!("{}{}", NAMES[usize::from(pitch % 12)], i32::from(pitch / 12) - 1)
}
