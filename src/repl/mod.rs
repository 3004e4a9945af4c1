//! The front ends that print: line mode, and scripts.

mod editor;
mod interactive;
mod printer;
mod read_ahead;
mod script;

pub use interactive::line_mode;
pub use printer::Printer;
pub use script::{ScriptError, run_script};
