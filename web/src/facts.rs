//! What the page is told about a solved scene and its audit.

use retrograde::{Finding, Report, Show, Subject, Timeline};
use retrograde_viewer::export::{telling_moment, video_shape};
use serde::Serialize;

use crate::lab::Instrument;

/// Seconds before a song's first note at which the studio starts to play it.
const BEFORE_FIRST_NOTE: f64 = 1.2;

/// A solved scene. Its times are the video's.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Facts {
    is_take: bool,
    instruments: Vec<Instrument>,
    summary: String,
    warnings: Vec<String>,
    unlawful: Option<String>,
    duration: f64,
    loops: bool,
    opening: f64,
    song_start: f64,
    poster: f64,
    full: Shape,
    draft: Shape,
}

/// A video's frames.
#[derive(Serialize)]
struct Shape {
    size: (u32, u32),
    fps: f64,
}

impl Facts {
    pub fn of(show: &Show, mut warnings: Vec<String>) -> Self {
        let (presentation, timeline) = (&show.presentation, Timeline::of(show));
        let (summary, first_note) = match &show.subject {
            Subject::Marbles(take) => {
                let arrivals = take.marbles.iter().map(|marble| marble.arrival);
                let first = arrivals.reduce(f64::min);
                let is_song = !presentation.score.notes.is_empty();
                (format!("{} marbles", take.marbles.len()), first.filter(|_| is_song))
            }
            Subject::Blocks(_) => ("Two blocks and a wall".to_owned(), None),
        };
        // Found from a note, as the timeline of a clip does not reach back to the song's start.
        let song_start = match (&show.subject, first_note) {
            (Subject::Marbles(take), Some(first)) => {
                timeline.playback_time(first) - (first - take.lead_in)
            }
            _ => 0.0,
        };
        let opening = |first| (timeline.playback_time(first) - BEFORE_FIRST_NOTE).max(0.0);
        if presentation.export.transparent {
            warnings.push("only the command's exports can be `transparent`".into());
        }
        let shape = |is_draft| {
            let (size, fps) = video_shape(&presentation.export, is_draft);
            Shape { size, fps }
        };
        let is_take = matches!(show.subject, Subject::Marbles(_));
        Self {
            is_take,
            instruments: Instrument::all_for(show),
            summary,
            warnings,
            unlawful: show.vouch().err().map(|error| error.to_string()),
            duration: timeline.duration(),
            loops: presentation.clip.is_some_and(|clip| clip.loops),
            opening: first_note.map_or(0.0, opening),
            song_start,
            poster: timeline.playback_time(telling_moment(show, &timeline)),
            full: shape(false),
            draft: shape(true),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Verdict<'a> {
    lawful: bool,
    headline: String,
    findings: &'a [Finding],
    does_not_prove: &'a str,
    rows: Vec<(&'a str, Option<&'a str>)>,
    figures: &'a serde_json::Map<String, serde_json::Value>,
}

impl<'a> Verdict<'a> {
    pub fn of(report: &'a Report, show: &Show) -> Self {
        let headline = match (report.is_lawful(), &show.subject) {
            (true, Subject::Marbles(_)) => "Lawful: every bounce obeys the laws of motion".into(),
            (true, Subject::Blocks(_)) => {
                "Verified: turned round, the blocks retrace their run".into()
            }
            (false, _) => format!("Not lawful: {}", report.faults().join("; ")),
        };
        Self {
            lawful: report.is_lawful(),
            headline,
            findings: report.findings(),
            does_not_prove: report.does_not_prove(),
            rows: report.rows().collect(),
            figures: report.json(),
        }
    }
}
