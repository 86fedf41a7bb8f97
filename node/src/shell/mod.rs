//! A node as a process: one thread for the links, a pool for the slab, and this one for the panels.

mod background;
mod display_thread;
mod events;
mod folder;
mod options;
mod portraits;
mod pulse;
mod route;
mod sound_cards;

use std::net::{SocketAddr, TcpListener};
use std::sync::{Arc, mpsc};
use std::time::Instant;

use anyhow::{Context, Result};
use protocol::{Hello, Net, UsageTotals, WaitOutcome, WallKey};
use render::Compiles;
use service::{ServiceStatus, Watchdog};

use self::background::BackgroundTasks;
pub use self::events::Refused;
use self::events::ShellEvent;
pub use self::folder::NodeFolder;
pub use self::options::Options;
use self::pulse::DisplayPulse;
use self::route::own_address_toward;
pub use self::route::route_to;
use crate::display::DisplayMode;
use crate::machine::{DisplayCommand, Node, NodeHealth, Output};

/// Runs until it is interrupted, a window is closed or something fails.
pub fn run(options: Options) -> Result<()> {
    // A node keeps nothing that it would have to save, so it can end wherever it is.
    service::exit_on_signals()?;
    if options.tethered {
        std::thread::spawn(|| {
            let _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
            service::exit_now();
        });
    }
    let key = WallKey::checked(options.coordinator.ip(), service::wall_key())?;
    let mut watchdog = Watchdog::ready();
    let here = SocketAddr::new(own_address_toward(options.coordinator, &mut watchdog), options.port);
    let listener =
        TcpListener::bind(here).with_context(|| format!("cannot listen for other nodes on {here}"))?;
    let net = Net::start(listener, key)?;
    let tasks = BackgroundTasks::start(&options, net.waker())?;
    let name = options.name.clone().unwrap_or_else(service::host_name);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads).build()?;
    let hello = Hello {
        threads: pool.current_num_threads(),
        memory_bytes: service::memory_bytes(),
        ..Hello::new(name, service::boot_id(), net.address(), options.display != DisplayMode::None)
    };
    let peers = options.state.as_ref().map(NodeFolder::peers).unwrap_or_default();
    let node = Node::new(hello, options.coordinator, &peers, options.level);

    let (waker, (display, display_commands), pulse) =
        (net.waker(), mpsc::channel(), Arc::new(DisplayPulse::new()));
    let shell = Shell { node, net, tasks, display, pulse: Arc::clone(&pulse), watchdog };
    let cores = std::thread::available_parallelism()?.get() as u32;
    pool.spawn(move || shell.run(cores));
    display_thread::run(&options, &display_commands, &pulse, &waker)
}

/// Drives the state machine, on a thread of the pool that steps the slab.
struct Shell {
    node: Node,
    net: Net<ShellEvent>,
    tasks: BackgroundTasks,
    display: mpsc::Sender<Result<DisplayCommand, Refused>>,
    pulse: Arc<DisplayPulse>,
    watchdog: Watchdog,
}

impl Shell {
    fn run(self, cores: u32) {
        let Self { mut node, mut net, mut tasks, display, pulse, mut watchdog } = self;
        let drawing = || pulse.cpu_time() / cores;
        loop {
            while let Some(output) =
                node.poll(|| UsageTotals { stepping: service::cpu_time(), drawing: drawing(), ..net.usage() })
            {
                // A send to the display fails only when the process is about to end.
                match output {
                    Output::Net(command) => net.execute(command),
                    Output::Display(command) => {
                        if let DisplayCommand::Open(bundle, me) = &command {
                            tasks.set_bundle(bundle, *me);
                        }
                        drop(display.send(Ok(command)));
                    }
                    Output::Task(task) => tasks.run(task),
                    Output::Peers(peers) => tasks.save_peers(peers),
                    Output::Refused(cause) => drop(display.send(Err(Refused(cause)))),
                }
                // Margins that have already come spare the slab from being stepped in two goes.
                while !node.has_output() && pass_on(&mut node, net.wait(Instant::now())) {}
            }
            pass_on(&mut node, net.wait(Instant::now() + Watchdog::INTERVAL));
            if watchdog.is_due() {
                watchdog.feed(
                    pulse.is_alive_at(Instant::now(), Compiles::so_far().last_began),
                    status(&node, &net),
                );
            }
        }
    }
}

/// Returns whether anything had happened.
fn pass_on(node: &mut Node, outcome: WaitOutcome<ShellEvent>) -> bool {
    match outcome {
        WaitOutcome::Net(event) => node.handle(event),
        WaitOutcome::Local(ShellEvent::Drawn(epoch, drawn)) => node.frame_drawn(epoch, drawn),
        WaitOutcome::Local(ShellEvent::Swapped(epoch, frame)) => node.frame_swapped(epoch, frame),
        WaitOutcome::Local(ShellEvent::Update(update)) => node.send_update(update),
        WaitOutcome::Deadline => return false,
    }
    true
}

fn status(node: &Node, net: &Net<ShellEvent>) -> ServiceStatus {
    let refusal = net.last_refusal().filter(|(at, _)| at.elapsed() < 3 * Watchdog::INTERVAL);
    match (node.health(), refusal) {
        (NodeHealth::Working, _) => ServiceStatus::Working,
        (NodeHealth::NoCoordinator, Some((_, cause))) => ServiceStatus::NotWorking(format!("it {cause}")),
        // `role` waits for as long as this changes.
        (health @ NodeHealth::Preparing, _) => {
            ServiceStatus::NotWorking(format!("{health} (shader {})", Compiles::so_far().count.max(1)))
        }
        (health, _) => ServiceStatus::NotWorking(health.to_string()),
    }
}
