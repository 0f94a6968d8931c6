//! The colour that a drawing gives to each place of a shape.

use retrograde_core::Vec2;
use retrograde_show::look::Colour;
use retrograde_show::pixels::svg::usvg::tiny_skia_path::Point;
use retrograde_show::pixels::svg::usvg::{BaseGradient, Color, Paint, Transform};

use crate::import::board::blend;

/// Plain colours that are this near to black or to white in every channel are what drawing programs
/// start with, such as Illustrator's #231f20. They mean no choice, and would vanish on some themes.
const NEAR_BLACK: u8 = 0x24;
const NEAR_WHITE: u8 = 0xf8;

/// A shape's fill or stroke, and the way from the shape's own coordinates to the page's.
#[derive(Clone, Copy)]
pub(super) struct Ink<'a>(Option<(&'a Paint, Transform)>);

impl<'a> Ink<'a> {
    pub const NONE: Self = Self(None);

    pub fn new(paint: &'a Paint, to_page: Transform) -> Self {
        Self(Some((paint, to_page)))
    }

    /// Its colour at a place on the page, unless that is left to the theme.
    pub fn at(self, place: Vec2) -> Option<Colour> {
        let (paint, to_page) = self.0?;
        let within = |gradient: &BaseGradient| {
            let mut point = Point::from_xy(place.x as f32, place.y as f32);
            to_page.pre_concat(gradient.transform()).invert()?.map_point(&mut point);
            Some(point)
        };
        match paint {
            Paint::Color(plain) => Some(colour(*plain)).filter(|Colour(channels)| {
                channels.iter().any(|&it| it > NEAR_BLACK)
                    && channels.iter().any(|&it| it < NEAR_WHITE)
            }),
            Paint::LinearGradient(line) => {
                let start = Point::from_xy(line.x1(), line.y1());
                let run = Point::from_xy(line.x2(), line.y2()) - start;
                along(line, (within(line)? - start).dot(run) / run.dot(run))
            }
            Paint::RadialGradient(disc) => {
                let centre = Point::from_xy(disc.cx(), disc.cy());
                along(disc, within(disc)?.distance(centre) / disc.r().get())
            }
            Paint::Pattern(_) => None,
        }
    }
}

fn colour(Color { red, green, blue }: Color) -> Colour {
    Colour([red, green, blue])
}

fn along(gradient: &BaseGradient, share: f32) -> Option<Colour> {
    let stops = gradient.stops().iter().map(|it| (it.offset().get().into(), colour(it.color())));
    blend(&stops.collect::<Vec<_>>(), share.into())
}
