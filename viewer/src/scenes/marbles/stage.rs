//! What the picture works out from a take once, so that each frame is quick.

use std::ops::Range;

use retrograde_core::{Finish, Impact, Marble, Take};
use retrograde_show::Presentation;
use retrograde_show::look::BoardColours;
use retrograde_show::output::Timeline;

use super::base::Base;
use super::board_art::Artwork;
use super::camera::{Camera, Framing};
use super::hopper_shape::last_to_leave;
use super::remarks::Remarks;
use super::strikes::Strikes;
use super::worn::WornPictures;
use crate::scenes::style::Style;

/// How long a marble is seen after it rebounds, in seconds, if its take does not say.
const REBOUND_LIFE: f64 = 0.6;
/// How long a marble is followed as it falls on from a formation, in seconds.
const FALL_LIFE: f64 = 4.0;

/// The layout of a take, and its events in order.
pub(crate) struct Stage {
    pub(super) style: Style,
    pub(super) board_colours: BoardColours,
    pub(super) artwork: Artwork,
    pub(super) base: Base,
    pub(super) strikes: Strikes,
    /// Whether the marbles' colours are a picture's pixels.
    pub(super) mosaic: bool,
    pub(super) worn: WornPictures,
    pub(super) framing: Framing,
    pub(super) camera: Camera,
    /// How many times faster than life it is played.
    pub(super) speed: f64,
    /// When each marble is in sight.
    pub(super) lives: Vec<Range<f64>>,
    /// A second run, which stands beside this one.
    pub(super) beside: Option<Box<(Take, Stage)>>,
    /// Whether this run is one of two.
    pub(super) is_pair: bool,
    pub(super) remarks: Remarks,
    /// For each spout, the marbles that are seen waiting in its hopper.
    pub(super) heaps: Vec<Vec<usize>>,
    impacts: Vec<Impact>,
}

impl Stage {
    pub fn new(take: &Take, presentation: &Presentation) -> Self {
        let Some(beside) = &presentation.beside else {
            return Self::of_run(take, take, presentation, None);
        };
        let [own, other] = beside.captions.clone().map(Some);
        let second = (beside.take.clone(), Self::of_run(&beside.take, take, presentation, other));
        Self { beside: Some(second.into()), ..Self::of_run(take, take, presentation, own) }
    }

    /// The stage of `take`, which is either the `solved` one or a control that stands beside it.
    fn of_run(
        take: &Take,
        solved: &Take,
        presentation: &Presentation,
        caption: Option<String>,
    ) -> Self {
        let base = Base::of(take, solved, presentation);
        let is_pair = caption.is_some();
        let timeline = Timeline::of_take(take, presentation);
        let camera = match is_pair {
            true => Camera::default(),
            false => Camera::new(take, &base, presentation, timeline),
        };
        let style = Style::of(&presentation.look);
        let style = if take.finish.is_machine() { style.for_few_marbles() } else { style };
        let light_of = |colour| if presentation.picture { style.light_of(colour) } else { colour };
        let artwork = Artwork::new(&presentation.board_art);
        let mut framing = Framing::new(take, &base, is_pair, camera.moves());
        if take.rains() {
            framing.scene.y1 = framing.scene.y1.max(artwork.top());
        }
        Self {
            style,
            artwork,
            board_colours: presentation.board_colours.clone(),
            strikes: Strikes::new(take, &presentation.score, &base, light_of),
            mosaic: presentation.picture,
            worn: WornPictures::new(take, presentation),
            lives: take.marbles.iter().map(|marble| life(marble, take.finish)).collect(),
            impacts: take.impacts(),
            framing,
            camera,
            speed: timeline.speed(),
            beside: None,
            is_pair,
            remarks: Remarks::of(take, caption),
            heaps: take.spouts.iter().map(|spout| last_to_leave(take, spout)).collect(),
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
        Finish::Box { turns: true } => return f64::NEG_INFINITY..f64::INFINITY,
        Finish::Box { .. } | Finish::Solo => return f64::NEG_INFINITY..marble.end,
        _ if marble.rest.is_some() => return marble.release()..f64::INFINITY,
        Finish::Formation => marble.end + FALL_LIFE,
        _ => marble.end + REBOUND_LIFE,
    };
    marble.release()..marble.gone.unwrap_or(usual_end)
}
