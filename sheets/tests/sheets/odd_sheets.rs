//! Sheets that are coloured, laid down or kept in unusual ways.

use glam::{Vec2, Vec4};
use image::{Rgb, RgbImage, imageops};
use sheets::synthetic::{BlankSheet, photograph};
use sheets::{Refusal, Scan, SheetReader};

use crate::{BUNDLE, GARIBALDI, READER, colour_at, exhibit, opaque_pixels, red_and_blue};

/// The garibaldi's page with flat paint, as a program would add it, over a box that is given in shares of the page.
fn painted(colour: [u8; 3], across: [f32; 2], down: [f32; 2]) -> RgbImage {
    let mut page = GARIBALDI.page.clone();
    let [left, right] = across.map(|share| (share * page.width() as f32) as u32);
    let [top, bottom] = down.map(|share| (share * page.height() as f32) as u32);
    let paint = RgbImage::from_pixel(right - left, bottom - top, Rgb(colour));
    imageops::replace(&mut page, &paint, left.into(), top.into());
    page
}

fn is_red_then_blue(scan: &Scan) -> bool {
    let [front, back] = [0.3, 0.6].map(|along| colour_at(scan, Vec2::new(along, -0.05)));
    front.x > front.z + 0.4 && back.z > back.x + 0.4
}

#[test]
fn flat_paint_keeps_its_colour_from_black_to_the_palest_and_bare_paper_is_white() {
    for colour in [[0, 0, 0], [70, 70, 70], [200, 200, 200], [255, 250, 215], [230, 240, 255]] {
        let page = painted(colour, [0.42, 0.55], [0.42, 0.58]);
        // This photograph is of a photocopy, whose black is grey.
        for (picture, tolerance) in [(photograph(&page, [640, 480], 3), 0.15), (page, 0.02)] {
            let scan = READER.read_picture(&picture).unwrap();
            let [paint, bare] =
                [Vec2::new(0.5, 0.0), Vec2::new(0.14, 0.05)].map(|place| colour_at(&scan, place));
            let expected = Vec4::from([colour[0], colour[1], colour[2], 255].map(f32::from)) / 255.0;
            assert!(paint.abs_diff_eq(expected, tolerance), "{colour:?} became {paint}");
            assert!(bare.min_element() > 0.98, "the paper is {bare}");
        }
    }
}

#[test]
fn the_cut_follows_joined_crayon_as_far_as_the_border() {
    let plain = READER.read_picture(&painted([0, 160, 0], [0.45, 0.5], [0.45, 0.55])).unwrap();
    let banded = READER.read_picture(&painted([0, 160, 0], [0.0, 1.0], [0.45, 0.55])).unwrap();
    // The border is 260 mm wide, and a cut-out has 4 pixels to a millimetre.
    assert!(plain.cut_out.width() < 900 && (1015..1040).contains(&banded.cut_out.width()));
    assert_eq!(plain.cut_out.height(), banded.cut_out.height());
    assert!(opaque_pixels(&plain) * 10 < plain.cut_out.pixels().len() * 7);
}

#[test]
fn water_that_is_coloured_in_right_over_the_border_is_not_taken_for_the_paper() {
    let scan = READER.read_picture(&painted([255, 215, 228], [0.0, 1.0], [0.165, 0.835])).unwrap();
    let pink = colour_at(&scan, Vec2::new(0.0, 0.2));
    assert!(pink.abs_diff_eq(Vec4::new(1.0, 0.84, 0.89, 1.0), 0.03), "{pink}");
}

#[test]
fn an_outline_that_glare_has_broken_still_gives_the_whole_animal() {
    let mut page = painted([0, 160, 0], [0.45, 0.5], [0.45, 0.55]);
    let whole = opaque_pixels(&READER.read_picture(&page).unwrap());
    imageops::replace(&mut page, &RgbImage::from_pixel(60, 330, Rgb([255; 3])), 600, 250);
    let broken = opaque_pixels(&READER.read_picture(&page).unwrap());
    assert!(whole.abs_diff(broken) < whole / 30, "{broken} pixels in place of {whole}");
}

#[test]
fn a_mirrored_picture_and_the_top_sheet_of_a_pile_are_read() {
    let page = GARIBALDI.coloured(&red_and_blue(1));
    assert!(is_red_then_blue(&READER.read_picture(&imageops::flip_horizontal(&page)).unwrap()));

    // Two markers of the sardine's sheet show beside the garibaldi's.
    let mut pile = RgbImage::new(page.width() + 300, page.height());
    imageops::replace(&mut pile, &BlankSheet::new(&BUNDLE, "sardine").page, 0, 0);
    imageops::replace(&mut pile, &page, 300, 0);
    let scan = READER.read_picture(&pile).unwrap();
    assert!(scan.species == "garibaldi" && is_red_then_blue(&scan));
}

/// The picture is a synthetic photograph of a sheet as version 0.2 prints it. Never make it again.
#[test]
fn a_sheet_that_an_earlier_version_printed_still_reads() {
    let scan = READER.read(include_bytes!("../printed-sheet.jpg")).unwrap();
    assert_eq!((scan.species.as_str(), scan.nature.ticks()), ("garibaldi", [true, false, false, true]));
}

#[test]
fn a_printed_sheet_outlives_changes_to_the_exhibit() {
    let page = GARIBALDI.coloured(&red_and_blue(1));
    let as_printed = READER.read_picture(&page).unwrap();
    let read_in = |yaml: &str| SheetReader::new(&exhibit(yaml)).read_picture(&page);

    // It has other neighbours in the list, another case to its name, and the slim body that is the default.
    let changed = read_in("species: [{name: aaa}, {name: Garibaldi}]\npopulation: {tuna: 1}").unwrap();
    assert!(changed.species == "Garibaldi" && is_red_then_blue(&changed));
    assert!(opaque_pixels(&changed).abs_diff(opaque_pixels(&as_printed)) < opaque_pixels(&as_printed) / 30);
    assert_eq!(read_in("population: {tuna: 1, sardine: 1}").unwrap_err(), Refusal::UnknownAnimal);
}
