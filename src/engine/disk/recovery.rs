//! What there is to tell about a start, and about a file that stands in its way.

use super::Write;
use crate::base::Bytes;
use crate::format::Damage;
use crate::format::manifest::ManifestFault;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// SHUTDOWN, with or without a last snapshot.
    Clean {
        saves: bool,
    },
    /// `kill -9`: the OS still has what it was handed.
    Crash,
    PowerCut,
    /// The disk got all of the AOF but this many bytes, or else half of its last command.
    Tear(Option<usize>),
    /// A clean stop, after which this backup is copied over the snapshot.
    Restore(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Save,
    Rewrite,
}

#[derive(Clone, Debug, Default)]
pub struct Recovery {
    /// How the server had stopped. `None` for the start of the lab itself.
    pub ending: Option<Ending>,
    pub saved_on_exit: bool,
    /// The job that died with the process.
    pub unfinished: Option<Task>,
    pub read: Vec<FileRead>,
    /// The snapshot or the AOF that was there, and that `appendonly` kept from being read.
    pub passed_over: Option<String>,
    pub appendonly: bool,
    pub torn: Option<Torn>,
    /// Commands of the AOF that answered with an error. Redis goes on after them too.
    pub failed_commands: usize,
    pub keys_before: usize,
    pub keys: usize,
    pub expired_keys: usize,
    /// How many writes did not come back, and those of them that are still remembered.
    pub lost: usize,
    pub lost_writes: Vec<Write>,
    /// The file was made before the lab started, so it may also lack writes that were never counted.
    pub is_from_earlier_run: bool,
    /// Keys that are gone or hold another value, where neither count shows a loss.
    pub replaced_keys: usize,
    /// The backups that the lab made: of the snapshot that was passed over, and of what was in memory.
    pub kept_snapshot: Option<String>,
    pub kept_memory: Option<&'static str>,
}

impl Recovery {
    pub fn has_losses(&self) -> bool {
        self.lost + self.missing_keys() + self.replaced_keys > 0
    }

    /// Keys can be lost with no write to show for it: DEBUG POPULATE logs none, for one.
    pub fn missing_keys(&self) -> usize {
        self.keys_before.saturating_sub(self.keys + self.expired_keys)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileRead {
    pub path: String,
    /// Present if the file is or begins with an RDB.
    pub keys: Option<usize>,
    /// Not counting SELECT, MULTI and EXEC.
    pub commands: usize,
}

/// The end of an AOF that was cut off, since it was no whole command or transaction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Torn {
    pub path: String,
    pub at: usize,
    pub len: usize,
    /// The start of what was cut.
    pub sample: Bytes,
    /// Where the lab has put all of it.
    pub kept_in: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub path: String,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Rdb(Damage),
    Manifest {
        line: usize,
        fault: ManifestFault,
    },
    Missing,
    Garbage {
        at: usize,
    },
    /// It ends too soon, and is not the last part or `aof-load-truncated` is off.
    Torn {
        at: usize,
    },
    Command {
        at: usize,
        error: Bytes,
    },
    Interrupted,
    Unwritable(String),
}

#[derive(Clone, Debug)]
pub enum Notice {
    /// SHUTDOWN has stopped a server that is part of a lab, so the lab has started it again.
    Restarted(Box<Result<Recovery, Refusal>>),
    /// The real disk refused a job's file, or else some other write.
    Failed(Option<Task>, String),
    /// A master's snapshot has replaced data that only this backup holds now.
    Replaced { backup: String, appendonly: bool },
}
