//! From a file to a lesson, or to a fault with its file, line and cause.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use serde::de::DeserializeOwned;

use super::{Exercise, Goal, Lesson, Step, yaml};
use crate::host::{Start, files};
use crate::limits;
use crate::resp::Words;
use crate::text::Lang;
use crate::view::escape;

const DEFAULT_CLOCK: &str = "2030-01-01T12:00:00Z";
const MOST_CHOICES: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub file: String,
    pub line: Option<usize>,
    pub cause: String,
}

impl Fault {
    /// One to a line.
    pub fn list(faults: &[Self]) -> String {
        faults.iter().map(Self::to_string).collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

/// The text of a file, kept so that a fault found later can be given its line.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: Cow<'static, str>,
    /// It is part of redlab, so the tests have screened it.
    pub is_built_in: bool,
}

/// A place such as `steps.2.say`, and what is wrong there.
type Flaw = (String, String);

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        Self { name: name.to_owned(), text: text.to_owned().into(), is_built_in: false }
    }

    pub fn read(path: &Path, lang: Lang) -> Result<Self, Fault> {
        let name = escape::path(path);
        let fault = |cause| Fault { file: name.clone(), line: None, cause };
        let bytes = files::read_up_to(path, limits::LESSON_BYTES)
            .map_err(|error| fault(lang.lesson_unreadable(error)))?
            .ok_or_else(|| fault(lang.lesson_too_large(limits::LESSON_BYTES >> 10)))?;
        let text = str::from_utf8(&bytes).map_err(|error| {
            let line = bytes[..error.valid_up_to()].split(|byte| *byte == b'\n').count();
            Fault { line: Some(line), ..fault(lang.lesson_not_utf8().into()) }
        })?;
        Ok(Self::new(&name, text))
    }

    pub fn lesson(&self, lang: Lang) -> Result<Lesson, Fault> {
        let lesson: Lesson = self.parse(lang)?;
        lesson.validate(lang).map_err(|(place, cause)| self.fault_at(&place, cause))?;
        Ok(lesson)
    }

    pub(super) fn parse<T: DeserializeOwned>(&self, lang: Lang) -> Result<T, Fault> {
        let screened = if self.is_built_in { Ok(()) } else { yaml::screen(&self.text, lang) };
        let parsed = screened.and_then(|()| yaml::read(&self.text, lang));
        parsed.map_err(|(line, cause)| Fault { file: self.name.clone(), line, cause })
    }

    pub fn fault_at(&self, place: &str, cause: String) -> Fault {
        Fault { file: self.name.clone(), line: yaml::locate(&self.text, place), cause }
    }

    /// A string as it must be written in a lesson file.
    pub fn quote(text: &str) -> String {
        yaml::quoted(text)
    }
}

fn require(holds: bool, place: impl fmt::Display, cause: impl Into<String>) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err((place.to_string(), cause.into())) }
}

impl Lesson {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(1)
    }

    pub fn start(&self) -> Start {
        Start::parse(self.clock.as_deref().unwrap_or(DEFAULT_CLOCK)).expect("the loader has read the clock")
    }

    /// The rules that the types cannot state.
    fn validate(&self, lang: Lang) -> Result<(), Flaw> {
        let fits_id = |c: char| c.is_alphanumeric() || "-_".contains(c);
        require(
            !self.id.is_empty() && self.id.len() <= 64 && self.id.chars().all(fits_id),
            "id",
            lang.lesson_bad_id(),
        )?;
        let clock = self.clock.as_deref().unwrap_or(DEFAULT_CLOCK);
        require(Start::parse(clock).is_ok(), "clock", lang.lesson_bad_clock())?;
        require(!self.title.in_lang(lang).is_empty(), "title", lang.lesson_empty_text())?;
        let steps = 1..=limits::LESSON_STEPS;
        require(steps.contains(&self.steps.len()), "steps", lang.lesson_bad_step_count(steps.end()))?;
        validate_lines(self.setup.iter(), "setup", lang)?;
        self.steps.iter().enumerate().try_for_each(|(at, step)| step.validate(&format!("steps.{at}"), lang))
    }
}

impl Step {
    fn validate(&self, place: &str, lang: Lang) -> Result<(), Flaw> {
        let kinds = [self.is_question(), self.exercise.is_some(), self.challenge.is_some()];
        require(kinds.iter().filter(|is| **is).count() <= 1, place, lang.lesson_two_kinds())?;
        require(
            self.view.is_none() || self.pane.is_none(),
            format!("{place}.pane"),
            lang.lesson_two_looks(),
        )?;
        require(self.texts().all(|text| !text.in_lang(lang).is_empty()), place, lang.lesson_empty_text())?;
        let is_fair = (2..=MOST_CHOICES).contains(&self.choices.len())
            && self.choices.iter().filter(|choice| choice.right).count() == 1;
        require(
            !self.is_question() || is_fair,
            format!("{place}.choices"),
            lang.lesson_bad_choices(MOST_CHOICES),
        )?;
        validate_lines(self.setup.iter(), &format!("{place}.setup"), lang)?;
        validate_lines(self.show.iter().map(|cue| &*cue.run), &format!("{place}.show"), lang)?;
        self.task().map_or(Ok(()), |task| task.validate(&format!("{place}.{}", self.task_field()), lang))
    }

    /// The name under which [`Self::task`] is written.
    pub fn task_field(&self) -> &'static str {
        if self.challenge.is_some() { "challenge" } else { "exercise" }
    }
}

impl Exercise {
    fn validate(&self, place: &str, lang: Lang) -> Result<(), Flaw> {
        self.goal.validate(&format!("{place}.goal"), lang)?;
        require(!self.solution.is_empty(), format!("{place}.solution"), lang.lesson_empty_line())?;
        validate_lines(self.solution.iter(), &format!("{place}.solution"), lang)?;
        self.mistakes.iter().enumerate().try_for_each(|(at, mistake)| {
            let place = format!("{place}.mistakes.{at}");
            require(!mistake.attempt.is_empty(), &place, lang.lesson_empty_line())?;
            mistake.when.as_ref().map_or(Ok(()), |when| when.validate(&format!("{place}.when"), lang))
        })
    }
}

impl Goal {
    fn validate(&self, place: &str, lang: Lang) -> Result<(), Flaw> {
        let asks_something = !self.is_only_state()
            || !self.after.is_empty()
            || self.state.iter().any(|cue| cue.reply.is_some());
        require(asks_something, place, lang.lesson_empty_goal())?;
        validate_lines(self.state.iter().map(|cue| &*cue.run), &format!("{place}.state"), lang)
    }
}

fn validate_lines<'a>(lines: impl Iterator<Item = &'a str>, place: &str, lang: Lang) -> Result<(), Flaw> {
    lines.enumerate().try_for_each(|(at, line)| match Words::of(line.as_bytes()) {
        Ok(words) => require(!words.is_empty(), format!("{place}.{at}"), lang.lesson_empty_line()),
        Err(quote) => {
            let column = line[..quote.offset].chars().count() + 1;
            Err((format!("{place}.{at}"), lang.unbalanced_quotes(column)))
        }
    })
}
