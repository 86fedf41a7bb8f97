//! Drawings' creatures: adding them, taking them out, and leading each through its entrance.

use glam::Vec3;

use super::Slab;
use crate::creature::Kind;
use crate::{Creature, CreatureId, Entrance, Gait, Input, Phase, VisibleState, populate};

impl Slab {
    /// Makes the creatures match the world's drawings, once the world has had an input. `new` holds this tick's
    /// newcomers, to which only the slab that `adds_newcomers` adds.
    pub(super) fn follow_drawings(&mut self, input: &Input, new: &mut Vec<Creature>, adds_newcomers: bool) {
        let added = match input {
            Input::AddDrawing(drawing) => Some(CreatureId::of_drawing(drawing.slot)),
            Input::RemoveDrawing(_) => None,
            Input::Redefine(_, species) if species.is_vacant() => None,
            _ => return,
        };
        let world = &self.world;
        let has_left = |seen: &VisibleState| {
            seen.id.is_drawing() && (Some(seen.id) == added || world.drawing(seen.id).is_none())
        };
        new.retain(|one| !has_left(&one.seen));
        self.by_kind.iter_mut().for_each(|arrays| arrays.take_out(has_left, drop));
        if let Some(drawing) = added.filter(|_| adds_newcomers).and_then(|id| world.drawing(id)) {
            let (species, id) = (drawing.entered_as.species, drawing.id());
            let anywhere = || (populate::anywhere(world, &world.species[species.index()], id), Vec3::X);
            let (position, heading) = drawing.entering(world, 0.0).unwrap_or_else(anywhere);
            new.push(Creature::new(world, species, id, position, heading));
        }
    }

    /// Puts each drawing that is entering where its entrance has it, in place of where it has just swum.
    pub(super) fn lead_entrances(&mut self) {
        for index in 0..self.world.drawings.len() {
            let (world, drawing) = (&self.world, &self.world.drawings[index]);
            if !drawing.is_entering {
                continue;
            }
            let (age_s, tick_s) = (drawing.age_s(world), world.tick_seconds());
            let arrays = &mut self.by_kind[Kind::of(drawing.entered_as.species, Phase::Alive).index()];
            if let Some(slot) = arrays.seen.iter().position(|seen| seen.id == drawing.id())
                && let Some((position, heading)) = drawing.entering(world, age_s)
                && let Some((next, _)) = drawing.entering(world, age_s + tick_s)
            {
                let speed = world.offset(position, next).dot(heading).max(0.0) / tick_s;
                arrays.seen[slot] = VisibleState { position, heading, speed, ..arrays.seen[slot] };
                arrays.gaits[slot] = Gait { stroke: arrays.gaits[slot].stroke, ..Gait::default() };
            }
            self.world.drawings[index].is_entering = age_s < Entrance::OVER_S;
        }
    }
}
