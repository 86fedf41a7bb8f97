//! Takes the last good copy of the state to every node, once a day and a piece at a time.

use std::collections::BTreeMap;
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::time::{Duration, Instant};

use protocol::Chore;

use crate::Coordinator;

const DAY: Duration = Duration::from_secs(86_400);
/// A tick's orders wait behind a piece, so it takes a gigabit link only a millisecond.
const PIECE_BYTES: u64 = 128 << 10;

#[derive(Default)]
pub(crate) struct Courier {
    /// It stays the same file, though a newer takes its name.
    file: Option<(File, Instant)>,
    /// By node name, how much it has been sent.
    sent: BTreeMap<String, u64>,
}

impl Courier {
    /// Sends one piece to one node, if any lacks one.
    pub fn carry(&mut self, copy: &Path, coordinator: &mut Coordinator, now: Instant) -> std::io::Result<()> {
        let (file, _) = match &mut self.file {
            Some(opened) if now < opened.1 + DAY => opened,
            stale => {
                self.sent.clear();
                stale.insert((File::open(copy)?, now))
            }
        };
        let (size, bundle) = (file.metadata()?.len(), coordinator.bundle());
        let name = |node: exhibit_config::NodeId| &bundle.nodes[node.index()].name;
        let Some(node) = coordinator.seated().find(|&node| self.sent.get(name(node)) != Some(&size)) else {
            return Ok(());
        };
        let sent = self.sent.entry(name(node).clone()).or_default();
        let (offset, mut piece) = (*sent, vec![0; (size - *sent).min(PIECE_BYTES) as usize]);
        file.read_exact_at(&mut piece, offset)?;
        *sent += piece.len() as u64;
        coordinator.set_chore(node, Chore::Copy { offset, piece, last: *sent == size });
        Ok(())
    }

    /// What comes back under that name may be another PC.
    pub fn forget(&mut self, node: &str) {
        self.sent.remove(node);
    }
}
