//! A node's logic, with no sockets, clock or GL: events go in, and outputs come out.

mod asset_cache;
mod checkpoint_cache;
mod drawn_poses;
mod health;
mod links;
mod member;
mod output;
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
    Begin, Drawn, Epoch, Event, FrameNumber, Hello, Link, Message, NodeUpdate, Report, Request, ScreensState,
    Skins, StartingSlab, UsageTotals,
};
use tank::{Slab, State, VectorLevel};

use self::asset_cache::AssetCache;
use self::checkpoint_cache::CheckpointCache;
pub use self::health::NodeHealth;
use self::links::Links;
use self::member::Member;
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
                    member.swap_without_order(&mut self.outbox);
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
        match (message, self.member.as_mut().zip(self.render_margins.as_mut())) {
            (Message::Request(request), _) if from_coordinator => self.handle_request(request),
            (Message::Begin(begin), _) if from_coordinator => self.begin(*begin),
            (Message::Order(epoch, order), Some((member, render_margins)))
                if from_coordinator && epoch == member.epoch =>
            {
                member.handle_order(
                    order,
                    render_margins,
                    self.assets.cut_outs_in_use(),
                    &mut self.cache,
                    &mut self.outbox,
                );
            }
            (Message::Trade(epoch, from, trade), Some((member, _))) if epoch == member.epoch => {
                member.trade(from, trade, &mut self.outbox);
            }
            _ => {}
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
            Request::Recall(id) => {
                self.send_update(NodeUpdate::Recalled(id, self.cache.part(id).cloned().map(Box::new)))
            }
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
            old.swap_without_order(&mut self.outbox);
        }
        self.cache.set_timeline(timeline);
        let slab = match slab {
            StartingSlab::Kept => old.map(Member::into_slab),
            StartingSlab::Empty(world) => Some(Slab::new(State::new(world, Vec::new()), self.level)),
            StartingSlab::Checkpoint(state) => {
                drop(old);
                let slab = Slab::new(state, self.level);
                self.cache.add_checkpoint(&slab, epoch, members.len());
                Some(slab)
            }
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
            (_, Some(ScreensState { warm: true, .. })) if self.member.is_some() => NodeHealth::Working,
            _ => NodeHealth::Joining,
        }
    }

    /// The next thing to do. Long work is put off until everything before it has been taken, so
    /// that margins are on their way while this node steps.
    pub fn poll(&mut self, usage: impl FnOnce() -> UsageTotals) -> Option<Output> {
        if let Some(member) = self.member.as_mut().filter(|_| self.outbox.queue.is_empty()) {
            member.advance(usage, &self.cache, &mut self.outbox);
        }
        self.outbox.queue.pop_front()
    }
}
