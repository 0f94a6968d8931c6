//! Why a take has no proof.

use retrograde_core::precise::MOST_DIGITS;
use retrograde_core::{Fault, TakeError};

/// Why a take has no proof.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message documents its variant.
pub enum ProofError {
    #[error(
        "these marbles are left to chance or run backwards, so there is no ending to prove: use the method Splice or Samples, with no nudge"
    )]
    NotAimed,
    #[error("a swarm needs no proof: it is already run there and back in long numbers")]
    Swarm,
    #[error("only a swarm, or a box that turns round, can be spoiled at its turn, and only once")]
    NoTurn,
    #[error("even {MOST_DIGITS} digits do not bring these marbles home: solve a shorter scene")]
    NoReturn,
    #[error(
        "a proof's marbles all leave at one floor, so its targets must be level: give them one height"
    )]
    RaisedTargets,
    #[error(transparent)]
    Malformed(#[from] TakeError),
    #[error("only a lawful take can be proved, and in this one {0}: solve the scene again")]
    Unlawful(Fault),
    #[error(
        "the take is too loose to refine: its bounces are up to {error:.1e} from the law, and the exact paths beside them hit other things; solve the scene with a tolerance of 1e-9"
    )]
    TooLoose { error: f64 },
    #[error(
        "{} marbles graze something that their exact paths hit, or miss: solve the scene with another seed",
        marbles.len()
    )]
    Grazed {
        /// Their indexes in the take.
        marbles: Vec<usize>,
    },
    #[error(
        "its bounces magnify an error so much that a proof needs {digits} digits, past the limit of {MOST_DIGITS}: ask for fewer collisions, or prove a shorter clip"
    )]
    TooManyDigits { digits: u32 },
    #[error(
        "these marbles are left to chance or land at different heights, so they have no exact releases, and rounding would swamp so small a nudge: use one of {least:e} or more"
    )]
    NudgeTooSmall { least: f64 },
    #[error("the proof was cancelled")]
    Cancelled,
}
