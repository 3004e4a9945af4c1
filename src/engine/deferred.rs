//! What must wait until the running command, transaction or script is over.

use super::{ClientId, Engine};
use crate::base::UnixMillis;
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Deferred {
    Close(ClientId),
    Pause { until: UnixMillis, reads_too: bool },
    Unpause,
    Sleep { millis: i64 },
    Broadcast,
    TrimTracking,
    TendDisk,
    Restart { saved: bool },
}

impl Engine {
    pub(super) fn defer(&mut self, work: Deferred) {
        if self.deferred.last() != Some(&work) || matches!(work, Deferred::Sleep { .. }) {
            self.deferred.push(work);
        }
    }

    #[cold]
    pub(super) fn do_deferred(&mut self) {
        for work in std::mem::take(&mut self.deferred) {
            let pause = &mut self.state.pause;
            match work {
                Deferred::Close(client) => self.close(client),
                Deferred::Pause { until, reads_too } => {
                    pause.writes_until = pause.writes_until.max(until);
                    pause.reads_until = pause.reads_until.max(if reads_too { until } else { 0 });
                }
                Deferred::Unpause => {
                    (pause.writes_until, pause.reads_until) = (0, 0);
                    self.resume();
                }
                // A sleeping server runs no ticks. It finds the timeouts passed when it wakes.
                Deferred::Sleep { millis } => {
                    self.state.now = self.state.now.saturating_add(millis).min(limits::LAST_INSTANT);
                    self.advance_to(self.state.now);
                }
                Deferred::Broadcast => self.broadcast(),
                Deferred::TrimTracking => self.trim_tracking(),
                Deferred::TendDisk => _ = self.tend_disk(),
                Deferred::Restart { saved } => self.restart_after_shutdown(saved),
            }
        }
    }
}
