//! Who the members are.
//!
//! Boot, a node dying and the coordinator restarting are one procedure: begin an epoch from the newest
//! checkpoint, and replay the journal to the present. For a node that joins, the others keep their
//! slabs, and it starts with an empty one.

use std::time::{Duration, Instant};

use exhibit_config::NodeId;
use protocol::{Begin, Command, Epoch, Footing, Message, Timeline};
use tank::{Journal, Leaves, NodeSet, Ownership, World};

use super::{Asked, Coordinator, Course, News, Run};
use crate::balance::Balance;
use crate::barrier::Barrier;
use crate::history::History;

/// How long the wall waits for all its nodes before it opens with those that are there.
const BOOT_GRACE: Duration = Duration::from_secs(3);
/// How long a step may take before the epoch is begun again.
pub(super) const STALL: Duration = Duration::from_secs(5);
/// How long a node may take to begin one. Each doubles whenever it runs out, in case the tank is merely slow.
pub(super) const PATIENCE: Duration = Duration::from_secs(2);
/// How often to look again while any node is connected but not a member.
const REVIEW: Duration = Duration::from_millis(100);

impl Coordinator {
    pub(super) fn review(&mut self, now: Instant) {
        if let Some(broken) = self.run.take_if(|run| !self.roster.can_work(run.members)) {
            let team = self.roster.largest_team(now);
            for node in broken.members.iter().filter(|node| !team.contains(*node)) {
                self.log(node, "cannot work with the others");
                self.roster.blame(node, now);
            }
        }
        match self.run.as_ref().map(|run| run.members) {
            Some(members) => {
                let joining = self.newcomers(members, now);
                self.run.iter_mut().for_each(|run| run.joining = joining);
            }
            None => self.open_if_due(now),
        }
        let members = self.run.as_ref().map_or(0, |run| run.members.len());
        self.review_at = (members < self.roster.seats.len()).then_some(now + REVIEW);
    }

    /// Those that have warmed up, and can work with the members and with each other.
    fn newcomers(&self, members: NodeSet, now: Instant) -> NodeSet {
        let mut team = members;
        for (&node, seat) in self.roster.seats.iter().filter(|(node, _)| !self.roster.sits_out(**node, now)) {
            let larger = team.union([node].into_iter().collect());
            if (!self.draws(node) || seat.display_is(|screens| screens.warm, now))
                && self.roster.can_work(larger)
            {
                team = larger;
            }
        }
        team.iter().filter(|node| !members.contains(*node)).collect()
    }

    fn open_if_due(&mut self, now: Instant) {
        let team = self.roster.largest_team(now);
        let grace_is_over = self.roster.seats.values().any(|seat| now >= seat.since + BOOT_GRACE);
        let due = team.len() == self.bundle.nodes.len()
            || self.course == Course::Live
                && (self.opened || grace_is_over || self.holds_the_live_tank(team));
        if due && !team.is_empty() && (self.opened || self.choose_tank(now)) {
            self.begin_from_checkpoint(team, now);
        }
    }

    pub(super) fn draws(&self, node: NodeId) -> bool {
        self.roster.seats.get(&node).is_some_and(|seat| seat.hello.draws)
            && !self.bundle.nodes[node.index()].panels.is_empty()
    }

    fn next_epoch(&mut self) -> Epoch {
        let heard = self.roster.seats.values().map(|seat| seat.hello.last_epoch).max();
        self.epoch = Epoch(self.epoch.max(heard.unwrap_or_default()).0 + 1);
        self.history.abandon_collection();
        self.epoch
    }

    fn begin_from_checkpoint(&mut self, members: NodeSet, now: Instant) {
        let (first_epoch, fits) = (self.next_epoch(), self.history.checkpoint.state.fits(&self.bundle));
        if !fits {
            let mut state = self.history.checkpoint.state.clone();
            state.refit(&self.bundle);
            state.world.tick = self.present();
            self.history = History::new(state, &Journal::default());
        }
        if !(std::mem::replace(&mut self.opened, true) && fits) {
            self.timeline = Timeline { tank: self.timeline.tank, first_epoch, process: self.process };
            self.world = self.history.world_foreseen();
            self.news.push_back(News::Opened);
        }
        self.outcome.captures.clear();
        let checkpoint = self.checkpoint().clone();
        let balance = Balance::new(&checkpoint.state, members);
        let map = Ownership::of(&self.bundle, members, &balance.borders);
        self.begin(members, checkpoint.state.world.tick, balance, now, |node| {
            Footing::Checkpoint(checkpoint.state.share(&map, node))
        });
    }

    /// The members are between ticks, and one of them has sent the world.
    pub(super) fn admit_newcomers(&mut self, world: &World, now: Instant) {
        let Some(Run { members, tick, mut balance, .. }) = self.run.take() else { return };
        let newcomers = self.newcomers(members, now);
        newcomers.iter().for_each(|node| balance.add(node, &Leaves::of(&self.bundle.tank)));
        self.next_epoch();
        self.begin(members.union(newcomers), tick, balance, now, |node| {
            if members.contains(node) { Footing::Kept } else { Footing::Empty(world.clone()) }
        });
    }

    fn begin(
        &mut self,
        members: NodeSet,
        tick: tank::Tick,
        balance: Balance,
        now: Instant,
        footing: impl Fn(NodeId) -> Footing,
    ) {
        let addresses: Vec<_> =
            members.iter().map(|node| (node, self.roster.seats[&node].hello.address)).collect();
        for (&node, seat) in &mut self.roster.seats {
            if !members.contains(node) {
                seat.creatures = 0;
                continue;
            }
            let (timeline, epoch, footing) = (self.timeline, self.epoch, footing(node));
            if let Footing::Checkpoint(state) = &footing {
                seat.creatures = state.creatures.len() as u32;
            }
            let begin = Begin {
                timeline,
                epoch,
                members: addresses.clone(),
                borders: balance.borders.clone(),
                footing,
            };
            self.commands.push_back(Command::Send(seat.link, Message::Begin(begin.into())));
        }
        self.run = Some(Run {
            members,
            joining: NodeSet::default(),
            tick,
            asked: Asked::Begin,
            asked_at: now,
            awaited: members,
            barrier: Barrier::new(members.iter().filter(|&node| self.draws(node)).collect()),
            balance,
            borders_moved: false,
        });
    }

    /// A stuck node holds every other up in a step, but only itself in beginning an epoch. So a new
    /// epoch shows which one it is.
    pub(super) fn give_up_waiting(&mut self, now: Instant) {
        let Some(run) = &self.run else { return };
        if run.asked == Asked::Begin {
            run.awaited.iter().for_each(|node| {
                self.roster.seats.get_mut(&node).into_iter().for_each(|seat| seat.mute = true)
            });
            self.patience = (2 * self.patience).min(60 * PATIENCE);
        } else {
            log::warn!("no progress for {} s; beginning a new epoch", self.stall.as_secs());
            (self.run, self.stall) = (None, (2 * self.stall).min(60 * STALL));
        }
        self.review(now);
    }
}
