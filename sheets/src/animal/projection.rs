//! A body's mesh, seen flat on the sheet.

use std::collections::HashMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use models::body::{Assets, BodyModel, BodyPart, Mesh, Motion, SKIN_PIXELS};
use models::triangles::{each_pixel_in, islands};
use models::{Body, Bounds};
use paper::{Grid, middle};

use super::{View, pose};
use crate::layout::{ANIMAL_ROOM, FRAME, MIDDLE};

pub const PIXELS_PER_MM: f32 = 4.0;
/// A body that is this many times as wide as it is tall is seen from above.
const FLAT: f32 = 1.7;
/// It is printed nose up if that makes it this many times as large.
const GAIN_FROM_TURNING: f32 = 1.15;
/// A body that is slimmer than this share of its length, such as an eel's, is fattened by up to this factor.
const SLIMMEST: f32 = 0.24;
const MAX_PLUMPNESS: f32 = 1.35;
/// A flat fin's skin leaves a sliver along the trunk. It is no thicker than this, in millimetres.
const SLIVER: f32 = 1.2;

/// What is seen at one pixel.
#[derive(Clone, Copy)]
pub struct Surface {
    /// Which joined-up piece of the mesh it is on.
    pub piece: u32,
    pub nearness: f32,
    /// The vertices' `part` and `place`.
    pub part: i8,
    pub place: Vec2,
}

impl Surface {
    pub fn is(self, part: BodyPart) -> bool {
        self.part == part as i8
    }
}

/// A body as it lies on its sheet.
pub struct Projection {
    pub view: View,
    pub nose: Vec2,
    pub tail: Vec2,
    /// How many times as thick as life it is.
    plumpness: f32,
    /// Over the frame, with [`PIXELS_PER_MM`].
    pub surfaces: Grid<Option<Surface>>,
}

impl Projection {
    pub fn of(body: &Body, assets: &Assets) -> Self {
        let mut opaque = body.clone();
        (opaque.skin.opacity, opaque.skin.fin_opacity) = (1.0, 1.0);
        let has_trail = body.motion == Motion::Pulse && body.mesh.is_none();
        opaque.limbs.retain(|_| !has_trail);
        let mut model = BodyModel::of(&opaque, assets, SKIN_PIXELS);
        let mesh = &mut model.meshes[0];
        if has_trail {
            pose::add_trail(mesh, body);
        }
        let points: Vec<Vec3> =
            mesh.vertices.iter().map(|vertex| pose::posed(body, vertex.point.into())).collect();

        let Bounds { min: low, max: high } =
            Bounds::around(mesh.vertices.iter().map(|vertex| vertex.point.into()));
        let plumpness =
            (SLIMMEST * (high.x - low.x) / (high - low).yz().max_element()).clamp(1.0, MAX_PLUMPNESS);
        let is_flat = body.picture.is_none() && high.z - low.z > FLAT * (high.y - low.y);
        let view = if is_flat { View::Above } else { View::Side };
        // Along from the nose, down the page, and toward the eye.
        let nose_left = |point: Vec3| match view {
            View::Side => Vec3::new(0.5 - point.x, -point.y * plumpness, -point.z),
            View::Above => Vec3::new(0.5 - point.x, -point.z * plumpness, point.y),
        };
        let Bounds { min: low, max: high } = Bounds::around(points.iter().copied().map(nose_left));
        let scale_for = |size: Vec2| (ANIMAL_ROOM / size.max(Vec2::splat(0.01))).min_element();
        let (level, upright) = (scale_for((high - low).xy()), scale_for((high - low).yx()));
        let is_upright = body.picture.is_none()
            && (body.motion == Motion::Pulse || (is_flat && upright > GAIN_FROM_TURNING * level));
        let along = if is_upright { Vec2::Y * upright } else { Vec2::X * level };
        let on_sheet = |point: Vec3| {
            let offset = nose_left(point) - low.midpoint(high);
            (MIDDLE + along.rotate(offset.xy())).extend(offset.z * along.length())
        };

        let pieces = pieces(mesh, body.mesh.is_some());
        let skin = Grid::from_fn(model.skin.size.map(|side| side as usize), |x, y| {
            f32::from(model.skin.pixels[(y * model.skin.size[0] as usize + x) * 4 + 3])
        });
        let skin_size = Vec2::new(skin.width as f32, skin.height as f32);
        let mut surfaces = Grid::filled((FRAME * PIXELS_PER_MM).as_usizevec2().into(), None::<Surface>);
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let corners = triangle.map(|index| on_sheet(points[index as usize]));
            let vertices = triangle.map(|index| mesh.vertices[index as usize]);
            let (piece, part) = (pieces[triangle[0] as usize], vertices[0].part as i8);
            let is_cut_by_skin = part == BodyPart::Sheet as i8 || body.picture.is_some();
            each_pixel_in(
                corners.map(|corner| corner.xy() * PIXELS_PER_MM),
                surfaces.size(),
                |index, shares| {
                    let nearness = shares.dot(corners.map(|corner| corner.z).into());
                    let place: Vec2 = (0..3).map(|n| Vec2::from(vertices[n].place) * shares[n]).sum();
                    let is_in_front = surfaces.cells[index].is_none_or(|other| nearness > other.nearness);
                    if is_in_front && !(is_cut_by_skin && skin.sample(place * skin_size) < 128.0) {
                        surfaces.cells[index] = Some(Surface { piece, nearness, part, place });
                    }
                },
            );
        }
        if body.picture.is_none() {
            remove_slivers(&mut surfaces);
        }
        let [nose, tail] = [0.5, -0.5].map(|x| on_sheet(Vec3::X * x).xy());
        let mut projection = Self { view, nose, tail, plumpness, surfaces };
        let dapples = body.sculpted().into_iter().flat_map(|sculpt| &sculpt.dapples);
        if let Some(plates) =
            dapples.rev().find(|it| view == View::Above && !it.centres.is_empty() && it.up[1] >= 1.0)
        {
            projection.divide_into_plates(&plates.centres);
        }
        projection
    }

    /// Makes each plate of a shell a piece of its own. The shell is the piece under the first of their centres.
    fn divide_into_plates(&mut self, centres: &[[f32; 2]]) {
        let centres: Vec<Vec2> = centres
            .iter()
            .flat_map(|&[along, side]| [side, -side].map(|side| self.place(along, side)))
            .collect();
        let Some(shell) = self.surface_at(centres[0]) else { return };
        self.surfaces = Grid::from_fn(self.surfaces.size(), |x, y| {
            let mut surface = self.surfaces.at(x, y)?;
            if surface.piece == shell.piece {
                let distance =
                    |n: &usize| centres[*n].distance_squared(middle(x, y) / PIXELS_PER_MM).to_bits();
                surface.piece = u32::MAX - (0..centres.len()).min_by_key(distance)? as u32;
            }
            Some(surface)
        });
    }

    /// The place on the sheet that is `along` from the nose and `up` from the axis, in body lengths.
    pub fn place(&self, along: f32, up: f32) -> Vec2 {
        self.nose + (self.tail - self.nose).rotate(Vec2::new(along, -up * self.plumpness))
    }

    pub fn surface_at(&self, point: Vec2) -> Option<Surface> {
        self.surfaces.nearest(point * PIXELS_PER_MM)
    }
}

fn remove_slivers(surfaces: &mut Grid<Option<Surface>>) {
    let on_sheet = surfaces.map(|surface| surface.is_some_and(|surface| surface.is(BodyPart::Sheet)));
    let near_fin = on_sheet.shrunk(SLIVER / 2.0 * PIXELS_PER_MM).grown(SLIVER * PIXELS_PER_MM);
    let is_sliver = on_sheet.and(&near_fin.inverted());
    *surfaces = surfaces.zip(&is_sliver, |surface, is_sliver| surface.filter(|_| !is_sliver));
}

/// For each vertex, a number that it shares with all that triangles join it to. An artist's model repeats
/// vertices along its seams, so `by_place` joins those that are in the same place too.
fn pieces(mesh: &Mesh, by_place: bool) -> Vec<u32> {
    let (mut first_at, count) = (HashMap::new(), mesh.vertices.len() as u32);
    let mut twin = |n: u32| *first_at.entry(mesh.vertices[n as usize].point.map(f32::to_bits)).or_insert(n);
    islands((0..count).map(|n| if by_place { twin(n) } else { n }), &mesh.indices)
}
