//! How the whole scene and its words lie in the frame.

use retrograde_core::{Finish, Take, Vec2};
use retrograde_show::layout::Layout;
use retrograde_show::look::Look;

use super::bounds::{hull, target_ends};
use super::top_band::TopBand;
use super::view::View;
use crate::draw::{Align, Offset, Point, Rect, Size};
use crate::scenes::dressing::{CaptionRoom, PLATE_HEIGHT};
use crate::scenes::marbles::base::Base;
use crate::scenes::marbles::{case, hopper_shape};
use crate::scenes::style::Style;
use crate::scenes::words::Words;

/// From the top of a box to words inside it, in hundredths of the frame's shorter side.
const UNDER_LID: f64 = 4.0;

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

// Lengths in hundredths of the frame's shorter side.
/// The size of a title that has a column of its own.
const COLUMN_SIZE: f64 = 8.4;
/// The room for the words that say which is which of two runs.
const CAPTION_HEIGHT: f64 = 6.0;
/// The least space over a hopper.
const HEADROOM: f64 = 1.5;
const GUTTER: f64 = 3.0;

/// How a scene lies in one frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub frame: Size,
    pub is_phone: bool,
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
    /// The size of its type, if that fits.
    pub title_size: f64,
    /// The pixels that lyrics and captions may use.
    pub captions: CaptionRoom,
    /// The pixels that neither the title nor a phone's apps cover, where a moving camera keeps its subject.
    pub clear: Rect,
    /// Whether the title stands right over the hoppers, so that a drift must keep them under it.
    pub spares_hoppers: bool,
}

impl Placement {
    /// What is still clear while a caption is up.
    pub fn under_captions(&self) -> Rect {
        let foot = self.captions.area.y0 + PLATE_HEIGHT * self.frame.min_side() / 100.0;
        Rect { y0: foot.max(self.clear.y0).min(self.clear.center().y), ..self.clear }
    }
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
    /// Whether the top of the scene is the lid of a box.
    has_lid: bool,
    /// Whether the camera moves while the title is up.
    is_roamed: bool,
    /// Whether it has a remark to make under the title, as a control does.
    has_remark: bool,
}

impl Framing {
    pub fn new(take: &Take, base: &Base, is_pair: bool, is_roamed: bool) -> Self {
        let hoppers = take.top_spouts().map(|it| hopper_shape::bounds(it, take.marble_radius));
        let mut scene = scene(take, base);
        if is_pair && take.rains() {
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
            has_lid: matches!(take.finish, Finish::Box { .. }),
            is_roamed,
            has_remark: take.control.is_some() && !is_pair,
        }
    }

    /// The height of the scene's highest part.
    pub fn summit(&self) -> f64 {
        self.hoppers.iter().map(|hopper| hopper.y1).fold(self.scene.y1, f64::max)
    }

    pub fn place(&self, frame: Size, look: &Look, style: &Style) -> Placement {
        let layout = Layout::new((frame.width, frame.height), self.keys, !self.hoppers.is_empty());
        let (unit, top) = (frame.min_side() / 100.0, TopBand::new(frame, &layout, look));
        let style = &style.of_title(layout.is_phone);
        let remark = self.has_remark.then_some(" ");
        let parts = [look.title.as_deref(), look.subtitle.as_deref(), remark];
        let is_titled = parts.iter().any(Option::is_some);
        let height =
            |size, room: Rect| Words::set(parts, size, room.size(), look, style).size.height;
        let room_from = |top: f64| Rect::new(0.0, top, frame.width, layout.keys_bottom);
        let mut placement = self.fit(
            room_from(layout.board_top - SLACK * frame.height),
            self.scene.y1,
            &layout,
            frame,
        );
        if placement.whole.at(0.0, self.summit()).y < HEADROOM * unit && !self.hoppers.is_empty() {
            placement = self.fit(room_from(HEADROOM * unit), self.summit(), &layout, frame);
        }
        let may_stand_aside = !self.is_pair && !self.is_roamed && look.title_place.is_none();
        if is_titled && may_stand_aside && self.stand_aside(&mut placement) {
            let (column, title_size) = (placement.words, COLUMN_SIZE * unit * look.title_size);
            let foot = column.center().y + 0.5 * height(title_size, column);
            let area = Rect { y0: foot + GUTTER * unit, y1: layout.keys_bottom, ..column };
            let captions = CaptionRoom { area, align: Align::Left };
            return Placement { title_size, captions, ..placement };
        }
        let hoppers = |view: View| self.hoppers.iter().map(move |&hopper| view.pixels(hopper));
        let (mut words, mut align) = top.beside(hoppers(placement.whole));
        let makes_way = self.is_pair || (is_titled && !top.is_wide_enough(words));
        if makes_way {
            (words, align) = top.over_the_scene();
        }
        let depth = height(top.title_size, words) + if is_titled { unit } else { 0.0 };
        // Words that a lid would strike through stand under it, where marbles seldom come.
        let lid = placement.whole.at(0.0, self.scene.y1).y;
        let under_the_lid = lid + UNDER_LID * unit;
        if self.has_lid && !makes_way && lid < words.y0 + depth && words.y0 < under_the_lid {
            words = words + Offset::new(0.0, under_the_lid - words.y0);
        }
        let foot = words.y0 + depth;
        if makes_way {
            placement = match self.is_pair {
                true => self.fit_pair(room_from(foot), &layout, frame),
                false => self.fit(room_from(foot), self.summit(), &layout, frame),
            };
        }
        Placement {
            words,
            align,
            title_size: top.title_size,
            captions: top.captions((words, align), foot, hoppers(placement.whole)),
            clear: top.clear_under(foot),
            spares_hoppers: makes_way && layout.is_phone,
            ..placement
        }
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
            is_phone: layout.is_phone,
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
            title_size: 0.0,
            captions: CaptionRoom { area: room, align: Align::Centre },
            clear: room,
            spares_hoppers: false,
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
    if let (Finish::Box { .. }, Some(keyboard)) = (take.finish, base.keyboard()) {
        let case = walled.inflate(case::MARGIN * radius, case::MARGIN * radius);
        return Rect { y0: keyboard.top(), ..case };
    }
    let (side, bottom) = match base {
        Base::Keyboard(keyboard) => (0.0, keyboard.top()),
        Base::Bins(bins) => (SIDE * radius, bins.floor - UNDER_BINS * radius),
        Base::Finale(_, bins) => (0.0, bins.floor - UNDER_BINS * radius),
        Base::Bars(_) | Base::Pads => (SIDE * radius, fixed.y0 - UNDER_TARGETS * radius),
        Base::Air => (0.0, fixed.y0 - UNDER_TARGETS * radius),
    };
    // The walls at the sides go up for as far as marbles rain. Any other is part of the drawing.
    let drawn = take.walls.iter().filter(|wall| wall.from.x != wall.to.x);
    let highest = drawn.map(|wall| wall.from.y.max(wall.to.y)).fold(fixed.y1, f64::max);
    let top = take.spouts.iter().map(|spout| spout.y).fold(highest + OVER_PEGS * radius, f64::max);
    Rect::new(walled.x0 - side, bottom, walled.x1 + side, top)
}
