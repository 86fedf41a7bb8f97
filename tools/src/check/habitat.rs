//! What `check` says of an exhibit's habitat and scenery.

use std::fmt;

use exhibit_config::Bundle;
use models::{Medium, Obstacle, SceneryTags};
use serde::Serialize;

/// The habitat, and the obstacles that it and the exhibit put in the tank.
#[derive(Serialize)]
pub(super) struct HabitatDescription {
    name: Option<String>,
    /// How many times as large as in its file the scenery is.
    scale: f32,
    obstacles: usize,
    /// Each tag, and how many of those obstacles have it.
    tags: Vec<(String, usize)>,
    /// The species that live on the floor, if there is none.
    without_a_floor: Vec<String>,
}

pub(super) fn describe(bundle: &Bundle) -> HabitatDescription {
    let reaches_in = |obstacle: &&Obstacle| obstacle.shape.bounds().overlap(&bundle.tank).is_some();
    let (habitat, in_tank) = (&bundle.habitat, bundle.scenery.iter().filter(reaches_in));
    let tagged = |name: &String| {
        let tag = SceneryTags::named([name], &bundle.scenery_tags);
        (name.clone(), in_tank.clone().filter(|obstacle| obstacle.tags.intersects(tag)).count())
    };
    let walkers = bundle.species.iter().filter(|species| species.swim.medium == Medium::Floor);
    HabitatDescription {
        name: Some(habitat.name.clone()).filter(|name| !name.is_empty()),
        scale: habitat.scale,
        obstacles: in_tank.clone().count(),
        tags: bundle.scenery_tags.iter().map(tagged).collect(),
        without_a_floor: walkers.filter(|_| habitat.floor.is_none()).map(|one| one.name.clone()).collect(),
    }
}

impl fmt::Display for HabitatDescription {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = &self.name {
            let scale = format!(", at {:.2} times its size", self.scale);
            writeln!(f, "Habitat    {name}{}", if self.scale == 1.0 { "" } else { &scale })?;
        }
        if self.obstacles > 0 {
            let tags: Vec<String> = self.tags.iter().map(|(name, count)| format!("{count} {name}")).collect();
            let tags = if tags.is_empty() { String::new() } else { format!("; tagged: {}", tags.join(", ")) };
            writeln!(f, "Scenery    obstacles in the tank: {}{tags}", self.obstacles)?;
        }
        let warn =
            |name| writeln!(f, "Warning    the {name} lives on the floor, and this habitat shows none");
        self.without_a_floor.iter().try_for_each(warn)
    }
}
