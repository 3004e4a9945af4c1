//! How far the learner has come, by lesson id, in `progress.json`.
//!
//! The file is read again before every change, so two labs that are open at once both count.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::base::without_bom;
use crate::host::files;
use crate::lesson::{Catalogue, Entry};
use crate::text::Lang;
use crate::view::escape;

const FORMAT: u64 = 1;

/// The help that a learner has needed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub mistakes: u32,
    pub hints: u32,
    pub solutions: u32,
    pub skipped: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    /// How many steps lie behind the learner.
    pub step: usize,
    /// The end has been reached at some time.
    pub done: bool,
    #[serde(flatten)]
    pub tally: Tally,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Marks {
    format: u64,
    lessons: BTreeMap<String, Mark>,
}

impl Marks {
    pub fn of(&self, entry: &Entry) -> Option<&Mark> {
        self.lessons.get(&key(entry))
    }

    /// Where to resume. A lesson that was finished starts again.
    pub fn step_of(&self, entry: &Entry) -> usize {
        self.of(entry).map(|mark| mark.step).filter(|step| *step < entry.lesson.steps.len()).unwrap_or(0)
    }

    /// The first lesson that is not done.
    pub fn next_in(&self, catalogue: &Catalogue) -> Option<usize> {
        catalogue.entries.iter().position(|entry| !self.of(entry).is_some_and(|mark| mark.done))
    }
}

/// An author's copy of a built-in lesson must not tick off the original.
fn key(entry: &Entry) -> String {
    format!("{}{}", if entry.source.is_built_in { "" } else { "own:" }, entry.lesson.id)
}

enum Trouble {
    SetAside(PathBuf),
    TooNew,
    Failed(io::Error),
}

#[derive(Default)]
pub struct Progress {
    /// `None` keeps progress for this session only.
    path: Option<PathBuf>,
    marks: Marks,
    trouble: Option<(PathBuf, Trouble)>,
}

impl Progress {
    pub fn in_folder(folder: Option<PathBuf>) -> Self {
        Self { path: folder.map(|folder| folder.join("progress.json")), ..Self::default() }
    }

    pub fn load(&mut self) -> Marks {
        if let Some(path) = self.path.clone() {
            match read(&path) {
                Ok(marks) => self.marks = marks,
                Err(trouble) => self.suffer(path, trouble),
            }
        }
        self.marks.clone()
    }

    pub(super) fn note(&mut self, entry: &Entry, step: usize, more: Tally) {
        if more == Tally::default() && self.marks.of(entry).is_some_and(|mark| mark.step == step) {
            return;
        }
        self.load();
        let Mark { step: kept, done, tally } = self.marks.lessons.entry(key(entry)).or_default();
        (*kept, *done) = (step, *done || step == entry.lesson.steps.len());
        *tally = Tally {
            mistakes: tally.mistakes.saturating_add(more.mistakes),
            hints: tally.hints.saturating_add(more.hints),
            solutions: tally.solutions.saturating_add(more.solutions),
            skipped: tally.skipped.saturating_add(more.skipped),
        };
        self.marks.format = FORMAT;
        if let Some(path) = self.path.clone()
            && let Err(error) =
                files::replace(&path, |file| Ok(serde_json::to_writer_pretty(file, &self.marks)?))
        {
            self.suffer(path, Trouble::Failed(error));
        }
    }

    /// A file that is still in the way is left alone for the rest of the session.
    fn suffer(&mut self, path: PathBuf, trouble: Trouble) {
        self.path.take_if(|_| !matches!(trouble, Trouble::SetAside(_)));
        self.trouble = Some((path, trouble));
    }

    /// What the learner has yet to be told about the file.
    pub fn take_trouble(&mut self, lang: Lang) -> Option<String> {
        let shown = escape::path;
        let (path, trouble) = self.trouble.take()?;
        Some(match trouble {
            Trouble::SetAside(aside) => lang.progress_damaged(shown(&aside)),
            Trouble::TooNew => lang.progress_too_new(shown(&path)),
            Trouble::Failed(error) => lang.progress_not_kept(shown(&path), error),
        })
    }
}

fn read(path: &Path) -> Result<Marks, Trouble> {
    #[derive(Deserialize)]
    struct Version {
        format: u64,
    }

    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Marks::default()),
        bytes => bytes.map_err(Trouble::Failed)?,
    };
    let json = without_bom(&bytes);
    if serde_json::from_slice(json).is_ok_and(|Version { format }| format > FORMAT) {
        return Err(Trouble::TooNew);
    }
    serde_json::from_slice(json)
        .map_err(|_| files::set_aside(path, "damaged").map_or_else(Trouble::Failed, Trouble::SetAside))
}
