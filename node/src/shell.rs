//! A node as a process: one thread for the links, a pool for the slab, and this one for the panels.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, UdpSocket};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result};
use glam::UVec2;
use protocol::{Drawn, Epoch, Hello, Net, Wakening, WallKey};
use tank::VectorLevel;

use crate::{DisplayMode, Node, Output, Show, display};

pub struct Options {
    /// Left out, the host name.
    pub name: Option<String>,
    pub coordinator: SocketAddr,
    /// The port on which other nodes call this one, or 0 for any.
    pub port: u16,
    pub display: DisplayMode,
    /// The pixels into which the whole wall is fitted. Left out, windows fit the screen, and
    /// offscreen panels have their own size.
    pub fit: Option<UVec2>,
    /// 0 for one on each core.
    pub threads: usize,
    /// Whether to end when standard input closes, as it does when the parent process ends.
    pub tethered: bool,
    pub level: VectorLevel,
}

/// The coordinator will never have this node.
#[derive(Debug, thiserror::Error)]
#[error("the coordinator refused this node: {0}")]
pub struct Refused(String);

/// Runs until it is interrupted, a window is closed or something fails.
pub fn run(options: Options) -> Result<()> {
    ctrlc::set_handler(|| end_now())?;
    if options.tethered {
        std::thread::spawn(|| {
            let _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
            end_now();
        });
    }
    let key = WallKey::for_address(options.coordinator.ip())?;
    let here = SocketAddr::new(own_address_toward(options.coordinator), options.port);
    let listener =
        TcpListener::bind(here).with_context(|| format!("cannot listen for other nodes on {here}"))?;
    let net = Net::start(listener, key)?;
    let name = options
        .name
        .clone()
        .unwrap_or_else(|| rustix::system::uname().nodename().to_string_lossy().into_owned());
    let draws = options.display != DisplayMode::None;
    let hello = Hello { name, address: net.address(), last_epoch: Epoch::default(), draws };
    let node = Node::new(hello, options.coordinator, options.level);

    let (waker, (shows, to_show)) = (net.waker(), mpsc::channel());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(options.threads).build()?;
    pool.spawn(move || simulate(node, net, &shows));
    display::run(&options, &to_show, |epoch, drawn| waker.wake((epoch, drawn)))
}

/// A node keeps nothing that it would have to save, so it can end wherever it is.
fn end_now() -> ! {
    // SAFETY: `_exit` has no preconditions. `exit` would tear the GL driver down under the thread
    // that is drawing.
    unsafe { libc::_exit(0) }
}

fn simulate(mut node: Node, mut net: Net<(Epoch, Drawn)>, shows: &mpsc::Sender<Result<Show, Refused>>) {
    loop {
        while let Some(output) = node.poll(net.traffic()) {
            // If the display has ended, so is the process about to.
            match output {
                Output::Net(command) => net.obey(command),
                Output::Show(show) => drop(shows.send(Ok(show))),
                Output::Refused(cause) => drop(shows.send(Err(Refused(cause)))),
            }
        }
        match net.wait(None) {
            Wakening::Net(event) => node.handle(event),
            Wakening::Local((epoch, drawn)) => node.drawn(epoch, drawn),
            Wakening::Deadline => {}
        }
    }
}

/// The address of the interface that leads to the rack, which is the only one to listen on. Waits
/// for as long as the network is not up.
fn own_address_toward(coordinator: SocketAddr) -> IpAddr {
    let any: IpAddr =
        if coordinator.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
    let mut said = false;
    loop {
        // Connecting a UDP socket sends nothing. It only picks the route.
        match UdpSocket::bind((any, 0))
            .and_then(|probe| probe.connect(coordinator).and_then(|()| probe.local_addr()))
        {
            Ok(local) => return local.ip(),
            Err(error) if !std::mem::replace(&mut said, true) => {
                log::warn!("waiting for a way to {coordinator}: {error}")
            }
            Err(_) => {}
        }
        std::thread::sleep(Duration::from_millis(250));
    }
}
