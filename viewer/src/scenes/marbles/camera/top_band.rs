//! The room for words along the top of the frame, inside what a phone's apps leave uncovered.

use retrograde_show::layout::Layout;
use retrograde_show::look::{Look, Place};

use crate::draw::{Align, Rect, Size};
use crate::scenes::dressing::{CaptionRoom, logo_area};

/// The measures of the band, in hundredths of the frame's shorter side unless they say otherwise.
struct Measures {
    /// From each side of the frame.
    margin: f64,
    title_size: f64,
    height: f64,
    /// The height of words for which the scene has to make way.
    low_height: f64,
    /// The share of the frame's width that a title needs.
    least_width: f64,
    /// The shares of the frame's height at which captions must end, and all that is to be seen.
    captions_foot: f64,
    foot: f64,
}

const SCREEN: Measures = Measures {
    margin: 4.5,
    title_size: 7.0,
    height: 21.0,
    low_height: 12.5,
    least_width: 0.27,
    captions_foot: 0.62,
    foot: 0.97,
};

/// A phone's first frame is its thumbnail, so its title is large. The apps' buttons run down the
/// right from about half way.
const PHONE: Measures = Measures {
    margin: 6.5,
    title_size: 9.0,
    height: 31.0,
    low_height: 31.0,
    least_width: 0.6,
    captions_foot: 0.5,
    foot: 0.8,
};

/// The space between words and what they stand beside or under.
const SPACE: f64 = 2.0;

pub(super) struct TopBand {
    frame: Size,
    is_phone: bool,
    measures: Measures,
    unit: f64,
    top: f64,
    /// The look's factor of the size of words.
    enlarged: f64,
    logo: Option<Rect>,
    place: Option<Place>,
    /// In pixels.
    pub title_size: f64,
}

impl TopBand {
    pub fn new(frame: Size, layout: &Layout, look: &Look) -> Self {
        let measures = if layout.is_phone { PHONE } else { SCREEN };
        let (unit, enlarged) = (frame.min_side() / 100.0, look.title_size);
        let title_size = measures.title_size * unit * enlarged;
        let (top, logo, place) = (layout.words_top, logo_area(look, frame), look.title_place);
        Self {
            frame,
            is_phone: layout.is_phone,
            measures,
            unit,
            top,
            enlarged,
            logo,
            place,
            title_size,
        }
    }

    /// The room for a title beside some hoppers, and how it aligns there.
    pub fn beside(&self, hoppers: impl Iterator<Item = Rect>) -> (Rect, Align) {
        self.clear_of(self.band(self.measures.height), hoppers.chain(self.logo))
    }

    /// The same, if the scene makes way for it.
    pub fn over_the_scene(&self) -> (Rect, Align) {
        self.clear_of(self.band(self.measures.low_height), self.logo.into_iter())
    }

    pub fn is_wide_enough(&self, room: Rect) -> bool {
        room.width() >= self.measures.least_width * self.frame.width
    }

    /// The room for captions under a title that has the room `words` and ends at `foot`. They keep to
    /// its side of a wide frame. On a phone they need the whole width, under any hoppers and the logo.
    pub fn captions(
        &self,
        (words, align): (Rect, Align),
        foot: f64,
        hoppers: impl Iterator<Item = Rect>,
    ) -> CaptionRoom {
        let (sides, top, align) = if self.is_wide_enough(words) && !self.is_phone {
            (words, foot, align)
        } else {
            let feet = hoppers.chain(self.logo).map(|obstacle| obstacle.y1);
            (self.band(0.0), feet.fold(foot, f64::max), Align::Centre)
        };
        let lowest = self.measures.captions_foot * self.frame.height;
        let area = Rect { y0: (top + SPACE * self.unit).min(0.8 * lowest), y1: lowest, ..sides };
        CaptionRoom { area, align }
    }

    /// The part of the frame under a title that ends at `foot`. A huge title still leaves half of it.
    pub fn clear_under(&self, foot: f64) -> Rect {
        let lowest = self.measures.foot * self.frame.height;
        Rect::new(0.0, foot.min(0.5 * lowest), self.frame.width, lowest)
    }

    fn band(&self, height: f64) -> Rect {
        let (margin, height) =
            (self.measures.margin * self.unit, height * self.unit * self.enlarged);
        Rect::new(margin, self.top, self.frame.width - margin, self.top + height)
    }

    /// The part of `band` that words should use, and how they align in it: at their place if that is free
    /// of obstacles, and if not, in the widest gap between them.
    fn clear_of(&self, band: Rect, obstacles: impl Iterator<Item = Rect>) -> (Rect, Align) {
        let Self { place, unit, .. } = *self;
        let obstacles = obstacles.map(|obstacle| obstacle.inflate(SPACE * unit, 0.0));
        let mut obstacles: Vec<Rect> =
            obstacles.filter(|obstacle| obstacle.overlaps(band)).collect();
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
        if self.is_wide_enough(wanted.0) {
            return wanted;
        }
        // Of two gaps that are as wide as each other, the left is where a reader starts.
        let wider =
            |best: Rect, gap: Rect| if gap.width() > best.width() + unit { gap } else { best };
        let widest = gaps.into_iter().reduce(wider).unwrap_or(band);
        match widest {
            Rect { x0, .. } if x0 == band.x0 => (widest, Align::Left),
            Rect { x1, .. } if x1 == band.x1 => (widest, Align::Right),
            _ => (widest, Align::Centre),
        }
    }
}
