//! A creature as a sight margin carries it, in a form that compresses well and loses nothing.

use bytemuck::{Pod, Zeroable};

use crate::VisibleState;

const SIGN: u32 = 1 << 31;

/// A heading is a unit vector, so its largest component follows from the others, but for the last few bits.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct MarginRecord {
    /// In place of its heading: the two smaller components, and the bits of the error in foretelling the largest.
    state: VisibleState,
    /// Which axis has the largest, and in the top bit its sign.
    largest: u32,
}

/// The bits of the magnitude that completes a unit vector.
#[inline]
fn foretold(smaller: [u32; 2]) -> u32 {
    let [a, b] = smaller.map(f32::from_bits);
    (1.0 - a * a - b * b).max(0.0).sqrt().to_bits()
}

impl MarginRecord {
    #[inline]
    pub fn of(state: &VisibleState) -> Self {
        let [x, y, z]: [u32; 3] = bytemuck::cast(state.heading);
        let [x_size, y_size, z_size] = [x, y, z].map(|bits| bits & !SIGN);
        let axis = usize::from(y_size > x_size).max(2 * usize::from(z_size > x_size.max(y_size)));
        let round = [x, y, z, x, y];
        let (largest, smaller) = (round[axis], [round[axis + 1], round[axis + 2]]);
        // Small errors of either sign become small numbers.
        let error = (largest & !SIGN).wrapping_sub(foretold(smaller)) as i32;
        let heading = bytemuck::cast([smaller[0], smaller[1], (error << 1 ^ error >> 31) as u32]);
        Self { state: VisibleState { heading, ..*state }, largest: largest & SIGN | axis as u32 }
    }

    #[inline]
    pub fn state(&self) -> VisibleState {
        let [a, b, error]: [u32; 3] = bytemuck::cast(self.state.heading);
        let largest =
            foretold([a, b]).wrapping_add(error >> 1 ^ (error & 1).wrapping_neg()) | self.largest & SIGN;
        let (round, first) = ([a, b, largest, a, b], 2 - (self.largest & !SIGN).min(2) as usize);
        VisibleState {
            heading: bytemuck::cast([round[first], round[first + 1], round[first + 2]]),
            ..self.state
        }
    }
}
