//! Boards of any shape: pegs, fields of pegs, walls and spouts on a page.
//!
//! A [`Design`] is drawn in units of its own, with the origin at the lower left of its page and y up.
//! [`Design::plan`] works out every peg and wall, and [`Plan::parts`] scales those to an ending.
//!
//! ```
//! use retrograde_core::design::{Design, Field, Pattern, Shape};
//!
//! let plan = Design::new(100.0, 60.0)
//!     .spout([50.0, 58.0], 4.0)
//!     .peg([50.0, 30.0], 5.0)
//!     .ramp([0.0, 20.0], [12.0, 8.0])
//!     .field(Field::new(Shape::rectangle([0.0, 4.0], [100.0, 52.0])).pattern(Pattern::Rings))
//!     .plan()?;
//! assert!(plan.pegs().len() > 100);
//!
//! // The same board over 50 units of keys that start at x = 10.
//! let parts = plan.parts(10.0, 60.0, 0.0);
//! assert_eq!(parts.pegs[0].centre, retrograde_core::Vec2::new(35.0, 15.0));
//! # Ok::<(), retrograde_core::design::DesignError>(())
//! ```

mod builder;
mod field;
mod gaps;
mod plan;
mod shape;
mod space;

pub use builder::Design;
use builder::Part;
pub use field::{Field, Pattern};
pub use gaps::widest_marble;
pub use plan::{DesignError, MOST_PARTS, MOST_SEGMENTS, Plan};
pub use shape::{Shape, direction};
