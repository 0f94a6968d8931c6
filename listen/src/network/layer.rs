//! A convolution, which is all the work that the network does.

use fearless_simd::{Level, Simd, SimdBase, f32x8};

/// Columns in one vector.
const LANES: usize = 8;

/// Planes of equal size, one after the other and each row by row.
pub(super) struct Planes {
    pub rows: usize,
    pub columns: usize,
    pub values: Vec<f32>,
}

impl Planes {
    pub fn map(mut self, change: impl Fn(f32) -> f32) -> Self {
        self.values.iter_mut().for_each(|value| *value = change(*value));
        self
    }
}

pub(super) struct Layer {
    /// The planes that come out and that go in, and the rows and columns of the kernel.
    pub shape: [usize; 4],
    pub weights: Vec<f32>,
    /// One for each plane that comes out.
    pub biases: Vec<f32>,
}

/// The input, laid out so that the values which one weight meets along a row lie side by side.
struct Spread {
    values: Vec<f32>,
    /// From one row to the next.
    row_length: usize,
    /// Where each weight of a kernel meets the first of them.
    offsets: Vec<usize>,
}

impl Layer {
    /// Slides the kernels along each row by `stride`, with `padding` zeros at both of its ends.
    /// There are zeros above and below too, so that as many rows come out as go in.
    pub fn apply(&self, input: &Planes, stride: usize, padding: usize) -> Planes {
        let [planes, _, _, width] = self.shape;
        let columns = (input.columns + 2 * padding - width) / stride + 1;
        let mut output =
            Planes { rows: input.rows, columns, values: vec![0.0; planes * input.rows * columns] };
        // Eight or so sums at once keep a processor busy, and still fit its registers.
        let spread = self.spread(input, stride, padding, columns + 11 * LANES);
        fearless_simd::dispatch!(Level::new(), simd => match planes {
            1 => self.sum::<_, 1, 11>(simd, &spread, &mut output),
            _ if planes % 8 == 0 => self.sum::<_, 8, 1>(simd, &spread, &mut output),
            _ => self.sum::<_, 4, 2>(simd, &spread, &mut output),
        });
        output
    }

    /// Deals each row out into `stride` lines, which have room for so many `columns` of output.
    fn spread(&self, input: &Planes, stride: usize, padding: usize, columns: usize) -> Spread {
        let [_, planes, height, width] = self.shape;
        let line = columns + width / stride + 1;
        let (row_length, rows) = (stride * line, input.rows + height - 1);
        let place = |plane, row, column: usize| {
            (plane * rows + row) * row_length + column % stride * line + column / stride
        };
        let mut values = vec![0.0; planes * rows * row_length];
        for (index, row) in input.values.chunks(input.columns).enumerate() {
            for first in 0..stride.min(row.len()) {
                let start =
                    place(index / input.rows, index % input.rows + height / 2, first + padding);
                let dealt = row[first..].iter().step_by(stride);
                values[start..].iter_mut().zip(dealt).for_each(|(slot, &value)| *slot = value);
            }
        }
        let offset = |tap| place(tap / (height * width), tap / width % height, tap % width);
        Spread { values, row_length, offsets: (0..planes * height * width).map(offset).collect() }
    }

    /// Makes `PLANES` planes at a time, and `VECTORS` vectors of each. Every value is summed in the
    /// order of its weights, whatever the processor.
    #[inline(always)]
    fn sum<S: Simd, const PLANES: usize, const VECTORS: usize>(
        &self,
        simd: S,
        input: &Spread,
        output: &mut Planes,
    ) {
        let (taps, rows, columns) = (input.offsets.len(), output.rows, output.columns);
        for first in (0..self.shape[0]).step_by(PLANES) {
            let of_tap =
                |tap| std::array::from_fn(|plane| self.weights[(first + plane) * taps + tap]);
            let weights: Vec<[f32; PLANES]> = (0..taps).map(of_tap).collect();
            for row in 0..rows {
                for column in (0..columns).step_by(VECTORS * LANES) {
                    let values = &input.values[row * input.row_length + column..];
                    let mut sums = [[f32x8::splat(simd, 0.0); VECTORS]; PLANES];
                    for (&offset, weights) in input.offsets.iter().zip(&weights) {
                        let values = &values[offset..offset + VECTORS * LANES];
                        for vector in 0..VECTORS {
                            let values =
                                f32x8::from_slice(simd, &values[vector * LANES..][..LANES]);
                            for plane in 0..PLANES {
                                sums[plane][vector] += values * weights[plane];
                            }
                        }
                    }
                    for (plane, sums) in (first..).zip(sums) {
                        let sums = sums.map(<[f32; LANES]>::from);
                        let rest =
                            &mut output.values[(plane * rows + row) * columns..][column..columns];
                        for (slot, sum) in rest.iter_mut().zip(sums.as_flattened()) {
                            *slot = sum + self.biases[plane];
                        }
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layer_gives_what_the_definition_of_a_convolution_does() {
        let numbers =
            |count: usize| (0..count).map(|n| (n * n % 7) as f32 - 3.0).collect::<Vec<_>>();
        for (shape, stride, padding) in
            [([8, 2, 3, 5], 3, 1), ([1, 2, 5, 3], 1, 1), ([4, 2, 1, 8], 8, 0)]
        {
            let [planes, inputs, height, width] = shape;
            let layer =
                Layer { shape, weights: numbers(shape.iter().product()), biases: numbers(planes) };
            let input = Planes { rows: 4, columns: 100, values: numbers(inputs * 400) };
            let output = layer.apply(&input, stride, padding);
            assert_eq!(output.columns, (100 + 2 * padding - width) / stride + 1);
            for (index, &got) in output.values.iter().enumerate() {
                let (plane, row) = (index / output.columns / 4, index / output.columns % 4);
                let kernel = layer.weights.chunks(inputs * height * width).nth(plane).unwrap();
                let term = |(tap, weight): (usize, &f32)| {
                    let row = (row + tap / width % height).checked_sub(height / 2)?;
                    let column =
                        (index % output.columns * stride + tap % width).checked_sub(padding)?;
                    let place = tap / (height * width) * 400 + row * 100 + column;
                    (row < 4 && column < 100).then(|| weight * input.values[place])
                };
                let wanted: f32 = kernel.iter().enumerate().filter_map(term).sum();
                assert_eq!(got, wanted + layer.biases[plane], "{shape:?} at {index}");
            }
        }
    }
}
