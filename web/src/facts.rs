//! What the page is told about the gallery, a solved scene and its audit.

use std::path::Path;

use retrograde::{Bundled, FileKind, Report, Show, Subject, Timeline};
use serde::Serialize;

use crate::fields;

/// Seconds before a song's first note at which the studio starts to play it.
const BEFORE_FIRST_NOTE: f64 = 1.2;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Catalogue {
    gallery: Vec<Card>,
    sample_rate: u32,
    scenario_bytes: u64,
}

#[derive(Serialize)]
struct Card {
    name: &'static str,
    title: String,
    description: &'static str,
}

impl Catalogue {
    pub fn new() -> Self {
        let card = |bundled: &Bundled| Card {
            name: bundled.name,
            title: title_of(bundled).unwrap_or_else(|| sentence(bundled.name)),
            description: bundled.description,
        };
        Self {
            gallery: retrograde::gallery().iter().map(card).collect(),
            sample_rate: retrograde_sound::SAMPLE_RATE,
            scenario_bytes: FileKind::Scenario.most_bytes(),
        }
    }
}

pub fn title_of(bundled: &Bundled) -> Option<String> {
    ron::from_str(fields::get(bundled.source, "look.title")?).ok()
}

/// `bell-curve` as "Bell curve".
fn sentence(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if "-_".contains(letter) { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A solved scene. Its times are playback times.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Facts {
    file: String,
    is_take: bool,
    title: String,
    summary: String,
    warnings: Vec<String>,
    duration: f64,
    opening: f64,
    poster: f64,
    size: (u32, u32),
    fps: f64,
}

impl Facts {
    /// `name` is that of the project's file.
    pub fn of(show: &Show, name: &str, mut warnings: Vec<String>) -> Self {
        let (presentation, timeline) = (&show.presentation, Timeline::of(show));
        let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
        let (summary, first_note) = match &show.subject {
            Subject::Marbles(take) => {
                let arrivals = take.marbles.iter().map(|marble| marble.arrival);
                let first = arrivals.reduce(f64::min);
                let is_song = !presentation.score.notes.is_empty();
                (format!("{} marbles", take.marbles.len()), first.filter(|_| is_song))
            }
            Subject::Blocks(_) => ("Two blocks and a wall".to_owned(), None),
        };
        let opening = |first| (timeline.playback_time(first) - BEFORE_FIRST_NOTE).max(0.0);
        if presentation.sound.soundtrack.is_some() {
            warnings
                .push("only the command's exports use `soundtrack`; here it is left out".into());
        }
        if presentation.export.transparent {
            warnings.push("only the command's exports can be `transparent`".into());
        }
        let is_take = matches!(show.subject, Subject::Marbles(_));
        let title = presentation.look.title.clone().filter(|title| !title.trim().is_empty());
        Self {
            file: format!("{stem}.{}", if is_take { "json" } else { "ron" }),
            is_take,
            title: title.unwrap_or_else(|| sentence(&stem)),
            summary,
            warnings,
            duration: timeline.duration(),
            opening: first_note.map_or(0.0, opening),
            poster: timeline
                .playback_time(retrograde_viewer::export::telling_moment(show, &timeline)),
            size: presentation.export.size,
            fps: presentation.export.fps.unwrap_or(retrograde_viewer::export::VIDEO_FPS),
        }
    }
}

#[derive(Serialize)]
pub struct Verdict<'a> {
    lawful: bool,
    headline: String,
    rows: Vec<(&'a str, Option<&'a str>)>,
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
        Self { lawful: report.is_lawful(), headline, rows: report.rows().collect() }
    }
}
