//! The HTTP routes.

mod controls;
mod staff;
mod weights;

use std::net::TcpListener;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use protocol::Traffic;
pub use staff::StaffCode;

use crate::{Coordinator, Remote, Status};

const MAX_BODY_BYTES: usize = 256 << 10;

#[derive(Clone)]
struct Wall {
    remote: Remote,
    staff: Arc<StaffCode>,
}

impl Wall {
    async fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&mut Coordinator, Traffic) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let stopping = || Refusal(StatusCode::SERVICE_UNAVAILABLE, "the wall is stopping".to_owned());
        self.remote.ask(question).await.ok_or_else(stopping)
    }
}

/// Sent as `{"error": cause}`.
struct Refusal(StatusCode, String);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let challenge =
            (self.0 == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        (self.0, challenge, Json(serde_json::json!({ "error": self.1 }))).into_response()
    }
}

fn bad(cause: String) -> Refusal {
    Refusal(StatusCode::BAD_REQUEST, cause)
}

/// A JSON body, whatever type the request says that it is.
struct Body<T>(T);

impl<T: serde::de::DeserializeOwned> FromRequest<Wall> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, wall: &Wall) -> Result<Self, Refusal> {
        let bytes = Bytes::from_request(request, wall)
            .await
            .map_err(|rejection| Refusal(rejection.status(), rejection.body_text()))?;
        serde_json::from_slice(&bytes)
            .map(Self)
            .map_err(|error| bad(format!("the body is not the JSON expected: {error}")))
    }
}

/// A header that says from which tick the inputs apply.
type Stamp = [(&'static str, String); 1];

fn submit(coordinator: &mut Coordinator, inputs: Vec<tank::Input>) -> Result<Stamp, Refusal> {
    let full = || {
        Refusal(StatusCode::TOO_MANY_REQUESTS, "too many changes are waiting for the next tick".to_owned())
    };
    Ok([("fishtank-tick", coordinator.submit(inputs).ok_or_else(full)?.0.to_string())])
}

/// Answers on `listener`, from a thread of its own, for as long as the process runs.
pub fn serve_web(listener: TcpListener, remote: Remote, staff: StaffCode) -> Result<()> {
    let routes = Router::new()
        .route("/", get(Redirect::temporary("/api/status")))
        .route("/api/status", get(status))
        .route("/api/weights", get(weights::get).patch(weights::patch))
        .route("/api/view", get(controls::view).put(controls::set_view))
        .route("/api/water", get(controls::water).put(controls::set_water))
        .route("/api/tap", post(controls::tap))
        .route("/api/release", post(controls::release))
        .route("/api/send", post(controls::send))
        .fallback(async || Refusal(StatusCode::NOT_FOUND, "there is no such route".to_owned()))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .with_state(Wall { remote, staff: Arc::new(staff) });
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    std::thread::Builder::new()
        .name("web".to_owned())
        .spawn(move || runtime.block_on(axum::serve(listener, routes).into_future()))?;
    Ok(())
}

async fn status(State(wall): State<Wall>) -> Result<Json<Status>, Refusal> {
    wall.ask(|coordinator, traffic| Json(coordinator.status(traffic, Instant::now()))).await
}
