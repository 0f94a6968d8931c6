//! A sparse, symmetric, positive definite matrix of 4 by 4 blocks, factored so that it can be solved.
//!
//! Eliminating an unknown joins all its neighbours to each other, so the one with the fewest goes
//! first. The flights between two collisions then cost nothing, and only the collisions fill in.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use nalgebra::{Matrix4, Vector4};
use wide::f64x4;

pub(crate) type Block = Matrix4<f64>;

/// `left · right`, a column at a time with vector instructions. No step is fused or reordered, so every
/// processor rounds alike.
#[inline(always)]
pub(super) fn product(left: &Block, right: &Block) -> Block {
    let [a, b, c, d] = left.data.0.map(f64x4::from);
    let column = |&[w, x, y, z]: &[f64; 4]| (a * w + b * x + c * y + d * z).to_array();
    let [one, two, three, four] = &right.data.0;
    Block::from([column(one), column(two), column(three), column(four)])
}

/// The share of itself that is added to the diagonal. Rounding then cannot make a pivot negative,
/// and whoever repeats a solve on what is left over makes up the difference.
const DAMPING: f64 = 1e-14;

/// The factor `L`, where the matrix is `L·Lᵀ`, by columns in their order of elimination.
pub(super) struct Cholesky {
    /// Each unknown's place in that order.
    places: Vec<usize>,
    /// The inverse of each diagonal block.
    pivots: Vec<Block>,
    /// Column `c` has `blocks[starts[c]..starts[c + 1]]`, in the same stretch of `rows`.
    starts: Vec<usize>,
    rows: Vec<usize>,
    blocks: Vec<Block>,
}

/// The unknowns in order of elimination, each with its neighbours at that moment.
fn eliminate(mut neighbours: Vec<Vec<usize>>) -> Vec<(usize, Vec<usize>)> {
    let degrees =
        neighbours.iter().enumerate().map(|(unknown, list)| Reverse((list.len(), unknown)));
    let mut waiting: BinaryHeap<_> = degrees.collect();
    let (mut order, mut is_done) = (Vec::new(), vec![false; neighbours.len()]);
    // `seen[unknown]` is the number of the last list in which the unknown was found.
    let (mut seen, mut lists) = (vec![0_u64; neighbours.len()], 0);
    while let Some(Reverse((degree, unknown))) = waiting.pop() {
        if is_done[unknown] || degree != neighbours[unknown].len() {
            continue;
        }
        is_done[unknown] = true;
        let around = std::mem::take(&mut neighbours[unknown]);
        for &other in &around {
            let list = &mut neighbours[other];
            lists += 1;
            list.retain(|&known| known != unknown);
            list.iter().chain([&other]).for_each(|&known| seen[known] = lists);
            list.extend(around.iter().filter(|&&new| seen[new] != lists));
            waiting.push(Reverse((list.len(), other)));
        }
        order.push((unknown, around));
    }
    order
}

impl Cholesky {
    /// Factors the matrix with this `diagonal`, and with the sum of the `(row, column, block)` of
    /// `entries` off it. Each of those stands for its transpose too.
    pub fn new(diagonal: &[Block], entries: &[(usize, usize, Block)]) -> Option<Self> {
        let mut neighbours = vec![Vec::new(); diagonal.len()];
        for &(row, column, _) in entries {
            if !neighbours[row].contains(&column) {
                neighbours[row].push(column);
                neighbours[column].push(row);
            }
        }
        let order = eliminate(neighbours);
        let mut places = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, (unknown, _))| places[*unknown] = place);
        let (mut starts, mut rows) = (vec![0], Vec::new());
        for (_, around) in &order {
            let first = rows.len();
            rows.extend(around.iter().map(|&unknown| places[unknown]));
            rows[first..].sort_unstable();
            starts.push(rows.len());
        }
        let damped = |block: Block| block + Block::from_diagonal(&(block.diagonal() * DAMPING));
        let pivots = order.iter().map(|(unknown, _)| damped(diagonal[*unknown])).collect();
        let blocks = vec![Block::zeros(); rows.len()];
        let mut factor = Self { places, pivots, starts, rows, blocks };
        for &(row, column, block) in entries {
            let (row, column) = (factor.places[row], factor.places[column]);
            let (row, column, block) =
                if row > column { (row, column, block) } else { (column, row, block.transpose()) };
            let at = factor.rows[factor.column(column)].binary_search(&row).ok()?;
            factor.blocks[factor.starts[column] + at] += block;
        }
        (0..order.len()).try_for_each(|column| factor.factor(column))?;
        Some(factor)
    }

    fn column(&self, column: usize) -> std::ops::Range<usize> {
        self.starts[column]..self.starts[column + 1]
    }

    /// Finishes one column, and takes its share out of the later ones.
    fn factor(&mut self, column: usize) -> Option<()> {
        let pivot =
            self.pivots[column].cholesky()?.l().solve_lower_triangular(&Block::identity())?;
        self.pivots[column] = pivot;
        let own = self.column(column);
        let (done, later) = self.blocks.split_at_mut(own.end);
        done[own.clone()].iter_mut().for_each(|block| *block = product(block, &pivot.transpose()));
        for upper in own.clone() {
            let (target, turned) = (self.rows[upper], done[upper].transpose());
            self.pivots[target] -= product(&done[upper], &turned);
            let mut at = self.starts[target];
            for (block, row) in done[upper + 1..].iter().zip(&self.rows[upper + 1..]) {
                at += self.rows[at..].iter().position(|other| other == row)?;
                later[at - own.end] -= product(block, &turned);
            }
        }
        Some(())
    }

    /// The `x` for which the matrix times `x` is `right`.
    pub fn solve(&self, right: &[Vector4<f64>]) -> Vec<Vector4<f64>> {
        let mut values = vec![Vector4::zeros(); right.len()];
        self.places.iter().zip(right).for_each(|(&place, value)| values[place] = *value);
        for (column, pivot) in self.pivots.iter().enumerate() {
            let value = pivot * values[column];
            values[column] = value;
            self.column(column).for_each(|at| values[self.rows[at]] -= self.blocks[at] * value);
        }
        for (column, pivot) in self.pivots.iter().enumerate().rev() {
            let known =
                self.column(column).map(|at| self.blocks[at].tr_mul(&values[self.rows[at]]));
            values[column] = pivot.tr_mul(&(values[column] - known.sum::<Vector4<f64>>()));
        }
        self.places.iter().map(|&place| values[place]).collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::random::{Purpose, stream};

    #[test]
    fn a_solution_gives_back_its_right_side() {
        let mut random = stream(1, Purpose::Sample, 0, 0);
        let mut entries = Vec::new();
        for _ in 0..150 {
            let row = random.random_range(0..60);
            let column = (row + random.random_range(1..60)) % 60;
            entries.push((row, column, Block::from_fn(|_, _| random.random_range(-1.0..1.0))));
        }
        let diagonal = vec![Block::identity() * 40.0; 60];
        let right: Vec<_> = (0..60).map(|_| Vector4::from_fn(|_, _| random.random())).collect();
        let x = Cholesky::new(&diagonal, &entries).unwrap().solve(&right);
        let mut product: Vec<_> = x.iter().map(|x| x * 40.0).collect();
        for (row, column, block) in entries {
            product[row] += block * x[column];
            product[column] += block.transpose() * x[row];
        }
        assert!(product.iter().zip(&right).all(|(a, b)| (a - b).norm() < 1e-12));
    }
}
