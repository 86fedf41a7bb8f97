//! The meshes of rock and stone. A vertex's `place.x` is how open to the light it is.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3};
use models::body::{BodyPart, Mesh, Vertex};
use models::habitat::Rock;

fn vertex(point: Vec3, normal: Vec3, open: f32) -> Vertex {
    Vertex::new(BodyPart::Trunk, point, normal, Vec2::splat(open))
}

pub(super) fn plane(through: Vec3, turn: Quat) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.add_grid(48, 48, |u, v| {
        // The squares are smallest near the tank, where the haze is worked out at their corners.
        let at = Vec3::new(u - 0.5, 0.0, v - 0.5) * 2.0;
        vertex(through + turn * (at * at.abs() * 60.0), turn * Vec3::Y, 1.0)
    });
    mesh
}

/// A rock, or else a smooth unit ball. One that `is_sunk` to its middle has most of its underside left out.
pub(super) fn ball(rings: usize, rock: Option<&Rock>, is_sunk: bool) -> Mesh {
    let (lowest, spokes) = (if is_sunk { 0.56 } else { 1.0 }, rings * 2);
    let mut mesh = Mesh::default();
    mesh.add_grid(rings, spokes, |down, round| {
        let (level, around) = (Vec2::from_angle(down * lowest * PI), Vec2::from_angle(round * TAU));
        let way = Vec3::new(level.y * around.x, level.x, level.y * around.y);
        let (point, open) = rock.map_or((way, 1.0), |rock| rock.surface(way));
        vertex(point, way, open)
    });
    if rock.is_some() {
        let points: Vec<Vec3> = mesh.vertices.iter().map(|vertex| vertex.point.into()).collect();
        let at = |ring: usize, spoke: usize| points[ring.min(rings) * (spokes + 1) + spoke % spokes];
        for (i, vertex) in mesh.vertices.iter_mut().enumerate().skip(spokes + 1) {
            let (ring, spoke) = (i / (spokes + 1), i % (spokes + 1));
            let round = at(ring, spoke + 1) - at(ring, spoke + spokes - 1);
            vertex.normal =
                round.cross(at(ring + 1, spoke) - at(ring - 1, spoke)).normalize_or(Vec3::Y).into();
        }
    }
    mesh
}
