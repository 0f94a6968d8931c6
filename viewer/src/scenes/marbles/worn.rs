//! The pictures that marbles wear. A marble has no friction and never spins, so they stay upright.

use std::sync::OnceLock;

use retrograde_core::{Finish, Take};
use retrograde_show::Presentation;
use retrograde_show::look::{Bitmap, MarblePicture};

use crate::draw::{Canvas, Image, Point, Rect, Rgba, Size};
use crate::scenes::dressing::scaled;

/// The share of a marble's radius that a picture reaches to. A rim of the marble's own colour is left.
const REACH: f64 = 0.92;
/// A picture is kept 8 pixels across, and 16, and so on through this many doublings.
const SIZES: usize = 7;
/// A picture with less than this share of clear pixels is a photograph, which is cropped to fill the
/// marble. Any other is a mark, which is shown whole.
const CLEAR_SHARE: f64 = 0.02;

/// Which picture each marble of a take wears.
pub(super) struct WornPictures {
    pictures: Vec<Sticker>,
    /// For each marble, the index of its picture. It is empty if there are none.
    worn: Vec<Option<usize>>,
}

impl WornPictures {
    pub fn new(take: &Take, Presentation { look, score, .. }: &Presentation) -> Self {
        let (mut pictures, mut tracks) = (Vec::new(), Vec::new());
        let by_track = look.track_pictures.iter().map(|(&track, it)| (Some(track), it));
        for (track, MarblePicture(asset)) in
            by_track.chain(look.marble_picture.iter().map(|it| (None, it)))
        {
            pictures.extend(asset.content.clone().map(Sticker::of));
            tracks.extend(asset.content.as_ref().map(|_| track));
        }
        let worn = take.marbles.iter().filter(|_| !pictures.is_empty()).map(|marble| {
            // A marble that plays many notes wears the picture of its first.
            let goal = marble.strikes.iter().find_map(|strike| strike.goal).or(marble.goal);
            let note = goal.and_then(|goal| score.notes.get(goal));
            let plays = take.targets.get(marble.target).is_some_and(|it| it.pitch.is_some());
            // Those that only fill a finale's picture stay plain, so that the players stand out.
            let is_filler = matches!(take.finish, Finish::Finale { .. }) && !plays;
            let is_mine =
                |track: &Option<u16>| track.is_none() || *track == note.map(|it| it.track);
            tracks.iter().position(is_mine).filter(|_| !is_filler)
        });
        Self { worn: worn.collect(), pictures }
    }

    /// Draws a marble's picture, if it has one, on the sphere that has been drawn there.
    pub fn draw(&self, canvas: &mut Canvas, marble: usize, centre: Point, radius: f64, tint: Rgba) {
        if let Some(&Some(index)) = self.worn.get(marble) {
            let image = self.pictures[index].image(2.0 * REACH * radius);
            let side = 2.0 * REACH * radius * image.width() as f64 / (image.width() - 2) as f64;
            canvas.picture(Rect::from_center_size(centre, (side, side)), image, tint);
        }
    }
}

/// A picture cut round and shaded, at each size that has been asked for.
struct Sticker {
    picture: Bitmap,
    /// The radius of the circle round the picture's middle that is shown, in its own pixels.
    radius: f64,
    sizes: [OnceLock<Image>; SIZES],
}

impl Sticker {
    fn of(picture: Bitmap) -> Self {
        let (width, height) = picture.size();
        let middle = Point::new(width.into(), height.into()).midpoint(Point::ZERO);
        let pixels = picture.pixels().as_chunks::<4>().0;
        let solid = || (0_u32..).zip(pixels).filter(|(_, pixel)| pixel[3] > u8::MAX / 2);
        let distance = |index: u32| {
            middle.distance(Point::new(
                f64::from(index % width) + 0.5,
                f64::from(index / width) + 0.5,
            ))
        };
        let radius = match solid().count() as f64 > (1.0 - CLEAR_SHARE) * pixels.len() as f64 {
            true => middle.x.min(middle.y),
            false => {
                solid().map(|(index, _)| distance(index)).reduce(f64::max).unwrap_or(middle.x) + 0.5
            }
        };
        Self { picture, radius, sizes: Default::default() }
    }

    /// An image with at least one of its pixels to each of `across`, and a clear border of one more.
    fn image(&self, across: f64) -> &Image {
        let size = ((across / 8.0).log2().ceil() as usize).min(SIZES - 1);
        self.sizes[size].get_or_init(|| self.painted(8 << size))
    }

    fn painted(&self, side: usize) -> Image {
        let (half, (width, height)) = (0.5 * side as f64, self.picture.size());
        // Even sides keep the picture in the middle.
        let length =
            |own: u32| 2.0 * (0.5 * f64::from(own) * half / self.radius).round().clamp(1.0, half);
        let size = Size::new(length(width), length(height));
        let pixel = scaled(&self.picture, size);
        Image::from_fn(side + 2, side + 2, |column, row| {
            let (x, y) = (column as f64 - 0.5 - half, row as f64 - 0.5 - half);
            let within = Point::new(x + 0.5 * size.width, y + 0.5 * size.height);
            if !size.to_rect().contains(within) {
                return [0; 4];
            }
            let [red, green, blue, alpha] = pixel(within.x as usize, within.y as usize);
            let cover = (half + 0.5 - x.hypot(y)).clamp(0.0, 1.0);
            let (light, shine) = shading(x / half, y / half);
            let lit = |part: u8| (f64::from(part) * light * (1.0 - shine) + 255.0 * shine) as u8;
            Image::premultiplied([
                lit(red),
                lit(green),
                lit(blue),
                (f64::from(alpha) * cover) as u8,
            ])
        })
    }
}

/// The light and the white shine at a point of the unit disc, with y down. They are gentler than a
/// bare marble's, so that a face can still be made out.
fn shading(x: f64, y: f64) -> (f64, f64) {
    let z = (1.0 - x * x - y * y).max(0.0).sqrt();
    let facing = (-0.38 * x - 0.52 * y + 0.76 * z).max(0.0);
    let spot = (1.0 - 14.0 * ((x + 0.4).powi(2) + (y + 0.52).powi(2))).max(0.0);
    ((0.72 + 0.36 * facing).min(1.0), 0.5 * spot * spot)
}
