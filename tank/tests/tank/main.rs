mod body;
mod changes;
mod drawings;
mod great_animals;
mod happenings;
mod hour;
mod hunting;
mod living;
mod margins;
mod measuring;
mod open_sea;
mod people;
mod pilots;
mod presets;
mod reactions;
mod reading;
mod reef;
mod resizing;
mod rooms;
mod same_tank;
mod scene;
mod schooling;
mod shade;
mod sight;
mod sights;
mod spectacles;
mod surroundings;

use std::io::Write;

use exhibit_config::Bundle;
use proptest::test_runner::{Config, RngSeed};
use tank::{Creature, Slab, State, VectorLevel};

fn exhibit(yaml: &str) -> Bundle {
    exhibit_config::load_text("test", yaml, "".as_ref()).unwrap()
}

fn slab(state: State) -> Slab {
    Slab::new(state, VectorLevel::best())
}

/// The vector levels that this CPU has. It says which it lacks, past the harness's capture.
fn levels() -> Vec<&'static str> {
    let (available, lacking): (Vec<_>, Vec<_>) =
        VectorLevel::NAMES.into_iter().partition(|level| VectorLevel::is_available(level));
    for level in lacking {
        let test = std::thread::current();
        let line = format!("skipped, as this CPU lacks it: {level} in {}\n", test.name().unwrap());
        std::io::stderr().write_all(line.as_bytes()).unwrap();
    }
    available
}

fn by_id(slab: &Slab) -> Vec<Creature> {
    let mut creatures = slab.state().creatures;
    creatures.sort_by_key(|creature| creature.seen.id);
    creatures
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
