//! Runs the built command in an empty folder, with no display.

use std::path::PathBuf;
use std::process::Command;

/// A folder that is removed when the test ends.
pub struct Sandbox(tempfile::TempDir);

/// What a finished command left behind.
#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// The names in the folder, sorted.
    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The command, not yet started. `RETROGRADE` names another binary, such as an installed one.
    pub fn command(&self, args: &[&str]) -> Command {
        let binary =
            std::env::var_os("RETROGRADE").unwrap_or(env!("CARGO_BIN_EXE_retrograde").into());
        let mut command = Command::new(binary);
        command
            .args(args)
            .current_dir(self.0.path())
            // A folder that is named is never fetched into, so no test reaches the internet.
            .env("RETROGRADE_MODELS", self.path("models"))
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Runs the command, which must exit with `status`.
    #[track_caller]
    pub fn expect(&self, status: i32, args: &[&str]) -> Outcome {
        let output = self.command(args).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let outcome = Outcome {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        };
        assert_eq!(outcome.status, Some(status), "retrograde {args:?}: {outcome:#?}");
        outcome
    }
}
