//! The strikes of a video, as markers that an editor imports.
//!
//! Only note names and numbers are written, so there is no text to escape.

use std::fs;

use retrograde_show::{Pitch, Show, Subject};

use super::error::ExportError;
use super::job::Job;
use super::plan::Plan;

/// The share of a frame that is taken for rounding error, so that a strike on a frame is on it.
const SLIVER: f64 = 1e-6;
/// A rate that is within this share of a whole one times 1000/1001 is that rate, as 29.97 is.
const NTSC_SLACK: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MarkerFormat {
    /// An edit decision list with DaVinci Resolve's marker comments.
    Edl,
    /// Final Cut Pro 7's XML, which Premiere Pro imports.
    Xml,
    /// Final Cut Pro's own.
    Fcpxml,
    /// A table, with a row for each strike.
    Csv,
}

/// One strike within the export.
struct Mark {
    /// Seconds from its first frame.
    time: f64,
    /// The first frame that shows the key down, counted from 0.
    frame: u64,
    pitch: Option<u8>,
    /// The note's velocity and track, if it is a song's.
    played: Option<(u8, u16)>,
}

/// A frame rate as editors state it: whole frames a second, which NTSC slows by 1000/1001.
#[derive(Clone, Copy)]
struct Rate {
    whole: u64,
    is_ntsc: bool,
}

pub(super) fn count(show: &Show, plan: &Plan) -> usize {
    marks(show, plan).map_or(0, |marks| marks.len())
}

/// Writes piece 0.
pub(super) fn write(job: &Job, format: MarkerFormat) -> Result<(), ExportError> {
    let (marks, plan) = (marks(job.show, job.plan)?, job.plan);
    let text = match format {
        MarkerFormat::Edl => edl(&marks, Rate::of(plan.fps)?),
        MarkerFormat::Xml => xml(&marks, Rate::of(plan.fps)?, plan),
        MarkerFormat::Fcpxml => fcpxml(&marks, Rate::of(plan.fps)?, plan),
        MarkerFormat::Csv => csv(&marks),
    };
    fs::write(job.staging.piece(0), text).map_err(|cause| job.staging.failed(cause))
}

/// The strikes that are both seen and heard, in order. In a song, those are the ones with a pitch.
fn marks(show: &Show, plan: &Plan) -> Result<Vec<Mark>, ExportError> {
    let Subject::Marbles(take) = &show.subject else { return Err(ExportError::NoStrikes) };
    let (score, clip) = (&show.presentation.score, show.presentation.clip);
    let is_song = take.targets.iter().any(|target| target.pitch.is_some());
    let mark = |(_, strike): (usize, retrograde_core::Strike)| {
        let pitch = take.targets.get(strike.target)?.pitch;
        let note = strike.goal.and_then(|goal| score.notes.get(goal));
        let is_in_clip = clip.zip(note).is_none_or(|(clip, note)| clip.holds(note.time));
        let time = plan.timeline.music_time(strike.time) - plan.from;
        let frame = (time * plan.fps - SLIVER).ceil();
        let is_shown = time * plan.fps > -SLIVER && frame < plan.frames as f64;
        let played = note.map(|note| (note.velocity, note.track));
        (is_shown && is_in_clip && pitch.is_some() == is_song).then_some(Mark {
            time: time.max(0.0),
            frame: frame as u64,
            pitch,
            played,
        })
    };
    let mut marks: Vec<Mark> = take.strikes().filter_map(mark).collect();
    marks.sort_by(|one, other| one.time.total_cmp(&other.time).then(one.pitch.cmp(&other.pitch)));
    Ok(marks)
}

/// An editor holds one marker a frame, so a chord is one marker with all its notes' names.
fn markers(marks: &[Mark]) -> impl Iterator<Item = (u64, String)> {
    marks.chunk_by(|one, other| one.frame == other.frame).map(|chord| {
        let mut pitches: Vec<u8> = chord.iter().filter_map(|mark| mark.pitch).collect();
        pitches.sort_unstable();
        let names: Vec<_> = pitches.into_iter().map(|pitch| Pitch(pitch).to_string()).collect();
        (chord[0].frame, if names.is_empty() { "Strike".to_owned() } else { names.join(" ") })
    })
}

impl Rate {
    fn of(fps: f64) -> Result<Self, ExportError> {
        let whole = fps.round();
        let is_ntsc = (fps * 1.001 / whole - 1.0).abs() < NTSC_SLACK;
        let rate = Self { whole: whole as u64, is_ntsc };
        (is_ntsc || fps == whole).then_some(rate).ok_or(ExportError::NoTimecode(fps))
    }

    /// The timecode of a frame, with none dropped, on a timeline that starts at one hour.
    fn timecode(self, frame: u64) -> String {
        let (seconds, frames) = (frame / self.whole, frame % self.whole);
        format!(
            "{:02}:{:02}:{:02}:{frames:02}",
            1 + seconds / 3600,
            seconds / 60 % 60,
            seconds % 60
        )
    }

    /// So many frames, as a fraction of a second.
    fn seconds(self, frames: u64) -> String {
        let (above, below) = if self.is_ntsc { (1001, 1000) } else { (1, 1) };
        format!("{}/{}s", frames * above, self.whole * below)
    }
}

fn edl(marks: &[Mark], rate: Rate) -> String {
    let event = |(number, (frame, name)): (u64, (u64, String))| {
        let span = format!("{} {}", rate.timecode(frame), rate.timecode(frame + 1));
        format!(
            "{number:03}  001      V     C        {span} {span}  \r\n \
             |C:ResolveColorBlue |M:{name} |D:1\r\n\r\n"
        )
    };
    let events: String = (1..).zip(markers(marks)).map(event).collect();
    format!("TITLE: Strikes\r\nFCM: NON-DROP FRAME\r\n\r\n{events}")
}

fn xml(marks: &[Mark], rate: Rate, &Plan { frames, size: (width, height), .. }: &Plan) -> String {
    let marker = |(frame, name)| {
        format!("    <marker><name>{name}</name><comment/><in>{frame}</in><out>-1</out></marker>\n")
    };
    let markers: String = markers(marks).map(marker).collect();
    let (whole, ntsc) = (rate.whole, if rate.is_ntsc { "TRUE" } else { "FALSE" });
    let rate = format!("<rate><timebase>{whole}</timebase><ntsc>{ntsc}</ntsc></rate>");
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE xmeml>
<xmeml version="4">
  <sequence>
    <name>Strikes</name>
    <duration>{frames}</duration>
    {rate}
    <media><video><format><samplecharacteristics>
      {rate}<width>{width}</width><height>{height}</height>
      <pixelaspectratio>square</pixelaspectratio>
    </samplecharacteristics></format><track/></video></media>
{markers}  </sequence>
</xmeml>
"#
    )
}

fn fcpxml(marks: &[Mark], rate: Rate, plan: &Plan) -> String {
    let (frame, whole, (width, height)) = (rate.seconds(1), rate.seconds(plan.frames), plan.size);
    let marker = |(at, name)| {
        let start = rate.seconds(at);
        format!("        <marker start=\"{start}\" duration=\"{frame}\" value=\"{name}\"/>\n")
    };
    let markers: String = markers(marks).map(marker).collect();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE fcpxml>
<fcpxml version="1.8">
  <resources>
    <format id="r1" frameDuration="{frame}" width="{width}" height="{height}"/>
  </resources>
  <library><event name="Strikes"><project name="Strikes">
    <sequence format="r1" duration="{whole}" tcStart="0s" tcFormat="NDF"><spine>
      <gap name="Strikes" offset="0s" start="0s" duration="{whole}">
{markers}      </gap>
    </spine></sequence>
  </project></event></library>
</fcpxml>
"#
    )
}

fn csv(marks: &[Mark]) -> String {
    let row = |&Mark { time, frame, pitch, played }: &Mark| {
        let note = pitch.map_or(",".to_owned(), |pitch| format!("{},{pitch}", Pitch(pitch)));
        let played =
            played.map_or(",".to_owned(), |(velocity, track)| format!("{velocity},{track}"));
        format!("{time:.6},{frame},{note},{played}\n")
    };
    "seconds,frame,note,pitch,velocity,track\n".to_owned()
        + &String::from_iter(marks.iter().map(row))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ntsc_counts_whole_frames_in_slightly_long_seconds() {
        let [film, ntsc] = [24.0, 29.97].map(|fps| Rate::of(fps).unwrap());
        assert_eq!([film.timecode(24 * 3661 + 5), film.seconds(5)], ["02:01:01:05", "5/24s"]);
        assert_eq!([ntsc.timecode(1800), ntsc.seconds(2)], ["01:01:00:00", "2002/30000s"]);
        assert!([0.1, 12.5].into_iter().all(|fps| Rate::of(fps).is_err()));
    }
}
