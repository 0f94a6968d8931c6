//! What one strike of each built-in instrument sounds like, as a sum of decaying sines.

mod bars;
mod modes;
mod piano;

use retrograde_show::output::Instrument;

pub(crate) use modes::{Damper, Mode, Struck};

/// Hertz above which a mode is left out: nobody hears it, and higher ones would alias.
const HIGHEST_MODE: f64 = 18_000.0;

/// A strike of a key with a force from 0 to 1.
pub(crate) fn strike(instrument: Instrument, pitch: u8, force: f64) -> Struck {
    let mut struck = match bars::Recipe::of(instrument) {
        Some(recipe) => recipe.strike(pitch, force),
        None => piano::strike(pitch, force),
    };
    struck.modes.retain(|mode| mode.hertz < HIGHEST_MODE);
    struck
}

pub(crate) fn damper(instrument: Instrument, pitch: u8) -> Damper {
    bars::Recipe::of(instrument).map_or_else(|| piano::damper(pitch), |_| bars::damper(pitch))
}

/// The depth of an instrument's tremolo.
pub(crate) fn tremolo(instrument: Instrument) -> f64 {
    bars::Recipe::of(instrument).map_or(0.0, |recipe| recipe.tremolo)
}

/// The instrument that best stands for a General MIDI program.
pub(crate) fn for_program(program: u8) -> Instrument {
    match program {
        // Celesta, glockenspiel, music box; tubular bells; tinkle bell.
        8..=10 | 14 | 112 => Instrument::Glockenspiel,
        11 => Instrument::Vibraphone,
        // Marimba, xylophone; kalimba; steel drums.
        12 | 13 | 108 | 114 => Instrument::Marimba,
        _ => Instrument::Piano,
    }
}

/// General MIDI's program for an instrument.
pub(crate) fn program_of(instrument: Instrument) -> u8 {
    match instrument {
        Instrument::Glockenspiel => 9,
        Instrument::Vibraphone => 11,
        Instrument::Marimba => 12,
        _ => 0,
    }
}
