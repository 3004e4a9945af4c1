//! A disagreement between the servers, and how it is reported.

use std::fmt::{self, Display};

use super::generate::Sequence;
use super::pair::{Exchange, reply_in};
use crate::support::command::{Command, FIRST_CLIENT};
use crate::support::reply::{CLOSED, HUNG, Reply, hanging};
use crate::support::session::describe;

const LINES_SHOWN: usize = 12;
const COLUMNS_SHOWN: usize = 240;

pub struct Difference {
    /// The name of the command that is most likely at fault.
    pub culprit: String,
    /// What was sent before `exchange`.
    pub sent: Vec<Command>,
    pub exchange: Exchange,
    pub remark: &'static str,
    /// What redlab wrote before it crashed or hung.
    pub stderr: String,
}

impl Difference {
    /// For a server that got through `sequence`, but not through the cleaning up after it.
    pub fn in_reset(sequence: &Sequence) -> Self {
        let steps = sequence.steps.iter();
        Self {
            culprit: "flushall".into(),
            sent: steps.flat_map(|step| step.commands.clone()).collect(),
            exchange: Exchange {
                command: Command::new(FIRST_CLIENT, &[b"FLUSHALL"]),
                real: vec![(FIRST_CLIENT, Reply::Note("still running"))],
                lab: vec![(FIRST_CLIENT, CLOSED)],
            },
            remark: "while its clients hung up and it was reset",
            stderr: String::new(),
        }
    }

    pub fn is_hang(&self) -> bool {
        self.exchange.lab.iter().any(|(_, frame)| *frame == HUNG)
    }

    /// Whether `other` looks like the same fault, so that shrinking does not wander to another.
    pub fn resembles(&self, other: &Self) -> bool {
        let outline = |Exchange { command, real, lab }: &Exchange| {
            let errors = [real, lab].map(|heard| reply_in(heard).is_error());
            (command.name(), errors, reply_in(lab).is_fault())
        };
        outline(&self.exchange) == outline(&other.exchange)
    }
}

impl Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Exchange { command, real, lab } = &self.exchange;
        let has_one_client = self.sent.iter().all(|it| it.client == command.client);
        for command in self.sent.iter().chain([command]) {
            if !has_one_client {
                write!(f, "{}> ", command.client)?;
            }
            writeln!(f, "{}", command.line())?;
        }
        let [real, lab] = [real, lab].map(|heard| describe(heard, command.client));
        let shared = real.lines().zip(lab.lines()).take_while(|(a, b)| a == b).count();
        let skipped = shared.saturating_sub(LINES_SHOWN / 2);
        writeln!(f, "{}", hanging("  redis:  ", &excerpt(&real, skipped)))?;
        writeln!(f, "{}", hanging("  redlab: ", &excerpt(&lab, skipped)))?;
        if !self.remark.is_empty() {
            writeln!(f, "  note:   {}", self.remark)?;
        }
        if !self.stderr.is_empty() {
            writeln!(f, "{}", hanging("  stderr: ", &excerpt(&self.stderr, 0)))?;
        }
        Ok(())
    }
}

fn excerpt(text: &str, skipped: usize) -> String {
    let shorten = |line: &str| match line.char_indices().nth(COLUMNS_SHOWN) {
        Some((end, _)) => format!("{}... ({} bytes)", &line[..end], line.len()),
        None => line.to_owned(),
    };
    let mut lines = text.lines().skip(skipped);
    let mut shown: Vec<String> = lines.by_ref().take(LINES_SHOWN).map(shorten).collect();
    if skipped > 0 {
        shown.insert(0, format!("... {skipped} equal lines"));
    }
    match lines.count() {
        0 => {}
        more => shown.push(format!("... {more} more lines")),
    }
    shown.join("\n")
}
