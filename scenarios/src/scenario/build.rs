//! From a scenario to a scene.

use std::path::{Path, PathBuf};

use retrograde_core::{BoardSpec, Ending, EndingError, Goal, Physics, Target, Vec2};

use super::endings::{Bins, Midi, Pattern, Picture, Targets, Tune};
use super::{Blame, EndingSpec, Fault, Scenario, ScenarioError};
use crate::error::Problem;
use crate::input::{self, Kind};
use crate::picture::{DEFAULT_MARBLES, Mosaic};
use crate::song::{Arrangement, KeyboardShape, Piece};
use crate::{
    Job, MidiFile, Note, Overrides, Presentation, Scene, SceneError, Subject, lettering, limits,
    notation,
};

/// Beats a minute of a tune that does not say.
const DEFAULT_TEMPO: f64 = 120.0;
/// The seconds for which the note of a raw target is held, and its velocity.
const PLACE_NOTE: (f64, u8) = (0.5, 80);

/// Where the files that a scenario names come from.
#[derive(Clone, Copy)]
pub(crate) enum Home<'a> {
    /// The folder of the scenario.
    Folder(&'a Path),
    /// The one file is at hand: it is bundled, or it is the scene itself.
    Bytes(&'a [u8]),
}

/// The height up to which a scene has the usual gravity, in peg spacings, and the most times that
/// gravity that a taller one gets.
const USUAL_HEIGHT: f64 = 14.0;
const MOST_TALLNESS: f64 = 4.0;

/// The scene that a scenario describes.
pub(crate) fn build(scenario: Scenario, home: Home, overrides: &Overrides) -> Result<Scene, Fault> {
    let Scenario { ending, board, physics, solver, look, sound, export, .. } = scenario;
    overrides
        .check()
        .map_err(|error| Fault { blame: Blame::Flags, problem: Box::new(error.into()) })?;
    let mut presentation = Presentation { look, sound, export, ..Presentation::default() };
    let folder = if let Home::Folder(folder) = home { folder } else { Path::new("") };
    let sound_files = presentation.settle(folder, overrides);
    let spec = board.spec(&physics, presentation.export.size);
    let mut draft = Draft {
        home,
        overrides,
        shape: KeyboardShape::new(&spec, board.key_width.map(|width| width.0)),
        spec,
        sizes_marbles: physics.marble_radius.is_none(),
        sizes_gravity: physics.gravity.is_none(),
        presentation,
        warnings: overrides.unused_by(&ending),
        files: Vec::new(),
        pixels: Vec::new(),
    };
    let solve = |ending| Job::Solve { ending, settings: solver.settings(overrides) };
    let job = match ending {
        EndingSpec::Tune(tune) => solve(draft.tune(tune)?),
        EndingSpec::Midi(midi) => solve(draft.midi(midi)?),
        EndingSpec::Bins(bins) => solve(draft.bins(bins)?),
        EndingSpec::Picture(picture) => solve(draft.picture(picture)?),
        EndingSpec::Formation(pattern) => solve(draft.formation(pattern)?),
        EndingSpec::Swarm(pattern) => solve(Ending::swarm(&spec, &draft.points(pattern)?)?),
        EndingSpec::Targets(targets) => solve(draft.targets(targets)?),
        EndingSpec::Blocks(blocks) => {
            blocks.film().map_err(|error| Fault::new("ending", error))?;
            Job::Ready(Subject::Blocks(blocks))
        }
    };
    let Draft { presentation, warnings, mut files, pixels, .. } = draft;
    files.extend(sound_files);
    Ok(Scene { job, presentation, warnings, files, pixels })
}

impl From<EndingError> for Fault {
    fn from(error: EndingError) -> Self {
        let fields = match error {
            EndingError::MarblesTooWide { .. } => {
                vec!["marble_radius", "peg_spacing", "peg_radius"]
            }
            EndingError::TooManyPegs { .. } => vec!["peg_spacing", "rows", "key_width", "ending"],
            EndingError::OutOfRange { .. } => vec!["peg_spacing", "ending"],
            EndingError::BadPoint { .. } => vec!["points", "ending"],
            _ => vec!["ending"],
        };
        Self { blame: Blame::Fields(fields), problem: Box::new(error.into()) }
    }
}

/// A scene in the making.
struct Draft<'a> {
    home: Home<'a>,
    overrides: &'a Overrides,
    spec: BoardSpec,
    /// Whether a song's marbles may shrink to fit its density, since no radius was asked for.
    sizes_marbles: bool,
    /// Whether gravity may grow with that density or with the height, since none was asked for.
    sizes_gravity: bool,
    shape: KeyboardShape,
    presentation: Presentation,
    warnings: Vec<String>,
    files: Vec<PathBuf>,
    pixels: Vec<[u8; 3]>,
}

impl Draft<'_> {
    fn tune(&mut self, tune: Tune) -> Result<Ending, Fault> {
        if tune.voices.len() > limits::VOICES {
            return Err(Fault::new("voices", ScenarioError::TooManyVoices));
        }
        let tempo = tune.tempo.map_or(DEFAULT_TEMPO, |tempo| tempo.0);
        let music = notation::read(&tune.voices, tempo, tune.bar.map(|bar| bar.0));
        let music = music.map_err(|notation::Mistake { voice, span, error }| Fault {
            blame: Blame::Voice(voice, tune.voices[voice].clone(), span),
            problem: Box::new(error.into()),
        })?;
        let arrangement = Arrangement {
            tracks: self.overrides.tracks.clone(),
            transpose: tune.transpose.map_or(0, |semitones| semitones.0),
            keys: tune.keys,
            ..Arrangement::default()
        };
        self.song(&arrangement, &music)
    }

    fn midi(&mut self, midi: Midi) -> Result<Ending, Fault> {
        let whole = Arrangement::default();
        let arrangement = Arrangement {
            tracks: self.overrides.tracks.clone().or(midi.tracks),
            channels: midi.channels.map(|list| list.iter().map(|channel| channel.0).collect()),
            from: midi.from.map_or(whole.from, |time| time.0),
            to: midi.to.map_or(whole.to, |time| time.0),
            transpose: midi.transpose.map_or(whole.transpose, |semitones| semitones.0),
            speed: midi.speed.map_or(whole.speed, |speed| speed.0),
            keys: midi.keys,
        };
        if arrangement.to <= arrangement.from {
            return Err(Fault::new("to", ScenarioError::EmptyPart));
        }
        let file = self.read(&midi.file, Kind::Midi, |bytes| Ok(MidiFile::parse(bytes)?))?;
        self.warnings.extend(file.warnings);
        let piece = Piece { notes: file.notes, events: file.events, tracks: file.tracks.len() };
        self.song(&arrangement, &piece)
    }

    fn song(&mut self, arrangement: &Arrangement, piece: &Piece) -> Result<Ending, Fault> {
        let song = arrangement.apply(piece, self.shape);
        let song = song.map_err(|error| Fault::new(error.field(), error))?;
        self.warnings.extend(song.changes);
        self.presentation.score = song.score;
        if self.sizes_marbles {
            let (laws, suited) =
                (&mut self.spec.physics, Physics::suited_to(&song.targets, &song.goals));
            laws.marble_radius = suited.marble_radius;
            if self.sizes_gravity {
                laws.gravity = suited.gravity;
            }
        }
        self.fit(|spec| Ending::keys(spec, song.targets.clone(), song.goals.clone()))
    }

    fn bins(&self, bins: Bins) -> Result<Ending, Fault> {
        let counts: Vec<u32> = bins.counts.iter().map(|count| count.0).collect();
        self.fit(|spec| Ending::bins(spec, &counts))
    }

    fn picture(&mut self, picture: Picture) -> Result<Ending, Fault> {
        let written = picture.marbles.map(|count| count.0);
        let most = self.overrides.marbles.or(written).unwrap_or(DEFAULT_MARBLES);
        let mosaic =
            self.read(&picture.file, Kind::Picture, |bytes| Ok(Mosaic::read(bytes, most)?))?;
        self.warnings.extend(mosaic.changes);
        self.presentation.picture = true;
        self.pixels = mosaic.colours;
        self.fit(|spec| Ending::bins(spec, &mosaic.counts))
    }

    fn formation(&self, pattern: Pattern) -> Result<Ending, Fault> {
        let points = self.points(pattern)?;
        self.fit(|spec| Ending::formation(spec, &points))
    }

    /// Builds an ending. A tall scene fills the same frame as a short one, so unless gravity was
    /// asked for it grows with the height, and the marbles do not seem to float.
    fn fit(
        &self,
        build: impl Fn(&BoardSpec) -> Result<Ending, EndingError>,
    ) -> Result<Ending, Fault> {
        let (ending, mut spec) = (build(&self.spec)?, self.spec);
        let side = ending.board().walls()[0];
        let tallness = (side.to - side.from).norm() / (USUAL_HEIGHT * spec.peg_spacing);
        if !self.sizes_gravity || tallness <= 1.0 {
            return Ok(ending);
        }
        let strongest = MOST_TALLNESS * Physics::default().gravity;
        spec.physics.gravity = (spec.physics.gravity * tallness).min(strongest).round();
        Ok(build(&spec)?)
    }

    fn points(&self, pattern: Pattern) -> Result<Vec<Vec2>, Fault> {
        match (pattern.text, pattern.points) {
            (Some(text), None) => lettering::points(&text, self.spec.aspect)
                .map_err(|error| Fault::new("text", error)),
            (None, Some(points)) => Ok(points.iter().map(|(x, y)| Vec2::new(x.0, y.0)).collect()),
            _ => Err(Fault::new("points", ScenarioError::TextOrPoints)),
        }
    }

    fn targets(&mut self, Targets { places }: Targets) -> Result<Ending, Fault> {
        if let Some(index) = places.iter().position(|place| place.right.0 <= place.left.0) {
            return Err(Fault::new("places", ScenarioError::BackwardPlace(index + 1)));
        }
        if places.iter().any(|place| place.note.is_some() != places[0].note.is_some()) {
            return Err(Fault::new("note", ScenarioError::SomeNotes));
        }
        let (mut targets, mut goals) = (Vec::new(), Vec::new());
        for place in &places {
            goals.extend(place.times.iter().map(|time| Goal::new(targets.len(), time.0)));
            let (y, pitch) = (place.y.map_or(0.0, |y| y.0), place.note.map(|note| note.0));
            targets.push(Target { left: place.left.0, right: place.right.0, y, pitch });
        }
        goals.sort_by(|a, b| a.time.total_cmp(&b.time));
        let (length, velocity) = PLACE_NOTE;
        let note = |goal: &Goal| {
            let pitch = targets[goal.target].pitch?;
            Some(Note { time: goal.time, length, pitch, velocity, track: 0, channel: 1 })
        };
        self.presentation.score.notes = goals.iter().filter_map(note).collect();
        self.fit(|spec| Ending::keys(spec, targets.clone(), goals.clone()))
    }

    /// Reads the file that the scenario names.
    fn read<T>(
        &mut self,
        written: &Path,
        kind: Kind,
        parse: impl FnOnce(&[u8]) -> Result<T, Problem>,
    ) -> Result<T, Fault> {
        let outcome = match self.home {
            Home::Bytes(bytes) => parse(bytes),
            Home::Folder(folder) => {
                let path = input::resolve(folder, written);
                let bytes = input::read_as(&path, kind).map_err(Problem::from);
                self.files.push(path.clone());
                let named = |problem| SceneError::new(path.display(), problem).into();
                bytes.and_then(|bytes| parse(&bytes)).map_err(named)
            }
        };
        outcome.map_err(|problem| Fault::new("file", problem))
    }
}
