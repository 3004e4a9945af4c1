//! A sorted array of integers, laid out exactly as Redis lays it out.
//!
//! ```text
//! | width: u32 | count: u32 | value | value | ... |      all little-endian
//! ```
//!
//! Every value takes the same 2, 4 or 8 bytes, so the nth is found at once and a search is binary.
//! The price is that one wide value widens them all. Removing it never narrows them again.

use std::cmp::Ordering;

pub const HEADER_BYTES: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Intset {
    bytes: Vec<u8>,
}

impl Default for Intset {
    fn default() -> Self {
        Self::of_width(2)
    }
}

impl Intset {
    fn of_width(width: usize) -> Self {
        Self { bytes: vec![width as u8, 0, 0, 0, 0, 0, 0, 0] }
    }

    /// Takes bytes from outside, if they are an intset.
    pub fn from_bytes(bytes: Vec<u8>) -> Option<Self> {
        let [width @ (2 | 4 | 8), 0, 0, 0, a, b, c, d, ref values @ ..] = bytes[..] else { return None };
        let is_whole = values.len() as u64 == u64::from(u32::from_le_bytes([a, b, c, d])) * u64::from(width);
        Some(Self { bytes }).filter(|ints| is_whole && ints.iter().is_sorted_by(|a, b| a < b))
    }

    /// The bytes that each value takes.
    pub fn width(&self) -> usize {
        self.bytes[0].into()
    }

    pub fn len(&self) -> usize {
        (self.bytes.len() - HEADER_BYTES) >> self.width().trailing_zeros()
    }

    pub fn is_empty(&self) -> bool {
        self.bytes.len() == HEADER_BYTES
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The `index`th smallest value.
    #[inline]
    pub fn get(&self, index: usize) -> i64 {
        match self.bytes[self.offset(index)..self.offset(index + 1)] {
            [a, b] => i16::from_le_bytes([a, b]).into(),
            [a, b, c, d] => i32::from_le_bytes([a, b, c, d]).into(),
            ref wide => i64::from_le_bytes(wide.try_into().expect("the only other width is 8")),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = i64> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The index of `value`, or else the index at which it would go.
    pub fn search(&self, value: i64) -> Result<usize, usize> {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            match self.get(middle).cmp(&value) {
                Ordering::Less => low = middle + 1,
                Ordering::Greater => high = middle,
                Ordering::Equal => return Ok(middle),
            }
        }
        Err(low)
    }

    /// Returns whether the value is new.
    pub fn insert(&mut self, value: i64) -> bool {
        let Err(index) = self.search(value) else { return false };
        if width_of(value) > self.width() {
            self.widen(width_of(value));
        }
        let (at, width) = (self.offset(index), self.width());
        self.bytes.splice(at..at, value.to_le_bytes().into_iter().take(width));
        self.write_count();
        true
    }

    pub fn remove_at(&mut self, index: usize) {
        self.bytes.drain(self.offset(index)..self.offset(index + 1));
        self.write_count();
    }

    fn widen(&mut self, width: usize) {
        let mut wider = Self::of_width(width);
        self.iter().for_each(|value| wider.bytes.extend_from_slice(&value.to_le_bytes()[..width]));
        *self = wider;
    }

    fn write_count(&mut self) {
        let count = self.len() as u32;
        self.bytes[4..HEADER_BYTES].copy_from_slice(&count.to_le_bytes());
    }

    #[inline]
    fn offset(&self, index: usize) -> usize {
        HEADER_BYTES + index * self.width()
    }
}

fn width_of(value: i64) -> usize {
    match (i16::try_from(value), i32::try_from(value)) {
        (Ok(_), _) => 2,
        (_, Ok(_)) => 4,
        _ => 8,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(64))]

        #[test]
        fn it_behaves_as_an_ordered_set_and_never_narrows(
            steps in prop::collection::vec((-3..3i64, prop::sample::select(&[0, 0, 0, 14, 15, 31, 61]), any::<bool>()), 0..60),
        ) {
            let (mut ints, mut model, mut widest) = (Intset::default(), BTreeSet::new(), 2);
            for (small, shift, adds) in steps {
                let value = small << shift;
                if adds {
                    prop_assert_eq!(ints.insert(value), model.insert(value));
                    widest = widest.max(width_of(value));
                } else {
                    let removed = ints.search(value).map(|index| ints.remove_at(index));
                    prop_assert_eq!(removed.is_ok(), model.remove(&value));
                }
                prop_assert!(ints.iter().eq(model.iter().copied()));
                prop_assert_eq!(ints.as_bytes().len(), HEADER_BYTES + widest * model.len());
            }
        }
    }
}
