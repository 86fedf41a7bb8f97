//! The product and its peer in turns, so that both meet the same machine.

use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use tank::{State, VectorLevel};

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
/// A row's name, whether the release runs it, its exhibit, and its other arguments to `simulate`.
const ROWS: [(&str, bool, &str, &str); 8] = [
    ("`benchmark`", false, "benchmark", "--threads 1"),
    ("`benchmark`, on two threads", false, "benchmark", "--threads 2"),
    ("The cast of 0.1.0, deciding at every tick", false, FROZEN, "--threads 1 --every-tick"),
    ("`benchmark-cast` of 0.1.0, run by 0.1.0", true, "benchmark-cast", "--threads 1"),
    ("`benchmark-cast`", false, "benchmark-cast", "--threads 1"),
    ("`reef`", false, "reef", "--threads 1"),
    ("`open-sea`", false, "open-sea", "--threads 1"),
    ("`column`", false, "column", "--threads 1"),
];
/// The rows of the release's cast and of today's.
const RELEASED_CAST: usize = 3;
const CAST: usize = 4;

/// One run of one row.
#[derive(Clone, Copy)]
struct Timing {
    steps_per_s: f64,
    /// For each creature: the process's peak, and the part of it that is the program's code.
    bytes: [f64; 2],
}

fn time(product: &Product, level: &str, exhibit: &str, more: &str) -> Result<Timing> {
    let from = if SETTLED.contains(&exhibit) { format!("--from {exhibit}.csv") } else { String::new() };
    let mut command = product.command(&format!("simulate {exhibit} --json --ticks {TICKS} {from} {more}"));
    let report = json(command.env("FISHTANK_SIMD", level))?;
    let [count, seconds, peak, program] =
        ["population", "seconds", "peak_memory_bytes", "program_bytes"].map(|key| number(&report[key]));
    Ok(Timing { steps_per_s: count * f64::from(TICKS) / seconds, bytes: [peak / count, program / count] })
}

pub fn run(product: &Product, release: &Product) -> Result<()> {
    let opening = State::opening(&exhibit_config::load(Some("benchmark".as_ref()))?);
    write_frozen_cast(product)?;
    for (binary, exhibit) in
        SETTLED.map(|exhibit| (product, exhibit)).into_iter().chain([(release, "benchmark-cast")])
    {
        binary.json(&format!("simulate {exhibit} --ticks {SETTLING_TICKS} --to {exhibit}.csv"))?;
    }
    for level in ["avx512", "avx2"].into_iter().filter(|level| VectorLevel::is_available(level)) {
        // The peer runs before and after the rows, and the mean of the two is theirs to compare with.
        let peer = || {
            let (mut boids, began) = (peer::Boids::new(&opening), Instant::now());
            (0..TICKS / 2).for_each(|_| boids.step());
            opening.creatures.len() as f64 * f64::from(TICKS / 2) / began.elapsed().as_secs_f64()
        };
        let rounds = product.rounds(|| {
            let before = peer();
            let each = ROWS.iter().map(|&(_, is_released, exhibit, more)| {
                time(if is_released { release } else { product }, level, exhibit, more)
            });
            let rows = each.collect::<Result<Vec<_>>>()?;
            Ok((before.midpoint(peer()), rows))
        })?;

        table(&[
            level,
            "Million steps a second",
            "Times kiddo",
            "Times the cast of 0.1.0, by 0.1.0",
            "Cost, over `benchmark-cast`",
            "Creatures a core at 60 ticks",
        ]);
        println!("| kiddo | {:.2} | 1 | | | |", median(rounds.iter().map(|(peer, _)| peer / 1e6)));
        for (row, (name, ..)) in ROWS.iter().enumerate() {
            let usual = |figure: &dyn Fn(f64, &[Timing]) -> f64| {
                median(rounds.iter().map(|(peer, rows)| figure(*peer, rows)))
            };
            let rate = usual(&|_, rows| rows[row].steps_per_s);
            let times_peer = usual(&|peer, rows| rows[row].steps_per_s / peer);
            let times_release = usual(&|_, rows| rows[row].steps_per_s / rows[RELEASED_CAST].steps_per_s);
            let cost = usual(&|_, rows| rows[CAST].steps_per_s / rows[row].steps_per_s);
            println!(
                "| {name} | {:.2} | {times_peer:.1} | {times_release:.1} | {cost:.2} | {:.0} |",
                rate / 1e6,
                rate / 60.0
            );
        }
        let ([peak, program], [released, _]) = (rounds[0].1[CAST].bytes, rounds[0].1[RELEASED_CAST].bytes);
        println!(
            "\n`benchmark-cast` peaks at {peak:.0} bytes a creature, of which {program:.0} are the program's code. In 0.1.0 it is {released:.0}."
        );
    }
    let baseline = time(product, "baseline", "benchmark", "--threads 1")?.steps_per_s / 1e6;
    println!("\nWith no AVX2, `benchmark` makes {baseline:.2} million steps a second.");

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
