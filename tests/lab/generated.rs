//! The files that are written from the product, and must stay current.

use std::path::{Path, PathBuf};

/// With this set, the files are rewritten instead of compared.
pub const REGENERATE: &str = "REDLAB_REGENERATE";

pub fn in_repository(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

pub fn read(name: &str) -> String {
    std::fs::read_to_string(in_repository(name)).unwrap_or_default().replace("\r\n", "\n")
}

#[track_caller]
pub fn assert_current(name: &str, text: &str) {
    if std::env::var_os(REGENERATE).is_some() {
        std::fs::write(in_repository(name), text).unwrap();
    }
    assert!(read(name) == text, "{name} is stale: run `{REGENERATE}=1 cargo test generated`");
}

pub fn heading(title: &str) -> String {
    format!("# {title}\n\n<!-- Generated. To refresh: {REGENERATE}=1 cargo test generated -->\n\n")
}
