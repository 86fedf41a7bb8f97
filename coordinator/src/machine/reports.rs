//! The members' answers to their orders.

use std::time::Instant;

use exhibit_config::NodeId;
use protocol::{Report, Stepped};
use tank::Ownership;

use super::latency::InputStage;
use super::membership::{BEGIN_TIMEOUT, PendingOrder, STEP_TIMEOUT};
use super::mirrors::Mirrors;
use super::{Coordinator, RunMode};

impl Coordinator {
    pub(super) fn take_report(&mut self, node: NodeId, report: Report, now: Instant) {
        let Some(epoch) = self.rack.active.as_mut().filter(|epoch| epoch.members.contains(node)) else {
            return;
        };
        match (report, epoch.asked) {
            (Report::Ready, PendingOrder::Begin) => {
                epoch.awaited = epoch.awaited.without(node);
                if epoch.awaited.is_empty() {
                    self.ticks.progress.nodes_may_be_busy = false;
                    self.rack.begin_timeout = BEGIN_TIMEOUT.max(4 * (now - epoch.asked_at));
                }
            }
            (Report::Broken, _) => {
                // It may have lacked its slab of a mirror, so the next epoch begins from the checkpoint.
                self.tank.history.mirrors = Mirrors::default();
                (self.rack.active, self.rack.review_at) = (None, Some(now));
            }
            (Report::Stepped(stepped), PendingOrder::Step { .. }) if stepped.to == epoch.tick.next() => {
                self.take_stepped(node, stepped, now)
            }
            (Report::World(world), PendingOrder::Describe) => self.admit_newcomers(&world, now),
            (Report::CheckpointPart(part), _) => self.tank.history.add_part(node, part),
            (Report::Mirrored(id), _) => self.tank.history.mirrors.note_holder(id, node),
            (Report::Drawn(drawn), _) => self.take_drawn(node, drawn, now),
            (Report::Swapped(frame), _) => self.frames.stats.swapped(node, frame, now),
            (Report::Ready | Report::Stepped(_) | Report::World(_), _) => {}
        }
    }

    fn take_stepped(
        &mut self,
        node: NodeId,
        Stepped { to, creatures, usage, spread, pilots, happenings, explained, touched }: Stepped,
        now: Instant,
    ) {
        // A tick that is replayed after a fault is not counted again.
        let first_time = to == self.present();
        let (Some(epoch), Some(connection)) =
            (&mut self.rack.active, self.rack.roster.connections.get_mut(&node))
        else {
            return;
        };
        if !self.outcome.tick_times.is_empty() {
            self.outcome.sent_bytes += usage.sent_bytes.saturating_sub(connection.usage.sent_bytes);
        }
        (connection.creatures, connection.usage) = (creatures, usage);
        if let Some(spread) = spread {
            epoch.balance.record_survey(node, spread, usage, to, self.bundle.tick_seconds());
        }
        if let Some(pilots) = pilots
            && first_time
        {
            self.ticks.pilots = pilots;
        }
        if !self.ticks.is_replay {
            self.ticks.happenings.add(happenings);
        }
        if let Some(explained) = explained.filter(|_| first_time) {
            self.ticks.explained = Some((to, *explained));
        }
        epoch.awaited = epoch.awaited.without(node);
        self.events.extend(self.ticks.touches.answer(touched, epoch.awaited.is_empty()));
        if !epoch.awaited.is_empty() {
            return;
        }
        epoch.tick = to;
        self.ticks.progress.count_tick(to, self.tank.history.journal.until);
        self.rack.step_timeout = STEP_TIMEOUT.max(10 * (now - epoch.asked_at));
        if epoch.asked == (PendingOrder::Step { survey: true })
            && !Ownership::is_fixed(&self.bundle, epoch.members)
        {
            epoch.borders_moved |= epoch.balance.adjust();
        }
        match self.mode {
            _ if !first_time => {}
            RunMode::RealTime => {
                self.ticks.rate.count(now);
                self.ticks.times.add(now - epoch.asked_at);
                self.ticks.total_time += now - epoch.asked_at;
                self.latency.reached(InputStage::Stepped, now);
            }
            RunMode::Until { .. } => self.outcome.tick_times.push(now - epoch.asked_at),
        }
    }
}
