//! Typing a lesson's own lines into a shell, and noticing when they do not go as written.

use super::judge::{self, Attempt};
use crate::host::{Backend, Origin};
use crate::lesson::{Cue, Exercise, Lesson, Lines, Step, Ticking};
use crate::resp::{Reply, Words};
use crate::shell::{Block, History, Output, Shell, Stop, Surface, Unseen, lab};
use crate::text::Lang;
use crate::view::escape;
use crate::view::pane::Subject;

/// Where a lesson went otherwise than it says.
#[derive(Clone, Debug)]
pub struct Mishap {
    /// Such as `steps.2.show.0`.
    pub place: String,
    pub cause: String,
}

pub struct Stage<'a> {
    pub shell: &'a mut Shell,
    lesson: &'a Lesson,
    /// The language of the mishaps.
    pub lang: Lang,
    /// Whether a cue's `prints` counts. It is written for English, and for the lesson's own seed.
    pub checks_prints: bool,
    /// The lines go on after a mishap, as they would in front of a class.
    pub mishaps: Vec<Mishap>,
    /// Every line typed so far.
    pub typed: Vec<Attempt>,
}

impl<'a> Stage<'a> {
    pub fn new(shell: &'a mut Shell, lesson: &'a Lesson) -> Self {
        shell.is_sandboxed = true;
        let lang = shell.lang();
        Self { shell, lesson, lang, checks_prints: false, mishaps: Vec::new(), typed: Vec::new() }
    }

    /// Starts on an empty lab, and does unseen all that comes before step `at`.
    pub fn arrive_at(&mut self, at: usize, seed: u64) {
        let (lesson, start) = (self.lesson, self.lesson.start());
        self.shell.backend.replace(Backend::new(Origin { seed, clock: Some(start.instant) }));
        self.shell.zone = Some(start.zone());
        self.unseen(|stage| {
            stage.set_up(&lesson.setup, "setup");
            for earlier in 0..at {
                stage.open(earlier, &mut Unseen);
                stage.reveal(earlier, &mut Unseen);
            }
        });
    }

    /// Whether step `at` would go as written from where the lab is now.
    pub fn would_go_well(&self, at: usize) -> bool {
        let mut copy = self.shell.fork();
        let mut rehearsal = Stage::new(&mut copy, self.lesson);
        rehearsal.open(at, &mut Unseen);
        rehearsal.reveal(at, &mut Unseen);
        rehearsal.mishaps.is_empty()
    }

    /// Whether the rest of step `at`, which is open, would.
    pub fn would_end_well(&self, at: usize) -> bool {
        let mut copy = self.shell.fork();
        let mut rehearsal = Stage::new(&mut copy, self.lesson);
        rehearsal.reveal(at, &mut Unseen);
        rehearsal.mishaps.is_empty()
    }

    /// Does what step `at` does before the learner's turn.
    pub fn open(&mut self, at: usize, out: &mut dyn Output) {
        let step = &self.lesson.steps[at];
        self.shell.backend.pause();
        self.shell.look_at(Subject::Follow);
        self.unseen(|stage| stage.set_up(&step.setup, &format!("steps.{at}.setup")));
        // `:undo` stays within the step. `:back` is the way to an earlier one.
        self.shell.history = History::default();
        if step.is_question() || step.show.is_empty() {
            self.look(at, out);
        } else {
            self.show(step, at, out);
            self.look_at_result(at, out);
        }
        if step.task().is_some_and(|task| self.is_reached_untouched(task)) {
            self.mishap(format!("steps.{at}.{}.goal", step.task_field()), self.lang.goal_holds_untouched());
        }
        if step.time == Some(Ticking::Running) && self.shell.surface() != Surface::Script {
            self.shell.backend.run_clock(1.0);
        }
    }

    /// Shows the answer to its question, or types the solution of its exercise.
    pub fn reveal(&mut self, at: usize, out: &mut dyn Output) {
        let step = &self.lesson.steps[at];
        match step.task() {
            Some(task) => self.solve(task, format!("steps.{at}.{}.solution", step.task_field()), out),
            None if step.is_question() && !step.show.is_empty() => self.show(step, at, out),
            None => return,
        }
        self.look_at_result(at, out);
    }

    /// As [`Self::look`], after a line. Where no pane follows the key that it used, that is printed.
    pub fn look_at_result(&mut self, at: usize, out: &mut dyn Output) {
        let (shell, step) = (&mut *self.shell, &self.lesson.steps[at]);
        let journal = shell.backend.journal();
        let used_a_key =
            journal.last_key_step().zip(journal.last_command()).is_some_and(|(a, b)| a.serial == b.serial);
        let is_pointed = step.look().is_some() || step.lines().last().is_some_and(|line| !is_for_redis(line));
        if used_a_key && !is_pointed && shell.surface() != Surface::Pane {
            drop(shell.run_line(b":view", out));
        }
        self.look(at, out);
    }

    /// Points the pane as the step asks, which prints the drawing where there is no pane.
    pub fn look(&mut self, at: usize, out: &mut dyn Output) {
        if let Some(line) = self.lesson.steps[at].look()
            && let Err(Stop::Refused(reason)) = self.shell.run_line(line.as_bytes(), out)
        {
            self.mishap(format!("steps.{at}"), reason);
        }
    }

    fn is_reached_untouched(&self, task: &Exercise) -> bool {
        let idle = Attempt { line: "PING".into(), replies: vec![Reply::status("PONG")] };
        let asks_for_ping = task.solution.iter().any(|line| idle.is_line(line));
        !asks_for_ping && idle.reaches(&task.goal, self.shell)
    }

    fn solve(&mut self, task: &Exercise, place: String, out: &mut dyn Output) {
        let last = task.solution.iter().len() - 1;
        for (at, line) in task.solution.iter().enumerate() {
            let attempt = self.type_line(line, &format!("{place}.{at}"), out);
            match (attempt.reaches(&task.goal, self.shell), at == last) {
                (true, false) => {
                    return self.mishap(format!("{place}.{at}"), self.lang.solution_ends_early());
                }
                (false, true) => return self.mishap(place, self.lang.solution_misses_goal(heard(&attempt))),
                _ => {}
            }
        }
    }

    fn show(&mut self, step: &Step, at: usize, out: &mut dyn Output) {
        for (number, cue) in step.show.iter().enumerate() {
            self.type_cue(cue, format!("steps.{at}.show.{number}"), out);
        }
    }

    /// Nobody sees these lines, so they leave no marks: one could give an answer away.
    fn set_up(&mut self, lines: &Lines, place: &str) {
        for (at, line) in lines.iter().enumerate() {
            let cue = Cue { run: line.to_owned(), ..Cue::default() };
            self.type_cue(&cue, format!("{place}.{at}"), &mut Unseen);
            self.shell.backend.clear_marks();
        }
    }

    fn type_cue(&mut self, cue: &Cue, place: String, out: &mut dyn Output) {
        let mut blocks = Vec::new();
        let attempt = self.type_line(cue.run.trim(), &place, &mut blocks);
        let is_as_written = match &cue.reply {
            Some(expected) => attempt.got(expected, self.shell),
            None => !attempt.replies.iter().any(|reply| matches!(reply, Reply::Error(_))),
        };
        if !is_as_written {
            self.mishap(
                format!("{place}.reply"),
                self.lang.reply_differs(lab::shown(&attempt.line), heard(&attempt)),
            );
        }
        for text in cue.prints.iter().filter(|_| self.checks_prints).collect::<Vec<_>>() {
            if !blocks.iter().any(|block| judge::text_of(block).contains(text)) {
                self.mishap(format!("{place}.prints"), self.lang.output_lacks(lab::shown(text.as_bytes())));
            }
        }
        blocks.into_iter().for_each(|block| out.push(block));
    }

    pub fn type_line(&mut self, line: &str, place: &str, out: &mut dyn Output) -> Attempt {
        out.push(Block::Echo(self.shell.echo(line)));
        // A script would wait for the client. A learner would be refused, so the lesson is too.
        if self.shell.backend.standing().is_blocked && is_for_redis(line) {
            self.mishap(place.to_owned(), self.lang.lesson_types_while_blocked());
            return Attempt::default();
        }
        let (attempt, outcome) = Attempt::make(self.shell, line.as_bytes(), out);
        match outcome {
            Ok(()) => {}
            Err(Stop::Quit) => self.mishap(place.to_owned(), self.lang.lesson_cannot_quit()),
            Err(Stop::Refused(reason)) => self.mishap(place.to_owned(), reason),
        }
        self.typed.push(attempt.clone());
        attempt
    }

    /// Works as a script does, at once and with nothing to watch.
    fn unseen(&mut self, work: impl FnOnce(&mut Self)) {
        let surface = self.shell.swap_surface(Surface::Script);
        work(self);
        self.shell.swap_surface(surface);
    }

    pub fn mishap(&mut self, place: String, cause: impl Into<String>) {
        self.mishaps.push(Mishap { place, cause: cause.into() });
    }
}

pub fn is_for_redis(line: &str) -> bool {
    Words::of(line.as_bytes())
        .is_ok_and(|words| words.iter().next().is_some_and(|first| lab::name_of(first).is_none()))
}

/// The replies on one line, for a message.
fn heard(attempt: &Attempt) -> String {
    let printed: String = attempt.replies.iter().map(judge::printed).collect();
    match printed.split_whitespace().collect::<Vec<_>>().join(" ") {
        nothing if nothing.is_empty() => "-".into(),
        words => escape::clipped(words.as_bytes(), 240, "..."),
    }
}
