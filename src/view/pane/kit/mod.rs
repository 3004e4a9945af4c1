//! What the drawings are made of.

pub mod chart;
mod row;
mod scene;
mod sheet;
pub mod strip;

pub use row::{Row, marked};
pub use scene::{Feedback, Scene, Viewport};
pub use sheet::Sheet;
