//! `simulate`: the tank flat out, with no picture.

use std::fmt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use exhibit_config::Bundle;
use node::DisplayMode;
use serde::Serialize;
use tank::{Input, Slab, State, StateHash, Tick, World};

use crate::rack::{LocalRack, NodeSettings};
use crate::{BadInput, creature_csv, progress};

pub struct Options {
    pub ticks: u64,
    /// Whether to run on the bundle's nodes, each a process, or else in this process.
    pub on_nodes: bool,
    pub threads: Option<usize>,
    pub from: Option<PathBuf>,
    pub to: Option<PathBuf>,
    /// Each as `species.rule=weight`, with `@tick` unless it is from the start.
    pub changes: Vec<String>,
}

#[derive(Serialize)]
pub struct Summary {
    ticks: u64,
    population: usize,
    state_hash: String,
    seconds: f64,
    tick_ms: Spread,
    bytes_per_tick: u64,
    vector_level: &'static str,
    /// Of this process, when it is the only one.
    peak_memory_bytes: Option<u64>,
}

#[derive(Serialize)]
struct Spread {
    p50: f64,
    p99: f64,
    max: f64,
}

pub fn run(bundle: Bundle, options: &Options) -> Result<Summary> {
    let level = crate::vector_level()?;
    let world = World::opening(&bundle);
    let mut inputs =
        options.changes.iter().map(|text| change(&world, text)).collect::<Result<Vec<_>, _>>()?;
    inputs.sort_by_key(|(tick, _)| *tick);
    let opening = match &options.from {
        Some(path) => State::new(world.clone(), creature_csv::read(path, &world)?),
        None => State::opening(&bundle),
    };
    let destination = options.to.as_deref().map(creature_csv::Destination::prepare).transpose()?;

    let conclude = |state: &State, hash: StateHash, mut times: Vec<Duration>, sent_bytes: u64| {
        destination.map(|destination| destination.write(state)).transpose()?;
        times.sort();
        let ms = |share: f64| {
            times
                .get((times.len().saturating_sub(1) as f64 * share).round() as usize)
                .map_or(0.0, |t| t.as_secs_f64() * 1e3)
        };
        Ok(Summary {
            ticks: options.ticks,
            population: state.creatures.len(),
            state_hash: hash.to_string(),
            seconds: times.iter().sum::<Duration>().as_secs_f64(),
            tick_ms: Spread { p50: ms(0.5), p99: ms(0.99), max: ms(1.0) },
            bytes_per_tick: sent_bytes / options.ticks.saturating_sub(1).max(1),
            vector_level: level.name(),
            peak_memory_bytes: if options.on_nodes { None } else { peak_memory_bytes() },
        })
    };
    if options.on_nodes {
        let settings = NodeSettings { display: DisplayMode::None, fit: None, threads: options.threads };
        let mut rack = LocalRack::flat_out(bundle, opening, settings)?;
        inputs.into_iter().for_each(|(tick, input)| rack.server.coordinator.schedule(tick, input));
        let outcome = rack.run_to(Tick(options.ticks), false, &progress::ticks(options.ticks))?;
        let end = rack.server.coordinator.checkpoint();
        conclude(&end.state, end.hash, outcome.tick_times, outcome.sent_bytes)
    } else {
        let mut slab = Slab::new(opening, level);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads.unwrap_or(0)).build()?;
        let times = pool.install(|| step(&mut slab, options.ticks, &inputs));
        let end = slab.state();
        conclude(&end, end.hash(), times, 0)
    }
}

/// `inputs` are in order of tick. Returns how long each tick took.
fn step(slab: &mut Slab, ticks: u64, inputs: &[(Tick, Input)]) -> Vec<Duration> {
    let mut inputs = inputs.iter().peekable();
    let each = progress::ticks(ticks).wrap_iter(0..ticks).map(|tick| {
        let due: Vec<Input> = std::iter::from_fn(|| inputs.next_if(|(at, _)| at.0 == tick))
            .map(|(_, input)| input.clone())
            .collect();
        let began = Instant::now();
        slab.step(&due);
        began.elapsed()
    });
    each.collect()
}

fn change(world: &World, text: &str) -> Result<(Tick, Input), BadInput> {
    let parts = || {
        let (setting, tick) = text.split_once('@').unwrap_or((text, "0"));
        let (name, weight) = setting.split_once('=')?;
        Some((name.trim().rsplit_once('.')?, weight.trim().parse().ok()?, tick.trim().parse().ok()?))
    };
    let bad = |cause: String| BadInput(format!("--set {text}: {cause}"));
    let ((species, rule), weight, tick) =
        parts().ok_or_else(|| bad("expected the form sardine.cohesion=2@300".to_owned()))?;
    Ok((Tick(tick), Input::set_weight(world, species, rule, weight).map_err(bad)?))
}

fn peak_memory_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))?;
    kib.trim().parse::<u64>().ok().map(|kib| kib << 10)
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ticks, population, seconds, tick_ms: Spread { p50, p99, max }, .. } = self;
        let millions = *ticks as f64 * *population as f64 / seconds.max(1e-9) / 1e6;
        writeln!(
            f,
            "{ticks} ticks of {population} creatures in {seconds:.2} s: {millions:.1} million steps a second ({})",
            self.vector_level
        )?;
        writeln!(
            f,
            "A tick took {p50:.2} ms (p99 {p99:.2}, slowest {max:.2}) and sent {} bytes",
            self.bytes_per_tick
        )?;
        write!(f, "State hash: {}", self.state_hash)
    }
}
