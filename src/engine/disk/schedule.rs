//! What happens to the disk by itself: fsyncs, save points, automatic rewrites, and jobs ending.

use std::io;

use super::{AofStatus, Task};
use crate::base::UnixMillis;
use crate::engine::config::SavePoint;
use crate::engine::deferred::Deferred;
use crate::engine::{Engine, State};

/// How often a job is asked whether it is done, once the lab's clock says that it should be.
const POLL_MILLIS: i64 = 10;

impl State {
    /// When the last snapshot will be old enough for this point. Redis counts whole seconds, and
    /// wants more of them than the point names.
    pub fn ripens_at(&self, point: SavePoint) -> UnixMillis {
        (self.disk.last_save / 1000 + 1).saturating_add(point.seconds).saturating_mul(1000)
    }

    /// Redis would also save for a point of 0 changes when nothing has changed. The lab does not.
    pub fn has_changes_for(&self, point: SavePoint) -> bool {
        self.changes_since_save() >= point.changes.max(1) as u64
    }

    /// The size past which the AOF is rewritten by itself.
    pub fn rewrite_threshold(&self) -> Option<usize> {
        let (config, base) = (&self.config.disk, self.disk.aof.base_size.max(1));
        let grown = base.saturating_mul(100 + config.rewrite_percentage as usize).div_ceil(100);
        (config.rewrite_percentage > 0).then_some(grown.max(config.rewrite_min_bytes.saturating_add(1)))
    }

    /// The job that will start next if nothing else changes, when it may, and whether it was asked for.
    fn next_job(&self) -> Option<(Task, UnixMillis, bool)> {
        let (disk, aof) = (&self.disk, &self.disk.aof);
        if disk.rewrites.is_scheduled || aof.status == AofStatus::Waiting {
            return Some((Task::Rewrite, disk.retry_at, true));
        }
        if disk.saves.is_scheduled {
            return Some((Task::Save, disk.retry_at, true));
        }
        if aof.status == AofStatus::On && self.rewrite_threshold().is_some_and(|size| aof.size >= size) {
            return Some((Task::Rewrite, disk.retry_at, false));
        }
        let points = self.config.disk.save_points.0.iter().filter(|point| self.has_changes_for(**point));
        let due = points.map(|point| self.ripens_at(*point)).min()?;
        Some((Task::Save, due.max(disk.retry_at), false))
    }
}

impl Engine {
    /// While this is set, the clock never waits for a job's thread: the job just ends later.
    pub fn set_hurried(&mut self, is_hurried: bool) {
        self.is_hurried = is_hurried;
    }

    pub(in crate::engine) fn next_disk_event(&self) -> Option<UnixMillis> {
        let (state, disk) = (&self.state, &self.state.disk);
        let job =
            match &disk.job {
                Some(job) => Some(job.due),
                // What nobody asked for is noticed only by a tick.
                None => state.next_job().map(|(_, at, is_asked_for)| {
                    if is_asked_for { at } else { at.max(self.first_tick_after(state.now)) }
                }),
            };
        let retry = disk.aof.error.as_ref().map(|_| disk.retry_at);
        [job, retry, state.next_fsync()].into_iter().flatten().min()
    }

    pub(in crate::engine) fn next_disk_wake(&self) -> Option<UnixMillis> {
        self.next_disk_event().map(|at| if at > self.state.now { at } else { self.state.now + POLL_MILLIS })
    }

    /// Does all that is due. False if something is held up by the real disk.
    pub(in crate::engine) fn tend_disk(&mut self) -> bool {
        let now = self.state.now;
        loop {
            let disk = &self.state.disk;
            if disk.aof.error.is_some() && disk.retry_at <= now && self.write_buffer().is_err() {
                return false;
            }
            if self.state.next_fsync().is_some_and(|at| at <= now) {
                self.fsync();
            }
            let waits = !self.is_hurried && self.process.is_none();
            let done = match (&self.state.disk.job, self.state.next_job()) {
                (Some(job), _) if job.due > now => return true,
                (Some(_), _) if waits || self.storage.as_ref().is_none_or(|storage| storage.is_ready()) => {
                    self.finish_job()
                }
                (Some(_), _) => return false,
                (None, Some((task, at, _))) if at <= now => self.start_job(task),
                (None, _) => return true,
            };
            if done.is_err() {
                return false;
            }
        }
    }

    /// After a full sync the log describes data that is gone, so it begins again with a rewrite.
    pub(in crate::engine) fn restart_aof(&mut self) {
        if self.state.disk.aof.status != AofStatus::Off {
            self.abandon_job();
            _ = self.flush_aof();
            self.state.disk.aof.close(AofStatus::Waiting);
            self.tend_disk();
        }
    }

    /// Brings the AOF in line with the settings, after CONFIG SET. Inside a transaction no job can start.
    pub(in crate::engine) fn apply_disk_settings(&mut self, may_start: bool) -> io::Result<()> {
        let (is_wanted, is_on) =
            (self.state.config.disk.appendonly, self.state.disk.aof.status != AofStatus::Off);
        if is_wanted != is_on && self.state.disk.is_running(Task::Rewrite) {
            self.abandon_job();
        }
        if is_wanted && !is_on {
            (self.state.disk.aof.status, self.state.disk.retry_at) = (AofStatus::Waiting, 0);
            if may_start && self.state.disk.job.is_none() {
                self.start_job(Task::Rewrite).inspect_err(|_| self.state.disk.aof.close(AofStatus::Off))?;
            }
        } else if is_on && !is_wanted {
            // A failure has been reported, and turning the AOF off is the way out of it.
            _ = self.flush_aof();
            self.state.disk.aof.close(AofStatus::Off);
            self.state.disk.rewrites.is_scheduled = false;
        }
        if is_on {
            self.store_or_tell();
        }
        if is_wanted {
            self.defer(Deferred::TendDisk);
        }
        Ok(())
    }
}
