//! Which part of the board fills the frame, and when the camera closes in.

use retrograde_core::{Finish, Take, Vec2};
use retrograde_show::Presentation;

use super::stage::Base;
use super::{View, eased};
use crate::draw::{Rect, Size};

// Margins round the scene, in marble radii.
const SKY: f64 = 8.0;
const SIDE: f64 = 4.0;
const UNDER_BINS: f64 = 4.0;
const UNDER_TARGETS: f64 = 10.0;
/// A scene that takes no more of the frame's width than this stands aside for its title.
const NARROW: f64 = 0.62;
/// The share of the frame that a close-up fills, and the most that it enlarges.
const CLOSE_FILL: f64 = 0.88;
const CLOSEST: f64 = 3.0;
/// How long the camera takes to close in or draw back, in seconds.
const APPROACH: f64 = 2.0;
/// How long before and after its instant a formation is held close, in seconds.
const HOLD: f64 = 0.2;

/// A part of the board that fills the frame for a while.
struct CloseUp {
    area: Rect,
    from: f64,
    until: f64,
}

pub(super) struct Framing {
    /// The part of the board that is framed. Its y points up.
    pub scene: Rect,
    /// How much may be cut from the top of `scene`, if that lets it reach both sides of the frame.
    spare: f64,
    titled: bool,
    close_up: Option<CloseUp>,
}

impl Framing {
    pub fn new(take: &Take, base: &Base, presentation: &Presentation) -> Self {
        let (scene, look) = (scene(take, base), &presentation.look);
        let spare = match take.finish {
            Finish::Swarm { .. } => 0.0,
            _ => (SKY * take.marble_radius + 0.1 * scene.height()).min(0.22 * scene.height()),
        };
        let close_up = close_up(take, presentation.picture).filter(|_| look.close_up);
        Self { scene, spare, titled: look.title.is_some() || look.subtitle.is_some(), close_up }
    }

    /// Where the camera stands at `time`.
    pub fn view(&self, frame: Size, time: f64) -> View {
        let (whole, closeness) = (self.whole(frame), self.closeness(time));
        let Some(CloseUp { area, .. }) = self.close_up.as_ref().filter(|_| closeness > 0.0) else {
            return whole;
        };
        let fits = (frame.width / area.width()).min(frame.height / area.height());
        let scale = (CLOSE_FILL * fits).max(whole.scale).min(CLOSEST * whole.scale);
        let close = View::placing(area.center(), frame.to_rect().center(), scale);
        View {
            origin: whole.origin.lerp(close.origin, closeness),
            scale: whole.scale + (close.scale - whole.scale) * closeness,
        }
    }

    /// From 0 while the whole scene is shown to 1 in a close-up.
    pub fn closeness(&self, time: f64) -> f64 {
        let away = |it: &CloseUp| (it.from - time).max(time - it.until);
        self.close_up.as_ref().map_or(0.0, |it| eased(1.0 - away(it) / APPROACH))
    }

    /// The pixels to the left of the scene, if it stands aside.
    pub fn title_column(&self, frame: Size) -> Option<Rect> {
        let whole = self.whole(frame);
        let column = Rect::new(0.0, 0.0, whole.at(self.scene.x0, 0.0).x, frame.height);
        self.stands_aside(frame, whole.scale).then_some(column)
    }

    fn stands_aside(&self, frame: Size, scale: f64) -> bool {
        self.titled
            && frame.width > frame.height
            && self.scene.width() * scale <= NARROW * frame.width
    }

    /// The scene stands on the frame's lower edge: spare room is sky above, but a gap below.
    fn whole(&self, frame: Size) -> View {
        let scene = self.scene;
        let across = frame.width / scene.width();
        let fills_width = (scene.height() - self.spare) * across <= frame.height;
        let scale = if fills_width { across } else { frame.height / scene.height() };
        let aside = (0.68 * frame.width).min(0.96 * frame.width - 0.5 * scale * scene.width());
        let x = if self.stands_aside(frame, scale) { aside } else { 0.5 * frame.width };
        View::placing((scene.center().x, scene.y0).into(), (x, frame.height).into(), scale)
    }
}

/// The box round the board and its base, with margins.
fn scene(take: &Take, base: &Base) -> Rect {
    let (pegs, radius) = (take.pegs.iter().map(|peg| peg.centre), take.marble_radius);
    let fixed = hull(pegs.chain(target_ends(take)));
    let walls = take.walls.iter().flat_map(|wall| [wall.from, wall.to]);
    let walled = hull(walls.chain([[fixed.x0, fixed.y0].into(), [fixed.x1, fixed.y1].into()]));
    if let Finish::Swarm { .. } = take.finish {
        let margins = walled.inflate(SIDE * radius, SIDE * radius);
        return Rect { y1: margins.y1.max(fixed.y1 + SKY * radius), ..margins };
    }
    let (side, bottom) = match base {
        Base::Keyboard(keyboard) => (0.0, keyboard.bottom()),
        Base::Bins(bins) => (SIDE * radius, bins.floor - UNDER_BINS * radius),
        Base::Pads => (SIDE * radius, fixed.y0 - UNDER_TARGETS * radius),
        Base::Air => (0.0, fixed.y0 - UNDER_TARGETS * radius),
    };
    Rect::new(walled.x0 - side, bottom, walled.x1 + side, fixed.y1 + SKY * radius)
}

/// A formation at its instant, or a picture once it is finished.
fn close_up(take: &Take, picture: bool) -> Option<CloseUp> {
    let radius = take.marble_radius;
    if let Some(instant) = take.formation_instant() {
        let area = hull(target_ends(take));
        let area = Rect { y1: area.y1 + 2.0 * radius, ..area }.inflate(3.0 * radius, 3.0 * radius);
        return Some(CloseUp { area, from: instant - HOLD, until: instant + HOLD });
    }
    let rests = || take.marbles.iter().filter_map(|marble| marble.rest).filter(|_| picture);
    let finished = rests().map(|rest| rest.time).reduce(f64::max)?;
    let area = hull(rests().map(|rest| Vec2::new(rest.x, rest.y))).inflate(radius, radius);
    Some(CloseUp { area, from: finished, until: f64::INFINITY })
}

fn target_ends(take: &Take) -> impl Iterator<Item = Vec2> {
    take.targets.iter().flat_map(|it| [Vec2::new(it.left, it.y), Vec2::new(it.right, it.y)])
}

fn hull(points: impl Iterator<Item = Vec2>) -> Rect {
    let dots = points.map(|point| Rect::new(point.x, point.y, point.x, point.y));
    dots.reduce(|hull, dot| hull.union(dot)).unwrap_or_default()
}
