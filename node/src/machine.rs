//! A node's logic, with no sockets, clock or GL: events go in, and outputs come out.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::sync::Arc;

use exhibit_config::{Bundle, NodeId};
use gamepads::PadReport;
use models::Water;
use protocol::{
    Begin, Chore, Command, Drawn, Epoch, Event, Footing, Frame, Gauges, Hello, Link, Message, RenderMargin,
    Report, Request, ScreensState, Word,
};
use tank::{Slab, State, Tick, VectorLevel};

use crate::keepsakes::Keepsakes;
use crate::links::Links;
use crate::member::Member;
use crate::render_margin::Audience;

#[derive(Debug)]
pub enum Output {
    Net(Command),
    Show(Show),
    Chore(Chore),
    /// The rack's other PCs, any of which may one day be the coordinator.
    Peers(Vec<SocketAddr>),
    /// The coordinator will never have this node.
    Refused(String),
}

/// What the display is to do.
#[derive(Debug)]
pub enum Show {
    /// Draw this node's panels of this exhibit from now on.
    Open(Arc<Bundle>, NodeId),
    /// Draw out of sight, and answer through [`Node::drawn`].
    Draw(Box<Shot>),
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
    /// How long the display has had no other. It keeps the water moving meanwhile.
    pub waited_s: f64,
}

impl Shot {
    /// Of a world as it stands, with nothing in it yet.
    pub fn of(epoch: Epoch, frame: Frame, world: &tank::World) -> Self {
        let water =
            Water { light: world.water.light_at(world.tick.0, world.ticks_per_second), ..world.water };
        Self { epoch, frame, tick: world.tick, water, margins: Vec::new(), waited_s: 0.0 }
    }
}

/// What waits to be done, in order.
#[derive(Default)]
pub(crate) struct Outbox {
    pub queue: VecDeque<Output>,
    /// Its link, while there is one.
    pub coordinator: Option<Link>,
}

impl Outbox {
    pub fn net(&mut self, command: Command) {
        self.queue.push_back(Output::Net(command));
    }

    pub fn show(&mut self, show: Show) {
        self.queue.push_back(Output::Show(show));
    }

    pub fn tell_coordinator(&mut self, message: Message) {
        self.queue.extend(self.coordinator.map(|link| Output::Net(Command::Send(link, message))));
    }
}

pub struct Node {
    hello: Hello,
    level: VectorLevel,
    links: Links,
    audience: Option<Audience>,
    member: Option<Member>,
    keepsakes: Keepsakes,
    // The last of each that the coordinator was told, for the next one to be told too.
    screens: Option<ScreensState>,
    pads: BTreeMap<String, PadReport>,
    outbox: Outbox,
}

impl Node {
    /// `known_peers` are those of the last time that it ran.
    pub fn new(
        hello: Hello,
        coordinator: SocketAddr,
        known_peers: &[SocketAddr],
        level: VectorLevel,
    ) -> Self {
        let (mut outbox, own) = (Outbox::default(), hello.address);
        Self {
            hello,
            level,
            links: Links::new(coordinator, &[known_peers, &[own]].concat(), &mut outbox),
            audience: None,
            member: None,
            keepsakes: Keepsakes::default(),
            screens: None,
            pads: BTreeMap::new(),
            outbox,
        }
    }

    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Up(Link::Dialled(address)) => {
                if self.links.up(address, &mut self.outbox) {
                    self.greet();
                }
            }
            Event::Down(Link::Dialled(address)) => self.links.down(address, &mut self.outbox),
            Event::Up(Link::Caller(_)) | Event::Down(Link::Caller(_)) => {}
            Event::Message(link, message) => self.receive(Some(link) == self.outbox.coordinator, message),
        }
    }

    fn greet(&mut self) {
        let hello = Hello { keepsake: self.keepsakes.summary(), ..self.hello.clone() };
        self.outbox.tell_coordinator(Message::Hello(hello.into()));
        self.links.tell_reach(&mut self.outbox);
        let words =
            self.screens.iter().cloned().map(Word::Screens).chain(self.pads.values().cloned().map(Word::Pad));
        words.for_each(|word| self.outbox.tell_coordinator(Message::Word(word)));
    }

    fn receive(&mut self, from_coordinator: bool, message: Message) {
        match (message, self.member.as_mut().zip(self.audience.as_mut())) {
            (Message::Request(request), _) if from_coordinator => self.grant(request),
            (Message::Begin(begin), _) if from_coordinator => self.begin(*begin),
            (Message::Order(epoch, order), Some((member, audience)))
                if from_coordinator && epoch == member.epoch =>
            {
                member.obey(order, audience, &mut self.keepsakes, &mut self.outbox);
            }
            (Message::Trade(epoch, from, trade), Some((member, _))) if epoch == member.epoch => {
                member.trade(from, trade, &mut self.outbox);
            }
            _ => {}
        }
    }

    fn grant(&mut self, request: Request) {
        match request {
            Request::Refused { cause, lasting: true } => self.outbox.queue.push_back(Output::Refused(cause)),
            Request::Refused { cause, .. } => log::warn!("{cause}"),
            Request::Exhibit(bundle, me) => {
                match self.audience.as_mut().filter(|old| old.me == me && old.bundle().has_rack_of(&bundle)) {
                    Some(audience) => {
                        audience.restock(&bundle, self.member.as_ref().map(Member::world), &mut self.outbox)
                    }
                    None => {
                        (self.member, self.audience) =
                            (None, Some(Audience::new(bundle, me, &mut self.outbox)))
                    }
                }
            }
            Request::Peers(all) => self.links.set_peers(&all, self.hello.address, &mut self.outbox),
            Request::Recall(id) => {
                self.say(Word::Recalled(id, self.keepsakes.part(id).cloned().map(Box::new)))
            }
            Request::Chore(chore) => self.outbox.queue.push_back(Output::Chore(chore)),
        }
    }

    fn begin(&mut self, Begin { timeline, epoch, members, borders, footing }: Begin) {
        self.hello.last_epoch = epoch;
        let old = self.member.take();
        self.keepsakes.follow(timeline);
        let slab = match footing {
            Footing::Kept => old.map(Member::into_slab),
            Footing::Empty(world) => Some(Slab::new(State::new(world, Vec::new()), self.level)),
            Footing::Checkpoint(state) => {
                drop(old);
                let slab = Slab::new(state, self.level);
                self.keepsakes.keep(&slab, epoch, members.len());
                Some(slab)
            }
        };
        self.member = slab.zip(self.audience.as_mut()).map(|(slab, audience)| {
            log::debug!("epoch {} begins with {} creatures here", epoch.0, slab.population());
            audience.follow(slab.world(), &mut self.outbox);
            Member::new(epoch, members, &borders, slab, audience)
        });
        let report = if self.member.is_some() { Report::Ready } else { Report::Broken };
        self.outbox.tell_coordinator(Message::Report(epoch, report));
    }

    /// Tells the coordinator something that the shell has found.
    pub fn say(&mut self, word: Word) {
        match &word {
            Word::Screens(state) => self.screens = Some(state.clone()),
            Word::Pad(pad) if pad.controls.is_some() => drop(self.pads.insert(pad.port.clone(), pad.clone())),
            Word::Pad(pad) => drop(self.pads.remove(&pad.port)),
            _ => {}
        }
        self.outbox.tell_coordinator(Message::Word(word));
    }

    /// The display has finished a [`Show::Draw`].
    pub fn drawn(&mut self, epoch: Epoch, drawn: Drawn) {
        self.outbox.tell_coordinator(Message::Report(epoch, Report::Drawn(drawn)));
    }

    /// The next thing to do. Long work is put off until everything before it has been taken, so
    /// that margins are on their way while this node steps.
    pub fn poll(&mut self, gauges: impl FnOnce() -> Gauges) -> Option<Output> {
        if let Some(member) = self.member.as_mut().filter(|_| self.outbox.queue.is_empty()) {
            member.advance(gauges, &self.keepsakes, &mut self.outbox);
        }
        self.outbox.queue.pop_front()
    }
}
