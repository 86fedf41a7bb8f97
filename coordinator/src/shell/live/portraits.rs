//! The pictures of single fish that pages have asked for, and that nodes are drawing.

use std::collections::BTreeMap;

use models::Species;
use protocol::BackgroundTask;
use tokio::sync::oneshot;

use crate::Coordinator;

/// Where to send a portrait once a node has drawn it.
pub(super) type PortraitReply = oneshot::Sender<Result<Vec<u8>, String>>;

#[derive(Default)]
pub(super) struct Portraits {
    /// By the number that the node's answer will have.
    waiting: BTreeMap<u64, PortraitReply>,
    last_number: u64,
}

impl Portraits {
    /// Asks the node with the least to draw. The answer never comes if it is lost meanwhile.
    pub fn ask(&mut self, species: Species, asker: PortraitReply, coordinator: &mut Coordinator) {
        self.waiting.retain(|_, asker| !asker.is_closed());
        match coordinator.connected_nodes().min_by_key(|&node| coordinator.bundle().panels_of(node).count()) {
            Some(node) => {
                self.last_number += 1;
                self.waiting.insert(self.last_number, asker);
                coordinator.send_task(node, BackgroundTask::Portrait(self.last_number, species.into()));
            }
            None => drop(asker.send(Err("no node is there to draw it".to_owned()))),
        }
    }

    pub fn deliver(&mut self, number: u64, jpeg: Result<Vec<u8>, String>) {
        if let Some(asker) = self.waiting.remove(&number) {
            let _ = asker.send(jpeg);
        }
    }
}
