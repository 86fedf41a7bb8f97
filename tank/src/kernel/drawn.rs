//! The few creatures in a batch that are visitors' drawings, and what their natures do to their rules.

use fearless_simd::prelude::*;
use glam::Vec3;
use models::{Boldness, Nature};

use super::StepContext;
use super::batch::Batch;
use crate::drawing::DRAWING_IDS;
use crate::lanes::{Floats, Lanes, MAX_LANES, U32s, Vectors};
use crate::plan::Leaning;

/// As shares of the tank's height: a bold drawing makes for the glass from further back than this, and a shy one
/// draws back from nearer than this.
const BOLD_WITHIN: f32 = 0.3;
const SHY_BEYOND: f32 = 0.8;

/// The lanes whose creatures are drawings.
#[inline(always)]
pub(super) fn lanes<S: Simd>(context: &StepContext, ids: U32s<S>) -> Lanes {
    if context.has_drawings(context.mind.kind) {
        Lanes::of::<S>(ids.simd_gt(DRAWING_IDS))
    } else {
        Lanes::NONE
    }
}

fn natures<'a, S: Simd>(
    context: &'a StepContext,
    batch: &'a Batch<S>,
) -> impl Iterator<Item = (usize, Nature)> {
    let lanes = batch.drawn().without(batch.piloted()).iter();
    lanes.filter_map(|lane| Some((lane, context.world.drawing(batch.seen(lane).id)?.entered_as.nature)))
}

/// What each lane multiplies a rule's direction by. It is 1 for all but drawings.
#[inline(always)]
pub(super) fn factors<S: Simd>(
    simd: S,
    context: &StepContext,
    batch: &Batch<S>,
    leaning: Leaning,
) -> Floats<S> {
    let mut factors = [1.0; MAX_LANES];
    natures(context, batch).for_each(|(lane, nature)| factors[lane] = leaning.factor(nature));
    Floats::<S>::from_slice(simd, &factors[..Floats::<S>::LEN])
}

/// The rule that a nature adds to every goal: toward the glass for the bold, and away from it for the shy.
#[inline(always)]
pub(super) fn toward_its_depth<S: Simd>(simd: S, context: &StepContext, batch: &Batch<S>) -> Vectors<S> {
    let (world, mut ways) = (context.world, [Vec3::ZERO; MAX_LANES]);
    let deepest_m = 0.6 * -world.tank.min.z;
    for (lane, nature) in natures(context, batch) {
        let at = batch.seen(lane).position;
        let to_glass = (world.room().map_or(at.with_z(0.0), |room| room.nearest(at)) - at).with_y(0.0);
        let too_deep_m = |share: f32| to_glass.length() - (share * world.tank.max.y).min(share * deepest_m);
        let pull = match nature.boldness {
            Some(Boldness::Bold) => (2.0 * too_deep_m(BOLD_WITHIN)).clamp(0.0, 1.0),
            Some(Boldness::Shy) => (2.0 * too_deep_m(SHY_BEYOND)).clamp(-1.0, 0.0),
            None => 0.0,
        };
        ways[lane] = to_glass.normalize_or_zero() * pull;
    }
    Vectors::load(simd, &ways)
}
