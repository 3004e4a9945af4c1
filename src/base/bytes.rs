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
        let mut bytes = [0; INLINE_CAPACITY];
        bytes[..source.len()].copy_from_slice(source);
        Self(Storage::Inline { len: source.len() as u8, bytes })
    }

    /// The integer written in decimal.
    pub fn decimal(number: impl itoa::Integer) -> Self {
        Self::from(itoa::Buffer::new().format(number))
    }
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
