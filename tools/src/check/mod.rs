//! `check`: a sound exhibit described in plain words. Loading it has already reported any faults.

mod gallery;
mod habitat;
mod shows;
mod view;

use std::fmt;

use exhibit_config::{Addresses, Bundle, FlatWall, Gallery, PresetDials, Speaker};
use glam::{Vec2, Vec3};
use models::body::ModelReport;
use serde::Serialize;

/// What `check` prints about an exhibit.
#[derive(Serialize)]
pub struct Description {
    name: String,
    tank_m: Vec3,
    /// How much of the tank's depth is in front of the glass, round the room.
    around_m: f32,
    wraps: bool,
    wall_m: Vec2,
    ticks_per_second: u32,
    addresses: Addresses,
    population: usize,
    species: Vec<(String, u32)>,
    nodes: Vec<(String, Vec<String>)>,
    habitat: habitat::HabitatDescription,
    sand_in_view: bool,
    surface_in_view: bool,
    /// The share of the tank's water that shows in some panel.
    water_in_view: f32,
    /// Panels that show none of the water in which fish swim.
    panels_without_fish: Vec<String>,
    /// Panels that no fish can swim up to and species that do not suit the exhibit, with what to change.
    warnings: Vec<String>,
    /// Each day from Monday, and its opening hours.
    hours: [(&'static str, String); 7],
    /// Of animals and of scenery.
    models: Vec<ModelReport>,
    presets: Vec<PresetDescription>,
    shows: Vec<shows::ShowDescription>,
    gallery: Gallery,
    speakers: Vec<Speaker>,
}

/// A supplied preset, and the species that it turns.
#[derive(Serialize)]
struct PresetDescription {
    name: String,
    species: String,
    /// The dials that it would turn, if the species had them.
    missing_dials: Vec<String>,
}

pub fn describe(bundle: &Bundle) -> Description {
    Description {
        name: bundle.name.clone(),
        tank_m: bundle.tank.size(),
        around_m: bundle.tank.max.z,
        wraps: bundle.wraps,
        wall_m: FlatWall::of(&bundle.wall).size,
        ticks_per_second: bundle.ticks_per_second,
        addresses: bundle.addresses,
        population: bundle.creature_count(),
        species: bundle
            .population
            .iter()
            .map(|stock| (bundle.species[stock.species.index()].name.clone(), stock.count))
            .collect(),
        nodes: (bundle.node_ids().zip(&bundle.nodes))
            .map(|(id, node)| {
                (node.name.clone(), bundle.panels_of(id).map(|panel| panel.name.clone()).collect())
            })
            .collect(),
        habitat: habitat::describe(bundle),
        sand_in_view: bundle.habitat.floor.is_some() && view::shows_level(bundle, 0.0),
        surface_in_view: view::shows_level(bundle, bundle.tank.max.y),
        water_in_view: view::share_of_water_shown(bundle),
        panels_without_fish: view::panels_without_fish(bundle),
        warnings: view::out_of_reach(bundle)
            .into_iter()
            .chain(bundle.species.iter().flat_map(|species| bundle.misfits_of(species)))
            .chain(bundle.visitors.misspelt_labels(&bundle.species))
            .collect(),
        hours: bundle.hours.week(),
        models: model_reports(bundle),
        presets: describe_presets(bundle),
        shows: shows::describe(bundle),
        gallery: bundle.gallery.clone(),
        speakers: bundle.sound.speakers.clone(),
    }
}

/// In order of file.
fn model_reports(bundle: &Bundle) -> Vec<ModelReport> {
    let models = bundle.assets.values().filter_map(|asset| asset.model.as_ref());
    let mut reports: Vec<_> = models.map(|model| model.report.clone()).collect();
    reports.sort_by(|a, b| a.file.cmp(&b.file));
    reports
}

/// What was made of a model, and then a line for each thing that was left out.
pub(crate) fn model_lines(report: &ModelReport) -> String {
    let left_out = report.left_out.iter().map(|what| format!("Left out   of {}: {what}\n", report.file));
    format!("Model      {report}\n") + &left_out.collect::<String>()
}

fn describe_presets(bundle: &Bundle) -> Vec<PresetDescription> {
    let mut described = Vec::new();
    for preset in &bundle.presets {
        if let Some(PresetDials { species, missing, .. }) = preset.dials(bundle) {
            described.push(PresetDescription { name: preset.name.clone(), species, missing_dials: missing });
        }
    }
    described
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tank, wall) = (self.tank_m, self.wall_m);
        let panels: usize = self.nodes.iter().map(|(_, panels)| panels.len()).sum();
        let species: Vec<String> =
            self.species.iter().map(|(name, count)| format!("{count} {name}")).collect();
        let seen = |in_view| if in_view { "in view" } else { "out of view" };
        writeln!(f, "{} has no faults.", self.name)?;
        writeln!(f, "Wall       {:.2} m wide, {:.2} m high; panels: {panels}", wall.x, wall.y)?;
        let depth_m = ((tank.z - self.around_m) * 1e4).round() / 1e4;
        write!(f, "Tank       {} m wide, {} m high, {depth_m} m deep", tank.x, tank.y)?;
        if self.around_m > 0.0 {
            write!(f, ", and {} m forward round the room", self.around_m)?;
        }
        let ends = if self.wraps { ", with its ends joined" } else { "" };
        writeln!(f, "{ends}; {} ticks a second", self.ticks_per_second)?;
        writeln!(
            f,
            "Creatures  {}",
            if species.is_empty() { "none".to_owned() } else { species.join(", ") }
        )?;
        write!(f, "{}", self.habitat)?;
        self.models.iter().try_for_each(|report| f.write_str(&model_lines(report)))?;
        writeln!(f, "Ports      {} for nodes, {} for staff", self.addresses.listen, self.addresses.web)?;
        for (name, panels) in &self.nodes {
            let work = if panels.is_empty() {
                "only simulates".to_owned()
            } else {
                format!("draws {}", panels.join(", "))
            };
            writeln!(f, "Node       {name} {work}")?;
        }
        for Speaker { node, device, channel, at, .. } in &self.speakers {
            writeln!(f, "Speaker    at {at}, on channel {channel} of {node}'s {device}")?;
        }
        for (n, (day, hours)) in self.hours.iter().enumerate() {
            writeln!(f, "{:<11}{day:<10} {hours}", if n == 0 { "Hours" } else { "" })?;
        }
        gallery::describe(&self.gallery, f)?;
        for PresetDescription { name, species, missing_dials } in &self.presets {
            write!(f, "Preset     {name}, for the {species}")?;
            if !missing_dials.is_empty() {
                write!(f, ", which lacks these of its dials: {}", missing_dials.join(", "))?;
            }
            writeln!(f)?;
        }
        self.shows.iter().try_for_each(|show| writeln!(f, "Show       {show}"))?;
        writeln!(f, "Sand       {}\nSurface    {}", seen(self.sand_in_view), seen(self.surface_in_view))?;
        write!(f, "Fish       {:.0}% of the water that they swim in is in view", 100.0 * self.water_in_view)?;
        if !self.panels_without_fish.is_empty() {
            write!(f, "; no fish can show in {}", self.panels_without_fish.join(", "))?;
        }
        self.warnings.iter().try_for_each(|warning| write!(f, "\nWarning    {warning}"))
    }
}
