//! An eviction or an OOM error in sentences, for the pane, the demo and `:why`. Keys, and what to
//! type, stand between backticks.

use crate::base::UnixMillis;
use crate::engine::eviction::{Eviction, POOL_SIZE, Policy, Rule, Scope, Score, Standing};
use crate::limits;
use crate::text::Lang;
use crate::view::{escape, units};

const NAME_COLUMNS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Over,
    Eligible,
    Sample,
    Pool,
    Victim,
    Exact,
}

impl Stage {
    /// The steps that an eviction takes under a policy.
    pub fn all(policy: Policy) -> &'static [Self] {
        match policy.rule {
            Rule::Random => &[Self::Over, Self::Eligible, Self::Sample, Self::Victim, Self::Exact],
            _ => &[Self::Over, Self::Eligible, Self::Sample, Self::Pool, Self::Victim, Self::Exact],
        }
    }

    pub fn name(self, policy: Policy, lang: Lang) -> String {
        match self {
            Self::Over => lang.step_over().into(),
            Self::Eligible => lang.step_eligible().into(),
            Self::Sample => lang.step_sample().into(),
            Self::Pool => lang.step_pool().into(),
            Self::Victim => lang.step_victim().into(),
            Self::Exact => lang.step_exact(rule_name(policy)),
        }
    }

    /// What happened at this step.
    pub fn tell(self, eviction: &Eviction, lang: Lang) -> String {
        let Eviction { policy, keys, eligible, pool, .. } = eviction;
        match self {
            Self::Over => {
                lang.tell_over(units::count(eviction.used_before), units::count(eviction.maxmemory))
            }
            Self::Eligible if policy.scope == Scope::Volatile => {
                lang.tell_volatile_eligible(policy.name, units::count(*eligible), units::count(*keys))
            }
            Self::Eligible => lang.tell_all_eligible(policy.name, units::count(*keys)),
            Self::Sample | Self::Pool if pool.is_empty() => lang.tell_no_sample().into(),
            Self::Sample => lang.tell_sample(eviction.sample.len(), measure(*policy, lang)),
            Self::Pool => {
                let new = pool.iter().filter(|pooled| pooled.standing == Standing::New).count();
                lang.tell_pool(POOL_SIZE, new, pool.len() - new)
            }
            Self::Victim => victim(eviction, lang),
            Self::Exact => exact(eviction, lang),
        }
    }
}

/// The steps after the first, each in a sentence or two, with the keys that were drawn.
pub fn in_full(eviction: &Eviction, lang: Lang) -> Vec<String> {
    const NAMED: usize = 10;
    let drawn = eviction.sample.iter().take(NAMED);
    let drawn = drawn.map(|it| format!("`{}` {}", name(&it.key), figure(it.score, eviction.at)));
    let more = (eviction.sample.len() > NAMED).then(|| "...".into());
    let drawn = drawn.chain(more).collect::<Vec<_>>().join(", ");
    let told = |stage: &Stage| match stage {
        Stage::Sample if !drawn.is_empty() => stage.tell(eviction, lang) + &lang.tell_drawn(&drawn),
        Stage::Victim => stage.tell(eviction, lang) + lang.tell_freed_more(),
        _ => stage.tell(eviction, lang),
    };
    Stage::all(eviction.policy)[1..].iter().map(told).collect()
}

/// Why a command got the OOM error, and what to do about it.
pub fn refusal(policy: Policy, lang: Lang) -> String {
    match policy.scope {
        Scope::Nothing => lang.tell_oom_noeviction().into(),
        Scope::Volatile => lang.tell_oom_no_ttl(policy.name),
        Scope::AllKeys => lang.tell_oom_no_keys().into(),
    }
}

/// What reading a key does to its chances.
pub fn effect_of_a_read(policy: Policy, lang: Lang) -> &'static str {
    match policy.rule {
        _ if policy.scope == Scope::Nothing => "",
        Rule::Lru => lang.read_under_lru(),
        Rule::Lfu => lang.read_under_lfu(),
        Rule::Lrm => lang.read_under_lrm(),
        Rule::Ttl | Rule::Random => lang.read_is_ignored(),
    }
}

/// How the victim stood when it was picked.
pub fn reason(eviction: &Eviction, lang: Lang) -> String {
    eviction.score.map_or(lang.score_random().into(), |score| described(score, eviction, lang))
}

/// The memory that an eviction gave back.
pub(super) fn freed(eviction: &Eviction) -> String {
    units::size(eviction.used_before.saturating_sub(eviction.used_after))
}

fn victim(eviction: &Eviction, lang: Lang) -> String {
    let freed = freed(eviction);
    let Some(first) = eviction.pool.first() else {
        return lang.tell_random_victim(name(&eviction.victim), freed);
    };
    let score = described(first.candidate.score, eviction, lang);
    let told = lang.tell_victim(name(&eviction.victim), score, freed);
    let mut tied: Vec<_> = (eviction.pool.iter())
        .filter(|other| other.candidate.score == first.candidate.score && other.standing != Standing::Gone)
        .map(|other| (other.candidate.db, &other.candidate.key))
        .collect();
    tied.sort_unstable();
    tied.dedup();
    match tied.len() {
        _ if first.standing == Standing::Outdated => told + lang.tell_outdated(),
        ..=1 => told,
        tied => told + &lang.tell_pool_tie(tied - 1),
    }
}

fn exact(eviction: &Eviction, lang: Lang) -> String {
    let Some(exact) = &eviction.exact else { return lang.tell_unranked(limits::RANKED_KEYS) };
    let (rule, keys) = (rule_name(eviction.policy), eviction.eligible);
    let score = described(exact.best.score, eviction, lang);
    match (exact.ahead, exact.tied) {
        (0, 1) => lang.tell_exact_same(rule, keys),
        (0, tied) if matches!(exact.best.score, Score::IdleSeconds(_)) => {
            lang.tell_exact_tied(tied, score) + lang.tell_clock_ticks()
        }
        (0, tied) => lang.tell_exact_tied(tied, score),
        (ahead, tied) => {
            let best = format!("`{}`", name(&exact.best.key));
            let best = if tied > 1 { lang.or_its_ties(best, tied - 1) } else { best };
            lang.tell_exact_other(
                rule,
                best,
                score,
                ahead + 1,
                keys,
                described(exact.victim_score, eviction, lang),
            )
        }
    }
}

fn name(key: &[u8]) -> String {
    escape::in_message(key, NAME_COLUMNS)
}

fn rule_name(policy: Policy) -> &'static str {
    match policy.rule {
        Rule::Lru | Rule::Random => "LRU",
        Rule::Lfu => "LFU",
        Rule::Lrm => "LRM",
        Rule::Ttl => "TTL",
    }
}

/// What a policy ranks keys by.
pub(super) fn measure(policy: Policy, lang: Lang) -> &'static str {
    match policy.rule {
        Rule::Lru | Rule::Random => lang.by_idle(),
        Rule::Lfu => lang.by_counter(),
        Rule::Lrm => lang.by_unwritten(),
        Rule::Ttl => lang.by_ttl(),
    }
}

/// The same in one word, to head a column.
pub(super) fn column_name(policy: Policy, lang: Lang) -> &'static str {
    match policy.rule {
        Rule::Lru | Rule::Random => lang.column_idle(),
        Rule::Lfu => lang.column_counter(),
        Rule::Lrm => lang.column_unwritten(),
        Rule::Ttl => "TTL",
    }
}

/// A score with its name: `idle 4 s`.
pub(super) fn described(score: Score, eviction: &Eviction, lang: Lang) -> String {
    match score {
        Score::IdleSeconds(seconds) if eviction.policy.is_lrm() => lang.score_unwritten(seconds),
        Score::IdleSeconds(seconds) => lang.score_idle(seconds),
        Score::Frequency(counter) => lang.score_frequency(counter),
        Score::Deadline(_) => lang.score_ttl(figure(score, eviction.at)),
    }
}

/// A score alone: `4 s`.
pub(super) fn figure(score: Score, now: UnixMillis) -> String {
    match score {
        Score::IdleSeconds(seconds) => format!("{seconds} s"),
        Score::Frequency(counter) => counter.to_string(),
        Score::Deadline(at) => units::time_left(at.saturating_sub(now)).0,
    }
}
