//! The picture, judged by its pixels.

mod camera;
mod framing;
mod layers;
mod look;
mod words;

use std::path::Path;

use retrograde_core::{Finish, Flight, Marble, Struck, Vec2};
use retrograde_reverse::{Progress, solve};
use retrograde_scenarios::{Job, Overrides, Scene};
use retrograde_show::look::Layer;
use retrograde_show::output::Timeline;

use super::*;
use crate::draw::{Point, Rect, rasterise};

const SIZE: (u32, u32) = (960, 540);
/// A white key for two seconds, then a black one.
const TUNE: &str = r#"ending: Tune(tempo: 60, voices: ["C4:2 r:1 F#4:0.5"])"#;
const RED: &str = r#"palette: ["red"]"#;

fn solved(fields: &str) -> Show {
    let text = format!("Scenario(format: 1, {fields})");
    let scene = Scene::from_ron(&text, Path::new(""), &Overrides::default()).unwrap();
    let Job::Solve { ending, settings } = &scene.job else { panic!("nothing to solve") };
    scene.show(solve(ending, settings, &Progress::default()).unwrap())
}

fn take(show: &Show) -> &Take {
    let Subject::Marbles(take) = &show.subject else { panic!("no marbles") };
    take
}

fn view(show: &Show, (width, height): (u32, u32), time: f64) -> View {
    let (stage, size) =
        (Stage::new(take(show), &show.presentation), Size::new(width.into(), height.into()));
    Moment::new(take(show), &stage, &show.presentation.look, size, time).view
}

fn frame(show: &Show, time: f64, transparent: bool) -> Vec<[u8; 4]> {
    Renderer::new(show, SIZE.0, SIZE.1, transparent).frame(time).as_chunks().0.to_vec()
}

/// The pixel that shows a place on the board.
fn pixel(show: &Show, time: f64, place: Vec2) -> [u8; 4] {
    let Point { x, y } = view(show, SIZE, time).pixel(place);
    frame(show, time, false)[y as usize * SIZE.0 as usize + x as usize]
}

fn is_red([red, green, blue, _]: [u8; 4]) -> bool {
    red > 150 && red / 3 * 2 > green.max(blue)
}

fn place(take: &Take, marble: &Marble, time: f64) -> Vec2 {
    marble.state_at(time, take.gravity).unwrap().position
}

#[test]
fn a_marble_meets_its_key_which_stays_lit_for_the_length_of_the_note() {
    let show = solved(&format!("{TUNE}, look: ({RED})"));
    let take = take(&show);
    assert_eq!(take.marbles.len(), 2);
    for marble in &take.marbles {
        let (key, at) = (take.targets[marble.target], marble.arrival);
        let length = if key.pitch == Some(60) { 2.0 } else { 0.5 };
        let lit = |time| is_red(pixel(&show, time, Vec2::new(key.left.midpoint(key.right), -1.5)));
        assert!(is_red(pixel(&show, at - 1e-3, place(take, marble, at))));
        let times = [at - 1e-3, at + 1e-3, at + length - 0.05, at + length + 0.3];
        assert_eq!(times.map(lit), [false, true, true, false]);
    }
}

#[test]
fn a_frame_depends_on_its_time_alone_and_the_marbles_leave_nothing_behind() {
    let show = solved(r#"ending: Formation(text: "I"), look: (title: "One")"#);
    let (instant, timeline) = (take(&show).marbles[0].arrival, Timeline::of(&show));
    let mut renderer = Renderer::new(&show, SIZE.0, SIZE.1, false);
    for time in [instant, 1.0, instant - 1.0, instant] {
        assert!(renderer.frame(time) == frame(&show, time, false).as_flattened());
    }
    assert!(frame(&show, instant, false) != frame(&show, 1.0, false));
    assert!(
        frame(&show, timeline.end() + 9.0, false) == frame(&show, timeline.start() - 9.0, false)
    );
}

#[test]
fn a_peg_flashes_when_it_is_hit_unless_the_look_says_not() {
    let mut show = solved(&format!("{TUNE}, look: ({RED}, trail: 0)"));
    let hit = take(&show).impacts()[0];
    let Struck::Peg(peg) = hit.struck else { panic!("the first hit is {hit:?}") };
    let peg = take(&show).pegs[peg];
    // The lit rim is about one pixel wide, so it is looked for at several depths.
    let far_rim = [0.8, 0.9, 1.0].map(|depth| peg.centre + depth * (peg.centre - hit.point));
    let red = |show: &Show, time| {
        far_rim.iter().map(|&place| pixel(show, time, place)[0]).fold(0, u8::max)
    };
    assert!(red(&show, hit.time + 1e-3) > red(&show, hit.time - 1e-3) + 60);
    show.presentation.look.flashes = false;
    assert!(red(&show, hit.time + 1e-3) < red(&show, hit.time - 1e-3) + 10);
}

#[test]
fn a_transparent_frame_laid_over_the_ground_is_the_opaque_one() {
    let show = solved(TUNE);
    let time = take(&show).marbles[0].arrival + 0.05;
    let mut ground = Canvas::new((SIZE.0.into(), SIZE.1.into()));
    let whole = ground.area();
    Dressing::of(&show).draw_ground(&mut ground, whole);
    let (ground, clear) = (rasterise(&ground), frame(&show, time, true));
    assert!(clear.iter().filter(|pixel| pixel[3] == 0).count() > clear.len() / 2);
    // The floor under the keys is left out with the ground.
    let above_the_floor = (SIZE.0 * (SIZE.1 * 98 / 100)) as usize;
    let under = &ground.bytes().as_chunks::<4>().0[..above_the_floor];
    for ((over, under), opaque) in clear.iter().zip(under).zip(frame(&show, time, false)) {
        let share = f64::from(over[3]) / 255.0;
        for part in 0..3 {
            let laid = f64::from(over[part]) * share + f64::from(under[part]) * (1.0 - share);
            // Light adds to the ground, and a pixel that is laid over it must hide some. Light
            // that is at its brightest hides all of it.
            let is_light = over[3] < 255 || over[..3].contains(&255);
            let hidden = if is_light { share * f64::from(under[part]) } else { 0.0 };
            assert!(
                (-6.0..6.0 + hidden).contains(&(f64::from(opaque[part]) - laid)),
                "{over:?} {under:?} {opaque:?}"
            );
        }
    }
}

#[test]
fn no_light_spills_on_a_green_screen() {
    let show = solved(&format!("{TUNE}, look: (theme: GreenScreen)"));
    let (take, marble) = (take(&show), &take(&show).marbles[0]);
    let above = place(take, marble, marble.arrival) + Vec2::new(0.0, 1.2);
    assert_eq!(pixel(&show, marble.arrival + 0.01, above), [0, 255, 0, 255]);
}

#[test]
fn a_song_fills_landscape_square_and_portrait_frames() {
    for (width, height) in [(1920, 1080), (1080, 1080), (1080, 1920)] {
        let show = solved(&format!("{TUNE}, export: (size: ({width}, {height}))"));
        let (take, view) = (take(&show), view(&show, (width, height), 0.0));
        let sides = [take.targets[0].left, take.targets.last().unwrap().right];
        let board = view.area(sides, [0.0, take.pegs.last().unwrap().centre.y]);
        assert!(board.x0.abs() < 1.0 && (board.x1 - f64::from(width)).abs() < 1.0, "{board:?}");
        assert!((0.0..0.25 * f64::from(height)).contains(&board.y0), "{board:?}");
    }
}

#[test]
fn the_bell_curve_is_drawn_over_bins_but_not_over_a_picture() {
    let mut show = solved("ending: Bins(counts: [3, 2, 1, 1, 0, 0, 0, 0, 1, 1, 2, 3])");
    let before = Timeline::of(&show).start() - 1.0;
    let with_curve = frame(&show, before, false);
    show.presentation.look.bell_curve = false;
    let without = frame(&show, before, false);
    (show.presentation.look.bell_curve, show.presentation.picture) = (true, true);
    assert!(with_curve != without && frame(&show, before, false) == without);
}

#[test]
fn the_camera_ends_close_on_a_picture_and_shows_all_of_it() {
    let mut show = solved("ending: Bins(counts: [4, 4, 4, 4, 4, 4, 4, 4, 4, 4])");
    show.presentation.picture = true;
    let end = Timeline::of(&show).end();
    let (first, last) = (view(&show, SIZE, 0.0), view(&show, SIZE, end));
    assert!(last.scale > 2.0 * first.scale);
    let whole = Size::new(SIZE.0.into(), SIZE.1.into()).to_rect();
    for marble in &take(&show).marbles {
        assert!(whole.contains(last.pixel(place(take(&show), marble, end))));
    }
}

#[test]
fn odd_takes_and_sizes_still_give_whole_frames() {
    let usual = solved(&format!("{TUNE}, look: (title: \"音 \\n\\t a\", subtitle: \"\")"));
    let changes: [fn(&mut Take); 6] = [
        |take| take.marbles.clear(),
        |take| (take.pegs, take.walls, take.targets) = Default::default(),
        |take| take.marble_radius = 1e9,
        |take| take.finish = Finish::Bins { floor: 1e9 },
        |take| take.marbles[0].flights.clear(),
        |take| {
            take.marbles[0].flights = vec![Flight::new(0.0, Vec2::zeros(), Vec2::new(1e30, 1.0))]
        },
    ];
    for change in changes {
        let mut take = take(&usual).clone();
        change(&mut take);
        let show = Show { subject: Subject::Marbles(take), ..usual.clone() };
        for (width, height) in [(1, 1), (3, 301), (161, 91)] {
            let mut renderer = Renderer::new(&show, width, height, false);
            for time in [-1.0, 0.1, 3.0, 1e12] {
                let pixels = renderer.frame(time).as_chunks::<4>().0;
                assert_eq!(
                    pixels.iter().filter(|pixel| pixel[3] == 255).count() as u32,
                    width * height
                );
            }
        }
    }
}

#[test]
fn a_transparent_frame_has_no_floor_and_no_backboard() {
    let tall = solved(&format!("{TUNE}, export: (size: (360, 640)), look: (theme: Blueprint)"));
    let mut renderer = Renderer::new(&tall, 360, 640, true);
    let foot = &renderer.frame(take(&tall).marbles[0].arrival).as_chunks::<4>().0[360 * 580..];
    assert!(foot.iter().all(|pixel| pixel[3] == 0));
    // In a wide frame the board stands in the middle, and the gaps between its pegs are clear.
    let wide = frame(&tall, 0.0, true);
    let middle = wide.chunks(SIZE.0 as usize).skip(100).take(200).flat_map(|row| &row[400..560]);
    assert!(middle.filter(|pixel| pixel[3] == 0).count() > 200 * 160 / 2);
}
