//! LZF, the compression of long strings: runs of literal bytes, and copies of what came earlier.
//!
//! ```text
//! 000lllll                      l + 1 literal bytes follow
//! lllddddd dddddddd             copy l + 2 bytes from d + 1 back
//! 111ddddd llllllll dddddddd    copy l + 9 bytes from d + 1 back
//! ```
//!
//! The `lzf` crate clears half a megabyte for each string that it compresses, which is too slow for
//! a million short ones.

const LONGEST_RUN: usize = 32;
const SHORTEST_COPY: usize = 3;
const LONGEST_COPY: usize = 264;
const FARTHEST: usize = 8192;
/// The length bits of a copy whose length goes on in the next byte.
const LONG: usize = 7;

/// Keeps its buffers from one string to the next.
#[derive(Default)]
pub struct Compressor {
    /// Where three bytes with each hash were last seen.
    seen: Vec<u32>,
    packed: Vec<u8>,
}

impl Compressor {
    pub fn compress(&mut self, text: &[u8]) -> &[u8] {
        let Self { seen, packed } = self;
        let slots = text.len().next_power_of_two().clamp(64, 2 * FARTHEST);
        seen.clear();
        seen.resize(slots, 0);
        packed.clear();
        let (mut at, mut run_start) = (1, 0);
        while let Some(&[a, b, c]) = text.get(at..at + SHORTEST_COPY) {
            let hash = u32::from_le_bytes([a, b, c, 0]).wrapping_mul(0x9E37_79B1) >> 16;
            let earlier = std::mem::replace(&mut seen[hash as usize & (slots - 1)], at as u32) as usize;
            if text[earlier..earlier + SHORTEST_COPY] != [a, b, c] || at - earlier > FARTHEST {
                at += 1;
                continue;
            }
            let pairs = text[earlier..].iter().zip(&text[at..]).take(LONGEST_COPY);
            let length = pairs.take_while(|(old, new)| old == new).count();
            write_runs(&text[run_start..at], packed);
            let (extra, [low, high]) = (length - 2, ((at - earlier - 1) as u16).to_le_bytes());
            packed.push((extra.min(LONG) as u8) << 5 | high);
            packed.extend(extra.checked_sub(LONG).map(|more| more as u8));
            packed.push(low);
            at += length;
            run_start = at;
        }
        write_runs(&text[run_start..], packed);
        packed
    }
}

fn write_runs(literals: &[u8], packed: &mut Vec<u8>) {
    for run in literals.chunks(LONGEST_RUN) {
        packed.push(run.len() as u8 - 1);
        packed.extend_from_slice(run);
    }
}

/// The text, if it unpacks to exactly `length` bytes.
pub fn decompress(mut packed: &[u8], length: usize) -> Option<Vec<u8>> {
    // No more is set aside than these bytes could possibly stand for.
    (length <= packed.len().saturating_mul(LONGEST_COPY / 3)).then_some(())?;
    let mut text = Vec::with_capacity(length);
    let byte = |packed: &mut &[u8]| packed.split_off_first().map(|byte| usize::from(*byte));
    while let Some(control) = byte(&mut packed) {
        if control < LONGEST_RUN {
            text.extend_from_slice(packed.split_off(..=control)?);
        } else {
            let extra = if control >> 5 == LONG { LONG + byte(&mut packed)? } else { control >> 5 };
            let from = text.len().checked_sub(((control & 0x1F) << 8 | byte(&mut packed)?) + 1)?;
            // A copy may overlap what it writes, which repeats a pattern.
            let end = text.len() + extra + 2;
            while text.len() < end {
                text.extend_from_within(from..text.len().min(from + end - text.len()));
            }
        }
        (text.len() <= length).then_some(())?;
    }
    (text.len() == length).then_some(text)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(128))]

        #[test]
        fn what_is_packed_unpacks(pieces in prop::collection::vec((prop::collection::vec(any::<u8>(), 0..40), 0..300usize), 0..6)) {
            let text: Vec<u8> = pieces.iter().cycle().take(2 * pieces.len()).flat_map(|(piece, times)| piece.repeat(*times)).collect();
            let packed = Compressor::default().compress(&text).to_vec();
            prop_assert_eq!(decompress(&packed, text.len() + 1), None);
            prop_assert_eq!(decompress(&packed, text.len()), Some(text));
        }
    }
}
