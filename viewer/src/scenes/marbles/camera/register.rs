//! The moves that stay with a keyboard: in on the keys that are in play, and on the first marble.

use retrograde_core::{Strike, Take, Vec2};

use super::bounds::hull;
use super::framing::Placement;
use super::smoothing::mean_view;
use super::view::View;
use crate::draw::{Point, Rect};
use crate::scenes::curves::eased;
use crate::scenes::marbles::hopper_shape;

/// The seconds on each side over which wishes are averaged, while drifting and while opening.
const DRIFT_REACH: f64 = 2.2;
const OPENING_REACH: f64 = 0.8;
/// The seconds before and after a strike for which it is kept in the frame.
const KEPT: f64 = 0.25;
/// The most that the keys are enlarged, while drifting and while opening.
const CLOSEST_DRIFT: f64 = 1.7;
const CLOSEST_OPENING: f64 = 2.6;
/// The room on each side of the strikes, as a share of the frame's width.
const MARGIN: f64 = 0.1;
/// The share of the way to the foot of the clear part of the frame that the keys may sink, to leave
/// the hoppers under the title.
const SINKING: f64 = 0.55;
/// The seconds on each side of an instant whose part of the first marble's path is wished for.
const PATH: f64 = 0.3;
/// The room over that path, in marble radii.
const HEADROOM: f64 = 3.0;
/// The opening gives way over these seconds, counted from the first strike.
const GIVING_WAY: [f64; 2] = [0.4, 3.0];
/// There is no opening on a marble that is released more than so many seconds into the film.
const LATEST_RELEASE: f64 = 0.5;

/// Where and when a keyboard is struck.
pub(super) struct Register {
    /// In order of time.
    strikes: Vec<Hit>,
    /// The keys' far ends, from the left of the lowest to the right of the highest.
    keys: Rect,
    /// The height of the top of the highest hopper, if there are any.
    summit: Option<f64>,
}

#[derive(Clone, Copy)]
struct Hit {
    time: f64,
    x: f64,
    marble: usize,
}

/// The start of a film, close on the marble that strikes first.
pub(super) struct Opening {
    /// The take time of the first frame.
    start: f64,
    first: Hit,
}

impl Register {
    pub fn new(take: &Take, keys: Rect) -> Self {
        let hit = |(marble, it): (usize, Strike)| {
            take.targets.get(it.target)?.pitch?;
            let landing = take.marbles[marble].state_before(it.time, take.gravity)?;
            Some(Hit { time: it.time, x: landing.position.x, marble })
        };
        let mut strikes: Vec<Hit> = take.strikes().filter_map(hit).collect();
        strikes.sort_by(|one, other| one.time.total_cmp(&other.time));
        let tops = take.top_spouts().map(|it| hopper_shape::bounds(it, take.marble_radius).y1);
        Self { strikes, keys, summit: tops.reduce(f64::max) }
    }

    /// The times of the first strike and the last.
    pub fn span(&self) -> Option<[f64; 2]> {
        Some([self.strikes.first()?.time, self.strikes.last()?.time])
    }

    /// The opening of a film that starts at this take time, if a marble is on its way by then.
    pub fn opening(&self, take: &Take, start: f64) -> Option<Opening> {
        let coming = self.between(start, f64::INFINITY);
        // The first to strike need not be the first that is let go.
        let is_near = |hit: &Hit| take.marbles[hit.marble].release() <= start + LATEST_RELEASE;
        coming.iter().any(is_near).then_some(Opening { start, first: *coming.first()? })
    }

    /// Closes in from `home` on the keys that are in play. Their far ends keep their height in the
    /// frame, unless that would lift the hoppers behind the title.
    pub fn view(&self, home: View, placement: &Placement, time: f64) -> View {
        let (reach, level) = (DRIFT_REACH + KEPT, home.at(0.0, self.keys.y0).y);
        let (clear, summit) = (placement.clear, self.summit.filter(|_| placement.spares_hoppers));
        let lowest = level + SINKING * (clear.y1 - level).max(0.0);
        let fits = |summit: f64| (lowest - clear.y0) / (summit - self.keys.y0) / home.scale;
        let closest = summit.map_or(CLOSEST_DRIFT, |it| fits(it).min(CLOSEST_DRIFT));
        mean_view(time, DRIFT_REACH, |instant| {
            let struck = self.places(instant - reach, instant + reach);
            let subject = (struck.len() > 0).then(|| hull(struck));
            let mut view = subject.map_or(home, |it| self.close_on(it, closest, home, placement));
            let hidden = summit.map_or(0.0, |summit| clear.y0 - view.at(0.0, summit).y);
            view.origin.y += hidden.min(lowest - level).max(0.0);
            view
        })
    }

    fn between(&self, from: f64, to: f64) -> &[Hit] {
        let before = |time: f64| self.strikes.partition_point(|strike| strike.time < time);
        self.strikes.get(before(from)..before(to)).unwrap_or_default()
    }

    fn places(&self, from: f64, to: f64) -> impl ExactSizeIterator<Item = Vec2> {
        self.between(from, to).iter().map(|strike| Vec2::new(strike.x, self.keys.y0))
    }

    /// The closest view of a part of the board over the keys, up to `closest` times nearer than
    /// `home`, or further off if it is too tall for that. The keys never rise in the frame.
    fn close_on(&self, subject: Rect, closest: f64, home: View, placement: &Placement) -> View {
        let (width, level) = (placement.frame.width, home.at(0.0, self.keys.y0).y);
        let room = (level - placement.clear.y0).max(1.0);
        let across = (1.0 - 2.0 * MARGIN) * width / subject.width();
        let scale = across.min(closest * home.scale).max(home.scale);
        let scale = scale.min(room / subject.height()).max(placement.whole.scale.min(home.scale));
        // The closer it is, the more it may show past the keyboard's ends, to keep the last key off
        // the frame's edge.
        let past = MARGIN * (2.0 * (scale / home.scale - 1.0)).min(1.0);
        let half = ((0.5 - past) * width / scale).min(0.5 * self.keys.width());
        let x = subject.center().x.min(self.keys.x1 - half).max(self.keys.x0 + half);
        // A subject high over the keys stands in the middle of the room.
        let under = (0.5 * (room - scale * subject.height())).max(0.0);
        let sunk = (scale * (subject.y0 - self.keys.y0) - under).max(0.0);
        if scale == home.scale && sunk == 0.0 {
            return home;
        }
        View::placing(Point::new(x, self.keys.y0), Point::new(0.5 * width, level + sunk), scale)
    }
}

impl Opening {
    /// 1 until the first strike, and soon after it 0.
    pub fn share(&self, time: f64) -> f64 {
        let [from, to] = GIVING_WAY.map(|after| self.first.time + after);
        eased((to - time) / (to - from))
    }

    /// It holds every strike so far, and so does not dart from one to the next.
    pub fn view(
        &self,
        take: &Take,
        register: &Register,
        home: View,
        placement: &Placement,
        time: f64,
    ) -> View {
        let marble = &take.marbles[self.first.marble];
        let place = |time: f64| {
            let time = time.max(self.start).max(marble.release()).min(self.first.time);
            let centre = marble.state_at(time, take.gravity)?.position;
            Some([-1.0, HEADROOM].map(|radii| centre + Vec2::y() * radii * take.marble_radius))
        };
        // A fall from far above the frame is a long way for the camera, which takes longer over it. An
        // acceleration goes as the distance over the square of the time.
        let drop = place(self.start).map_or(0.0, |[foot, _]| foot.y - register.keys.y0);
        let room = (home.at(0.0, register.keys.y0).y - placement.clear.y0).max(1.0);
        let reach = OPENING_REACH * (drop * home.scale / room).max(1.0).sqrt();
        mean_view(time, reach, |instant| {
            // A wish holds the marble as far back as it is averaged, or a quick fall would leave the
            // camera ahead of it.
            let path = [-reach, -PATH, 0.0, PATH]
                .into_iter()
                .filter_map(|it| place(instant + it))
                .flatten();
            let struck = register.places(self.start, instant + reach + KEPT);
            register.close_on(hull(path.chain(struck)), CLOSEST_OPENING, home, placement)
        })
    }
}
