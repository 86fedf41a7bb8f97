//! One sheet under a camera is known again, and two children's sheets are told apart.

use image::{Rgb, RgbImage, imageops};
use sheets::synthetic::{BlankSheet, Colouring, photograph};
use sheets::{Boldness, Fingerprint, Nature};

use crate::{BUNDLE, GARIBALDI, READER, red_and_blue};

fn fingerprint(photo: &RgbImage) -> Fingerprint {
    READER.read_picture(photo).unwrap().fingerprint
}

/// The camera's next frame, after the sheet has been nudged and the lamp has flickered.
fn next_frame(frame: &RgbImage, seed: u64) -> RgbImage {
    let mut dice = fastrand::Rng::with_seed(seed);
    let (gain, turn) = (0.85 + 0.25 * dice.f32(), glam::Vec2::from_angle(0.02 * dice.f32()));
    RgbImage::from_fn(frame.width(), frame.height(), |x, y| {
        let from = (turn.rotate(glam::UVec2::new(x, y).as_vec2() - 400.0) + 403.5).as_uvec2();
        let pixel = frame[(from.x.min(frame.width() - 1), from.y.min(frame.height() - 1))];
        let band = 1.0 + 0.04 * (y as f32 / 25.0 + seed as f32).sin();
        Rgb(pixel.0.map(|level| (f32::from(level) * gain * band + 12.0 * dice.f32() - 6.0) as u8))
    })
}

#[test]
fn a_sheet_is_known_again_and_another_in_the_same_crayons_is_not() {
    let count = std::env::var("FISHTANK_PHOTOGRAPHS").map_or(2, |count| count.parse::<u64>().unwrap() / 25);
    let (sardine, mut nearest, mut furthest) = (BlankSheet::new(&BUNDLE, "sardine"), 1.0_f32, 0.0_f32);
    for seed in 0..count {
        let blank = if seed % 2 == 0 { &sardine } else { &GARIBALDI };
        let under_camera = |colouring: Colouring| photograph(&blank.coloured(&colouring), [1280, 720], seed);
        let frame = under_camera(red_and_blue(seed));
        let (first, again) = (fingerprint(&frame), fingerprint(&next_frame(&frame, seed)));
        let other = fingerprint(&under_camera(red_and_blue(seed + 1000)));
        let [to_again, to_other] = [&again, &other].map(|print| first.difference(print));
        assert!(
            first.is_same_sheet(&again) && !first.is_same_sheet(&other),
            "seed {seed}: {to_again}, {to_other}"
        );
        (nearest, furthest) = (nearest.min(to_other), furthest.max(to_again));
    }
    println!("One sheet differed by at most {furthest}, and two by at least {nearest}");
}

#[test]
fn sheets_that_differ_only_by_a_small_mark_or_a_tick_are_two() {
    let page = GARIBALDI.coloured(&red_and_blue(1));
    // A stroke of black crayon, 2 mm by 14.
    let marked_at = |x: i64| {
        let mut page = page.clone();
        imageops::replace(&mut page, &RgbImage::from_pixel(12, 84, Rgb([20; 3])), x, 560);
        page
    };
    let nature = Nature { boldness: Some(Boldness::Bold), company: None };
    let ticked = GARIBALDI.coloured(&Colouring { nature, ..red_and_blue(1) });
    let frames =
        [marked_at(760), marked_at(900), ticked, page.clone()].map(|it| photograph(&it, [1280, 720], 1));
    let prints = frames.each_ref().map(fingerprint);
    for (n, frame) in frames.iter().enumerate() {
        let again = fingerprint(&next_frame(frame, n as u64));
        assert_eq!(
            prints.each_ref().map(|print| print.is_same_sheet(&again)),
            [0, 1, 2, 3].map(|it| it == n)
        );
    }
}
