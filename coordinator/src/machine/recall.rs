//! Which tank a coordinator that has just started goes on with: the nodes' if they hold all of one
//! that is no older than its own, and otherwise its own.

use std::time::{Duration, Instant};

use exhibit_config::NodeId;
use protocol::{CacheSummary, CheckpointId, Request, Timeline};
use tank::{Journal, NodeSet, State, StateAssembler};

use super::Coordinator;
use super::history::History;

/// Long enough for the largest tank over a gigabit link.
const RECALL_TIMEOUT: Duration = Duration::from_secs(30);

/// A checkpoint that is being fetched from the nodes' caches, after the coordinator has restarted.
pub(super) struct Recall {
    timeline: Timeline,
    id: CheckpointId,
    /// The nodes whose parts have not arrived.
    pub awaited: NodeSet,
    since: Instant,
    assembly: Option<StateAssembler>,
}

impl Coordinator {
    /// The nodes' caches that belong to this tank, and to this timeline or a later one.
    fn caches(&self) -> impl Iterator<Item = (NodeId, &CacheSummary)> {
        let held = self
            .rack
            .roster
            .connections
            .iter()
            .filter_map(|(node, connection)| Some((*node, connection.hello.cache.as_ref()?)));
        held.filter(|(_, cache)| {
            cache.timeline.tank == self.tank.timeline.tank && cache.timeline >= self.tank.timeline
        })
    }

    /// The newest checkpoint of which the nodes hold every part, if it is newer than the saved one.
    fn newest_whole(&self) -> Option<(Timeline, CheckpointId, NodeSet)> {
        let offered = self.caches().flat_map(|(_, cache)| cache.parts.iter().map(|id| (cache.timeline, *id)));
        let newer = offered.filter(|(timeline, id)| {
            (*timeline, id.tick) > (self.tank.timeline, self.tank.history.checkpoint_tick())
        });
        let whole = newer.filter_map(|(timeline, id)| {
            let holders =
                self.caches().filter(|(_, other)| other.timeline == timeline && other.parts.contains(&id));
            let holders: NodeSet = holders.map(|(node, _)| node).collect();
            (holders.len() == usize::from(id.holders)).then_some((timeline, id, holders))
        });
        whole.max_by_key(|(timeline, id, _)| (*timeline, *id))
    }

    /// Whether these are all the nodes that were running the tank, so that there is nobody to wait for.
    pub(super) fn holds_the_live_tank(&self, team: NodeSet) -> bool {
        self.tank.recall.is_some()
            || self.newest_whole().is_some_and(|(.., holders)| team.union(holders) == team)
    }

    /// Settles which tank goes on. Returns false while the nodes' parts are on their way.
    pub(super) fn choose_tank(&mut self, now: Instant) -> bool {
        if let Some(late) = self.tank.recall.take_if(|recall| now >= recall.since + RECALL_TIMEOUT) {
            late.awaited.iter().for_each(|node| self.forget_part(node, late.id));
        }
        if let (None, Some((timeline, id, awaited))) = (&self.tank.recall, self.newest_whole()) {
            awaited.iter().for_each(|node| self.request(node, Request::Recall(id)));
            self.tank.recall = Some(Recall { timeline, id, awaited, since: now, assembly: None });
        }
        if self.tank.recall.is_none() {
            let journal = self.longest_journal(self.tank.history.journal.clone());
            (self.tank.history.unsaved, self.tank.history.journal) =
                (Journal::starting(journal.until), journal);
        }
        self.tank.recall.is_none()
    }

    fn longest_journal(&self, mut journal: Journal) -> Journal {
        let mut others: Vec<&Journal> = self
            .caches()
            .filter(|(_, held)| held.timeline == self.tank.timeline)
            .map(|(_, held)| &held.journal)
            .collect();
        others.sort_by_key(|other| other.from);
        others.into_iter().for_each(|other| journal.extend(other));
        journal
    }

    fn forget_part(&mut self, node: NodeId, id: CheckpointId) {
        let cache = self
            .rack
            .roster
            .connections
            .get_mut(&node)
            .and_then(|connection| connection.hello.cache.as_mut());
        if let Some(cache) = cache {
            cache.parts.retain(|held| *held != id);
        }
    }

    pub(super) fn take_recalled(
        &mut self,
        node: NodeId,
        id: CheckpointId,
        part: Option<State>,
        now: Instant,
    ) {
        let Some(mut recall) =
            self.tank.recall.take_if(|recall| recall.id == id && recall.awaited.contains(node))
        else {
            return;
        };
        self.rack.review_at = Some(now);
        match (part, &mut recall.assembly) {
            (None, _) => return self.forget_part(node, id),
            (Some(part), Some(assembly)) => assembly.add(&part),
            (Some(part), none) => *none = Some(StateAssembler::new(part)),
        }
        recall.awaited = recall.awaited.without(node);
        match recall.assembly.take_if(|_| recall.awaited.is_empty()) {
            Some(assembly) => {
                log::info!("carrying on from the nodes' tank, at tick {}", id.tick.0);
                let own = if recall.timeline == self.tank.timeline {
                    self.tank.history.journal.clone()
                } else {
                    Journal::default()
                };
                (self.tank.timeline, self.tank.history) =
                    (recall.timeline, History::new(assembly.finish().0, &own));
            }
            None => self.tank.recall = Some(recall),
        }
    }
}
