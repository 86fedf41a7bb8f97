//! What `snapshot --show` draws.

use image::RgbImage;

use crate::harness::TestFolder;
use crate::seams::{crop, difference};

const CLOSE_UP: &str = "cues:
  - {at: 0, over: 0.2, follow: school, close_up: true, dim: 0.8, arrows: [separation, alignment, cohesion], multiply: {cohesion: 2}}
  - {at: 1.5, over: 0, follow: none, dim: 0}";
const ONE: &str = "columns: 1, rows: 1, panel_size: [3.6, 1.6], pixels: [720, 320]";
/// Seams run both ways through the close-up.
const GRID: &str = "columns: 6, rows: 2, panel_size: [0.6, 0.8], pixels: [120, 160]";

fn film(grid: &str, arguments: &str) -> TestFolder {
    let wall = format!("wall: {{eye: [0, 1.3, 2.8], quality: low, grid: {{{grid}}}}}");
    let folder =
        TestFolder::with_exhibit(&format!("{wall}\npopulation: {{sardine: 1500}}\nshows: [talk.yaml]"));
    folder.write("talk.yaml", CLOSE_UP);
    folder.run(&format!("snapshot exhibit.yaml --show talk --out film {arguments}"));
    folder
}

fn frame(film: &TestFolder, number: u32) -> RgbImage {
    image::open(film.path(&format!("film/wall-{number:05}.png"))).unwrap().into_rgb8()
}

fn brightness(picture: &RgbImage) -> f32 {
    picture.as_raw().iter().map(|&value| f32::from(value)).sum::<f32>() / picture.len() as f32
}

#[test]
fn a_film_dims_the_wall_draws_the_arrows_and_is_whole_across_seams_whichever_frames_are_taken() {
    let (one, grid) = (film(ONE, "--frames 3 --every 60"), film(GRID, "--nodes 3 --frames 4 --every 20"));
    let [before, during, after] = [0, 1, 2].map(|number| frame(&one, number));
    let at_right = |picture| brightness(&crop(picture, [400, 0, 320, 320]));
    assert!(at_right(&during) < 0.45 * at_right(&before) && at_right(&after) > 0.8 * at_right(&before));

    let close_up = |picture: &RgbImage| crop(picture, [0, 0, 220, 220]);
    let yellow =
        |picture: &RgbImage| close_up(picture).pixels().filter(|it| it.0 == [0xff, 0xd2, 0x4f]).count();
    assert!(yellow(&during) > 60 && yellow(&after) == 0, "{} pixels of the second arrow", yellow(&during));

    let stitched = frame(&grid, 3);
    let differences = [difference(&stitched, &during), difference(&close_up(&stitched), &close_up(&during))];
    assert!(differences.iter().all(|&share| share < 0.005), "{differences:?}");
}

#[test]
fn the_names_of_the_rules_move_to_one_side_of_a_bezel() {
    let bezels = "columns: 2, rows: 2, panel_size: [1.2, 0.68], bezel: 0.02, pixels: [320, 180]";
    let picture = frame(&film(bezels, "--frames 2 --every 60"), 1);
    let is_yellow = |pixel: &&image::Rgb<u8>| pixel[0] > 200 && pixel[1] > 160 && pixel[2] < 120;
    let yellow = |left, width| crop(&picture, [left, 0, width, 180]).pixels().filter(is_yellow).count();
    // The close-up ends at 240, and the bezel begins at 320.
    assert!(yellow(240, 90) == 0 && yellow(330, 300) > 100, "{} and {}", yellow(240, 90), yellow(330, 300));
}
