//! How other threads get the attention of the one that runs the engine.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::Thread;

/// Ends a [`super::Backend::wait`], or the next one if none is under way.
#[derive(Clone)]
pub struct Doorbell {
    sleeper: Thread,
    /// With a port open, the thread sleeps on its sockets instead.
    sockets: Option<Arc<mio::Waker>>,
    /// A look at the sockets uses up their waker's signal, so the ring is also noted here.
    has_rung: Arc<AtomicBool>,
}

impl Doorbell {
    /// For the thread that calls this.
    pub(super) fn new(sockets: Option<Arc<mio::Waker>>) -> Self {
        Self { sleeper: std::thread::current(), sockets, has_rung: Arc::default() }
    }

    pub fn ring(&self) {
        self.has_rung.store(true, Ordering::SeqCst);
        match &self.sockets {
            Some(waker) => drop(waker.wake()),
            None => self.sleeper.unpark(),
        }
    }

    /// Whether it has rung since the last call.
    pub(super) fn answer(&self) -> bool {
        self.has_rung.swap(false, Ordering::SeqCst)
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
