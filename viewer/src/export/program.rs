//! Another program while it runs. It never outlives its use.

use std::io::{self, Read};
use std::process::{Child, Command, Stdio};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use retrograde_core::Progress;

use super::error::{ExportError, go_on};

/// How often it is checked for its end or a cancellation.
const POLL: Duration = Duration::from_millis(10);

/// Bytes of its complaints that are kept. The cause comes first.
const LOG_LIMIT: u64 = 2_000;

/// Failures to write, as on a full disk, after which ffmpeg before version 6.1 still exits with 0.
const QUIET_FAILURES: [&str; 2] = ["Error writing trailer", "Error closing file"];

/// A running program. Dropping it ends it.
pub(super) struct Running {
    child: Child,
    log: Option<JoinHandle<String>>,
}

impl Running {
    /// Starts it. The command is used up, which closes this side's copy of any pipe given to it.
    pub fn start(mut command: Command) -> io::Result<Self> {
        let mut child = command.stderr(Stdio::piped()).spawn()?;
        let log = child.stderr.take().map(|mut stderr| {
            thread::spawn(move || {
                let mut kept = Vec::new();
                // The rest is read too, or the program would block on a full pipe.
                drop(stderr.by_ref().take(LOG_LIMIT).read_to_end(&mut kept));
                drop(io::copy(&mut stderr, &mut io::sink()));
                String::from_utf8_lossy(&kept).into_owned()
            })
        });
        Ok(Self { child, log })
    }

    /// Waits for it to end, and calls `watch` meanwhile. The outer error is a cancellation.
    pub fn supervise(
        mut self,
        progress: &Progress,
        mut watch: impl FnMut(),
    ) -> Result<Result<(), String>, ExportError> {
        while let Ok(None) = self.child.try_wait() {
            go_on(progress)?;
            watch();
            thread::sleep(POLL);
        }
        Ok(self.finish())
    }

    /// Waits for it to end. If it failed, the error is what it said.
    pub fn finish(&mut self) -> Result<(), String> {
        let status = self.child.wait().map_err(|cause| cause.to_string())?;
        let said = self.log.take().and_then(|log| log.join().ok()).unwrap_or_default();
        let failed = !status.success() || QUIET_FAILURES.iter().any(|words| said.contains(words));
        if failed { Err(complaint(&said, status)) } else { Ok(()) }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Either fails only if it has already ended.
        drop(self.child.kill());
        drop(self.child.wait());
    }
}

pub(super) fn complaint(said: &str, status: std::process::ExitStatus) -> String {
    if said.trim().is_empty() { status.to_string() } else { said.trim().into() }
}
