//! The solver, judged by the audit.

mod boards;
mod controls;
mod machines;
mod methods;
mod proofs;
mod settling;
mod shapes;
mod songs;

use rand::{RngExt, SeedableRng};
use retrograde_core::{Audit, BoardSpec, Ending, Goal, Method, SolveSettings, Take, Target};
use retrograde_reverse::{Progress, solve};

/// `count` notes of random pitch and force, `rate` a second, on `keys` keys. The first two are on
/// the outermost keys, and no key is struck twice within a tenth of a second.
fn song(spec: &BoardSpec, keys: usize, (count, rate): (usize, f64), seed: u64) -> Ending {
    let mut random = rand_pcg::Pcg64Mcg::seed_from_u64(seed);
    let width = spec.physics.marble_radius / 0.3;
    let key = |i: usize| Target {
        left: i as f64 * width,
        right: (i + 1) as f64 * width,
        y: 0.0,
        pitch: Some(21 + i as u8),
    };
    let mut goals = vec![Goal::new(0, 0.0), Goal::new(keys - 1, 0.0)];
    while goals.len() < count {
        let mut goal = Goal::new(random.random_range(0..keys), goals.len() as f64 / rate);
        goal.force = Some(random.random());
        if goals.iter().all(|other| other.target != goal.target || goal.time - other.time > 0.1) {
            goals.push(goal);
        }
    }
    Ending::keys(spec, (0..keys).map(key).collect(), goals).unwrap()
}

fn by(method: Method) -> SolveSettings {
    let mut settings = SolveSettings::default();
    settings.method = method;
    settings
}

/// A take that is well formed and lawful, and whose marbles meet their goals.
#[track_caller]
fn lawful(ending: &Ending, settings: &SolveSettings) -> (Take, Audit) {
    let take = solve(ending, settings, &Progress::default()).unwrap();
    let audit = take.audit();
    assert_eq!((take.validate(), audit.faults()), (Ok(()), vec![]));
    assert_eq!(take.marbles.len() + take.missed.len(), ending.goals().len());
    for marble in &take.marbles {
        assert!(marble.release() >= 0.0);
        if let Some(goal) = marble.goal.map(|goal| ending.goals()[goal]) {
            assert_eq!((marble.target, marble.arrival), (goal.target, goal.time + take.lead_in));
        }
    }
    (take, audit)
}
