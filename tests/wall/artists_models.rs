//! A museum's own model, from its file to the wall.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{Quat, Vec3};
use serde_json::{Value, json};

use crate::curator::{patch, preview};
use crate::gltf_builder::{fish, skinned_fish};
use crate::harness::TestFolder;
use crate::live::Rack;
use crate::staff::upload;

#[test]
fn a_model_that_faces_sideways_is_previewed_and_tried_with_no_species_file() {
    let (folder, mut fish) = (TestFolder::new(), fish(16));
    fish.json["nodes"][0]["rotation"] = json!(Quat::from_rotation_y(-FRAC_PI_2));
    folder.write("señorita.bin", &fish.data);
    folder.write("Señorita.GLTF", fish.text("se%C3%B1orita.bin"));
    let picture = preview(&folder, "Señorita.GLTF");
    let ((red, head_x), (green, tail_x)) = (patch(&picture, 0), patch(&picture, 1));
    assert!(red > 2000 && green > 2000 && head_x < tail_x, "{red} at {head_x}, {green} at {tail_x}");
    assert_eq!(folder.json("species try Señorita.GLTF --count 3 --seconds 1")["alive"], 3);

    fish.push("extensionsRequired", json!("KHR_draco_mesh_compression"));
    folder.write("packed.glb", fish.glb());
    folder.fails(
        "species preview packed.glb --out a.png",
        2,
        "cannot use packed.glb: its meshes are compressed with Draco",
    );
}

#[test]
fn check_says_what_was_made_of_a_model_and_what_was_left_out() {
    let folder = TestFolder::with_exhibit("species: [{name: a, body: {mesh: a.glb, mesh_forward: -z}}]");
    let mut fish = skinned_fish(16, &[("Bite", Vec3::X, 1), ("Swim", Vec3::Y, 1)]);
    fish.push("extensionsUsed", json!("KHR_materials_sheen"));
    folder.write("a.glb", fish.glb());
    let printed = folder.run("check exhibit.yaml");
    for part in [
        "Model      a.glb: 512 triangles, drawn with 512, 512, 2",
        "; faces -z with +y up; plays `Swim`\nLeft out   of a.glb: the extension KHR_materials_sheen\n",
    ] {
        assert!(printed.contains(part), "{printed}");
    }
    assert_eq!(folder.json("check exhibit.yaml")["models"][0]["animations"], json!(["Bite", "Swim"]));
}

#[test]
fn a_model_that_is_sent_to_the_wall_is_there_after_a_restart() {
    let rack = Rack::new("wall: {grid: {columns: 1, pixels: [90, 160]}}\npopulation: {sardine: 10}");
    let ((coordinator, web), _node) = (rack.coordinator(), rack.node("node-1"));
    let (species, fish) =
        (b"name: Perch\nbehaves_like: sardine\nbody: {mesh: perch.glb}".as_slice(), fish(8));
    let (code, answer) = upload(&web, &[("species", species), ("model", &fish.text("exhibit.yaml"))]);
    assert!(code == 400 && answer["error"].as_str().unwrap().contains("as one GLB file"), "{answer}");
    assert_eq!(upload(&web, &[("species", species), ("model", &fish.glb()), ("count", b"7")]).0, 200);
    web.status_when("perch", |status| status["population"] == 17);
    drop(coordinator);
    let (_coordinator, web) = rack.coordinator();
    web.status_when("perch again", |status| status["population"] == 17 && status["state"] == "running");
    assert_eq!(web.staff("GET", "api/staff", Value::Null).1["unreadable"], json!([]));
}

#[test]
fn a_model_survives_the_store_and_the_link_and_is_packed_only_once() {
    let folder = TestFolder::with_exhibit("species: [{name: a, body: {mesh: a.glb}}]");
    folder.write("a.glb", skinned_fish(8, &[("Swim", Vec3::Y, 1)]).glb());
    let load = || exhibit_config::load(Some(&folder.path("exhibit.yaml"))).unwrap();
    let stored: exhibit_config::Bundle =
        serde_json::from_str(&serde_json::to_string(&load()).unwrap()).unwrap();
    assert!(stored.assets == load().assets);

    let (mut first, mut second) = (load(), load());
    let skins = protocol::Skins::pack(&mut first).pack_next(&first.files, &mut second);
    let [before, after] =
        [&first, &second].map(|it| it.files.get(it.files.hashes().next().unwrap()).unwrap());
    assert!(Arc::ptr_eq(before, after) && second.assets.is_empty());
    skins.unpack(&mut second);
    assert!(second.assets == stored.assets);
}
