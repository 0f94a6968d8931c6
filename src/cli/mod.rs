//! The command line: one thin module for each subcommand, and what they share.

mod blocks;
mod check;
mod destination;
mod failure;
mod fetch;
mod flags;
mod interrupt;
mod list;
mod new;
mod notes;
mod output;
mod play;
mod progress;
mod prove;
mod render;
mod scene;
mod solve;
mod tracks;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::failure::Failure;

const EXAMPLES: &str = "\
Examples:
  retrograde                                Open the gallery
  retrograde play song.mid                  Watch marbles play a MIDI file
  retrograde render song.mp3 -o song.mp4    Make a video of a recording, a score or a MIDI file
  retrograde new mine.ron                   Start a scenario of your own
  retrograde blocks --digits 9 --verify     Count out π, and run back to the start

Exit status: 0 done; 1 a check failed or the scene cannot be solved; 2 bad input or usage.";

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  retrograde completions bash > ~/.local/share/bash-completion/completions/retrograde
  retrograde completions fish > ~/.config/fish/completions/retrograde.fish";

/// Say how a scene must end, and Retrograde simulates backwards to find how it began.
#[derive(Parser)]
#[command(name = "retrograde", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Solve(solve::Args),
    Prove(prove::Args),
    Check(check::Args),
    Blocks(Box<blocks::Args>),
    Render(render::Args),
    Notes(notes::Args),
    Tracks(tracks::Args),
    List(list::Args),
    New(new::Args),
    /// Print a script that completes these commands in your shell
    #[command(after_help = COMPLETIONS_EXAMPLES)]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn run(self) -> Result<(), Failure> {
        match self {
            Self::Play(args) => play::run(&args),
            Self::Solve(args) => solve::run(&args),
            Self::Prove(args) => prove::run(&args),
            Self::Check(args) => check::run(&args),
            Self::Blocks(args) => blocks::run(&args),
            Self::Render(args) => render::run(args),
            Self::Notes(args) => notes::run(&args),
            Self::Tracks(args) => tracks::run(&args),
            Self::List(args) => list::run(&args),
            Self::New(args) => new::run(&args),
            Self::Completions { shell } => {
                // The generator panics if a write fails, so it writes to memory.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "retrograde", &mut script);
                output::print(|out| out.write_all(&script))
            }
        }
    }
}

/// The command line. A file in place of a subcommand, which is how a desktop's "Open with" starts a
/// program, is played, or rendered if an output is named.
fn arguments() -> Vec<OsString> {
    let mut words: Vec<_> = std::env::args_os().collect();
    let is_subcommand =
        |word: &OsString| word == "help" || Cli::command().find_subcommand(word).is_some();
    if words.get(1).is_some_and(|first| Path::new(first).is_file() && !is_subcommand(first)) {
        let names_output = |word: &OsString| {
            ["-o", "--output"].iter().any(|flag| word.to_string_lossy().starts_with(flag))
        };
        let subcommand = if words.iter().any(names_output) { "render" } else { "play" };
        words.insert(1, subcommand.into());
    }
    words
}

pub fn run() -> ExitCode {
    retrograde_scenarios::fetch_network_with(fetch::network);
    match Cli::parse_from(arguments()).command.map_or_else(play::run_gallery, Command::run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            // With standard error closed too, the status is all that is left to give.
            let _ = writeln!(std::io::stderr(), "error: {failure}");
            failure.status()
        }
    }
}

#[test]
fn no_command_defines_a_flag_twice() {
    Cli::command().debug_assert();
}
