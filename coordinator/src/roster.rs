//! Which of the exhibit's nodes are connected.

use std::collections::BTreeMap;

use exhibit_config::{Bundle, NodeId};
use models::names;
use protocol::{Hello, Link, Message, Traffic};
use tank::NodeSet;

pub(crate) struct Seat {
    pub link: Link,
    pub hello: Hello,
    pub creatures: u32,
    pub traffic: Traffic,
}

#[derive(Default)]
pub(crate) struct Roster {
    pub seats: BTreeMap<NodeId, Seat>,
    /// Callers whose name is taken. A restarted node waits here until its old link is found dead.
    waiting: Vec<(NodeId, Seat)>,
}

impl Roster {
    /// Seats a node, or returns its refusal.
    pub fn admit(&mut self, bundle: &Bundle, link: Link, hello: Hello) -> Result<NodeId, Box<Message>> {
        let refuse = |cause: String, lasting| {
            log::warn!("refused a node: {cause}");
            Box::new(Message::Refused { cause, lasting })
        };
        let known = bundle.nodes.iter().map(|node| node.name.as_str());
        let node =
            NodeId(names::find("node", &hello.name, known).map_err(|cause| refuse(cause, true))? as u8);
        let seat = Seat { link, hello, creatures: 0, traffic: Traffic::default() };
        if let Some(holder) = self.seats.get(&node) {
            let cause =
                format!("a node named `{}` is already running, at {}", seat.hello.name, holder.hello.address);
            self.waiting.push((node, seat));
            return Err(refuse(cause, false));
        }
        self.seats.insert(node, seat);
        Ok(node)
    }

    /// Returns the node whose link this was.
    pub fn lose(&mut self, link: Link) -> Option<NodeId> {
        self.waiting.retain(|(_, seat)| seat.link != link);
        let node = self.node_on(link)?;
        self.seats.remove(&node);
        self.seats.extend(self.waiting.extract_if(.., |(wanted, _)| *wanted == node).take(1));
        Some(node)
    }

    pub fn node_on(&self, link: Link) -> Option<NodeId> {
        self.seats.iter().find(|(_, seat)| seat.link == link).map(|(node, _)| *node)
    }

    pub fn present(&self) -> NodeSet {
        self.seats.keys().copied().collect()
    }
}
