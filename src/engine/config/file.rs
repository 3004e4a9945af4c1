//! Reading a `redis.conf`.
//!
//! The file may have been copied from a real server. Whatever would reach beyond the lab, such as
//! its `dir`, `bind`, `include` or `replicaof`, is passed over and reported.

use super::{Change, Complaint, Config, Kind, SETTINGS, Setting};
use crate::base::number;
use crate::format;
use crate::resp::Words;

/// The settings that only a file can give, and that the lab takes from it.
const FILE_NAMES: [&str; 3] = ["dbfilename", "appendfilename", "appenddirname"];

/// Directives that are no settings, and settings of other versions, of Valkey and of TLS builds.
const FOREIGN: &str = "include loadmodule rename-command user sentinel list-max-ziplist-entries \
    list-max-ziplist-value lua-replicate-commands io-threads-do-reads gopher-enabled repl-rdb-channel \
    dual-channel-replication-enabled primaryauth primaryuser availability-zone extended-redis-compatibility";

/// How the settings of the bundled modules begin.
const MODULE_PREFIXES: [&str; 5] = ["bf-", "cf-", "ts-", "search-", "json-"];

/// The settings whose value is several words.
const LISTS: &str = "save client-output-buffer-limit oom-score-adj-values latency-tracking-info-percentiles";

#[derive(Clone, Debug, Default)]
pub struct ConfigFile {
    pub config: Config,
    pub port: Option<u16>,
    /// The directives that asked for something that the lab does not do.
    pub ignored: Vec<&'static str>,
    has_save_line: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConfigFault {
    NotText,
    UnbalancedQuotes,
    Unknown(Vec<u8>),
    WrongCount(&'static str),
    BadValue(&'static str, Complaint),
    /// Two of the settings that name files name the same one.
    SameName,
}

impl ConfigFile {
    /// A fault comes with its line number.
    pub fn parse(text: &[u8]) -> Result<Self, (usize, ConfigFault)> {
        let (mut file, mut last_naming) = (Self::default(), 1);
        for (number, line) in format::meaningful_lines(text) {
            let before = file.names();
            file.add_line(line).map_err(|fault| (number, fault))?;
            last_naming = if before == file.names() { last_naming } else { number };
        }
        let [rdb, folder, aof] = file.names().map(|name| name.to_lowercase());
        if rdb == folder || rdb == aof || folder == aof {
            Err((last_naming, ConfigFault::SameName))
        } else {
            Ok(file)
        }
    }

    fn names(&self) -> [super::FileName; 3] {
        let disk = &self.config.disk;
        [disk.rdb_name.clone(), disk.aof_folder.clone(), disk.aof_name.clone()]
    }

    fn add_line(&mut self, line: &[u8]) -> Result<(), ConfigFault> {
        if line.contains(&0) {
            return Err(ConfigFault::NotText);
        }
        let words = Words::of(line).or(Err(ConfigFault::UnbalancedQuotes))?;
        let words: Vec<&[u8]> = words.iter().collect();
        let Some((name, values)) = words.split_first() else { return Ok(()) };
        let Some(setting) = Setting::named(name) else {
            let lower = name.to_ascii_lowercase();
            let is_of_module = lower.contains(&b'.')
                || MODULE_PREFIXES.iter().any(|prefix| lower.starts_with(prefix.as_bytes()));
            let foreign = FOREIGN.split(' ').find(|known| known.as_bytes() == lower);
            self.ignore(
                foreign
                    .or(is_of_module.then_some("loadmodule"))
                    .ok_or(ConfigFault::Unknown(name.to_vec()))?,
            );
            return Ok(());
        };
        let mut value = values.join(&b' ');
        if setting.change != Change::Allowed && !FILE_NAMES.contains(&setting.name) {
            if setting.name == "port" {
                let port = number::parse_as::<u16>(&value);
                let bad =
                    ConfigFault::BadValue("port", "argument must be between 0 and 65535 inclusive".into());
                self.port = Some(port.ok_or(bad)?).filter(|port| *port > 0);
            } else if !value.eq_ignore_ascii_case(&self.config.get(setting)) {
                self.ignore(setting.name);
            }
            return Ok(());
        }
        let is_list =
            LISTS.split(' ').any(|list| list == setting.name) || matches!(setting.kind, Kind::SomeOf(_));
        if values.is_empty() || (values.len() > 1 && !is_list) {
            return Err(ConfigFault::WrongCount(setting.name));
        }
        // The first `save` line replaces the defaults, and each later one adds to it.
        if setting.name == "save" && std::mem::replace(&mut self.has_save_line, true) && !value.is_empty() {
            if self.config.disk.save_points.0.len() >= crate::limits::SAVE_POINTS {
                return Err(ConfigFault::BadValue("save", "Invalid save parameters".into()));
            }
            value = [&self.config.get(setting), &b" "[..], &value].concat().trim_ascii_start().to_vec();
        }
        self.config.set(setting, &value).map_err(|complaint| ConfigFault::BadValue(setting.name, complaint))
    }

    fn ignore(&mut self, name: &'static str) {
        if !self.ignored.contains(&name) {
            self.ignored.push(name);
        }
    }

    /// Every name that a line may start with, for suggesting one.
    pub fn directives() -> impl Iterator<Item = &'static str> {
        SETTINGS.iter().flat_map(Setting::names).chain(FOREIGN.split(' '))
    }
}
