//! How other threads get the attention of the one that runs the engine.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::Thread;

/// Ends a [`super::Backend::wait`], or the next one if none is under way.
#[derive(Clone)]
pub struct Doorbell {
    pub(super) sleeper: Thread,
}

impl Doorbell {
    pub fn ring(&self) {
        self.sleeper.unpark();
    }
}

/// Ctrl-C: asks long work to stop.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn clear(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// The flag itself, for a signal handler to set.
    pub fn flag(&self) -> Arc<AtomicBool> {
        self.0.clone()
    }
}
