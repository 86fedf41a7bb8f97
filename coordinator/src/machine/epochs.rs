//! Who the members are.
//!
//! Boot, a node dying and the coordinator restarting are one procedure: begin an epoch from the newest
//! mirror or checkpoint, and replay the journal to the present. For a node that joins, the others keep
//! their slabs, and it starts with an empty one.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use exhibit_config::NodeId;
use protocol::{Begin, Command, Epoch, Message, MirrorId, StartingSlab, Timeline};
use tank::{Journal, Leaves, NodeSet, Ownership, Tick, World};

use super::balance::Balance;
use super::barrier::Barrier;
use super::history::History;
use super::membership::{ActiveEpoch, BEGIN_TIMEOUT, PendingOrder, STEP_TIMEOUT};
use super::{Coordinator, RackEvent, RunMode};

/// How long the wall waits for all its nodes before it opens with those that are there.
const BOOT_GRACE: Duration = Duration::from_secs(3);
/// How often to look again while any node is connected but not a member.
const REVIEW: Duration = Duration::from_millis(100);

impl Coordinator {
    /// Ends an epoch whose members cannot work together, begins one if there is none, and looks for newcomers.
    pub(super) fn review(&mut self, now: Instant) {
        if let Some(broken) = self.rack.active.take_if(|epoch| !self.rack.roster.can_work(epoch.members)) {
            let team = self.rack.roster.largest_team(now);
            for node in broken.members.iter().filter(|node| !team.contains(*node)) {
                self.log(node, "cannot work with the others");
                self.rack.roster.blame(node, now);
            }
        }
        match self.rack.active.as_ref().map(|epoch| epoch.members) {
            Some(members) => {
                let joining = self.newcomers(members, now);
                if let Some(epoch) = &mut self.rack.active {
                    epoch.joining = joining;
                }
            }
            None => self.open_if_due(now),
        }
        let members = self.rack.active.as_ref().map_or(0, |epoch| epoch.members.len());
        self.rack.review_at = (members < self.rack.roster.connections.len()).then_some(now + REVIEW);
    }

    /// The nodes that have drawn once, have the files in use, and can work with the members and with each other.
    fn newcomers(&self, members: NodeSet, now: Instant) -> NodeSet {
        let mut team = members;
        for (&node, connection) in
            self.rack.roster.connections.iter().filter(|(node, _)| !self.rack.roster.sits_out(**node, now))
        {
            let larger = team.union(NodeSet::only(node));
            if (!self.draws(node) || connection.display_is(|screens| screens.warm, now))
                && self.assets.is_ready(connection, now)
                && self.rack.roster.can_work(larger)
            {
                team = larger;
            }
        }
        team.iter().filter(|node| !members.contains(*node)).collect()
    }

    fn open_if_due(&mut self, now: Instant) {
        let team = self.rack.roster.largest_team(now);
        let grace_is_over =
            self.rack.roster.connections.values().any(|connection| now >= connection.since + BOOT_GRACE);
        let due = team.len() == self.bundle.nodes.len()
            || self.mode == RunMode::RealTime
                && (self.tank.opened || grace_is_over || self.holds_the_live_tank(team));
        if !due || team.is_empty() || !(self.tank.opened || self.choose_tank(now)) {
            return;
        }
        let history = &self.tank.history;
        match history
            .mirrors
            .held_by(team, history.checkpoint_tick())
            .filter(|_| self.mode == RunMode::RealTime)
        {
            Some((id, slabs)) => self.begin_from_mirror(id, &slabs, now),
            None => self.begin_from_checkpoint(team, now),
        }
    }

    pub(super) fn draws(&self, node: NodeId) -> bool {
        self.rack.roster.connections.get(&node).is_some_and(|connection| connection.hello.draws)
            && !self.bundle.nodes[node.index()].panels.is_empty()
    }

    pub(super) fn next_epoch(&mut self) -> Epoch {
        let heard = self.rack.roster.connections.values().map(|connection| connection.hello.last_epoch).max();
        self.rack.epoch = Epoch(self.rack.epoch.max(heard.unwrap_or_default()).0 + 1);
        self.tank.history.abandon_collection();
        self.rack.epoch
    }

    /// The members are those that hold the mirror, and any others join as newcomers. No creature is sent: the slabs
    /// are evened out by the first handover.
    fn begin_from_mirror(&mut self, id: MirrorId, slabs: &BTreeMap<NodeId, NodeSet>, now: Instant) {
        let members = slabs.keys().copied().collect();
        let balance = Balance::new(&self.checkpoint().state, members);
        self.next_epoch();
        self.begin(members, id.tick, balance, now, |node| StartingSlab::Mirror(id, slabs[&node]));
    }

    fn begin_from_checkpoint(&mut self, members: NodeSet, now: Instant) {
        let (first_epoch, fits) = (self.next_epoch(), self.tank.history.checkpoint.state.fits(&self.bundle));
        if !fits {
            let mut state = self.tank.history.checkpoint.state.clone();
            state.refit(&self.bundle);
            state.world.tick = self.present();
            self.tank.history = History::new(state, &Journal::default());
        }
        if !(std::mem::replace(&mut self.tank.opened, true) && fits) {
            self.tank.timeline =
                Timeline { tank: self.tank.timeline.tank, first_epoch, process: self.tank.process };
            self.tank.world = self.tank.history.world_foreseen();
            self.events.push_back(RackEvent::Opened);
        }
        self.outcome.captures.clear();
        let checkpoint = self.checkpoint().clone();
        let balance = Balance::new(&checkpoint.state, members);
        let map = Ownership::of(&self.bundle, members, &balance.borders);
        self.begin(members, checkpoint.state.world.tick, balance, now, |node| {
            StartingSlab::Checkpoint(checkpoint.state.part_for(&map, node))
        });
    }

    /// Begins an epoch with the newcomers added. The members are between ticks, and one has sent `world`.
    pub(super) fn admit_newcomers(&mut self, world: &World, now: Instant) {
        let Some(ActiveEpoch { members, tick, mut balance, .. }) = self.rack.active.take() else { return };
        let newcomers = self.newcomers(members, now);
        newcomers.iter().for_each(|node| balance.add(node, &Leaves::of(&self.bundle.tank)));
        self.next_epoch();
        self.begin(members.union(newcomers), tick, balance, now, |node| {
            if members.contains(node) { StartingSlab::Kept } else { StartingSlab::Empty(world.clone()) }
        });
    }

    fn begin(
        &mut self,
        members: NodeSet,
        tick: Tick,
        balance: Balance,
        now: Instant,
        slab: impl Fn(NodeId) -> StartingSlab,
    ) {
        let addresses: Vec<_> =
            members.iter().map(|node| (node, self.rack.roster.connections[&node].hello.address)).collect();
        for (&node, connection) in &mut self.rack.roster.connections {
            if !members.contains(node) {
                connection.creatures = 0;
                continue;
            }
            let (timeline, epoch, slab) = (self.tank.timeline, self.rack.epoch, slab(node));
            if let StartingSlab::Checkpoint(state) = &slab {
                connection.creatures = state.creatures.len() as u32;
            }
            let begin =
                Begin { timeline, epoch, members: addresses.clone(), borders: balance.borders.clone(), slab };
            self.commands.push_back(Command::Send(connection.link, Message::Begin(begin.into())));
        }
        self.rack.active = Some(ActiveEpoch {
            members,
            joining: NodeSet::default(),
            tick,
            asked: PendingOrder::Begin,
            asked_at: now,
            awaited: members,
            barrier: Barrier::new(members.iter().filter(|&node| self.draws(node)).collect()),
            balance,
            borders_moved: false,
        });
    }

    /// A stalled step ends the epoch, and a stalled `Begin` marks the late nodes mute. One stuck node holds
    /// up every other in a step, but only itself in a `Begin`, so the new epoch shows which it is.
    pub(super) fn on_order_timeout(&mut self, now: Instant) {
        let Some(epoch) = &self.rack.active else { return };
        if epoch.asked == PendingOrder::Begin {
            for (&node, connection) in &mut self.rack.roster.connections {
                connection.mute |= epoch.awaited.contains(node);
            }
            self.rack.begin_timeout = (2 * self.rack.begin_timeout).min(60 * BEGIN_TIMEOUT);
        } else {
            log::warn!("no progress for {} s; beginning a new epoch", self.rack.step_timeout.as_secs());
            (self.rack.active, self.rack.step_timeout) =
                (None, (2 * self.rack.step_timeout).min(60 * STEP_TIMEOUT));
        }
        self.review(now);
    }
}
