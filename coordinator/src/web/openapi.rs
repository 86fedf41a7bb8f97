//! Describes each route in OpenAPI 3.1 from the types in its handler's signature.

use axum::extract::{ConnectInfo, DefaultBodyLimit, Path, State};
use axum::handler::Handler;
use axum::http::Method;
use axum::routing::{get, on};
use axum::{Json, Router};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};

use super::replies::{Changed, Csv, ErrorReply, Jpeg, OpenMetrics, Png};
use super::species_form::{SpeciesForm, SpeciesFormFields};
use super::staff_code::Staff;
use super::{HttpError, JsonBody, WebState};

/// Starts the name of each type as a request has it. There a key with a default may be left out, whereas a
/// reply has every key.
const REQUEST_PREFIX: &str = "Request.";

/// A router and its description, built together.
pub(super) struct Api {
    router: Router<WebState>,
    paths: Value,
    schemas: Schemas,
    body_limit: usize,
}

/// Collects the types that the routes mention.
pub(super) struct Schemas {
    requests: SchemaGenerator,
    replies: SchemaGenerator,
}

impl Default for Api {
    fn default() -> Self {
        let stored_at =
            |path: &'static str| SchemaSettings::draft2020_12().with(|it| it.definitions_path = path.into());
        let schemas = Schemas {
            requests: stored_at("/requests").for_deserialize().into_generator(),
            replies: stored_at("/components/schemas").for_serialize().into_generator(),
        };
        Self { router: Router::new(), paths: json!({}), schemas, body_limit: 0 }
    }
}

impl Api {
    /// Limits the bodies of the routes that are added after this.
    pub fn with_body_limit(self, body_limit: usize) -> Self {
        Self { body_limit, ..self }
    }

    /// Adds a route such as `GET /api/order/{species}`. Its path may have one parameter.
    pub fn route<H, T: 'static, Arguments>(mut self, route: &str, handler: H, summary: &str) -> Self
    where
        H: Handler<T, WebState> + Signature<Arguments>,
    {
        let (method, path) = route.split_once(' ').expect("a route has a method and a path");
        let error = json_content(self.schemas.replies.subschema_for::<ErrorReply>());
        let operation = &mut self.paths[path][method.to_lowercase()];
        *operation = json!({
            "summary": summary,
            "responses": {"200": {"description": "Done"}, "default": {"description": "Refused", "content": error}},
        });
        if let Some((_, name)) = path.trim_end_matches('}').split_once('{') {
            operation["parameters"] = json!([{"name": name, "in": "path", "required": true}]);
        }
        H::add_to_operation(operation, &mut self.schemas);

        let method: Method = method.parse().expect("a route starts with a method");
        let handler = on(method.try_into().expect("it is a standard method"), handler);
        self.router = self.router.route(path, handler.layer(DefaultBodyLimit::max(self.body_limit)));
        self
    }

    /// The router, which also serves the description at `path`.
    pub fn into_router(mut self, path: &str) -> Router<WebState> {
        let mut schemas = self.schemas.replies.take_definitions(true);
        for (name, schema) in self.schemas.requests.take_definitions(true) {
            schemas.insert(format!("{REQUEST_PREFIX}{name}"), schema);
        }
        let description = json!({
            "openapi": "3.1.0",
            "info": {"title": "Fishtank", "version": env!("CARGO_PKG_VERSION")},
            "paths": self.paths,
            "components": {"schemas": schemas, "securitySchemes": {"staff_code": {"type": "http", "scheme": "bearer"}}},
        });
        let text = format!("{description:#}")
            .replace("#/requests/", &format!("#/components/schemas/{REQUEST_PREFIX}"));
        self.router.route(path, get(([(axum::http::header::CONTENT_TYPE, "application/json")], text)))
    }
}

fn json_content(schema: schemars::Schema) -> Value {
    json!({"application/json": {"schema": schema}})
}

/// A handler's argument or result, which adds what it means to the route's OpenAPI operation.
pub(super) trait OpenApiPart {
    fn add_to_operation(_operation: &mut Value, _schemas: &mut Schemas) {}
}

impl OpenApiPart for State<WebState> {}
impl<T> OpenApiPart for ConnectInfo<T> {}

impl OpenApiPart for Staff {
    fn add_to_operation(operation: &mut Value, _: &mut Schemas) {
        operation["security"] = json!([{"staff_code": []}]);
    }
}

impl<T: JsonSchema> OpenApiPart for Path<T> {
    fn add_to_operation(operation: &mut Value, schemas: &mut Schemas) {
        operation["parameters"][0]["schema"] = schemas.requests.subschema_for::<T>().into();
    }
}

impl<T: JsonSchema> OpenApiPart for JsonBody<T> {
    fn add_to_operation(operation: &mut Value, schemas: &mut Schemas) {
        operation["requestBody"] =
            json!({"required": true, "content": json_content(schemas.requests.subschema_for::<T>())});
    }
}

impl OpenApiPart for SpeciesForm {
    fn add_to_operation(operation: &mut Value, schemas: &mut Schemas) {
        let schema = schemas.requests.subschema_for::<SpeciesFormFields>();
        operation["requestBody"] =
            json!({"required": true, "content": {"multipart/form-data": {"schema": schema}}});
    }
}

impl<T: OpenApiPart> OpenApiPart for Result<T, HttpError> {
    fn add_to_operation(operation: &mut Value, schemas: &mut Schemas) {
        T::add_to_operation(operation, schemas);
    }
}

impl<T: JsonSchema> OpenApiPart for Json<T> {
    fn add_to_operation(operation: &mut Value, schemas: &mut Schemas) {
        operation["responses"]["200"]["content"] = json_content(schemas.replies.subschema_for::<T>());
    }
}

impl<T: JsonSchema> OpenApiPart for Changed<T> {
    fn add_to_operation(operation: &mut Value, schemas: &mut Schemas) {
        Json::<T>::add_to_operation(operation, schemas);
        let tick = json!({"description": "The first tick that the change applies to", "schema": {"type": "integer"}});
        operation["responses"]["200"]["headers"] = json!({"Fishtank-Tick": tick});
        operation["responses"]["507"] =
            json!({"description": "Done, but not yet saved. The reply also has an `error`"});
    }
}

macro_rules! describe_media {
    ($($reply:ty => $media_type:literal),*) => {$(
        impl OpenApiPart for $reply {
            fn add_to_operation(operation: &mut Value, _: &mut Schemas) {
                operation["responses"]["200"]["content"] = json!({$media_type: {}});
            }
        }
    )*};
}

describe_media!(Jpeg => "image/jpeg", Png => "image/png", Csv => "text/csv", OpenMetrics => "application/openmetrics-text");

/// An async function whose arguments and result are all [`OpenApiPart`].
pub(super) trait Signature<Arguments> {
    fn add_to_operation(operation: &mut Value, schemas: &mut Schemas);
}

macro_rules! describe_signature {
    ($($argument:ident),*) => {
        impl<F, R, $($argument: OpenApiPart),*> Signature<($($argument,)*)> for F
        where
            F: FnOnce($($argument),*) -> R,
            R: Future<Output: OpenApiPart>,
        {
            fn add_to_operation(operation: &mut Value, schemas: &mut Schemas) {
                $($argument::add_to_operation(operation, schemas);)*
                R::Output::add_to_operation(operation, schemas);
            }
        }
    };
}

describe_signature!(A);
describe_signature!(A, B);
describe_signature!(A, B, C);
describe_signature!(A, B, C, D);
