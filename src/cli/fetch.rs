//! Fetches the Basic Pitch network, the first time that a recording needs it.
//!
//! The `curl` program does it. It comes with Windows, macOS and nearly every Linux, and knows the
//! user's proxy and certificates.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs, io};

use retrograde_listen::Network;
use retrograde_show::save_atomically;

/// Where Spotify publishes it, and the variable that names a mirror.
const ADDRESS: &str = "https://raw.githubusercontent.com/spotify/basic-pitch/\
                       fa5997af0a8210982619003269994a1be25eddf3/basic_pitch/saved_models/icassp_2022/nmp.onnx";
const MIRROR: &str = "RETROGRADE_MODEL_URL";

/// Saves the network at `path`, if what arrives has its hash.
pub fn network(path: &Path) -> Result<(), String> {
    let address = env::var(MIRROR).unwrap_or_else(|_| ADDRESS.to_owned());
    let _ = writeln!(
        io::stderr(),
        "fetching Spotify's Basic Pitch network (230 kB, Apache-2.0) from {address}, to keep as {}",
        path.display()
    );
    let mut curl = Command::new("curl");
    curl.args(["--silent", "--show-error", "--fail", "--location", "--proto", "=http,https"]);
    curl.args(["--connect-timeout", "5", "--max-time", "60"]);
    curl.args(["--max-filesize", &Network::BYTES.to_string(), "--url", &address]);
    let answer = curl.stdin(Stdio::null()).output().map_err(|cause| format!("curl: {cause}"))?;
    if !answer.status.success() {
        return Err(String::from_utf8_lossy(&answer.stderr).trim().to_owned());
    }
    Network::load(&answer.stdout).map_err(|wrong| wrong.to_string())?;
    let saved = path.parent().map_or(Ok(()), fs::create_dir_all);
    let saved = saved.and_then(|()| save_atomically(path, |file| file.write_all(&answer.stdout)));
    saved.map_err(|cause| cause.to_string())
}
