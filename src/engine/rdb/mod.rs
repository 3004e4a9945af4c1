//! All the data as an RDB: a snapshot to write, and a load that takes everything or nothing.

mod load;
mod snapshot;

pub(super) use load::new_value;
pub use load::{Expired, LoadReport};
pub use snapshot::Snapshot;
