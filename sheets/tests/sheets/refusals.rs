//! Pictures and files that give no cut-out, and why.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage, imageops};
use paper::Grid;
use sheets::synthetic::{jpeg, photograph};
use sheets::{MAX_PHOTO_BYTES, Refusal};

use crate::{GARIBALDI, READER, red_and_blue};

fn refusal(picture: &RgbImage) -> Option<Refusal> {
    READER.read_picture(picture).err()
}

fn png(picture: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn blurred(picture: &RgbImage, radius: usize) -> RgbImage {
    let size = [picture.width(), picture.height()].map(|side| side as usize);
    let colours =
        Grid::from_fn(size, |x, y| glam::Vec3::from(picture[(x as u32, y as u32)].0.map(f32::from)));
    let colours = colours.blurred(radius).blurred(radius);
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        Rgb(colours.at(x as usize, y as usize).as_u8vec3().into())
    })
}

#[test]
fn a_table_bare_paper_or_half_a_sheet_is_no_sheet() {
    let bare = RgbImage::from_pixel(297, 210, Rgb([255; 3]));
    for seed in 0..6 {
        assert_eq!(refusal(&photograph(&bare, [640, 480], seed)), Some(Refusal::NoSheet), "seed {seed}");
    }
    for [width, height] in [[1, 1], [3000, 1], [1, 3000], [2, 900]] {
        assert_eq!(refusal(&RgbImage::new(width, height)), Some(Refusal::NoSheet));
    }
    let page = GARIBALDI.coloured(&red_and_blue(1));
    let half = imageops::crop_imm(&page, 0, 0, page.width() / 2, page.height()).to_image();
    assert_eq!(refusal(&half), Some(Refusal::NoSheet));
}

#[test]
fn an_uncoloured_sheet_is_blank_however_it_is_photographed() {
    assert_eq!(refusal(&GARIBALDI.page), Some(Refusal::Blank));
    let count = std::env::var("FISHTANK_PHOTOGRAPHS").map_or(4, |count| count.parse::<u64>().unwrap() / 10);
    let is_blank =
        |&seed: &u64| refusal(&photograph(&GARIBALDI.page, [1024, 768], seed)) == Some(Refusal::Blank);
    assert_eq!((0..count).filter(|seed| !is_blank(seed)).collect::<Vec<_>>(), [0_u64; 0]);
}

#[test]
fn a_soft_picture_is_read_and_a_blurred_one_is_refused() {
    let photo = photograph(&GARIBALDI.coloured(&red_and_blue(1)), [1024, 768], 3);
    let outcomes = [1, 4, 8].map(|radius| refusal(&blurred(&photo, radius)));
    assert_eq!(outcomes, [None, Some(Refusal::Blurred), Some(Refusal::Blurred)]);
}

#[test]
fn a_file_that_is_cut_short_damaged_or_enormous_says_so() {
    let photo = photograph(&GARIBALDI.coloured(&red_and_blue(1)), [640, 480], 3);
    let refusal = |bytes: &[u8]| READER.read(bytes).err();
    let (jpeg, png) = (jpeg(&photo), png(photo));
    for file in [&jpeg, &png] {
        assert_eq!(refusal(file), None);
        for length in [0, 30, file.len() / 2, file.len() - 2] {
            assert_eq!(refusal(&file[..length]), Some(Refusal::Unfinished), "{length} bytes");
        }
    }
    // A camera puts a whole thumbnail in the header, and a phone may put a film after the end.
    let with_thumbnail = [&jpeg[..2], b"\xff\xe1\x00\x06\xff\xd8\xff\xd9", &jpeg[2..]].concat();
    assert_eq!(refusal(&with_thumbnail[..jpeg.len() / 2]), Some(Refusal::Unfinished));
    assert_eq!(refusal(&[&with_thumbnail[..], b"a film"].concat()), None);

    assert_eq!(refusal(b"%PDF-1.7"), Some(Refusal::Broken));
    assert_eq!(refusal(&[&png[..100], &png[200..]].concat()), Some(Refusal::Broken));

    let (mut enormous, frame) = (jpeg.clone(), jpeg.windows(2).position(|pair| pair == b"\xff\xc0").unwrap());
    enormous[frame + 5..frame + 9].fill(0x7f);
    assert_eq!(refusal(&enormous), Some(Refusal::TooLarge));
    assert_eq!(refusal(&vec![0; MAX_PHOTO_BYTES + 1]), Some(Refusal::TooLarge));
}

#[test]
fn a_scanners_grey_deep_or_clear_png_reads_like_a_plain_one() {
    let photo = DynamicImage::from(photograph(&GARIBALDI.coloured(&red_and_blue(1)), [480, 360], 3));
    let cut_out = |file: Vec<u8>| READER.read(&file).unwrap().cut_out;
    let plain = cut_out(png(photo.clone()));
    assert!(cut_out(png(photo.to_rgba16())) == plain);
    assert!(cut_out(png(photo.to_luma_alpha8())).width().abs_diff(plain.width()) < 8);
}
