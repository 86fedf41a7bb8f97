//! `/api/weights`: the weight of each rule of each species.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::State;
use axum::response::IntoResponse;
use tank::{Input, World};

use super::staff::Staff;
use super::{Body, Refusal, Wall, bad, submit};

type Weights = BTreeMap<String, BTreeMap<String, f32>>;

fn weights(world: &World) -> Json<Weights> {
    let of =
        |species: &models::Species| species.rules().map(|rule| (rule.name.clone(), rule.weight)).collect();
    Json(world.species.iter().map(|species| (species.name.clone(), of(species))).collect())
}

pub(super) async fn get(State(wall): State<Wall>) -> Result<Json<Weights>, Refusal> {
    wall.ask(|coordinator, _| weights(coordinator.world())).await
}

/// Changes all the weights given or, if any is wrong, none.
pub(super) async fn patch(
    State(wall): State<Wall>,
    _: Staff,
    Body(changes): Body<Weights>,
) -> Result<impl IntoResponse, Refusal> {
    wall.ask(move |coordinator, _| {
        let mut inputs = Vec::new();
        for (species, rules) in &changes {
            models::SpeciesId::named(species, &coordinator.world().species).map_err(bad)?;
            for (rule, &weight) in rules {
                inputs.push(Input::set_weight(coordinator.world(), species, rule, weight).map_err(bad)?);
            }
        }
        Ok((submit(coordinator, inputs)?, weights(coordinator.world())))
    })
    .await?
}
