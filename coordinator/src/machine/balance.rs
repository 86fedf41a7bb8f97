//! Moves the borders between slabs so that every node has as much work as any other.
//!
//! Two loops do it. The quick one keeps each node's share of the creatures as the schools move. The
//! slow one changes those shares by the CPU time that the nodes report.

use std::collections::BTreeMap;
use std::time::Duration;

use exhibit_config::NodeId;
use protocol::UsageTotals;
use tank::{Borders, LeafQuantiles, Leaves, NodeSet, State, Tick};

/// Between surveys, unless a border has far to go.
const SURVEY_TICKS: u64 = 6;
/// The most that one move of a border hands over, as a count and as a share of all the creatures.
const MOST_MIGRANTS: (f32, f32) = (2500.0, 0.02);
/// A border is left where it is if that is within this share of a slab of where it should be.
const SLACK: f32 = 0.01;
/// A node's share is left as it is if its work is this close to the mean, as a share of that.
const NOISE: f32 = 0.02;
/// How much of each new reading of a node's work is believed, and how much of an error in its share is
/// mended at each survey. Together they settle in about a second without overshooting.
const SMOOTHING: f32 = 0.35;
const GAIN: f32 = 0.14;
/// No node gets less or more than these multiples of an equal share.
const SHARES: [f32; 2] = [0.2, 4.0];

/// What is known of one member.
#[derive(Default)]
struct MemberLoad {
    /// As a multiple of an equal share.
    share: f32,
    spread: LeafQuantiles,
    last: Option<(Tick, UsageTotals)>,
    /// Seconds of CPU for a tick, increased to allow for this PC's drawing.
    work: Option<f32>,
}

/// The slabs' borders, and the readings from which they are moved.
#[derive(Default)]
pub(super) struct Balance {
    loads: BTreeMap<NodeId, MemberLoad>,
    pub borders: Borders,
    hurrying: bool,
    /// Whether there are readings that the shares have not yet been changed by.
    fresh: bool,
}

/// The leaf at which the running count of creatures passes `count`.
fn leaf_at(leaves: &[(u32, f32)], count: f32) -> Option<u32> {
    let mut total = 0.0;
    let passed = leaves.iter().find(|(_, weight)| {
        total += weight;
        total - weight / 2.0 >= count
    });
    passed.map(|(leaf, _)| *leaf).or(leaves.last().map(|(leaf, _)| leaf + 1))
}

fn weighted_leaves<'a>(spreads: impl Iterator<Item = &'a LeafQuantiles>) -> Vec<(u32, f32)> {
    let each = |spread: &'a LeafQuantiles| {
        spread.leaves.iter().map(|&leaf| (leaf, spread.count as f32 / spread.leaves.len() as f32))
    };
    let mut leaves: Vec<(u32, f32)> = spreads.flat_map(each).collect();
    leaves.sort_by_key(|(leaf, _)| *leaf);
    leaves
}

impl Balance {
    /// With equal shares of a checkpoint's creatures.
    pub fn new(state: &State, members: NodeSet) -> Self {
        let count = state.creatures.len();
        let sample =
            state.creatures.iter().step_by(count / LeafQuantiles::SAMPLE + 1).map(|one| one.seen.position);
        let leaves =
            weighted_leaves([LeafQuantiles::of(&Leaves::of(&state.world.tank), sample, count)].iter());
        let borders =
            (1..members.len()).filter_map(|n| leaf_at(&leaves, (n * count) as f32 / members.len() as f32));
        let loads =
            members.iter().map(|node| (node, MemberLoad { share: 1.0, ..MemberLoad::default() })).collect();
        Self { loads, borders: Borders(borders.collect()), ..Self::default() }
    }

    /// Gives a newcomer an empty slab, which then grows.
    pub fn add(&mut self, node: NodeId, leaves: &Leaves) {
        let (before, members) = (self.loads.range(..node).count(), self.loads.len());
        let mut ends: Vec<u32> = (0..members).map(|n| self.borders.end_of(n, members, leaves)).collect();
        ends.insert(before, before.checked_sub(1).map_or(0, |n| ends[n]));
        ends.pop();
        self.borders = Borders(ends);
        self.loads.insert(node, MemberLoad { share: 1.0, ..MemberLoad::default() });
    }

    pub fn wants_survey(&self, tick: Tick) -> bool {
        self.hurrying || tick.0.is_multiple_of(SURVEY_TICKS)
    }

    pub fn record_survey(
        &mut self,
        node: NodeId,
        spread: LeafQuantiles,
        usage: UsageTotals,
        tick: Tick,
        tick_s: f32,
    ) {
        let Some(load) = self.loads.get_mut(&node) else { return };
        load.spread = spread;
        let (then, before) = *load.last.get_or_insert((tick, usage));
        if tick.0 >= then.0 + SURVEY_TICKS {
            let each =
                |now: Duration, before| now.saturating_sub(before).as_secs_f32() / (tick.0 - then.0) as f32;
            let stepping = each(usage.stepping, before.stepping);
            let work =
                stepping * (1.0 + (each(usage.drawing, before.drawing) / tick_s.max(stepping)).min(1.0));
            load.work = Some(load.work.map_or(work, |old| old + SMOOTHING * (work - old)));
            (load.last, self.fresh) = (Some((tick, usage)), true);
        }
    }

    pub fn work_per_tick(&self, node: NodeId) -> Duration {
        Duration::from_secs_f32(self.loads.get(&node).and_then(|load| load.work).unwrap_or(0.0))
    }

    fn adjust_shares(&mut self) {
        let count = self.loads.len() as f32;
        let mean = self.loads.values().filter_map(|load| load.work).sum::<f32>() / count;
        for load in self.loads.values_mut() {
            let error = load.work.filter(|work| *work > 0.0).map_or(0.0, |work| mean / work - 1.0);
            load.share *= 1.0 + GAIN * (error - error.clamp(-NOISE, NOISE)).clamp(-0.5, 0.5);
        }
        let scale = count / self.loads.values().map(|load| load.share).sum::<f32>();
        self.loads
            .values_mut()
            .for_each(|load| load.share = (load.share * scale).clamp(SHARES[0], SHARES[1]));
    }

    /// Once every member has answered a survey. Returns whether any border has moved.
    pub fn adjust(&mut self) -> bool {
        // While creatures are on their way, the work says nothing of the shares.
        if std::mem::take(&mut self.fresh) && !self.hurrying {
            self.adjust_shares();
        }
        let leaves = weighted_leaves(self.loads.values().map(|load| &load.spread));
        let total: f32 = self.loads.values().map(|load| load.spread.count as f32).sum();
        let per_share = total / self.loads.values().map(|load| load.share).sum::<f32>();
        // One leaf of a spread stands for so many creatures that no border can be placed more finely.
        let grain = leaves.iter().map(|(_, weight)| *weight).fold(1.0, f32::max);
        let (slack, most) =
            ((SLACK * per_share).max(grain), MOST_MIGRANTS.0.min(MOST_MIGRANTS.1 * total).max(grain));
        let (before, mut held, mut due) = (self.borders.clone(), 0.0, 0.0);
        self.hurrying = false;
        let mut borders = Vec::new();
        for (n, load) in self.loads.values().enumerate().take(self.loads.len() - 1) {
            (held, due) = (held + load.spread.count as f32, due + load.share * per_share);
            self.hurrying |= (due - held).abs() > (5.0 * slack).max(2.0 * most);
            let kept = before.0.get(n).copied().filter(|_| (due - held).abs() <= slack);
            let border = kept.or(leaf_at(&leaves, due.clamp(held - most, held + most)));
            borders.extend(border.map(|leaf| leaf.max(borders.last().copied().unwrap_or(0))));
        }
        self.borders = Borders(borders);
        self.borders != before
    }
}
