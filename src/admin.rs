//! The commands that set a PC up and look after its state. The doc comments are their help.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, CommandFactory, Subcommand};
use clap_complete::Generator;
use tools::install;

use crate::arguments::{Arguments, Output, State, address};
use crate::print_checklist;

#[derive(Subcommand)]
pub enum AdminCommand {
    /// Check this PC's OpenGL, outputs, pads, sound, key, way to the coordinator and the gallery's equipment
    Doctor {
        /// [default: the one that this PC's role names]
        #[arg(long, value_name = "HOST:PORT", value_parser = address)]
        coordinator: Option<SocketAddr>,
        #[command(flatten)]
        output: Output,
    },
    /// Print the wall's key, which is made if this PC has none
    Key,
    /// Give this PC its part in the wall, now and at every boot
    Role {
        #[command(subcommand)]
        role: Role,
        #[command(flatten)]
        allow: Allow,
        /// Read a key from standard input, in place of the one that this PC has
        #[arg(long, global = true)]
        new_key: bool,
        /// Return at once, instead of waiting until it works
        #[arg(long, global = true)]
        no_wait: bool,
    },
    /// Let the coordinator's unit reach the projectors, addresses and scanners' folders that its exhibit names
    AllowGallery,
    /// Make this node's PC the coordinator too, from its copy of the state
    Promote(Allow),
    /// Print the staff code
    StaffCode {
        /// Make a new one first
        #[arg(long)]
        reset: bool,
        #[command(flatten)]
        state: State,
    },
    /// Copy the wall's fish, settings and designs into one file, even while it runs
    Backup {
        file: PathBuf,
        #[command(flatten)]
        state: State,
    },
    /// Put a backup in place while the coordinator is stopped; what was there is set aside
    Restore {
        file: PathBuf,
        #[command(flatten)]
        state: State,
    },
    /// Print the completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Write the manual pages into a folder
    Manual { dir: PathBuf },
}

#[derive(Subcommand)]
pub enum Role {
    /// Keep the tank and serve the touchscreens, from /etc/fishtank/exhibit
    Coordinator {
        /// This PC's address on the rack's network
        #[arg(long, value_name = "HOST:PORT", value_parser = address)]
        listen: SocketAddr,
        /// For the touchscreens [default: the same address, on port 8080]
        #[arg(long, value_name = "HOST:PORT", value_parser = address)]
        web: Option<SocketAddr>,
    },
    /// Simulate a slab and draw panels; it asks for the key if this PC has none
    Node {
        /// Its name in the exhibit
        #[arg(long)]
        name: String,
        #[arg(long, value_name = "HOST:PORT", value_parser = address)]
        coordinator: SocketAddr,
    },
    /// Show a touchscreen's page, such as http://10.0.0.1:8080/visit?station=red
    Kiosk {
        page: String,
        /// Its screen, as `fishtank doctor` names it [default: the one that it has, or the rightmost]
        #[arg(long, value_name = "NAME")]
        output: Option<String>,
    },
    /// Stop, and start nothing at boot; the state and the key stay
    None,
}

#[derive(Args)]
pub struct Allow {
    /// A network that may reach it besides the coordinator's own /24, such as 192.168.5.0/24
    #[arg(long, value_name = "NETWORK", global = true)]
    pub allow: Vec<String>,
}

pub fn run(command: AdminCommand) -> Result<()> {
    match command {
        AdminCommand::Doctor { coordinator, output } => {
            print_checklist(&tools::doctor::examine(coordinator), &output, "this PC is not ready")
        }
        AdminCommand::Key => Ok(writeln!(io::stdout(), "{}", install::key()?)?),
        AdminCommand::Role { role, allow, new_key, no_wait } => {
            let role = match role {
                Role::Coordinator { listen, web } => {
                    install::Role::Coordinator { listen, web: web.unwrap_or((listen.ip(), 8080).into()) }
                }
                Role::Node { name, coordinator } => install::Role::Node { name, coordinator },
                Role::Kiosk { page, output } => install::Role::Kiosk { page, output },
                Role::None => install::Role::None,
            };
            install::role(&role, &install::RoleOptions { allow: allow.allow, new_key, no_wait })
        }
        AdminCommand::AllowGallery => install::allow_gallery(),
        AdminCommand::Promote(allow) => install::promote(allow.allow),
        AdminCommand::StaffCode { reset, state } => {
            Ok(writeln!(io::stdout(), "{}", tools::state_commands::staff_code(&state.state, reset)?)?)
        }
        AdminCommand::Backup { file, state } => tools::state_commands::backup(&state.state, &file),
        AdminCommand::Restore { file, state } => tools::state_commands::restore(&file, &state.state, false),
        AdminCommand::Completions { shell } => Ok(shell.try_generate(&built_command(), &mut io::stdout())?),
        AdminCommand::Manual { dir } => Ok(std::fs::create_dir_all(&dir)
            .and_then(|()| clap_mangen::generate_to(Arguments::command(), dir))?),
    }
}

fn built_command() -> clap::Command {
    let mut command = Arguments::command().bin_name("fishtank");
    command.build();
    command
}
