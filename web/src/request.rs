//! The page's requests, and their answers.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::sync::Arc;

use retrograde::{Bundled, Files, Progress, Scene};
use retrograde_show::settings::{Kind, Setting};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::controls::{self, Value};
use crate::facts::{Catalogue, Verdict};
use crate::project::{Project, Use};
use crate::refusal::Refusal;
use crate::solving::Solver;
use crate::stage::{self, Stage};

/// `Requests` in `page/engine/protocol.ts` describes each.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum Request {
    Catalogue,
    Settings,
    Admit { name: String, size: u64 },
    Import { name: String },
    Bundled { name: String },
    BundledFile { name: String },
    Spell { words: String },
    Edit { project: Project, control: String, value: Option<Value> },
    Forget,
    Supply { name: String },
    Open { project: Project },
    Adopt,
    Solve,
    Load { name: String },
    Audit { project: Option<Project> },
    Prove { project: Project },
    Frame { time: f64, width: u32, height: u32 },
    Play { from: f64, speed: f64 },
    Samples { count: usize },
}

type Answer<'a> = Result<(serde_json::Value, Cow<'a, [u8]>), Refusal>;

/// All that one worker remembers between requests.
#[derive(Default)]
pub struct Session {
    supplied: BTreeMap<String, Arc<[u8]>>,
    solver: Solver,
    stage: Option<Stage>,
}

impl Session {
    /// Answers a request in JSON, and the file that came with it, with `{"Ok": …}` or `{"Err": …}`
    /// and any bytes that were asked for.
    pub fn answer(
        &mut self,
        request: &[u8],
        file: &[u8],
        progress: &Progress,
    ) -> (String, Cow<'_, [u8]>) {
        let request = serde_json::from_slice(request).map_err(Refusal::from);
        match request.and_then(|request| self.meet(request, file, progress)) {
            Ok((value, bytes)) => (json!({ "Ok": value }).to_string(), bytes),
            Err(refusal) => (json!({ "Err": refusal }).to_string(), Cow::default()),
        }
    }

    fn meet(&mut self, request: Request, file: &[u8], progress: &Progress) -> Answer<'_> {
        match request {
            Request::Catalogue => value(Catalogue::new()),
            Request::Settings => {
                value(retrograde::settings().iter().map(described).collect::<Vec<_>>())
            }
            Request::Admit { name, size } => value(Use::of(&name, file, size)?),
            Request::Import { name } => value(Project::of_file(&name, file)?),
            Request::Bundled { name } => value(Project::of_bundled(Bundled::named(&name)?)),
            Request::BundledFile { name } => {
                let found = bundled_files().find(|(bundled, _)| *bundled == name);
                bytes(found.ok_or("the gallery has no such file")?.1)
            }
            Request::Spell { words } => value(Project::of_words(&words)?),
            Request::Edit { project, control, value: to } => {
                value(controls::edit(project, &control, to)?)
            }
            Request::Forget => {
                self.supplied.clear();
                value(())
            }
            Request::Supply { name } => {
                self.supplied.insert(name, file.into());
                value(())
            }
            Request::Open { project } => self.open(project),
            Request::Adopt => value(self.solver.adopt(file, &self.files())?),
            Request::Solve => {
                let (facts, file) = self.solver.solve(progress)?;
                Ok((json!(facts), file.into()))
            }
            Request::Load { name } => {
                let show = stage::read_show(&name, file, &self.files())?;
                self.stage = Some(Stage::new(show, self.stage.take()));
                value(())
            }
            Request::Audit { project: None } => {
                let show = self.stage()?.show();
                value(Verdict::of(&retrograde::check(show, progress)?, show))
            }
            Request::Audit { project: Some(project) } => {
                let show = project.open(&self.files())?.solve(progress)?.show;
                value(Verdict::of(&retrograde::check(&show, progress)?, &show))
            }
            Request::Prove { project } => {
                let proved = retrograde::prove(&project.open(&self.files())?, progress);
                let show = proved.map_err(|error| format!("{}: {error}", project.name))?.show;
                let mut file = Vec::new();
                retrograde::write_proof(&show, &mut file)?;
                bytes(file)
            }
            Request::Frame { time, width, height } => {
                bytes(self.stage()?.frame(time, (width, height)))
            }
            Request::Play { from, speed } => value(self.stage()?.play(from, speed)?),
            Request::Samples { count } => bytes(self.stage()?.samples(count)),
        }
    }

    fn open(&mut self, project: Project) -> Answer<'_> {
        let files = self.files();
        let (project, scene) = self.solver.open(project, &files)?;
        let supplied = self.supplied.keys().filter(|name| reads(project, scene, name));
        let bundled = bundled_files().map(|(name, _)| name);
        let mut bundled: Vec<_> = bundled
            .filter(|name| reads(project, scene, name) && !self.supplied.contains_key(*name))
            .collect();
        bundled.sort_unstable();
        bundled.dedup();
        value(json!({
            "controls": controls::describe(project, scene),
            "files": supplied.collect::<Vec<_>>(),
            "bundledFiles": bundled,
        }))
    }

    /// The gallery's files, and over them the user's.
    fn files(&self) -> Files {
        let gallery = bundled_files().map(|(name, bytes)| (name, Arc::from(bytes)));
        let supplied = self.supplied.iter().map(|(name, bytes)| (name.as_str(), bytes.clone()));
        gallery.chain(supplied).fold(Files::in_memory(), |all, (name, bytes)| all.with(name, bytes))
    }

    fn stage(&mut self) -> Result<&mut Stage, Refusal> {
        Ok(self.stage.as_mut().ok_or("no scene is loaded")?)
    }
}

/// Whether a scene reads the file of this name. A scenario's own file is not read: its text is.
fn reads(project: &Project, scene: &Scene, name: &str) -> bool {
    let is_named = |read: &OsStr| read.to_string_lossy().to_lowercase() == name.to_lowercase();
    let paths = scene.files.iter().skip(project.text.is_some().into());
    paths.filter_map(|path| path.file_name()).any(is_named)
}

/// What the editor's completion and help are told of a field.
fn described(setting: &Setting) -> serde_json::Value {
    json!({
        "path": setting.path,
        "ending": setting.ending,
        "isSection": setting.kind == Kind::Section,
        "help": setting.help,
        "choices": setting.kind.choices(),
        "default": setting.default_ron(),
        "unset": setting.unset,
        "limits": setting.limits.clone().map(RangeInclusive::into_inner),
        "unit": setting.unit,
    })
}

fn bundled_files() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    retrograde::gallery().iter().filter_map(|bundled| bundled.file)
}

fn value(value: impl Serialize) -> Answer<'static> {
    Ok((serde_json::to_value(value)?, Cow::default()))
}

fn bytes<'a>(bytes: impl Into<Cow<'a, [u8]>>) -> Answer<'a> {
    Ok((serde_json::Value::Null, bytes.into()))
}
