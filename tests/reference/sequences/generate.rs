//! Turns templates into random sequences, with some of the commands spoilt on purpose.

use std::collections::BTreeSet;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::Random;
use super::group::Group;
use super::pattern::{Line, Pattern, Scope, Words, weighted};
use crate::support::command::{Command, FIRST_CLIENT};
use crate::support::rules::Rule;

const MUTATION_RATE: f64 = 0.15;

/// The commands of one template line.
#[derive(Clone)]
pub struct Step<'a> {
    pub commands: Vec<Command>,
    group: &'a Group,
}

impl Step<'_> {
    /// Whether its arguments may be changed. Commands that share a line depend on one another.
    pub fn is_mutable(&self) -> bool {
        matches!(self.commands.as_slice(), [only] if !is_fixed(only))
    }

    pub fn is_avoided(&self) -> bool {
        self.is_avoided_by(self.group)
    }

    fn is_avoided_by(&self, group: &Group) -> bool {
        let mut commands = self.commands.iter();
        commands.any(|command| !is_fixed(command) && group.avoids(&command.args))
    }

    pub fn uses(&self, names: &BTreeSet<String>) -> bool {
        self.commands
            .iter()
            .map(Command::name)
            .any(|name| names.contains(&name) || names.contains(name.split('|').next().unwrap_or_default()))
    }
}

fn is_fixed(command: &Command) -> bool {
    command.rules.has(&Rule::Fixed) || command.rules.has(&Rule::Waits)
}

#[derive(Clone)]
pub struct Sequence<'a> {
    /// The host, then its guests.
    pub groups: Vec<&'a Group>,
    pub steps: Vec<Step<'a>>,
}

pub struct Generator<'a> {
    pub groups: &'a [Group],
    pub seed: u64,
    pub resp3_share: f64,
    /// Commands to send more often than the rest.
    pub favoured: BTreeSet<String>,
    /// Commands to leave out, so that a known difference does not hide the next one.
    pub dropped: BTreeSet<String>,
}

impl<'a> Generator<'a> {
    pub fn sequence(&self, index: usize) -> Sequence<'a> {
        let random = &mut Random::seed_from_u64(self.seed.rotate_left(32) ^ index as u64);
        let host = &self.groups[index % self.groups.len()];
        let (guest_count, guest_percent) = match host.guest_percent {
            0 if host.is_private => (0, 0),
            0 => (usize::from(random.random_bool(0.25)), 30),
            percent => (random.random_range(1..=2), percent),
        };
        let others = self.groups.iter();
        let mut guests: Vec<&Group> =
            others.filter(|group| !group.is_private && group.name != host.name).collect();
        guests.shuffle(random);
        guests.truncate(guest_count);
        let groups = [&[host], guests.as_slice()].concat();

        let mut steps = Vec::new();
        for group in &groups {
            for (probability, line) in &group.openers {
                if random.random_bool(*probability) {
                    steps.push(expand(group, line, &[], random));
                }
            }
        }
        for _ in 0..random.random_range(10..50) {
            let guest = guests.choose(random).copied();
            let guest = guest.filter(|_| random.random_range(0..100) < guest_percent);
            steps.push(self.step(guest.unwrap_or(host), random));
        }
        if random.random_bool(self.resp3_share) {
            let commands = steps.iter().flat_map(|step| &step.commands);
            let clients: BTreeSet<char> = commands.map(|command| command.client).collect();
            let hello = |client| Step {
                commands: vec![Command::new(client, &[b"HELLO", b"3"]).with(Rule::Kind).with(Rule::Fixed)],
                group: host,
            };
            steps.splice(..0, clients.into_iter().map(hello));
        }
        steps.retain(|step| !step.is_avoided() && !step.is_avoided_by(host) && !step.uses(&self.dropped));
        Sequence { groups, steps }
    }

    fn step(&self, group: &'a Group, random: &mut Random) -> Step<'a> {
        let is_choosy = !self.favoured.is_empty() && random.random_bool(0.5);
        let mut draw = || expand(group, weighted(&group.lines, random), &[], random);
        let mut candidates = (0..if is_choosy { 200 } else { 0 }).map(|_| draw());
        let favourite = candidates.find(|step| step.uses(&self.favoured));
        let mut step = favourite.unwrap_or_else(draw);
        if step.is_mutable() && random.random_bool(MUTATION_RATE) {
            for _ in 0..random.random_range(1..=2) {
                mutate(&mut step.commands[0], group, random);
            }
        }
        step
    }
}

/// Whether some line of `group` can give one of the commands in `names`.
pub fn offers(group: &Group, names: &BTreeSet<String>) -> bool {
    let random = &mut Random::seed_from_u64(0);
    let mut lines = group.lines.iter();
    lines.any(|(_, line)| (0..30).any(|_| expand(group, line, &[], random).uses(names)))
}

/// The commands of `line`. `$1` comes from `arguments`, or if there are none, from its first command.
pub fn expand<'a>(group: &'a Group, line: &Line, arguments: &[Vec<u8>], random: &mut Random) -> Step<'a> {
    let mut commands: Vec<Command> = Vec::new();
    let mut client = FIRST_CLIENT;
    for (pattern, rules) in line {
        let first = commands.first().filter(|_| arguments.is_empty());
        let scope = Scope { pools: &group.pools, arguments: first.map_or(arguments, |first| &first.args) };
        let mut args = Words::new();
        pattern.expand(&scope, random, &mut args);
        if let Some(&[name @ b'A'..=b'Z', b'>']) = args.first().map(Vec::as_slice) {
            client = char::from(name);
            args.remove(0);
        }
        if !args.is_empty() {
            let rules = rules.clone();
            commands.push(Command { client, args, rules });
        }
    }
    Step { commands, group }
}

/// Makes one mistake in the arguments. The name is kept, since the rules were written for it.
fn mutate(command: &mut Command, group: &Group, random: &mut Random) {
    let name_length = command.name().split('|').count().min(command.args.len());
    let scope = Scope { pools: &group.pools, arguments: &[] };
    let mut garbage = Words::new();
    Pattern::Pool("garbage".into()).expand(&scope, random, &mut garbage);
    let args = &mut command.args;
    if args.len() == name_length {
        return args.extend(garbage);
    }
    let at = random.random_range(name_length..args.len());
    let other = random.random_range(name_length..args.len());
    match random.random_range(0..10) {
        0 => drop(args.remove(at)),
        1 => args.truncate(at),
        2 => args.extend(garbage),
        3 => drop(args.splice(at..at, garbage)),
        4 | 5 => drop(args.splice(at..=at, garbage)),
        6 => args.swap(at, other),
        7 => args.extend_from_within(at..args.len().min(at + random.random_range(1..=2))),
        8 => args.insert(at, args[other].clone()),
        _ => {
            let is_keyword = |arg: &&mut Vec<u8>| arg.iter().all(u8::is_ascii_uppercase);
            for arg in args.iter_mut().filter(is_keyword) {
                let start = random.random_range(0..=1).min(arg.len());
                arg[start..].make_ascii_lowercase();
            }
        }
    }
}
