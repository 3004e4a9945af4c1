//! Lessons in order: the built-in course, or a file or folder of one's own.

use std::path::Path;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use super::{Fault, Lesson, Source, Text};
use crate::limits;
use crate::text::Lang;
use crate::view::escape;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/lessons");

/// The file of a folder that puts its lessons into chapters.
const CONTENTS: &str = "course.yaml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    #[serde(rename = "format")]
    _format: u64,
    chapters: Vec<Chapter>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    pub title: Text,
    /// Their ids, in order.
    #[serde(default)]
    pub lessons: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub lesson: Lesson,
    pub source: Source,
    /// The title of the chapter that lists it.
    pub chapter: Option<Text>,
}

#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    pub entries: Vec<Entry>,
}

impl Catalogue {
    pub fn built_in() -> &'static Self {
        static COURSE: LazyLock<Catalogue> = LazyLock::new(|| {
            Catalogue::of(Catalogue::built_in_sources().map(Ok), Lang::En).expect("a test loads the course")
        });
        &COURSE
    }

    pub(super) fn built_in_sources() -> impl Iterator<Item = Source> {
        BUILT_IN.files().filter(|file| is_yaml(file.path())).map(|file| Source {
            name: format!("lessons/{}", file.path().display()),
            text: file.contents_utf8().unwrap_or_default().into(),
            is_built_in: true,
        })
    }

    /// One file, or the YAML files of a folder in the order of their names.
    pub fn open(path: &Path, lang: Lang) -> Result<Self, Vec<Fault>> {
        let file = escape::path(path);
        let fault = |cause| vec![Fault { file: file.clone(), line: None, cause }];
        let mut paths = vec![path.to_owned()];
        if path.is_dir() {
            let listing = path.read_dir().map_err(|error| fault(lang.lesson_unreadable(error)))?;
            paths = listing
                .flatten()
                .map(|entry| entry.path())
                .filter(|path| is_yaml(path) && path.is_file())
                .collect();
            paths.sort();
        }
        if paths.len() > limits::LESSONS_IN_FOLDER {
            return Err(fault(lang.too_many_lessons(limits::LESSONS_IN_FOLDER)));
        }
        let catalogue = Self::of(paths.iter().map(|path| Source::read(path, lang)), lang)?;
        if catalogue.entries.is_empty() { Err(fault(lang.no_lessons_here().into())) } else { Ok(catalogue) }
    }

    /// Reports every file that is broken, not just the first.
    pub(super) fn of(
        sources: impl Iterator<Item = Result<Source, Fault>>,
        lang: Lang,
    ) -> Result<Self, Vec<Fault>> {
        let (mut catalogue, mut contents, mut faults) = (Self::default(), None, Vec::new());
        for source in sources {
            let added = source.and_then(|source| match Path::new(&source.name).ends_with(CONTENTS) {
                true => source.parse(lang).map(|parsed| contents = Some((parsed, source))),
                false => catalogue.add(source, lang),
            });
            faults.extend(added.err());
        }
        if let Some((contents, source)) = contents.filter(|_| faults.is_empty()) {
            faults.extend(catalogue.arrange(&contents, &source, lang).err());
        }
        if faults.is_empty() { Ok(catalogue) } else { Err(faults) }
    }

    fn add(&mut self, source: Source, lang: Lang) -> Result<(), Fault> {
        let lesson = source.lesson(lang)?;
        if let Some(twin) = self.position(&lesson.id) {
            return Err(source.fault_at("id", lang.lesson_id_taken(&self.entries[twin].source.name)));
        }
        self.entries.push(Entry { lesson, source, chapter: None });
        Ok(())
    }

    /// Lessons that no chapter lists come last.
    fn arrange(&mut self, contents: &Contents, source: &Source, lang: Lang) -> Result<(), Fault> {
        let mut listed = Vec::new();
        for (number, chapter) in contents.chapters.iter().enumerate() {
            for (at, id) in chapter.lessons.iter().enumerate() {
                let Some(position) = self.position(id) else {
                    let cause = lang.course_lacks_lesson(escape::text(id.as_bytes()));
                    return Err(source.fault_at(&format!("chapters.{number}.lessons.{at}"), cause));
                };
                listed.push(Entry { chapter: Some(chapter.title.clone()), ..self.entries.remove(position) });
            }
        }
        self.entries.splice(..0, listed);
        Ok(())
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.entries.iter().position(|entry| entry.lesson.id.eq_ignore_ascii_case(id))
    }
}

impl Entry {
    /// Whether the word is in its id, chapter, title, summary or recap, in either language, or is a
    /// command that it teaches.
    pub fn is_about(&self, word: &str) -> bool {
        let word = word.to_lowercase();
        let mut texts = self.lesson.outline().chain(self.chapter.iter().flat_map(Text::in_each_lang));
        texts.any(|text| text.to_lowercase().contains(&word)) || self.teaches(&word)
    }

    /// Whether it shows, or has the learner type, a line that starts with these words.
    pub fn teaches(&self, command: &str) -> bool {
        let starts_so = |line: &str| {
            let mut words = line.split_whitespace();
            command
                .split_whitespace()
                .all(|word| words.next().is_some_and(|typed| typed.eq_ignore_ascii_case(word)))
        };
        self.lesson.steps.iter().flat_map(|step| step.lines().skip(step.setup.iter().len())).any(starts_so)
    }
}

fn is_yaml(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden
        && path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("yaml") || end.eq_ignore_ascii_case("yml"))
}
