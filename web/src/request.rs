//! The page's requests, and their answers.

use std::borrow::Cow;
use std::sync::Arc;

use retrograde::blocks::Log;
use retrograde::{Bundled, FileKind, Files, Progress};
use retrograde_reverse::Twins;
use retrograde_scenarios::Archive;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::attachments::{self, Attachments};
use crate::board_editor::{self, Board, Change};
use crate::catalogue::Catalogue;
use crate::controls::{self, Value};
use crate::editing;
use crate::facts::Verdict;
use crate::lab::bins::Bins;
use crate::lab::blocks::Part;
use crate::lab::twins::{self, TwinsChart};
use crate::naming::Names;
use crate::playback::{self, Playback};
use crate::project::{Project, Use};
use crate::refusal::Refusal;
use crate::site;
use crate::solving::{self, Solver};

/// `Requests` in `page/engine/protocol.ts` describes each.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Catalogue,
    Admit { name: String, size: u64 },
    Import { name: String },
    Bundled { name: String },
    Unpack { name: String },
    Pack { name: String, text: String },
    Places { name: String, text: String, comments: bool },
    Names { project: Project },
    Spell { words: String },
    Edit { project: Project, control: String, value: Option<Value> },
    RestoreExperiment { project: Project, earlier: String },
    DropGalleryWords { project: Project },
    AcceptPartial { project: Project },
    Board { project: Project },
    EditBoard { project: Project, change: Change },
    Forget { name: String },
    Supply { name: String },
    Open { project: Project },
    Adopt,
    Solve,
    Load { name: String },
    Audit { project: Option<Project> },
    Prove { project: Project },
    Frame { time: f64, width: u32, height: u32 },
    VideoFrame { time: f64, width: u32, height: u32 },
    Model,
    Play { from: f64, speed: f64 },
    Samples { count: usize },
    Readings { time: f64 },
    Step { time: f64, later: bool },
    Part { part: Part, time: f64, width: u32, height: u32, type_size: f64 },
    Log { range: Option<String> },
    Bins,
    Twins { hair: f64 },
}

type Answer<'a> = Result<(serde_json::Value, Cow<'a, [u8]>), Refusal>;

/// All that one worker remembers between requests.
#[derive(Default)]
pub struct Session {
    supplied: Attachments,
    solver: Solver,
    playback: Option<Playback>,
}

impl Session {
    /// Answers a request in JSON, and the file that came with it, with `{"Ok": …}` or `{"Err": …}`
    /// and any bytes that were asked for.
    pub fn answer(
        &mut self,
        request: &[u8],
        file: &[u8],
        progress: &Arc<Progress>,
    ) -> (String, Cow<'_, [u8]>) {
        let request = serde_json::from_slice(request).map_err(Refusal::from);
        match request.and_then(|request| self.meet(request, file, progress)) {
            Ok((value, bytes)) => (json!({ "Ok": value }).to_string(), bytes),
            Err(refusal) => (json!({ "Err": refusal }).to_string(), Cow::default()),
        }
    }

    fn meet(&mut self, request: Request, file: &[u8], progress: &Arc<Progress>) -> Answer<'_> {
        match request {
            Request::Catalogue => value(Catalogue::new()),
            Request::Admit { name, size } => value(Use::of(&name, file, size)?),
            Request::Import { name } => value(Project::of_file(&name, file)?),
            Request::Bundled { name } => value(Project::of_bundled(Bundled::named(&name)?)),
            Request::Unpack { name } => unpack(&name, file),
            Request::Pack { name, text } => {
                let archive = attachments::archive(&format!("{name}.ron"), &text, &self.held());
                Ok(match archive.files.is_empty() {
                    true => (json!(archive.name), archive.scenario.into()),
                    false => (json!(format!("{name}.zip")), archive.pack()?.into()),
                })
            }
            Request::Places { name, text, comments } => {
                value(attachments::places(&text, &name, comments))
            }
            Request::Names { project } => value(Names::of(&project.name, project.written())),
            Request::Spell { words } => value(Project::of_words(&words)),
            Request::Edit { project, control, value: to } => {
                value(editing::set(project, &control, to)?)
            }
            Request::RestoreExperiment { project, earlier } => {
                value(editing::restore_experiment(project, &earlier)?)
            }
            Request::DropGalleryWords { project } => value(editing::drop_gallery_words(project)),
            Request::AcceptPartial { project } => value(editing::accept_partial(project)?),
            Request::Board { project } => value(Board::of(&project, self.files())?),
            Request::EditBoard { project, change } => value(board_editor::change(project, change)?),
            Request::Forget { name } => {
                self.supplied.remove(&name);
                value(())
            }
            Request::Supply { name } => {
                self.supplied.insert(name, file.into());
                value(())
            }
            Request::Open { project } => self.open(project, progress),
            Request::Adopt => value(self.solver.adopt(file, &self.files())?),
            Request::Solve => {
                let (facts, file) = self.solver.solve(progress)?;
                Ok((json!(facts), file.into()))
            }
            Request::Load { name } => {
                let show = playback::read_show(&name, file, &self.files())?;
                self.playback = Some(Playback::new(show, self.playback.take()));
                value(())
            }
            Request::Audit { project: None } => {
                let show = self.playback()?.show();
                value(Verdict::of(&retrograde::check(show, progress)?, show))
            }
            Request::Audit { project: Some(project) } => {
                let show = project.open(&self.files(), progress)?.solve(progress)?.show;
                value(Verdict::of(&retrograde::check(&show, progress)?, &show))
            }
            Request::Prove { project } => {
                let show =
                    retrograde::prove(&project.open(&self.files(), progress)?, progress)?.show;
                let mut file = Vec::new();
                retrograde::write_proof(&show, &mut file)?;
                bytes(file)
            }
            Request::Frame { time, width, height } => {
                bytes(self.playback()?.frame(time, (width, height), file))
            }
            Request::VideoFrame { time, width, height } => {
                bytes(self.playback()?.video_frame(time, (width, height), file))
            }
            Request::Model => bytes(self.playback()?.model()),
            Request::Play { from, speed } => value(self.playback()?.play(from, speed)?),
            Request::Samples { count } => bytes(self.playback()?.samples(count)),
            Request::Readings { time } => value(self.playback()?.readings(time)?),
            Request::Step { time, later } => value(self.playback()?.step(time, later)?),
            Request::Part { part, time, width, height, type_size } => {
                bytes(self.playback()?.part(part, time, (width, height), type_size)?)
            }
            Request::Log { range } => {
                let (range, mut file) = (range.map(|it| it.parse()).transpose()?, Vec::new());
                let run = self.playback()?.blocks()?.film().run();
                Log::new(run, range.as_ref())?.write(&mut file, progress)?;
                bytes(file)
            }
            Request::Bins => {
                let playback = self.playback()?;
                value(Bins::of(playback.take()?, playback.show()))
            }
            Request::Twins { hair } => {
                let take = self.playback()?.take()?;
                let twins =
                    Twins::of(take, hair, progress).ok_or("there is no marble to follow")?;
                Ok((
                    json!(TwinsChart::of(take, &twins)),
                    twins::places(&twins, take.gravity).into(),
                ))
            }
        }
    }

    fn open(&mut self, project: Project, progress: &Arc<Progress>) -> Answer<'_> {
        let files = self.files();
        let (project, scene) = self.solver.open(project, &files, progress)?;
        let controls = controls::describe(project.written(), scene);
        value(json!({ "controls": controls, "search": solving::search_id(scene) }))
    }

    /// The gallery's files, and over them the user's.
    fn held(&self) -> Attachments {
        let gallery = retrograde::gallery().iter().filter_map(|bundled| bundled.file);
        let gallery = gallery.map(|(name, bytes)| (name.to_owned(), Arc::from(bytes)));
        gallery.chain(self.supplied.clone()).collect()
    }

    /// What scenes can read: the files that are held, and the network if one is a recording.
    fn files(&self) -> Files {
        let is_recording = |(name, bytes): (&String, &Arc<[u8]>)| {
            matches!(FileKind::identify(name.as_ref(), bytes, 0), Ok(FileKind::Recording))
        };
        let network = self.supplied.iter().any(is_recording).then(site::network).flatten();
        let files = network.into_iter().chain(self.held());
        files.fold(Files::in_memory(), |all, (name, bytes)| all.with(name, bytes))
    }

    fn playback(&mut self) -> Result<&mut Playback, Refusal> {
        Ok(self.playback.as_mut().ok_or("no scene is loaded")?)
    }
}

/// An archive's project and the sizes of its files, with their bytes one after another.
fn unpack(name: &str, zip: &[u8]) -> Answer<'static> {
    let Archive { name, scenario, files } = Archive::unpack(name.as_ref(), zip)?;
    let sizes: Vec<_> = files.iter().map(|(path, bytes)| (path, bytes.len())).collect();
    let unpacked = json!({ "project": Project::of_file(&name, &scenario)?, "sizes": sizes });
    Ok((unpacked, files.into_values().collect::<Vec<_>>().concat().into()))
}

fn value(value: impl Serialize) -> Answer<'static> {
    Ok((serde_json::to_value(value)?, Cow::default()))
}

fn bytes<'a>(bytes: impl Into<Cow<'a, [u8]>>) -> Answer<'a> {
    Ok((serde_json::Value::Null, bytes.into()))
}
