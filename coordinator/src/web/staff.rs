//! The handlers of the staff page's routes. Those that take [`Staff`] need the staff code.

use axum::Json;
use axum::extract::{Path, State};
use models::Water;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::replies::Csv;
use super::species_form::SpeciesForm;
use super::staff_code::Staff;
use super::{Changed, Confirmation, HttpError, JsonBody, RequestError, WebState, in_background};
use crate::director::{CreaturesAt, LoadedUpload, NewSpecies, Overview, Settings, Weights};
use crate::{Clock, StaffView, Status};

type Read<T> = Result<Json<T>, HttpError>;
type Done<T = Confirmation> = Result<Changed<T>, HttpError>;

/// A JSON merge patch: it has only the keys to change, and null puts one back to its usual value.
#[derive(Deserialize, JsonSchema)]
pub(super) struct MergePatch(Value);

/// A place on the glass, in metres.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct GlassPoint {
    at: [f32; 2],
}

pub(super) async fn status(State(wall): State<WebState>) -> Read<Status> {
    wall.ask(|live| live.status()).await.map(Json)
}

pub(super) async fn overview(State(wall): State<WebState>, _: Staff) -> Read<Overview> {
    let build =
        wall.ask(|live| live.director().overview(live.is_saving(), live.exhibit_fault(), &Clock::read()));
    Ok(Json(build.await?()))
}

pub(super) async fn plays(State(wall): State<WebState>, _: Staff) -> Result<Csv, HttpError> {
    let plays = wall.read(|director, _| director.plays().clone()).await?;
    Ok(Csv {
        file_name: "plays.csv",
        bytes: plays.csv().map_err(|error| RequestError::Bad(error.to_string()))?,
    })
}

pub(super) async fn settings(State(wall): State<WebState>, _: Staff) -> Read<Settings> {
    wall.read(|director, _| director.settings().clone()).await.map(Json)
}

pub(super) async fn patch_settings(
    State(wall): State<WebState>,
    _: Staff,
    JsonBody(patch): JsonBody<MergePatch>,
) -> Done<Settings> {
    wall.change(|director, clock| {
        director.patch_settings(patch.0, clock.now).map(|()| director.settings().clone())
    })
    .await
}

pub(super) async fn weights(State(wall): State<WebState>) -> Read<Weights> {
    wall.read(|director, _| director.weights()).await.map(Json)
}

pub(super) async fn patch_weights(
    State(wall): State<WebState>,
    _: Staff,
    JsonBody(changes): JsonBody<Weights>,
) -> Done<Weights> {
    wall.change(|director, clock| director.patch_weights(changes, clock.now).map(|()| director.weights()))
        .await
}

pub(super) async fn water(State(wall): State<WebState>) -> Read<Water> {
    wall.read(|director, _| director.bundle().water).await.map(Json)
}

pub(super) async fn set_water(
    State(wall): State<WebState>,
    _: Staff,
    JsonBody(water): JsonBody<Water>,
) -> Done {
    wall.act(move |director, _, clock| director.set_water(water, clock.now)).await
}

pub(super) async fn view(State(wall): State<WebState>) -> Read<StaffView> {
    wall.read(|director, _| director.staff_view()).await.map(Json)
}

pub(super) async fn set_view(
    State(wall): State<WebState>,
    _: Staff,
    JsonBody(view): JsonBody<StaffView>,
) -> Done<StaffView> {
    wall.change(move |director, clock| director.set_staff_view(view, clock.now)).await
}

pub(super) async fn patch_view(
    State(wall): State<WebState>,
    _: Staff,
    JsonBody(patch): JsonBody<MergePatch>,
) -> Done<StaffView> {
    wall.change(|director, clock| director.patch_staff_view(patch.0, clock.now)).await
}

pub(super) async fn undo(State(wall): State<WebState>, _: Staff) -> Done {
    wall.act(|director, _, clock| director.undo(None, clock)).await
}

pub(super) async fn undo_numbered(State(wall): State<WebState>, _: Staff, Path(number): Path<u64>) -> Done {
    wall.act(move |director, _, clock| director.undo(Some(number), clock)).await
}

pub(super) async fn back_to_normal(State(wall): State<WebState>, _: Staff) -> Done {
    wall.ask(|live| live.dismiss_damage_notice()).await?;
    wall.act(|director, _, clock| director.back_to_normal(clock.now)).await
}

pub(super) async fn pause(State(wall): State<WebState>, _: Staff, JsonBody(paused): JsonBody<bool>) -> Done {
    wall.act(move |director, _, clock| director.pause(paused, clock.now)).await
}

pub(super) async fn quiet(State(wall): State<WebState>, _: Staff, JsonBody(quiet): JsonBody<bool>) -> Done {
    wall.act(move |director, _, clock| director.set_quiet(quiet, clock)).await
}

pub(super) async fn stay_open(
    State(wall): State<WebState>,
    _: Staff,
    JsonBody(until): JsonBody<Option<String>>,
) -> Done {
    wall.act(move |director, _, clock| director.stay_open(until.as_deref(), clock)).await
}

pub(super) async fn restart(State(wall): State<WebState>, _: Staff) -> Read<Confirmation> {
    wall.ask(|live| live.request_restart()).await?;
    Ok(Json(Confirmation::immediate("The wall is restarting.")))
}

pub(super) async fn feed(State(wall): State<WebState>, _: Staff) -> Done {
    wall.act(|director, coordinator, clock| director.feed(coordinator, clock.now)).await
}

pub(super) async fn tap(
    State(wall): State<WebState>,
    _: Staff,
    JsonBody(point): JsonBody<GlassPoint>,
) -> Done {
    wall.act(move |director, coordinator, clock| director.tap(point.at, coordinator, clock.now)).await
}

pub(super) async fn let_out(
    State(wall): State<WebState>,
    _: Staff,
    JsonBody(creatures): JsonBody<CreaturesAt>,
) -> Done {
    wall.act(|director, coordinator, clock| director.let_out(creatures, coordinator, clock.now)).await
}

pub(super) async fn send(
    State(wall): State<WebState>,
    _: Staff,
    JsonBody(creatures): JsonBody<CreaturesAt>,
) -> Done {
    wall.act(|director, _, clock| director.send(creatures, clock.now)).await
}

pub(super) async fn call_off(State(wall): State<WebState>, _: Staff) -> Done {
    wall.act(|director, _, clock| director.call_off(None, clock.now)).await
}

pub(super) async fn save_preset(State(wall): State<WebState>, _: Staff, Path(name): Path<String>) -> Done {
    wall.act(move |director, _, clock| director.save_preset(name.trim(), clock.now)).await
}

pub(super) async fn use_preset(State(wall): State<WebState>, _: Staff, Path(name): Path<String>) -> Done {
    wall.act(move |director, _, clock| director.use_preset(name.trim(), clock.now)).await
}

pub(super) async fn remove_preset(State(wall): State<WebState>, _: Staff, Path(name): Path<String>) -> Done {
    wall.act(move |director, _, clock| director.remove_preset(name.trim(), clock.now)).await
}

pub(super) async fn start_show(State(wall): State<WebState>, _: Staff, Path(name): Path<String>) -> Done {
    wall.act(move |director, _, clock| director.start_show(name.trim(), clock)).await
}

pub(super) async fn stop_show(State(wall): State<WebState>, _: Staff, Path(name): Path<String>) -> Done {
    wall.act(move |director, _, _| director.stop_show(Some(name.trim()))).await
}

pub(super) async fn go_to_step(
    State(wall): State<WebState>,
    _: Staff,
    Path(name): Path<String>,
    JsonBody(step): JsonBody<usize>,
) -> Done {
    wall.act(move |director, _, _| director.go_to_step(name.trim(), step)).await
}

pub(super) async fn line_up_sensor(State(wall): State<WebState>, _: Staff, Path(name): Path<String>) -> Done {
    wall.act(move |director, _, clock| director.begin_lining_up(name.trim(), clock)).await
}

pub(super) async fn stop_lining_up(State(wall): State<WebState>, _: Staff, Path(name): Path<String>) -> Done {
    wall.act(move |director, _, _| director.stop_lining_up(name.trim())).await
}

/// Reads and checks a species' files, away from the main loop.
pub(super) async fn read_species(wall: &WebState, request: &NewSpecies) -> Result<LoadedUpload, HttpError> {
    let normal = wall.read(|director, _| director.normal_bundle().clone()).await?;
    let (file, picture) = (request.file.clone(), request.picture.clone());
    let loaded = in_background(move || LoadedUpload::read(&file, picture.as_deref(), &normal));
    Ok(loaded.await?.map_err(RequestError::Bad)?)
}

pub(super) async fn add_species(
    State(wall): State<WebState>,
    _: Staff,
    SpeciesForm(request): SpeciesForm,
) -> Done {
    let loaded = read_species(&wall, &request).await?;
    wall.act(|director, _, clock| director.add_species(request, loaded, clock.now)).await
}

pub(super) async fn remove_species(State(wall): State<WebState>, _: Staff, Path(name): Path<String>) -> Done {
    wall.act(move |director, _, clock| director.remove_species(&name, clock.now)).await
}

pub(super) async fn put_back_species(
    State(wall): State<WebState>,
    _: Staff,
    Path(name): Path<String>,
) -> Done {
    wall.act(move |director, _, clock| director.put_back_species(&name, clock.now)).await
}

pub(super) async fn remove_design(State(wall): State<WebState>, _: Staff, Path(number): Path<u64>) -> Done {
    wall.act(move |director, _, clock| director.remove_design(number, clock.now)).await
}
