//! The keyframes of one property of one node. Between two keys, the value changes at an even pace.
//!
//! A parabola is exactly a cubic spline, but Blender's importer drops a spline's tangents. So there is
//! a key at each frame and at each bounce.

#[derive(Clone, Debug, Default)]
pub(crate) struct Track<const N: usize> {
    pub(super) times: Vec<f32>,
    pub(super) values: Vec<[f32; N]>,
}

impl<const N: usize> Track<N> {
    /// A value that never changes.
    pub fn still(value: impl Into<[f64; N]>) -> Self {
        let mut track = Self::default();
        track.push(0.0, value);
        track
    }

    /// Adds a key. One at the time of the last replaces that, and a value that stands still takes
    /// only two.
    pub fn push(&mut self, time: f64, value: impl Into<[f64; N]>) {
        let (time, value) = (time as f32, value.into().map(|part| part as f32));
        let is_repeat = self.values.last_chunk().is_some_and(|&last| last == [value; 2]);
        if is_repeat || self.times.last().is_some_and(|&last| last >= time) {
            self.times.pop();
            self.values.pop();
        }
        self.times.push(time);
        self.values.push(value);
    }

    pub(super) fn moves(&self) -> bool {
        self.values.windows(2).any(|pair| pair[0] != pair[1])
    }
}
