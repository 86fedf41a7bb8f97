//! What one population costs a rack.
//!
//! The exhibit's own nodes run here in turn, over memory, with every frame's poses sent but not drawn.
//! What each spends and sends is then a forecast of what it would on a PC of its own.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use coordinator::{Coordinator, RunMode, StaffView, StartingTank};
use exhibit_config::{Bundle, NodeId, Quality};
use indicatif::ProgressBar;
use node::{DisplayCommand, FrameContents, Offscreen};
use protocol::Drawn;
use rustix::time::{ClockId, clock_gettime};
use serde::Serialize;
use tank::{Creature, State, VectorLevel};

use crate::frame_times::{median_ms, time_preparing};
use crate::progress;
use crate::simulated_rack::{Costs, SimulatedRack, Traffic};

/// Seconds of the tank's time for the borders to settle, and then for the measurement.
const STRETCH_S: f32 = 1.0;
const FEWEST_TICKS: f32 = 10.0;
const TIMED_FRAMES: usize = 7;

/// The figures of one population.
#[derive(Clone, Serialize)]
pub(super) struct MeasuredLoad {
    pub creatures: usize,
    /// The busiest node's time for a tick, and the mean of all the nodes'. They include packing the poses.
    pub tick_ms: f64,
    pub mean_tick_ms: f64,
    /// How many cores work at once during that time, on average.
    pub busy_cores: f64,
    /// One thread's time to prepare a frame, on the node with the most poses. `None` without OpenGL.
    pub prepare_ms: Option<f64>,
    /// The busiest node's traffic, in whichever direction is greater, and what that is made of.
    pub node_link_mbits: f64,
    pub node_traffic_mbits: BTreeMap<Traffic, f64>,
    pub coordinator_link_mbits: f64,
}

/// A rack whose displays answer each frame at once.
struct BlindRack {
    rack: SimulatedRack,
    /// Each node's newest frame.
    frames: BTreeMap<usize, Box<FrameContents>>,
    bar: ProgressBar,
}

impl BlindRack {
    fn tick(&self) -> u64 {
        self.rack.coordinator.as_ref().map(Coordinator::present).unwrap_or_default().0
    }

    /// Returns how many ticks there were, and what they cost each process.
    fn run_for(&mut self, time: Duration) -> (f64, Vec<Costs>) {
        let (end, first_tick) = (self.rack.now + time, self.tick());
        let before = self.rack.costs.clone();
        while self.rack.turn(end) {
            for (n, command) in std::mem::take(&mut self.rack.display_commands) {
                if let (DisplayCommand::Draw(contents), Some(node)) = (command, &mut self.rack.nodes[n]) {
                    node.frame_drawn(contents.epoch, Drawn::blank(contents.frame.number));
                    self.rack.run_process(n + 1, None);
                    self.frames.insert(n, contents);
                    self.bar.set_position(self.tick());
                }
            }
        }
        let costs = self.rack.costs.iter().zip(&before).map(|(now, before)| now.since(before));
        ((self.tick() - first_tick).max(1) as f64, costs.collect())
    }

    fn prepare_ms(&self, bundle: &Bundle) -> Result<f64> {
        let Some((&node, contents)) = self.frames.iter().max_by_key(|(_, contents)| contents.pose_bytes())
        else {
            return Ok(0.0);
        };
        let mut screens = Offscreen::open(Arc::new(bundle.clone()), NodeId(node as u8), None)?;
        // The first frame builds the bodies and the scenery.
        screens.prepare(contents)?;
        let times = (0..TIMED_FRAMES).map(|_| time_preparing(&mut screens, contents));
        Ok(median_ms(times.collect::<Result<_>>()?))
    }
}

fn process_cpu_time() -> Duration {
    Duration::try_from(clock_gettime(ClockId::ProcessCPUTime)).unwrap_or_default()
}

pub(super) fn measure(bundle: &Bundle, level: VectorLevel) -> MeasuredLoad {
    let opening = State::opening(bundle);
    let creatures = opening.creatures.len();
    let mut rack = SimulatedRack::new(bundle, StartingTank::new(0, opening), RunMode::RealTime, true, level);
    if let Some(coordinator) = &mut rack.coordinator {
        // As on graphics cards that keep up. More shadows take more poses.
        let quality = bundle.wall.quality.or(Some(Quality::High));
        coordinator.set_staff_view(StaffView { quality, ..StaffView::default() });
    }
    let stretch_s = STRETCH_S.max(FEWEST_TICKS * bundle.tick_seconds());
    let bar = progress::ticks((2.0 * stretch_s / bundle.tick_seconds()) as u64);
    let mut rack = BlindRack { rack, frames: BTreeMap::new(), bar };
    rack.run_for(Duration::from_secs_f32(stretch_s));
    let (began, cpu_before) = (Instant::now(), process_cpu_time());
    let (ticks, costs) = rack.run_for(Duration::from_secs_f32(stretch_s));
    let busy_cores = (process_cpu_time() - cpu_before).div_duration_f64(began.elapsed());

    // A large tank's checkpoints are too far apart to be sure of catching one, so they count as if uncompressed.
    let checkpoint_mbits = (creatures * size_of::<Creature>()) as f64 * 8e-6
        / coordinator::checkpoint_interval_s(creatures) as f64;
    let mbits = |bytes: &BTreeMap<Traffic, u64>, checkpoints_mbits: f64| {
        let each = |bytes: u64| bytes as f64 * 8e-6 * f64::from(bundle.ticks_per_second) / ticks;
        let measured = bytes.iter().map(|(&traffic, &bytes)| (traffic, each(bytes)));
        measured.chain([(Traffic::Checkpoints, checkpoints_mbits)]).collect::<BTreeMap<_, _>>()
    };
    let total = |mbits: &BTreeMap<Traffic, f64>| mbits.values().sum::<f64>();
    let (coordinator, nodes) = (&costs[0], &costs[1..]);
    let node_links = nodes.iter().flat_map(|node| {
        [mbits(&node.sent_bytes, checkpoint_mbits / nodes.len() as f64), mbits(&node.received_bytes, 0.0)]
    });
    let node_traffic_mbits = node_links.max_by(|a, b| total(a).total_cmp(&total(b))).unwrap_or_default();
    let tick_ms = || nodes.iter().map(|node| node.busy.as_secs_f64() * 1e3 / ticks);
    let uncounted = |error: &anyhow::Error| log::warn!("cannot time the drawing: {error:#}");
    MeasuredLoad {
        creatures,
        tick_ms: tick_ms().fold(0.0, f64::max),
        mean_tick_ms: tick_ms().sum::<f64>() / nodes.len() as f64,
        busy_cores,
        prepare_ms: rack.prepare_ms(bundle).inspect_err(uncounted).ok(),
        node_link_mbits: total(&node_traffic_mbits),
        node_traffic_mbits,
        coordinator_link_mbits: total(&mbits(&coordinator.sent_bytes, 0.0))
            .max(total(&mbits(&coordinator.received_bytes, checkpoint_mbits))),
    }
}
