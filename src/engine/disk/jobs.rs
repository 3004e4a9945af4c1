//! Snapshots and rewrites: writing out all the data as it was at one instant.
//!
//! Redis forks a child, which shares the parent's memory page by page. A [`Job`] shares the engine's
//! in the same way. It ends when the lab's clock says so, which makes every run of a lesson the same.

use std::io;

use super::{AofStatus, Blob, Disk, File, Notice, Task, as_commands};
use crate::base::UnixMillis;
use crate::encoding::pages::Sharing;
use crate::engine::config::Persistence;
use crate::engine::deferred::Deferred;
use crate::engine::rdb::Snapshot;
use crate::engine::{Db, Engine, State};
use crate::format::manifest::{Manifest, Part};
use crate::limits;

/// A job is taken to get through 100 MB of memory a second. One on a few keys is over at once.
const BYTES_PER_MILLI: usize = 100_000;
/// Redis waits this long before a save point tries a failed disk again.
const RETRY_MILLIS: i64 = 5000;

#[derive(Clone)]
pub struct Job {
    pub task: Task,
    pub started: UnixMillis,
    pub due: UnixMillis,
    pub keys: usize,
    /// The data as the child sees it.
    frozen: Vec<Db>,
    output: File,
    changes: u64,
    /// For a rewrite: what the manifest is to say afterwards.
    manifest: Manifest,
}

impl Job {
    /// How many of the child's pages the server has had to copy, in order to change them.
    pub fn sharing(&self, state: &State) -> Sharing {
        self.frozen.iter().zip(&state.dbs).map(|(frozen, live)| frozen.sharing(live)).sum()
    }

    pub fn keys_done(&self, now: UnixMillis) -> usize {
        let share = (now - self.started) as f64 / (self.due - self.started).max(1) as f64;
        (self.keys as f64 * share.min(1.0)) as usize
    }
}

/// What INFO tells of one kind of job.
#[derive(Clone, Copy, Debug, Default)]
pub struct Record {
    pub is_scheduled: bool,
    pub count: u64,
    /// Since the last success.
    pub failures: u64,
    pub last_millis: Option<i64>,
    pub last_copied_bytes: usize,
}

impl Disk {
    pub fn record_of(&mut self, task: Task) -> &mut Record {
        if task == Task::Save { &mut self.saves } else { &mut self.rewrites }
    }

    pub fn is_running(&self, task: Task) -> bool {
        self.job.as_ref().is_some_and(|job| job.task == task)
    }

    /// Writes the manifest, and deletes the parts that it no longer names.
    pub(super) fn put_manifest(&mut self, manifest: Manifest, config: &Persistence) -> &mut File {
        for old in self.aof.manifest.parts().filter(|old| manifest.parts().all(|new| new.name != old.name)) {
            self.files.remove(&config.aof_path(&old.name));
        }
        let (mut file, path) = (File::from(manifest.to_bytes()), config.manifest_path());
        file.mark = self.files.get(&path).and_then(|old| old.mark);
        self.aof.manifest = manifest;
        self.files.insert(path.clone(), file);
        self.files.get_mut(&path).expect("it has just been put there")
    }

    /// Makes an empty increment, and appends to it from now on. It is in no manifest yet.
    pub(super) fn open_increment(&mut self, config: &Persistence, now: UnixMillis) -> Part {
        let manifest = &self.aof.manifest;
        let part = manifest.successor(manifest.increments.last(), &config.aof_name, "incr.aof");
        self.files.insert(config.aof_path(&part.name), Vec::new().into());
        self.aof.open(config.aof_path(&part.name), self.history.count, now);
        part
    }

    pub(super) fn measure_aof(&mut self, config: &Persistence) {
        let files = self.aof.manifest.parts().filter_map(|part| self.files.get(&config.aof_path(&part.name)));
        self.aof.size = files.map(File::size).sum();
        self.aof.base_size = self.aof.size;
    }
}

impl State {
    /// The data as a file. Its bytes are made only when they are needed.
    pub(super) fn image(&self, task: Task) -> File {
        let snapshot = Snapshot::of(self);
        let mut file = File::from(match task {
            Task::Save => Blob::lazy(move || snapshot.to_bytes()),
            _ if self.config.disk.uses_rdb_preamble => {
                Blob::lazy(|| snapshot.with_aux("aof-base", "1").to_bytes())
            }
            _ => as_commands::of(self),
        });
        file.mark = Some(self.disk.history.mark(0, self.now));
        file
    }

    pub(super) fn next_base(&self) -> Part {
        let (manifest, config) = (&self.disk.aof.manifest, &self.config.disk);
        let ending = if config.uses_rdb_preamble { "base.rdb" } else { "base.aof" };
        manifest.successor(manifest.base.as_ref(), &config.aof_name, ending)
    }
}

impl Engine {
    /// Takes a snapshot while everyone waits.
    pub(in crate::engine) fn save(&mut self) -> io::Result<()> {
        self.meter.elements(self.state.key_count());
        let saved = self.put_dump(self.state.image(Task::Save), self.state.stats.changes);
        saved.inspect_err(|error| self.give_notice(Notice::Failed(Some(Task::Save), error.to_string())))
    }

    fn put_dump(&mut self, file: File, changes: u64) -> io::Result<()> {
        let (name, now) = (self.state.config.disk.rdb_name.to_string(), self.state.now);
        self.commit(|disk| {
            disk.files.insert(name, file);
            (disk.last_save, disk.saved_changes, disk.saves.failures) = (now, changes, 0);
        })
    }

    /// FLUSHALL ends a background save, and replaces the snapshot with an empty one at once.
    pub(in crate::engine) fn save_after_flush(&mut self) {
        if self.state.disk.is_running(Task::Save) {
            self.abandon_job();
        }
        if self.state.config.disk.saves() && !self.is_replaying {
            _ = self.save();
        }
    }

    /// Has a job started when the running command is over and no other job is in the way.
    pub(in crate::engine) fn schedule_job(&mut self, task: Task) {
        self.state.disk.record_of(task).is_scheduled = true;
        self.state.disk.retry_at = 0;
        self.defer(Deferred::TendDisk);
    }

    /// No job may be running.
    pub(in crate::engine) fn start_job(&mut self, task: Task) -> io::Result<()> {
        let mut manifest = Manifest::default();
        if task == Task::Rewrite {
            manifest.base = Some(self.state.next_base());
            manifest
                .increments
                .extend(self.switch_increment().inspect_err(|error| self.note_failure(task, error))?);
        }
        let (state, keys) = (&self.state, self.state.key_count());
        // A server with a process to itself takes as long as the real work does.
        let work = if self.process.is_some() { 0 } else { state.used_memory() / BYTES_PER_MILLI };
        let delay = keys * state.config.disk.key_save_delay as usize / 1000;
        let (started, due) = (state.now, state.now.saturating_add((work + delay) as i64));
        let (frozen, output, changes) = (state.dbs.clone(), state.image(task), state.stats.changes);
        self.storage.iter_mut().for_each(|storage| storage.prepare(output.head()));
        self.state.disk.job =
            Some(Box::new(Job { task, started, due, keys, frozen, output, changes, manifest }));
        let record = self.state.disk.record_of(task);
        (record.is_scheduled, record.count) = (false, record.count + 1);
        Ok(())
    }

    /// Writes that come during a rewrite go to a new increment, which follows either base equally well.
    fn switch_increment(&mut self) -> io::Result<Option<Part>> {
        let (config, now, mut opened) = (self.state.config.disk.clone(), self.state.now, None);
        if self.state.disk.aof.status == AofStatus::Off {
            return Ok(None);
        }
        self.flush_aof()?;
        if self.state.disk.aof.manifest.increments.len() >= limits::AOF_PARTS - 1 {
            return Err(io::Error::other("the manifest has too many increments"));
        }
        self.commit(|disk| {
            let part = opened.insert(disk.open_increment(&config, now));
            if disk.aof.status == AofStatus::On {
                let mut manifest = disk.aof.manifest.clone();
                manifest.increments.push(part.clone());
                disk.put_manifest(manifest, &config);
            }
        })?;
        Ok(opened)
    }

    /// Puts the job's file in place, waiting for it if need be.
    pub(super) fn finish_job(&mut self) -> io::Result<()> {
        let Some(job) = self.state.disk.job.take() else { return Ok(()) };
        let (millis, copied) = (self.state.now - job.started, job.sharing(&self.state).copied_bytes);
        let Job { task, output, changes, manifest, .. } = *job;
        let record = self.state.disk.record_of(task);
        (record.last_millis, record.last_copied_bytes) = (Some(millis), copied);
        let finished = match task {
            Task::Save => self.put_dump(output, changes),
            Task::Rewrite => self.put_base(output, manifest),
        };
        finished.inspect_err(|error| self.note_failure(task, error))
    }

    fn put_base(&mut self, base: File, manifest: Manifest) -> io::Result<()> {
        let config = self.state.config.disk.clone();
        self.commit(|disk| {
            disk.aof.size_before_rewrite = (disk.aof.status == AofStatus::On).then_some(disk.aof.size);
            let (mark, path) = (base.mark, manifest.base.as_ref().map(|part| config.aof_path(&part.name)));
            disk.files.extend(path.map(|path| (path, base)));
            disk.put_manifest(manifest, &config).mark = mark;
            disk.rewrites.failures = 0;
            if disk.aof.status == AofStatus::Waiting {
                disk.aof.status = AofStatus::On;
            }
            if disk.aof.status == AofStatus::On {
                disk.measure_aof(&config);
            }
        })
    }

    fn note_failure(&mut self, task: Task, error: &io::Error) {
        let disk = &mut self.state.disk;
        let record = disk.record_of(task);
        (record.failures, record.is_scheduled) = (record.failures + 1, false);
        let failures = record.failures;
        // Each failed rewrite leaves one more increment, so Redis tries ever less often, up to hourly.
        let patience = if task == Task::Rewrite { 1 << (failures - 1).min(10) } else { 1 };
        disk.retry_at = self.state.now + RETRY_MILLIS * patience;
        if task == Task::Rewrite {
            disk.drop_unlisted_increment();
        }
        if failures == 1 {
            self.give_notice(Notice::Failed(Some(task), error.to_string()));
        }
    }

    pub(super) fn abandon_job(&mut self) {
        self.storage.iter_mut().for_each(|storage| storage.abandon());
        if self.state.disk.job.take().is_some_and(|job| job.task == Task::Rewrite) {
            self.state.disk.drop_unlisted_increment();
        }
    }
}

impl Disk {
    /// Without the base that it was waiting for, a first increment is of no use.
    pub(super) fn drop_unlisted_increment(&mut self) {
        if self.aof.status == AofStatus::Waiting {
            self.aof.current.iter().for_each(|path| _ = self.files.remove(path));
            self.aof.close(AofStatus::Waiting);
        }
    }
}
