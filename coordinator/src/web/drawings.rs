//! The routes of drawings: the one by which a station sends a photograph, and those for staff.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use axum::Json;
use axum::body::{Body, Bytes};
use axum::extract::{ConnectInfo, FromRequest, Path, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use models::Nature;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};
use sheets::{MAX_PHOTO_BYTES, Refusal};
use tokio::sync::{Mutex, Semaphore};
use tokio::time::{sleep, timeout};

use super::guard::Rate;
use super::openapi::{OpenApiPart, Schemas};
use super::replies::Png;
use super::staff_code::Staff;
use super::{Changed, Confirmation, HttpError, RequestError, WebState, in_background};
use crate::Clock;
use crate::director::{DrawingState, DrawingsOverview};
use crate::drawings::NotTaken;

/// How many photographs are held in memory at once.
const MAX_UPLOADS: usize = 4;
/// How long a photograph may wait for its turn, and then take to arrive.
const UPLOAD_PATIENCE: Duration = Duration::from_secs(30);
/// How long the answer waits for a drawing to enter the tank.
const ENTRANCE_PATIENCE: Duration = Duration::from_secs(5);

/// What the route for photographs shares between requests.
pub(super) struct Uploads {
    permits: Semaphore,
    /// Held during a scan, so that those which wait take up no thread.
    turn: Mutex<()>,
}

impl Default for Uploads {
    fn default() -> Self {
        Self { permits: Semaphore::new(MAX_UPLOADS), turn: Mutex::new(()) }
    }
}

/// A request whose body is a photograph. The body has not been read yet.
pub(super) struct Photograph {
    station: Option<String>,
    claimed_bytes: Option<u64>,
    body: Body,
}

impl FromRequest<WebState> for Photograph {
    type Rejection = HttpError;

    async fn from_request(request: Request, _: &WebState) -> Result<Self, HttpError> {
        let station =
            request.uri().query().and_then(|all| all.split('&').find_map(|it| it.strip_prefix("station=")));
        let decode = |text: &str| {
            percent_encoding::percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy().into_owned()
        };
        let claimed_bytes =
            request.headers().get(header::CONTENT_LENGTH).and_then(|it| it.to_str().ok()?.parse().ok());
        Ok(Self {
            station: station.filter(|it| !it.is_empty()).map(decode),
            claimed_bytes,
            body: request.into_body(),
        })
    }
}

impl OpenApiPart for Photograph {
    fn add_to_operation(operation: &mut Value, _: &mut Schemas) {
        let description = "If it is left out, the middle station";
        operation["parameters"] = json!([{"name": "station", "in": "query", "description": description, "schema": {"type": "string"}}]);
        operation["requestBody"] = json!({"required": true, "content": {"image/jpeg": {}, "image/png": {}}});
    }
}

/// The drawing that a sheet has given.
#[derive(Serialize, JsonSchema)]
pub(super) struct DrawingReply {
    number: u64,
    /// False if the same sheet had already been taken. Nothing has then changed.
    new: bool,
    state: DrawingState,
    /// Null once it has been erased.
    species: Option<String>,
    nature: Option<Nature>,
}

/// Why a photograph gave no drawing. If the photograph is at fault, the JSON also has the key of the `refusal`.
pub(super) enum DrawingError {
    Photograph(Refusal),
    Other(HttpError),
}

impl<E: Into<HttpError>> From<E> for DrawingError {
    fn from(error: E) -> Self {
        Self::Other(error.into())
    }
}

impl IntoResponse for DrawingError {
    fn into_response(self) -> Response {
        match self {
            Self::Other(error) => error.into_response(),
            Self::Photograph(refusal) => {
                let status = if refusal == Refusal::TooLarge {
                    StatusCode::PAYLOAD_TOO_LARGE
                } else {
                    StatusCode::BAD_REQUEST
                };
                (status, Json(json!({"error": refusal.to_string(), "refusal": refusal.key()})))
                    .into_response()
            }
        }
    }
}

impl<T: OpenApiPart> OpenApiPart for Result<T, DrawingError> {
    fn add_to_operation(operation: &mut Value, schemas: &mut Schemas) {
        T::add_to_operation(operation, schemas);
    }
}

/// Answers once the drawing is on the disk, and is in the tank or is waiting for something.
pub(super) async fn take(
    State(wall): State<WebState>,
    ConnectInfo(from): ConnectInfo<SocketAddr>,
    Photograph { station, claimed_bytes, body }: Photograph,
) -> Result<Changed<DrawingReply>, DrawingError> {
    if claimed_bytes > Some(MAX_PHOTO_BYTES as u64) {
        return Err(DrawingError::Photograph(Refusal::TooLarge));
    }
    let busy = |_| RequestError::Busy("too many photographs are on their way; wait a moment".to_owned());
    let upload = timeout(UPLOAD_PATIENCE, wall.0.uploads.permits.acquire()).await.map_err(busy)?;
    // It is read even if it will be refused, since a browser that is still sending would not see the answer.
    let photograph: Bytes = match timeout(UPLOAD_PATIENCE, axum::body::to_bytes(body, MAX_PHOTO_BYTES)).await
    {
        Ok(Ok(bytes)) => bytes,
        Ok(Err(_)) if claimed_bytes.is_none() => return Err(DrawingError::Photograph(Refusal::TooLarge)),
        _ => return Err(DrawingError::Photograph(Refusal::Unfinished)),
    };
    let named = station.clone();
    let asked = wall
        .ask(move |live| (live.director().drawing_station(named.as_deref(), &Clock::read()), live.intake()));
    let (name, intake) = asked.await?;
    wall.0.rates.spend(Rate::Drawing, from, &name?)?;

    let turn = wall.0.uploads.turn.lock().await;
    let taken = match in_background(move || intake.take(station, |sheets| sheets.read(&photograph))).await? {
        Ok(taken) => taken,
        Err(NotTaken::Photograph(refusal)) => return Err(DrawingError::Photograph(refusal)),
        Err(NotTaken::Wall(error)) => return Err(error.into()),
    };
    drop((turn, upload));

    let (number, give_up) = (taken.number, Instant::now() + ENTRANCE_PATIENCE);
    let state =
        || wall.read(move |director, coordinator| director.drawing_state(number, coordinator.world()));
    while taken.is_new && state().await? == DrawingState::Pending && Instant::now() < give_up {
        sleep(Duration::from_millis(20)).await;
    }
    let reply = wall.change_then(
        move |director, coordinator, _| {
            let (species, nature) = director.drawing_animal(number).unzip();
            let state = director.drawing_state(number, coordinator.world());
            Ok(DrawingReply { number, new: taken.is_new, state, species, nature })
        },
        |_, _| {},
    );
    Ok(reply.await?)
}

pub(super) async fn list(
    State(wall): State<WebState>,
    _: Staff,
) -> Result<Json<DrawingsOverview>, HttpError> {
    wall.read(|director, coordinator| director.drawings_overview(coordinator.world())).await.map(Json)
}

pub(super) async fn picture(
    State(wall): State<WebState>,
    _: Staff,
    Path(number): Path<u64>,
) -> Result<Png, HttpError> {
    let png = wall.read(move |director, _| director.drawing_picture(number)).await??;
    Ok(Png(png.to_vec()))
}

pub(super) async fn approve(
    State(wall): State<WebState>,
    _: Staff,
    Path(number): Path<u64>,
) -> Result<Changed<Confirmation>, HttpError> {
    wall.act(move |director, _, _| director.approve_drawing(number)).await
}

pub(super) async fn remove(
    State(wall): State<WebState>,
    _: Staff,
    Path(number): Path<u64>,
) -> Result<Changed<Confirmation>, HttpError> {
    wall.act(move |director, _, clock| director.remove_drawing(number, clock.now)).await
}

pub(super) async fn remove_all(
    State(wall): State<WebState>,
    _: Staff,
) -> Result<Changed<Confirmation>, HttpError> {
    wall.act(|director, _, _| Ok(director.remove_all_drawings())).await
}
