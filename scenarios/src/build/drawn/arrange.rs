//! Makes a board of artwork, changing as little as lets marbles reach every target.
//!
//! The ways to do it are listed from the most faithful, and trial marbles are let fall through each
//! in turn. The first that serves every target is taken, or else the one that comes nearest.

use retrograde_core::design::{DesignError, Shape, widest_marble};
use retrograde_core::{BoardSpec, Ending, ROW_HEIGHT, Vec2};
use retrograde_show::layout::Layout;

use super::LEGIBLE_ON_ARTWORK;
use super::placing::Placing;
use super::sheet::{Obstacles, Paint, Pegging, Sheet};
use crate::build::fit::SPOUT_HEIGHT;
use crate::format::{Fills, OCTAVE};
use crate::import::artwork::Artwork;
use crate::import::board::DrawnBoard;
use crate::trial::Trial;

/// The radius of the largest marble, as a share of the board's width. A larger one would dwarf the
/// artwork, and leave room for too few pegs.
const LARGEST_MARBLE: f64 = 1.0 / 64.0;

/// The most of a board's width and of its height that artwork takes.
const ROOM: Vec2 = Vec2::new(0.84, 0.56);
/// The sizes at which solid artwork is tried, as shares of the largest. The narrower it is, the
/// sooner marbles spread out under it.
const SIZES: [f64; 4] = [1.0, 0.87, 0.75, 0.62];
/// The share of the spare height that lies under it.
const UNDER: f64 = 0.7;
/// The share of the height that is always left over it, where a title stands.
const TITLE_ROOM: f64 = 0.24;

/// The open air over the targets, and under a spout, in rows of pegs.
const FOOT_ROWS: f64 = 1.2;
const HEAD_ROWS: f64 = 1.0;
/// The least and the greatest height of a board that is fitted to a frame, as shares of its width.
const HEIGHTS: (f64, f64) = (0.35, 3.0);
/// The share of a frame that is left to a board over bins or a formation.
const OVER_SHAPES: f64 = 0.6;

/// The share of an even spread of marbles that every target must get, for the solver to have a
/// choice of ways there.
const ENOUGH: f64 = 0.12;
/// The pegs that a marble must hit, on average, for a way back to a spout to be found. Flat walls
/// do not spread marbles out, and so do not steer them.
const STEERING_HITS: f64 = 8.0;
/// How many times better than a more faithful board one must serve, if neither serves enough.
const WORTH_A_CHANGE: f64 = 1.5;

/// Where pegs are added, besides on filled shapes that are no obstacles.
#[derive(Clone, Copy, Debug, PartialEq)]
enum QuietPegs {
    Nowhere,
    /// Between the targets and the artwork's middle.
    Below,
    Everywhere,
}

/// One way to make a board.
#[derive(Clone, Copy, Debug)]
struct Arrangement {
    /// The artwork's size on a board that fits the frame, or `None` if its own page is the board.
    size: Option<f64>,
    obstacles: Obstacles,
    pegs: QuietPegs,
}

/// Why a drawing that was made to be a board is none.
#[derive(Debug, thiserror::Error)]
pub(super) enum PageError {
    #[error("at {place}, {error}")]
    Spout { place: String, error: DesignError },
    #[error("a shape or a spout in it needs {0}")]
    Shape(&'static str),
    #[error(transparent)]
    Design(DesignError),
}

/// The radius of the largest marble that suits some artwork in a frame of this shape, as a share of
/// the board's width.
pub(super) fn radius_share(artwork: &Artwork, frame: (u32, u32)) -> Result<f64, PageError> {
    if !artwork.is_board() {
        return Ok(LARGEST_MARBLE);
    }
    let mut sheet = Sheet::new(artwork.page, artwork.axes);
    sheet.place(artwork, Placing::shift(Vec2::zeros()), Obstacles::Strokes, 0.0);
    let plan = sheet.design().unchecked_plan().and_then(|plan| plan.check_spouts().map(|()| plan));
    let plan = plan.map_err(|error| match error {
        DesignError::LowSpout { at, .. } | DesignError::StraySpout { at, .. } => {
            PageError::Spout { place: artwork.axes.describe(at), error }
        }
        DesignError::BadPart { needs, .. } => PageError::Shape(needs),
        other => PageError::Design(other),
    })?;
    let (page, pegs) = (artwork.page, if artwork.is_pegboard { plan.pegs() } else { &[] });
    let by_gaps = 0.5 * widest_marble(pegs, &artwork.middle_lines, page) / page.x;
    let legible = legible_share(artwork, frame);
    // Between the lines of a mere drawing, a narrow gap need not be a way that marbles must take.
    let by_gaps = if artwork.is_pegboard { by_gaps } else { by_gaps.max(legible) };
    // From a spout all take the same few ways down, where only small ones can keep apart.
    let largest =
        if artwork.spouts.is_empty() { LARGEST_MARBLE } else { legible.min(LARGEST_MARBLE) };
    Ok(by_gaps.min(plan.headroom() / page.x).min(largest))
}

/// The radius of the smallest marble that is legible on the artwork's own page, as a share of its
/// width. A page that is taller than the frame's room for it is shown smaller.
fn legible_share(artwork: &Artwork, frame: (u32, u32)) -> f64 {
    let layout = Layout::new(frame, OCTAVE.into(), !artwork.spouts.is_empty());
    let top = artwork.spouts.iter().map(|(mouth, _)| mouth.y).reduce(f64::max);
    let keys = (layout.keys_bottom - layout.board_bottom) / layout.width;
    let height = top.unwrap_or(artwork.page.y) / artwork.page.x + keys;
    let shown_width = layout.width.min((layout.keys_bottom - layout.board_top) / height);
    0.5 * LEGIBLE_ON_ARTWORK * f64::from(frame.0.min(frame.1)) / shown_width
}

/// How well the worst served target of an ending is served. It is less than [`ENOUGH`] if there are
/// too few pegs to steer marbles by.
fn service(ending: &Ending) -> f64 {
    let trial = Trial::of(ending);
    let is_steerable = ending.board().spouts().is_empty() || trial.peg_hits() >= STEERING_HITS;
    trial.least_service().min(if is_steerable { 1.0 } else { 0.5 * ENOUGH })
}

/// Artwork, and all that its board must suit.
pub(super) struct Arranger<'a> {
    pub artwork: &'a Artwork,
    pub fills: Fills,
    pub ending: &'a Ending,
    /// The usual board for this ending, whose pegs are the model for those that are added.
    pub lattice: BoardSpec,
    /// The evenly spaced spouts that will be put over it.
    pub spouts: Option<usize>,
    pub frame: (u32, u32),
}

impl Arranger<'_> {
    /// The board, unless there is no room for any peg.
    pub fn board(&self) -> Option<DrawnBoard> {
        let mut best: Option<(f64, DrawnBoard)> = None;
        for arrangement in self.arrangements() {
            let sheet = self.sheet(arrangement);
            let Ok(plan) = sheet.design().plan() else { continue };
            let (left, right, floor) = self.ending.span();
            let ending = self.ending.clone().on(&plan.parts(left, right, floor));
            let ending = ending.and_then(|it| match self.spouts {
                Some(count) => it.with_spouts(count),
                None => Ok(it),
            });
            // What is wrong with an ending that cannot be built is said when it is built for good.
            let service = ending.map_or(0.0, |ending| service(&ending));
            if service >= ENOUGH {
                return Some(sheet.board(plan));
            }
            if best.as_ref().is_none_or(|&(best, _)| service > WORTH_A_CHANGE * best) {
                best = Some((service, sheet.board(plan)));
            }
        }
        best.map(|(_, board)| board)
    }

    /// The ways to make the board, from the most faithful.
    fn arrangements(&self) -> Vec<Arrangement> {
        use QuietPegs::{Below, Everywhere, Nowhere};
        let on_page = |obstacles| {
            [Nowhere, Everywhere].map(|pegs| Arrangement { size: None, obstacles, pegs })
        };
        let fitted = |size, obstacles, pegs| Arrangement { size: Some(size), obstacles, pegs };
        let solid =
            SIZES.map(|size| [Below, Everywhere].map(|pegs| fitted(size, Obstacles::All, pegs)));
        let open = [Obstacles::Strokes, Obstacles::None].map(|it| fitted(1.0, it, Everywhere));
        match (self.artwork.is_board(), self.fills) {
            (true, Fills::Auto) => [Obstacles::Narrow, Obstacles::Strokes].map(on_page).concat(),
            (true, Fills::Solid) if self.artwork.has_labels || self.artwork.is_pegboard => {
                on_page(Obstacles::All).into()
            }
            (true, Fills::Pegs) => on_page(Obstacles::Strokes).into(),
            (false, Fills::Auto) => [solid.as_flattened(), &open].concat(),
            (_, Fills::Solid) => solid.concat(),
            (false, Fills::Pegs) => open.into(),
        }
    }

    fn sheet(&self, Arrangement { size, obstacles, pegs }: Arrangement) -> Sheet {
        let (low, high) = self.artwork.bounds;
        // The artwork keeps its units, so that an error can name a place as its author would.
        let (page, offset) = size.map_or((self.artwork.page, Vec2::zeros()), |size| {
            let (shape, extent) = (Vec2::new(1.0, self.framed_height()), high - low);
            let page = shape * extent.component_div(&shape.component_mul(&ROOM)).max() / size;
            let spare = page - extent;
            let under = (UNDER * spare.y).min(spare.y - TITLE_ROOM * page.y);
            (page, Vec2::new(0.5 * spare.x, under) - low)
        });
        let pegging = self.pegging(page.x);
        let mut sheet = Sheet::new(page, self.artwork.axes.shifted(offset));
        let open = sheet.place(self.artwork, Placing::shift(offset), obstacles, pegging.spacing);

        let row = ROW_HEIGHT * pegging.spacing;
        let mouths = self.artwork.spouts.iter().map(|(mouth, _)| mouth.y);
        let top = mouths.fold(page.y, f64::min) - HEAD_ROWS * row;
        let up_to = |top: f64| vec![Shape::rectangle([0.0, FOOT_ROWS * row], [page.x, top])];
        let fields = match pegs {
            QuietPegs::Nowhere => open,
            QuietPegs::Below => up_to(offset.y + low.y.midpoint(high.y)),
            QuietPegs::Everywhere => up_to(top),
        };
        for shape in fields {
            sheet.add(Paint::Backdrop, |design| design.field(pegging.field(shape)));
        }
        sheet
    }

    /// The height of a board that fills the frame, as a share of its width.
    fn framed_height(&self) -> f64 {
        let keys = self.ending.targets().iter().filter(|target| target.pitch.is_some()).count();
        let framed = Layout::new(self.frame, keys, self.spouts.is_some()).board_aspect().recip();
        let framed = if keys > 0 { framed } else { OVER_SHAPES * framed };
        let for_spouts = self.spouts.map_or(0.0, |count| SPOUT_HEIGHT / count as f64);
        framed.max(for_spouts).clamp(HEIGHTS.0, HEIGHTS.1)
    }

    /// The usual board's pegs, on a page of this width. If the marbles have shrunk, so do they.
    fn pegging(&self, page_width: f64) -> Pegging {
        let (left, right, _) = self.ending.span();
        let shrunk =
            self.ending.board().physics().marble_radius / self.lattice.physics.marble_radius;
        let scale = shrunk * page_width / (right - left);
        Pegging {
            spacing: self.lattice.peg_spacing * scale,
            radius: self.lattice.peg_radius * scale,
        }
    }
}
