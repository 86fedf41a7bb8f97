//! From an exhibit's file, and the species files that it names, to a [`Bundle`].

use std::path::{Path, PathBuf};

use glam::Vec3;
use models::{Bounds, Faults, Ground, KeyPath, SpeciesId, Surround, names};

use crate::file::ExhibitFile;
use crate::habitat::Surroundings;
use crate::species_list::{self, SpeciesList, TrialSpecies};
use crate::yaml::{YamlSource, read_yaml};
use crate::{
    AssetFiles, BUILT_IN_EXHIBITS, Bundle, LoadError, addresses, gallery, hours, pad_mapping, presets, rack,
    room, stations, visitors, wall,
};

/// Loads a file, a folder that holds `exhibit.yaml`, or a built-in exhibit. `None` is the default.
pub fn load(exhibit: Option<&Path>) -> Result<Bundle, LoadError> {
    let (name, text, folder) = find(exhibit)?;
    load_text(&name, &text, &folder)
}

/// Loads an exhibit with one more species, given by its file or a built-in name. It replaces any of
/// the same name, and the tank has `count` of it. With no `exhibit`, the default is used, and it may
/// also name the species of the exhibit that it belongs to.
pub fn load_with_trial_species(
    exhibit: Option<&Path>,
    trial: &Path,
    count: u32,
) -> Result<(Bundle, SpeciesId), LoadError> {
    let (name, text, folder) = find(exhibit)?;
    let also_known = if exhibit.is_none() { species_list::species_of_own_exhibit(trial) } else { Vec::new() };
    let (bundle, trial) =
        build(&name, &text, &folder, Some(&TrialSpecies { file: trial, count, also_known }))?;
    Ok((bundle, trial.expect("a species that loads is in the list")))
}

/// Loads an exhibit whose faults are reported under `name` and whose paths start from `folder`.
pub fn load_text(name: &str, text: &str, folder: &Path) -> Result<Bundle, LoadError> {
    Ok(build(name, text, folder, None)?.0)
}

/// An empty tank that has every built-in species in its list.
pub fn every_built_in_species() -> Result<Bundle, LoadError> {
    let counts: Vec<String> = models::BUILT_IN_SPECIES.iter().map(|(name, _)| format!("{name}: 0")).collect();
    load_text("the built-in species", &format!("population: {{{}}}", counts.join(", ")), Path::new(""))
}

/// An exhibit's name, text and folder.
fn find(exhibit: Option<&Path>) -> Result<(String, String, PathBuf), LoadError> {
    let built_in = |(name, text): (&str, &str)| (name.to_owned(), text.to_owned(), PathBuf::new());
    let Some(exhibit) = exhibit else { return Ok(built_in(BUILT_IN_EXHIBITS[0])) };
    let path = if exhibit.is_dir() { exhibit.join("exhibit.yaml") } else { exhibit.to_owned() };
    let name = path.display().to_string();
    match read_yaml(&path) {
        Ok(text) => Ok((name, text, path.with_file_name(""))),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
            let known = BUILT_IN_EXHIBITS.iter().map(|(name, _)| *name);
            let found = names::find("built-in exhibit", &exhibit.to_string_lossy(), known);
            Ok(built_in(
                BUILT_IN_EXHIBITS
                    [found.map_err(|cause| LoadError(format!("{name}: no such file, and {cause}")))?],
            ))
        }
        Err(error) => Err(LoadError(error.to_string())),
    }
}

fn build(
    name: &str,
    text: &str,
    folder: &Path,
    trial: Option<&TrialSpecies>,
) -> Result<(Bundle, Option<SpeciesId>), LoadError> {
    let (file, source) = YamlSource::parse::<ExhibitFile>(name, text)?;
    let mut faults = Faults::default();
    let mut files = AssetFiles::default();

    let ticks_per_second = file.ticks_per_second.unwrap_or(60);
    faults.within(KeyPath::to("ticks_per_second"), ticks_per_second, 1..=1000);
    for (axis, metres) in file.tank.size.into_iter().enumerate() {
        faults.within(KeyPath::to("tank.size").index(axis), metres, 0.01..=10_000.0);
    }
    faults.within(KeyPath::to("tank.around"), file.tank.around, 0.0..=10_000.0);
    let mut tank = Bounds::of_tank(Vec3::from(file.tank.size));
    tank.max.z += file.tank.around;
    // The wall is placed by the tank and the nodes by the wall, so one fault would echo in the next.
    let wall = if faults.0.is_empty() {
        wall::build(&file.wall, (&tank, file.tank.wraps), folder, &mut faults)
    } else {
        None
    };
    let room = (wall.as_ref())
        .map(|wall| room::build(file.room.as_ref(), wall, (&tank, file.tank.wraps), &mut faults))
        .unwrap_or_default();
    let nodes = wall.as_ref().map(|wall| rack::build(file.nodes.as_deref(), wall, &tank, &mut faults));

    let surround = wall.as_ref().and_then(|_| Surround::of(&room, &tank));
    let ground = Ground { tank, wraps: file.tank.wraps, surround };
    let SpeciesList { species, mut assets, population, trial, mut own_files } =
        SpeciesList::build((&file, &source), folder, trial, &mut faults)?;
    let Surroundings { habitat, water, optics, scenery, scenery_tags } =
        crate::habitat::build((&file, &source), folder, &ground, &mut assets, &mut faults)?;
    let stations =
        wall.as_ref().map(|wall| stations::build(file.stations.as_deref(), &wall.glass, &mut faults));
    let visitors = visitors::build(&file.visitors, (&species, &population), folder, &mut faults)?;
    own_files.extend(file.lettering.logo.iter().map(|typed| crate::text::resolve_path(folder, typed)));
    let drawings =
        crate::drawings::build(&file.drawings, stations.as_deref(), (folder, &own_files), &mut faults);
    let lettering = crate::lettering::build(&file.lettering, &visitors, folder, &mut files, &mut faults);
    let sound = crate::loudspeakers::build(&file.sound, nodes.as_deref(), &mut faults);
    let gamepad_mappings = pad_mapping::build(file.gamepad_mappings.as_ref(), folder, &mut faults);
    let presets = presets::build(&file.presets, &species, visitors.school.as_ref(), &mut faults);
    let hours = hours::build(file.hours.as_ref(), &mut faults);
    let gallery = gallery::build(&file, wall.as_ref().map(|wall| &wall.glass), &mut faults);
    let addresses = addresses::build(&file.coordinator, &mut faults);
    source.refuse_if_faulty(faults)?;
    let (wall, nodes) = wall.zip(nodes).expect("a wall that was not built leaves a fault");
    let mut bundle = Bundle {
        name: file.name.clone().unwrap_or_else(|| "Fishtank".to_owned()),
        seed: file.seed,
        ticks_per_second,
        tank,
        wraps: file.tank.wraps,
        room,
        scenery,
        scenery_tags,
        habitat: habitat.into(),
        water,
        optics,
        killing: file.killing.unwrap_or(true),
        species,
        assets: assets.into(),
        files,
        population,
        wall,
        nodes,
        addresses,
        web_names: file.web_names.to_vec(),
        stations: stations.unwrap_or_default(),
        gamepad_mappings,
        sound,
        visitors,
        drawings,
        lettering,
        presets,
        programme: crate::Programme::default(),
        hours,
        gallery,
        alert_after_s: file.alert_after.unwrap_or(300),
    };
    // Shows name much of the rest, so they are read once that is sound.
    let mut faults = Faults::default();
    crate::shows::build(&file, folder, &mut bundle, &mut faults)?;
    source.refuse_if_faulty(faults)?;
    Ok((bundle, trial))
}
