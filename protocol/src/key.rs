//! The wall's key, which every process of one wall shares.

use std::net::IpAddr;
use std::path::Path;

const MIN_KEY_CHARS: usize = 16;

#[derive(Clone)]
pub struct WallKey(pub(crate) [u8; 32]);

#[derive(Debug, thiserror::Error)]
pub enum KeyError {
    #[error(
        "{0} is not a loopback address, so the wall needs a key: set FISHTANK_WALL_KEY to the same \
         secret on every PC"
    )]
    Missing(IpAddr),
    #[error("the wall's key must have at least {MIN_KEY_CHARS} characters to be used off loopback")]
    Short,
}

/// A secret from its systemd credential, or else from the environment.
pub fn secret(credential: &str, variable: &str) -> Option<String> {
    let folder = std::env::var_os("CREDENTIALS_DIRECTORY");
    let stored = folder.and_then(|folder| std::fs::read_to_string(Path::new(&folder).join(credential)).ok());
    let text = stored.or_else(|| std::env::var(variable).ok())?;
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

impl WallKey {
    pub const VARIABLE: &str = "FISHTANK_WALL_KEY";

    pub fn new(phrase: &str) -> Self {
        Self(blake3::derive_key("Fishtank wall key", phrase.as_bytes()))
    }

    /// The key that this process was given. On loopback alone it may have none.
    pub fn for_address(address: IpAddr) -> Result<Self, KeyError> {
        Self::checked(address, secret("wall-key", Self::VARIABLE))
    }

    pub fn checked(address: IpAddr, phrase: Option<String>) -> Result<Self, KeyError> {
        match phrase {
            phrase if address.is_loopback() => Ok(Self::new(&phrase.unwrap_or_default())),
            Some(phrase) if phrase.chars().count() >= MIN_KEY_CHARS => Ok(Self::new(&phrase)),
            Some(_) => Err(KeyError::Short),
            None => Err(KeyError::Missing(address)),
        }
    }

    /// A new secret from which to make a key.
    pub fn random_phrase() -> String {
        blake3::Hash::from_bytes(random()).to_hex().to_string()
    }
}

pub(crate) fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the operating system supplies random numbers");
    bytes
}
