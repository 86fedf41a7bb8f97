//! What a run of deciders has seen so far. A neighbour pass is made when a goal first needs it, for the members
//! that do.

use fearless_simd::prelude::*;

use super::batch::Batch;
use super::deciders::Deciders;
use super::groups::{GroupScratch, TallyColumns};
use super::subset::Subset;
use super::tally::Tally;
use crate::VisibleState;
use crate::lanes::Floats;
use crate::plan::{Accumulator, CompiledMind, NeighbourPass, SightQuery};

/// A pass also feeds the accumulators that have not been asked for yet, since measuring again would cost more. It
/// leaves out one that, in the last run, fewer than one in this many of its observers came to ask for.
const SELDOM_ASKED: usize = 8;

/// Answers a run's queries, feeding each accumulator at most once for each member. Call [`Self::begin`] and
/// [`Self::end`] for each run.
pub(super) struct Sight<S: Simd> {
    /// For each of the mind's accumulators.
    progress: Vec<Progress>,
    columns: Vec<TallyColumns>,
    /// For each kind, for each of its accumulators, whether it is fed only when it is asked for.
    is_seldom: Vec<Vec<bool>>,
    fed: Vec<usize>,
    scratch: GroupScratch<S>,
}

/// How far one accumulator has got.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// The members for which it has been fed, and those of them that saw anything.
    tried: Subset,
    found: Subset,
    /// Those of the found that have asked for it. The tallies of the rest are taken to be empty.
    known: Subset,
    /// The most that have asked for it at once.
    askers: usize,
}

impl<S: Simd> Sight<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let (progress, columns, is_seldom, fed) = Default::default();
        Self { progress, columns, is_seldom, fed, scratch: GroupScratch::new(simd) }
    }

    pub fn begin(&mut self, mind: &CompiledMind) {
        let count = mind.accumulators.len();
        self.progress.clear();
        self.progress.resize(count, Progress::default());
        self.columns.resize_with(self.columns.len().max(count), TallyColumns::default);
        self.is_seldom.resize_with(self.is_seldom.len().max(mind.kind.index() + 1), Vec::new);
        self.is_seldom[mind.kind.index()].resize(count, false);
    }

    /// Notes which accumulators were seldom asked for. That changes only the speed of the next run.
    pub fn end(&mut self, mind: &CompiledMind) {
        for pass in &mind.passes {
            let most = pass.feeds().map(|slot| self.progress[slot].askers).max().unwrap_or(0);
            for slot in pass.feeds() {
                self.is_seldom[mind.kind.index()][slot] = self.progress[slot].askers < most / SELDOM_ASKED;
            }
        }
    }

    /// Makes whatever passes `some` need to answer a query. Returns at least those whose answer is not empty.
    pub fn look(&mut self, simd: S, run: &Deciders, query: &SightQuery, some: &Subset) -> Subset {
        let (mind, mut answered) = (run.context.mind, Subset::NONE);
        for &slot in &query.accumulators {
            let accumulator @ Accumulator { target, pass, .. } = &mind.accumulators[slot];
            let Some(mut some) = run.near_enough(simd, &mind.passes[*pass], some) else { continue };
            if let Some(feared) = accumulator.feared {
                some = some.filter(|member| run.vitals(member).fears(target.species()) == feared);
            }
            if mind.hunts(*target) {
                some = some.without(run.drawn);
            }
            let wanting = some.without(self.progress[slot].tried);
            if !wanting.is_empty() {
                self.feed(simd, run, slot, &wanting);
            }
            let Progress { found, known, askers, .. } = &mut self.progress[slot];
            (*known, *askers) = (*known | (some & *found), some.count().max(*askers));
            answered = answered | (some & *found);
        }
        answered
    }

    /// The merged tallies of a query for which [`Self::look`] has been called.
    #[inline(always)]
    pub fn answer(&self, simd: S, batch: &Batch<S>, query: &SightQuery) -> Tally<S> {
        let mut whole = Tally::empty(simd);
        for &slot in &query.accumulators {
            let known = self.progress[slot].known.lanes(batch.first, Floats::<S>::LEN);
            if !known.is_empty() {
                let part = self.columns[slot].load(simd, batch.first);
                whole.merge(&batch.run.context.mind.accumulators[slot], &part, known.mask(simd));
            }
        }
        whole
    }

    /// Everything that one member sees in one pass, with its squared distance.
    pub fn survey(
        &mut self,
        simd: S,
        run: &Deciders,
        pass: usize,
        member: usize,
    ) -> Vec<(VisibleState, f32)> {
        let pass =
            NeighbourPass { flocking: [None; _], accumulators: Vec::new(), ..run.context.mind.passes[pass] };
        let Some(one) = run.near_enough(simd, &pass, &Subset::only(member)) else { return Vec::new() };
        let range2 = run.columns.sight_range2.0[member].min(pass.range_m.powi(2));
        let mut seen = self.scratch.survey(simd, run, &pass, &one);
        seen.retain(|(_, distance2)| *distance2 < range2);
        seen
    }

    /// Makes the pass that feeds an accumulator.
    fn feed(&mut self, simd: S, run: &Deciders, asked: usize, wanting: &Subset) {
        let mind = run.context.mind;
        let (whole, is_seldom) =
            (&mind.passes[mind.accumulators[asked].pass], &self.is_seldom[mind.kind.index()]);
        let is_due = |&slot: &usize| {
            slot == asked || !(is_seldom[slot] || wanting.without(self.progress[slot].tried).is_empty())
        };
        let mut accumulators = std::mem::take(&mut self.fed);
        accumulators.clear();
        accumulators.extend(whole.accumulators.iter().copied().filter(is_due));
        let flocking = if whole.flocking.iter().flatten().any(is_due) { whole.flocking } else { [None; _] };
        let pass = NeighbourPass { accumulators, flocking, ..*whole };
        let found = self.scratch.make(simd, run, &pass, wanting, &mut self.columns);
        for slot in pass.feeds() {
            let progress = &mut self.progress[slot];
            (progress.tried, progress.found) = (progress.tried | *wanting, progress.found | found);
        }
        self.fed = pass.accumulators;
    }
}
