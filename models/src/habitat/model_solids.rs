//! The ellipsoids that stand for a glTF model in the simulation.

use glam::Vec3;

use super::Piece;
use crate::body::Mesh;
use crate::noise::dice;
use crate::{Bounds, Shape};

const SHAPES: usize = 24;
const SAMPLES: usize = 3000;
/// No shape is thinner than this share of the model's longest side, so that a fish cannot pass it in one tick.
const THINNEST: f32 = 0.02;
/// The share of its points that a shape holds. The rest are in its box's corners, mostly inside its neighbours.
const HELD: f32 = 0.97;

/// The middle of a model's underside, and what it is divided by from there to fill a piece's unit box.
pub fn unit_box(mesh: &Mesh) -> (Vec3, Vec3) {
    let bounds = Bounds::around(mesh.vertices.iter().map(|vertex| vertex.point.into()));
    let size = bounds.size().max(Vec3::splat(1e-3 * bounds.size().max_element().max(1e-20)));
    (bounds.centre().with_y(bounds.min.y), size * Vec3::new(0.5, 1.0, 0.5))
}

/// Points spread evenly over the piece's surface.
fn samples(mesh: &Mesh, piece: &Piece) -> Vec<Vec3> {
    let (base, radii) = unit_box(mesh);
    let corner = |index: u32| piece.point((Vec3::from(mesh.vertices[index as usize].point) - base) / radii);
    let triangles: Vec<[Vec3; 3]> =
        mesh.indices.as_chunks::<3>().0.iter().map(|three| three.map(corner)).collect();
    let area = |[a, b, c]: &[Vec3; 3]| f64::from((b - a).cross(c - a).length());
    let each = triangles.iter().map(area).sum::<f64>() / SAMPLES as f64;
    let (mut points, mut covered) = (Vec::new(), 0.0);
    for triangle @ &[a, b, c] in &triangles {
        covered += area(triangle);
        while points.len() < SAMPLES && (points.len() as f64 + 0.5) * each < covered {
            let dice = dice(points.len() as u32);
            points.push(a.lerp(b.lerp(c, dice(0)), dice(1).sqrt()));
        }
    }
    points
}

/// Halves the bulkiest part of the surface again and again, and puts an ellipsoid round each part.
pub(super) fn shapes(mesh: &Mesh, piece: &Piece) -> Vec<Shape> {
    let thinnest_m = THINNEST * piece.size.max_element();
    // An ellipsoid round a long box juts far past its ends, so length counts as well as volume.
    let bulk = |points: &[Vec3]| {
        let size = Bounds::around(points.iter().copied()).size();
        size.element_product() + 0.05 * size.max_element().powi(3)
    };
    let mut parts = vec![samples(mesh, piece)];
    for _ in 2..SHAPES {
        parts.retain(|points| !points.is_empty());
        parts.sort_by_cached_key(|points| bulk(points).to_bits());
        let Some(bulkiest) = parts.pop() else { break };
        let bounds = Bounds::around(bulkiest.iter().copied());
        let axis = bounds.size().max_position();
        let (low, high) = bulkiest.iter().partition(|at| at[axis] < bounds.centre()[axis]);
        parts.extend([low, high]);
    }
    parts.retain(|points| !points.is_empty());
    let mut shapes: Vec<Shape> = parts.iter().map(|points| ellipsoid_round(points, thinnest_m)).collect();
    shapes.extend(core(&shapes, piece));
    shapes
}

/// A shape for the hollow in the piece's middle, if it is walled in above and all round, so that no fish starts there.
fn core(shell: &[Shape], piece: &Piece) -> Option<Shape> {
    let (centre, step_m) = (piece.point(0.5 * Vec3::Y), THINNEST * piece.size.max_element());
    let to_wall_m = |way: Vec3| {
        let mut steps_m = (0..(1.0 / THINNEST) as u32).map(|step| step as f32 * step_m);
        steps_m.find(|&along_m| shell.iter().any(|shape| shape.contains(centre + way * along_m)))
    };
    let across_m = |way: Vec3| Some(to_wall_m(way)?.max(to_wall_m(-way)?));
    let radii = Vec3::new(across_m(Vec3::X)?, to_wall_m(Vec3::Y)?, across_m(Vec3::Z)?);
    (radii.min_element() > 0.0).then_some(Shape::Round { centre, radii: radii + step_m, stretch: 0.0 })
}

fn ellipsoid_round(points: &[Vec3], thinnest_m: f32) -> Shape {
    let bounds = Bounds::around(points.iter().copied());
    let (centre, half) = (bounds.centre(), bounds.size() / 2.0 + thinnest_m);
    let mut reaches: Vec<f32> = points.iter().map(|at| ((at - centre) / half).length()).collect();
    reaches.sort_by(f32::total_cmp);
    Shape::Round {
        centre,
        radii: half * reaches[(reaches.len() as f32 * HELD) as usize].max(1.0),
        stretch: 0.0,
    }
}
