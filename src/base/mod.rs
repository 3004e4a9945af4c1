//! Small things that every layer needs.

mod bytes;
pub mod glob;
pub mod number;

pub use bytes::Bytes;
