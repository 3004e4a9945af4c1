//! The lesson format and its loader. `docs/writing-lessons.md` is the author's guide.
//!
//! A lesson file is other people's input, so it is measured and screened before it is believed.

mod catalogue;
mod format;
mod load;
mod shapes;
mod yaml;

pub use catalogue::{Catalogue, Chapter, Entry};
pub use format::{Choice, Cue, Exercise, Expected, Goal, Lesson, Mistake, Rule, Step, Ticking};
pub use load::{Fault, Source};
pub use shapes::{Lines, Text};

/// The JSON Schema of a lesson, for editors. A test keeps it in step with the types.
pub const SCHEMA: &str = include_str!("../../lessons/lesson.schema.json");

/// The lesson that `lesson new` writes.
pub const STARTER: &str = include_str!("starter.yaml");

#[cfg(test)]
mod tests;
