//! Draws what a show lays over the tank: the dimming, and the followed creature where it swims.

use exhibit_config::Bundle;
use glam::Vec3;
use models::Pose;
use protocol::Staging;
use render::{LitCreature, Scene};
use tank::CreatureId;

use super::captions::Page;
use super::close_up::CloseUp;
use super::pen::{INK, Pen};

/// A small creature is drawn about this long while it is lit.
const LIT_LENGTH_M: f32 = 0.18;

/// `poses` are those of the followed creature and its neighbours, in order of id.
pub(super) fn draw(
    bundle: &Bundle,
    close_up: &CloseUp,
    staging: &Staging,
    poses: &[(CreatureId, Pose)],
    page: &mut Page,
    scene: &mut Scene,
) {
    scene.veil.dim = staging.dim;
    let Some(followed) = &staging.followed else { return };
    let pose_of = |id| poses.binary_search_by_key(&id, |(id, _)| *id).ok().map(|found| poses[found].1);
    let Some(me) = pose_of(followed.creature) else { return };
    let Some(species) = bundle.species.get(me.species.index()) else { return };
    let neighbours: Vec<_> =
        followed.neighbours.iter().filter_map(|one| Some((one, pose_of(one.id)?))).collect();

    let beside_close_up = close_up.place.own_place_of(&bundle.wall, me.position);
    let hidden = beside_close_up.map_or(0.0, |at| ((1.45 - at.length()) / 0.2).clamp(0.0, 1.0));
    let lit = followed.lit * (1.0 - hidden * followed.close_up);
    let ring_m = followed.reach_m.min(2.6 * species.body.length).max(0.75 * species.body.length);
    (scene.veil.pool, scene.veil.pool_light) = (me.position.extend(ring_m), 0.7 * lit);
    let enlarged = 1.0 + lit * (LIT_LENGTH_M / species.body.length - 1.0).clamp(0.0, 2.0);
    scene.lit.push(LitCreature {
        pose: close_up.grid.pack(&me, false),
        enlarged,
        colour: Vec3::ONE.extend(lit),
        in_crowd: false,
    });

    let mut pen = Pen::facing(&mut scene.overlay, &bundle.wall, me.position, 1.0);
    let ring_on_glass_m = pen.units(ring_m);
    // A dark band keeps the ring visible among silver fish when the picture is not dimmed.
    pen.ring(
        0.88 * ring_on_glass_m,
        1.1 * ring_on_glass_m,
        INK.with_w(0.5 * lit * (1.0 - 2.0 * staging.dim).max(0.0)),
    );
    pen.ring(0.975 * ring_on_glass_m, ring_on_glass_m, Vec3::ONE.extend(0.9 * lit));
    if followed.close_up > 0.0 {
        if let Some(at) = beside_close_up {
            close_up.draw_beam(at, ring_on_glass_m, lit * followed.close_up, &mut scene.overlay);
        }
        close_up.draw(bundle, followed, (&me, &neighbours), scene);
        page.reserve_for_close_up(&close_up.place);
        super::legend::draw(&close_up.place, followed, page, &mut scene.overlay);
    }
}
