//! How a species looks, and the meshes and skin that are built from that.
//!
//! A body's own space is one length long: the nose is at x = 0.5, y is up, and z is to its right.

mod asset;
mod brushwork;
mod check;
mod face;
mod far_mesh;
mod gait;
mod marks;
mod mesh;
mod model;
mod noise;
mod outline;
mod sculpt;
mod skin;
mod solid_fin;

pub use asset::{Asset, Assets, Picture};
pub use brushwork::{Brushwork, Viewpoint};
pub use gait::{Gait, Lips, Mouth, Stroke};
use glam::Vec3;
pub use marks::{MarkEdge, MarkPattern, Marks};
pub use mesh::{BodyModel, BodyPart, Mesh, Vertex};
pub use model::{Axis, MODEL_REACH, Model, ModelReport, PosedVertex, STROKE_FRAMES, VertexPaint};
use schemars::JsonSchema;
pub use sculpt::{DapplePattern, Dapples, Joint, Piece, Sculpt};
use serde::{Deserialize, Serialize};
pub use skin::{SKIN_PIXELS, fit_picture};

use crate::Colour;

/// How the creature looks. Apart from `length`, sizes and places are shares of its length, and
/// places along it are measured from the nose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Body {
    /// From nose to tail, in metres.
    pub length: f32,
    /// The colour of its back, which is also the colour that others see.
    pub colour: Colour,
    /// How much individuals differ in size and tint, from 0 to 0.5.
    pub variety: f32,
    pub motion: Motion,
    pub gait: Gait,
    pub mouth: Mouth,
    /// A body of any shape, in place of `build`, `profile`, `fins` and `limbs`. A `picture` or a `mesh` takes its place.
    pub sculpt: Option<Sculpt>,
    /// The kind of fins, face and skin that it has. A `picture` or a `mesh` takes its place.
    pub build: Build,
    pub profile: Profile,
    pub fins: Fins,
    /// Null for none.
    pub eye: Option<Eye>,
    /// Legs, claws, tentacles or masts.
    pub limbs: Vec<Limb>,
    pub skin: Skin,
    /// A side-on picture in place of the painted skin. Its transparency cuts the outline.
    pub picture: Option<PictureFile>,
    /// A glTF or GLB file in place of the whole body.
    pub mesh: Option<String>,
    /// The direction in that file of its nose. Left out, it is guessed from the model.
    pub mesh_forward: Option<Axis>,
    /// The direction in that file of its back. Left out, +y if that can be.
    pub mesh_up: Option<Axis>,
    /// For a model that lies askew: degrees by which it is first turned, counter-clockwise as seen from above its back.
    pub mesh_turn: f32,
    /// The name of the file's animation with which it swims, or `none`. Left out, one is chosen by its name.
    pub mesh_animation: Option<String>,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            length: 0.1,
            colour: Colour([0x2c, 0x5a, 0x78]),
            variety: 0.12,
            motion: Motion::Swim,
            gait: Gait::default(),
            mouth: Mouth::default(),
            sculpt: None,
            build: Build::Bony,
            profile: Profile::default(),
            fins: Fins {
                caudal: Some(Tail { upper: 0.12, lower: 0.12, fork: 0.6 }),
                dorsal: Some(Fin { at: 0.36, base: 0.15, reach: 0.08, sweep: 0.07, fullness: 0.0 }),
                ..Fins::default()
            },
            eye: Some(Eye::default()),
            limbs: Vec::new(),
            skin: Skin::default(),
            picture: None,
            mesh: None,
            mesh_forward: None,
            mesh_up: None,
            mesh_turn: 0.0,
            mesh_animation: None,
        }
    }
}

/// How the body is animated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    /// A wave runs down the body, which bends and banks into turns.
    Swim,
    /// It goes sideways, on its limbs.
    Walk,
    /// It hangs nose up, and squeezes like a bell.
    Pulse,
    Rigid,
    /// Its wings beat or ripple, as a ray's do.
    Flap,
    /// Its flippers row, as a turtle's do.
    Row,
    /// Its tail beats up and down, as a dolphin's does.
    Fluke,
    /// Waves run down its whole length, as an eel's do.
    Wriggle,
}

impl Motion {
    /// Whether it goes nose first, and banks into turns.
    pub fn swims(self) -> bool {
        !matches!(self, Self::Walk | Self::Pulse | Self::Rigid)
    }
}

/// The kind of fins, face and skin that a body has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Build {
    /// Thin fins with rays, a gill cover and a round, bright eye.
    Bony,
    /// Thick fins, gill slits, a mouth under the snout, and a grained hide with a sharp edge to its belly.
    Shark,
}

/// The trunk. Each list is evenly spaced from the nose to the root of the tail, and a smooth curve
/// passes through it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Profile {
    /// Where the trunk ends. The tail fin takes the rest.
    pub trunk: f32,
    pub height: Vec<f32>,
    pub width: Vec<f32>,
    /// How far the middle line lies above the axis.
    pub rise: Vec<f32>,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            trunk: 0.83,
            height: vec![0.02, 0.14, 0.19, 0.19, 0.16, 0.1, 0.055],
            width: vec![0.015, 0.08, 0.1, 0.095, 0.075, 0.045, 0.015],
            rise: vec![0.0],
        }
    }
}

impl Profile {
    /// Half the width of its widest part.
    pub fn half_width(&self) -> f32 {
        self.width.iter().fold(0.0_f32, |most, width| most.max(width / 2.0))
    }
}

/// The fins that it has. Any may be left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Fins {
    pub caudal: Option<Tail>,
    pub dorsal: Option<Fin>,
    /// A second, smaller fin on the back.
    pub adipose: Option<Fin>,
    pub anal: Option<Fin>,
    /// A pair, under the belly.
    pub pelvic: Option<Fin>,
    /// A pair, behind the gills.
    pub pectoral: Option<Fin>,
}

/// The tail fin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tail {
    /// How far its two tips are above and below the middle line.
    pub upper: f32,
    pub lower: f32,
    /// From -1, rounded, through 0, square, to 1, a crescent.
    #[serde(default)]
    pub fork: f32,
}

/// A fin on the back, the belly or the sides.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fin {
    /// Where its root begins.
    pub at: f32,
    /// The length of its root.
    pub base: f32,
    /// How far its tip stands out from the trunk.
    pub reach: f32,
    /// How far its tip is behind the beginning of its root.
    #[serde(default)]
    pub sweep: f32,
    /// Its trailing edge, from -1, a sickle, to 1, a fan.
    #[serde(default)]
    pub fullness: f32,
}

/// One of its pair of eyes. The mouth and gills are placed by it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Eye {
    /// Along from the nose, and up from the axis.
    pub at: [f32; 2],
    pub radius: f32,
    pub colour: Colour,
}

impl Default for Eye {
    fn default() -> Self {
        Self { at: [0.075, 0.012], radius: 0.021, colour: Colour([0xe8, 0xe4, 0xcf]) }
    }
}

impl Eye {
    /// On a sculpted body the eye is a ball, of which only a part stands out.
    pub fn ball_radius(&self) -> f32 {
        1.2 * self.radius.abs().max(1e-4)
    }
}

/// A tapering tube, which curves from one point by way of a second to a third. Each point is along
/// from the nose, up, and to the side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Limb {
    pub points: [[f32; 3]; 3],
    /// At its root, middle and tip.
    pub radius: [f32; 3],
    /// 1; or 2, for a left and a right; or more, in a ring around the axis.
    pub count: u8,
    /// A twisted, ruffled ribbon in place of the tube, like a jellyfish's arm.
    #[serde(default)]
    pub frilled: bool,
    /// So fine that it is drawn only from near, and with few sides, like a jellyfish's tentacle.
    #[serde(default)]
    pub thread: bool,
}

/// The colours and finish with which the body is painted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Skin {
    /// The back's colour fades to this down the side, and then to the belly's.
    pub flank: Colour,
    pub belly: Colour,
    /// Of fins and limbs.
    pub fins: Colour,
    /// From 0, matt, to 1, a mirror.
    pub shine: f32,
    /// From 0, clear as water, to 1.
    pub opacity: f32,
    pub fin_opacity: f32,
    /// How plainly its scales show, from 0 to 1. Left out, 1 for a `bony` body with an eye, and otherwise 0.
    pub scales: Option<f32>,
    /// How much of each scale shows, as a share of the length.
    pub scale_size: f32,
    /// How bright the highlights on its slime are, from 0 to 1.
    pub wetness: f32,
    /// How much its colours shift with the angle, from 0 to 1. Left out, it follows `shine`.
    pub iridescence: Option<f32>,
    /// How plainly the rays of thin fins show, from 0 to 1.
    pub fin_rays: f32,
    /// Painted in order.
    pub marks: Vec<Marks>,
    /// Lines and areas of any shape, painted in order over the marks.
    pub brushwork: Vec<Brushwork>,
}

impl Default for Skin {
    fn default() -> Self {
        Self {
            flank: Colour([0xc4, 0xd2, 0xd8]),
            belly: Colour([0xee, 0xf0, 0xee]),
            fins: Colour([0x7d, 0x93, 0x9c]),
            shine: 0.7,
            opacity: 1.0,
            fin_opacity: 0.7,
            scales: None,
            scale_size: 0.018,
            wetness: 0.6,
            iridescence: None,
            fin_rays: 0.7,
            marks: Vec::new(),
            brushwork: Vec::new(),
        }
    }
}

/// A side-on picture of the creature, and where its two ends are in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PictureFile {
    /// A PNG or JPEG, relative to the file that names it. One on plain paper or a white background is cut out.
    pub file: String,
    /// The tip of the nose, in pixels from the top left. Left out, it is found.
    pub nose: Option<[f32; 2]>,
    /// The middle of the tail's far edge. Left out, it is found.
    pub tail: Option<[f32; 2]>,
}

impl Body {
    /// No part of any individual is ever drawn farther than this from its position.
    pub fn reach_m(&self) -> f32 {
        const SWAY: f32 = 0.15;
        let limbs = self
            .limbs
            .iter()
            .flat_map(|limb| limb.points)
            .map(|[along, up, side]| Vec3::new(0.5 - along, up, side));
        let fins = [self.fins.pectoral, self.fins.pelvic]
            .into_iter()
            .flatten()
            .map(|fin| Vec3::new(0.5, fin.reach, 0.0));
        let trunk = Vec3::new(0.5, self.half_height(), self.profile.half_width()).length();
        let whole = if self.mesh.is_some() {
            MODEL_REACH
        } else {
            limbs.chain(fins).map(Vec3::length).fold(trunk, f32::max)
        };
        let whole = self.sculpted().map_or(whole, |it| it.corners().map(Vec3::length).fold(0.5, f32::max));
        (whole + SWAY + self.stroke().extra_reach()) * self.length * (1.0 + self.variety)
    }

    /// Its `sculpt`, unless a picture or a model takes the place of that.
    pub fn sculpted(&self) -> Option<&Sculpt> {
        self.sculpt.as_ref().filter(|_| self.picture.is_none() && self.mesh.is_none())
    }

    /// The picture or model that it names, if that is among these.
    pub fn asset_in<'a>(&self, assets: &'a Assets) -> Option<&'a Asset> {
        let hash = self.mesh.as_ref().or(self.picture.as_ref().map(|picture| &picture.file))?;
        Some(assets.get(hash)?)
    }

    fn is_shark(&self) -> bool {
        self.build == Build::Shark && self.picture.is_none()
    }

    /// How plainly its scales show, from 0 to 1.
    pub fn scales(&self) -> f32 {
        let usual = f32::from(self.build == Build::Bony && self.eye.is_some());
        if self.sculpted().is_some() { 0.0 } else { self.skin.scales.unwrap_or(usual) }
    }

    /// For each fin in the body's middle plane, as (along, up): the lowest and highest corners of the box round it,
    /// and the point where its rays would meet.
    pub fn flat_fins(&self) -> Vec<[glam::Vec2; 3]> {
        outline::Outline::of(self).fins.iter().map(outline::FlatFin::box_and_hub).collect()
    }

    /// The skin covers this far above and below the axis.
    pub fn half_height(&self) -> f32 {
        if let Some(sculpt) = self.sculpted() {
            return 1.1 * sculpt.corners().map(|corner| corner.y.abs()).fold(0.01, f32::max);
        }
        if self.picture.is_some() { 0.6 } else { outline::Outline::of(self).half_height() }
    }
}
