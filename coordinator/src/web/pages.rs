//! The touchscreens' files. The whole of the folder `pages` is built into the binary.

use axum::http::{StatusCode, Uri, header};
use axum::response::IntoResponse;
use include_dir::{Dir, include_dir};

use super::HttpError;

static PAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/pages");

pub(super) async fn get(uri: Uri) -> Result<impl IntoResponse, HttpError> {
    let name = match uri.path().trim_matches('/') {
        "" | "staff" => "staff.html",
        "visit" => "visit.html",
        "draw" => "draw.html",
        other => other,
    };
    let missing = || HttpError(StatusCode::NOT_FOUND, "there is no such route".to_owned());
    let file = PAGES.get_file(name).ok_or_else(missing)?;
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    Ok(([(header::CONTENT_TYPE, media_type)], file.contents()))
}
