//! Short byte strings packed side by side, with no allocation or header of their own.
//!
//! Space is handed out in 8-byte words. A freed block waits on the list for its size, and the
//! list's links are kept inside the freed blocks themselves.

use super::arena::Id;
use super::pages::{Pages, Sharing};

type Word = [u8; 8];

/// The longest block.
pub const MAX_BYTES: usize = 255;

#[derive(Clone, Debug, Default)]
pub struct Slab {
    words: Pages<Word>,
    /// The latest freed block of 1 word, of 2 words, and so on.
    freed: [Option<Id>; MAX_BYTES.div_ceil(size_of::<Word>())],
}

/// How many words a block of `len` bytes takes.
pub fn words_for(len: usize) -> usize {
    len.div_ceil(size_of::<Word>()).max(1)
}

impl Slab {
    pub fn sharing(&self, other: &Self) -> Sharing {
        self.words.sharing(&other.words)
    }

    /// Makes room for `len` bytes, at most [`MAX_BYTES`]. The caller remembers the length.
    pub fn allocate(&mut self, len: usize) -> Id {
        let words = words_for(len);
        if let Some(block) = self.freed[words - 1] {
            let link = u64::from_le_bytes(self.words[block.index()]) as usize;
            self.freed[words - 1] = link.checked_sub(1).map(Id::from_index);
            return block;
        }
        // A block must be one slice, so it skips the end of a page that is too short for it.
        let left_on_page = Pages::<Word>::PER_PAGE - self.words.len() % Pages::<Word>::PER_PAGE;
        let skipped = if left_on_page < words { left_on_page } else { 0 };
        for _ in 0..skipped + words {
            self.words.push(Word::default());
        }
        Id::from_index(self.words.len() - words)
    }

    pub fn free(&mut self, block: Id, len: usize) {
        let next = self.freed[words_for(len) - 1].replace(block);
        self.words[block.index()] = next.map_or(0, |next| next.index() as u64 + 1).to_le_bytes();
    }

    #[inline]
    pub fn get(&self, block: Id, len: usize) -> &[u8] {
        &self.words.rest_of_page(block.index()).as_flattened()[..len]
    }

    /// The first eight bytes of a block. Past its length they mean nothing.
    #[inline]
    pub fn first_word(&self, block: Id) -> Word {
        self.words[block.index()]
    }

    #[inline]
    pub fn get_mut(&mut self, block: Id, len: usize) -> &mut [u8] {
        &mut self.words.rest_of_page_mut(block.index()).as_flattened_mut()[..len]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(32))]

        #[test]
        fn blocks_never_overlap(steps in prop::collection::vec((0..=MAX_BYTES, any::<u8>()), 0..400)) {
            let mut slab = Slab::default();
            let mut live: Vec<(Id, Vec<u8>)> = Vec::new();
            for (len, fill) in steps {
                if fill % 3 == 0 && !live.is_empty() {
                    let (block, bytes) = live.swap_remove(len % live.len());
                    slab.free(block, bytes.len());
                } else {
                    let block = slab.allocate(len);
                    slab.get_mut(block, len).fill(fill);
                    live.push((block, vec![fill; len]));
                }
            }
            for (block, bytes) in live {
                prop_assert_eq!(slab.get(block, bytes.len()), bytes);
            }
        }
    }
}
