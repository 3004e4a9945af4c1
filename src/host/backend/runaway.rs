//! Stopping a script that goes on too long. While it runs, nothing else in the lab can.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::Backend;
use crate::base::LongWork;
use crate::limits;

/// A shorter script goes unmentioned.
const NOTICED_AFTER: Duration = Duration::from_millis(300);

#[derive(Default)]
pub(super) struct Stopwatch {
    /// When the running script was first seen to take long.
    began: Cell<Option<Instant>>,
    /// It is the outside clients' turn.
    pub is_for_outsiders: Cell<bool>,
    warning: RefCell<Option<Box<dyn FnOnce()>>>,
}

impl Stopwatch {
    #[inline]
    pub fn reset(&self) {
        self.began.set(None);
    }

    fn is_overdue(&self) -> bool {
        let began = self.began.get().unwrap_or_else(Instant::now);
        self.began.set(Some(began));
        let elapsed = began.elapsed();
        if elapsed >= NOTICED_AFTER
            && let Some(warn) = self.warning.take()
        {
            warn();
        }
        elapsed >= if self.is_for_outsiders.get() { limits::OUTSIDE_SCRIPT_TIME } else { limits::SCRIPT_TIME }
    }
}

impl Backend {
    pub(super) fn hook_interrupt(&mut self) {
        let (interrupt, stopwatch) = (self.interrupt.clone(), self.stopwatch.clone());
        let is_killed = self.server.as_ref().map(|server| server.interrupt());
        let must_stop = Rc::new(move |work| {
            interrupt.is_raised()
                || (matches!(work, LongWork::Script { .. }) && stopwatch.is_overdue())
                || is_killed.as_ref().is_some_and(|is_killed| is_killed(work))
        });
        // Outside clients are served by the first node, wherever the learner is.
        self.first_engine().set_interrupt(Some(must_stop.clone()));
        self.engine.set_interrupt(Some(must_stop));
    }

    /// Has `warn` called if a script holds the lab for long, until the returned function is. That
    /// one says whether it came to a warning.
    pub fn warn_of_runaway(&self, warn: impl FnOnce() + 'static) -> impl FnOnce() -> bool + 'static {
        let stopwatch = self.stopwatch.clone();
        stopwatch.warning.replace(Some(Box::new(warn)));
        move || stopwatch.warning.take().is_none()
    }
}
