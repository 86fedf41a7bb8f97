//! The labels of animals that visitors have touched.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use exhibit_config::{Bundle, Topic, Wording};
use models::SpeciesId;
use protocol::{Caption, CaptionRole};
use tank::{CreatureId, Touched, World};

use crate::Director;

const SHOWN: Duration = Duration::from_secs(8);
/// With more labels than this, the oldest leaves early, once it has been up for long enough to read.
const USUAL_MOST: usize = 3;
const LEAST_SHOWN: Duration = Duration::from_secs(3);
const MAX_LABELS: usize = 5;

struct Label {
    creature: CreatureId,
    wordings: Vec<Wording>,
    since: Instant,
    until: Instant,
}

/// The oldest first.
#[derive(Default)]
pub(super) struct TouchLabels(VecDeque<Label>);

/// A species' name and a fact about it, in each of the wall's languages.
pub(super) fn label_of(species: &str, bundle: &Bundle) -> Vec<Wording> {
    let name = species.to_lowercase();
    bundle.wordings(&format!("label_{name}"), &format!("fact_{name}"))
}

impl TouchLabels {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn add(&mut self, creature: CreatureId, wordings: Vec<Wording>, now: Instant) {
        let fade = Duration::from_secs_f32(Caption::FADE_S);
        if let Some(label) = self.0.iter_mut().find(|label| label.creature == creature) {
            // One that has begun to fade would jump back.
            if now + fade < label.until {
                label.until = now + SHOWN;
            }
        } else if self.0.len() < MAX_LABELS {
            self.0.push_back(Label { creature, wordings, since: now, until: now + SHOWN });
            for label in self.0.iter_mut().rev().skip(USUAL_MOST) {
                label.until = label.until.min((label.since + LEAST_SHOWN).max(now + fade));
            }
        }
    }

    /// The newest comes first, so that it is not the one to give way where two meet.
    pub fn captions(&mut self, is_free: bool, now: Instant) -> impl Iterator<Item = Caption> {
        self.0.retain(|label| is_free && now < label.until);
        self.0.iter().rev().map(move |label| {
            let caption = Caption::new(CaptionRole::Label(label.creature), label.wordings.clone());
            caption.faded((now - label.since).as_secs_f32(), (label.until - label.since).as_secs_f32())
        })
    }
}

impl Director {
    /// The species that a touch can label. There are none if the exhibit has no labels.
    pub(in crate::director) fn species_with_labels(&self, world: &World) -> Vec<SpeciesId> {
        let bundle = &self.target.wanted;
        let has_label = |name: &str| {
            bundle.lettering.says.contains(&Topic::Labels)
                && label_of(name, bundle).iter().any(|wording| !wording.heading.is_empty())
        };
        let species = (0..).map(SpeciesId).zip(&world.species);
        species.filter(|(_, species)| has_label(&species.name)).map(|(id, _)| id).collect()
    }

    pub(in crate::director) fn label_touched(&mut self, touched: Touched, world: &World, now: Instant) {
        if let Some(species) = world.species.get(touched.species.index()) {
            self.commentary.touched.add(touched.creature, label_of(&species.name, &self.target.wanted), now);
        }
    }
}
