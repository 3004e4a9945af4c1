//! The options. They work before or after the subcommand.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use jiff::tz::TimeZone;
use rand::TryRng;

use super::compare::{CompareOptions, policies, up_to};
use crate::demo::Script;
use crate::engine::eviction::Policy;
use crate::host::{Origin, Start};
use crate::sim::cache::MOST_SAMPLES;
use crate::text::Lang;
use crate::value::Release;

const EXAMPLES: &str = "\
Examples:
  redlab                          open the full-screen lab
  redlab lesson start tour        take the first lesson
  redlab demo eviction            show a class which key goes, and why
  redlab --plain --lang zh        line mode, in Chinese
  redlab run notes.redis          run a script
  redlab --connect localhost      the same shell on a real server
  echo 'set a 1' | redlab         run what is piped in";

/// Redis in a glass box: type a command, and see what it does inside.
#[derive(clap::Parser)]
#[command(name = "redlab", version, after_help = EXAMPLES)]
pub struct Options {
    #[command(subcommand)]
    pub subcommand: Option<Subcommand>,

    /// Start in line mode. F2 switches between it and the full screen
    #[arg(long, global = true)]
    pub plain: bool,

    /// Fix all randomness [default: a new seed each time]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,

    /// Start the clock at this instant, such as 2030-01-01T12:00:00Z [default: now]
    #[arg(long, global = true, value_name = "RFC3339", value_parser = Start::parse)]
    pub clock: Option<Start>,

    /// The language that redlab speaks [default: from the locale]
    #[arg(long, global = true, ignore_case = true)]
    lang: Option<Lang>,

    /// Let outside clients in on this loopback port; 0 picks a free one [default for serve: 6379]
    #[arg(long, global = true, value_name = "N")]
    pub port: Option<u16>,

    /// Whose encodings to use. Commands and replies stay those of 8.8
    #[arg(long, global = true, value_name = "VERSION", default_value = "8.8")]
    pub redis: Release,

    /// Keep dump.rdb and appendonlydir/ here [default: your data folder in free play, and otherwise none]
    #[arg(long, global = true, value_name = "DIR")]
    pub dir: Option<PathBuf>,

    /// Start from a copy of this RDB, AOF or AOF folder, which is never written to
    #[arg(long, global = true, value_name = "FILE", conflicts_with = "dir")]
    pub open: Option<PathBuf>,

    /// Take the settings from this redis.conf
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,

    /// Draw with no box or block characters
    #[arg(long, global = true)]
    pub ascii: bool,

    /// Give no notes on mistakes
    #[arg(long, global = true)]
    pub no_coach: bool,

    #[command(flatten)]
    pub server: ConnectOptions,
}

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Run a script of commands and :commands
    Run {
        /// The script, or - for standard input
        file: PathBuf,
    },
    /// Take, present, write and check lessons
    #[command(subcommand)]
    Lesson(LessonCommand),
    /// Show a class how it works
    #[command(subcommand)]
    Demo(DemoCommand),
    /// Replay one workload under every eviction policy
    Compare(CompareOptions),
    /// Run the engine alone, on loopback, for redis-cli and other clients
    Serve,
    /// Print a script that completes redlab's options in your shell
    Completions { shell: clap_complete::Shell },
}

#[derive(clap::Subcommand)]
pub enum LessonCommand {
    /// List the lessons, with what is done and what comes next
    List {
        /// Only those about this word, or those of a file or folder
        #[arg(value_name = "WORD|PATH")]
        filter: Option<PathBuf>,
        /// Print an array of {id, title, summary, chapter, steps, progress}
        #[arg(long)]
        json: bool,
    },
    /// Take a lesson, from where you left it
    Start {
        #[arg(value_name = "ID|PATH")]
        lesson: PathBuf,
    },
    /// Present a lesson one keypress at a time; with no terminal, print a handout
    Play {
        #[arg(value_name = "ID|PATH")]
        lesson: PathBuf,
    },
    /// Prove that lessons go as they say; the built-in ones if no path is given
    Check {
        paths: Vec<PathBuf>,
        /// Also ask for all that a built-in lesson has: both languages, hints, texts that fit 80x24
        #[arg(long)]
        strict: bool,
    },
    /// Write a working lesson to start from
    New { path: PathBuf },
    /// Export your progress, for an instructor
    Progress {
        /// In the lessons of this file or folder
        path: Option<PathBuf>,
        #[arg(long)]
        json: bool,
    },
    /// Print the JSON Schema of a lesson file, for editors
    Schema,
}

#[derive(clap::Subcommand)]
pub enum DemoCommand {
    /// A dozen keys, room for no more, and each eviction in its steps; with no terminal, a walkthrough
    Eviction {
        #[arg(long, value_name = "NAME", value_parser = policies(), ignore_case = true, default_value = "allkeys-lru")]
        policy: Policy,
        /// maxmemory-samples
        #[arg(long, value_name = "N", value_parser = up_to(MOST_SAMPLES), default_value_t = 5)]
        samples: usize,
        #[arg(long, value_name = "NAME", value_parser = scripts(), ignore_case = true, default_value = "story")]
        workload: Script,
    },
}

fn scripts() -> impl TypedValueParser<Value = Script> {
    PossibleValuesParser::new(Script::ALL.map(Script::name))
        .try_map(|name| Script::named(name.as_bytes()).ok_or("no such workload"))
}

/// In a doc comment, its brackets would be taken for links.
const CONNECT_HELP: &str = "Work on a real Redis, Valkey or Redis Cluster: redis://[USER:PASSWORD@]HOST[:PORT][/DB], \
    or rediss:// for TLS. The password may be in REDLAB_PASSWORD instead";

#[derive(clap::Args)]
#[command(next_help_heading = "A real server")]
pub struct ConnectOptions {
    #[arg(long, global = true, value_name = "URL", help = CONNECT_HELP)]
    pub connect: Option<String>,

    /// Trust the certificates in this PEM file [default: the system's]
    #[arg(long, global = true, value_name = "FILE")]
    pub cacert: Option<PathBuf>,

    /// Show the server this certificate
    #[arg(long, global = true, value_name = "FILE", requires = "key")]
    pub cert: Option<PathBuf>,

    /// The private key of --cert
    #[arg(long, global = true, value_name = "FILE", requires = "cert")]
    pub key: Option<PathBuf>,

    /// Send FLUSHALL and its kin without asking
    #[arg(long, global = true)]
    pub yes: bool,
}

impl Options {
    pub fn origin(&self) -> Origin {
        let seed = self.seed.unwrap_or_else(|| rand::rngs::SysRng.try_next_u64().unwrap_or_default());
        Origin { seed, clock: self.clock.map(|start| start.instant) }
    }

    pub fn zone(&self) -> Option<TimeZone> {
        self.clock.map(Start::zone)
    }

    pub fn lang(&self) -> Lang {
        self.lang.unwrap_or_else(|| match sys_locale::get_locale() {
            Some(locale) if locale.starts_with("zh") => Lang::Zh,
            _ => Lang::En,
        })
    }
}
