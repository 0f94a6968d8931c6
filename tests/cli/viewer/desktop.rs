//! A private X server with the window on it, driven by xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use image::RgbImage;

use crate::harness::Sandbox;

/// The screen, which the window fills, and the part of it above the bar.
pub const SCREEN: (u32, u32) = (1280, 720);
pub const STAGE: (u32, u32) = (1280, 680);
/// The socket, in the sandbox, at which the window looks for a sound server.
pub const SOUND_SERVER: &str = "sound-server";
/// The program, in the sandbox, that the window runs for a file dialog.
#[cfg(target_os = "linux")]
pub const DIALOG: &str = "zenity";
/// Only a hang waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// A process that ends with the test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop<'a> {
    sandbox: &'a Sandbox,
    window: Running,
    /// Its standard output and standard error.
    lines: Receiver<String>,
    display: String,
    _server: Running,
}

impl<'a> Desktop<'a> {
    /// Runs the command on a new screen, and waits until it plays.
    pub fn open(sandbox: &'a Sandbox, args: &[&str]) -> Self {
        Self::open_at(96, sandbox, args)
    }

    /// The same, on a screen that says it has this many dots to the inch.
    pub fn open_at(density: u32, sandbox: &'a Sandbox, args: &[&str]) -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0"]);
        server.arg(format!("{}x{}x24", SCREEN.0, SCREEN.1));
        let mut server =
            Running(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next();
        let display = format!(":{}", number.unwrap().unwrap());
        let setting =
            format!("-root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER Xft.dpi:{density}");
        run(&display, "xprop", &setting);

        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = sandbox.command(args);
        // Unless the test has started a sound server there, the window must play on without one.
        command.env("DISPLAY", &display).env("PULSE_SERVER", sandbox.path(SOUND_SERVER));
        // With no session bus there is no portal, so a file dialog is the test's own program.
        let bus = format!("unix:path={}", sandbox.path("no-bus").display());
        let path = format!("{}:{}", sandbox.path("").display(), std::env::var("PATH").unwrap());
        command.env("DBUS_SESSION_BUS_ADDRESS", bus).env("PATH", path);
        let window =
            Running(command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(reader)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        let desktop = Self { sandbox, window, lines, display, _server: server };
        desktop.line("playing ");
        desktop.xdotool("mousemove 640 20");
        desktop
    }

    pub fn xdotool(&self, words: &str) {
        self.run("xdotool", words);
    }

    /// Runs a program on this screen.
    pub fn run(&self, program: &str, words: &str) {
        run(&self.display, program, words);
    }

    /// Waits for a line of output with this start, and gives the rest of it.
    #[track_caller]
    pub fn line(&self, start: &str) -> String {
        let mut others = Vec::new();
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            match line.strip_prefix(start) {
                Some(rest) => return rest.to_owned(),
                None => others.push(line),
            }
        }
        panic!("no line starts with {start:?}: {others:#?}")
    }

    /// Does something, saves a screenshot, and gives its video time and its pixels.
    #[track_caller]
    pub fn after(&self, words: &str) -> (f64, RgbImage) {
        self.xdotool(format!("{words} key s").trim());
        let name = self.line("saved ");
        let time = name
            .split('-')
            .find_map(|part| part.trim_end_matches(".png").strip_suffix('s')?.parse().ok());
        (time.unwrap(), image::open(self.sandbox.path(&name)).unwrap().to_rgb8())
    }

    /// Waits until what is really on the screen passes a test.
    #[track_caller]
    pub fn until_screen(&self, what: &str, passes: impl Fn(&RgbImage) -> bool) -> RgbImage {
        eventually(what, || Some(self.screen()).filter(&passes))
    }

    fn screen(&self) -> RgbImage {
        let grab = format!("-v error -f x11grab -draw_mouse 0 -i {} -frames:v 1", self.display);
        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg.args(grab.split(' ')).args(["-pix_fmt", "rgb24", "-f", "rawvideo", "-"]);
        RgbImage::from_raw(SCREEN.0, SCREEN.1, ffmpeg.output().unwrap().stdout).unwrap()
    }

    /// Quits as a user would, and expects a clean exit.
    pub fn quit(mut self) {
        self.xdotool("key q");
        assert!(eventually("an exit", || self.window.0.try_wait().unwrap()).success());
    }
}

fn run(display: &str, program: &str, words: &str) {
    let status = Command::new(program).args(words.split(' ')).env("DISPLAY", display).status();
    assert!(status.unwrap().success(), "{program} {words}");
}

#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(found) = attempt() {
            return found;
        }
        std::thread::sleep(Duration::from_millis(30));
    }
    panic!("gave up waiting for {what}")
}

/// The share of the pixels in `[left, top, width, height]` that plainly differ.
pub fn difference(one: &RgbImage, other: &RgbImage, [left, top, width, height]: [u32; 4]) -> f64 {
    let (width, height) = (width.min(one.width() - left), height.min(one.height() - top));
    let places = (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y)));
    let differs =
        |&place: &(u32, u32)| (0..3).any(|part| one[place][part].abs_diff(other[place][part]) > 24);
    places.filter(differs).count() as f64 / f64::from(width * height)
}
