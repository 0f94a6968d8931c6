//! The built-in piano beside a soundfont's: the same notes, measured in the same way.
//!
//! `RETROGRADE_BENCH_SOUNDFONT` names a General MIDI font. Without one, only ours is measured.

#[path = "../tests/sound/ear.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod ear;

use std::path::PathBuf;

use ear::{between, level, listen, note, strength, tune};
use retrograde_show::output::Instrument;
use retrograde_show::{Note, Pitch};
use retrograde_sound::Frame;

const KEYS: [u8; 5] = [33, 48, 60, 72, 84];
const SOFT: u8 = 40;
const LOUD: u8 = 100;

/// The partial whose stretch is reported. The top key's eighth is too faint.
const STRETCHED: usize = 6;
/// The hertz up to which partials are looked for.
const HIGHEST: f64 = 8_000.0;

/// One note with no room, too quiet for the limiter to touch.
fn played(font: Option<&PathBuf>, note: Note) -> Vec<Frame> {
    let mut show = tune(&[note]);
    let sound = &mut show.presentation.sound;
    (sound.instrument, sound.soundfont, sound.loudness) = (Instrument::Piano, font.cloned(), -35.0);
    listen(&show, 0.0, 1.0, 4.0)
}

/// The hertz and the strength of each partial, found one above another as they stretch.
fn partials(sound: &[Frame], pitch: u8) -> Vec<(f64, f64)> {
    let part = between(sound, 0.02, 0.42);
    let window = |(n, frame): (usize, &Frame)| {
        let share = (std::f32::consts::PI * n as f32 / part.len() as f32).sin().powi(2);
        frame.map(|sample| share * sample)
    };
    let part: Vec<Frame> = part.iter().enumerate().map(window).collect();
    let fundamental = 440.0 * ((f64::from(pitch) - 69.0) / 12.0).exp2();
    let strongest_near = |hertz: f64| {
        let tried = (-60..=120).map(|step| hertz + fundamental * f64::from(step) / 600.0);
        tried.map(|hertz| (hertz, strength(&part, hertz))).max_by(|a, b| a.1.total_cmp(&b.1))
    };
    let next = |&(hertz, _): &(f64, f64)| strongest_near(hertz + fundamental);
    let all = std::iter::successors(strongest_near(fundamental), next);
    all.take_while(|&(hertz, _)| hertz < HIGHEST).collect()
}

/// The mean hertz of some partials, by amplitude.
fn centroid(partials: &[(f64, f64)]) -> f64 {
    partials.iter().map(|(hertz, size)| hertz * size).sum::<f64>()
        / partials.iter().map(|(_, size)| size).sum::<f64>()
}

fn measure(font: Option<&PathBuf>, pitch: u8) -> [f64; 6] {
    let [soft, loud, short] = [(SOFT, 9.0), (LOUD, 9.0), (LOUD, 0.5)]
        .map(|(velocity, held)| played(font, note(0.0, held, pitch, velocity)));
    let at = |sound: &[Frame], time: f64| level(between(sound, time, time + 0.2));
    let [soft_partials, loud_partials] = [&soft, &loud].map(|sound| partials(sound, pitch));
    let harmonic = loud_partials[1].0 / 2.0 * STRETCHED as f64;
    [
        1200.0 * (loud_partials[STRETCHED - 1].0 / harmonic).log2(),
        centroid(&soft_partials),
        centroid(&loud_partials),
        at(&loud, 0.0) - at(&loud, 1.0),
        (at(&loud, 1.5) - at(&loud, 3.5)) / 2.0,
        at(&loud, 0.7) - at(&short, 0.7),
    ]
}

fn main() {
    let font = std::env::var_os("RETROGRADE_BENCH_SOUNDFONT").map(PathBuf::from);
    println!("| Key | Stretch | Soft | Loud | First second | Later | Damper |");
    for pitch in KEYS {
        let players = std::iter::once(None).chain(font.as_ref().map(Some));
        let rows: Vec<_> = players.map(|font| measure(font, pitch)).collect();
        let cell = |column: usize| {
            rows.iter().map(|row| format!("{:.0}", row[column])).collect::<Vec<_>>().join(" / ")
        };
        println!("| {} | {} |", Pitch(pitch), [0, 1, 2, 3, 4, 5].map(cell).join(" | "));
    }
}
