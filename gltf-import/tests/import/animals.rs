//! An animal's model: which way it faces, and its stroke.

use std::f32::consts::TAU;

use glam::{Mat3, Quat, Vec3};
use gltf_import::Source;
use models::Body;
use models::body::{Asset, Axis, MODEL_REACH, STROKE_FRAMES};
use serde_json::json;

use crate::builder::{Gltf, fish, skinned_fish};
use crate::{model, triangles};

fn animal(file: &Gltf, body: &Body) -> Result<Asset, String> {
    gltf_import::read_animal(Source { name: "a.glb", bytes: &file.glb(), folder: None }, body)
}

pub fn guessed(file: &Gltf) -> Asset {
    animal(file, &Body::default()).unwrap()
}

/// The turn that takes a model from facing +z with +y up.
fn turn_to([forward, up]: [Axis; 2]) -> Quat {
    Quat::from_mat3(&Mat3::from_cols(up.to_vec3().cross(forward.to_vec3()), up.to_vec3(), forward.to_vec3()))
}

fn is_alike(a: &Asset, b: &Asset) -> bool {
    let (a, b) = (triangles(a), triangles(b));
    a.len() == b.len() && a.as_flattened().iter().zip(b.as_flattened()).all(|(a, b)| a.abs_diff_eq(*b, 1e-4))
}

/// Where the tip of the tail's upper lobe is in each frame.
fn tail_tips(asset: &Asset) -> Vec<Vec3> {
    let vertices = &asset.mesh.as_ref().unwrap().vertices;
    let hindmost = |&i: &usize| (1000.0 * (vertices[i].point[0] - 0.1 * vertices[i].point[1])) as i32;
    let tip = (0..vertices.len()).min_by_key(hindmost).unwrap();
    model(asset).stroke.chunks(vertices.len()).map(|frame| frame[tip].point()).collect()
}

fn swing(asset: &Asset) -> Vec3 {
    let tips = tail_tips(asset);
    tips.iter().fold(Vec3::MIN, |most, tip| most.max(*tip))
        - tips.iter().fold(Vec3::MAX, |least, tip| least.min(*tip))
}

#[test]
fn a_fish_that_faces_any_way_is_turned_by_the_keys_and_a_level_one_without_them() {
    let upright = guessed(&fish(24));
    assert_eq!(triangles(&upright).as_flattened().iter().map(|point| point.x).reduce(f32::max), Some(0.5));
    for (forward, up) in Axis::ALL.into_iter().flat_map(|forward| Axis::ALL.map(|up| (forward, up))) {
        if forward.is_across(up) {
            let mut file = fish(24);
            file.json["nodes"][0]["rotation"] = json!(turn_to([forward, up]));
            let keys = Body { mesh_forward: Some(forward), mesh_up: Some(up), ..Body::default() };
            assert!(is_alike(&animal(&file, &keys).unwrap(), &upright), "{forward} {up}");
            if up == Axis::PlusY || !forward.is_across(Axis::PlusY) {
                let [guess, _] = model(&guessed(&file)).report.forward_and_up.unwrap();
                assert_eq!(guess, forward, "with {up} up");
            }
        }
    }
}

#[test]
fn a_wide_animal_is_not_taken_for_a_long_one_and_stays_within_reach() {
    for (width, forward) in [(12.0, Axis::PlusZ), (12.0, Axis::MinusX), (30.0, Axis::PlusZ)] {
        let mut ray = fish(24);
        ray.json["nodes"][0] =
            json!({"mesh": 0, "scale": [width, 0.3, 1], "rotation": turn_to([forward, Axis::PlusY])});
        let asset = guessed(&ray);
        let report = &model(&asset).report;
        assert_eq!(report.forward_and_up, Some([forward, Axis::PlusY]));
        assert!(triangles(&asset).as_flattened().iter().all(|point| point.length() < MODEL_REACH + 1e-4));
        assert_eq!(report.left_out.iter().any(|it| it.contains("full size")), width > 20.0);
    }
}

#[test]
fn joints_that_are_named_say_where_the_head_is() {
    let mut file = skinned_fish(12, &[]);
    file.json["nodes"][2] = json!({"name": "Tail.001", "translation": [0, 0, 0.6]});
    assert_eq!(model(&guessed(&file)).report.forward_and_up, Some([Axis::MinusZ, Axis::PlusY]));
}

#[test]
fn the_end_that_swings_is_the_tail_and_small_horns_are_not_one() {
    let forward = |file: &Gltf| model(&guessed(file)).report.forward_and_up.unwrap()[0];
    // It is round, so it has no blade of a tail.
    let mut round = skinned_fish(24, &[("Swim", Vec3::Y, 1)]);
    let plump = round
        .floats(&Vec::from_iter((0..25 * 25).map(|nth| [0.3 * ((nth % 25) as f32 * 0.26).sin(), 0.0, 0.0])));
    round.primitive()["targets"] = json!([{"POSITION": plump}]);
    round.json["meshes"][0]["weights"] = json!([1]);
    round.json["nodes"][1]["rotation"] = json!(turn_to([Axis::MinusZ, Axis::PlusY]));
    assert_eq!(forward(&round), Axis::MinusZ);

    // Flat horns on a neck, then wings, then a whip.
    let outline = [(1.0, 0.2), (0.8, 0.1), (0.6, 0.1), (0.2, 1.0), (-0.2, 0.02), (-1.0, 0.01)];
    let mut ray = Gltf::new();
    let points = ray.floats(outline.map(|(z, x)| [[x, 0.0, z], [-x, 0.0, z]]).as_flattened());
    ray.add_primitive(json!({"attributes": {"POSITION": points}, "mode": 5}));
    assert_eq!(forward(&ray), Axis::PlusZ);
}

#[test]
fn the_steady_swim_is_played_unless_a_key_names_another() {
    let clips = [("Rig|Death", Vec3::X, 1), ("Rig|Swim_Fast", Vec3::X, 1), ("Rig|Swim_Normal", Vec3::Y, 1)];
    let file = skinned_fish(12, &clips);
    let playing =
        |name: &str| animal(&file, &Body { mesh_animation: Some(name.to_owned()), ..Body::default() });
    let (sideways, upright) = (swing(&guessed(&file)), swing(&playing("death").unwrap()));
    assert!(
        sideways.z > 0.4 && sideways.y < 0.01 && upright.y > 0.4 && upright.z < 0.01,
        "{sideways} {upright}"
    );
    assert_eq!(model(&playing("None").unwrap()).stroke, []);
    assert!(playing("Rig|Deth").unwrap_err().contains("did you mean `Rig|Death`?"));

    let dying = guessed(&skinned_fish(12, &clips[..1]));
    assert!(
        model(&dying).stroke.is_empty() && model(&dying).report.left_out[0].contains("one of: Rig|Death")
    );
}

#[test]
fn one_stroke_in_one_place_is_taken_from_an_animation_that_has_several_and_travels() {
    let once = tail_tips(&guessed(&skinned_fish(12, &[("Take 001", Vec3::Y, 1)])));
    let mut file = skinned_fish(12, &[("Take 001", Vec3::Y, 5)]);
    let path =
        json!({"input": file.floats(&[[0.0], [5.0]]), "output": file.floats(&[[0.0; 3], [0.0, 0.0, 30.0]])});
    let animation = &mut file.json["animations"][0];
    animation["samplers"].as_array_mut().unwrap().push(path);
    animation["channels"]
        .as_array_mut()
        .unwrap()
        .push(json!({"sampler": 1, "target": {"node": 1, "path": "translation"}}));
    let several = tail_tips(&guessed(&file));
    assert_eq!(several.len(), STROKE_FRAMES);
    assert!(once.iter().zip(&several).all(|(a, b)| a.abs_diff_eq(*b, 1e-3)), "{once:?}\n{several:?}");
}

#[test]
fn morph_targets_are_animated_by_steps_lines_and_splines() {
    // The weight goes from 0 to 1 and back. These are its values an eighth of the way through.
    for (interpolation, weight) in [("STEP", 0.0), ("LINEAR", 0.25), ("CUBICSPLINE", 0.156_25)] {
        let mut file = fish(12);
        let target = file.floats(&[[0.0, 0.2, 0.0]; 13 * 13]);
        file.primitive()["targets"] = json!([{"POSITION": target}]);
        let key = |weight| {
            if interpolation == "CUBICSPLINE" { vec![[0.0], [weight], [0.0]] } else { vec![[weight]] }
        };
        let (input, output) =
            (file.floats(&[[0.0], [1.0], [2.0]]), file.floats(&[0.0, 1.0, 0.0].map(key).concat()));
        let sampler = json!({"input": input, "output": output, "interpolation": interpolation});
        let channel = json!({"sampler": 0, "target": {"node": 0, "path": "weights"}});
        file.push("animations", json!({"samplers": [sampler], "channels": [channel]}));
        let tips = tail_tips(&guessed(&file));
        let risen = [2, 8].map(|frame| (tips[frame].y - tips[0].y) / 0.1);
        assert!(
            (risen[0] - weight).abs() < 0.01 && (risen[1] - 1.0).abs() < 0.01,
            "{interpolation}: {risen:?}"
        );
    }
}

#[test]
fn an_animal_that_swims_round_a_circle_has_the_stroke_of_one_that_stays() {
    let still = guessed(&skinned_fish(12, &[("Swim", Vec3::Y, 1)]));
    let mut file = skinned_fish(12, &[("Swim", Vec3::Y, 5)]);
    let turns = Vec::from_iter((0..=40).map(|key| Quat::from_rotation_y(TAU * key as f32 / 40.0)));
    let input = file.floats(&Vec::from_iter((0..=40).map(|key| [key as f32 / 8.0])));
    let places = file.floats(&Vec::from_iter(turns.iter().map(|turn| (*turn * Vec3::X * -6.0).to_array())));
    let turns = file.floats(&Vec::from_iter(turns.iter().map(|turn| turn.to_array())));
    for (sampler, path, output) in [(1, "translation", places), (2, "rotation", turns)] {
        let animation = &mut file.json["animations"][0];
        animation["samplers"].as_array_mut().unwrap().push(json!({"input": input, "output": output}));
        let channel = json!({"sampler": sampler, "target": {"node": 1, "path": path}});
        animation["channels"].as_array_mut().unwrap().push(channel);
    }
    let circling = guessed(&file);
    assert!(swing(&circling).abs_diff_eq(swing(&still), 0.05), "{} and {}", swing(&circling), swing(&still));
}

#[test]
fn an_animation_is_chosen_by_whole_words() {
    // "White" holds "hit", and "Trunk" holds "run".
    let clips = [("Trunk_Scratch", Vec3::X, 1), ("Swim_Hit", Vec3::X, 1), ("GreatWhiteSwimming", Vec3::Y, 1)];
    assert!(swing(&guessed(&skinned_fish(12, &clips))).z > 0.4);
    let neither = [("Trunk_Scratch", Vec3::X, 1), ("Death", Vec3::X, 1)];
    assert_eq!(model(&guessed(&skinned_fish(12, &neither))).stroke, []);
}

#[test]
fn a_fish_that_lies_askew_far_away_or_beside_a_hidden_part_is_the_same_fish() {
    let plain = guessed(&fish(12));
    let mut askew = fish(12);
    askew.json["nodes"][0]["rotation"] = json!(Quat::from_rotation_y(-35_f32.to_radians()));
    assert!(is_alike(&animal(&askew, &Body { mesh_turn: 35.0, ..Body::default() }).unwrap(), &plain));

    let mut far = fish(12);
    far.json["nodes"][0]["translation"] = json!([500_000, 0, 4_000_000]);
    assert!(is_alike(&guessed(&far), &plain));

    let mut cluttered = fish(12);
    cluttered.push("nodes", json!({"mesh": 0, "scale": [0, 0, 0], "translation": [0, 0, 50]}));
    cluttered.json["scenes"][0]["nodes"] = json!([0, 1]);
    let cluttered = guessed(&cluttered);
    assert!(
        is_alike(&cluttered, &plain) && model(&cluttered).report.left_out[0].contains("scaled to nothing")
    );
}
