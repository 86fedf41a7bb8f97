//! The tags by which rules find scenery.

use serde::{Deserialize, Serialize};

use crate::names;

/// A set of tags. Each is a place in the exhibit's list of the scenery's tag names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SceneryTags(u32);

impl SceneryTags {
    pub const MAX_NAMES: usize = u32::BITS as usize;

    /// The set of those of the `wanted` names that are in `known`.
    pub fn named(wanted: impl IntoIterator<Item = impl AsRef<str>>, known: &[String]) -> Self {
        let place =
            |name: &str| known.iter().take(Self::MAX_NAMES).position(|other| names::same(other, name));
        Self(
            wanted
                .into_iter()
                .filter_map(|name| place(name.as_ref()))
                .fold(0, |bits, place| bits | 1 << place),
        )
    }

    /// As [`Self::named`], but names that `known` lacks are first added to it.
    pub fn adding(wanted: &[String], known: &mut Vec<String>) -> Self {
        for name in wanted {
            if known.len() <= Self::MAX_NAMES && !known.iter().any(|other| names::same(other, name)) {
                known.push(name.clone());
            }
        }
        Self::named(wanted, known)
    }

    /// Whether the two have a tag in common.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}
