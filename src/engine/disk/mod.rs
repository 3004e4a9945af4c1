//! Persistence: snapshots, the append-only file, and starting again from them.
//!
//! A write can be in three places. In the *process* it is lost when the process is killed. Once
//! `write` has handed it to the *OS cache* it outlives the process, but not the power. Only `fsync`
//! puts it on the *disk*. All three are modelled here, as part of the engine's state, so a snapshot
//! of the engine holds its files too. A host may supply a [`Storage`] that keeps real files the same.
//!
//! `append` writes the AOF; `jobs` makes snapshots and rewrites; `schedule` says when; `restart`
//! stops the server in one way or another; `load` reads the files back.

mod append;
mod as_commands;
mod before_sync;
mod file;
mod history;
mod jobs;
mod load;
mod recovery;
mod restart;
mod schedule;

use std::io;

pub use append::{Aof, AofStatus};
pub use file::{Blob, File, Files};
pub use history::{History, Mark, Write};
pub use jobs::{Job, Record};
pub use recovery::{Cause, Ending, FileRead, Notice, Recovery, Refusal, Task, Torn};
pub use restart::Restart;

use super::command::{Command, Flags};
use super::config::{BACKUP_FOLDER, Fsync};
use super::{Engine, Error, State};
use crate::base::UnixMillis;
use crate::limits;

/// Keeps real files the same as the modelled ones.
pub trait Storage {
    /// Starts to serialise and write out, in the background, what a later `store` will name.
    fn prepare(&mut self, contents: &Blob);

    /// Throws away what was being prepared.
    fn abandon(&mut self);

    /// Whether that `store` would no longer have to wait.
    fn is_ready(&self) -> bool;

    /// Makes the real files equal to these. Under `appendfsync always` it waits for the disk.
    fn store(&mut self, files: &Files, memo: Memo) -> io::Result<()>;
}

/// What the next process must know before it reads the files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Memo {
    pub clock: UnixMillis,
    pub appendonly: bool,
    pub appendfsync: Fsync,
    /// The snapshot that went with the AOF was not `dump.rdb`, which may thus hold other data.
    pub other_snapshot: bool,
}

#[derive(Clone, Default)]
pub struct Disk {
    pub files: Files,
    pub history: History,
    pub aof: Aof,
    /// What Redis would have forked a child for. There is only ever one.
    pub job: Option<Box<Job>>,
    pub saves: Record,
    pub rewrites: Record,
    /// When the last snapshot was finished, or else when the server started.
    pub last_save: UnixMillis,
    /// [`super::Stats::changes`] as of that snapshot.
    saved_changes: u64,
    /// When the data was last known to be a mere copy of a master's.
    pub(super) copied: Option<before_sync::Stamp>,
    /// The keys that the last RDB to be loaded gave, and those in it that had expired.
    pub last_load: (usize, usize),
    /// Nothing that has failed is tried again by itself before this.
    retry_at: UnixMillis,
}

impl Disk {
    pub fn new(now: UnixMillis) -> Self {
        Self { last_save: now, ..Self::default() }
    }

    pub fn backup_path(name: &str) -> String {
        format!("{BACKUP_FOLDER}/{name}.rdb")
    }

    pub fn backups(&self) -> impl Iterator<Item = (&str, &File)> {
        self.files.iter().filter_map(|(path, file)| {
            Some((path.strip_prefix(BACKUP_FOLDER)?.strip_prefix('/')?.strip_suffix(".rdb")?, file))
        })
    }

    #[inline]
    fn is_troubled(&self) -> bool {
        self.saves.failures > 0 || self.aof.error.is_some() || self.aof.size > limits::AOF_BYTES
    }
}

impl State {
    pub fn changes_since_save(&self) -> u64 {
        self.stats.changes.saturating_sub(self.disk.saved_changes)
    }

    pub fn dump_file(&self) -> Option<&File> {
        self.disk.files.get(&*self.config.disk.rdb_name)
    }

    pub fn key_count(&self) -> usize {
        self.dbs.iter().map(super::Db::len).sum()
    }

    /// The numbers of the last write that would outlive a power cut, and a crash.
    pub fn safe_writes(&self) -> (i64, i64) {
        let Disk { aof, history, .. } = &self.disk;
        if aof.status == AofStatus::On {
            return (aof.synced, aof.written);
        }
        let saved =
            self.dump_file().and_then(|file| file.mark).map_or(0, |mark| history.shared_with(mark, 0));
        (saved, saved)
    }

    /// About what the files take that `later` has replaced. Measuring a snapshot would serialise it,
    /// so each counts as much as the data.
    pub(super) fn file_bytes_apart_from(&self, later: &Self) -> usize {
        let is_kept = |path: &String, file: &File| {
            later.disk.files.get(path).is_some_and(|it| it.head().is(file.head()))
        };
        let replaced = self.disk.files.iter().filter(|(path, file)| !is_kept(path, file));
        replaced
            .map(|(_, file)| if file.mark.is_some() { self.used_memory() } else { file.appended_bytes() })
            .sum()
    }

    fn memo(&self) -> Memo {
        let appendonly = self.disk.aof.status == AofStatus::On;
        let other_snapshot = appendonly && self.config.disk.has_other_snapshot();
        Memo { clock: self.now, appendonly, appendfsync: self.config.disk.fsync, other_snapshot }
    }
}

const SNAPSHOTS_FAIL: Error = Error::fixed(
    "MISCONF Redis is configured to save RDB snapshots, but it's currently unable to persist to disk. Commands that may modify the data set are disabled, because this instance is configured to report errors during writes if RDB snapshotting fails (stop-writes-on-bgsave-error option). Please check the Redis logs for details about the RDB error.",
);

impl Engine {
    /// From now on nothing real is written.
    pub fn detach(&mut self) {
        self.storage = None;
    }

    /// Takes a storage, and brings it up to date.
    pub fn attach(&mut self, storage: Box<dyn Storage>) {
        self.storage = Some(storage);
        self.store_or_tell();
    }

    #[inline]
    pub fn has_notices(&self) -> bool {
        !self.notices.is_empty()
    }

    /// What Redis would have written to its log.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    pub(super) fn give_notice(&mut self, notice: Notice) {
        if self.notices.len() < limits::NOTICES {
            self.notices.push(notice);
        }
    }

    /// Refuses a write that could not be kept. As in Redis, PING reports it too.
    #[inline]
    pub(super) fn check_disk(&self, command: &Command) -> Result<(), Error> {
        let (disk, config) = (&self.state.disk, &self.state.config.disk);
        if !disk.is_troubled() || !(command.flags.contains(Flags::WRITE) || command.name == "ping") {
            return Ok(());
        }
        match &disk.aof.error {
            _ if disk.saves.failures > 0 && config.stops_writes_on_error && config.saves() => {
                Err(SNAPSHOTS_FAIL)
            }
            Some(cause) => Err(append::failure(cause)),
            None if disk.aof.size > limits::AOF_BYTES => {
                Err(append::failure("it is past the lab's limit. Run BGREWRITEAOF"))
            }
            None => Ok(()),
        }
    }

    /// Changes the disk, unless the real one refuses.
    fn commit(&mut self, change: impl FnOnce(&mut Disk)) -> io::Result<()> {
        let before = self.state.disk.clone();
        change(&mut self.state.disk);
        self.store().inspect_err(|_| self.state.disk = before)
    }

    fn store(&mut self) -> io::Result<()> {
        self.storage
            .as_mut()
            .map_or(Ok(()), |storage| storage.store(&self.state.disk.files, self.state.memo()))
    }

    fn store_or_tell(&mut self) {
        if let Err(error) = self.store() {
            self.give_notice(Notice::Failed(None, error.to_string()));
        }
    }
}
