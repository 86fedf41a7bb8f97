//! Bodies of any shape, made of rounded masses and blades that grow out of each other with no seam.
//!
//! Each piece is lofted into a grid (`loft`), and blended into the pieces before it (`join`). Every grid gets a
//! rectangle of the skin (`atlas`), which is painted by where each pixel lies in space (`paint`), so that patterns
//! run on across the joins.

mod atlas;
mod dapples;
mod join;
mod loft;
mod paint;

pub use dapples::{DapplePattern, Dapples};
use glam::{Vec2, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::loft::Surface;
use super::{Body, BodyModel, BodyPart, Mesh, Vertex};
use crate::{Colour, Faults, KeyPath, names};

/// For each level of detail: every how many rows and columns of a grid it uses, and the size of the smallest piece
/// that it has.
const DETAIL: [(usize, f32); 3] = [(1, 0.0), (2, 0.02), (4, 0.07)];

/// A body of any shape, in place of `build`, `profile`, `fins` and `limbs`. Sizes are shares of its length, and
/// places are along from the nose, up from the axis and out to the side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sculpt {
    /// The trunk first. Each grows out of the masses before it.
    pub pieces: Vec<Piece>,
    /// How far up its side the belly's colour reaches, from -1, not at all, to 1. The list is evenly spaced from
    /// nose to tail.
    #[serde(default = "low_on_the_flank")]
    pub belly_line: Vec<f32>,
    /// How blurred that line is, on the same scale.
    #[serde(default = "a_little")]
    pub belly_blur: f32,
    /// How uneven its colours are, from 0 to 1.
    #[serde(default = "a_little")]
    pub mottle: f32,
    /// Painted in order, under the skin's `marks` and `brushwork`.
    #[serde(default)]
    pub dapples: Vec<Dapples>,
}

fn low_on_the_flank() -> Vec<f32> {
    vec![-0.25]
}

fn a_little() -> f32 {
    0.15
}

/// A rounded mass, such as a trunk, a shell or a jaw; or a blade, such as a fin, a wing or a flipper. One that is off
/// to the side is one of a pair.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Piece {
    pub name: String,
    /// For a mass, from front to back: `[along, top, bottom, width]`. Its ends are rounded off.
    pub sections: Vec<[f32; 4]>,
    /// For a blade, from a root inside the body to its tip: `[along, up, side]` of its leading edge, and then its
    /// breadth from there straight back.
    pub ribs: Vec<[f32; 4]>,
    /// A blade's thickness, as a share of its breadth.
    pub thickness: f32,
    /// The shape of its cross-section, from -1, a lens with sharp edges, through 0, round, to 1, a box.
    pub boxy: f32,
    /// Where a mass is widest, from -1, at the bottom, to 1, at the top.
    pub waist: f32,
    /// How far out to the side the front and the back of a mass are.
    pub side: [f32; 2],
    /// How deep an open mouth goes into the front of a mass.
    pub hollow: f32,
    /// The radius of the curve with which it grows out of the body. 0 leaves a crease.
    pub join: f32,
    pub moves_as: Option<Joint>,
    /// Left out, a mass is shaded from back to belly, and a blade has the skin's `fins` colour.
    pub colour: Option<Colour>,
    /// Of its underside. Left out, the belly's.
    pub under: Option<Colour>,
    /// Of a blade's trailing edge.
    pub rim: Option<Colour>,
    /// How many there are, and the step along, up and to the side from each to the next: for finlets or teeth.
    pub repeat: (u8, f32, f32, f32),
}

impl Default for Piece {
    fn default() -> Self {
        Self {
            name: String::new(),
            sections: Vec::new(),
            ribs: Vec::new(),
            thickness: 0.1,
            boxy: 0.0,
            waist: 0.0,
            side: [0.0; 2],
            hollow: 0.0,
            join: 0.012,
            moves_as: None,
            colour: None,
            under: None,
            rim: None,
            repeat: (1, 0.0, 0.0, 0.0),
        }
    }
}

/// A way in which a piece moves apart from the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Joint {
    /// It drops when the mouth opens. Where it overlaps the head is the inside of the mouth.
    Jaw,
    /// It rows, if the body's motion is `row`.
    Flipper,
}

impl Piece {
    fn is_blade(&self) -> bool {
        !self.ribs.is_empty()
    }

    fn is_paired(&self) -> bool {
        self.side != [0.0; 2] || self.ribs.iter().any(|rib| rib[2] != 0.0)
    }

    /// How far each copy is moved, in the body's space.
    fn offsets(&self) -> impl Iterator<Item = Vec3> {
        let (count, along, up, side) = self.repeat;
        (0..count).map(move |copy| Vec3::new(-along, up, side) * f32::from(copy))
    }

    /// Points in the body's space that roughly enclose it.
    fn corners(&self) -> impl Iterator<Item = Vec3> {
        let aside = self.side[0].abs().max(self.side[1].abs());
        let of_mass = self.sections.iter().flat_map(move |&[along, top, bottom, width]| {
            [top, bottom].map(|up| Vec3::new(0.5 - along, up, aside + width / 2.0))
        });
        let of_blade = (self.ribs.iter()).flat_map(|&[along, up, side, breadth]| {
            [0.0, breadth].map(|back| Vec3::new(0.5 - along - back, up, side))
        });
        of_mass.chain(of_blade).flat_map(|corner| self.offsets().map(move |offset| corner + offset))
    }

    fn check(&self, at: &KeyPath, faults: &mut Faults) {
        let (key, rows) = if self.is_blade() { ("ribs", &self.ribs) } else { ("sections", &self.sections) };
        if self.ribs.is_empty() == self.sections.is_empty() {
            return faults
                .add(at.clone(), "a piece needs either `sections`, for a mass, or `ribs`, for a blade");
        }
        if !(2..=32).contains(&rows.len()) {
            return faults.add(at.key(key), "needs from 2 to 32 rows");
        }
        for (i, row) in rows.iter().enumerate() {
            let path = at.key(key).index(i);
            faults.all_within(path.clone(), row, -1.0..=1.5);
            if row[3] < 0.0 {
                faults.add(path, "the last number is a size, and cannot be below 0");
            } else if !self.is_blade() && row[1] < row[2] {
                faults.add(
                    path,
                    "a section is `[along, top, bottom, width]`, and this top is below its bottom",
                );
            } else if !self.is_blade() && i > 0 && row[0] <= rows[i - 1][0] {
                faults.add(path, "each section must be farther along than the one before");
            }
        }
        faults.within(at.key("thickness"), self.thickness, 0.005..=1.0);
        faults.within(at.key("boxy"), self.boxy, -1.0..=1.0);
        faults.within(at.key("waist"), self.waist, -0.9..=0.9);
        faults.all_within(at.key("side"), &self.side, 0.0..=1.0);
        faults.within(at.key("hollow"), self.hollow, 0.0..=0.5);
        faults.within(at.key("join"), self.join, 0.0..=0.05);
        let (count, along, up, side) = self.repeat;
        faults.within(at.key("repeat"), count, 1..=12);
        faults.all_within(at.key("repeat"), &[along, up, side], -0.1..=0.1);
    }
}

impl Sculpt {
    /// Points in the body's space that roughly enclose it.
    pub(super) fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.pieces.iter().flat_map(Piece::corners)
    }

    /// Whether a piece of its own is its jaw.
    pub fn has_jaw(&self) -> bool {
        self.pieces.iter().any(|piece| piece.moves_as == Some(Joint::Jaw))
    }

    pub(super) fn model(&self, body: &Body, skin_pixels: [u32; 2]) -> BodyModel {
        let mut surfaces: Vec<_> = self.pieces.iter().map(Surface::of).collect();
        join::line_the_mouth(&mut surfaces, body);
        for nth in 1..surfaces.len() {
            let (earlier, rest) = surfaces.split_at_mut(nth);
            join::grow_out_of(&mut rest[0], earlier, body);
        }
        let eyeball = Piece::default();
        surfaces.extend(body.eye.and_then(|eye| loft::eyeball(&eye, &surfaces, &eyeball)));
        let tiles = atlas::pack(&surfaces);
        BodyModel {
            skin: paint::skin(body, self, &surfaces, &tiles, skin_pixels).into(),
            meshes: DETAIL.map(|detail| mesh(&surfaces, &tiles, detail)).into(),
            is_slim: false,
        }
    }

    pub(super) fn check(&self, body: &Body, at: &KeyPath, faults: &mut Faults) {
        let path = at.key("pieces");
        let copies = self.pieces.iter().map(|piece| usize::from(piece.repeat.0)).sum();
        if !(faults.at_most(path.clone(), self.pieces.len(), 20, "pieces")
            && faults.at_most(path.clone(), copies, 48, "pieces and repeats"))
        {
            return;
        }
        if self.pieces.is_empty() {
            faults.add(path.clone(), "needs at least one piece");
        }
        for (i, piece) in self.pieces.iter().enumerate() {
            piece.check(&path.index(i), faults);
            if piece.moves_as == Some(Joint::Jaw) && body.mouth.hinge.is_none() {
                faults.add(
                    path.index(i).key("moves_as"),
                    "a jaw needs the body's `mouth: {hinge: [ALONG, UP]}`",
                );
            }
        }
        if !(1..=64).contains(&self.belly_line.len()) {
            faults.add(at.key("belly_line"), "needs from 1 to 64 numbers");
        }
        faults.all_within(at.key("belly_line"), &self.belly_line, -2.0..=2.0);
        faults.within(at.key("belly_blur"), self.belly_blur, 0.01..=2.0);
        faults.within(at.key("mottle"), self.mottle, 0.0..=1.0);
        faults.at_most(at.key("dapples"), self.dapples.len(), 8, "sets of dapples");
        for (i, dapples) in self.dapples.iter().enumerate() {
            let path = at.key("dapples").index(i);
            dapples.check(&path, faults);
            for name in &dapples.pieces {
                let known = self.pieces.iter().map(|piece| piece.name.as_str());
                faults.ok_or_add(path.key("pieces"), names::find("piece", name, known));
            }
        }
    }
}

fn mesh(surfaces: &[Surface], tiles: &[atlas::Tile], (stride, smallest): (usize, f32)) -> Mesh {
    let mut mesh = Mesh::default();
    for (surface, tile) in surfaces.iter().zip(tiles).filter(|(it, _)| it.size.max_element() >= smallest) {
        let (rows, columns) = ((surface.rows / stride).max(2), (surface.columns / stride).max(4));
        let is_paired = surface.piece.is_paired() || surface.part == BodyPart::Eye;
        for side in [1.0, -1.0].into_iter().take(1 + usize::from(is_paired)) {
            for offset in surface.piece.offsets() {
                mesh.add_grid(rows, columns, |along, round| {
                    // A mirror image goes round the other way, so that it still faces outward.
                    let share = Vec2::new(along, if side > 0.0 { round } else { 1.0 - round });
                    let (at, mirror) = (surface.at(share), Vec3::new(1.0, 1.0, side));
                    Vertex::new(
                        surface.part,
                        (at.point + offset) * mirror,
                        at.normal * mirror,
                        tile.place(share),
                    )
                });
            }
        }
    }
    mesh
}
