//! What the drawings are made of.

pub mod chart;
mod row;
mod scene;
mod sheet;
pub mod strip;
pub mod units;

pub use row::{Row, marked};
pub use scene::{Feedback, Scene};
pub use sheet::Sheet;
