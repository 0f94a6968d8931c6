//! The user's own Blender, which renders the 3D scene or saves it as a `.blend`.
//!
//! Blender runs inside a folder, and sees only the fixed names there. A film takes hours, so its frames
//! are kept in a folder beside the output until it is whole, and the same export goes on from them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use retrograde_show::output::Quality;
use serde_json::json;

use super::error::ExportError;
use super::job::Job;
use super::program::Running;
use super::{model, wav};

const SCRIPT: (&str, &str) = ("retrograde.py", include_str!("blender.py"));
/// The other files that are put in the folder, or that the script may leave there.
const SCENE: &str = "scene.glb";
const SETTINGS: &str = "job.json";
const UNFINISHED: &str = "unfinished.png";

/// The share of an export's progress that Blender stands for. The rest is the encoding.
pub(super) const SHARE: f64 = 0.98;

/// A Blender that has been seen to start.
#[derive(Clone, Debug)]
pub(super) struct Blender(PathBuf);

impl Blender {
    /// The one that `$BLENDER` names, or else the one on the PATH or where its installer puts it.
    pub fn find() -> Result<Self, ExportError> {
        let named = env::var_os("BLENDER").filter(|path| !path.is_empty()).map(PathBuf::from);
        let usual =
            ["blender", "/Applications/Blender.app/Contents/MacOS/Blender"].map(PathBuf::from);
        let on_windows = env::var_os("ProgramFiles").and_then(|folder| {
            let versions = fs::read_dir(Path::new(&folder).join("Blender Foundation")).ok()?;
            versions.flatten().map(|version| version.path().join("blender.exe")).max()
        });
        let candidates: Vec<_> = match &named {
            // It is run from another folder.
            Some(path) if path.is_file() => Vec::from_iter(std::path::absolute(path)),
            Some(name) => vec![name.clone()],
            None => usual.into_iter().chain(on_windows).collect(),
        };
        let starts = |path: &PathBuf| {
            Command::new(path).arg("--version").output().is_ok_and(|it| it.status.success())
        };
        candidates.into_iter().find(starts).map(Self).ok_or(ExportError::NoBlender(named))
    }

    /// Writes piece 0, a `.blend` that holds its pictures and its sound.
    pub fn save(&self, job: &Job) -> Result<(), ExportError> {
        let (folder, failed) = (job.staging.folder(), |cause| job.staging.failed(cause));
        wav::write(job, &folder.join("scene.wav"), false)?;
        write_all(folder, &inputs(job, true)).map_err(failed)?;
        self.run(job, folder, || ())?;
        fs::rename(folder.join("scene.blend"), job.staging.piece(0)).map_err(failed)
    }

    /// Renders each frame of the plan that is not yet in `frames`.
    pub fn render(&self, job: &Job, frames: &KeptFrames) -> Result<(), ExportError> {
        let (inputs, folder) = (inputs(job, false), &frames.0);
        let is_there = |(name, bytes): &(&str, Vec<u8>)| {
            fs::read(folder.join(name)).is_ok_and(|it| it == *bytes)
        };
        if !inputs.iter().all(is_there) {
            frames.remove();
            fs::create_dir_all(folder)
                .and_then(|()| write_all(folder, &inputs))
                .map_err(|cause| job.staging.failed(cause))?;
        }
        let mut done = 0;
        let rendered = self.run(job, folder, || {
            done += (done..job.plan.frames).take_while(|&frame| frames.path(frame).exists()).count()
                as u64;
            job.progress.report(done as f64 / job.plan.frames as f64);
        });
        if rendered.is_err() && !frames.path(0).exists() {
            frames.remove();
        } else if job.progress.is_cancelled() {
            return Err(ExportError::Paused(folder.clone()));
        }
        rendered
    }

    fn run(&self, job: &Job, folder: &Path, watch: impl FnMut()) -> Result<(), ExportError> {
        let mut command = Command::new(&self.0);
        command.current_dir(folder).stdin(Stdio::null()).stdout(Stdio::null());
        command.args(["--background", "--factory-startup", "--python-exit-code", "1", "--python"]);
        // Blender would look for a relative path under `$PWD`, and not in its working folder.
        command.arg(
            std::path::absolute(folder.join(SCRIPT.0))
                .map_err(|cause| job.staging.failed(cause))?,
        );
        let running =
            Running::start(command).map_err(|cause| ExportError::Blender(cause.to_string()))?;
        running.supervise(job.progress, watch)?.map_err(ExportError::Blender)
    }
}

/// The name and the bytes of each file that Blender is given.
fn inputs(job: &Job, saves: bool) -> [(&'static str, Vec<u8>); 3] {
    let samples = match job.plan.quality {
        Quality::Draft => 12,
        Quality::High => 128,
        Quality::Best => 512,
        _ => 48,
    };
    let (size, fps, frames) = (job.plan.size, job.plan.fps, job.plan.frames);
    let settings =
        json!({ "size": size, "fps": fps, "frames": frames, "samples": samples, "saves": saves });
    [
        (SCENE, model::bytes(job)),
        (SCRIPT.0, SCRIPT.1.into()),
        (SETTINGS, settings.to_string().into()),
    ]
}

fn write_all(folder: &Path, files: &[(&str, Vec<u8>)]) -> io::Result<()> {
    files.iter().try_for_each(|(name, bytes)| fs::write(folder.join(name), bytes))
}

/// The folder of the frames that Blender has rendered.
pub(super) struct KeptFrames(PathBuf);

impl KeptFrames {
    pub fn beside(output: &Path) -> Self {
        Self(OsString::from_iter([output.as_os_str(), ".blender-frames".as_ref()]).into())
    }

    fn path(&self, frame: u64) -> PathBuf {
        self.0.join(format!("{frame:06}.png"))
    }

    /// The RGBA pixels of a frame. One that is damaged is removed, so that it will be rendered again.
    pub fn pixels(&self, frame: u64) -> Result<Vec<u8>, ExportError> {
        let path = self.path(frame);
        image::open(&path).map(|image| image.into_rgba8().into_raw()).map_err(|cause| {
            drop(fs::remove_file(&path));
            ExportError::Blender(format!(
                "{} cannot be read ({cause}); run this again",
                path.display()
            ))
        })
    }

    /// Removes the files that an export puts there, and the folder unless it holds others.
    pub fn remove(&self) {
        let is_frame = |name: &str| {
            name.strip_suffix(".png").is_some_and(|it| it.len() >= 6 && it.parse::<u64>().is_ok())
        };
        let is_ours =
            |name: &str| is_frame(name) || [SCRIPT.0, SCENE, SETTINGS, UNFINISHED].contains(&name);
        for file in fs::read_dir(&self.0).into_iter().flatten().flatten() {
            if file.file_name().to_str().is_some_and(is_ours) {
                drop(fs::remove_file(file.path()));
            }
        }
        drop(fs::remove_dir(&self.0));
    }
}
