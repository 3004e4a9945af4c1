//! The demo as a mode of the shell: what a typed line does to it.

use std::time::{Duration, Instant};

use super::commands::{self, COMMANDS};
use super::plan::Plan;
use super::player::Demo;
use super::run::Beat;
use crate::host::Start;
use crate::resp::{Words, secret};
use crate::shell::{Block, Outcome, Output, Session, Shell, Shortcut, Stop, Surface, lab};
use crate::view::pane::evict::story::Stage;
use crate::view::{Canvas, Panel, reply, styled, theme};

impl Demo {
    pub fn new(mut shell: Shell, plan: Plan, seed: u64, clock: Option<Start>) -> Self {
        shell.announce(COMMANDS.iter().map(|command| command.about));
        Self::open(shell, plan, seed, clock)
    }

    /// Puts the board away if the rows below it would show only the end of a refusal.
    fn make_way_for(&mut self, refusal: &str) {
        let below = self.shell.canvas();
        let rows = styled::wrap(&styled::marked(refusal, theme::ERROR), below.outer_width()).len();
        if self.shell.surface() == Surface::Pane && rows > below.height {
            (self.is_set_aside, self.due) = (true, None);
        }
    }

    /// Runs the instructor's own line. If there is more to see than a short reply, the board makes way.
    fn break_in(&mut self, line: &[u8], is_for_redis: bool, out: &mut dyn Output) -> Outcome {
        let (before, revision) = (self.shell.backend.engine().snapshot(), self.shell.backend.revision());
        self.remember();
        self.due = None;
        let mut watch = Watch { out, is_brief: is_for_redis };
        let outcome = self.shell.run_line(line, &mut watch);
        self.is_set_aside |= !watch.is_brief && outcome.is_ok();
        if self.shell.backend.revision() == revision {
            self.past.pop_back();
        } else if !self.run.notice_eviction(before, &self.shell.backend, Stage::Victim) {
            let typed = secret::starred(&String::from_utf8_lossy(line.trim_ascii()));
            self.run.beat = Beat::Aside(self.shell.lang().demo_typed(lab::shown(typed.as_bytes())));
        }
        let config = &self.shell.backend.engine().state().config;
        (self.run.plan.policy, self.run.plan.samples) = (config.policy, config.maxmemory_samples);
        outcome
    }
}

/// Passes output on, and notices whether one row would hold it.
struct Watch<'a> {
    out: &'a mut dyn Output,
    is_brief: bool,
}

impl Output for Watch<'_> {
    fn push(&mut self, block: Block) {
        const ROW_BYTES: usize = 78;
        let mut text = String::new();
        if let (true, Block::Reply(answer, protocol)) = (self.is_brief, &block) {
            reply::push_printed(&mut text, answer, *protocol, theme::Ink::None);
        }
        self.is_brief &= text.lines().count() == 1 && text.len() <= ROW_BYTES;
        self.out.push(block);
    }
}

impl Session for Demo {
    fn shell(&self) -> &Shell {
        &self.shell
    }

    fn shell_mut(&mut self) -> &mut Shell {
        &mut self.shell
    }

    fn begin(&mut self, out: &mut dyn Output) {
        self.present(out);
    }

    fn greet(&mut self, out: &mut dyn Output) {
        self.present(out);
        out.push(Block::note(self.shell.lang().demo_greeting()));
    }

    fn submit(&mut self, line: &[u8], out: &mut dyn Output) -> Outcome {
        let words = Words::of(line).unwrap_or_default();
        let words: Vec<_> = words.iter().collect();
        let name = words.first().and_then(|first| lab::name_of(first));
        let outcome = match name.and_then(commands::named) {
            Some(command) => command.call(self, self.shell.lang(), &words[1..], out),
            None => self.break_in(line, name.is_none(), out),
        };
        if let Err(Stop::Refused(reason)) = &outcome {
            self.make_way_for(reason);
        }
        outcome
    }

    fn tick(&mut self, out: &mut dyn Output) {
        self.shell.catch_up(out);
        if self.due.is_some_and(|due| due <= Instant::now()) {
            self.step(out);
        }
    }

    fn next_tick(&self) -> Option<Duration> {
        let step = self.due.map(|due| due.saturating_duration_since(Instant::now()));
        step.into_iter().chain(self.shell.backend.next_wake()).min()
    }

    fn takes_the_stage(&self) -> bool {
        !self.is_set_aside
    }

    fn banner(&self, canvas: &Canvas) -> Option<Panel> {
        Some(match self.is_set_aside {
            true => Panel::new(
                canvas.lang.demo_title(),
                vec![styled::marked(canvas.lang.demo_waits(), theme::PLAIN)],
            ),
            false => self.board(canvas),
        })
    }

    fn shortcuts(&self) -> Vec<Shortcut> {
        commands::shortcuts(self)
    }
}
