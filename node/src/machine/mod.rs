//! A node's logic, with no sockets, clock or GL: events go in, and outputs come out.

mod asset_cache;
mod checkpoint_cache;
mod copy_sender;
mod drawn_poses;
mod frame_in_hand;
mod health;
mod links;
mod member;
mod mirrors;
mod output;
mod recipients;
mod render_margin;
mod staged_poses;
mod visitor_sight;
mod xray;

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;

use exhibit_config::{Bundle, NodeId};
use gamepads::PadReport;
use protocol::{
    Begin, Drawn, Epoch, Event, FrameNumber, Hello, Link, Message, NodeUpdate, Order, Report, Request,
    ScreensState, Skins, StartingSlab, Trade, UsageTotals,
};
use tank::{Input, Slab, State, VectorLevel};

use self::asset_cache::AssetCache;
use self::checkpoint_cache::CheckpointCache;
use self::copy_sender::CopySender;
pub use self::health::NodeHealth;
use self::links::Links;
use self::member::Member;
use self::mirrors::MirroredSlabs;
use self::output::Outbox;
pub use self::output::{DisplayCommand, Output};
use self::render_margin::RenderMargins;

/// The state machine of one rack PC. Its caller must, in a loop:
///
/// 1. call [`Self::poll`] until it returns `None`, and carry out each [`Output`] in order;
/// 2. wait for something to happen, and pass it in: a link's event to [`Self::handle`], the display's
///    progress to [`Self::frame_drawn`] and [`Self::frame_swapped`], or a change to a screen
///    or pad to [`Self::send_update`].
///
/// It has no timers. The slab is stepped inside `poll`, on the caller's thread pool.
pub struct Node {
    hello: Hello,
    level: VectorLevel,
    links: Links,
    render_margins: Option<RenderMargins>,
    member: Option<Member>,
    cache: CheckpointCache,
    mirrors: MirroredSlabs,
    assets: AssetCache,
    skins: Skins,
    // The screens, pads and sound as last reported, to be reported again to a coordinator that restarts.
    screens: Option<ScreensState>,
    pads: BTreeMap<String, PadReport>,
    /// By device.
    sound_faults: BTreeMap<String, Option<String>>,
    /// Why the coordinator has turned it away for now.
    turned_away: Option<String>,
    outbox: Outbox,
}

impl Node {
    /// `known_peers` come from the last [`Output::Peers`] of an earlier run.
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
            render_margins: None,
            member: None,
            cache: CheckpointCache::default(),
            mirrors: MirroredSlabs::default(),
            assets: AssetCache::default(),
            skins: Skins::default(),
            screens: None,
            pads: BTreeMap::new(),
            sound_faults: BTreeMap::new(),
            turned_away: None,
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
            Event::Down(Link::Dialled(address)) => {
                self.links.down(address, &mut self.outbox);
                if let (None, Some(member)) = (self.outbox.coordinator, &mut self.member) {
                    member.frame.swap_without_order(&mut self.outbox);
                }
            }
            Event::Up(Link::Caller(_)) | Event::Down(Link::Caller(_)) => {}
            Event::Message(link, message) => self.receive(Some(link) == self.outbox.coordinator, message),
        }
    }

    fn greet(&mut self) {
        let hello = Hello { cache: self.cache.summary(), ..self.hello.clone() };
        self.outbox.tell_coordinator(Message::Hello(hello.into()));
        self.links.tell_reach(&mut self.outbox);
        let screens = self.screens.iter().cloned().map(NodeUpdate::Screens);
        let sound =
            self.sound_faults.clone().into_iter().map(|(device, fault)| NodeUpdate::Sound { device, fault });
        for update in screens.chain(self.pads.values().cloned().map(NodeUpdate::Pad)).chain(sound) {
            self.outbox.tell_coordinator(Message::Update(update));
        }
    }

    fn receive(&mut self, from_coordinator: bool, message: Message) {
        let own_epoch = self.member.as_ref().map(|member| member.epoch);
        match message {
            Message::Request(request) if from_coordinator => self.handle_request(request),
            Message::Begin(begin) if from_coordinator => self.begin(*begin),
            Message::Order(epoch, order) if from_coordinator && Some(epoch) == own_epoch => {
                self.handle_order(order)
            }
            Message::Trade(epoch, from, trade) if Some(epoch) == own_epoch => self.handle_trade(from, trade),
            _ => {}
        }
    }

    fn handle_order(&mut self, order: Order) {
        let Self { member: Some(member), render_margins: Some(render_margins), outbox, .. } = self else {
            return;
        };
        match order {
            Order::Step(step) if member.is_ready_for(&step) => {
                member.begin_step(&step, outbox);
                if step.inputs.iter().any(|input| matches!(input, Input::Redefine(..))) {
                    render_margins.follow_species(member.world(), outbox);
                }
                self.cache.add_inputs(step.from, step.inputs);
            }
            Order::Step(_) => member.report(Report::Broken, outbox),
            Order::Checkpoint { parts } => {
                let copy = self.cache.add_checkpoint(&member.slab, member.epoch, member.addresses.len());
                member.begin_checkpoint(CopySender::new(copy, parts), outbox);
            }
            Order::Mirror { parts, whole } => {
                let copy = Arc::new(member.slab.copy());
                self.mirrors.add_own(member.epoch, render_margins.me, Arc::clone(&copy), whole);
                member.begin_mirror(CopySender::new(copy, parts), outbox);
            }
            Order::Describe => member.report(Report::World(member.world().clone().into()), outbox),
            Order::Frame(frame) => {
                member.begin_frame(*frame, render_margins, self.assets.cut_outs_in_use(), outbox)
            }
            Order::Swap(frame) => member.frame.swap(frame, outbox),
        }
    }

    fn handle_trade(&mut self, from: NodeId, trade: Trade) {
        let Some(member) = self.member.as_mut().filter(|member| member.addresses.contains_key(&from)) else {
            return;
        };
        match trade {
            Trade::Handover(handover) => member.handovers.push(handover),
            Trade::Sight(margin) => member.margins.push(margin),
            Trade::Render(margin) => {
                member.frame.add_margin(from, *margin, member.addresses.len(), &mut self.outbox)
            }
            Trade::MirrorPart(part) => {
                if let Some(id) = self.mirrors.add_part(member.epoch, from, part) {
                    member.report(Report::Mirrored(id), &mut self.outbox);
                }
            }
        }
    }

    fn handle_request(&mut self, request: Request) {
        match request {
            Request::Refused { cause, lasting: true } => self.outbox.queue.push_back(Output::Refused(cause)),
            Request::Refused { cause, .. } => {
                log::warn!("{cause}");
                self.turned_away = Some(cause);
            }
            Request::Exhibit(bundle, skins, me) => {
                (self.turned_away, self.skins) = (None, skins);
                self.assets.set_needed(&bundle.files).into_iter().for_each(|update| self.send_update(update));
                self.set_bundle(Arc::unwrap_or_clone(bundle), me);
            }
            Request::AssetPiece(piece) => {
                self.assets.take_piece(piece).into_iter().for_each(|update| self.send_update(update))
            }
            Request::UseAssets(hashes) => {
                if self.assets.set_in_use(hashes)
                    && let Some(render_margins) = &self.render_margins
                {
                    self.set_bundle(render_margins.bundle().clone(), render_margins.me);
                }
            }
            Request::CutOuts(listed) => self
                .assets
                .set_needed_cut_outs(listed)
                .into_iter()
                .for_each(|update| self.send_update(update)),
            Request::UseCutOuts(slots) => self.assets.use_cut_outs(&slots),
            Request::Peers(all) => self.links.set_peers(&all, self.hello.address, &mut self.outbox),
            Request::Recall(id) => self.send_update(NodeUpdate::Recalled(id, self.cache.part(id))),
            Request::Task(task) => self.outbox.queue.push_back(Output::Task(task)),
        }
    }

    /// Passes the bundle on to the display, with the bytes of the files that are in use.
    fn set_bundle(&mut self, mut bundle: Bundle, me: NodeId) {
        self.assets.attach_to(&mut bundle.files);
        self.skins.unpack(&mut bundle);
        match self
            .render_margins
            .as_mut()
            .filter(|old| old.me == me && old.bundle().has_same_rack_as(&bundle))
        {
            Some(render_margins) => {
                render_margins.set_bundle(&bundle, self.member.as_ref().map(Member::world), &mut self.outbox)
            }
            None => {
                self.member = None;
                self.render_margins = Some(RenderMargins::new(bundle.into(), me, &mut self.outbox));
            }
        }
    }

    fn begin(&mut self, Begin { timeline, epoch, members, borders, slab }: Begin) {
        self.hello.last_epoch = epoch;
        let mut old = self.member.take();
        if let Some(old) = &mut old {
            old.frame.swap_without_order(&mut self.outbox);
        }
        self.cache.set_timeline(timeline);
        let kept = old.filter(|_| matches!(slab, StartingSlab::Kept)).map(|old| old.slab);
        let mut restore = |state: State| {
            let slab = Slab::new(state, self.level);
            self.cache.add_checkpoint(&slab, epoch, members.len());
            slab
        };
        let slab = match slab {
            StartingSlab::Kept => kept,
            StartingSlab::Checkpoint(state) => Some(restore(state)),
            StartingSlab::Mirror(id, owners) => self.mirrors.restore(id, owners).map(restore),
            StartingSlab::Empty(world) => Some(Slab::new(State::new(world, Vec::new()), self.level)),
        };
        self.member = slab.zip(self.render_margins.as_mut()).map(|(slab, render_margins)| {
            log::debug!("epoch {} begins with {} creatures here", epoch.0, slab.population());
            render_margins.follow_species(slab.world(), &mut self.outbox);
            Member::new(epoch, members, &borders, slab, render_margins)
        });
        let report = if self.member.is_some() { Report::Ready } else { Report::Broken };
        self.outbox.tell_coordinator(Message::Report(epoch, report));
    }

    /// Tells the coordinator of a change that the shell has noticed.
    pub fn send_update(&mut self, update: NodeUpdate) {
        match &update {
            NodeUpdate::Screens(state) => self.screens = Some(state.clone()),
            NodeUpdate::Sound { device, fault } => {
                drop(self.sound_faults.insert(device.clone(), fault.clone()))
            }
            NodeUpdate::Pad(pad) if pad.controls.is_some() => {
                drop(self.pads.insert(pad.port.clone(), pad.clone()))
            }
            NodeUpdate::Pad(pad) => drop(self.pads.remove(&pad.port)),
            _ => {}
        }
        self.outbox.tell_coordinator(Message::Update(update));
    }

    /// The display has finished a [`DisplayCommand::Draw`].
    pub fn frame_drawn(&mut self, epoch: Epoch, drawn: Drawn) {
        self.outbox.tell_coordinator(Message::Report(epoch, Report::Drawn(drawn)));
    }

    /// The display has carried out a [`DisplayCommand::Swap`].
    pub fn frame_swapped(&mut self, epoch: Epoch, frame: FrameNumber) {
        self.outbox.tell_coordinator(Message::Report(epoch, Report::Swapped(frame)));
    }

    pub fn health(&self) -> NodeHealth {
        match (&self.turned_away, &self.screens) {
            _ if self.outbox.coordinator.is_none() => NodeHealth::NoCoordinator,
            (Some(cause), _) => NodeHealth::TurnedAway(cause.clone()),
            (_, Some(ScreensState { fault: Some(cause), .. })) => NodeHealth::CannotDraw(cause.clone()),
            (_, Some(ScreensState { dark, .. })) if !dark.is_empty() => {
                NodeHealth::Dark(dark[0].0.clone(), dark[0].1.clone())
            }
            (_, Some(ScreensState { warm: false, .. })) => NodeHealth::Preparing,
            (_, Some(_)) if self.member.is_some() => NodeHealth::Working,
            _ => NodeHealth::Joining,
        }
    }

    /// Whether [`Self::poll`] has an output waiting. If not, it may do long work, so pass in first what has arrived.
    pub fn has_output(&self) -> bool {
        !self.outbox.queue.is_empty()
    }

    /// The next thing to do. Long work is put off until everything before it has been taken, so
    /// that margins are on their way while this node steps.
    pub fn poll(&mut self, usage: impl FnOnce() -> UsageTotals) -> Option<Output> {
        if let Some(member) = self.member.as_mut().filter(|_| self.outbox.queue.is_empty()) {
            member.advance(usage, &mut self.outbox);
        }
        self.outbox.queue.pop_front()
    }
}
