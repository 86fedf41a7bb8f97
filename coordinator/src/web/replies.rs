//! The kinds of answer that the routes give, apart from plain JSON.

use axum::Json;
use axum::body::Bytes;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;
use tank::Tick;

use crate::director::RequestError;

/// An error's status code and cause. It is sent as an [`ErrorReply`].
#[derive(Debug)]
pub(super) struct HttpError(pub StatusCode, pub String);

/// Why a request failed.
#[derive(Serialize, JsonSchema)]
pub(super) struct ErrorReply {
    error: String,
}

/// For `map_err`, where an error can only mean that the coordinator's thread has gone.
pub(super) fn stopping<E>(_: E) -> HttpError {
    HttpError(StatusCode::SERVICE_UNAVAILABLE, "the wall is stopping".to_owned())
}

impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        let Self(status, error) = self;
        let challenge =
            (status == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        (status, challenge, Json(ErrorReply { error })).into_response()
    }
}

impl From<RequestError> for HttpError {
    fn from(error: RequestError) -> Self {
        match error {
            RequestError::Bad(cause) => Self(StatusCode::BAD_REQUEST, cause),
            RequestError::Forbidden(cause) => Self(StatusCode::FORBIDDEN, cause),
            RequestError::Unknown(cause) => Self(StatusCode::NOT_FOUND, cause),
            RequestError::Conflict(cause) => Self(StatusCode::CONFLICT, cause),
            RequestError::Busy(cause) => Self(StatusCode::TOO_MANY_REQUESTS, cause),
        }
    }
}

/// The answer to a request that has changed something.
pub(super) struct Changed<T> {
    /// It must serialise as a JSON object.
    pub reply: T,
    /// The first tick that the change can apply to.
    pub tick: Tick,
    /// Why the change is not on the disk, if it is not.
    pub unsaved: Option<String>,
}

impl<T: Serialize> IntoResponse for Changed<T> {
    fn into_response(self) -> Response {
        let tick = [("fishtank-tick", self.tick.0.to_string())];
        let Some(cause) = self.unsaved else { return (tick, Json(self.reply)).into_response() };
        let mut reply = json!(self.reply);
        reply["error"] = format!("it is done, but not yet saved: {cause}").into();
        (StatusCode::INSUFFICIENT_STORAGE, tick, Json(reply)).into_response()
    }
}

/// A JPEG picture.
pub(super) struct Jpeg(pub Bytes);

impl IntoResponse for Jpeg {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, "image/jpeg")], self.0).into_response()
    }
}

/// A PNG picture.
pub(super) struct Png(pub Vec<u8>);

impl IntoResponse for Png {
    fn into_response(self) -> Response {
        ([(header::CONTENT_TYPE, "image/png")], self.0).into_response()
    }
}

/// A table that a browser saves as a file.
pub(super) struct Csv {
    pub file_name: &'static str,
    pub bytes: Vec<u8>,
}

impl IntoResponse for Csv {
    fn into_response(self) -> Response {
        let disposition =
            [(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{}\"", self.file_name))];
        ([(header::CONTENT_TYPE, "text/csv; charset=utf-8")], disposition, self.bytes).into_response()
    }
}

/// Text for Prometheus.
pub(super) struct OpenMetrics(pub String);

impl IntoResponse for OpenMetrics {
    fn into_response(self) -> Response {
        let kind = "application/openmetrics-text; version=1.0.0; charset=utf-8";
        ([(header::CONTENT_TYPE, kind)], self.0).into_response()
    }
}
