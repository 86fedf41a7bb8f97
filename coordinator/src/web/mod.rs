//! The HTTP routes. A handler reads its request, calls the director and returns a typed reply.

mod checkpoint_views;
pub(crate) mod connections;
mod drawings;
mod gallery_metrics;
mod guard;
mod guesses;
mod metrics;
mod model_preview;
mod openapi;
mod pages;
mod pictures;
mod replies;
mod routes;
mod species_form;
mod staff;
mod staff_code;
mod visit;

use std::net::TcpListener;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::middleware;
pub use staff_code::StaffCode;
use tokio::sync::oneshot;

use self::replies::{Changed, HttpError, stopping};
use crate::director::{Confirmation, RequestError};
use crate::{Clock, Coordinator, Director, LiveWall, WallHandle};

/// What every handler is given: the way to the running wall, and what the routes keep between requests.
#[derive(Clone)]
struct WebState(Arc<Shared>);

struct Shared {
    handle: WallHandle,
    staff: StaffCode,
    rates: guard::Rates,
    pictures: pictures::Pictures,
    orders: checkpoint_views::OrderCache,
    uploads: drawings::Uploads,
}

impl WebState {
    /// Runs `call` on the coordinator's thread. No tick is ordered meanwhile, so it must be quick.
    async fn ask<T: Send + 'static>(
        &self,
        call: impl FnOnce(&mut LiveWall) -> T + Send + 'static,
    ) -> Result<T, HttpError> {
        let (sender, answer) = oneshot::channel();
        self.0.handle.send(move |live| drop(sender.send(call(live))));
        answer.await.map_err(stopping)
    }

    /// Reads something from the director and the coordinator.
    async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Director, &Coordinator) -> T + Send + 'static,
    ) -> Result<T, HttpError> {
        self.ask(|live| read(live.director(), live.coordinator())).await
    }

    /// Makes a change at once, and answers when it is on the disk. `finish` sees the reply and the
    /// coordinator once the change has been made.
    async fn change_then<T: Send + 'static>(
        &self,
        change: impl FnOnce(&mut Director, &mut Coordinator, &Clock) -> Result<T, RequestError> + Send + 'static,
        finish: fn(&mut T, &Coordinator),
    ) -> Result<Changed<T>, HttpError> {
        let (on_saved, saved) = oneshot::channel();
        let made = self.ask(move |live| {
            let mut reply = live.apply(change)?;
            finish(&mut reply, live.coordinator());
            live.when_saved(move |result| drop(on_saved.send(result)));
            Ok::<_, RequestError>((reply, live.coordinator().present()))
        });
        let (reply, tick) = made.await??;
        Ok(Changed { reply, tick, unsaved: saved.await.map_err(stopping)?.err() })
    }

    /// Makes a change at once, and answers when it is on the disk.
    async fn change<T: Send + 'static>(
        &self,
        change: impl FnOnce(&mut Director, &Clock) -> Result<T, RequestError> + Send + 'static,
    ) -> Result<Changed<T>, HttpError> {
        self.change_then(|director, _, clock| change(director, clock), |_, _| {}).await
    }

    /// Carries out a staff action, and answers with what it did and when that will show.
    async fn act(
        &self,
        action: impl FnOnce(&mut Director, &mut Coordinator, &Clock) -> Result<Confirmation, RequestError>
        + Send
        + 'static,
    ) -> Result<Changed<Confirmation>, HttpError> {
        self.change_then(action, |done, coordinator| {
            done.mention_delay(coordinator.status(Instant::now()).state)
        })
        .await
    }
}

/// Runs something slow on a thread of low priority, so that it does not delay a tick.
async fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, HttpError> {
    let at_low_priority = || {
        service::lower_thread_priority();
        work()
    };
    tokio::task::spawn_blocking(at_low_priority).await.map_err(stopping)
}

/// A request's body, read as JSON whatever type the request says that it is.
struct JsonBody<T>(T);

impl<T: serde::de::DeserializeOwned> FromRequest<WebState> for JsonBody<T> {
    type Rejection = HttpError;

    async fn from_request(request: Request, wall: &WebState) -> Result<Self, HttpError> {
        let bytes = Bytes::from_request(request, wall)
            .await
            .map_err(|rejection| HttpError(rejection.status(), rejection.body_text()))?;
        let json = serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes));
        Ok(Self(
            json.map_err(|error| RequestError::Bad(format!("the body is not the JSON expected: {error}")))?,
        ))
    }
}

/// Answers on `listener`, from a thread of its own, for as long as the process runs.
pub fn serve_web(listener: TcpListener, handle: WallHandle, staff: StaffCode) -> Result<()> {
    let (rates, pictures, orders, uploads) = Default::default();
    let wall = WebState(Shared { handle, staff, rates, pictures, orders, uploads }.into());
    let routes =
        routes::all().layer(middleware::from_fn_with_state(wall.clone(), guard::admit)).with_state(wall);
    listener.set_nonblocking(true)?;
    let runtime =
        tokio::runtime::Builder::new_current_thread().max_blocking_threads(2).enable_all().build()?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    std::thread::Builder::new()
        .name("web".to_owned())
        .spawn(move || runtime.block_on(connections::serve(listener, routes, Default::default())))?;
    Ok(())
}
