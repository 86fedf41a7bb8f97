//! What is ordered, and when, within one epoch.

use std::time::{Duration, Instant};

use protocol::{Explained, MirrorId, Order, Step};
use tank::{NodeSet, Pilot, Tick};

use super::happenings::Happenings;
use super::latency::{InputStage, RecentTimes};
use super::load::ProgressCount;
use super::membership::{ActiveEpoch, PendingOrder};
use super::pace::{Pacer, RateMeter};
use super::touches::Touches;
use super::{Coordinator, RunMode};

/// When the next tick is due, how the last ones went, and where they left the visitors.
pub(super) struct TickProgress {
    pub pacer: Pacer,
    pub rate: RateMeter,
    /// From the order for a step to the last answer.
    pub times: RecentTimes,
    pub total_time: Duration,
    /// The visitors' creatures, as a node reported them after the last tick.
    pub pilots: Vec<Pilot>,
    /// The newest account of an explained creature, and the tick that it came after.
    pub explained: Option<(Tick, Explained)>,
    pub progress: ProgressCount,
    pub happenings: Happenings,
    pub touches: Touches,
    /// Whether the step in hand has been ordered before, in an earlier epoch or by an earlier coordinator.
    pub is_replay: bool,
}

impl TickProgress {
    pub fn new(per_second: u32, now: Instant) -> Self {
        Self {
            pacer: Pacer::new(per_second, now),
            rate: RateMeter::default(),
            times: RecentTimes::default(),
            total_time: Duration::ZERO,
            pilots: Vec::new(),
            explained: None,
            progress: ProgressCount::default(),
            happenings: Happenings::default(),
            touches: Touches::default(),
            is_replay: false,
        }
    }
}

impl Coordinator {
    /// The newest account of the creature that the x-ray or a show follows, and the tick that it came after.
    pub fn explained(&self) -> Option<&(Tick, Explained)> {
        self.ticks.explained.as_ref()
    }

    fn time_allowed(&self, asked: PendingOrder) -> Duration {
        // A checkpoint's parts go out at a gigabit at best.
        let sending = Duration::from_nanos(20) * size_of_val(&self.checkpoint().state.creatures[..]) as u32;
        if asked == PendingOrder::Begin { self.rack.begin_timeout + sending } else { self.rack.step_timeout }
    }

    pub(super) fn epoch_deadline(&self) -> Option<Instant> {
        let epoch = self.rack.active.as_ref()?;
        let idle = self.mode == RunMode::RealTime && epoch.awaited.is_empty();
        let times = [
            (!epoch.awaited.is_empty()).then(|| epoch.asked_at + self.time_allowed(epoch.asked)),
            (idle && self.halt.is_none()).then_some(self.ticks.pacer.due),
            (idle && epoch.barrier.can_open()).then_some(self.frames.pacer.due()),
            epoch.barrier.deadline(),
        ];
        times.into_iter().flatten().min()
    }

    /// Does whatever is due in the epoch.
    pub(super) fn drive(&mut self, now: Instant) {
        let Some(epoch) = &mut self.rack.active else { return };
        let (asked, asked_at) = (epoch.asked, epoch.asked_at);
        if let Some(swap) = epoch.barrier.swap(now) {
            self.order_swap(swap, now);
        } else if epoch.awaited.is_empty() {
            self.between_ticks(now);
        } else if now >= asked_at + self.time_allowed(asked) {
            self.on_order_timeout(now);
        }
    }

    /// Every member is at the same tick, which is the only time for a checkpoint, a frame, a mirror or a newcomer.
    fn between_ticks(&mut self, now: Instant) {
        let Some(&ActiveEpoch { members, joining, tick, .. }) = self.rack.active.as_ref() else { return };
        let real_time = self.mode == RunMode::RealTime && tick == self.present();
        if real_time && !joining.is_empty() {
            return self.order_and_await(
                PendingOrder::Describe,
                members.iter().take(1).collect(),
                &Order::Describe,
                now,
            );
        }
        let (stopped, capture) = match self.mode {
            RunMode::Until { tick: end, capture } => (tick >= end, capture && tick >= end),
            RunMode::RealTime => (real_time && self.halt.is_some(), false),
        };
        let stepping = !stopped && (!real_time || now >= self.ticks.pacer.due);

        // The nodes copy their slabs while they wait for the next tick to be due.
        let (interval, parts) = self.tank.history.checkpoint_schedule();
        if (stopped || tick.0.is_multiple_of(interval)) && self.tank.history.collect(tick, members) {
            self.order(members, &Order::Checkpoint { parts: if stopped { 1 } else { parts } });
        }
        if capture || real_time && now >= self.frames.pacer.due() {
            self.open_frame(stopped, now);
        }
        let (id, mirrors) = (MirrorId { epoch: self.rack.epoch, tick }, &mut self.tank.history.mirrors);
        if real_time && let Some(order) = mirrors.begin_if_due(id, members, self.bundle.ticks_per_second) {
            self.order(members, &order);
        }
        if stepping {
            if real_time {
                self.ticks.pacer.beat(now);
                self.latency.reached(InputStage::Ordered, now);
            }
            self.step(now);
        }
    }

    fn step(&mut self, now: Instant) {
        let Some(epoch) = &mut self.rack.active else { return };
        let (members, survey) = (epoch.members, epoch.balance.wants_survey(epoch.tick));
        self.ticks.is_replay = epoch.tick < self.tank.history.journal.until;
        let followed = self.frames.staging.followed.as_ref().map(|followed| followed.creature.0);
        let step = Step {
            from: epoch.tick,
            inputs: self.tank.history.order(epoch.tick),
            borders: std::mem::take(&mut epoch.borders_moved).then(|| epoch.balance.borders.clone()),
            survey,
            explain: self.frames.staff_view.xray.or(followed),
            touch: self.ticks.touches.next(self.tank.history.checkpoint.state.creatures.len()),
        };
        self.order_and_await(PendingOrder::Step { survey }, members, &Order::Step(step), now);
    }

    fn order_and_await(&mut self, asked: PendingOrder, nodes: NodeSet, order: &Order, now: Instant) {
        if let Some(epoch) = &mut self.rack.active {
            (epoch.asked, epoch.awaited, epoch.asked_at) = (asked, nodes, now);
        }
        self.order(nodes, order);
    }
}
