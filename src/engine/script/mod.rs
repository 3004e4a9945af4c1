//! Lua scripts and function libraries.
//!
//! What has been loaded is plain data in the state: [`Scripts`]. The Lua machine that runs it stands
//! outside the state. It is made when first needed, compiles from that data on demand, and is thrown
//! away when a snapshot is restored.
//!
//! A script travels: `store` (its source) → `vm` (compile, run) → `api` (`redis.call`) → `session`
//! (may it do that?) → the command's handler, with `convert` translating at each border.

mod api;
mod convert;
mod header;
mod library;
mod native;
mod sandbox;
mod session;
mod stdlib;
mod store;
mod vm;

pub use header::ScriptFlags;
pub use library::OnConflict;
pub use store::{Census, ENGINE, Function, Library, Retention, Scripts, Sha};
pub(super) use vm::{Invocation, NO_SCRIPT, Vm};
