//! Two blocks and a wall, whose collisions count out π.
