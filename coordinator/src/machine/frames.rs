//! Frames within one epoch.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use exhibit_config::{NodeId, Quality, View};
use protocol::{Caption, Capture, CaptureSize, Drawn, Frame, Order, Signs, Staging};
use tank::NodeSet;

use super::barrier::Swap;
use super::frame_pacer::FramePacer;
use super::frame_stats::FrameStats;
use super::governor::QualityGovernor;
use super::latency::InputStage;
use super::pace::RateMeter;
use super::{Coordinator, Halt, RunMode, StaffView};

/// The time between the frames of a wall that is asleep.
const DOZING: Duration = Duration::from_millis(500);

/// What the frames are to show, when the next is due, and how the last ones went.
pub(super) struct FrameProgress {
    pub staff_view: StaffView,
    signs: Signs,
    show_captions: Vec<Caption>,
    own_captions: Vec<Caption>,
    pub staging: Staging,
    wants_thumbnails: bool,
    /// By panel.
    pub thumbnails: BTreeMap<usize, Arc<Capture>>,
    governor: QualityGovernor,
    pub pacer: FramePacer,
    pub rate: RateMeter,
    pub stats: FrameStats,
}

impl FrameProgress {
    /// With at most `limit` frames a second.
    pub fn new(limit: u32, now: Instant) -> Self {
        let pacer = FramePacer::new(limit, None, now);
        Self {
            staff_view: StaffView::default(),
            signs: Signs::default(),
            show_captions: Vec::new(),
            own_captions: Vec::new(),
            staging: Staging::default(),
            wants_thumbnails: false,
            thumbnails: BTreeMap::new(),
            governor: QualityGovernor::new(pacer.period()),
            pacer,
            rate: RateMeter::default(),
            stats: FrameStats::default(),
        }
    }
}

impl Coordinator {
    pub fn staff_view(&self) -> StaffView {
        self.frames.staff_view
    }

    pub fn set_staff_view(&mut self, staff_view: StaffView) {
        self.frames.staff_view = staff_view;
    }

    pub fn set_signs(&mut self, signs: Signs) {
        self.frames.signs = signs;
    }

    /// What a show says, in every frame until the next call.
    pub fn set_show_captions(&mut self, captions: Vec<Caption>) {
        self.frames.show_captions = captions;
    }

    pub fn show_captions(&self) -> &[Caption] {
        &self.frames.show_captions
    }

    /// What a show lays over the tank, in every frame until the next call. The nodes explain its followed creature.
    pub fn set_staging(&mut self, staging: Staging) {
        self.frames.staging = staging;
    }

    pub fn staging(&self) -> &Staging {
        &self.frames.staging
    }

    /// What the wall says apart from any show, in every frame until the next call.
    pub fn set_own_captions(&mut self, captions: Vec<Caption>) {
        self.frames.own_captions = captions;
    }

    /// The captions and the signs of the next frame.
    pub fn captions(&self) -> Vec<Caption> {
        [&self.frames.show_captions[..], &self.frames.own_captions].concat()
    }

    pub fn signs(&self) -> &Signs {
        &self.frames.signs
    }

    /// Has the next frame bring back new [`Self::thumbnails`].
    pub fn request_thumbnails(&mut self) {
        self.frames.wants_thumbnails = true;
    }

    /// A small picture of each panel, by its place in the wall's list.
    pub fn thumbnails(&self) -> &BTreeMap<usize, Arc<Capture>> {
        &self.frames.thumbnails
    }

    /// Paces frames for the slowest screen that is now connected.
    pub(super) fn follow_refresh_rate(&mut self, now: Instant) {
        let displays =
            self.rack.roster.connections.values().filter_map(|connection| connection.screens.as_ref());
        let rates = displays.flat_map(|screens| &screens.lit).filter_map(|panel| panel.refresh_hz);
        let pacer = FramePacer::new(self.bundle.wall.frames_per_second, rates.reduce(f64::min), now);
        if pacer.period() != self.frames.pacer.period() {
            self.frames.governor.set_budget(pacer.period());
            self.frames.pacer = pacer;
        }
    }

    pub(super) fn open_frame(&mut self, stopped: bool, now: Instant) {
        let (view, live) = (self.view(), self.mode == RunMode::RealTime);
        // A batch's picture is taken only once, so it waits for the exhibit's files.
        if !(live || self.uses_all_assets()) {
            return;
        }
        let Some(epoch) = self.rack.active.as_mut().filter(|epoch| epoch.barrier.can_open()) else { return };
        self.frames.pacer.beat(now);
        // Until every display has said what it is, the quality cannot be chosen.
        let has_reported = |node| self.rack.roster.connections[&node].display_is(|_| true, now);
        if live && !epoch.barrier.drawers().iter().all(has_reported) {
            return;
        }
        if view.asleep {
            self.frames.pacer.hold_until(now + DOZING);
        }
        // The completed tick was due one period before the next one is.
        let tick_period = self.ticks.pacer.period;
        let since_due = (now + tick_period).saturating_duration_since(self.ticks.pacer.due);
        let lead_ticks =
            if stopped { 0.0 } else { since_due.div_duration_f32(tick_period).min(Frame::MAX_LEAD_TICKS) };
        let capture = if live {
            std::mem::take(&mut self.frames.wants_thumbnails).then_some(CaptureSize::Small)
        } else {
            Some(CaptureSize::Whole)
        };
        let ((number, drawers), members) = (epoch.barrier.open(now), epoch.members);
        self.latency.reached(InputStage::Framed, now);
        let signs = self.frames.signs.clone();
        let captions = self.captions();
        let staging = if view.xray.is_some() { Staging::default() } else { self.frames.staging.clone() };
        let frame = Frame { number, lead_ticks, drawers, view, signs, captions, staging, capture };
        self.order(members, &Order::Frame(frame.into()));
    }

    pub(super) fn take_drawn(&mut self, node: NodeId, drawn: Drawn, now: Instant) {
        let Drawn { frame, took, waited, panel_times, captures } = drawn;
        if self.mode != RunMode::RealTime {
            return self.outcome.captures.extend(captures);
        }
        let (view, has_picture) = (self.view(), !panel_times.is_empty());
        // Only frames of the tank, at the governor's own level, say whether that level suits the node.
        if has_picture
            && !view.asleep
            && view.pattern.is_none()
            && view.quality == self.frames.governor.quality
        {
            self.frames.governor.record_draw_time(node, took);
        }
        self.frames.stats.drawn(&panel_times);
        self.frames.thumbnails.extend(captures.into_iter().map(|capture| (capture.panel, capture.into())));
        let Some(epoch) = &mut self.rack.active else { return };
        if epoch.barrier.drawn(node, frame, has_picture, now) {
            self.order(NodeSet::only(node), &Order::Swap(frame));
        } else {
            self.frames.pacer.note_wait(waited, now);
        }
    }

    pub(super) fn order_swap(&mut self, Swap { frame, nodes, has_pictures }: Swap, now: Instant) {
        if has_pictures {
            self.frames.rate.count(now);
            self.frames.stats.swap_ordered(frame, nodes);
            self.latency.reached(InputStage::Shown, now);
        } else {
            self.latency.forget_framed();
        }
        self.order(nodes, &Order::Swap(frame));
    }

    pub(super) fn view(&self) -> View {
        let StaffView { pattern, xray, quality } = self.frames.staff_view;
        let software = |node| {
            self.rack.roster.connections[&node].screens.as_ref().is_none_or(|screens| screens.software)
        };
        let suited = || match (self.mode, &self.rack.active) {
            (RunMode::RealTime, Some(epoch)) if epoch.barrier.drawers().iter().any(software) => Quality::Low,
            (RunMode::RealTime, _) => self.frames.governor.quality,
            _ => Quality::High,
        };
        let asleep = self.halt == Some(Halt::Resting) && pattern.is_none();
        View { pattern, xray, asleep, quality: quality.or(self.bundle.wall.quality).unwrap_or_else(suited) }
    }
}
