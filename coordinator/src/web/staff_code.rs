//! The staff code, and the check that staff routes make.

use std::fs;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Context, Result};
use axum::extract::{ConnectInfo, FromRequestParts};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};

use super::guard::Rate;
use super::guesses::{GuessResult, Guesses};
use super::{HttpError, WebState};
use crate::store::files::{Readers, give_to_folder_owner, write_atomically};

const FILE: &str = "staff-code";

/// The code that staff routes need, and the record of wrong tries at it.
pub struct StaffCode {
    code: String,
    /// If it is kept in one, it is read from there at each use, so that a reset takes effect at once.
    file: Option<PathBuf>,
    kept: bool,
    guesses: Mutex<Guesses>,
}

impl StaffCode {
    /// The code that this process was given; or else the one kept in the state folder, made there at
    /// the first start; or else, with no folder, a new one.
    pub fn obtain(state: Option<&Path>) -> Result<Self> {
        let given = service::secret("staff-code", "FISHTANK_STAFF_CODE");
        let kept = given.is_some() || state.is_some();
        let file = state.filter(|_| given.is_none()).map(|folder| folder.join(FILE));
        let code = match (given, state) {
            (Some(given), _) => given,
            (None, Some(folder)) => kept_in(folder)
                .with_context(|| format!("cannot keep the staff code in {}", folder.display()))?,
            (None, None) => random_code()?,
        };
        Ok(Self { code, file, kept, guesses: Mutex::default() })
    }

    /// Keeps a new code in the state folder, and returns it. A wall that is running takes it at once.
    pub fn reset(folder: &Path) -> Result<String> {
        let code = random_code()?;
        fs::create_dir_all(folder)?;
        write_atomically(&folder.join(FILE), Readers::Owner, |file| {
            give_to_folder_owner(file);
            fs::write(file, format!("{code}\n"))
        })?;
        Ok(code)
    }

    /// Whether it can be looked up somewhere, or else lasts only as long as this process.
    pub fn is_kept(&self) -> bool {
        self.kept
    }

    pub fn reveal(&self) -> &str {
        &self.code
    }

    fn check(&self, from: IpAddr, offered: &str) -> Result<(), HttpError> {
        let stored = self.file.as_ref().and_then(|file| fs::read_to_string(file).ok());
        let code = stored.as_deref().map(str::trim).filter(|code| !code.is_empty()).unwrap_or(&self.code);
        let mut guesses = self.guesses.lock().expect("nothing panics with the lock held");
        let (status, cause) = match guesses.judge(from, offered, code, Instant::now()) {
            GuessResult::Right => return Ok(()),
            GuessResult::Wrong => (StatusCode::UNAUTHORIZED, "that is not the staff code"),
            GuessResult::TooMany => {
                (StatusCode::TOO_MANY_REQUESTS, "too many wrong staff codes; wait a second")
            }
        };
        Err(HttpError(status, cause.to_owned()))
    }
}

fn random_code() -> Result<String> {
    Ok(format!("{:08}", getrandom::u64()? % 100_000_000))
}

fn kept_in(folder: &Path) -> Result<String> {
    match fs::read_to_string(folder.join(FILE)) {
        Ok(text) if !text.trim().is_empty() => Ok(text.trim().to_owned()),
        Err(error) if ![io::ErrorKind::NotFound, io::ErrorKind::InvalidData].contains(&error.kind()) => {
            Err(error.into())
        }
        _ => StaffCode::reset(folder),
    }
}

/// A request that carries the staff code.
pub(super) struct Staff;

impl FromRequestParts<WebState> for Staff {
    type Rejection = HttpError;

    async fn from_request_parts(request: &mut Parts, wall: &WebState) -> Result<Self, HttpError> {
        let given = request
            .headers
            .get(header::AUTHORIZATION)
            .and_then(|value| str::from_utf8(value.as_bytes()).ok());
        match given.and_then(|value| value.split_once(' ')) {
            Some((scheme, code)) if scheme.eq_ignore_ascii_case("bearer") => {
                let &ConnectInfo::<SocketAddr>(from) =
                    request.extensions.get().expect("every connection adds it");
                wall.0.staff.check(from.ip(), code.trim())?;
                // Only now does it count, so that a client without the code cannot use up the staff's share.
                if !request.method.is_safe() {
                    wall.0.rates.spend(Rate::Change, from, "")?;
                }
                Ok(Self)
            }
            _ => Err(HttpError(
                StatusCode::UNAUTHORIZED,
                "this needs `Authorization: Bearer <staff code>`".to_owned(),
            )),
        }
    }
}
