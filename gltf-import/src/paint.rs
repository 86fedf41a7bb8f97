//! A model's pictures, and each vertex's colour and places in them.

use glam::{Vec2, Vec3};
use models::body::{Picture, VertexPaint};

use crate::atlas::{self, MapKind};
use crate::file::GltfFile;
use crate::geometry::Geometry;
use crate::materials::{COLOUR_MAP, Material, NORMAL_MAP, ROUGHNESS_MAP};

/// Each has room for one square picture and its gutter: of 2,048 pixels a side, of 1,448, and of 1,024.
const COLOUR: MapKind = MapKind { map: COLOUR_MAP, max_pixels: 4_400_000, plain: [255; 4], adjust: tint };
const NORMALS: MapKind =
    MapKind { map: NORMAL_MAP, max_pixels: 2_200_000, plain: [128, 128, 255, 255], adjust: scale_relief };
const ROUGHNESS: MapKind =
    MapKind { map: ROUGHNESS_MAP, max_pixels: 1_100_000, plain: [255; 4], adjust: |_, _| {} };

pub(crate) struct Painted {
    pub skin: Picture,
    /// Each vertex's texture coordinates in the skin.
    pub places: Vec<Vec2>,
    pub paints: Vec<VertexPaint>,
    pub normal_map: Option<Picture>,
    pub roughness_map: Option<Picture>,
}

pub(crate) fn paint(file: &GltfFile, geometry: &Geometry) -> Result<Painted, String> {
    let if_used = |kind: &MapKind, name: &str| {
        let is_used = geometry.materials.iter().any(|material| material.maps[kind.map].is_some());
        let leave_out = |cause| file.leave_out(format!("its {name} maps, since {cause}"));
        is_used.then(|| atlas::build(kind, file, geometry).map_err(leave_out).ok()).flatten().unzip()
    };
    let (skin, places) = atlas::build(&COLOUR, file, geometry)?;
    let ((normal_map, normal_places), (roughness_map, roughness_places)) =
        (if_used(&NORMALS, "normal"), if_used(&ROUGHNESS, "roughness"));
    let paints = geometry.vertices().enumerate().map(|(nth, (part, vertex))| {
        let (material, colour) = (&geometry.materials[part.material], part.colour(vertex));
        let place =
            |places: &Option<Vec<Vec2>>| places.as_ref().map_or([0.0; 2], |places| places[nth].into());
        let colour = encoded(colour.truncate()).extend(material.alpha.opacity(colour.w));
        VertexPaint {
            colour: (colour * 255.0).round().as_u8vec4().into(),
            roughness: material.roughness,
            normal_place: place(&normal_places),
            roughness_place: place(&roughness_places),
        }
    });
    Ok(Painted { skin, places, paints: paints.collect(), normal_map, roughness_map })
}

/// From linear light to what a picture holds.
fn encoded(linear: Vec3) -> Vec3 {
    linear.map(|channel| libm::powf(channel, 1.0 / 2.2))
}

fn tint(material: &Material, pixels: &mut [[u8; 4]]) {
    let tint = encoded(material.colour.truncate()).to_array();
    for [colour @ .., alpha] in pixels {
        colour.iter_mut().zip(tint).for_each(|(channel, tint)| *channel = (f32::from(*channel) * tint) as u8);
        *alpha =
            (255.0 * material.alpha.opacity(f32::from(*alpha) / 255.0 * material.colour.w)).round() as u8;
    }
}

fn scale_relief(material: &Material, pixels: &mut [[u8; 4]]) {
    for [tilt @ .., _, _] in pixels {
        *tilt = tilt.map(|channel| ((f32::from(channel) - 127.5) * material.relief + 128.0) as u8);
    }
}
