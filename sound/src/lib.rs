//! The synthesizer of Retrograde.
