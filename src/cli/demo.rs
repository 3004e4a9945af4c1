//! `redlab demo eviction`.

use std::io::{self, IsTerminal};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::compare::{policies, up_to};
use super::options::Options;
use super::{Failure, interact};
use crate::demo::{Demo, Plan, Script};
use crate::engine::eviction::Policy;
use crate::shell::{Session, Shell, Surface};
use crate::sim::cache::MOST_SAMPLES;
use crate::term;

/// Without --seed the demo is the same every time, so that it can be rehearsed. Under this seed the
/// story has an exact choice, a near miss, a tie and a stale score.
const SEED: u64 = 22;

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

pub fn run(command: &DemoCommand, shell: Shell, options: &Options) -> Result<(), Failure> {
    let &DemoCommand::Eviction { policy, samples, workload } = command;
    let plan = Plan { policy, samples, script: workload };
    let mut demo = Demo::new(shell, plan, options.seed.unwrap_or(SEED), options.clock);
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        return interact(&mut demo, options);
    }
    let (columns, rows) = term::printing_room();
    demo.shell_mut().show_on(Surface::Script, columns, rows);
    let mut blocks = Vec::new();
    demo.begin(&mut blocks);
    while !demo.is_over() {
        demo.step(&mut blocks);
    }
    super::print(&blocks, columns, options.lang())
}
