//! The settings that say when data is written to disk, and under which names.

use super::kind::{self, Complaint, Stored};
use crate::base::{Bytes, number};
use crate::format::manifest;

/// The lab's own entries in its folder, which no setting may name.
pub const BACKUP_FOLDER: &str = "backups";
pub const MEMO_FILE: &str = "redlab.json";

#[derive(Clone, Debug)]
pub struct Persistence {
    /// For CONFIG GET only. The host chooses the folder.
    pub dir: Bytes,
    pub rdb_name: FileName,
    pub aof_folder: FileName,
    pub aof_name: FileName,
    pub save_points: SavePoints,
    pub stops_writes_on_error: bool,
    /// Microseconds that a background job spends on each key, so that it can be watched.
    pub key_save_delay: u32,
    pub appendonly: bool,
    pub fsync: Fsync,
    pub skips_fsync_on_rewrite: bool,
    pub rewrite_percentage: u32,
    pub rewrite_min_bytes: usize,
    pub uses_rdb_preamble: bool,
    pub writes_timestamps: bool,
    pub loads_truncated: bool,
    pub corrupt_tail_bytes: usize,
}

impl Default for Persistence {
    fn default() -> Self {
        let points = [(3600, 1), (300, 100), (60, 10_000)];
        Self {
            dir: ".".into(),
            rdb_name: FileName("dump.rdb".into()),
            aof_folder: FileName("appendonlydir".into()),
            aof_name: FileName("appendonly.aof".into()),
            save_points: SavePoints(points.map(|(seconds, changes)| SavePoint { seconds, changes }).into()),
            stops_writes_on_error: true,
            key_save_delay: 0,
            appendonly: false,
            fsync: Fsync::EverySec,
            skips_fsync_on_rewrite: false,
            rewrite_percentage: 100,
            rewrite_min_bytes: 64 << 20,
            uses_rdb_preamble: true,
            writes_timestamps: false,
            loads_truncated: true,
            corrupt_tail_bytes: 0,
        }
    }
}

impl Persistence {
    pub fn has_other_snapshot(&self) -> bool {
        *self.rdb_name != *Self::default().rdb_name
    }

    pub fn saves(&self) -> bool {
        !self.save_points.0.is_empty()
    }

    /// The path, within the folder, of a part of the AOF.
    pub fn aof_path(&self, name: &str) -> String {
        format!("{}/{name}", &*self.aof_folder)
    }

    pub fn manifest_path(&self) -> String {
        self.aof_path(&format!("{}.manifest", &*self.aof_name))
    }
}

/// A name that cannot lead out of the folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileName(std::sync::Arc<str>);

impl std::ops::Deref for FileName {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Stored for FileName {
    fn show(&self) -> Bytes {
        (**self).into()
    }

    fn store(&mut self, text: &[u8]) -> Result<(), Complaint> {
        let name = manifest::file_name(text).ok_or("it can't be a path, just a filename")?;
        if [BACKUP_FOLDER, MEMO_FILE].iter().any(|own| own.eq_ignore_ascii_case(name)) {
            return Err("redlab uses that name itself".into());
        }
        self.0 = name.into();
        Ok(())
    }
}

/// `appendfsync`: when the OS is told to move the AOF from its cache to the disk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fsync {
    #[default]
    EverySec,
    Always,
    No,
}

impl Fsync {
    pub fn name(self) -> &'static str {
        ["everysec", "always", "no"][self as usize]
    }
}

impl Stored for Fsync {
    fn show(&self) -> Bytes {
        self.name().into()
    }

    fn store(&mut self, text: &[u8]) -> Result<(), Complaint> {
        *self = match kind::choose("everysec, always, no", text)? {
            "always" => Self::Always,
            "no" => Self::No,
            _ => Self::EverySec,
        };
        Ok(())
    }
}

/// A snapshot is taken once there are this many changes and the last is more than this old.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SavePoint {
    pub seconds: i64,
    pub changes: i64,
}

#[derive(Clone, Debug)]
pub struct SavePoints(pub std::sync::Arc<[SavePoint]>);

impl Stored for SavePoints {
    fn show(&self) -> Bytes {
        let each: Vec<_> =
            self.0.iter().map(|point| format!("{} {}", point.seconds, point.changes)).collect();
        each.join(" ").into()
    }

    fn store(&mut self, text: &[u8]) -> Result<(), Complaint> {
        let numbers: Vec<i64> = kind::words(text).filter_map(number::parse_int).collect();
        self.0 =
            numbers.as_chunks().0.iter().map(|&[seconds, changes]| SavePoint { seconds, changes }).collect();
        Ok(())
    }
}
