//! `redlab demo eviction`.

use std::io::{self, IsTerminal};

use super::options::{DemoCommand, Options};
use super::{Failure, interact};
use crate::demo::{Demo, Plan};
use crate::shell::{Session, Shell, Surface};
use crate::term;

/// Without --seed the demo is the same every time, so that it can be rehearsed. Under this seed the
/// story has an exact choice, a near miss, a tie and a stale score.
const SEED: u64 = 22;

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
