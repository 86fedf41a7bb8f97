//! Side-on pictures of kelp plants, for the cards that stand in for them.

use glam::{Vec2, Vec3};
use models::body::Picture;
use models::habitat::SceneryKind;
use models::triangles::each_pixel_in;

use super::plants::{self, PLANT_LENGTH_M, PlantVertex};

/// They stand side by side in one picture, feet at the first row.
const PORTRAITS: usize = 2;
/// A card costs by its area, so its blades do not stand out as far as the plant's.
const NARROWED: Vec3 = Vec3::new(0.72, 1.0, 1.0);
const LEFT_M: f32 = -0.27;
const WIDTH_M: f32 = 0.72;
const HEIGHT_M: f32 = PLANT_LENGTH_M * 1.03;

/// The `portrait_frame` of `kelp_cards.glsl`.
pub(crate) const PORTRAIT_FRAME: Vec3 = Vec3::new(LEFT_M, WIDTH_M, HEIGHT_M / PLANT_LENGTH_M);

/// Red is how much light comes through, and alpha the cover. Each portrait is a quarter as wide as high.
pub(super) fn paint(kind: &SceneryKind, height: usize) -> Picture {
    let each = height / 4;
    let width = each * PORTRAITS;
    let (mut texels, mut depths) = (vec![[0_u8; 4]; width * height], vec![f32::MIN; width * height]);
    for n in 0..PORTRAITS {
        let plant = plants::mesh(kind, n as u32, 5);
        let project = |vertex: &PlantVertex| {
            let at = Vec3::from(vertex.root) * Vec3::new(1.0, PLANT_LENGTH_M, 1.0)
                + Vec3::from(vertex.reach) * NARROWED;
            let x = ((at.x - LEFT_M) / WIDTH_M).clamp(0.02, 0.98) + n as f32;
            let [along, _, tone, open] = vertex.place;
            let glow =
                (0.25 + 0.75 * tone * tone) * (0.15 + 0.85 * open) * (0.3 + 0.7 * (along * 3.0).min(1.0));
            (Vec2::new(x * each as f32, at.y / HEIGHT_M * height as f32), Vec2::new(at.z, glow))
        };
        let corners: Vec<_> = plant.vertices.iter().map(project).collect();
        for triangle in plant.indices.as_chunks::<3>().0 {
            let [(a, at_a), (b, at_b), (c, at_c)] = triangle.map(|index| corners[index as usize]);
            each_pixel_in([a, b, c], [width, height], |index, shares| {
                let [depth, glow] = (at_a * shares.x + at_b * shares.y + at_c * shares.z).into();
                if depth > depths[index] {
                    (depths[index], texels[index]) = (depth, [(glow * 255.0) as u8, 0, 0, 255]);
                }
            });
        }
    }
    Picture { size: [width as u32, height as u32], pixels: texels.into_flattened() }
}
