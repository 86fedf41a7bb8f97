//! Ticks, frames and checkpoints within one epoch.

use std::time::{Duration, Instant};

use exhibit_config::{NodeId, Quality, View};
use protocol::{CaptureSize, Drawn, Frame, Order, Report, Step, Stepped};
use tank::{NodeSet, Ownership};

use super::epochs::{PATIENCE, STALL};
use super::{Asked, Coordinator, Course, Halt, Showing};
use crate::latency::Stage;

/// Between the frames of a wall that is asleep, and between looks at displays that are not yet open.
const DOZING: Duration = Duration::from_millis(500);

impl Coordinator {
    pub(super) fn take_report(&mut self, node: NodeId, report: Report, now: Instant) {
        let Some(run) = self.run.as_mut().filter(|run| run.members.contains(node)) else { return };
        match (report, run.asked) {
            (Report::Ready, Asked::Begin) => {
                run.awaited = run.awaited.without(node);
                if run.awaited.is_empty() {
                    self.patience = PATIENCE.max(4 * (now - run.asked_at));
                }
            }
            (Report::Broken, _) => (self.run, self.review_at) = (None, Some(now)),
            (Report::Stepped(stepped), Asked::Step { .. }) if stepped.to == run.tick.next() => {
                self.take_stepped(node, stepped, now)
            }
            (Report::World(world), Asked::Describe) => self.admit_newcomers(&world, now),
            (Report::CheckpointHead(head), _) => self.history.add_head(*head),
            (Report::CheckpointPart { tick, creatures, last }, _) => {
                self.history.add_part(node, tick, &creatures, last)
            }
            (Report::Drawn(drawn), _) => self.take_drawn(node, drawn, now),
            (Report::Ready | Report::Stepped(_) | Report::World(_), _) => {}
        }
    }

    fn take_stepped(
        &mut self,
        node: NodeId,
        Stepped { to, creatures, gauges, spread, pilots }: Stepped,
        now: Instant,
    ) {
        let first_time = to == self.present();
        let (Some(run), Some(seat)) = (&mut self.run, self.roster.seats.get_mut(&node)) else { return };
        if !self.outcome.tick_times.is_empty() {
            self.outcome.sent_bytes += gauges.sent_bytes.saturating_sub(seat.gauges.sent_bytes);
        }
        (seat.creatures, seat.gauges) = (creatures, gauges);
        spread
            .into_iter()
            .for_each(|spread| run.balance.note(node, spread, gauges, to, self.bundle.tick_seconds()));
        pilots.filter(|_| first_time).into_iter().for_each(|pilots| self.pilots = pilots);
        run.awaited = run.awaited.without(node);
        if !run.awaited.is_empty() {
            return;
        }
        run.tick = to;
        self.stall = STALL.max(10 * (now - run.asked_at));
        if run.asked == (Asked::Step { survey: true }) && !Ownership::is_fixed(&self.bundle, run.members) {
            run.borders_moved |= run.balance.adjust();
        }
        match self.course {
            _ if !first_time => {}
            Course::Live => {
                self.tick_rate.count(now);
                self.latency.ticks.add(now - run.asked_at);
                self.latency.all_ticks += now - run.asked_at;
                self.latency.reached(Stage::Stepped, now);
            }
            Course::Until { .. } => self.outcome.tick_times.push(now - run.asked_at),
        }
    }

    fn take_drawn(&mut self, node: NodeId, Drawn { frame, took, captures }: Drawn, now: Instant) {
        if self.course != Course::Live {
            return self.outcome.captures.extend(captures);
        }
        self.governor.note(node, took);
        self.thumbnails.extend(captures.into_iter().map(|capture| (capture.panel, capture.into())));
        if self.run.as_mut().is_some_and(|run| run.barrier.drawn(node, frame, now)) {
            self.order([node].into_iter().collect(), &Order::Swap(frame));
        }
    }

    fn time_allowed(&self, asked: Asked) -> Duration {
        // A checkpoint's parts go out at a gigabit at best.
        let sending = Duration::from_nanos(20) * size_of_val(&self.checkpoint().state.creatures[..]) as u32;
        if asked == Asked::Begin { self.patience + sending } else { self.stall }
    }

    pub(super) fn run_deadline(&self) -> Option<Instant> {
        let run = self.run.as_ref()?;
        let idle = self.course == Course::Live && run.awaited.is_empty();
        let times = [
            (!run.awaited.is_empty()).then(|| run.asked_at + self.time_allowed(run.asked)),
            (idle && self.halt.is_none()).then_some(self.ticks.due),
            (idle && run.barrier.can_open()).then_some(self.frames.due),
            run.barrier.deadline(),
        ];
        times.into_iter().flatten().min()
    }

    pub(super) fn drive(&mut self, now: Instant) {
        let Some(run) = &mut self.run else { return };
        let (asked, asked_at) = (run.asked, run.asked_at);
        if let Some((frame, nodes)) = run.barrier.swap(now) {
            self.frame_rate.count(now);
            self.latency.reached(Stage::Shown, now);
            self.order(nodes, &Order::Swap(frame));
        } else if run.awaited.is_empty() {
            self.between_ticks(now);
        } else if now >= asked_at + self.time_allowed(asked) {
            self.give_up_waiting(now);
        }
    }

    /// Every member is at the same tick, which is the only time for a checkpoint, a frame or a newcomer.
    fn between_ticks(&mut self, now: Instant) {
        let Some(&super::Run { members, joining, tick, .. }) = self.run.as_ref() else { return };
        let real_time = self.course == Course::Live && tick == self.present();
        if real_time && !joining.is_empty() {
            return self.ask(Asked::Describe, members.iter().take(1).collect(), &Order::Describe, now);
        }
        let (stopped, capture) = match self.course {
            Course::Until { tick: end, capture } => (tick >= end, capture && tick >= end),
            Course::Live => (real_time && self.halt.is_some(), false),
        };
        let stepping = !stopped && (!real_time || now >= self.ticks.due);

        // The nodes copy their slabs while they wait for the next tick to be due.
        let (interval, parts) = self.history.rhythm();
        if (stopped || tick.0.is_multiple_of(interval)) && self.history.collect(tick, members) {
            self.order(members, &Order::Checkpoint { parts: if stopped { 1 } else { parts } });
        }
        if capture || real_time && now >= self.frames.due {
            self.open_frame(stopped, now);
        }
        if stepping {
            if real_time {
                self.ticks.beat(now);
                self.latency.reached(Stage::Ordered, now);
            }
            self.step(now);
        }
    }

    fn step(&mut self, now: Instant) {
        let Some(run) = &mut self.run else { return };
        let (members, survey) = (run.members, run.balance.wants_survey(run.tick));
        let step = Step {
            from: run.tick,
            inputs: self.history.order(run.tick),
            borders: std::mem::take(&mut run.borders_moved).then(|| run.balance.borders.clone()),
            survey,
            explain: self.showing.xray,
        };
        self.ask(Asked::Step { survey }, members, &Order::Step(step), now);
    }

    fn ask(&mut self, asked: Asked, nodes: NodeSet, order: &Order, now: Instant) {
        self.run.iter_mut().for_each(|run| (run.asked, run.awaited, run.asked_at) = (asked, nodes, now));
        self.order(nodes, order);
    }

    fn open_frame(&mut self, stopped: bool, now: Instant) {
        let (view, live) = (self.view(), self.course == Course::Live);
        let Some(run) = self.run.as_mut().filter(|run| run.barrier.can_open()) else { return };
        self.frames.beat(now);
        // Until every display has said what it is, the quality cannot be chosen.
        if live
            && !run.barrier.drawers().iter().all(|node| self.roster.seats[&node].display_is(|_| true, now))
        {
            return;
        }
        if view.asleep {
            self.frames.due = now + DOZING;
        }
        // The completed tick was due one period before the next one is.
        let since_due = (now + self.ticks.period).saturating_duration_since(self.ticks.due);
        let lead_ticks = if stopped {
            0.0
        } else {
            since_due.div_duration_f32(self.ticks.period).min(Frame::MAX_LEAD_TICKS)
        };
        let capture = if live {
            std::mem::take(&mut self.wants_thumbnails).then_some(CaptureSize::Small)
        } else {
            Some(CaptureSize::Whole)
        };
        let ((number, drawers), members) = (run.barrier.open(), run.members);
        self.latency.reached(Stage::Framed, now);
        self.order(
            members,
            &Order::Frame(Frame { number, lead_ticks, drawers, view, signs: self.signs.clone(), capture }),
        );
    }

    pub(super) fn view(&self) -> View {
        let Showing { pattern, xray, quality } = self.showing;
        let software =
            |node| self.roster.seats[&node].screens.as_ref().is_none_or(|screens| screens.software);
        let suited = || match (self.course, &self.run) {
            (Course::Live, Some(run)) if run.barrier.drawers().iter().any(software) => Quality::Low,
            (Course::Live, _) => self.governor.quality,
            _ => Quality::High,
        };
        let asleep = self.halt == Some(Halt::Resting) && pattern.is_none();
        View { pattern, xray, asleep, quality: quality.or(self.bundle.wall.quality).unwrap_or_else(suited) }
    }
}
