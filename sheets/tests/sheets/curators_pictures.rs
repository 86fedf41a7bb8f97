//! A species whose body is a `picture`: how it is cut out, and its sheet.

use std::io::Cursor;

use glam::{Vec2, Vec3};
use image::{ImageFormat, Rgba, RgbaImage};
use models::body::Picture;
use sheets::synthetic::{BlankSheet, Colouring};
use sheets::{Nature, SheetReader};

use crate::{BLUE, RED, colour_at};

/// A fish with a red head, an uncoloured middle and a green tail, on a background. Its nose and tail are where
/// they are said to be.
fn drawing([nose, tail]: [Vec2; 2], background: impl Fn(Vec2) -> Option<Vec3>) -> RgbaImage {
    RgbaImage::from_fn(700, 500, |x, y| {
        let at = Vec2::new(x as f32, y as f32);
        let on_body = Vec2::new((tail - nose).dot(at - nose), (tail - nose).perp_dot(at - nose))
            / nose.distance_squared(tail);
        let in_trunk = ((on_body - Vec2::new(0.4, 0.0)) / Vec2::new(0.4, 0.17)).length();
        let paint = match on_body.x {
            0.72..1.0 if on_body.y.abs() < 0.7 * (on_body.x - 0.72) => Vec3::new(0.1, 0.7, 0.1),
            ..0.3 if in_trunk < 1.0 => Vec3::new(0.9, 0.1, 0.1),
            _ if (0.92..1.0).contains(&in_trunk) => Vec3::splat(0.1),
            _ if in_trunk < 1.0 || background(at).is_some() => Vec3::ONE,
            _ => return Rgba([0; 4]),
        };
        Rgba(((paint * background(at).unwrap_or(Vec3::ONE)).extend(1.0) * 255.0).as_u8vec4().into())
    })
}

fn upload(picture: &RgbaImage, marks: &str) -> (models::Species, models::body::Assets) {
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).unwrap();
    let file = format!("name: doodle\nbody: {{picture: {{file: doodle.png, {marks}}}}}");
    exhibit_config::load_stored_upload(file.as_bytes(), Some(png.get_ref())).unwrap()
}

fn assert_is_the_fish(skin: &Picture) {
    let [width, height] = skin.size;
    let at = |along: f32, up: f32| {
        let (x, y) = ((along * width as f32) as u32, ((0.5 - up / 1.2) * height as f32) as u32);
        skin.pixels.as_chunks::<4>().0[(y * width + x) as usize]
    };
    let seen = [at(0.04, 0.0), at(0.5, 0.0), at(0.96, 0.12), at(0.5, 0.25), at(0.78, 0.12), at(0.03, 0.12)];
    assert!(
        matches!(
            seen,
            [
                [200..=255, ..60, ..60, 255],
                [250..=255, 250..=255, 250..=255, 255],
                [..60, 150..=255, ..60, 255],
                [.., 0],
                [.., 0],
                [.., 0]
            ]
        ),
        "{seen:?}"
    );
}

#[test]
fn a_picture_is_cut_from_its_paper_and_its_ends_are_found_whichever_way_it_faces() {
    let lamp_and_shadow = |at: Vec2| {
        let shadow = 1.0 - 0.35 * models::ramp(500.0, 540.0, at.x + 0.3 * at.y);
        Some(Vec3::new(0.9, 0.8, 0.62) * shadow)
    };
    let on_a_table = |at: Vec2| {
        let is_paper = at.min(Vec2::new(700.0, 500.0) - at).min_element() > 35.0;
        Some(if is_paper { Vec3::splat(0.85) } else { Vec3::new(0.4, 0.25, 0.15) })
    };
    let backgrounds: [&dyn Fn(Vec2) -> Option<Vec3>; 4] =
        [&|_| Some(Vec3::ONE), &lamp_and_shadow, &on_a_table, &|_| None];
    let poses = [
        [Vec2::new(600.0, 200.0), Vec2::new(120.0, 300.0)],
        [Vec2::new(100.0, 250.0), Vec2::new(600.0, 230.0)],
        [Vec2::new(560.0, 260.0), Vec2::new(140.0, 240.0)],
        [Vec2::new(350.0, 450.0), Vec2::new(330.0, 60.0)],
    ];
    for (background, ends) in backgrounds.into_iter().zip(poses) {
        assert_is_the_fish(&upload(&drawing(ends, background), "").1.pop_first().unwrap().1.skin);
    }
}

#[test]
fn marks_that_are_given_are_in_the_pixels_of_the_whole_picture() {
    let picture = drawing([Vec2::new(600.0, 200.0), Vec2::new(120.0, 300.0)], |_| Some(Vec3::ONE));
    for marks in ["nose: [600, 200], tail: [120, 300]", "tail: [120, 300]"] {
        assert_is_the_fish(&upload(&picture, marks).1.pop_first().unwrap().1.skin);
    }
    let backward = &upload(&picture, "tail: [600, 200]").1.pop_first().unwrap().1.skin;
    let front = backward.pixels.as_chunks::<4>().0[(backward.size[0] * backward.size[1] / 2 + 30) as usize];
    assert!(front[1] > 2 * front[0], "{front:?}");
}

#[test]
fn a_species_with_a_picture_has_a_sheet_of_that_pictures_shape() {
    let picture = drawing([Vec2::new(600.0, 250.0), Vec2::new(100.0, 250.0)], |_| None);
    let ((species, assets), mut bundle) = (upload(&picture, ""), crate::exhibit("{}"));
    (bundle.species, bundle.assets) = (vec![species], assets.into());
    let colouring = Colouring { front: RED, back: BLUE, nature: Nature::default(), seed: 1 };
    let page = BlankSheet::new(&bundle, "doodle").coloured(&colouring);
    let scan = SheetReader::new(&bundle).read_picture(&page).unwrap();
    let is_in = [(0.4, 0.15), (0.96, 0.13), (0.4, 0.22), (0.78, 0.12)]
        .map(|place| colour_at(&scan, place.into()).w > 0.5);
    assert_eq!((scan.species.as_str(), is_in), ("doodle", [true, true, false, false]));
}

#[test]
fn a_frame_or_a_screenshots_round_corners_are_not_part_of_the_animal() {
    let plain = drawing([Vec2::new(600.0, 200.0), Vec2::new(120.0, 300.0)], |_| Some(Vec3::ONE));
    let (mut framed, mut screenshot) = (plain.clone(), plain);
    for (x, y, pixel) in framed.enumerate_pixels_mut() {
        if (20..24).contains(&x.min(699 - x).min(y).min(499 - y)) {
            *pixel = Rgba([0, 0, 0, 255]);
        }
    }
    for (x, y, pixel) in screenshot.enumerate_pixels_mut() {
        if x.min(699 - x) + y.min(499 - y) < 6 {
            pixel[3] = 0;
        }
    }
    for picture in [framed, screenshot] {
        assert_is_the_fish(&upload(&picture, "").1.pop_first().unwrap().1.skin);
    }
}

#[test]
fn a_pale_belly_on_pure_white_and_a_thin_outline_with_a_gap_are_kept() {
    let with_belly = |belly: &dyn Fn(f32, f32) -> u8| {
        let picture = RgbaImage::from_fn(560, 400, |x, y| {
            let at = (Vec2::new(x as f32, y as f32) - Vec2::new(280.0, 200.0)) / Vec2::new(200.0, 100.0);
            let grey = if at.y < 0.0 && at.length() < 1.0 { 40 } else { belly(at.length(), at.x) };
            Rgba([grey, grey, grey, 255])
        });
        let skin = &upload(&picture, "nose: [480, 200], tail: [80, 200]").1.pop_first().unwrap().1.skin;
        let [width, height] = skin.size;
        skin.pixels.as_chunks::<4>().0[(height * 62 / 100 * width + width / 2) as usize][3]
    };
    assert_eq!(with_belly(&|_, _| 255), 0);
    assert_eq!(with_belly(&|radius, _| if radius < 1.0 { 232 } else { 255 }), 255);
    let is_line = |radius: f32, x: f32| (0.985..1.0).contains(&radius) && x.abs() > 0.008;
    assert_eq!(with_belly(&|radius, x| if is_line(radius, x) { 0 } else { 255 }), 255);
}
