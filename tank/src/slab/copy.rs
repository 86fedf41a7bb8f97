//! A compressed copy of a slab, as nodes keep and send it for checkpoints and mirrors.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Slab;
use crate::{Compressed, Creature, State};

/// The most creatures in a piece.
const PIECE: usize = 512;

/// A slab between two ticks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SlabCopy {
    /// Its state, with no creatures.
    pub head: State,
    /// Its creatures, in pieces that can be sent one at a time.
    pub pieces: Vec<Compressed<Creature>>,
}

impl SlabCopy {
    /// The state that some slabs of one tick hold together. `None` if there are none.
    pub fn join(copies: &[&Self]) -> Option<State> {
        let pieces = || copies.iter().flat_map(|copy| &copy.pieces);
        let mut creatures = Vec::with_capacity(pieces().map(Compressed::records).sum());
        pieces().for_each(|piece| piece.append_to(&mut creatures));
        let events = copies.iter().flat_map(|copy| &copy.head.events).copied().collect();
        Some(State { world: copies.first()?.head.world.clone(), creatures, events })
    }
}

impl Slab {
    pub fn copy(&self) -> SlabCopy {
        let pieces = self.by_kind.par_iter().flat_map(|arrays| {
            (0..arrays.len()).into_par_iter().step_by(PIECE).map_init(Vec::new, |creatures, first| {
                creatures.clear();
                creatures.extend((first..arrays.len().min(first + PIECE)).map(|slot| arrays.get(slot)));
                Compressed::of(creatures)
            })
        });
        SlabCopy { head: self.head(), pieces: pieces.collect() }
    }
}
