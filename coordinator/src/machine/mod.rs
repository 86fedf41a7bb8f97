//! The coordinator's logic, with no sockets or clock: events and the time go in, and commands come out.

mod assets;
mod balance;
mod barrier;
mod connections;
mod controls;
mod cut_outs;
mod epochs;
mod frame_pacer;
mod frame_stats;
mod frames;
mod governor;
mod happenings;
mod history;
mod latency;
mod load;
mod membership;
mod mirrors;
mod pace;
mod recall;
mod reports;
mod roster;
mod soundtrack;
mod status;
mod succession;
mod tank_record;
mod ticks;
mod touches;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use exhibit_config::{Bundle, NodeId};
use protocol::{BackgroundTask, Command, Event, Message, Order, Request, Skins, Timeline};
use tank::{Input, Journal, NodeSet, Person, Pilot, Tick, World};

use self::assets::AssetProgress;
pub use self::controls::{BatchResult, Halt, RackEvent, RunMode, StaffView};
use self::frames::FrameProgress;
pub use self::happenings::{HappeningCursor, Happenings};
pub use self::history::{Checkpoint, StartingTank, checkpoint_interval_s};
use self::latency::Latency;
pub(crate) use self::load::RackLoad;
use self::membership::Membership;
pub use self::mirrors::USABLE_CPU;
pub use self::soundtrack::Loudness;
use self::soundtrack::Soundtrack;
pub use self::succession::Succession;
use self::tank_record::TankRecord;
use self::ticks::TickProgress;

const MAX_INPUTS_A_TICK: usize = 4096;

/// The state machine that chooses each epoch's members and paces ticks, frames and checkpoints. It
/// has no sockets or clock. Its caller must, in a loop:
///
/// 1. call [`Self::poll`] until it returns `None`, and give each command to the links;
/// 2. call [`Self::poll_event`] until it returns `None`;
/// 3. wait for a link's event, but no later than [`Self::deadline`], and pass it to [`Self::handle`].
///
/// Between those steps it may call any other method. The tank changes only through [`Self::submit`]
/// and [`Self::schedule`].
pub struct Coordinator {
    /// As the nodes get it, with the species' pictures and meshes moved into its files.
    bundle: Arc<Bundle>,
    skins: Skins,
    mode: RunMode,
    halt: Option<Halt>,
    tank: TankRecord,
    rack: Membership,
    ticks: TickProgress,
    frames: FrameProgress,
    assets: AssetProgress,
    soundtrack: Soundtrack,
    latency: Latency,
    outcome: BatchResult,
    commands: VecDeque<Command>,
    events: VecDeque<RackEvent>,
}

impl Coordinator {
    /// `process` must be a random number if another coordinator has had, or will have, the same tank.
    pub fn new(mut bundle: Bundle, origin: StartingTank, process: u64, mode: RunMode, now: Instant) -> Self {
        Self {
            mode,
            halt: None,
            rack: Membership::after(origin.timeline.first_epoch),
            tank: TankRecord::new(origin, process),
            ticks: TickProgress::new(bundle.ticks_per_second, now),
            frames: FrameProgress::new(bundle.wall.frames_per_second, now),
            assets: AssetProgress::default(),
            soundtrack: Soundtrack::default(),
            latency: Latency::default(),
            outcome: BatchResult::default(),
            commands: VecDeque::new(),
            events: VecDeque::new(),
            skins: Skins::pack(&mut bundle),
            bundle: Arc::new(bundle),
        }
    }

    /// Why the wall is not ticking, if it has been told not to.
    pub fn halt(&self) -> Option<Halt> {
        self.halt
    }

    pub fn set_halt(&mut self, halt: Option<Halt>) {
        self.halt = halt;
    }

    /// The visitors' creatures, as they were at the end of the last tick.
    pub fn pilots(&self) -> &[Pilot] {
        &self.ticks.pilots
    }

    /// What has lately happened in the tank.
    pub fn happenings(&self) -> &Happenings {
        &self.ticks.happenings
    }

    pub fn bundle(&self) -> &Arc<Bundle> {
        &self.bundle
    }

    /// The world with every input so far applied, including those for ticks to come.
    pub fn world(&self) -> &World {
        &self.tank.world
    }

    /// The first tick from which no step has been ordered, in any epoch.
    pub fn present(&self) -> Tick {
        self.tank.history.journal.until
    }

    pub fn checkpoint(&self) -> &Arc<Checkpoint> {
        &self.tank.history.checkpoint
    }

    /// The inputs from the checkpoint to the present.
    pub fn journal(&self) -> &Journal {
        &self.tank.history.journal
    }

    /// The journal since this was last called, or since the timeline began.
    pub fn take_journal(&mut self) -> Journal {
        std::mem::replace(&mut self.tank.history.unsaved, Journal::starting(self.tank.history.journal.until))
    }

    /// `None` until it is settled which tank goes on.
    pub fn timeline(&self) -> Option<Timeline> {
        self.tank.opened.then_some(self.tank.timeline)
    }

    /// Journals inputs for the next step, and returns its tick. `None` if too many are waiting.
    pub fn submit(&mut self, inputs: Vec<Input>, now: Instant) -> Option<Tick> {
        if self.tank.history.waiting_now() + inputs.len() > MAX_INPUTS_A_TICK {
            return None;
        }
        if !inputs.is_empty() && self.halt.is_none() && self.rack.active.is_some() {
            self.latency.inputs.arrived(now);
        }
        for input in inputs {
            self.schedule(self.present(), input);
        }
        Some(self.present())
    }

    /// Moves, adds or removes a person at the next step. It replaces any earlier word of them for that step, so
    /// nothing piles up while there are no ticks.
    pub fn place_person(&mut self, number: u8, person: Option<Person>, now: Instant) {
        self.tank.history.withdraw(|input| matches!(input, Input::Person(other, _) if *other == number));
        self.submit(vec![Input::Person(number, person)], now);
    }

    /// Times an input that arrives now through to the screens, without changing the tank. So the delay is
    /// known even when nobody is playing.
    pub fn probe_input_delay(&mut self, now: Instant) {
        if self.halt.is_none() && self.rack.active.is_some() {
            self.latency.probes.arrived(now);
        }
    }

    /// Journals an input for the step from `tick`, which must not have been ordered yet.
    pub fn schedule(&mut self, tick: Tick, input: Input) {
        assert!(tick >= self.present(), "an input cannot change the past");
        self.tank.world.apply(&input);
        self.tank.history.schedule(tick, input);
    }

    pub fn handle(&mut self, event: Event, now: Instant) {
        match event {
            Event::Message(link, Message::Hello(hello)) => self.greet(link, *hello, now),
            Event::Message(link, Message::Update(update)) => self.take_update(link, update, now),
            Event::Message(link, Message::Report(epoch, report)) => {
                self.heard_from(link, now);
                if let Some(node) = self.rack.roster.node_on(link).filter(|_| epoch == self.rack.epoch) {
                    self.take_report(node, report, now);
                }
            }
            Event::Down(link) => self.lose(link, now),
            Event::Up(_) | Event::Message(..) => {}
        }
    }

    /// The next thing to do, once everything that is due at `now` has been decided.
    pub fn poll(&mut self, now: Instant) -> Option<Command> {
        if self.commands.is_empty() {
            if self.rack.review_at.take_if(|at| *at <= now).is_some() {
                self.review(now);
            }
            self.settle_assets_in_use();
            self.settle_cut_outs_in_use();
            self.drive(now);
            self.send_asset_piece(now);
        }
        self.commands.pop_front()
    }

    pub fn poll_event(&mut self) -> Option<RackEvent> {
        self.events.pop_front()
    }

    /// When [`Self::poll`] will next have something to do if nothing arrives.
    pub fn deadline(&self) -> Option<Instant> {
        self.rack.review_at.into_iter().chain(self.epoch_deadline()).min()
    }

    /// Gives a batch that has reached its end a new one.
    pub fn set_mode(&mut self, mode: RunMode) {
        self.mode = mode;
        if let Some(epoch) = &mut self.rack.active {
            epoch.barrier.reset();
        }
    }

    /// The batch's results, once it has reached its end. The tank is then [`Self::checkpoint`].
    pub fn take_batch_result(&mut self) -> Option<BatchResult> {
        let RunMode::Until { tick, capture } = self.mode else { return None };
        let pictures = if capture { self.bundle.wall.panels.len() } else { 0 };
        let done = self.tank.history.checkpoint_tick() >= tick && self.outcome.captures.len() == pictures;
        done.then(|| std::mem::take(&mut self.outcome))
    }

    pub fn connected_nodes(&self) -> impl Iterator<Item = NodeId> {
        self.rack.roster.connections.keys().copied()
    }

    /// The task is lost if the node is not connected.
    pub fn send_task(&mut self, node: NodeId, task: BackgroundTask) {
        self.request(node, Request::Task(task));
    }

    fn request(&mut self, node: NodeId, request: Request) {
        if let Some(connection) = self.rack.roster.connections.get(&node) {
            self.commands.push_back(Command::Send(connection.link, Message::Request(request)));
        }
    }

    fn request_of_all(&mut self, request: &Request) {
        let links = self.rack.roster.connections.values().map(|connection| connection.link);
        self.commands.extend(links.map(|link| Command::Send(link, Message::Request(request.clone()))));
    }

    fn order(&mut self, nodes: NodeSet, order: &Order) {
        for connection in nodes.iter().filter_map(|node| self.rack.roster.connections.get(&node)) {
            self.commands
                .push_back(Command::Send(connection.link, Message::Order(self.rack.epoch, order.clone())));
        }
    }
}
