//! redlab's speed and memory beside real Redis 8.8, in one run. See docs/performance.md.
//!
//! `cargo bench` runs every part; `cargo bench -- NAME...` runs those named.

mod compare;
mod groups;
mod interface;
#[path = "../../tests/lab/pty.rs"]
pub mod pty;
mod rdb;
mod report;
mod screen;
mod script;
mod sim;
#[path = "../../tests/support/mod.rs"]
pub mod support;
mod tcp;
mod terminal;

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
type Part = (&'static str, fn() -> Outcome);

const PARTS: &[Part] = &[
    ("start", script::start),
    ("run", script::run),
    ("groups", groups::through_each_interface),
    ("tcp", tcp::requests),
    ("memory", tcp::memory),
    ("rdb", rdb::save_and_load),
    ("compare", compare::policies),
    ("frames", screen::frames),
    ("typing", terminal::typing),
    ("panes", terminal::panes),
    ("lessons", terminal::lessons),
    ("sim", sim::sizes),
    ("undo", screen::undo),
];

fn main() -> ExitCode {
    let named: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    if let Some(unknown) = named.iter().find(|name| PARTS.iter().all(|(part, _)| part != name)) {
        let parts: Vec<_> = PARTS.iter().map(|(name, _)| *name).collect();
        eprintln!("There is no part {unknown}. There are: {}", parts.join(", "));
        return ExitCode::FAILURE;
    }
    for (name, part) in PARTS.iter().filter(|(name, _)| named.is_empty() || named.iter().any(|it| it == name))
    {
        if let Err(error) = part() {
            eprintln!("{name}: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
