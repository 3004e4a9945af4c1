//! The tests that use redlab from outside. None of them needs a real Redis.

#[path = "../support/mod.rs"]
pub mod support;
mod transcripts;
