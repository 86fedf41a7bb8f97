//! `/api/weights`: the weight of each rule of each species.

use std::collections::BTreeMap;

use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use axum::extract::rejection::BytesRejection;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use tank::{Input, World};

use super::staff::Staff;
use super::{Refusal, Wall};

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
    body: Result<Bytes, BytesRejection>,
) -> Result<impl IntoResponse, Refusal> {
    let body = body.map_err(|rejection| Refusal(rejection.status(), rejection.body_text()))?;
    let changes: Weights = serde_json::from_slice(&body).map_err(|error| {
        Refusal(
            StatusCode::BAD_REQUEST,
            format!(r#"expected JSON such as {{"sardine": {{"cohesion": 1}}}}: {error}"#),
        )
    })?;
    wall.ask(move |coordinator, _| {
        let bad = |cause| Refusal(StatusCode::BAD_REQUEST, cause);
        let mut inputs = Vec::new();
        for (species, rules) in &changes {
            models::SpeciesId::named(species, &coordinator.world().species).map_err(bad)?;
            for (rule, &weight) in rules {
                inputs.push(Input::set_weight(coordinator.world(), species, rule, weight).map_err(bad)?);
            }
        }
        let full = || {
            Refusal(
                StatusCode::TOO_MANY_REQUESTS,
                "too many changes are waiting for the next tick".to_owned(),
            )
        };
        let tick = coordinator.submit(inputs).ok_or_else(full)?;
        Ok(([("fishtank-tick", tick.0.to_string())], weights(coordinator.world())))
    })
    .await?
}
