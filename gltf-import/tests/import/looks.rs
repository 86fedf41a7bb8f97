//! The colour, opacity, relief and roughness that a point of a surface is left with.

use glam::Vec2;
use image::{Rgba, RgbaImage};
use models::body::{Asset, Picture};
use serde_json::{Value, json};

use crate::animals::guessed;
use crate::builder::Gltf;
use crate::{SQUARE, model, square, still};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];

/// Red and green, over blue and a white that is a little clear.
fn quarters() -> RgbaImage {
    RgbaImage::from_fn(16, 16, |x, y| {
        Rgba([RED, GREEN, BLUE, [255, 255, 255, 100]][(x / 8 + y / 8 * 2) as usize])
    })
}

/// A square whose first texture coordinates run from `from` to `to`, and whose second are mirrored in x.
fn painted(from: f32, to: f32, material: Value) -> Gltf {
    let mut file = square();
    file.texture(&quarters());
    let first = file.floats(&SQUARE.map(|[x, y, _]| [x, y].map(|share| from + share * (to - from))));
    let second = file.floats(&SQUARE.map(|[x, y, _]| [1.0 - x, y]));
    file.primitive()["attributes"] = json!({"POSITION": 0, "TEXCOORD_0": first, "TEXCOORD_1": second});
    file.primitive()["material"] = file.push("materials", material).into();
    file
}

fn coloured_by(texture: Value) -> Value {
    json!({"pbrMetallicRoughness": {"baseColorTexture": texture}})
}

/// The pixel at a point of a square whose corners have these places in a picture.
fn pixel_at(picture: &Picture, places: impl Fn(usize) -> [f32; 2], [x, y]: [f32; 2]) -> [u8; 4] {
    let [origin, right, top] = [0, 1, 2].map(|corner| Vec2::from(places(corner)));
    let place = origin + x * (right - origin) + y * (top - origin);
    let [x, y] = [0, 1].map(|axis| (place[axis] * picture.size[axis] as f32) as usize);
    picture.pixels.as_chunks().0[y * picture.size[0] as usize + x]
}

fn colour_at(asset: &Asset, point: [f32; 2]) -> [u8; 4] {
    pixel_at(&asset.skin, |corner| asset.mesh.as_ref().unwrap().vertices[corner].place, point)
}

/// The colours of `N` equal stretches along the square's lower edge.
fn row<const N: usize>(file: &Gltf) -> [[u8; 4]; N] {
    let asset = still(file);
    std::array::from_fn(|nth| colour_at(&asset, [(nth as f32 + 0.5) / N as f32, 0.05]))
}

#[test]
fn a_picture_repeats_mirrors_or_stops_as_its_sampler_says() {
    for (wrap, expected) in [
        (10497, [RED, GREEN, RED, GREEN]),
        (33648, [RED, GREEN, GREEN, RED]),
        (33071, [RED, GREEN, GREEN, GREEN]),
    ] {
        let mut file = painted(0.0, 2.0, coloured_by(json!({"index": 0})));
        file.json["textures"][0]["sampler"] = file.push("samplers", json!({"wrapS": wrap})).into();
        assert_eq!(row(&file), expected, "{wrap}");
    }
    assert_eq!(row(&painted(-41.0, -39.0, coloured_by(json!({"index": 0})))), [RED, GREEN, RED, GREEN]);
    let countless = still(&painted(0.0, 50_000.0, coloured_by(json!({"index": 0}))));
    assert!(countless.skin.pixels.len() < 20 << 20);
    assert!(model(&countless).report.left_out[0].contains("span 50000 copies"));
}

#[test]
fn a_picture_is_laid_by_the_coordinates_and_the_transform_that_it_names() {
    let moved = |transform: Value| json!({"index": 0, "extensions": {"KHR_texture_transform": transform}});
    for (texture, expected) in [
        (json!({"index": 0, "texCoord": 1}), [GREEN, RED]),
        (moved(json!({"texCoord": 1})), [GREEN, RED]),
        (moved(json!({"offset": [0, 0.5], "scale": [0.5, 0.5]})), [BLUE, BLUE]),
        (moved(json!({"rotation": std::f32::consts::FRAC_PI_2})), [BLUE, RED]),
    ] {
        assert_eq!(row(&painted(0.0, 1.0, coloured_by(texture.clone()))), expected, "{texture}");
    }
}

#[test]
fn webp_pictures_and_diffuse_colours_are_read() {
    let mut file = painted(0.0, 1.0, coloured_by(json!({"index": 1})));
    file.webp_texture(&quarters());
    assert_eq!(row(&file), [RED, GREEN]);
    let glossy = json!({"diffuseTexture": {"index": 0}, "diffuseFactor": [0, 1, 1, 1]});
    let file = painted(0.0, 1.0, json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": glossy}}));
    assert_eq!(row(&file), [[0, 0, 0, 255], GREEN]);
}

#[test]
fn alpha_is_ignored_cut_off_or_blended() {
    for (mode, cutoff, alpha) in
        [("OPAQUE", 0.5, 255), ("MASK", 0.5, 0), ("MASK", 0.3, 255), ("BLEND", 0.5, 100)]
    {
        let mut material = coloured_by(json!({"index": 0}));
        (material["alphaMode"], material["alphaCutoff"]) = (mode.into(), cutoff.into());
        let asset = guessed(&painted(0.0, 1.0, material));
        assert_eq!(colour_at(&asset, [0.75, 0.75])[3], alpha, "{mode} at {cutoff}");
        assert_eq!(model(&asset).first_sheer_vertex, if mode == "OPAQUE" { 4 } else { 0 });
    }
}

#[test]
fn each_primitive_has_its_own_material_and_vertex_colours_and_the_sheer_come_last() {
    let sheer_blue = json!({"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 1, 1]}});
    let mut file = painted(0.0, 1.0, sheer_blue);
    let colours = file.accessor(5121, &[RED, GREEN, BLUE, [56, 56, 56, 0]]);
    file.json["accessors"][colours]["normalized"] = true.into();
    file.add_primitive(json!({"attributes": {"POSITION": 0, "COLOR_0": colours}, "indices": 1}));
    let asset = guessed(&file);
    let colours: Vec<_> = model(&asset).paints.iter().map(|paint| paint.colour).collect();
    assert_eq!(colours, [RED, GREEN, BLUE, [128, 128, 128, 255], WHITE, WHITE, WHITE, WHITE]);
    assert_eq!(colour_at(&asset, [0.5, 0.5]), WHITE);
    assert_eq!(
        pixel_at(&asset.skin, |corner| asset.mesh.as_ref().unwrap().vertices[4 + corner].place, [0.5; 2]),
        BLUE
    );
    assert_eq!(model(&asset).first_sheer_vertex, 4);
}

#[test]
fn normal_and_roughness_maps_have_coordinates_of_their_own() {
    let material = json!({
        "normalTexture": {"index": 0, "texCoord": 1, "scale": 0.5},
        "pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 0}, "roughnessFactor": 0.25},
    });
    let asset = guessed(&painted(0.0, 1.0, material));
    let (model, point) = (model(&asset), [0.25; 2]);
    let normal =
        pixel_at(model.normal_map.as_ref().unwrap(), |corner| model.paints[corner].normal_place, point);
    let roughness =
        pixel_at(model.roughness_map.as_ref().unwrap(), |corner| model.paints[corner].roughness_place, point);
    assert_eq!((normal, roughness, model.paints[0].roughness), ([64, 191, 0, 255], RED, 0.25));
}

#[test]
fn what_is_left_out_is_named() {
    let material =
        json!({"emissiveFactor": [1, 0, 0], "occlusionTexture": {"index": 0}, "normalTexture": {"index": 1}});
    let mut file = painted(0.0, 1.0, material);
    let lost = file.push("images", json!({"uri": "bumps.png"}));
    file.push("textures", json!({"source": lost}));
    file.push("extensionsRequired", json!("KHR_materials_sheen"));
    file.push("scenes", json!({}));
    let left_out = model(&guessed(&file)).report.left_out.join("\n");
    for named in [
        "give off",
        "occlusion",
        "normal maps, since it names `bumps.png`",
        "KHR_materials_sheen",
        "other scenes",
    ] {
        assert!(left_out.contains(named), "{left_out}");
    }
}

#[test]
fn scenery_is_opaque_wherever_it_shows_and_says_what_it_leaves_out() {
    let mut material = coloured_by(json!({"index": 0}));
    (material["alphaMode"], material["normalTexture"]) = ("BLEND".into(), json!({"index": 0}));
    let asset = still(&painted(0.0, 1.0, material));
    assert_eq!((colour_at(&asset, [0.75, 0.75]), &model(&asset).normal_map), (WHITE, &None));
    let left_out = model(&asset).report.left_out.join("\n");
    assert!(left_out.contains("blended transparency") && left_out.contains("normal and rough"), "{left_out}");
}
