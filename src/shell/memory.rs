//! How much of its past a script needs.

use super::coach;
use super::lab::{self, About};
use crate::base::without_bom;

/// What a line of a script needs to have been kept from the lines before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Memory {
    Nothing,
    /// What they did inside.
    Events,
    /// The lab as it was before each.
    History,
}

/// If in doubt, it says more.
pub fn memory_for(line: &[u8]) -> Memory {
    let is_lead_in = |byte: &u8| byte.is_ascii_digit() || b" \t\"'".contains(byte);
    let line = without_bom(line);
    let line = coach::without_prompt(line).unwrap_or(line);
    let start = line.iter().position(|byte| !is_lead_in(byte)).unwrap_or(line.len());
    let word = line[start..].split(u8::is_ascii_whitespace).next().unwrap_or_default();
    let Some(name) = lab::name_of(word) else { return Memory::Nothing };
    match lab::named(name).map(|command| command.about) {
        None | Some(About { name: "undo" | "redo", .. }) => Memory::History,
        Some(About { ignores_events: true, .. }) => Memory::Nothing,
        Some(_) => Memory::Events,
    }
}
