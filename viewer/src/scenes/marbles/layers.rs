//! The order in which a scene is painted, and the layer that each part of it lies on.

use retrograde_show::look::Layer::{Board, Glow, Ground, Keys, Marbles, Words};

use super::base::Base;
use super::moment::Moment;
use super::{bins, board, bodies, flashes, hoppers, keys};
use crate::draw::Canvas;

impl Moment<'_> {
    /// Draws what depends on the view but not on the time, apart from the ground.
    pub fn draw_backdrop(&self, canvas: &mut Canvas) {
        canvas.on(Ground, |canvas| board::draw_squares(canvas, self));
        self.runs().for_each(|run| match run.stage.base {
            Base::Bars(_) => canvas.on(Ground, |canvas| keys::draw_solo_wall(canvas, &run)),
            _ => canvas.on(Board, |canvas| board::draw(canvas, &run)),
        });
    }

    /// Draws all that moves.
    pub fn draw_action(&self, canvas: &mut Canvas) {
        self.runs().for_each(|run| run.draw_run(canvas));
    }

    fn draw_run(&self, canvas: &mut Canvas) {
        let (base, flashes) = (&self.stage.base, self.look.flashes);
        match base {
            Base::Bars(colours) => {
                canvas.on(Keys, |canvas| keys::draw_solo_bars(canvas, self, colours))
            }
            _ => keys::draw_beams(canvas, self),
        }
        if flashes {
            canvas.on(Glow, |canvas| flashes::draw_pegs(canvas, self));
            canvas.on(Glow, |canvas| flashes::draw_walls(canvas, self));
        }
        if let Base::Finale(keyboard, _) = base {
            canvas.on(Keys, |canvas| keys::draw(canvas, self, keyboard));
        }
        canvas.on(Marbles, |canvas| bodies::draw(canvas, self));
        if flashes {
            flashes::draw_sparks(canvas, self);
        }
        match base {
            Base::Keyboard(keyboard) => {
                canvas.on(Keys, |canvas| keys::draw(canvas, self, keyboard))
            }
            Base::Bins(row) => canvas.on(Board, |canvas| bins::draw_curve(canvas, self, row)),
            Base::Pads => canvas.on(Keys, |canvas| keys::draw_pads(canvas, self)),
            Base::Air | Base::Bars(_) | Base::Finale(..) => {}
        }
        canvas.on(Words, |canvas| self.draw_turn(canvas));
        keys::draw_bursts(canvas, self);
        canvas.on(Board, |canvas| hoppers::draw(canvas, self));
    }
}
