//! From paths that nearly obey the laws to paths that do.

mod cholesky;
pub(crate) mod least_correction;
pub(crate) mod path;
mod straighten;

pub(crate) use straighten::{straighten, straighten_all};
