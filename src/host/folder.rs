//! A real folder that holds the same files as the engine's modelled disk.
//!
//! The process may be killed between any two system calls, so a file is only ever appended to, cut
//! short, or replaced whole by a rename. Backups go first, then data, then the manifest that names
//! the data, and only then is anything deleted.

use std::collections::BTreeMap;
use std::fs::{self, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use tempfile::NamedTempFile;

use super::server::wall_clock;
use crate::engine::config::{BACKUP_FOLDER, Fsync, MEMO_FILE};
use crate::engine::disk::{Blob, File, Files, Memo, Storage};

const TEMP_PREFIX: &str = "temp-redlab-";
/// A lab clock that is no further than this ahead of the wall clock will be behind it at the next start.
const CLOCK_SLACK_MILLIS: i64 = 20;

pub struct Folder {
    root: PathBuf,
    /// Held until the process ends, however it ends.
    _lock: fs::File,
    /// What the real files are known to hold. `None` after a failure has left that in doubt.
    held: BTreeMap<String, Option<File>>,
    memo: Memo,
    /// The file that was last appended to.
    open: Option<(String, Arc<fs::File>)>,
    staged: Option<(Blob, JoinHandle<io::Result<NamedTempFile>>)>,
    helper: Helper,
}

impl Folder {
    /// Makes the folder if need be. Fails with `WouldBlock` if another lab is using it.
    pub fn lock(root: &Path) -> io::Result<Self> {
        fs::create_dir_all(root)?;
        // Locking the folder itself works on a read-only disk too, and leaves nothing behind.
        let lock = match cfg!(unix) {
            true => fs::File::open(root)?,
            false => fs::File::create(root.join("redlab.lock"))?,
        };
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => io::ErrorKind::WouldBlock.into(),
            TryLockError::Error(error) => error,
        })?;
        // Past `ulimit -f`, a write should fail as on a full disk, and not end the process.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        for entry in fs::read_dir(root)?.flatten() {
            if entry.file_name().to_string_lossy().starts_with(TEMP_PREFIX) {
                _ = fs::remove_file(entry.path());
            }
        }
        let (root, memo, helper) = (root.to_owned(), Memo::default(), Helper::start());
        Ok(Self { root, _lock: lock, held: BTreeMap::new(), memo, open: None, staged: None, helper })
    }

    /// Fails on a disk that is read-only or full.
    pub fn try_writing(&self) -> io::Result<()> {
        write_temp(&self.root, b"")?.as_file().write_all(b"?")
    }

    /// Says what has been read from the folder. Any other file in it is left alone.
    pub fn holding(self, files: &Files, memo: Memo) -> Self {
        let held = files.iter().map(|(path, file)| (path.clone(), Some(file.clone()))).collect();
        Self { held, memo, ..self }
    }

    fn put(&mut self, path: &str, file: &File, waits: bool) -> io::Result<()> {
        let held = self.held.get_mut(path);
        let is_same = |old: &File| {
            (old.piece_count(), old.synced_pieces()) == (file.piece_count(), file.synced_pieces())
        };
        let old = match held {
            Some(Some(old)) if old.continues(file) && is_same(old) => return Ok(()),
            Some(old) => old.take(),
            None => None,
        };
        let changed = match old.as_ref().filter(|old| old.continues(file)) {
            Some(old) => self.extend(path, old, file, waits),
            None => self.replace(path, file),
        };
        match changed {
            Ok(()) => _ = self.held.insert(path.to_owned(), Some(file.clone())),
            Err(_) if self.is_intact(path, old.as_ref()) => _ = self.held.insert(path.to_owned(), old),
            Err(_) => {}
        }
        changed
    }

    fn is_intact(&self, path: &str, old: Option<&File>) -> bool {
        old.is_some_and(|old| {
            fs::metadata(self.root.join(path)).is_ok_and(|real| real.len() == old.size() as u64)
        })
    }

    fn extend(&mut self, path: &str, old: &File, new: &File, waits: bool) -> io::Result<()> {
        let handle = match &self.open {
            Some((open, handle)) if open == path => handle.clone(),
            _ => {
                let handle = Arc::new(OpenOptions::new().append(true).open(self.root.join(path))?);
                self.open.insert((path.to_owned(), handle)).1.clone()
            }
        };
        if new.piece_count() < old.piece_count() {
            handle.set_len(new.size() as u64)?;
        }
        let mut written =
            new.pieces_from(old.piece_count()).try_for_each(|piece| (&*handle).write_all(piece));
        if written.is_ok() && new.synced_pieces() > old.synced_pieces() {
            written = if waits { handle.sync_data() } else { self.helper.ask(Chore::Sync(handle.clone())) };
        }
        // Half a command would be garbage once more came after it.
        written.inspect_err(|_| _ = handle.set_len(old.size() as u64))
    }

    fn replace(&mut self, path: &str, file: &File) -> io::Result<()> {
        let staged = self.staged.take_if(|(blob, _)| blob.is(file.head()) && file.piece_count() == 0);
        let temp = match staged {
            Some((_, thread)) => thread.join().unwrap_or_else(|_| Err(io::ErrorKind::Other.into()))?,
            None => write_temp(&self.root, &file.bytes())?,
        };
        let target = self.root.join(path);
        let parent = &target.parent().unwrap_or(&self.root).to_owned();
        if !parent.is_dir() {
            fs::create_dir(parent)?;
            sync_folder(&self.root)?;
        }
        self.letting_go_of(path, || temp.persist(&target).map(drop).map_err(io::Error::from))?;
        sync_folder(parent)
    }

    /// Freeing a large file's blocks is slow. It happens at the last close, so the helper does that.
    fn letting_go_of(&mut self, path: &str, unlink: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        self.open.take_if(|(open, _)| open == path);
        let target = self.root.join(path);
        let last = (cfg!(unix) && target.is_file()).then(|| fs::File::open(target).ok()).flatten();
        unlink()?;
        last.into_iter().for_each(|file| _ = self.helper.chores.send(Chore::Close(file)));
        Ok(())
    }

    fn remember(&mut self, memo: Memo, only_appended: bool) -> io::Result<()> {
        let clock = if memo.clock > wall_clock() + CLOCK_SLACK_MILLIS { memo.clock } else { 0 };
        let appendfsync = if memo.appendonly { memo.appendfsync } else { Fsync::default() };
        let is_recent = only_appended && clock.abs_diff(self.memo.clock) < 1000;
        let memo = Memo { clock: if is_recent { self.memo.clock } else { clock }, appendfsync, ..memo };
        if memo != self.memo {
            self.replace(MEMO_FILE, &serde_json::to_vec_pretty(&memo)?.into())?;
            self.memo = memo;
        }
        Ok(())
    }
}

impl Storage for Folder {
    fn prepare(&mut self, contents: &Blob) {
        let (root, blob) = (self.root.clone(), contents.clone());
        self.staged = Some((contents.clone(), thread::spawn(move || write_temp(&root, blob.bytes()))));
    }

    fn abandon(&mut self) {
        self.staged = None;
    }

    fn is_ready(&self) -> bool {
        self.staged.as_ref().is_none_or(|(_, thread)| thread.is_finished())
    }

    fn store(&mut self, files: &Files, memo: Memo) -> io::Result<()> {
        let turn = |path: &str| match path.split_once('/') {
            Some((BACKUP_FOLDER, _)) => 0,
            Some((_, name)) if name.ends_with(".manifest") => 2,
            _ => 1,
        };
        let only_appended = files.iter().all(|(path, new)| {
            self.held.get(path).and_then(Option::as_ref).is_some_and(|old| old.head().is(new.head()))
        });
        for now in 0..3 {
            for (path, file) in files.iter().filter(|(path, _)| turn(path) == now) {
                self.put(path, file, memo.appendfsync == Fsync::Always)?;
            }
        }
        self.remember(memo, only_appended)?;
        let mut gone: Vec<String> =
            self.held.keys().filter(|path| !files.contains_key(*path)).cloned().collect();
        gone.sort_by_key(|path| -turn(path));
        for path in gone {
            // A file that cannot be deleted only takes room.
            let target = self.root.join(&path);
            _ = self.letting_go_of(&path, || fs::remove_file(target));
            self.held.remove(&path);
        }
        Ok(())
    }
}

fn write_temp(root: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    // The whole error would name a file that never came to be.
    let temp =
        tempfile::Builder::new().prefix(TEMP_PREFIX).tempfile_in(root).map_err(|error| error.kind())?;
    if !bytes.is_empty() {
        temp.as_file().write_all(bytes)?;
        temp.as_file().sync_all()?;
    }
    Ok(temp)
}

/// A rename is on the disk only once the folder is.
fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { fs::File::open(folder)?.sync_all() } else { Ok(()) }
}

enum Chore {
    Sync(Arc<fs::File>),
    Close(fs::File),
}

/// A thread for the slow system calls that nobody has to wait for, like Redis's `bio`.
struct Helper {
    chores: Sender<Chore>,
    failures: Receiver<io::Error>,
}

impl Helper {
    fn start() -> Self {
        let ((chores, inbox), (outbox, failures)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || {
            for chore in inbox {
                match chore {
                    Chore::Sync(file) => file.sync_data().unwrap_or_else(|error| _ = outbox.send(error)),
                    Chore::Close(file) => drop(file),
                }
            }
        });
        Self { chores, failures }
    }

    /// Fails if an earlier chore has.
    fn ask(&self, chore: Chore) -> io::Result<()> {
        _ = self.chores.send(chore);
        self.failures.try_recv().map_or(Ok(()), Err)
    }
}

/// For a live server with no folder. Its jobs still have to be serialised off the main thread.
#[derive(Default)]
pub struct NoFolder(Option<JoinHandle<()>>);

impl Storage for NoFolder {
    fn prepare(&mut self, contents: &Blob) {
        let blob = contents.clone();
        self.0 = Some(thread::spawn(move || _ = blob.bytes()));
    }

    fn abandon(&mut self) {
        self.0 = None;
    }

    fn is_ready(&self) -> bool {
        self.0.as_ref().is_none_or(JoinHandle::is_finished)
    }

    fn store(&mut self, _: &Files, _: Memo) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trial_write_leaves_nothing_behind_and_fails_with_the_bare_cause() {
        let parent = tempfile::tempdir().unwrap();
        let root = parent.path().join("data");
        let folder = Folder::lock(&root).unwrap();
        folder.try_writing().unwrap();
        assert!(fs::read_dir(&root).unwrap().flatten().all(|entry| entry.file_name() == "redlab.lock"));
        fs::remove_dir_all(&root).unwrap();
        assert!(!folder.try_writing().unwrap_err().to_string().contains(TEMP_PREFIX));
    }
}
