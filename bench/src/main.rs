//! Times the built `fishtank` beside its peer, in turns, so that both meet the same machine.
//! `scripts/bench` builds both and runs this.

mod peer;

use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use serde_json::Value;
use tank::State;

#[derive(Parser)]
struct Options {
    /// The binary to time
    fishtank: PathBuf,
    /// Ticks in each run, from the opening of the `benchmark` exhibit
    #[arg(long, default_value_t = 60)]
    ticks: u32,
    /// How many times each row runs; the median is reported
    #[arg(long, default_value_t = 5)]
    rounds: usize,
}

/// A row's name, its cap on the vector level, and its arguments to `simulate`.
const ROWS: [(&str, &str, &str); 6] = [
    ("`benchmark`, one thread", "avx512", "benchmark --threads 1"),
    ("The same, capped at AVX2", "avx2", "benchmark --threads 1"),
    ("The same, capped at baseline", "baseline", "benchmark --threads 1"),
    ("`benchmark`, two threads", "avx512", "benchmark --threads 2"),
    ("`benchmark`, two nodes of one thread", "avx512", "benchmark --threads 1 --nodes 2"),
    (
        "`benchmark-cast` once schools have formed, one thread",
        "avx512",
        "benchmark-cast --threads 1 --from SCHOOLS",
    ),
];
/// For schools to form, or to collapse.
const SETTLING_TICKS: u32 = 900;

fn main() -> Result<()> {
    let options = Options::parse();
    let opening = State::opening(&exhibit_config::load(Some("benchmark".as_ref()))?);
    let folder = tempfile::tempdir()?;
    let schools = folder.path().join("schools.csv").display().to_string();
    simulate(&options, SETTLING_TICKS, "avx512", &format!("benchmark-cast --to {schools}"))?;
    let mut peer_rates = Vec::new();
    let mut rates = ROWS.map(|_| Vec::new());
    let mut reports = ROWS.map(|_| Value::Null);
    for _ in 0..options.rounds {
        let mut boids = peer::Boids::new(&opening);
        let began = Instant::now();
        (0..options.ticks).for_each(|_| boids.step());
        peer_rates
            .push(opening.creatures.len() as f64 * f64::from(options.ticks) / began.elapsed().as_secs_f64());
        for (row, (_, level, arguments)) in ROWS.iter().enumerate() {
            reports[row] = simulate(&options, options.ticks, level, &arguments.replace("SCHOOLS", &schools))?;
            let [population, seconds] = ["population", "seconds"].map(|key| number(&reports[row], key));
            rates[row].push(population * f64::from(options.ticks) / seconds);
        }
    }

    let peer_rate = median(&mut peer_rates);
    println!("| Run | Million fish-steps a second | Times kiddo | Peak bytes a fish |\n|---|---|---|---|");
    println!("| kiddo, one thread | {:.2} | 1 | |", peer_rate / 1e6);
    for (((name, ..), rates), report) in ROWS.iter().zip(&mut rates).zip(&reports) {
        let (rate, bytes) =
            (median(rates), number(report, "peak_memory_bytes") / number(report, "population"));
        let bytes = if bytes.is_finite() { format!("{bytes:.0}") } else { String::new() };
        println!("| {name} | {:.2} | {:.1} | {bytes} |", rate / 1e6, rate / peer_rate);
    }

    for (exhibit, species) in [("default", "sardine"), ("benchmark", "boid")] {
        let tick_ms = |changes: &str| {
            anyhow::Ok(simulate(&options, SETTLING_TICKS, "avx512", &format!("{exhibit} --threads 1{changes}"))?["tick_ms"].take())
        };
        let collapse = format!(" --set {species}.cohesion=1000000 --set {species}.separation=0");
        let (usual, slowest) = (number(&tick_ms("")?, "p50"), number(&tick_ms(&collapse)?, "max"));
        println!(
            "\n`{exhibit}` with all cohesion and no separation: the slowest tick is {:.1} times the usual {usual:.1} ms.",
            slowest / usual
        );
    }
    Ok(())
}

fn simulate(options: &Options, ticks: u32, level: &str, arguments: &str) -> Result<Value> {
    let output = Command::new(&options.fishtank)
        .args(["simulate", "--json", "--ticks", &ticks.to_string()])
        .args(arguments.split(' '))
        .env("FISHTANK_SIMD", level)
        .output()
        .with_context(|| format!("cannot run {}", options.fishtank.display()))?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn number(report: &Value, key: &str) -> f64 {
    report[key].as_f64().unwrap_or(f64::NAN)
}

fn median(values: &mut [f64]) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
