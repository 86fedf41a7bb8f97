//! A habitat: how the light, the floor and the scenery look, and where each piece of scenery stands.
//!
//! The simulation's obstacles and the renderer's meshes both come from the same [`Piece`]s, so what is drawn
//! is what is avoided.

mod growth;
mod kind;
mod layout;
mod look;
mod model_solids;
mod piece;
mod rock;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

pub use self::kind::{Form, Growth, Pattern, SceneryKind, Solidity, Zone, check_kinds};
pub use self::layout::{Arrangement, Placed, Site, Strewn};
pub use self::look::{Crust, Floor, Light, Specks};
pub use self::model_solids::unit_box;
pub use self::piece::Piece;
pub use self::rock::Rock;
use crate::body::Assets;
use crate::{Bounds, Colour, Material, Obstacle, SceneryTags, Shape, names};

macro_rules! habitat_files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../habitats/", $name, ".yaml")))),*] };
}

/// The habitat files built into the binary, by name. An exhibit that names none has the look of the first.
pub const BUILT_IN_HABITATS: &[(&str, &str)] = habitat_files!["kelp-forest", "reef", "open-sea"];

/// A habitat, laid out in one tank.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Habitat {
    pub name: String,
    /// The height at which the surface is drawn, in heights of the tank.
    pub surface: f32,
    pub light: Light,
    pub floor: Option<Floor>,
    pub crust: Crust,
    pub specks: Specks,
    /// How many times as large as in the habitat's file its scenery is in this tank.
    pub scale: f32,
    pub kinds: Vec<(String, SceneryKind)>,
    /// What is placed or strewn. [`Self::growth_on`] gives the rest.
    pub pieces: Vec<Piece>,
    /// The share of its growth that each piece has. It is under 1 where all of it would be too much to draw.
    pub growth_share: f32,
}

/// Bare sand in coastal water.
impl Default for Habitat {
    fn default() -> Self {
        Self {
            name: String::new(),
            surface: 1.0,
            light: Light::default(),
            floor: Some(Floor::default()),
            crust: Crust::default(),
            specks: Specks::default(),
            scale: 1.0,
            kinds: Vec::new(),
            pieces: Vec::new(),
            growth_share: 1.0,
        }
    }
}

impl Habitat {
    /// The colour of whatever is given none.
    pub const STONE: Colour = Colour([0x8c, 0x89, 0x85]);

    /// The place of a kind in [`Self::kinds`].
    pub fn kind_named(&self, name: &str) -> Option<usize> {
        self.kinds.iter().position(|(other, _)| names::same(other, name))
    }

    pub fn kind_of(&self, piece: &Piece) -> &SceneryKind {
        &self.kinds[piece.kind].1
    }

    /// Adds a piece that looks like each of an exhibit's own round obstacles. It is of the kind named `rock`,
    /// `kelp` or `stone`, which is added if the habitat has none of the right form.
    pub fn add_pieces_for(&mut self, obstacles: &[Obstacle]) {
        for (n, obstacle) in (0..).zip(obstacles) {
            let Shape::Round { centre, radii, stretch } = obstacle.shape else { continue };
            let (name, form, colour, depth_m) = match obstacle.material {
                Material::Rock => ("rock", Form::Rock, Self::STONE, 0.0),
                Material::Kelp => ("kelp", Form::Plant, Colour([0xd8, 0xa9, 0x24]), 0.0),
                Material::Stone | Material::Soft => ("stone", Form::Smooth, Self::STONE, radii.y + stretch),
            };
            let found = self.kinds.iter().position(|(own, kind)| names::same(own, name) && kind.form == form);
            let kind = found.unwrap_or_else(|| {
                self.kinds.push((name.to_owned(), SceneryKind::plain(form, colour)));
                self.kinds.len() - 1
            });
            self.pieces.push(Piece {
                kind,
                foot: centre - Vec3::Y * depth_m,
                size: (2.0 * radii).with_y(radii.y + stretch + depth_m),
                turn: Quat::IDENTITY,
                seed: crate::noise::branch(0, n),
                colour: None,
                tags: obstacle.tags,
            });
        }
    }

    /// The shapes that stand for a piece in the simulation.
    pub fn obstacles_of(&self, piece: &Piece, assets: &Assets, tag_names: &[String]) -> Vec<Obstacle> {
        let kind = self.kind_of(piece);
        let Some(material) = kind.material() else { return Vec::new() };
        let shapes = match kind.model.as_ref().and_then(|hash| assets.get(hash)?.mesh.as_ref()) {
            Some(mesh) => model_solids::shapes(mesh, piece),
            None => piece.shapes(kind.form),
        };
        let tags = SceneryTags::named(&kind.tags, tag_names).union(piece.tags);
        shapes.into_iter().map(|shape| Obstacle { material, shape, tags }).collect()
    }

    /// The obstacles that grow on a piece and reach into the tank.
    pub fn growing_obstacles(&self, host: &Piece, tank: &Bounds, tag_names: &[String]) -> Vec<Obstacle> {
        let mut kinds = self.kind_of(host).grows.iter().filter_map(|growth| self.kind_named(&growth.kind));
        if kinds.all(|kind| self.kinds[kind].1.material().is_none())
            || self.reach_of(host).overlap(tank).is_none()
        {
            return Vec::new();
        }
        let growth = self.growth_on(host);
        let obstacles = growth.iter().flat_map(|piece| self.obstacles_of(piece, &Assets::new(), tag_names));
        obstacles.filter(|obstacle| obstacle.shape.bounds().overlap(tank).is_some()).collect()
    }
}
