//! Solid bodies, which shove each other aside. Each is taken as a rod with round ends. Few creatures are solid,
//! so they are worked out one at a time.

use std::cell::Cell;

use fearless_simd::prelude::*;
use glam::Vec3;
use models::{Bounds, Species};

use super::search::Search;
use super::{Scene, StepContext};
use crate::VisibleState;
use crate::lanes::out_of_line;

thread_local! {
    /// Working memory, kept only to save allocating it.
    static SEARCH: Cell<Search> = Cell::default();
}

/// Finds how far each creature is moved by the body that it overlaps most. Of two, the lighter gives way more.
/// Drawings are not solid, since they are not shown at their species' size.
pub(crate) fn find_shoves<S: Simd>(
    simd: S,
    context: &StepContext,
    scene: &Scene,
    seen: &[VisibleState],
    shoves: &mut [Vec3],
) {
    let (world, mind, species, mut search) =
        (context.world, context.mind, &context.world.species, SEARCH.take());
    shoves.fill(Vec3::ZERO);
    for (me, shove) in seen.iter().zip(shoves).filter(|(me, _)| !me.id.is_drawing()) {
        let (own, mut deepest) = (Rod::of(&species[me.species.index()]), (0.0, me.id));
        let passes = mind.passes[mind.contact_passes.clone()].iter();
        for (pass, shift_m) in passes.flat_map(|pass| world.shifts_m().map(move |shift_m| (pass, shift_m))) {
            let (others, at) = (&scene.by_kind[pass.target.index()].seen, me.position + Vec3::X * shift_m);
            if others.is_empty() || at.x.abs() > world.tank.max.x + pass.range_m {
                continue;
            }
            let here = Bounds { min: at, max: at };
            let (rod, search) = (Rod::of(&species[pass.target.species().index()]), &mut search);
            let near = out_of_line(
                simd,
                #[inline(always)]
                move || search.candidates(simd, context, scene, pass, &here),
            );
            for other in near
                .iter()
                .map(|&slot| &others[slot as usize])
                .filter(|other| other.id != me.id && !other.id.is_drawing())
            {
                let offset = at - other.position;
                let gap =
                    between_axes(offset, (me.heading, own.half_axis_m), (other.heading, rod.half_axis_m));
                let depth_m = own.radius_m + rod.radius_m - gap.length();
                if depth_m > 0.0 && (depth_m, other.id) > deepest {
                    let apart = gap.normalize_or(if me.id < other.id { Vec3::Y } else { Vec3::NEG_Y });
                    (deepest, *shove) =
                        ((depth_m, other.id), apart * depth_m * rod.bulk / (own.bulk + rod.bulk));
                }
            }
        }
    }
    SEARCH.set(search);
}

/// The size of a solid body.
struct Rod {
    half_axis_m: f32,
    radius_m: f32,
    /// In proportion to its weight.
    bulk: f32,
}

impl Rod {
    fn of(species: &Species) -> Self {
        let length_m = species.body.length;
        let radius_m = 0.5 * species.swim.girth.unwrap_or(0.0) * length_m;
        Self { half_axis_m: 0.5 * length_m - radius_m, radius_m, bulk: length_m * length_m * length_m }
    }
}

/// The shortest way from the second axis to the first. Each is a direction and a half-length, and `offset` is
/// from the middle of the second to that of the first.
fn between_axes(offset: Vec3, (a, half_a): (Vec3, f32), (b, half_b): (Vec3, f32)) -> Vec3 {
    let (cos, along_a, along_b) = (a.dot(b), a.dot(offset), b.dot(offset));
    let on_a = ((cos * along_b - along_a) / (1.0 - cos * cos).max(1e-6)).clamp(-half_a, half_a);
    let on_b = (along_b + on_a * cos).clamp(-half_b, half_b);
    offset + a * (on_b * cos - along_a).clamp(-half_a, half_a) - b * on_b
}
