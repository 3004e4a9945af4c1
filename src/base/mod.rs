//! Small things that every layer needs.

mod bytes;
pub mod glob;
mod grisu;
pub mod long_double;
mod meter;
pub mod number;
mod trace;

pub use bytes::{Bytes, compare, first_word};
pub use meter::{Interrupt, Interrupted, LongWork, Meter, Work};
pub use trace::Trace;

/// The one source of randomness. The algorithm is named, so a seed means the same everywhere.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// An instant on the lab's clock: milliseconds since 1970.
pub type UnixMillis = i64;

/// What C sees of a string. Redis reads some patterns and numbers that way.
pub fn up_to_nul(text: &[u8]) -> &[u8] {
    &text[..memchr::memchr(0, text).unwrap_or(text.len())]
}

/// The text without the byte order mark that some editors put at its start.
#[inline]
pub fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}
