//! A species that takes its behaviour from another.

use crate::{Species, names};

impl Species {
    /// Carries out its `behaves_like`, if it has one, which names one of `others`. Each key that it leaves at
    /// its default is taken from the other, resized to its own length.
    pub fn apply_likeness(&mut self, others: &[Self]) -> Result<(), String> {
        fn fill<T: PartialEq + Default>(own: &mut T, other: T) {
            if *own == T::default() {
                *own = other;
            }
        }
        let Some(name) = self.behaves_like.take() else { return Ok(()) };
        let found = names::find("built-in species", &name, others.iter().map(|other| other.name.as_str()))?;
        let mut other = Self { resize: Some(self.body.length), ..others[found].clone() };
        other.apply_resize();
        let Self {
            name: _,
            resize: _,
            behaves_like: _,
            body: _,
            passes_for: _,
            tags,
            swim,
            eyes,
            reaction_time,
            life,
            diet,
            shelters_in,
            traits,
            goals,
        } = other;
        fill(&mut self.tags, tags);
        fill(&mut self.swim, swim);
        fill(&mut self.eyes, eyes);
        fill(&mut self.reaction_time, reaction_time);
        fill(&mut self.life, life);
        fill(&mut self.diet, diet);
        fill(&mut self.shelters_in, shelters_in);
        fill(&mut self.traits, traits);
        fill(&mut self.goals, goals);
        Ok(())
    }
}
