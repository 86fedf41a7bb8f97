//! What Fishtank 0.1.0 wrote still opens. If one of these fails, a stored layout has changed and needs a
//! serde default or a migration: the files are never made again.

use std::fs;
use std::process::Command;

use coordinator::store;
use exhibit_config::Bundle;
use models::body::Build;
use models::{Species, Water};
use serde_json::{Value, json};
use tank::{Creature, Input, Slab, VectorLevel};

use super::{StateDisk, holds_all_of, keeping, notices, set_aside, weight};
use crate::harness::{Web, is_root, succeed};
use crate::live::Rack;
use crate::simulated::exhibit;

/// Its exhibit file is faulty, so that a wall runs on the exhibit that was stored.
fn rack() -> Rack {
    let rack = Rack::new("{");
    unpack(&rack);
    rack
}

fn unpack(rack: &Rack) {
    let archive = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/release-0.1/files.tar.gz");
    succeed(Command::new("tar").args(["--no-same-owner", "-xzf", archive]).current_dir(rack.folder.path("")));
}

fn expected() -> Value {
    serde_json::from_str(include_str!("../../fixtures/release-0.1/expected.json")).unwrap()
}

#[track_caller]
fn assert_swims_on_whole(rack: &Rack, web: &Web) {
    let (staff, expected) = (web.staff("GET", "api/staff", json!(null)).1, expected());
    for key in ["settings", "presets", "designs"] {
        assert!(holds_all_of(&staff[key], &expected[key]), "{}", staff[key]);
    }
    let _node = rack.node("node-1");
    let status = web.settled_on(1);
    let names = status["species"].as_array().unwrap().iter().map(|species| &species["name"]);
    assert_eq!(
        names
            .filter(|name| ["dart", "dogfish", "snapper", "visitor-1"].iter().any(|own| *name == own))
            .count(),
        4
    );
    assert!(
        status["population"] == expected["population"] && !notices(&status).contains("damaged"),
        "{status}"
    );
}

#[test]
fn a_state_folder_is_migrated_once_and_its_original_is_kept() {
    let rack = rack();
    let original = fs::read(rack.folder.path("state/wall.sqlite")).unwrap();
    let (coordinator, web) = keeping(&rack);
    assert_eq!(web.get("api/status")["checkpoint"]["tick"], expected()["ticks"]);
    drop(coordinator);
    let (_coordinator, web) = keeping(&rack);
    assert_eq!(web.get("api/status")["checkpoint"]["tick"], expected()["ticks"]);
    assert_swims_on_whole(&rack, &web);
    assert!(set_aside(&rack, "") == [original] && set_aside(&rack, "format-1-").len() == 1);
}

#[test]
fn a_state_folder_on_a_read_only_disk_opens_and_is_migrated_once_it_can_be() {
    if !is_root() {
        return;
    }
    let rack = Rack::new("{");
    let disk = StateDisk::mount(&rack, 60);
    unpack(&rack);
    let original = fs::read(rack.folder.path("state/wall.sqlite")).unwrap();
    disk.remount("ro");
    let (_coordinator, web) = keeping(&rack);
    assert_swims_on_whole(&rack, &web);
    disk.remount("rw");
    web.status_when("saving to resume", |status| !notices(status).contains("not being saved"));
    assert!(set_aside(&rack, "format-1-") == [original]);
}

#[test]
fn a_backup_is_restored_and_a_recording_is_not() {
    let rack = rack();
    rack.folder.fails("restore recording.sqlite --state state", 2, "it is a recording");
    assert!(set_aside(&rack, "").is_empty());
    rack.folder.run("restore backup.sqlite --state state");
    let (_coordinator, web) = keeping(&rack);
    assert_eq!(web.get("api/status")["checkpoint"]["tick"], 0);
    assert_swims_on_whole(&rack, &web);
}

#[test]
fn a_recording_of_every_kind_of_input_replays_to_the_same_creatures_and_names_its_simulation() {
    let rack = rack();
    let output = rack.folder.command("replay recording.sqlite --json").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains("made by an earlier simulation (version 1;"), "{said}");
    let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(summary["ticks"] == expected()["ticks"] && summary["recorded_simulation_version"] == 1);

    // The state folder holds the release's own creatures at the recording's last tick. Its species move as they
    // did then, but the place of a newcomer is rounded differently.
    let [recorded, end] = ["recording.sqlite", "state/wall.sqlite"]
        .map(|file| store::read(&rack.folder.path(file)).unwrap().origin.unwrap());
    let mut slab = Slab::new(recorded.state, VectorLevel::best());
    while slab.world().tick < end.state.world.tick {
        slab.step(recorded.journal.at(slab.world().tick));
    }
    let [replayed, released] = [slab.state().creatures, end.state.creatures].map(|mut creatures| {
        creatures.sort_by_key(|creature| creature.seen.id);
        creatures
    });
    let exact = |it: &Creature| (it.seen.id, it.seen.species, it.seen.phase(), it.seen.goal, it.vitals.genes);
    assert!(replayed.iter().map(exact).eq(released.iter().map(exact)));
    for (a, b) in replayed.iter().zip(&released) {
        assert!(a.seen.position.distance(b.seen.position) < 1e-4, "{a:?}\n{b:?}");
    }
}

#[test]
fn stored_scenery_is_drawn_and_its_keys_still_give_the_same_obstacles() {
    let rack = rack();
    let stored = store::read(&rack.folder.path("backup.sqlite")).unwrap().exhibit.unwrap();
    assert!(!stored.scenery.is_empty() && stored.habitat.pieces.len() == stored.scenery.len());
    let rocks = stored.scenery.iter().filter(|obstacle| obstacle.is_solid()).count() / 2;
    let today = exhibit(&format!("seed: 5\nscenery: {{rocks: {rocks}, kelp: 1}}"));
    let plain =
        |bundle: &Bundle| -> Vec<_> { bundle.scenery.iter().map(|one| (one.material, one.shape)).collect() };
    assert_eq!(plain(&today), plain(&stored));
    assert_eq!((today.water, today.surface_m()), (Water::default(), 2.3 * 1.34));
}

#[test]
fn stored_species_get_the_keys_that_their_numbers_used_to_stand_for() {
    let rack = rack();
    let saved = store::read(&rack.folder.path("backup.sqlite")).unwrap();
    let (exhibit, origin) = (saved.exhibit.unwrap(), saved.origin.unwrap());
    let keys = |species: &Species| {
        let threads: Vec<bool> = species.body.limbs.iter().map(|limb| limb.thread).collect();
        (species.body.build, (species.body.scales() * 1000.0).round(), threads)
    };
    for stored in [&exhibit.species, &origin.state.world.species] {
        let of = |name: &str| keys(stored.iter().find(|species| species.name == name).unwrap());
        assert_eq!(of("shark"), (Build::Shark, 0.0, vec![]));
        assert_eq!(of("tuna"), (Build::Bony, 500.0, vec![]));
        assert_eq!(of("sardine"), (Build::Bony, 1000.0, vec![]));
        assert_eq!(of("jellyfish"), (Build::Bony, 0.0, vec![false, true]));
    }

    let mut journalled = origin.journal.entries().filter_map(|(_, input)| match input {
        Input::Redefine(_, species) if species.name == "dogfish" => Some(keys(species)),
        _ => None,
    });
    let uploaded =
        exhibit_config::load_upload(&saved.user_data.uploads["dogfish"].file, None, &[]).unwrap().0;
    let dogfish = (Build::Shark, 0.0, vec![true, false]);
    assert_eq!([journalled.next().unwrap(), keys(&uploaded)], [dogfish.clone(), dogfish]);

    let mesh = exhibit.assets.values().next().unwrap().mesh.as_ref().unwrap();
    assert_eq!(
        (mesh.indices.len(), exhibit.wall.panels[0].alignment.rotate, exhibit.presets.len()),
        (6, 180, 4)
    );
}

#[test]
fn a_stored_exhibit_gets_the_room_that_its_panels_enclose() {
    let rack = rack();
    let file = rack.folder.path("backup.sqlite");
    assert_eq!(store::read(&file).unwrap().exhibit.unwrap().room, models::Room::default());

    // Its one panel gets a side wall.
    let database = rusqlite::Connection::open(&file).unwrap();
    let select = "SELECT value FROM kept WHERE name = 'exhibit'";
    let stored: Vec<u8> = database.query_row(select, [], |row| row.get(0)).unwrap();
    let mut exhibit: Value = serde_json::from_slice(&stored).unwrap();
    let mut side = exhibit["wall"]["panels"][0].clone();
    [side["lower_left"], side["upper_left"], side["upper_right"]] =
        [[2, 0, 0], [2, 2, 0], [2, 2, 3]].map(|corner| json!(corner));
    exhibit["wall"]["panels"].as_array_mut().unwrap().push(side);
    let value = serde_json::to_vec(&exhibit).unwrap();
    let hash = blake3::hash(&[b"wall/exhibit/", &value[..]].concat());
    database
        .execute("UPDATE kept SET hash = ?, value = ? WHERE name = 'exhibit'", (hash.as_bytes(), value))
        .unwrap();
    drop(database);

    let opened = store::read(&file).unwrap().exhibit.unwrap();
    assert_eq!(opened.room.planes, [glam::Vec4::Z, glam::Vec4::new(-1.0, 0.0, 0.0, 2.0)]);
    assert!(opened.room_in_tank().is_none() && opened.wall.glass.x_range() == (-1.8..=1.8));
}

#[test]
fn a_value_of_an_unknown_layout_costs_only_itself_and_is_not_called_damage() {
    let rack = rack();
    let database = rusqlite::Connection::open(rack.folder.path("state/wall.sqlite")).unwrap();
    let value = br#"{"dials": "all the way up"}"#;
    let hash = blake3::hash(&[b"preset/Odd/", &value[..]].concat());
    database
        .execute("INSERT INTO kept VALUES ('preset', 'Odd', ?, ?)", (hash.as_bytes(), &value[..]))
        .unwrap();
    drop(database);
    let original = fs::read(rack.folder.path("state/wall.sqlite")).unwrap();

    let (_coordinator, web) = keeping(&rack);
    assert!(notices(&web.get("api/status")).contains("cannot read of its saved state: preset Odd."));
    assert_swims_on_whole(&rack, &web);
    assert!(set_aside(&rack, "unreadable") == [original]);
}

/// The fixture is the `wall.sqlite` that the release left after staff chose its preset Mill for 30 sardines,
/// and saved that as Ring. Its sardine had a rule `landmark`, and other weights than today's.
#[test]
fn staff_are_told_of_a_setting_and_a_preset_whose_dial_has_gone_and_lose_nothing() {
    let rack = Rack::new("population: {sardine: 30}");
    fs::create_dir(rack.folder.path("state")).unwrap();
    rack.folder.write("state/wall.sqlite", include_bytes!("../../fixtures/release-0.1/mill.sqlite"));
    let told = |web: &Web| {
        let notices = notices(&web.get("api/status"));
        ["The settings name", "The preset Ring names"]
            .map(|what| notices.contains(&format!("{what} a slider that has gone: sardine landmark.")))
    };
    drop(keeping(&rack));
    let (_coordinator, web) = keeping(&rack);
    let _node = rack.node("node-1");
    assert_eq!(web.settled_on(1)["population"], 30);
    let dials = json!({"alignment": 0.6, "cohesion": 0.102000006, "eyes.field_of_view": 240.0, "eyes.range": 0.17,
        "landmark": 0.6, "midwater": 1.5, "walls": 0.41799998, "wander": 0.0});
    let settings = web.staff("GET", "api/settings", json!(null)).1;
    assert!(holds_all_of(&settings["dials"]["sardine"], &dials), "{settings}");
    assert_eq!((told(&web), weight(&web, "midwater")), ([true, true], 1.5));

    web.staff("POST", "api/normal", json!(null));
    assert_eq!(told(&web), [false, true]);
    let reply = web.staff("POST", "api/presets/Ring", json!(null)).1;
    assert!(reply["message"].as_str().unwrap().contains("sardine.landmark"), "{reply}");
    assert_eq!((told(&web), weight(&web, "midwater")), ([false, true], 1.5));
    web.staff("PUT", "api/presets/Ring", json!(null));
    assert_eq!(told(&web), [false, false]);
}

#[test]
fn a_folder_that_init_wrote_swims_as_it_did_and_takes_what_it_can_of_the_presets() {
    let rack = rack();
    // This is what the release's own `simulate` gives.
    rack.folder.run("simulate init --ticks 600 --to end.csv");
    assert_eq!(crate::same_hash::positions_hash(&rack.folder), "14bb8d75a48acfb05b9c178ce352dfe9");
    let checked = rack.folder.json("check init");
    // The presets are made for today's sardine, and `check` names what the release's lacks.
    assert_eq!(
        checked["presets"][2],
        json!({"name": "mill", "species": "sardine", "missing_dials": ["curl_back", "curl_with_calm", "fall_in", "huddle", "momentum"]})
    );

    succeed(Command::new("cp").args(["-r", "init/.", "."]).current_dir(rack.folder.path("")));
    let (_coordinator, web) = rack.coordinator();
    assert_eq!(web.staff("POST", "api/presets/mill", json!(null)).0, 200);
    assert_eq!(["landmark", "alignment"].map(|rule| weight(&web, rule) as f32), [0.0, 2.0 * 0.25]);
}
