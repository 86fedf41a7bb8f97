//! The living crust on the rocks, painted as one tiling picture. Its alpha is its height.

use glam::{Vec2, Vec3};
use models::body::Picture;
use models::habitat::Crust;
use models::noise::chance;
use models::ramp;

use crate::noise::{clouds, slopes};

/// For each of a crust's colours: how many colonies, how many heads to a colony, and a head's radius as a share
/// of the picture.
const PATCHES: [(u32, u32, f32); Crust::MAX_PATCHES] = [
    (30, 60, 0.008),
    (12, 50, 0.013),
    (16, 60, 0.006),
    (4, 30, 0.01),
    (3, 20, 0.006),
    (3, 60, 0.003),
    (22, 24, 0.002),
];

/// The colours; and a picture of the slope in red and green, with the height in blue.
pub(super) fn paint(crust: &Crust, side: usize) -> [Picture; 2] {
    let broad = clouds(side, &[(5, 0.4), (11, 0.3), (23, 0.2), (47, 0.1)], 1);
    let fine = clouds(side, &[(37, 0.35), (79, 0.35), (170, 0.3)], 2);
    let bare = |(&broad, &fine): (&f32, &f32)| {
        let stone = crust.base[0].to_vec3().lerp(crust.base[1].to_vec3(), ramp(0.35, 0.65, broad));
        (stone, 0.55 * broad + 0.25 * fine)
    };
    let mut texels: Vec<(Vec3, f32)> = broad.iter().zip(&fine).map(bare).collect();

    for (kind, (colour, (colonies, heads, radius))) in (0..).zip(crust.patches.iter().zip(PATCHES)) {
        for (colony, head) in (0..colonies).flat_map(|colony| (0..heads).map(move |head| (colony, head))) {
            let seed = (kind * 64 + colony) * 512;
            let dice = |n: u32| chance(seed + 8 + head * 4 + n);
            let spread = Vec2::from_angle(dice(0) * 6.3) * dice(1) * radius * 1.7 * (heads as f32).sqrt();
            let centre = (Vec2::new(chance(seed), chance(seed + 1)) + spread + 1.0) * side as f32;
            let reach = radius * side as f32 * (0.6 + 0.9 * dice(2));
            let colour = colour.to_vec3() * (0.7 + 0.3 * dice(3) + 0.2 * chance(seed + 2));
            let span = |middle: f32| (middle - 1.4 * reach) as usize..=(middle + 1.4 * reach) as usize + 1;
            for y in span(centre.y) {
                for x in span(centre.x) {
                    let i = (y & (side - 1)) * side + (x & (side - 1));
                    let out = Vec2::new(x as f32, y as f32).distance(centre) / reach + 1.4 * (fine[i] - 0.5);
                    let (texel, height) = &mut texels[i];
                    *texel = texel.lerp(colour, 0.85 * ramp(1.05, 0.75, out));
                    *height = height.max(0.55 * broad[i] + 0.2 * fine[i] + 0.17 * ramp(1.1, 0.0, out));
                }
            }
        }
    }
    let heights: Vec<f32> = texels.iter().map(|(_, height)| *height).collect();
    let slope_texel = |(slope, height): (Vec2, &f32)| {
        [0.5 + slope.x, 0.5 + slope.y, *height, 1.0].map(|share| (share * 255.0 + 0.5) as u8)
    };
    let slopes = slopes(&heights, side, side as f32 / 140.0).zip(&heights).flat_map(slope_texel).collect();
    let texel = |(i, (colour, height)): (usize, (Vec3, f32))| {
        // What stands proud of its surroundings catches the light, and the pits between are dark.
        let proud = 0.42 + 3.1 * (height - 0.55 * broad[i]);
        (colour * proud).extend(height).to_array().map(|share| (share * 255.0) as u8)
    };
    [texels.into_iter().enumerate().flat_map(texel).collect(), slopes]
        .map(|pixels| Picture { size: [side as u32; 2], pixels })
}
