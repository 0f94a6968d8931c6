//! Answers that share no code with the engine.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

/// The first digits of π, by Machin's formula.
pub fn pi(digits: u32) -> String {
    let one = IBig::from(10).pow(digits as usize + 20);
    let arctan_of_inverse = |x: u32| {
        let (mut power, mut sum, mut odd) = (&one / x, IBig::ZERO, 1);
        while !power.is_zero() {
            sum += &power / odd;
            (power, odd) = (-power / (x * x), odd + 2);
        }
        sum
    };
    let pi: IBig = 16 * arctan_of_inverse(5) - 4 * arctan_of_inverse(239);
    pi.to_string()[..digits as usize].into()
}

/// The blocks just after a collision.
#[derive(Clone, Debug)]
pub struct Event {
    pub wall: bool,
    pub time: RBig,
    pub x: [RBig; 2],
    pub v: [RBig; 2],
}

/// The start and every collision, by the textbook's formulas in exact fractions. `None` if the
/// wall and the large block are ever touched at once.
pub fn events(masses: [u32; 2], v: [i32; 2], x: [u32; 2]) -> Option<Vec<Event>> {
    let [small, large] = masses.map(|mass| RBig::from(UBig::from(mass)));
    let mut now =
        Event { wall: false, time: RBig::ZERO, x: x.map(RBig::from), v: v.map(RBig::from) };
    let mut events = Vec::new();
    loop {
        events.push(now.clone());
        let Event { time, x, v, .. } = now;
        let to_wall = (v[0] < RBig::ZERO).then(|| -&x[0] / &v[0]);
        let to_block = (v[0] > v[1]).then(|| (&x[1] - &x[0]) / (&v[0] - &v[1]));
        let Some(wait) = to_wall.iter().chain(&to_block).min() else { return Some(events) };
        if to_wall == to_block {
            return None;
        }
        let wall = to_wall.as_ref() == Some(wait);
        let x = [0, 1].map(|block| &x[block] + &v[block] * wait);
        let centre = (&small * &v[0] + &large * &v[1]) / (&small + &large);
        let v = if wall { [-&v[0], v[1].clone()] } else { v.map(|v| &centre + &centre - v) };
        now = Event { wall, time: time + wait, x, v };
    }
}
