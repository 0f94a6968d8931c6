//! Two marbles taken back through a collision, each in need of a new past.

use retrograde_core::{Flight, Source, collide, marble_contact};

use crate::random::Random;
use crate::search::Search;
use crate::search::fall_time::Pace;
use crate::search::spacetime_index::SpacetimeIndex;
use crate::trace::leg::{Block, Leg, Past, rough_log2};
use crate::trace::steer::{Nudge, boldness};
use crate::trace::{Obstacles, World};

/// The least closing speed, in unit speeds. A softer touch would not be seen or heard.
const LEAST_CLOSING: f64 = 0.3;

/// Failed nudges in a row before a climb is given up: this many, and more for each doubling of life
/// that would be thrown away.
const PATIENCE: (usize, f64) = (5, 2.2);

/// The seeker's past and that of the marble it met. Each one's anchor is their collision.
#[derive(Default)]
pub(crate) struct Pair {
    pub pasts: [Past; 2],
}

/// The fixed facts of one collision under search. Only the seeker's way to it is steered.
pub(crate) struct Encounter<'a> {
    world: &'a World,
    crowd: &'a SpacetimeIndex<'a>,
    pace: Pace,
    seeker: usize,
    /// The other marble's past in the crowd, and the index of its leg that is struck.
    struck: (&'a Past, usize),
}

impl<'a> Encounter<'a> {
    /// `None` if the marble that was met has an earlier collision, which a new past would undo.
    pub fn new(search: &'a Search, seeker: usize, block: Block) -> Option<Self> {
        let (Search { world, crowd, .. }, other) = (search, &search.crowd.pasts()[block.marble]);
        let struck = (other, block.leg);
        (block.leg >= other.anchor).then_some(Self {
            world,
            crowd,
            pace: search.obstacles(seeker).pace,
            seeker,
            struck,
        })
    }

    fn obstacles<'b>(&'b self, partner: &'b Past) -> Obstacles<'b> {
        let legs = &partner.legs[partner.anchor..];
        Obstacles { crowd: self.crowd, ignored: partner.marble, partner: legs, pace: self.pace }
    }

    /// Ends the seeker's last leg against the struck leg, and starts the legs that follow.
    pub fn collide(&self, pair: &mut Pair) -> Option<()> {
        let physics = self.world.board.physics();
        let (gravity, reach) = (physics.gravity, 2.0 * physics.marble_radius);
        let (other, index) = self.struck;
        let lead = self.crowd.lead(self.seeker, other.marble);
        let (mut mine, mut theirs) = (*pair.pasts[0].last(), other.legs[index]);
        let from = mine.flight.time.max(theirs.flight.time - lead);
        let (a, b) = (mine.flight.at(from, gravity), theirs.flight.at(from + lead, gravity));
        let wait = marble_contact(a.position - b.position, a.velocity - b.velocity, reach)?;
        let (mut a, mut b) = (a.after(wait, gravity), b.after(wait, gravity));
        let (normal, relative) = ((a.position - b.position) / reach, a.velocity - b.velocity);
        let is_sound = wait > 0.0
            && a.time < mine.end()
            && b.time < theirs.end()
            && a.position.y < self.world.board.peg_heights().1
            && -relative.dot(&normal) > LEAST_CLOSING * physics.unit_speed();
        if !is_sound {
            return None;
        }
        (mine.span, theirs.span) = (a.time - mine.flight.time, b.time - theirs.flight.time);
        (a.velocity, b.velocity) =
            collide(a.velocity, b.velocity, normal, physics.restitution.marble);
        // A shift of the seeker turns the normal, and with it both velocities.
        let turn = mine.gain_in_position() + rough_log2(relative.norm() / reach);
        pair.pasts[1].copy_from(other, index + 1);
        let sides = [(mine, a, other.marble), (theirs, b, self.seeker)];
        for (past, (ending, flight, partner)) in pair.pasts.iter_mut().zip(sides) {
            let mut leg = Leg::first(Flight { source: Source::OnDemand, ..flight });
            (leg.gain, leg.partner) =
                (turn - rough_log2(flight.velocity.norm()), Some(partner as u32));
            past.anchor = past.legs.len();
            past.legs[past.anchor - 1] = ending;
            past.legs.push(leg);
        }
        Some(())
    }

    /// Traces both on from the collision, `first` first, unless it lives no longer than `least`.
    /// Each keeps to its legs in `before` for as long as it can.
    pub fn part(&self, pair: &mut Pair, first: usize, least: f64, before: Option<&Pair>) -> bool {
        let [seeker, other] = &mut pair.pasts;
        let (one, two) = if first == 0 { (seeker, other) } else { (other, seeker) };
        let earlier = |side: usize| before.map_or(&[][..], |pair| &pair.pasts[side].legs);
        self.world.retrace(one, earlier(first));
        self.world.extend(one, &Obstacles { partner: &[], ..self.obstacles(two) });
        if one.life() <= least {
            return false;
        }
        self.world.retrace(two, earlier(1 - first));
        self.world.extend(two, &self.obstacles(one));
        two.life() > least
    }

    /// Nudges the seeker on its way to the collision, which changes both pasts. Keeps the result if
    /// the shorter life grows.
    fn improve_both(
        &self,
        nudge: Nudge,
        (pair, trial): (&mut Pair, &mut Pair),
        random: &mut Random,
    ) -> Option<()> {
        let seeker = &mut trial.pasts[0];
        self.world.apply(nudge, &pair.pasts[0], seeker, random)?;
        for index in seeker.legs.len() - 1..pair.pasts[0].anchor {
            let (hit, _) = self.world.fly(&mut seeker.legs[index], true);
            if index + 1 < pair.pasts[0].anchor {
                seeker
                    .legs
                    .push(self.world.bounce(seeker.last(), &hit.filter(|hit| hit.span > 0.0)?));
            }
        }
        self.collide(trial)?;
        let weaker = pair.weaker();
        self.part(trial, weaker, pair.pasts[weaker].life() + 0.5, Some(pair))
            .then(|| std::mem::swap(pair, trial))
    }

    /// Steers both to their releases, until too many tries in a row have failed.
    pub fn climb(&self, pair: &mut Pair, trial: &mut Pair, random: &mut Random) -> bool {
        let old_anchor = self.crowd.pasts()[self.seeker].anchor;
        let mut failures = 0;
        for _ in 0..self.world.most_nudges() {
            let side = pair.weaker();
            let (weaker, size) = (&pair.pasts[side], boldness(failures, random));
            let patience = PATIENCE.0 + (PATIENCE.1 * weaker.life().min(1e3)) as usize;
            if weaker.is_released() || failures > patience {
                return weaker.is_released();
            }
            let gain = weaker.last().gain;
            let better = match self.world.nudge_within(&weaker.legs, weaker.anchor + 1, gain, size)
            {
                Some(nudge) => {
                    let [seeker, other] = &mut pair.pasts;
                    let (weaker, partner) =
                        if side == 0 { (seeker, other) } else { (other, seeker) };
                    self.world.improve(
                        nudge,
                        (weaker, &mut trial.pasts[0]),
                        self.obstacles(partner),
                        random,
                    )
                }
                None => {
                    let approach = &pair.pasts[0].legs[..pair.pasts[0].anchor];
                    let nudge = self.world.nudge(approach, old_anchor, gain, size);
                    nudge
                        .and_then(|nudge| self.improve_both(nudge, (pair, trial), random))
                        .is_some()
                }
            };
            failures = if better { 0 } else { failures + 1 };
        }
        false
    }
}

impl Pair {
    /// The side whose past dies sooner.
    pub fn weaker(&self) -> usize {
        usize::from(self.pasts[1].life() < self.pasts[0].life())
    }

    /// Whether the crowd has room for both pasts, and they for each other.
    pub fn fits(&self, crowd: &SpacetimeIndex, world: &World) -> bool {
        let [one, two] = &self.pasts;
        let (lead, physics) = (crowd.lead(one.marble, two.marble), world.board.physics());
        crowd.admits(one, two.marble)
            && crowd.admits(two, one.marble)
            && one.legs.iter().all(|leg| leg.blocked_by_any(&two.legs, lead, physics).is_none())
    }
}
