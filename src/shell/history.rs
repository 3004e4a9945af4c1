//! What `:undo` and `:redo` step through.
//!
//! Before each line the lab is copied, which is cheap because copies share their memory. A line
//! that rewrites a large value does leave a large copy behind. When those add up, the oldest are
//! dropped in favour of their lines: the engine is deterministic, so running them again from an
//! earlier copy gives the same lab.

use std::collections::VecDeque;
use std::rc::Rc;

use super::{Memory, Shell, Unseen};
use crate::base::{Bytes, UnixMillis};
use crate::host::{Backend, Moment, Revision};
use crate::limits::{UNDO_BYTES, UNDO_STEPS};

/// The lab just before a line was typed.
#[derive(Clone)]
struct Step {
    /// Empty in the last step, which stands for the present while some are undone.
    line: Bytes,
    at: UnixMillis,
    /// `None` if it must be worked out from the step before.
    moment: Option<Rc<Moment>>,
    /// Nothing but the line before it, and time, led here.
    is_repeatable: bool,
    /// What the moment holds that the next one does not.
    bytes: usize,
}

#[derive(Clone)]
pub struct History {
    steps: VecDeque<Step>,
    /// How many of the steps are done, and not undone.
    done: usize,
    /// How the last line left the lab, if running that line again would do the same.
    repeatable_end: Option<Revision>,
    /// The line that is running moved through the history, so it is not a step itself.
    has_travelled: bool,
    most_bytes: usize,
    /// Turn it off for lines that will never be undone.
    pub is_on: bool,
}

impl Default for History {
    fn default() -> Self {
        Self::within(UNDO_BYTES)
    }
}

impl History {
    pub fn within(most_bytes: usize) -> Self {
        let steps = VecDeque::new();
        Self { steps, done: 0, repeatable_end: None, has_travelled: false, most_bytes, is_on: true }
    }

    pub fn undoable(&self) -> usize {
        self.done
    }

    /// The lines that are done and not undone, the latest first.
    pub fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.steps.range(..self.done).rev().map(|step| &*step.line)
    }

    pub fn redoable(&self) -> usize {
        self.steps.len().saturating_sub(self.done + 1)
    }

    /// An upper estimate of the memory that it keeps from being freed.
    pub fn bytes(&self) -> usize {
        self.steps.iter().map(|step| step.bytes + step.line.len()).sum()
    }

    fn push(&mut self, line: &[u8], moment: Moment, revision: Revision) {
        let is_repeatable = self.repeatable_end.take() == Some(revision);
        let (line, at) = (line.into(), moment.now());
        self.steps.push_back(Step { line, at, moment: Some(Rc::new(moment)), is_repeatable, bytes: 0 });
        self.weigh_before(self.steps.len() - 1);
    }

    /// Works out what the last moment before `place` holds apart from the first one from there on.
    fn weigh_before(&mut self, place: usize) {
        let later = self.steps.range(place..).find_map(|step| step.moment.clone());
        let earlier = self.steps.range_mut(..place).rfind(|step| step.moment.is_some());
        if let (Some(Step { moment: Some(moment), bytes, .. }), Some(later)) = (earlier, later) {
            *bytes = moment.bytes_apart_from(&later);
        }
    }

    /// The last step is always kept, whatever its size.
    fn trim(&mut self) {
        while self.steps.len() > 1 {
            let is_too_large = self.bytes() > self.most_bytes;
            let is_spare = |step: &Step| step.is_repeatable && step.moment.is_some();
            let spare = || (1..self.steps.len() - 1).find(|place| is_spare(&self.steps[*place]));
            // The steps that are worked out from the oldest one go with it.
            let oldest = || 1 + self.steps.range(1..).take_while(|step| step.moment.is_none()).count();
            if let Some(place) = is_too_large.then(spare).flatten() {
                (self.steps[place].moment, self.steps[place].bytes) = (None, 0);
                self.weigh_before(place);
            } else if is_too_large || self.steps.len() - oldest() >= UNDO_STEPS {
                self.steps.drain(..oldest());
            } else {
                break;
            }
        }
    }
}

impl Shell {
    /// Keeps no more of the lines to come than this. A lesson draws and looks back unasked.
    pub fn remember(&mut self, memory: Memory) {
        let memory = if self.is_sandboxed { Memory::History } else { memory };
        self.backend.set_tracing(memory >= Memory::Events);
        if memory < Memory::History {
            self.history = History::default();
        }
        self.history.is_on = memory == Memory::History;
    }

    /// Does a line's work, and keeps it as a step if it changed the lab. `work` says whether the
    /// same line would always do the same.
    pub(super) fn as_step<T>(&mut self, line: &[u8], work: impl FnOnce(&mut Self) -> (T, bool)) -> T {
        let (before, revision) = (self.backend.moment(), self.backend.revision());
        let (result, is_repeatable) = work(self);
        let (history, backend) = (&mut self.history, &self.backend);
        let is_changed = backend.revision() != revision || backend.now() != before.now();
        if !std::mem::take(&mut history.has_travelled) && is_changed {
            history.steps.truncate(history.done);
            history.push(line.trim_ascii(), before, revision);
            history.trim();
            history.done = history.steps.len();
            let is_alone = backend.address().is_none() && !backend.interrupt().is_raised();
            history.repeatable_end = (is_repeatable && is_alone).then(|| backend.revision());
        }
        result
    }

    /// Takes back that many steps, from 1 to [`History::undoable`]. Returns the earliest line.
    pub(super) fn undo(&mut self, steps: usize) -> Option<Bytes> {
        if self.history.done == self.history.steps.len() {
            self.history.push(b"", self.backend.moment(), self.backend.revision());
        }
        self.travel(self.history.done - steps)?;
        Some(self.history.steps[self.history.done].line.clone())
    }

    /// Does that many again, from 1 to [`History::redoable`]. Returns the latest line.
    pub(super) fn redo(&mut self, steps: usize) -> Option<Bytes> {
        self.travel(self.history.done + steps)?;
        Some(self.history.steps[self.history.done - 1].line.clone())
    }

    /// `None`, with nothing changed, after Ctrl-C.
    fn travel(&mut self, place: usize) -> Option<()> {
        let lab = self.lab_at(place)?;
        self.backend.travel_to(lab);
        (self.history.done, self.history.repeatable_end, self.history.has_travelled) = (place, None, true);
        Some(())
    }

    fn lab_at(&self, place: usize) -> Option<Backend> {
        let steps = &self.history.steps;
        let (base, moment) = (0..=place).rev().find_map(|at| Some((at, steps[at].moment.as_ref()?)))?;
        let mut again = Self::new(moment.revive(), self.lang(), false);
        (again.history.is_on, again.is_sandboxed) = (false, true);
        for at in base..place {
            again.run_line(&steps[at].line, &mut Unseen).ok()?;
            again.backend.advance_to(steps[at + 1].at);
            again.deliver(&mut Unseen);
        }
        (!self.interrupt().is_raised()).then_some(again.backend)
    }
}
