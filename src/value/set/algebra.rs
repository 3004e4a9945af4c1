//! Intersection, union and difference. `None` stands for a missing key, which is an empty set.
//!
//! A result is built member by member, in Redis's order, since that decides its encoding.

use super::Set;
use crate::base::{Interrupted, number};
use crate::encoding::packed::Element;
use crate::value::{DataType, Env};

/// The first `limit` members that all sets share. Only the smallest set is walked.
pub fn intersect<'a>(
    sets: &[Option<&'a Set>],
    limit: usize,
    env: &Env,
) -> Result<Vec<Element<'a>>, Interrupted> {
    let mut sets: Vec<&Set> = sets.iter().copied().collect::<Option<_>>().unwrap_or_default();
    sets.sort_by_key(|set| set.size());
    let Some((smallest, others)) = sets.split_first() else { return Ok(Vec::new()) };
    let mut shared = Vec::new();
    for member in smallest.iter() {
        env.meter.poll(1)?;
        if member.with_text(|member| others.iter().all(|set| set.contains(member, env))) {
            shared.push(member);
            if shared.len() == limit {
                break;
            }
        }
    }
    Ok(shared)
}

pub fn intersection(sets: &[Option<&Set>], env: &mut Env) -> Result<Set, Interrupted> {
    let shared = intersect(sets, usize::MAX, env)?;
    let all_integers = shared.iter().all(|member| member.with_text(number::parse_int).is_some());
    let smallest = sets.iter().flatten().min_by_key(|set| set.size());
    let start = if matches!(smallest, Some(Set::Intset(_)))
        || (all_integers && shared.len() <= env.thresholds.set_intset_entries.max)
    {
        Set::default()
    } else {
        Set::for_any_members(env)
    };
    Ok(env.quietly(|env| start.with(shared.into_iter(), env)))
}

pub fn union(sets: &[Option<&Set>], env: &mut Env) -> Result<Set, Interrupted> {
    env.quietly(|env| {
        let mut all = Set::default();
        for member in sets.iter().flatten().flat_map(|set| set.iter()) {
            env.meter.poll(1)?;
            member.with_text(|member| all.add_quietly(member, env));
        }
        Ok(all)
    })
}

/// Either looks each member of the first set up in the others, or copies the first set and takes
/// the others' members out: whichever means less work.
pub fn difference(sets: &[Option<&Set>], env: &mut Env) -> Result<Set, Interrupted> {
    let [Some(first), others @ ..] = sets else { return Ok(Set::default()) };
    let others: Vec<&Set> = others.iter().flatten().copied().collect();
    if others.iter().any(|other| std::ptr::eq(*other, *first)) {
        return Ok(Set::default());
    }
    // A lookup that succeeds ends the search, so on average half of them are saved.
    let lookups = first.size() * (others.len() + 1) / 2;
    if lookups <= first.size() + others.iter().map(|set| set.size()).sum::<usize>() {
        let mut kept = Vec::new();
        for member in first.iter() {
            env.meter.poll(1)?;
            if !member.with_text(|member| others.iter().any(|set| set.contains(member, env))) {
                kept.push(member);
            }
        }
        return Ok(env.quietly(|env| Set::default().with(kept.into_iter(), env)));
    }
    let mut rest = union(&sets[..1], env)?;
    for member in others.iter().flat_map(|set| set.iter()) {
        env.meter.poll(1)?;
        member.with_text(|member| rest.remove_quietly(member, env));
    }
    Ok(rest)
}
