//! Broken and oversized files. Each of these would take gigabytes, or for ever, if it were believed.

use image::RgbaImage;
use serde_json::{Value, json};

use crate::builder::{Gltf, fish, png, skinned_fish};
use crate::{square, try_still};

#[track_caller]
fn assert_refused<T>(read: Result<T, String>, cause: &str) {
    let error = read.err().unwrap_or_else(|| panic!("it was not refused for: {cause}"));
    assert!(error.contains(cause), "{error}");
}

fn with(mut file: Gltf, pointer: &str, value: Value) -> Gltf {
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    file.json.pointer_mut(parent).unwrap()[key] = value;
    file
}

#[test]
fn what_a_file_says_of_itself_is_checked() {
    let chain: Vec<_> = (1..=20_000).map(|next| json!({"children": [next]})).collect();
    let doubling: Vec<_> =
        (1..60).map(|next| json!({"children": [next, next]})).chain([json!({"mesh": 0})]).collect();
    for (pointer, value, cause) in [
        ("/accessors/0/count", json!(u64::MAX), "vertices, which is over the limit"),
        ("/accessors/0/count", json!(5), "too short for the 5 records"),
        ("/accessors/0/count", json!(3), "names a vertex that is not there"),
        ("/accessors/0/count", json!("many"), "accessors[0].count"),
        ("/accessors/0/type", json!("VEC2"), "records of 3 numbers are needed"),
        ("/accessors/0/bufferView", json!(7), "view 7, which is not there"),
        ("/bufferViews/0/byteLength", json!(1_u64 << 40), "shorter than it says"),
        ("/nodes/0/children", json!([0]), "its own ancestor"),
        ("/nodes/0/scale", json!([0, 0, 0]), "no triangles of any size"),
        ("/nodes/0/scale", json!([1e38, 1e38, 1]), "out of all proportion"),
        ("/nodes", json!(chain), "nodes are over the limit"),
        ("/nodes", json!(doubling), "two parents"),
        ("/scenes/0/nodes", json!([]), "no triangles"),
        ("/asset/version", json!("1.0"), "not a glTF 2.0 file"),
        ("/extras", json!(vec![json!({}); 300_000]), "its JSON is over the limit"),
        (
            "/extensionsRequired",
            json!(["KHR_draco_mesh_compression"]),
            "export it again with Compression off",
        ),
        ("/extensionsRequired", json!(["ACME_magic"]), "needs the extension ACME_magic"),
    ] {
        assert_refused(try_still(&with(square(), pointer, value)), cause);
    }
    assert_refused(try_still(&with(skinned_fish(4, &[]), "/skins/0/joints", json!([1]))), "names a joint");
    let whole = square().glb();
    for length in 0..whole.len() {
        assert!(crate::read_still(&whole[..length], None).is_err());
    }
}

#[test]
fn small_files_that_unpack_into_huge_ones_are_refused() {
    let mut copies = with(fish(60), "/nodes", json!(vec![json!({"mesh": 0}); 9000]));
    copies.json["scenes"][0]["nodes"] = json!(Vec::from_iter(0..9000));
    assert_refused(try_still(&copies), "64800000 triangles, which is over the limit");

    let mut packed = square();
    packed.compress(0, &[0xa0; 64], 256, "ATTRIBUTES");
    let count = "/bufferViews/3/extensions/EXT_meshopt_compression/count";
    assert_refused(
        try_still(&with(packed.clone(), count, json!(1_u64 << 32))),
        "unpacked, its data is over the limit",
    );
    assert_refused(try_still(&packed), "meshopt compression is broken");

    // The header of a picture of 60,000 pixels a side, with its checksum.
    let mut picture = png(&RgbaImage::new(1, 1));
    picture[16..24].copy_from_slice([60_000_u32.to_be_bytes(); 2].as_flattened());
    picture[29..33].copy_from_slice(&0x80d2_7542_u32.to_be_bytes());
    let mut huge = fish(4);
    huge.json["images"][0]["bufferView"] = huge.view(&picture).into();
    assert_refused(try_still(&huge), "picture 0 is 60000 by 60000 pixels");
}

#[test]
fn a_uri_reaches_nothing_outside_the_models_folder() {
    let (above, file) = (tempfile::tempdir().unwrap(), square());
    let (folder, outside) = (above.path().join("model"), above.path().join("data.bin"));
    std::fs::create_dir_all(folder.join("inner")).unwrap();
    std::fs::write(&outside, &file.data).unwrap();
    std::os::unix::fs::symlink(&outside, folder.join("link.bin")).unwrap();
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();

    let read = |uri: &str, folder| crate::read_still(&file.text(uri), folder);
    let (path, address) = (outside.display(), server.local_addr().unwrap());
    let whole = [path.to_string(), format!("file://{path}"), format!("http://{address}/data.bin")];
    let relative = ["../data.bin", "%2e%2e%2fdata.bin", "inner\\..\\..\\data.bin", "link.bin"];
    for uri in whole.iter().map(String::as_str).chain(relative) {
        assert_refused(read(uri, Some(&folder)), "outside the model's folder");
    }
    assert!(server.accept().is_err());
    assert_refused(read("inner", Some(&folder)), "not a plain file");
    assert_refused(read("lost.bin", Some(&folder)), "`lost.bin`: there is no such file");
    assert_refused(read("data.bin", None), "export the model as one GLB file");
    assert!(read("data.bin", Some(above.path())).is_ok());
}
