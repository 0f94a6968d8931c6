//! The piano: stiff strings, struck by a felt hammer, on a soundboard.

use std::f64::consts::PI;

use super::modes::{Damper, Mode, Struck, hertz, presence};
use crate::block::decay_rate;
use crate::resonator::noise;

/// The most partials of a string, and the hertz above which none is made.
const PARTIALS: u32 = 48;
const HIGHEST_PARTIAL: f64 = 10_000.0;

/// Where the hammer strikes, as a share of the string. Partials with a node there are weak.
const STRIKING_POINT: f64 = 0.122;
/// How much of those is left, since a hammer is not a point.
const NODE_DEPTH: f64 = 0.25;

/// Hertz above which the hammer excites little, at the softest strike and at the hardest. Felt
/// stiffens as it is squashed, which is why louder is brighter.
const HAMMER: [f64; 2] = [380.0, 1_900.0];

/// Decibels by which the soundboard's own resonances typically raise or lower a partial.
const UNEVENNESS: f64 = 2.0;

/// The partials whose strings are heard apart, and the lowest key that has three strings.
const BEATING_PARTIALS: u32 = 10;
const THREE_STRINGS: u8 = 48;
/// Cents by which a tuner typically leaves the strings of a key apart.
const UNISON: f64 = 1.0;

/// The knock of the hammer through the soundboard: each mode's hertz and seconds to lose 60 dB.
const KNOCK: [[f64; 2]; 8] = [
    [104.0, 0.22],
    [171.0, 0.18],
    [263.0, 0.14],
    [409.0, 0.11],
    [647.0, 0.08],
    [1_010.0, 0.06],
    [1_630.0, 0.04],
    [2_710.0, 0.025],
];

/// The lowest key with no damper: F sharp 6.
const UNDAMPED: u8 = 90;

/// Seconds over which the keys are made equally loud.
const VOICING: f64 = 0.3;

pub(super) fn strike(pitch: u8, force: f64) -> Struck {
    let key = f64::from(pitch);
    let cutoff = HAMMER[0] * (HAMMER[1] / HAMMER[0]).powf(force);
    let hammer = |hertz: f64| (1.0 + (hertz / cutoff).powi(2)).recip();
    let mut modes = Vec::new();
    for partial in 1..=PARTIALS {
        let hertz = partial_hertz(pitch, partial);
        if partial > 1 && hertz > HIGHEST_PARTIAL {
            break;
        }
        let amplitude =
            string_shape(pitch, partial) * hammer(hertz) * radiated(pitch, partial, hertz);
        modes.extend(strings(pitch, partial, hertz, amplitude));
    }
    // The treble is eased off, since the ear is keenest there.
    let gain = (-(key - 76.0).max(0.0) / 30.0).exp2() / power(&modes).sqrt();
    modes.iter_mut().for_each(|mode| mode.amplitude *= gain);

    // The shorter the string, the more of the note is knock.
    let knock = 0.04 + 0.1 * ((key - 48.0) / 48.0).clamp(0.0, 1.0);
    modes.extend((0..).zip(KNOCK).map(|(index, [hertz, ring])| Mode {
        hertz: hertz * (1.0 + 0.04 * quirk(pitch, index, Quirk::Knock)),
        amplitude: knock * hammer(hertz),
        ring,
        phase: PI * f64::from(index % 2),
    }));
    // A bass hammer stays on the string for about 4 ms, and a treble one for 1.
    Struck { modes, attack: 0.004 * (-(key - 21.0) / 44.0).exp2() }
}

pub(super) fn damper(pitch: u8) -> Damper {
    if pitch >= UNDAMPED {
        return Damper { ring: f64::INFINITY, grip: 0.0 };
    }
    // A heavy string takes longer to stop.
    Damper { ring: 0.6 + 0.5 * ((60.0 - f64::from(pitch)) / 36.0).max(0.0), grip: 0.004 }
}

/// A stiff string's partials are stretched: `f(n) ∝ n · √(1 + B·n²)`. `B` grows up the keyboard as
/// the strings shorten, and again in the lowest, which are thick. The first partial is kept in
/// equal temperament, so that the piano is in tune with any backing.
fn partial_hertz(pitch: u8, partial: u32) -> f64 {
    let (key, n) = (f64::from(pitch), f64::from(partial));
    let stiffness = 2.7e-4 * ((key - 60.0) / 9.0).exp2() + 1.0e-4 * ((21.0 - key) / 12.0).exp2();
    hertz(pitch) * n * ((1.0 + stiffness * n * n) / (1.0 + stiffness)).sqrt()
}

/// How much of a partial a blow at the striking point starts. A treble hammer outweighs its string
/// and smothers the upper ones.
fn string_shape(pitch: u8, partial: u32) -> f64 {
    let n = f64::from(partial);
    let smothering = ((f64::from(pitch) - 52.0) / 20.0).max(0.0);
    (PI * STRIKING_POINT * n).sin().hypot(NODE_DEPTH) * n.powf(-1.0 - smothering)
}

/// How well the soundboard passes a partial on. It favours the overtones of a bass note.
fn radiated(pitch: u8, partial: u32, hertz: f64) -> f64 {
    let depth = ((57.0 - f64::from(pitch)) / 24.0).clamp(0.0, 1.0);
    let uneven = if partial > 2 { UNEVENNESS * quirk(pitch, partial, Quirk::Board) } else { 0.0 };
    (1.0 + 2.0 * depth * presence(hertz)) * 10.0_f64.powf(uneven / 20.0)
}

/// The modes of one partial. At first a key's strings swing together, pull hard on the bridge and
/// soon lose their energy: the prompt sound. Slightly mistuned, they drift out of step, and what is
/// left rings on and beats: the aftersound.
fn strings(pitch: u8, partial: u32, hertz: f64, amplitude: f64) -> impl Iterator<Item = Mode> {
    let key = f64::from(pitch);
    // All in decibels a second. Air and the wire's own friction take the treble first.
    let friction = 2.2 * (hertz / 1_000.0).powf(1.5);
    let coupling = (0.2 * quirk(pitch, partial, Quirk::Bridge)).exp2();
    let prompt = 7.5 * ((key - 24.0) / 24.0).exp2() * coupling + friction;
    let after = 3.2 * ((key - 40.0) / 32.0).exp2() + friction;
    // Partials that all began in step would add up to a click.
    let phase = if partial > 1 { PI * quirk(pitch, partial, Quirk::Phase) } else { 0.0 };
    let mode = move |cents: f64, share: f64, loss: f64| Mode {
        hertz: hertz * (cents / 1_200.0).exp2(),
        amplitude: amplitude * share,
        ring: 60.0 / loss,
        phase,
    };
    let apart = UNISON * (1.0 + 0.3 * quirk(pitch, partial, Quirk::Unison));
    let modes = match partial {
        _ if partial > BEATING_PARTIALS => {
            [Some(mode(0.0, 1.0, prompt.midpoint(after))), None, None]
        }
        _ => [
            Some(mode(0.0, 0.76, prompt)),
            Some(mode(apart, 0.18, after)),
            (pitch >= THREE_STRINGS).then(|| mode(-0.8 * apart, 0.06, after)),
        ],
    };
    modes.into_iter().flatten()
}

/// The mean square of some modes over the first moments, beside that of a steady sine of 1.
fn power(modes: &[Mode]) -> f64 {
    let of_mode = |mode: &Mode| {
        let lost = 2.0 * decay_rate(mode.ring) * VOICING;
        mode.amplitude.powi(2) * -(-lost).exp_m1() / lost
    };
    modes.iter().map(of_mode).sum()
}

/// The ways in which each key and partial differ from their neighbours.
#[derive(Clone, Copy)]
enum Quirk {
    Board,
    Bridge,
    Knock,
    Phase,
    Unison,
}

/// A fixed number with a mean of 0 and a mean square of 1.
fn quirk(pitch: u8, index: u32, kind: Quirk) -> f64 {
    noise((kind as u64) << 16 | u64::from(pitch) << 8 | u64::from(index)).into()
}
