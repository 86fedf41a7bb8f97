//! What `simulate` and `replay` say of a run.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use serde::Serialize;
use tank::measures::{SchoolOrder, Sight, Sighting, Spectator};
use tank::{StateHash, VectorLevel, VisibleState, World};

/// How a run ended. Of each creature it has only what is visible, which is all that is reported, and a quarter
/// of the memory.
pub(crate) struct Ending {
    pub world: World,
    pub creatures: Vec<VisibleState>,
    pub hash: StateHash,
    pub tick_times: Vec<Duration>,
    /// `None` if it ran in one process, with no links.
    pub sent_bytes: Option<u64>,
}

/// What `simulate` and `replay` print.
#[derive(Serialize)]
pub struct Summary {
    ticks: u64,
    population: usize,
    pub(crate) state_hash: String,
    simulation_version: u32,
    /// In a replay, the simulation version that made the recording.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) recorded_simulation_version: Option<u32>,
    seconds: f64,
    tick_ms: Percentiles,
    bytes_per_tick: u64,
    vector_level: &'static str,
    /// Of this process, when it is the only one.
    peak_memory_bytes: Option<u64>,
    /// How much of that is the program's code and its libraries', which does not grow with the tank.
    program_bytes: Option<u64>,
    /// What each species is doing at the end.
    order: BTreeMap<String, SchoolOrder>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sights: Option<Sights>,
}

#[derive(Serialize)]
struct Sights {
    counts: BTreeMap<Sight, usize>,
    /// Feeding comes by the clock, so it does not end a wait.
    longest_wait_s: f32,
    list: Vec<Sighting>,
}

#[derive(Serialize)]
struct Percentiles {
    p50: f64,
    p99: f64,
    max: f64,
}

impl Summary {
    pub(crate) fn new(ending: Ending, ticks: u64, level: VectorLevel, spectator: Option<Spectator>) -> Self {
        let Ending { world, creatures, hash, tick_times, sent_bytes } = ending;
        let population = creatures.len();
        let order = SchoolOrder::of_each_species(creatures, &world);
        let own_memory = |field| memory_bytes(field).filter(|_| sent_bytes.is_none());
        Self {
            ticks,
            population,
            state_hash: hash.to_string(),
            simulation_version: tank::SIMULATION_VERSION,
            recorded_simulation_version: None,
            seconds: tick_times.iter().sum::<Duration>().as_secs_f64(),
            tick_ms: Percentiles::of(tick_times),
            bytes_per_tick: sent_bytes.unwrap_or(0) / ticks.saturating_sub(1).max(1),
            vector_level: level.name(),
            peak_memory_bytes: own_memory("VmHWM"),
            program_bytes: own_memory("RssFile"),
            order,
            sights: spectator.map(|spectator| Sights {
                counts: spectator.counts(),
                longest_wait_s: spectator.longest_wait_s(&[Sight::Feeding]),
                list: spectator.seen,
            }),
        }
    }
}

impl Percentiles {
    fn of(mut times: Vec<Duration>) -> Self {
        times.sort();
        let ms = |share: f64| {
            let place = (times.len().saturating_sub(1) as f64 * share).round() as usize;
            times.get(place).map_or(0.0, |time| time.as_secs_f64() * 1e3)
        };
        Self { p50: ms(0.5), p99: ms(0.99), max: ms(1.0) }
    }
}

/// One of the kernel's figures for this process.
fn memory_bytes(field: &str) -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kib =
        status.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':')?.strip_suffix("kB"))?;
    kib.trim().parse::<u64>().ok().map(|kib| kib << 10)
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ticks, population, seconds, tick_ms: Percentiles { p50, p99, max }, .. } = self;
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
        if let Some((name, order)) = self.order.iter().max_by_key(|(_, order)| order.living) {
            let [school, mill, swarm] =
                [order.schooling, order.milling, order.swarming].map(|share| 100.0 * share);
            writeln!(
                f,
                "At the end, {name}: {} ({school:.0}% in schools, {mill:.0}% in mills, {swarm:.0}% in swarms)",
                order.emerging.name()
            )?;
        }
        if let Some(Sights { counts, longest_wait_s, .. }) = &self.sights {
            let each = counts.iter().map(|(sight, count)| format!(", {} {count}", sight.name()));
            let total: usize = counts.values().sum();
            writeln!(f, "Sights in view: {total} in all{}", each.collect::<String>())?;
            writeln!(f, "The longest wait for one, feeding apart, was {longest_wait_s:.0} s")?;
        }
        write!(f, "State hash: {}", self.state_hash)
    }
}
