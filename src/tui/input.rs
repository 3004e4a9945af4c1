//! The line being typed, and the three things that rewrite it: recall, search and completion.

use tui_input::{Input, InputRequest};

use super::steer::Direction;
use crate::shell::Completion;
use crate::term::Draft;

#[derive(Default)]
pub struct InputLine {
    input: Input,
    pub mode: Mode,
}

#[derive(Default)]
pub enum Mode {
    #[default]
    Typing,
    /// Showing line `at` of the history. `own` is what was typed before.
    Recalling { at: usize, own: Draft },
    /// Showing line `at` of the history, the last that matched.
    Searching { query: String, at: usize, is_found: bool, own: Draft },
    /// Tab steps through the candidates.
    Completing { completion: Completion, chosen: Option<usize> },
}

impl InputLine {
    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// The text on each side of the cursor.
    pub fn halves(&self) -> (&str, &str) {
        let text = self.text();
        text.split_at(text.char_indices().nth(self.input.cursor()).map_or(text.len(), |(at, _)| at))
    }

    pub fn draft(&self) -> Draft {
        Draft::new(self.text(), self.halves().0.len())
    }

    pub fn set(&mut self, before: &str, after: &str) {
        let input = std::mem::take(&mut self.input);
        self.input = input.with_value([before, after].concat()).with_cursor(before.chars().count());
    }

    pub fn take(&mut self) -> String {
        self.mode = Mode::Typing;
        self.input.value_and_reset()
    }

    pub fn insert(&mut self, text: &str) {
        let Draft { before, after } = self.draft();
        self.set(&(before + text), &after);
        self.mode = Mode::Typing;
    }

    pub fn edit(&mut self, request: InputRequest, history: &[String]) {
        match (&mut self.mode, request) {
            (Mode::Searching { query, at, .. }, InputRequest::InsertChar(c)) => {
                query.push(c);
                let end = history.len().min(*at + 1);
                self.find(&history[..end]);
            }
            (Mode::Searching { query, .. }, InputRequest::DeletePrevChar) => {
                query.pop();
                self.find(history);
            }
            (mode, request) => {
                if !matches!(mode, Mode::Recalling { .. }) {
                    *mode = Mode::Typing;
                }
                self.input.handle(request);
            }
        }
    }

    pub fn recall(&mut self, direction: Direction, history: &[String]) {
        let (at, own) = match std::mem::take(&mut self.mode) {
            Mode::Recalling { at, own } | Mode::Searching { at, own, .. } => (at, own),
            _ => (history.len(), self.draft()),
        };
        let at = match direction {
            Direction::Back => at.saturating_sub(1),
            Direction::Forward => at + 1,
        };
        match history.get(at) {
            Some(line) => {
                self.set(line, "");
                self.mode = Mode::Recalling { at, own };
            }
            None => self.set(&own.before, &own.after),
        }
    }

    /// Starts a search, or goes on to an older match.
    pub fn search(&mut self, history: &[String]) {
        if let Mode::Searching { at, .. } = self.mode {
            return self.find(&history[..at]);
        }
        self.mode =
            Mode::Searching { query: String::new(), at: history.len(), is_found: true, own: self.draft() };
    }

    fn find(&mut self, history: &[String]) {
        let Mode::Searching { query, at, is_found, .. } = &mut self.mode else { return };
        let found = history.iter().enumerate().rev().find_map(|(at, line)| Some((at, line.find(&**query)?)));
        *is_found = found.is_some();
        if let Some((index, offset)) = found {
            *at = index;
            let (before, after) = history[index].split_at(offset);
            self.set(before, after);
        }
    }

    /// The first Tab types what the candidates share. Later ones type each in turn.
    pub fn complete(&mut self, direction: Direction, look_up: impl FnOnce(&str) -> Completion) {
        let Draft { before, after } = self.draft();
        let (completion, chosen) = match (std::mem::take(&mut self.mode), direction) {
            (Mode::Completing { completion, chosen }, Direction::Forward) => {
                let next = chosen.map_or(0, |at| (at + 1) % completion.candidates.len());
                (completion, Some(next))
            }
            (Mode::Completing { completion, chosen }, Direction::Back) => {
                let next = chosen.and_then(|at| at.checked_sub(1)).unwrap_or(completion.candidates.len() - 1);
                (completion, Some(next))
            }
            _ => (look_up(&before), None),
        };
        let (kept, typed) = before.split_at(completion.start);
        let word = match (&completion.candidates[..], chosen) {
            ([], _) => return,
            ([only], _) => {
                return self.set(&format!("{kept}{only} "), after.strip_prefix(' ').unwrap_or(&after));
            }
            (candidates, Some(at)) => &candidates[at],
            (candidates, None) => rustyline::completion::longest_common_prefix(candidates)
                .filter(|shared| shared.len() > typed.len())
                .unwrap_or(typed),
        };
        self.set(&format!("{kept}{word}"), &after);
        self.mode = Mode::Completing { completion, chosen };
    }

    /// Closes a search or a list of candidates, and says whether one was open.
    pub fn dismiss(&mut self) -> bool {
        match std::mem::take(&mut self.mode) {
            Mode::Searching { own, .. } => self.set(&own.before, &own.after),
            Mode::Completing { .. } => {}
            Mode::Typing | Mode::Recalling { .. } => return false,
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn history() -> Vec<String> {
        ["set 键 1", "get 键", "ping"].map(String::from).to_vec()
    }

    #[test]
    fn recall_comes_back_to_the_half_typed_line() {
        let mut line = InputLine::default();
        line.insert("ha");
        (0..5).for_each(|_| line.recall(Direction::Back, &history()));
        assert_eq!(line.text(), "set 键 1");
        (0..5).for_each(|_| line.recall(Direction::Forward, &history()));
        assert_eq!(line.text(), "ha");
    }

    #[test]
    fn search_goes_back_match_by_match() {
        let mut line = InputLine::default();
        line.search(&history());
        line.edit(InputRequest::InsertChar('键'), &history());
        assert_eq!(line.halves(), ("get ", "键"));
        line.search(&history());
        line.search(&history());
        assert_eq!(line.text(), "set 键 1");
        assert!(line.dismiss() && line.text().is_empty());
    }

    #[test]
    fn tab_types_the_shared_part_and_then_each_candidate() {
        let mut line = InputLine::default();
        line.set("get u", " x");
        let users = |_: &str| Completion { start: 4, candidates: vec!["user:1".into(), "user:2".into()] };
        for expected in ["get user:", "get user:1", "get user:2", "get user:1"] {
            line.complete(Direction::Forward, users);
            assert_eq!(line.halves(), (expected, " x"));
        }
    }
}
