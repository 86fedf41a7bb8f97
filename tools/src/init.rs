//! `init`: the default exhibit, its species and the habitats as files to edit.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use exhibit_config::{
    BUILT_IN_EXHIBITS, BUILT_IN_SHOWS, BUILT_IN_WORDS, exhibit_schema, habitat_schema, show_schema,
    species_schema,
};
use models::BUILT_IN_SPECIES;
use models::habitat::BUILT_IN_HABITATS;

use crate::BadInput;

const OPTIONAL_KEYS: &str = "
# hours: {daily: 9:30am-5:30pm, monday: closed}

# presets: # buttons for staff, beside or in place of school, swarm, mill and scatter
#   - {name: tight, multiply: {cohesion: 3}, set: {wander: 0}}

# shows: [shows/day.yaml] # beside or in place of tour, day and lesson
# timetable: [{show: day, at: [11am, 2:30pm], days: weekends}]
";

pub fn run(folder: &Path) -> Result<()> {
    let files = files()?;
    if let Some(taken) =
        files.iter().map(|(name, _)| folder.join(name)).find(|path| path.symlink_metadata().is_ok())
    {
        return Err(BadInput(format!("{} already exists, so nothing was written", taken.display())).into());
    }
    for (name, text) in files {
        let path = folder.join(name);
        let written =
            fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::write(&path, text));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    let exhibit = folder.join("exhibit.yaml");
    println!(
        "Wrote {0}. Edit it, then try:\n  fishtank check {0}\n  fishtank rehearse {0}",
        exhibit.display()
    );
    Ok(())
}

fn files() -> Result<Vec<(String, String)>> {
    // Editors that have a YAML language server find the schema through this comment.
    let with_schema = |schema: &str, text: &str| format!("# yaml-language-server: $schema={schema}\n{text}");
    let mut exhibit = with_schema("schema/exhibit.json", BUILT_IN_EXHIBITS[0].1);
    let own = BUILT_IN_HABITATS[0].0;
    exhibit = exhibit.replacen(&format!("habitat: {own}"), &format!("habitat: habitats/{own}.yaml"), 1);
    exhibit.push_str("\nvisitors:\n  words: words.yaml # what the touchscreens say\n");
    exhibit.push_str(OPTIONAL_KEYS);
    exhibit.push_str("\nspecies: # these replace the built-in species of the same names\n");
    let mut files = vec![
        ("words.yaml".to_owned(), BUILT_IN_WORDS.to_owned()),
        ("schema/exhibit.json".to_owned(), format!("{:#}\n", exhibit_schema())),
        ("schema/species.json".to_owned(), format!("{:#}\n", species_schema())),
        ("schema/habitat.json".to_owned(), format!("{:#}\n", habitat_schema())),
        ("schema/show.json".to_owned(), format!("{:#}\n", show_schema())),
    ];
    let shows = BUILT_IN_SHOWS
        .map(|(name, text)| (format!("shows/{name}.yaml"), with_schema("../schema/show.json", text)));
    files.extend(shows);
    for (name, text) in BUILT_IN_HABITATS {
        files.push((format!("habitats/{name}.yaml"), with_schema("../schema/habitat.json", text)));
    }
    let default_species = exhibit_config::load(None)?.species;
    for (name, text) in BUILT_IN_SPECIES
        .iter()
        .filter(|(name, _)| default_species.iter().any(|species| species.name == *name))
    {
        exhibit.push_str(&format!("  - species/{name}.yaml\n"));
        files.push((format!("species/{name}.yaml"), with_schema("../schema/species.json", text)));
    }
    files.insert(0, ("exhibit.yaml".to_owned(), exhibit));
    Ok(files)
}
