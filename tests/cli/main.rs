//! End-to-end tests: the built command, driven as a user would drive it.

mod harness;
mod solve;
