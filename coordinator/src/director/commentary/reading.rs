//! What the wall's words need to know of the whole tank. It is read from a checkpoint, away from the main loop.

use std::collections::BTreeMap;
use std::sync::Arc;

use exhibit_config::{Bundle, TextArea};
use glam::Vec3;
use models::SpeciesId;
use tank::measures::{Formation, SchoolOrder};
use tank::{CreatureId, Phase, Tick, VisibleState};

use crate::Checkpoint;

/// An animal can be labelled if it shows at least this long, as a share of its window's height.
const LEAST_LENGTH: f32 = 0.025;
/// It should also be likely to stay in view for this long.
const STAYS_S: f32 = 5.0;
/// A mill is worth a remark if it has this share of its species.
const MILL_SHARE: f32 = 0.25;
/// A fish is swimming with a visitor's if it is within the range of that one's eyes, and the cosine of the angle
/// between their headings is over this.
const ALONGSIDE_COS: f32 = 0.7;

/// A checkpoint that the director would like read.
pub struct ReadingRequest {
    pub(super) checkpoint: Arc<Checkpoint>,
    pub(super) bundle: Arc<Bundle>,
}

/// What was read.
#[derive(Debug)]
pub struct TankReading {
    pub(super) tick: Tick,
    /// What the visitors' school is doing, as their touchscreen also says.
    pub(super) formation: Option<Formation>,
    pub(super) has_mill_in_view: bool,
    /// By the name of each species, the animal that a label could best follow.
    pub(super) best_seen: BTreeMap<String, CreatureId>,
    /// By station, how many of its own kind are swimming with the visitor's creature.
    pub(super) company: BTreeMap<u8, usize>,
}

/// Whether a point in the water shows where the wall's words are.
pub(super) fn is_in_view(areas: &[TextArea], point: Vec3) -> bool {
    areas.iter().any(|area| area.showing(point).is_some())
}

impl ReadingRequest {
    /// This takes longer than a tick.
    pub fn read(self) -> TankReading {
        let (state, areas) = (&self.checkpoint.state, self.bundle.wall.text_areas());
        let world = &state.world;
        let living = || {
            state
                .creatures
                .iter()
                .map(|one| &one.seen)
                .filter(|seen| seen.phase() == Phase::Alive && !seen.id.is_drawing())
        };

        let school =
            self.bundle.visitors.school.iter().flat_map(|name| SpeciesId::named(name, &world.species));
        let order = school.map(|school| SchoolOrder::in_state(state, school)).next();
        let has_mill_in_view = order.iter().any(|order| {
            let large =
                order.groups.iter().filter(|group| group.count as f32 >= MILL_SHARE * order.living as f32);
            large
                .filter(|group| group.formation == Formation::Mill)
                .any(|mill| is_in_view(&areas, mill.centre))
        });

        let mut best: Vec<Option<(f32, CreatureId)>> = vec![None; world.species.len()];
        for seen in living().filter(|seen| world.pilot_of(seen.id).is_none()) {
            let (length_m, best) =
                (world.species[seen.species.index()].body.length, &mut best[seen.species.index()]);
            for length in areas.iter().filter_map(|area| length_shown(area, seen, length_m)) {
                if best.is_none_or(|(longest, _)| length > longest) {
                    *best = Some((length, seen.id));
                }
            }
        }
        let best_seen = world.species.iter().zip(best);
        let best_seen = best_seen.filter_map(|(species, best)| Some((species.name.to_lowercase(), best?.1)));

        let company = world.pilots.iter().filter_map(|pilot| {
            let own = living().find(|seen| Some(seen.id) == pilot.creature)?;
            let range_m = world.species[own.species.index()].eyes.range;
            let kin = living().filter(|seen| seen.species == own.species && seen.id != own.id);
            let near = kin.filter(|seen| world.offset(own.position, seen.position).length() < range_m);
            Some((pilot.station, near.filter(|seen| seen.heading.dot(own.heading) > ALONGSIDE_COS).count()))
        });
        TankReading {
            tick: world.tick,
            formation: order.map(|order| order.emerging),
            has_mill_in_view,
            best_seen: best_seen.collect(),
            company: company.collect(),
        }
    }
}

/// How long an animal looks in an area, as a share of the window's height, if it would suit a label there.
fn length_shown(area: &TextArea, seen: &VisibleState, length_m: f32) -> Option<f32> {
    let (window, height_m) = (&area.window, area.window.size().y);
    let later = seen.position
        + (seen.heading * seen.speed * STAYS_S).with_y(0.0).clamp_length_max(0.3 * area.size().x);
    let is_well_inside = |point| area.showing(point).is_some_and(|(_, inside_m)| inside_m > 0.05 * height_m);
    let length = length_m * window.eye.z / (window.eye.z - window.to_own(seen.position).z) / height_m;
    (length > LEAST_LENGTH && is_well_inside(seen.position) && is_well_inside(later)).then_some(length)
}
