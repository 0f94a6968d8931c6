//! How usual each state is for a falling marble as it leaves a peg or a wall.
//!
//! Going back, every bounce adds energy, and a marble that does not spend it on climbing is soon
//! too fast to have come from any release. The tables tell so several bounces before that shows.
//! A fine one holds for the whole board. A coarse one for each region says how that differs: near a
//! spout, for one, marbles come from only one side.

use retrograde_core::Vec2;

use crate::trace::traced_flight::rough_log2;
use crate::tuning::{FASTEST_CONTACT, LOCAL_PRIOR};

/// Cells across the angle round a peg, the closing speed and the sliding speed.
const FINE: [usize; 3] = [12, 20, 40];
const COARSE: [usize; 3] = [4, 7, 10];

/// The coarse cells of a region: those of the left side of a peg, and those of the right.
const IN_REGION: usize = 2 * COARSE[0] * COARSE[1] * COARSE[2];

/// A contact in backward time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    /// The number of the region that it is in.
    pub region: usize,
    /// The normal of the peg or the wall.
    pub normal: Vec2,
    /// The velocity that closes on it, over the usual speed in that region.
    pub closing: Vec2,
}

impl Contact {
    /// Its fine cell, which its mirror image shares, and its coarse cell.
    #[inline]
    fn cells(&self) -> Option<(usize, usize)> {
        let (normal, closing) = (self.normal, self.closing / FASTEST_CONTACT);
        let sideways = normal.x.abs() / (normal.x.abs() + normal.y.abs());
        let round = 0.5 * if normal.y < 0.0 { 2.0 - sideways } else { sideways };
        let inward = -closing.dot(&normal);
        let sliding = closing.perp(&normal) * normal.x.signum();
        let along =
            |share: f64, cells: usize| ((share * cells as f64) as u32 as usize).min(cells - 1);
        let cell = |[rounds, inwards, slides]: [usize; 3]| {
            (along(round, rounds) * inwards + along(inward, inwards)) * slides
                + along(0.5 + 0.5 * sliding, slides)
        };
        (inward < 1.0 && sliding.abs() < 1.0)
            .then(|| (cell(FINE), 2 * cell(COARSE) + usize::from(normal.x < 0.0)))
    }
}

/// For each cell, `log2` of how densely falling marbles fill it. That is 0 for a usual contact.
#[derive(Debug)]
pub(crate) struct Viability {
    fine: Vec<f32>,
    local: Vec<f32>,
}

impl Viability {
    pub fn new(contacts: impl Iterator<Item = Contact>, regions: usize) -> Self {
        let mut fine = vec![0.0; FINE.iter().product()];
        let (mut coarse, mut local) = ([0.0; IN_REGION], vec![0.0_f32; regions * IN_REGION]);
        for contact in contacts {
            let Some((small, large)) = contact.cells() else { continue };
            fine[small] += 1.0;
            coarse[large] += 1.0;
            local[contact.region * IN_REGION + large] += 1.0;
        }
        let all = coarse.iter().sum::<f64>().max(1.0);
        for counts in local.chunks_mut(IN_REGION) {
            let share = f64::from(counts.iter().sum::<f32>()) / all;
            for (count, usual) in counts.iter_mut().zip(coarse) {
                *count =
                    rough_log2((f64::from(*count) + LOCAL_PRIOR) / (usual * share + LOCAL_PRIOR))
                        as f32;
            }
        }
        Self { fine: densities(&fine), local }
    }

    /// `log2` of how usual a contact is.
    #[inline]
    pub fn of(&self, contact: &Contact) -> f64 {
        contact.cells().map_or(f64::NEG_INFINITY, |(fine, coarse)| {
            (self.fine[fine] + self.local[contact.region * IN_REGION + coarse]).into()
        })
    }
}

/// The fine table, from the contacts in each of its cells.
fn densities(counts: &[f64]) -> Vec<f32> {
    /// The weight of each neighbouring cell, which smooths the thin fringe.
    const SPILL: f64 = 0.15;
    let density = |cell: usize| {
        let steps = [1, FINE[2], FINE[2] * FINE[1]].into_iter().zip([FINE[2], FINE[1], FINE[0]]);
        let beside = steps.flat_map(|(step, cells)| {
            let line = cell / step % cells;
            [(line > 0).then(|| cell - step), (line + 1 < cells).then(|| cell + step)]
        });
        let count = counts[cell] + SPILL * beside.flatten().map(|cell| counts[cell]).sum::<f64>();
        // Marbles that close faster make more contacts, without being any denser.
        rough_log2(count / ((cell / FINE[2] % FINE[1]) as f64 + 0.5))
    };
    let densities: Vec<_> = (0..counts.len()).map(density).collect();
    let sum: f64 = densities.iter().zip(counts).map(|(density, count)| density * count).sum();
    let usual = sum / counts.iter().sum::<f64>().max(1.0);
    densities.into_iter().map(|density| (density - usual) as f32).collect()
}
