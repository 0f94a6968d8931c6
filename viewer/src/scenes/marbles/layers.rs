//! The order in which a scene is painted.

use super::base::Base;
use super::moment::Moment;
use super::{bins, board, bodies, flashes, hoppers, keys};
use crate::draw::Canvas;

impl Moment<'_> {
    /// Draws what depends on the view but not on the time, apart from the ground.
    pub fn draw_backdrop(&self, canvas: &mut Canvas) {
        board::draw_squares(canvas, self);
        self.runs().for_each(|run| board::draw(canvas, &run));
    }

    /// Draws all that moves.
    pub fn draw_action(&self, canvas: &mut Canvas) {
        self.runs().for_each(|run| run.draw_run(canvas));
    }

    fn draw_run(&self, canvas: &mut Canvas) {
        let (base, flashes) = (&self.stage.base, self.look.flashes);
        keys::draw_beams(canvas, self);
        if flashes {
            flashes::draw_pegs(canvas, self);
        }
        if let Base::Finale(keyboard, _) = base {
            keys::draw(canvas, self, keyboard);
        }
        bodies::draw(canvas, self);
        if flashes {
            flashes::draw_sparks(canvas, self);
        }
        match base {
            Base::Keyboard(keyboard) => keys::draw(canvas, self, keyboard),
            Base::Bins(row) => bins::draw_curve(canvas, self, row),
            Base::Pads => keys::draw_pads(canvas, self),
            Base::Air => self.draw_turn(canvas),
            Base::Finale(..) => {}
        }
        keys::draw_bursts(canvas, self);
        hoppers::draw(canvas, self);
    }
}
