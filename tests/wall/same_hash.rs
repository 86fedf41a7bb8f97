//! One hash after 600 ticks, whatever runs them.

use serde_json::Value;

use crate::harness::{Desk, succeed};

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

fn hash(desk: &Desk, arguments: &str, level: &str) -> Value {
    let printed = succeed(desk.command(&format!("{arguments} --json")).env("FISHTANK_SIMD", level));
    serde_json::from_str::<Value>(&printed).unwrap()["state_hash"].clone()
}

#[test]
fn every_rack_thread_count_and_vector_level_gives_one_hash() {
    let desk = Desk::with_exhibit(NARROW);
    let expected = hash(&desk, &format!("{RUN} --to end.csv"), "avx512");
    let racks = ["", "--nodes 1", "--nodes 2", "--nodes 3", "--nodes 4", "--nodes 8"];
    let fast = racks
        .into_iter()
        .flat_map(|rack| ["avx512", "avx2"].map(|level| [1, 2].map(|threads| (rack, level, threads))))
        .flatten();
    // The baseline level fuses in software, which is too slow to try on every rack.
    for (rack, level, threads) in fast.chain([("", "baseline", 2), ("--nodes 3", "baseline", 1)]) {
        let found = hash(&desk, &format!("{RUN} {rack} --threads {threads}"), level);
        assert_eq!(found, expected, "{rack}, {threads} threads, {level}");
    }

    // The run did hold what this test is for.
    let end = desk.read("end.csv");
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
    let desk = Desk::new();
    assert_eq!(
        hash(&desk, "simulate --ticks 600 --nodes 4", "avx2"),
        hash(&desk, "simulate --ticks 600", "avx512")
    );
}

#[test]
fn the_hash_tells_apart_a_seed_a_tick_and_an_input_one_tick_late() {
    let desk = Desk::with_exhibit(NARROW);
    let expected = hash(&desk, RUN, "avx512");
    for other in [format!("{RUN} --seed 9"), RUN.replace("600", "601"), RUN.replace("@250", "@251")] {
        assert_ne!(hash(&desk, &format!("{other} --nodes 2"), "avx512"), expected, "{other}");
    }
}
