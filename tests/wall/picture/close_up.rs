//! The detail of a painted skin, at the density of a 4K panel's pixels.

use exhibit_config::Quality;
use glam::Vec3;
use image::RgbImage;

use super::Studio;
use crate::seams::difference;

/// 2,667 pixels to a metre, as on a panel of 65 inches. Each species differs from the first in one kind of detail.
const WALL: &str = "
wall:
  eye: [0, 1.3, 1]
  panels: [{name: a, lower_left: [-0.12, 1.255, 0], upper_left: [-0.12, 1.345, 0], upper_right: [0.12, 1.345, 0], pixels: [640, 240]}]
population: {}
species:
  - {name: whole, body: {length: 0.22}}
  - {name: scaleless, body: {length: 0.22, skin: {scale_size: 0.002}}}
  - {name: dry, body: {length: 0.22, skin: {wetness: 0}}}
  - {name: pearly, body: {length: 0.22, skin: {iridescence: 1}}}
  - {name: rayless, body: {length: 0.22, skin: {fin_rays: 0}}}";

#[test]
fn each_kind_of_detail_shows_from_near_and_none_from_afar_or_at_low_quality() {
    let mut studio = Studio::new(WALL);
    let mut differences = |quality, depth_m: f32, kinds: &[&str]| -> Vec<f64> {
        studio.quality = quality;
        let mut of =
            |name| -> RgbImage { studio.picture(&[studio.pose(name, Vec3::new(0.0, 1.3, -depth_m))]) };
        let whole = of("whole");
        kinds.iter().map(|name| difference(&whole, &of(name))).collect()
    };
    let all = ["scaleless", "dry", "pearly", "rayless"];
    let near = differences(Quality::Medium, 0.05, &all);
    assert!(near.iter().all(|&share| share > 0.002), "{near:?}");
    // A scale is then about two pixels long.
    assert_eq!(differences(Quality::Medium, 3.3, &["scaleless", "rayless"]), [0.0; 2]);
    assert_eq!(differences(Quality::Low, 0.05, &all), [0.0; 4]);
}
