//! Export to files, with no display.
//!
//! An [`Export`] is prepared before the scene is solved, so that a missing ffmpeg or a read-only
//! folder is reported at once, and is run when there is a [`Show`]. The name's extension picks
//! the format: `.mp4`, `.webm`, `.mov`, `.gif`, `.png` or `.wav`, or for the strikes as an editor's
//! markers, `.edl`, `.xml`, `.fcpxml` or `.csv`.
//!
//! ```
//! use retrograde_core::{Physics, Progress, Take};
//! use retrograde_show::{Presentation, Show, Subject};
//! use retrograde_viewer::export::{Export, ExportOptions};
//!
//! let subject = Subject::Marbles(Take::new(Physics::default()));
//! let show = Show { subject, presentation: Presentation::default() };
//! let folder = tempfile::tempdir()?;
//! let output = folder.path().join("silence.wav");
//!
//! let mut options = ExportOptions::default();
//! options.to = Some(2.0);
//! let export = Export::prepare(&output, options, &show.presentation)?;
//! assert_eq!(export.run(&show, &Progress::default())?.seconds, 2.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blender;
mod error;
mod ffmpeg;
mod format;
mod frames;
mod h264;
mod job;
mod markers;
mod model;
mod numbering;
mod options;
mod plan;
mod png;
mod program;
mod staging;
mod video;
mod wav;
mod yuv;

use std::path::{Path, PathBuf};

use retrograde_core::{Physics, Progress, Take};
use retrograde_show::output::{Quality, check_frame_size};
use retrograde_show::{Presentation, Show, Subject};
use retrograde_sound::Soundscape;

pub use error::ExportError;
pub use options::ExportOptions;
pub use plan::{telling_moment, video_shape};
pub use yuv::convert as rgba_to_yuv420;

use blender::{Blender, KeptFrames};
use error::go_on;
use format::{Codec, Format};
use h264::H264;
use job::Job;
use numbering::Numbering;
use plan::Plan;
use staging::Staging;

/// What an export wrote.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Exported {
    /// The file, or each file of a sequence.
    pub files: Vec<PathBuf>,
    /// How many frames were drawn.
    pub frames: u64,
    /// Their width and height.
    pub size: (u32, u32),
    /// How long it plays.
    pub seconds: f64,
    /// How many strikes are marked, if it is a file of markers.
    pub markers: Option<usize>,
    /// Where the format or the scene made it differ from what was asked.
    pub warnings: Vec<String>,
}

/// An export that has passed every check that needs no take.
#[derive(Clone, Debug)]
pub struct Export {
    output: PathBuf,
    format: Format,
    options: ExportOptions,
    /// What encodes the picture, if that is H.264.
    h264: H264,
    blender: Option<Blender>,
}

impl Export {
    /// Checks the name, the folder, the options, any file of music, and ffmpeg if it is needed.
    pub fn prepare(
        output: &Path,
        options: ExportOptions,
        presentation: &Presentation,
    ) -> Result<Self, ExportError> {
        let format = options.format(output)?;
        options.check(format)?;
        check_frame_size(presentation.export.size)?;
        // Dropped at once: it only proves that the folder can be written to.
        Staging::beside(output)?;
        let mut h264 = H264::X264;
        if let Some(codec) = options.codec(format, presentation) {
            let listed = ffmpeg::encoders()?;
            if codec == Codec::H264 {
                let settings = &presentation.export;
                let (size, _) = video_shape(settings, settings.quality == Quality::Draft);
                h264 = H264::choose(settings.encoder, size, &listed)?;
            }
            let (picture, sound) = codec.encoders(h264.name);
            let is_missing = |name: &&str| !listed.iter().any(|listed| listed == name);
            if let Some(name) = [picture].into_iter().chain(sound).find(is_missing) {
                return Err(ExportError::NoEncoder(name));
            }
        }
        if format.has_sound() {
            check_music(presentation)?;
        }
        let blender =
            (options.blender || format == Format::Blend).then(Blender::find).transpose()?;
        Ok(Self { output: output.into(), format, options, h264, blender })
    }

    /// Whether running it might replace the file at `path`.
    pub fn might_replace(&self, path: &Path) -> bool {
        let outputs = match self.format {
            Format::Sequence => Vec::from_iter(Numbering::of(&self.output).namesake(path)),
            _ => self.single_files(),
        };
        outputs.iter().any(|output| same_file::is_same_file(output, path).unwrap_or(false))
    }

    /// Writes the export. Until it has succeeded nothing is replaced, and if it fails or is
    /// cancelled nothing is left behind, but for the frames that Blender has finished.
    pub fn run(&self, show: &Show, progress: &Progress) -> Result<Exported, ExportError> {
        let mut plan = Plan::new(show, self.format, &self.options)?;
        show.vouch()?;
        let staging = Staging::beside(&self.output)?;
        let mut job = Job { show, plan: &plan, staging: &staging, progress, rendered: None };
        let frames = KeptFrames::beside(&self.output);
        let blender = self.blender.as_ref().filter(|_| self.format.has_pictures());
        if let Some(blender) = blender {
            progress.part(0.0..blender::SHARE, || blender.render(&job, &frames))?;
            job.rendered = Some(&frames);
        }
        let rest = blender.map_or(0.0, |_| blender::SHARE)..1.0;
        let written = progress.part(rest, || self.write(&job));
        // Ctrl-C reaches ffmpeg too, and its complaint is then beside the point.
        go_on(progress)?;
        written?;
        let files = self.files(&mut plan);
        staging.publish(&files)?;
        blender.inspect(|_| frames.remove());
        let markers =
            matches!(self.format, Format::Markers(_)).then(|| markers::count(show, &plan));
        let Plan { frames, size, seconds, warnings, .. } = plan;
        let frames = if self.format.has_pictures() { frames } else { 0 };
        Ok(Exported { files, frames, size, seconds, markers, warnings })
    }

    fn write(&self, job: &Job) -> Result<(), ExportError> {
        match self.format {
            Format::Video(container) => {
                let prores = self.options.prores || job.show.presentation.export.prores;
                video::write(
                    job,
                    container,
                    container.codec(job.plan.transparent, prores),
                    self.h264,
                )
            }
            Format::Markers(format) => markers::write(job, format),
            Format::Still | Format::Sequence => png::write(job),
            Format::Model => model::write(job),
            Format::Blend => self.blender.iter().try_for_each(|blender| blender.save(job)),
            Format::Wav => wav::write(job, &job.staging.piece(0), true),
        }
    }

    /// The files of any format but a sequence.
    fn single_files(&self) -> Vec<PathBuf> {
        let sound = (self.format == Format::Model).then(|| self.output.with_extension("wav"));
        [self.output.clone()].into_iter().chain(sound).collect()
    }

    fn files(&self, plan: &mut Plan) -> Vec<PathBuf> {
        if self.format != Format::Sequence {
            return self.single_files();
        }
        let numbering = Numbering::of(&self.output);
        let next = numbering.path(plan.frames);
        if next.exists() {
            plan.warnings
                .push(format!("an older, longer sequence goes on from {}", next.display()));
        }
        (0..plan.frames).map(|frame| numbering.path(frame)).collect()
    }
}

/// Checks the soundtrack and the soundfont, by giving them an empty take to play.
fn check_music(Presentation { sound, files, .. }: &Presentation) -> Result<(), ExportError> {
    let mut presentation = Presentation::default();
    (presentation.sound, presentation.files) = (sound.clone(), files.clone());
    Soundscape::of(&Show {
        subject: Subject::Marbles(Take::new(Physics::default())),
        presentation,
    })?;
    Ok(())
}
