//! The few curves by which everything in the picture comes and goes, and its fixed randomness.

/// 1 until `age` is 0, then falling quickly and easing into 0 at `life`.
pub(super) fn dying(age: f64, life: f64) -> f64 {
    (1.0 - age / life).clamp(0.0, 1.0).powi(2)
}

/// 0 until `share` is 0, then easing up to 1 as it reaches 1.
pub(super) fn eased(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// A number from 0 to 1 that looks random, and is always the same for the same two numbers.
pub(super) fn scatter(one: u32, other: u32) -> f64 {
    // Multiplying by an odd number carries low bits up, and each shift carries high ones down.
    let mut bits = one.wrapping_mul(0x9e37_79b1) ^ other.wrapping_add(1).wrapping_mul(0x85eb_ca6b);
    bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ bits >> 12).wrapping_mul(0x297a_2d39);
    f64::from(bits ^ bits >> 15) / f64::from(u32::MAX)
}
