//! Which of the exhibit's nodes are connected, and which of those can work together.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use exhibit_config::{Bundle, NodeId};
use models::names;
use protocol::{Gauges, Hello, Link, Request, ScreensState};
use tank::NodeSet;

/// How long a newcomer's display is waited for.
const WARMING: Duration = Duration::from_secs(5);
/// A node may fail this often and still come straight back. Then it sits out for twice as long each time.
const FREE_FAILURES: u32 = 3;
const FIRST_REST: Duration = Duration::from_secs(5);
const LONGEST_REST: Duration = Duration::from_secs(300);
/// One failure is forgotten for each stretch this long without another.
const FORGIVEN_IN: Duration = Duration::from_secs(60);

pub(crate) struct Seat {
    pub link: Link,
    pub hello: Hello,
    pub since: Instant,
    pub reach: Vec<SocketAddr>,
    pub screens: Option<ScreensState>,
    /// Its link is up, but it did not answer. Any word from it clears this.
    pub mute: bool,
    pub creatures: u32,
    pub gauges: Gauges,
}

#[derive(Default)]
pub(crate) struct Roster {
    pub seats: BTreeMap<NodeId, Seat>,
    /// Callers whose name is taken. A restarted node waits here until its old link is found dead.
    pub waiting: Vec<(NodeId, Seat)>,
    /// How often each has failed lately, and until when it sits out.
    failures: BTreeMap<NodeId, (u32, Instant)>,
}

impl Seat {
    pub fn new(link: Link, hello: Hello, now: Instant) -> Self {
        Self {
            link,
            hello,
            since: now,
            reach: Vec::new(),
            screens: None,
            mute: false,
            creatures: 0,
            gauges: Gauges::default(),
        }
    }

    /// Whether its display has got as far as `done` says, or has had its time.
    pub fn display_is(&self, done: impl Fn(&ScreensState) -> bool, now: Instant) -> bool {
        self.screens.as_ref().is_some_and(done) || now >= self.since + WARMING
    }
}

impl Roster {
    /// Seats a node, or returns its refusal.
    pub fn admit(&mut self, bundle: &Bundle, seat: Seat) -> Result<NodeId, Request> {
        let known = bundle.nodes.iter().map(|node| node.name.as_str());
        let found = names::find("node", &seat.hello.name, known);
        let node = NodeId(found.map_err(|cause| Request::Refused { cause, lasting: true })? as u8);
        if let Some(holder) = self.seats.get(&node) {
            let cause =
                format!("a node named `{}` is already running, at {}", seat.hello.name, holder.hello.address);
            self.waiting.push((node, seat));
            return Err(Request::Refused { cause, lasting: false });
        }
        self.seats.insert(node, seat);
        Ok(node)
    }

    /// Returns the node whose link this was, and whoever was waiting for its seat.
    pub fn lose(&mut self, link: Link) -> Option<(NodeId, Option<Seat>)> {
        self.waiting.retain(|(_, seat)| seat.link != link);
        let node = self.node_on(link)?;
        self.seats.remove(&node);
        Some((node, self.waiting.extract_if(.., |(wanted, _)| *wanted == node).next().map(|(_, seat)| seat)))
    }

    pub fn node_on(&self, link: Link) -> Option<NodeId> {
        self.seats.iter().find(|(_, seat)| seat.link == link).map(|(node, _)| *node)
    }

    /// Whether it is seated or waiting.
    pub fn seat_on(&mut self, link: Link) -> Option<&mut Seat> {
        self.seats
            .values_mut()
            .chain(self.waiting.iter_mut().map(|(_, seat)| seat))
            .find(|seat| seat.link == link)
    }

    pub fn blame(&mut self, node: NodeId, now: Instant) {
        let (count, until) = self.failures.entry(node).or_insert((0, now));
        *count = count
            .saturating_sub(now.saturating_duration_since(*until).div_duration_f32(FORGIVEN_IN) as u32)
            + 1;
        let doublings = count.checked_sub(FREE_FAILURES + 1);
        *until =
            now + doublings.map_or(Duration::ZERO, |n| (FIRST_REST * (1 << n.min(16))).min(LONGEST_REST));
    }

    pub fn sits_out(&self, node: NodeId, now: Instant) -> bool {
        self.failures.get(&node).is_some_and(|(_, until)| now < *until)
    }

    fn reaches(&self, from: NodeId, to: NodeId) -> bool {
        from == to || self.seats[&from].reach.contains(&self.seats[&to].hello.address)
    }

    /// Whether they are all here, and each has a link to every other.
    pub fn can_work(&self, nodes: NodeSet) -> bool {
        nodes.iter().all(|node| self.seats.get(&node).is_some_and(|seat| !seat.mute))
            && nodes.iter().all(|from| nodes.iter().all(|to| self.reaches(from, to)))
    }

    /// As many as can work together. Those that the fewest can reach are left out first.
    pub fn largest_team(&self, now: Instant) -> NodeSet {
        let awake = || self.seats.iter().filter(|(_, seat)| !seat.mute).map(|(node, _)| *node);
        let trusted: NodeSet = awake().filter(|&node| !self.sits_out(node, now)).collect();
        let mut team = if trusted.is_empty() { awake().collect() } else { trusted };
        while !self.can_work(team) {
            let badness = |&node: &NodeId| {
                let broken =
                    team.iter().filter(|&other| !(self.reaches(node, other) && self.reaches(other, node)));
                (
                    broken.count(),
                    team.iter().filter(|&other| !self.reaches(other, node)).count(),
                    self.seats[&node].since,
                )
            };
            team = team.without(team.iter().max_by_key(badness).expect("a team of none can work"));
        }
        team
    }
}
