//! What can be seen of each class of a drawing's shapes.
//!
//! The shapes are painted in order, so each hides those before it: solids in red, strokes in green,
//! fills in blue and pegs in black, while art erases. A channel is then the cover of one class.

use retrograde_core::{Peg, Vec2};
use retrograde_show::pixels::svg::render_node;
use retrograde_show::pixels::svg::tiny_skia::{
    BlendMode, FillRule, Mask, MaskType, Paint, PathBuilder, Pixmap, Rect, Transform,
};
use retrograde_show::pixels::svg::usvg::{self, Node};

use super::TRACED_SIDE;
use super::marks::{Class, Form, Mark, magnification};
use super::trace::{self, Island};

/// The least width at which a stroke is painted, in pixels. A thinner one would fall to pieces.
const THINNEST: f32 = 2.0;

/// Pixels over a part of the page.
pub(super) struct Grid {
    /// The lower left and upper right corners of that part.
    corners: (Vec2, Vec2),
    size: (u32, u32),
    from_page: Transform,
}

impl Grid {
    pub fn over(corners @ (low, high): (Vec2, Vec2)) -> Self {
        let extent = high - low;
        let size = (extent * f64::from(TRACED_SIDE) / extent.max()).map(|it| it.round().max(1.0));
        let scale = size.component_div(&extent);
        let [across, down, left, top] =
            [scale.x, scale.y, low.x * scale.x, high.y * scale.y].map(|it| it as f32);
        let from_page = Transform::from_row(across, 0.0, 0.0, -down, -left, top);
        Self { corners, size: (size.x as u32, size.y as u32), from_page }
    }

    /// Where a node shows, within any `outer` mask. `to_page` is its parent's.
    pub fn mask(&self, node: &Node, to_page: Transform, outer: Option<&Mask>) -> Option<Mask> {
        let mut pixmap = Pixmap::new(self.size.0, self.size.1)?;
        if let Some(bounds) = node.abs_layer_bounding_box() {
            // `render_node` moves the node's corner to the origin, which this undoes.
            let place = self.from_page.pre_concat(to_page).pre_translate(bounds.x(), bounds.y());
            render_node(node, place, &mut pixmap.as_mut());
        }
        let mut mask = Mask::from_pixmap(pixmap.as_ref(), MaskType::Alpha);
        for (own, &outer) in mask.data_mut().iter_mut().zip(outer.map_or(&[][..], Mask::data)) {
            *own = outer.min(*own);
        }
        Some(mask)
    }
}

/// Some marks, painted by class.
pub(super) struct Cover<'a> {
    grid: &'a Grid,
    pixmap: Pixmap,
}

impl<'a> Cover<'a> {
    pub fn of(marks: &[Mark], grid: &'a Grid) -> Option<Self> {
        let mut cover = Self { grid, pixmap: Pixmap::new(grid.size.0, grid.size.1)? };
        for mark in marks {
            cover.paint(mark);
        }
        Some(cover)
    }

    /// `None` if the mark has no size.
    fn paint(&mut self, Mark { form, class, mask }: &Mark) -> Option<()> {
        let (mut paint, mask) = (Paint::default(), mask.as_deref());
        let level = |channel| if channel_of(*class) == Some(channel) { u8::MAX } else { 0 };
        paint.set_color_rgba8(level(0), level(1), level(2), u8::MAX);
        if *class == Class::Art {
            paint.blend_mode = BlendMode::DestinationOut;
        }
        let (pixmap, from_page) = (&mut self.pixmap, self.grid.from_page);
        match *form {
            Form::Path { path, to_page, is_filled, is_stroked } => {
                let place = from_page.pre_concat(to_page);
                if is_filled {
                    let is_even_odd =
                        path.fill().is_some_and(|it| it.rule() == usvg::FillRule::EvenOdd);
                    let rule = if is_even_odd { FillRule::EvenOdd } else { FillRule::Winding };
                    pixmap.fill_path(path.data(), &paint, rule, place, mask);
                }
                if let Some(stroke) = path.stroke().filter(|_| is_stroked) {
                    let mut stroke = stroke.to_tiny_skia();
                    stroke.width = stroke.width.max(THINNEST / magnification(place));
                    pixmap.stroke_path(path.data(), &paint, &stroke, place, mask);
                }
            }
            Form::Disc(Peg { centre, radius }, _) => {
                let radius = (radius as f32).max(THINNEST / magnification(from_page));
                let disc = PathBuilder::from_circle(centre.x as f32, centre.y as f32, radius)?;
                pixmap.fill_path(&disc, &paint, FillRule::Winding, from_page, mask);
            }
            Form::Picture => {
                let all = Rect::from_xywh(0.0, 0.0, pixmap.width() as f32, pixmap.height() as f32)?;
                pixmap.fill_rect(all, &paint, Transform::identity(), mask);
            }
        }
        Some(())
    }

    /// Whether part of a peg is clipped away, or lies under art or under a filled shape.
    pub fn hides(&self, peg: &Peg) -> bool {
        /// Where it is looked at, in radii from its centre.
        const PLACES: [[f64; 2]; 9] = [
            [0.0, 0.0],
            [0.7, 0.0],
            [0.5, 0.5],
            [0.0, 0.7],
            [-0.5, 0.5],
            [-0.7, 0.0],
            [-0.5, -0.5],
            [0.0, -0.7],
            [0.5, -0.5],
        ];
        let ((low, high), (width, height)) = (self.grid.corners, self.grid.size);
        let index = |share: f64, count: u32| {
            (0.0..1.0).contains(&share).then_some((share * f64::from(count)) as u32)
        };
        let pixel = |offset: [f64; 2]| {
            let share =
                (peg.centre + Vec2::from(offset) * peg.radius - low).component_div(&(high - low));
            self.pixmap.pixel(index(share.x, width)?, index(1.0 - share.y, height)?)
        };
        PLACES
            .into_iter()
            .filter_map(pixel)
            .any(|it| it.alpha() < u8::MAX / 4 || it.blue() > u8::MAX / 2)
    }

    /// The shapes that these classes make together, unless they are too detailed.
    pub fn islands(&self, classes: &[Class]) -> Option<Vec<Island>> {
        let channels: Vec<_> = classes.iter().copied().filter_map(channel_of).collect();
        let sum =
            |pixel: &[u8; 4]| channels.iter().fold(0_u8, |sum, &at| sum.saturating_add(pixel[at]));
        let cover: Vec<_> = self.pixmap.data().as_chunks::<4>().0.iter().map(sum).collect();
        trace::islands(&cover, self.grid.size.0 as usize, self.grid.corners)
    }
}

fn channel_of(class: Class) -> Option<usize> {
    [Class::Solid, Class::Stroke, Class::Fill].iter().position(|&traced| traced == class)
}
