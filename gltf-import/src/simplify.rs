//! Fewer triangles, on the same vertices.

use glam::{Vec2, Vec3};
use meshopt::{SimplifyOptions, SimplifyVertex, VertexDataAdapter};

use crate::geometry::{Geometry, Shape};

/// A model with more is simplified.
pub const MAX_DRAWN_TRIANGLES: usize = 50_000;
/// How much a change to a vertex's normal and to its colour count, against one to its point.
const WEIGHTS: [f32; 6] = [0.2, 0.2, 0.2, 0.5, 0.5, 0.5];

/// The indices of at most this many triangles, with the sheer ones last. `places` has each vertex's texture
/// coordinates, whose seams are kept unless that leaves too many.
pub(crate) fn to_at_most(triangles: usize, geometry: &Geometry, shape: &Shape, places: &[Vec2]) -> Vec<u32> {
    let (all, most) = (&geometry.indices, 3 * triangles);
    if all.len() <= most {
        return all.clone();
    }
    let points = VertexDataAdapter::new(bytemuck::cast_slice(&shape.points), size_of::<Vec3>(), 0)
        .expect("the bytes are whole points");
    let attributes: Vec<[Vec3; 2]> = geometry
        .vertices()
        .zip(&shape.normals)
        .map(|((part, i), &normal)| [normal, part.colour(i).truncate()])
        .collect();
    let looks: Vec<_> =
        geometry.vertices().zip(places).map(|((part, _), place)| (part.material, place)).collect();
    let first_at_point = meshopt::generate_position_remap(&points);
    let seam = |(look, &first): (_, &u32)| {
        if look == &looks[first as usize] { SimplifyVertex::None } else { SimplifyVertex::Protect }
    };
    let seams: Vec<_> = looks.iter().zip(&first_at_point).map(seam).collect();

    let mut fewer = meshopt::simplify_with_attributes_and_locks(
        all,
        &points,
        bytemuck::cast_slice(&attributes),
        &WEIGHTS,
        size_of::<[Vec3; 2]>(),
        &seams,
        most,
        f32::MAX,
        SimplifyOptions::Permissive,
        None,
    );
    if fewer.len() > most || fewer.is_empty() {
        fewer = meshopt::simplify_sloppy(all, &points, most, 1.0, None);
    }
    // Only a heap of separate specks collapses to nothing, and some of those will do.
    let mut fewer: Vec<[u32; 3]> = match fewer.as_chunks().0 {
        [] => all.as_chunks().0.iter().step_by(all.len().div_ceil(most)).copied().collect(),
        some => some.to_vec(),
    };
    let first_sheer = geometry.first_sheer_vertex();
    fewer.sort_by_key(|triangle| triangle.iter().any(|&index| index >= first_sheer));
    fewer.into_flattened()
}
