//! What the picture works out from a take once, so that each frame is quick.

use std::ops::Range;

use retrograde_core::{Finish, Impact, Marble, Take};
use retrograde_show::Presentation;
use retrograde_show::look::BoardColours;

use super::bins::Bins;
use super::camera::{Camera, Framing};
use super::keys::{Keyboard, Strikes};
use crate::scenes::style::Style;

/// How long a marble is seen after it rebounds, in seconds, if its take does not say.
const REBOUND_LIFE: f64 = 0.6;
/// How long a marble is followed as it falls on from a formation, in seconds.
const FALL_LIFE: f64 = 4.0;

/// What stands under the board.
pub(super) enum Base {
    Keyboard(Keyboard),
    Bins(Bins),
    /// Keys that marbles fall through, with bins far below.
    Finale(Keyboard, Bins),
    /// Targets that are not keys.
    Pads,
    /// Nothing: the targets are points in mid-air.
    Air,
}

impl Base {
    fn of(take: &Take, presentation: &Presentation) -> Self {
        let bins = |targets, floor| {
            Bins::new(take, targets, floor, presentation.look.bell_curve && !presentation.picture)
        };
        match take.finish {
            Finish::Bins { floor } => Self::Bins(bins(&take.targets, floor)),
            Finish::Finale { floor } => {
                let keys = take.targets.iter().take_while(|key| key.pitch.is_some()).count();
                let (keys, mouths) = take.targets.split_at(keys);
                match Keyboard::of(keys) {
                    Some(keyboard) => Self::Finale(keyboard, bins(mouths, floor)),
                    None => Self::Bins(bins(mouths, floor)),
                }
            }
            Finish::Formation | Finish::Swarm { .. } => Self::Air,
            _ => Keyboard::of(&take.targets).map_or(Self::Pads, Self::Keyboard),
        }
    }

    pub fn bins(&self) -> Option<&Bins> {
        if let Self::Bins(bins) | Self::Finale(_, bins) = self { Some(bins) } else { None }
    }

    pub fn keyboard(&self) -> Option<&Keyboard> {
        if let Self::Keyboard(keys) | Self::Finale(keys, _) = self { Some(keys) } else { None }
    }
}

/// The layout of a take, and its events in order.
pub(crate) struct Stage {
    pub(super) style: Style,
    pub(super) board_colours: BoardColours,
    pub(super) base: Base,
    pub(super) strikes: Strikes,
    /// Whether the marbles' colours are a picture's pixels.
    pub(super) mosaic: bool,
    pub(super) framing: Framing,
    pub(super) camera: Camera,
    /// When each marble is in sight.
    pub(super) lives: Vec<Range<f64>>,
    /// A second run, which stands beside this one.
    pub(super) beside: Option<Box<(Take, Stage)>>,
    /// A few words over this run, if it is one of two.
    pub(super) caption: Option<String>,
    impacts: Vec<Impact>,
}

impl Stage {
    pub fn new(take: &Take, presentation: &Presentation) -> Self {
        let Some(beside) = &presentation.beside else {
            return Self::of_run(take, presentation, None);
        };
        let [own, other] = beside.captions.clone().map(Some);
        let second = (beside.take.clone(), Self::of_run(&beside.take, presentation, other));
        Self { beside: Some(second.into()), ..Self::of_run(take, presentation, own) }
    }

    fn of_run(take: &Take, presentation: &Presentation, caption: Option<String>) -> Self {
        let base = Base::of(take, presentation);
        let is_pair = caption.is_some();
        Self {
            style: Style::of(&presentation.look),
            board_colours: presentation.board_colours.clone(),
            strikes: Strikes::new(take, &presentation.score, &base),
            mosaic: presentation.picture,
            lives: take.marbles.iter().map(|marble| life(marble, take.finish)).collect(),
            impacts: take.impacts(),
            framing: Framing::new(take, &base, is_pair),
            camera: if is_pair {
                Camera::default()
            } else {
                Camera::new(take, &base, presentation)
            },
            beside: None,
            caption,
            base,
        }
    }

    /// The impacts after `from`, up to and including `to`.
    pub fn impacts_between(&self, from: f64, to: f64) -> &[Impact] {
        let by = |time: f64| self.impacts.partition_point(|impact| impact.time <= time);
        self.impacts.get(by(from)..by(to)).unwrap_or_default()
    }

    /// The indexes of the marbles that are in sight at `time`.
    pub fn in_sight(&self, time: f64) -> impl Iterator<Item = usize> {
        let lives = self.lives.iter().enumerate();
        lives.filter_map(move |(index, life)| life.contains(&time).then_some(index))
    }
}

fn life(marble: &Marble, finish: Finish) -> Range<f64> {
    let usual_end = match finish {
        Finish::Swarm { .. } => return f64::NEG_INFINITY..f64::INFINITY,
        _ if marble.rest.is_some() => return marble.release()..f64::INFINITY,
        Finish::Formation => marble.end + FALL_LIFE,
        _ => marble.end + REBOUND_LIFE,
    };
    marble.release()..marble.gone.unwrap_or(usual_end)
}
