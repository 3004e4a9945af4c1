//! Reading the files back. With `appendonly yes` that is the AOF and nothing else.
//!
//! The work is done on an empty engine, which is thrown away if a file is refused.

use std::collections::VecDeque;

use super::{Cause, File, FileRead, Recovery, Refusal, Torn};
use crate::engine::command::{Command, Flags};
use crate::engine::rdb::Expired;
use crate::engine::{ClientId, Engine, errors, table};
use crate::format::aof::{self, Commands, Flaw};
use crate::format::file::MAGIC;
use crate::format::manifest::{Manifest, Part};
use crate::resp::Reply;

/// How many commands at the end of a loaded file the pane can show.
const RECENT_COMMANDS: usize = 200;
const SAMPLE_BYTES: usize = 120;

/// How far a file was good, and what came after.
struct Replayed {
    end: usize,
    flaw: Option<Flaw>,
    recent_from: Option<usize>,
}

impl Engine {
    /// Redis reads the manifest even when the AOF is off, since a rewrite must know its numbers.
    pub(super) fn read_manifest(&mut self) -> Result<(), Refusal> {
        let (path, disk) = (self.state.config.disk.manifest_path(), &mut self.state.disk);
        if let Some(file) = disk.files.get(&path) {
            let refusal = |(line, fault)| Refusal { path, cause: Cause::Manifest { line, fault } };
            disk.aof.manifest = Manifest::parse(&file.bytes()).map_err(refusal)?;
        }
        Ok(())
    }

    pub(super) fn load_dump(&mut self, report: &mut Recovery) -> Result<(), Refusal> {
        let Some(file) = self.state.dump_file().cloned() else { return Ok(()) };
        let path = self.state.config.disk.rdb_name.to_string();
        let loaded = self.load_rdb(&file.bytes(), Expired::Skip);
        let loaded = loaded.map_err(|damage| Refusal { path: path.clone(), cause: Cause::Rdb(damage) })?;
        (self.state.disk.last_load, report.expired_keys) =
            ((loaded.keys, loaded.expired_keys), loaded.expired_keys);
        report.read.push(FileRead { path, keys: Some(loaded.keys), commands: 0 });
        Ok(())
    }

    /// Before Redis 7 the AOF was one file. Such a file becomes the base.
    pub(super) fn adopt_old_aof(&mut self) {
        let (config, disk) = (&self.state.config.disk, &mut self.state.disk);
        if disk.aof.manifest.parts().next().is_none()
            && let Some(file) = disk.files.remove(&*config.aof_name)
        {
            disk.files.insert(config.aof_path(&config.aof_name), file);
            let base = Some(Part { name: config.aof_name.to_string(), seq: 1 });
            disk.put_manifest(Manifest { base, increments: Vec::new() }, config);
        }
    }

    /// Returns how many writes the increments held.
    pub(super) fn load_aof(&mut self, report: &mut Recovery) -> Result<i64, Refusal> {
        let (manifest, config) = (self.state.disk.aof.manifest.clone(), self.state.config.disk.clone());
        for (index, part) in manifest.parts().enumerate() {
            let path = config.aof_path(&part.name);
            let refusal = |cause| Refusal { path: path.clone(), cause };
            let mut file =
                self.state.disk.files.get(&path).cloned().ok_or_else(|| refusal(Cause::Missing))?;
            let (whole, mut read) = (file.clone(), FileRead { path: path.clone(), ..FileRead::default() });
            let bytes = whole.bytes();
            let Replayed { end, flaw, recent_from } =
                self.replay(&bytes, index == 0, &mut read, report).map_err(refusal)?;
            let (is_last, len) = (index + 1 == manifest.parts().count(), bytes.len() - end);
            match flaw {
                None => {}
                Some(Flaw::Torn) if !(is_last && config.loads_truncated) => {
                    return Err(refusal(Cause::Torn { at: end }));
                }
                Some(Flaw::Garbage(at)) if !(is_last && len < config.corrupt_tail_bytes) => {
                    return Err(refusal(Cause::Garbage { at }));
                }
                Some(_) => {
                    let sample = bytes[end..][..len.min(SAMPLE_BYTES)].into();
                    let kept_in = report
                        .ending
                        .is_none()
                        .then(|| self.state.disk.keep("torn-tail", "aof", bytes[end..].to_vec().into()));
                    report.torn = Some(Torn { path: path.clone(), at: end, len, sample, kept_in });
                    file = file.cut_to(end);
                }
            }
            if file.piece_count() == 0 {
                file.recent_from = recent_from;
            }
            self.state.disk.files.insert(path, file);
            report.read.push(read);
        }
        let increments = report.read.iter().skip(usize::from(manifest.base.is_some()));
        Ok(increments.map(|read| read.commands as i64).sum())
    }

    fn replay(
        &mut self,
        bytes: &[u8],
        is_first: bool,
        read: &mut FileRead,
        report: &mut Recovery,
    ) -> Result<Replayed, Cause> {
        let mut start = 0;
        if is_first && bytes.starts_with(MAGIC) {
            let loaded = self.load_rdb(bytes, Expired::Keep).map_err(Cause::Rdb)?;
            (start, read.keys, self.state.disk.last_load) =
                (loaded.bytes, Some(loaded.keys), (loaded.keys, 0));
        }
        let client = self.connect("aof");
        self.is_replaying = true;
        let replayed = self.replay_commands(client, Commands::new(bytes, start), read, report);
        self.is_replaying = false;
        self.disconnect(client);
        replayed
    }

    fn replay_commands(
        &mut self,
        client: ClientId,
        mut commands: Commands,
        read: &mut FileRead,
        report: &mut Recovery,
    ) -> Result<Replayed, Cause> {
        let (mut args, mut starts) = (Vec::new(), VecDeque::new());
        // The end of the transaction that is being run, which is known to be whole.
        let mut whole_until = 0;
        loop {
            let at = commands.offset();
            let mut outcome = commands.read(&mut args);
            if outcome == Ok(true) && at >= whole_until && args[0].eq_ignore_ascii_case(b"multi") {
                outcome = end_of_transaction(commands.clone()).map(|end| whole_until = end).and(Ok(true));
            }
            if outcome != Ok(true) {
                let end = if outcome.is_ok() { commands.offset() } else { at };
                return Ok(Replayed { end, flaw: outcome.err(), recent_from: starts.front().copied() });
            }
            self.meter.poll(args.len()).or(Err(Cause::Interrupted))?;
            let failed = self
                .replay_one(client, &args)
                .map_err(|error| Cause::Command { at, error: error.text().into() })?;
            report.failed_commands += usize::from(failed);
            read.commands += usize::from(!aof::is_framing(args[0]));
            if starts.len() == RECENT_COMMANDS {
                starts.pop_front();
            }
            starts.push_back(at);
        }
    }

    /// Whether the command failed in a way that Redis would overlook.
    fn replay_one(&mut self, client: ClientId, args: &[&[u8]]) -> Result<bool, errors::Error> {
        let command = table::resolve(args)?;
        command.check_arity(args.len())?;
        if !belongs_in_aof(command) {
            return Ok(false);
        }
        self.check_lab_limit()?;
        let Ok(Reply::Error(text)) = self.run(client, command, args, false) else { return Ok(false) };
        // These mean that the lab cannot do what the writer of the file did, so data would be missing.
        let is_beyond_lab = text.starts_with(b"ERR redlab")
            || text.starts_with(b"ERR syntax error")
            || matches!(command.name, "select" | "restore" | "function|load");
        if is_beyond_lab { Err(errors::Error::new(&*text)) } else { Ok(true) }
    }
}

/// A file may bring data, but may not steer the server, as CONFIG or SHUTDOWN would.
fn belongs_in_aof(command: &Command) -> bool {
    let changes_data = command.flags.intersects(Flags::WRITE | Flags::MAY_REPLICATE) || command.runs_script();
    changes_data || matches!(command.name, "select" | "script|load")
}

fn end_of_transaction(mut commands: Commands) -> Result<usize, Flaw> {
    let mut args = Vec::new();
    while commands.read(&mut args)? {
        if args[0].eq_ignore_ascii_case(b"exec") {
            return Ok(commands.offset());
        }
    }
    Err(Flaw::Torn)
}

impl super::Disk {
    /// Puts a file among the backups, under a name that is free, and returns its path.
    pub(super) fn keep(&mut self, stem: &str, extension: &str, file: File) -> String {
        let folder = crate::engine::config::BACKUP_FOLDER;
        let later = (2..).map(|number| format!("{folder}/{stem}-{number}.{extension}"));
        let mut paths = std::iter::once(format!("{folder}/{stem}.{extension}")).chain(later);
        let is_free = |path: &String| self.files.get(path).is_none_or(|kept| kept.bytes() == file.bytes());
        let path = paths.find(is_free).expect("the numbers do not end");
        self.files.insert(path.clone(), file);
        path
    }
}
