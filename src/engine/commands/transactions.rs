//! MULTI and EXEC.
//!
//! The gate queues the commands, and EXEC runs them with nothing in between. That is all: a command
//! that fails while running stops none of the others, and nothing is rolled back.

use crate::engine::command::Flags;
use crate::engine::command::{Command, Keys};
use crate::engine::commands::room::Room;
use crate::engine::{Args, Call, Error, Outcome, Transaction};
use crate::resp::Reply;

pub const COMMANDS: &[Command] = &[
    Command::new("discard", 1, discard)
        .flags("noscript loading stale fast allow_busy steers_transaction")
        .about("Throws the queued commands away, and stops watching.", "放弃已排队的命令，并取消所有监视。")
        .facts("2.0.0", "O(N)", "@transaction")
        .example(&["MULTI", "SET colour blue", "DISCARD", "GET colour"]),
    Command::new("exec", 1, exec)
        .flags("noscript loading stale skip_slowlog steers_transaction")
        .about(
            "Runs the queued commands in one go, unless a watched key has changed.",
            "一次性执行已排队的命令；若被监视的键有变动，则一条也不执行。",
        )
        .facts("1.2.0", "O(N)", "@transaction")
        .example(&["MULTI", "INCR visits", "INCR visits", "EXEC"]),
    Command::new("multi", 1, multi)
        .flags("noscript loading stale fast allow_busy steers_transaction")
        .about(
            "Starts a transaction: commands are queued until EXEC.",
            "开启事务：之后的命令先排队，到 EXEC 时才执行。",
        )
        .facts("1.2.0", "O(1)", "@transaction")
        .example(&["MULTI", "DECRBY ann 10", "INCRBY bob 10", "EXEC"]),
    Command::new("unwatch", 1, unwatch)
        .flags("noscript loading stale fast allow_busy")
        .about("Stops watching all keys.", "取消对所有键的监视。")
        .facts("2.2.0", "O(1)", "@transaction")
        .example(&["WATCH stock", "UNWATCH"]),
    Command::new("watch", -2, watch)
        .flags("noscript loading stale fast allow_busy steers_transaction")
        .keys(&[Keys::range(1, -1, 1, "RO")])
        .syntax("key [key ...]")
        .about(
            "Makes the next EXEC run nothing if any of these keys changes first.",
            "监视若干键：只要其中任何一个在 EXEC 之前被改动，事务就不执行。",
        )
        .facts("2.2.0", "O(1)", "@transaction")
        .example(&["WATCH stock", "SET stock 5", "MULTI", "DECR stock", "EXEC"]),
];

fn multi(call: &mut Call, _: Args) -> Outcome {
    let transaction = &mut call.client().transaction;
    if transaction.is_some() {
        return Err(Error::fixed("ERR MULTI calls can not be nested"));
    }
    *transaction = Some(Transaction::default());
    Ok(Reply::ok())
}

fn exec(call: &mut Call, _: Args) -> Outcome {
    let transaction = call.client().transaction.take().ok_or(Error::fixed("ERR EXEC without MULTI"))?;
    let is_outdated = call.engine.state.broken_watch(call.client_id).is_some();
    call.engine.unwatch(call.client_id);
    if transaction.doomed {
        return Err(Error::fixed("EXECABORT Transaction discarded because of previous errors."));
    }
    if is_outdated {
        return Ok(Reply::NilArray);
    }
    let (mut replies, mut args) = (Vec::with_capacity(transaction.queued.len()), Vec::new());
    let mut room = Room::default();
    for (command, queued) in &transaction.queued {
        args.clear();
        args.extend(queued.iter().map(|arg| &**arg));
        call.client().last_command = Some(command);
        // `maxmemory` lets a transaction run to its end, but the lab's own limit cannot.
        let may_run =
            if command.flags.contains(Flags::DENYOOM) { call.engine.check_lab_limit() } else { Ok(()) };
        let reply = may_run.and_then(|()| room.admit(call.run_nested(command, &args)));
        replies.push(reply.unwrap_or_else(Reply::from));
    }
    call.client().last_command = Some(call.command);
    Ok(Reply::Array(replies))
}

fn discard(call: &mut Call, args: Args) -> Outcome {
    call.client().transaction.take().ok_or(Error::fixed("ERR DISCARD without MULTI"))?;
    unwatch(call, args)
}

fn watch(call: &mut Call, args: Args) -> Outcome {
    if call.client().transaction.is_some() {
        return Err(Error::fixed("ERR WATCH inside MULTI is not allowed"));
    }
    args.rest().iter().for_each(|key| call.engine.watch(call.client_id, call.db_index, key));
    Ok(Reply::ok())
}

fn unwatch(call: &mut Call, _: Args) -> Outcome {
    call.engine.unwatch(call.client_id);
    Ok(Reply::ok())
}
