//! Counting work, and stopping work that goes on too long.

use std::cell::Cell;
use std::rc::Rc;

/// How much a command visited. Unlike a stopwatch, this is the same on every run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub elements: u64,
    pub bytes: u64,
}

impl Work {
    /// A model of how long Redis would take: 1 µs a command, 50 ns an element, 1 ns for 4 bytes.
    pub fn modelled_micros(self) -> u64 {
        1 + self.elements / 20 + self.bytes / 4000
    }

    pub fn since(self, earlier: Self) -> Self {
        Self { elements: self.elements - earlier.elements, bytes: self.bytes - earlier.bytes }
    }
}

/// What the host is being asked to allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LongWork {
    Command,
    /// A script that has written cannot be killed without leaving half of its work behind.
    Script {
        has_written: bool,
        is_function: bool,
    },
}

/// The host's answer to "should this stop?". The engine has no clock or keyboard to ask itself.
pub type Interrupt = Rc<dyn Fn(LongWork) -> bool>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interrupted;

const ELEMENTS_BETWEEN_POLLS: u64 = 1 << 14;

/// Counts through a shared reference, since reading is work too.
#[derive(Default)]
pub struct Meter {
    elements: Cell<u64>,
    bytes: Cell<u64>,
    next_poll: Cell<u64>,
    pub interrupt: Option<Interrupt>,
}

impl Meter {
    #[inline]
    pub fn elements(&self, count: usize) {
        self.elements.set(self.elements.get() + count as u64);
    }

    #[inline]
    pub fn bytes(&self, count: usize) {
        self.bytes.set(self.bytes.get() + count as u64);
    }

    /// Counts elements, and now and then asks the host whether to stop. Call it only where
    /// stopping leaves nothing half done.
    #[inline]
    pub fn poll(&self, elements: usize) -> Result<(), Interrupted> {
        self.elements(elements);
        if self.elements.get() < self.next_poll.get() { Ok(()) } else { self.ask_host(LongWork::Command) }
    }

    pub fn ask_host(&self, work: LongWork) -> Result<(), Interrupted> {
        self.postpone_poll();
        if self.interrupt.as_ref().is_some_and(|should_stop| should_stop(work)) {
            Err(Interrupted)
        } else {
            Ok(())
        }
    }

    /// Called as each command starts, so that a short command is never asked to stop.
    #[inline]
    pub fn postpone_poll(&self) {
        self.next_poll.set(self.elements.get() + ELEMENTS_BETWEEN_POLLS);
    }

    #[inline]
    pub fn total(&self) -> Work {
        Work { elements: self.elements.get(), bytes: self.bytes.get() }
    }
}
