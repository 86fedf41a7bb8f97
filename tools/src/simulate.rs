//! `simulate`: the tank flat out, with no picture.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use exhibit_config::Bundle;
use node::DisplayMode;
use tank::measures::Spectator;
use tank::{Input, Slab, State, Tick, VectorLevel, World};

use crate::creature_csv::CsvOutput;
use crate::local_rack::{FlatOutRack, NodeSettings};
use crate::summary::{Ending, Summary};
use crate::{BadInput, creature_csv, progress};

/// The options of `simulate`.
pub struct Options {
    pub ticks: u64,
    /// Whether to run on the bundle's nodes, each a process, or else in this process.
    pub on_nodes: bool,
    pub threads: Option<usize>,
    pub from: Option<PathBuf>,
    pub to: Option<PathBuf>,
    /// Each as `species.rule=weight`, with `@tick` unless it is from the start.
    pub changes: Vec<String>,
    /// Whether to list the sights that a passer-by would stop for. It needs the tank in this process.
    pub sights: bool,
}

pub fn run(bundle: Bundle, options: &Options) -> Result<Summary> {
    let world = World::opening(&bundle);
    let mut inputs =
        options.changes.iter().map(|text| change(&world, text)).collect::<Result<Vec<_>, _>>()?;
    inputs.sort_by_key(|(tick, _)| *tick);
    let opening = match &options.from {
        Some(path) => {
            let creatures = progress::during("Reading the creatures", || creature_csv::read(path, &world))?;
            State::new(world, creatures)
        }
        None => progress::during("Placing the creatures", || State::opening(&bundle)),
    };
    let no_school = || BadInput("--sights needs an exhibit with a school for visitors to turn".to_owned());
    let spectator = if options.sights { Some(Spectator::new(&bundle).ok_or_else(no_school)?) } else { None };
    let csv_output = options.to.as_deref().map(CsvOutput::prepare).transpose()?;
    Simulation {
        bundle,
        opening,
        inputs,
        end: Tick(options.ticks),
        on_nodes: options.on_nodes,
        threads: options.threads,
    }
    .finish(csv_output, spectator)
}

/// A tank to run flat out from `opening` to the tick `end`, with these inputs.
pub(crate) struct Simulation {
    pub bundle: Bundle,
    pub opening: State,
    /// In order of tick.
    pub inputs: Vec<(Tick, Input)>,
    pub end: Tick,
    pub on_nodes: bool,
    pub threads: Option<usize>,
}

impl Simulation {
    /// Runs it, in this process or on nodes, and writes the creatures at the end to `csv_output`. In this
    /// process, it shows every tick to `spectator`.
    pub fn finish(self, csv_output: Option<CsvOutput>, mut spectator: Option<Spectator>) -> Result<Summary> {
        let (level, ticks) = (crate::vector_level()?, self.ticks());
        let mut ending =
            if self.on_nodes { self.run_on_nodes()? } else { self.run_here(level, spectator.as_mut())? };
        if let Some(output) = csv_output {
            progress::during("Writing the creatures", || output.write(&mut ending.creatures, &ending.world))?;
        }
        Ok(progress::during("Reading the schools", || Summary::new(ending, ticks, level, spectator)))
    }

    fn ticks(&self) -> u64 {
        self.end.0.saturating_sub(self.opening.world.tick.0)
    }

    fn run_on_nodes(self) -> Result<Ending> {
        let bar = progress::ticks(self.ticks());
        let settings = NodeSettings { display: DisplayMode::None, fit: None, threads: self.threads };
        let mut rack = FlatOutRack::start(self.bundle, self.opening, settings)?;
        self.inputs.into_iter().for_each(|(tick, input)| rack.server.coordinator.schedule(tick, input));
        let (outcome, end) = (rack.run_to(self.end, false, &bar)?, rack.server.coordinator.checkpoint());
        Ok(Ending {
            world: end.state.world.clone(),
            creatures: end.state.creatures.iter().map(|creature| creature.seen).collect(),
            hash: end.hash,
            tick_times: outcome.tick_times,
            sent_bytes: Some(outcome.sent_bytes),
        })
    }

    fn run_here(self, level: VectorLevel, mut spectator: Option<&mut Spectator>) -> Result<Ending> {
        // This thread is one of the pool, so the slab and the report can each use the memory that was freed before.
        let threads = self.threads.unwrap_or(0);
        let _pool = rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build()?;
        let (ticks, mut inputs) = (self.ticks(), self.inputs.into_iter().peekable());
        let (bar, mut slab) = (progress::ticks(ticks), Slab::new(self.opening, level));
        let step = |_| {
            let now = slab.world().tick;
            let due: Vec<Input> =
                std::iter::from_fn(|| inputs.next_if(|(at, _)| *at == now)).map(|(_, input)| input).collect();
            let began = Instant::now();
            slab.step(&due);
            let time = began.elapsed();
            if let Some(spectator) = &mut spectator {
                spectator.watch(&slab);
            }
            time
        };
        let tick_times = bar.wrap_iter(0..ticks).map(step).collect();
        let (world, hash) = (slab.world().clone(), slab.hash());
        Ok(Ending { world, creatures: slab.into_visible(), hash, tick_times, sent_bytes: None })
    }
}

/// Parses one `--set`.
fn change(world: &World, text: &str) -> Result<(Tick, Input), BadInput> {
    let parts = || {
        let (setting, tick) = text.split_once('@').unwrap_or((text, "0"));
        let (name, weight) = setting.split_once('=')?;
        Some((name.trim().rsplit_once('.')?, weight.trim().parse().ok()?, tick.trim().parse().ok()?))
    };
    let bad = |cause: String| BadInput(format!("--set {text}: {cause}"));
    let ((species, rule), weight, tick) =
        parts().ok_or_else(|| bad("expected the form sardine.cohesion=2@300".to_owned()))?;
    Ok((Tick(tick), Input::set_weight(world, species, rule, weight).map_err(bad)?))
}
