//! `/metrics`: the status, and what each species is doing, for Prometheus.

use std::sync::atomic::AtomicU64;

use axum::extract::State;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::registry::Registry;
use tank::HappeningKind;
use tank::measures::{Formation, SchoolOrder};

use super::gallery_metrics;
use super::replies::OpenMetrics;
use super::{HttpError, WebState, stopping};
use crate::{Happenings, NodeState, NodeStatus, Status, WallState};

/// Reads one metric from a node's status.
type Reading = fn(&NodeStatus) -> f64;
/// Reads one metric from a species' order.
type OrderReading = fn(&SchoolOrder) -> f32;
pub(super) type Labelled<M> = Family<Vec<(&'static str, String)>, M>;

fn registry(status: &Status) -> Registry {
    let mut registry = Registry::with_prefix("fishtank");
    let serious = status.notices.iter().filter(|notice| notice.serious).count();
    for (name, help, value) in [
        ("running", "1 while the tank ticks", f64::from(status.state == WallState::Running)),
        ("resting", "1 outside opening hours", f64::from(status.state == WallState::Resting)),
        ("faults", "The faults that raise the alert if they last", serious as f64),
        ("tick", "How many steps the tank has taken", status.tick as f64),
        ("epoch", "It rises whenever the members change", status.epoch as f64),
        ("population", "Creatures, in every phase", status.population as f64),
        ("people", "People, hands and fingers at the glass", status.people as f64),
        ("ticks_per_second", "Over the last two seconds", status.ticks_per_second),
        ("tick_p99_seconds", "Over the last thousand ticks", status.tick_p99_ms.unwrap_or(0.0) / 1e3),
        ("frames_per_second", "Over the last two seconds", status.frames_per_second),
    ] {
        registry.register(name, help, ConstGauge::new(value));
    }
    let usage: [(&str, &str, Reading); 5] = [
        ("node_up", "1 while it is a member", |node| f64::from(node.state == NodeState::Up)),
        ("node_creatures", "In its slab", |node| f64::from(node.creatures)),
        ("node_work_seconds", "Its CPU time for a tick", |node| node.work_ms / 1e3),
        ("node_dark_panels", "Its panels that have no screen", |node| node.dark_panels.len() as f64),
        ("node_silent_devices", "Its sound devices that will not play", |node| {
            node.silent_devices.len() as f64
        }),
    ];
    for (name, help, value) in usage {
        let family = Labelled::<Gauge<f64, AtomicU64>>::default();
        status
            .nodes
            .iter()
            .for_each(|node| _ = family.get_or_create(&vec![("node", node.name.clone())]).set(value(node)));
        registry.register(name, help, family);
    }
    let (sent, dropped) = (Labelled::<Counter>::default(), <Counter>::default());
    status
        .nodes
        .iter()
        .for_each(|node| _ = sent.get_or_create(&vec![("node", node.name.clone())]).inc_by(node.sent_bytes));
    dropped.inc_by(status.dropped_messages);
    registry.register("node_sent_bytes", "Since its process started", sent);
    registry.register(
        "in_ticks_seconds",
        "Its rate is the share of the time that ticks take",
        ConstCounter::new(status.seconds_in_ticks),
    );
    registry.register("dropped_messages", "Malformed or not authentic", dropped);
    registry
}

fn register_orders(registry: &mut Registry, orders: &[(&str, SchoolOrder)]) {
    let measures: [(&str, &str, OrderReading); 7] = [
        ("species_living", "How many are alive", |order| order.living as f32),
        ("species_groups", "How many schools, mills and swarms it has", |order| order.group_count as f32),
        ("species_schooling", "The share that are in schools", |order| order.schooling),
        ("species_milling", "The share that are in mills", |order| order.milling),
        ("species_swarming", "The share that are in swarms", |order| order.swarming),
        ("species_polarisation", "How much each group heads one way", |order| order.polarisation),
        ("species_rotation", "How much each group circles", |order| order.rotation),
    ];
    for (name, help, value) in measures {
        let family = Labelled::<Gauge<f64, AtomicU64>>::default();
        for (species, order) in orders {
            family.get_or_create(&vec![("species", species.to_string())]).set(value(order).into());
        }
        registry.register(name, help, family);
    }
    let emerging = Labelled::<Gauge<f64, AtomicU64>>::default();
    for (species, order) in orders {
        for formation in Formation::ALL {
            let labels = vec![("species", species.to_string()), ("formation", formation.name().to_owned())];
            emerging.get_or_create(&labels).set(f64::from(order.emerging == formation));
        }
    }
    registry.register("species_emerging", "1 for what the most are doing", emerging);
}

/// A kind that lasts is reported again and again, so its total would mean nothing.
fn count_happenings(happenings: &Happenings) -> Labelled<Counter> {
    let family = Labelled::<Counter>::default();
    for kind in HappeningKind::ALL.into_iter().filter(|kind| !kind.lasts()) {
        family.get_or_create(&vec![("kind", kind.name().to_owned())]).inc_by(happenings.total(kind));
    }
    family
}

pub(super) async fn get(State(wall): State<WebState>) -> Result<OpenMetrics, HttpError> {
    let (status, checkpoint) =
        wall.ask(|live| (live.status(), live.coordinator().checkpoint().clone())).await?;
    let mut orders = Vec::new();
    for species in checkpoint.state.world.species.iter().filter(|species| !species.is_vacant()) {
        orders.push((species.name.as_str(), wall.0.orders.measure(&species.name, checkpoint.clone()).await?));
    }
    let (mut registry, mut text) = (registry(&status), String::new());
    register_orders(&mut registry, &orders);
    let happenings = wall.ask(|live| count_happenings(live.coordinator().happenings())).await?;
    registry.register("happenings", "Bites, births and the like, since the coordinator started", happenings);
    gallery_metrics::register(&mut registry, &status);
    prometheus_client::encoding::text::encode(&mut text, &registry).map_err(stopping)?;
    Ok(OpenMetrics(text))
}
