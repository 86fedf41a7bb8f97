//! Sets of the creatures in a run. A *member* is a place in the run.

use std::ops::{BitAnd, BitOr};

use crate::lanes::Lanes;

/// The most creatures that the kernel takes at a time.
pub(crate) const MAX_RUN: usize = 1024;

/// Some of a run's members, as bits.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Subset([u64; MAX_RUN / 64]);

impl Subset {
    pub const NONE: Self = Self([0; _]);

    pub fn first(count: usize) -> Self {
        Self(std::array::from_fn(|word| !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32)))
    }

    pub fn only(member: usize) -> Self {
        let mut one = Self::NONE;
        one.insert(member, Lanes(1));
        one
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    /// Those of the `count` members from `first` on that it has.
    #[inline(always)]
    pub fn lanes(&self, first: usize, count: usize) -> Lanes {
        let word = |word: usize| u128::from(self.0.get(word).copied().unwrap_or(0));
        Lanes(((word(first / 64 + 1) << 64 | word(first / 64)) >> (first % 64)) as u32) & Lanes::first(count)
    }

    /// Adds `lanes`, of which lane 0 is the member `first`.
    #[inline(always)]
    pub fn insert(&mut self, first: usize, lanes: Lanes) {
        let bits = u128::from(lanes.0) << (first % 64);
        self.0[first / 64] |= bits as u64;
        if let Some(next) = self.0.get_mut(first / 64 + 1) {
            *next |= (bits >> 64) as u64;
        }
    }

    /// Its lowest member that is not below `from`.
    #[inline(always)]
    pub fn next_from(&self, from: usize) -> Option<usize> {
        let mut word = from / 64;
        let mut bits = self.0.get(word)? & u64::MAX << (from % 64);
        while bits == 0 {
            word += 1;
            bits = *self.0.get(word)?;
        }
        Some(64 * word + bits.trailing_zeros() as usize)
    }

    /// Each vector of `width` lanes that has any of its members: the member in lane 0, and the lanes that it has.
    #[inline(always)]
    pub fn vectors(&self, width: usize) -> impl Iterator<Item = (usize, Lanes)> {
        let (mut word, mut bits) = (0, self.0[0]);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while bits == 0 {
                    word += 1;
                    bits = *self.0.get(word)?;
                }
                let first = bits.trailing_zeros() as usize / width * width;
                let lanes = Lanes((bits >> first) as u32) & Lanes::first(width);
                bits ^= u64::from(lanes.0) << first;
                Some((64 * word + first, lanes))
            },
        )
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.vectors(1).map(|(member, _)| member)
    }

    #[inline]
    pub fn filter(&self, keep: impl Fn(usize) -> bool) -> Self {
        let mut kept = Self::NONE;
        self.iter().for_each(|member| kept.0[member / 64] |= u64::from(keep(member)) << (member % 64));
        kept
    }
}

impl BitAnd for Subset {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Subset {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}
