//! How a glTF model is drawn: its stroke, its shadow, its colours and its maps.

use exhibit_config::Quality;
use glam::Vec3;
use image::{Rgba, RgbaImage, imageops};
use models::Pose;
use serde_json::{Value, json};

use super::Studio;
use crate::gltf_builder::{Gltf, skinned_fish};
use crate::harness::TestFolder;
use crate::seams::difference;

const ONE: &str = "columns: 1, rows: 1, panel_size: [3.6, 1.6], pixels: [480, 214]";
const HALVES: &str = "columns: 2, rows: 1, panel_size: [1.8, 1.6], pixels: [240, 214]";

/// An exhibit in which each model is a matt species, 1.6 m long.
fn studio(grid: &str, models: &[(&str, &Gltf)]) -> Studio {
    let folder = TestFolder::new();
    let species = |(name, model): &(&str, &Gltf)| {
        folder.write(name, model.glb());
        let body = json!({"length": 1.6, "variety": 0, "mesh": folder.path(name), "mesh_forward": "z", "skin": {"shine": 0}});
        json!({"name": name, "body": body, "swim": {"speed": 0.5, "max_speed": 1}})
    };
    let species = Value::from_iter(models.iter().map(species));
    Studio::new(&format!(
        "wall: {{eye: [0, 1.3, 2.8], grid: {{{grid}}}}}\nspecies: {species}\npopulation: {{}}\n\
         optics: {{sun: {{bearing: -90, elevation: 85}}, waves: {{strength: 0}}}}"
    ))
}

#[test]
fn a_models_own_stroke_follows_its_phase_and_effort_and_its_shadow_follows_that() {
    // A painted body's tail would beat sideways. That of `nodder` beats up and down.
    let (nodder, wagger) =
        (skinned_fish(16, &[("Swim", Vec3::X, 2)]), skinned_fish(16, &[("Swim", Vec3::Y, 1)]));
    let models = [("nodder", &nodder), ("wagger", &wagger)];
    let (mut studio, at) = (studio(ONE, &models), Vec3::new(0.0, 1.0, -1.5));
    for quality in [Quality::Low, Quality::High] {
        studio.quality = quality;
        let mut tail_row = |stroke, effort| {
            let picture = studio.picture(&[Pose { stroke, effort, ..studio.pose("nodder", at) }]);
            let is_green = |[red, green, blue]: [u8; 3]| green / 2 > red.max(blue);
            let tail = picture.enumerate_pixels().filter(|(x, _, pixel)| *x < 190 && is_green(pixel.0));
            let rows: Vec<f32> = tail.map(|(_, y, _)| y as f32).collect();
            rows.iter().sum::<f32>() / rows.len() as f32
        };
        let [cruising, idling] = [0.5, 0.0].map(|effort| tail_row(0.75, effort) - tail_row(0.25, effort));
        assert!(
            cruising > 25.0 && (0.3..0.7).contains(&(idling / cruising)),
            "{quality:?}: {cruising}, {idling}"
        );
    }

    let (empty, swung) =
        (studio.picture(&[]), |studio: &Studio, stroke| Pose { stroke, ..studio.pose("wagger", at) });
    let [near, far] = [0.25, 0.75].map(|stroke| studio.picture(&[swung(&studio, stroke)]));
    let [beyond, before] = [-0.2, 0.2].map(|z| studio.down_the_sunray(at + Vec3::new(-0.55, 0.0, z), 0.0));
    let darker_at = |point| studio.kept(&empty, &near, point, 1) - studio.kept(&empty, &far, point, 1);
    assert!(
        darker_at(beyond) > 0.01 && darker_at(before) < -0.01,
        "{} {}",
        darker_at(beyond),
        darker_at(before)
    );

    let mut halves = self::studio(HALVES, &models);
    let (panels, mut stitched) = (halves.panels(&[swung(&halves, 0.25)]), empty);
    panels.iter().zip([0, 240]).for_each(|(panel, x)| imageops::replace(&mut stitched, panel, x, 0));
    assert!(difference(&stitched, &near) < 0.001);
}

/// An upright square that shows its face to the visitors while it swims to the right. Its picture is upright.
fn board(material: Value, picture: [u8; 4]) -> Gltf {
    let (mut file, corners) = (Gltf::new(), [[0.0, 1.0], [1.0, 1.0], [0.0, 0.0], [1.0, 0.0]]);
    file.texture(&RgbaImage::from_pixel(4, 4, Rgba(picture)));
    let attributes = json!({"POSITION": file.floats(&corners.map(|[u, v]| [0.0, -0.5 * v, u])), "TEXCOORD_0": file.floats(&corners)});
    let material = file.push("materials", material);
    file.add_primitive(json!({"attributes": attributes, "mode": 5, "material": material}));
    file
}

#[test]
fn vertex_colours_cut_outs_and_normal_and_roughness_maps_show() {
    let (up, down) = ([128, 180, 244, 255], [128, 40, 220, 255]);
    let mut red = board(json!({}), up);
    red.primitive()["attributes"]["COLOR_0"] = red.floats(&[[1.0, 0.0, 0.0]; 4]).into();
    let cut = json!({"alphaMode": "MASK", "alphaCutoff": 0.8, "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}});
    let bumpy = json!({"normalTexture": {"index": 0}});
    // It is black, and tilted to mirror the room's light.
    let glossy = |roughness: u8| {
        let surface = json!({"baseColorFactor": [0, 0, 0, 1], "metallicRoughnessTexture": {"index": 1}});
        let mut file = board(json!({"normalTexture": {"index": 0}, "pbrMetallicRoughness": surface}), up);
        file.texture(&RgbaImage::from_pixel(4, 4, Rgba([0, roughness, 0, 255])));
        file
    };
    let models = [
        ("red", &red),
        ("cut", &board(cut, [255, 0, 0, 180])),
        ("up", &board(bumpy.clone(), up)),
        ("down", &board(bumpy, down)),
        ("smooth", &glossy(60)),
        ("rough", &glossy(255)),
    ];
    let (mut studio, at) = (studio(ONE, &models), Vec3::new(0.0, 1.3, -0.3));
    let [red, cut, up, down, smooth, rough] = models.map(|(name, _)| {
        let picture = studio.picture(&[studio.pose(name, at)]);
        studio.colour_at(&picture, at, 20)
    });
    let empty = studio.picture(&[]);
    assert!(red.x > 1.5 * red.y && cut.distance(studio.colour_at(&empty, at, 20)) < 2.0, "{red} {cut}");
    assert!(up.y > 1.15 * down.y && smooth.y > rough.y + 15.0, "{up} {down} {smooth} {rough}");
}
