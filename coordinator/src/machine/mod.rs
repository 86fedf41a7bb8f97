//! The coordinator's logic, with no sockets or clock: events and the time go in, and commands come out.
//!
//! Boot, a node joining and a node dying are one procedure: begin an epoch from the newest
//! checkpoint, and replay the journal to the present.

mod report;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use exhibit_config::{Bundle, NodeId, Pattern, Quality, View};
use protocol::{Begin, Capture, Command, Epoch, Event, Frame, Message, Order, Report};
use tank::{Input, NodeSet, Ownership, State, Tick, World};

use crate::barrier::Barrier;
use crate::governor::Governor;
use crate::history::{Checkpoint, History};
use crate::pace::{Pace, Rate};
use crate::roster::Roster;

/// How long the wall waits for all its nodes before it opens with those that are there.
const BOOT_GRACE: Duration = Duration::from_secs(3);
/// How long a step may take before the epoch is begun again.
const STALL: Duration = Duration::from_secs(5);
const MAX_INPUTS_A_TICK: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Course {
    /// In real time, for ever, with frames.
    Live,
    /// With every node, flat out and without frames, up to a tick. Then perhaps one picture.
    Until { tick: Tick, capture: bool },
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

/// One epoch.
struct Run {
    members: NodeSet,
    /// The tick that every member has reached.
    tick: Tick,
    /// Those that have yet to answer the last `Begin` or `Step`, and when it was sent.
    awaited: NodeSet,
    asked: Instant,
    stepping: bool,
    barrier: Barrier,
}

pub struct Coordinator {
    pub showing: Showing,
    governor: Governor,
    bundle: Arc<Bundle>,
    course: Course,
    roster: Roster,
    history: History,
    /// With every input so far applied, including those for ticks to come.
    world: World,
    /// The first tick from which no step has been ordered, in any epoch.
    present: Tick,
    epoch: Epoch,
    run: Option<Run>,
    /// When to begin the next epoch with whoever is there.
    open_at: Option<Instant>,
    stall: Duration,
    ticks: Pace,
    frames: Pace,
    tick_rate: Rate,
    frame_rate: Rate,
    outcome: Outcome,
    commands: VecDeque<Command>,
}

impl Coordinator {
    pub fn new(bundle: Bundle, state: State, course: Course, now: Instant) -> Self {
        Self {
            showing: Showing::default(),
            governor: Governor::new(Duration::from_secs(1) / bundle.wall.frames_per_second),
            course,
            roster: Roster::default(),
            world: state.world.clone(),
            present: state.world.tick,
            history: History::new(state),
            epoch: Epoch::default(),
            run: None,
            open_at: None,
            stall: STALL,
            ticks: Pace::new(bundle.ticks_per_second, now),
            frames: Pace::new(bundle.wall.frames_per_second, now),
            tick_rate: Rate::default(),
            frame_rate: Rate::default(),
            outcome: Outcome::default(),
            commands: VecDeque::new(),
            bundle: Arc::new(bundle),
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn present(&self) -> Tick {
        self.present
    }

    pub fn checkpoint(&self) -> &Checkpoint {
        &self.history.checkpoint
    }

    /// Journals inputs for the next step, and returns its tick. `None` if too many are waiting.
    pub fn submit(&mut self, inputs: Vec<Input>) -> Option<Tick> {
        (self.history.inputs_at(self.present).len() + inputs.len() <= MAX_INPUTS_A_TICK).then(|| {
            inputs.into_iter().for_each(|input| self.schedule(self.present, input));
            self.present
        })
    }

    /// Journals an input for the step from `tick`, which must not have been ordered yet.
    pub fn schedule(&mut self, tick: Tick, input: Input) {
        assert!(tick >= self.present, "an input cannot change the past");
        self.world.apply(&input);
        self.history.record(tick, input);
    }

    pub fn handle(&mut self, event: Event, now: Instant) {
        match event {
            Event::Message(link, Message::Hello(hello)) => {
                self.epoch = self.epoch.max(hello.last_epoch);
                match self.roster.admit(&self.bundle, link, hello) {
                    Ok(node) => self.members_changed(node, "joined", now),
                    Err(refusal) => self.commands.push_back(Command::Send(link, *refusal)),
                }
            }
            Event::Message(link, Message::Report(epoch, report)) if epoch == self.epoch => {
                if let Some(node) = self.roster.node_on(link) {
                    self.take_report(node, report, now);
                }
            }
            Event::Down(link) => {
                if let Some(node) = self.roster.lose(link) {
                    self.members_changed(node, "is lost", now);
                }
            }
            Event::Up(_) | Event::Message(..) => {}
        }
    }

    fn members_changed(&mut self, node: NodeId, how: &str, now: Instant) {
        let level = if self.course == Course::Live { log::Level::Info } else { log::Level::Debug };
        log::log!(level, "{} {how}", self.bundle.nodes[node.index()].name);
        let present = self.roster.seats.len();
        let was_open = self.run.take().is_some();
        self.open_at = match self.course {
            _ if present == self.bundle.nodes.len() => Some(now),
            Course::Live if present > 0 && was_open => Some(now),
            Course::Live if present > 0 => self.open_at.or(Some(now + BOOT_GRACE)),
            _ => None,
        };
    }

    fn take_report(&mut self, node: NodeId, report: Report, now: Instant) {
        let (Some(run), Some(seat)) = (&mut self.run, self.roster.seats.get_mut(&node)) else { return };
        match report {
            Report::Ready => run.awaited = run.awaited.without(node),
            Report::Broken => (self.run, self.open_at) = (None, Some(now)),
            Report::Stepped { to, creatures, traffic } if run.stepping && to == run.tick.next() => {
                if !self.outcome.tick_times.is_empty() {
                    self.outcome.sent_bytes += traffic.sent_bytes.saturating_sub(seat.traffic.sent_bytes);
                }
                (seat.creatures, seat.traffic) = (creatures, traffic);
                run.awaited = run.awaited.without(node);
                if run.awaited.is_empty() {
                    (run.tick, run.stepping) = (to, false);
                    self.stall = STALL.max(10 * (now - run.asked));
                    match self.course {
                        Course::Live if to == self.present => self.tick_rate.count(now),
                        Course::Live => {}
                        Course::Until { .. } => self.outcome.tick_times.push(now - run.asked),
                    }
                }
            }
            Report::Stepped { .. } => {}
            Report::CheckpointPart { part, last } => self.history.add_part(node, *part, last),
            Report::Drawn(drawn) => {
                let frame = drawn.frame;
                self.governor.note(node, &drawn);
                if self.course != Course::Live {
                    self.outcome.captures.extend(drawn.captures);
                } else if run.barrier.drawn(node, frame, now) {
                    self.order([node].into_iter().collect(), &Order::Swap(frame));
                }
            }
        }
    }

    /// The next thing to do, once everything that is due at `now` has been decided.
    pub fn poll(&mut self, now: Instant) -> Option<Command> {
        if self.commands.is_empty() {
            self.act(now);
        }
        self.commands.pop_front()
    }

    /// When [`Self::poll`] will next have something to do if nothing arrives.
    pub fn deadline(&self) -> Option<Instant> {
        let Some(run) = &self.run else { return self.open_at };
        let live = self.course == Course::Live;
        let idle = run.awaited.is_empty();
        let times = [
            (!idle).then(|| run.asked + self.stall),
            (live && idle).then_some(self.ticks.due),
            (live && idle && run.barrier.can_open()).then_some(self.frames.due),
            run.barrier.deadline(),
        ];
        times.into_iter().flatten().min()
    }

    fn act(&mut self, now: Instant) {
        let Some(run) = &mut self.run else {
            if self.open_at.take_if(|at| *at <= now).is_some() {
                self.begin_epoch(now);
            }
            return;
        };
        if let Some((frame, nodes)) = run.barrier.swap(now) {
            self.frame_rate.count(now);
            self.order(nodes, &Order::Swap(frame));
        } else if run.awaited.is_empty() {
            self.between_ticks(now);
        } else if now >= run.asked + self.stall {
            log::warn!("no progress for {} s; beginning a new epoch", self.stall.as_secs());
            // In case the tank is merely very slow.
            self.stall = (2 * self.stall).min(60 * STALL);
            self.begin_epoch(now);
        }
    }

    fn begin_epoch(&mut self, now: Instant) {
        self.epoch.0 += 1;
        self.history.abandon_collection();
        self.outcome.captures.clear();
        let members = self.roster.present();
        let map = Ownership::of(&self.bundle, members);
        let addresses: Vec<_> =
            self.roster.seats.iter().map(|(node, seat)| (*node, seat.hello.address)).collect();
        let mut drawers = NodeSet::default();
        for (&you, seat) in &mut self.roster.seats {
            let state = self.history.checkpoint.state.share(&map, you);
            seat.creatures = state.creatures.len() as u32;
            let begin = Begin {
                epoch: self.epoch,
                you,
                members: addresses.clone(),
                bundle: Arc::clone(&self.bundle),
                state,
            };
            self.commands.push_back(Command::Send(seat.link, Message::Begin(Box::new(begin))));
            if seat.hello.draws && self.bundle.panels_of(you).next().is_some() {
                drawers.insert(you);
            }
        }
        let (tick, barrier) = (self.history.checkpoint_tick(), Barrier::new(drawers));
        self.run = Some(Run { members, tick, awaited: members, asked: now, stepping: false, barrier });
    }

    /// Every member is at the same tick, which is the only time for a checkpoint or a frame.
    fn between_ticks(&mut self, now: Instant) {
        let view = self.view();
        let Some(run) = &mut self.run else { return };
        let (members, tick, interval) = (run.members, run.tick, self.history.interval());
        let (ending, capture) = match self.course {
            Course::Until { tick: end, capture } if tick >= end => (true, capture),
            _ => (false, false),
        };
        let real_time = self.course == Course::Live && tick == self.present;
        let mut orders = Vec::new();

        if (ending || tick.0.is_multiple_of(interval)) && self.history.collect(tick, members) {
            orders.push(Order::Checkpoint { parts: if ending { 1 } else { (interval / 4) as u32 } });
        }
        if (capture || real_time && now >= self.frames.due) && run.barrier.can_open() {
            // The completed tick was due one period before the next one is.
            let since_due = (now + self.ticks.period).saturating_duration_since(self.ticks.due);
            let lead_ticks = if capture { 0.0 } else { since_due.div_duration_f32(self.ticks.period) };
            let (number, drawers) = run.barrier.open();
            orders.push(Order::Frame(Frame {
                number,
                lead_ticks: lead_ticks.min(Frame::MAX_LEAD_TICKS),
                drawers,
                view,
                capture,
            }));
            self.frames.beat(now);
        }
        if !ending && (!real_time || now >= self.ticks.due) {
            if real_time {
                self.ticks.beat(now);
            }
            (run.awaited, run.asked, run.stepping) = (members, now, true);
            self.present = self.present.max(tick.next());
            orders.push(Order::Step {
                from: tick,
                inputs: self.history.inputs_at(tick).to_vec(),
                explain: view.xray,
            });
        }
        orders.iter().for_each(|order| self.order(members, order));
    }

    fn view(&self) -> View {
        let Showing { pattern, xray, quality } = self.showing;
        let suited = || match (self.course, &self.run) {
            (Course::Live, Some(run)) => self.governor.quality(run.barrier.drawers()),
            _ => Quality::High,
        };
        View { pattern, xray, quality: quality.or(self.bundle.wall.quality).unwrap_or_else(suited) }
    }

    /// Sets a course that has reached its end going again.
    pub fn set_course(&mut self, course: Course) {
        self.course = course;
        self.run.iter_mut().for_each(|run| run.barrier.reset());
    }

    fn order(&mut self, nodes: NodeSet, order: &Order) {
        for seat in nodes.iter().filter_map(|node| self.roster.seats.get(&node)) {
            self.commands.push_back(Command::Send(seat.link, Message::Order(self.epoch, order.clone())));
        }
    }

    /// What the course came to, once it has reached its end. The tank is then [`Self::checkpoint`].
    pub fn take_outcome(&mut self) -> Option<Outcome> {
        let Course::Until { tick, capture } = self.course else { return None };
        let pictures = if capture { self.bundle.wall.panels.len() } else { 0 };
        let done = self.history.checkpoint_tick() >= tick && self.outcome.captures.len() == pictures;
        done.then(|| std::mem::take(&mut self.outcome))
    }
}
