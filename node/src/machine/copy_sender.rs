//! Sends a copy of a slab a little at a time, so that no tick's messages wait long behind it.

use std::sync::Arc;

use protocol::SlabPart;
use tank::{Compressed, SlabCopy};

/// Gives a copy's parts, one each time that it is asked.
pub(super) struct CopySender {
    /// `None` once the last part has gone.
    copy: Option<Arc<SlabCopy>>,
    pieces_sent: usize,
    bytes_a_part: usize,
    /// How far the pieces so far have gone over their parts' share.
    excess_bytes: usize,
}

impl CopySender {
    /// It will have finished when it has been asked `parts` times.
    pub fn new(copy: Arc<SlabCopy>, parts: u32) -> Self {
        let bytes: usize = copy.pieces.iter().map(Compressed::bytes).sum();
        Self {
            copy: Some(copy),
            pieces_sent: 0,
            bytes_a_part: bytes.div_ceil(parts.max(1) as usize),
            excess_bytes: 0,
        }
    }

    /// `None` if nothing is due this time.
    pub fn next_part(&mut self) -> Option<SlabPart> {
        let (copy, first) = (self.copy.as_ref()?, self.pieces_sent);
        while let Some(piece) =
            copy.pieces.get(self.pieces_sent).filter(|_| self.excess_bytes < self.bytes_a_part)
        {
            self.excess_bytes += piece.bytes();
            self.pieces_sent += 1;
        }
        self.excess_bytes = self.excess_bytes.saturating_sub(self.bytes_a_part);
        let part = SlabPart {
            tick: copy.head.world.tick,
            head: (first == 0).then(|| copy.head.clone().into()),
            pieces: copy.pieces[first..self.pieces_sent].to_vec(),
            is_last: self.pieces_sent == copy.pieces.len(),
        };
        self.copy.take_if(|_| part.is_last);
        (part.is_last || !part.pieces.is_empty()).then_some(part)
    }
}
