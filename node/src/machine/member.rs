//! A node's part in one epoch: its ticks, its frames and its checkpoints.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;

use exhibit_config::{CutOuts, NodeId};
use protocol::{
    Command, Epoch, Frame, FrameNumber, Link, Message, Order, RenderMargin, Report, Step, Stepped, Trade,
    UsageTotals,
};
use tank::{Borders, CreatureId, Handover, Input, Ownership, SightMargin, Slab, Touched, World};

use super::checkpoint_cache::CheckpointCache;
use super::output::{DisplayCommand, Outbox};
use super::render_margin::RenderMargins;
use super::xray;
use crate::frame_contents::FrameContents;

/// What the tick needs next.
#[derive(Clone, Copy, PartialEq)]
enum Awaiting {
    Step,
    Handovers,
    Margins,
}

/// A frame whose poses are coming in. They may come before the order does.
#[derive(Default)]
struct PendingFrame {
    contents: Option<FrameContents>,
    margins: BTreeMap<NodeId, RenderMargin>,
}

/// A node while it is a member of an epoch: its slab, and how far the tick and the frame have got.
pub(super) struct Member {
    pub epoch: Epoch,
    me: NodeId,
    addresses: BTreeMap<NodeId, SocketAddr>,
    ownership: Ownership,
    slab: Slab,
    awaiting: Awaiting,
    /// Whether to report the slab's spread at the end of this tick.
    survey: bool,
    /// The creature under the touch that came with this tick.
    touched: Option<Touched>,
    // No node starts a tick until all have ended the last, so whatever is here belongs to one tick.
    handovers: Vec<Handover>,
    margins: Vec<SightMargin>,
    /// A node is sent no frame until it has drawn the last, so it gathers only one.
    pending_frame: PendingFrame,
    /// The frame that the display has, until it is swapped.
    drawing: Option<FrameNumber>,
    /// How many creatures of the newest checkpoint have been sent, and how many go in each part.
    sending: Option<(usize, usize)>,
}

impl Member {
    pub fn new(
        epoch: Epoch,
        members: Vec<(NodeId, SocketAddr)>,
        borders: &Borders,
        slab: Slab,
        render_margins: &RenderMargins,
    ) -> Self {
        Self {
            epoch,
            me: render_margins.me,
            ownership: Ownership::of(
                render_margins.bundle(),
                members.iter().map(|(node, _)| *node).collect(),
                borders,
            ),
            addresses: members.into_iter().collect(),
            slab,
            awaiting: Awaiting::Step,
            survey: false,
            touched: None,
            handovers: Vec::new(),
            margins: Vec::new(),
            pending_frame: PendingFrame::default(),
            drawing: None,
            sending: None,
        }
    }

    pub fn world(&self) -> &World {
        self.slab.world()
    }

    pub fn into_slab(self) -> Slab {
        self.slab
    }

    pub fn handle_order(
        &mut self,
        order: Order,
        render_margins: &mut RenderMargins,
        cut_outs: &Arc<CutOuts>,
        cache: &mut CheckpointCache,
        outbox: &mut Outbox,
    ) {
        match order {
            Order::Step(step) if step.from == self.world().tick && self.awaiting == Awaiting::Step => {
                self.begin_step(&step, outbox);
                if step.inputs.iter().any(|input| matches!(input, Input::Redefine(..))) {
                    render_margins.follow_species(self.world(), outbox);
                }
                cache.add_inputs(step.from, step.inputs);
            }
            Order::Step(_) => self.report(Report::Broken, outbox),
            Order::Checkpoint { parts } => {
                let head = cache.add_checkpoint(&self.slab, self.epoch, self.addresses.len()).head();
                self.report(Report::CheckpointHead(head.into()), outbox);
                self.sending = Some((0, self.slab.population().div_ceil(parts.max(1) as usize)));
                self.send_checkpoint_part(cache, outbox);
            }
            Order::Describe => self.report(Report::World(self.world().clone().into()), outbox),
            Order::Frame(frame) => self.begin_frame(*frame, render_margins, cut_outs, outbox),
            Order::Swap(frame) => {
                if self.drawing.take_if(|drawn| *drawn == frame).is_some() {
                    outbox.display(DisplayCommand::Swap);
                }
            }
        }
    }

    /// Shows the frame that the display has, when no order to swap it can come any more.
    pub fn swap_without_order(&mut self, outbox: &mut Outbox) {
        if self.drawing.take().is_some() {
            outbox.display(DisplayCommand::Swap);
        }
    }

    fn begin_step(&mut self, step: &Step, outbox: &mut Outbox) {
        if let Some(borders) = &step.borders {
            self.ownership = Ownership::slabs(*self.ownership.leaves(), self.ownership.members(), borders);
        }
        self.touched = step.touch.as_ref().and_then(|ray| self.slab.touched(ray));
        self.slab.explain(step.explain.map(CreatureId));
        for (node, handover) in self.slab.hand_over(&step.inputs, &self.ownership, self.me) {
            self.send(node, Trade::Handover(handover), outbox);
        }
        (self.awaiting, self.survey) = (Awaiting::Handovers, step.survey);
    }

    fn begin_frame(
        &mut self,
        frame: Frame,
        render_margins: &mut RenderMargins,
        cut_outs: &Arc<CutOuts>,
        outbox: &mut Outbox,
    ) {
        let name = &render_margins.bundle().nodes[self.me.index()].name;
        let marks = frame
            .view
            .xray
            .map(|_| xray::marks(&self.slab, &self.ownership, self.me, name))
            .unwrap_or_default();
        let margins = render_margins.margins(&self.slab, &frame, &marks);
        if frame.drawers.contains(self.me) {
            let empty = FrameContents::empty(self.epoch, frame, self.world());
            self.pending_frame.contents = Some(FrameContents { cut_outs: cut_outs.clone(), ..empty });
        }
        for (node, margin) in margins {
            self.send(node, Trade::Render(margin.into()), outbox);
        }
    }

    pub fn trade(&mut self, from: NodeId, trade: Trade, outbox: &mut Outbox) {
        match trade {
            _ if !self.addresses.contains_key(&from) => {}
            Trade::Handover(handover) => self.handovers.push(handover),
            Trade::Sight(margin) => self.margins.push(margin),
            Trade::Render(margin) => {
                self.pending_frame.margins.insert(from, *margin);
                if let Some(mut contents) = self
                    .pending_frame
                    .contents
                    .take_if(|_| self.pending_frame.margins.len() == self.addresses.len())
                {
                    contents.margins.extend(std::mem::take(&mut self.pending_frame.margins));
                    self.drawing = Some(contents.frame.number);
                    outbox.display(DisplayCommand::Draw(contents.into()));
                }
            }
        }
    }

    /// Takes the tick as far as what has arrived allows, stopping whenever there is something to send.
    pub fn advance(
        &mut self,
        usage: impl FnOnce() -> UsageTotals,
        cache: &CheckpointCache,
        outbox: &mut Outbox,
    ) {
        let others = self.addresses.len() - 1;
        if self.awaiting == Awaiting::Handovers && self.handovers.len() == others {
            for (node, margin) in self.slab.share_margins(&self.handovers, &self.ownership, self.me) {
                self.send(node, Trade::Sight(margin), outbox);
            }
            self.handovers.clear();
            self.awaiting = Awaiting::Margins;
        }
        if self.awaiting != Awaiting::Margins || !outbox.queue.is_empty() {
            return;
        }
        if self.margins.len() < others {
            return self.slab.step_interior(&self.ownership, self.me);
        }
        self.slab.step_with(&self.margins);
        self.margins.clear();
        self.awaiting = Awaiting::Step;
        let stepped = Stepped {
            to: self.world().tick,
            creatures: self.slab.population() as u32,
            spread: self.survey.then(|| self.slab.spread()),
            pilots: (self.addresses.keys().next() == Some(&self.me)).then(|| self.world().pilots.clone()),
            happenings: self.slab.happenings(),
            explained: self.slab.explanation().map(|explanation| Box::new(explanation.into())),
            touched: self.touched,
            usage: usage(),
        };
        self.report(Report::Stepped(stepped), outbox);
        self.send_checkpoint_part(cache, outbox);
    }

    fn send_checkpoint_part(&mut self, cache: &CheckpointCache, outbox: &mut Outbox) {
        let Some(((sent, each), state)) = self.sending.take().zip(cache.newest()) else { return };
        let end = state.creatures.len().min(sent + each);
        let last = end == state.creatures.len();
        self.report(
            Report::CheckpointPart {
                tick: state.world.tick,
                creatures: state.creatures[sent..end].to_vec(),
                last,
            },
            outbox,
        );
        self.sending = (!last).then_some((end, each));
    }

    fn report(&self, report: Report, outbox: &mut Outbox) {
        outbox.tell_coordinator(Message::Report(self.epoch, report));
    }

    fn send(&mut self, to: NodeId, trade: Trade, outbox: &mut Outbox) {
        if to == self.me {
            self.trade(to, trade, outbox);
        } else if let Some(&address) = self.addresses.get(&to) {
            outbox.net(Command::Send(Link::Dialled(address), Message::Trade(self.epoch, self.me, trade)));
        }
    }
}
