//! DEBUG. To Redis it is one command, so its subcommands have a small table of their own here.

use std::fmt::Write;
use std::ops::RangeInclusive;

use super::{htstats, persistence};
use crate::base::number;
use crate::engine::command::Handler;
use crate::engine::commands::generic::payload_of;
use crate::engine::deferred::Deferred;
use crate::engine::digest::Digest;
use crate::engine::eviction::LEAST_KEY_BYTES;
use crate::engine::{Args, Call, Error, Lookup, Outcome, config, errors, left_out};
use crate::format::payload;
use crate::limits;
use crate::resp::{Protocol, Reply};
use crate::value::{List, StrRef, ValueRef};

pub const SYNTAX: &str = "<OBJECT key|POPULATE count [prefix [size]]|SLEEP seconds|SET-ACTIVE-EXPIRE <0|1>|\
    HTSTATS db [FULL]|HTSTATS-KEY key [FULL]|DIGEST|DIGEST-VALUE [key ...]|QUICKLIST-PACKED-THRESHOLD size|\
    RELOAD [MERGE] [NOFLUSH] [NOSAVE]|LOADAOF|PROTOCOL type|ERROR text|LOG text|HELP>";

const ANY: usize = usize::MAX;

/// Each with how many arguments it takes, and what HELP says of it.
#[rustfmt::skip]
const SUBCOMMANDS: &[(&str, RangeInclusive<usize>, Handler, &str)] = &[
    ("DIGEST", 0..=0, digest, "A fingerprint of all the data."),
    ("DIGEST-VALUE <key> [<key> ...]", 0..=ANY, digest_values, "A fingerprint of each value."),
    ("ERROR <string>", 1..=1, |_, mut args| Err(Error::new(args.bytes()?)), "Answers with that error."),
    ("HTSTATS <dbid> [full]", 1..=ANY, htstats::of_database, "The size and the chains of a database's two dicts."),
    ("HTSTATS-KEY <key> [full]", 1..=ANY, htstats::of_key, "The same for the dict inside a value."),
    ("KEYSIZES-HIST-ASSERT <0|1>", 1..=1, |_, _| Ok(Reply::ok()), "Does nothing, since INFO counts the sizes afresh."),
    ("LOADAOF", 0..=0, persistence::debug_loadaof, "Empties the server, and loads the AOF."),
    ("LOG <message>", 1..=1, |_, _| Ok(Reply::ok()), "Does nothing, since the lab keeps no log file."),
    ("OBJECT <key>", 1..=1, object, "How a value is stored."),
    ("PAUSE-CRON <0|1>", 1..=1, |call, args| switch(&mut call.engine.state.config.ticks_paused, args), "With 1, no tick expires keys or resizes dicts."),
    ("POPULATE <count> [<prefix>] [<size>]", 1..=3, populate, "Makes the strings key:0, key:1 and so on."),
    ("PROTOCOL <type>", 1..=1, protocol, "A sample reply of a RESP3 type."),
    ("QUICKLIST-PACKED-THRESHOLD <size>", 1..=1, plain_threshold, "Gives list elements this large a plain node."),
    ("RELOAD [MERGE] [NOFLUSH] [NOSAVE]", 0..=ANY, persistence::debug_reload, "Saves a snapshot, empties the server, and loads the snapshot."),
    ("REPLY-COPY-AVOIDANCE <0|1>", 1..=1, |_, _| Ok(Reply::ok()), "Does nothing, since every reply is copied."),
    ("REPLYBUFFER <option> <value>", 2..=2, |_, _| Ok(Reply::ok()), "Does nothing, since replies have no fixed buffer."),
    ("SET-ACTIVE-EXPIRE <0|1>", 1..=1, |call, args| switch(&mut call.engine.state.config.active_expire, args), "With 0, keys expire only when they are asked for."),
    ("SET-ALLOW-ACCESS-EXPIRED <0|1>", 1..=1, |call, args| switch(&mut call.engine.state.config.ignores_deadlines, args), "With 1, keys can be read past their deadlines."),
    ("SET-DISABLE-DENY-SCRIPTS <0|1>", 1..=1, |call, args| switch(&mut call.engine.state.config.scripts_may_debug, args), "With 1, scripts may call DEBUG PROTOCOL and DEBUG SLEEP."),
    ("SLEEP <seconds>", 1..=1, sleep, "Stalls the whole server, by the lab's clock."),
    ("HELP", 0..=0, help, "Lists the subcommands."),
];

/// Redis's other subcommands.
const LEFT_OUT: &str = "aof-flush-sleep asm-failpoint asm-trim-method assert change-repl-id client-eviction \
    clusterlink config-rewrite-force-all crash-and-recover dict-resizing drop-cluster-packet-filter \
    enable-keymeta-runtime-registration internal_secret leak listpack mallctl \
    mallctl-str mark-internal-client oom panic quicklist repl-pause replicate \
    restart script sdslen segfault set-skip-checksum-validation stringmatch-test structsize";

pub fn debug(call: &mut Call, mut args: Args) -> Outcome {
    let name = args.bytes()?;
    let is_named = |known: &&str| name.eq_ignore_ascii_case(known.as_bytes());
    let found = SUBCOMMANDS.iter().find(|(usage, ..)| usage.split(' ').next().as_ref().is_some_and(is_named));
    match (found, LEFT_OUT.split(' ').find(is_named)) {
        (Some((_, arity, handler, _)), _) if arity.contains(&args.len()) => handler(call, args),
        (None, Some(real)) => Err(left_out::error(&format!("debug {real}"))),
        _ => Err(errors::bad_subcommand("debug", name)),
    }
}

fn help(_: &mut Call, _: Args) -> Outcome {
    let mut lines = vec![Reply::status("DEBUG <subcommand> [<arg> [value] [opt] ...]. Subcommands are:")];
    for (usage, _, _, summary) in SUBCOMMANDS {
        lines.extend([Reply::status(usage), Reply::status(&format!("    {summary}"))]);
    }
    Ok(Reply::Array(lines))
}

fn digest(call: &mut Call, _: Args) -> Outcome {
    Ok(Reply::status(&Digest::of_everything(&call.engine.state.dbs, call.meter())?.to_hex()))
}

fn digest_values(call: &mut Call, args: Args) -> Outcome {
    let of_key = |key| call.db().peek(key).map(|id| Digest::of_value(call.db(), id)).unwrap_or_default();
    Ok(Reply::Array(args.rest().iter().map(|key| Reply::status(&of_key(key).to_hex())).collect()))
}

/// The clock stands still while a command runs, so the time passes once it is over.
fn sleep(call: &mut Call, mut args: Args) -> Outcome {
    let seconds = args.double().unwrap_or(0.0);
    if seconds > limits::SLEEP_SECONDS as f64 {
        return Err(Error::new(format!(
            "ERR redlab: a sleep lasts at most {} seconds",
            limits::SLEEP_SECONDS
        )));
    }
    let micros = (seconds * 1e6) as u64;
    call.engine.slept_micros += micros;
    call.engine.defer(Deferred::Sleep { millis: micros.div_ceil(1000) as i64 });
    Ok(Reply::ok())
}

fn switch(flag: &mut bool, mut args: Args) -> Outcome {
    *flag = number::parse_int(args.bytes()?).unwrap_or(0) != 0;
    Ok(Reply::ok())
}

fn plain_threshold(call: &mut Call, mut args: Args) -> Outcome {
    let invalid = Error::fixed("ERR argument must be a memory value bigger than 1 and smaller than 4gb");
    let bytes =
        config::memory(args.bytes()?).filter(|bytes| *bytes <= (1 << 32) - (1 << 20)).ok_or(invalid)?;
    call.engine.state.config.thresholds.list_plain_bytes = Some(bytes as usize).filter(|bytes| *bytes > 0);
    Ok(Reply::ok())
}

/// As in Redis, these keys are neither announced nor logged, and keys that exist are left alone.
fn populate(call: &mut Call, mut args: Args) -> Outcome {
    let count = args.int_at_least(0, errors::NOT_POSITIVE)?;
    let prefix = args.optional().unwrap_or(b"key");
    let size = if args.is_empty() { 0 } else { args.int_at_least(0, errors::NOT_POSITIVE)? as usize };
    if size > limits::VALUE_BYTES {
        return Err(errors::STRING_TOO_LONG);
    }
    if count as usize > limits::DATA_BYTES / (LEAST_KEY_BYTES + prefix.len() + size) {
        return Err(errors::lab_is_full());
    }
    let (mut key, mut value, mut digits) = ([prefix, b":"].concat(), b"value:".to_vec(), itoa::Buffer::new());
    for index in 0..count {
        call.meter().poll(1 + size / 64)?;
        call.engine.check_lab_limit()?;
        key.splice(prefix.len() + 1.., digits.format(index).bytes());
        if call.lookup(&key, Lookup::Write).is_none() {
            value.truncate("value:".len());
            value.extend(digits.format(index).bytes());
            let len = if size == 0 { value.len() } else { size };
            value.resize(len.max(value.len()), 0);
            let string = StrRef::encode_as_text(&key, &value[..len], call.thresholds());
            call.update(&key, None, string);
            call.engine.key_modified(call.db_index, &key);
        }
    }
    Ok(Reply::ok())
}

/// The model has no addresses, so the key's hash stands in for one.
fn object(call: &mut Call, mut args: Args) -> Outcome {
    let id = call.db().peek(args.bytes()?).ok_or(errors::NO_SUCH_KEY)?;
    let (value, access) = (call.db().value(id), call.db().access(id));
    let mut text = format!(
        "Value at:{:#x} refcount:1 encoding:{} serializedlength:{} lru:{} lru_seconds_idle:{}",
        call.db().objects().hash_of(id),
        value.encoding().name(),
        payload_of(call, id).len() - payload::WRAPPING_BYTES,
        access.bits(),
        access.idle_seconds(call.now()),
    );
    if let ValueRef::List(List::Quicklist(chain)) = value {
        let (nodes, thresholds) = (chain.nodes().len(), call.thresholds());
        _ = write!(
            text,
            " ql_nodes:{nodes} ql_avg_node:{:.2} ql_listpack_max:{} ql_compressed:{} ql_uncompressed_size:{}",
            chain.len() as f64 / nodes as f64,
            thresholds.list_fill,
            u8::from(thresholds.list_compress_depth > 0),
            chain.bytes(),
        );
    }
    Ok(Reply::status(&text))
}

fn protocol(call: &mut Call, mut args: Args) -> Outcome {
    let (numbers, is_resp3) = ((0..3).map(Reply::Int), call.client().protocol == Protocol::Resp3);
    Ok(match &args.bytes()?.to_ascii_lowercase()[..] {
        b"string" => Reply::bulk("Hello World"),
        b"integer" => Reply::Int(12345),
        b"double" => Reply::Decimal("3.141".into()),
        b"bignum" => Reply::BigNumber("1234567999999999999999999999999999999".into()),
        b"null" => Reply::Nil,
        b"array" => Reply::Array(numbers.collect()),
        b"set" => Reply::Set(numbers.collect()),
        b"map" => Reply::Map(numbers.zip([false, true, false].map(Reply::Bool)).collect()),
        b"attrib" => {
            let popularity = Reply::Array(vec![Reply::bulk("key:123"), Reply::Int(90)]);
            let attribute = Reply::Attribute(vec![(Reply::bulk("key-popularity"), popularity)]);
            let reply = Reply::bulk("Some real reply following the attribute");
            if is_resp3 { Reply::Several(vec![attribute, reply]) } else { reply }
        }
        b"push" if is_resp3 => {
            call.engine
                .push_to(call.client_id, Reply::Push(vec![Reply::bulk("server-cpu-usage"), Reply::Int(42)]));
            Reply::bulk("Some real reply following the push reply")
        }
        b"push" => return Err(Error::fixed("ERR RESP2 is not supported by this command")),
        b"verbatim" => Reply::Verbatim("This is a verbatim\nstring".into()),
        b"true" => Reply::Bool(true),
        b"false" => Reply::Bool(false),
        _ => {
            return Err(Error::fixed(
                "ERR Wrong protocol type name. Please use one of the following: string|integer|double|bignum|null|array|set|map|attrib|push|verbatim|true|false",
            ));
        }
    })
}
