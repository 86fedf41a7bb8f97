//! The product and its peer in turns, so that both meet the same machine.

use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use tank::State;

use crate::product::{Product, json, succeed};
use crate::{median, number, peer, table};

const TICKS: u32 = 60;
/// For schools to form, or to collapse.
const SETTLING_TICKS: u32 = 900;
/// The commit whose cast is timed beside today's, so that retuning a species cannot pass for a faster kernel.
const RELEASE: &str = "5afb7b9";
const FROZEN: &str = "frozen.yaml";
/// Those that are timed in their schools, and not as they open.
const SETTLED: [&str; 5] = [FROZEN, "benchmark-cast", "reef", "open-sea", "column"];
/// A row's name, its cap on the vector level, its exhibit, and its other arguments to `simulate`.
const ROWS: [(&str, &str, &str, &str); 11] = [
    ("`benchmark`", "avx512", "benchmark", "--threads 1"),
    ("The same, capped at AVX2", "avx2", "benchmark", "--threads 1"),
    ("The same, with no AVX2", "baseline", "benchmark", "--threads 1"),
    ("`benchmark`, on two threads", "avx512", "benchmark", "--threads 2"),
    ("The cast of 0.1.0, deciding at every tick", "avx512", FROZEN, "--threads 1 --every-tick"),
    ("The same, capped at AVX2", "avx2", FROZEN, "--threads 1 --every-tick"),
    ("`benchmark-cast`", "avx512", "benchmark-cast", "--threads 1"),
    ("The same, capped at AVX2", "avx2", "benchmark-cast", "--threads 1"),
    ("`reef`", "avx512", "reef", "--threads 1"),
    ("`open-sea`", "avx512", "open-sea", "--threads 1"),
    ("`column`", "avx512", "column", "--threads 1"),
];

pub fn run(product: &Product) -> Result<()> {
    let opening = State::opening(&exhibit_config::load(Some("benchmark".as_ref()))?);
    write_frozen_cast(product)?;
    for exhibit in SETTLED {
        product.json(&format!("simulate {exhibit} --ticks {SETTLING_TICKS} --to {exhibit}.csv"))?;
    }
    let rounds = product.rounds(|| {
        let (mut boids, began) = (peer::Boids::new(&opening), Instant::now());
        (0..TICKS).for_each(|_| boids.step());
        let peer = opening.creatures.len() as f64 * f64::from(TICKS) / began.elapsed().as_secs_f64();
        let each = ROWS.iter().map(|(_, level, exhibit, more)| {
            let from =
                if SETTLED.contains(exhibit) { format!("--from {exhibit}.csv") } else { String::new() };
            let mut command =
                product.command(&format!("simulate {exhibit} --json --ticks {TICKS} {from} {more}"));
            let report = json(command.env("FISHTANK_SIMD", level))?;
            let [count, seconds, bytes] =
                ["population", "seconds", "peak_memory_bytes"].map(|key| number(&report[key]));
            Ok((count * f64::from(TICKS) / seconds, bytes / count))
        });
        Ok((peer, each.collect::<Result<Vec<_>>>()?))
    })?;

    table(&["Run", "Million steps a second", "Times kiddo", "Peak bytes a creature"]);
    println!("| kiddo | {:.2} | 1 | |", median(rounds.iter().map(|(peer, _)| peer / 1e6)));
    for (row, (name, ..)) in ROWS.iter().enumerate() {
        let rate = median(rounds.iter().map(|(_, rows)| rows[row].0 / 1e6));
        let times = median(rounds.iter().map(|(peer, rows)| rows[row].0 / peer));
        println!("| {name} | {rate:.2} | {times:.1} | {:.0} |", rounds[0].1[row].1);
    }

    table(&["With all cohesion and no separation", "Slowest tick, over the usual"]);
    for (exhibit, species) in [("default", "sardine"), ("benchmark", "boid")] {
        let usual = format!("simulate {exhibit} --threads 1 --ticks {SETTLING_TICKS}");
        let collapse = format!("{usual} --set {species}.cohesion=1000000 --set {species}.separation=0");
        let usual = number(&product.json(&usual)?["tick_ms"]["p50"]);
        println!("| `{exhibit}` | {:.1} |", number(&product.json(&collapse)?["tick_ms"]["max"]) / usual);
    }
    Ok(())
}

/// Writes the release's `benchmark-cast`, with the release's species, from git.
fn write_frozen_cast(product: &Product) -> Result<()> {
    let released = |path: &str| -> Result<String> {
        let mut git = Command::new("git");
        git.current_dir(env!("CARGO_MANIFEST_DIR")).args(["show", &format!("{RELEASE}:{path}")]);
        Ok(String::from_utf8(succeed(&mut git)?)?)
    };
    let mut exhibit = released("exhibit-config/exhibits/benchmark-cast.yaml")?;
    let cast = exhibit_config::load_text(FROZEN, &exhibit, "".as_ref())?.species;
    exhibit += "species:\n";
    for file in cast.iter().map(|species| format!("{}.yaml", species.name)) {
        product.write(&file, &released(&format!("models/species/{file}"))?)?;
        exhibit += &format!("  - {file}\n");
    }
    product.write(FROZEN, &exhibit)
}
