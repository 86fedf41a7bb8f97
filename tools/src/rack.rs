//! A whole rack on this PC: the coordinator in this process, and each node in a process of its own.

use std::net::{Ipv4Addr, TcpListener};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use coordinator::{Coordinator, Course, Outcome, Server};
use exhibit_config::Bundle;
use glam::UVec2;
use indicatif::ProgressBar;
use node::DisplayMode;
use protocol::WallKey;
use tank::{State, Tick};

/// How soon a node's exit, or an interrupt, is noticed.
pub(crate) const ATTENTION: Duration = Duration::from_millis(50);

#[derive(Clone, Copy)]
pub(crate) struct NodeSettings {
    pub display: DisplayMode,
    pub fit: Option<UVec2>,
    /// For each node. Left out, the nodes share the cores.
    pub threads: Option<usize>,
}

pub(crate) struct LocalRack {
    pub server: Server,
    nodes: Vec<(String, Command, Child)>,
    next_look: Instant,
}

impl LocalRack {
    pub fn start(
        bundle: Bundle,
        state: State,
        course: Course,
        listener: TcpListener,
        settings: NodeSettings,
    ) -> Result<Self> {
        // The nodes would each refuse a faulty setting, but less clearly.
        crate::vector_level()?;
        let phrase = protocol::secret("wall-key", WallKey::VARIABLE).unwrap_or_else(WallKey::random_phrase);
        let names: Vec<String> = bundle.nodes.iter().map(|node| node.name.clone()).collect();
        let coordinator = Coordinator::new(bundle, state, course, Instant::now());
        let server = Server::start(coordinator, listener, WallKey::new(&phrase))?;
        let threads =
            settings.threads.unwrap_or((std::thread::available_parallelism()?.get() / names.len()).max(1));

        let mut rack = Self { server, nodes: Vec::new(), next_look: Instant::now() };
        for name in names {
            let mut command = Command::new(std::env::current_exe()?);
            command
                .args(["node", "--name", &name, "--coordinator", &rack.server.address().to_string()])
                .args(["--display", settings.display.name(), "--threads", &threads.to_string(), "--tethered"])
                .args(settings.fit.map(|fit| format!("--fit={}x{}", fit.x, fit.y)))
                .env(WallKey::VARIABLE, &phrase)
                // A tethered node ends when this pipe closes, which it does however this process ends.
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                // Ctrl-C is for this process, which then stops the nodes.
                .process_group(0);
            let child = command.spawn().with_context(|| format!("cannot start {name}"))?;
            rack.nodes.push((name, command, child));
        }
        Ok(rack)
    }

    /// Serves the rack for a moment. Returns a node that has ended, if one has.
    pub fn turn(&mut self) -> Result<Option<(usize, ExitStatus)>> {
        self.server.turn(ATTENTION);
        if Instant::now() >= self.next_look {
            self.next_look = Instant::now() + ATTENTION;
            for (n, (_, _, child)) in self.nodes.iter_mut().enumerate() {
                if let Some(status) = child.try_wait()? {
                    return Ok(Some((n, status)));
                }
            }
        }
        Ok(None)
    }

    pub fn name(&self, node: usize) -> &str {
        &self.nodes[node].0
    }

    pub fn restart(&mut self, node: usize) -> Result<()> {
        let (_, command, child) = &mut self.nodes[node];
        *child = command.spawn()?;
        Ok(())
    }

    /// On free ports, and waiting to be told how far to run.
    pub fn flat_out(bundle: Bundle, state: State, settings: NodeSettings) -> Result<Self> {
        let course = Course::Until { tick: state.world.tick, capture: false };
        Self::start(bundle, state, course, TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?, settings)
    }

    pub fn run_to(&mut self, tick: Tick, capture: bool, bar: &ProgressBar) -> Result<Outcome> {
        self.server.coordinator.set_course(Course::Until { tick, capture });
        loop {
            if let Some(outcome) = self.server.coordinator.take_outcome() {
                return Ok(outcome);
            }
            if let Some((node, status)) = self.turn()? {
                bail!("{} stopped ({status})", self.name(node));
            }
            bar.set_position(self.server.coordinator.present().0);
        }
    }
}

impl Drop for LocalRack {
    fn drop(&mut self) {
        // A node keeps nothing that it would have to save.
        self.nodes.iter_mut().for_each(|(_, _, child)| drop(child.kill()));
        self.nodes.iter_mut().for_each(|(_, _, child)| drop(child.wait()));
    }
}
