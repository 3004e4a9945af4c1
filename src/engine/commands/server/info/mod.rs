//! INFO. It has Redis's names and order, and only the fields that mean something in the lab.

mod persistence;
mod replication;

use std::collections::BTreeMap;
use std::fmt::{Display, Write as _};
use std::io::Write;

use super::memory::{Totals, percent};
use crate::engine::{Access, Args, Call, Client, Db, Engine, Outcome, REDIS_VERSION, State, Topic, table};
use crate::resp::Reply;
use crate::value::Type;

/// The average TTL is estimated from this many deadlines.
const TTL_SAMPLE: usize = 1000;

struct Section {
    title: &'static str,
    write: fn(&Engine, &mut Report),
    is_default: bool,
}

const SECTIONS: &[Section] = &[
    Section { title: "Server", write: server, is_default: true },
    Section { title: "Clients", write: clients, is_default: true },
    Section { title: "Memory", write: memory, is_default: true },
    Section { title: "Persistence", write: persistence::write, is_default: true },
    Section { title: "Stats", write: stats, is_default: true },
    Section { title: "Replication", write: replication::write, is_default: true },
    Section { title: "CPU", write: cpu, is_default: true },
    Section { title: "Modules", write: |_, _| {}, is_default: true },
    Section { title: "Commandstats", write: commandstats, is_default: false },
    Section { title: "Errorstats", write: errorstats, is_default: true },
    Section { title: "Cluster", write: cluster, is_default: true },
    Section { title: "Keyspace", write: keyspace, is_default: true },
    // It visits every key, so it comes only when asked for.
    Section { title: "Keysizes", write: keysizes, is_default: false },
];

#[derive(Default)]
struct Report(Vec<u8>);

impl Report {
    fn field(&mut self, name: impl Display, value: impl Display) {
        _ = write!(self.0, "{name}:{value}\r\n");
    }

    /// A size, and the same again for people to read.
    fn size(&mut self, name: &str, bytes: usize) {
        self.field(name, bytes);
        let human = match (bytes.max(1).ilog2() / 10).min(5) as usize {
            0 => format!("{bytes}B"),
            power => {
                format!("{:.2}{}", bytes as f64 / 1024f64.powi(power as i32), &"KMGTP"[power - 1..power])
            }
        };
        self.field(format_args!("{name}_human"), human);
    }
}

pub fn info(call: &mut Call, args: Args) -> Outcome {
    let asked = |name: &str| args.rest().iter().any(|arg| arg.eq_ignore_ascii_case(name.as_bytes()));
    let (all, defaults) = (asked("all") || asked("everything"), args.is_empty() || asked("default"));
    let mut report = Report::default();
    for section in
        SECTIONS.iter().filter(|section| all || (defaults && section.is_default) || asked(section.title))
    {
        let gap = if report.0.is_empty() { "" } else { "\r\n" };
        _ = write!(report.0, "{gap}# {}\r\n", section.title);
        (section.write)(call.engine, &mut report);
    }
    Ok(Reply::Verbatim(report.0.into()))
}

fn server(engine: &Engine, report: &mut Report) {
    let state = &engine.state;
    let uptime = (state.now - state.started) / 1000;
    report.field("redis_version", REDIS_VERSION);
    // What Redis says when it was not built from a checkout.
    report.field("redis_git_sha1", "00000000");
    report.field("redis_git_dirty", 0);
    report.field("redlab_version", env!("CARGO_PKG_VERSION"));
    report.field("redis_mode", state.mode());
    report.field("arch_bits", 64);
    engine.process.iter().for_each(|process| report.field("process_id", process.id));
    report.field("run_id", state.identifier("run"));
    report.field("tcp_port", state.config.port);
    report.field("server_time_usec", state.now * 1000);
    report.field("uptime_in_seconds", uptime);
    report.field("uptime_in_days", uptime / 86_400);
    report.field("hz", state.config.hz);
    report.field("configured_hz", state.config.hz);
    report.field("lru_clock", Access::at(state.now).bits());
    report.field("config_file", "");
    report.field("io_threads_active", 0);
}

fn clients(engine: &Engine, report: &mut Report) {
    let state = &engine.state;
    let count = |holds: fn(&Client) -> bool| state.clients.iter().filter(|client| holds(client)).count();
    let wakes_on_deletion = |id| state.clients[id].blocked.as_ref().is_some_and(|it| it.wait.wants.is_none());
    report.field("connected_clients", state.clients.iter().len());
    report.field("maxclients", state.config.max_clients);
    report.field("blocked_clients", count(|client| client.blocked.is_some()));
    report.field("tracking_clients", count(|client| client.tracking.is_some()));
    report.field("pubsub_clients", count(Client::is_subscribed));
    report.field("watching_clients", count(|client| !client.watched.is_empty()));
    report.field(
        "clients_in_timeout_table",
        count(|client| client.blocked.as_ref().is_some_and(|blocked| blocked.wait.deadline.is_some())),
    );
    report.field("total_watched_keys", state.watchers.iter().map(|keys| keys.len()).sum::<usize>());
    report.field("total_blocking_keys", state.waiters.iter().count());
    report.field(
        "total_blocking_keys_on_nokey",
        state.waiters.iter().filter(|(_, _, queue)| queue.iter().copied().any(wakes_on_deletion)).count(),
    );
}

fn memory(engine: &Engine, report: &mut Report) {
    let (totals, config) = (Totals::of(&engine.state), &engine.state.config);
    report.size("used_memory", totals.used);
    report.size("used_memory_peak", totals.peak);
    report.field("used_memory_peak_perc", format_args!("{:.2}%", percent(totals.used, totals.peak)));
    report.field("used_memory_overhead", totals.overhead);
    report.field("used_memory_startup", 0);
    report.field("used_memory_dataset", totals.dataset());
    report.field("used_memory_dataset_perc", format_args!("{:.2}%", percent(totals.dataset(), totals.used)));
    report.field("allocator_allocated", totals.used);
    let scripts = &engine.state.scripts;
    report.size("used_memory_lua", engine.lua_memory());
    // One machine runs both scripts and functions.
    report.field("used_memory_vm_eval", engine.lua_memory());
    report.field("used_memory_vm_functions", engine.lua_memory());
    report.field("number_of_cached_scripts", scripts.cached().len());
    report.field("number_of_functions", scripts.function_count());
    report.field("number_of_libraries", scripts.libraries().len());
    report.size("maxmemory", config.maxmemory);
    report.field("maxmemory_policy", config.policy.name);
    report.field("mem_fragmentation_ratio", "1.00");
    report.field("mem_not_counted_for_evict", 0);
    report.field("mem_allocator", "model");
    report.field("lazyfree_pending_objects", 0);
    report.field("lazyfreed_objects", engine.state.stats.freed_lazily);
}

fn stats(engine: &Engine, report: &mut Report) {
    let State { stats, subscribers, trackers, .. } = &*engine.state;
    report.field("total_connections_received", stats.connections);
    report.field("total_commands_processed", stats.commands);
    report.field("total_net_input_bytes", stats.network.bytes_in);
    report.field("total_net_output_bytes", stats.network.bytes_out);
    report.field("rejected_connections", stats.network.rejected);
    report.field("sync_full", stats.full_syncs);
    report.field("sync_partial_ok", stats.partial_syncs);
    report.field("expired_subkeys", stats.expired_fields);
    report.field("expired_subkeys_active", stats.expired_fields_by_cycle);
    report.field("expired_keys", stats.expired);
    report.field("expired_keys_active", stats.expired_by_cycle);
    report.field("evicted_keys", stats.evicted);
    report.field("evicted_scripts", stats.evicted_scripts);
    report.field("keyspace_hits", stats.hits);
    report.field("keyspace_misses", stats.misses);
    report.field("pubsub_channels", subscribers[Topic::Channel].len());
    report.field("pubsub_patterns", subscribers[Topic::Pattern].len());
    report.field("pubsubshard_channels", subscribers[Topic::Shard].len());
    report.field("migrate_cached_sockets", 0);
    report.field("tracking_total_keys", trackers.readers.len());
    report.field(
        "tracking_total_items",
        trackers.readers.iter().map(|(_, readers)| readers.len()).sum::<usize>(),
    );
    report.field("tracking_total_prefixes", trackers.prefixes.len());
    report.field("total_error_replies", stats.errors);
    report.field("client_query_buffer_limit_disconnections", stats.network.input_overflows);
    report.field("client_output_buffer_limit_disconnections", stats.network.output_overflows);
}

/// The modelled time of the work so far. The model has no system calls and no children.
fn cpu(engine: &Engine, report: &mut Report) {
    report.field("used_cpu_sys", "0.000000");
    report.field("used_cpu_user", format_args!("{:.6}", engine.work().modelled_micros() as f64 / 1e6));
    report.field("used_cpu_sys_children", "0.000000");
    report.field("used_cpu_user_children", "0.000000");
}

fn cluster(engine: &Engine, report: &mut Report) {
    report.field("cluster_enabled", u8::from(engine.state.cluster.is_some()));
}

fn commandstats(engine: &Engine, report: &mut Report) {
    let counted = table::all().iter().zip(&engine.state.stats.by_command);
    for (command, stats) in counted.filter(|(_, stats)| stats.calls + stats.rejected > 0) {
        let (calls, micros, rejected, failed) = (stats.calls, stats.micros, stats.rejected, stats.failed);
        let each = micros as f64 / calls.max(1) as f64;
        let mut line = format!(
            "calls={calls},usec={micros},usec_per_call={each:.2},rejected_calls={rejected},failed_calls={failed}"
        );
        if let count @ 1.. = stats.slow_calls {
            let [sum, max] = [stats.slow_micros, stats.slowest_micros].map(|micros| micros as f64 / 1000.0);
            _ = write!(
                line,
                ",slowlog_count={count},slowlog_time_ms_sum={sum:.2},slowlog_time_ms_max={max:.2}"
            );
        }
        report.field(format_args!("cmdstat_{}", command.name), line);
    }
}

fn errorstats(engine: &Engine, report: &mut Report) {
    for (code, count) in &engine.state.stats.errors_by_code {
        // A script can make up a code of any bytes.
        let code = code.iter().map(|byte| if b"#:\r\n".contains(byte) { b'_' } else { *byte });
        report.0.extend("errorstat_".bytes().chain(code));
        report.field("", format_args!("count={count}"));
    }
}

fn databases(engine: &Engine) -> impl Iterator<Item = (usize, &Db)> {
    engine.state.dbs.iter().enumerate().filter(|(_, db)| !db.is_empty())
}

fn keyspace(engine: &Engine, report: &mut Report) {
    for (index, db) in databases(engine) {
        let left = db.deadlines().iter().take(TTL_SAMPLE).map(|(_, deadline)| deadline.at - engine.now());
        let left: Vec<i128> = left.filter(|millis| *millis > 0).map(i128::from).collect();
        let average = left.iter().sum::<i128>() / left.len().max(1) as i128;
        let (keys, expires, hashes) = (db.len(), db.deadlines().len(), db.field_deadlines().len());
        report.field(
            format_args!("db{index}"),
            format_args!("keys={keys},expires={expires},avg_ttl={average},subexpiry={hashes}"),
        );
    }
}

/// For each type, how many keys have a size from each power of two up to the next.
fn keysizes(engine: &Engine, report: &mut Report) {
    const TYPES: [(Type, &str); 5] = [
        (Type::String, "strings_sizes"),
        (Type::List, "lists_items"),
        (Type::Set, "sets_items"),
        (Type::ZSet, "zsets_items"),
        (Type::Hash, "hashes_items"),
    ];
    let bin = |(power, keys): (Option<u32>, usize)| match power {
        None => format!("0={keys}"),
        Some(power) => format!("{}{}={keys}", 1 << (power % 10), ["", "K", "M", "G"][power as usize / 10]),
    };
    for (index, db) in databases(engine) {
        engine.meter.elements(db.len());
        let mut histograms: [BTreeMap<Option<u32>, usize>; TYPES.len()] = Default::default();
        for value in db.objects().iter().map(|(id, _)| db.value(id)) {
            if let Some(place) = TYPES.iter().position(|(kind, _)| *kind == value.kind()) {
                *histograms[place].entry(value.size().checked_ilog2()).or_default() += 1;
            }
        }
        for ((_, name), histogram) in TYPES.iter().zip(histograms).filter(|(_, bins)| !bins.is_empty()) {
            let bins: Vec<String> = histogram.into_iter().map(bin).collect();
            report.field(format_args!("db{index}_distrib_{name}"), bins.join(","));
        }
    }
}
