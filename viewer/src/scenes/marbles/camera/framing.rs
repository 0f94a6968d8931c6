//! How the whole scene and its words lie in the frame.

use retrograde_core::{Finish, Take, Vec2};
use retrograde_show::layout::Layout;
use retrograde_show::look::{Look, Place};

use super::bounds::{hull, target_ends};
use super::view::View;
use crate::draw::{Align, Offset, Point, Rect, Size};
use crate::scenes::dressing::logo_area;
use crate::scenes::marbles::base::Base;
use crate::scenes::marbles::hopper_shape;

// Margins round the scene, in marble radii.
const OVER_PEGS: f64 = 2.0;
const OVER_SWARM: f64 = 8.0;
const SIDE: f64 = 2.0;
const UNDER_BINS: f64 = 2.0;
const UNDER_TARGETS: f64 = 6.0;
/// The length of a finale's keys in marble radii, which is the open air that they have.
const FINALE_KEYS: f64 = 7.5;

/// A scene may reach this share of the frame's height above its place, to fill the frame's width.
const SLACK: f64 = 0.035;
/// A scene that takes no more of the frame's width than this stands aside for its title.
const NARROW: f64 = 0.62;
/// Words need this share of the frame's width. With less between the hoppers, they stand above.
const LEAST_ROOM: f64 = 0.27;

// Lengths in hundredths of the frame's shorter side.
const MARGIN: f64 = 4.5;
const TITLE_HEIGHT: f64 = 19.0;
/// The height of words for which the scene has to make way.
const LOW_TITLE_HEIGHT: f64 = 10.5;
const CAPTION_HEIGHT: f64 = 6.0;
/// The least space over a hopper.
const HEADROOM: f64 = 1.5;
const GUTTER: f64 = 3.0;

/// How a scene lies in one frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub frame: Size,
    /// The view of all of it.
    pub whole: View,
    /// The length of the keys, in the board's units.
    pub key_length: f64,
    /// From this run to the one beside it, in the board's units with y pointing down.
    pub beside: Offset,
    /// The pixels that the title may use.
    pub words: Rect,
    pub align: Align,
    /// Whether those are a column beside the scene, and not a band along the top.
    pub has_column: bool,
}

/// What has to be in the frame. Its y points up.
pub(in crate::scenes::marbles) struct Framing {
    /// From the keys' far ends or the floor, up to the top pegs or the spouts' mouths.
    pub scene: Rect,
    /// The keys that it stands on, if it does.
    keys: usize,
    finale_keys: f64,
    hoppers: Vec<Rect>,
    is_pair: bool,
    /// Whether it has a remark to make under the title, as a control does.
    has_remark: bool,
}

impl Framing {
    pub fn new(take: &Take, base: &Base, is_pair: bool) -> Self {
        let hoppers = take.spouts.iter().map(|it| hopper_shape::bounds(it, take.marble_radius));
        let mut scene = scene(take, base);
        if is_pair && take.spouts.is_empty() {
            // The captions stand over the rain.
            let releases = take.marbles.iter().filter_map(|marble| marble.flights.first());
            scene.y1 = releases.map(|release| release.position.y).fold(scene.y1, f64::max);
        }
        Self {
            scene,
            keys: if let Base::Keyboard(keyboard) = base { keyboard.keys() } else { 0 },
            finale_keys: FINALE_KEYS * take.marble_radius,
            hoppers: hoppers.collect(),
            is_pair,
            has_remark: take.control.is_some() && !is_pair,
        }
    }

    /// The height of the scene's highest part.
    pub fn summit(&self) -> f64 {
        self.hoppers.iter().map(|hopper| hopper.y1).fold(self.scene.y1, f64::max)
    }

    pub fn place(&self, frame: Size, look: &Look) -> Placement {
        let layout = Layout::new((frame.width, frame.height), self.keys, !self.hoppers.is_empty());
        let unit = frame.min_side() / 100.0;
        let is_titled = look.title.is_some() || look.subtitle.is_some() || self.has_remark;
        let band = |height: f64| {
            let foot = layout.words_top + height * unit * look.title_size;
            Rect::new(MARGIN * unit, layout.words_top, frame.width - MARGIN * unit, foot)
        };
        let room_from = |top: f64| Rect::new(0.0, top, frame.width, layout.keys_bottom);
        let logo = logo_area(look, frame);
        let mut placement = self.fit(
            room_from(layout.board_top - SLACK * frame.height),
            self.scene.y1,
            &layout,
            frame,
        );
        if placement.whole.at(0.0, self.summit()).y < HEADROOM * unit && !self.hoppers.is_empty() {
            placement = self.fit(room_from(HEADROOM * unit), self.summit(), &layout, frame);
        }
        if is_titled
            && !self.is_pair
            && look.title_place.is_none()
            && self.stand_aside(&mut placement)
        {
            return placement;
        }
        let hoppers = self.hoppers.iter().map(|&hopper| placement.whole.pixels(hopper));
        let mut words = clear_of(band(TITLE_HEIGHT), hoppers.chain(logo), look.title_place, unit);
        if self.is_pair || (is_titled && words.0.width() < LEAST_ROOM * frame.width) {
            words = clear_of(band(LOW_TITLE_HEIGHT), logo.into_iter(), look.title_place, unit);
            let room = room_from(if is_titled { words.0.y1 + unit } else { layout.words_top });
            placement = match self.is_pair {
                true => self.fit_pair(room, &layout, frame),
                false => self.fit(room, self.summit(), &layout, frame),
            };
        }
        (placement.words, placement.align) = words;
        placement
    }

    /// Stands the scene, up to the height `top`, on the lower edge of `room`: spare room is sky
    /// above, but would be a gap below.
    fn fit(&self, room: Rect, top: f64, layout: &Layout, frame: Size) -> Placement {
        let key_pixels = layout.keys_bottom - layout.board_bottom;
        let keys = key_pixels * self.scene.width() / layout.width;
        let bottom = self.scene.y0 - keys;
        let scale = (room.width() / self.scene.width()).min(room.height() / (top - bottom));
        let foot = Point::new(room.center().x, room.y1);
        Placement {
            frame,
            whole: View::placing(
                (self.scene.center().x, bottom).into(),
                foot,
                scale.max(f64::MIN_POSITIVE),
            ),
            key_length: if self.keys > 0 { keys } else { self.finale_keys },
            beside: Offset::ZERO,
            words: Rect::ZERO,
            align: Align::Centre,
            has_column: false,
        }
    }

    /// Two runs stand side by side, or one over the other if that makes them larger.
    fn fit_pair(&self, room: Rect, layout: &Layout, frame: Size) -> Placement {
        let unit = frame.min_side() / 100.0;
        let in_pane = |pane: Rect, beside: Offset| {
            let pane = Rect { y0: pane.y0 + CAPTION_HEIGHT * unit, ..pane };
            let mut placement = self.fit(pane, self.summit(), layout, frame);
            let whole = &mut placement.whole;
            whole.origin.y -= 0.5 * (whole.at(0.0, self.summit()).y - pane.y0);
            Placement { beside: beside / whole.scale, ..placement }
        };
        let (gutter, middle) = (GUTTER * unit, room.center());
        let left = Rect { x0: gutter, x1: middle.x - 0.5 * gutter, ..room };
        let across = in_pane(left, Offset::new(left.width() + gutter, 0.0));
        let upper = Rect { y1: middle.y - 0.5 * gutter, ..room };
        let down = in_pane(upper, Offset::new(0.0, upper.height() + gutter));
        if across.whole.scale >= down.whole.scale { across } else { down }
    }

    /// Moves a narrow scene to the right, and gives the words the rest. False if it is too wide.
    fn stand_aside(&self, placement: &mut Placement) -> bool {
        let (frame, width) = (placement.frame, self.scene.width() * placement.whole.scale);
        if frame.width <= frame.height || width > NARROW * frame.width {
            return false;
        }
        let middle = (0.68 * frame.width).min(0.96 * frame.width - 0.5 * width);
        let column = middle - 0.5 * width;
        placement.whole.origin.x += middle - 0.5 * frame.width;
        placement.words =
            Rect::new(0.15 * column, 0.16 * frame.height, 0.92 * column, 0.76 * frame.height);
        (placement.align, placement.has_column) = (Align::Left, true);
        true
    }
}

/// The part of `band` that words should use, and how they align in it: at `place` if that is free
/// of obstacles, and if not, in the widest gap between them.
fn clear_of(
    band: Rect,
    obstacles: impl Iterator<Item = Rect>,
    place: Option<Place>,
    unit: f64,
) -> (Rect, Align) {
    let obstacles = obstacles.map(|obstacle| obstacle.inflate(2.0 * unit, 0.0));
    let mut obstacles: Vec<Rect> = obstacles.filter(|obstacle| obstacle.overlaps(band)).collect();
    obstacles.sort_by(|one, other| one.x0.total_cmp(&other.x0));
    let (mut gaps, mut left) = (Vec::new(), band.x0);
    for obstacle in obstacles {
        gaps.push(Rect { x0: left, x1: obstacle.x0.max(left), ..band });
        left = left.max(obstacle.x1);
    }
    gaps.push(Rect { x0: left, x1: band.x1.max(left), ..band });

    let middle = band.center().x;
    let centred = |gap: &Rect| {
        let half = (middle - gap.x0).min(gap.x1 - middle);
        Rect { x0: middle - half, x1: middle + half, ..band }
    };
    let wanted = match place {
        Some(Place::Left) => (gaps[0], Align::Left),
        Some(Place::Right) => (gaps[gaps.len() - 1], Align::Right),
        _ => (
            gaps.iter().map(centred).find(|it| it.width() > 0.0).unwrap_or_default(),
            Align::Centre,
        ),
    };
    if wanted.0.width() >= LEAST_ROOM * (band.x0 + band.x1) {
        return wanted;
    }
    // Of two gaps that are as wide as each other, the left is where a reader starts.
    let wider = |best: Rect, gap: Rect| if gap.width() > best.width() + unit { gap } else { best };
    let widest = gaps.into_iter().reduce(wider).unwrap_or(band);
    match widest {
        Rect { x0, .. } if x0 == band.x0 => (widest, Align::Left),
        Rect { x1, .. } if x1 == band.x1 => (widest, Align::Right),
        _ => (widest, Align::Centre),
    }
}

/// The box round the board and its base, with margins.
fn scene(take: &Take, base: &Base) -> Rect {
    let radius = take.marble_radius;
    let tops = take.pegs.iter().map(|peg| peg.centre + Vec2::y() * peg.radius);
    let fixed = hull(tops.chain(target_ends(take)));
    let walls = take.walls.iter().flat_map(|wall| [wall.from, wall.to]);
    let walled = hull(walls.chain([[fixed.x0, fixed.y0].into(), [fixed.x1, fixed.y1].into()]));
    if let Finish::Swarm { .. } = take.finish {
        let margins = walled.inflate(2.0 * SIDE * radius, SIDE * radius);
        return Rect { y1: margins.y1.max(fixed.y1 + OVER_SWARM * radius), ..margins };
    }
    let (side, bottom) = match base {
        Base::Keyboard(keyboard) => (0.0, keyboard.top()),
        Base::Bins(bins) => (SIDE * radius, bins.floor - UNDER_BINS * radius),
        Base::Finale(_, bins) => (0.0, bins.floor - UNDER_BINS * radius),
        Base::Pads => (SIDE * radius, fixed.y0 - UNDER_TARGETS * radius),
        Base::Air => (0.0, fixed.y0 - UNDER_TARGETS * radius),
    };
    // The walls at the sides go up for as far as marbles rain. Any other is part of the drawing.
    let drawn = take.walls.iter().filter(|wall| wall.from.x != wall.to.x);
    let highest = drawn.map(|wall| wall.from.y.max(wall.to.y)).fold(fixed.y1, f64::max);
    let top = take.spouts.iter().map(|spout| spout.y).fold(highest + OVER_PEGS * radius, f64::max);
    Rect::new(walled.x0 - side, bottom, walled.x1 + side, top)
}
