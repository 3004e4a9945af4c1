//! The lines typed so far, kept in the user's data folder.
//!
//! Each line is appended as it is typed, so a crash loses none and two labs can share the file.
//! If the file cannot be read or written, the history just lasts as long as the process.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use crate::limits::{HISTORY_LINE_BYTES, HISTORY_LINES};
use crate::resp::secret;
use crate::view::escape;

#[derive(Debug, Default)]
pub struct History {
    /// Oldest first.
    lines: Vec<String>,
    file: Option<File>,
}

impl History {
    pub fn of_user() -> Self {
        crate::host::data_folder().map_or_else(Self::default, |folder| Self::open(&folder))
    }

    fn open(folder: &Path) -> Self {
        let path = folder.join("history");
        let saved = fs::read(&path).unwrap_or_default();
        let saved = String::from_utf8_lossy(&saved);
        let saved: Vec<_> = saved.lines().filter(|line| is_worth_keeping(line)).collect();
        let recent = &saved[saved.len().saturating_sub(HISTORY_LINES)..];
        if saved.len() > 2 * HISTORY_LINES {
            let _ = crate::host::files::replace(&path, |file| writeln!(file, "{}", recent.join("\n")));
        }
        let _ = fs::create_dir_all(folder);
        Self { lines: recent.iter().map(|line| line.to_string()).collect(), file: open_private(&path).ok() }
    }

    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    /// Adds the line, and says whether it did.
    pub fn add(&mut self, line: &str) -> bool {
        if !is_worth_keeping(line) || self.lines.last().is_some_and(|last| last == line) {
            return false;
        }
        if let Some(file) = &mut self.file {
            let _ = file.write_all(format!("{line}\n").as_bytes());
        }
        self.lines.push(line.to_owned());
        true
    }
}

fn is_worth_keeping(line: &str) -> bool {
    !line.trim().is_empty()
        && line.len() <= HISTORY_LINE_BYTES
        && !line.contains(|c| c != '\t' && escape::is_unprintable(c))
        && !secret::is_in(line.as_bytes())
}

fn open_private(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).open(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_last_but_repeats_and_passwords_do_not() {
        let folder = tempfile::tempdir().unwrap();
        let mut history = History::open(folder.path());
        for line in ["get 键", "get 键", " ", "AUTH x", "hello 3 auth me x", "get auth"] {
            history.add(line);
        }
        assert_eq!(History::open(folder.path()).lines(), ["get 键", "get auth"]);
    }

    #[test]
    fn a_long_file_is_cut_to_its_newest_lines() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("history");
        let lines: String = (0..=2 * HISTORY_LINES).map(|n| format!("get {n}\n")).collect();
        fs::write(&path, lines).unwrap();
        History::open(folder.path()).add("ping");
        let kept = fs::read_to_string(path).unwrap();
        assert_eq!(kept.lines().count(), HISTORY_LINES + 1);
        assert!(kept.ends_with(&format!("get {}\nping\n", 2 * HISTORY_LINES)));
    }
}
