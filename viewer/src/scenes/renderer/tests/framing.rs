//! Where the scene, its words and the camera stand.

use retrograde_core::{Control, CutRun, Spout};
use retrograde_show::Beside;
use retrograde_show::look::{Camera, Place};

use super::*;

const PHONE: (u32, u32) = (1080, 1920);
/// Eight seconds in the bass, and then eight in the treble.
const LOW_THEN_HIGH: &str = r#"ending: Tune(tempo: 60, voices: ["(C2 E2)x4 (C6 E6)x4"])"#;

/// Each line of the title, and where it is set.
fn words(show: &Show, size: (u32, u32)) -> Vec<(String, Rect)> {
    words_at(show, size, 0.0)
}

fn words_at(show: &Show, (width, height): (u32, u32), time: f64) -> Vec<(String, Rect)> {
    let (stage, size) =
        (Stage::new(take(show), &show.presentation), Size::new(width.into(), height.into()));
    let mut canvas = Canvas::new(size);
    Moment::new(take(show), &stage, &show.presentation.look, size, time)
        .draw_title(&mut canvas, true);
    canvas.words.into_iter().map(|line| (line.text, line.area)).collect()
}

#[test]
fn on_a_phone_words_keep_out_of_the_top_tenth_and_keys_out_of_the_bottom_fifth() {
    let look = r#"look: (title: "A title that needs more than one line here", subtitle: "Under",
        key_colours: ("white", "white"))"#;
    let show = solved(&format!("{TUNE}, {look}, export: (size: {PHONE:?})"));
    let lines = words(&show, PHONE);
    assert!(lines.len() >= 2);
    for (line, area) in lines {
        assert!(area.y0 >= 192.0 && area.x0 > 0.0 && area.x1 < 1080.0, "{line}: {area:?}");
    }
    let mut renderer = Renderer::new(&show, PHONE.0, PHONE.1, false);
    let rows = renderer.frame(-9.0).chunks(4 * 1080);
    let is_keys = |row: &[u8]| row.iter().step_by(4).filter(|&&red| red > 130).count() > 700;
    let keys: Vec<usize> = (0..).zip(rows).filter(|it| is_keys(it.1)).map(|it| it.0).collect();
    assert!(keys.len() > 150 && keys[keys.len() - 1] < 1536, "{keys:?}");
}

#[test]
fn no_title_covers_a_hopper_wherever_it_is_asked_to_stand() {
    for size in [(1920, 1080), PHONE] {
        let look = r#"look: (title: "Prelude in C major", subtitle: "Johann Sebastian Bach")"#;
        let mut show = solved(&format!("{LOW_THEN_HIGH}, {look}, export: (size: {size:?})"));
        let places = [None, Some(Place::Left), Some(Place::Centre), Some(Place::Right)];
        for (count, place) in [1, 2, 3, 7].into_iter().flat_map(|it| places.map(|at| (it, at))) {
            let Subject::Marbles(rained) = &mut show.subject else { panic!("no marbles") };
            let (left, right) = (rained.targets[0].left, rained.targets.last().unwrap().right);
            let radius = rained.marble_radius;
            let y = rained.pegs.iter().map(|peg| peg.centre.y).fold(0.0, f64::max) + 3.0 * radius;
            let spout = |index| {
                let x = left + (right - left) * (f64::from(index) + 0.5) / f64::from(count);
                Spout { x, y, width: 2.0 * radius, height: 3.0 * radius }
            };
            rained.spouts = (0..count).map(spout).collect();
            show.presentation.look.title_place = place;
            let (view, lines) = (view(&show, size, 0.0), words(&show, size));
            assert!(lines.len() >= 2);
            for Spout { x, y, width, height } in &take(&show).spouts {
                let hopper = view.area([x - width, x + width], [*y, y + height]);
                assert!(hopper.y0 > 0.0, "{count} hoppers, {place:?}: {hopper:?}");
                for (line, area) in &lines {
                    assert!(!area.overlaps(hopper), "{count} hoppers, {place:?}: {line}");
                }
            }
        }
    }
}

#[test]
fn two_runs_each_get_half_of_the_frame_and_a_caption() {
    let mut show = solved("ending: Bins(counts: [3, 2, 1, 1, 0, 0, 0, 0, 1, 1, 2, 3])");
    let mut other = take(&show).clone();
    other.marbles.iter_mut().for_each(|marble| marble.colour = [255, 0, 0]);
    let Subject::Marbles(own) = &mut show.subject else { panic!("no marbles") };
    own.marbles.iter_mut().for_each(|marble| marble.colour = [0, 0, 255]);
    let captions = ["As solved".into(), "Nudged".into()];
    show.presentation.beside = Some(Beside { take: other, captions });
    let lines = words(&show, SIZE);
    assert!(lines[0].1.x1 < 480.0 && lines[1].0 == "Nudged" && lines[1].1.x0 > 480.0, "{lines:?}");
    let pixels = (0..).zip(frame(&show, Timeline::of(&show).end(), false));
    let red: Vec<u32> = pixels.filter(|it| is_red(it.1)).map(|it| it.0 % SIZE.0).collect();
    assert!(red.len() > 100 && red.iter().all(|&x| x > 480));
}

#[test]
fn a_control_says_what_was_done_to_it_even_with_no_title() {
    let mut show = solved(TUNE);
    let mut said = |control, time| {
        let Subject::Marbles(take) = &mut show.subject else { panic!("no marbles") };
        take.control = control;
        words_at(&show, SIZE, time).into_iter().map(|line| line.0).collect::<String>()
    };
    assert_eq!(said(None, 0.0), "");
    let nudged = Some(Control::Nudged { radii: 1e-3 });
    assert_eq!(said(nudged, 0.0), "Each release moved by 0.001 of a radius");
    let runs =
        [(0.0, 16), (5.0, 40)].map(|(start, digits)| CutRun { start, digits, marbles: 1, met: 0 });
    for (time, digits) in [(-1.0, 16), (4.9, 16), (5.0, 40)] {
        let cut = Some(Control::Cut { runs: runs.to_vec() });
        assert_eq!(said(cut, time), format!("Releases cut to {digits} digits"));
    }
}

#[test]
fn marbles_show_in_a_hopper_until_it_has_run_out() {
    let mut show = solved(&format!("{TUNE}, look: ({RED})"));
    let Subject::Marbles(rained) = &mut show.subject else { panic!("no marbles") };
    let (release, radius) = (rained.marbles[0].flights[0].position, rained.marble_radius);
    let spout = Spout { x: release.x, y: release.y, width: 2.0 * radius, height: radius };
    rained.spouts = vec![spout];
    // Waiting marbles are in shade.
    let is_reddish = |&[red, green, blue, _]: &[u8; 4]| red > 70 && red / 2 > green.max(blue);
    let reds = |time| frame(&show, time, false).into_iter().filter(is_reddish).count();
    assert!(reds(-9.0) > 10);
    assert_eq!(reds(99.0), 0);
}

#[test]
fn a_drifting_camera_goes_to_the_keys_in_play_smoothly_and_misses_no_strike() {
    let mut show = solved(LOW_THEN_HIGH);
    let whole = view(&show, SIZE, 0.0);
    show.presentation.look.camera = Some(Camera::Drift);
    let (take, stage) = (take(&show), Stage::new(take(&show), &show.presentation));
    let size = Size::new(SIZE.0.into(), SIZE.1.into());
    let view = |time| Moment::new(take, &stage, &show.presentation.look, size, time).view;
    let (low, high) = (view(take.lead_in + 2.0), view(take.lead_in + 14.0));
    assert!(low.scale > 1.3 * whole.scale && high.scale > 1.3 * whole.scale);
    assert!(low.seen(size).center().x < high.seen(size).x0);
    for marble in &take.marbles {
        let struck = view(marble.arrival).pixel(place(take, marble, marble.arrival));
        assert!(size.to_rect().contains(struck), "{struck:?}");
    }
    let corners: Vec<_> = (0..1500).map(|frame| view(f64::from(frame) / 60.0).origin).collect();
    for &[before, now, after] in corners.array_windows() {
        assert!(before.midpoint(after).distance(now) < 0.25, "a jolt at {now:?}");
    }
}

#[test]
fn a_following_camera_keeps_its_marble_in_sight() {
    let mut show = solved(LOW_THEN_HIGH);
    let whole = view(&show, SIZE, 0.0);
    show.presentation.look.follow = Some(9);
    let (take, marble) = (take(&show), &take(&show).marbles[9]);
    let at = |share: f64| marble.release() + share * (marble.arrival - marble.release());
    assert!(view(&show, SIZE, at(0.6)).scale > 1.8 * whole.scale);
    for time in (4..=20).map(|step| at(f64::from(step) / 20.0)) {
        let seen = view(&show, SIZE, time).pixel(place(take, marble, time));
        assert!(Rect::new(0.0, 0.0, 960.0, 540.0).contains(seen), "{seen:?} at {time}");
    }
}
