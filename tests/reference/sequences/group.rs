//! The template files, templates/GROUP.txt, whose lines docs/testing.md describes.
//!
//! Keys start with `k`; that is how the runner finds them among the arguments.

use std::path::{Path, PathBuf};

use super::pattern::{Line, Pools, parse_line, parse_pool};
use crate::support::transcript::{read_text, text_files};

const COMMON: &str = "common";

#[derive(Clone, Default)]
pub struct Group {
    pub name: String,
    pub pools: Pools,
    pub lines: Vec<(u32, Line)>,
    /// Each with its probability.
    pub openers: Vec<(f64, Line)>,
    pub resets: Vec<Line>,
    /// Asked after every command of a sequence that this group hosts.
    pub probes: Vec<Line>,
    /// Each with the type of key that it reads.
    pub readers: Vec<(String, Line)>,
    pub guest_percent: u32,
    pub is_private: bool,
    avoided: Vec<Vec<String>>,
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reference/templates")
}

pub fn group_names() -> Result<Vec<String>, String> {
    let mut names = text_files(&folder())?;
    names.retain(|name| name != COMMON);
    Ok(names)
}

pub fn load_groups(names: &[String]) -> Result<Vec<Group>, String> {
    let common = Group::default().extended(COMMON, names)?;
    let load = |name: &String| {
        let group = common.clone().extended(name, names)?;
        group.check().map_err(|why| format!("{name}.txt: {why}"))?;
        Ok(group)
    };
    names.iter().map(load).collect()
}

impl Group {
    pub fn avoids(&self, args: &[Vec<u8>]) -> bool {
        self.avoided.iter().any(|words| matches(words, args))
    }

    fn extended(mut self, name: &str, selected: &[String]) -> Result<Self, String> {
        self.name = name.to_owned();
        let path = folder().join(format!("{name}.txt"));
        let text = read_text(&path)?;
        let mut lines = text.lines().zip(1..).peekable();
        let mut is_wanted = true;
        while let Some((first, number)) = lines.next() {
            let mut line = first.trim().to_owned();
            while let Some((more, _)) = lines.next_if(|it| it.0.starts_with([' ', '\t'])) {
                line = format!("{line} {}", more.trim());
            }
            if let Some(groups) = line.strip_prefix("with ") {
                let mut groups = groups.split_whitespace();
                is_wanted = groups.all(|group| selected.iter().any(|it| it == group));
            } else if is_wanted && !line.trim().is_empty() && !line.starts_with('#') {
                let added = self.add(&line);
                added.map_err(|why| format!("{}:{number}: {why}", path.display()))?;
            }
        }
        Ok(self)
    }

    fn add(&mut self, line: &str) -> Result<(), String> {
        let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
        match (first, rest.split_once(' ')) {
            (_, Some(("=", choices))) if first.starts_with('$') => {
                self.pools.insert(first[1..].to_owned(), parse_pool(choices)?);
            }
            ("start", _) => self.openers.push((1.0, parse_line(rest)?.1)),
            ("maybe", _) => self.openers.push((0.5, parse_line(rest)?.1)),
            ("reset", _) => self.resets.push(parse_line(rest)?.1),
            ("after", _) => self.probes.push(parse_line(rest)?.1),
            ("state", Some((kind, line))) => self.readers.push((kind.into(), parse_line(line)?.1)),
            ("avoid", _) => self.avoided.push(rest.split_whitespace().map(String::from).collect()),
            ("host", _) => self.guest_percent = rest.parse().or(Err("host takes a percentage"))?,
            ("private", _) => self.is_private = true,
            _ => self.lines.push(parse_line(line)?),
        }
        Ok(())
    }

    fn check(&self) -> Result<(), String> {
        if self.lines.is_empty() {
            return Err("it has no commands".into());
        }
        let lines = self.lines.iter().map(|it| &it.1);
        let lines = lines.chain(self.openers.iter().map(|it| &it.1));
        let mut commands = lines.chain(&self.resets).chain(&self.probes).flatten();
        match commands.find_map(|it| it.0.missing_pool(&self.pools, &mut Vec::new())) {
            Some(name) => Err(format!("there is no pool ${name}")),
            None => Ok(()),
        }
    }
}

fn matches(words: &[String], args: &[Vec<u8>]) -> bool {
    match (words, args) {
        ([], _) => args.is_empty(),
        ([any, rest @ ..], _) if any == "..." => {
            (0..=args.len()).any(|skipped| matches(rest, &args[skipped..]))
        }
        ([word, rest @ ..], [arg, later @ ..]) => {
            word.split('|').any(|choice| is_like(choice, arg)) && matches(rest, later)
        }
        _ => false,
    }
}

fn is_like(choice: &str, arg: &[u8]) -> bool {
    let number = |text: &str| text.parse::<f64>().ok();
    match choice.split_once("..") {
        Some((low, high)) => {
            let value = number(&String::from_utf8_lossy(arg));
            value.is_some() && number(low) <= value && value <= number(high)
        }
        None => choice == "_" || choice.as_bytes().eq_ignore_ascii_case(arg),
    }
}
