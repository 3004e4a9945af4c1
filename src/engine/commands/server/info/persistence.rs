//! The section `persistence` of INFO.

use super::Report;
use crate::engine::Engine;
use crate::engine::disk::{AofStatus, Record, Task};

pub(super) fn write(engine: &Engine, report: &mut Report) {
    let (state, disk, aof) = (&engine.state, &engine.state.disk, &engine.state.disk.aof);
    let job = disk.job.as_deref();
    let copied = job.map_or(0, |job| job.sharing(state).copied_bytes);
    let (done, keys) = job.map_or((0, 0), |job| (job.keys_done(state.now), job.keys));
    let status = |is_ok: bool| if is_ok { "ok" } else { "err" };
    let last_seconds = |record: &Record| record.last_millis.map_or(-1, |millis| millis / 1000);
    let seconds_of =
        |task| job.filter(|job| job.task == task).map_or(-1, |job| (state.now - job.started) / 1000);
    let is_waiting = aof.status == AofStatus::Waiting && !disk.is_running(Task::Rewrite);
    let is_scheduled = u8::from(disk.rewrites.is_scheduled || is_waiting);
    report.field("loading", 0);
    report.field("async_loading", 0);
    report.field("current_cow_peak", copied);
    report.field("current_cow_size", copied);
    report.field("current_cow_size_age", 0);
    report.field("current_fork_perc", format_args!("{:.2}", done as f64 * 100.0 / keys.max(1) as f64));
    report.field("current_save_keys_processed", done);
    report.field("current_save_keys_total", keys);
    report.field("rdb_changes_since_last_save", state.changes_since_save());
    report.field("rdb_bgsave_in_progress", u8::from(disk.is_running(Task::Save)));
    report.field("rdb_last_save_time", disk.last_save / 1000);
    report.field("rdb_last_bgsave_status", status(disk.saves.failures == 0));
    report.field("rdb_last_bgsave_time_sec", last_seconds(&disk.saves));
    report.field("rdb_current_bgsave_time_sec", seconds_of(Task::Save));
    report.field("rdb_saves", disk.saves.count);
    report.field("rdb_saves_consecutive_failures", disk.saves.failures);
    report.field("rdb_last_cow_size", disk.saves.last_copied_bytes);
    report.field("rdb_last_load_keys_expired", disk.last_load.1);
    report.field("rdb_last_load_keys_loaded", disk.last_load.0);
    report.field("aof_enabled", u8::from(aof.status != AofStatus::Off));
    report.field("aof_rewrite_in_progress", u8::from(disk.is_running(Task::Rewrite)));
    report.field("aof_rewrite_scheduled", is_scheduled);
    report.field("aof_last_rewrite_time_sec", last_seconds(&disk.rewrites));
    report.field("aof_current_rewrite_time_sec", seconds_of(Task::Rewrite));
    report.field("aof_last_bgrewrite_status", status(disk.rewrites.failures == 0));
    report.field("aof_rewrites", disk.rewrites.count);
    report.field("aof_rewrites_consecutive_failures", disk.rewrites.failures);
    report.field("aof_last_write_status", status(aof.error.is_none()));
    report.field("aof_last_cow_size", disk.rewrites.last_copied_bytes);
    if aof.status != AofStatus::Off {
        report.field("aof_current_size", aof.size);
        report.field("aof_base_size", aof.base_size);
        report.field("aof_pending_rewrite", is_scheduled);
        report.field("aof_buffer_length", aof.buffer.len());
        report.field("aof_pending_bio_fsync", 0);
        report.field("aof_delayed_fsync", 0);
    }
}
