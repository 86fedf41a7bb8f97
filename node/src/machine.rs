//! A node's logic, with no sockets, clock or GL: events go in, and outputs come out.

use std::collections::{BTreeSet, VecDeque};
use std::net::SocketAddr;
use std::sync::Arc;

use exhibit_config::{Bundle, NodeId};
use models::Water;
use protocol::{
    Begin, Command, Drawn, Epoch, Event, Frame, Hello, Link, Message, RenderMargin, Report, Traffic,
};
use tank::{Tick, VectorLevel};

use crate::member::Member;

#[derive(Debug)]
pub enum Output {
    Net(Command),
    Show(Show),
    /// The coordinator will never have this node.
    Refused(String),
}

/// What the display is to do.
#[derive(Debug)]
pub enum Show {
    /// Be ready to draw this node's panels of this exhibit.
    Open(Arc<Bundle>, NodeId),
    /// Draw out of sight, and answer through [`Node::drawn`].
    Draw(Shot),
    /// Put what was drawn on the screens.
    Swap,
}

/// Everything that may show in this node's panels in one frame.
#[derive(Debug)]
pub struct Shot {
    pub epoch: Epoch,
    pub frame: Frame,
    pub tick: Tick,
    /// With the light as it is at that tick.
    pub water: Water,
    /// From each member, in order.
    pub margins: Vec<(NodeId, RenderMargin)>,
}

impl Shot {
    /// Of a world as it stands, with nothing in it yet.
    pub fn of(epoch: Epoch, frame: Frame, world: &tank::World) -> Self {
        let water =
            Water { light: world.water.light_at(world.tick.0, world.ticks_per_second), ..world.water };
        Self { epoch, frame, tick: world.tick, water, margins: Vec::new() }
    }
}

pub struct Node {
    hello: Hello,
    coordinator: Link,
    level: VectorLevel,
    /// The other nodes that have been dialled, and those of them that have answered.
    dialled: BTreeSet<SocketAddr>,
    reachable: BTreeSet<SocketAddr>,
    member: Option<Member>,
    outputs: VecDeque<Output>,
}

impl Node {
    pub fn new(hello: Hello, coordinator: SocketAddr, level: VectorLevel) -> Self {
        Self {
            hello,
            coordinator: Link::Dialled(coordinator),
            level,
            dialled: BTreeSet::new(),
            reachable: BTreeSet::new(),
            member: None,
            outputs: [Output::Net(Command::Dial(coordinator))].into(),
        }
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Up(link) if link == self.coordinator => {
                self.outputs.push_back(Output::Net(Command::Send(link, Message::Hello(self.hello.clone()))));
            }
            Event::Down(link) if link == self.coordinator => {
                log::warn!("lost the coordinator; calling again")
            }
            Event::Up(Link::Dialled(peer)) => {
                self.reachable.insert(peer);
                self.report_if_ready();
            }
            Event::Down(Link::Dialled(peer)) => {
                self.reachable.remove(&peer);
                if let Some(member) = self.member.as_ref().filter(|m| m.ready && self.dialled.contains(&peer))
                {
                    member.report(Report::Broken, &mut self.outputs);
                }
            }
            Event::Up(Link::Caller(_)) | Event::Down(Link::Caller(_)) => {}
            Event::Message(link, message) => self.receive(link == self.coordinator, message),
        }
    }

    fn receive(&mut self, from_coordinator: bool, message: Message) {
        match (message, &mut self.member) {
            (Message::Begin(begin), _) if from_coordinator => self.begin(*begin),
            (Message::Refused { cause, lasting: true }, _) if from_coordinator => {
                self.outputs.push_back(Output::Refused(cause));
            }
            (Message::Refused { cause, .. }, _) if from_coordinator => log::warn!("{cause}"),
            (Message::Order(epoch, order), Some(member)) if from_coordinator && epoch == member.epoch => {
                member.obey(order, &mut self.outputs);
            }
            (Message::Trade(epoch, from, trade), Some(member)) if epoch == member.epoch => {
                member.trade(from, trade, &mut self.outputs);
            }
            _ => {}
        }
    }

    fn begin(&mut self, begin: Begin) {
        log::debug!("epoch {} begins with {} creatures here", begin.epoch.0, begin.state.creatures.len());
        self.hello.last_epoch = begin.epoch;
        let others = begin.members.iter().filter(|(node, _)| *node != begin.you);
        let peers: BTreeSet<SocketAddr> = others.map(|(_, address)| *address).collect();
        self.outputs.extend(self.dialled.difference(&peers).map(|&gone| Output::Net(Command::HangUp(gone))));
        self.outputs.extend(peers.difference(&self.dialled).map(|&new| Output::Net(Command::Dial(new))));
        self.reachable.retain(|peer| peers.contains(peer));
        self.dialled = peers;
        self.outputs.push_back(Output::Show(Show::Open(Arc::clone(&begin.bundle), begin.you)));
        self.member = Some(Member::new(begin, self.coordinator, self.level));
        self.report_if_ready();
    }

    fn report_if_ready(&mut self) {
        if let Some(member) =
            self.member.as_mut().filter(|m| !m.ready && self.dialled.is_subset(&self.reachable))
        {
            member.ready = true;
            member.report(Report::Ready, &mut self.outputs);
        }
    }

    /// The display has finished a [`Show::Draw`].
    pub fn drawn(&mut self, epoch: Epoch, drawn: Drawn) {
        if let Some(member) = self.member.as_ref().filter(|member| member.epoch == epoch) {
            member.report(Report::Drawn(drawn), &mut self.outputs);
        }
    }

    /// The next thing to do. Long work is put off until everything before it has been taken, so
    /// that margins are on their way while this node steps.
    pub fn poll(&mut self, traffic: Traffic) -> Option<Output> {
        if let Some(member) = self.member.as_mut().filter(|_| self.outputs.is_empty()) {
            member.advance(traffic, &mut self.outputs);
        }
        self.outputs.pop_front()
    }
}
