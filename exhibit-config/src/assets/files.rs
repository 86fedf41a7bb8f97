//! The files that an exhibit names, such as fonts, pictures and sounds. Each is known by its hash, and its
//! bytes travel and are stored apart from the bundle.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::text::read_with;

/// The limits for one exhibit. Every node keeps all of its files in memory.
pub const MAX_ASSET_BYTES: u64 = 256 << 20;
pub const MAX_ASSET_FILES: usize = 256;

/// The name of an asset: the BLAKE3 hash of its bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AssetHash(pub [u8; 32]);

impl AssetHash {
    pub fn of(bytes: &[u8]) -> Self {
        Self(blake3::hash(bytes).into())
    }
}

impl fmt::Display for AssetHash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        blake3::Hash::from(self.0).fmt(f)
    }
}

impl fmt::Debug for AssetHash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self}")
    }
}

/// An asset's bytes, which are shared rather than copied.
pub type AssetBytes = Arc<Vec<u8>>;

/// A bundle's files. Only their hashes and sizes are serialized, so a bundle that has come from the network
/// or the disk has no bytes until [`Self::attach`] gives them.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct AssetFiles {
    /// Each file's hash and size in bytes, in order of hash.
    listed: Vec<(AssetHash, u64)>,
    #[serde(skip)]
    bytes: BTreeMap<AssetHash, AssetBytes>,
}

impl AssetFiles {
    /// Reads a file of at most `limit_bytes`, and adds it if `check` accepts its bytes. The error names the file.
    pub fn add_file<T>(
        &mut self,
        path: &Path,
        limit_bytes: u64,
        check: impl FnOnce(&[u8]) -> Result<T, String>,
    ) -> Result<(AssetHash, T), String> {
        read_with(path, limit_bytes, |bytes| {
            let checked = check(&bytes)?;
            Ok((self.add(bytes)?, checked))
        })
    }

    /// Adds these bytes, unless they take the exhibit over its limits.
    pub fn add(&mut self, bytes: Vec<u8>) -> Result<AssetHash, String> {
        self.add_hashed(AssetHash::of(&bytes), Arc::new(bytes))
    }

    /// As [`Self::add`], for bytes whose hash is known.
    pub fn add_hashed(&mut self, hash: AssetHash, bytes: AssetBytes) -> Result<AssetHash, String> {
        let size = bytes.len() as u64;
        if let Err(place) = self.listed.binary_search(&(hash, size)) {
            if self.listed.len() >= MAX_ASSET_FILES || self.total_bytes() + size > MAX_ASSET_BYTES {
                return Err(format!(
                    "an exhibit's fonts, pictures and sounds are limited to {MAX_ASSET_FILES} files and {} MiB in all",
                    MAX_ASSET_BYTES >> 20
                ));
            }
            self.listed.insert(place, (hash, size));
        }
        self.bytes.insert(hash, bytes);
        Ok(hash)
    }

    /// A file's bytes. On a node this is `None` until every member of the rack has the exhibit's files.
    pub fn get(&self, hash: AssetHash) -> Option<&AssetBytes> {
        self.bytes.get(&hash)
    }

    /// Each file's hash and size in bytes, whether or not its bytes are here.
    pub fn listed(&self) -> &[(AssetHash, u64)] {
        &self.listed
    }

    pub fn hashes(&self) -> impl Iterator<Item = AssetHash> {
        self.listed.iter().map(|(hash, _)| *hash)
    }

    pub fn total_bytes(&self) -> u64 {
        self.listed.iter().map(|(_, size)| size).sum()
    }

    /// Gives each listed file the bytes that `find` has for it, in place of any that it had.
    pub fn attach(&mut self, mut find: impl FnMut(AssetHash) -> Option<AssetBytes>) {
        self.bytes = self.hashes().filter_map(|hash| Some((hash, find(hash)?))).collect();
    }

    /// Stops listing the files whose bytes are not here, so that no node waits for them.
    pub fn forget_missing(&mut self) {
        self.listed.retain(|(hash, _)| self.bytes.contains_key(hash));
    }
}

/// Equal hashes mean equal bytes, so the bytes are not compared.
impl PartialEq for AssetFiles {
    fn eq(&self, other: &Self) -> bool {
        self.listed == other.listed && self.bytes.keys().eq(other.bytes.keys())
    }
}

impl fmt::Debug for AssetFiles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(&self.listed).finish()
    }
}
