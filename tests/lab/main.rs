//! The tests that use redlab from outside. None of them needs a real Redis.

#[cfg(unix)]
mod captures;
mod clients;
mod coach;
mod collections;
#[cfg(unix)]
mod connect;
mod course;
mod declarations;
mod deletions;
mod disk;
mod eviction;
mod filters;
mod fixtures;
#[cfg(unix)]
mod front_ends;
#[cfg(unix)]
mod full_screen;
mod generated;
mod layers;
mod lua;
mod manual;
mod memory_and_time;
mod muddle;
mod nodes;
mod panes;
mod port;
#[cfg(unix)]
pub mod pty;
mod rdb;
mod repeats;
mod scripts;
mod simulations;
mod streams;
#[path = "../support/mod.rs"]
pub mod support;
mod transcripts;
mod undo;
mod why;
