//! Panels drawn by separate nodes, stitched, against one large panel.

use image::RgbImage;
use protocol::{Message, Trade};
use tank::State;

use crate::harness::Desk;
use crate::memory::photograph;

const GRID: &str =
    "wall: {eye: [0.3, 1.2, 2.8], grid: {columns: 4, rows: 2, panel_size: [0.9, 0.8], pixels: [270, 240]}}";
const ONE: &str =
    "wall: {eye: [0.3, 1.2, 2.8], grid: {columns: 1, rows: 1, panel_size: [3.6, 1.6], pixels: [1080, 480]}}";
const LIMIT: f64 = 0.005;

/// The share of pixels that differ by more than 8 in 255.
pub fn difference(a: &RgbImage, b: &RgbImage) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    let differing =
        a.pixels().zip(b.pixels()).filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 8));
    differing.count() as f64 / a.pixels().len() as f64
}

fn snapshot(yaml: &str, arguments: &str) -> (Desk, RgbImage) {
    let desk = Desk::with_exhibit(yaml);
    desk.run(&format!("snapshot exhibit.yaml --ticks 90 --out pictures {arguments}"));
    let wall = image::open(desk.path("pictures/wall.png")).unwrap().into_rgb8();
    (desk, wall)
}

#[test]
fn stitched_panels_match_one_large_panel() {
    let (_, one) = snapshot(ONE, "");
    for rack in ["", "--nodes 3", "--nodes 7"] {
        let (desk, stitched) = snapshot(GRID, rack);
        let differing = difference(&stitched, &one);
        println!("{rack}: {:.4}% of pixels differ", differing * 100.0);
        assert!(differing < LIMIT, "{rack}: {differing}");
        assert_eq!(image::image_dimensions(desk.path("pictures/r2c4.png")).unwrap(), (270, 240));
    }
}

#[test]
fn without_the_render_margin_they_do_not() {
    let picture = |yaml: &str, margin: bool| {
        let bundle = exhibit_config::load_text("test", yaml, "".as_ref()).unwrap();
        photograph(&bundle, State::opening(&bundle), 90, |message| {
            if let (Message::Trade(_, _, Trade::Render(poses)), false) = (message, margin) {
                poses.clear();
            }
        })
    };
    let one = picture(ONE, true);
    assert!(difference(&picture(GRID, true), &one) < LIMIT);
    assert!(difference(&picture(GRID, false), &one) > 2.0 * LIMIT);
}
