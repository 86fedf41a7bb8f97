//! The touchscreens' files, built into the binary.

use axum::http::{StatusCode, Uri, header};
use axum::response::IntoResponse;

use super::Refusal;

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_bytes!(concat!("../../pages/", $name)))),*] };
}

const FILES: &[(&str, &[u8])] = files!["staff.html", "visit.html"];

pub(super) async fn get(uri: Uri) -> Result<impl IntoResponse, Refusal> {
    let name = match uri.path().trim_matches('/') {
        "" | "staff" => "staff.html",
        "visit" => "visit.html",
        other => other,
    };
    let missing = || Refusal(StatusCode::NOT_FOUND, "there is no such route".to_owned());
    let (_, bytes) = FILES.iter().find(|(file, _)| *file == name).ok_or_else(missing)?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        _ => "image/svg+xml",
    };
    Ok(([(header::CONTENT_TYPE, kind)], *bytes))
}
