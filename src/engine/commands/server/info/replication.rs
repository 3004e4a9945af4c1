//! The section `replication` of INFO.

use super::Report;
use crate::engine::Engine;
use crate::engine::network::HOST;
use crate::engine::replication::Backlog;

pub(super) fn write(engine: &Engine, report: &mut Report) {
    let state = &engine.state;
    let (own, settings) = (&state.replication, &state.config.replication);
    let seconds_since =
        |instant: Option<i64>| instant.map_or(-1, |instant| state.now / 1000 - instant / 1000);
    report.field("role", if state.is_replica() { "slave" } else { "master" });
    if let Some(master) = &own.master {
        let link = if master.is_up() { "up" } else { "down" };
        report.field("master_host", &master.host);
        report.field("master_port", master.port);
        report.field("master_link_status", link);
        report
            .field("master_last_io_seconds_ago", seconds_since(master.is_up().then_some(master.last_heard)));
        report.field("master_sync_in_progress", 0);
        report.field("slave_read_repl_offset", own.offset);
        report.field("slave_repl_offset", own.offset);
        report.field(format!("master_link_{link}_since_seconds"), seconds_since(master.since));
        report.field("slave_priority", settings.priority);
        report.field("slave_read_only", u8::from(settings.read_only));
        report.field("replica_announced", 1);
    }
    report.field("connected_slaves", own.replicas.len());
    if settings.min_replicas > 0 && settings.max_lag > 0 {
        report.field("min_slaves_good_slaves", own.online_replicas());
    }
    for (place, replica) in own.replicas.iter().enumerate() {
        let (port, offset) = (replica.connection.replica, replica.acknowledged.unwrap_or(0));
        let stage = if replica.acknowledged.is_some() { "online" } else { "send_bulk" };
        let facts = format!("ip={HOST},port={port},state={stage},offset={offset},lag=0,io-thread=0");
        report.field(format!("slave{place}"), facts);
    }
    let held = own.backlog.as_ref().map(Backlog::held);
    report.field("master_failover_state", "no-failover");
    report.field("master_replid", state.replication_id());
    report.field("master_replid2", own.previous.as_ref().map_or("0".repeat(40), |(id, _)| id.clone()));
    report.field("master_repl_offset", own.offset);
    report.field(
        "second_repl_offset",
        own.previous.as_ref().map_or(-1, |(_, parted_at)| *parted_at as i64 + 1),
    );
    report.field("repl_backlog_active", u8::from(held.is_some()));
    report.field("repl_backlog_size", settings.backlog_bytes);
    report.field("repl_backlog_first_byte_offset", held.map_or(0, |held| own.offset - held + 1));
    report.field("repl_backlog_histlen", held.unwrap_or(0));
}
