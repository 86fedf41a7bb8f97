//! Builds glTF files for tests, and one fish that uses most of the format.

// Each of the test programs that share this uses a part of it.
#![allow(dead_code)]

use std::f32::consts::TAU;

use glam::{Mat4, Quat, Vec3};
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

pub const FLOAT: u32 = 5126;

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub data: Vec<u8>,
}

impl Gltf {
    /// One node, which shows a mesh that has no primitives yet.
    pub fn new() -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "meshes": [{"primitives": []}],
        });
        Self { json, data: Vec::new() }
    }

    /// Adds to one of the file's lists, and returns the index.
    pub fn push(&mut self, list: &str, entry: Value) -> usize {
        let list =
            self.json.as_object_mut().unwrap().entry(list).or_insert(json!([])).as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let offset = self.data.len();
        self.data.extend(bytes);
        self.data.resize(self.data.len().next_multiple_of(4), 0);
        self.push("bufferViews", json!({"buffer": 0, "byteOffset": offset, "byteLength": bytes.len()}))
    }

    pub fn accessor<T: bytemuck::Pod, const N: usize>(
        &mut self,
        component: u32,
        records: &[[T; N]],
    ) -> usize {
        let view = self.view(bytemuck::cast_slice(records.as_flattened()));
        let kind = if N == 16 { "MAT4" } else { ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1] };
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component, "count": records.len(), "type": kind}),
        )
    }

    pub fn floats<const N: usize>(&mut self, records: &[[f32; N]]) -> usize {
        self.accessor(FLOAT, records)
    }

    pub fn indices(&mut self, indices: &[u32]) -> usize {
        self.accessor::<u32, 1>(5125, indices.as_chunks().0)
    }

    pub fn add_primitive(&mut self, primitive: Value) {
        self.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(primitive);
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// Adds a picture and a texture of it, and returns the texture's index.
    pub fn texture(&mut self, picture: &RgbaImage) -> usize {
        let view = self.view(&png(picture));
        let image = self.push("images", json!({"bufferView": view, "mimeType": "image/png"}));
        self.push("textures", json!({"source": image}))
    }

    pub fn webp_texture(&mut self, picture: &RgbaImage) -> usize {
        let (mut bytes, (width, height)) = (Vec::new(), picture.dimensions());
        image_webp::WebPEncoder::new(&mut bytes)
            .encode(picture, width, height, image_webp::ColorType::Rgba8)
            .unwrap();
        let view = self.view(&bytes);
        let image = self.push("images", json!({"bufferView": view, "mimeType": "image/webp"}));
        self.push("extensionsRequired", json!("EXT_texture_webp"));
        self.push("textures", json!({"extensions": {"EXT_texture_webp": {"source": image}}}))
    }

    /// Stores an accessor's view anew, with meshopt's compression.
    pub fn compress(&mut self, accessor: usize, packed: &[u8], stride: usize, mode: &str) {
        let (offset, count) = (self.data.len(), self.json["accessors"][accessor]["count"].clone());
        self.view(packed);
        let extension = json!({"buffer": 0, "byteOffset": offset, "byteLength": packed.len(), "byteStride": stride, "count": count, "mode": mode});
        let view =
            json!({"buffer": 1, "byteLength": 1, "extensions": {"EXT_meshopt_compression": extension}});
        self.json["accessors"][accessor]["bufferView"] = self.push("bufferViews", view).into();
        self.push("extensionsRequired", json!("EXT_meshopt_compression"));
    }

    /// As a `.gltf` file whose data is at a URI.
    pub fn text(&self, uri: &str) -> Vec<u8> {
        self.with_buffer(json!({"uri": uri, "byteLength": self.data.len()}))
    }

    fn with_buffer(&self, buffer: Value) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([buffer]);
        json.to_string().into()
    }

    pub fn glb(&self) -> Vec<u8> {
        glb(&self.with_buffer(json!({"byteLength": self.data.len()})), &self.data)
    }
}

pub fn glb(json: &[u8], data: &[u8]) -> Vec<u8> {
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let header = [*b"glTF", length(2), length(28 + json.len() + data.len())];
    [header.as_flattened(), &length(json.len()), b"JSON", json, &length(data.len()), b"BIN\0", data].concat()
}

pub fn png(picture: &RgbaImage) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A fish 2 m long that faces +z, with a red head and a green tail fin. It has about `2 * rings * rings` triangles.
pub fn fish(rings: u32) -> Gltf {
    let (mut points, mut places, mut weights, mut indices) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (ring, spoke) in (0..=rings).flat_map(|ring| (0..=rings).map(move |spoke| (ring, spoke))) {
        let (aft, (sin, cos)) = (ring as f32 / rings as f32, (TAU * spoke as f32 / rings as f32).sin_cos());
        let girth = (TAU / 2.0 * (aft / 0.85).min(1.0).powf(0.7)).sin().max(0.0);
        let height = 0.05 + 0.25 * girth + 1.8 * (aft - 0.85).max(0.0);
        points.push([(0.005 + 0.15 * girth) * sin, height * cos, 1.0 - 2.0 * aft]);
        places.push([aft, spoke as f32 / rings as f32]);
        let behind = (2.0 * aft - 1.0).max(0.0);
        weights.push([1.0 - behind, behind, 0.0, 0.0]);
        if ring < rings && spoke < rings {
            indices.extend(
                [0, 1, rings + 1, 1, rings + 2, rings + 1].map(|step| ring * (rings + 1) + spoke + step),
            );
        }
    }
    let mut fish = Gltf::new();
    let skin = fish.texture(&RgbaImage::from_fn(16, 2, |x, _| {
        Rgba(if x < 8 { [255, 0, 0, 255] } else { [0, 255, 0, 255] })
    }));
    let sampler = fish.push("samplers", json!({"wrapS": 33071}));
    fish.json["textures"][skin]["sampler"] = sampler.into();
    fish.push("materials", json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": skin}}}));
    let attributes = json!({
        "POSITION": fish.floats(&points), "TEXCOORD_0": fish.floats(&places), "WEIGHTS_0": fish.floats(&weights),
        "JOINTS_0": fish.accessor(5121, &vec![[0_u8, 1, 0, 0]; points.len()]),
    });
    let indices = fish.indices(&indices);
    fish.add_primitive(json!({"attributes": attributes, "indices": indices, "material": 0}));
    fish
}

/// That fish on two joints, which are nodes 1 and 2. In each of its animations the hind one swings `beats` times
/// about an axis.
pub fn skinned_fish(rings: u32, animations: &[(&str, Vec3, u32)]) -> Gltf {
    let mut fish = fish(rings);
    let matrices = fish.floats(&[Mat4::IDENTITY.to_cols_array(); 2]);
    fish.json["nodes"] = json!([{"mesh": 0, "skin": 0}, {"children": [2]}, {}]);
    fish.json["scenes"][0]["nodes"] = json!([0, 1]);
    fish.push("skins", json!({"joints": [1, 2], "inverseBindMatrices": matrices}));
    for &(name, axis, beats) in animations {
        let times: Vec<_> = (0..=8 * beats).map(|key| [key as f32 / 8.0]).collect();
        let swing = |[time]: &[f32; 1]| Quat::from_axis_angle(axis, 0.5 * (TAU * time).sin()).to_array();
        let sampler = json!({"input": fish.floats(&times), "output": fish.floats(&Vec::from_iter(times.iter().map(swing)))});
        let channel = json!({"sampler": 0, "target": {"node": 2, "path": "rotation"}});
        fish.push("animations", json!({"name": name, "samplers": [sampler], "channels": [channel]}));
    }
    fish
}
