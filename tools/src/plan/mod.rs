//! `plan`: how many cores and PCs an exhibit needs, and how many creatures a rack of PCs like this one will hold.

mod load;

use std::fmt;

use anyhow::Result;
use coordinator::USABLE_CPU;
use exhibit_config::{Bundle, MAX_CREATURES};
use serde::Serialize;

use self::load::{MeasuredLoad, measure};

/// The share of a link that messages may use. The rest is for headers and bursts.
const USABLE_LINK: f64 = 0.7;
const TRIES: usize = 4;

/// What `plan` prints.
#[derive(Serialize)]
pub struct Forecast {
    #[serde(flatten)]
    rack: Rack,
    exhibit: MeasuredLoad,
    needs: Needs,
    /// The largest population found to fit. `None` with `--as-it-stands`.
    most: Option<MeasuredLoad>,
    /// What stops it growing.
    limit: Limit,
}

/// The rack that is forecast, and the rates that it must keep.
#[derive(Serialize)]
struct Rack {
    nodes: usize,
    /// How many of them have panels.
    drawing_nodes: usize,
    threads: usize,
    ticks_per_second: u32,
    frames_per_second: u32,
    link_mbits: u32,
}

/// What the exhibit needs as it stands, with the same spare as the search leaves.
#[derive(Serialize)]
struct Needs {
    /// Cores like this PC's, in all, and in each of the exhibit's own nodes.
    cores: usize,
    cores_per_node: usize,
    /// PCs like this one that have so many cores between them.
    pcs: usize,
    link_mbits: u32,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Limit {
    Cpu,
    /// The one thread that prepares a node's frames.
    Drawing,
    Network,
}

impl Rack {
    /// How much of one core a node's frames take.
    fn drawing_cores(&self, load: &MeasuredLoad) -> f64 {
        load.prepare_ms.unwrap_or(0.0) / 1e3 * f64::from(self.frames_per_second)
    }

    /// What a load uses most of, and how much, as a share of what can be used.
    fn tightest(&self, load: &MeasuredLoad) -> (Limit, f64) {
        let (ticking, drawing) =
            (load.tick_ms / 1e3 * f64::from(self.ticks_per_second), self.drawing_cores(load));
        let shares = [
            (Limit::Drawing, drawing / USABLE_CPU),
            (Limit::Cpu, (ticking + drawing / self.threads as f64) / USABLE_CPU),
            (Limit::Network, link_needed_mbits(load) / f64::from(self.link_mbits)),
        ];
        shares.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).expect("there are three")
    }

    fn needs(&self, load: &MeasuredLoad) -> Needs {
        let ticking_cores = |tick_ms: f64| tick_ms / 1e3 * load.busy_cores * f64::from(self.ticks_per_second);
        let whole = |cores: f64| ((cores / USABLE_CPU).ceil() as usize).max(1);
        let drawing_cores = self.drawing_cores(load);
        let cores = whole(
            ticking_cores(load.mean_tick_ms) * self.nodes as f64 + drawing_cores * self.drawing_nodes as f64,
        );
        Needs {
            cores,
            cores_per_node: whole(ticking_cores(load.tick_ms) + drawing_cores),
            pcs: cores.div_ceil(self.threads),
            link_mbits: link_needed_mbits(load).ceil() as u32,
        }
    }
}

fn link_needed_mbits(load: &MeasuredLoad) -> f64 {
    load.node_link_mbits.max(load.coordinator_link_mbits) / USABLE_LINK
}

pub fn run(mut bundle: Bundle, threads: Option<usize>, link_mbits: u32, search: bool) -> Result<Forecast> {
    let (level, pool) =
        (crate::vector_level()?, rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build()?);
    let rack = Rack {
        nodes: bundle.nodes.len(),
        drawing_nodes: bundle.nodes.iter().filter(|node| !node.panels.is_empty()).count(),
        threads: pool.current_num_threads(),
        ticks_per_second: bundle.ticks_per_second,
        frames_per_second: bundle.wall.frames_per_second,
        link_mbits,
    };
    let exhibit = pool.install(|| measure(&bundle, level));
    let mut most = exhibit.clone();
    for _ in 0..if search && exhibit.creatures > 0 { TRIES } else { 0 } {
        // The same tank with more in it is more crowded, so the cost grows a little faster than the count.
        let times = rack.tightest(&most).1.powf(-0.85).min(30.0);
        let wanted = ((most.creatures as f64 * times) as usize).clamp(1, MAX_CREATURES);
        if wanted.abs_diff(most.creatures) <= most.creatures / 25 {
            break;
        }
        log::info!("trying {wanted} creatures");
        bundle.set_population(wanted);
        most = pool.install(|| measure(&bundle, level));
    }
    let (needs, (limit, _)) = (rack.needs(&exhibit), rack.tightest(&most));
    Ok(Forecast { rack, exhibit, needs, most: search.then_some(most), limit })
}

/// "1 core", or "2 cores".
fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rack { nodes, threads, ticks_per_second, link_mbits, .. } = self.rack;
        let (pcs, threads) = (counted(nodes, "PC"), counted(threads, "thread"));
        writeln!(
            f,
            "A forecast for {pcs} like this one, with {threads} each, on {link_mbits} Mbit/s links."
        )?;
        writeln!(
            f,
            "A tick has {:.1} ms, at {ticks_per_second} a second.",
            1e3 / f64::from(ticks_per_second)
        )?;
        for (name, load) in [("As it stands", Some(&self.exhibit)), ("At the most", self.most.as_ref())] {
            let Some(load) = load else { continue };
            write!(f, "{name:<14}{:>9} creatures: {:.1} ms a tick, ", load.creatures, load.tick_ms)?;
            load.prepare_ms.iter().try_for_each(|ms| write!(f, "{ms:.1} ms to prepare a frame, "))?;
            let (node, coordinator) = (load.node_link_mbits, load.coordinator_link_mbits);
            writeln!(f, "{node:.0} Mbit/s at a node and {coordinator:.0} at the coordinator")?;
        }
        let Needs { cores, cores_per_node, pcs, link_mbits } = self.needs;
        writeln!(
            f,
            "As it stands, it needs {} in all, which is {} like this one. On {}, each needs {} and {link_mbits} Mbit/s.",
            counted(cores, "core"),
            counted(pcs, "PC"),
            counted(nodes, "node"),
            counted(cores_per_node, "core")
        )?;
        let advice = match self.limit {
            Limit::Cpu => "the nodes' CPUs; more nodes or more cores would hold more",
            Limit::Drawing => {
                "preparing frames, on one thread of a node; fewer panels on each would hold more"
            }
            Limit::Network => "the network; faster links would hold more",
        };
        let uncounted = match self.exhibit.prepare_ms {
            Some(_) => "The graphics card's work is not counted: `fishtank frame-times` measures that",
            None => "Drawing is not counted, since this PC has no OpenGL",
        };
        write!(f, "The limit is {advice}. {uncounted}.")
    }
}
