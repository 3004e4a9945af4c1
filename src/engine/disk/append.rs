//! Appending to the AOF: into the process's buffer, then to the OS cache, then to the disk.
//!
//! In every mode the buffer is written before any reply leaves. `appendfsync` decides only when the
//! last step comes.

use std::io;

use super::{File, Notice};
use crate::base::{Bytes, UnixMillis};
use crate::engine::config::Fsync;
use crate::engine::{Engine, Error, State};
use crate::format::aof;
use crate::format::manifest::Manifest;

/// Linux writes a dirty page out by itself once it is about this old.
const OS_WRITEBACK_MILLIS: i64 = 30_000;
/// A buffer that has grown past this is given back.
const KEPT_BUFFER_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AofStatus {
    #[default]
    Off,
    /// Turned on, but of no use until its first rewrite has given it a base.
    Waiting,
    On,
}

#[derive(Clone, Default)]
pub struct Aof {
    pub status: AofStatus,
    /// As it is on the disk.
    pub manifest: Manifest,
    /// The path of the increment that is being appended to.
    pub current: Option<String>,
    pub buffer: Vec<u8>,
    /// Where the running step's commands begin in the buffer, and how many there are.
    step: (usize, usize),
    /// The database and the second that the file last named.
    db: Option<usize>,
    stamp: i64,
    /// The numbers of the last write to reach the OS cache, and the disk.
    pub written: i64,
    pub synced: i64,
    cached_since: Option<UnixMillis>,
    last_fsync: UnixMillis,
    /// The bytes of all its parts: now, after the last rewrite, and just before that one.
    pub size: usize,
    pub base_size: usize,
    pub size_before_rewrite: Option<usize>,
    pub error: Option<String>,
    has_just_failed: bool,
}

impl Aof {
    /// Appends to that file from now on. All that came before is on the disk.
    pub(super) fn open(&mut self, path: String, writes: i64, now: UnixMillis) {
        (self.current, self.db, self.stamp) = (Some(path), None, 0);
        (self.written, self.synced, self.cached_since, self.last_fsync) = (writes, writes, None, now);
    }

    pub(super) fn close(&mut self, status: AofStatus) {
        *self = Self { status, manifest: std::mem::take(&mut self.manifest), ..Self::default() };
    }

    /// Ends one atomic step. If it made several writes, MULTI and EXEC keep them together.
    #[inline]
    pub(in crate::engine) fn seal(&mut self) {
        if let (start, 2..) = std::mem::take(&mut self.step) {
            self.buffer.splice(start..start, *b"*1\r\n$5\r\nMULTI\r\n");
            aof::write_command(&["EXEC"], &mut self.buffer);
        }
    }
}

pub(super) fn failure(cause: &str) -> Error {
    Error::new(format!("MISCONF Errors writing to the AOF file: {cause}"))
}

impl State {
    /// Whether `no-appendfsync-on-rewrite` is holding fsync back.
    pub fn is_fsync_suspended(&self) -> bool {
        self.config.disk.skips_fsync_on_rewrite && self.disk.job.is_some()
    }

    /// When what is in the OS cache will be on the disk.
    pub fn next_fsync(&self) -> Option<UnixMillis> {
        let aof = &self.disk.aof;
        let since = aof.cached_since?;
        Some(match self.config.disk.fsync {
            _ if self.is_fsync_suspended() => since + OS_WRITEBACK_MILLIS,
            Fsync::No => since + OS_WRITEBACK_MILLIS,
            // After a quiet second it starts at once, but on another thread, after the reply.
            Fsync::EverySec => (aof.last_fsync + 1000).max(since + 1),
            Fsync::Always => since,
        })
    }
}

impl Engine {
    /// Takes a write that has just been counted.
    pub(in crate::engine) fn log_to_disk(&mut self, db: usize, args: &[Bytes]) {
        let State { disk, config, now, .. } = &mut *self.state;
        if self.trace.is_listening() {
            disk.history.remember(db, args);
        }
        let aof = &mut disk.aof;
        if aof.current.is_none() {
            return;
        }
        if aof.step.1 == 0 {
            if config.disk.writes_timestamps && aof.stamp < *now / 1000 {
                aof.stamp = *now / 1000;
                aof.buffer.extend(format!("#TS:{}\r\n", aof.stamp).bytes());
            }
            aof.step.0 = aof.buffer.len();
        }
        if aof.db.replace(db) != Some(db) {
            aof::write_command(&["SELECT".into(), Bytes::decimal(db)], &mut aof.buffer);
        }
        aof::write_command(args, &mut aof.buffer);
        aof.step.1 += 1;
    }

    /// While this is set, commands only fill the buffer. The host must then call
    /// [`Self::write_aof`] before it sends their replies.
    pub fn batch_writes(&mut self, batches: bool) {
        self.batches_writes = batches;
    }

    /// Hands the buffer to the OS. It fails only if replies that promise the disk must be withheld.
    #[inline]
    pub fn write_aof(&mut self) -> Result<(), Error> {
        if self.state.disk.aof.buffer.is_empty() {
            return Ok(());
        }
        if self.state.disk.aof.error.is_none() {
            _ = self.write_buffer();
        }
        let aof = &mut self.state.disk.aof;
        let is_news =
            std::mem::take(&mut aof.has_just_failed) && self.state.config.disk.fsync == Fsync::Always;
        aof.error.as_deref().filter(|_| is_news).map_or(Ok(()), |cause| Err(failure(cause)))
    }

    /// If the real disk refuses, the buffer is kept for another try.
    pub(super) fn write_buffer(&mut self) -> io::Result<()> {
        let syncs = self.state.config.disk.fsync == Fsync::Always && !self.state.is_fsync_suspended();
        let (now, disk) = (self.state.now, &mut self.state.disk);
        disk.aof.seal();
        let Some(before) = disk.current_increment().filter(|_| !disk.aof.buffer.is_empty()).cloned() else {
            return Ok(());
        };
        let mut grown = before.clone();
        grown.append(&disk.aof.buffer);
        if syncs {
            grown.sync();
        }
        disk.put_current_increment(grown);
        let stored = self.store();
        let disk = &mut self.state.disk;
        if let Err(error) = &stored {
            disk.put_current_increment(before);
            disk.retry_at = now + 1000;
            if disk.aof.error.replace(error.to_string()).is_none() {
                disk.aof.has_just_failed = true;
                self.give_notice(Notice::Failed(None, error.to_string()));
            }
            return stored;
        }
        let aof = &mut disk.aof;
        (aof.size, aof.written, aof.error) = (aof.size + aof.buffer.len(), disk.history.count, None);
        aof.buffer.clear();
        aof.buffer.shrink_to(KEPT_BUFFER_BYTES);
        aof.cached_since = aof.cached_since.or(Some(now)).filter(|_| !syncs);
        if syncs {
            (aof.synced, aof.last_fsync) = (aof.written, now);
        }
        Ok(())
    }

    pub(super) fn fsync(&mut self) {
        let disk = &mut self.state.disk;
        disk.current_increment_mut().into_iter().for_each(File::sync);
        (disk.aof.synced, disk.aof.cached_since, disk.aof.last_fsync) =
            (disk.aof.written, None, self.state.now);
        self.store_or_tell();
    }

    /// Puts all that has been logged on the disk.
    pub(super) fn flush_aof(&mut self) -> io::Result<()> {
        self.write_buffer()?;
        if self.state.disk.aof.cached_since.is_some() {
            self.fsync();
        }
        Ok(())
    }
}

impl super::Disk {
    pub fn current_increment(&self) -> Option<&File> {
        self.files.get(self.aof.current.as_ref()?)
    }

    fn current_increment_mut(&mut self) -> Option<&mut File> {
        self.files.get_mut(self.aof.current.as_ref()?)
    }

    fn put_current_increment(&mut self, file: File) {
        if let Some(current) = self.current_increment_mut() {
            *current = file;
        }
    }
}
