//! The title, captions and lyrics.

use retrograde_show::look::Lyrics;
use retrograde_show::performance::Lyric;

use super::*;

const PHONE: (u32, u32) = (360, 640);
const SCALES: &str = r#"ending: Tune(tempo: 120, voices: ["(C3 E G C4 E G C5 G4)x6"])"#;

/// The box round the pixels of the layer of words at a time of the video, and those pixels.
fn words(show: &Show, video_time: f64) -> (Option<Rect>, Vec<[u8; 4]>) {
    let mut show = show.clone();
    show.presentation.look.layers = vec![Layer::Words];
    let (time, (width, height)) = (Timeline::of(&show).take_time(video_time), PHONE);
    let pixels = Renderer::new(&show, width, height, true).frame(time).as_chunks().0.to_vec();
    let inked = (0..).zip(&pixels).filter(|(_, pixel): &(u32, &[u8; 4])| pixel[3] > 0);
    let dots = inked.map(|(at, _)| Point::new((at % width).into(), (at / width).into()));
    let area = dots.map(|dot| Rect::from_origin_size(dot, (1.0, 1.0))).reduce(|a, b| a.union(b));
    (area, pixels)
}

fn short(fields: &str) -> Show {
    solved(&format!("{SCALES}, export: (size: {PHONE:?}), {fields}"))
}

/// Four syllables from the second second of the song on, half a second apart.
fn sing(show: &mut Show, syllables: [&str; 4]) {
    let lyric = |(index, text): (u8, &str)| {
        let time = 2.0 + 0.5 * f64::from(index);
        Lyric { time, track: 0, text: text.into(), ends_line: false }
    };
    show.presentation.score.lyrics = (0..).zip(syllables).map(lyric).collect();
}

#[test]
fn a_shorts_title_is_large_in_its_first_frame_and_stays_through_the_finale() {
    let show = short(r#"finale: (text: "I"), look: (title: "Can marbles play this?")"#);
    let first = words(&show, 0.0);
    let area = first.0.unwrap();
    assert!(area.width() > 180.0 && area.height() > 55.0, "{area:?}");
    for time in [1.0, 6.0, Timeline::of(&show).duration()] {
        assert!(words(&show, time) == first, "at {time}");
    }
}

#[test]
fn a_caption_is_timed_by_the_video_even_where_a_loop_goes_back() {
    let mut show = short("clip: (from: 4, to: 8, loops: true)");
    let end = Timeline::of(&show).duration();
    assert!(Timeline::of(&show).take_time(end - 0.5) < Timeline::of(&show).start());
    let captions = ["0-1 First".to_owned(), "2-3 Wait".to_owned(), format!("{}- Last", end - 1.0)];
    show.presentation.look.captions.0 = captions.map(|it| it.parse().unwrap()).into();
    let times = [0.0, 1.01, 1.99, 2.5, 3.01, end - 1.1, end - 0.5];
    let shown = times.map(|time| words(&show, time).0.is_some());
    assert_eq!(shown, [true, false, false, true, false, false, true]);
}

#[test]
fn all_words_stay_clear_of_a_phones_apps_and_of_the_keys() {
    let long = "Every marble here was placed by running the whole scene backwards ".repeat(3);
    let look = format!(r#"look: (title: "{long}", subtitle: "Under", captions: ["0- {long}"])"#);
    let mut show = short(&format!("clip: (to: 9), {look}"));
    sing(&mut show, ["Incompre", "hensibly ", "interminable ", "words"]);
    let area = words(&show, 3.0).0.unwrap();
    let uncovered = Rect::new(0.06 * 360.0, 0.12 * 640.0, 0.94 * 360.0, 0.5 * 640.0 + 1.0);
    assert!(uncovered.contains_rect(area), "{area:?}");
}

#[test]
fn a_lyric_is_lit_from_where_it_is_read_as_it_is_sung() {
    for (syllables, from_left) in
        [(["Fall", "ing ", "slow", "ly"], true), (["של", "ום ", "עו", "לם"], false)]
    {
        let mut show = short("clip: (from: 1)");
        sing(&mut show, syllables);
        let video_time =
            |song_time| Timeline::of(&show).music_time(song_time + take(&show).lead_in);
        let lit = |song_time| -> Vec<u32> {
            let is_warm = |pixel: &[u8; 4]| pixel[0] > 200 && pixel[2] < 100;
            let pixels = (0..).zip(words(&show, video_time(song_time)).1);
            pixels.filter(|(_, pixel)| is_warm(pixel)).map(|(at, _)| at % PHONE.0).collect()
        };
        assert!(words(&show, video_time(1.9)).0.is_some() && lit(1.9).is_empty());
        let [first, all] = [2.4, 4.0].map(lit);
        assert!(!first.is_empty() && first.iter().all(|&x| (x < 180) == from_left));
        assert!(all.len() > 2 * first.len());
        assert_eq!(words(&show, video_time(7.0)).0, None);
        let sung = video_time(3.0);
        show.presentation.look.lyrics = Lyrics::Off;
        assert_eq!(words(&show, sung).0, None);
    }
}
