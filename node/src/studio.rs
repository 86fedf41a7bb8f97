//! One animal, large, in open water: for `species preview`, and for the pictures of visitors' designs.

use std::f32::consts::TAU;
use std::sync::Arc;

use exhibit_config::Bundle;
use glam::{Vec2, Vec3};
use models::body::MODEL_REACH;
use models::{Bounds, Pose, Species, SpeciesId, Water};
use protocol::Frame;
use tank::{Tick, World};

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
    FrameContents::of_poses(studio, frame, &world, places.iter().map(pose))
}
