//! Makes the tank's drawings match those that are kept. Each is given a slot, its picture goes to the nodes, and
//! once every panel can show that, it swims in.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use exhibit_config::Bundle;
use glam::Vec2;
use models::{DRAWING_SLOTS, SpeciesId};
use tank::{CreatureId, Entrance, Input, NewDrawing, World};

use super::{Clock, Director};
use crate::Coordinator;

/// How often the drawings are looked over when none has changed, for those that expire and for changes of species.
const REVIEW_EVERY: Duration = Duration::from_secs(1);
/// Each costs a slab a look through all its creatures, so a restored backup's enter a few at a time.
const MAX_INPUTS_AT_ONCE: usize = 16;
/// As shares of the wall's height: how far behind the glass a drawing pauses, and the heights at which it may.
const PAUSE_DEPTH: f32 = 0.2;
const PAUSE_HEIGHTS: [f32; 2] = [0.42, 0.77];

/// Which slot each approved drawing has, and which have yet to make their entrance.
#[derive(Default)]
pub(super) struct DrawingsInTank {
    /// Whether the tank may differ from the drawings that are kept.
    pub is_stale: bool,
    review_at: Option<Instant>,
    /// By number.
    slots: BTreeMap<u64, u16>,
    last_slot: u16,
    /// Those that are new. Any other that is missing from the tank is put back quietly.
    to_welcome: BTreeSet<u64>,
    /// Where on the glass drawings are pausing, and until when.
    pauses: Vec<(Vec2, Instant)>,
}

impl DrawingsInTank {
    pub fn welcome(&mut self, number: u64) {
        self.to_welcome.insert(number);
    }

    pub fn is_swimming(&self, number: u64, world: &World) -> bool {
        let in_its_slot =
            self.slots.get(&number).and_then(|&slot| world.drawing(CreatureId::of_drawing(slot)));
        in_its_slot.is_some_and(|drawing| drawing.entered_as.number == number)
    }

    /// Leaves a slot to each of `wanted` and no other: the one that it has in the tank, or else the next that is free.
    fn assign_slots(&mut self, wanted: &BTreeMap<u64, SpeciesId>, world: &World) {
        let is_in_tank = |slot: u16| world.drawing(CreatureId::of_drawing(slot)).is_some();
        self.slots.retain(|_, slot| !is_in_tank(*slot));
        self.slots.extend(world.drawings.iter().map(|it| (it.entered_as.number, it.entered_as.slot)));
        self.slots.retain(|number, _| wanted.contains_key(number));
        for &number in wanted.keys() {
            if !self.slots.contains_key(&number) {
                let mut in_turn =
                    (self.last_slot..).take(DRAWING_SLOTS.into()).map(|n| n % DRAWING_SLOTS + 1);
                let is_free =
                    |slot: &u16| !is_in_tank(*slot) && !self.slots.values().any(|other| other == slot);
                let Some(slot) = in_turn.find(is_free) else { return };
                self.slots.insert(number, slot);
                self.last_slot = slot;
            }
        }
    }

    /// A place beside a station at which no other drawing is pausing, if there is one, and the way there. It
    /// comes from the right, so that it faces as it did on the sheet and any writing on it can be read.
    fn entrance(&mut self, bundle: &Bundle, station: &str, now: Instant) -> Entrance {
        let (glass, length_m) = (&bundle.wall.glass, bundle.entrance_length_m());
        let index = bundle.stations.iter().position(|other| other.name == station);
        let x = index.map_or(glass.at_shares(Vec2::splat(0.5)).x, |index| bundle.stations[index].at.x);
        let window = glass.window_at(x);
        let room_m = (0.5 * window.size().x - 0.6 * length_m).max(0.0);
        let middle = window.low.midpoint(window.high).x;
        let place = |(lengths, height): (f32, f32)| {
            let x = (x + lengths * length_m).clamp(middle - room_m, middle + room_m);
            Vec2::new(x, window.low.y + height * window.size().y)
        };
        let places =
            [0.0, 1.2, -1.2].into_iter().flat_map(|lengths| PAUSE_HEIGHTS.map(|height| (lengths, height)));
        self.pauses.retain(|(_, until)| now < *until);
        let in_the_way =
            |at: &Vec2| self.pauses.iter().filter(|(other, _)| other.distance(*at) < 0.8 * length_m).count();
        let at = places.map(place).min_by_key(in_the_way).expect("there are six places");
        self.pauses.push((at, now + Duration::from_secs_f32(Entrance::OVER_S)));
        let to = window.behind(at, -PAUSE_DEPTH * glass.least_height_m());
        Entrance { station: index.unwrap_or(0) as u8, from: to + window.right * 1.3 * length_m, to }
    }
}

impl Director {
    /// Erases old drawings and, if the tank is `ticking`, adds and takes out their creatures. An erased drawing's
    /// picture leaves the panels at once, whether or not it is.
    pub(super) fn run_drawings(&mut self, coordinator: &mut Coordinator, ticking: bool, clock: &Clock) {
        let in_tank = &mut self.drawings.in_tank;
        if !in_tank.is_stale && in_tank.review_at.is_some_and(|at| clock.now < at) {
            return;
        }
        in_tank.review_at = Some(clock.now + REVIEW_EVERY);
        self.erase_old_drawings(clock);

        let (kept, in_tank) = (&self.drawings.kept, &mut self.drawings.in_tank);
        let world = coordinator.world();
        let species: BTreeMap<&str, SpeciesId> =
            world.species.iter().map(|it| &*it.name).zip((0..).map(SpeciesId)).collect();
        let approved = kept.iter().filter(|(_, drawing)| drawing.approved && self.exhibit.drawings.enabled);
        let wanted: BTreeMap<u64, SpeciesId> = approved
            .filter_map(|(number, drawing)| Some((*number, *species.get(&*drawing.species)?)))
            .collect();
        in_tank.assign_slots(&wanted, world);
        in_tank.to_welcome.retain(|number| kept.contains_key(number));
        let picture =
            |(number, slot): (&u64, &u16)| (*slot, (kept[number].cut_out, kept[number].png.clone()));
        coordinator.set_cut_outs(in_tank.slots.iter().map(picture).collect());
        in_tank.is_stale = false;
        if !ticking {
            return;
        }

        let world = coordinator.world();
        let unwanted = world
            .drawings
            .iter()
            .filter(|it| wanted.get(&it.entered_as.number) != Some(&it.entered_as.species));
        let mut inputs: Vec<Input> =
            unwanted.map(|it| Input::RemoveDrawing(it.entered_as.slot)).take(MAX_INPUTS_AT_ONCE).collect();
        let missing: Vec<u64> =
            wanted.keys().rev().copied().filter(|&it| !in_tank.is_swimming(it, world)).collect();
        in_tank.is_stale = !(inputs.is_empty() && missing.is_empty());
        for number in missing {
            let slot = in_tank.slots.get(&number).copied().filter(|&slot| coordinator.shows_cut_out(slot));
            if let Some(slot) = slot.filter(|_| inputs.len() < MAX_INPUTS_AT_ONCE) {
                let (drawing, is_new) = (&kept[&number], in_tank.to_welcome.remove(&number));
                let entrance =
                    is_new.then(|| in_tank.entrance(&self.target.wanted, &drawing.station, clock.now));
                let new =
                    NewDrawing { number, slot, species: wanted[&number], nature: drawing.nature, entrance };
                inputs.push(Input::AddDrawing(new.into()));
            }
        }
        // If they are refused, they are still missing at the next update.
        coordinator.submit(inputs, clock.now);
    }
}
