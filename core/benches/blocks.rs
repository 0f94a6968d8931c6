//! Benchmarks of the colliding blocks.

fn main() {
    divan::main();
}
