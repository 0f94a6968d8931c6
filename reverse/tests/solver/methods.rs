//! What sets each method apart, and what they all share.

use retrograde_core::{BoardSpec, Ending, Fault, Flight, Goal, Method, Source, Take, Target, Vec2};
use retrograde_reverse::{Progress, solve};

use crate::{by, lawful, song};

fn tune() -> Ending {
    song(&BoardSpec::default(), 50, (120, 6.0), 2)
}

fn count(take: &Take, source: Source) -> usize {
    take.marbles
        .iter()
        .flat_map(|marble| &marble.flights)
        .filter(|flight| flight.source == source)
        .count()
}

#[test]
fn samples_come_from_the_lookup_alone_and_never_touch() {
    let (take, audit) = lawful(&tune(), &by(Method::Samples));
    assert_eq!((take.missed.len(), audit.collisions, count(&take, Source::OnDemand)), (0, 0, 0));
}

#[test]
fn a_splice_has_both_falls_of_the_lookup_and_flights_found_on_demand() {
    let (take, _) = lawful(&tune(), &by(Method::Splice));
    assert!(count(&take, Source::Lookup) > 0 && count(&take, Source::OnDemand) > 0);
}

#[test]
fn naive_reversal_obeys_each_bounce_but_explodes() {
    let take = solve(&tune(), &by(Method::Naive), &Progress::default()).unwrap();
    assert_eq!(take.validate(), Ok(()));
    let faults = take.audit().faults();
    assert!(
        matches!(faults[..], [Fault::BadReleases { count: 100.., fastest: 100.0.. }]),
        "{faults:?}"
    );
    let mut gains = retrograde_reverse::rewind(&take).marbles.into_iter().map(|marble| {
        let energy = |at: &Flight| at.velocity.norm_squared() + 2.0 * take.gravity * at.position.y;
        energy(&marble.flights[marble.flights.len() - 1]) / energy(&marble.flights[0])
    });
    assert!(gains.any(|gain| gain > 20.0));
}

#[test]
fn dropped_marbles_that_miss_every_target_land_lawfully_on_the_ground_between() {
    let spec = BoardSpec::default();
    let pad = |left: f64, y| Target { left, right: left + 2.0, y, pitch: None };
    let pads = vec![pad(20.0, 0.0), pad(0.0, 0.0), pad(1.0, 0.0), pad(9.0, 3.0)];
    let goals = (0..60).map(|i| Goal::new(i % 4, i as f64)).collect();
    let points: Vec<_> = (0..30).map(|i| Vec2::new(i.into(), (i % 3).into())).collect();
    for ending in [
        Ending::keys(&spec, pads, goals),
        Ending::bins(&spec, &[9; 3]),
        Ending::formation(&spec, &points),
    ] {
        let ending = ending.unwrap();
        let (take, _) = lawful(&ending, &by(Method::Drop));
        let (asked, ground) = take.targets.split_at(ending.targets().len());
        assert!(asked == ending.targets() && !ground.is_empty());
    }
}

#[test]
fn idle_cores_that_help_one_stretch_change_no_byte() {
    let points: Vec<_> = (0..40).map(|it| Vec2::new((it % 10).into(), (it / 10).into())).collect();
    let ending = Ending::formation(&BoardSpec::default(), &points).unwrap();
    let [one, many] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| lawful(&ending, &by(Method::Splice)))
    });
    assert!(one.0 == many.0 && one.1.marble_hits_per_marble > 1.0);
}

#[test]
fn every_method_gives_the_same_take_on_any_number_of_threads() {
    for method in [Method::Splice, Method::Samples, Method::Naive, Method::Drop] {
        let [one, many] = [1, 7].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| solve(&tune(), &by(method), &Progress::default()))
        });
        assert!(one.is_ok() && one == many, "{method:?}");
    }
}

/// FNV-1a over the bits of every flight. It changes only when the solver's choices do, and then
/// every saved scenario gives a new take, which a release must say.
#[test]
fn the_hash_of_one_take_is_pinned() {
    let (take, _) = lawful(&tune(), &by(Method::Splice));
    let flights = take.marbles.iter().flat_map(|marble| &marble.flights);
    let numbers =
        flights.flat_map(|f| [f.time, f.position.x, f.position.y, f.velocity.x, f.velocity.y]);
    let bytes = numbers.flat_map(f64::to_le_bytes);
    let hash = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    assert_eq!(format!("{hash:016x}"), "027ad409e682ae31");
}
