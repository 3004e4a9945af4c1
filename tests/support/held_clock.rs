//! Real Redis on a wall clock that moves only when told, by way of libfaketime.

use std::env;
use std::path::Path;

use tempfile::TempDir;

use super::server::{REDIS_88, Server};

const VARIABLE: &str = "REDLAB_FAKETIME";

pub struct HeldRedis {
    pub server: Server,
    folder: TempDir,
}

impl HeldRedis {
    pub fn start(unix_millis: i64) -> Result<Self, String> {
        let beside_redis = || REDIS_88.program("../lib/faketime/libfaketimeMT.so.1");
        let library = env::var_os(VARIABLE).map_or_else(beside_redis, Into::into);
        if !library.exists() {
            return Err(format!("found no libfaketime; set {VARIABLE} to the path of libfaketimeMT.so.1"));
        }
        let folder = TempDir::new().map_err(|error| error.to_string())?;
        write_clock(folder.path(), unix_millis)?;
        let clock = folder.path().join("clock");
        let environment = [
            ("LD_PRELOAD", library.as_os_str()),
            ("FAKETIME_TIMESTAMP_FILE", clock.as_os_str()),
            ("FAKETIME_NO_CACHE", "1".as_ref()),
            ("DONT_FAKE_MONOTONIC", "1".as_ref()),
            ("TZ", "UTC".as_ref()),
        ];
        // The library keeps its time in globals, so as few threads as possible should ask it.
        Ok(Self { server: REDIS_88.start_in(&environment, &["--jemalloc-bg-thread", "no"])?, folder })
    }

    pub fn set_clock(&self, unix_millis: i64) -> Result<(), String> {
        write_clock(self.folder.path(), unix_millis)
    }
}

fn write_clock(folder: &Path, unix_millis: i64) -> Result<(), String> {
    let instant = jiff::Timestamp::from_millisecond(unix_millis).map_err(|error| error.to_string())?;
    // The library reads the fraction as a float, so this aims a little into the millisecond.
    let text = format!("{}1\n", instant.strftime("%Y-%m-%d %H:%M:%S%.3f"));
    let draft = folder.join("draft");
    let written = std::fs::write(&draft, text).and_then(|()| std::fs::rename(&draft, folder.join("clock")));
    written.map_err(|error| error.to_string())
}
