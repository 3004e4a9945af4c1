//! The command table: every declaration, found by name.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::command::Command;
use super::commands::GROUPS;
use super::errors::{self, Error};
use super::left_out;
use crate::base::first_word;

struct Table {
    commands: Vec<Command>,
    /// By [`fingerprint`].
    ids: HashMap<u64, Entry, foldhash::fast::FixedState>,
}

#[derive(Clone, Copy)]
struct Entry {
    id: usize,
    /// The length of a name of up to eight letters. No other name of that length has its fingerprint.
    telling_len: Option<usize>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut commands = Vec::new();
    for (group, declarations) in GROUPS {
        for command in *declarations {
            commands.push(Command { group, id: commands.len(), ..*command });
            for subcommand in command.subcommands {
                commands.push(Command { group, id: commands.len(), is_subcommand: true, ..*subcommand });
            }
        }
    }
    let entry = |command: &Command| {
        let name = command.name.as_bytes();
        let is_telling = name.len() <= 8 && name.iter().all(u8::is_ascii_alphabetic);
        (fingerprint(name), Entry { id: command.id, telling_len: is_telling.then_some(name.len()) })
    };
    let ids = commands.iter().map(entry).collect();
    Table { commands, ids }
});

/// Every command, each followed by its subcommands. A command's id is its place here.
pub fn all() -> &'static [Command] {
    &TABLE.commands
}

/// The subcommands of a command from the table.
pub fn subcommands(container: &Command) -> &'static [Command] {
    &all()[container.id + 1..][..container.subcommands.len()]
}

/// Finds `get` or `object|encoding`, in any letter case.
#[inline]
pub fn find(name: &[u8]) -> Option<&'static Command> {
    let table = &*TABLE;
    let Entry { id, telling_len } = *table.ids.get(&fingerprint(name))?;
    let command = &table.commands[id];
    (telling_len == Some(name.len()) || command.name.as_bytes().eq_ignore_ascii_case(name)).then_some(command)
}

/// The same for a name in any letter case, and different for any two commands.
#[inline]
fn fingerprint(name: &[u8]) -> u64 {
    const CASE_BITS: u64 = u64::from_le_bytes([b'a' ^ b'A'; 8]);
    let (words, rest) = name.as_chunks();
    let add = |sum: u64, word: u64| sum.wrapping_mul(31).wrapping_add(word | CASE_BITS);
    add(words.iter().map(|word| u64::from_le_bytes(*word)).fold(0, add), first_word(rest))
}

/// The command or subcommand that a line calls, or Redis's error for one that it does not know.
#[inline]
pub fn resolve(args: &[&[u8]]) -> Result<&'static Command, Error> {
    match args.first().and_then(|name| find(name)) {
        Some(command) if command.subcommands.is_empty() && !command.is_subcommand => Ok(command),
        _ => resolve_uncommon(args),
    }
}

fn resolve_uncommon(args: &[&[u8]]) -> Result<&'static Command, Error> {
    let (name, rest) = args.split_first().ok_or_else(|| errors::unknown_command(b"", &[]))?;
    let command = find(name).filter(|found| !found.is_subcommand).ok_or_else(|| {
        left_out::named(name)
            .filter(|known| !known.contains('|'))
            .map_or_else(|| errors::unknown_command(name, rest), left_out::error)
    })?;
    match rest.first() {
        Some(word) if !command.subcommands.is_empty() => subcommands(command)
            .iter()
            .find(|subcommand| {
                subcommand.name.as_bytes()[command.name.len() + 1..].eq_ignore_ascii_case(word)
            })
            .ok_or_else(|| {
                let left_out = left_out::named(&[name, &b"|"[..], word].concat());
                left_out.map_or_else(|| errors::unknown_subcommand(command.name, word), left_out::error)
            }),
        _ => Ok(command),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_finds_its_own_command_in_any_case() {
        for command in all() {
            assert_eq!(find(command.name.to_uppercase().as_bytes()).map(|found| found.id), Some(command.id));
            assert!(find(format!("{} ", command.name).as_bytes()).is_none());
        }
    }
}
