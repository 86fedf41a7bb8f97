//! The table of routes. The router and the OpenAPI description are both made from it.

use axum::Router;

use super::openapi::Api;
use super::{
    WebState, checkpoint_views, drawings, metrics, model_preview, pages, pictures, species_form, staff, visit,
};

const MAX_STAFF_BYTES: usize = 256 << 10;
const MAX_VISITOR_BYTES: usize = 16 << 10;

#[rustfmt::skip]
pub(super) fn all() -> Router<WebState> {
    Api::default()
        .with_body_limit(MAX_STAFF_BYTES)
        .route("GET /api/status", staff::status, "The health of the wall")
        .route("GET /metrics", metrics::get, "The status, for Prometheus")
        .route("GET /api/staff", staff::overview, "All that the staff page shows")
        .route("GET /api/order/{species}", checkpoint_views::order, "How orderly a species' groups are")
        .route("GET /api/map", checkpoint_views::map, "The slabs, and a sample of the creatures")
        .route("GET /api/wall.jpg", pictures::wall, "The wall's picture")
        .route("GET /api/plays.csv", staff::plays, "Plays for each day and station")
        .route("GET /api/settings", staff::settings, "What staff have changed from the exhibit")
        .route("PATCH /api/settings", staff::patch_settings, "Change settings with a JSON merge patch")
        .route("GET /api/weights", staff::weights, "The weight of each rule of each species")
        .route("PATCH /api/weights", staff::patch_weights, "Change some weights")
        .route("GET /api/water", staff::water, "The water as it is")
        .route("PUT /api/water", staff::set_water, "Set every key of the water")
        .route("GET /api/view", staff::view, "The test pattern, x-ray and quality")
        .route("PUT /api/view", staff::set_view, "Set the whole view")
        .route("PATCH /api/view", staff::patch_view, "Change part of the view")
        .route("POST /api/undo", staff::undo, "Undo the last action")
        .route("POST /api/undo/{number}", staff::undo_numbered, "Undo the last action, if it has this number")
        .route("POST /api/normal", staff::back_to_normal, "Back to normal")
        .route("PUT /api/pause", staff::pause, "Pause the tank, or end the pause")
        .route("PUT /api/quiet", staff::quiet, "Begin a quiet hour, or end it")
        .route("PUT /api/stay-open", staff::stay_open, "Stay open until a time of day")
        .route("POST /api/restart", staff::restart, "Start the coordinator and every node again")
        .route("POST /api/feed", staff::feed, "Scatter food along the wall")
        .route("POST /api/tap", staff::tap, "Tap the glass")
        .route("POST /api/release", staff::let_out, "Let out creatures of a stowed species")
        .route("POST /api/send", staff::send, "Send creatures to a place")
        .route("DELETE /api/send", staff::call_off, "Call off all that were sent")
        .route("PUT /api/presets/{name}", staff::save_preset, "Save the dials, population and water")
        .route("POST /api/presets/{name}", staff::use_preset, "Use a preset")
        .route("DELETE /api/presets/{name}", staff::remove_preset, "Remove a preset")
        .route("POST /api/shows/{name}", staff::start_show, "Start a show from its beginning")
        .route("DELETE /api/shows/{name}", staff::stop_show, "Stop a show")
        .route("PUT /api/shows/{name}/step", staff::go_to_step, "Take a lesson to a step, counted from 1")
        .route("POST /api/sensors/{name}/line-up", staff::line_up_sensor, "Show the rings that line a sensor up")
        .route("DELETE /api/sensors/{name}/line-up", staff::stop_lining_up, "Stop showing them")
        .route("DELETE /api/species/{name}", staff::remove_species, "Remove a species")
        .route("PUT /api/species/{name}", staff::put_back_species, "Put back one of the exhibit's species")
        .route("GET /api/designs/{number}", pictures::design, "A picture of a visitor's design")
        .route("DELETE /api/designs/{number}", staff::remove_design, "Remove a visitor's design")
        .route("GET /api/drawings", drawings::list, "Every drawing that the wall keeps")
        .route("DELETE /api/drawings", drawings::remove_all, "Erase every drawing")
        .route("GET /api/drawings/{number}", drawings::picture, "A drawing's cut-out")
        .route("POST /api/drawings/{number}", drawings::approve, "Approve a drawing")
        .route("DELETE /api/drawings/{number}", drawings::remove, "Erase a drawing")
        .with_body_limit(species_form::MAX_BYTES)
        .route("POST /api/species", staff::add_species, "Add or replace a species")
        .route("POST /api/model-preview", model_preview::post, "A rough copy of a species' model, which is not added")
        .with_body_limit(MAX_VISITOR_BYTES)
        .route("GET /api/visit", visit::state, "What a visitor's page follows")
        .route("GET /api/visit/choices", visit::choices, "The words, stations, species, parts and limits")
        .route("POST /api/visit/touch", visit::touch, "Say that a screen was touched, which ends the tour")
        .route("PUT /api/visit/school", visit::turn_school, "Set the school's sliders")
        .route("POST /api/visit/preview", pictures::preview, "A picture of a fish with this look")
        .route("POST /api/visit/fish", visit::release, "Release a design, or change one")
        .route("POST /api/visit/drawing", drawings::take, "Set a coloured sheet swimming, from its photograph")
        .into_router("/api/openapi.json")
        .fallback(pages::get)
}
