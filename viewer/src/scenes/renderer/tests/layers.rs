//! The layers of the picture, and the pictures that marbles wear.

use retrograde_show::look::{Asset, Bitmap, MarblePicture};

use super::*;

const DUET: &str = r#"ending: Tune(tempo: 60, voices: ["C4 C4", "G4 G4"])"#;

fn only(show: &Show, layers: &[Layer], time: f64, transparent: bool) -> Vec<[u8; 4]> {
    let mut show = show.clone();
    show.presentation.look.layers = layers.to_vec();
    frame(&show, time, transparent)
}

#[test]
fn the_layers_stack_up_into_the_whole_picture() {
    use Layer::*;
    // On paper nothing is added as light, so laying one layer over another is all that it takes.
    let look = r#"look: (theme: Light, title: "Duet", captions: ["0- Listen"], note_names: true)"#;
    let show = solved(&format!("{DUET}, clip: (from: 0), {look}"));
    let time = take(&show).lead_in + 0.3;
    let mut stack = only(&show, &[Ground], time, false);
    for layer in [Board, Keys, Glow, Marbles, Words] {
        let alone = only(&show, &[layer], time, true);
        assert!(alone.iter().any(|pixel| pixel[3] > 0), "{layer:?} is empty");
        for (under, over) in stack.iter_mut().zip(alone) {
            let share = f64::from(over[3]) / 255.0;
            let laid = |part: usize| {
                f64::from(over[part]) * share + f64::from(under[part]) * (1.0 - share)
            };
            *under = [laid(0), laid(1), laid(2), 255.0].map(|part| part.round() as u8);
        }
    }
    let differs =
        |(one, other): &(&[u8; 4], [u8; 4])| (0..3).any(|it| one[it].abs_diff(other[it]) > 24);
    let differing = stack.iter().zip(frame(&show, time, false)).filter(differs).count();
    assert!(differing < stack.len() / 200, "{differing} pixels differ");
}

#[test]
fn the_layer_of_marbles_has_nothing_else_and_is_black_round_them_if_it_must_be_opaque() {
    let show = solved(&format!(r#"{DUET}, look: (title: "Duet", note_names: true)"#));
    let (take, time) = (take(&show), take(&show).lead_in + 0.1);
    let view = view(&show, SIZE, time);
    let centres = take.marbles.iter().filter_map(|it| it.state_at(time, take.gravity));
    let centres = Vec::from_iter(centres.map(|state| view.pixel(state.position)));
    let [clear, opaque] = [true, false].map(|it| only(&show, &[Layer::Marbles], time, it));
    assert!(clear.iter().any(|pixel| pixel[3] == 255));
    for (at, (clear, opaque)) in (0..).zip(clear.into_iter().zip(opaque)) {
        let pixel = Point::new((at % SIZE.0).into(), (at / SIZE.0).into());
        // A shadow reaches this far.
        let is_near =
            |centre: &Point| centre.distance(pixel) < 3.0 * take.marble_radius * view.scale;
        assert!(centres.iter().any(is_near) || (clear[3], opaque) == (0, [0, 0, 0, 255]));
    }
}

#[test]
fn a_marble_wears_its_tracks_picture_or_else_everyones_upright() {
    let mut show = solved(&format!(r#"{DUET}, look: (palette: ["white"], trail: 0)"#));
    let halves = |top: [u8; 4], bottom: [u8; 4]| {
        let content = Bitmap::new((8, 8), [top.repeat(32), bottom.repeat(32)].concat());
        MarblePicture(Asset { path: "halves.png".into(), content })
    };
    let [red, green, blue] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
    show.presentation.look.marble_picture = Some(halves(red, blue));
    show.presentation.look.track_pictures.insert(1, halves(green, red));
    let take = take(&show);
    for marble in &take.marbles {
        let time = marble.arrival - 0.01;
        let strongest = |up: f64| {
            let at = place(take, marble, time) + Vec2::new(0.2, up) * take.marble_radius;
            let pixel = pixel(&show, time, at);
            (0..3)
                .find(|&part| pixel[part] > 150 && pixel.iter().filter(|&&it| it < 80).count() == 2)
        };
        let track = show.presentation.score.notes[marble.goal.unwrap()].track;
        assert_eq!([0.5, -0.5].map(strongest), [[0, 2], [1, 0]][usize::from(track)].map(Some));
    }
}
