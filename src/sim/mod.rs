//! Workloads and experiments. Each sends ordinary commands to a real engine, on the lab's clock.

pub mod cache;
pub mod scenario;
