//! How much an error in each flight is magnified by all that follows it.
//!
//! An error `δ` in a flight displaces later flights, of its own marble and of those that it hits.
//! The sum of their squares, in radii and unit speeds, is `δᵀ·G·δ`. If a bounce turns `δ` into `A·δ`,
//! the flight before it gains `Aᵀ·G·A`, so one sweep from the last bounce to the first finds every `G`.

use nalgebra::{Matrix4, Vector4};
use retrograde_core::Physics;

use crate::refine::least_correction::{first_flights, tangent_map};
use crate::refine::path::{ContactPath, Start, lawful_bounce};

/// `G`, as `form` × 2^`twos`. It soon passes the largest float.
#[derive(Clone, Copy)]
struct Magnification {
    form: Matrix4<f64>,
    twos: i32,
}

impl Magnification {
    /// Adds what comes of `later`, through a bounce whose tangent map is `map`.
    fn gain(&mut self, later: Self, map: &Matrix4<f64>) {
        let twos = self.twos.max(later.twos);
        let sum = self.form * libm::ldexp(1.0, self.twos - twos)
            + map.tr_mul(&(later.form * map)) * libm::ldexp(1.0, later.twos - twos);
        let size = libm::frexp(sum.trace()).1;
        *self = Self { form: sum * libm::ldexp(1.0, -size), twos: twos + size };
    }

    fn doublings(&self) -> [isize; 4] {
        // Less than this is lost in the rounding of the largest entry.
        let least = self.form.trace() * f64::EPSILON;
        let squared = |part: usize| libm::frexp(self.form[(part, part)].max(least)).1 + self.twos;
        [0, 1, 2, 3].map(|part| squared(part) as isize / 2)
    }
}

/// For each flight, path by path, how often an error in its x, its y and those of its velocity is
/// doubled. `None` if a bounce is too far from the law.
pub(super) fn doublings(paths: &[ContactPath], physics: &Physics) -> Option<Vec<[isize; 4]>> {
    let firsts = first_flights(paths);
    let [length, speed] = [physics.marble_radius, physics.unit_speed()].map(|it| (it * it).recip());
    let form = Matrix4::from_diagonal(&Vector4::new(length, length, speed, speed));
    let mut all = vec![Magnification { form, twos: 0 }; firsts[paths.len()]];
    let time = |(marble, index): (usize, usize)| paths[marble].flights[index].time;
    let of_path = |marble: usize| (1..paths[marble].flights.len()).map(move |at| (marble, at));
    let mut bounces: Vec<_> = (0..paths.len()).flat_map(of_path).collect();
    bounces.sort_by(|&a, &b| time(a).total_cmp(&time(b)));
    for &(marble, index) in bounces.iter().rev() {
        let touch = lawful_bounce(paths, (marble, index), physics)?.touch;
        let later = all[firsts[marble] + index];
        let mut pass_back = |(to, flight): (usize, usize)| {
            let span = time((marble, index)) - time((to, flight));
            all[firsts[to] + flight].gain(later, &tangent_map(&touch, to == marble, (span, 0.0)));
        };
        pass_back((marble, index - 1));
        if let Start::Marble { other, flight } = paths[marble].starts[index] {
            pass_back((other, flight - 1));
        }
    }
    Some(all.iter().map(Magnification::doublings).collect())
}
