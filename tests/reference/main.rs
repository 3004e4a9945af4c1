//! The checks that need a real Redis, each a named part. docs/testing.md has the usage.

mod aof;
mod connect;
mod declarations;
mod hit_ratios;
mod kills;
mod lessons;
mod memory;
mod nodes;
mod rdb;
mod sequences;
#[path = "../support/mod.rs"]
pub mod support;
mod transcripts;

use std::process::ExitCode;

use clap::Parser;
use clap::builder::PossibleValuesParser;

type Check = fn(&Options) -> Result<(), String>;

/// A part prints what it has measured, and fails with the reason.
#[rustfmt::skip]
const PARTS: &[(&str, Check)] = &[
    ("sequences", sequences::check),
    ("transcripts", transcripts::check),
    ("redis-6.2", sequences::older::check),
    ("rdb", rdb::check),
    ("old-files", rdb::check_old_files),
    ("lessons", lessons::check),
    ("aof", aof::check),
    ("kills", kills::check),
    ("memory", memory::check),
    ("hit-ratios", hit_ratios::check),
    ("nodes", nodes::check),
    ("connect", connect::check),
    ("declarations", declarations::check),
];

/// Compares redlab with real Redis 8.8, found in the folder $REDLAB_REDIS_BIN or on PATH.
#[derive(Parser)]
struct Options {
    /// Run only these parts [default: all, or the one that another option implies]
    #[arg(value_parser = PossibleValuesParser::new(PARTS.iter().map(|(name, _)| name)))]
    parts: Vec<String>,
    /// Use only these templates, transcripts or lessons
    #[arg(long, value_delimiter = ',')]
    group: Vec<String>,
    /// Dwell on these commands, such as zadd or 'object|freq'
    #[arg(long, value_delimiter = ',')]
    command: Vec<String>,
    /// How many sequences to run [default: 300 for each group]
    #[arg(long)]
    sequences: Option<usize>,
    /// Picks the sequences, and seeds redlab
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Use only this protocol version
    #[arg(long, value_parser = clap::value_parser!(u8).range(2..=3))]
    resp: Option<u8>,
    /// Fill in the replies of tests/transcripts from real Redis
    #[arg(long)]
    record: bool,
    /// Put a second real Redis in redlab's place: any difference is then a fault of the templates
    #[arg(long)]
    against_itself: bool,
}

impl Options {
    fn wants(&self, part: &str) -> bool {
        if !self.parts.is_empty() {
            self.parts.iter().any(|name| name == part)
        } else if self.record {
            part == "transcripts"
        } else if self.against_itself || !self.group.is_empty() || !self.command.is_empty() {
            part == "sequences"
        } else {
            true
        }
    }

    /// Those of `all` that --group names, or all of them.
    fn chosen(&self, all: Vec<String>) -> Result<Vec<String>, String> {
        match self.group.iter().find(|name| !all.contains(name)) {
            Some(name) => Err(format!("there is no group {name}, only {}", all.join(", "))),
            None if self.group.is_empty() => Ok(all),
            None => Ok(self.group.clone()),
        }
    }
}

fn main() -> ExitCode {
    let options = Options::parse();
    let mut status = ExitCode::SUCCESS;
    for (name, check) in PARTS.iter().filter(|(name, _)| options.wants(name)) {
        println!("== {name}");
        if let Err(why) = check(&options) {
            eprintln!("FAILED {name}: {why}");
            status = ExitCode::FAILURE;
        }
    }
    status
}
