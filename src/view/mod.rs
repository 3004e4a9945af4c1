//! Snapshots and replies as styled lines. Nothing here touches the terminal.
//!
//! A drawing is a list of [`Panel`]s made for a [`Canvas`]. The full screen, line mode and `run`
//! all frame the same panels, so each drawing is written once.

pub mod escape;
pub mod pane;
mod panel;
pub mod prose;
pub mod recovery;
pub mod remote;
pub mod reply;
pub mod styled;
pub mod table;
pub mod theme;
pub mod units;

pub use panel::{Canvas, Panel};
