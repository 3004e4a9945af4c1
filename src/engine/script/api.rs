//! The `redis` table.

use mlua::{Result, Value};

use super::Sha;
use super::convert::{self, error_table, tagged};
use super::native::{Module, Params, Thrown, refusal};
use crate::base::Bytes;
use crate::engine::table;
use crate::resp::Protocol;

const VERSION: [u32; 3] = [8, 8, 0];
const LOG_LEVELS: [&str; 4] = ["LOG_DEBUG", "LOG_VERBOSE", "LOG_NOTICE", "LOG_WARNING"];
const REPL_AOF: i64 = 1;
const REPL_REPLICA: i64 = 2;
const REPL_ALL: i64 = REPL_AOF | REPL_REPLICA;

/// The part that a library may use while it is being loaded, too.
pub fn install_basics(redis: &Module) -> Result<()> {
    let [major, minor, patch] = VERSION;
    redis.table.raw_set("REDIS_VERSION", format!("{major}.{minor}.{patch}"))?;
    redis.table.raw_set("REDIS_VERSION_NUM", major << 16 | minor << 8 | patch)?;
    LOG_LEVELS.iter().enumerate().try_for_each(|(level, name)| redis.table.raw_set(*name, level))?;
    redis.define("log", log)
}

pub fn install(redis: &Module) -> Result<()> {
    install_basics(redis)?;
    let targets = [
        ("NONE", 0),
        ("AOF", REPL_AOF),
        ("SLAVE", REPL_REPLICA),
        ("REPLICA", REPL_REPLICA),
        ("ALL", REPL_ALL),
    ];
    for (name, target) in targets {
        redis.table.raw_set(format!("REPL_{name}"), target)?;
    }
    redis.define("call", |params| Ok(call(params)??))?;
    redis.define("pcall", |params| match call(params)? {
        Ok(value) => Ok(value),
        Err(thrown) => super::sandbox::thrown_value(params.lua, &thrown),
    })?;
    redis.define("setresp", setresp)?;
    redis.define("set_repl", set_repl)?;
    redis.define("sha1hex", sha1hex)?;
    redis.define("error_reply", error_reply)?;
    redis.define("status_reply", status_reply)?;
    redis.define("acl_check_cmd", acl_check_cmd)
}

/// What only EVAL has. Effects are always logged, and there is no debugger to stop in.
pub fn install_for_eval(redis: &Module) -> Result<()> {
    redis.define("replicate_commands", |_| Ok(true))?;
    redis.define("breakpoint", |_| Ok(false))?;
    redis.define("debug", |_| Ok(()))
}

fn arguments(params: &Params) -> std::result::Result<Vec<Bytes>, Thrown> {
    let refuse = |text: &str| Thrown::Reply { text: text.into(), counted: false };
    if params.values.is_empty() {
        return Err(refuse("ERR Please specify at least one argument for this redis lib call"));
    }
    let (mut words, mut bytes) = (Vec::with_capacity(params.count()), 0);
    for value in &params.values {
        let word = convert::to_argument(value)
            .ok_or_else(|| refuse("ERR Lua redis lib command arguments must be strings or integers"))?;
        bytes += word.len();
        params.check_size(bytes).map_err(|_| Thrown::Reply {
            text: super::session::memory_exhausted().text().into(),
            counted: false,
        })?;
        words.push(word);
    }
    Ok(words)
}

/// The inner error is the command's, which `redis.pcall` returns and `redis.call` throws.
fn call(params: &Params) -> Result<std::result::Result<Value, Thrown>> {
    let Params { lua, session, .. } = params;
    // One command may take as long as any number of instructions.
    session.poll(0)?;
    let reply = arguments(params).and_then(|words| session.execute(&borrowed(&words)));
    match reply {
        Ok(reply) => {
            convert::unguarded(lua, || convert::to_lua(lua, &reply, session.run.get().protocol)).map(Ok)
        }
        Err(thrown) => Ok(Err(thrown)),
    }
}

fn borrowed(words: &[Bytes]) -> Vec<&[u8]> {
    words.iter().map(|word| &word[..]).collect()
}

fn setresp(params: &Params) -> Result<()> {
    let protocol = match only_integer(params, "setresp")? {
        2 => Protocol::Resp2,
        3 => Protocol::Resp3,
        _ => return Err(refusal("RESP version must be 2 or 3.")),
    };
    params.session.update(|run| run.protocol = protocol);
    Ok(())
}

fn set_repl(params: &Params) -> Result<()> {
    let targets @ 0..=REPL_ALL = only_integer(params, "set_repl")? else {
        return Err(refusal("Invalid replication flags. Use REPL_AOF, REPL_REPLICA, REPL_ALL or REPL_NONE."));
    };
    params.session.update(|run| run.is_unlogged = targets & REPL_AOF == 0);
    Ok(())
}

fn only_integer(params: &Params, name: &str) -> Result<i64> {
    if params.count() != 1 {
        return Err(refusal(&format!("redis.{name}() requires one argument.")));
    }
    Ok(params.as_number(1)?.unwrap_or(0.0) as i64)
}

fn sha1hex(params: &Params) -> Result<mlua::LuaString> {
    if params.count() != 1 {
        return Err(refusal("wrong number of arguments"));
    }
    let sha = params.as_string(1)?.map_or_else(|| Sha::of(b""), |text| Sha::of(&text.as_bytes()));
    params.lua.create_string(sha.0)
}

const NOT_ONE_STRING: &[u8] = b"ERR wrong number or type of arguments";

fn error_reply(params: &Params) -> Result<Value> {
    let (1, Value::String(text)) = (params.count(), params.get(1)) else {
        return error_table(params.lua, NOT_ONE_STRING, false);
    };
    let text = text.as_bytes();
    let text = text.strip_prefix(b"-").unwrap_or(&text);
    // The first word is the error's code, unless it is the only word.
    let (code, mut message) =
        memchr::memchr(b' ', text).map_or((&b"ERR "[..], text), |space| text.split_at(space + 1));
    while let [b'\r' | b'\n', rest @ ..] | [rest @ .., b'\r' | b'\n'] = message {
        message = rest;
    }
    error_table(params.lua, &[code, message].concat(), false)
}

fn status_reply(params: &Params) -> Result<Value> {
    match (params.count(), params.get(1)) {
        (1, text @ Value::String(_)) => tagged(params.lua, "ok", text),
        _ => error_table(params.lua, NOT_ONE_STRING, false),
    }
}

/// The lab keeps no log file, so only the arguments are checked.
fn log(params: &Params) -> Result<()> {
    if params.count() < 2 {
        return Err(refusal("redis.log() requires two arguments or more."));
    }
    let level =
        params.as_number(1)?.ok_or_else(|| refusal("First argument must be a number (log level)."))?;
    if (0..LOG_LEVELS.len() as i64).contains(&(level as i64)) {
        Ok(())
    } else {
        Err(refusal("Invalid log level."))
    }
}

/// The lab has one user, who may do everything.
fn acl_check_cmd(params: &Params) -> Result<bool> {
    let words = arguments(params)?;
    let command = table::resolve(&borrowed(&words))
        .map_err(|_| refusal("Invalid command passed to redis.acl_check_cmd()"))?;
    command
        .check_arity(words.len())
        .map_err(|_| refusal("Wrong number of args for redis.acl_check_cmd()"))?;
    Ok(true)
}
