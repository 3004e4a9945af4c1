//! Looking inside the engine without changing it.
//!
//! The [`Journal`] remembers what has lately happened. The other modules take snapshots of what is
//! there now. Each gets only a shared reference, and reads no more than a screen can show, so a
//! million elements cost what a hundred do.

mod bounded;
pub mod deadlines;
mod departures;
mod invocation;
mod journal;
mod key_name;
mod marks;
pub mod operands;
mod rounds;
mod step;
mod stories;
pub mod table;
pub mod walk;

pub use departures::{Collected, Departure, Departures};
pub use invocation::{Invocation, combines};
pub use journal::Journal;
pub use key_name::KeyName;
pub use marks::{Mark, Marks};
pub use rounds::{Round, Rounds};
pub use step::Step;
pub use stories::{Conversion, Story};
