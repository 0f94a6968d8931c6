//! Runs that are not searched for, to set beside those that are.

pub(crate) mod dropped;
pub(crate) mod naive;
pub(crate) mod swarm;
