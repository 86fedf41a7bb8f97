//! The `fishtank` command.

mod arguments;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use arguments::{Arguments, Command, Experiment, FileKind, Output, Species};
use clap::Parser;
use node::DisplayMode;
use tools::snapshot::{Film, Showing};

fn main() -> ExitCode {
    let logs = env_logger::Env::default().default_filter_or("info,zeromq=off,winit=error,calloop=error");
    env_logger::Builder::from_env(logs).format_target(false).init();
    match run(Arguments::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(if tools::is_bad_input(&error) { 2 } else { 1 })
        }
    }
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Rehearse { wall, rack, display, fit } => {
            tools::wall::rehearse(rack.applied_to(wall.load()?), wall.state.as_deref(), display, fit)
        }
        Command::Coordinator(wall) => tools::wall::coordinate(wall.load()?, wall.state.as_deref()),
        Command::Node(options) => run_node(options),
        Command::Init { dir } => tools::init::run(&dir),
        Command::Check { exhibit, output } => print(&tools::check::describe(&exhibit.load()?), &output),
        Command::Simulate(arguments::Simulate {
            exhibit,
            ticks,
            rack,
            threads,
            seed,
            from,
            to,
            changes,
            output,
        }) => {
            let mut bundle = rack.applied_to(exhibit.load()?);
            bundle.seed = seed.unwrap_or(bundle.seed);
            let options = tools::simulate::Options {
                ticks,
                on_nodes: rack.nodes.is_some(),
                threads,
                from,
                to,
                changes,
            };
            print(&tools::simulate::run(bundle, &options)?, &output)
        }
        Command::Snapshot(arguments::Snapshot {
            exhibit,
            rack,
            ticks,
            out,
            frames,
            every,
            quality,
            pattern,
            xray,
        }) => {
            let film = frames.map(|frames| Film { frames: frames as u32, ticks_apart: every as u32 });
            tools::snapshot::run(
                rack.applied_to(exhibit.load()?),
                ticks,
                Showing { pattern, xray, quality },
                film,
                &out,
            )
        }
        Command::Species(Species::New { name, like, out }) => tools::species::new(&name, &like, out),
        Command::Species(Species::Preview { species, out }) => {
            tools::species::preview(&species, out.as_deref())
        }
        Command::Species(Species::Try { species, exhibit, count, seconds, output }) => {
            print(&tools::species::trial(&species, exhibit.path(), count as u32, seconds as u64)?, &output)
        }
        Command::Experiment { which: Experiment::Leaders, out, seeds } => {
            tools::experiment::leaders(seeds as u64, &out)
        }
        Command::Experiment { which: Experiment::Memory, out, seeds } => {
            tools::experiment::memory(seeds as u64, &out)
        }
        Command::FrameTimes { exhibit, pixels, creatures, quality, frames, output } => {
            print(&tools::frame_times::run(exhibit.load()?, pixels, creatures, quality, frames)?, &output)
        }
        Command::Status { exhibit, web, output } => {
            print(&tools::status::ask(web.unwrap_or(exhibit.load()?.addresses.web))?, &output)
        }
        Command::Schema { of } => {
            let schema = match of {
                FileKind::Exhibit => exhibit_config::exhibit_schema(),
                FileKind::Species => exhibit_config::species_schema(),
            };
            Ok(writeln!(io::stdout(), "{schema:#}")?)
        }
    }
}

fn run_node(options: arguments::Node) -> Result<()> {
    node::run(node::Options {
        name: options.name,
        coordinator: options.coordinator,
        port: options.port.unwrap_or(0),
        display: options.display.unwrap_or_else(|| DisplayMode::Fullscreen.if_there_is_a_display()),
        fit: options.fit,
        threads: options.threads.unwrap_or(0),
        tethered: options.tethered,
        level: tools::vector_level()?,
    })
}

fn print(report: &(impl serde::Serialize + Display), output: &Output) -> Result<()> {
    let text = if output.json { serde_json::to_string(report)? } else { report.to_string() };
    Ok(writeln!(io::stdout(), "{text}")?)
}
