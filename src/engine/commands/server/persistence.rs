//! Snapshots and rewrites on demand, loading them again, and SHUTDOWN.

use crate::engine::command::Command;
use crate::engine::deferred::Deferred;
use crate::engine::disk::Task;
use crate::engine::rdb::Expired;
use crate::engine::script::OnConflict;
use crate::engine::{Args, Call, Error, Outcome, errors};
use crate::resp::Reply;

const SAVE_IN_PROGRESS: Error = Error::fixed("ERR Background save already in progress");
/// Redis gives the cause only in its log.
const FAILED: Error = Error::fixed("ERR");

pub const COMMANDS: &[Command] = &[
    Command::new("bgrewriteaof", 1, bgrewriteaof)
        .flags("admin noscript no_async_loading")
        .about(
            "Replaces the AOF with a short one for the same data, in the background.",
            "在后台重写 AOF，用更短的文件表示同样的数据。",
        )
        .facts("1.0.0", "O(1)", "")
        .example(&["SET colour blue", "BGREWRITEAOF"]),
    Command::new("bgsave", -1, bgsave)
        .flags("admin noscript no_async_loading")
        .syntax("[SCHEDULE]")
        .about("Writes a snapshot of all the data, in the background.", "在后台把全部数据写成快照。")
        .facts("1.0.0", "O(1)", "")
        .example(&["SET colour blue", "BGSAVE"]),
    Command::new("lastsave", 1, |call, _| Ok(Reply::Int(call.engine.state.disk.last_save / 1000)))
        .flags("loading stale fast")
        .about(
            "Shows when the last snapshot was written, as a Unix time.",
            "显示上一次写完快照的 Unix 时间。",
        )
        .facts("1.0.0", "O(1)", "@admin @dangerous")
        .tips("nondeterministic_output")
        .example(&["SAVE", "LASTSAVE"]),
    Command::new("save", 1, save)
        .flags("admin noscript no_async_loading no_multi")
        .about(
            "Writes a snapshot of all the data, while every client waits.",
            "把全部数据写成快照，期间所有客户端都要等待。",
        )
        .facts("1.0.0", "O(N)", "")
        .example(&["SET colour blue", "SAVE"]),
];

fn save(call: &mut Call, _: Args) -> Outcome {
    if call.engine.state.disk.is_running(Task::Save) {
        return Err(SAVE_IN_PROGRESS);
    }
    call.engine.state.disk.saves.count += 1;
    call.engine.save().and(Ok(Reply::ok())).or(Err(FAILED))
}

fn bgsave(call: &mut Call, mut args: Args) -> Outcome {
    let may_wait = args.keyword("schedule") || !call.may_block();
    args.end()?;
    match call.engine.state.disk.job.as_ref().map(|job| job.task) {
        Some(Task::Save) => Err(SAVE_IN_PROGRESS),
        Some(Task::Rewrite) if !may_wait => Err(Error::fixed(
            "ERR Another child process is active (AOF?): can't BGSAVE right now. Use BGSAVE SCHEDULE in order to schedule a BGSAVE whenever possible.",
        )),
        _ => start_or_schedule(call, Task::Save, "Background saving", FAILED),
    }
}

fn bgrewriteaof(call: &mut Call, _: Args) -> Outcome {
    if call.engine.state.disk.is_running(Task::Rewrite) {
        return Err(Error::fixed("ERR Background append only file rewriting already in progress"));
    }
    let failed = Error::fixed(
        "ERR Can't execute an AOF background rewriting. Please check the server logs for more information.",
    );
    start_or_schedule(call, Task::Rewrite, "Background append only file rewriting", failed)
}

/// A job that began inside a transaction would hold half of it.
fn start_or_schedule(call: &mut Call, task: Task, title: &str, failed: Error) -> Outcome {
    if call.engine.state.disk.job.is_some() || !call.may_block() {
        call.engine.schedule_job(task);
        return Ok(Reply::status(&format!("{title} scheduled")));
    }
    call.engine.start_job(task).or(Err(failed))?;
    call.engine.defer(Deferred::TendDisk);
    Ok(Reply::status(&format!("{title} started")))
}

pub fn debug_reload(call: &mut Call, mut args: Args) -> Outcome {
    let (mut saves, mut flushes, mut merges) = (true, true, false);
    while !args.is_empty() {
        if args.keyword("nosave") {
            saves = false;
        } else if args.keyword("noflush") {
            flushes = false;
        } else if args.keyword("merge") {
            merges = true;
        } else {
            return Err(Error::fixed(
                "ERR DEBUG RELOAD only supports the MERGE, NOFLUSH and NOSAVE options.",
            ));
        }
    }
    let on_conflict = match (flushes, merges) {
        (true, _) => OnConflict::Flush,
        (false, true) => OnConflict::Replace,
        (false, false) => OnConflict::Refuse,
    };
    if saves {
        call.engine.save().or(Err(FAILED))?;
    }
    let dump = call.engine.state.dump_file().cloned();
    let loaded = dump.and_then(|dump| call.engine.merge_rdb(&dump.bytes(), Expired::Skip, on_conflict).ok());
    let loaded = loaded.ok_or(Error::fixed("ERR Error trying to load the RDB dump, check server logs."))?;
    call.engine.state.disk.last_load = (loaded.keys, loaded.expired_keys);
    Ok(Reply::ok())
}

pub fn debug_loadaof(call: &mut Call, _: Args) -> Outcome {
    let failed = Error::fixed("ERR Error trying to load the AOF files, check server logs.");
    call.engine.reload_aof().and(Ok(Reply::ok())).or(Err(failed))
}

/// Like Redis, it does not answer: the connection just closes.
pub fn shutdown(call: &mut Call, args: Args) -> Outcome {
    let words = ["nosave", "save", "now", "force", "abort"];
    let is = |arg: &[u8], word: &str| arg.eq_ignore_ascii_case(word.as_bytes());
    let [nosave, save, now, force, abort] = words.map(|word| args.rest().iter().any(|arg| is(arg, word)));
    let all_known = args.rest().iter().all(|arg| words.iter().any(|word| is(arg, word)));
    if !all_known || (save && nosave) || (abort && (save || nosave || now || force)) {
        return Err(errors::SYNTAX);
    }
    if abort {
        return Err(Error::fixed("ERR No shutdown in progress."));
    }
    let saves = save || (!nosave && call.engine.state.config.disk.saves());
    let stopped = call.engine.stop_cleanly(saves);
    if stopped.is_err() && saves && !force {
        return Err(Error::fixed("ERR Errors trying to SHUTDOWN. Check logs."));
    }
    match &mut call.engine.process {
        Some(process) => process.shut_down = true,
        None => call.engine.defer(Deferred::Restart { saved: saves && stopped.is_ok() }),
    }
    Ok(Reply::NONE)
}
