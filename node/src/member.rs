//! A node's part in one epoch: its ticks, its frames and its checkpoints.

use std::collections::BTreeMap;
use std::net::SocketAddr;

use exhibit_config::NodeId;
use protocol::{
    Command, Epoch, Frame, FrameNumber, Gauges, Link, Message, Order, RenderMargin, Report, Step, Stepped,
    Trade,
};
use tank::{Borders, CreatureId, Handover, Input, Ownership, SightMargin, Slab, World};

use crate::keepsakes::Keepsakes;
use crate::machine::Outbox;
use crate::render_margin::Audience;
use crate::{Shot, Show, xray};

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
    me: NodeId,
    addresses: BTreeMap<NodeId, SocketAddr>,
    map: Ownership,
    slab: Slab,
    awaiting: Awaiting,
    survey: bool,
    // No node starts a tick until all have ended the last, so whatever is here belongs to one tick.
    handovers: Vec<Handover>,
    margins: Vec<SightMargin>,
    /// A node is sent no frame until it has drawn the last, so it gathers only one.
    gathering: Gathering,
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
        audience: &Audience,
    ) -> Self {
        Self {
            epoch,
            me: audience.me,
            map: Ownership::of(audience.bundle(), members.iter().map(|(node, _)| *node).collect(), borders),
            addresses: members.into_iter().collect(),
            slab,
            awaiting: Awaiting::Step,
            survey: false,
            handovers: Vec::new(),
            margins: Vec::new(),
            gathering: Gathering::default(),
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

    pub fn obey(
        &mut self,
        order: Order,
        audience: &mut Audience,
        keepsakes: &mut Keepsakes,
        outbox: &mut Outbox,
    ) {
        match order {
            Order::Step(step) if step.from == self.world().tick && self.awaiting == Awaiting::Step => {
                self.begin_step(&step, outbox);
                if step.inputs.iter().any(|input| matches!(input, Input::Redefine(..))) {
                    audience.follow(self.world(), outbox);
                }
                keepsakes.note(step.from, step.inputs);
            }
            Order::Step(_) => self.report(Report::Broken, outbox),
            Order::Checkpoint { parts } => {
                let head = keepsakes.keep(&self.slab, self.epoch, self.addresses.len()).head();
                self.report(Report::CheckpointHead(head.into()), outbox);
                self.sending = Some((0, self.slab.population().div_ceil(parts.max(1) as usize)));
                self.send_checkpoint_part(keepsakes, outbox);
            }
            Order::Describe => self.report(Report::World(self.world().clone().into()), outbox),
            Order::Frame(frame) => self.begin_frame(frame, audience, outbox),
            Order::Swap(frame) => {
                if self.drawing.take_if(|drawn| *drawn == frame).is_some() {
                    outbox.show(Show::Swap);
                }
            }
        }
    }

    fn begin_step(&mut self, step: &Step, outbox: &mut Outbox) {
        if let Some(borders) = &step.borders {
            self.map = Ownership::slabs(*self.map.leaves(), self.map.members(), borders);
        }
        self.slab.explain(step.explain.map(CreatureId));
        for (node, handover) in self.slab.hand_over(&step.inputs, &self.map, self.me) {
            self.send(node, Trade::Handover(handover), outbox);
        }
        (self.awaiting, self.survey) = (Awaiting::Handovers, step.survey);
    }

    fn begin_frame(&mut self, frame: Frame, audience: &mut Audience, outbox: &mut Outbox) {
        let name = &audience.bundle().nodes[self.me.index()].name;
        let marks =
            frame.view.xray.map(|_| xray::marks(&self.slab, &self.map, self.me, name)).unwrap_or_default();
        let margins = audience.margins(&self.slab, &frame, &marks);
        if frame.drawers.contains(self.me) {
            self.gathering.shot = Some(Shot::of(self.epoch, frame, self.world()));
        }
        margins.into_iter().for_each(|(node, margin)| self.send(node, Trade::Render(margin), outbox));
    }

    pub fn trade(&mut self, from: NodeId, trade: Trade, outbox: &mut Outbox) {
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
                    outbox.show(Show::Draw(shot.into()));
                }
            }
        }
    }

    /// Takes the tick as far as what has arrived allows, stopping whenever there is something to send.
    pub fn advance(&mut self, gauges: impl FnOnce() -> Gauges, keepsakes: &Keepsakes, outbox: &mut Outbox) {
        let others = self.addresses.len() - 1;
        if self.awaiting == Awaiting::Handovers && self.handovers.len() == others {
            for (node, margin) in self.slab.share_margins(&self.handovers, &self.map, self.me) {
                self.send(node, Trade::Sight(margin), outbox);
            }
            self.handovers.clear();
            self.awaiting = Awaiting::Margins;
        }
        if self.awaiting != Awaiting::Margins || !outbox.queue.is_empty() {
            return;
        }
        if self.margins.len() < others {
            return self.slab.step_interior(&self.map, self.me);
        }
        self.slab.step_with(&self.margins);
        self.margins.clear();
        self.awaiting = Awaiting::Step;
        let stepped = Stepped {
            to: self.world().tick,
            creatures: self.slab.population() as u32,
            spread: self.survey.then(|| self.slab.spread()),
            pilots: (self.addresses.keys().next() == Some(&self.me)).then(|| self.world().pilots.clone()),
            gauges: gauges(),
        };
        self.report(Report::Stepped(stepped), outbox);
        self.send_checkpoint_part(keepsakes, outbox);
    }

    fn send_checkpoint_part(&mut self, keepsakes: &Keepsakes, outbox: &mut Outbox) {
        let Some(((sent, each), state)) = self.sending.take().zip(keepsakes.newest()) else { return };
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
