//! A checked exhibit.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};
use models::body::Assets;
use models::habitat::Habitat;
use models::{Bounds, Medium, Obstacle, Optics, Room, Species, SpeciesId, Water};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Addresses, AssetFiles, Gallery, Glass, Hours, Panel, Quality, Station, SuppliedPreset, Visitors, presets,
    rack,
};

pub const MAX_CREATURES: usize = 10_000_000;
/// The limit comes from holding a set of nodes as the bits of a `u64`.
pub const MAX_NODES: usize = 64;

/// An exhibit once it has been read and checked: everything that a node needs, with no reference to any file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bundle {
    pub name: String,
    pub seed: u64,
    pub ticks_per_second: u32,
    /// The box of water.
    pub tank: Bounds,
    /// Whether the tank's right end is joined to its left.
    #[serde(default)]
    pub wraps: bool,
    #[serde(default)]
    pub room: Room,
    pub scenery: Vec<Obstacle>,
    /// The names of the tags that the scenery has.
    #[serde(default)]
    pub scenery_tags: Vec<String>,
    /// What is drawn of the scenery, the floor and the light.
    #[serde(default)]
    pub habitat: Arc<Habitat>,
    pub water: Water,
    #[serde(default)]
    pub optics: Optics,
    pub killing: bool,
    /// Indexed by [`SpeciesId`].
    pub species: Vec<Species>,
    pub assets: Arc<Assets>,
    /// Fonts, pictures and sounds, which the rest of the bundle names by hash.
    #[serde(default)]
    pub files: AssetFiles,
    pub population: Vec<Stock>,
    pub wall: Wall,
    pub nodes: Vec<NodeConfig>,
    pub addresses: Addresses,
    /// Host names by which browsers may reach the coordinator.
    pub web_names: Vec<String>,
    pub stations: Vec<Station>,
    /// Lines in SDL's format.
    pub gamepad_mappings: Vec<String>,
    pub visitors: Visitors,
    #[serde(default)]
    pub drawings: crate::Drawings,
    #[serde(default)]
    pub sound: crate::SoundSystem,
    #[serde(default)]
    pub lettering: crate::Lettering,
    #[serde(default = "presets::built_in")]
    pub presets: Vec<SuppliedPreset>,
    #[serde(default)]
    pub programme: crate::Programme,
    pub hours: Hours,
    #[serde(default)]
    pub gallery: Gallery,
    /// How long a fault must last to raise the alert.
    pub alert_after_s: u32,
}

/// How many creatures of one species the tank holds, and how they enter it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stock {
    pub species: SpeciesId,
    pub count: u32,
    pub start: Start,
    /// Where they enter, as one school. Left out, `start` says.
    pub at: Option<Vec3>,
}

/// How a species' creatures are placed when the tank opens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Start {
    /// In a few schools, each already swimming one way.
    #[default]
    Schools,
    /// Anywhere in the tank, facing any way.
    Scattered,
    /// In one ball in the middle of the tank, facing any way.
    Swarm,
    /// Out of the tank, until something releases them.
    Stowed,
}

/// The panels, and the eye of those that have none of their own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wall {
    pub eye: Vec3,
    pub frames_per_second: u32,
    /// `None` leaves it to the coordinator.
    pub quality: Option<Quality>,
    pub panels: Vec<Panel>,
    pub glass: Glass,
}

impl Wall {
    /// The highest density of pixels in any panel, across and down.
    pub fn pixels_per_m(&self) -> Vec2 {
        let each = self.panels.iter().map(|panel| UVec2::from(panel.pixels).as_vec2() / panel.size());
        each.fold(Vec2::ZERO, Vec2::max)
    }
}

/// A node's index in the bundle's list of nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NodeId(pub u8);

impl NodeId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// One rack PC, as the exhibit describes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NodeConfig {
    pub name: String,
    /// Indexes into the wall's list of panels.
    pub panels: Vec<usize>,
    /// Its part of the exhibit's ownership map. Where no node has any, the tank is cut into slabs.
    pub owns: Vec<Bounds>,
}

impl Bundle {
    /// Replaces the nodes with `count` others, which share the columns of panels from left to right.
    pub fn set_node_count(&mut self, count: usize) {
        self.nodes = rack::by_columns(&self.wall, Some(count));
    }

    /// How many creatures it opens with, stowed ones included.
    pub fn creature_count(&self) -> usize {
        self.population.iter().map(|stock| stock.count as usize).sum()
    }

    /// Changes the count of the most numerous species, so that there are about this many creatures in all.
    pub fn set_population(&mut self, creatures: usize) {
        let total = self.creature_count() as u32;
        if let Some(most) = self.population.iter_mut().max_by_key(|stock| stock.count) {
            most.count = (creatures as u32).saturating_sub(total - most.count).max(1);
        }
    }

    /// Replaces the wall with one panel in the glass, and the rack with one node.
    pub fn set_one_panel(&mut self, centre: Vec2, width_m: f32, pixels: [u32; 2]) {
        let half = Vec2::new(1.0, pixels[1] as f32 / pixels[0] as f32) * width_m / 2.0;
        let corners = [-half, half.with_x(-half.x), half].map(|corner| (centre + corner).extend(0.0));
        self.wall.panels = vec![Panel::flat("whole".to_owned(), corners, pixels)];
        self.wall.glass = Glass::of(&self.wall, &self.tank, self.wraps);
        self.set_node_count(1);
    }

    /// Whether the two have the same tank, room, nodes and cameras, so that an epoch can go on from one to the other.
    pub fn has_same_rack_as(&self, other: &Self) -> bool {
        let rack = |bundle: &Self| {
            let Self { tank, wraps, room, ticks_per_second, nodes, wall, .. } = bundle;
            let views: Vec<_> =
                (0..wall.panels.len()).map(|i| (wall.camera(i), wall.panels[i].pixels)).collect();
            (*tank, *wraps, room.clone(), *ticks_per_second, nodes.clone(), views)
        };
        rack(self) == rack(other)
    }

    pub fn node_ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len() as u8).map(NodeId)
    }

    pub fn panels_of(&self, node: NodeId) -> impl Iterator<Item = &Panel> {
        self.nodes[node.index()].panels.iter().map(|&panel| &self.wall.panels[panel])
    }

    /// The tank's width, if it wraps in x.
    pub fn period_m(&self) -> Option<f32> {
        self.wraps.then(|| self.tank.size().x)
    }

    /// The room, if the tank reaches round it. Creatures then keep out of it.
    pub fn room_in_tank(&self) -> Option<&Room> {
        (self.tank.max.z > 0.0).then_some(&self.room)
    }

    /// The height at which the surface is drawn. A habitat may have it above the water that creatures swim
    /// in, so that kelp can tower, unless boats would be seen hanging under it.
    pub fn surface_m(&self) -> f32 {
        const LONGEST_BUOY_M: f32 = 0.3;
        let boats = (self.species.iter())
            .any(|species| species.swim.medium == Medium::Surface && species.body.length > LONGEST_BUOY_M);
        self.tank.max.y * if boats { 1.0 } else { self.habitat.surface }
    }

    /// The nearest point of the glass that creatures swim behind.
    pub fn nearest_on_glass(&self, point: Vec3) -> Vec3 {
        self.room_in_tank().map_or(point.with_z(0.0), |room| room.nearest(point))
    }

    /// The name of the species that is let out as food.
    pub fn food(&self) -> Option<&str> {
        let stowed = self.population.iter().filter(|stock| stock.start == Start::Stowed);
        let mut species = stowed.map(|stock| &self.species[stock.species.index()]);
        species.find(|species| species.has_tag("food")).map(|species| species.name.as_str())
    }

    pub fn tick_seconds(&self) -> f32 {
        1.0 / self.ticks_per_second as f32
    }
}
