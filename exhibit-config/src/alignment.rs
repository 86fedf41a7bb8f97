//! What is done to a panel's finished picture to fit it to a real screen or projector.

use std::path::Path;

use glam::{Mat3, Vec2};
use models::{Faults, KeyPath};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::text::resolve_path;
use crate::{WarpMesh, read_text};

const MAX_MESH_BYTES: u64 = 16 << 20;

/// How one panel's picture reaches its screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Alignment {
    /// The video output, as `xrandr` names it. Left out, the node's outputs are taken in order.
    pub output: Option<String>,
    /// Degrees clockwise: 0, 90, 180, 270 or -90.
    #[serde(with = "quarter_turns")]
    #[schemars(with = "i32")]
    pub rotate: u16,
    /// Where the picture's corners go, clockwise from the upper left, each as shares of the screen's
    /// width and height from its upper left.
    pub corners: Option<[[f32; 2]; 4]>,
    /// A warp mesh file in Paul Bourke's format.
    pub warp: Option<String>,
    /// The contents of `warp`, once that has been read.
    #[schemars(skip)]
    pub warp_mesh: Option<WarpMesh>,
    pub blend: Blend,
    /// The light, as a share of white, that is added outside the blended edges, to match the
    /// doubled black inside them.
    pub black_lift: f32,
    /// Multiplies the light.
    pub gain: f32,
    /// Multiplies red, green and blue light.
    pub white: [f32; 3],
    /// The screen's own gamma.
    pub gamma: f32,
}

impl Default for Alignment {
    fn default() -> Self {
        Self {
            output: None,
            rotate: 0,
            corners: None,
            warp: None,
            warp_mesh: None,
            blend: Blend::default(),
            black_lift: 0.0,
            gain: 1.0,
            white: [1.0; 3],
            gamma: 2.2,
        }
    }
}

/// The share of the picture that overlaps a neighbour, and so fades out, at each edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Blend {
    pub left: f32,
    pub right: f32,
    pub top: f32,
    pub bottom: f32,
}

impl Alignment {
    /// The same without its rotation and output: the picture as the visitor sees it, whichever way the screen
    /// is hung.
    pub fn upright(&self) -> Self {
        Self { rotate: 0, output: None, ..self.clone() }
    }

    /// The perspective map that pins the picture and rotates it: from 0 at its lower left and 1 at its upper
    /// right, to -1 and 1 at the screen's.
    pub fn to_screen(&self) -> Mat3 {
        let pin = (self.corners)
            .map_or(Mat3::IDENTITY, |corners| projective(corners.map(|[x, y]| Vec2::new(x, 1.0 - y))));
        Mat3::from_angle(-f32::from(self.rotate).to_radians())
            * Mat3::from_scale_angle_translation(Vec2::splat(2.0), 0.0, Vec2::NEG_ONE)
            * pin
    }

    pub fn check(&self, at: &KeyPath, faults: &mut Faults) {
        let Blend { left, right, top, bottom } = self.blend;
        faults.all_within(at.key("blend"), &[left, right, top, bottom], 0.0..=0.5);
        faults.within(at.key("black_lift"), self.black_lift, 0.0..=0.2);
        faults.within(at.key("gain"), self.gain, 0.0..=4.0);
        faults.all_within(at.key("white"), &self.white, 0.0..=4.0);
        faults.within(at.key("gamma"), self.gamma, 1.0..=4.0);
        if let Some(corners) = self.corners {
            faults.all_within(at.key("corners"), corners.as_flattened(), -1.0..=2.0);
            let corner = |i: usize| Vec2::from(corners[i % 4]);
            let turns =
                [0, 1, 2, 3].map(|i| (corner(i + 1) - corner(i)).perp_dot(corner(i + 2) - corner(i + 1)));
            if !(turns.iter().all(|turn| *turn > 1e-4) || turns.iter().all(|turn| *turn < -1e-4)) {
                faults
                    .add(at.key("corners"), "the corners must go round a convex shape, from the upper left");
            }
        }
    }

    /// Checks it, and reads its warp mesh.
    pub(crate) fn resolve(&mut self, folder: &Path, at: &KeyPath, faults: &mut Faults) {
        self.check(at, faults);
        self.warp_mesh = None;
        if let Some(typed) = &self.warp {
            let file = resolve_path(folder, typed);
            let mesh = read_text(&file, MAX_MESH_BYTES).map_err(|error| error.to_string()).and_then(|text| {
                WarpMesh::parse(&text).map_err(|(line, cause)| format!("{}:{line}: {cause}", file.display()))
            });
            self.warp_mesh = faults.ok_or_add(at.key("warp"), mesh);
        }
    }
}

/// The perspective map that takes the unit square to these corners, given clockwise from the upper left.
pub fn projective([upper_left, upper_right, lower_right, lower_left]: [Vec2; 4]) -> Mat3 {
    let [origin, x, y, far] =
        [lower_left, lower_right, upper_left, upper_right].map(|corner| corner.extend(1.0));
    let weights = Mat3::from_cols(x, y, -origin).inverse() * far;
    Mat3::from_cols(
        x * weights.x - origin * weights.z,
        y * weights.y - origin * weights.z,
        origin * weights.z,
    )
}

/// Any quarter turn, such as -90, is read as one from 0 to 270.
mod quarter_turns {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(degrees: &u16, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_i32((*degrees).into())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<u16, D::Error> {
        match i32::deserialize(from)? {
            degrees if degrees % 90 == 0 => Ok(degrees.rem_euclid(360) as u16),
            other => {
                Err(D::Error::custom(format_args!("`rotate` must be 0, 90, 180, 270 or -90, not {other}")))
            }
        }
    }
}
