//! The coordinator's logic, with no sockets or clock: events and the time go in, and commands come out.

mod epochs;
mod recall;
mod report;
mod seating;
mod ticks;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use exhibit_config::{Bundle, NodeId, Pattern, Quality};
use gamepads::PadReport;
use protocol::{Capture, Chore, Command, Epoch, Event, Message, Order, Request, Signs, Timeline};
use tank::{Input, Journal, NodeSet, Pilot, Tick, World};

use self::recall::Recall;
use crate::balance::Balance;
use crate::barrier::Barrier;
use crate::governor::Governor;
use crate::history::{Checkpoint, History, Origin};
use crate::latency::Latency;
use crate::pace::{Pace, Rate};
use crate::roster::Roster;

const MAX_INPUTS_A_TICK: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Course {
    /// In real time, for ever, with frames.
    Live,
    /// With every node, flat out and without frames, up to a tick. Then perhaps one picture.
    Until { tick: Tick, capture: bool },
}

/// Why a live wall is not ticking.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    Paused,
    /// Outside opening hours, with the panels asleep.
    Resting,
}

/// What a course with an end has come to.
#[derive(Default)]
pub struct Outcome {
    pub tick_times: Vec<Duration>,
    /// Sent by the nodes, from the end of the first tick to the end of the last.
    pub sent_bytes: u64,
    pub captures: Vec<Capture>,
}

/// How staff have asked for the tank to be shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Showing {
    pub pattern: Option<Pattern>,
    /// The id of the creature whose mind the x-ray shows.
    pub xray: Option<u32>,
    /// Left out, the exhibit's, or else the highest that the slowest node keeps up with.
    pub quality: Option<Quality>,
}

/// What the coordinator passes on to whoever runs the show.
#[derive(Debug)]
pub enum News {
    /// A timeline has begun, from the newest checkpoint and its journal.
    Opened,
    Pad {
        pc: String,
        host: String,
        pad: PadReport,
    },
    /// The node of this name, with its pads.
    Lost(String),
    Portrait(u64, Result<Vec<u8>, String>),
}

/// What the members of an epoch have been asked and have not all answered.
#[derive(Clone, Copy, PartialEq)]
enum Asked {
    Begin,
    Step {
        survey: bool,
    },
    /// For the world, so that others can join.
    Describe,
}

/// One epoch.
struct Run {
    members: NodeSet,
    /// Those that are ready to be added at the next chance.
    joining: NodeSet,
    /// The tick that every member has reached.
    tick: Tick,
    asked: Asked,
    asked_at: Instant,
    awaited: NodeSet,
    barrier: Barrier,
    balance: Balance,
    /// Whether the members have yet to be told of the borders.
    borders_moved: bool,
}

pub struct Coordinator {
    pub showing: Showing,
    pub signs: Signs,
    pub halt: Option<Halt>,
    /// Set this to have the next frame bring back `thumbnails`.
    pub wants_thumbnails: bool,
    /// By panel.
    pub thumbnails: BTreeMap<usize, Arc<Capture>>,
    /// As they were at the end of the last tick.
    pub pilots: Vec<Pilot>,
    governor: Governor,
    bundle: Arc<Bundle>,
    course: Course,
    roster: Roster,
    history: History,
    /// With every input so far applied, including those for ticks to come.
    world: World,
    /// Until it has `opened`, that of its origin.
    timeline: Timeline,
    opened: bool,
    process: u64,
    epoch: Epoch,
    recall: Option<Recall>,
    run: Option<Run>,
    /// When to think again about who the members should be.
    review_at: Option<Instant>,
    /// How long a step, and the beginning of an epoch, may take.
    stall: Duration,
    patience: Duration,
    /// Why the last caller was refused, and when.
    refusal: Option<(Instant, String)>,
    ticks: Pace,
    frames: Pace,
    tick_rate: Rate,
    frame_rate: Rate,
    latency: Latency,
    outcome: Outcome,
    commands: VecDeque<Command>,
    news: VecDeque<News>,
}

impl Coordinator {
    /// `process` must be drawn by chance if another coordinator has had, or will have, the same tank.
    pub fn new(bundle: Bundle, origin: Origin, process: u64, course: Course, now: Instant) -> Self {
        let history = History::new(origin.state, &origin.journal);
        Self {
            showing: Showing::default(),
            signs: Signs::default(),
            halt: None,
            wants_thumbnails: false,
            thumbnails: BTreeMap::new(),
            pilots: Vec::new(),
            governor: Governor::new(Duration::from_secs(1) / bundle.wall.frames_per_second),
            course,
            roster: Roster::default(),
            world: history.world_foreseen(),
            history,
            timeline: origin.timeline,
            opened: false,
            process,
            epoch: origin.timeline.first_epoch,
            recall: None,
            run: None,
            review_at: None,
            stall: epochs::STALL,
            patience: epochs::PATIENCE,
            refusal: None,
            ticks: Pace::new(bundle.ticks_per_second, now),
            frames: Pace::new(bundle.wall.frames_per_second, now),
            tick_rate: Rate::default(),
            frame_rate: Rate::default(),
            latency: Latency::default(),
            outcome: Outcome::default(),
            commands: VecDeque::new(),
            news: VecDeque::new(),
            bundle: Arc::new(bundle),
        }
    }

    pub fn bundle(&self) -> &Arc<Bundle> {
        &self.bundle
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// The first tick from which no step has been ordered, in any epoch.
    pub fn present(&self) -> Tick {
        self.history.journal.until
    }

    pub fn checkpoint(&self) -> &Arc<Checkpoint> {
        &self.history.checkpoint
    }

    /// From the checkpoint to the present.
    pub fn journal(&self) -> &Journal {
        &self.history.journal
    }

    /// The journal since this was last called, or since the timeline began.
    pub fn take_journal(&mut self) -> Journal {
        std::mem::replace(&mut self.history.unsaved, Journal::starting(self.history.journal.until))
    }

    /// `None` until it is settled which tank goes on.
    pub fn timeline(&self) -> Option<Timeline> {
        self.opened.then_some(self.timeline)
    }

    /// Journals inputs for the next step, and returns its tick. `None` if too many are waiting.
    pub fn submit(&mut self, inputs: Vec<Input>, now: Instant) -> Option<Tick> {
        (self.history.waiting_now() + inputs.len() <= MAX_INPUTS_A_TICK).then(|| {
            inputs
                .first()
                .filter(|_| self.halt.is_none() && self.run.is_some())
                .inspect(|_| self.latency.arrived(now));
            inputs.into_iter().for_each(|input| self.schedule(self.present(), input));
            self.present()
        })
    }

    /// Journals an input for the step from `tick`, which must not have been ordered yet.
    pub fn schedule(&mut self, tick: Tick, input: Input) {
        assert!(tick >= self.present(), "an input cannot change the past");
        self.world.apply(&input);
        self.history.schedule(tick, input);
    }

    pub fn handle(&mut self, event: Event, now: Instant) {
        match event {
            Event::Message(link, Message::Hello(hello)) => self.greet(link, *hello, now),
            Event::Message(link, Message::Word(word)) => self.hear(link, word, now),
            Event::Message(link, Message::Report(epoch, report)) => {
                self.heard_from(link, now);
                if let Some(node) = self.roster.node_on(link).filter(|_| epoch == self.epoch) {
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
            if self.review_at.take_if(|at| *at <= now).is_some() {
                self.review(now);
            }
            self.drive(now);
        }
        self.commands.pop_front()
    }

    pub fn poll_news(&mut self) -> Option<News> {
        self.news.pop_front()
    }

    /// When [`Self::poll`] will next have something to do if nothing arrives.
    pub fn deadline(&self) -> Option<Instant> {
        self.review_at.into_iter().chain(self.run_deadline()).min()
    }

    /// Sets a course that has reached its end going again.
    pub fn set_course(&mut self, course: Course) {
        self.course = course;
        self.run.iter_mut().for_each(|run| run.barrier.reset());
    }

    /// What the course came to, once it has reached its end. The tank is then [`Self::checkpoint`].
    pub fn take_outcome(&mut self) -> Option<Outcome> {
        let Course::Until { tick, capture } = self.course else { return None };
        let pictures = if capture { self.bundle.wall.panels.len() } else { 0 };
        let done = self.history.checkpoint_tick() >= tick && self.outcome.captures.len() == pictures;
        done.then(|| std::mem::take(&mut self.outcome))
    }

    /// The nodes that are connected.
    pub fn seated(&self) -> impl Iterator<Item = NodeId> {
        self.roster.seats.keys().copied()
    }

    /// It is lost if the node is not connected.
    pub fn set_chore(&mut self, node: NodeId, chore: Chore) {
        self.request(node, Request::Chore(chore));
    }

    fn request(&mut self, node: NodeId, request: Request) {
        self.commands.extend(
            self.roster.seats.get(&node).map(|seat| Command::Send(seat.link, Message::Request(request))),
        );
    }

    fn order(&mut self, nodes: NodeSet, order: &Order) {
        for seat in nodes.iter().filter_map(|node| self.roster.seats.get(&node)) {
            self.commands.push_back(Command::Send(seat.link, Message::Order(self.epoch, order.clone())));
        }
    }
}
