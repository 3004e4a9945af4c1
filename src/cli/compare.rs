//! `redlab compare`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};

use super::Failure;
use crate::engine::eviction::Policy;
use crate::limits::{WORKLOAD_REQUESTS, WORKLOAD_ROOM};
use crate::shell::lab::{Experiment, Source};
use crate::shell::{Shell, Stop, Surface};
use crate::sim::cache::{MOST_SAMPLES, Pattern, Shape};
use crate::term::{self, Console};
use crate::view::styled;

#[derive(clap::Args)]
pub struct CompareOptions {
    /// A workload; or samples, for the survivors at each sample size; or expiry, for the ways to expire
    #[arg(value_parser = sources(), ignore_case = true, default_value = "zipf")]
    workload: Source,
    /// Replay a file of one key a line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["workload", "keys"])]
    trace: Option<PathBuf>,
    /// How many keys fit [default: 200, or a tenth of a trace's]
    #[arg(long, value_name = "N", value_parser = up_to(WORKLOAD_ROOM), allow_negative_numbers = true)]
    room: Option<usize>,
    /// Only these policies [default: all ten]
    #[arg(long, value_name = "NAME", value_parser = policies(), value_delimiter = ',', ignore_case = true, hide_possible_values = true)]
    policy: Vec<Policy>,
    /// maxmemory-samples [default: 5]
    #[arg(long, value_name = "N", value_parser = up_to(MOST_SAMPLES))]
    samples: Option<usize>,
    /// How many requests [default: 100 for each key that fits, or all of a trace]
    #[arg(long, value_name = "N", value_parser = up_to(WORKLOAD_REQUESTS))]
    requests: Option<usize>,
    /// How many different keys [default: by the workload]
    #[arg(long, value_name = "N", value_parser = up_to(WORKLOAD_REQUESTS))]
    keys: Option<usize>,
    /// Requests in a second of the lab's clock [default: a fifth of the room]
    #[arg(long, value_name = "N", value_parser = up_to(WORKLOAD_REQUESTS))]
    rate: Option<usize>,
    /// Give every key this TTL
    #[arg(long, value_name = "SECONDS", value_parser = up_to(WORKLOAD_REQUESTS))]
    ex: Option<usize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn up_to(most: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most as u64)
}

pub fn policies() -> impl TypedValueParser<Value = Policy> {
    PossibleValuesParser::new(Policy::ALL.map(|policy| policy.name))
        .try_map(|name| Policy::named(name.as_bytes()).ok_or("no such policy"))
}

fn sources() -> impl TypedValueParser<Value = Source> {
    PossibleValuesParser::new(Pattern::NAMED.map(|(name, _)| name).into_iter().chain(["samples", "expiry"]))
        .try_map(|name| Source::named(name.as_bytes()).ok_or("no such workload"))
}

pub fn run(options: &CompareOptions, shell: &mut Shell) -> Result<(), Failure> {
    let &CompareOptions { room, requests, keys, rate, ex, json, .. } = options;
    let experiment = Experiment {
        source: options.trace.clone().map_or(options.workload.clone(), Source::Trace),
        shape: Shape { room, requests, keys, rate, ex },
        policies: options.policy.clone(),
        as_json: json,
    };
    if let Some(samples) = options.samples {
        shell.backend.execute(&[b"CONFIG", b"SET", b"maxmemory-samples", samples.to_string().as_bytes()]);
    }
    let ((columns, rows), ink) = (term::printing_room(), term::stdout_ink());
    shell.show_on(Surface::Lines, columns, rows);
    shell.projector = Console::inked(ink).projector(None, (columns, rows));
    let mut blocks = Vec::new();
    if let Err(Stop::Refused(reason)) = shell.compare(&experiment, &mut blocks) {
        return Err(Failure(styled::unmarked(&reason)));
    }
    super::print(&blocks, columns, shell.lang())
}
