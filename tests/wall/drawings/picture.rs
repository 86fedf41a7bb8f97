//! How drawings are drawn, judged from pixels.

use std::io::Cursor;
use std::sync::Arc;

use exhibit_config::{CutOut, CutOuts, NodeId, Quality, View};
use glam::{Vec2, Vec3};
use image::{ImageFormat, RgbImage, RgbaImage};
use models::{Pose, SpeciesId};
use node::{FrameContents, Offscreen, Screens};
use protocol::{CaptureSize, DrawnPose, Epoch, Frame, RenderMargin};
use tank::World;

use super::travel::cut_out_of;
use crate::seams::{crop, difference};
use crate::simulated::exhibit;

const FRONT: [u8; 3] = [220, 40, 50];
const BACK: [u8; 3] = [250, 215, 40];

/// An oval, red at the nose and yellow at the tail.
fn oval() -> Vec<u8> {
    let ([width, height], mut png) = (CutOut::PIXELS, Vec::new());
    let picture = RgbaImage::from_fn(width, height, |x, y| {
        let from_middle = Vec2::new(x as f32 / width as f32, y as f32 / height as f32) - 0.5;
        let [red, green, blue] = if from_middle.x < 0.0 { FRONT } else { BACK };
        [red, green, blue, if from_middle.length() < 0.45 { 255 } else { 0 }].into()
    });
    picture.write_to(&mut Cursor::new(&mut png), ImageFormat::Png).unwrap();
    png
}

/// The panels of a wall of this many columns, and how many draws they took.
struct Wall(Arc<exhibit_config::Bundle>, Offscreen);

impl Wall {
    fn new(columns: u32) -> Self {
        let (width_m, pixels) = (3.6 / columns as f32, 360 / columns);
        let grid = format!("{{columns: {columns}, panel_size: [{width_m}, 1.6], pixels: [{pixels}, 160]}}");
        let mut bundle =
            exhibit(&format!("wall: {{eye: [0, 1.15, 2.8], grid: {grid}}}\npopulation: {{sardine: 1}}"));
        bundle.set_node_count(1);
        let bundle = Arc::new(bundle);
        Self(Arc::clone(&bundle), Offscreen::open(bundle, NodeId(0), None).unwrap())
    }

    /// The first drawing is pausing in the middle, and the others swim behind it.
    fn draw(&mut self, quality: Quality, swimming: u16, cut_outs: &CutOuts) -> (Vec<RgbImage>, usize) {
        let drawn = |slot: u16| {
            let behind = Vec3::new(f32::from(slot % 15) * 0.3 - 2.1, 0.5 + f32::from(slot % 7) * 0.2, -1.0);
            let position = if slot == 1 { Vec3::new(0.0, 1.15, -0.3) } else { behind };
            let [effort, stroke, turn, roll, mouth, decay] = [0.0; 6];
            let (species, heading) = (SpeciesId(0), Vec3::NEG_X);
            let pose = Pose {
                species,
                position,
                heading,
                effort,
                stroke,
                turn,
                roll,
                mouth,
                drawing: slot,
                decay,
                variety: 0,
            };
            let entered_at = (slot == 1).then_some(2);
            DrawnPose {
                pose: self.0.pose_grid().pack(&pose, false),
                age_s: 4.0,
                entered_at,
                is_steered: false,
            }
        };
        let frame = Frame {
            view: View { quality, ..View::default() },
            capture: Some(CaptureSize::Whole),
            ..Frame::default()
        };
        let contents = FrameContents {
            margins: vec![(
                NodeId(0),
                RenderMargin { drawn: (1..=swimming).map(drawn).collect(), ..RenderMargin::default() },
            )],
            cut_outs: cut_outs.clone().into(),
            ..FrameContents::empty(Epoch(0), frame, &World::opening(&self.0))
        };
        let mut pictures = coordinator::pictures(self.1.draw(&contents).unwrap()).unwrap();
        pictures.sort_by_key(|(panel, _)| *panel);
        (pictures.into_iter().map(|(_, picture)| picture).collect(), self.1.renderer().draw_calls())
    }
}

#[test]
fn a_drawing_keeps_its_colours_and_is_whole_across_a_seam_and_many_take_the_draws_of_one() {
    let oval = cut_out_of(oval());
    let cut_outs = |count: u16| -> CutOuts { (1..=count).map(|slot| (slot, oval.clone())).collect() };
    let mut wall = Wall::new(1);
    let (water, _) = wall.draw(Quality::Low, 0, &cut_outs(0));
    for quality in [Quality::Medium, Quality::Low] {
        let (one, _) = wall.draw(quality, 1, &cut_outs(1));
        for (x, crayon) in [(170, FRONT), (190, BACK)] {
            let shown = one[0].get_pixel(x, 80).0;
            assert!(
                (0..3).all(|n| shown[n].abs_diff(crayon[n]) < 40),
                "{quality:?}: {crayon:?} shows as {shown:?}"
            );
        }
    }
    let (one, draws_for_one) = wall.draw(Quality::Low, 1, &cut_outs(1));
    let (many, draws_for_many) = wall.draw(Quality::Low, 60, &cut_outs(60));
    assert!(difference(&one[0], &many[0]) > 0.1);
    assert_eq!(draws_for_many, draws_for_one);

    let (halves, _) = Wall::new(2).draw(Quality::Low, 60, &cut_outs(60));
    for (half, left) in halves.iter().zip([0, 180]) {
        let differing = difference(half, &crop(&many[0], [left, 0, 180, 160]));
        assert!(differing < 0.005, "{differing} of the pixels differ");
    }
    // Their creatures are still in a tank that is paused.
    let (erased, _) = wall.draw(Quality::Low, 60, &cut_outs(0));
    assert_eq!(difference(&erased[0], &water[0]), 0.0);
}
