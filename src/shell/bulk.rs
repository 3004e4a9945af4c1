//! The short way through the shell, for the plain commands of a long script.

use super::{Outcome, Output, Plain, Shell};
use crate::engine::Answer;
use crate::resp::Reply;

/// What became of a command that took the short way.
pub enum Passage {
    /// It got a reply that is no error, and nothing else came of it.
    Smooth,
    /// The next command may have to take the long way.
    Eventful(Outcome),
}

impl Shell {
    /// Whether a plain command needs no more than [`Self::run_in_bulk`] does: no step of history, no
    /// wait for the command before it, and nothing from the coach unless it fails.
    pub fn is_in_bulk(&self) -> bool {
        let is_free = self.backend.remote().is_none() && !self.backend.standing().is_blocked;
        is_free && !self.history.is_on && self.coach.minds_only_errors()
    }

    /// Only while [`super::Session::takes_bulk`] allows it.
    #[inline]
    pub fn run_in_bulk(&mut self, line: &[u8], plain: Plain, out: &mut impl Output) -> Passage {
        let answer = self.backend.execute_known(Some(plain.command), plain.args);
        match &answer {
            Answer::Reply(reply) if !matches!(reply, Reply::Error(_)) && !self.backend.may_have_news() => {
                out.show_reply(reply, self.backend.standing().protocol);
                Passage::Smooth
            }
            _ => Passage::Eventful(self.finish_the_long_way(line, answer, out)),
        }
    }

    #[cold]
    fn finish_the_long_way(&mut self, line: &[u8], answer: Answer, out: &mut dyn Output) -> Outcome {
        let error = if let Answer::Reply(Reply::Error(error)) = &answer { Some(error.clone()) } else { None };
        self.pass_on(answer, out);
        error.map_or(Ok(()), |error| self.coach_error(line, error, out))
    }
}
