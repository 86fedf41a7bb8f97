//! A node's part in one epoch: it steps its slab, and sends the others what they need of it.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;

use exhibit_config::{CutOuts, NodeId};
use protocol::{Command, Epoch, Frame, Link, Message, Report, Step, Stepped, Trade, UsageTotals};
use tank::{Borders, CreatureId, Handover, Ownership, SightMargin, Slab, Touched, World};

use super::copy_sender::CopySender;
use super::frame_in_hand::FrameInHand;
use super::output::Outbox;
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

/// A node while it is a member of an epoch: its slab, and how far the tick has got.
pub(super) struct Member {
    pub epoch: Epoch,
    me: NodeId,
    pub addresses: BTreeMap<NodeId, SocketAddr>,
    ownership: Ownership,
    pub slab: Slab,
    awaiting: Awaiting,
    /// Whether to report the slab's spread at the end of this tick.
    survey: bool,
    /// The creature under the touch that came with this tick.
    touched: Option<Touched>,
    // No node starts a tick until all have ended the last, so whatever is here belongs to one tick.
    pub handovers: Vec<Handover>,
    pub margins: Vec<SightMargin>,
    pub frame: FrameInHand,
    // The newest copies of the slab, on their way to the coordinator and to this node's partner.
    checkpoint: Option<CopySender>,
    mirror: Option<CopySender>,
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
            frame: FrameInHand::default(),
            checkpoint: None,
            mirror: None,
        }
    }

    pub fn world(&self) -> &World {
        self.slab.world()
    }

    pub fn is_ready_for(&self, step: &Step) -> bool {
        step.from == self.world().tick && self.awaiting == Awaiting::Step
    }

    pub fn begin_step(&mut self, step: &Step, outbox: &mut Outbox) {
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

    /// Takes the tick as far as what has arrived allows, stopping whenever there is something to send.
    pub fn advance(&mut self, usage: impl FnOnce() -> UsageTotals, outbox: &mut Outbox) {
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
        self.send_checkpoint_part(outbox);
        self.send_mirror_part(outbox);
    }

    pub fn begin_frame(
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
            self.frame.begin(FrameContents { cut_outs: cut_outs.clone(), ..empty });
        }
        for (node, margin) in margins {
            if node == self.me {
                self.frame.add_margin(node, margin, self.addresses.len(), outbox);
            } else {
                self.send(node, Trade::Render(margin.into()), outbox);
            }
        }
    }

    pub fn begin_checkpoint(&mut self, sender: CopySender, outbox: &mut Outbox) {
        self.checkpoint = Some(sender);
        self.send_checkpoint_part(outbox);
    }

    pub fn begin_mirror(&mut self, sender: CopySender, outbox: &mut Outbox) {
        self.mirror = Some(sender);
        self.send_mirror_part(outbox);
    }

    fn send_checkpoint_part(&mut self, outbox: &mut Outbox) {
        if let Some(part) = self.checkpoint.as_mut().and_then(CopySender::next_part) {
            self.report(Report::CheckpointPart(part), outbox);
        }
    }

    fn send_mirror_part(&mut self, outbox: &mut Outbox) {
        if let Some(part) = self.mirror.as_mut().and_then(CopySender::next_part) {
            self.send(self.ownership.members().partner_of(self.me), Trade::MirrorPart(part), outbox);
        }
    }

    pub fn report(&self, report: Report, outbox: &mut Outbox) {
        outbox.tell_coordinator(Message::Report(self.epoch, report));
    }

    fn send(&self, to: NodeId, trade: Trade, outbox: &mut Outbox) {
        if let Some(&address) = self.addresses.get(&to) {
            outbox.net(Command::Send(Link::Dialled(address), Message::Trade(self.epoch, self.me, trade)));
        }
    }
}
