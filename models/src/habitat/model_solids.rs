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

fn box_round(points: impl Iterator<Item = Vec3>) -> Bounds {
    let nothing = Bounds { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };
    points.fold(nothing, |all, at| all.union(&Bounds { min: at, max: at }))
}

/// The middle of a model's underside, and what it is divided by from there to fill a piece's unit box.
pub fn unit_box(mesh: &Mesh) -> (Vec3, Vec3) {
    let bounds = box_round(mesh.vertices.iter().map(|vertex| vertex.point.into()));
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

/// Cuts the surface again and again, wherever that leaves the least water inside the parts' boxes.
pub(super) fn shapes(mesh: &Mesh, piece: &Piece) -> Vec<Shape> {
    let thinnest_m = THINNEST * piece.size.max_element();
    let mut parts = vec![samples(mesh, piece)];
    parts.retain(|points| !points.is_empty());
    let mut cuts: Vec<_> = parts.iter().map(|points| best_cut(points, thinnest_m)).collect();
    while parts.len() < SHAPES
        && let Some(best) = (0..parts.len()).max_by(|&a, &b| cuts[a].gain.total_cmp(&cuts[b].gain))
        && cuts[best].gain > 0.0
    {
        let Cut { axis, at_m, .. } = cuts.swap_remove(best);
        let halves: (Vec<Vec3>, Vec<Vec3>) = parts.swap_remove(best).iter().partition(|at| at[axis] < at_m);
        for half in [halves.0, halves.1] {
            cuts.push(best_cut(&half, thinnest_m));
            parts.push(half);
        }
    }
    parts.iter().map(|points| ellipsoid_round(points, thinnest_m)).collect()
}

#[derive(Default)]
struct Cut {
    gain: f32,
    axis: usize,
    at_m: f32,
}

fn best_cut(points: &[Vec3], thinnest_m: f32) -> Cut {
    // An ellipsoid round a long box juts far past its ends, so length counts against a part as well as volume.
    let cost = |bounds: Bounds| {
        (bounds.size() + thinnest_m).element_product() + 0.02 * bounds.size().max_element().powi(3)
    };
    let (whole, mut best) = (box_round(points.iter().copied()), Cut::default());
    for (axis, eighth) in (0..3).flat_map(|axis| (1..8).map(move |eighth| (axis, eighth as f32))) {
        let at_m = whole.min[axis] + whole.size()[axis] * eighth / 8.0;
        let side = |low: bool| box_round(points.iter().copied().filter(|at| (at[axis] < at_m) == low));
        let (low, high) = (side(true), side(false));
        let gain = cost(whole) - cost(low) - cost(high);
        if low.min.is_finite() && high.min.is_finite() && gain > best.gain {
            best = Cut { gain, axis, at_m };
        }
    }
    best
}

fn ellipsoid_round(points: &[Vec3], thinnest_m: f32) -> Shape {
    let bounds = box_round(points.iter().copied());
    let (centre, half) = (bounds.centre(), bounds.size() / 2.0 + thinnest_m);
    let mut reaches: Vec<f32> = points.iter().map(|at| ((at - centre) / half).length()).collect();
    reaches.sort_by(f32::total_cmp);
    Shape::Round {
        centre,
        radii: half * reaches[(reaches.len() as f32 * HELD) as usize].max(1.0),
        stretch: 0.0,
    }
}
