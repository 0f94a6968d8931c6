//! Runs that are not searched for, to set beside those that are.

pub(crate) mod chance;
pub(crate) mod dropped;
pub(crate) mod expected;
pub(crate) mod ground;
pub(crate) mod landings;
pub(crate) mod naive;
pub(crate) mod nudged;
pub(crate) mod rewound;
pub(crate) mod swarm;
pub(crate) mod turned;
pub(crate) mod twins;
