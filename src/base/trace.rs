//! A list of events that costs nothing while nobody listens.

use crate::limits;

/// Keeps the first and the latest events, so that a flood shows how it began and how it ended.
#[derive(Debug)]
pub struct Trace<E> {
    listening: bool,
    events: Vec<E>,
}

impl<E> Default for Trace<E> {
    fn default() -> Self {
        Self { listening: false, events: Vec::new() }
    }
}

impl<E> Trace<E> {
    pub fn listen(&mut self, listening: bool) {
        self.listening = listening;
    }

    #[inline]
    pub fn is_listening(&self) -> bool {
        self.listening
    }

    /// The event is built only if somebody listens.
    #[inline]
    pub fn note(&mut self, event: impl FnOnce() -> E) {
        if self.listening {
            self.build_and_push(event);
        }
    }

    /// Kept apart, so that the code which builds events does not weigh on the commands around it.
    #[cold]
    #[inline(never)]
    fn build_and_push(&mut self, event: impl FnOnce() -> E) {
        self.push(event());
    }

    fn push(&mut self, event: E) {
        if self.events.len() == limits::TRACED_EVENTS {
            let quarter = limits::TRACED_EVENTS / 4;
            self.events.drain(quarter..3 * quarter);
        }
        self.events.push(event);
    }

    pub fn take(&mut self) -> Vec<E> {
        std::mem::take(&mut self.events)
    }
}
