//! How much this rack can carry, in time and in memory, and the refusal of a tank that is more than that.

use std::time::{Duration, Instant};

use exhibit_config::{Bundle, MAX_CREATURES};
use tank::{Creature, Workload};

use crate::machine::RackLoad;

/// A node's peak, with its indexes, its margins, and the checkpoints and mirrors that it keeps.
const NODE_BYTES_A_CREATURE: u64 = 1000;
/// The coordinator holds the checkpoint, the next one, and the nodes' shares both before and after encoding.
const COORDINATOR_BYTES_A_CREATURE: u64 = 4 * size_of::<Creature>() as u64;
/// The rest is for drawing and the system.
const USABLE_MEMORY: f64 = 0.5;
/// Until a node has said how many it has.
const ASSUMED_THREADS: f64 = 4.0;
/// New creatures take four seconds to swim in, and until then the nodes' times are too low.
const SETTLING: Duration = Duration::from_secs(6);
/// A tick with less work than this for each node is mostly messages, so its time understates the node's speed.
const TELLING_WORK_S: f64 = 1e-3;
/// The curator chose the exhibit for this rack, so this multiple of it is allowed even if the rack is slow.
const ALWAYS_ALLOWED: f64 = 1.25;

/// What a tank asks of a rack. Times are those of [`Workload`]'s reference core. Working it out compiles every
/// species, which takes milliseconds between two ticks, so one is kept for as long as its tank is.
pub(super) struct Demand {
    workload: Workload,
    /// These two are by species.
    names: Vec<String>,
    counts: Vec<u32>,
    /// Turns the seconds of one tick into the share of one node's time.
    ticks_per_node_second: f64,
}

impl Demand {
    pub fn of(bundle: &Bundle) -> Self {
        let mut counts = vec![0; bundle.species.len()];
        for stock in &bundle.population {
            counts[stock.species.index()] += stock.count;
        }
        let ticks_per_node_second = f64::from(bundle.ticks_per_second) / bundle.nodes.len() as f64;
        let names = bundle.species.iter().map(|species| species.name.clone()).collect();
        Self { workload: Workload::of(bundle), names, counts, ticks_per_node_second }
    }

    /// How many reference cores each node needs, to keep pace with `counts`.
    fn cores_for(&self, counts: &[u32]) -> f64 {
        self.workload.seconds_by_species(counts).iter().sum::<f64>() * self.ticks_per_node_second
    }

    fn cores(&self) -> f64 {
        self.cores_for(&self.counts)
    }
}

fn total(counts: &[u32]) -> u64 {
    counts.iter().copied().map(u64::from).sum()
}

/// The largest number up to `limit` for which `fits` holds, given that it holds for all smaller ones.
pub(super) fn largest_that(limit: u32, fits: impl Fn(u32) -> bool) -> u32 {
    let (mut low, mut high) = (0, limit);
    while low < high {
        let middle = low + (high - low).div_ceil(2);
        (low, high) = if fits(middle) { (middle, high) } else { (low, middle - 1) };
    }
    low
}

/// Down to two figures, which leaves a little room for the rack's speed to waver.
fn roughly(count: u64) -> u64 {
    let count = count - count / 20;
    count - count % 10_u64.pow(count.max(1).ilog10().saturating_sub(1))
}

/// The rack's speed and memory, as last seen.
pub(super) struct Capacity {
    /// How many reference cores a node is worth, from the nodes' own times. `None` until they have been steady.
    measured_cores: Option<f64>,
    /// The same from their threads alone.
    nominal_cores: f64,
    /// The share of the exhibit's nodes that are connected.
    nodes_present: f64,
    most_on_nodes: u64,
    most_on_coordinator: u64,
    /// The forecast for a tick of the running tank, and since when it has been about that.
    work_s: f64,
    steady: Option<(f64, Instant)>,
}

impl Capacity {
    pub fn new(coordinator_memory_bytes: u64) -> Self {
        Self {
            measured_cores: None,
            nominal_cores: ASSUMED_THREADS,
            nodes_present: 1.0,
            most_on_nodes: MAX_CREATURES as u64,
            most_on_coordinator: (coordinator_memory_bytes as f64 * USABLE_MEMORY) as u64
                / COORDINATOR_BYTES_A_CREATURE,
            work_s: 0.0,
            steady: None,
        }
    }

    /// Call this whenever the tank has been told to change.
    pub fn set_running(&mut self, demand: &Demand) {
        self.work_s = demand.cores() / demand.ticks_per_node_second;
        self.steady.take_if(|(then_s, _)| !(0.9 * *then_s..=1.1 * *then_s).contains(&self.work_s));
    }

    pub fn observe(&mut self, rack: &RackLoad, exhibit_nodes: usize, now: Instant) {
        let nodes = rack.nodes as f64;
        self.nodes_present = nodes / exhibit_nodes as f64;
        self.nominal_cores = rack.threads as f64 / nodes;
        self.most_on_nodes = (rack.memory_bytes as f64 * USABLE_MEMORY) as u64 / NODE_BYTES_A_CREATURE;
        let Some(work) = rack.work else {
            self.steady = None;
            return;
        };
        if now >= self.steady.get_or_insert((self.work_s, now)).1 + SETTLING {
            let mut cores = self.work_s / work.as_secs_f64();
            if self.work_s / nodes < TELLING_WORK_S {
                cores = cores.max(self.measured_cores.unwrap_or(self.nominal_cores));
            }
            self.measured_cores = Some(self.measured_cores.map_or(cores, |old| old + 0.02 * (cores - old)));
        }
    }

    /// Whether the tank may go from `before` to `after`, where the exhibit asks `usual`. If not, says what the rack
    /// can carry. A change that asks no more is always allowed, so that a rack which is too full can be relieved.
    pub fn check(&self, before: &Demand, after: &Demand, usual: &Demand) -> Result<(), String> {
        let cores = self.measured_cores.unwrap_or(self.nominal_cores) * self.nodes_present;
        let most_cores = cores.max(before.cores()).max(ALWAYS_ALLOWED * usual.cores());
        let most_creatures = (self.most_on_nodes.min(self.most_on_coordinator))
            .max(total(&before.counts))
            .max(total(&usual.counts));
        let fits = |counts: &[u32]| after.cores_for(counts) <= most_cores && total(counts) <= most_creatures;
        if fits(&after.counts) {
            return Ok(());
        }
        let lack = if after.cores() > most_cores { "is not fast enough" } else { "has too little memory" };

        // The answer is in terms of the species that has grown the most, if fewer of it alone would do.
        let cost = |demand: &Demand| demand.workload.seconds_by_species(&demand.counts);
        let (old_costs, new_costs) = (cost(before), cost(after));
        let growth = |n: usize| {
            let was = before.names.iter().position(|name| *name == after.names[n]);
            new_costs[n] - was.map_or(0.0, |place| old_costs[place])
        };
        let grown = (0..new_costs.len()).max_by(|&a, &b| growth(a).total_cmp(&growth(b))).unwrap_or(0);
        let with = |count: u32| [&after.counts[..grown], &[count], &after.counts[grown + 1..]].concat();
        let (name, asked, most) = if fits(&with(0)) {
            let most = largest_that(after.counts[grown], |count| fits(&with(count)));
            (after.names[grown].as_str(), after.counts[grown].into(), most.into())
        } else {
            let scaled = |thousandths: u32| -> Vec<u32> {
                after
                    .counts
                    .iter()
                    .map(|&count| (u64::from(count) * u64::from(thousandths) / 1000) as u32)
                    .collect()
            };
            (
                "creatures",
                total(&after.counts),
                total(&scaled(largest_that(1000, |share| fits(&scaled(share))))),
            )
        };
        Err(format!(
            "this rack {lack} for {asked} {name} with these settings; it can carry about {}",
            roughly(most)
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tank(yaml: &str) -> Demand {
        let text = format!("wall: {{grid: {{columns: 2}}}}\n{yaml}");
        Demand::of(&exhibit_config::load_text("test", &text, "".as_ref()).unwrap())
    }

    fn sardines(count: u64) -> Demand {
        tank(&format!("population: {{sardine: {count}, shark: 1}}"))
    }

    /// Two nodes of one thread, that have run `running` for a while and spent `work_ms` each on a tick.
    fn rack(running: &Demand, work_ms: u64, memory_bytes: u64) -> Capacity {
        let (mut capacity, start) = (Capacity::new(u64::MAX), Instant::now());
        let load =
            RackLoad { nodes: 2, threads: 2, memory_bytes, work: Some(Duration::from_millis(2 * work_ms)) };
        capacity.set_running(running);
        [start, start + SETTLING].into_iter().for_each(|now| capacity.observe(&load, 2, now));
        capacity
    }

    fn offered(refusal: Result<(), String>) -> u64 {
        refusal.unwrap_err().rsplit(' ').next().unwrap().parse().unwrap()
    }

    #[test]
    fn the_limit_follows_the_nodes_own_times_and_what_is_offered_is_accepted() {
        let running = sardines(10_000);
        // A tick has 16.7 ms.
        for (work_ms, expected) in [(2, 70_000..84_000), (8, 18_000..21_000), (40, 11_000..12_500)] {
            let capacity = rack(&running, work_ms, u64::MAX);
            let most = offered(capacity.check(&running, &sardines(5_000_000), &running));
            assert!(expected.contains(&most), "{most} at {work_ms} ms");
            assert_eq!(capacity.check(&running, &sardines(most), &running), Ok(()));
        }
    }

    #[test]
    fn a_rack_that_is_too_full_can_be_relieved_and_a_tiny_tank_does_not_pass_for_a_slow_rack() {
        let (full, tiny) = (sardines(500_000), sardines(20));
        assert_eq!(rack(&full, 200, u64::MAX).check(&full, &sardines(400_000), &tiny), Ok(()));
        assert_eq!(rack(&tiny, 1, u64::MAX).check(&tiny, &sardines(30_000), &tiny), Ok(()));
    }

    #[test]
    fn memory_limits_a_tank_that_there_is_time_for() {
        let [small, large] =
            [10, 3_000_000].map(|n| tank(&format!("ticks_per_second: 1\npopulation: {{crab: {n}}}")));
        let refusal = rack(&small, 1, 2_000_000_000).check(&small, &large, &small).unwrap_err();
        assert_eq!(
            refusal,
            "this rack has too little memory for 3000000 crab with these settings; it can carry about 950000"
        );
    }
}
