//! Strikes: the moments at which marbles hit their keys or bars.
//!
//! On a board each marble strikes once, as it arrives. In a box or a solo it strikes again and again,
//! and each strike is an ordinary bounce: target `i` is wall `i`.

use serde::{Deserialize, Serialize};

use crate::{Finish, Marble, Struck, Take};

/// One marble's hit on one target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Strike {
    /// When, in take time.
    pub time: f64,
    /// The index of the target.
    pub target: usize,
    /// The index of the goal that it meets, if it meets one.
    #[serde(default)]
    pub goal: Option<usize>,
}

impl Take {
    /// Every strike, with the index of its marble, marble by marble. A silent marble makes none.
    pub fn strikes(&self) -> impl Iterator<Item = (usize, Strike)> + Clone {
        let arrives = !self.finish.is_machine();
        self.marbles.iter().enumerate().flat_map(move |(index, marble)| {
            let &Marble { arrival: time, target, goal, .. } = marble;
            let arrival =
                (arrives && !self.is_silent(marble)).then_some(Strike { time, target, goal });
            arrival.into_iter().chain(marble.strikes.iter().copied()).map(move |it| (index, it))
        })
    }

    /// Lists the strikes that the flights of a box or a solo make. Unless the take is left to chance,
    /// each gets the goal that it meets.
    pub fn record_strikes(&mut self) {
        let (lead_in, on_time) = (self.lead_in, self.finish.on_time());
        let mut open = vec![Vec::new(); self.targets.len()];
        for (index, goal) in self.goals.iter().enumerate().filter(|_| !self.is_left_to_chance()) {
            open[goal.target].push((goal.time + lead_in, index));
        }
        // The earliest is last, since strikes come in order of time.
        open.iter_mut().for_each(|goals| goals.sort_by(|a, b| b.0.total_cmp(&a.0)));
        let found = self.bounces_off_targets();
        for (marble, strikes) in self.marbles.iter_mut().zip(&found) {
            let first = strikes.first().map_or((marble.end, 0), |it| (it.time, it.target));
            (marble.arrival, marble.target, marble.goal) = (first.0, first.1, None);
        }
        self.marbles.iter_mut().zip(found).for_each(|(marble, strikes)| marble.strikes = strikes);
        let mut all: Vec<_> = self.marbles.iter_mut().flat_map(|it| &mut it.strikes).collect();
        all.sort_by(|a, b| a.time.total_cmp(&b.time));
        for strike in all {
            let goals = &mut open[strike.target];
            while goals.pop_if(|(due, _)| *due < strike.time - on_time).is_some() {}
            strike.goal = goals.pop_if(|(due, _)| *due <= strike.time + on_time).map(|it| it.1);
        }
    }

    /// The strikes that each marble of a box or a solo really makes, with no goals.
    pub(crate) fn bounces_off_targets(&self) -> Vec<Vec<Strike>> {
        let mut strikes = vec![Vec::new(); self.marbles.len()];
        for impact in self.impacts() {
            if let Struck::Target(target) = impact.struck {
                strikes[impact.marble].push(Strike { time: impact.time, target, goal: None });
            }
        }
        strikes
    }

    /// When every velocity is reversed, if it ever is: in a swarm, or in a box that turns round.
    pub fn turn(&self) -> Option<f64> {
        match self.finish {
            Finish::Swarm { turn } => Some(turn),
            Finish::Box { turns: true } => self.marbles.first().map(|marble| marble.end),
            _ => None,
        }
    }
}
