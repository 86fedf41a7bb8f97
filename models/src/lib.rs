//! What things are: species, their bodies, the scenery, the water, and a creature's pose.

pub mod body;
mod bounds;
mod colour;
mod curves;
mod dials;
mod drawing;
mod fault;
pub mod habitat;
mod life;
mod mind;
pub mod names;
pub mod noise;
mod obstacle;
mod optics;
pub mod pods;
mod pose;
mod resize;
mod room;
mod scenery;
mod scenery_tags;
mod species;
mod surround;
pub mod triangles;
mod water;

pub use body::Body;
pub use bounds::{Bounds, shortest};
pub use colour::Colour;
pub use curves::{bezier, catmull_rom, ramp};
pub use dials::{Dial, Unit};
pub use drawing::{Boldness, Company, DRAWING_SLOTS, MAX_DRAWINGS, Nature};
pub use fault::{Fault, Faults, KeyPath, KeyStep};
pub use life::{Diet, Life, Trait, Traits};
pub use mind::{
    Act, Condition, Falloff, Goal, MAX_GOALS, MAX_WEIGHT, Measure, PersonNear, Predicate, RememberedPlace,
    Rule, SceneryNear, Steer,
};
pub use obstacle::{Material, Obstacle, Shape};
pub use optics::{Optics, Sun, Waves};
pub use pose::{
    BriefPose, PackedPose, Pose, PoseBatch, PoseCell, PoseField, PoseGrid, PosePacker, PoseParcel,
};
pub use room::Room;
pub use scenery::{Ground, SceneryFile};
pub use scenery_tags::SceneryTags;
pub use species::{Coasting, Eyes, MAX_SPECIES, Medium, Sculling, Species, SpeciesId, Swim, ViewShape};
pub use surround::Surround;
pub use water::Water;

macro_rules! species_files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../species/", $name, ".yaml")))),*] };
}

/// The species files built into the binary, by name.
pub const BUILT_IN_SPECIES: &[(&str, &str)] = species_files![
    "sardine",
    "senorita",
    "angelfish",
    "garibaldi",
    "tuna",
    "shark",
    "crab",
    "shell",
    "jellyfish",
    "feeder",
    "flake",
    "anchovy",
    "anthias",
    "butterflyfish",
    "cleaner",
    "clownfish",
    "fusilier",
    "tang",
    "bat-ray",
    "leopard-shark",
    "sea-lion",
    "turtle",
    "manta",
    "moray",
    "dolphin",
    "whale-shark",
    "ship",
    "submarine",
    "torpedo"
];
