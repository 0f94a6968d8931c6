//! The outlines of what covers a grid of pixels.
//!
//! Each outline is followed from one edge between a covered and an uncovered pixel to the next. How
//! much the two are covered says where between them it passes, as in marching squares. Ramer, Douglas
//! and Peucker's method then drops the points that are not needed.

use retrograde_core::design::Shape;
use retrograde_core::{Vec2, Wall};

/// The most corners in the outlines of one grid.
pub(super) const MOST_CORNERS: usize = 6_000;

/// The furthest that an outline strays from the pixels' edge, in pixels.
const TOLERANCE: f64 = 0.5;

/// An outline round fewer pixels than this is a speck, and is left out.
const SPECK: f64 = 2.0;

/// The cover at which a pixel is half covered.
const HALF: f64 = 127.5;

/// One shape that is all of a piece. What lies in its holes is part of it too.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Island {
    /// The corners of its outer edge.
    pub shore: Vec<Vec2>,
    /// The outlines within that: of its holes, of what is in those, and so on.
    pub inner: Vec<Vec<Vec2>>,
}

impl Island {
    /// What it covers, with each corner moved by `place`.
    pub fn shape(&self, place: impl Fn(Vec2) -> Vec2) -> Shape {
        let outlines = [&self.shore].into_iter().chain(&self.inner);
        Shape::even_odd(outlines.map(|it| it.iter().copied().map(&place).collect()).collect())
    }
}

/// The shapes in rows of `width` pixels, from the top, that lie between a lower left and an upper
/// right corner. Each pixel is a `cover` out of 255. `None` if they have too many corners.
pub(super) fn islands(
    cover: &[u8],
    width: usize,
    (low, high): (Vec2, Vec2),
) -> Option<Vec<Island>> {
    let grid = Grid { cover, width };
    let (mut is_followed, mut outlines, mut room) =
        (vec![false; cover.len()], Vec::new(), MOST_CORNERS);
    for start in 0..cover.len() {
        let is_top_edge =
            is_covered(cover[start]) && (start < width || !is_covered(cover[start - width]));
        if is_top_edge && !is_followed[start] {
            let points = grid.follow(start, &mut is_followed);
            if area(&points) >= SPECK {
                let corners = simplified(&points, room)?;
                room -= corners.len();
                outlines.extend(Some(corners).filter(|it| it.len() >= 3));
            }
        }
    }
    let pixel = (high - low).component_div(&Vec2::new(width as f64, (cover.len() / width) as f64));
    let place = |at: &Vec2| Vec2::new(low.x + at.x * pixel.x, high.y - at.y * pixel.y);
    // Outlines are found from the top, so a shore comes before all that lies within it.
    let mut islands: Vec<Island> = Vec::new();
    for outline in outlines {
        let outline: Vec<_> = outline.iter().map(place).collect();
        match islands.iter_mut().find(|island| surrounds(&island.shore, outline[0])) {
            Some(island) => island.inner.push(outline),
            None => islands.push(Island { shore: outline, inner: Vec::new() }),
        }
    }
    Some(islands)
}

fn is_covered(cover: u8) -> bool {
    f64::from(cover) > HALF
}

struct Grid<'a> {
    cover: &'a [u8],
    width: usize,
}

impl Grid<'_> {
    /// The cover of a pixel. There is none beyond the grid.
    fn at(&self, (x, y): (isize, isize)) -> u8 {
        let is_within = (0..self.width as isize).contains(&x) && y >= 0;
        let cover = is_within.then(|| self.cover.get(y as usize * self.width + x as usize));
        cover.flatten().copied().unwrap_or(0)
    }

    /// The outline through the top edge of the pixel at `start`. It notes each top edge that it passes.
    fn follow(&self, start: usize, is_followed: &mut [bool]) -> Vec<Vec2> {
        const UP: (isize, isize) = (0, -1);
        let step = |(x, y): (isize, isize), (across, down): (isize, isize)| (x + across, y + down);
        let first = (((start % self.width) as isize, (start / self.width) as isize), UP);
        let (mut edge, mut points) = (first, Vec::new());
        loop {
            let (pixel @ (x, y), outwards) = edge;
            if outwards == UP {
                is_followed[y as usize * self.width + x as usize] = true;
            }
            let [inside, outside] = [pixel, step(pixel, outwards)].map(|it| f64::from(self.at(it)));
            let way = Vec2::new(outwards.0 as f64, outwards.1 as f64);
            let centre = Vec2::new(x as f64 + 0.5, y as f64 + 0.5);
            points.push(centre + way * ((inside - HALF) / (inside - outside)));

            let onwards = (-outwards.1, outwards.0);
            let (ahead, diagonal) = (step(pixel, onwards), step(step(pixel, onwards), outwards));
            edge = if is_covered(self.at(diagonal)) {
                (diagonal, (-onwards.0, -onwards.1))
            } else if is_covered(self.at(ahead)) {
                (ahead, outwards)
            } else {
                (pixel, onwards)
            };
            if edge == first {
                return points;
            }
        }
    }
}

fn edges(outline: &[Vec2]) -> impl Iterator<Item = (&Vec2, &Vec2)> {
    outline.iter().zip(outline.iter().cycle().skip(1))
}

/// The area that an outline surrounds.
pub(super) fn area(outline: &[Vec2]) -> f64 {
    0.5 * edges(outline).map(|(from, to)| from.perp(to)).sum::<f64>().abs()
}

fn surrounds(outline: &[Vec2], point: Vec2) -> bool {
    let passes_left = |(a, b): &(&Vec2, &Vec2)| {
        (a.y > point.y) != (b.y > point.y)
            && a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y) < point.x
    };
    edges(outline).filter(passes_left).count() % 2 == 1
}

/// The points of a closed outline that are needed to keep within [`TOLERANCE`] of it, unless that
/// is more than `most`.
fn simplified(points: &[Vec2], most: usize) -> Option<Vec<Vec2>> {
    let (mut kept, mut spans) = (Vec::new(), vec![(0, points.len())]);
    while let Some((first, last)) = spans.pop() {
        let chord = Wall { from: points[first], to: points[last % points.len()] };
        let stray = |index: usize| {
            let nearest =
                if chord.from == chord.to { chord.from } else { chord.nearest(points[index]) };
            (index, (nearest - points[index]).norm())
        };
        match (first + 1..last).map(stray).max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((index, distance)) if distance > TOLERANCE => {
                spans.extend([(index, last), (first, index)])
            }
            _ => kept.push(chord.from),
        }
        if kept.len() + spans.len() > most {
            return None;
        }
    }
    Some(kept)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIDE: usize = 200;

    /// The islands of what is within a signed `distance` of 0, on a page of one unit a pixel.
    fn traced(distance: impl Fn(Vec2) -> f64) -> Option<Vec<Island>> {
        let centre =
            |at: usize| Vec2::new((at % SIDE) as f64 + 0.5, (SIDE - at / SIDE) as f64 - 0.5);
        let cover = |at| (255.0 * (0.5 - distance(centre(at)))).round() as u8;
        let cover: Vec<_> = (0..SIDE * SIDE).map(cover).collect();
        islands(&cover, SIDE, (Vec2::zeros(), Vec2::repeat(SIDE as f64)))
    }

    #[test]
    fn a_ring_is_traced_to_a_fraction_of_a_pixel_and_holds_what_is_in_its_hole() {
        let middle = Vec2::new(90.3, 120.6);
        let radius = |at: Vec2| (at - middle).norm();
        let islands =
            traced(|at| ((radius(at) - 50.0).abs() - 10.0).min(radius(at) - 8.0)).unwrap();
        let [Island { shore, inner }] = &islands[..] else { panic!("{islands:?}") };
        for (outline, wanted) in [(shore, 60.0), (&inner[0], 8.0), (&inner[1], 40.0)] {
            assert!(outline.iter().all(|&corner| (radius(corner) - wanted).abs() < 0.1));
            assert!(edges(outline).all(|(a, b)| radius(0.5 * (a + b)) > wanted - 0.6));
        }
        assert!(shore.len() < 50, "{}", shore.len());
    }

    #[test]
    fn a_shape_that_fills_the_grid_ends_at_its_edges() {
        let islands = traced(|_| -1.0).unwrap();
        assert!((area(&islands[0].shore) / (SIDE * SIDE) as f64 - 1.0).abs() < 0.01);
    }

    #[test]
    fn a_fine_mesh_has_too_many_corners() {
        assert_eq!(
            traced(|at| if at.x % 4.0 < 3.0 && at.y % 4.0 < 3.0 { -1.0 } else { 1.0 }),
            None
        );
    }
}
