//! `rehearse`: the whole wall on this PC, in real time, until it is interrupted.

use std::net::{Ipv4Addr, SocketAddr};
use std::os::unix::process::ExitStatusExt;

use anyhow::{Result, bail};
use coordinator::{LiveWall, Options, StaffCode, bind, serve_web};
use glam::UVec2;
use node::DisplayMode;
use protocol::WallKey;
use rustix::process::Signal;
use service::{OnHangUp, Signals};

use crate::local_rack::{Children, NodeSettings, key_phrase};

/// The pixels of a rehearsal that has no screen to fit.
const OFFSCREEN_FIT: UVec2 = UVec2::new(1280, 720);

pub fn run(
    options: &Options,
    nodes: Option<usize>,
    display: Option<DisplayMode>,
    fit: Option<UVec2>,
    sound_device: Option<&str>,
) -> Result<()> {
    let mut bundle = options.load_exhibit()?;
    if let Some(count) = nodes {
        bundle.set_node_count(count);
    }
    if let Some(device) = sound_device {
        bundle.set_stereo(device);
    }
    let [listen, web] =
        options.addresses(&bundle).map(|at| SocketAddr::from((Ipv4Addr::LOCALHOST, at.port())));
    let (listener, web) = (bind(listen, "listen", || false)?, bind(web, "web", || false)?);
    let signals = Signals::catch(OnHangUp::Stop)?;
    let (opened, staff) = (options.open_state(true)?, StaffCode::obtain(options.state.as_deref())?);
    let display = match display.unwrap_or(DisplayMode::Windows) {
        DisplayMode::Windows => DisplayMode::Windows.if_there_is_a_display(),
        other => other,
    };
    let fit = fit.or((display == DisplayMode::Offscreen).then_some(OFFSCREEN_FIT));
    let creatures = bundle.creature_count();
    eprintln!(
        "Rehearsing {}: {creatures} creatures, {} panels, {} nodes.",
        bundle.name,
        bundle.wall.panels.len(),
        bundle.nodes.len()
    );
    println!(
        "Staff address: http://{0}/\nStaff code: {1}\nVisitors' address: http://{0}/visit\nFor drawings: http://{0}/draw",
        web.local_addr()?,
        staff.reveal()
    );
    eprintln!(
        "Steer with a gamepad, or with the arrow keys: Space dashes, F feeds, T taps and Enter switches."
    );
    eprintln!("Press Ctrl-C or close a window to stop.");

    let phrase = key_phrase();
    let mut children = Children::start(
        &bundle,
        listener.local_addr()?,
        &phrase,
        NodeSettings { display, fit, threads: None },
    )?;
    let mut live = LiveWall::start(bundle, opened, listener, WallKey::new(&phrase))?;
    serve_web(web, live.handle(), staff)?;
    while !(signals.stop_requested() || live.restart_requested()) {
        live.turn();
        match children.ended()? {
            None => {}
            Some((_, status)) if status.success() => break,
            // Killing a node is how a failure is rehearsed. On a real wall, its unit would restart it.
            Some((node, status)) if status.signal() == Some(Signal::KILL.as_raw()) => {
                log::warn!("{} was killed; starting it again", children.name(node));
                children.respawn(node)?;
            }
            Some((node, status)) => bail!("{} stopped ({status})", children.name(node)),
        }
    }
    live.stop_or_restart(|| drop(children))
}
