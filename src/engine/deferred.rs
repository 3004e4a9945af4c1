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
    MakeRoom,
    TendDisk,
    Restart { saved: bool },
}

impl Engine {
    pub(super) fn defer(&mut self, work: Deferred) {
        if self.deferred.last() != Some(&work) || matches!(work, Deferred::Sleep { .. }) {
            self.deferred.push(work);
        }
    }

    /// Moves the clock by what DEBUG SLEEP has slept, ahead of the other deferred work.
    pub(super) fn wake_up(&mut self) {
        for work in &mut self.deferred {
            if let Deferred::Sleep { millis } = work {
                let now = self.state.now.saturating_add(std::mem::take(millis));
                self.state.now = now.min(limits::LAST_INSTANT);
            }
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
                Deferred::MakeRoom => {
                    _ = self.make_room();
                    self.serve_ready_keys();
                    if !self.batches_writes {
                        // A failure is reported as a notice, and there is no reply to withhold.
                        _ = self.write_aof();
                    }
                    self.do_deferred();
                }
                Deferred::TendDisk => _ = self.tend_disk(),
                Deferred::Restart { saved } => self.restart_after_shutdown(saved),
            }
        }
    }
}
