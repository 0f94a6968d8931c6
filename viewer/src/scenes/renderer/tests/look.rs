//! Themes, and what a user brings to them.

use retrograde_show::look::{Asset, Background, Bitmap, BoardPicture, Colour, Theme};

use super::*;

const THEMES: [Theme; 7] = {
    use Theme::*;
    [Dark, Light, Neon, Wood, Blueprint, Gold, GreenScreen]
};

fn luma([red, green, blue, _]: [u8; 4]) -> f64 {
    0.2126 * f64::from(red) + 0.7152 * f64::from(green) + 0.0722 * f64::from(blue)
}

fn plain(size: (u32, u32), pixel: [u8; 4]) -> Asset<Bitmap> {
    let content = Bitmap::new(size, pixel.repeat((size.0 * size.1) as usize));
    Asset { path: "plain.png".into(), content }
}

/// A time at which the first marble is among the pegs.
fn mid_fall(show: &Show) -> f64 {
    let marble = &take(show).marbles[0];
    marble.release().midpoint(marble.arrival)
}

#[test]
fn no_two_themes_have_the_same_materials() {
    let made_of = |theme| {
        let style = crate::scenes::style::Style::of_theme(theme);
        [
            format!("{:?}", std::mem::discriminant(&style.ground)),
            format!("{:?}", (style.marbles, style.pegs)),
            format!("{:?}", std::mem::discriminant(&style.trail)),
            format!("{:?}", style.burst),
            format!("{:?}", (style.title, style.keys)),
        ]
    };
    for (index, one) in THEMES.into_iter().enumerate() {
        for other in &THEMES[..index] {
            let differences = made_of(one).into_iter().zip(made_of(*other)).filter(|(a, b)| a != b);
            assert!(differences.count() >= 2, "{one:?} and {other:?}");
        }
    }
}

#[test]
fn on_a_dark_ground_a_marble_is_brighter_than_any_peg() {
    let mut show = solved(TUNE);
    let time = mid_fall(&show);
    for theme in [Theme::Dark, Theme::Neon, Theme::Wood, Theme::Gold] {
        show.presentation.look.theme = theme;
        let (take, view) = (take(&show), view(&show, SIZE, time));
        let brightness = |frame: &[[u8; 4]], place| {
            let Point { x, y } = view.pixel(place);
            frame.get(y as usize * SIZE.0 as usize + x as usize).map_or(0.0, |&pixel| luma(pixel))
        };
        let (busy, empty) = (frame(&show, time, false), frame(&show, -9.0, false));
        let marble = brightness(&busy, place(take, &take.marbles[0], time));
        let peg = take.pegs.iter().map(|peg| brightness(&empty, peg.centre)).fold(0.0, f64::max);
        assert!(marble > peg, "{theme:?}: {marble} beside {peg}");
    }
}

#[test]
fn a_marble_fades_until_it_is_gone() {
    let mut show = solved(&format!("{TUNE}, look: ({RED}, particles: false, trail: 0)"));
    let arrival = take(&show).marbles[0].arrival;
    let mut with_life = |life: f64| {
        let Subject::Marbles(take) = &mut show.subject else { panic!("no marbles") };
        take.marbles[0].gone = Some(arrival + life);
        frame(&show, arrival + 0.15, false)
    };
    let [gone, just_gone, fading, whole] = [0.05, 0.15, 0.25, 2.0].map(&mut with_life);
    let light = |frame: &[[u8; 4]]| frame.iter().map(|pixel| u64::from(pixel[0])).sum::<u64>();
    assert!(gone == just_gone);
    assert!(light(&gone) < light(&fading) && light(&fading) < light(&whole));
}

#[test]
fn a_background_of_colours_runs_from_top_to_bottom_and_words_turn_dark_on_a_bright_one() {
    let mut show = solved(&format!(r#"{TUNE}, look: (background: ["red", "blue"])"#));
    let pixels = frame(&show, -9.0, false);
    let column: Vec<_> = pixels.iter().step_by(SIZE.0 as usize).collect();
    assert!(column[0][0] > 250 && column[0][2] < 5, "{:?}", column[0]);
    assert!(column[270][0].abs_diff(128) < 4 && column[270][2].abs_diff(128) < 4);

    show.presentation.look.background = Some(Background::Colours(vec![Colour([255; 3])]));
    show.presentation.look.title = Some("Words".into());
    let top = &frame(&show, -9.0, false)[..80 * SIZE.0 as usize];
    assert!(top.iter().any(|&pixel| luma(pixel) < 60.0));
}

#[test]
fn a_background_picture_fills_the_frame_and_is_dimmed_as_asked() {
    let mut show = solved(TUNE);
    show.presentation.look.background = Some(Background::Picture(plain((3, 7), [200, 0, 0, 255])));
    let mut corner = |dim| {
        show.presentation.look.background_dim = dim;
        frame(&show, -9.0, false)[SIZE.0 as usize - 1][0]
    };
    assert_eq!(corner(0.0), 200);
    assert!(corner(0.5).abs_diff(102) <= 1);
}

#[test]
fn a_logo_keeps_its_shape_and_moves_to_the_middle_of_the_end_card() {
    const MAGENTA: [u8; 4] = [255, 0, 255, 255];
    let mut show = solved(TUNE);
    let without_card = Timeline::of(&show).duration();
    show.presentation.look.logo = Some(plain((30, 10), MAGENTA));
    show.presentation.look.end_card = Some("Thank you".into());
    let timeline = Timeline::of(&show);
    assert!((timeline.duration() - without_card - 4.0).abs() < 1e-9);
    let logo_at = |time| {
        let pixels = (0..).zip(frame(&show, time, false)).filter(|(_, pixel)| *pixel == MAGENTA);
        let dots = pixels.map(|(at, _)| Point::new((at % SIZE.0).into(), (at / SIZE.0).into()));
        let dots = dots.map(|dot| Rect::from_origin_size(dot, (1.0, 1.0)));
        dots.reduce(|hull, dot| hull.union(dot)).unwrap()
    };
    let (corner, card) = (logo_at(0.0), logo_at(timeline.end()));
    assert!(corner.x0 > 800.0 && corner.y1 < 100.0, "{corner:?}");
    assert!((card.center().x - 480.0).abs() <= 1.0, "{card:?}");
    for logo in [corner, card] {
        assert!((logo.width() / logo.height() - 3.0).abs() < 0.1, "{logo:?}");
    }
}

#[test]
fn a_mark_of_one_colour_takes_the_themes_ink_only_where_it_would_be_lost() {
    let mut show = solved(TUNE);
    for (own, stays) in [([0, 0, 0, 255], false), ([200, 0, 0, 255], true)] {
        let mut logo = plain((1, 1), own);
        logo.content = Bitmap::new((3, 1), [own, own, [0; 4]].concat());
        show.presentation.look.logo = Some(logo);
        let seen = frame(&show, 0.0, false)[45 * SIZE.0 as usize + 860];
        assert!(if stays { seen == own } else { seen.iter().all(|&it| it > 200) }, "{seen:?}");
    }
}

#[test]
fn a_drawn_boards_colours_show_unless_the_look_has_one_for_all_pegs() {
    let mut show = solved(TUNE);
    let peg = take(&show).pegs[0].centre;
    show.presentation.board_colours.pegs = vec![Some(Colour([0, 255, 0]))];
    let [red, green, blue, _] = pixel(&show, -9.0, peg);
    assert!(green / 2 > red.max(blue));
    show.presentation.look.peg_colour = Some(Colour([255, 0, 0]));
    assert!(is_red(pixel(&show, -9.0, peg)));
}

#[test]
fn a_boards_picture_keeps_its_colours_but_for_a_mark_that_would_be_lost() {
    let mut show = solved(TUNE);
    let (red, black, clear) = ([200, 0, 0, 255], [0, 0, 0, 255], [0; 4]);
    let stripes = [red, black, clear, black];
    let pixels = Bitmap::new((40, 1), stripes.map(|it| it.repeat(10)).concat()).unwrap();
    let art = &mut show.presentation.board_art;
    art.pictures = vec![BoardPicture::new((Vec2::new(0.0, 4.0), Vec2::new(16.0, 8.0)), pixels)];
    art.pictured_pegs = (0..10_000).collect();
    let [first, joined, alone] = [2.0, 6.0, 14.0].map(|x| pixel(&show, -9.0, Vec2::new(x, 6.0)));
    assert!(
        [first, joined] == [red, black] && luma(alone) > 200.0,
        "{first:?} {joined:?} {alone:?}"
    );
}

#[test]
fn a_drawn_wall_lights_up_in_the_colour_of_the_marble_that_hits_it() {
    let parts = "Spout(at: (20, 39), width: 4), Ramp(from: (5, 36), to: (30, 22)),
        Field(shape: Rectangle(from: (0, 3), to: (100, 20)))";
    let ending = r#"ending: Targets(places: [(left: 0, right: 1, times: []), (left: 1, right: 40, times: [0])])"#;
    let show = solved(&format!("{ending}, board: (parts: [{parts}]), look: ({RED}, trail: 0)"));
    let (ramp, impacts) = (take(&show).walls[2], take(&show).impacts());
    let beside =
        impacts[0].point + (ramp.from - ramp.to).normalize() * (2.5 * take(&show).marble_radius);
    let redness = |time| {
        let [red, _, blue, _] = pixel(&show, time, beside);
        i32::from(red) - i32::from(blue)
    };
    assert!(redness(impacts[0].time + 0.02) > redness(-9.0) + 60);
}

#[test]
fn a_clip_fades_to_its_ground_or_to_nothing() {
    let show = solved(&format!(r#"{TUNE}, clip: (from: 0, to: 2), look: (background: ["black"])"#));
    let end = Timeline::of(&show).end();
    let sum = |time, transparent, part: usize| -> f64 {
        frame(&show, time, transparent).iter().map(|pixel| f64::from(pixel[part])).sum()
    };
    for (transparent, part) in [(false, 0), (true, 3)] {
        let [whole, half, none] = [1.0, 0.5, 0.0].map(|left| sum(end - left, transparent, part));
        assert!((half / whole - 0.5).abs() < 0.05 && none == 0.0, "{whole} {half} {none}");
    }
}

#[test]
fn a_black_marble_of_a_picture_still_lights_its_key() {
    let mut show = solved(&format!(r#"{TUNE}, look: (palette: ["black"])"#));
    show.presentation.picture = true;
    let marble = &take(&show).marbles[0];
    let key = take(&show).targets[marble.target];
    let place = Vec2::new(key.left.midpoint(key.right), -3.0);
    assert!(luma(pixel(&show, marble.arrival + 1.0, place)) > 70.0);
}
