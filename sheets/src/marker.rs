//! The four square markers, which say which animal a sheet is and which way up it lies.
//!
//! A marker is a black ring round 6 by 6 bits. Of those, 26 are a hash of the species' name and the marker's corner,
//! so a sheet does not depend on what else the exhibit has. The other 10 are a check on the 26, by which a sheet of
//! an unknown animal is still known for a sheet.

use glam::Vec2;

use crate::artwork::Artwork;
use crate::layout::{CORNERS, MARKER_SIDE, MARKERS};

/// Along a side, with the ring.
pub const CELLS: usize = 8;
const NAME_BITS: u32 = 26;
const CHECK_BITS: u32 = 10;
/// A marker may have this many wrong bits. The markers of another name come as near once in a million times, and
/// two markers of a sheet must agree.
pub const MAX_WRONG_BITS: u32 = 4;

/// A marker's bits, row by row from the lowest bit. A set bit is black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code(u64);

fn hash(bytes: &[u8], bits: u32) -> u64 {
    let first = blake3::hash(bytes).as_bytes().first_chunk().copied().expect("a hash has 32 bytes");
    u64::from_le_bytes(first) & ((1 << bits) - 1)
}

fn cells_within_ring() -> impl Iterator<Item = [usize; 2]> {
    (1..CELLS - 1).flat_map(|y| (1..CELLS - 1).map(move |x| [x, y]))
}

impl Code {
    /// The codes of a species' sheet, in the order of [`MARKERS`].
    pub fn of_species(name: &str) -> [Self; 4] {
        let name = name.to_lowercase();
        [0, 1, 2, 3].map(|corner| Self::with_check(hash(format!("{corner} {name}").as_bytes(), NAME_BITS)))
    }

    fn with_check(name_bits: u64) -> Self {
        Self(name_bits | hash(&name_bits.to_le_bytes(), CHECK_BITS) << NAME_BITS)
    }

    pub fn from_cells(is_black: impl Fn([usize; 2]) -> bool) -> Self {
        Self(cells_within_ring().enumerate().map(|(bit, cell)| u64::from(is_black(cell)) << bit).sum())
    }

    pub fn passes_check(self) -> bool {
        self == Self::with_check(self.0 & ((1 << NAME_BITS) - 1))
    }

    pub fn wrong_bits(self, other: Self) -> u32 {
        (self.0 ^ other.0).count_ones()
    }
}

pub fn draw_markers(artwork: &mut Artwork, species: &str) {
    let cell_side = MARKER_SIDE / CELLS as f32;
    let square = |middle: Vec2, side: f32| CORNERS.map(|corner| middle + corner * side / 2.0).to_vec();
    for (code, middle) in Code::of_species(species).into_iter().zip(MARKERS) {
        artwork.fill([square(middle, MARKER_SIDE)]);
        let white = cells_within_ring().enumerate().filter(|&(bit, _)| code.0 >> bit & 1 == 0);
        let place = |[x, y]: [usize; 2]| middle + paper::middle(x, y) * cell_side - MARKER_SIDE / 2.0;
        artwork.erase(white.map(|(_, cell)| square(place(cell), cell_side)));
    }
}
