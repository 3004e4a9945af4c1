//! Every setting of Redis 8.8, with its range and its default.

use super::checks;
use super::kind::Kind::{Int, Memory, OneOf, Other, SomeOf, Text, YesNo};
use super::kind::{self, Complaint, Stored};
use super::replication::backlog_size;
use super::setting::{Home, Setting};
use crate::base::{Bytes, number};

const INT: i64 = i32::MAX as i64;
const LONG: u64 = i64::MAX as u64;

/// A setting that is kept in a field of `Config`, which also gives its default.
macro_rules! effective {
    ($name:literal, $kind:expr, $($field:ident).+) => {
        Setting::new($name, $kind, Home::Field {
            show: |config| config.$($field).+.show(),
            store: |config, text| config.$($field).+.store(text),
        })
    };
}

const fn inert(name: &'static str, kind: kind::Kind, default: &'static str) -> Setting {
    Setting::new(name, kind, Home::Remembered { default })
}

/// Redis takes any rate, and then holds it between 1 and 500.
fn hz(text: &[u8]) -> Result<Bytes, Complaint> {
    let rate = number::parse_int(&Int(0, INT).normalise(text)?).unwrap_or_default();
    Ok(Bytes::decimal(rate.clamp(1, 500)))
}

#[rustfmt::skip]
pub static SETTINGS: &[Setting] = &[
    effective!("active-expire-effort", Int(1, 10), active_expire_effort),
    effective!("aof-load-corrupt-tail-max-size", Int(0, i64::MAX), disk.corrupt_tail_bytes),
    effective!("aof-load-truncated", YesNo, disk.loads_truncated),
    effective!("aof-timestamp-enabled", YesNo, disk.writes_timestamps),
    effective!("aof-use-rdb-preamble", YesNo, disk.uses_rdb_preamble),
    effective!("appenddirname", Text, disk.aof_folder).immutable(),
    effective!("appendfilename", Text, disk.aof_name).immutable(),
    effective!("appendfsync", OneOf("everysec, always, no"), disk.fsync),
    effective!("appendonly", YesNo, disk.appendonly),
    effective!("auto-aof-rewrite-min-size", Memory(0, LONG), disk.rewrite_min_bytes),
    effective!("auto-aof-rewrite-percentage", Int(0, INT), disk.rewrite_percentage),
    effective!("busy-reply-threshold", Int(0, i64::MAX), busy_millis).alias("lua-time-limit"),
    effective!("client-output-buffer-limit", Text, output_limits),
    effective!("client-query-buffer-limit", Memory(1_048_576, LONG), max_request_bytes),
    effective!("dbfilename", Text, disk.rdb_name).protected(),
    effective!("dir", Text, disk.dir).protected(),
    effective!("hash-max-listpack-entries", Int(0, i64::MAX), thresholds.hash_entries.max).alias("hash-max-ziplist-entries"),
    effective!("hash-max-listpack-value", Memory(0, LONG), thresholds.hash_value.max).alias("hash-max-ziplist-value"),
    effective!("hll-sparse-max-bytes", Memory(0, LONG), thresholds.hll_sparse_bytes.max),
    effective!("hz", Other(hz), hz),
    effective!("lazyexpire-nested-arbitrary-keys", YesNo, nested_browsing_expires).hidden(),
    effective!("lazyfree-lazy-eviction", YesNo, lazy_free.eviction),
    effective!("lazyfree-lazy-expire", YesNo, lazy_free.expire),
    effective!("lazyfree-lazy-server-del", YesNo, lazy_free.server_del),
    effective!("lazyfree-lazy-user-del", YesNo, lazy_free.user_del),
    effective!("lazyfree-lazy-user-flush", YesNo, lazy_free.user_flush),
    effective!("lfu-decay-time", Int(0, INT), lfu_decay_time),
    effective!("lfu-log-factor", Int(0, INT), lfu_log_factor),
    effective!("list-compress-depth", Int(0, INT), thresholds.list_compress_depth),
    effective!("list-max-listpack-size", Int(-INT - 1, INT), thresholds.list_fill).alias("list-max-ziplist-size"),
    effective!("maxclients", Int(1, 4_294_967_295), max_clients),
    effective!("maxmemory", Memory(0, u64::MAX), maxmemory),
    effective!("maxmemory-policy", Text, policy),
    effective!("maxmemory-samples", Int(1, 64), maxmemory_samples),
    effective!("no-appendfsync-on-rewrite", YesNo, disk.skips_fsync_on_rewrite),
    effective!("notify-keyspace-events", Text, notify),
    effective!("port", Text, port).listening(),
    effective!("proto-max-bulk-len", Memory(1_048_576, LONG), max_bulk_bytes),
    effective!("rdb-key-save-delay", Int(0, INT), disk.key_save_delay).hidden(),
    effective!("rdbcompression", YesNo, rdb_compression),
    effective!("requirepass", Text, password),
    effective!("save", Other(kind::save_points), disk.save_points),
    effective!("set-max-intset-entries", Int(0, i64::MAX), thresholds.set_intset_entries.max),
    effective!("set-max-listpack-entries", Int(0, i64::MAX), thresholds.set_entries.max),
    effective!("set-max-listpack-value", Int(0, i64::MAX), thresholds.set_value.max),
    effective!("slowlog-entry-max-argc", Int(2, INT), slowlog_args),
    effective!("slowlog-entry-max-string-len", Int(1, i64::MAX), slowlog_arg_bytes),
    effective!("slowlog-log-slower-than", Int(-1, i64::MAX), slowlog_micros),
    effective!("slowlog-max-len", Int(0, i64::MAX), slowlog_len),
    effective!("stop-writes-on-bgsave-error", YesNo, disk.stops_writes_on_error),
    effective!("stream-idmp-duration", Int(1, 86400), thresholds.stream_idmp_seconds),
    effective!("stream-idmp-maxsize", Int(1, 10000), thresholds.stream_idmp_size),
    effective!("stream-node-max-bytes", Memory(0, LONG), thresholds.stream_node_bytes.max),
    effective!("stream-node-max-entries", Int(0, i64::MAX), thresholds.stream_node_entries.max),
    effective!("timeout", Int(0, INT), idle_timeout),
    effective!("tracking-table-max-keys", Int(0, i64::MAX), max_tracked_keys),
    effective!("zset-max-listpack-entries", Int(0, i64::MAX), thresholds.zset_entries.max).alias("zset-max-ziplist-entries"),
    effective!("zset-max-listpack-value", Memory(0, LONG), thresholds.zset_value.max).alias("zset-max-ziplist-value"),

    effective!("cluster-enabled", YesNo, replication.cluster_enabled).immutable(),
    effective!("cluster-require-full-coverage", YesNo, replication.needs_all_slots),
    effective!("masterauth", Text, replication.master_password),
    effective!("min-replicas-max-lag", Int(0, INT), replication.max_lag).alias("min-slaves-max-lag"),
    effective!("min-replicas-to-write", Int(0, INT), replication.min_replicas).alias("min-slaves-to-write"),
    effective!("repl-backlog-size", Other(backlog_size), replication.backlog_bytes),
    effective!("replica-priority", Int(0, INT), replication.priority).alias("slave-priority"),
    effective!("replica-read-only", YesNo, replication.read_only).alias("slave-read-only"),
    effective!("replica-serve-stale-data", YesNo, replication.serves_stale).alias("slave-serve-stale-data"),

    inert("acl-pubsub-default", OneOf("allchannels, resetchannels"), "resetchannels"),
    inert("aclfile", Text, "").immutable(),
    inert("acllog-max-len", Int(0, i64::MAX), "128"),
    inert("active-defrag-cycle-max", Int(1, 99), "25"),
    inert("active-defrag-cycle-min", Int(1, 99), "1"),
    inert("active-defrag-ignore-bytes", Memory(1, LONG), "104857600"),
    inert("active-defrag-max-scan-fields", Int(1, i64::MAX), "1000"),
    inert("active-defrag-threshold-lower", Int(0, 1000), "10"),
    inert("active-defrag-threshold-upper", Int(0, 1000), "100"),
    inert("activedefrag", YesNo, "no"),
    inert("activerehashing", YesNo, "yes"),
    inert("always-show-logo", Text, "no").immutable(),
    inert("aof-disable-auto-gc", YesNo, "no").hidden(),
    inert("aof-rewrite-cpulist", Text, "").alias("aof_rewrite_cpulist").immutable(),
    inert("aof-rewrite-incremental-fsync", YesNo, "yes"),
    inert("array-slice-size", Int(256, 65536), "4096"),
    inert("array-sparse-kmax", Int(0, 256), "10"),
    inert("array-sparse-kmin", Int(0, 256), "5"),
    inert("bgsave-cpulist", Text, "").alias("bgsave_cpulist").immutable(),
    inert("bind", Text, "127.0.0.1").listening(),
    inert("bind-source-addr", Text, ""),
    inert("bio-cpulist", Text, "").alias("bio_cpulist").immutable(),
    inert("cluster-allow-pubsubshard-when-down", YesNo, "yes"),
    inert("cluster-allow-reads-when-down", YesNo, "no"),
    inert("cluster-allow-replica-migration", YesNo, "yes"),
    inert("cluster-announce-bus-port", Int(0, 65535), "0"),
    inert("cluster-announce-hostname", Other(checks::hostname), ""),
    inert("cluster-announce-human-nodename", Other(checks::node_name), ""),
    inert("cluster-announce-ip", Other(checks::ip_or_hostname), ""),
    inert("cluster-announce-port", Int(0, 65535), "0"),
    inert("cluster-announce-tls-port", Int(0, 65535), "0"),
    inert("cluster-compatibility-sample-ratio", Int(0, 100), "0"),
    inert("cluster-config-file", Text, "nodes.conf").immutable(),
    inert("cluster-link-sendbuf-limit", Memory(0, u64::MAX), "0"),
    inert("cluster-migration-barrier", Int(0, INT), "1"),
    inert("cluster-node-timeout", Int(0, i64::MAX), "15000"),
    inert("cluster-port", Text, "0").immutable(),
    inert("cluster-preferred-endpoint-type", OneOf("ip, hostname, unknown-endpoint"), "ip"),
    inert("cluster-replica-no-failover", YesNo, "no").alias("cluster-slave-no-failover"),
    inert("cluster-replica-validity-factor", Int(0, INT), "10").alias("cluster-slave-validity-factor"),
    inert("cluster-slot-migration-handoff-max-lag-bytes", Memory(0, LONG), "1048576"),
    inert("cluster-slot-migration-write-pause-timeout", Int(0, i64::MAX), "10000"),
    inert("cluster-slot-stats-enabled", SomeOf("no, yes, cpu, net, mem"), "no"),
    inert("crash-log-enabled", YesNo, "yes"),
    inert("crash-memcheck-enabled", YesNo, "yes"),
    inert("daemonize", Text, "no").immutable(),
    inert("databases", Text, "16").immutable(),
    inert("disable-thp", Text, "yes").immutable(),
    inert("dynamic-hz", YesNo, "yes"),
    inert("enable-debug-command", Text, "yes").immutable(),
    inert("enable-module-command", Text, "no").immutable(),
    inert("enable-protected-configs", Text, "no").immutable(),
    inert("hide-user-data-from-log", YesNo, "no"),
    inert("ignore-warnings", Text, ""),
    inert("io-threads", Text, "1").immutable(),
    inert("jemalloc-bg-thread", YesNo, "yes"),
    inert("key-load-delay", Int(-INT - 1, INT), "0").hidden(),
    inert("key-memory-histograms", YesNo, "no"),
    inert("latency-monitor-threshold", Int(0, i64::MAX), "0"),
    inert("latency-tracking", YesNo, "yes"),
    inert("latency-tracking-info-percentiles", Other(checks::percentiles), "50 99 99.9"),
    inert("loading-process-events-interval-bytes", Int(1024, INT), "524288").hidden(),
    inert("locale-collate", Other(checks::locale), ""),
    inert("logfile", Text, "").immutable(),
    inert("loglevel", OneOf("debug, verbose, notice, warning, nothing"), "notice"),
    inert("lookahead", Int(1, INT), "16"),
    inert("masteruser", Text, ""),
    inert("max-new-connections-per-cycle", Int(1, 1000), "10"),
    inert("max-new-tls-connections-per-cycle", Int(1, 1000), "1"),
    inert("maxmemory-clients", Other(kind::memory_or_percent), "0"),
    inert("maxmemory-eviction-tenacity", Int(0, 100), "10"),
    inert("oom-score-adj", OneOf("no, yes, relative, absolute"), "no"),
    inert("oom-score-adj-values", Other(checks::oom_scores), "0 200 800"),
    inert("pidfile", Text, "").immutable(),
    inert("prefetch-batch-max-size", Int(0, 128), "16").hidden(),
    inert("proc-title-template", Other(checks::title_template), "{title} {listen-addr} {server-mode}"),
    inert("propagation-error-behavior", OneOf("ignore, panic, panic-on-replicas"), "ignore"),
    inert("protected-mode", YesNo, "yes"),
    inert("rdb-del-sync-files", YesNo, "no"),
    inert("rdb-save-incremental-fsync", YesNo, "yes"),
    inert("rdbchecksum", Text, "yes").immutable(),
    inert("repl-backlog-ttl", Int(0, i64::MAX), "3600"),
    inert("repl-disable-tcp-nodelay", YesNo, "no"),
    inert("repl-diskless-load", OneOf("disabled, on-empty-db, swapdb, flushdb"), "disabled"),
    inert("repl-diskless-sync", YesNo, "yes"),
    inert("repl-diskless-sync-delay", Int(0, INT), "5"),
    inert("repl-diskless-sync-max-replicas", Int(0, INT), "0"),
    inert("repl-ping-replica-period", Int(1, INT), "10").alias("repl-ping-slave-period"),
    inert("repl-timeout", Int(1, INT), "60"),
    inert("replica-announce-ip", Text, "").alias("slave-announce-ip"),
    inert("replica-announce-port", Int(0, 65535), "0").alias("slave-announce-port"),
    inert("replica-announced", YesNo, "yes"),
    inert("replica-full-sync-buffer-limit", Memory(0, LONG), "0"),
    inert("replica-ignore-disk-write-errors", YesNo, "no"),
    inert("replica-ignore-maxmemory", YesNo, "yes").alias("slave-ignore-maxmemory"),
    inert("replica-lazy-flush", YesNo, "no").alias("slave-lazy-flush"),
    inert("replicaof", Text, "").alias("slaveof").immutable(),
    inert("sanitize-dump-payload", OneOf("no, yes, clients"), "no"),
    inert("server-cpulist", Text, "").alias("server_cpulist").immutable(),
    inert("set-proc-title", Text, "yes").immutable(),
    inert("shutdown-on-sigint", SomeOf("default, save, nosave, now, force"), "default"),
    inert("shutdown-on-sigterm", SomeOf("default, save, nosave, now, force"), "default"),
    inert("shutdown-timeout", Int(0, INT), "10"),
    inert("socket-mark-id", Text, "0").immutable(),
    inert("supervised", Text, "no").immutable(),
    inert("syslog-enabled", Text, "no").immutable(),
    inert("syslog-facility", Text, "local0").immutable(),
    inert("syslog-ident", Text, "redis").immutable(),
    inert("tcp-backlog", Text, "511").immutable(),
    inert("tcp-keepalive", Int(0, INT), "300"),
    inert("tls-auth-clients", OneOf("no, yes, optional"), "yes"),
    inert("tls-auth-clients-user", OneOf("CN, off"), "off"),
    inert("tls-ca-cert-dir", Text, ""),
    inert("tls-ca-cert-file", Text, ""),
    inert("tls-cert-file", Text, ""),
    inert("tls-ciphers", Text, ""),
    inert("tls-ciphersuites", Text, ""),
    inert("tls-client-cert-file", Text, ""),
    inert("tls-client-key-file", Text, ""),
    inert("tls-client-key-file-pass", Text, ""),
    inert("tls-cluster", YesNo, "no"),
    inert("tls-dh-params-file", Text, ""),
    inert("tls-key-file", Text, ""),
    inert("tls-key-file-pass", Text, ""),
    inert("tls-port", Text, "0").immutable(),
    inert("tls-prefer-server-ciphers", YesNo, "no"),
    inert("tls-protocols", Text, ""),
    inert("tls-replication", YesNo, "no"),
    inert("tls-session-cache-size", Int(0, INT), "20480"),
    inert("tls-session-cache-timeout", Int(0, INT), "300"),
    inert("tls-session-caching", YesNo, "yes"),
    inert("unixsocket", Text, "").immutable(),
    inert("unixsocketperm", Text, "0").immutable(),
    inert("use-exit-on-panic", YesNo, "no").hidden(),
    inert("vset-force-single-threaded-execution", YesNo, "no"),
    inert("watchdog-period", Int(0, INT), "0").hidden(),
];

impl Setting {
    /// Finds a setting by either of its names, in any letter case.
    pub fn named(name: &[u8]) -> Option<&'static Self> {
        SETTINGS
            .iter()
            .find(|setting| setting.names().any(|known| name.eq_ignore_ascii_case(known.as_bytes())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Config;

    #[test]
    fn every_default_can_be_set_and_reads_back_the_same() {
        let mut config = Config::default();
        for setting in SETTINGS {
            let default = config.get(setting);
            assert_eq!(config.set(setting, &default), Ok(()), "{}", setting.name);
            assert_eq!(config.get(setting), default, "{}", setting.name);
        }
    }
}
