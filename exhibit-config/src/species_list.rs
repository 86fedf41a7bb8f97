//! The tank's species, with their pictures and meshes, and the creatures with which it opens.

use std::path::{Path, PathBuf};

use models::body::Assets;
use models::{BUILT_IN_SPECIES, Faults, KeyPath, MAX_SPECIES, Species, SpeciesId, names};
use serde::de::DeserializeOwned;

use crate::built_in_species::built_in_species;
use crate::file::{ExhibitFile, StockFile};
use crate::likeness::apply_likeness;
use crate::short_or_long::ShortOrLong;
use crate::text::resolve_path;
use crate::yaml::{YamlSource, read_yaml};
use crate::{LoadError, MAX_CREATURES, Start, Stock, assets};

/// The species that an exhibit's tank has, and how many of each.
pub(crate) struct SpeciesList {
    /// In order of name.
    pub species: Vec<Species>,
    pub assets: Assets,
    pub population: Vec<Stock>,
    /// The id of the species being previewed or tried, if there is one.
    pub trial: Option<SpeciesId>,
    /// The pictures and models that were read.
    pub own_files: Vec<PathBuf>,
}

/// A species that is put into an exhibit to be previewed or tried.
pub(crate) struct TrialSpecies<'a> {
    /// Its file, a glTF model, or the name of a built-in species.
    pub file: &'a Path,
    pub count: u32,
    /// Species that its rules may name, although they are not in this exhibit.
    pub also_known: Vec<Species>,
}

/// A species, and where to report its faults: in its own file, or else at `path` in the exhibit.
struct SpeciesDefinition {
    species: Species,
    path: KeyPath,
    source: Option<YamlSource>,
    /// The folder from which its picture or mesh is found.
    folder: PathBuf,
}

impl SpeciesDefinition {
    fn in_file(file: &Path, text: &str) -> Result<Self, LoadError> {
        let (species, source) = YamlSource::parse::<Species>(&file.display().to_string(), text)?;
        Ok(Self { species, path: KeyPath::default(), source: Some(source), folder: file.with_file_name("") })
    }

    /// A model that has no species file is a peaceable fish.
    fn of_model(file: &Path) -> Result<Self, LoadError> {
        let mesh = file.file_name().unwrap_or_default().to_string_lossy();
        let body = serde_json::json!({"length": 0.25, "mesh": mesh, "skin": {"shine": 0.3}});
        let species = serde_json::json!({"name": "model", "behaves_like": "senorita", "body": body});
        let species = serde_json::from_value(species).map_err(|error| LoadError(error.to_string()))?;
        Ok(Self { species, path: KeyPath::default(), source: None, folder: file.with_file_name("") })
    }

    fn trial(file: &Path) -> Result<Self, LoadError> {
        if is_model(file) {
            return Self::of_model(file);
        }
        match read_yaml(file) {
            Ok(text) => Self::in_file(file, &text),
            Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(LoadError(error.to_string())),
            Err(error) => {
                let found = names::find(
                    "built-in species",
                    &file.to_string_lossy(),
                    BUILT_IN_SPECIES.iter().map(|(name, _)| *name),
                );
                let found = found.map_err(|cause| LoadError(format!("{error}, and {cause}")))?;
                Self::in_file(file, BUILT_IN_SPECIES[found].1)
            }
        }
    }
}

/// Whether a file is named as a 3D model, in glTF or another format.
fn is_model(file: &Path) -> bool {
    const ENDINGS: [&str; 10] = ["glb", "gltf", "fbx", "obj", "stl", "ply", "dae", "blend", "usdz", "3ds"];
    file.extension().is_some_and(|end| ENDINGS.iter().any(|known| end.eq_ignore_ascii_case(known)))
}

impl SpeciesList {
    pub fn build(
        (file, exhibit_source): (&ExhibitFile, &YamlSource),
        folder: &Path,
        trial: Option<&TrialSpecies>,
        faults: &mut Faults,
    ) -> Result<Self, LoadError> {
        let mut own = own_species(file, folder, faults)?;
        if let Some(trial) = trial {
            let trial = SpeciesDefinition::trial(trial.file)?;
            own.retain(|defined| !names::same(&defined.species.name, &trial.species.name));
            own.insert(0, trial);
        }
        for SpeciesDefinition { species, path, source, .. } in &mut own {
            let mut found = Faults::default();
            // A model on its own gives no keys.
            let written_in = source.as_ref().or((!path.0.is_empty()).then_some(exhibit_source));
            let is_given = |key: &KeyPath| written_in.is_some_and(|source| source.has(key));
            found.ok_or_add(
                path.key("behaves_like"),
                apply_likeness(species, built_in_species(), path, is_given),
            );
            report(found, source.as_ref(), faults)?;
        }
        let mut known: Vec<Species> = own.iter().map(|defined| defined.species.clone()).collect();
        // The goals of a built-in species may still be named where the exhibit has its own in that one's place.
        let mut replaced = Vec::new();
        for species in built_in_species() {
            let is_replaced = own.iter().any(|defined| names::same(&defined.species.name, &species.name));
            if is_replaced { &mut replaced } else { &mut known }.push(species.clone());
        }

        let (mut assets, mut own_files) = (Assets::new(), Vec::new());
        for (k, SpeciesDefinition { species, path, source, folder }) in own.iter().enumerate() {
            let mut found = Faults::default();
            let also_known = trial.into_iter().flat_map(|trial| &trial.also_known).chain(&replaced);
            species.check(path, &known.iter().chain(also_known).collect::<Vec<_>>(), &mut found);
            if found.0.is_empty() {
                own_files.extend(assets::resolve(
                    &mut known[k].body,
                    folder,
                    &path.key("body"),
                    &mut assets,
                    &mut found,
                ));
            }
            if let Some(fault) = found.0.first().filter(|_| source.is_none() && path.0.is_empty()) {
                // A model on its own has no line to point at.
                return Err(LoadError(fault.cause.clone()));
            }
            report(found, source.as_ref(), faults)?;
        }

        let mut counts = counts(file, &mut known, faults);
        known.iter_mut().for_each(Species::apply_resize);
        if let Some(trial) = trial {
            counts.retain(|(k, ..)| *k != 0);
            counts.push((0, trial.count, Start::Schools));
        }
        // A built-in species joins the tank only if it is named, so that a new one changes no old exhibit.
        let joins = |k: usize| k < own.len() || counts.iter().any(|(named, ..)| *named == k);
        let mut species: Vec<Species> =
            (0..known.len()).filter(|&k| joins(k)).map(|k| known[k].clone()).collect();
        species.sort_by_key(|species| species.name.to_lowercase());
        faults.at_most(KeyPath::to("species"), species.len(), MAX_SPECIES, "species");
        let id = |k: usize| SpeciesId::named(&known[k].name, &species).ok();
        let mut population: Vec<Stock> = counts
            .iter()
            .filter_map(|&(k, count, start)| Some(Stock { species: id(k)?, count, start, at: None }))
            .collect();
        population.sort_by_key(|stock| stock.species);
        Ok(Self { trial: if trial.is_some() { id(0) } else { None }, species, assets, population, own_files })
    }
}

/// Faults in a species' own file refuse the exhibit at once. Those in one that is written in place join the rest.
fn report(found: Faults, source: Option<&YamlSource>, faults: &mut Faults) -> Result<(), LoadError> {
    match source {
        Some(source) => source.refuse_if_faulty(found)?,
        None => faults.0.extend(found.0),
    }
    Ok(())
}

/// The species of the exhibits beside a species file, or one folder up, that list the file or are named
/// `exhibit.yaml`. Faults in those are for `check` to report.
pub(crate) fn species_of_own_exhibit(species_file: &Path) -> Vec<Species> {
    let mut known = Vec::new();
    let Ok(species_file) = species_file.canonicalize() else { return known };
    for folder in species_file.ancestors().skip(1).take(2) {
        for path in folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
            if !(path.is_file() && path.extension().is_some_and(|end| end == "yaml" || end == "yml")) {
                continue;
            }
            let Some(exhibit) = parse_quietly::<ExhibitFile>(&path) else { continue };
            let mut is_its_exhibit = path.ends_with("exhibit.yaml");
            let mut listed = Vec::new();
            for entry in exhibit.species.into_iter().take(MAX_SPECIES) {
                match entry {
                    ShortOrLong::Long(species) => listed.push(*species),
                    ShortOrLong::Short(typed) => match resolve_path(folder, &typed).canonicalize() {
                        Ok(file) if file == species_file => is_its_exhibit = true,
                        Ok(file) => listed.extend(parse_quietly::<Species>(&file)),
                        Err(_) => {}
                    },
                }
            }
            if is_its_exhibit {
                known.extend(listed);
            }
        }
    }
    known
}

fn parse_quietly<T: DeserializeOwned>(file: &Path) -> Option<T> {
    Some(YamlSource::parse("", &read_yaml(file).ok()?).ok()?.0)
}

/// The species that the exhibit lists, from their files or written in place.
fn own_species(
    file: &ExhibitFile,
    folder: &Path,
    faults: &mut Faults,
) -> Result<Vec<SpeciesDefinition>, LoadError> {
    let mut own: Vec<SpeciesDefinition> = Vec::new();
    if !faults.at_most(KeyPath::to("species"), file.species.len(), MAX_SPECIES, "species") {
        return Ok(own);
    }
    for (i, entry) in file.species.iter().enumerate() {
        let path = KeyPath::to("species").index(i);
        let defined = match entry {
            ShortOrLong::Long(species) => SpeciesDefinition {
                species: (**species).clone(),
                path: path.clone(),
                source: None,
                folder: folder.to_owned(),
            },
            ShortOrLong::Short(typed) if is_model(typed.as_ref()) => {
                let species = format!("{{name: NAME, behaves_like: sardine, body: {{mesh: {typed}}}}}");
                faults.add(path, format!("this is a model, and not a species file; write `{species}`"));
                continue;
            }
            ShortOrLong::Short(relative) => {
                let file = resolve_path(folder, relative);
                let read = read_yaml(&file).map_err(|error| error.to_string());
                let Some(text) = faults.ok_or_add(path.clone(), read) else { continue };
                SpeciesDefinition::in_file(&file, &text)?
            }
        };
        if own.iter().any(|earlier| names::same(&earlier.species.name, &defined.species.name)) {
            faults.add(path, format!("there is already a species named `{}`", defined.species.name));
        }
        own.push(defined);
    }
    Ok(own)
}

/// Each line of the population: an index into `known`, a count and how they start. A line's `resize` takes the
/// place of its species' own.
fn counts(file: &ExhibitFile, known: &mut [Species], faults: &mut Faults) -> Vec<(usize, u32, Start)> {
    let default = [("sardine".to_owned(), ShortOrLong::Short(10_000))].into();
    let mut counts: Vec<(usize, u32, Start)> = Vec::new();
    let mut total = 0_u64;
    for (name, entry) in file.population.as_ref().unwrap_or(&default) {
        let path = KeyPath::to("population").key(name);
        let (count, start, resize) = match *entry {
            ShortOrLong::Short(count) => (count, Start::default(), None),
            ShortOrLong::Long(StockFile { count, start, resize }) => (count, start, resize),
        };
        total = total.saturating_add(count);
        if !faults.at_most(path.clone(), total as usize, MAX_CREATURES, "creatures") {
            break;
        }
        let found = names::find("species", name, known.iter().map(|species| species.name.as_str()));
        match faults.ok_or_add(path.clone(), found) {
            Some(k) if counts.iter().any(|(earlier, ..)| *earlier == k) => {
                faults.add(path, format!("`{name}` is listed twice"));
            }
            Some(k) => {
                if let Some(length_m) = resize {
                    known[k].check_resize(length_m, path.key("resize"), &Vec::from_iter(&*known), faults);
                    known[k].resize = resize;
                }
                counts.push((k, count as u32, start));
            }
            None => {}
        }
    }
    counts
}
