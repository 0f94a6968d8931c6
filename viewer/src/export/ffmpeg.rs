//! The ffmpeg program.

use std::process::Command;

use super::error::ExportError;
use super::program::complaint;

/// An ffmpeg that says nothing unless something is wrong, and reads no keys.
pub(super) fn command() -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-hide_banner", "-nostdin", "-loglevel", "error"]);
    command
}

/// The names of the encoders that ffmpeg was built with.
pub(super) fn encoders() -> Result<Vec<String>, ExportError> {
    let answer = command().arg("-encoders").output().map_err(ExportError::NoFfmpeg)?;
    if !answer.status.success() {
        let said = String::from_utf8_lossy(&answer.stderr);
        return Err(ExportError::Ffmpeg(complaint(&said, answer.status)));
    }
    let listing = String::from_utf8_lossy(&answer.stdout);
    Ok(listing.lines().filter_map(|line| line.split_whitespace().nth(1)).map(Into::into).collect())
}
