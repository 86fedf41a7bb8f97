//! Nodes coming, going and speaking, whether or not they are members of the epoch.

use std::sync::Arc;
use std::time::{Duration, Instant};

use exhibit_config::{Bundle, NodeId};
use protocol::{Command, Hello, Link, Message, Request, Word};

use super::{Coordinator, Course, News};
use crate::governor::Governor;
use crate::pace::Pace;
use crate::roster::{Roster, Seat};

impl Coordinator {
    pub(super) fn greet(&mut self, link: Link, hello: Hello, now: Instant) {
        if self.roster.seat_on(link).is_none() {
            self.seat(Seat::new(link, hello, now), now);
            self.share_peers();
        }
    }

    fn seat(&mut self, seat: Seat, now: Instant) {
        let link = seat.link;
        match self.roster.admit(&self.bundle, seat) {
            Ok(node) => {
                self.log(node, "joined");
                self.request(node, Request::Exhibit(Arc::clone(&self.bundle), node));
                self.review_at = Some(now);
            }
            Err(refusal) => {
                if let Request::Refused { cause, .. } = &refusal {
                    log::warn!("refused a node: {cause}");
                    self.refusal = Some((now, format!("refused a node: {cause}")));
                }
                self.commands.push_back(Command::Send(link, Message::Request(refusal)));
            }
        }
    }

    fn share_peers(&mut self) {
        let all: Vec<_> = self.roster.seats.values().map(|seat| seat.hello.address).collect();
        self.seated()
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|node| self.request(node, Request::Peers(all.clone())));
    }

    pub(super) fn lose(&mut self, link: Link, now: Instant) {
        let Some((node, successor)) = self.roster.lose(link) else { return };
        self.log(node, "is lost");
        self.news.push_back(News::Lost(self.bundle.nodes[node.index()].name.clone()));
        self.thumbnails.retain(|panel, _| !self.bundle.nodes[node.index()].panels.contains(panel));
        if self.run.take_if(|run| run.members.contains(node)).is_some() {
            self.roster.blame(node, now);
        }
        self.recall.take_if(|recall| recall.awaited.contains(node));
        successor.into_iter().for_each(|seat| self.seat(Seat { since: now, ..seat }, now));
        self.share_peers();
        self.review_at = Some(now);
    }

    pub(super) fn heard_from(&mut self, link: Link, now: Instant) {
        if self.roster.seat_on(link).is_some_and(|seat| std::mem::take(&mut seat.mute)) {
            self.review_at = Some(now);
        }
    }

    pub(super) fn hear(&mut self, link: Link, word: Word, now: Instant) {
        self.heard_from(link, now);
        let node = self.roster.node_on(link);
        let Some(seat) = self.roster.seat_on(link) else { return };
        match (word, node) {
            (Word::Reach(peers), _) => {
                seat.reach = peers;
                // A link that went down may have lost a message, even if it is up again by the next poll.
                self.review(now);
            }
            (Word::Screens(state), _) => (seat.screens, self.review_at) = (Some(state), Some(now)),
            (Word::Recalled(id, part), Some(node)) => {
                self.take_recalled(node, id, part.map(|part| *part), now)
            }
            (Word::Pad(pad), Some(node)) => {
                let (pc, host) = (self.bundle.nodes[node.index()].name.clone(), seat.hello.host.clone());
                self.news.push_back(News::Pad { pc, host, pad });
            }
            (Word::Portrait(number, jpeg), _) => self.news.push_back(News::Portrait(number, jpeg)),
            (_, None) => {}
        }
    }

    /// Gives the nodes another bundle to draw with. If its rack is another, they are seated again for a
    /// new epoch. What is in the tank changes only by inputs.
    pub fn set_bundle(&mut self, bundle: Bundle, now: Instant) {
        let same_rack = bundle.has_rack_of(&self.bundle);
        if bundle.wall.frames_per_second != self.bundle.wall.frames_per_second {
            self.frames = Pace::new(bundle.wall.frames_per_second, now);
            self.governor = Governor::new(Duration::from_secs(1) / bundle.wall.frames_per_second);
        }
        self.bundle = Arc::new(bundle);
        if same_rack {
            for node in self.seated().collect::<Vec<_>>() {
                self.request(node, Request::Exhibit(Arc::clone(&self.bundle), node));
            }
            return;
        }
        (self.run, self.recall, self.ticks) = (None, None, Pace::new(self.bundle.ticks_per_second, now));
        self.thumbnails.clear();
        let Roster { seats, waiting, .. } = std::mem::take(&mut self.roster);
        seats
            .into_values()
            .chain(waiting.into_iter().map(|(_, seat)| seat))
            .for_each(|seat| self.seat(seat, now));
        self.share_peers();
    }

    pub(super) fn log(&self, node: NodeId, what: &str) {
        let level = if self.course == Course::Live { log::Level::Info } else { log::Level::Debug };
        log::log!(level, "{} {what}", self.bundle.nodes[node.index()].name);
    }
}
