//! Whether a reply is the one expected, and whether a goal is reached.
//!
//! Questions about the data are put to a copy of the lab, so judging changes nothing.

use crate::base::{glob, number};
use crate::lesson::{Exercise, Expected, Goal, Rule};
use crate::resp::{Protocol, Reply, Words};
use crate::shell::{Block, Outcome, Output, Shell, Unseen};
use crate::text::Lang;
use crate::view::reply;
use crate::view::theme::Ink;

/// A repeated command can give millions of replies, and no goal needs them all.
const REPLIES_KEPT: usize = 64;

/// A line that was typed, and the replies that came of it.
#[derive(Clone, Debug, Default)]
pub struct Attempt {
    pub line: Vec<u8>,
    pub replies: Vec<Reply>,
}

struct Listener<'a> {
    out: &'a mut dyn Output,
    replies: &'a mut Vec<Reply>,
}

impl Output for Listener<'_> {
    fn push(&mut self, block: Block) {
        match &block {
            _ if self.replies.len() >= REPLIES_KEPT => {}
            Block::Reply(Reply::Several(replies), _) => self.replies.extend_from_slice(replies),
            Block::Reply(reply, _) => self.replies.push(reply.clone()),
            _ => {}
        }
        self.out.push(block);
    }
}

impl Attempt {
    pub fn make(shell: &mut Shell, line: &[u8], out: &mut dyn Output) -> (Self, Outcome) {
        Self::listen(line, out, |out| shell.run_line(line, out))
    }

    /// As [`Self::make`], with the coach watching.
    pub fn make_typed(shell: &mut Shell, line: &[u8], out: &mut dyn Output) -> (Self, Outcome) {
        Self::listen(line, out, |out| shell.run_typed(line, out))
    }

    pub fn listen(
        line: &[u8],
        out: &mut dyn Output,
        run: impl FnOnce(&mut dyn Output) -> Outcome,
    ) -> (Self, Outcome) {
        let mut replies = Vec::new();
        let outcome = run(&mut Listener { out, replies: &mut replies });
        (Self { line: line.to_vec(), replies }, outcome)
    }

    pub fn got(&self, expected: &Expected, shell: &Shell) -> bool {
        self.replies.iter().any(|reply| fits(expected, reply, &mut |line| ask(&mut shell.fork(), line)))
    }

    pub fn is_line(&self, line: &str) -> bool {
        normal_form(&self.line) == normal_form(line.as_bytes())
    }

    pub fn reaches(&self, goal: &Goal, shell: &Shell) -> bool {
        let names = |key: &String| {
            Words::of(&self.line).is_ok_and(|words| words.iter().skip(1).any(|word| word == key.as_bytes()))
        };
        (goal.typed.is_empty() || goal.typed.iter().any(|pattern| matches(pattern, &self.line)))
            && came_the_right_way(goal, shell)
            && goal.key.as_ref().is_none_or(names)
            && goal.reply.as_ref().is_none_or(|expected| self.got(expected, shell))
            && (goal.state.is_empty() || holds_state(goal, shell))
    }
}

/// The first of the exercise's mistakes that this attempt makes.
pub fn mistake_in(task: &Exercise, attempt: &Attempt, shell: &Shell) -> Option<usize> {
    task.mistakes.iter().position(|mistake| match &mistake.when {
        Some(when) => attempt.reaches(when, shell),
        None => mistake.attempt.iter().next_back().is_some_and(|line| attempt.is_line(line)),
    })
}

fn matches(pattern: &str, line: &[u8]) -> bool {
    let pattern = pattern.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase();
    glob::matches(pattern.as_bytes(), &normal_form(line))
}

/// The shell's history begins with the step. It is read backward, so that a second try counts.
fn came_the_right_way(goal: &Goal, shell: &Shell) -> bool {
    let is_allowed = |line: &&[u8]| !goal.without.iter().any(|pattern| matches(pattern, line));
    if goal.after.is_empty() {
        return goal.without.is_empty() || shell.history.lines().all(|line| is_allowed(&line));
    }
    let mut lines = shell.history.lines().take_while(is_allowed);
    goal.after.iter().rev().all(|pattern| lines.any(|line| matches(pattern, line)))
}

fn holds_state(goal: &Goal, shell: &Shell) -> bool {
    let mut copy = shell.fork();
    // A client of its own is in no transaction, waits for nothing and starts in database 0.
    copy.backend.switch_client("(judge)");
    // A cue's `prints` is written for English with box characters.
    copy.speak(Lang::En, false);
    goal.state.iter().all(|cue| {
        let mut blocks = Vec::new();
        let (attempt, outcome) = Attempt::make(&mut copy, cue.run.as_bytes(), &mut blocks);
        outcome.is_ok()
            && cue.reply.as_ref().is_none_or(|expected| attempt.got(expected, &copy))
            && cue.prints.iter().all(|text| blocks.iter().any(|block| text_of(block).contains(text)))
    })
}

fn ask(copy: &mut Shell, line: &str) -> Option<Reply> {
    Attempt::make(copy, line.as_bytes(), &mut Unseen).0.replies.pop()
}

/// The words in lower case, with one space between them.
fn normal_form(line: &[u8]) -> Vec<u8> {
    Words::of(line).unwrap_or_default().iter().collect::<Vec<_>>().join(&b' ').to_ascii_lowercase()
}

/// `ask` gives the reply to another command, for `same_as`.
pub fn fits(expected: &Expected, reply: &Reply, ask: &mut dyn FnMut(&str) -> Option<Reply>) -> bool {
    let reply = &reply.clone().seen_through(Protocol::Resp2);
    match (expected, reply) {
        (Expected::Text(text), _) => {
            let printed = printed(reply);
            bare(reply).is_some_and(|bare| bare == text.as_bytes())
                || printed.trim().lines().map(str::trim).eq(text.trim().lines().map(str::trim))
        }
        (Expected::List(wanted), Reply::Array(items)) => {
            wanted.len() == items.len() && wanted.iter().zip(items).all(|(one, item)| fits(one, item, ask))
        }
        (Expected::List(_), _) => false,
        (Expected::Rule(rule), _) => follows(rule, reply, ask),
    }
}

fn follows(rule: &Rule, reply: &Reply, ask: &mut dyn FnMut(&str) -> Option<Reply>) -> bool {
    let Rule { any_order, includes, length, between, contains, one_of, not, same_as } = rule;
    let items = if let Reply::Array(items) = reply { Some(items) } else { None };
    let has_length = |length: usize| items.is_some_and(|items| items.len() == length);
    let number = || number::parse_double(&bare(reply)?);
    let mut has_all = |wanted: &Vec<Expected>| {
        let Some(mut left) = items.map(|items| items.iter().collect::<Vec<_>>()) else { return false };
        wanted.iter().all(|one| {
            left.iter().position(|item| fits(one, item, ask)).map(|at| left.swap_remove(at)).is_some()
        })
    };
    any_order.as_ref().is_none_or(|wanted| has_length(wanted.len()) && has_all(wanted))
        && includes.as_ref().is_none_or(has_all)
        && length.is_none_or(has_length)
        && between.is_none_or(|[least, most]| number().is_some_and(|number| (least..=most).contains(&number)))
        && contains.as_ref().is_none_or(|text| printed(reply).contains(text))
        && one_of.as_ref().is_none_or(|wanted| wanted.iter().any(|one| fits(one, reply, ask)))
        && not.as_ref().is_none_or(|unwanted| !fits(unwanted, reply, ask))
        && same_as.as_ref().is_none_or(|line| ask(line).is_some_and(|model| is_same(model, reply)))
}

/// The members of a set have no order.
fn is_same(model: Reply, reply: &Reply) -> bool {
    let sorted = |items: &[Reply]| {
        let mut items: Vec<_> = items.iter().map(printed).collect();
        items.sort();
        items
    };
    match (model, reply) {
        (Reply::Set(members), Reply::Array(items)) => sorted(&members) == sorted(items),
        (model, _) => model.seen_through(Protocol::Resp2) == *reply,
    }
}

/// A single value, without the quotes or the label that redis-cli gives it.
pub fn bare(reply: &Reply) -> Option<Vec<u8>> {
    match reply {
        Reply::Status(text) | Reply::Error(text) | Reply::Bulk(text) => Some(text.to_vec()),
        Reply::Int(number) => Some(number.to_string().into()),
        Reply::Nil | Reply::NilArray => Some("nil".into()),
        _ => None,
    }
}

pub fn printed(reply: &Reply) -> String {
    let mut text = String::new();
    reply::push_printed(&mut text, reply, Protocol::Resp2, Ink::None);
    text
}

pub fn text_of(block: &Block) -> String {
    match block {
        Block::Reply(reply, _) => printed(reply),
        Block::Text(line) | Block::Note(line) => line.to_string(),
        Block::Drawing(lines) => lines.iter().map(|line| format!("{line}\n")).collect(),
        Block::Page(page) => page.lines.iter().map(|line| format!("{line}\n")).collect(),
        _ => String::new(),
    }
}
