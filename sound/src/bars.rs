//! The bars of each instrument, as sums of decaying sines.

use std::f64::consts::TAU;

use retrograde_show::output::Instrument;

use crate::block::{BLOCK, RATE, decay_rate};

/// Hertz above which a mode is left out: nobody hears it, and higher ones would alias.
const HIGHEST_MODE: f64 = 18_000.0;

/// Middle C in hertz, at which the recipes are stated.
const MIDDLE_C: f64 = 261.625_565_300_598_6;

/// What tells one instrument from another.
struct Recipe {
    /// Each mode's frequency, amplitude and ring, as shares of the fundamental's.
    modes: &'static [[f64; 3]],
    /// Seconds in which middle C's fundamental loses 60 dB.
    ring: f64,
    /// Hertz above which the mallet excites little, at the softest strike and at the hardest.
    mallet: [f64; 2],
    /// The depth of the tremolo.
    tremolo: f64,
}

/// Vibraphone and marimba bars are undercut to tune their bending modes to 1 : 4 : 10. The faint
/// octave and twelfth stand for the tube under the bar, and the short, untuned modes are twists,
/// heard as the knock of the mallet.
const VIBRAPHONE: Recipe = Recipe {
    modes: &[
        [1.0, 1.0, 1.0],
        [2.0, 0.05, 0.45],
        [3.0, 0.02, 0.3],
        [4.0, 0.55, 0.3],
        [6.7, 0.2, 0.012],
        [10.0, 0.4, 0.08],
        [17.9, 0.25, 0.025],
    ],
    ring: 6.0,
    mallet: [700.0, 3_800.0],
    tremolo: 0.2,
};

const MARIMBA: Recipe = Recipe {
    modes: &[
        [1.0, 1.0, 1.0],
        [2.4, 0.2, 0.025],
        [3.0, 0.03, 0.4],
        [4.0, 0.7, 0.22],
        [10.0, 0.5, 0.07],
        [19.3, 0.25, 0.025],
    ],
    ring: 1.5,
    mallet: [600.0, 3_200.0],
    tremolo: 0.0,
};

/// A plain bar, free at both ends: its modes stand as 3.011² : 5² : 7² : 9² : 11².
const GLOCKENSPIEL: Recipe = Recipe {
    modes: &[
        [1.0, 1.0, 1.0],
        [2.756, 0.45, 0.25],
        [5.404, 0.45, 0.12],
        [8.933, 0.4, 0.07],
        [13.34, 0.3, 0.04],
    ],
    ring: 5.0,
    mallet: [2_500.0, 10_000.0],
    tremolo: 0.0,
};

/// One way in which a bar vibrates: `amplitude · e^(−decay·n) · sin(turn·n)` at frame `n`.
pub(crate) struct Mode {
    pub hertz: f64,
    pub amplitude: f64,
    /// Per frame.
    pub decay: f64,
    /// Radians a frame.
    pub turn: f64,
    /// One block of the decaying cosine and sine. Any later block is a blend of the two.
    pub waves: [[f32; BLOCK]; 2],
}

impl Mode {
    fn new(hertz: f64, amplitude: f64, ring: f64) -> Self {
        let (decay, turn) = (decay_rate(ring) / RATE, TAU * hertz / RATE);
        let wave = |shape: fn(f64) -> f64| {
            std::array::from_fn(|n| ((-decay * n as f64).exp() * shape(turn * n as f64)) as f32)
        };
        Self { hertz, amplitude, decay, turn, waves: [wave(f64::cos), wave(f64::sin)] }
    }
}

/// An instrument: a bar for every MIDI pitch, in equal temperament with A at 440 Hz.
pub(crate) struct Bars {
    recipe: &'static Recipe,
    bars: Vec<Vec<Mode>>,
}

impl Bars {
    pub fn of(instrument: Instrument) -> Self {
        let recipe = match instrument {
            Instrument::Marimba => &MARIMBA,
            Instrument::Glockenspiel => &GLOCKENSPIEL,
            _ => &VIBRAPHONE,
        };
        Self { recipe, bars: (0..128).map(|pitch| bar(recipe, pitch)).collect() }
    }

    /// The modes of a pitch's bar, fundamental first.
    pub fn modes(&self, pitch: u8) -> &[Mode] {
        self.bars.get(usize::from(pitch)).map_or(&[], Vec::as_slice)
    }

    /// The hertz above which a strike of this force excites little. A harder strike squashes the
    /// mallet and is over sooner, which is why louder is brighter.
    pub fn mallet(&self, force: f64) -> f64 {
        let [soft, hard] = self.recipe.mallet;
        soft * (hard / soft).powf(force)
    }

    pub fn tremolo(&self) -> f64 {
        self.recipe.tremolo
    }

    /// Seconds in which a pitch's fundamental loses 60 dB if nothing damps it.
    pub fn ring(&self, pitch: u8) -> f64 {
        ring(self.recipe, hertz(pitch))
    }
}

pub(crate) fn hertz(pitch: u8) -> f64 {
    440.0 * ((f64::from(pitch) - 69.0) / 12.0).exp2()
}

/// Higher bars die sooner. The lowest are held back, or the pedal would turn them to mud.
fn ring(recipe: &Recipe, fundamental: f64) -> f64 {
    recipe.ring * (MIDDLE_C / fundamental).sqrt().min(1.2)
}

fn bar(recipe: &Recipe, pitch: u8) -> Vec<Mode> {
    let fundamental = hertz(pitch);
    // A bass fundamental uses up headroom and is lost on a small loudspeaker, so the overtones
    // carry the note. At the top, where the ear is keenest, the whole bar is eased off.
    let bass = (fundamental / MIDDLE_C).min(1.0).powf(0.25);
    let treble = (2.0 * MIDDLE_C / fundamental).min(1.0).powf(0.2);
    (recipe.modes.iter())
        .filter(|[ratio, ..]| ratio * fundamental < HIGHEST_MODE)
        .map(|&[ratio, amplitude, share]| {
            let weight = if ratio == 1.0 { bass } else { 1.0 };
            Mode::new(
                ratio * fundamental,
                amplitude * weight * treble,
                share * ring(recipe, fundamental),
            )
        })
        .collect()
}
