//! Creatures as CSV, one to a row, for `simulate --from` and `--to`.

mod table;

use std::collections::HashMap;
use std::fs::{File, OpenOptions};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use exhibit_config::{MAX_CREATURES, read_text};
use glam::Vec3;
use models::SpeciesId;
use tank::{Creature, CreatureId, Phase, VisibleState, World};

use self::table::{Row, Table};
use crate::BadInput;

const MAX_BYTES: u64 = 2 << 30;
const COLUMNS: [&str; 10] = ["id", "species", "x", "y", "z", "hx", "hy", "hz", "speed", "state"];
const REQUIRED: [&str; 6] = ["x", "y", "z", "hx", "hy", "hz"];

/// What one row says. It is a quarter the size of a [`Creature`].
struct Placed {
    id: CreatureId,
    species: SpeciesId,
    phase: Phase,
    position: Vec3,
    heading: Vec3,
    speed: f32,
}

/// The creatures are made only once the file's text has been freed.
pub(crate) fn read(path: &Path, world: &World) -> Result<Vec<Creature>, BadInput> {
    let creature = |&Placed { id, species, phase, position, heading, speed }: &Placed| {
        let mut creature = Creature::new(world, species, id, position, heading).into_phase(phase, world);
        creature.seen.speed = speed;
        creature
    };
    Ok(read_rows(path, world)?.iter().map(creature).collect())
}

fn read_rows(path: &Path, world: &World) -> Result<Vec<Placed>, BadInput> {
    let text = read_text(path, MAX_BYTES).map_err(|error| BadInput(error.to_string()))?;
    let lines = text.lines().count().min(MAX_CREATURES);
    let (mut all, mut line_of_id) = (Vec::with_capacity(lines), HashMap::with_capacity(lines));
    let rows = Table::find(&text, &COLUMNS, &REQUIRED).and_then(|table| {
        table.each_row(|row| {
            if all.len() == MAX_CREATURES {
                return Err(format!("there are more creatures than the limit of {MAX_CREATURES}"));
            }
            let placed = parse(row, all.len() as u32, world)?;
            // A file of `MAX_BYTES` has too few lines to overflow this.
            if let Some(line) = line_of_id.insert(placed.id.0, row.line as u32) {
                return Err(format!("id {} is already used, on line {line}", placed.id.0));
            }
            all.push(placed);
            Ok(())
        })
    });
    rows.map_err(|(line, cause)| BadInput(format!("{}:{line}: {cause}", path.display())))?;
    Ok(all)
}

fn parse(row: &Row, number: u32, world: &World) -> Result<Placed, String> {
    let species = match row.text("species") {
        Some(name) => SpeciesId::named(name, &world.species)?,
        None if world.species.len() == 1 => SpeciesId(0),
        None => return Err("the exhibit has several species, so a `species` column is needed".to_owned()),
    };
    let id = match row.number::<f64>("id")? {
        None => number,
        Some(id) if f64::from(id as u32) == id => id as u32,
        Some(id) => return Err(format!("id must be a whole number from 0 to {}, not {id}", u32::MAX)),
    };
    let vector = |names: [&str; 3]| {
        let [x, y, z] = names.map(|name| row.number::<f32>(name).map(Option::unwrap_or_default));
        Ok::<_, String>(Vec3::new(x?, y?, z?))
    };
    let position = vector(["x", "y", "z"])?;
    if !world.tank.contains(position) {
        return Err(format!(
            "{position} is outside the tank, which runs from {} to {}",
            world.tank.min, world.tank.max
        ));
    }
    if world.is_dry(position) {
        return Err(format!("{position} is in the room, where there is no water"));
    }
    let heading = vector(["hx", "hy", "hz"])?;
    // A heading that `--to` wrote is kept to the bit.
    let heading =
        if (heading.length_squared() - 1.0).abs() < 2e-6 { Some(heading) } else { heading.try_normalize() };
    let heading = heading.ok_or("the heading hx, hy, hz has no direction")?;

    let swim = &world.species[species.index()].swim;
    let speed = match row.text("speed") {
        None | Some("") => swim.speed,
        Some(_) => row.number("speed")?.unwrap_or(swim.speed),
    };
    if !(0.0..=300.0).contains(&speed) {
        return Err(format!("speed must be from 0 to 300, not {speed}"));
    }
    let phase = match row.text("state") {
        None | Some("") => Phase::Alive,
        Some(name) => Phase::ALL[models::names::find("state", name, Phase::ALL.map(Phase::name))?],
    };
    Ok(Placed { id: CreatureId(id), species, phase, position, heading, speed })
}

/// The file that `--to` names. It is checked to be writable before a long run, and left as it was until the
/// end.
pub(crate) struct CsvOutput(PathBuf);

impl CsvOutput {
    pub fn prepare(path: &Path) -> Result<Self, BadInput> {
        let opened = OpenOptions::new().append(true).create(true).open(path);
        opened
            .map(|_| Self(path.to_owned()))
            .map_err(|error| BadInput(format!("cannot write {}: {error}", path.display())))
    }

    /// Sorts the creatures by id, and writes them.
    pub fn write(self, creatures: &mut [VisibleState], world: &World) -> Result<()> {
        creatures.sort_unstable_by_key(|seen| seen.id);
        let write = || {
            let mut out = csv::Writer::from_writer(File::create(&self.0)?);
            out.write_record(COLUMNS)?;
            for seen in &*creatures {
                out.serialize((
                    seen.id.0,
                    &world.species[seen.species.index()].name,
                    seen.position.to_array(),
                    seen.heading.to_array(),
                    seen.speed,
                    seen.phase().name(),
                ))?;
            }
            anyhow::Ok(out.flush()?)
        };
        write().with_context(|| format!("cannot write {}", self.0.display()))
    }
}
