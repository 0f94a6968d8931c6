//! Paints a canvas into the window with macroquad.

use std::collections::HashMap;

use macroquad::material::{gl_use_default_material, gl_use_material, load_material};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude as mq;

use crate::draw::{Blend, Canvas, Image, Offset, Point, Rect, Rgba, Shape, StreakEnd};

/// What a quad shows. Lengths are in pixels. Each change of form starts a new draw call.
#[derive(Clone, Copy)]
enum Form<'a> {
    /// No edge at all.
    Plain,
    /// A rounded box. `local` is the offset from its centre.
    Box { half: Offset, corner: f64, blur: f64 },
    /// `local` is the offset from the centre.
    Ring { radius: f64, half_width: f64 },
    /// `local` is the offset from the centre, as a share of the radii.
    Glow,
    /// `local` is the distance along and aside from the start.
    Streak { length: f64, radii: [f64; 2] },
    /// `local` is the offset from the centre.
    Ball { radius: f64, gloss: f64 },
    /// `local` is the offset from the centre.
    Sphere { radius: f64, skin: &'a Image },
    /// `local` is the place in the image, from 0 to 1.
    Picture(&'a Image),
}

/// What `shapes.frag` calls each form.
const FORMS: [&str; 8] = ["PLAIN", "BOX", "RING", "GLOW", "STREAK", "BALL", "SPHERE", "PICTURE"];

impl<'a> Form<'a> {
    /// Its place in [`FORMS`], the shader's `form`, and the image that it reads.
    fn packed(self) -> (usize, [f64; 4], Option<&'a Image>) {
        match self {
            Self::Plain => (0, [0.0; 4], None),
            Self::Box { half, corner, blur } => (1, [half.x, half.y, corner, blur], None),
            Self::Ring { radius, half_width } => (2, [radius, half_width, 0.0, 0.0], None),
            Self::Glow => (3, [0.0; 4], None),
            Self::Streak { length, radii: [from, to] } => (4, [length, from, to, 0.0], None),
            Self::Ball { radius, gloss } => (5, [radius, gloss, 0.0, 0.0], None),
            Self::Sphere { radius, skin } => (6, [radius, 0.0, 0.0, 0.0], Some(skin)),
            Self::Picture(image) => (7, [0.0; 4], Some(image)),
        }
    }
}

/// Room round a shape for its smooth edge, in pixels.
const FRINGE: f64 = 0.5;
const RIGHT: Offset = Offset::new(1.0, 0.0);
/// The most quads in one draw call. macroquad sets aside this much room for every call.
pub(super) const BATCH: usize = 1000;
/// An image leaves the graphics card once this many canvases have been painted without it.
const KEPT_FOR: u64 = 8;

/// An image on the graphics card.
struct Uploaded {
    /// Held so that no other image can take its identity.
    _image: Image,
    texture: mq::Texture2D,
    last_used: u64,
}

/// What all the quads of one draw call share.
#[derive(Clone, Copy, Default, PartialEq)]
struct Call {
    form: usize,
    blend: Blend,
    image: Option<usize>,
}

/// The window's shaders and textures.
pub(super) struct Painter {
    /// For each form, one that paints and one that lights.
    shaders: Vec<[mq::Material; 2]>,
    images: HashMap<usize, Uploaded>,
    canvases: u64,
    batch: mq::Mesh,
    call: Call,
    /// How the shape that is being drawn mixes with what lies under it.
    blend: Blend,
    /// macroquad counts in points, and a canvas in pixels.
    points_per_pixel: f32,
    /// Where in the window the canvas has its top left corner.
    origin: Offset,
}

impl Painter {
    pub fn new() -> Result<Self, macroquad::Error> {
        let both = |form| Ok([material(form, Blend::Paint)?, material(form, Blend::Light)?]);
        Ok(Self {
            shaders: FORMS.into_iter().map(both).collect::<Result<_, macroquad::Error>>()?,
            images: HashMap::new(),
            canvases: 0,
            batch: mq::Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None },
            call: Call::default(),
            blend: Blend::Paint,
            points_per_pixel: 1.0,
            origin: Offset::ZERO,
        })
    }

    pub fn paint(&mut self, canvas: &Canvas, origin: Point) {
        self.origin = origin.to_vec2();
        self.points_per_pixel = mq::screen_dpi_scale().recip();
        for (shape, blend) in canvas.shapes() {
            self.blend = *blend;
            match *shape {
                Shape::Slab { area, corner, blur, top, bottom } => {
                    self.slab(area, corner, blur, [top, top, bottom, bottom]);
                }
                Shape::Ball { centre, radius, colour, gloss } => {
                    self.square(centre, radius, colour, Form::Ball { radius, gloss });
                }
                Shape::Sphere { centre, radius, colour, ref skin } => {
                    self.square(centre, radius, colour, Form::Sphere { radius, skin });
                }
                Shape::Ring { centre, radius, half_width, colour } => {
                    let form = Form::Ring { radius, half_width };
                    self.square(centre, radius + half_width, colour, form);
                }
                Shape::Glow { centre, radii, colour } => {
                    let area = Rect::from_points(centre - radii, centre + radii);
                    self.stretched(area, Rect::ZERO.inflate(1.0, 1.0), colour, Form::Glow);
                }
                Shape::Streak { from, to, colour } => self.streak(from, to, colour),
                Shape::Stroke { from, to, half_width, cap, colour } => {
                    self.stroke([from, to], half_width, cap, colour);
                }
                Shape::Polygon { ref points, colour } => self.polygon(points, colour),
                Shape::Picture { area, ref image, tint } => {
                    self.blend = Blend::Paint;
                    self.stretched(area, Rect::new(0.0, 0.0, 1.0, 1.0), tint, Form::Picture(image));
                }
            }
        }
        self.flush();
        self.canvases += 1;
        self.images.retain(|_, image| image.last_used + KEPT_FOR > self.canvases);
    }

    fn slab(&mut self, area: Rect, corner: f64, blur: f64, colours: [Rgba; 4]) {
        if corner == 0.0 && blur == 0.0 && area == area.round() {
            return self.quad(Point::ZERO, RIGHT, area, colours, Form::Plain);
        }
        let (half, fringe) = (0.5 * area.size().to_vec2(), FRINGE * (1.0 + blur));
        let local = Rect::ZERO.inflate(half.x + fringe, half.y + fringe);
        self.quad(area.center(), RIGHT, local, colours, Form::Box { half, corner, blur });
    }

    fn square(&mut self, centre: Point, radius: f64, colour: Rgba, form: Form) {
        let local = Rect::ZERO.inflate(radius + FRINGE, radius + FRINGE);
        self.quad(centre, RIGHT, local, [colour; 4], form);
    }

    fn stretched(&mut self, area: Rect, local: Rect, colour: Rgba, form: Form) {
        let (pixels, local) = (corners(area), corners(local));
        self.push(std::array::from_fn(|corner| (pixels[corner], local[corner], colour)), form);
    }

    fn streak(&mut self, from: StreakEnd, to: StreakEnd, colour: Rgba) {
        let (length, reach) = (from.at.distance(to.at), from.radius.max(to.radius));
        let local =
            Rect::new(-from.radius, -reach, length + to.radius, reach).inflate(FRINGE, FRINGE);
        let [start, end] = [from, to].map(|end| colour.faded(end.strength));
        let form = Form::Streak { length, radii: [from.radius, to.radius] };
        self.quad(from.at, (to.at - from.at) / length, local, [start, end, end, start], form);
    }

    fn stroke(&mut self, [from, to]: [Point; 2], half_width: f64, cap: f64, colour: Rgba) {
        let length = from.distance(to);
        let heading = if length > 0.0 { (to - from) / length } else { RIGHT };
        let half = Offset::new(0.5 * length + cap, half_width);
        let local = Rect::ZERO.inflate(half.x + FRINGE, half.y + FRINGE);
        let form = Form::Box { half, corner: cap, blur: 0.0 };
        self.quad(from.midpoint(to), heading, local, [colour; 4], form);
    }

    /// A fan of triangles, with a fading skirt for a smooth edge.
    fn polygon(&mut self, points: &[Point], colour: Rgba) {
        let sum = points.iter().fold(Offset::ZERO, |sum, point| sum + point.to_vec2());
        let middle = (sum / points.len() as f64).to_point();
        let corner = |point, colour| (point, Point::ZERO, colour);
        for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)).filter(|(a, b)| a != b)
        {
            let normal = (to - from).turn_90().normalize();
            let out = normal * FRINGE.copysign(normal.dot(from - middle));
            self.push([middle, middle, from, to].map(|point| corner(point, colour)), Form::Plain);
            let (half, clear) = (colour.faded(0.5), colour.faded(0.0));
            let skirt = [(from, half), (to, half), (to + out, clear), (from + out, clear)];
            self.push(skirt.map(|(point, colour)| corner(point, colour)), Form::Plain);
        }
    }

    /// The box `local`, in a frame that stands at `origin` with its x along `heading`.
    fn quad(
        &mut self,
        origin: Point,
        heading: Offset,
        local: Rect,
        colours: [Rgba; 4],
        form: Form,
    ) {
        let corners = corners(local);
        let corner = |index: usize| {
            let local = corners[index];
            (origin + heading * local.x + heading.turn_90() * local.y, local, colours[index])
        };
        self.push(std::array::from_fn(corner), form);
    }

    /// Adds a quad, given each corner's pixel, `local` and colour.
    fn push(&mut self, corners: [(Point, Point, Rgba); 4], form: Form) {
        let (form, numbers, image) = form.packed();
        let call = Call { form, blend: self.blend, image: image.map(Image::identity) };
        if call != self.call || self.batch.vertices.len() >= 4 * BATCH {
            self.flush();
        }
        if self.batch.vertices.is_empty() {
            self.call = call;
            self.batch.texture = image.map(|image| self.texture(image));
        }
        let (first, scale) = (self.batch.vertices.len() as u16, self.points_per_pixel);
        self.batch.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        let corners = corners.map(|(pixel, local, colour)| (pixel + self.origin, local, colour));
        self.batch.vertices.extend(corners.map(|(pixel, local, colour)| mq::Vertex {
            position: mq::vec3(pixel.x as f32 * scale, pixel.y as f32 * scale, 0.0),
            uv: mq::vec2(local.x as f32, local.y as f32),
            color: colour.0.map(|part| (255.0 * part + 0.5) as u8),
            normal: numbers.map(|number| number as f32).into(),
        }));
    }

    fn texture(&mut self, image: &Image) -> mq::Texture2D {
        let uploaded = self.images.entry(image.identity()).or_insert_with(|| {
            let (width, height) = (image.width() as u16, image.height() as u16);
            let texture = mq::Texture2D::from_rgba8(width, height, image.pixels().as_flattened());
            Uploaded { _image: image.clone(), texture, last_used: 0 }
        });
        uploaded.last_used = self.canvases;
        uploaded.texture.clone()
    }

    fn flush(&mut self) {
        if !self.batch.vertices.is_empty() {
            gl_use_material(&self.shaders[self.call.form][self.call.blend as usize]);
            mq::draw_mesh(&self.batch);
            gl_use_default_material();
            self.batch.vertices.clear();
            self.batch.indices.clear();
        }
    }
}

fn material(form: &str, blend: Blend) -> Result<mq::Material, macroquad::Error> {
    let hiding = |hidden| {
        Some(BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(hidden)))
    };
    let pipeline_params = mq::PipelineParams {
        color_blend: hiding(match blend {
            Blend::Paint => BlendValue::SourceAlpha,
            Blend::Light => BlendValue::SourceColor,
        }),
        alpha_blend: hiding(BlendValue::SourceAlpha),
        ..Default::default()
    };
    let fragment = &format!("#version 100\n#define {form}\n{}", include_str!("shapes.frag"));
    let shader = mq::ShaderSource::Glsl { vertex: include_str!("shapes.vert"), fragment };
    load_material(shader, mq::MaterialParams { pipeline_params, ..Default::default() })
}

fn corners(Rect { x0, y0, x1, y1 }: Rect) -> [Point; 4] {
    [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from)
}
