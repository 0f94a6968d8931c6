//! What the page is told about the gallery, a solved scene and its audit.

use std::path::Path;

use retrograde::{Bundled, FileKind, Report, Show, Subject, Timeline};
use retrograde_viewer::export::{telling_moment, video_shape};
use serde::Serialize;

use crate::fields;
use crate::project::Project;

/// Seconds before a song's first note at which the studio starts to play it.
const BEFORE_FIRST_NOTE: f64 = 1.2;

/// A tune of few keys, so that its marbles can be seen in a small picture.
const SAMPLER: &str = r#"Scenario(
    ending: Tune(voices: ["C4 E G C5 B4 G E D F A C5 A4 G F D B3 C4 E G C5"], tempo: 200),
)"#;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Catalogue {
    gallery: Vec<Card>,
    sampler: Project,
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
            sampler: Project::scenario("sampler.ron", SAMPLER.into()),
            sample_rate: retrograde_sound::SAMPLE_RATE,
            scenario_bytes: FileKind::Scenario.most_bytes(),
        }
    }
}

pub fn title_of(bundled: &Bundled) -> Option<String> {
    ron::from_str(fields::get(bundled.source, "look.title")?).ok()
}

/// `bell-curve` as "Bell curve".
pub fn sentence(name: &str) -> String {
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
        let title = presentation.look.title.clone().filter(|title| !title.trim().is_empty());
        Self {
            file: format!("{stem}.{}", if is_take { "json" } else { "ron" }),
            is_take,
            title: title.unwrap_or_else(|| sentence(&stem)),
            summary,
            warnings,
            duration: timeline.duration(),
            opening: first_note.map_or(0.0, opening),
            song_start,
            poster: timeline.playback_time(telling_moment(show, &timeline)),
            full: shape(false),
            draft: shape(true),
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
