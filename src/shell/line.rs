//! From a typed line to the commands that it stands for.

use super::{Outcome, Output, Shell, Stop, lab};
use crate::base::{number, without_bom};
use crate::limits;
use crate::resp::lend;

impl Shell {
    /// Carries out one line. Blank lines and `#` lines do nothing.
    pub fn run_line(&mut self, line: &[u8], out: &mut dyn Output) -> Outcome {
        if line.len() > limits::LINE_BYTES {
            return Err(Stop::Refused(self.lang().line_too_long(limits::LINE_BYTES >> 20)));
        }
        let line = without_bom(line);
        if line.trim_ascii_start().starts_with(b"#") {
            return Ok(());
        }
        let mut words = std::mem::take(&mut self.words);
        if let Err(quote) = words.split(line) {
            let column = String::from_utf8_lossy(&line[..quote.offset]).chars().count() + 1;
            return Err(Stop::Refused(self.lang().unbalanced_quotes(column)));
        }
        let outcome = lend(words.iter(), |args| self.run_step(line, args, out));
        self.words = words;
        outcome
    }

    #[inline]
    pub(super) fn run_step(&mut self, line: &[u8], args: &[&[u8]], out: &mut dyn Output) -> Outcome {
        if !self.history.is_on {
            return self.run_words(args, out);
        }
        self.as_step(line, |shell| {
            let outcome = shell.run_words(args, out);
            // A lab command may read a file or the wall clock.
            let is_for_redis = args.iter().take(2).all(|word| lab::name_of(word).is_none());
            let is_repeatable = is_for_redis && outcome.is_ok();
            (outcome, is_repeatable)
        })
    }

    #[inline]
    pub(super) fn run_words(&mut self, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
        if let Some(outcome) = self.backend.remote().is_some().then(|| self.take_answer(args, out)).flatten()
        {
            return outcome;
        }
        match args {
            [] => Ok(()),
            [first, ..] if lab::name_of(first).is_some() => lab::run(self, args, out),
            [count @ [b'0'..=b'9' | b'-', ..], command @ ..] if !command.is_empty() => {
                match number::parse_int(count) {
                    Some(count) => self.repeat(count, command, out),
                    None => self.send(args, out),
                }
            }
            _ => self.send(args, out),
        }
    }

    /// redis-cli's `3 incr n`.
    fn repeat(&mut self, count: i64, command: &[&[u8]], out: &mut dyn Output) -> Outcome {
        if !usize::try_from(count).is_ok_and(|count| (1..=limits::REPEATS).contains(&count)) {
            return Err(Stop::Refused(self.lang().bad_repeat(limits::REPEATS)));
        }
        for done in 0..count {
            if self.interrupt().is_raised() {
                return Err(Stop::Refused(self.lang().stopped_after(done)));
            }
            match lab::name_of(command[0]) {
                Some(_) => lab::run(self, command, out)?,
                None => self.send(command, out)?,
            }
        }
        Ok(())
    }
}
