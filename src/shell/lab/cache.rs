//! Using the lab as a cache, and comparing the ways in which it could have been run.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::{LabCommand, nearest, shown, view};
use crate::base::number;
use crate::engine::eviction::Policy;
use crate::limits::{WORKLOAD_REQUESTS, WORKLOAD_ROOM};
use crate::resp::Reply;
use crate::shell::{Block, Outcome, Output, Shell, Stop, Surface};
use crate::sim::cache::expiry::Strategy;
use crate::sim::cache::{
    self, CacheAside, Comparison, Pattern, Served, Shape, Tally, Timeline, Workload, survivors,
};
use crate::text::Lang;
use crate::view::escape;
use crate::view::pane::Subject;
use crate::view::pane::report::{self, Findings, Traffic};
use crate::view::units;

pub const COMMANDS: &[LabCommand] = &[
    LabCommand::new(
        "traffic",
        "<uniform|zipf|shift|scan|loop|ttl|trace FILE> [requests N] [keys N] [rate N] [ex SECONDS] [json]",
        traffic,
    )
    .about("Use the lab as a cache, and plot how it does.", "把实验室当作缓存来访问，并画出效果。")
    .examples(&[":traffic zipf requests 3000", ":traffic scan requests 1000 rate 10", ":traffic uniform keys 50 ex 60 requests 1000"])
    .ignores_events(),
    LabCommand::new(
        "compare",
        "[uniform|zipf|shift|scan|loop|ttl|trace FILE|samples|expiry] [room N] [policy POLICY] [requests N] [keys N] \
         [rate N] [ex SECONDS] [json]",
        compare,
    )
    .about(
        "Compare eviction policies, sample sizes or ways to expire. Your keys are left alone.",
        "比较各种淘汰策略、抽样数或过期删除方式，不会动你的数据。",
    )
    .examples(&[":compare scan room 10", ":compare samples", ":compare expiry"])
    .ignores_events(),
];

/// A watched run is slowed to this, so that its plots can be seen to grow.
const WATCHED_RUN: Duration = Duration::from_millis(2500);
/// Only the end of a long run is traced, for `:pane evict` and `:why`.
const TRACED_REQUESTS: usize = 20_000;

/// What to run.
#[derive(Clone, Debug)]
pub enum Source {
    Pattern(Pattern),
    Trace(PathBuf),
    Samples,
    Expiry,
}

#[derive(Clone, Debug)]
pub struct Experiment {
    pub source: Source,
    pub shape: Shape,
    /// The policies to compare. None stands for all.
    pub policies: Vec<Policy>,
    pub as_json: bool,
}

impl Source {
    pub fn named(word: &[u8]) -> Option<Self> {
        match &*word.to_ascii_lowercase() {
            b"samples" => Some(Self::Samples),
            b"expiry" => Some(Self::Expiry),
            _ => Pattern::named(word).map(Self::Pattern),
        }
    }
}

/// The policy of this name, or a message that says what there is.
pub fn policy_named(word: &[u8], lang: Lang) -> Result<Policy, String> {
    let names = Policy::ALL.map(|policy| policy.name);
    Policy::named(word).ok_or_else(|| match nearest(word, names.into_iter()) {
        Some(nearest) => lang.unknown_policy_near(shown(word), nearest),
        None => lang.unknown_policy(shown(word), names.join(", ")),
    })
}

/// A size that was typed after `name`, or a message that gives its range.
pub fn size_named(
    name: &[u8],
    word: &[u8],
    range: RangeInclusive<usize>,
    lang: Lang,
) -> Result<usize, String> {
    let size = number::parse_as::<usize>(word);
    size.filter(|size| range.contains(size))
        .ok_or_else(|| lang.bad_size(shown(name), shown(word), range.start(), range.end()))
}

impl Experiment {
    /// The words are known to fit the syntax.
    fn parse(args: &[&[u8]], lang: Lang) -> Result<Self, String> {
        let (source, shape) = (Source::Pattern(Pattern::Zipf), Shape::default());
        let mut it = Self { source, shape, policies: Vec::new(), as_json: false };
        let mut words = args.iter().copied();
        while let Some(word) = words.next() {
            let mut value = || words.next().unwrap_or_default();
            let size = |typed, most| size_named(word, typed, 1..=most, lang).map(Some);
            match &*word.to_ascii_lowercase() {
                b"trace" => it.source = Source::Trace(String::from_utf8_lossy(value()).into_owned().into()),
                b"policy" => {
                    let names = value().split(|byte| *byte == b',');
                    it.policies = names.map(|name| policy_named(name, lang)).collect::<Result<_, _>>()?;
                }
                b"room" => it.shape.room = size(value(), WORKLOAD_ROOM)?,
                b"requests" => it.shape.requests = size(value(), WORKLOAD_REQUESTS)?,
                b"keys" => it.shape.keys = size(value(), WORKLOAD_REQUESTS)?,
                b"rate" => it.shape.rate = size(value(), WORKLOAD_REQUESTS)?,
                b"ex" => it.shape.ex = size(value(), WORKLOAD_REQUESTS)?,
                b"json" => it.as_json = true,
                _ => it.source = Source::named(word).unwrap_or(it.source),
            }
        }
        Ok(it)
    }
}

impl Shell {
    fn generate(&self, pattern: Pattern, shape: Shape) -> Workload {
        Workload::new(pattern, shape, self.backend.origin().seed)
    }

    fn read_trace(&self, path: &Path, shape: Shape) -> Result<Workload, Stop> {
        let name = escape::backticks(&escape::path(path));
        match shape.keys {
            _ if self.is_sandboxed => Err(self.lang().no_files_in_lessons().into()),
            Some(_) => Err(self.lang().trace_has_its_keys().into()),
            None => Workload::read(path, &name, shape, self.lang()),
        }
        .map_err(Stop::Refused)
    }

    /// Runs a comparison on engines of its own, and shows it.
    pub fn compare(&mut self, experiment: &Experiment, out: &mut dyn Output) -> Outcome {
        let (seed, Experiment { source, shape, policies, as_json }) =
            (self.backend.origin().seed, experiment);
        let findings = match source {
            Source::Pattern(pattern) => self.race(self.generate(*pattern, *shape), policies)?,
            Source::Trace(path) => self.race(self.read_trace(path, *shape)?, policies)?,
            _ if *shape != Shape::default() || !policies.is_empty() => {
                return Err(Stop::Refused(self.lang().experiment_is_fixed().into()));
            }
            Source::Samples => Findings::Survivors(survivors::run(seed)),
            Source::Expiry => Findings::Expiry(Strategy::ALL.map(|strategy| strategy.run(seed)).into()),
        };
        self.present(findings, *as_json, out)
    }

    fn present(&mut self, findings: Findings, as_json: bool, out: &mut dyn Output) -> Outcome {
        if !as_json {
            return view::show(self, Subject::Report(findings.into()), out);
        }
        out.push(Block::Drawing(
            format!("{:#}", findings.json()).lines().map(|line| line.to_owned().into()).collect(),
        ));
        Ok(())
    }

    fn race(&mut self, workload: Workload, policies: &[Policy]) -> Result<Findings, Stop> {
        let (config, seed) = (self.backend.engine().state().config.clone(), self.backend.origin().seed);
        let comparison = Comparison::run(workload, policies, &config, seed, |so_far| {
            self.project(|| Subject::Report(Findings::Policies(so_far.clone()).into()));
            !self.interrupt().is_raised()
        });
        self.end_projection();
        comparison.map(Findings::Policies).ok_or_else(|| Stop::Refused(self.lang().compare_stopped().into()))
    }

    /// Sends the requests as the current client. Says why, if it stopped short.
    fn serve(&mut self, workload: &Workload, traffic: &mut Traffic) -> Option<Served> {
        let (start, began, was_tracing) = (self.backend.now(), Instant::now(), self.backend.is_tracing());
        // In a cluster, a redirection moves the client from node to node.
        let losses = |shell: &Self| {
            let stats = shell.backend.engines().map(|engine| &engine.state().stats);
            stats.fold((0, 0), |(evicted, expired), its| (evicted + its.evicted, expired + its.expired))
        };
        let (mut client, mut tally, before) = (CacheAside::default(), Tally::default(), losses(self));
        let (count, mut failure) = (workload.requests.len(), None);
        for interval in traffic.timeline.intervals() {
            for at in interval.clone() {
                self.backend.set_tracing(was_tracing && count - at <= TRACED_REQUESTS);
                self.backend.advance_to(start + workload.instant(at));
                match client.request(workload, at, |args| self.backend.execute(args)) {
                    served @ Served::Failed(_) => failure = Some(served),
                    served => tally.count(&served),
                }
                if failure.is_some() || self.interrupt().is_raised() {
                    break;
                }
            }
            let after = losses(self);
            (tally.evicted, tally.expired) =
                (after.0.saturating_sub(before.0), after.1.saturating_sub(before.1));
            traffic.timeline.note(tally, self.backend.engine().state().used_memory());
            if failure.is_some() || self.interrupt().is_raised() {
                break;
            }
            self.project(|| Subject::Report(Findings::Traffic(traffic.clone()).into()));
            if self.is_watched() {
                let due = WATCHED_RUN.mul_f64(interval.end as f64 / count as f64);
                std::thread::sleep(due.saturating_sub(began.elapsed()));
            }
        }
        self.backend.set_tracing(was_tracing);
        self.end_projection();
        failure
    }
}

fn compare(shell: &mut Shell, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    shell.compare(&Experiment::parse(args, shell.lang()).map_err(Stop::Refused)?, out)
}

fn traffic(shell: &mut Shell, args: &[&[u8]], out: &mut dyn Output) -> Outcome {
    let lang = shell.lang();
    let Experiment { source, shape, as_json, .. } = Experiment::parse(args, lang).map_err(Stop::Refused)?;
    shell.wait_out(out)?;
    if shell.backend.standing().in_transaction {
        return Err(Stop::Refused(lang.fill_in_transaction().into()));
    }
    let config = &shell.backend.engine().state().config;
    let (policy, maxmemory) = (config.policy, config.maxmemory);
    let room = (maxmemory > 0).then(|| (maxmemory / cache::BYTES_PER_KEY).min(WORKLOAD_ROOM));
    let workload = match source {
        _ if room == Some(0) => {
            return Err(Stop::Refused(lang.no_room_for_a_key(maxmemory, cache::BYTES_PER_KEY)));
        }
        Source::Pattern(pattern) => shell.generate(pattern, Shape { room, ..shape }),
        Source::Trace(path) => shell.read_trace(&path, Shape { room, ..shape })?,
        Source::Samples | Source::Expiry => return Err(Stop::Refused(lang.experiment_is_fixed().into())),
    };
    let count = workload.requests.len();
    let (millis, timeline) = (workload.instant(count), Timeline::new(count));
    let mut traffic = Traffic { workload: workload.name(), policy, maxmemory, millis, timeline };
    let failure = shell.serve(&workload, &mut traffic);
    // The run has moved the clock itself, so the wall time that it took does not count.
    if !shell.backend.pace().is_paused() {
        shell.backend.run_clock(shell.backend.pace().speed());
    }

    let tally = traffic.timeline.tally;
    shell.present(Findings::Traffic(traffic), as_json, out)?;
    if let Some(Served::Failed(Some(error))) = &failure {
        out.push(Block::Reply(Reply::Error(error.clone()), shell.backend.standing().protocol));
    }
    if tally.requests < count as u64 {
        out.push(Block::text(&lang.traffic_stopped(units::count(tally.requests), units::count(count))));
    } else if shell.surface() == Surface::Pane {
        // The pane shows one run. The transcript keeps them all, to be compared.
        out.push(Block::text(&lang.traffic_done(policy.name, report::percent(tally.hit_ratio()))));
    }
    Ok(())
}
