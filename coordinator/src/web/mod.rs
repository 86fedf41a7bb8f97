//! The HTTP routes.

mod staff;
mod weights;

use std::net::TcpListener;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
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

/// Answers on `listener`, from a thread of its own, for as long as the process runs.
pub fn serve_web(listener: TcpListener, remote: Remote, staff: StaffCode) -> Result<()> {
    let routes = Router::new()
        .route("/", get(Redirect::temporary("/api/status")))
        .route("/api/status", get(status))
        .route("/api/weights", get(weights::get).patch(weights::patch))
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
