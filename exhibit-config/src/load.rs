//! From an exhibit's file, and the species files that it names, to a [`Bundle`].

use std::path::Path as FilePath;

use glam::Vec3;
use models::{BUILT_IN_SPECIES, Bounds, Faults, MAX_SPECIES, Path, Species, SpeciesId, names};

use crate::file::{Either, ExhibitFile, StockFile};
use crate::source::{Source, read_yaml};
use crate::{BUILT_IN_EXHIBITS, Bundle, LoadError, MAX_CREATURES, Start, Stock, rack, wall};

/// Loads a file, a folder that holds `exhibit.yaml`, or a built-in exhibit. `None` is the default.
pub fn load(exhibit: Option<&FilePath>) -> Result<Bundle, LoadError> {
    let here = FilePath::new("");
    let Some(exhibit) = exhibit else {
        return load_text(BUILT_IN_EXHIBITS[0].0, BUILT_IN_EXHIBITS[0].1, here);
    };
    let path = if exhibit.is_dir() { exhibit.join("exhibit.yaml") } else { exhibit.to_owned() };
    let name = path.display().to_string();
    match read_yaml(&path) {
        Ok(text) => load_text(&name, &text, path.parent().unwrap_or(here)),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
            let built_in = BUILT_IN_EXHIBITS.iter().map(|(name, _)| *name);
            let found = names::find("built-in exhibit", &exhibit.to_string_lossy(), built_in)
                .map_err(|cause| LoadError(format!("{name}: no such file, and {cause}")))?;
            load_text(BUILT_IN_EXHIBITS[found].0, BUILT_IN_EXHIBITS[found].1, here)
        }
        Err(error) => Err(LoadError(format!("{name}: {error}"))),
    }
}

/// Loads an exhibit whose faults are reported under `name` and whose paths start from `folder`.
pub fn load_text(name: &str, text: &str, folder: &FilePath) -> Result<Bundle, LoadError> {
    let (file, source) = Source::parse::<ExhibitFile>(name, text)?;
    let mut faults = Faults::default();

    let ticks_per_second = file.ticks_per_second.unwrap_or(60);
    faults.within(Path::to("ticks_per_second"), ticks_per_second, 1..=1000);
    for (axis, metres) in file.tank.size.into_iter().enumerate() {
        faults.within(Path::to("tank.size").index(axis), metres, 0.01..=10_000.0);
    }
    let tank = Bounds::of_tank(Vec3::from(file.tank.size));
    // The wall is placed by the tank and the nodes by the wall, so one fault would echo in the next.
    let wall = faults.0.is_empty().then(|| wall::build(&file.wall, &tank, &mut faults)).flatten();
    let nodes = wall.as_ref().map(|wall| rack::build(file.nodes.as_deref(), wall, &tank, &mut faults));

    let (species, population) = stock(&file, folder, &mut faults)?;
    source.judge(faults)?;
    let (wall, nodes) = wall.zip(nodes).expect("a wall that was not built leaves a fault");
    Ok(Bundle {
        name: file.name.unwrap_or_else(|| "Fishtank".to_owned()),
        seed: file.seed,
        ticks_per_second,
        tank,
        species,
        population,
        wall,
        nodes,
        addresses: file.coordinator,
    })
}

/// A species, and where to report its faults: in its own file, or else at `path` in the exhibit.
struct Defined {
    species: Species,
    path: Path,
    source: Option<Source>,
}

/// The tank's species, in order of name, and the creatures with which it opens.
fn stock(
    file: &ExhibitFile,
    folder: &FilePath,
    faults: &mut Faults,
) -> Result<(Vec<Species>, Vec<Stock>), LoadError> {
    let own = own_species(file, folder, faults)?;
    let mut built_in = Vec::new();
    for (name, text) in BUILT_IN_SPECIES {
        if !own.iter().any(|defined| names::same(&defined.species.name, name)) {
            built_in.push(Source::parse::<Species>(name, text)?.0);
        }
    }
    let known: Vec<&Species> = own.iter().map(|defined| &defined.species).chain(&built_in).collect();
    for Defined { species, path, source } in &own {
        match source {
            Some(source) => {
                let mut faults = Faults::default();
                species.check(&Path::default(), &known, &mut faults);
                source.judge(faults)?;
            }
            None => species.check(path, &known, faults),
        }
    }

    let counts = counts(file, &known, faults);
    // A built-in species joins the tank only if it is named, so that a new one changes no old exhibit.
    let mut species: Vec<Species> = (known.iter().enumerate())
        .filter(|(k, _)| *k < own.len() || counts.iter().any(|(named, ..)| named == k))
        .map(|(_, &species)| species.clone())
        .collect();
    species.sort_by_key(|species| species.name.to_lowercase());
    faults.at_most(Path::to("species"), species.len(), MAX_SPECIES, "species");
    let mut population: Vec<Stock> = (counts.into_iter())
        .filter_map(|(k, count, start)| {
            Some(Stock { species: SpeciesId::named(&known[k].name, &species).ok()?, count, start })
        })
        .collect();
    population.sort_by_key(|stock| stock.species);
    Ok((species, population))
}

fn own_species(
    file: &ExhibitFile,
    folder: &FilePath,
    faults: &mut Faults,
) -> Result<Vec<Defined>, LoadError> {
    let mut own: Vec<Defined> = Vec::new();
    if !faults.at_most(Path::to("species"), file.species.len(), MAX_SPECIES, "species") {
        return Ok(own);
    }
    for (i, entry) in file.species.iter().enumerate() {
        let path = Path::to("species").index(i);
        let (species, source) = match entry {
            Either::Long(species) => ((**species).clone(), None),
            Either::Short(relative) => {
                let file = folder.join(relative.replace('\\', "/"));
                let name = file.display().to_string();
                let read = read_yaml(&file).map_err(|error| format!("cannot read {name}: {error}"));
                let Some(text) = faults.take(path.clone(), read) else { continue };
                let (species, source) = Source::parse::<Species>(&name, &text)?;
                (species, Some(source))
            }
        };
        if own.iter().any(|earlier| names::same(&earlier.species.name, &species.name)) {
            faults.add(path.clone(), format!("there is already a species named `{}`", species.name));
        }
        own.push(Defined { species, path, source });
    }
    Ok(own)
}

/// Each line of the population: a place in `known`, a count and how they start.
fn counts(file: &ExhibitFile, known: &[&Species], faults: &mut Faults) -> Vec<(usize, u32, Start)> {
    let default = [("sardine".to_owned(), Either::Short(10_000))].into();
    let mut counts: Vec<(usize, u32, Start)> = Vec::new();
    let mut total = 0_u64;
    for (name, entry) in file.population.as_ref().unwrap_or(&default) {
        let path = Path::to("population").key(name);
        let (count, start) = match *entry {
            Either::Short(count) => (count, Start::default()),
            Either::Long(StockFile { count, start }) => (count, start),
        };
        total = total.saturating_add(count);
        if !faults.at_most(path.clone(), total as usize, MAX_CREATURES, "creatures") {
            break;
        }
        let found = names::find("species", name, known.iter().map(|species| species.name.as_str()));
        match faults.take(path.clone(), found) {
            Some(k) if counts.iter().any(|(earlier, ..)| *earlier == k) => {
                faults.add(path, format!("`{name}` is listed twice"));
            }
            Some(k) => counts.push((k, count as u32, start)),
            None => {}
        }
    }
    counts
}
