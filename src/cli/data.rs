//! Where the server's settings and files come from: `--config`, `--open`, `--dir`, or the user's folder.

use std::io;
use std::path::{Path, PathBuf};

use super::Failure;
use super::options::Options;
use crate::engine::config::{ConfigFault, ConfigFile};
use crate::engine::disk::{Cause, Files, Memo, Recovery, Refusal};
use crate::engine::{Config, Engine};
use crate::host::found::{self, Unreadable};
use crate::host::{self, Folder, NoFolder, files};
use crate::limits;
use crate::shell::lab;
use crate::text::Lang;
use crate::view::{escape, recovery};

/// What has been settled before the engine exists.
pub struct Plan {
    /// The port that `redis.conf` names. Only `serve` takes it.
    pub port: Option<u16>,
    config: Config,
    source: Source,
    memo: Memo,
    lang: Lang,
    notes: Vec<String>,
}

enum Source {
    Nothing,
    Copy(PathBuf),
    /// `folder` is `None` if another lab has it, and this one works on a copy.
    Folder {
        root: PathBuf,
        folder: Option<Box<Folder>>,
        is_default: bool,
    },
}

impl Plan {
    /// Free play lives in the user's folder unless told otherwise. All else has no folder by default.
    pub fn make(options: &Options, is_free_play: bool) -> Result<Self, Failure> {
        let (lang, mut notes) = (options.lang(), Vec::new());
        let ConfigFile { mut config, port, ignored, .. } = match &options.config {
            Some(path) => read_config(path, lang)?,
            None => ConfigFile::default(),
        };
        config.thresholds = config.thresholds.under(options.redis);
        if !ignored.is_empty() {
            notes.push(lang.config_ignored(ignored.join(", ")));
        }
        let source = match (&options.open, &options.dir, host::data_folder().filter(|_| is_free_play)) {
            (Some(path), ..) => Source::Copy(path.clone()),
            (_, Some(root), _) => match Folder::lock(root) {
                Ok(folder) => {
                    Source::Folder { root: root.clone(), folder: Some(folder.into()), is_default: false }
                }
                Err(error) => return Err(Failure(unusable(root, &error, lang))),
            },
            (.., Some(root)) => {
                let folder = Folder::lock(&root).inspect_err(|error| {
                    notes.extend([unusable(&root, error, lang), lang.nothing_will_be_saved().into()]);
                });
                Source::Folder { root, folder: folder.ok().map(Box::new), is_default: true }
            }
            _ => Source::Nothing,
        };
        // Free play is saved at the end, which is too late to learn that it cannot be.
        if let Source::Folder { root, folder: Some(folder), .. } = &source
            && is_free_play
            && let Err(error) = folder.try_writing()
        {
            notes.extend([unusable(root, &error, lang), lang.nothing_will_be_saved().into()]);
        }
        let mut memo = Memo::default();
        if let Source::Folder { root, .. } = &source {
            memo = found::memo_in(root);
            config.disk.dir =
                std::path::absolute(root).unwrap_or_default().as_os_str().as_encoded_bytes().into();
            if options.config.is_none() {
                (config.disk.appendonly, config.disk.fsync) = (memo.appendonly, memo.appendfsync);
            }
        }
        Ok(Self { port, config, source, memo, lang, notes })
    }

    /// Whether the data will outlive the process.
    pub fn keeps_data(&self) -> bool {
        matches!(self.source, Source::Folder { folder: Some(_), .. })
    }

    /// Loads the data into an empty engine, and returns what there is to say about it. Unless the
    /// clock was given, it goes on from where the last lab left it, if that is still to come.
    pub fn carry_out(mut self, engine: &mut Engine, is_clock_given: bool) -> Result<Vec<String>, Failure> {
        if !is_clock_given {
            engine.advance_to(self.memo.clock);
        }
        engine.attach(Box::new(NoFolder::default()));
        let lang = self.lang;
        let report = match std::mem::replace(&mut self.source, Source::Nothing) {
            Source::Nothing => self.start_empty(engine)?,
            Source::Copy(path) => self.open_copy(engine, &path)?,
            Source::Folder { root, folder, is_default } => {
                self.open_folder(engine, &root, folder, is_default)?
            }
        };
        // Loading takes time.
        if !is_clock_given {
            engine.advance_to(host::server::wall_clock());
        }
        self.notes.extend(recovery::of_first_start(&report, lang));
        Ok(self.notes)
    }

    fn open_copy(&mut self, engine: &mut Engine, path: &Path) -> Result<Recovery, Failure> {
        let (lang, mut config) = (self.lang, self.config.clone());
        let (files, is_aof) =
            found::copy_of(path, &config.disk).map_err(|failure| unreadable(&failure, lang))?;
        let is_single = files.len() == 1;
        config.disk.appendonly = is_aof;
        let mut report = engine.start(files, config, is_aof).map_err(|refusal| {
            let part = Path::new(refusal.path.rsplit('/').next().unwrap_or_default());
            refused(&refusal, Some(if is_single { path } else { part }), lang)
        })?;
        self.notes.push(lang.opened_a_copy(escape::path(path), recovery::keys(report.keys, lang)));
        report.read.clear();
        report.torn.iter_mut().for_each(|torn| torn.kept_in = None);
        Ok(report)
    }

    /// A refused file in the lab's own folder is moved aside. One in a folder that was named is not touched.
    fn open_folder(
        &mut self,
        engine: &mut Engine,
        root: &Path,
        folder: Option<Box<Folder>>,
        is_default: bool,
    ) -> Result<Recovery, Failure> {
        let lang = self.lang;
        loop {
            let files = match found::files_in(root, &self.config.disk) {
                Ok(files) => files,
                Err(failure) => return self.do_without(engine, unreadable(&failure, lang), is_default),
            };
            let had_aof =
                self.memo.appendonly && self.memo.other_snapshot == self.config.disk.has_other_snapshot();
            // The real folder is written to only once all has been loaded.
            let refusal = match engine.start(files.clone(), self.config.clone(), had_aof) {
                Ok(report) => {
                    if let Some(folder) = folder {
                        engine.attach(Box::new(folder.holding(&files, self.memo)));
                    }
                    return Ok(report);
                }
                Err(refusal) => refusal,
            };
            let failure = refused(&refusal, Some(&root.join(&refusal.path)), lang);
            if !is_default || folder.is_none() || refusal.cause == Cause::Interrupted {
                return self.do_without(engine, failure, is_default);
            }
            let names = &mut self.config.disk;
            let is_aof = refusal.path != *names.rdb_name;
            let culprit = match is_aof {
                true if files.contains_key(&names.manifest_path()) => &names.aof_folder,
                true => &names.aof_name,
                false => &names.rdb_name,
            };
            let Ok(aside) = files::set_aside(&root.join(&**culprit), "refused") else {
                return self.do_without(engine, failure, is_default);
            };
            self.notes.extend([failure.0, lang.moved_aside(escape::path(&aside))]);
            // The snapshot is the next best thing.
            names.appendonly &= !is_aof;
        }
    }

    /// Free play starts whatever is wrong with its folder. A folder that was named is needed.
    fn do_without(
        &mut self,
        engine: &mut Engine,
        failure: Failure,
        is_default: bool,
    ) -> Result<Recovery, Failure> {
        if !is_default {
            return Err(Failure(format!("{}\n{}", failure.0, self.lang.way_to_start())));
        }
        let warning = self.lang.nothing_will_be_saved().to_owned();
        if !self.notes.contains(&warning) {
            self.notes.extend([failure.0, warning]);
        }
        self.start_empty(engine)
    }

    fn start_empty(&self, engine: &mut Engine) -> Result<Recovery, Failure> {
        engine
            .start(Files::new(), self.config.clone(), false)
            .map_err(|refusal| refused(&refusal, None, self.lang))
    }
}

/// Stops the server as SHUTDOWN would.
pub fn close(engine: &mut Engine, saves: bool, lang: Lang) -> Result<(), Failure> {
    let state = engine.state();
    let is_blank = state.key_count() + state.scripts.libraries().len() == 0 && state.dump_file().is_none();
    let stopped = engine.stop_cleanly(saves && !is_blank);
    engine.detach();
    stopped.map_err(|error| Failure(lang.not_saved_on_exit(error)))
}

fn read_config(path: &Path, lang: Lang) -> Result<ConfigFile, Failure> {
    let text = found::read(path, limits::CONFIG_BYTES).map_err(|failure| unreadable(&failure, lang))?;
    ConfigFile::parse(&text).map_err(|(line, fault)| {
        let cause = match fault {
            ConfigFault::NotText => lang.config_not_text().into(),
            ConfigFault::UnbalancedQuotes => lang.config_unbalanced().into(),
            ConfigFault::Unknown(name) => lab::unknown_setting(&name, lang),
            ConfigFault::WrongCount(name) => lang.config_wrong_count(name),
            ConfigFault::BadValue(name, complaint) => format!("{name}: {complaint}"),
            ConfigFault::SameName => lang.config_same_name().into(),
        };
        Failure(format!("{}:{line}: {cause}", escape::path(path)))
    })
}

fn unusable(root: &Path, error: &io::Error, lang: Lang) -> String {
    match error.kind() {
        io::ErrorKind::WouldBlock => lang.folder_in_use(escape::path(root)),
        _ => lang.folder_unusable(escape::path(root), error),
    }
}

fn unreadable((path, error): &Unreadable, lang: Lang) -> Failure {
    Failure(lang.cannot_read(escape::path(path), error))
}

fn refused(refusal: &Refusal, real: Option<&Path>, lang: Lang) -> Failure {
    Failure(recovery::of_refusal(refusal, &escape::path(real.unwrap_or(Path::new(&refusal.path))), lang))
}
