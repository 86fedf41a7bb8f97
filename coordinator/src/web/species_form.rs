//! The multipart form in which staff send a species.

use axum::extract::multipart::MultipartError;
use axum::extract::{FromRequest, Multipart, Request};
use models::names;
use schemars::JsonSchema;

use super::{HttpError, RequestError, WebState};
use crate::director::NewSpecies;

/// Enough for a model, a species file and the form around them.
pub(super) const MAX_BYTES: usize = 66 << 20;

/// A species' file, and what goes with it.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "it only describes the form")]
pub(super) struct SpeciesFormFields {
    /// The YAML file.
    species: String,
    /// The PNG or JPEG file that its body names.
    picture: Option<String>,
    /// In place of that, the GLB file that its body names, or a glTF file that holds all of its data.
    model: Option<String>,
    /// If it is left out, a species that is replaced keeps its count.
    count: Option<u32>,
    /// If it is given, the only species that may be replaced. An empty name allows none.
    replaces: Option<String>,
}

/// A request whose body is a form with the [`SpeciesFormFields`].
pub(super) struct SpeciesForm(pub NewSpecies);

impl From<MultipartError> for HttpError {
    fn from(error: MultipartError) -> Self {
        Self(error.status(), error.body_text())
    }
}

impl FromRequest<WebState> for SpeciesForm {
    type Rejection = HttpError;

    async fn from_request(request: Request, wall: &WebState) -> Result<Self, HttpError> {
        let form = Multipart::from_request(request, wall).await;
        let mut form = form.map_err(|rejection| HttpError(rejection.status(), rejection.body_text()))?;
        let (mut file, mut picture, mut count, mut replaces) = (None, None, None, None);
        while let Some(field) = form.next_field().await? {
            match field.name().unwrap_or_default().to_lowercase().as_str() {
                "species" => file = Some(field.bytes().await?[..].into()),
                "picture" | "model" => picture = Some(field.bytes().await?[..].into()),
                "count" => {
                    let not_a_count =
                        |_| RequestError::Bad("the count must be a whole number, 0 or more".to_owned());
                    count = Some(field.text().await?.trim().parse().map_err(not_a_count)?);
                }
                "replaces" => replaces = Some(field.text().await?.trim().to_owned()),
                other => {
                    let known = ["species", "picture", "model", "count", "replaces"];
                    return Err(RequestError::Bad(names::unknown("field", other, known)).into());
                }
            }
        }
        let file = file.ok_or(RequestError::Bad("the form has no `species` file".to_owned()))?;
        Ok(Self(NewSpecies { file, picture, count, replaces }))
    }
}
