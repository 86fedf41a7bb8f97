//! `species try`: some of a species in an exhibit, and how they fared.

use std::fmt;
use std::path::Path;

use anyhow::Result;
use glam::Vec3;
use serde::Serialize;
use tank::{Counts, Slab, State};

use crate::progress;
use tank::measures::{living, neighbours};

/// A creature is in a school if this many of its species are within [`SCHOOL_LENGTHS`] body lengths.
const SCHOOL_MATES: usize = 3;
const SCHOOL_LENGTHS: f32 = 3.0;

/// What `species try` prints. Shares are of all the living, sampled once a second.
#[derive(Serialize)]
pub struct Trial {
    species: String,
    exhibit: String,
    count: u32,
    seconds: u64,
    alive: usize,
    #[serde(flatten)]
    counts: Counts,
    in_schools: f32,
    in_view: f32,
    against_a_wall: f32,
    goals: Vec<(String, f32)>,
    eats: Vec<String>,
    eaten_by: Vec<String>,
}

pub fn trial(species: &Path, exhibit: Option<&Path>, count: u32, seconds: u64) -> Result<Trial> {
    let load = || exhibit_config::load_with_trial_species(exhibit, species, count);
    let (bundle, id) = progress::during("Reading the species", load)?;
    let (tried, mut slab) =
        (&bundle.species[id.index()], Slab::new(State::opening(&bundle), crate::vector_level()?));
    let views: Vec<_> = (0..bundle.wall.panels.len()).map(|panel| bundle.wall.camera(panel)).collect();
    let clear_m = tried.body.length / 2.0;
    let is_against_a_wall = |at: Vec3| {
        let (open_water, x) = (bundle.tank.grown(-clear_m), if bundle.wraps { 0.0 } else { at.x });
        !open_water.contains(Vec3::new(x, open_water.centre().y, at.z))
            || bundle.room_in_tank().is_some_and(|room| room.depth_m(at) > -clear_m)
    };
    let (mut seen, mut schooling, mut in_view, mut walled, mut goals) =
        (0, 0, 0, 0, vec![0; tried.goals.len()]);
    let bar = progress::ticks(seconds * u64::from(bundle.ticks_per_second));
    for _ in 0..seconds {
        rayon::scope(|_| (0..bundle.ticks_per_second).for_each(|_| slab.step(&[])));
        bar.set_position(slab.world().tick.0);
        let group = living(&slab, id);
        seen += group.len();
        schooling += neighbours(&group, SCHOOL_LENGTHS * tried.body.length)
            .iter()
            .filter(|&&mates| mates >= SCHOOL_MATES)
            .count();
        for one in &group {
            in_view += usize::from(views.iter().any(|view| view.may_show_ball(one.position, 0.0)));
            walled += usize::from(is_against_a_wall(one.position));
            if let Some(times) = goals.get_mut(usize::from(one.goal)) {
                *times += 1;
            }
        }
    }

    let share = |times: usize| times as f32 / seen.max(1) as f32;
    let named = |holds: &dyn Fn(&models::Species) -> bool| {
        bundle.species.iter().filter(|other| holds(other)).map(|other| other.name.clone()).collect()
    };
    Ok(Trial {
        species: tried.name.clone(),
        exhibit: bundle.name.clone(),
        count,
        seconds,
        alive: living(&slab, id).len(),
        counts: slab.world().lineages[id.index()].counts,
        in_schools: share(schooling),
        in_view: share(in_view),
        against_a_wall: share(walled),
        goals: tried.goals.iter().zip(goals).map(|(goal, times)| (goal.name.clone(), share(times))).collect(),
        eats: named(&|other| tried.eats(other)),
        eaten_by: named(&|other| other.eats(tried)),
    })
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Counts { born, meals, killed, died } = self.counts;
        let percent = |share: f32| format!("{:.0}%", 100.0 * share);
        let list =
            |names: &[String]| if names.is_empty() { "nothing here".to_owned() } else { names.join(", ") };
        let goals: Vec<String> =
            self.goals.iter().map(|(goal, share)| format!("{goal} {}", percent(*share))).collect();
        writeln!(
            f,
            "After {} s in {}, {} of {} {} are alive.",
            self.seconds, self.exhibit, self.alive, self.count, self.species
        )?;
        writeln!(f, "Fate      {killed} eaten, {died} died otherwise, {born} reborn; {meals} meals")?;
        writeln!(f, "Eats      {}\nEaten by  {}", list(&self.eats), list(&self.eaten_by))?;
        writeln!(
            f,
            "Where     {} in schools, {} in view, {} against a wall",
            percent(self.in_schools),
            percent(self.in_view),
            percent(self.against_a_wall)
        )?;
        write!(f, "Goals     {}", goals.join(", "))?;
        if self.against_a_wall > 0.05 {
            write!(f, "\nThey keep hitting the walls. Give `away_from_walls` more distance or weight.")?;
        }
        Ok(())
    }
}
