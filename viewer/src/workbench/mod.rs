//! The picture and the controls of the colliding blocks.
