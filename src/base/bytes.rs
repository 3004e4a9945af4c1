//! An immutable byte string that is cheap to make and to clone.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use triomphe::Arc;

const INLINE_CAPACITY: usize = 22;

/// Most keys, fields and members are short, so they are kept inline and cost no allocation.
/// Longer ones are shared between clones.
#[derive(Clone)]
pub struct Bytes(Storage);

#[derive(Clone)]
enum Storage {
    Inline { len: u8, bytes: [u8; INLINE_CAPACITY] },
    Shared(Arc<[u8]>),
}

impl Bytes {
    #[inline]
    pub fn new(source: &[u8]) -> Self {
        if source.len() > INLINE_CAPACITY {
            return Self(Storage::Shared(Arc::from(source)));
        }
        let word = |at: usize| first_word(source.get(at..).unwrap_or_default()).to_le_bytes();
        let mut bytes = [0; INLINE_CAPACITY];
        bytes[..8].copy_from_slice(&word(0));
        bytes[8..16].copy_from_slice(&word(8));
        bytes[16..].copy_from_slice(&word(16)[..INLINE_CAPACITY - 16]);
        Self(Storage::Inline { len: source.len() as u8, bytes })
    }

    /// The integer written in decimal.
    pub fn decimal(number: impl itoa::Integer) -> Self {
        Self::from(itoa::Buffer::new().format(number))
    }
}

/// Up to eight bytes as one number, the first lowest. For so few, loads that overlap are several
/// times quicker than a call to copy them.
#[inline]
pub fn first_word(bytes: &[u8]) -> u64 {
    if let Some(eight) = bytes.first_chunk() {
        u64::from_le_bytes(*eight)
    } else if let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        u64::from(u32::from_le_bytes(*first))
            | u64::from(u32::from_le_bytes(*last)) << (8 * (bytes.len() - 4))
    } else {
        let byte = |at: usize| bytes.get(at).map_or(0, |byte| u64::from(*byte) << (8 * at));
        byte(0) | byte(1) | byte(2)
    }
}

/// The order of two byte strings. Most differ within eight bytes, and then it takes no call.
#[inline]
pub fn compare(a: &[u8], b: &[u8]) -> Ordering {
    first_word(a).swap_bytes().cmp(&first_word(b).swap_bytes()).then_with(|| a.cmp(b))
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match &self.0 {
            Storage::Inline { len, bytes } => &bytes[..usize::from(*len)],
            Storage::Shared(bytes) => bytes,
        }
    }
}

impl Default for Bytes {
    fn default() -> Self {
        Self::new(b"")
    }
}

macro_rules! from_sources {
    ($($source:ty),*) => {$(
        impl From<$source> for Bytes {
            #[inline]
            fn from(source: $source) -> Self {
                Self::new(source.as_ref())
            }
        }
    )*};
}
from_sources!(&[u8], &str, Vec<u8>, String);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl Borrow<[u8]> for Bytes {
    fn borrow(&self) -> &[u8] {
        self
    }
}

impl PartialEq for Bytes {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Bytes {}

impl PartialOrd for Bytes {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Bytes {
    fn cmp(&self, other: &Self) -> Ordering {
        (**self).cmp(other)
    }
}

impl Hash for Bytes {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

// There is no `Display`: bytes reach a screen only through the escaping in `view`.
impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.escape_ascii())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn comparing_by_words_keeps_the_order(a in "[\\x00ab]{0,10}", b in "[\\x00ab]{0,10}") {
            proptest::prop_assert_eq!(compare(a.as_bytes(), b.as_bytes()), a.cmp(&b));
        }
    }

    #[test]
    fn every_length_keeps_its_bytes() {
        let source: Vec<u8> = (200..240).collect();
        (0..source.len()).for_each(|len| assert_eq!(*Bytes::new(&source[..len]), source[..len]));
    }
}
