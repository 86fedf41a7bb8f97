//! The touchscreens' files, built into the binary.

use axum::http::{StatusCode, Uri, header};
use axum::response::IntoResponse;

use super::Refusal;

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_bytes!(concat!("../../pages/", $name)))),*] };
}

const FILES: &[(&str, &[u8])] = files![
    "common/api.js",
    "common/base.css",
    "common/controls.css",
    "common/controls.js",
    "common/dom.js",
    "common/favicon.svg",
    "common/icons.js",
    "common/kiosk.js",
    "common/overlays.css",
    "common/overlays.js",
    "common/poll.js",
    "common/sending.js",
    "common/shoal.js",
    "common/slider.css",
    "common/slider.js",
    "common/water.svg",
    "staff.html",
    "staff/alignment.js",
    "staff/behaviour.css",
    "staff/behaviour.js",
    "staff/corners.js",
    "staff/errand.js",
    "staff/frame.css",
    "staff/health.js",
    "staff/keypad.css",
    "staff/keypad.js",
    "staff/lists.css",
    "staff/lock-screen.js",
    "staff/main.js",
    "staff/map.js",
    "staff/order-plot.js",
    "staff/parts.js",
    "staff/plays.js",
    "staff/presets.js",
    "staff/screens.css",
    "staff/screens.js",
    "staff/species.js",
    "staff/stations.js",
    "staff/stay-open.js",
    "staff/tank.css",
    "staff/tank.js",
    "staff/today.css",
    "staff/today.js",
    "staff/types.js",
    "staff/verdict.js",
    "staff/visitors.js",
    "staff/wall-picture.js",
    "staff/wall.js",
    "staff/wording.js",
    "visit.html",
    "visit/accent.js",
    "visit/build.css",
    "visit/build.js",
    "visit/design.js",
    "visit/drawing.js",
    "visit/frame.css",
    "visit/grammar.js",
    "visit/home.js",
    "visit/instincts.js",
    "visit/looks.js",
    "visit/main.js",
    "visit/mind.css",
    "visit/mind.js",
    "visit/palette.js",
    "visit/preview.js",
    "visit/school.css",
    "visit/school.js",
    "visit/sentence.js",
    "visit/terms.js",
    "visit/trouble.js",
    "visit/types.js",
    "visit/wall.js",
    "visit/words.js",
];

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
