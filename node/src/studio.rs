//! One animal, large, in open water: for `species preview`, and for the pictures of visitors' designs.

use std::f32::consts::TAU;
use std::io::Cursor;
use std::sync::Arc;

use anyhow::{Context, Result};
use exhibit_config::{Bundle, NodeId, Quality, View};
use glam::{Vec2, Vec3};
use image::codecs::jpeg::JpegEncoder;
use models::body::MODEL_REACH;
use models::{Bounds, Pose, PoseBatch, Species, SpeciesId, Water};
use protocol::{CaptureSize, Epoch, Frame, RenderMargin};
use tank::{Tick, World};

use crate::display::{Offscreen, Screens};
use crate::frame_contents::FrameContents;

/// Whatever its real size, the animal is scaled to reach this far from its middle.
const SHOWN_REACH_M: f32 = 0.55;
/// The middle of the picture.
pub const MIDDLE: Vec3 = Vec3::new(0.0, 1.15, -0.55);

/// A wall of one panel, this wide, which looks at the species alone. Only the assets come from the exhibit.
pub fn studio(exhibit: &Bundle, mut species: Species, width_m: f32, pixels: [u32; 2]) -> Bundle {
    species.body.variety = 0.0;
    // A body with a model allows for the widest that any could be.
    let model = species.body.mesh.as_ref().and_then(|hash| exhibit.assets.get(hash)?.mesh.as_ref());
    let corners =
        model.iter().flat_map(|mesh| &mesh.vertices).map(|vertex| Vec3::from(vertex.point).length());
    let spare = corners.reduce(f32::max).map_or(0.0, |reach| MODEL_REACH - reach);
    species.body.length *= SHOWN_REACH_M / (species.body.reach_m() - spare * species.body.length);
    let mut bundle = Bundle {
        tank: Bounds::of_tank(Vec3::new(7.0, 2.3, 3.4)),
        wraps: false,
        room: models::Room::default(),
        species: vec![species],
        scenery: Vec::new(),
        habitat: Arc::default(),
        population: Vec::new(),
        water: Water::default(),
        optics: models::Optics::default(),
        ..exhibit.clone()
    };
    bundle.wall.eye = Vec3::new(0.0, 1.3, 2.8);
    bundle.set_one_panel(Vec2::new(0.0, MIDDLE.y), width_m, pixels);
    bundle
}

/// Each place is given with how far the animal there has turned from facing left, in whole turns.
pub fn contents(studio: &Bundle, seconds: f32, places: &[(Vec3, f32)], frame: Frame) -> FrameContents {
    let swim = &studio.species[0].swim;
    let pose = |&(position, turned): &(Vec3, f32)| Pose {
        species: SpeciesId(0),
        position,
        heading: Vec3::new(-(turned * TAU).cos(), 0.0, (turned * TAU).sin()),
        effort: swim.speed / swim.top_speed().max(f32::MIN_POSITIVE),
        stroke: (seconds * swim.beat.unwrap_or(1.2)).fract(),
        turn: -0.12,
        roll: -0.07,
        mouth: 0.0,
        drawing: 0,
        decay: 0.0,
        variety: 128,
    };
    let mut world = World::opening(studio);
    world.tick = Tick((seconds * studio.ticks_per_second as f32) as u64);
    let poses = PoseBatch::of(studio.pose_grid(), &studio.species, places.iter().map(pose));
    FrameContents {
        margins: vec![(NodeId(0), RenderMargin { poses, ..RenderMargin::default() })],
        ..FrameContents::empty(Epoch(0), frame, &world)
    }
}

/// Draws the touchscreens' pictures of visitors' designs, in a context of its own.
#[derive(Default)]
pub(crate) struct PortraitRenderer(Option<Offscreen>);

impl PortraitRenderer {
    pub fn draw(&mut self, exhibit: &Bundle, species: Species) -> Result<Vec<u8>> {
        let studio = Arc::new(studio(exhibit, species, 0.95, [720, 480]));
        let screens = match &mut self.0 {
            Some(screens) => screens.set_bundle(Arc::clone(&studio)).map(|()| screens)?,
            none => none.insert(Offscreen::open(Arc::clone(&studio), NodeId(0), None)?),
        };
        let view = View { quality: Quality::Medium, ..View::default() };
        let frame = Frame { view, capture: Some(CaptureSize::Whole), ..Frame::default() };
        let picture = screens
            .draw(&contents(&studio, 0.3, &[(MIDDLE, 0.04)], frame))?
            .pop()
            .context("it has one panel")?;
        let mut jpeg = Vec::new();
        let [width, height] = picture.size;
        JpegEncoder::new_with_quality(Cursor::new(&mut jpeg), 88).encode(
            &picture.pixels,
            width,
            height,
            image::ExtendedColorType::Rgb8,
        )?;
        Ok(jpeg)
    }
}
