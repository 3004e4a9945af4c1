//! Redis as a cache: what an application asks for, and how well each policy serves it.

mod client;
mod compare;
pub mod expiry;
mod ideal;
mod scratch;
pub mod survivors;
mod trace;
mod workload;

pub use client::{BYTES_PER_KEY, CacheAside, Served, Tally, Timeline, VALUE};
pub use compare::{Comparison, Contender, Placing};
pub use workload::{Pattern, Shape, Workload};

/// The most that `maxmemory-samples` takes.
pub const MOST_SAMPLES: usize = 64;
