//! What a strike throws up: light, particles and the note's name. A loud one throws more, and further.

use std::f64::consts::{PI, TAU};

use retrograde_show::look::Layer;

use super::row::note_name;
use crate::draw::{Align, Canvas, Face, Offset, Point, StreakEnd, TextStyle};
use crate::scenes::curves::{dying, eased, scatter};
use crate::scenes::marbles::base::Base;
use crate::scenes::marbles::moment::Moment;
use crate::scenes::marbles::strikes::{Light, Strike};
use crate::scenes::style::Burst;

/// How long particles last, and motes of dust, and a note's name, in seconds.
const LIFE: f64 = 0.9;
const DUST_LIFE: f64 = 2.0;
const NAME_LIFE: f64 = 0.8;
/// The particles of the softest strike, and those that the loudest has more.
const FEWEST: f64 = 7.0;
const MORE: f64 = 17.0;
/// With more strikes or lit keys than this, each is made fainter, so that a climax is no white-out.
const BUSY: f64 = 14.0;
/// The most strikes whose particles are drawn.
const MOST_STRIKES: usize = 160;

/// The light that stands over each sounding key or pad.
pub(in crate::scenes::marbles) fn draw_beams(canvas: &mut Canvas, moment: &Moment) {
    let (style, accent) = (moment.style(), moment.accent());
    let light = |(index, target): (usize, &retrograde_core::Target)| {
        let centre = moment.view.at(target.left.midpoint(target.right), target.y);
        Some((centre, moment.stage.strikes.light(index, moment.time)?))
    };
    let lights: Vec<(Point, Light)> =
        moment.take.targets.iter().enumerate().filter_map(light).collect();
    let total: f64 = lights.iter().map(|(_, light)| light.held.max(light.flare)).sum();
    let strength = style.bloom.min(1.0) * (0.5 * BUSY / total).min(1.0).sqrt();
    // A keyboard hides the lower half of a beam. Anywhere else it would show.
    let is_tall = matches!(moment.stage.base, Base::Keyboard(_));
    canvas.blended(style.light, |canvas| {
        for (centre, Light { colour, held, sounding, flare, loudness, .. }) in lights {
            let size = accent * (0.65 + 0.7 * loudness);
            let pool = Offset::new(10.0, if is_tall { 9.0 } else { 5.0 }) * size;
            canvas.oval_glow(centre, pool, colour.faded(strength * (0.2 * held + 0.55 * flare)));
            let height = if is_tall { 8.0 + 9.0 * sounding + 7.0 * flare } else { 5.0 };
            let beam = Offset::new(2.5 * accent, height * size);
            canvas.oval_glow(
                centre,
                beam,
                colour.faded(strength * (0.3 * sounding + 0.3 * held + 0.35 * flare)),
            );
        }
    });
}

/// The flash, the particles and the name of each recent strike.
pub(in crate::scenes::marbles) fn draw_bursts(canvas: &mut Canvas, moment: &Moment) {
    let (style, accent) = (moment.style(), moment.accent());
    let life = if style.burst == Burst::Dust { DUST_LIFE } else { LIFE };
    let recent = moment.stage.strikes.recent(moment.time, life);
    let plenty = (BUSY * life / recent.len() as f64).min(1.0).sqrt();
    let recent = &recent[recent.len().saturating_sub(MOST_STRIKES)..];
    let origin = |strike: &Strike| moment.view.pixel(strike.point);
    let is_level = !matches!(moment.stage.base, Base::Bars(_));
    canvas.blended(style.light, |canvas| {
        for strike in recent {
            let flash = dying(moment.time - strike.time, 0.25) * style.bloom * plenty;
            let size = accent * (0.7 + 0.7 * strike.loudness);
            canvas.oval_glow(
                origin(strike),
                Offset::new(6.5, 1.1) * size,
                strike.colour.lighter(0.5).faded(if is_level { 1.1 * flash } else { 0.0 }),
            );
            canvas.glow(origin(strike), 2.6 * size, strike.colour.lighter(0.7).faded(flash));
        }
        for strike in recent.iter().filter(|_| moment.look.particles) {
            let shower = Shower {
                strike,
                origin: origin(strike),
                age: moment.time - strike.time,
                accent,
                plenty,
            };
            match style.burst {
                Burst::Sparks => shower.draw_sparks(canvas),
                Burst::Confetti => shower.draw_confetti(canvas),
                Burst::Ripples => shower.draw_ripples(canvas),
                Burst::Dust => shower.draw_dust(canvas),
            }
        }
    });
    for strike in recent.iter().filter(|_| moment.look.note_names) {
        let Some(pitch) = moment.take.targets[strike.target].pitch else { continue };
        let age = (moment.time - strike.time) / NAME_LIFE;
        let colour = strike.colour.mix(style.inks.text, 0.55).faded(eased(2.5 * (1.0 - age)));
        let lettering = TextStyle::new(1.9 * accent, colour).face(Face::Bold).align(Align::Centre);
        let rise = Offset::new(0.0, -accent * (3.0 + 3.5 * (1.0 - dying(age, 1.0))));
        canvas.on(Layer::Words, |canvas| {
            canvas.text(note_name(pitch.into()), origin(strike) + rise, lettering.gliding());
        });
    }
}

/// The particles of one strike. Each one's path is a formula of its age, so any frame can be drawn first.
struct Shower<'a> {
    strike: &'a Strike,
    origin: Point,
    age: f64,
    accent: f64,
    /// 1, or less while many strikes share the frame.
    plenty: f64,
}

/// One particle's own numbers, each from 0 to 1.
struct Particle {
    aim: f64,
    vigour: f64,
    stamina: f64,
    /// Falls to 0 for a particle that a busy frame has no room for.
    share: f64,
}

impl Shower<'_> {
    fn particles(&self, factor: f64) -> impl Iterator<Item = Particle> {
        let count = factor * self.plenty * (FEWEST + MORE * self.strike.loudness);
        (0..count.ceil() as u32).map(move |index| {
            let [aim, vigour, stamina] =
                [0, 1, 2].map(|part| scatter(self.strike.seed, 3 * index + part));
            Particle { aim, vigour, stamina, share: (count - f64::from(index)).min(1.0) }
        })
    }

    /// Where a particle is at `age`. It is thrown within `fan` radians of straight up, is slowed by
    /// the air, and sinks at `sinking` accents a second squared.
    fn thrown(&self, particle: &Particle, age: f64, fan: f64, sinking: f64) -> Point {
        const DRAG: f64 = 4.5;
        let heading = Offset::from_angle(-0.5 * PI + fan * (2.0 * particle.aim - 1.0));
        let range = (2.5 + 9.0 * particle.vigour) * (0.6 + 0.8 * self.strike.loudness);
        let flown = heading * range * (1.0 - (-DRAG * age).exp());
        let moved = (flown + Offset::new(0.0, 0.5 * sinking * age * age)) * self.accent;
        self.placed(Offset::new(moved.x, moved.y.min(0.0)))
    }

    /// The pixel at an offset from the strike, which is given as if the struck face were level.
    fn placed(&self, offset: Offset) -> Point {
        let (across, up) = (self.strike.normal.x, self.strike.normal.y);
        self.origin + Offset::new(up, across) * offset.x + Offset::new(-across, up) * offset.y
    }

    fn draw_sparks(&self, canvas: &mut Canvas) {
        /// A spark is drawn as its path over this many seconds.
        const EXPOSURE: f64 = 0.06;
        for particle in self.particles(1.0) {
            let left = 1.0 - self.age / (LIFE * (0.45 + 0.55 * particle.stamina));
            let end = |age: f64, width: f64, strength| StreakEnd {
                at: self.thrown(&particle, age.max(0.0), 0.85, 6.0),
                radius: width * self.accent,
                strength,
            };
            let colour =
                self.strike.colour.lighter(0.2 + 0.5 * left).faded(1.6 * left * particle.share);
            let head = end(self.age, 0.08 + 0.1 * particle.stamina, 1.0);
            canvas.streak(end(self.age - EXPOSURE, 0.03, 0.1), head, colour);
            canvas.disc(head.at, 0.8 * head.radius, colour);
        }
    }

    fn draw_confetti(&self, canvas: &mut Canvas) {
        for particle in self.particles(0.7) {
            let left = eased(2.0 * (1.0 - self.age / (LIFE * (0.6 + 0.4 * particle.stamina))));
            let size = self.accent * (0.16 + 0.14 * particle.stamina) * left * particle.share;
            let half =
                Offset::from_angle(TAU * (particle.vigour + self.age * (3.0 * particle.aim - 1.5)))
                    * size;
            let at = self.thrown(&particle, self.age, 0.8, 14.0);
            canvas.line(
                at - half,
                at + half,
                1.1 * size,
                self.strike.colour.lighter(0.3 * particle.aim),
            );
        }
    }

    /// Half circles that spread from the strike, as its sound does.
    fn draw_ripples(&self, canvas: &mut Canvas) {
        const PIECES: u32 = 20;
        const APART: f64 = 0.1;
        for ripple in 0..2 + u32::from(self.strike.loudness > 0.6) {
            let age = (self.age - APART * f64::from(ripple)) / (0.75 * LIFE);
            let reach = self.accent * (3.5 + 5.0 * self.strike.loudness) * (1.0 - dying(age, 1.0));
            let point = |piece| {
                self.placed(Offset::from_angle(-PI * f64::from(piece) / f64::from(PIECES)) * reach)
            };
            let colour = self.strike.colour.faded(0.95 * dying(age, 1.0).sqrt() * self.plenty);
            canvas.path(
                (0..=PIECES).filter(|_| age > 0.0).map(point),
                self.accent * 0.22 * (1.0 - 0.7 * age),
                colour,
            );
        }
    }

    fn draw_dust(&self, canvas: &mut Canvas) {
        for particle in self.particles(1.6) {
            let left = 1.0 - self.age / (DUST_LIFE * (0.4 + 0.6 * particle.stamina));
            let sway =
                (TAU * (0.5 * self.age + particle.stamina)).sin() * self.age * 0.8 * self.accent;
            let at = self.thrown(&particle, 0.6 * self.age, 0.55, -16.0 * particle.vigour)
                + Offset::new(sway, 0.0);
            let twinkle = 0.7 + 0.3 * (TAU * (4.0 * self.age + 7.0 * particle.aim)).sin();
            let colour =
                self.strike.colour.lighter(0.3).faded(1.5 * left * twinkle * particle.share);
            canvas.disc(at, self.accent * (0.06 + 0.13 * particle.stamina * particle.aim), colour);
        }
    }
}
