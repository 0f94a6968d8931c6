//! Pegs, marbles, floor and blocks.

use retrograde_core::{Flight, Marble, Peg, Physics, Take, Target, Vec2};
use retrograde_show::blocks::BlocksScene;
use retrograde_show::output::Material::{Glass, Metal, Plastic, Wood};
use retrograde_show::output::Timeline;
use retrograde_show::{Show, Subject};

use crate::ear::*;
use crate::soundtrack::with_soundtrack;

/// Marbles that each drop onto a peg at `(time, x, speed)`, and reach a pad 50 s later.
fn peg_hits(hits: &[(f64, f64, f64)]) -> Show {
    let mut take = Take::new(Physics::default());
    take.pegs = [-10.0, 0.0, 10.0].map(|x| Peg::from([x, 5.0, 0.25])).into();
    take.targets = vec![Target { left: -10.0, right: 10.0, y: 0.0, pitch: None }];
    for &(time, x, speed) in hits {
        let moving = |rise| Flight::new(time, Vec2::new(x, 5.55), Vec2::new(0.0, rise));
        let mut marble = Marble::default();
        marble.flights = vec![moving(-speed).at(time - 0.01, take.gravity), moving(0.8 * speed)];
        (marble.arrival, marble.end) = (time + 50.0, time + 50.0);
        take.marbles.push(marble);
    }
    // Under a recording, collisions keep their balance and are not brought up to the loudness.
    let mut show = dry(take);
    with_soundtrack(&mut show, &[0]);
    show
}

#[test]
fn a_hit_is_heard_on_time_where_it_is_and_as_hard_as_it_is() {
    let sound = listen(&peg_hits(&[(0.1234, -10.0, 2.0), (1.0, 10.0, 8.0)]), 0.0, 1.0, 1.5);
    let (soft, hard) = (between(&sound, 0.0, 0.5), between(&sound, 0.9, 1.4));
    assert!((onset(soft) - 0.1234).abs() < 1e-4);
    assert!(lean(soft) < -5.0 && lean(hard) > 5.0);
    assert!((level(hard) - level(soft) - 12.0).abs() < 2.0, "four times the speed is 12 dB");
}

#[test]
fn materials_differ_in_colour_and_ring_but_not_in_loudness() {
    let [wood, metal, glass, plastic] = [Wood, Metal, Glass, Plastic].map(|material| {
        let mut show = peg_hits(&[(0.1, 0.0, 5.0)]);
        show.presentation.sound.materials.pegs = material;
        listen(&show, 0.0, 1.0, 1.0)
    });
    let tail = |sound| level(between(sound, 0.13, 0.3));
    assert!(
        tail(&metal) > tail(&glass) && tail(&glass) > tail(&wood) && tail(&wood) > tail(&plastic)
    );
    assert!(brightness(&glass) > brightness(&wood) + 6.0);
    assert!([metal, glass, plastic].iter().all(|other| (level(other) - level(&wood)).abs() < 3.0));
}

#[test]
fn each_stem_has_its_own_level() {
    let mut show = peg_hits(&[(0.1, 0.0, 5.0)]);
    let heard = |show: &Show| [0.0, 50.0].map(|from| peak(&listen(show, from, 1.0, 0.5)));
    let [peg, floor] = heard(&show);
    (show.presentation.sound.levels.pegs, show.presentation.sound.levels.floor) = (0.5, 0.0);
    assert!(peg > 0.01 && floor > 0.01);
    assert_eq!(heard(&show), [peg / 2.0, 0.0]);
}

#[test]
fn a_hail_of_hits_has_no_buzz_at_any_step_rate() {
    // Multiples of the golden ratio by squares fall evenly, and on no grid.
    let hail: Vec<_> = (0..20_000)
        .map(|k| ((f64::from(k).powi(2) * 0.618_033_988_75).fract() + 0.1, 0.0, 5.0))
        .collect();
    let sound = listen(&peg_hits(&hail), 0.1, 1.0, 1.0);
    // The second harmonic of the mixer's blocks, and the rates of a usual engine and a video.
    for hertz in [750.0, 960.0, 1_200.0] {
        let around: f64 =
            (1..=40).map(|away| strength(&sound, hertz + f64::from(away)).powi(2)).sum();
        assert!(strength(&sound, hertz) < 3.0 * (around / 40.0).sqrt(), "{hertz} Hz");
    }
}

fn blocks(scene: BlocksScene) -> Vec<retrograde_sound::Frame> {
    let mut show = peg_hits(&[]);
    show.subject = Subject::Blocks(scene);
    listen(&show, 0.0, 1.0, Timeline::of(&show).duration())
}

#[test]
fn equal_blocks_clack_three_times_each_way_as_they_touch() {
    let mut scene = BlocksScene::counting(1);
    scene.there_and_back = true;
    let film = scene.film().unwrap();
    let sound = blocks(scene);
    let loud: Vec<usize> = (0..sound.len()).filter(|&n| peak(&sound[n..=n]) > 0.02).collect();
    let clacks: Vec<_> =
        loud.chunk_by(|a, b| b - a < 2_000).map(|run| run[0] as f64 / RATE).collect();
    assert_eq!(clacks.len(), 6);
    for (number, &time) in clacks.iter().enumerate() {
        assert_eq!(film.collisions_between(time - 0.001, time + 0.001), 1.0);
        let is_wall = lean(between(&sound, time, time + 0.03)) < -1.0;
        assert_eq!(is_wall, number % 3 == 1, "clack {number}");
    }
}

#[test]
fn billions_of_clacks_a_second_are_heard_and_do_not_clip() {
    let scene = BlocksScene::counting(11);
    let film = scene.film().unwrap();
    let tenths = (0..(film.duration() * 10.0) as u32).map(|tenth| f64::from(tenth) / 10.0);
    let busy: Vec<_> =
        tenths.filter(|&time| film.collisions_between(time, time + 0.1) > 1e5).collect();
    let mut show = peg_hits(&[]);
    show.subject = Subject::Blocks(scene);
    show.presentation.sound.soundtrack = None;
    let sound = listen(&show, 0.0, 1.0, Timeline::of(&show).duration());
    assert!(busy.len() > 10 && peak(&sound) < 0.85);
    let levels: Vec<_> =
        busy.iter().map(|&time| level(between(&sound, time, time + 0.1))).collect();
    assert!(levels.iter().all(|level| (-30.0..-12.0).contains(level)), "{levels:?}");
}
