//! Work on lists of triangles that several kinds of mesh share.

use glam::{Vec2, Vec3};

/// Two triangles for each square of a grid whose vertices are listed row by row, from the index `first`.
pub fn grid_indices(first: usize, rows: usize, columns: usize) -> impl Iterator<Item = u32> {
    let stride = columns + 1;
    let corners =
        (0..rows).flat_map(move |row| (0..columns).map(move |column| first + row * stride + column));
    corners.flat_map(move |corner| [0, 1, stride, 1, stride + 1, stride].map(|step| (corner + step) as u32))
}

/// For each vertex, the lowest index of all that triangles join it to. `twins` has, for each vertex, its own
/// index or that of an earlier vertex to which it is joined already.
pub fn islands(twins: impl Iterator<Item = u32>, indices: &[u32]) -> Vec<u32> {
    fn root(parents: &mut [u32], mut vertex: u32) -> u32 {
        while parents[vertex as usize] != vertex {
            parents[vertex as usize] = parents[parents[vertex as usize] as usize];
            vertex = parents[vertex as usize];
        }
        vertex
    }
    let mut parents: Vec<u32> = twins.collect();
    for triangle in indices.as_chunks::<3>().0 {
        let roots = triangle.map(|vertex| root(&mut parents, vertex));
        roots.iter().for_each(|&root| parents[root as usize] = roots[0].min(roots[1]).min(roots[2]));
    }
    (0..parents.len() as u32).map(|vertex| root(&mut parents, vertex)).collect()
}

/// Calls `visit` with the index of each pixel of a picture that is in a triangle, and the share that each corner
/// has in it.
pub fn each_pixel_in([a, b, c]: [Vec2; 3], size: [usize; 2], mut visit: impl FnMut(usize, Vec3)) {
    let area = (b - a).perp_dot(c - a);
    if area.abs() < 1e-6 {
        return;
    }
    let (low, high) =
        (a.min(b).min(c).as_usizevec2(), (a.max(b).max(c) + 1.0).as_usizevec2().min(size.into()));
    for y in low.y..high.y {
        for x in low.x..high.x {
            let [a, b, c] = [a, b, c].map(|corner| corner - (Vec2::new(x as f32, y as f32) + 0.5));
            let shares = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
            if shares.min_element() > -1e-4 {
                visit(y * size[0] + x, shares);
            }
        }
    }
}
