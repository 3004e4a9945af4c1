//! The coach: one short note under a reply, with the corrected line.
//!
//! | File | Looks at |
//! |---|---|
//! | `paste` | prompts and reply lines in a pasted transcript |
//! | `tidy` | the characters of a line: remarks, semicolons, a Chinese input method |
//! | `failure` | an error that is about the data or the moment, not the line |
//! | `nodes` | an error that is about which node got the command |
//! | `repair` | any other error: it searches `names` and `edits` for a line that `grammar` accepts |
//! | `silent` | a command that succeeded, with `deadlines`, `keys` and `traps` |
//!
//! The coach never changes a reply and never sends a command. It knows the data only through the
//! questions in `host::questions`.

mod deadlines;
mod edits;
mod failure;
mod grammar;
mod guess;
mod keys;
mod names;
mod nodes;
mod paste;
mod repair;
mod roles;
mod silent;
mod spelling;
mod tidy;
mod traps;
mod values;

use ratatui::text::{Line, Span};

pub(super) use self::paste::without_prompt;
use super::{Block, Outcome, Output, Shell, Stop, Surface, lab};
use crate::base::Bytes;
use crate::engine::Answer;
use crate::engine::command::Command;
use crate::host::Backend;
use crate::limits;
use crate::resp::{Reply, Words, secret};
use crate::text::Lang;
use crate::view::{escape, styled, theme};

#[derive(Default)]
pub struct Coach {
    pub is_off: bool,
    /// The line being run was typed by the learner, and has not reached Redis yet.
    pub(super) is_watching: bool,
    paste: paste::Paste,
    memory: silent::Memory,
    /// The error that the line got.
    error: Option<Bytes>,
    advice: Option<Box<Advice>>,
    /// The corrected line that Tab types.
    offer: Option<String>,
    /// How many lines of a script have been looked into.
    consultations: usize,
    /// How many lines of a script have been run.
    script_lines: usize,
}

impl Coach {
    /// A long script is bulk work and not typing, so past its start only its errors are looked at.
    #[inline]
    fn is_thorough(&self) -> bool {
        self.script_lines <= limits::COACH_WATCHED_LINES
    }

    /// Whether the next line can be neither a slip to look into nor a reply in a pasted transcript.
    pub(super) fn minds_only_errors(&self) -> bool {
        !self.is_thorough() && self.paste == paste::Paste::Outside
    }
}

/// What the coach has to say about one line.
#[derive(Clone, Debug, Default)]
struct Advice {
    note: String,
    /// The command whose usage is shown.
    usage: Option<&'static Command>,
    /// The words of the corrected line.
    fix: Option<Vec<String>>,
}

impl Advice {
    fn new(note: impl Into<String>) -> Self {
        Self { note: note.into(), ..Self::default() }
    }

    fn with_fix(self, fix: Vec<String>) -> Self {
        Self { fix: Some(fix), ..self }
    }
}

/// What every rule may consult.
#[derive(Clone, Copy)]
struct Context<'a> {
    data: &'a Backend,
    lang: Lang,
}

impl Shell {
    /// What there is to run of a line that may be part of a pasted transcript. `None` for a reply.
    #[inline]
    pub fn unpasted<'a>(&mut self, line: &'a [u8]) -> Option<&'a [u8]> {
        self.coach.paste.admit(line)
    }

    /// As [`Self::run_line`], for a line of the learner's own. [`Self::give_advice`] must follow.
    #[inline]
    pub fn run_typed(&mut self, line: &[u8], out: &mut dyn Output) -> Outcome {
        let may_watch = !self.coach.is_off && line.len() <= limits::COACH_LINE_BYTES;
        self.coach.is_watching = may_watch;
        self.coach.script_lines += usize::from(self.surface == Surface::Script);
        let outcome = self.run_line(line, out);
        let was_sent = !std::mem::take(&mut self.coach.is_watching);
        let is_suspect = self.coach.error.is_some()
            || !was_sent
            || self.coach.is_thorough() && tidy::is_suspect(line, &self.words);
        if may_watch && is_suspect {
            self.look_into(line, was_sent);
        }
        outcome
    }

    /// Explains the error of a line that did not come through [`Self::run_typed`].
    pub(super) fn coach_error(&mut self, line: &[u8], error: Bytes, out: &mut dyn Output) -> Outcome {
        if !self.coach.is_off {
            self.coach.error = Some(error);
            self.look_into(line, true);
        }
        self.give_advice(line, Ok(()), out)
    }

    /// Runs a command, and notes what only the moments before and after it can tell.
    #[inline]
    pub(super) fn coached(&mut self, args: &[&[u8]], run: impl FnOnce(&mut Self) -> Answer) -> Answer {
        if self.coach.is_watching && self.coach.is_thorough() {
            self.coached_thoroughly(args, run)
        } else {
            self.coached_on_error(run)
        }
    }

    fn coached_thoroughly(&mut self, args: &[&[u8]], run: impl FnOnce(&mut Self) -> Answer) -> Answer {
        let before = self.coach.memory.before(args, &self.backend, self.surface == Surface::Script);
        let answer = self.coached_on_error(run);
        if self.coach.error.is_none() {
            let context = Context { data: &self.backend, lang: self.canvas.lang };
            self.coach.advice = self.coach.memory.after(context, args, before, &answer).map(Box::new);
        }
        answer
    }

    /// As [`Self::coached`], where asking about the data for each command would cost too much.
    #[inline]
    pub(super) fn coached_on_error(&mut self, run: impl FnOnce(&mut Self) -> Answer) -> Answer {
        let (is_watching, answer) = (std::mem::take(&mut self.coach.is_watching), run(self));
        if let (true, Answer::Reply(Reply::Error(error))) = (is_watching, &answer) {
            self.coach.error = Some(error.clone());
        }
        answer
    }

    #[cold]
    fn look_into(&mut self, line: &[u8], was_sent: bool) {
        let (error, is_script) = (self.coach.error.take(), self.surface == Surface::Script);
        let Ok(line) = str::from_utf8(line) else { return };
        let line = line.trim_start_matches('\u{feff}').trim_ascii();
        let first = line.split_ascii_whitespace().next().unwrap_or_default();
        let is_spent = is_script && self.coach.consultations >= limits::COACH_SCRIPT_LINES;
        if line.is_empty()
            || lab::name_of(first.as_bytes()).is_some()
            || is_spent
            || (self.backend.remote().is_some() && secret::is_in(line.as_bytes()))
            || (is_script && line.starts_with('#'))
        {
            return;
        }
        self.coach.consultations += usize::from(is_script);
        let context = Context { data: &self.backend, lang: self.lang() };
        let advice = match error {
            Some(error) => {
                let lab_names: Vec<_> = self.lab_commands().map(|about| about.name).collect();
                failure::explain(context, line, &String::from_utf8_lossy(&error), &lab_names)
            }
            None if was_sent => tidy::of_success(context, line),
            None => tidy::of_unsent(context, line),
        };
        self.coach.advice = advice.map(Box::new).or(self.coach.advice.take());
    }

    /// Takes back what the coach was about to say, because a lesson has said it better.
    pub fn hush_coach(&mut self) {
        self.coach.advice = None;
    }

    /// Shows the note on the line that was just run. For a refused line it joins the refusal.
    #[inline]
    pub fn give_advice(&mut self, line: &[u8], outcome: Outcome, out: &mut dyn Output) -> Outcome {
        self.coach.offer = None;
        match self.coach.advice.take() {
            None => outcome,
            Some(advice) => self.show_advice(*advice, line, outcome, out),
        }
    }

    #[cold]
    fn show_advice(
        &mut self,
        advice: Advice,
        line: &[u8],
        outcome: Outcome,
        out: &mut dyn Output,
    ) -> Outcome {
        if self.backend.remote_mut().is_some_and(|remote| remote.take_doubt()) && advice.usage.is_none() {
            return outcome;
        }
        let lang = self.lang();
        let fix = advice.fix.map(|words| spelt(&words, line));
        let usage = advice.usage.map(grammar::usage);
        let mut note = styled::marked(&advice.note, theme::PLAIN);
        if self.surface == Surface::Script || outcome.is_err() {
            note.extend(usage.map(|usage| Span::raw(lang.coach_usage(usage))));
            // A fix that only leaves room for a missing word is of use at a prompt, and not in print.
            let is_news = |fix: &&String| fix.trim_end().as_bytes() != line.trim_ascii();
            note.extend(fix.as_ref().filter(is_news).map(|fix| Span::raw(lang.coach_try(fix))));
            self.coach.offer = fix;
            if let Err(Stop::Refused(reason)) = outcome {
                return Err(Stop::Refused(lang.coach_and(reason, escape::backticks(&note.to_string()))));
            }
            out.push(Block::Note(note));
            return outcome;
        }
        note.spans.insert(0, "  ".into());
        out.push(Block::Note(note));
        if let Some(usage) = usage {
            out.push(Block::Note(Line::styled(format!("  {usage}"), theme::FAINT)));
        }
        if let Some(fix) = &fix {
            let key = Span::styled("[Tab]", theme::WARNING);
            out.push(Block::Note(Line::from(vec![
                "  ".into(),
                key,
                " ".into(),
                Span::styled(fix.clone(), theme::COMMAND),
            ])));
        }
        self.coach.offer = fix;
        outcome
    }

    /// The corrected line, while it is on offer.
    pub fn offer(&self) -> Option<&str> {
        self.coach.offer.as_deref()
    }
}

/// The words as a line. One that was in `line` keeps the quotes that it had there.
fn spelt(words: &[String], line: &[u8]) -> String {
    let typed = Words::of(line).unwrap_or_default();
    let spell = |word: &String| {
        let span = typed.iter().zip(typed.spans()).find(|(typed, _)| *typed == word.as_bytes());
        let as_typed = span.and_then(|(_, span)| str::from_utf8(&line[span]).ok());
        let is_plain = |text: &str| !text.contains(escape::is_unprintable);
        match as_typed.filter(|text| is_plain(text)) {
            Some(text) => text.to_owned(),
            None if word.contains('"') && !word.contains(['\'', '\\']) && is_plain(word) => {
                format!("'{word}'")
            }
            None => escape::word(word.as_bytes()),
        }
    };
    words.iter().map(spell).collect::<Vec<_>>().join(" ")
}

/// `None` if a quote is left open, or a word is not text.
fn split(line: &str) -> Option<Vec<String>> {
    owned(&Words::of(line.as_bytes()).ok()?.iter().collect::<Vec<_>>())
}

fn owned(args: &[&[u8]]) -> Option<Vec<String>> {
    args.iter().map(|word| Some(str::from_utf8(word).ok()?.to_owned())).collect()
}

/// A user's word, fit for a note.
fn shown(word: impl AsRef<[u8]>) -> String {
    lab::shown(word.as_ref())
}

/// One of Redis's words, in the letter case in which `model` was typed.
fn in_case_of(model: impl AsRef<[u8]>, word: &str) -> String {
    match model.as_ref().iter().any(u8::is_ascii_lowercase) {
        true => word.to_lowercase(),
        false => word.to_uppercase(),
    }
}

/// `words` with those in `range` replaced.
fn spliced<S: AsRef<str>>(words: &[String], range: std::ops::Range<usize>, with: &[S]) -> Vec<String> {
    let mut words = words.to_vec();
    words.splice(range, with.iter().map(|word| word.as_ref().to_owned()));
    words
}
