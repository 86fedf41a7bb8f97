//! One hash after 600 ticks, whatever runs them.

use std::io::Write;
use std::process::Command;

use serde_json::Value;
use tank::{SIMULATION_VERSION, VectorLevel};

use crate::harness::{TestFolder, succeed};

/// Eight slabs of this tank are each half a sight range wide. The clump soon gathers past the
/// crowding limit, and the two schools leave most slabs empty.
const NARROW: &str = "
tank: {size: [1.6, 1.2, 1.2]}
population: {sardine: 150, clump: 700}
species:
- name: clump
  swim: {speed: 0.2, turn_rate: 720}
  eyes: {range: 0.4}
  goals: [{name: g, rules: [{name: pull, see: same_species, steer: toward_centre}]}]
";
const RUN: &str = "simulate exhibit.yaml --ticks 600 --set sardine.cohesion=3@250";

fn hash(folder: &TestFolder, arguments: &str, level: &str) -> Value {
    let printed = succeed(folder.command(&format!("{arguments} --json")).env("FISHTANK_SIMD", level));
    serde_json::from_str::<Value>(&printed).unwrap()["state_hash"].clone()
}

/// A hash of only the creatures' ids and positions in `end.csv`.
pub fn positions_hash(folder: &TestFolder) -> String {
    let mut command = Command::new("sh");
    command.args(["-c", "cut -d, -f1,3-5 end.csv | sha256sum"]).current_dir(folder.path(""));
    succeed(&mut command)[..32].to_owned()
}

/// Each exhibit's state hash and [`positions_hash`] after 600 ticks. If a change to the simulation is meant,
/// raise `SIMULATION_VERSION` and pin the new values. If it is to an exhibit or a species, pin them alone.
const PINNED_VERSION: u32 = 4;
const PINNED: [(&str, &str, &str); 4] = [
    ("default", "df7dceefc1503811965cbda09dc70465", "9ad452c4c1cc9ec14cb03e0f6d03b0d1"),
    ("gentle", "575a296ffdcf6a4405f8e397f82f8239", "b2b41d7092903ed4440367feef26efe4"),
    ("fishworld", "1c56db04b104a09e4afb295e2b395de8", "0661bee425ad585795f51f94e29588f9"),
    ("couzin-torus", "12842953fc2720a4fd5ae33d957771e3", "a728643eb058617fb108a5b84a602536"),
];

#[test]
fn the_shipped_exhibits_give_the_hashes_pinned_to_this_simulation_version() {
    assert_eq!(SIMULATION_VERSION, PINNED_VERSION, "pin the hashes of the new version");
    let folder = TestFolder::new();
    for (exhibit, state_hash, positions) in PINNED {
        let summary = folder.json(&format!("simulate {exhibit} --ticks 600 --to end.csv"));
        assert_eq!(positions_hash(&folder), positions, "the fish of `{exhibit}` swim differently");
        assert_eq!(summary["state_hash"], state_hash, "{exhibit}");
        assert_eq!(summary["simulation_version"], PINNED_VERSION);
    }
}

#[test]
fn the_hash_covers_what_the_simulation_reads_of_a_body_and_not_how_it_is_drawn() {
    let hash_with = |body: &str| {
        let folder = TestFolder::with_exhibit(&format!(
            "population: {{a: 3}}\nspecies: [{{name: a, body: {{{body}}}}}]"
        ));
        hash(&folder, "simulate exhibit.yaml --ticks 1", "")
    };
    assert_eq!(hash_with("build: shark, variety: 0.4"), hash_with(""));
    assert_ne!(hash_with("colour: '#ffffff'"), hash_with(""));
}

#[test]
fn every_rack_thread_count_and_vector_level_gives_one_hash() {
    let folder = TestFolder::with_exhibit(NARROW);
    let expected = hash(&folder, &format!("{RUN} --to end.csv"), "avx512");
    let racks = ["", "--nodes 1", "--nodes 2", "--nodes 3", "--nodes 4", "--nodes 8"];
    // Each rack meets each level and each thread count, and those meet each other.
    let fast =
        (0..).zip(racks).flat_map(|(n, rack)| [(rack, "avx512", 1 + n % 2), (rack, "avx2", 2 - n % 2)]);
    // The baseline level fuses in software, which is too slow to try on every rack.
    let runs = fast.chain([("", "baseline", 2), ("--nodes 3", "baseline", 1)]);
    for level in VectorLevel::NAMES.into_iter().filter(|level| !VectorLevel::is_available(level)) {
        // Written past the harness's capture, so that it shows in a run that passes.
        let line = format!("skipped, as this CPU lacks it: the same hash with {level}\n");
        std::io::stderr().write_all(line.as_bytes()).unwrap();
    }
    for (rack, level, threads) in runs.filter(|(_, level, _)| VectorLevel::is_available(level)) {
        let found = hash(&folder, &format!("{RUN} {rack} --threads {threads}"), level);
        assert_eq!(found, expected, "{rack}, {threads} threads, {level}");
    }

    // The run did hold what this test is for.
    let end = folder.read("end.csv");
    let cells = |line: &str| {
        line.split(',').skip(2).take(3).map(|cell| cell.parse::<f32>().unwrap()).collect::<Vec<_>>()
    };
    let places: Vec<Vec<f32>> = end.lines().skip(1).map(cells).collect();
    let mut blocks = std::collections::BTreeMap::new();
    places.iter().for_each(|p| {
        *blocks.entry([p[0] + 0.8, p[1], p[2] + 1.2].map(|m| (m / 0.5) as u8)).or_insert(0) += 1
    });
    assert!(blocks.values().any(|&count| count > tank::CROWDING_LIMIT), "no crowd: {blocks:?}");
    assert!((0..8).any(|slab| places.iter().all(|p| ((p[0] + 0.8) / 0.2) as u8 != slab)), "no empty slab");
}

#[test]
fn the_default_exhibit_gives_one_hash_alone_and_on_its_rack() {
    let folder = TestFolder::new();
    assert_eq!(
        hash(&folder, "simulate --ticks 600 --nodes 4", "avx2"),
        hash(&folder, "simulate --ticks 600", "avx512")
    );
}

#[test]
fn the_hash_tells_apart_a_seed_a_tick_and_an_input_one_tick_late() {
    let folder = TestFolder::with_exhibit(NARROW);
    let expected = hash(&folder, RUN, "avx512");
    for other in [format!("{RUN} --seed 9"), RUN.replace("600", "601"), RUN.replace("@250", "@251")] {
        assert_ne!(hash(&folder, &format!("{other} --nodes 2"), "avx512"), expected, "{other}");
    }
}
