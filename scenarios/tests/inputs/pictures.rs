//! From pixels to piles of coloured marbles.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use moxcms::ColorProfile;
use retrograde_scenarios::{Overrides, Scene};
use retrograde_show::Subject;

use crate::fixtures::{assert_says, ending, open_file, open_files, plain_take};

pub fn png(picture: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// The colours in each bin, from the bottom up.
pub fn piles(scene: &Scene) -> Vec<Vec<[u8; 3]>> {
    let goals = ending(scene).goals();
    let Subject::Marbles(take) = scene.show(plain_take(goals.len())).subject else { panic!() };
    let mut piles = vec![Vec::new(); ending(scene).targets().len()];
    for (goal, marble) in goals.iter().zip(&take.marbles) {
        piles[goal.target].push(marble.colour);
    }
    piles
}

#[test]
fn each_column_is_a_pile_from_the_bottom_and_a_silhouette_shapes_the_piles() {
    let alpha = [[0, 0, 0], [0, 0, 200], [255, 20, 255]];
    let pixel = |x: u32, y: u32| Rgba([x as u8, y as u8, 7, alpha[y as usize][x as usize]]);
    let scene = open_file("Small.PNG", &png(RgbaImage::from_fn(3, 3, pixel))).unwrap();
    assert_eq!(piles(&scene), [vec![[0, 2, 7]], vec![], vec![[2, 2, 7], [2, 1, 7]]]);
}

#[test]
fn up_to_100_by_100_a_pixel_is_a_marble_and_larger_pictures_say_how_they_shrank() {
    let full = open_file("a.png", &png(RgbImage::new(100, 100))).unwrap();
    assert_eq!((ending(&full).goals().len(), full.warnings.len()), (10_000, 0));
    let large = png(RgbImage::new(800, 200));
    assert_says(
        &open_file("a.png", &large).unwrap().warnings[0],
        "188 by 52, which is 9776 marbles",
    );

    let fewer = Overrides::default().with("marbles", "400").unwrap();
    assert_eq!(
        piles(&open_files(&[("a.png", &large)], &fewer).unwrap()),
        vec![vec![[0; 3]; 10]; 37]
    );
}

#[test]
fn clear_pixels_do_not_stain_a_shrunken_picture() {
    let pixel = |x, _| if x % 4 == 0 { Rgba([0, 255, 0, 0]) } else { Rgba([200, 0, 0, 255]) };
    let scene = open_file("a.png", &png(RgbaImage::from_fn(400, 400, pixel))).unwrap();
    let colours = piles(&scene).concat();
    assert!((9000..=10_000).contains(&colours.len()), "{} marbles", colours.len());
    assert!(colours.iter().all(|&[red, green, _]| red.abs_diff(200) <= 2 && green == 0));
}

#[test]
fn a_photo_is_turned_as_its_camera_says_whatever_its_name() {
    // A little-endian TIFF block with one tag: orientation 6, a quarter turn clockwise.
    let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let white_on_the_left = RgbImage::from_fn(16, 8, |x, _| Rgb([if x < 8 { 255 } else { 0 }; 3]));
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new(&mut jpeg);
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    white_on_the_left.write_with_encoder(encoder).unwrap();

    let piles = piles(&open_file("photo.png", &jpeg).unwrap());
    assert_eq!((piles.len(), piles[0].len()), (8, 16));
    assert!(piles.iter().all(|pile| pile[0][0] < 20 && pile[15][0] > 235));
}

#[test]
fn a_small_file_that_would_unpack_to_gigabytes_is_refused() {
    let header =
        b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\x75\x30\0\0\x75\x30\x08\x06\0\0\0\x66\x27\xf8\xba";
    let bomb = [&header[..], &png(RgbaImage::new(1, 1))[header.len()..]].concat();
    assert_says(open_file("bomb.png", &bomb).unwrap_err(), "bomb.png: the picture is too large");
}

#[test]
fn other_unusable_pictures_say_why() {
    let clear = png(RgbaImage::new(4, 4));
    assert_says(open_file("a.png", &clear).unwrap_err(), "transparent all over");
    assert_says(open_file("a.png", &clear[..40]).unwrap_err(), "damaged");
}

#[test]
fn fine_detail_is_averaged_as_light() {
    let checker = RgbImage::from_fn(1200, 1200, |x, y| Rgb([255 * ((x + y) % 2) as u8; 3]));
    let greys = piles(&open_file("a.png", &png(checker)).unwrap()).concat();
    assert!(greys.as_flattened().iter().all(|grey| grey.abs_diff(188) <= 1));
}

#[test]
fn a_display_p3_photo_is_converted_to_srgb() {
    let mut bytes = Vec::new();
    let mut encoder = PngEncoder::new(&mut bytes);
    encoder.set_icc_profile(ColorProfile::new_display_p3().encode().unwrap()).unwrap();
    // CSS Color 4 gives sRGB's pure red as (0.9175, 0.2003, 0.1386) in Display P3.
    RgbImage::from_pixel(1, 1, Rgb([234, 51, 35])).write_with_encoder(encoder).unwrap();
    let [red, green, blue] = piles(&open_file("a.png", &bytes).unwrap())[0][0];
    assert!(red >= 254 && green <= 4 && blue <= 4, "{red} {green} {blue}");
}

#[test]
fn webp_gif_and_svg_open_under_any_name() {
    let encoded = |format| {
        let mut bytes = Cursor::new(Vec::new());
        RgbaImage::from_pixel(4, 4, Rgba([255, 0, 0, 255])).write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    };
    let svg =
        br#"<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="9" fill="red"/></svg>"#;
    for bytes in [encoded(ImageFormat::WebP), encoded(ImageFormat::Gif), svg.to_vec()] {
        let colours = piles(&open_file("download", &bytes).unwrap()).concat();
        assert!(colours.len() >= 16 && colours.iter().all(|&colour| colour == [255, 0, 0]));
    }
}

#[test]
fn a_file_that_is_no_scene_is_named_with_what_to_do() {
    let cases: [(&str, &[u8], &str); 3] = [
        ("IMG_1.JPG", b"\0\0\0\x18ftypheic\0\0\0\0", "a HEIC photo; export it as PNG or JPEG"),
        ("a.MSCZ", b"PK\x03\x04", "a notation program's score; export it as MusicXML"),
        ("song", b"%PDF-1.7", "a PDF document; export a drawing as SVG, or a score as MusicXML"),
    ];
    for (name, bytes, words) in cases {
        assert_says(open_file(name, bytes).unwrap_err(), words);
    }
}
