//! Taking, presenting and checking lessons, all through the shell that a student types into.

mod answer;
mod banner;
pub mod check;
mod classroom;
mod commands;
mod judge;
pub mod menu;
mod progress;
mod record;
mod session;
pub mod stage;
mod standard;
mod taking;

pub use classroom::Classroom;
pub use judge::fits;
pub use progress::Progress;
pub use record::write_lesson;
pub use taking::Manner;
