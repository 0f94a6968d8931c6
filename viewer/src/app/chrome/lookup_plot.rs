//! The lookup's contacts, each drawn where it touches a peg with the velocity at which it leaves.

use retrograde_core::{Flight, Impact, Source, Struck, Take, Vec2};

use super::card::Line;
use super::{Chrome, Column};
use crate::draw::{Offset, Point, Rect};
use crate::scenes::marbles::Moment;

/// The most of the lookup's contacts that are plotted.
const PLOTTED: usize = 2500;
const HEIGHT: f64 = 220.0;
/// The radius at which marbles' centres touch the peg, and the length of the fastest exit, as
/// shares of the plot's width.
const CONTACT: f64 = 0.15;
const FASTEST: f64 = 0.4;
/// The scene's own peg hits stay on the plot for this many seconds, up to this many of them.
const RECENT_SECONDS: f64 = 0.25;
const MOST_RECENT: usize = 60;

/// A spread of the lookup's contacts that a take used. One that used none gives its other peg hits.
pub(in crate::app) fn lookup_contacts(take: &Take) -> Vec<Flight> {
    let mut contacts: Vec<_> = take.impacts().iter().filter_map(|hit| contact(take, hit)).collect();
    if contacts.iter().any(|exit| exit.source == Source::Lookup) {
        contacts.retain(|exit| exit.source == Source::Lookup);
    }
    let stride = contacts.len().div_ceil(PLOTTED).max(1);
    contacts.into_iter().step_by(stride).collect()
}

pub(in crate::app) fn lookup_card(
    chrome: &mut Chrome,
    column: &mut Column,
    moment: &Moment,
    contacts: &[Flight],
) {
    let inks = chrome.inks;
    let hits = moment.stage.impacts_between(moment.time - RECENT_SECONDS, moment.time).iter().rev();
    let live: Vec<_> = hits.filter_map(|hit| contact(moment.take, hit)).take(MOST_RECENT).collect();
    let lines = [
        Line::new("Lookup contacts", contacts.len()).dotted(inks.accent),
        Line::new("Latest peg hits", live.len()).dotted(inks.warm),
    ];
    let area = column.card(chrome, "Offsets and exit velocities", HEIGHT, &lines);
    let fastest = contacts.iter().map(|exit| exit.velocity.norm()).fold(0.0, f64::max);
    let plot = Plot { area, fastest };

    let reach = moment
        .take
        .pegs
        .first()
        .map_or(0.5, |peg| peg.radius / (peg.radius + moment.take.marble_radius));
    chrome.canvas.ring(plot.centre(), CONTACT * area.width(), 1.0, inks.line);
    chrome.canvas.ball(plot.centre(), reach * CONTACT * area.width(), inks.peg, 0.6);
    let arrows = || contacts.iter().map(|&contact| plot.arrow(contact));
    let live = || live.iter().filter(|_| fastest > 0.0).map(|&contact| plot.arrow(contact));
    let (point, canvas) = (chrome.px(1.0), &mut chrome.canvas);
    arrows().for_each(|(from, to)| canvas.line(from, to, 1.0, inks.accent.faded(0.05)));
    arrows().for_each(|(_, to)| canvas.disc(to, 0.9 * point, inks.accent.faded(0.7)));
    live().for_each(|(from, to)| canvas.line(from, to, 1.2 * point, inks.warm.faded(0.85)));
    live().for_each(|(from, _)| canvas.disc(from, 2.0 * point, inks.warm));
}

/// The flight that leaves a peg hit, with its position measured from the peg.
fn contact(take: &Take, hit: &Impact) -> Option<Flight> {
    let Struck::Peg(peg) = hit.struck else { return None };
    let exit = take.marbles.get(hit.marble)?.state_at(hit.time, take.gravity)?;
    Some(Flight { position: exit.position - take.pegs.get(peg)?.centre, ..exit })
}

struct Plot {
    area: Rect,
    fastest: f64,
}

impl Plot {
    fn centre(&self) -> Point {
        self.area.center()
    }

    /// Where a contact's line starts and ends.
    fn arrow(&self, Flight { position: offset, velocity: exit, .. }: Flight) -> (Point, Point) {
        let pixels = |vector: Vec2| Offset::new(vector.x, -vector.y) * self.area.width();
        let from = self.centre() + pixels(offset.normalize() * CONTACT);
        let to = from + pixels(exit * (FASTEST / self.fastest));
        let Rect { x0, y0, x1, y1 } = self.area.abs();
        (from, Point::new(to.x.clamp(x0, x1), to.y.clamp(y0, y1)))
    }
}
