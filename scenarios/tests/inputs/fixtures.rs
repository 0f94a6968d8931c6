//! Makes the files and scenes that the tests read.

use std::path::Path;

use retrograde_core::{Ending, Flight, Marble, Peg, Physics, Take, Target, Vec2};
use retrograde_scenarios::{Job, Overrides, Scene, SceneError, SceneSource};

/// Ticks a beat at which, until the tempo changes, a tick is a hundredth of a second.
pub const CENTISECONDS: u16 = 50;
pub const END: [u8; 4] = [0, 0xFF, 0x2F, 0];

pub fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_be_bytes(), body].concat()
}

pub fn header(format: u16, tracks: u16, division: u16) -> Vec<u8> {
    chunk(b"MThd", [format, tracks, division].map(u16::to_be_bytes).as_flattened())
}

/// A track of these events and an end marker.
pub fn track(events: &[u8]) -> Vec<u8> {
    chunk(b"MTrk", &[events, &END].concat())
}

/// A whole MIDI file, timed in hundredths of a second.
pub fn midi(format: u16, tracks: &[&[u8]]) -> Vec<u8> {
    let header = header(format, tracks.len() as u16, CENTISECONDS);
    header.into_iter().chain(tracks.iter().flat_map(|events| track(events))).collect()
}

/// Saves files in a new folder, and opens the first.
pub fn open_files(files: &[(&str, &[u8])], overrides: &Overrides) -> Result<Scene, SceneError> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    Scene::open(&SceneSource::Path(folder.path().join(files[0].0)), overrides)
}

pub fn open_file(name: &str, bytes: &[u8]) -> Result<Scene, SceneError> {
    Scene::from_bytes(Path::new(name), bytes, &Overrides::default())
}

pub fn open_ron(text: &str) -> Result<Scene, SceneError> {
    Scene::from_ron(text, Path::new(""), &Overrides::default())
}

pub fn ending(scene: &Scene) -> &Ending {
    match &scene.job {
        Job::Solve { ending, .. } => ending,
        Job::Ready(_) => panic!("this scene has nothing to solve"),
    }
}

/// A take in which one marble for each of `goals` falls past a peg onto a key.
pub fn plain_take(goals: usize) -> Take {
    let mut take = Take::new(Physics::default());
    take.pegs.push(Peg { centre: Vec2::new(3.0, 5.0), radius: 0.25 });
    take.targets.push(Target { left: 0.0, right: 1.0, y: 0.0, pitch: Some(60) });
    for goal in 0..goals {
        let (mut marble, release) = (Marble::default(), goal as f64 / 3.0);
        marble.flights.push(Flight::new(release, Vec2::new(0.5, 20.3), Vec2::zeros()));
        (marble.arrival, marble.end, marble.goal) = (release + 1.0, release + 1.0, Some(goal));
        take.marbles.push(marble);
    }
    take
}

#[track_caller]
pub fn assert_says(message: impl ToString, words: &str) {
    let message = message.to_string();
    assert!(message.contains(words), "{words:?} is not in {message:?}");
}
