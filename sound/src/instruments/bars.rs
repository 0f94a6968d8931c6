//! The instruments of struck bars.

use std::f64::consts::FRAC_PI_2;

use retrograde_show::output::Instrument;

use super::modes::{Damper, MIDDLE_C, Mode, Struck, hertz, presence};

/// The mallet's contact, in cycles of the highest frequency that it excites well.
const CONTACT_CYCLES: f64 = 2.0;

/// Seconds in which the damper takes 60 dB off a bar.
const DAMPED_RING: f64 = 0.55;

/// The fewest cycles in which it can do so. A low bar is heavy, and stopped sooner it would have
/// no clear pitch.
const DAMPED_CYCLES: f64 = 45.0;

/// The octaves and fifths that double a bass note where a phone can play them. No real bar has
/// them all, and no real bar goes as low as a piano.
const DOUBLINGS: [f64; 9] = [2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0];
/// Their amplitude together, beside the fundamental's, and their ring as a share of its ring.
const DOUBLED: f64 = 0.62;
const DOUBLED_RING: f64 = 0.7;

/// What tells one instrument from another.
pub(super) struct Recipe {
    /// Each mode's frequency, amplitude and ring, as shares of the fundamental's.
    modes: &'static [[f64; 3]],
    /// Seconds in which middle C's fundamental loses 60 dB.
    ring: f64,
    /// Hertz above which the mallet excites little, at the softest strike and at the hardest.
    mallet: [f64; 2],
    /// The depth of the tremolo.
    pub tremolo: f64,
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

impl Recipe {
    /// `None` for an instrument that has no bars.
    pub fn of(instrument: Instrument) -> Option<&'static Self> {
        match instrument {
            Instrument::Vibraphone => Some(&VIBRAPHONE),
            Instrument::Marimba => Some(&MARIMBA),
            Instrument::Glockenspiel => Some(&GLOCKENSPIEL),
            _ => None,
        }
    }

    pub fn strike(&self, pitch: u8, force: f64) -> Struck {
        let fundamental = hertz(pitch);
        // A harder strike squashes the mallet and is over sooner, which is why louder is brighter.
        let [soft, hard] = self.mallet;
        let mallet = soft * (hard / soft).powf(force);
        let excitation = |ratio: f64| (1.0 + (ratio * fundamental / mallet).powi(2)).recip();
        // Higher bars die sooner. The lowest are held back, or the pedal would turn them to mud.
        let ring = self.ring * (MIDDLE_C / fundamental).sqrt().min(1.2);
        // A bass fundamental uses up headroom, so the overtones carry the note. At the top, where
        // the ear is keenest, the whole bar is eased off.
        let bass = (fundamental / MIDDLE_C).min(1.0).powf(0.25);
        let treble = (2.0 * MIDDLE_C / fundamental).min(1.0).powf(0.2);
        let mode = |[ratio, amplitude, share]: [f64; 3]| Mode {
            hertz: ratio * fundamental,
            amplitude: amplitude * treble * excitation(ratio) / excitation(1.0)
                * if ratio == 1.0 { bass } else { 1.0 },
            ring: share * ring,
            phase: 0.0,
        };
        let own = self.modes.iter().copied().map(mode);
        // A quarter turn from the bar's own modes, they add power to those and not amplitude.
        let doubled =
            doublings(fundamental).map(|doubling| Mode { phase: FRAC_PI_2, ..mode(doubling) });
        Struck { modes: own.chain(doubled).collect(), attack: CONTACT_CYCLES / mallet }
    }
}

/// Modes like a recipe's, which come in over the octave below G4.
fn doublings(fundamental: f64) -> impl Iterator<Item = [f64; 3]> {
    let depth = (1.5 * MIDDLE_C / fundamental).log2().clamp(0.0, 1.0);
    let weights = DOUBLINGS.map(|ratio| presence(ratio * fundamental));
    let total = weights.iter().map(|weight| weight * weight).sum::<f64>().sqrt();
    (DOUBLINGS.into_iter().zip(weights))
        .map(move |(ratio, weight)| [ratio, DOUBLED * depth * weight / total, DOUBLED_RING])
}

pub(super) fn damper(pitch: u8) -> Damper {
    Damper { ring: DAMPED_RING.max(DAMPED_CYCLES / hertz(pitch)), grip: 0.0 }
}
