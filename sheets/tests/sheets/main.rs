//! Sheets are printed, coloured, photographed and read. The crayon and the photographs are synthetic.

mod curators_pictures;
mod fingerprints;
mod odd_sheets;
mod photographs;
mod refusals;

use std::sync::LazyLock;

use exhibit_config::Bundle;
use glam::{Vec2, Vec4};
use sheets::synthetic::{BlankSheet, Colouring};
use sheets::{Nature, Scan, SheetReader};

const RED: [u8; 3] = [220, 40, 40];
const BLUE: [u8; 3] = [40, 80, 210];

static BUNDLE: LazyLock<Bundle> = LazyLock::new(|| exhibit_config::every_built_in_species().unwrap());
static READER: LazyLock<SheetReader> = LazyLock::new(|| SheetReader::new(&BUNDLE));
static GARIBALDI: LazyLock<BlankSheet> = LazyLock::new(|| BlankSheet::new(&BUNDLE, "garibaldi"));

fn exhibit(yaml: &str) -> Bundle {
    exhibit_config::load_text("test", yaml, "".as_ref()).unwrap()
}

fn red_and_blue(seed: u64) -> Colouring {
    Colouring { front: RED, back: BLUE, nature: Nature::default(), seed }
}

/// The mean colour and alpha, from 0 to 1, of a cut-out near a place that is along from the nose and down from
/// the axis, in body lengths.
fn colour_at(scan: &Scan, place: Vec2) -> Vec4 {
    let middle = scan.nose + (scan.tail - scan.nose).rotate(place);
    let pixel = |n: i32| {
        let at = (middle + 2.0 * Vec2::new((n % 5 - 2) as f32, (n / 5 - 2) as f32)).as_ivec2();
        let pixel = scan.cut_out.get_pixel_checked(at.x as u32, at.y as u32);
        pixel.map_or(Vec4::ZERO, |pixel| pixel.0.map(f32::from).into())
    };
    (0..25).map(pixel).sum::<Vec4>() / 25.0 / 255.0
}

fn opaque_pixels(scan: &Scan) -> usize {
    scan.cut_out.pixels().filter(|pixel| pixel[3] > 127).count()
}
