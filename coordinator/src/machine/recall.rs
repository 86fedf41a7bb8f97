//! Which tank a coordinator that has just started goes on with: the nodes' if they hold all of one
//! that is no older than its own, and otherwise its own.

use std::time::{Duration, Instant};

use exhibit_config::NodeId;
use protocol::{Keepsake, PartId, Request, Timeline};
use tank::{Assembly, Journal, NodeSet, State};

use super::Coordinator;
use crate::history::History;

/// Long enough for the largest tank over a gigabit link.
const RECALLING: Duration = Duration::from_secs(30);

pub(super) struct Recall {
    timeline: Timeline,
    id: PartId,
    pub awaited: NodeSet,
    since: Instant,
    assembly: Option<Assembly>,
}

impl Coordinator {
    fn keepsakes(&self) -> impl Iterator<Item = (NodeId, &Keepsake)> {
        let held =
            self.roster.seats.iter().filter_map(|(node, seat)| Some((*node, seat.hello.keepsake.as_ref()?)));
        held.filter(|(_, keepsake)| {
            keepsake.timeline.tank == self.timeline.tank && keepsake.timeline >= self.timeline
        })
    }

    fn newest_whole(&self) -> Option<(Timeline, PartId, NodeSet)> {
        let offered = self
            .keepsakes()
            .flat_map(|(_, keepsake)| keepsake.parts.iter().map(|id| (keepsake.timeline, *id)));
        let newer = offered
            .filter(|(timeline, id)| (*timeline, id.tick) > (self.timeline, self.history.checkpoint_tick()));
        let whole = newer.filter_map(|(timeline, id)| {
            let holders =
                self.keepsakes().filter(|(_, other)| other.timeline == timeline && other.parts.contains(&id));
            let holders: NodeSet = holders.map(|(node, _)| node).collect();
            (holders.len() == usize::from(id.holders)).then_some((timeline, id, holders))
        });
        whole.max_by_key(|(timeline, id, _)| (*timeline, *id))
    }

    /// Whether these are all the nodes that were running the tank, so that there is nobody to wait for.
    pub(super) fn holds_the_live_tank(&self, team: NodeSet) -> bool {
        self.recall.is_some() || self.newest_whole().is_some_and(|(.., holders)| team.union(holders) == team)
    }

    /// Returns false while parts are on their way.
    pub(super) fn choose_tank(&mut self, now: Instant) -> bool {
        if let Some(late) = self.recall.take_if(|recall| now >= recall.since + RECALLING) {
            late.awaited.iter().for_each(|node| self.forget_part(node, late.id));
        }
        if let (None, Some((timeline, id, awaited))) = (&self.recall, self.newest_whole()) {
            awaited.iter().for_each(|node| self.request(node, Request::Recall(id)));
            self.recall = Some(Recall { timeline, id, awaited, since: now, assembly: None });
        }
        if self.recall.is_none() {
            let journal = self.longest_journal(self.history.journal.clone());
            (self.history.unsaved, self.history.journal) = (Journal::starting(journal.until), journal);
        }
        self.recall.is_none()
    }

    fn longest_journal(&self, mut journal: Journal) -> Journal {
        let mut others: Vec<&Journal> = self
            .keepsakes()
            .filter(|(_, held)| held.timeline == self.timeline)
            .map(|(_, held)| &held.journal)
            .collect();
        others.sort_by_key(|other| other.from);
        others.into_iter().for_each(|other| journal.extend(other));
        journal
    }

    fn forget_part(&mut self, node: NodeId, id: PartId) {
        let keepsake = self.roster.seats.get_mut(&node).and_then(|seat| seat.hello.keepsake.as_mut());
        keepsake.into_iter().for_each(|keepsake| keepsake.parts.retain(|held| *held != id));
    }

    pub(super) fn take_recalled(&mut self, node: NodeId, id: PartId, part: Option<State>, now: Instant) {
        let Some(mut recall) = self.recall.take_if(|recall| recall.id == id && recall.awaited.contains(node))
        else {
            return;
        };
        self.review_at = Some(now);
        match (part, &mut recall.assembly) {
            (None, _) => return self.forget_part(node, id),
            (Some(part), Some(assembly)) => assembly.add(&part),
            (Some(part), none) => *none = Some(Assembly::new(part)),
        }
        recall.awaited = recall.awaited.without(node);
        match recall.assembly.take_if(|_| recall.awaited.is_empty()) {
            Some(assembly) => {
                log::info!("carrying on from the nodes' tank, at tick {}", id.tick.0);
                let own = if recall.timeline == self.timeline {
                    self.history.journal.clone()
                } else {
                    Journal::default()
                };
                (self.timeline, self.history) = (recall.timeline, History::new(assembly.finish().0, &own));
            }
            None => self.recall = Some(recall),
        }
    }
}
