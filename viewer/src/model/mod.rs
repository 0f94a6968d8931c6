//! A show in three dimensions, as an animated glTF scene for other programs to draw.
//!
//! The physics stays in the plane z = 0, with y up. The board stands just behind that, and the camera
//! in front. `scenes` builds the things in it, from the parts that are here.

mod finish;
mod gltf;
mod mesh;
mod pool;
pub(crate) mod rig;
mod track;

use std::io::Cursor;
use std::ops::Range;

use image::{ImageFormat, RgbaImage};
use retrograde_show::output::Timeline;
use retrograde_show::{Show, Subject};
use serde_json::json;

use crate::draw::{Canvas, Pixmap, Rect, Rgba, Size};
use crate::scenes::dressing::Dressing;
use crate::scenes::style::{Ground, Style};
use crate::scenes::{blocks, marbles};
pub(crate) use finish::Finish;
pub(crate) use gltf::{Gltf, MaterialId, MeshId, Node, Shape};
pub(crate) use mesh::{Mesh, Vec3};
pub(crate) use pool::Pool;
pub(crate) use track::Track;

/// The radius of a marble in metres. Other programs' defaults suit things of about this size.
const MARBLE_METRES: f64 = 0.05;
/// The longer side of the backdrop's picture, in pixels.
const BACKDROP_SIDE: f64 = 1024.0;
/// How far the backdrop and the floor reach beyond the scene, in sizes of the frame.
pub(crate) const SURROUND: f64 = 3.0;

/// A frame of the animation.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// The seconds since its first frame.
    pub time: f64,
    pub take_time: f64,
}

/// What a kind of scene builds: its things, and what the flat picture shows of them at each frame.
pub(crate) struct Built {
    pub nodes: Vec<Node>,
    pub views: Vec<Rect>,
}

/// The bytes of a `.glb` file that holds some `seconds` of a show's video, with keys at `fps`.
pub fn model(show: &Show, seconds: Range<f64>, fps: f64) -> Vec<u8> {
    let (timeline, presentation) = (Timeline::of(show), &show.presentation);
    // Marbles in a model obey their take to the end, and do not slow down as a clip fades.
    let take_time = |time: f64| match timeline.is_seamless() {
        true => timeline.take_time(time),
        false => timeline.take_time(0.0) + timeline.speed() * time,
    };
    let times =
        (0..=((seconds.end - seconds.start) * fps).ceil() as u32).map(|it| f64::from(it) / fps);
    let frames: Vec<_> =
        times.map(|time| Frame { time, take_time: take_time(seconds.start + time) }).collect();
    let size = Size::new(presentation.export.size.0.into(), presentation.export.size.1.into());

    let mut file = Gltf::new(match &show.subject {
        Subject::Marbles(take) => MARBLE_METRES / take.marble_radius,
        Subject::Blocks(_) => 1.0,
    });
    let backdrop = backdrop(&mut file, show, size);
    let Built { mut nodes, views } = match &show.subject {
        Subject::Marbles(take) => {
            marbles::build(&mut file, take, presentation, (&frames, size), backdrop)
        }
        Subject::Blocks(scene) => {
            blocks::build(&mut file, scene, &presentation.look, (&frames, size), backdrop)
        }
    };
    let views = frames.iter().map(|frame| frame.time).zip(views);
    let (round, loops) =
        (presentation.look.angle.to_radians(), timeline.is_seamless().then(|| timeline.duration()));
    let (lamps, lights) = rig::lights();
    nodes.extend([rig::camera(&mut file, views, size.width / size.height, round, loops), lamps]);
    let extras =
        json!({ "start": take_time(seconds.start), "speed": timeline.speed(), "fps": fps });
    file.into_bytes(nodes, lights, extras)
}

/// The flat picture's ground, as a material. It shines a little, so that it keeps its colours in shade.
fn backdrop(file: &mut Gltf, show: &Show, frame: Size) -> MaterialId {
    let size = (frame * (BACKDROP_SIDE / frame.max_side())).ceil();
    let (mut canvas, mut pixels) = (Canvas::new(size), Pixmap::new(size));
    Dressing::of(show).draw_ground(&mut canvas, size.to_rect());
    let style = Style::of(&show.presentation.look);
    if show.presentation.look.background.is_none()
        && matches!(style.ground, Ground::Haze(_) | Ground::Spotlight(_))
    {
        // No shadow would show on a ground that is nearly black.
        canvas.rect(size.to_rect(), style.inks.line.faded(0.4));
    }
    pixels.paint(&canvas);
    let png = png((pixels.width().into(), pixels.height().into()), pixels.bytes());
    file.pictured("Backdrop", Finish::paint(Rgba::WHITE, 0.55).glowing(0.12), png)
}

/// Rows of RGBA pixels as a PNG file.
pub(crate) fn png((width, height): (u32, u32), pixels: &[u8]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let image =
        RgbaImage::from_raw(width, height, pixels.to_vec()).unwrap_or_else(|| RgbaImage::new(1, 1));
    // Writing to memory cannot fail.
    drop(image.write_to(&mut file, ImageFormat::Png));
    file.into_inner()
}
