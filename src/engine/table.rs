//! The command table: every declaration, found by name.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::command::Command;
use super::commands::GROUPS;
use super::errors::{self, Error};
use super::left_out;

/// No name is longer, `container|subcommand` included.
const MAX_NAME_BYTES: usize = 40;

struct Table {
    commands: Vec<Command>,
    ids: HashMap<&'static [u8], usize, foldhash::fast::FixedState>,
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
    let ids = commands.iter().map(|command| (command.name.as_bytes(), command.id)).collect();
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
    let mut buffer = [0; MAX_NAME_BYTES];
    let lower = buffer.get_mut(..name.len())?;
    lower.iter_mut().zip(name).for_each(|(lower, byte)| *lower = byte.to_ascii_lowercase());
    let table = &*TABLE;
    table.ids.get(&*lower).map(|id| &table.commands[*id])
}

/// The command or subcommand that a line calls, or Redis's error for one that it does not know.
#[inline]
pub fn resolve(args: &[&[u8]]) -> Result<&'static Command, Error> {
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
