//! Paints a canvas into the window with macroquad.

use macroquad::material::{gl_use_default_material, gl_use_material, load_material};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude as mq;

use crate::draw::{Canvas, Face, Offset, Point, Rect, Rgba, Shape, StreakEnd};

/// What a quad shows. Lengths are in pixels. Each change of form starts a new draw call.
#[derive(Clone, Copy)]
enum Form {
    /// No edge at all.
    Plain,
    /// A rounded box. `local` is the offset from its centre.
    Box { half: Offset, corner: f64 },
    /// `local` is the offset from the centre.
    Ring { radius: f64, half_width: f64 },
    /// `local` is the offset from the centre, as a share of the radii.
    Glow,
    /// `local` is the distance along and aside from the start.
    Streak { length: f64, radii: [f64; 2] },
    /// `local` is the offset from the centre.
    Ball { radius: f64, gloss: f64 },
}

impl Form {
    /// What `shapes.frag` calls each form.
    const NAMES: [&str; 6] = ["PLAIN", "BOX", "RING", "GLOW", "STREAK", "BALL"];

    /// Its place in [`Self::NAMES`], and the shader's `form`.
    fn packed(self) -> (usize, mq::Vec3) {
        let (shader, numbers) = match self {
            Self::Plain => (0, [0.0; 3]),
            Self::Box { half, corner } => (1, [half.x, half.y, corner]),
            Self::Ring { radius, half_width } => (2, [radius, half_width, 0.0]),
            Self::Glow => (3, [0.0; 3]),
            Self::Streak { length, radii: [from, to] } => (4, [length, from, to]),
            Self::Ball { radius, gloss } => (5, [radius, gloss, 0.0]),
        };
        (shader, numbers.map(|number| number as f32).into())
    }
}

/// Room round a shape for its smooth edge, in pixels.
const FRINGE: f64 = 0.5;
const RIGHT: Offset = Offset::new(1.0, 0.0);
/// The most quads in one draw call. macroquad sets aside this much room for every call.
pub(super) const BATCH: usize = 1000;

/// The window's shaders and fonts.
pub(super) struct Painter {
    shaders: Vec<mq::Material>,
    /// Each is loaded when it is first needed.
    fonts: [Option<mq::Font>; 4],
    batch: mq::Mesh,
    batch_shader: usize,
    /// macroquad counts in points, and a canvas in pixels.
    points_per_pixel: f32,
}

impl Painter {
    pub fn new() -> Result<Self, macroquad::Error> {
        Ok(Self {
            shaders: Form::NAMES.into_iter().map(material).collect::<Result<_, _>>()?,
            fonts: Default::default(),
            batch: mq::Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None },
            batch_shader: 0,
            points_per_pixel: 1.0,
        })
    }

    pub fn paint(&mut self, canvas: &Canvas) {
        self.points_per_pixel = mq::screen_dpi_scale().recip();
        for shape in canvas.shapes() {
            match *shape {
                Shape::Slab { area, corner, top, bottom } => self.slab(area, corner, top, bottom),
                Shape::Disc { centre, radius, colour } => {
                    self.square(centre, radius, colour, Form::Ball { radius, gloss: 0.0 });
                }
                Shape::Ball { centre, radius, colour, gloss } => {
                    self.square(centre, radius, colour, Form::Ball { radius, gloss });
                }
                Shape::Ring { centre, radius, width, colour } => {
                    let (half_width, colour) = at_least_a_pixel(width, colour);
                    self.square(
                        centre,
                        radius + half_width,
                        colour,
                        Form::Ring { radius, half_width },
                    );
                }
                Shape::Glow { centre, radii, colour } => self.glow(centre, radii, colour),
                Shape::Streak { from, to, colour } => self.streak(from, to, colour),
                Shape::Path { ref points, width, colour } => self.path(points, width, colour),
                Shape::Polygon { ref points, colour } => self.polygon(points, colour),
                Shape::Text { ref text, start, size, face, colour } => {
                    self.text(text, start, size, face, colour);
                }
            }
        }
        self.flush();
    }

    fn slab(&mut self, area: Rect, corner: f64, top: Rgba, bottom: Rgba) {
        let colours = [top, top, bottom, bottom];
        if corner == 0.0 && area == area.round() {
            return self.quad(Point::ZERO, RIGHT, area, colours, Form::Plain);
        }
        let half = 0.5 * area.size().to_vec2();
        let local = Rect::from_center_size(Point::ZERO, area.size()).inflate(FRINGE, FRINGE);
        let form = Form::Box { half, corner };
        self.quad(area.center(), RIGHT, local, colours, form);
    }

    fn square(&mut self, centre: Point, radius: f64, colour: Rgba, form: Form) {
        let local = Rect::ZERO.inflate(radius + FRINGE, radius + FRINGE);
        self.quad(centre, RIGHT, local, [colour; 4], form);
    }

    fn glow(&mut self, centre: Point, radii: Offset, colour: Rgba) {
        self.push(
            corners(Rect::ZERO.inflate(1.0, 1.0)).map(|local| {
                (centre + Offset::new(local.x * radii.x, local.y * radii.y), local, colour)
            }),
            Form::Glow,
        );
    }

    fn streak(&mut self, from: StreakEnd, to: StreakEnd, colour: Rgba) {
        let (length, reach) = (from.at.distance(to.at), from.radius.max(to.radius));
        let local =
            Rect::new(-from.radius, -reach, length + to.radius, reach).inflate(FRINGE, FRINGE);
        let [start, end] = [from, to].map(|end| colour.faded(end.strength));
        let form = Form::Streak { length, radii: [from.radius, to.radius] };
        self.quad(from.at, (to.at - from.at) / length, local, [start, end, end, start], form);
    }

    fn path(&mut self, points: &[Point], width: f64, colour: Rgba) {
        let (half_width, colour) = at_least_a_pixel(width, colour);
        // Round ends overlap at each joint, which would show as beads in a translucent line.
        let corner = if points.len() == 2 || colour.0[3] >= 1.0 { half_width } else { 0.0 };
        for &[from, to] in points.array_windows() {
            let length = from.distance(to);
            let heading = if length > 0.0 { (to - from) / length } else { RIGHT };
            let half = Offset::new(0.5 * length + corner, half_width);
            let local = Rect::ZERO.inflate(half.x + FRINGE, half.y + FRINGE);
            self.quad(from.midpoint(to), heading, local, [colour; 4], Form::Box { half, corner });
        }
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

    fn text(&mut self, text: &str, start: Point, size: f64, face: Face, colour: Rgba) {
        self.flush();
        let font = &mut self.fonts[face as usize];
        if font.is_none() {
            *font = mq::load_ttf_font_from_bytes(face.file()).ok();
        }
        let (size, scale) = (size as f32 * self.points_per_pixel, self.points_per_pixel);
        let font_size = raster_size(size);
        let params = mq::TextParams {
            font: font.as_ref(),
            font_size,
            font_scale: size / f32::from(font_size),
            color: colour.0.into(),
            ..Default::default()
        };
        mq::draw_text_ex(text, start.x as f32 * scale, start.y.round() as f32 * scale, params);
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
        let (shader, form) = form.packed();
        if shader != self.batch_shader {
            self.flush();
            self.batch_shader = shader;
        }
        let (first, scale) = (self.batch.vertices.len() as u16, self.points_per_pixel);
        self.batch.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        self.batch.vertices.extend(corners.map(|(pixel, local, colour)| mq::Vertex {
            position: mq::vec3(pixel.x as f32 * scale, pixel.y as f32 * scale, 0.0),
            uv: mq::vec2(local.x as f32, local.y as f32),
            color: colour.0.map(|part| (255.0 * part + 0.5) as u8),
            normal: form.extend(0.0),
        }));
        if self.batch.vertices.len() >= 4 * BATCH {
            self.flush();
        }
    }

    fn flush(&mut self) {
        if !self.batch.vertices.is_empty() {
            gl_use_material(&self.shaders[self.batch_shader]);
            mq::draw_mesh(&self.batch);
            gl_use_default_material();
            self.batch.vertices.clear();
            self.batch.indices.clear();
        }
    }
}

fn material(form: &str) -> Result<mq::Material, macroquad::Error> {
    let rest = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    let over = |source| Some(BlendState::new(Equation::Add, source, rest));
    let pipeline_params = mq::PipelineParams {
        color_blend: over(BlendFactor::Value(BlendValue::SourceAlpha)),
        alpha_blend: over(BlendFactor::One),
        ..Default::default()
    };
    let fragment = &format!("#version 100\n#define {form}\n{}", include_str!("shapes.frag"));
    let shader = mq::ShaderSource::Glsl { vertex: include_str!("shapes.vert"), fragment };
    load_material(shader, mq::MaterialParams { pipeline_params, ..Default::default() })
}

fn corners(Rect { x0, y0, x1, y1 }: Rect) -> [Point; 4] {
    [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from)
}

/// The half width and colour of a line. One thinner than a pixel is drawn fainter instead.
fn at_least_a_pixel(width: f64, colour: Rgba) -> (f64, Rgba) {
    (0.5 * width.max(1.0), colour.faded(width.min(1.0)))
}

/// The size at which letters are rasterised. macroquad keeps every size for good, so large text
/// is scaled from a few sizes, or zooming would fill the memory.
fn raster_size(size: f32) -> u16 {
    const EXACT_UP_TO: u16 = 32;
    const LARGEST: u16 = 192;
    match size.round() as u16 {
        small @ ..=EXACT_UP_TO => small.max(1),
        large => large.min(LARGEST).next_multiple_of(EXACT_UP_TO / 2),
    }
}
