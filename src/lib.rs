//! Redis in a glass box.
//!
//! Each module imports only from those listed before it.
//!
//! | Module | Job |
//! |---|---|
//! | [`limits`] | every size past which input is refused |
//! | [`base`] | byte strings, Redis's numbers as text, glob patterns |
//! | [`text`] | all that redlab itself says, in English and Chinese |
//! | [`resp`] | replies, the wire codec, splitting a typed line |
//! | [`encoding`] | listpack, intset, quicklist, dict, skiplist: pure data structures |
//! | [`value`] | the data types on those encodings, and their conversions |
//! | [`format`](mod@format) | the bytes of RDB files and DUMP payloads; no I/O |
//! | [`engine`] | keyspace, clock, expiry, eviction, clients and commands; no I/O |
//! | [`inspect`] | what has lately happened, and bounded, read-only looks at the state |
//! | [`host`] | what touches the world: the clock, files and sockets |
//! | [`sim`] | workloads and experiments, run on the real engine |
//! | [`view`] | snapshots and replies as styled lines |
//! | [`lesson`] | the lesson format and its loader |
//! | [`shell`] | what a typed line means, `:commands`, hints and completion; knows no terminal |
//! | [`course`] | taking, presenting and checking lessons through the shell; progress |
//! | [`demo`] | the eviction demo, as a mode of the shell |
//! | [`term`] | what the interactive front ends share: history, signals, restoring the terminal |
//! | [`repl`] | line mode, and scripts |
//! | [`tui`] | the full screen |
//! | [`cli`] | the options, and the front end that they ask for |

pub mod base;
pub mod cli;
pub mod course;
pub mod demo;
pub mod encoding;
pub mod engine;
pub mod format;
pub mod host;
pub mod inspect;
pub mod lesson;
pub mod limits;
pub mod repl;
pub mod resp;
pub mod shell;
pub mod sim;
pub mod term;
pub mod text;
pub mod tui;
pub mod value;
pub mod view;

/// Settings for a property test that tries the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(6379),
        failure_persistence: None,
        ..Default::default()
    }
}
