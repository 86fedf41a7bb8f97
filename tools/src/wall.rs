//! `coordinator` and `rehearse`: a wall in real time, until it is interrupted.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use anyhow::{Result, bail};
use coordinator::{Coordinator, Course, Server, StaffCode, bind, serve_web};
use exhibit_config::{Addresses, Bundle};
use glam::UVec2;
use node::DisplayMode;
use protocol::WallKey;
use tank::State;

use crate::rack::{ATTENTION, LocalRack, NodeSettings};

/// The pixels of a rehearsal that has no screen to fit.
const OFFSCREEN_FIT: UVec2 = UVec2::new(1280, 720);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Takes both ports, so that a busy one is reported before anything starts.
fn open_doors(addresses: Addresses, state: Option<&Path>) -> Result<(TcpListener, TcpListener, StaffCode)> {
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;
    Ok((bind(addresses.listen, "listen")?, bind(addresses.web, "web")?, StaffCode::obtain(state)?))
}

pub fn coordinate(bundle: Bundle, state: Option<&Path>) -> Result<()> {
    let key = WallKey::for_address(bundle.addresses.listen.ip())?;
    let (listener, web, staff) = open_doors(bundle.addresses, state)?;
    log::info!("{}: waiting for nodes on {}", bundle.name, listener.local_addr()?);
    log::info!("staff address: http://{}/", web.local_addr()?);
    if !staff.is_kept() {
        log::info!("staff code, for this run only: {}", staff.reveal());
    }
    let opening = State::opening(&bundle);
    let mut server =
        Server::start(Coordinator::new(bundle, opening, Course::Live, Instant::now()), listener, key)?;
    serve_web(web, server.remote(), staff)?;
    while !INTERRUPTED.load(Ordering::Relaxed) {
        server.turn(ATTENTION);
    }
    Ok(())
}

pub fn rehearse(
    bundle: Bundle,
    state: Option<&Path>,
    display: Option<DisplayMode>,
    fit: Option<UVec2>,
) -> Result<()> {
    let [listen, web] = [bundle.addresses.listen, bundle.addresses.web]
        .map(|at| SocketAddr::from((Ipv4Addr::LOCALHOST, at.port())));
    let (listener, web, staff) = open_doors(Addresses { listen, web }, state)?;
    let display = match display.unwrap_or(DisplayMode::Windows) {
        DisplayMode::Windows => DisplayMode::Windows.if_there_is_a_display(),
        other => other,
    };
    let fit = fit.or((display == DisplayMode::Offscreen).then_some(OFFSCREEN_FIT));
    let (opening, panels, nodes) = (State::opening(&bundle), bundle.wall.panels.len(), bundle.nodes.len());
    eprintln!(
        "Rehearsing {}: {} creatures, {panels} panels, {nodes} nodes.",
        bundle.name,
        opening.creatures.len()
    );
    println!("Staff address: http://{}/\nStaff code: {}", web.local_addr()?, staff.reveal());
    eprintln!("Press Ctrl-C or close a window to stop.");

    let mut rack = LocalRack::start(
        bundle,
        opening,
        Course::Live,
        listener,
        NodeSettings { display, fit, threads: None },
    )?;
    serve_web(web, rack.server.remote(), staff)?;
    while !INTERRUPTED.load(Ordering::Relaxed) {
        match rack.turn()? {
            None => {}
            Some((_, status)) if status.success() => break,
            // Killing a node is how a failure is rehearsed. On a real wall, its unit would restart it.
            Some((node, status)) if std::os::unix::process::ExitStatusExt::signal(&status) == Some(9) => {
                log::warn!("{} was killed; starting it again", rack.name(node));
                rack.restart(node)?;
            }
            Some((node, status)) => bail!("{} stopped ({status})", rack.name(node)),
        }
    }
    Ok(())
}
