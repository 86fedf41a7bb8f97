//! The `fishtank` command.

mod admin;
mod arguments;
mod logs;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use arguments::{Arguments, Command, Experiment, FileKind, Output, Species};
use clap::Parser;
use node::DisplayMode;
use tools::experiment;
use tools::snapshot::{Film, StaffView};

fn main() -> ExitCode {
    logs::start();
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
        Command::Rehearse { wall, rack, display, fit, sound } => {
            tools::rehearse::run(&wall.into(), rack.nodes, display, fit, sound.as_deref())
        }
        Command::Coordinator(wall) => coordinator::run(&wall.into()),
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
            preset,
            every_tick,
            sights,
            output,
        }) => {
            let mut bundle = preset.applied_to(rack.applied_to(exhibit.load()?))?;
            if every_tick {
                bundle.species.iter_mut().for_each(|species| species.reaction_time = None);
            }
            bundle.seed = seed.unwrap_or(bundle.seed);
            let options = tools::simulate::Options {
                ticks,
                on_nodes: rack.nodes.is_some(),
                threads: threads.threads,
                from,
                to,
                changes,
                sights,
            };
            print(&tools::simulate::run(bundle, &options)?, &output)
        }
        Command::Snapshot(arguments::Snapshot {
            exhibit,
            rack,
            ticks,
            show,
            out,
            frames,
            every,
            quality,
            pattern,
            xray,
            preset,
        }) => {
            let film = frames.map(|frames| Film { frames: frames as u32, ticks_apart: every as u32 });
            tools::snapshot::run(
                preset.applied_to(rack.applied_to(exhibit.load()?))?,
                ticks.unwrap_or(0),
                StaffView { pattern, xray, quality },
                film,
                show.as_deref(),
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
        Command::Sheets { exhibit, out, paper, output } => {
            print(&tools::colouring::write_sheets(&exhibit.load()?, paper, &out)?, &output)
        }
        Command::Scan { photo, out, exhibit, output } => {
            print(&tools::colouring::scan(&photo, exhibit.as_deref(), &out)?, &output)
        }
        Command::Experiment { which: Experiment::Phases, out, seeds, exhibit, steps } => {
            let (bundle, steps) = (exhibit_config::load(exhibit.as_deref())?, steps.unwrap_or(5).into());
            experiment::phases(experiment::PhaseGrid { bundle, steps }, seeds.unwrap_or(2) as u64, &out)
        }
        Command::Experiment { which, out, seeds, exhibit, steps } => {
            if exhibit.is_some() || steps.is_some() {
                return Err(tools::BadInput("only `phases` takes --exhibit and --steps".to_owned()).into());
            }
            let run = match which {
                Experiment::Leaders => experiment::leaders,
                Experiment::Memory => experiment::memory,
                Experiment::Startle => experiment::startle,
                Experiment::Fountain => experiment::fountain,
                Experiment::Shade => experiment::shade,
                Experiment::Phases => unreachable!("it has an arm of its own"),
            };
            run(seeds.unwrap_or(8) as u64, &out)
        }
        Command::FrameTimes { exhibit, pixels, panels, creatures, quality, frames, show, at, output } => {
            print(
                &tools::frame_times::run(
                    exhibit.load()?,
                    pixels,
                    panels,
                    creatures,
                    quality,
                    frames,
                    show.as_deref().map(|name| (name, at.into())),
                )?,
                &output,
            )
        }
        Command::Replay { file, rack, threads, output } => {
            print(&tools::replay::run(&file, rack.nodes, threads.threads)?, &output)
        }
        Command::Plan { exhibit, rack, threads, link, as_it_stands, output } => print(
            &tools::plan::run(
                rack.applied_to(exhibit.load()?),
                threads.threads,
                link.link as u32,
                !as_it_stands,
            )?,
            &output,
        ),
        Command::Status { exhibit, web, output } => {
            print(&tools::client::status(tools::client::address(web.web, exhibit.path())?)?, &output)
        }
        Command::Selftest { web, seconds, link, output } => {
            let web = tools::client::address(web.web, None)?;
            let report = tools::selftest::run(web, seconds as u64, link.link as f64)?;
            print_checklist(&report, &output, "the wall has faults")
        }
        Command::Set { name, value, web, state } => {
            tools::client::set(tools::client::address(web.web, None)?, &state.state, &name, &value)
        }
        Command::Admin(command) => admin::run(command),
        Command::Schema { of } => {
            let schema = match of {
                FileKind::Exhibit => exhibit_config::exhibit_schema(),
                FileKind::Species => exhibit_config::species_schema(),
                FileKind::Habitat => exhibit_config::habitat_schema(),
                FileKind::Show => exhibit_config::show_schema(),
            };
            print_line(&format!("{schema:#}"))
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
        state: options.state.map(node::NodeFolder),
        kiosk_output: options.kiosk_output,
        tethered: options.tethered,
        level: tools::vector_level()?,
    })
}

/// Fails with `failure` if any check found a fault.
fn print_checklist(checklist: &tools::Checklist, output: &Output, failure: &'static str) -> Result<()> {
    print(checklist, output)?;
    anyhow::ensure!(!checklist.has_faults(), failure);
    Ok(())
}

fn print(report: &(impl serde::Serialize + Display), output: &Output) -> Result<()> {
    let text = if output.json { serde_json::to_string(report)? } else { report.to_string() };
    print_line(&text)
}

/// A reader that has had enough, such as `head`, is no failure.
fn print_line(text: &str) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}
