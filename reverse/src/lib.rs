//! The solver of Retrograde.
