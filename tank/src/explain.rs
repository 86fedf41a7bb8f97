//! What one creature wanted in the last tick and why, and what visitors' creatures saw.

use std::sync::{Mutex, MutexGuard};

use glam::Vec3;

use crate::{CreatureId, Sighting};

#[derive(Clone, Debug)]
pub struct Explanation {
    /// The creature as it was when it decided.
    pub creature: Sighting,
    /// The place of its goal in its species' list.
    pub goal: usize,
    /// For each rule that had a say, its place in the goal and its weighted direction.
    pub urges: Vec<(usize, Vec3)>,
}

#[derive(Clone, Debug)]
pub struct Outlook {
    pub creature: Sighting,
    pub glimpses: Vec<Glimpse>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glimpse {
    pub other: Sighting,
    /// Whether it counts for one of the rules that would steer, were there no visitor.
    pub attended: bool,
}

#[derive(Default)]
pub(crate) struct Explaining {
    pub creature: Option<CreatureId>,
    note: Mutex<Option<Explanation>>,
    outlooks: Mutex<Vec<Outlook>>,
}

impl Explaining {
    fn note(&self) -> MutexGuard<'_, Option<Explanation>> {
        self.note.lock().expect("nothing panics with the lock held")
    }

    pub fn outlooks(&self) -> MutexGuard<'_, Vec<Outlook>> {
        self.outlooks.lock().expect("nothing panics with the lock held")
    }

    pub fn looked_out(&self, outlook: Outlook) {
        self.outlooks().push(outlook);
    }

    pub fn forget(&self) {
        self.outlooks().clear();
        *self.note() = None;
    }

    pub fn noted(&self) -> Option<Explanation> {
        self.note().clone()
    }

    pub fn chose(&self, creature: Sighting, goal: usize) {
        *self.note() = Some(Explanation { creature, goal, urges: Vec::new() });
    }

    pub fn urged(&self, rule: usize, toward: Vec3) {
        self.note().iter_mut().for_each(|note| note.urges.push((rule, toward)));
    }
}
