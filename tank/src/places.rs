//! Where one kind's creatures are, copied into columns once in each tick for all the indexes of that kind.

use fearless_simd::prelude::*;
use glam::Vec3;
use models::Bounds;
use rayon::prelude::*;

use crate::crowd::CrowdSample;
use crate::drawing::DRAWING_IDS;
use crate::lanes::{Floats, Lanes, LanesBox, MAX_LANES, STAGED, U32s, Vectors, unzip};
use crate::vector_level::dispatch;
use crate::{VectorLevel, VisibleState};

/// The most creatures that a thread takes at a time.
pub(crate) const THREAD_CHUNK: usize = 8192;

/// Each list is in the order of the kind's arrays, and has a vector to spare at its end.
#[derive(Default)]
pub(crate) struct Places {
    pub count: usize,
    pub positions: [Vec<f32>; 3],
    pub ids: Vec<u32>,
    /// What each has rolled for a place in a crowd's sample.
    pub rolls: Vec<u32>,
    /// The box around all but the drawings, and that around all.
    bounds: Option<[Bounds; 2]>,
}

impl Places {
    /// Copies `seen`, but for the first `copied`, which it has already.
    pub fn copy(&mut self, level: VectorLevel, seen: &[VisibleState], copied: usize, sample: CrowdSample) {
        let Self { positions: [xs, ys, zs], ids, rolls, .. } = self;
        let padded = seen.len() + MAX_LANES;
        [&mut *xs, ys, zs].into_iter().for_each(|axis| axis.resize(padded, 0.0));
        [&mut *ids, rolls].into_iter().for_each(|list| list.resize(padded, 0));
        let [xs, ys, zs] = [xs, ys, zs].map(|axis| axis[copied..].par_chunks_mut(THREAD_CHUNK));
        let [ids, rolls] = [ids, rolls].map(|list| list[copied..].par_chunks_mut(THREAD_CHUNK));
        let union = |a: [Bounds; 2], b: [Bounds; 2]| [a[0].union(&b[0]), a[1].union(&b[1])];
        let added = (seen[copied..].par_chunks(THREAD_CHUNK), xs, ys, zs, ids, rolls)
            .into_par_iter()
            .map(|(seen, xs, ys, zs, ids, rolls)| {
                dispatch!(level, simd => {
                    let bounds = copy_run(simd, seen, [xs, ys, zs], ids);
                    sample.roll_each(&ids[..seen.len()], rolls);
                    bounds
                })
            })
            .reduce_with(union);
        let earlier = self.bounds.filter(|_| copied > 0);
        self.bounds = earlier.into_iter().chain(added).reduce(union);
        self.count = seen.len();
    }

    /// With nothing in it, it is a point or inside out.
    pub fn bounds(&self, with_drawings: bool) -> Bounds {
        self.bounds
            .map_or(Bounds { min: Vec3::ZERO, max: Vec3::ZERO }, |both| both[usize::from(with_drawings)])
    }

    pub fn position(&self, slot: usize) -> Vec3 {
        self.positions.each_ref().map(|axis| axis[slot]).into()
    }
}

#[inline(always)]
fn copy_run<S: Simd>(
    simd: S,
    seen: &[VisibleState],
    [xs, ys, zs]: [&mut [f32]; 3],
    ids: &mut [u32],
) -> [Bounds; 2] {
    let (lanes, mut records) = (Floats::<S>::LEN, [[0.0; 4]; STAGED]);
    let [mut undrawn, mut drawn] = [LanesBox::empty(simd); 2];
    for (first, seen) in (0..).step_by(STAGED).zip(seen.chunks(STAGED)) {
        for (record, one) in records.iter_mut().zip(seen) {
            *record = one.position_and_id();
        }
        for staged in (0..seen.len()).step_by(lanes) {
            let ([x, y, z, id], to) =
                (unzip(simd, &records[staged..]), first + staged..first + staged + lanes);
            let (id, used): (U32s<S>, _) = (id.to_bits(), Lanes::first(lanes.min(seen.len() - staged)));
            x.store_slice(&mut xs[to.clone()]);
            y.store_slice(&mut ys[to.clone()]);
            z.store_slice(&mut zs[to.clone()]);
            id.store_slice(&mut ids[to]);
            let drawings = Lanes::of::<S>(id.simd_gt(DRAWING_IDS)) & used;
            undrawn.include(Vectors { x, y, z }, used.without(drawings));
            if !drawings.is_empty() {
                drawn.include(Vectors { x, y, z }, drawings);
            }
        }
    }
    let undrawn = undrawn.bounds();
    [undrawn, undrawn.union(&drawn.bounds())]
}
