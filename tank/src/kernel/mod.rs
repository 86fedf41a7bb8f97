//! The one kernel: it steps a run of creatures of one species, a vector at a time.

mod batch;
mod body;
mod decide;
mod lanes;
mod search;
mod sight;
mod surroundings;
mod tally;

use fearless_simd::prelude::*;

use self::batch::Batch;
use self::lanes::{Floats, Mask};
use self::sight::{Group, Scratch};
use self::tally::Tally;
use crate::index::{Index, Observer};
use crate::plan::{Mind, Plan};
use crate::random::Dice;
use crate::slab::Shoal;
use crate::{Inner, Sighting, World};

/// The previous tick, from which everyone decides.
pub(crate) struct Context<'a> {
    pub world: &'a World,
    pub plan: &'a Plan,
    pub shoals: &'a [Shoal],
    pub indexes: &'a [Index],
    /// The species being stepped.
    pub shoal: &'a Shoal,
    pub mind: &'a Mind,
    pub noise: Dice,
    pub wander: Dice,
}

/// Writes the next state of each observer to the same place in `seen` and `inner`.
#[inline(always)]
pub(crate) fn step<S: Simd>(
    simd: S,
    context: &Context,
    observers: &[Observer],
    seen: &mut [Sighting],
    inner: &mut [Inner],
) {
    let mut scratch = Scratch::new(simd);
    let mut tallies = vec![Tally::empty(simd); context.mind.taps.len()];
    let mut stack = Vec::new();
    let mut done = 0;
    while done < observers.len() {
        let (count, mut group_ends) = next_batch(&observers[done..], Floats::<S>::LEN);
        let (seen, inner) = (&mut seen[done..done + count], &mut inner[done..done + count]);
        for ((observer, seen), inner) in observers[done..].iter().zip(&mut *seen).zip(&mut *inner) {
            (*seen, *inner) = (context.shoal.seen[observer.source()], context.shoal.inner[observer.source()]);
        }
        let mut batch = Batch::load(simd, seen, inner);

        tallies.fill(Tally::empty(simd));
        let mut earlier_lanes = 0;
        while group_ends != 0 {
            let lanes_so_far = group_ends ^ (group_ends - 1);
            let group =
                Group::new(simd, &batch, Mask::<S>::from_bitmask(simd, lanes_so_far & !earlier_lanes));
            for look in &context.mind.looks {
                sight::look(simd, context, look, &group, &mut scratch, &mut tallies);
            }
            (earlier_lanes, group_ends) = (lanes_so_far, group_ends & !lanes_so_far);
        }
        let want = decide::decide(simd, context, &batch, &tallies, &mut stack);
        body::swim(simd, context, &mut batch, want);

        batch.store(seen, inner);
        done += count;
    }
}

/// How many observers go into the next vector, and a bit for the last lane of each group in it.
/// Each group costs a search of its own, so one is split only if it fills the vector alone.
#[inline(always)]
fn next_batch(observers: &[Observer], lanes: usize) -> (usize, u64) {
    let mut ends = if observers.len() <= lanes { 1 << (observers.len() - 1) } else { 0_u64 };
    for (lane, follower) in observers[1..].iter().take(lanes).enumerate() {
        ends |= u64::from(follower.begins_group()) << lane;
    }
    let ends = if ends == 0 { 1 << (lanes - 1) } else { ends };
    (ends.ilog2() as usize + 1, ends)
}
