//! Looking inside the engine without changing it.
//!
//! The [`Journal`] remembers what has lately happened. The other modules take snapshots of what is
//! there now. Each gets only a shared reference, and reads no more than a screen can show, so a
//! million elements cost what a hundred do.

pub mod deadlines;
mod departures;
mod journal;
mod marks;
pub mod operands;
mod rounds;
mod step;
pub mod table;
pub mod walk;

pub use departures::{Departure, Departures};
pub use journal::{Collected, Conversion, Journal, KeyName, Story};
pub use marks::{Mark, Marks};
pub use rounds::{Round, Rounds};
pub use step::{Invocation, Step};
