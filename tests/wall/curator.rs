//! A curator's way from nothing to a new species, and the published experiments.

use image::{Rgb, RgbImage, Rgba, RgbaImage};
use models::SpeciesId;
use serde_json::json;
use tank::measures::{living, polarisation, rotation};
use tank::{Slab, State, VectorLevel};

use crate::harness::TestFolder;
use crate::live::Rack;

pub fn preview(folder: &TestFolder, file: &str) -> RgbImage {
    folder.run(&format!("species preview {file} --out preview.png"));
    image::open(folder.path("preview.png")).unwrap().into_rgb8()
}

/// How many pixels of the side-on animal, on the left, are plainly of one channel, and their mean x.
pub fn patch(picture: &RgbImage, channel: usize) -> (usize, usize) {
    let plain = |Rgb(pixel): &Rgb<u8>| {
        (0..3).all(|other| other == channel || u32::from(pixel[channel]) > 2 * u32::from(pixel[other]) + 20)
    };
    let xs: Vec<usize> = picture
        .enumerate_pixels()
        .filter(|(x, _, pixel)| *x < 760 && plain(pixel))
        .map(|(x, ..)| x as usize)
        .collect();
    (xs.len(), xs.iter().sum::<usize>() / xs.len().max(1))
}

#[test]
fn a_new_species_joins_the_food_web_with_no_edit_to_the_others() {
    let folder =
        TestFolder::with_exhibit("population: {tuna: 3, feeder: 1, flake: {count: 40, start: stowed}}");
    folder.run("species new anchovy --like sardine");
    folder.fails("species new anchovy", 2, "anchovy.yaml");
    folder.fails("species new sprat --like sardin", 2, "did you mean `sardine`?");
    let trial = folder.json("species try anchovy.yaml exhibit.yaml --seconds 150");
    assert!(
        trial["eaten_by"][0] == "tuna" && trial["eats"][0] == "flake" && trial["killed"].as_u64() > Some(0),
        "{trial}"
    );
    assert!(trial["in_schools"].as_f64() > Some(0.8), "{trial}");

    assert_eq!(patch(&preview(&folder, "anchovy.yaml"), 0).0, 0);
    // The old colour is left behind as a comment.
    folder.write("anchovy.yaml", folder.read("anchovy.yaml").replace("flank: ", "flank: '#ff0000' # "));
    assert!(patch(&preview(&folder, "anchovy.yaml"), 0).0 > 2000);
}

#[test]
fn a_picture_is_fitted_by_its_nose_and_tail_and_its_transparency_cuts_the_outline() {
    // A red head at the right and a green tail at the left, with a clear gap between them.
    let folder = TestFolder::new();
    let paint = |x: u32, y: u32| match (x, y) {
        (200..260, 80..120) => Rgba([255, 0, 0, 255]),
        (60..100, 60..140) => Rgba([0, 255, 0, 255]),
        _ => Rgba([255, 0, 0, 0]),
    };
    RgbaImage::from_fn(300, 200, paint).save(folder.path("art.png")).unwrap();
    folder.write(
        "a.yaml",
        "name: a\nbody: {skin: {shine: 0}, picture: {file: art.png, nose: [260, 100], tail: [60, 100]}}",
    );
    let picture = preview(&folder, "a.yaml");
    let ((red, head_x), (green, tail_x)) = (patch(&picture, 0), patch(&picture, 1));
    assert!(red > 2000 && green > red && head_x + 150 < tail_x, "{red} at {head_x}, {green} at {tail_x}");
}

/// A red triangle that lies along z, as a `.gltf` with its data beside it.
pub fn write_mesh(folder: &TestFolder, vertices: u32) {
    folder.write(
        "mesh.bin",
        [0.0_f32, 0.0, 3.0, 0.0, 1.0, -3.0, 0.0, -1.0, -3.0].map(f32::to_le_bytes).concat(),
    );
    folder.write("mesh.gltf", json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": vertices, "type": "VEC3", "min": [0, -1, -3], "max": [0, 1, 3]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "mesh.bin", "byteLength": 36}],
    }).to_string());
}

#[test]
fn an_artists_mesh_stands_in_for_the_body() {
    let folder = TestFolder::new();
    write_mesh(&folder, 3);
    folder.write("a.yaml", "name: a\nbody: {mesh: mesh.gltf, skin: {shine: 0}}");
    assert!(patch(&preview(&folder, "a.yaml"), 0).0 > 2000);
}

#[test]
fn a_faulty_species_is_refused_with_its_file_line_and_cause() {
    let folder = TestFolder::with_exhibit("species: [a.yaml]");
    folder.write("broken.png", b"\x89PNG\r\n\x1a\nand no more");
    RgbImage::new(17_000, 1).save(folder.path("wide.png")).unwrap();
    write_mesh(&folder, 4_000_000);
    for (line, cause) in [
        ("diet: {eats: [sardin]}", "unknown prey `sardin`; did you mean `sardine`?"),
        ("traits: {agression: [0, 1]}", "did you mean `aggression`?"),
        ("body: {picture: {file: lost.png}}", "cannot use lost.png"),
        ("body: {picture: {file: broken.png}}", "the picture is broken"),
        ("body: {picture: {file: wide.png}}", "limit of 16384 pixels"),
        ("body: {mesh: broken.png}", "not a glTF or GLB file"),
        ("body: {mesh: mesh.gltf}", "4000000 vertices, which is over the limit of 2000000"),
    ] {
        folder.write("a.yaml", format!("name: a\n{line}"));
        folder.fails("check exhibit.yaml", 2, "a.yaml:2:");
        folder.fails("check exhibit.yaml", 2, cause);
    }
}

#[test]
fn couzins_four_exhibits_reach_their_states() {
    for (name, order, spin) in [
        ("swarm", 0.0..0.35, 0.0..0.35),
        ("torus", 0.0..0.35, 0.65..1.0),
        ("dynamic", 0.65..0.97, 0.0..0.35),
        ("parallel", 0.97..1.01, 0.0..0.35),
    ] {
        let bundle = exhibit_config::load(Some(format!("couzin-{name}").as_ref())).unwrap();
        let (mut slab, mut sums) = (Slab::new(State::opening(&bundle), VectorLevel::best()), [0.0; 2]);
        for tick in 0..4000 {
            slab.step(&[]);
            if tick >= 3000 {
                let group = living(&slab, SpeciesId(0));
                sums = [sums[0] + polarisation(&group) / 1000.0, sums[1] + rotation(&group) / 1000.0];
            }
        }
        println!("{name}: {sums:.2?}");
        assert!(order.contains(&sums[0]) && spin.contains(&sums[1]), "{name}: {sums:?}");
    }
}

#[test]
fn the_experiments_write_tables_and_plots_that_show_their_results() {
    let folder = TestFolder::new();
    let column = |file: &str, row: &str, column: usize| {
        folder
            .read(file)
            .lines()
            .find(|line| line.starts_with(row))
            .unwrap()
            .split(',')
            .nth(column)
            .unwrap()
            .parse::<f32>()
            .unwrap()
    };
    folder.run("experiment leaders --seeds 1");
    assert!(column("leaders.csv", "100,0,", 3) < 0.9 && column("leaders.csv", "100,50,", 3) > 0.9);
    folder.run("experiment memory --seeds 2");
    assert!(
        column("memory.csv", "rising,2.0,", 2) + 0.2 < column("memory.csv", "falling,2.0,", 2),
        "{}",
        folder.read("memory.csv")
    );
    assert!(
        folder.read("leaders.svg").contains("<polyline") && folder.read("memory.svg").contains("<polyline")
    );
}

#[test]
fn a_species_that_names_another_from_its_own_exhibit_is_previewed_and_tried() {
    let folder = TestFolder::new();
    std::fs::create_dir(folder.path("species")).unwrap();
    folder
        .write("reef.yaml", "species: [species/eel.yaml, species/grouper.yaml, {name: goby, tags: [small]}]");
    folder.write("species/eel.yaml", "name: eel");
    let grouper = "name: grouper\nbody: {skin: {flank: '#ff0000', shine: 0}}\ndiet: {eats: [eel, small]}";
    folder.write("species/grouper.yaml", grouper);
    assert!(patch(&preview(&folder, "species/grouper.yaml"), 0).0 > 2000);
    assert_eq!(folder.json("species try species/grouper.yaml --count 3 --seconds 1")["alive"], 3);
    folder.write("species/grouper.yaml", grouper.replace("eel", "eal"));
    folder.fails("species preview species/grouper.yaml --out preview.png", 2, "unknown prey `eal`");
}

#[test]
fn a_photograph_of_64_megapixels_is_a_skin() {
    let folder = TestFolder::new();
    let [width, height] = [9248, 6936];
    let halves = [[255, 0, 0, 255], [0, 255, 0, 255]].map(|pixel| pixel.repeat(width as usize / 2));
    let photograph = RgbaImage::from_raw(width, height, halves.concat().repeat(height as usize)).unwrap();
    photograph.save(folder.path("photo.png")).unwrap();
    folder.write("a.yaml", "name: a\nbody: {skin: {shine: 0}, picture: {file: photo.png}}");
    let picture = preview(&folder, "a.yaml");
    let ((red, head_x), (green, tail_x)) = (patch(&picture, 0), patch(&picture, 1));
    assert!(red > 2000 && green > 2000 && head_x < tail_x, "{red} at {head_x}, {green} at {tail_x}");
}

#[test]
fn keys_and_not_the_size_of_an_eye_or_a_limb_decide_how_a_body_is_built() {
    let model = |body: &str| {
        let file = format!("name: a\nbody: {{{body}}}");
        let (species, assets) = exhibit_config::load_upload(file.as_bytes(), None, &[]).unwrap();
        models::body::BodyModel::of(&species.body, &assets, [128, 64])
    };
    let behind_the_head = |model: &models::body::BodyModel| -> Vec<u8> {
        model.skin.pixels.chunks(128 * 4).flat_map(|row| &row[40 * 4..]).copied().collect()
    };
    let (plain, small_eyed) = (model(""), model("eye: {radius: 0.005}"));
    assert!(small_eyed.meshes == plain.meshes && behind_the_head(&small_eyed) == behind_the_head(&plain));
    assert!(model("build: shark").meshes != plain.meshes);
    assert!(behind_the_head(&model("skin: {scales: 0}")) != behind_the_head(&plain));
    assert!(model("eye: null, skin: {scales: 1}").skin != model("eye: null").skin);

    let limb = "limbs: [{points: [[0, 0, 0], [0, 1, 0], [1, 1, 0]], radius: [0.001, 0.001, 0.001], count: 1";
    let from_afar = |model: models::body::BodyModel| model.meshes[2].indices.len();
    assert!(from_afar(model(&format!("{limb}}}]"))) > from_afar(model("")));
    assert_eq!(from_afar(model(&format!("{limb}, thread: true}}]"))), from_afar(model("")));
}

#[test]
fn check_prints_the_week_and_the_dials_that_a_preset_lacks() {
    let folder =
        TestFolder::with_exhibit("population: {senorita: 9}\nhours: {Tue-Sat: 10-5, friday: 22:00-02:00}");
    let printed = folder.run("check exhibit.yaml");
    for line in [
        "Hours      Monday     closed",
        "           Tuesday    10:00-17:00",
        "           Friday     22:00-02:00 the next day",
        "Preset     school, for the senorita",
        "Preset     mill, for the senorita, which lacks these of its dials: curl_back, curl_with_calm, fall_in, huddle, momentum",
    ] {
        assert!(printed.lines().any(|other| other == line), "{line}\n{printed}");
    }
}

#[test]
fn staff_get_the_exhibits_own_presets_and_are_told_of_dials_that_a_built_in_one_lacks() {
    let rack = Rack::new("population: {senorita: 9}\npresets: [{name: Tight, multiply: {cohesion: 5}}]");
    let (_coordinator, web) = rack.coordinator();
    let supplied = &web.staff("GET", "api/staff", json!(null)).1["supplied_presets"];
    assert_eq!(*supplied, json!(["school", "swarm", "mill", "scatter", "Tight"]));
    let use_preset =
        |name: &str| web.staff("POST", &format!("api/presets/{name}"), json!(null)).1.to_string();
    assert!(!use_preset("tight").contains("lacks"));
    assert_eq!(web.get("api/weights")["senorita"]["cohesion"], 2.0);
    assert!(use_preset("mill").contains("lacks: senorita.curl_back, senorita.curl_with_calm, senorita.fall_in, senorita.huddle, senorita.momentum"));
}
