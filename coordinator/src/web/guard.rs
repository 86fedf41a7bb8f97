//! What every request must pass: that it is not another site's, and that it is not one too many.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use axum::extract::{ConnectInfo, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::Response;

use super::{HttpError, RequestError, WebState};
use crate::rate_limit::Allowance;

/// Pages load nothing from elsewhere, and no other site may frame them.
const POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

/// The kinds of request whose rate is limited.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rate {
    /// A change by staff.
    Change,
    /// Any change by a visitor.
    Visitor,
    Preview,
    Release,
    /// A photograph of a sheet.
    Drawing,
}

impl Rate {
    fn allowance(self) -> Allowance {
        let (burst, interval_ms) = match self {
            Self::Change => (1000, 4),
            Self::Visitor => (120, 20),
            Self::Preview => (12, 125),
            Self::Release => (4, 3000),
            Self::Drawing => (60, 500),
        };
        Allowance { burst, interval: Duration::from_millis(interval_ms) }
    }
}

/// For each kind of request and each caller, when its use so far will have been paid off.
#[derive(Default)]
pub(super) struct Rates(Mutex<BTreeMap<(Rate, IpAddr, String), Instant>>);

impl Rates {
    /// Screens on one PC are told apart by their stations.
    pub fn spend(&self, rate: Rate, from: SocketAddr, station: &str) -> Result<(), RequestError> {
        let (allowance, now) = (rate.allowance(), Instant::now());
        let mut debts = self.0.lock().expect("nothing panics with the lock held");
        debts.retain(|_, until| *until > now);
        let until = debts.entry((rate, from.ip(), station.to_owned())).or_insert(now);
        if allowance.is_used_up(Some(*until), now) {
            return Err(RequestError::Busy("too many requests; wait a moment".to_owned()));
        }
        *until = allowance.after_one_more(Some(*until), now);
        Ok(())
    }
}

/// Whether `host` is an address, a name without a dot or one in `.local`. A site on the internet can point
/// its own name at the coordinator, and so pass for the same origin, but it cannot own any of these.
fn is_local_name(host: &str) -> bool {
    !host.contains('.') || host.ends_with(".local") || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
}

/// The middleware that every request goes through.
pub(super) async fn admit(
    State(wall): State<WebState>,
    ConnectInfo(from): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Result<Response, HttpError> {
    let [authority, origin] = [header::HOST, header::ORIGIN]
        .map(|name| request.headers().get(name).map(|value| value.to_str().unwrap_or("?").to_lowercase()));
    let authority = authority.unwrap_or_default();
    let host = authority.parse::<Authority>().map_or(authority.clone(), |parsed| parsed.host().to_owned());
    if !is_local_name(&host) {
        let names = wall.ask(|live| live.director().bundle().web_names.clone()).await?;
        if !names.iter().any(|name| models::names::same(name, &host)) {
            return Err(RequestError::Forbidden(format!(
                "the wall is not known as `{host}`; add that to `web_names` in the exhibit"
            ))
            .into());
        }
    }
    if ![Method::GET, Method::HEAD].contains(request.method()) {
        if origin.is_some_and(|origin| origin.split_once("://").is_none_or(|(_, site)| site != authority)) {
            return Err(RequestError::Forbidden("another site may not drive the wall".to_owned()).into());
        }
        if request.uri().path().starts_with("/api/visit") {
            wall.0.rates.spend(Rate::Visitor, from, "")?;
        }
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    Ok(response)
}
