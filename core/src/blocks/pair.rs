//! One value for each block.

/// One value for each block. The names follow the usual set-up, but either may be the heavier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pair<T> {
    /// The block next to the wall.
    pub small: T,
    /// The block further out.
    pub large: T,
}

impl<T> Pair<T> {
    /// The small block's value, then the large block's.
    pub const fn new(small: T, large: T) -> Self {
        Self { small, large }
    }

    /// Applies `change` to both values.
    pub fn map<U>(&self, change: impl Fn(&T) -> U) -> Pair<U> {
        Pair::new(change(&self.small), change(&self.large))
    }

    /// Combines each value with the same block's value in `other`.
    pub(super) fn zip<U, V>(&self, other: &Pair<U>, combine: impl Fn(&T, &U) -> V) -> Pair<V> {
        Pair::new(combine(&self.small, &other.small), combine(&self.large, &other.large))
    }
}
