//! The way down a bin, judged by the audit and by the arithmetic of one bouncing ball.

use retrograde_core::{BoardSpec, Ending, Fault, Finish, SolveSettings, Struck, Take};

use crate::lawful;

fn poured(counts: &[u32]) -> Take {
    lawful(&Ending::bins(&BoardSpec::default(), counts).unwrap(), &SolveSettings::default()).0
}

#[test]
fn the_first_marble_of_a_bin_hops_on_the_floor_as_a_lone_ball_would() {
    let take = poured(&[1, 0, 0, 0, 0, 0, 0, 30, 0, 0]);
    let Finish::Bins { floor } = take.finish else { panic!() };
    let (index, marble) = take.marbles.iter().enumerate().find(|it| it.1.target == 0).unwrap();
    let (entry, gravity) = (marble.after[0], take.gravity);
    let drop = entry.position.y - take.marble_radius - floor;
    let mut speeds = vec![(entry.velocity.y.powi(2) + 2.0 * gravity * drop).sqrt()];
    let mut time = entry.time + (speeds[0] + entry.velocity.y) / gravity;
    while speeds[speeds.len() - 1].powi(2) > 2.0 * gravity * (2.0 * take.marble_radius) {
        speeds.push(0.15 * speeds[speeds.len() - 1]);
        time += 2.0 * speeds[speeds.len() - 1] / gravity;
    }
    assert!(speeds.len() >= 2 && (marble.rest.unwrap().time - time).abs() < 1e-9);
    let impacts = take.impacts().into_iter();
    let heard = impacts.filter(|it| it.marble == index && it.struck == Struck::Floor);
    assert_eq!(heard.count(), speeds.len());
}

#[test]
fn the_audit_fails_a_way_down_that_is_not_lawful() {
    let take = poured(&[1, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12, 12]);
    let faults = |edit: fn(&mut Take)| {
        let mut take = take.clone();
        edit(&mut take);
        take.audit().faults()
    };
    let livelier = faults(|take| take.settling.as_mut().unwrap().restitution = 0.151);
    assert!(matches!(livelier[..], [Fault::BentBounce { .. }]), "{livelier:?}");
    let stricter = faults(|take| take.settling.as_mut().unwrap().rest_speed *= 0.5);
    assert!(matches!(stricter[..], [Fault::SuddenStops { .. }]), "{stricter:?}");
    // The one marble of the first bin stops dead at its first landing, and the take claims that it may.
    let dead = faults(|take| {
        take.settling.as_mut().unwrap().rest_speed *= 100.0;
        let marble = &mut take.marbles[0];
        let hop = marble.after.iter().position(|flight| flight.velocity.y > 0.0).unwrap();
        let rest = marble.rest.as_mut().unwrap();
        (rest.time, rest.x) = (marble.after[hop].time, marble.after[hop].position.x);
        marble.after.truncate(hop);
    });
    assert!(dead.contains(&Fault::SuddenStops { count: 1 }), "{dead:?}");
    let overwritten = faults(|take| take.marbles[5].after[0].velocity.y -= 1e-6);
    assert!(overwritten.iter().any(|it| matches!(it, Fault::Swerves { .. })), "{overwritten:?}");
}
