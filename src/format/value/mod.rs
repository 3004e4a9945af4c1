//! One value in RDB form: a [`tag`](super::tag) that says how it is stored, and its bytes.
//!
//! A compact value is saved as it lies in memory, as one string. A large one is saved element by
//! element, and built again on loading, under the thresholds of the server that loads it.

mod read;
mod write;

pub use read::{Loaded, read};
pub use write::{tag_of, version_for, write};

/// How a list's node is stored.
const PLAIN_NODE: u64 = 1;
const PACKED_NODE: u64 = 2;
