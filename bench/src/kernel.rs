//! The product and its peer in turns, so that both meet the same machine.

use std::time::Instant;

use anyhow::Result;
use tank::State;

use crate::product::{Product, json};
use crate::{median, most, number, peer, table};

const TICKS: u32 = 60;
/// For schools to form, or to collapse.
const SETTLING_TICKS: u32 = 900;
/// A row's name, its cap on the vector level, and its arguments to `simulate`.
const ROWS: [(&str, &str, &str); 5] = [
    ("`benchmark`, one thread", "avx512", "benchmark --threads 1"),
    ("`benchmark`, two threads", "avx512", "benchmark --threads 2"),
    ("One thread, capped at AVX2", "avx2", "benchmark --threads 1"),
    ("`benchmark-cast` in schools, one thread", "avx512", "benchmark-cast --threads 1 --from schools.csv"),
    ("`benchmark`, one thread, with no AVX2", "baseline", "benchmark --threads 1"),
];

pub fn run(product: &Product) -> Result<()> {
    let opening = State::opening(&exhibit_config::load(Some("benchmark".as_ref()))?);
    product.json(&format!("simulate benchmark-cast --ticks {SETTLING_TICKS} --to schools.csv"))?;
    let rounds = product.rounds(|| {
        let (mut boids, began) = (peer::Boids::new(&opening), Instant::now());
        (0..TICKS).for_each(|_| boids.step());
        let peer = opening.creatures.len() as f64 * f64::from(TICKS) / began.elapsed().as_secs_f64();
        let each = ROWS.iter().map(|(_, level, arguments)| {
            let mut command = product.command(&format!("simulate --json --ticks {TICKS} {arguments}"));
            let report = json(command.env("FISHTANK_SIMD", level))?;
            let [count, seconds, bytes] =
                ["population", "seconds", "peak_memory_bytes"].map(|key| number(&report[key]));
            Ok((count * f64::from(TICKS) / seconds, bytes / count))
        });
        Ok((peer, each.collect::<Result<Vec<_>>>()?))
    })?;

    let peers = || rounds.iter().map(|(peer, _)| *peer);
    table(&[
        "Run",
        "Million fish-steps a second",
        "Times kiddo",
        "The same, of medians",
        "Peak bytes a fish",
    ]);
    println!("| kiddo, one thread | {:.2} | 1 | 1 | |", most(peers()) / 1e6);
    for (row, (name, ..)) in ROWS.iter().enumerate() {
        let rates = || rounds.iter().map(|(_, rows)| rows[row].0);
        let (best, usual) = (most(rates()) / most(peers()), median(rates()) / median(peers()));
        println!(
            "| {name} | {:.2} | {best:.1} | {usual:.1} | {:.0} |",
            most(rates()) / 1e6,
            rounds[0].1[row].1
        );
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
