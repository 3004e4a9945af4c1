//! The demo's place in its run: stepping, playing, going back, and drawing the board.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::plan::Plan;
use super::run::{Beat, Run};
use crate::host::{Moment, Origin, Start};
use crate::shell::{Block, Output, Shell, Surface};
use crate::view::pane::Subject;
use crate::view::pane::evict::board;
use crate::view::pane::evict::story::Stage;
use crate::view::pane::kit::Row;
use crate::view::{Canvas, Panel, theme};

const START: &str = "2030-01-01T12:00:00Z";
const KEPT_STEPS: usize = 1000;
/// How long a step stays up at the usual speed: about the time to read it aloud.
const STEP_TIME: Duration = Duration::from_secs(3);
const SPEEDS: [f64; 7] = [0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0];

pub struct Demo {
    pub(super) shell: Shell,
    origin: Origin,
    pub(super) run: Run,
    pub(super) past: VecDeque<(Run, Moment)>,
    /// The hits of each plan that has been run to its end.
    scores: Vec<(Plan, u64)>,
    /// When the next step is due, while it plays.
    pub(super) due: Option<Instant>,
    speed: usize,
    /// The instructor is using the whole lab, so the board is put away.
    pub(super) is_set_aside: bool,
    /// A walkthrough draws every step of its first eviction only.
    has_drawn_steps: bool,
}

impl Demo {
    /// With no `clock` it starts at a fixed instant, since LRU and LFU round the time.
    pub(super) fn open(mut shell: Shell, plan: Plan, seed: u64, clock: Option<Start>) -> Self {
        let start = clock.unwrap_or_else(|| Start::parse(START).expect("the instant is well formed"));
        let origin = Origin { seed, clock: Some(start.instant) };
        let (run, lab) = Run::open(plan, origin);
        shell.backend.replace(lab);
        (shell.zone, shell.history.is_on) = (Some(start.zone()), false);
        shell.look_at(Subject::Evict);
        let (past, scores) = Default::default();
        Self {
            shell,
            origin,
            run,
            past,
            scores,
            due: None,
            speed: 1,
            is_set_aside: false,
            has_drawn_steps: false,
        }
    }

    pub fn is_over(&self) -> bool {
        self.run.is_over()
    }

    pub(super) fn is_playing(&self) -> bool {
        self.due.is_some()
    }

    pub(super) fn remember(&mut self) {
        if self.past.len() == KEPT_STEPS {
            self.past.pop_front();
        }
        self.past.push_back((self.run.clone(), self.shell.backend.moment()));
    }

    pub fn step(&mut self, out: &mut dyn Output) {
        if !std::mem::take(&mut self.is_set_aside) && !self.is_over() {
            self.remember();
            self.run.step(&mut self.shell.backend);
            if self.is_over() {
                self.scores.retain(|(plan, _)| *plan != self.run.plan);
                self.scores.push((self.run.plan, self.run.tally.hits));
            }
        }
        self.due = self.due.filter(|_| !self.is_over()).map(|_| self.next_due());
        self.present(out);
    }

    pub(super) fn back(&mut self, out: &mut dyn Output) {
        self.due = None;
        if !std::mem::take(&mut self.is_set_aside)
            && let Some((run, moment)) = self.past.pop_back()
        {
            self.run = run;
            self.shell.backend.travel_to(moment.revive());
        }
        self.present_afresh(out);
    }

    /// Starts from the first request, with the same seed. Going back undoes even this.
    pub(super) fn begin_again(&mut self, plan: Plan, out: &mut dyn Output) {
        self.remember();
        let (run, lab) = Run::open(plan, self.origin);
        self.shell.backend.turn_into(lab);
        (self.run, self.due, self.is_set_aside) = (run, None, false);
        self.present_afresh(out);
    }

    pub(super) fn play_or_pause(&mut self, out: &mut dyn Output) {
        if self.due.take().is_none() {
            self.due = Some(self.next_due());
            self.step(out);
        }
    }

    pub(super) fn change_speed(&mut self, by: isize) {
        self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
        self.due = self.due.map(|due| due.min(self.next_due()));
    }

    fn next_due(&self) -> Instant {
        Instant::now() + STEP_TIME.div_f64(SPEEDS[self.speed])
    }

    /// The full screen's log would tell of requests that have been taken back.
    fn present_afresh(&mut self, out: &mut dyn Output) {
        if self.shell.surface() == Surface::Pane {
            out.push(Block::Clear);
        }
        self.present(out);
    }

    /// The full screen draws the board by itself. Elsewhere it is printed.
    pub(super) fn present(&mut self, out: &mut dyn Output) {
        self.is_set_aside = false;
        let (lang, canvas) = (self.shell.lang(), self.shell.canvas());
        let is_drawn = match (self.shell.surface(), &self.run.beat) {
            (Surface::Pane, _) => {
                return self.run.log_line(lang).iter().for_each(|line| out.push(Block::text(line)));
            }
            (Surface::Lines, _) | (_, Beat::Opening | Beat::End) => true,
            (_, Beat::Evicting { stage: Stage::Exact, .. }) => {
                self.has_drawn_steps = true;
                true
            }
            (_, Beat::Evicting { stage, .. }) if self.has_drawn_steps && *stage < Stage::Victim => return,
            (_, beat) => matches!(beat, Beat::Evicting { .. }) && !self.has_drawn_steps,
        };
        out.push(match is_drawn {
            true => Block::Drawing(self.board(&canvas).framed(&canvas)),
            false => Block::text(&self.run.narration(self.shell.backend.engine().state(), lang)),
        });
    }

    pub(super) fn board(&self, canvas: &Canvas) -> Panel {
        let (lang, backend) = (canvas.lang, &self.shell.backend);
        let config = &backend.engine().state().config;
        let mut board = self.run.board(backend.engine().state(), lang);
        let others = self
            .scores
            .iter()
            .rev()
            .filter(|(plan, _)| plan.script == self.run.plan.script && *plan != self.run.plan);
        let others: Vec<_> = others
            .take(3)
            .map(|(plan, hits)| lang.demo_score(plan.policy.name, plan.samples, hits))
            .collect();
        match &others[..] {
            _ if !self.is_over() => {}
            [] => board.narration += lang.demo_try_another(),
            others => board.narration += &lang.demo_other_scores(others.join(", ")),
        }
        let setting = |key: &'static str, name: &'static str, value: String| {
            let row = Row::new(*canvas).text(key, theme::COMMAND).plain(name);
            row.gap(1).text(value, theme::WARNING)
        };
        let title = (setting("[1] ", lang.demo_policy(), config.policy.name.into()).gap(2))
            .then(setting("[2] ", lang.demo_samples(), config.maxmemory_samples.to_string()).gap(2))
            .then(setting("[3] ", lang.demo_workload(), self.run.plan.script.name().into()));
        let mut panel = Panel::new(title, board::draw(&board, backend.journal(), canvas));
        if self.shell.surface() != Surface::Script {
            let sign = if self.is_playing() { canvas.glyph("▶ ", "> ") } else { "" };
            panel.corner = format!("{sign}{}x", SPEEDS[self.speed]).into();
        }
        panel
    }
}
