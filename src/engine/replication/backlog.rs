//! The latest bytes of the stream, kept for replicas that come back.

use std::collections::VecDeque;
use std::sync::Arc;

/// As in Redis, old bytes go a block at a time, so a little more than the set size is held.
const BLOCK_BYTES: usize = 16 * 1024;

/// Copies share their blocks.
#[derive(Clone, Debug, Default)]
pub struct Backlog {
    blocks: Arc<VecDeque<Arc<Vec<u8>>>>,
    held: usize,
}

impl Backlog {
    pub fn held(&self) -> u64 {
        self.held as u64
    }

    pub(super) fn append(&mut self, mut bytes: &[u8], size: usize) {
        let blocks = Arc::make_mut(&mut self.blocks);
        self.held += bytes.len();
        while !bytes.is_empty() {
            match blocks.back_mut().filter(|last| last.len() < BLOCK_BYTES) {
                Some(last) => {
                    let (fitting, rest) = bytes.split_at(bytes.len().min(BLOCK_BYTES - last.len()));
                    Arc::make_mut(last).extend_from_slice(fitting);
                    bytes = rest;
                }
                None => blocks.push_back(Arc::default()),
            }
        }
        while self.held >= size.saturating_add(BLOCK_BYTES) {
            blocks.pop_front();
            self.held -= BLOCK_BYTES;
        }
    }

    /// The last `count` bytes, if that many are held.
    pub(super) fn last(&self, count: u64) -> Option<Vec<u8>> {
        let start = self.held.checked_sub(usize::try_from(count).ok()?)?;
        let bytes = self.blocks.iter().skip(start / BLOCK_BYTES).flat_map(|block| block.iter());
        Some(bytes.skip(start % BLOCK_BYTES).copied().collect())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(32))]

        #[test]
        fn it_holds_the_end_of_the_stream(lengths in prop::collection::vec(0..20_000usize, 1..8), size in 16_384..40_000usize) {
            let (mut backlog, mut stream) = (Backlog::default(), Vec::new());
            for length in lengths {
                let bytes: Vec<u8> = (stream.len()..stream.len() + length).map(|at| (at % 251) as u8).collect();
                let (copy, before) = (backlog.clone(), backlog.last(backlog.held()));
                backlog.append(&bytes, size);
                stream.extend(bytes);
                prop_assert_eq!(copy.last(copy.held()), before);
                prop_assert!((stream.len().min(size)..size + BLOCK_BYTES).contains(&backlog.held));
                for count in [0, backlog.held / 3, backlog.held] {
                    prop_assert_eq!(&backlog.last(count as u64).unwrap(), &stream[stream.len() - count..]);
                }
                prop_assert_eq!(backlog.last(backlog.held() + 1), None);
            }
        }
    }
}
