//! The routes by which staff change how the tank is shown, and what is in its water.

use axum::Json;
use axum::extract::State;
use axum::response::IntoResponse;
use glam::Vec3;
use models::{Faults, Path, SpeciesId, Water};
use serde::Deserialize;
use tank::{Input, World};

use super::staff::Staff;
use super::{Body, Refusal, Stamp, Wall, bad, submit};
use crate::Showing;

const MAX_AT_ONCE: u32 = 10_000;

pub(super) async fn view(State(wall): State<Wall>) -> Result<Json<Showing>, Refusal> {
    wall.ask(|coordinator, _| Json(coordinator.showing)).await
}

pub(super) async fn set_view(
    State(wall): State<Wall>,
    _: Staff,
    Body(showing): Body<Showing>,
) -> Result<Json<Showing>, Refusal> {
    wall.ask(move |coordinator, _| coordinator.showing = showing).await.map(|()| Json(showing))
}

pub(super) async fn water(State(wall): State<Wall>) -> Result<Json<Water>, Refusal> {
    wall.ask(|coordinator, _| Json(coordinator.world().water)).await
}

async fn give(
    wall: &Wall,
    input: impl FnOnce(&World) -> Result<Input, String> + Send + 'static,
) -> Result<(Stamp, Json<serde_json::Value>), Refusal> {
    let stamp = wall
        .ask(|coordinator, _| submit(coordinator, vec![input(coordinator.world()).map_err(bad)?]))
        .await??;
    Ok((stamp, Json(serde_json::json!({}))))
}

pub(super) async fn set_water(
    State(wall): State<Wall>,
    _: Staff,
    Body(water): Body<Water>,
) -> impl IntoResponse {
    let mut faults = Faults::default();
    water.check(&Path::default(), &mut faults);
    give(&wall, move |_| {
        faults
            .0
            .first()
            .map_or(Ok(Input::SetWater(water)), |fault| Err(format!("{}: {}", fault.path, fault.cause)))
    })
    .await
}

fn inside(world: &World, place: Vec3) -> Result<Vec3, String> {
    let outside =
        || format!("{place} is outside the tank, which runs from {} to {}", world.tank.min, world.tank.max);
    world.tank.contains(place).then_some(place).ok_or_else(outside)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tap {
    at: [f32; 2],
}

pub(super) async fn tap(
    State(wall): State<Wall>,
    _: Staff,
    Body(Tap { at }): Body<Tap>,
) -> impl IntoResponse {
    give(&wall, move |world| inside(world, Vec3::new(at[0], at[1], 0.0)).map(|_| Input::Tap(at))).await
}

/// Some of a species, and a place.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Party {
    species: String,
    count: u32,
    at: [f32; 3],
}

impl Party {
    fn checked(&self, world: &World) -> Result<(SpeciesId, u32, Vec3), String> {
        if self.count > MAX_AT_ONCE {
            return Err(format!("the count must be from 0 to {MAX_AT_ONCE}, not {}", self.count));
        }
        Ok((SpeciesId::named(&self.species, &world.species)?, self.count, inside(world, self.at.into())?))
    }
}

pub(super) async fn release(
    State(wall): State<Wall>,
    _: Staff,
    Body(party): Body<Party>,
) -> impl IntoResponse {
    give(&wall, move |world| {
        party.checked(world).map(|(species, count, place)| Input::Release { species, count, place })
    })
    .await
}

pub(super) async fn send(State(wall): State<Wall>, _: Staff, Body(party): Body<Party>) -> impl IntoResponse {
    give(&wall, move |world| {
        party.checked(world).map(|(species, count, place)| Input::Send { species, count, place })
    })
    .await
}
