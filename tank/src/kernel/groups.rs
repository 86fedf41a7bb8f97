//! Makes a neighbour pass for some of a run, a group of close observers at a time. Who shares a group changes only
//! the speed.

use fearless_simd::prelude::*;
use glam::Vec3;
use models::Bounds;

use super::columns::{Column, Members};
use super::deciders::Deciders;
use super::neighbour_pass;
use super::subset::Subset;
use super::tally::Tally;
use crate::VisibleState;
use crate::grid::{CellBox, reach_m};
use crate::lanes::{FAR_AWAY, Floats, Lanes, LanesBox, MAX_LANES, Vectors, out_of_line, scan, splat};
use crate::plan::{NeighbourPass, Reduction};

/// A group is not worth cutting if its water is no more than this many times that of one observer.
const COMPACT: f32 = 5.0;
/// In an index of no more entries than this, a wide group costs little more than a compact one.
const FEW_TARGETS: usize = 1024;

/// One accumulator's tally for each member: the vector, the score and the bits of the id. Many accumulators are
/// never fed, so it is allocated on first use.
#[derive(Default)]
pub(super) struct TallyColumns(Option<Box<[Column<f32>; 5]>>);

impl TallyColumns {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, first: usize) -> Tally<S> {
        let mut tally = Tally::empty(simd);
        if let Some([x, y, z, score, id]) = self.0.as_deref() {
            tally.vector = Vectors { x: x.load(simd, first), y: y.load(simd, first), z: z.load(simd, first) };
            (tally.score, tally.id) =
                (score.load(simd, first), id.load::<S, Floats<S>>(simd, first).to_bits());
        }
        tally
    }

    /// Stores the parts of a tally that its reduction uses.
    #[inline(always)]
    fn store<S: Simd>(&mut self, members: Members, lanes: Lanes, reduction: Reduction, tally: &Tally<S>) {
        /// It is not inlined, so that its large temporary is not on every pass's stack.
        #[inline(never)]
        fn allocate() -> Box<[Column<f32>; 5]> {
            Box::default()
        }
        let [x, y, z, score, id] = &mut **self.0.get_or_insert_with(allocate);
        members.store::<S>(x, tally.vector.x, lanes);
        if reduction != Reduction::Count {
            members.store::<S>(y, tally.vector.y, lanes);
            members.store::<S>(z, tally.vector.z, lanes);
        }
        if let Reduction::Pick { .. } = reduction {
            members.store::<S>(score, tally.score, lanes);
            members.store::<S>(id, tally.id.bitcast(), lanes);
        }
    }
}

/// Working memory.
pub(super) struct GroupScratch<S: Simd> {
    /// For each accumulator, the tally of the group in hand.
    tallies: Vec<Tally<S>>,
    /// For a pass that needs its observers in another order, each one's rank and member.
    ranked: Vec<(u32, u16)>,
    pass: neighbour_pass::Scratch<S>,
}

impl<S: Simd> GroupScratch<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { tallies: Vec::new(), ranked: Vec::new(), pass: neighbour_pass::Scratch::new(simd) }
    }

    /// Makes a pass for those that are `wanting` it. Returns at least those that saw anything, whose tallies are
    /// then in `columns`, for each accumulator.
    pub fn make(
        &mut self,
        simd: S,
        run: &Deciders,
        pass: &NeighbourPass,
        wanting: &Subset,
        columns: &mut [TallyColumns],
    ) -> Subset {
        let is_reordered = self.reorder(run, pass, wanting);
        let (waiting, mut found) =
            (if is_reordered { Subset::first(self.ranked.len()) } else { *wanting }, Subset::NONE);
        out_of_line(
            simd,
            #[inline(always)]
            || {
                self.tallies.resize(self.tallies.len().max(columns.len()), Tally::empty(simd));
                let (mut from, mut listed) = (0, [0; MAX_LANES]);
                while let Some(first) = waiting.next_from(from) {
                    let members = if is_reordered {
                        listed
                            .iter_mut()
                            .zip(&self.ranked[first..])
                            .for_each(|(member, ranked)| *member = ranked.1);
                        Members::Listed(&listed)
                    } else {
                        Members::From(first)
                    };
                    run.fetch_upcoming(Floats::<S>::LEN);
                    let (group, sees_any) =
                        self.make_for_group(simd, run, pass, members, waiting.lanes(first, Floats::<S>::LEN));
                    from = first + group.0.ilog2() as usize + 1;
                    if !sees_any {
                        continue;
                    }
                    for slot in pass.feeds() {
                        columns[slot].store(
                            members,
                            group,
                            run.context.mind.accumulators[slot].reduction,
                            &self.tallies[slot],
                        );
                    }
                    match members {
                        Members::From(first) => found.insert(first, group),
                        Members::Listed(list) => {
                            group.iter().for_each(|lane| found.insert(list[lane].into(), Lanes(1)))
                        }
                    }
                }
            },
        );
        found
    }

    /// Lists at least what one member sees in a pass that feeds nothing, with the squared distances.
    pub fn survey(
        &mut self,
        simd: S,
        run: &Deciders,
        pass: &NeighbourPass,
        one: &Subset,
    ) -> Vec<(VisibleState, f32)> {
        self.pass.surveyed = Some(Vec::new());
        self.make(simd, run, pass, one, &mut []);
        self.pass.surveyed.take().unwrap_or_default()
    }

    /// Members are in the order of rows that are sized for their usual range. If a few of them look much farther
    /// into a crowd, this ranks those by the wider rows, in which more are close enough to share a vector.
    fn reorder(&mut self, run: &Deciders, pass: &NeighbourPass, wanting: &Subset) -> bool {
        let (plan, [x, y, z]) = (run.context.plan, &run.columns.position);
        let grid = &plan.indexes[pass.index].cells;
        let usual_m = run.context.mind.order_index.map_or(0.0, |index| plan.indexes[index].cells.block_m);
        let pays = grid.block_m > 2.0 * usual_m
            && !has_few_targets(run, pass)
            && 2 * wanting.count() < run.all.count();
        if pays {
            let whole = CellBox::around(grid, &run.context.world.tank);
            let rank =
                |member: usize| whole.number(grid.at(Vec3::new(x.0[member], y.0[member], z.0[member])));
            self.ranked.clear();
            self.ranked.extend(wanting.iter().map(|member| (rank(member), member as u16)));
            self.ranked.sort_unstable_by_key(|(rank, _)| *rank);
        }
        pays
    }

    /// Makes a pass for the first few of the lanes that are `waiting`. Returns those, and whether they saw anything.
    #[inline(always)]
    fn make_for_group(
        &mut self,
        simd: S,
        run: &Deciders,
        pass: &NeighbourPass,
        members: Members,
        waiting: Lanes,
    ) -> (Lanes, bool) {
        let (world, mut observers) = (run.context.world, run.observers(simd, members));
        let (x, mut sees_any) = (observers.position.x, false);
        let (group, unshifted) =
            next_group(observers.position, waiting, pass.range_m, has_few_targets(run, pass));
        for slot in pass.feeds() {
            self.tallies[slot] = Tally::empty(simd);
        }
        // In a tank that wraps, those near an end look again from just past the other end. Each lane's sums
        // still run in one order, whoever shares its vector.
        for shift_m in world.shifts_m() {
            let (mut lanes, mut bounds) = (group, unshifted);
            if shift_m != 0.0 {
                let (shifted, reach) = (x + shift_m, world.tank.grown(reach_m(pass.range_m, &world.tank)));
                lanes = lanes & Lanes::of::<S>(shifted.simd_gt(reach.min.x) & shifted.simd_lt(reach.max.x));
                if lanes.is_empty() {
                    continue;
                }
                observers.position.x = shifted;
                bounds = observers.position.bounds(lanes);
            }
            let tank = (run.context, run.scene);
            sees_any |= neighbour_pass::run(
                simd,
                tank,
                pass,
                &observers,
                (lanes, &bounds),
                &mut self.pass,
                &mut self.tallies,
            );
        }
        (group, sees_any)
    }
}

#[inline(always)]
fn has_few_targets(run: &Deciders, pass: &NeighbourPass) -> bool {
    run.scene.indexes[pass.index].sources.len() <= FEW_TARGETS
}

/// The first few of `waiting`, which has lane 0, and the box around them. A group tries everything within
/// `range_m` of its box, so it ends where that water has the most observers for its volume.
#[inline(always)]
fn next_group<S: Simd>(
    position: Vectors<S>,
    waiting: Lanes,
    range_m: f32,
    has_few_targets: bool,
) -> (Lanes, Bounds) {
    #[inline(always)]
    fn so_far<S: Simd>(low: Floats<S>, high: Floats<S>) -> (Floats<S>, Floats<S>) {
        (
            scan(
                low,
                FAR_AWAY.x,
                #[inline(always)]
                |a, b| a.min(b),
            ),
            scan(
                high,
                -FAR_AWAY.x,
                #[inline(always)]
                |a, b| a.max(b),
            ),
        )
    }
    let all = position.bounds(waiting);
    if (all.size() * (0.5 / range_m) + 1.0).element_product() <= COMPACT || has_few_targets {
        return (waiting, all);
    }
    let (simd, LanesBox { low, high }) = (position.x.token(), LanesBox::of(position, waiting));
    let (x, y, z) = (so_far::<S>(low.x, high.x), so_far::<S>(low.y, high.y), so_far::<S>(low.z, high.z));
    let (low, high) = (Vectors::<S> { x: x.0, y: y.0, z: z.0 }, Vectors::<S> { x: x.1, y: y.1, z: z.1 });
    let ones = waiting.mask(simd).select(splat(simd, 1.0), splat(simd, 0.0));
    let sides = (high - low) * splat(simd, 0.5 / range_m);
    let density = scan(
        ones,
        0.0,
        #[inline(always)]
        |a, b| a + b,
    ) / ((sides.x + 1.0) * (sides.y + 1.0) * (sides.z + 1.0));
    let last = (Lanes::of::<S>(density.simd_eq(density.reduce_max())).0 | 1).ilog2() as usize;
    (waiting & Lanes::first(last + 1), Bounds { min: low.lane(last), max: high.lane(last) })
}
