//! A node's part in one epoch: its ticks, its frames and its checkpoints.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;

use exhibit_config::NodeId;
use protocol::{
    Begin, Command, Epoch, FrameNumber, Link, Message, Order, RenderMargin, Report, Trade, Traffic,
};
use tank::{CreatureId, Handover, Ownership, SightMargin, Slab, State, VectorLevel};

use crate::render_margin::Audience;
use crate::{Output, Shot, Show, xray};

type Outputs = VecDeque<Output>;

#[derive(Clone, Copy, PartialEq)]
enum Awaiting {
    Step,
    Handovers,
    Margins,
}

/// A frame whose poses are coming in. They may come before the order does.
#[derive(Default)]
struct Gathering {
    shot: Option<Shot>,
    margins: BTreeMap<NodeId, RenderMargin>,
}

pub(crate) struct Member {
    pub epoch: Epoch,
    /// Whether it has told the coordinator that it reaches every other member.
    pub ready: bool,
    me: NodeId,
    coordinator: Link,
    addresses: BTreeMap<NodeId, SocketAddr>,
    map: Ownership,
    slab: Slab,
    awaiting: Awaiting,
    // No node starts a tick until all have ended the last, so whatever is here belongs to one tick.
    handovers: Vec<Handover>,
    margins: Vec<SightMargin>,
    audience: Audience,
    name: String,
    /// A node is sent no frame until it has drawn the last, so it gathers only one.
    gathering: Gathering,
    drawing: Option<FrameNumber>,
    /// What is still to be sent of a checkpoint, and how many creatures go in each part.
    checkpoint: Option<(State, usize)>,
}

impl Member {
    pub fn new(begin: Begin, coordinator: Link, level: VectorLevel) -> Self {
        let Begin { epoch, you: me, members, bundle, state } = begin;
        Self {
            epoch,
            ready: false,
            me,
            coordinator,
            map: Ownership::of(&bundle, members.iter().map(|(node, _)| *node).collect()),
            addresses: members.into_iter().collect(),
            slab: Slab::new(state, level),
            awaiting: Awaiting::Step,
            handovers: Vec::new(),
            margins: Vec::new(),
            name: bundle.nodes[me.index()].name.clone(),
            audience: Audience::new(bundle),
            gathering: Gathering::default(),
            drawing: None,
            checkpoint: None,
        }
    }

    pub fn obey(&mut self, order: Order, outputs: &mut Outputs) {
        match order {
            Order::Step { from, inputs, explain }
                if from == self.slab.world().tick && self.awaiting == Awaiting::Step =>
            {
                self.slab.explain(explain.map(CreatureId));
                for (node, handover) in self.slab.hand_over(&inputs, &self.map, self.me) {
                    self.send(node, Trade::Handover(handover), outputs);
                }
                self.awaiting = Awaiting::Handovers;
            }
            Order::Step { .. } => self.report(Report::Broken, outputs),
            Order::Checkpoint { parts } => {
                self.checkpoint =
                    Some((self.slab.state(), self.slab.population().div_ceil(parts.max(1) as usize)));
                self.send_checkpoint_part(outputs);
            }
            Order::Frame(frame) => {
                if frame.drawers.contains(self.me) {
                    self.gathering.shot = Some(Shot::of(self.epoch, frame, self.slab.world()));
                }
                let marks = frame
                    .view
                    .xray
                    .map(|_| xray::marks(&self.slab, &self.map, self.me, &self.name))
                    .unwrap_or_default();
                for (node, poses) in self.audience.poses(&self.slab, frame.drawers) {
                    self.send(node, Trade::Render(RenderMargin { poses, marks: marks.clone() }), outputs);
                }
            }
            Order::Swap(frame) => {
                if self.drawing.take_if(|drawn| *drawn == frame).is_some() {
                    outputs.push_back(Output::Show(Show::Swap));
                }
            }
        }
    }

    pub fn trade(&mut self, from: NodeId, trade: Trade, outputs: &mut Outputs) {
        match trade {
            _ if !self.addresses.contains_key(&from) => {}
            Trade::Handover(handover) => self.handovers.push(handover),
            Trade::Sight(margin) => self.margins.push(margin),
            Trade::Render(margin) => {
                self.gathering.margins.insert(from, margin);
                if let Some(mut shot) =
                    self.gathering.shot.take_if(|_| self.gathering.margins.len() == self.addresses.len())
                {
                    shot.margins.extend(std::mem::take(&mut self.gathering.margins));
                    self.drawing = Some(shot.frame.number);
                    outputs.push_back(Output::Show(Show::Draw(shot)));
                }
            }
        }
    }

    /// Takes the tick as far as what has arrived allows, stopping whenever there is something to send.
    pub fn advance(&mut self, traffic: Traffic, outputs: &mut Outputs) {
        let others = self.addresses.len() - 1;
        if self.awaiting == Awaiting::Handovers && self.handovers.len() == others {
            for (node, margin) in self.slab.share_margins(&self.handovers, &self.map, self.me) {
                self.send(node, Trade::Sight(margin), outputs);
            }
            self.handovers.clear();
            self.awaiting = Awaiting::Margins;
        }
        if self.awaiting == Awaiting::Margins && self.margins.len() == others && outputs.is_empty() {
            self.slab.step_with(&self.margins);
            self.margins.clear();
            self.awaiting = Awaiting::Step;
            let (to, creatures) = (self.slab.world().tick, self.slab.population() as u32);
            self.report(Report::Stepped { to, creatures, traffic }, outputs);
            self.send_checkpoint_part(outputs);
        }
    }

    fn send_checkpoint_part(&mut self, outputs: &mut Outputs) {
        let Some((mut rest, each)) = self.checkpoint.take() else { return };
        let part = rest.split_off(each);
        let last = rest.creatures.is_empty();
        self.report(Report::CheckpointPart { part: part.into(), last }, outputs);
        self.checkpoint = (!last).then_some((rest, each));
    }

    pub fn report(&self, report: Report, outputs: &mut Outputs) {
        outputs.push_back(Output::Net(Command::Send(self.coordinator, Message::Report(self.epoch, report))));
    }

    fn send(&mut self, to: NodeId, trade: Trade, outputs: &mut Outputs) {
        if to == self.me {
            self.trade(to, trade, outputs);
        } else if let Some(&address) = self.addresses.get(&to) {
            let message = Message::Trade(self.epoch, self.me, trade);
            outputs.push_back(Output::Net(Command::Send(Link::Dialled(address), message)));
        }
    }
}
