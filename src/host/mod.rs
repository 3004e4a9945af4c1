//! What touches the world: the wall clock, signals, files and sockets. The shell sees it as a [`Backend`].

mod backend;
mod clock;
pub mod files;
mod folder;
pub mod found;
mod questions;
pub mod remote;
pub mod server;
mod standing;
pub mod topology;
mod wake;

use std::path::PathBuf;

pub use backend::{Backend, Delivery, FIRST_PORT, Moment, Origin, Revision};
pub use clock::{Pace, Start};
use etcetera::BaseStrategy;
pub use folder::{Folder, NoFolder};
pub use standing::Standing;
pub use wake::{Doorbell, Interrupt};

/// Where the lab keeps what is the user's: `$XDG_DATA_HOME/redlab` or the system's equivalent.
/// It may not exist yet.
pub fn data_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.data_dir().join("redlab"))
}
