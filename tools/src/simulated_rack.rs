//! The real coordinator and nodes, joined by queues in place of sockets, on a clock that jumps.
//!
//! Process 0 is the coordinator, and node n is process n + 1.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use coordinator::{Coordinator, RunMode, StartingTank};
use exhibit_config::Bundle;
use node::{DisplayCommand, Node, Output};
use protocol::{Command, Event, Hello, Link, Message, NodeUpdate, Report, ScreensState, Trade, UsageTotals};
use serde::Serialize;
use tank::VectorLevel;

/// The wait before calling again, as on real links.
const REDIAL: Duration = Duration::from_millis(100);

/// What a link's bytes are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Traffic {
    Poses,
    SightMargins,
    Handovers,
    Mirrors,
    Checkpoints,
    Other,
}

impl Traffic {
    fn of(message: &Message) -> Self {
        match message {
            Message::Trade(.., Trade::Render(_)) => Self::Poses,
            Message::Trade(.., Trade::Sight(_)) => Self::SightMargins,
            Message::Trade(.., Trade::Handover(_)) => Self::Handovers,
            Message::Trade(.., Trade::MirrorPart(_)) => Self::Mirrors,
            Message::Report(_, Report::CheckpointPart(_)) => Self::Checkpoints,
            _ => Self::Other,
        }
    }
}

/// What one process has cost.
#[derive(Clone, Default)]
pub struct Costs {
    pub busy: Duration,
    pub sent_bytes: BTreeMap<Traffic, u64>,
    pub received_bytes: BTreeMap<Traffic, u64>,
}

impl Costs {
    /// What has been added to an earlier reading.
    pub fn since(&self, earlier: &Self) -> Self {
        let added = |now: &BTreeMap<Traffic, u64>, earlier: &BTreeMap<Traffic, u64>| {
            now.iter()
                .map(|(traffic, bytes)| (*traffic, bytes - earlier.get(traffic).unwrap_or(&0)))
                .collect()
        };
        Self {
            busy: self.busy - earlier.busy,
            sent_bytes: added(&self.sent_bytes, &earlier.sent_bytes),
            received_bytes: added(&self.received_bytes, &earlier.received_bytes),
        }
    }
}

enum Arrival {
    Event(Event),
    /// A message on the connection with this number. It is lost if that is gone when it arrives.
    Bytes(u64, Link, Vec<u8>),
    Redial(SocketAddr),
}

struct Connection {
    /// The caller, and the one called.
    ends: [usize; 2],
    address: SocketAddr,
    /// When the last thing sent to each end arrives. Nothing overtakes it.
    last: [Instant; 2],
}

#[derive(Default)]
struct Process {
    /// It changes each time that the process starts, as a real node's port does.
    port: u16,
    dialled: BTreeSet<SocketAddr>,
    /// When it notices that a call has ended. It does not call that address again before.
    notices_at: BTreeMap<SocketAddr, Instant>,
    /// While it is stuck, what has arrived for it.
    held: Option<VecDeque<Event>>,
}

/// A whole rack in one thread, for tests and for `plan`. Links can be delayed and cut, and processes killed.
pub struct SimulatedRack {
    pub now: Instant,
    pub coordinator: Option<Coordinator>,
    pub nodes: Vec<Option<Node>>,
    /// What each node's display is to do, in order.
    pub display_commands: Vec<(usize, DisplayCommand)>,
    /// By process.
    pub costs: Vec<Costs>,
    /// How long the next message takes.
    pub delay: Box<dyn FnMut() -> Duration>,
    /// Sees each message before it is sent, and may change it.
    pub tamper: Box<dyn Fn(&mut Message)>,
    /// The CPU time that a node reports, given its place and the time that it has really been busy.
    pub clock: Box<dyn FnMut(usize, Duration) -> Duration>,
    bundle: Bundle,
    draws: bool,
    level: VectorLevel,
    processes: Vec<Process>,
    connections: BTreeMap<u64, Connection>,
    cuts: BTreeSet<[usize; 2]>,
    /// What is on its way, by time of arrival, with the process and port that it is for.
    queue: BTreeMap<(Instant, u64), (usize, u16, Arrival)>,
    serial: u64,
}

fn address(port: u16) -> SocketAddr {
    ([127, 0, 0, 1], port).into()
}

impl SimulatedRack {
    /// With every process started, and no delay.
    pub fn new(
        bundle: &Bundle,
        origin: StartingTank,
        mode: RunMode,
        draws: bool,
        level: VectorLevel,
    ) -> Self {
        let count = bundle.nodes.len();
        let mut rack = Self {
            now: Instant::now(),
            coordinator: None,
            nodes: (0..count).map(|_| None).collect(),
            display_commands: Vec::new(),
            costs: vec![Costs::default(); count + 1],
            delay: Box::new(|| Duration::ZERO),
            tamper: Box::new(|_| {}),
            clock: Box::new(|_, busy| busy),
            bundle: bundle.clone(),
            draws,
            level,
            processes: (0..=count).map(|_| Process::default()).collect(),
            connections: BTreeMap::new(),
            cuts: BTreeSet::new(),
            queue: BTreeMap::new(),
            serial: 0,
        };
        rack.start_coordinator(origin, mode);
        (0..count).for_each(|node| rack.start_node(node));
        rack
    }

    fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    fn is_alive(&self, process: usize) -> bool {
        if process == 0 { self.coordinator.is_some() } else { self.nodes[process - 1].is_some() }
    }

    fn restart_process(&mut self, process: usize) {
        self.kill(process);
        let port = self.processes.iter().map(|other| other.port).max().unwrap_or(0) + 1;
        self.processes[process] = Process { port, ..Process::default() };
    }

    pub fn start_coordinator(&mut self, origin: StartingTank, mode: RunMode) {
        self.restart_process(0);
        self.coordinator =
            Some(Coordinator::new(self.bundle.clone(), origin, self.next_serial(), mode, self.now));
    }

    pub fn start_node(&mut self, node: usize) {
        self.restart_process(node + 1);
        let (name, own) = (self.bundle.nodes[node].name.clone(), address(self.processes[node + 1].port));
        self.nodes[node] =
            Some(Node::new(Hello::new(name.clone(), name, own, self.draws), address(0), &[], self.level));
        self.run_process(node + 1, None);
    }

    pub fn kill(&mut self, process: usize) {
        if process == 0 {
            self.coordinator = None
        } else {
            self.nodes[process - 1] = None
        }
        self.drop_connections(|ends| ends.contains(&process));
    }

    /// Freezes a process or lets it go. While it is stuck, its links stay up but it does nothing.
    pub fn stick(&mut self, process: usize, stuck: bool) {
        if stuck {
            self.processes[process].held.get_or_insert_default();
        } else {
            for event in self.processes[process].held.take().unwrap_or_default() {
                self.run_process(process, Some(event));
            }
        }
    }

    /// Loses whatever is on its way between two processes. With `lasting`, they stay apart until [`Self::heal`].
    pub fn cut(&mut self, [a, b]: [usize; 2], lasting: bool) {
        if lasting {
            self.cuts.insert([a.min(b), a.max(b)]);
        }
        self.drop_connections(|ends| ends.contains(&a) && ends.contains(&b));
    }

    pub fn heal(&mut self) {
        self.cuts.clear();
    }

    fn drop_connections(&mut self, lost: impl Fn(&[usize; 2]) -> bool) {
        for (id, Connection { ends: [caller, called], address, last }) in
            self.connections.extract_if(.., |_, one| lost(&one.ends)).collect::<Vec<_>>()
        {
            // Each end notices in its own time: at once if the other closes, and otherwise by the silence.
            let [first, second] =
                last.map(|last| last.max(self.now) + ((self.delay)() * 100).min(protocol::SILENCE_TIMEOUT));
            self.processes[caller].notices_at.insert(address, first);
            self.post(first, caller, Arrival::Event(Event::Down(Link::Dialled(address))));
            self.post(first + REDIAL, caller, Arrival::Redial(address));
            self.post(second, called, Arrival::Event(Event::Down(Link::Caller(id))));
        }
    }

    fn post(&mut self, at: Instant, process: usize, arrival: Arrival) {
        let serial = self.next_serial();
        self.queue.insert((at, serial), (process, self.processes[process].port, arrival));
    }

    fn connection(&self, from: usize, link: Link) -> Option<u64> {
        match link {
            Link::Caller(id) => self.connections.contains_key(&id).then_some(id),
            Link::Dialled(to) => self
                .connections
                .iter()
                .find(|(_, one)| (one.ends[0], one.address) == (from, to))
                .map(|(id, _)| *id),
        }
    }

    fn call(&mut self, from: usize, to: SocketAddr) {
        if !self.processes[from].dialled.contains(&to) || self.connection(from, Link::Dialled(to)).is_some() {
            return;
        }
        let listener = if to.port() == 0 {
            Some(0)
        } else {
            self.processes.iter().position(|process| process.port == to.port())
        };
        let free = self.processes[from].notices_at.get(&to).is_none_or(|at| *at < self.now);
        match listener.filter(|&other| {
            free && self.is_alive(other) && !self.cuts.contains(&[from.min(other), from.max(other)])
        }) {
            Some(other) => {
                let (id, up) = (self.next_serial(), self.now + (self.delay)());
                self.connections.insert(id, Connection { ends: [from, other], address: to, last: [up; 2] });
                self.post(up, other, Arrival::Event(Event::Up(Link::Caller(id))));
                self.post(up, from, Arrival::Event(Event::Up(Link::Dialled(to))));
            }
            None => self.post(self.now + REDIAL, from, Arrival::Redial(to)),
        }
    }

    fn execute(&mut self, from: usize, command: Command) {
        match command {
            Command::Dial(to) => {
                if self.processes[from].dialled.insert(to) {
                    self.call(from, to);
                }
            }
            Command::HangUp(to) => {
                self.processes[from].dialled.remove(&to);
                if let Some((id, gone)) =
                    self.connection(from, Link::Dialled(to)).and_then(|id| self.connections.remove_entry(&id))
                {
                    self.processes[from].notices_at.insert(to, gone.last[0]);
                    self.post(
                        gone.last[0].max(self.now),
                        from,
                        Arrival::Event(Event::Down(Link::Dialled(to))),
                    );
                    self.post(
                        gone.last[1].max(self.now) + protocol::SILENCE_TIMEOUT,
                        gone.ends[1],
                        Arrival::Event(Event::Down(Link::Caller(id))),
                    );
                }
            }
            Command::Send(link, mut message) => {
                let Some(id) = self.connection(from, link) else { return };
                (self.tamper)(&mut message);
                let (bytes, soonest) = (message.encode(), self.now + (self.delay)());
                let connection = self.connections.get_mut(&id).expect("it was just found");
                let (end, link) = if let Link::Dialled(_) = link {
                    (1, Link::Caller(id))
                } else {
                    (0, Link::Dialled(connection.address))
                };
                connection.last[end] = connection.last[end].max(soonest);
                let (at, to) = (connection.last[end], connection.ends[end]);
                *self.costs[from].sent_bytes.entry(Traffic::of(&message)).or_default() += bytes.len() as u64;
                *self.costs[to].received_bytes.entry(Traffic::of(&message)).or_default() +=
                    bytes.len() as u64;
                self.post(at, to, Arrival::Bytes(id, link, bytes));
            }
        }
    }

    /// Gives a process an event, if there is one, and does all that it then asks.
    pub fn run_process(&mut self, process: usize, event: Option<Event>) {
        if let Some(held) = &mut self.processes[process].held {
            return held.extend(event);
        }
        let (began, mut commands) = (Instant::now(), Vec::new());
        if let (0, Some(coordinator)) = (process, &mut self.coordinator) {
            if let Some(event) = event {
                coordinator.handle(event, self.now);
            }
            commands.extend(std::iter::from_fn(|| coordinator.poll(self.now)));
        } else if let Some(node) = process.checked_sub(1).and_then(|n| self.nodes[n].as_mut()) {
            if let Some(event) = event {
                node.handle(event);
            }
            let busy = self.costs[process].busy;
            while let Some(output) = node.poll(|| UsageTotals {
                stepping: (self.clock)(process - 1, busy + began.elapsed()),
                ..UsageTotals::default()
            }) {
                match output {
                    Output::Net(command) => commands.push(command),
                    Output::Display(command) => {
                        if let DisplayCommand::Open(..) = command {
                            node.send_update(NodeUpdate::Screens(ScreensState {
                                software: true,
                                warm: true,
                                ..ScreensState::default()
                            }));
                        }
                        self.display_commands.push((process - 1, command));
                    }
                    Output::Task(_) | Output::Peers(_) | Output::Refused(_) => {}
                }
            }
        }
        commands.into_iter().for_each(|command| self.execute(process, command));
        self.costs[process].busy += began.elapsed();
    }

    /// Does the next thing, if that is due by `end`. Otherwise it moves the clock there, and returns false.
    pub fn turn(&mut self, end: Instant) -> bool {
        let awake = self.coordinator.as_ref().filter(|_| self.processes[0].held.is_none());
        let (deadline, arrival) =
            (awake.and_then(Coordinator::deadline), self.queue.first_key_value().map(|((at, _), _)| *at));
        let next = deadline.into_iter().chain(arrival).min().filter(|next| *next <= end);
        self.now = self.now.max(next.unwrap_or(end));
        match next.map(|next| {
            self.queue.first_entry().filter(|first| first.key().0 == next).map(|first| first.remove())
        }) {
            None => return false,
            Some(None) => self.run_process(0, None),
            Some(Some((process, port, _)))
                if port != self.processes[process].port || !self.is_alive(process) => {}
            Some(Some((process, _, Arrival::Redial(to)))) => self.call(process, to),
            Some(Some((process, _, Arrival::Event(event)))) => self.run_process(process, Some(event)),
            Some(Some((process, _, Arrival::Bytes(id, link, bytes)))) => {
                let began = Instant::now();
                let message = self
                    .connections
                    .contains_key(&id)
                    .then(|| Message::decode(&bytes).expect("it was encoded here"));
                self.costs[process].busy += began.elapsed();
                self.run_process(process, message.map(|message| Event::Message(link, message)));
            }
        }
        true
    }

    pub fn run_for(&mut self, time: Duration) {
        let end = self.now + time;
        self.run_process(0, None);
        while self.turn(end) {}
    }
}
