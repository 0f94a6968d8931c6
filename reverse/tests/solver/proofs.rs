//! Releases that are exact as a whole, judged by their own run.

use std::sync::Arc;

use retrograde_core::precise::Proof;
use retrograde_core::{BoardSpec, Control, Ending, Goal, Method, Peg, Take, Target, Vec2};
use retrograde_reverse::{Progress, ProofError, cut, fewest_digits, nudge, prove, replay};

use crate::{by, lawful, song};

fn tune() -> Ending {
    song(&BoardSpec::default(), 30, (40, 6.0), 4)
}

fn proved(take: &Take) -> Take {
    prove(take, &Progress::default()).unwrap()
}

/// The run of a proof that is given the board and the goals of `take`, and none of its marbles.
fn run_of(proof: Proof, take: &Take) -> Take {
    let mut empty = take.without_marbles();
    empty.proof = Some(Arc::new(proof));
    replay(&empty, &Progress::default()).unwrap()
}

fn proof_of(take: &Take) -> Proof {
    take.proof.as_deref().unwrap().clone()
}

/// How many marbles still arrive with so many digits.
fn met(take: &Take, digits: u32) -> usize {
    let control = cut(take, &[digits], &Progress::default()).unwrap();
    assert_eq!((control.validate(), control.audit().faults()), (Ok(()), vec![]));
    let Some(Control::Cut { runs }) = control.control else { panic!("it is not cut") };
    runs[0].met
}

#[test]
fn the_releases_alone_reach_every_kind_of_ending_and_floats_do_not() {
    let spec = BoardSpec::default();
    let points: Vec<_> = (0..20).map(|i| Vec2::new(i.into(), (i % 3).into())).collect();
    let (keys, goals) = (tune().targets().to_vec(), tune().goals().to_vec());
    let endings = [
        tune(),
        tune().with_spouts(1).unwrap(),
        Ending::bins(&spec, &[4, 3, 2, 1, 1, 1, 1, 1, 2, 3, 4]).unwrap(),
        Ending::formation(&spec, &points).unwrap(),
        Ending::finale(&spec, keys, goals, 10, 4).unwrap(),
    ];
    for ending in endings {
        let (take, audit) = lawful(&ending, &by(Method::Splice));
        let run = run_of(proof_of(&proved(&take)), &take);
        assert_eq!(run.audit().faults(), vec![], "{:?}", take.finish);
        assert!(audit.collisions > 0 && run.audit().worst_timing_error < 1e-8);
        for (solved, run) in take.marbles.iter().zip(&run.marbles) {
            assert_eq!((solved.goal, solved.bin), (run.goal, run.bin));
            assert!((solved.flights[0].position - run.flights[0].position).norm() < 1e-6);
        }
        assert!(met(&run, 12) < run.marbles.len() / 2, "{:?}", take.finish);
    }
}

#[test]
fn the_tune_comes_back_digit_by_digit_and_the_fewest_are_exact() {
    let take = proved(&lawful(&tune(), &by(Method::Splice)).0);
    let fewest = fewest_digits(&take, &Progress::default()).unwrap();
    assert!(fewest > 30 && fewest < proof_of(&take).longest_release());
    let [floats, half, short, enough] =
        [16, fewest.midpoint(16), fewest - 1, fewest].map(|n| met(&take, n));
    assert!(floats < half && half < short && short < enough, "{floats} {half} {short} {enough}");
    assert_eq!(enough, take.marbles.len());

    let parts = cut(&take, &[16, 2000], &Progress::default()).unwrap();
    let Some(Control::Cut { runs }) = parts.control else { panic!("it is not cut") };
    assert_eq!(runs.iter().map(|run| run.marbles).collect::<Vec<_>>(), [20, 20]);
}

#[test]
fn one_changed_digit_of_a_release_or_of_the_board_fails_the_run() {
    let take = proved(&lawful(&tune(), &by(Method::Splice)).0);
    let changed = |number: String, from_end: usize| {
        let at = number.len() - from_end;
        let digit = if &number[at..=at] == "5" { "6" } else { "5" };
        [&number[..at], digit, &number[at + 1..]].concat().parse().unwrap()
    };
    for (marble, part) in [(0, 0), (7, 1), (20, 2), (39, 3)] {
        let mut proof = proof_of(&take);
        let number = &mut proof.releases[marble].state[part];
        *number = changed(number.to_string(), 13);
        assert_ne!(run_of(proof, &take).audit().faults(), vec![], "{marble}");
    }
    let mut proof = proof_of(&take);
    proof.board.restitution[0] = "0.80000000000000000001".parse().unwrap();
    assert_ne!(run_of(proof, &take).audit().faults(), vec![]);
}

#[test]
fn any_number_of_threads_gives_the_same_proof() {
    let mut settings = by(Method::Splice);
    settings.prove = true;
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| retrograde_reverse::solve(&tune(), &settings, &Progress::default()))
    };
    assert_eq!(proof_of(&on(1).unwrap()), proof_of(&on(3).unwrap()));
}

#[test]
fn what_cannot_be_proved_is_refused_with_its_reason() {
    let refusal = |take: &Take| prove(take, &Progress::default()).unwrap_err();
    let (take, _) = lawful(&tune(), &by(Method::Splice));
    assert_eq!(refusal(&nudge(&take, 0.1, &Progress::default()).unwrap()), ProofError::NotAimed);

    let mut short = take.clone();
    short.marbles.pop();
    assert!(matches!(refusal(&short), ProofError::Unlawful(_)));

    let pad = |left: f64, y: f64| Target { left, right: left + 4.0, y, pitch: None };
    let goals = vec![Goal::new(0, 0.0), Goal::new(1, 1.0)];
    let steps = Ending::keys(&BoardSpec::default(), vec![pad(0.0, 0.0), pad(9.0, 2.0)], goals);
    assert_eq!(refusal(&lawful(&steps.unwrap(), &by(Method::Splice)).0), ProofError::RaisedTargets);
}

#[test]
fn a_marble_that_grazes_a_peg_is_solved_again() {
    // The audit lets a marble sink a millionth of a radius into a peg. The exact run does not.
    let (clear, _) = lawful(&song(&BoardSpec::default(), 30, (6, 0.04), 4), &by(Method::Splice));
    let grazed = |(flight, end): (&retrograde_core::Flight, f64)| {
        let passing = flight.at(flight.time.midpoint(end), clear.gravity);
        let across = Vec2::new(passing.velocity.y, -passing.velocity.x).normalize();
        let radius = 0.01 * clear.marble_radius;
        let reach = radius + clear.marble_radius * (1.0 - 1e-7);
        let mut take = clear.clone();
        take.pegs.push(Peg { centre: passing.position + across * reach, radius });
        take
    };
    // The new peg must be in the way of nothing else.
    let mut takes = clear.marbles[2].spans().skip(5).map(grazed);
    let take = takes.find(|take| take.audit().faults().is_empty()).unwrap();

    let run = proved(&take);
    assert_eq!((run.audit().faults(), run.marbles.len()), (vec![], 6));
    let is_moved =
        |&at: &usize| (take.marbles[at].release() - run.marbles[at].release()).abs() > 1e-9;
    assert_eq!((0..6).filter(is_moved).collect::<Vec<_>>(), [2]);
}
