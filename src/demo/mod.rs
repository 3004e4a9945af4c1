//! `redlab demo eviction`: a dozen named keys in a real engine, moved on one keypress at a time.
//!
//! The demo is a [`Session`](crate::shell::Session) on the ordinary shell, so any command can be
//! typed into it. Its clock moves only with its requests, so a seed fixes all that happens.

mod commands;
mod plan;
mod player;
mod run;
mod session;

pub use plan::{Plan, Script};
pub use player::Demo;
