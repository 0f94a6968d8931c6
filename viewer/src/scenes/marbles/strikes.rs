//! When each target is struck, and how brightly it then shines.

use retrograde_core::Take;
use retrograde_show::Score;

use crate::draw::Rgba;

/// The least time for which a key stays down, in seconds, so that the shortest note is seen.
const SHORTEST_HOLD: f64 = 0.09;
/// How long a key takes to rise and go dark, in seconds.
const RELEASE: f64 = 0.22;
/// How long the flare of the strike itself lasts, in seconds.
const FLARE: f64 = 0.4;

struct Strike {
    time: f64,
    /// When the key is let go.
    until: f64,
    colour: Rgba,
    /// From 0 to 1.
    loudness: f64,
}

/// The light of a struck target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Light {
    pub colour: Rgba,
    /// 1 while the note is held, then falling to 0.
    pub held: f64,
    /// Near 1 at a loud strike, and soon 0.
    pub flare: f64,
}

/// Every strike, by target and in order of time.
pub(super) struct Strikes(Vec<Vec<Strike>>);

impl Strikes {
    pub fn new(take: &Take, score: &Score) -> Self {
        let mut by_target: Vec<Vec<Strike>> = take.targets.iter().map(|_| Vec::new()).collect();
        for marble in &take.marbles {
            let note = marble.goal.and_then(|goal| score.notes.get(goal));
            if let Some(strikes) = by_target.get_mut(marble.target) {
                strikes.push(Strike {
                    time: marble.arrival,
                    until: marble.arrival + note.map_or(0.0, |note| note.length).max(SHORTEST_HOLD),
                    colour: Rgba::opaque(marble.colour),
                    loudness: note.map_or(0.6, |note| f64::from(note.velocity) / 127.0),
                });
            }
        }
        for strikes in &mut by_target {
            strikes.sort_by(|one, other| one.time.total_cmp(&other.time));
            // A short note inside a longer one on the same key does not lift it.
            for next in 1..strikes.len() {
                strikes[next].until = strikes[next].until.max(strikes[next - 1].until);
            }
        }
        Self(by_target)
    }

    /// The light of a target at `time`, if it has any.
    pub fn light(&self, target: usize, time: f64) -> Option<Light> {
        let strikes = self.0.get(target)?;
        let strike = strikes[..strikes.partition_point(|strike| strike.time <= time)].last()?;
        let held = super::dying(time - strike.until, RELEASE);
        let flare = super::dying(time - strike.time, FLARE) * (0.55 + 0.45 * strike.loudness);
        (held > 0.0 || flare > 0.0).then_some(Light { colour: strike.colour, held, flare })
    }
}
