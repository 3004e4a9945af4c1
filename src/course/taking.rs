//! One lesson in progress: which step it is at, and what each line of the learner's does to that.
//!
//! The learner's own data carries over from step to step, stray keys and all. Each step is first
//! rehearsed on a copy; if it would no longer go as written, the lab is rebuilt from the lesson.

mod show;

use std::cell::Cell;

use super::answer::{self, Answer};
use super::banner::{self, Remark, Tone};
use super::judge::{Attempt, mistake_in};
use super::progress::Tally;
use super::stage::Stage;
use crate::lesson::{Entry, Step};
use crate::shell::{Block, Outcome, Output, Shell, Stop, Surface, Unseen};
use crate::view::{Canvas, prose};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    /// The learner types.
    Taken,
    /// The lesson types, one keypress at a time.
    Played,
}

pub struct Taking {
    pub entry: Entry,
    pub manner: Manner,
    /// The title of the lesson after this one.
    pub sequel: Option<String>,
    /// The step, counting from 0. One past the last is the recap.
    pub at: usize,
    /// What has happened since progress was last saved.
    pub tally: Tally,
    /// The step waits for an answer or a solution.
    is_open: bool,
    remark: Option<Remark>,
    hints_given: usize,
    /// What the learner last typed in this step.
    last_line: Vec<u8>,
    /// The room that the full screen last gave the banner.
    pub banner_room: Cell<Option<Canvas>>,
}

impl Taking {
    pub fn new(entry: Entry, manner: Manner, sequel: Option<String>) -> Self {
        Self {
            entry,
            manner,
            sequel,
            at: 0,
            tally: Tally::default(),
            is_open: false,
            remark: None,
            hints_given: 0,
            last_line: Vec::new(),
            banner_room: Cell::default(),
        }
    }

    pub fn steps(&self) -> usize {
        self.entry.lesson.steps.len()
    }

    pub fn is_finished(&self) -> bool {
        self.at == self.steps()
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// A question or a challenge waits for its answer.
    pub fn is_testing(&self) -> bool {
        self.open_step().is_some_and(|step| step.exercise.is_none())
    }

    fn step(&self) -> Option<&Step> {
        self.entry.lesson.steps.get(self.at)
    }

    fn open_step(&self) -> Option<&Step> {
        self.step().filter(|_| self.is_open)
    }

    /// Goes to a step, with the lab as the lesson would have left it.
    pub fn jump(&mut self, at: usize, shell: &mut Shell, out: &mut dyn Output) {
        self.at = at;
        self.rebuild(shell, out);
        self.enter(shell, out);
    }

    /// Goes to the next step, with the lab as the learner has left it if that will do.
    pub fn advance(&mut self, shell: &mut Shell, out: &mut dyn Output) {
        self.at += 1;
        if !self.is_finished() && !Stage::new(shell, &self.entry.lesson).would_go_well(self.at) {
            out.push(Block::note(shell.lang().lab_put_back()));
            self.rebuild(shell, out);
        }
        self.enter(shell, out);
    }

    fn rebuild(&self, shell: &mut Shell, out: &mut dyn Output) {
        self.on_stage(shell, out, |stage, _| stage.arrive_at(self.at, self.entry.lesson.seed()));
    }

    fn enter(&mut self, shell: &mut Shell, out: &mut dyn Output) {
        self.is_open = self.step().is_some_and(|step| step.is_question() || step.task().is_some());
        (self.remark, self.hints_given, self.last_line) = (None, 0, Vec::new());
        self.announce(shell, out);
        if !self.is_finished() {
            self.on_stage(shell, out, |stage, out| stage.open(self.at, out));
        }
        self.prompt(shell, out);
    }

    /// An outside lesson may never have been checked, so the learner is told where it is wrong.
    fn on_stage(
        &self,
        shell: &mut Shell,
        out: &mut dyn Output,
        act: impl FnOnce(&mut Stage, &mut dyn Output),
    ) {
        let mut stage = Stage::new(shell, &self.entry.lesson);
        act(&mut stage, out);
        if let Some(mishap) = stage.mishaps.into_iter().next() {
            out.push(Block::refusal(&self.entry.source.fault_at(&mishap.place, mishap.cause).to_string()));
        }
    }

    /// Answers the open step on the learner's behalf.
    pub fn reveal(&mut self, shell: &mut Shell, out: &mut dyn Output) {
        self.make_solvable(shell, out);
        self.on_stage(shell, out, |stage, out| stage.reveal(self.at, out));
        self.succeed(shell, out);
    }

    /// Reveals the open step and leaves it, with its explanation in the transcript.
    pub fn skip(&mut self, shell: &mut Shell, out: &mut dyn Output) {
        self.tally.skipped += 1;
        self.reveal(shell, out);
        if shell.surface() == Surface::Pane {
            self.remark.iter().for_each(|remark| out.push(Block::note(&prose::plain(&remark.text))));
        }
        self.advance(shell, out);
    }

    fn make_solvable(&mut self, shell: &mut Shell, out: &mut dyn Output) {
        if !Stage::new(shell, &self.entry.lesson).would_end_well(self.at) {
            out.push(Block::note(shell.lang().lab_put_back()));
            self.rebuild(shell, out);
            self.on_stage(shell, out, |stage, _| stage.open(self.at, &mut Unseen));
        }
    }

    pub fn hint(&mut self, shell: &mut Shell, out: &mut dyn Output) -> Outcome {
        let lang = shell.lang();
        let step = self.open_step().ok_or_else(|| Stop::Refused(lang.nothing_to_solve().into()))?;
        let text = match step.task().map(|task| task.hints.get(self.hints_given)) {
            Some(Some(hint)) => hint.in_lang(lang),
            Some(None) => lang.no_more_hints(),
            None => lang.just_guess(),
        };
        self.say(Tone::Help, text.to_owned(), shell, out);
        self.hints_given += 1;
        self.tally.hints += 1;
        Ok(())
    }

    /// Tells the solution, and leaves the typing to the learner.
    pub fn solution(&mut self, shell: &mut Shell, out: &mut dyn Output) -> Outcome {
        let lang = shell.lang();
        let step = self.open_step().ok_or_else(|| Stop::Refused(lang.nothing_to_solve().into()))?;
        let lines: Vec<String> = match step.task() {
            Some(task) => task.solution.iter().map(|line| format!("`{line}`")).collect(),
            None => right_choice(step).map(|at| format!("`{}`", banner::letter(at))).into_iter().collect(),
        };
        self.make_solvable(shell, out);
        self.tally.solutions += 1;
        self.say(Tone::Help, lang.solution_is(lines.join("\n")), shell, out);
        Ok(())
    }

    /// Takes a line that is no command of the course: the answer to a question, or one for the lab.
    pub fn submit(&mut self, line: &[u8], shell: &mut Shell, out: &mut dyn Output) -> Outcome {
        let lang = shell.lang();
        if let Some(answer) = self.step().and_then(|step| answer::to(&step.choices, line)) {
            self.answer(answer, shell, out);
            return Ok(());
        }
        let (attempt, outcome) = Attempt::make_typed(shell, line, out);
        self.last_line = line.to_vec();
        // What the step itself types may be a mistake made on purpose.
        if self.step().is_some_and(|step| step.lines().any(|own| attempt.is_line(own))) {
            shell.hush_coach();
        }
        let Some(task) = self.open_step().and_then(Step::task) else { return outcome };
        if outcome.is_ok() && attempt.reaches(&task.goal, shell) {
            shell.hush_coach();
            if super::stage::is_for_redis(&String::from_utf8_lossy(line)) {
                self.on_stage(shell, out, |stage, out| stage.look_at_result(self.at, out));
            }
            self.succeed(shell, out);
        } else if let Some(at) = mistake_in(task, &attempt, shell) {
            shell.hush_coach();
            self.correct(task.mistakes[at].say.in_lang(lang).to_owned(), shell, out);
        } else {
            self.remark.take_if(|remark| remark.tone == Tone::Wrong);
        }
        outcome
    }

    fn answer(&mut self, answer: Answer, shell: &mut Shell, out: &mut dyn Output) {
        let (Some(step), lang) = (self.step(), shell.lang()) else { return };
        let Answer::Choice(at) = answer else {
            let text = lang.answer_by_letter(banner::letter(step.choices.len() - 1));
            return self.say(Tone::Help, text, shell, out);
        };
        let (is_right, text) = (step.choices[at].right, step.choices[at].say.in_lang(lang).to_owned());
        match (self.is_open, is_right) {
            (true, true) => self.reveal(shell, out),
            (true, false) => self.correct(text, shell, out),
            // Who guessed right may still wonder what was wrong with the others.
            (false, _) => self.say(if is_right { Tone::Right } else { Tone::Wrong }, text, shell, out),
        }
    }

    /// Lets time pass. The clock, or an outside client, may reach the goal: by changing the data,
    /// or by ending a wait, whose reply then counts as that of the learner's last line.
    pub fn tick(&mut self, shell: &mut Shell, out: &mut dyn Output) {
        let (attempt, _) = Attempt::listen(&self.last_line, out, |out| {
            shell.catch_up(out);
            Ok(())
        });
        let Some(goal) = self.open_step().and_then(Step::task).map(|task| &task.goal) else { return };
        if (goal.is_only_state() || !attempt.replies.is_empty()) && attempt.reaches(goal, shell) {
            self.succeed(shell, out);
        }
    }

    fn succeed(&mut self, shell: &Shell, out: &mut dyn Output) {
        let (Some(step), lang) = (self.step(), shell.lang()) else { return };
        let text = match right_choice(step) {
            Some(at) => format!("**{})** {}", banner::letter(at), step.choices[at].say.in_lang(lang)),
            None => step
                .task()
                .and_then(|task| task.explain.as_ref())
                .map_or(lang.well_done(), |text| text.in_lang(lang))
                .to_owned(),
        };
        self.is_open = false;
        self.say(Tone::Right, text, shell, out);
        self.prompt(shell, out);
    }

    fn correct(&mut self, text: String, shell: &Shell, out: &mut dyn Output) {
        self.tally.mistakes += 1;
        self.say(Tone::Wrong, text, shell, out);
    }

    fn say(&mut self, tone: Tone, text: String, shell: &Shell, out: &mut dyn Output) {
        let remark = self.remark.insert(Remark { tone, text });
        match shell.surface() {
            Surface::Pane => self.announce(shell, out),
            _ => out.push(Block::Drawing(remark.rows(&shell.canvas()))),
        }
    }
}

fn right_choice(step: &Step) -> Option<usize> {
    step.choices.iter().position(|choice| choice.right)
}
