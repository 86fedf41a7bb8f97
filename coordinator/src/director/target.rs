//! The tank that the exhibit, the staff's species and settings, and the visitors' designs add up to.

use std::sync::{Arc, OnceLock};

use exhibit_config::{Bundle, MAX_CREATURES, Start, Stock, TextArea};
use models::{MAX_SPECIES, SpeciesId};

use super::capacity::Demand;
use super::settings::{Unapplied, set_count};
use super::{Director, UserData};
use crate::designs::ReleasedDesign;

/// How far behind the glass a design's school enters, in metres.
const ENTRANCE_Z: f32 = -0.45;

/// What the tank should be. It is worked out anew after each change, and is never edited.
pub(super) struct Target {
    /// The exhibit, with the species that staff have added and without those that they have removed.
    pub normal: Arc<Bundle>,
    /// `normal` with the settings and the visitors' designs.
    pub wanted: Arc<Bundle>,
    /// The parts of the glass in which words can stand.
    pub text_areas: Vec<TextArea>,
    /// Added species that the limit on species keeps out of the tank.
    pub species_without_room: Vec<String>,
    /// The numbers of the designs that are in `wanted`.
    pub swimming_designs: Vec<u64>,
    /// Settings that have no effect just now, such as the sliders of a removed species.
    pub unapplied: Vec<Unapplied>,
    demand: OnceLock<Arc<Demand>>,
}

impl Target {
    pub fn new(exhibit: &Bundle, user_data: &UserData) -> Self {
        let (mut normal, mut species_without_room) = (exhibit.clone(), Vec::new());
        for name in &user_data.settings.removed {
            if let Ok(id) = SpeciesId::named(name, &normal.species) {
                remove_species(&mut normal, id);
            }
        }
        for (name, upload) in &user_data.uploads {
            let Some(loaded) = &upload.loaded else { continue };
            let id = if let Ok(id) = SpeciesId::named(name, &normal.species) {
                normal.species[id.index()] = loaded.species.clone();
                id
            } else if normal.species.len() < MAX_SPECIES {
                normal.species.push(loaded.species.clone());
                SpeciesId(normal.species.len() as u8 - 1)
            } else {
                species_without_room.push(name.clone());
                continue;
            };
            Arc::make_mut(&mut normal.assets).extend(loaded.assets.clone());
            set_count(&mut normal, id, upload.count);
        }
        Self::over(Arc::new(normal), species_without_room, user_data)
    }

    /// Lays the settings and the newest designs over `normal`.
    fn over(normal: Arc<Bundle>, species_without_room: Vec<String>, user_data: &UserData) -> Self {
        let mut wanted = (*normal).clone();
        let unapplied = user_data.settings.apply(&mut wanted);
        let left_out = user_data.designs.len().saturating_sub(room_for_designs(&normal));
        let mut swimming_designs = Vec::new();
        for (&number, released) in user_data.designs.iter().skip(left_out) {
            if add_design(&mut wanted, number, released).is_ok() {
                swimming_designs.push(number);
            }
        }
        let text_areas = wanted.wall.text_areas();
        Self {
            normal,
            wanted: Arc::new(wanted),
            text_areas,
            species_without_room,
            swimming_designs,
            unapplied,
            demand: OnceLock::new(),
        }
    }

    /// What `wanted` asks of the rack.
    pub fn demand(&self) -> &Arc<Demand> {
        self.demand.get_or_init(|| Demand::of(&self.wanted).into())
    }

    /// Whether this is `old` without any of the staff's counts and dials. That is never refused, even if they
    /// had made the tank lighter.
    fn is_back_to_normal_from(&self, old: &Self) -> bool {
        let (normal, wanted) = (&self.normal, &self.wanted);
        Arc::ptr_eq(normal, &old.normal)
            && wanted.population.starts_with(&normal.population)
            && wanted.species.strip_prefix(&normal.species[..])
                == old.wanted.species.get(normal.species.len()..)
    }
}

/// How many designs can swim beside the species of `normal`.
pub(super) fn room_for_designs(normal: &Bundle) -> usize {
    (normal.visitors.designs as usize).min(MAX_SPECIES - normal.species.len())
}

fn remove_species(bundle: &mut Bundle, removed: SpeciesId) {
    bundle.species.remove(removed.index());
    bundle.population.retain(|stock| stock.species != removed);
    for stock in bundle.population.iter_mut().filter(|stock| stock.species > removed) {
        stock.species.0 -= 1;
    }
}

/// Adds a design as a species whose school enters at its maker's station.
fn add_design(bundle: &mut Bundle, number: u64, released: &ReleasedDesign) -> Result<(), String> {
    bundle.species.push(released.design.species(number)?);
    let glass = &bundle.wall.glass;
    let station = bundle.stations.iter().find(|station| station.name == released.station);
    let on_glass = station.map_or(glass.at_shares(glam::Vec2::splat(0.5)), |station| station.at);
    bundle.population.push(Stock {
        species: SpeciesId(bundle.species.len() as u8 - 1),
        count: bundle.visitors.school_size,
        start: Start::Schools,
        at: Some(glass.behind(on_glass, ENTRANCE_Z)),
    });
    Ok(())
}

impl Director {
    /// The target if `user_data` took the place of the director's own. It shares `normal` with the present
    /// target if it can, since a new one has to be sent to every node.
    pub(super) fn target_with(&self, user_data: &UserData) -> Target {
        if user_data.settings.removed == self.user_data.settings.removed
            && user_data.uploads == self.user_data.uploads
        {
            Target::over(self.target.normal.clone(), self.target.species_without_room.clone(), user_data)
        } else {
            Target::new(&self.exhibit, user_data)
        }
    }

    /// Whether the tank may go from the present target to `new`. Every change is checked here, but a
    /// start-up is not.
    pub(super) fn check_target(&self, new: &Target) -> Result<(), String> {
        if new.species_without_room.len() > self.target.species_without_room.len() {
            return Err(format!(
                "the tank has a limit of {MAX_SPECIES} species, which would leave no room for {}",
                new.species_without_room.join(", ")
            ));
        }
        if new.normal.creature_count() > MAX_CREATURES {
            return Err(format!("that would pass the limit of {MAX_CREATURES} creatures"));
        }
        if new.is_back_to_normal_from(&self.target) {
            return Ok(());
        }
        self.capacity.check(self.target.demand(), new.demand(), &self.usual_demand)
    }

    pub(super) fn set_target(&mut self, target: Target) {
        self.lift_limit_if_it_fits(&target);
        let old = std::mem::replace(&mut self.target, target);
        let Target { normal, wanted, .. } = &self.target;
        if !Arc::ptr_eq(&old.normal, normal) {
            self.bundle_stale = true;
            let has_left = |name: &str| SpeciesId::named(name, &normal.species).is_err();
            self.former_species.extend(old.normal.species.iter().filter(|old| has_left(&old.name)).cloned());
            self.former_species.drain(..self.former_species.len().saturating_sub(MAX_SPECIES));
        }
        self.timed_changes.sent.retain(|name, _| SpeciesId::named(name, &wanted.species).is_ok());
        self.bundle_stale |= wanted.wall != old.wanted.wall;
        self.tank_stale = true;
        self.refit_show();
        self.revision += 1;
    }
}
