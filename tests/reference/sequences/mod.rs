//! Seeded random command sequences, sent to redlab and to real Redis 8.8 and compared.
//!
//! `group` and `pattern` read the templates, `generate` draws sequences from them, `pair` and
//! `chance` run one on both servers, `compare` judges replies, and `shrink` shortens a failure.

mod chance;
mod compare;
mod coverage;
mod difference;
mod generate;
mod group;
pub mod older;
mod pair;
mod pattern;
mod shrink;

use std::collections::BTreeSet;
use std::time::Instant;

use generate::Generator;
use pair::{Pair, Subject};

use crate::Options;

type Random = rand::rngs::Xoshiro256PlusPlus;

const SEQUENCES_PER_GROUP: usize = 300;
const MOST_DIFFERENCES: usize = 10;

pub fn check(options: &Options) -> Result<(), String> {
    let subject =
        if options.against_itself { Subject::Redis } else { Subject::Redlab { seed: options.seed } };
    let is_full_run = options.group.is_empty() && options.command.is_empty();
    let names = options.chosen(group::group_names()?)?;
    let mut pair = Pair::start(subject, !is_full_run)?;
    compare_sequences(options, names, &mut pair)?;
    if !is_full_run || options.against_itself {
        return Ok(());
    }
    let unexercised = coverage::unexercised(&mut pair)?.join(", ");
    if !unexercised.is_empty() {
        return Err(format!("never exercised without an error: {unexercised}"));
    }
    println!("Every command and option was exercised.");
    Ok(())
}

fn compare_sequences(options: &Options, names: Vec<String>, pair: &mut Pair) -> Result<(), String> {
    let favoured: BTreeSet<String> = options.command.iter().map(|it| it.to_lowercase()).collect();
    let mut groups = group::load_groups(&names)?;
    if !favoured.is_empty() {
        if options.group.is_empty() {
            // Loaded alone, a group has no lines that need another.
            let alone = groups.iter().map(|it| group::load_groups(std::slice::from_ref(&it.name)));
            groups = alone.collect::<Result<Vec<_>, _>>()?.concat();
            groups.retain(|group| generate::offers(group, &favoured));
        }
        if !groups.iter().any(|group| generate::offers(group, &favoured)) {
            return Err("no template has that command; try --group with it".into());
        }
    }
    let mut generator = Generator {
        groups: &groups,
        seed: options.seed,
        resp3_share: options.resp.map_or(0.4, |version| f64::from(version - 2)),
        favoured,
        dropped: BTreeSet::new(),
    };
    let wanted = options.sequences.unwrap_or(SEQUENCES_PER_GROUP * groups.len());
    let started = Instant::now();
    let (mut sequences, mut steps, mut differences) = (0, 0, 0);
    while sequences < wanted && differences < MOST_DIFFERENCES {
        let sequence = generator.sequence(sequences);
        sequences += 1;
        steps += sequence.steps.len();
        let host = &sequence.groups[0].name;
        if let Some(difference) = pair.run(&sequence)? {
            let difference = shrink::shrink(pair, sequence, difference)?;
            let culprit = &difference.culprit;
            println!("--- {culprit} (group {host}, sequence {sequences})\n{difference}");
            generator.dropped.insert(difference.culprit);
            differences += 1;
        }
    }
    let (seed, seconds) = (options.seed, started.elapsed().as_secs_f64());
    println!("Seed {seed}: {sequences} sequences, {steps} steps, {seconds:.1} s.");
    if differences > 0 {
        let culprits = Vec::from_iter(generator.dropped).join(", ");
        return Err(format!("differences in {culprits}; each was left out once found"));
    }
    println!("No differences.");
    Ok(())
}
