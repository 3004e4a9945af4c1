//! Which commands and options have succeeded at least once, and which never have.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::pair::Pair;
use crate::support::command::Command;
use crate::support::reply::Reply;
use crate::support::transcript::read_text;

const LONGEST_OPTION: usize = 16;

/// For each command that succeeded, those of its arguments that could be options.
#[derive(Default)]
pub struct Coverage(BTreeMap<String, BTreeSet<Vec<u8>>>);

impl Coverage {
    pub fn record(&mut self, command: &Command) {
        let is_option =
            |arg: &&Vec<u8>| arg.len() <= LONGEST_OPTION && !arg.iter().any(u8::is_ascii_lowercase);
        let seen = self.0.entry(command.name()).or_default();
        seen.extend(command.args.iter().filter(is_option).cloned());
    }
}

/// The commands that both servers list, and their options in COMMAND DOCS, that never succeeded
/// and that unexercised.txt does not excuse.
pub fn unexercised(pair: &mut Pair) -> Result<Vec<String>, String> {
    let [real, lab] = [&mut pair.real, &mut pair.lab].map(|side| {
        let list = side.session.observer.call(&["COMMAND", "LIST"]);
        list.items().iter().map(Reply::text).collect::<BTreeSet<_>>()
    });
    if lab.is_empty() {
        return Err("redlab's COMMAND LIST names no commands".into());
    }
    let mut missing = Vec::new();
    for name in real.intersection(&lab) {
        let prefix = format!("{name}|");
        let mut exercised = pair.coverage.0.keys();
        if let Some(seen) = pair.coverage.0.get(name) {
            let docs = pair.real.session.observer.call(&["COMMAND", "DOCS", name]);
            let options = docs.field(name).map(options_in).unwrap_or_default();
            let unseen = options.iter().filter(|option| !seen.contains(option.as_bytes()));
            missing.extend(unseen.map(|option| format!("{name} {option}")));
        } else if !exercised.any(|other| other.starts_with(&prefix)) {
            missing.push(name.clone());
        }
    }
    let excused = excused()?;
    missing.retain(|name| !excused.contains(name));
    Ok(missing)
}

fn options_in(docs: &Reply) -> BTreeSet<String> {
    let arguments = docs.field("arguments").map_or(&[][..], Reply::items);
    let nested = arguments.iter().flat_map(options_in);
    nested.chain(docs.field("token").map(Reply::text)).collect()
}

fn excused() -> Result<BTreeSet<String>, String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reference/unexercised.txt");
    let text = read_text(&path)?;
    let lines = text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let name = |line: &str| match line.split_once(": ") {
        Some((name, _reason)) => Ok(name.to_owned()),
        None => Err(format!("{}: `{line}` has no reason", path.display())),
    };
    lines.map(name).collect()
}
