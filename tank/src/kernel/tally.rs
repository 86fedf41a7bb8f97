//! The running values of accumulators, in each lane.

use fearless_simd::prelude::*;
use glam::Vec3;
use models::Falloff;

use crate::VisibleState;
use crate::lanes::{Floats, Mask, U32s, Vectors, fraction, roll, splat};
use crate::plan::{Accumulator, PickBy, Reduction};
use crate::random::Dice;

/// What sight needs to know of the creatures in the lanes.
#[derive(Clone, Copy)]
pub(super) struct Observers<S: Simd> {
    pub position: Vectors<S>,
    pub heading: Vectors<S>,
    /// The squares of each one's range of sight, and of its `fish_distance`.
    pub sight_range2: Floats<S>,
    pub fish_distance2: Floats<S>,
    /// The id that each is chasing.
    pub lock: U32s<S>,
    /// A random number for each, from which its random picks are made.
    pub random_pick: U32s<S>,
}

impl<S: Simd> Observers<S> {
    /// The squared ends of an accumulator's band for each observer. The far end never passes the range within
    /// which candidates are found.
    #[inline(always)]
    pub fn band2(&self, accumulator: &Accumulator) -> (Floats<S>, Floats<S>) {
        let scale = if accumulator.reduction == Reduction::OffsetsOverDistance2 {
            self.fish_distance2
        } else {
            splat(self.sight_range2.token(), 1.0)
        };
        let far2 = scale * (accumulator.band_m.end * accumulator.band_m.end).min(1e20);
        (
            scale * (accumulator.band_m.start * accumulator.band_m.start),
            far2.min(self.sight_range2).min(accumulator.reach_m * accumulator.reach_m),
        )
    }
}

/// One creature, as the observer in each lane finds it.
#[derive(Clone, Copy)]
pub(super) struct Neighbour<'a, S: Simd> {
    observers: &'a Observers<S>,
    seen: &'a VisibleState,
    pub offset: Vectors<S>,
    /// Infinite where it is out of view.
    pub distance2: Floats<S>,
}

impl<'a, S: Simd> Neighbour<'a, S> {
    #[inline(always)]
    pub fn new(observers: &'a Observers<S>, seen: &'a VisibleState, distance2: Floats<S>) -> Self {
        Self {
            observers,
            seen,
            offset: Vectors::splat(distance2.token(), seen.position) - observers.position,
            distance2,
        }
    }

    /// How this neighbour ranks for a pick. The lowest score wins.
    #[inline(always)]
    fn score(&self, rank: PickBy, locks: bool) -> Floats<S> {
        let score = match rank {
            PickBy::Nearest => self.distance2,
            PickBy::Farthest => -self.distance2,
            PickBy::Frontmost => -self.offset.dot(self.observers.heading),
            // The distance adds less than 1, so it only breaks ties.
            PickBy::Weakest => {
                self.distance2 / self.observers.sight_range2 - f32::from(u8::MAX - self.seen.visible_health)
            }
            PickBy::Random => {
                fraction::<S>(roll::<S>(Dice(self.seen.id.0), self.observers.random_pick), 8, 24)
            }
        };
        if locks {
            self.observers.lock.simd_eq(self.seen.id.0).select(splat(score.token(), f32::MIN), score)
        } else {
            score
        }
    }
}

/// What one accumulator has gathered so far.
#[derive(Clone, Copy)]
pub(super) struct Tally<S: Simd> {
    /// A sum, or what was picked. A count is in x; a sum of speeds is in y, with its count in x.
    pub vector: Vectors<S>,
    /// For a pick: the lowest score so far, and whose it is. Ties go to the lower id.
    pub score: Floats<S>,
    pub id: U32s<S>,
    pub kind: U32s<S>,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    pub fn empty(simd: S) -> Self {
        let id = U32s::<S>::splat(simd, u32::MAX);
        Self { vector: Vectors::splat(simd, Vec3::ZERO), score: splat(simd, f32::INFINITY), id, kind: id }
    }

    /// Adds another accumulator's tally to this one, in `lanes`.
    #[inline(always)]
    pub fn merge(&mut self, accumulator: &Accumulator, part: &Self, lanes: Mask<S>) {
        if let Reduction::Pick { .. } = accumulator.reduction {
            let better = self.keep_better(lanes, part.vector, part.score, part.id);
            self.kind =
                better.select(U32s::<S>::splat(lanes.token(), accumulator.target.0.into()), self.kind);
        } else {
            self.vector = Vectors::select(lanes, self.vector + part.vector, self.vector);
        }
    }

    #[inline(always)]
    fn keep_better(&mut self, among: Mask<S>, vector: Vectors<S>, score: Floats<S>, id: U32s<S>) -> Mask<S> {
        let better = among & (score.simd_lt(self.score) | score.simd_eq(self.score) & id.simd_lt(self.id));
        self.vector = Vectors::select(better, vector, self.vector);
        self.score = better.select(score, self.score);
        self.id = better.select(id, self.id);
        better
    }

    /// Adds one neighbour, in the lanes of `counts`. Callers pass a constant `reduction`, so that each of
    /// their loops is compiled without the `match`. No `weight` gives the same bits as a weight of 1.
    #[inline(always)]
    pub fn add(
        &mut self,
        reduction: Reduction,
        neighbour: &Neighbour<S>,
        counts: Mask<S>,
        weight: Option<Floats<S>>,
    ) {
        let Neighbour { seen, offset, distance2, .. } = *neighbour;
        let simd = distance2.token();
        let (term, scale) = match reduction {
            Reduction::Count => return self.vector.x = counts.select(self.vector.x + 1.0, self.vector.x),
            Reduction::Speeds => (Vectors::splat(simd, Vec3::X.with_y(seen.speed)), None),
            Reduction::Headings => (Vectors::splat(simd, seen.heading), None),
            Reduction::Offsets => (offset, None),
            Reduction::UnitOffsets => (offset, Some(distance2.sqrt().recip())),
            Reduction::OffsetsOverDistance2 => (offset, Some(distance2.recip())),
            Reduction::Pick { rank, heading, locks } => {
                let vector = if heading { Vectors::splat(simd, seen.heading) } else { offset };
                self.keep_better(
                    counts,
                    vector,
                    neighbour.score(rank, locks),
                    U32s::<S>::splat(simd, seen.id.0),
                );
                return;
            }
        };
        let times = match (scale, weight) {
            (Some(scale), Some(weight)) => Some(scale * weight),
            _ => scale.or(weight),
        };
        self.vector = self.vector.plus_where(counts, term, times);
    }

    /// Feeds an accumulator a run of candidates, each with its weight and its squared distances.
    #[inline(always)]
    pub fn add_run<'a>(
        &mut self,
        accumulator: &Accumulator,
        eye_range_m: f32,
        observers: Observers<S>,
        run: impl Iterator<Item = (&'a VisibleState, f32, Floats<S>)>,
    ) {
        let ((near2, far2), goals, fade) =
            (observers.band2(accumulator), accumulator.goals, -1.0 / eye_range_m);
        let mut tally = *self;
        macro_rules! each {
            ($reduction:expr, |$share:pat, $distance2:ident| $weight:expr) => {
                for (seen, $share, $distance2) in run {
                    if goals == u64::MAX || goals >> (seen.goal % 64) & 1 != 0 {
                        let in_band = $distance2.simd_lt(far2) & $distance2.simd_ge(near2);
                        tally.add(
                            $reduction,
                            &Neighbour::new(&observers, seen, $distance2),
                            in_band,
                            $weight,
                        );
                    }
                }
            };
        }
        macro_rules! sums {
            ($($reduction:path),*) => {
                match (accumulator.reduction, accumulator.falloff) {
                    $(($reduction, Falloff::None) => each!($reduction, |weight, distance2| Some(splat(distance2.token(), weight))),
                    ($reduction, Falloff::Linear) => each!($reduction, |weight, distance2| Some((distance2.sqrt() * fade + 1.0).max(0.0) * weight)),)*
                    (pick @ Reduction::Pick { .. }, _) => each!(pick, |_, distance2| None),
                }
            };
        }
        sums!(
            Reduction::Count,
            Reduction::Speeds,
            Reduction::Headings,
            Reduction::Offsets,
            Reduction::UnitOffsets,
            Reduction::OffsetsOverDistance2
        );
        *self = tally;
    }
}
