//! Where a file's vertices end up, however they are stored.

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{Mat4, Vec3};
use gltf_import::{MAX_DRAWN_TRIANGLES, Source};
use models::body::Axis;
use serde_json::json;

use crate::builder::{Gltf, fish};
use crate::{SQUARE, SQUARE_INDICES, model, square, still, triangles};

/// The sum of the triangles' areas, each along the side from which it is counter-clockwise.
fn area(file: &Gltf) -> Vec3 {
    triangles(&still(file)).iter().map(|&[a, b, c]| (b - a).cross(c - a) / 2.0).sum()
}

fn normals(file: &Gltf) -> Vec<Vec3> {
    still(file).mesh.unwrap().vertices.iter().map(|vertex| vertex.normal.into()).collect()
}

#[test]
fn strips_fans_and_lists_with_no_indices_are_all_triangles() {
    let [a, b, c, d] = SQUARE;
    for (mode, points) in [(4, &[a, b, c, c, b, d][..]), (5, &[a, b, c, d]), (6, &[a, b, d, c])] {
        let mut file = Gltf::new();
        let points = file.floats(points);
        file.add_primitive(json!({"attributes": {"POSITION": points}, "mode": mode}));
        file.add_primitive(json!({"attributes": {"POSITION": points}, "mode": 1}));
        assert_eq!(area(&file), Vec3::Z, "mode {mode}");
        assert_eq!(model(&still(&file)).report.left_out, ["its points and lines"]);
    }
}

#[test]
fn nodes_nest_and_a_mirrored_one_keeps_its_outside_out() {
    let mut file = square();
    let moved = Mat4::from_translation(Vec3::new(0.0, 5.0, 0.0)).to_cols_array();
    file.json["nodes"] =
        json!([{"matrix": moved, "children": [1]}, {"mesh": 0, "scale": [-2, 1, 1]}, {"mesh": 0}]);
    assert_eq!(area(&file), 2.0 * Vec3::Z);
    assert_eq!(normals(&file), [Vec3::Z; 4]);
    assert!(triangles(&still(&file)).as_flattened().contains(&Vec3::new(-2.0, 6.0, 0.0)));
}

#[test]
fn a_mesh_with_no_normals_is_smooth_where_it_curves_and_flat_at_a_crease() {
    let mut folded = square();
    let points = folded.floats(&[[0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [-1.0, 0.0, 0.0], [0.0, -1.0, 0.0]]);
    folded.primitive()["attributes"]["POSITION"] = points.into();
    assert!(normals(&folded).iter().all(|normal| normal.abs().max_element() == 1.0));
    // A corner that is left flat needs a vertex of its own.
    assert!(normals(&fish(40)).len() < 41 * 41 * 5 / 4);
}

#[test]
fn quantised_interleaved_sparse_and_compressed_data_read_as_plain_floats_do() {
    let plain = triangles(&still(&square()));
    let mut quantised = square();
    let points =
        quantised.accessor(5122, &SQUARE.map(|[x, y, z]| [x, y, z, 0.5].map(|it| (it * 32_767.0) as i16)));
    quantised.json["accessors"][points]["type"] = "VEC3".into();
    quantised.json["accessors"][points]["normalized"] = true.into();
    quantised.json["bufferViews"][points]["byteStride"] = 8.into();
    quantised.primitive()["attributes"]["POSITION"] = points.into();
    quantised.push("extensionsRequired", json!("KHR_mesh_quantization"));

    let mut sparse = square();
    let (places, values) = (sparse.view(&[1, 2, 3]), sparse.view(bytemuck::cast_slice(&SQUARE[1..])));
    sparse.json["accessors"][0] = json!({
        "componentType": 5126, "count": 4, "type": "VEC3",
        "sparse": {"count": 3, "indices": {"bufferView": places, "componentType": 5121}, "values": {"bufferView": values}},
    });

    let mut compressed = square();
    compressed.compress(0, &meshopt::encode_vertex_buffer(&SQUARE).unwrap(), 12, "ATTRIBUTES");
    compressed.compress(1, &meshopt::encode_index_buffer(&SQUARE_INDICES, 4).unwrap(), 4, "TRIANGLES");
    let mut decimal = square();
    decimal.json["accessors"][0]["count"] = json!(4.0);
    for file in [quantised, sparse, compressed, decimal] {
        assert_eq!(triangles(&still(&file)), plain, "{}", file.json);
        assert_eq!(model(&still(&file)).report.left_out, [""; 0]);
    }
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_node_after_its_morph_targets() {
    let mut file = square();
    let (joints, weights) = (file.accessor(5121, &[[0_u8; 4]; 4]), file.floats(&[[1.0, 0.0, 0.0, 0.0]; 4]));
    let (wider, bind) =
        (file.floats(&SQUARE.map(|[x, ..]| [2.0 * x, 0.0, 0.0])), Mat4::from_scale(Vec3::splat(0.5)));
    let bind = file.floats(&[bind.to_cols_array()]);
    file.primitive()["attributes"] = json!({"POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights});
    file.primitive()["targets"] = json!([{"POSITION": wider}]);
    file.json["meshes"][0]["weights"] = json!([0.5]);
    file.json["nodes"] = json!([{"mesh": 0, "skin": 0, "scale": [100, 100, 100]}, {"scale": [6, 2, 2]}]);
    file.push("skins", json!({"joints": [1], "inverseBindMatrices": bind}));
    assert_eq!(area(&file), 6.0 * Vec3::Z);
}

#[test]
fn data_is_found_by_a_name_as_any_computer_writes_it_or_in_the_uri() {
    let (folder, file) = (tempfile::tempdir().unwrap(), square());
    std::fs::create_dir(folder.path().join("data")).unwrap();
    for name in ["señorita 1.bin", "data/100%25.bin"] {
        std::fs::write(folder.path().join(name), &file.data).unwrap();
    }
    let inline = format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&file.data));
    let uris =
        ["se%C3%B1orita%201.bin", "señorita 1.bin", "SEn\u{303}orita 1.BIN", "./data/../señorita%201.bin"];
    for uri in uris.into_iter().chain(["data\\100%2525.bin", "data/100%25.bin", &inline]) {
        let bytes = ["\u{feff}".as_bytes(), &file.text(uri), b"\r\n"].concat();
        let read = crate::read_still(&bytes, Some(folder.path()));
        assert_eq!(read, Ok(still(&file)), "{uri}");
    }
}

#[test]
fn too_many_triangles_are_simplified_and_each_level_keeps_the_shape() {
    let (asset, volume) = (still(&fish(165)), |[a, b, c]: [Vec3; 3]| a.dot(b.cross(c)) / 6.0);
    let (mesh, report) = (asset.mesh.as_ref().unwrap(), &model(&asset).report);
    assert_eq!(report.triangles, 2 * 165 * 165);
    let whole: f32 = triangles(&still(&fish(100))).into_iter().map(volume).sum();
    for (indices, share) in [&mesh.indices].into_iter().chain(&model(&asset).coarser).zip([1, 4, 16]) {
        let most = MAX_DRAWN_TRIANGLES / share;
        assert!((most * 9 / 10..=most).contains(&(indices.len() / 3)), "{:?}", report.levels);
        let corners =
            indices.as_chunks().0.iter().map(|them| them.map(|i| mesh.vertices[i as usize].point.into()));
        let kept = corners.map(volume).sum::<f32>() / whole;
        assert!((0.97..1.03).contains(&kept), "{kept}");
    }
}

#[test]
fn scenery_is_stood_with_its_own_up_upward() {
    let source = Source { name: "a.glb", bytes: &square().glb(), folder: None };
    let [a, b, c] = triangles(&gltf_import::read_still(source, Axis::PlusZ).unwrap())[0];
    assert!((b - a).cross(c - a).abs_diff_eq(Vec3::Y, 1e-5));
}
