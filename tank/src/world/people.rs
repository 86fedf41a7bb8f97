//! The people at the glass. Only inputs move them.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::World;

/// Someone at the glass, or a hand or a finger, as creatures sense it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Person {
    /// The point just inside the water that shows where they are.
    pub at: Vec3,
    /// How fast they have lately moved, in metres a second.
    pub speed: f32,
    /// From 1, down to 0 as they fade away. It scales how far and how strongly they are felt.
    pub presence: f32,
}

impl World {
    /// The person with this number, if there is one.
    pub fn person(&self, number: u8) -> Option<&Person> {
        self.people.iter().find(|(other, _)| *other == number).map(|(_, person)| person)
    }

    pub(crate) fn set_person(&mut self, number: u8, person: Option<Person>) {
        let person = person.map(|person| Person { at: self.in_water(person.at), ..person });
        match (self.people.binary_search_by_key(&number, |(other, _)| *other), person) {
            (Ok(slot), Some(person)) => self.people[slot].1 = person,
            (Ok(slot), None) => drop(self.people.remove(slot)),
            (Err(slot), Some(person)) => self.people.insert(slot, (number, person)),
            (Err(_), None) => {}
        }
    }
}
