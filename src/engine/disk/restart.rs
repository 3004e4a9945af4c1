//! Stopping the server, well or badly, and starting it again from whatever its files then hold.

use std::io;

use super::{AofStatus, Cause, Disk, Ending, File, Files, Notice, Recovery, Refusal, Task};
use crate::engine::config::BACKUP_FOLDER;
use crate::engine::digest::Digest;
use crate::engine::{Config, Db, Engine, State};
use crate::format::aof::Commands;
use crate::format::manifest::Manifest;

pub struct Restart {
    pub ending: Ending,
    /// The settings to start with, as if they were in `redis.conf`.
    pub config: Config,
}

impl Engine {
    /// The first start of an empty engine. `had_aof` says that the AOF was on when it last ran.
    pub fn start(&mut self, files: Files, config: Config, had_aof: bool) -> Result<Recovery, Refusal> {
        self.boot(files, config, had_aof, Recovery::default())
    }

    /// If the files are refused, the server goes on as it was.
    pub fn restart(&mut self, Restart { ending, mut config }: Restart) -> Result<Recovery, Refusal> {
        let saves = ending == Ending::Clean { saves: true };
        if matches!(ending, Ending::Clean { .. } | Ending::Restore(_)) {
            self.stop_cleanly(saves).map_err(unwritable)?;
        }
        let mut disk = self.state.disk.clone();
        let had_aof = disk.aof.status == AofStatus::On;
        // Nobody puts `appendonly yes` in the file on purpose before the first rewrite is done.
        config.disk.appendonly &= disk.aof.status != AofStatus::Waiting;
        disk.drop_unlisted_increment();
        let current = disk.aof.current.as_ref().and_then(|path| disk.files.get_mut(path));
        match (&ending, current) {
            (Ending::PowerCut, Some(file)) => file.drop_cache(),
            (Ending::Tear(bytes), Some(file)) => *file = file.cut_to(tear_at(file, *bytes)),
            (_, Some(file)) => file.sync(),
            (_, None) => {}
        }
        if let Ending::Restore(name) = &ending {
            let path = Disk::backup_path(name);
            let backup = disk.files.get(&path).cloned().ok_or(Refusal { path, cause: Cause::Missing })?;
            disk.files.insert(config.disk.rdb_name.to_string(), backup);
        }
        let unfinished = disk.job.map(|job| job.task);
        let report =
            Recovery { ending: Some(ending), saved_on_exit: saves, unfinished, ..Recovery::default() };
        self.boot(disk.files, config, had_aof, report)
    }

    /// What SHUTDOWN does to the files.
    pub fn stop_cleanly(&mut self, saves: bool) -> io::Result<()> {
        // Redis refuses to stop while the AOF has no base. The lab finishes the rewrite instead.
        if self.state.disk.aof.status == AofStatus::Waiting {
            if !self.state.disk.is_running(Task::Rewrite) {
                self.abandon_job();
                self.start_job(Task::Rewrite)?;
            }
            self.finish_job()?;
        }
        self.abandon_job();
        let flushed = self.flush_aof();
        if saves { self.save() } else { self.store() }.and(flushed)
    }

    /// After SHUTDOWN in a lab, where there is no process to end.
    pub(in crate::engine) fn restart_after_shutdown(&mut self, saved: bool) {
        let report = Recovery {
            ending: Some(Ending::Clean { saves: saved }),
            saved_on_exit: saved,
            ..Recovery::default()
        };
        let (files, config) = (self.state.disk.files.clone(), self.state.config.clone());
        let outcome = self.boot(files, config, self.state.disk.aof.status == AofStatus::On, report);
        self.give_notice(Notice::Restarted(Box::new(outcome)));
    }

    /// An engine with no data, on the same clock, seed and Ctrl-C.
    fn blank(&self, files: Files, config: Config) -> Self {
        let State { now, rng, hash_seed, .. } = &*self.state;
        let dbs = vec![Db::new(*hash_seed); self.state.dbs.len()];
        let mut blank =
            Self::from(State { dbs, config, rng: rng.clone(), hash_seed: *hash_seed, ..State::new(0, *now) });
        (blank.state.disk.files, blank.meter.interrupt) = (files, self.meter.interrupt.clone());
        blank
    }

    fn boot(
        &mut self,
        files: Files,
        config: Config,
        had_aof: bool,
        mut report: Recovery,
    ) -> Result<Recovery, Refusal> {
        let names = config.disk.clone();
        let mut next = self.blank(files, config);
        next.read_manifest()?;
        let (source, writes) = if names.appendonly {
            next.adopt_old_aof();
            (names.manifest_path(), next.load_aof(&mut report)?)
        } else {
            next.load_dump(&mut report)?;
            (names.rdb_name.to_string(), 0)
        };
        let mut next = next.state;
        (report.appendonly, report.keys_before, report.keys) =
            (names.appendonly, self.state.key_count(), next.key_count());
        self.account_for_losses(&mut next, &source, writes, &mut report);
        // A backup, or the file that was not in use, may come from another run or from an undone
        // line. Counting writes says nothing about such a file, so the data itself is compared.
        let is_foreign = matches!(report.ending, Some(Ending::Restore(_))) || had_aof != names.appendonly;
        if is_foreign && !report.has_losses() {
            report.replaced_keys = self.state.keys_not_kept_by(&next);
        }
        self.keep_what_is_at_risk(&mut next, had_aof, &mut report);
        if names.appendonly {
            next.open_aof();
        }
        (next.stats, next.slow_log) = Default::default();
        next.clients = self.state.clients.none_but_later_ids();
        if let Some(storage) = &mut self.storage {
            storage.store(&next.disk.files, next.memo()).map_err(unwritable)?;
            storage.abandon();
        }
        self.closed.extend(self.state.clients.iter().map(|client| client.id));
        self.deliveries.clear();
        for (db, old) in self.state.dbs.iter().enumerate().filter(|(_, old)| !old.is_empty()) {
            self.trace.note(|| crate::engine::Event::DbReplaced {
                db,
                keys_before: old.len(),
                is_restart: true,
            });
        }
        self.restore(*next);
        Ok(report)
    }

    /// `source` is the file that bears the mark, and `writes` were replayed after that mark.
    fn account_for_losses(&self, next: &mut State, source: &str, writes: i64, report: &mut Recovery) {
        let mut history = self.state.disk.history.clone();
        let mark = next.disk.files.get(source).and_then(|file| file.mark);
        let kept = mark.map_or(history.count.min(0), |mark| history.shared_with(mark, writes));
        report.is_from_earlier_run = mark.is_none() && next.disk.files.contains_key(source);
        report.lost = (history.count - kept) as usize;
        report.lost_writes = history.after(kept).cloned().collect();
        history.go_back_to(kept);
        if let Some(file) = next.disk.files.get_mut(source) {
            file.mark = Some(history.mark(writes, mark.map_or(next.now, |mark| mark.at)));
        }
        next.disk.history = history;
    }

    /// Redis would keep neither.
    fn keep_what_is_at_risk(&self, next: &mut State, had_aof: bool, report: &mut Recovery) {
        let names = &next.config.disk;
        let is_restore = matches!(report.ending, Some(Ending::Restore(_)));
        let has_aof = next.disk.files.contains_key(&names.manifest_path())
            || next.disk.files.contains_key(&*names.aof_name);
        if !names.appendonly && has_aof && (had_aof || report.read.is_empty()) {
            report.passed_over = Some(names.aof_folder.to_string());
        } else if let Some(dump) = next.dump_file().filter(|_| names.appendonly).cloned() {
            let is_news = !had_aof || report.read.is_empty();
            report.passed_over = (is_news || is_restore).then(|| names.rdb_name.to_string());
            if is_news && !is_restore {
                report.kept_snapshot = Some(next.disk.keep_backup("before-aof", dump));
            }
        }
        let is_in_snapshot = report.saved_on_exit && report.kept_snapshot.is_some();
        if report.has_losses() && !is_in_snapshot {
            let name = report.kept_memory.insert(if is_restore { "before-restore" } else { "before-crash" });
            next.disk.files.insert(Disk::backup_path(name), self.state.image(Task::Save));
        }
    }

    /// DEBUG LOADAOF: the data comes from the AOF, and the clients stay.
    pub(in crate::engine) fn reload_aof(&mut self) -> Result<(), Refusal> {
        self.write_buffer().map_err(unwritable)?;
        let mut loaded = self.blank(self.state.disk.files.clone(), self.state.config.clone());
        loaded.read_manifest()?;
        loaded.load_aof(&mut Recovery::default())?;
        for (index, db) in loaded.state.dbs.into_iter().enumerate() {
            self.replace_db(index, db);
        }
        (self.state.scripts, self.vm) = (loaded.state.scripts, None);
        self.state.disk.saved_changes = self.state.stats.changes;
        self.invalidate_everything();
        Ok(())
    }

    /// Copies the snapshot as it is on the disk, which there must be.
    pub fn back_up(&mut self, name: &str) -> io::Result<()> {
        let dump = self.state.dump_file().cloned().ok_or(io::ErrorKind::NotFound)?;
        self.commit(|disk| _ = disk.files.insert(Disk::backup_path(name), dump))
    }

    /// Takes over the real folder of `other`, which is this server at another time, and makes its
    /// files this one's. Backups are never undone, and data that would leave no file gets one.
    pub fn succeed(&mut self, other: &mut Self) {
        let Some(mut storage) = other.storage.take() else { return };
        storage.abandon();
        let (old, new) = (&other.state, &mut self.state);
        let (from, to) = (&old.config.disk, &mut new.config.disk);
        (to.dir, to.rdb_name) = (from.dir.clone(), from.rdb_name.clone());
        (to.aof_folder, to.aof_name) = (from.aof_folder.clone(), from.aof_name.clone());
        let is_backup = |path: &str| path.split_once('/').is_some_and(|(folder, _)| folder == BACKUP_FOLDER);
        let backups = old.disk.files.iter().filter(|(path, _)| is_backup(path));
        new.disk.files.extend(backups.map(|(path, file)| (path.clone(), file.clone())));
        let has_data_file = |state: &State| state.disk.files.keys().any(|path| !is_backup(path));
        if has_data_file(old) && !has_data_file(new) {
            let last_good = old.dump_file().filter(|_| old.key_count() == 0).cloned();
            new.disk
                .files
                .insert(Disk::backup_path("last-good"), last_good.unwrap_or_else(|| old.image(Task::Save)));
        }
        self.storage = Some(storage);
        self.store_or_tell();
    }
}

impl Disk {
    /// Returns the name that the backup has got.
    pub(super) fn keep_backup(&mut self, stem: &str, dump: File) -> String {
        self.keep(stem, "rdb", dump)[BACKUP_FOLDER.len() + 1..].trim_end_matches(".rdb").to_owned()
    }
}

impl State {
    /// How many of the live keys `next` lacks, or holds with another value.
    pub(super) fn keys_not_kept_by(&self, next: &Self) -> usize {
        let in_db = |(old, new): (&Db, &Db)| {
            let live = old.objects().iter().map(|(id, _)| id).filter(|id| !old.is_expired(*id, self.now));
            let now_holds = |id| new.peek(old.key(id)).map(|id| Digest::of_value(new, id));
            live.filter(|id| now_holds(*id).is_none_or(|now| now != Digest::of_value(old, *id))).count()
        };
        self.dbs.iter().zip(&next.dbs).map(in_db).sum()
    }

    /// Gives the AOF a base if it has no part at all, and an increment if it has none.
    fn open_aof(&mut self) {
        let (names, mut manifest) = (self.config.disk.clone(), self.disk.aof.manifest.clone());
        let mut first_mark = None;
        if manifest == Manifest::default() {
            let (part, base) = (manifest.base.insert(self.next_base()), self.image(Task::Rewrite));
            first_mark = base.mark;
            self.disk.files.insert(names.aof_path(&part.name), base);
        }
        let disk = &mut self.disk;
        match manifest.increments.last() {
            Some(last) => disk.aof.open(names.aof_path(&last.name), disk.history.count, self.now),
            None => {
                manifest.increments.push(disk.open_increment(&names, self.now));
                let file = disk.put_manifest(manifest, &names);
                file.mark = file.mark.or(first_mark);
            }
        }
        disk.aof.status = AofStatus::On;
        disk.measure_aof(&names);
    }
}

fn unwritable(error: io::Error) -> Refusal {
    Refusal { path: String::new(), cause: Cause::Unwritable(error.to_string()) }
}

fn tear_at(file: &File, lost_bytes: Option<usize>) -> usize {
    if let Some(lost) = lost_bytes {
        return file.size().saturating_sub(lost);
    }
    let last = file.pieces_from(0).next_back().unwrap_or(file.recent_head());
    let (mut commands, mut args, mut last_len) = (Commands::new(last, 0), Vec::new(), 0);
    while let (start, Ok(true)) = (commands.offset(), commands.read(&mut args)) {
        last_len = commands.offset() - start;
    }
    file.size() - last_len / 2
}
