//! Lists of plain records without the bits that they share, for links and for copies. Nothing is lost.
//!
//! Creatures that are next to each other in a slab are of one kind and close together, so most of a record is the
//! same as its neighbours'. A list is cut into runs, and each 32-bit word of the record is a column. A run's column
//! is a header, and then only the stretch of bits in which its words differ.

use std::marker::PhantomData;

use bytemuck::Pod;
use serde::{Deserialize, Serialize};

const RUN: usize = 128;
/// Room for a run's widest column, and for eight bytes to be read or written starting at its last.
type ColumnBits = [u8; 4 * RUN + 8];

/// A list of records, each a whole number of 32-bit words.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Runs", bound = "T: Pod")]
pub struct Compressed<T> {
    runs: Runs,
    #[serde(skip)]
    record: PhantomData<T>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Runs {
    records: usize,
    #[serde(with = "models::pods")]
    bytes: Vec<u8>,
}

/// A column's header.
#[derive(Clone, Copy)]
struct Column {
    /// A word with the differing bits cleared.
    shared: u32,
    /// The lowest of the differing bits, and how many there are. They may run on from bit 31 to bit 0.
    lowest: u8,
    width: u8,
}

impl Column {
    fn new(any_word: u32, differing: u32) -> Self {
        // Floats of both signs differ in the top bit, but seldom in the high bits of the exponent just below it.
        let sign_first = differing.rotate_left(1);
        let below = sign_first.trailing_zeros();
        let width = u32::BITS.saturating_sub(below + sign_first.leading_zeros()) as u8;
        let column = Self { shared: 0, lowest: ((below + 31) % 32) as u8, width };
        Self { shared: any_word & !column.mask().rotate_left(column.lowest.into()), ..column }
    }

    fn mask(self) -> u32 {
        ((1_u64 << self.width) - 1) as u32
    }

    fn write(self, words: impl Iterator<Item = u32>, bits: &mut ColumnBits, bytes: &mut Vec<u8>) {
        bytes.extend(self.shared.to_le_bytes());
        bytes.extend([self.lowest, self.width]);
        if self.width == 0 {
            return;
        }
        let (mut whole_bytes, mut pending, mut pending_bits) = (0, 0, 0);
        for word in words {
            pending |= u64::from(word.rotate_right(self.lowest.into()) & self.mask()) << pending_bits;
            pending_bits += usize::from(self.width);
            bits[whole_bytes..whole_bytes + 8].copy_from_slice(&pending.to_le_bytes());
            whole_bytes += pending_bits / 8;
            (pending, pending_bits) = (pending >> (pending_bits & !7), pending_bits & 7);
        }
        bytes.extend_from_slice(&bits[..whole_bytes + pending_bits.div_ceil(8)]);
    }

    /// Takes the next column of a run of so many records, with its bits, off the front of `bytes`.
    fn take<'a>(bytes: &mut &'a [u8], records: usize) -> Option<(Self, &'a [u8])> {
        let (&[shared @ .., lowest, width], mut rest) = bytes.split_first_chunk::<6>()?;
        let bits = rest.split_off(..(records * usize::from(width)).div_ceil(8))?;
        *bytes = rest;
        (width <= 32).then_some((Self { shared: u32::from_le_bytes(shared), lowest, width }, bits))
    }

    #[inline]
    fn word(self, bits: &ColumnBits, record: usize) -> u32 {
        let first_bit = record * usize::from(self.width);
        let around = u64::from_le_bytes(bytemuck::pod_read_unaligned(&bits[first_bit / 8..][..8]));
        self.shared | ((around >> (first_bit % 8)) as u32 & self.mask()).rotate_left(self.lowest.into())
    }
}

fn words<T: Pod>(record: &T) -> &[u32] {
    bytemuck::cast_slice(std::slice::from_ref(record))
}

fn words_mut<T: Pod>(record: &mut T) -> &mut [u32] {
    bytemuck::cast_slice_mut(std::slice::from_mut(record))
}

impl<T: Pod> Compressed<T> {
    const COLUMNS: usize = size_of::<T>() / 4;

    pub fn of(records: &[T]) -> Self {
        let (mut bytes, mut bits) = (Vec::with_capacity(size_of_val(records)), [0; _]);
        for run in records.chunks(RUN) {
            let (first, mut differing) = (words(&run[0]), T::zeroed());
            for record in run {
                let each = words_mut(&mut differing).iter_mut().zip(words(record)).zip(first);
                each.for_each(|((differing, word), first)| *differing |= word ^ first);
            }
            for (nth, (&word, &differing)) in first.iter().zip(words(&differing)).enumerate() {
                let column = run.iter().map(|record| words(record)[nth]);
                Column::new(word, differing).write(column, &mut bits, &mut bytes);
            }
        }
        bytes.shrink_to_fit();
        Self { runs: Runs { records: records.len(), bytes }, record: PhantomData }
    }

    pub fn records(&self) -> usize {
        self.runs.records
    }

    pub fn bytes(&self) -> usize {
        self.runs.bytes.len()
    }

    pub fn append_to(&self, list: &mut Vec<T>) {
        let (mut bytes, mut bits): (_, ColumnBits) = (&self.runs.bytes[..], [0; _]);
        list.reserve(self.records());
        for records in self.runs.lengths() {
            let first = list.len();
            list.resize(first + records, T::zeroed());
            for nth in 0..Self::COLUMNS {
                let (column, own) = Column::take(&mut bytes, records).expect("its length has been checked");
                let places = list[first..].iter_mut().map(|record| &mut words_mut(record)[nth]);
                if own.is_empty() {
                    places.for_each(|word| *word = column.shared);
                } else {
                    bits[..own.len()].copy_from_slice(own);
                    places.enumerate().for_each(|(record, word)| *word = column.word(&bits, record));
                }
            }
        }
    }

    pub fn to_vec(&self) -> Vec<T> {
        let mut list = Vec::new();
        self.append_to(&mut list);
        list
    }
}

impl Runs {
    /// How many records each run has.
    fn lengths(&self) -> impl Iterator<Item = usize> {
        (0..self.records).step_by(RUN).map(|first| (self.records - first).min(RUN))
    }
}

impl<T> Default for Compressed<T> {
    fn default() -> Self {
        Self { runs: Runs::default(), record: PhantomData }
    }
}

impl<T: Pod> TryFrom<Runs> for Compressed<T> {
    type Error = &'static str;

    fn try_from(runs: Runs) -> Result<Self, Self::Error> {
        let mut rest = &runs.bytes[..];
        let has_run = |records| (0..Self::COLUMNS).all(|_| Column::take(&mut rest, records).is_some());
        if runs.lengths().all(has_run) && rest.is_empty() {
            Ok(Self { runs, record: PhantomData })
        } else {
            Err("the bytes are not those of so many compressed records")
        }
    }
}
