//! The world that a script sees: no files, no processes, no bytecode, and nothing that it can
//! change for the next script. `sandbox.lua` assembles it from the parts made here.

use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::{FromLua, Function, IntoLua, Lua, Result, Table, Value};

use super::convert::{COUNTED, error_table};
use super::native::{IN_FLIGHT, Module, Params, Thrown, position};
use super::session::Session;
use super::{api, library, stdlib};
use crate::base::number::truncate;

/// What error messages would call `sandbox.lua`. The script's own position is put in its place.
const SANDBOX: &str = "sandbox";
/// The first byte of compiled Lua, which is not checked when loaded and can corrupt memory.
const BYTECODE_MARK: u8 = 0x1B;
/// How far up the stack to look for the script's own code.
const FRAMES_SEARCHED: usize = 16;

/// The ways in. Each `run_` function returns whether it succeeded, and the result or a [`Failure`].
pub struct Sandbox {
    pub eval_environment: Table,
    pub function_environment: Table,
    pub run_script: Function,
    pub run_function: Function,
    pub run_library: Function,
}

impl Sandbox {
    pub fn new(lua: &Lua, session: &Rc<Session>) -> Result<Self> {
        stdlib::install(&Module { lua, session, table: lua.globals() })?;
        let module = || Module::new(lua, session);
        let (natives, for_eval, for_functions, for_loading) = (module()?, module()?, module()?, module()?);
        natives.define("caught", caught)?;
        natives.define("is_stopping", |params| Ok(params.session.check_stop().is_err()))?;
        natives.define("report", report)?;
        natives.define("loadstring", loadstring)?;
        natives.define("next_match", stdlib::next_match)?;
        natives.define("check_shift", check_shift)?;
        natives.define("check_span", check_span)?;
        api::install(&for_eval)?;
        api::install_for_eval(&for_eval)?;
        api::install(&for_functions)?;
        api::install_basics(&for_loading)?;
        for_loading.define("register_function", library::register_function)?;

        let parts = (natives.table, for_eval.table, for_functions.table, for_loading.table);
        let entries: Table =
            lua.load(include_str!("sandbox.lua")).set_name(format!("={SANDBOX}")).call(parts)?;
        for helper in ["apply", "look_up", "array_metatable"] {
            lua.set_named_registry_value(helper, entries.get::<Value>(helper)?)?;
        }
        Ok(Self {
            eval_environment: entries.get("eval_environment")?,
            function_environment: entries.get("function_environment")?,
            run_script: entries.get("run_script")?,
            run_function: entries.get("run_function")?,
            run_library: entries.get("run_library")?,
        })
    }
}

/// Compiles source text. The error is Lua's message.
pub fn compile(
    lua: &Lua,
    source: &[u8],
    name: &str,
    environment: &Table,
) -> std::result::Result<Function, String> {
    // After a space, the mark is the syntax error that it is in Redis.
    let source = if source.first() == Some(&BYTECODE_MARK) { &[b" ", &source[..1]].concat() } else { source };
    let chunk =
        lua.load(source).set_name(name).set_mode(ChunkMode::Text).set_environment(environment.clone());
    chunk.into_function().map_err(|error| match error {
        mlua::Error::SyntaxError { message, .. } | mlua::Error::MemoryError(message) => message,
        other => other.to_string(),
    })
}

fn loadstring(params: &Params) -> Result<mlua::MultiValue> {
    let (lua, source) = (params.lua, params.string(1)?);
    let name = params.as_string(2)?.unwrap_or_else(|| source.clone()).to_string_lossy();
    let name = name.split('\0').next().unwrap_or_default();
    match compile(lua, &source.as_bytes(), name, &Table::from_lua(params.get(3).clone(), lua)?) {
        Ok(function) => lua.pack_multi(function),
        Err(message) => lua.pack_multi((Value::Nil, message)),
    }
}

/// Refuses a `table.insert` that would move more elements than Lua's memory could hold.
fn check_shift(params: &Params) -> Result<()> {
    const ELEMENT_BYTES: usize = 16;
    let (Value::Table(table), Some(position)) = (params.get(1), params.as_number(2)?) else { return Ok(()) };
    let moved = (table.raw_len() as i64).saturating_sub(truncate(position) as i32 as i64);
    params.check_size(usize::try_from(moved).unwrap_or(0).saturating_mul(ELEMENT_BYTES))
}

/// Refuses an `unpack` whose count overflows in Lua's C code, which would then overrun its stack.
fn check_span(params: &Params) -> Result<()> {
    let Value::Table(table) = params.get(1) else { return Ok(()) };
    let index = |place, default: usize| -> Result<i64> {
        Ok((params.as_number(place)?.map_or(default as i64, truncate) as i32).into())
    };
    let overflows = index(3, table.raw_len())? - index(2, 1)? >= i32::MAX.into();
    if overflows { Err(params.error("too many results to unpack")) } else { Ok(()) }
}

pub fn thrown_value(lua: &Lua, thrown: &Thrown) -> Result<Value> {
    match thrown {
        Thrown::Passed => lua.named_registry_value(IN_FLIGHT),
        Thrown::Text(text) => lua.create_string(text).map(Value::String),
        Thrown::Reply { text, counted } => error_table(lua, text, *counted),
    }
}

/// The level of the nearest function on the stack that the script's author wrote.
fn script_level(lua: &Lua) -> Option<usize> {
    let is_script = |frame: &mlua::debug::Debug| {
        frame.current_line().is_some() && frame.source().short_src.is_some_and(|name| name != SANDBOX)
    };
    (1..FRAMES_SEARCHED).find(|level| lua.inspect_stack(*level, is_script) == Some(true))
}

/// An error as the script would have seen it in Redis.
fn as_in_redis(lua: &Lua, problem: &Value) -> Result<Value> {
    let problem = match problem {
        Value::Error(error) => {
            let mut cause = &**error;
            while let mlua::Error::CallbackError { cause: inner, .. } = cause {
                cause = inner;
            }
            match (cause, cause.downcast_ref()) {
                (_, Some(thrown)) => thrown_value(lua, thrown)?,
                (mlua::Error::RuntimeError(text) | mlua::Error::MemoryError(text), _) => {
                    text.as_str().into_lua(lua)?
                }
                (other, _) => other.to_string().into_lua(lua)?,
            }
        }
        other => other.clone(),
    };
    if let Value::String(text) = &problem
        && let Some([b':', after_name @ ..]) = text.as_bytes().strip_prefix(SANDBOX.as_bytes())
        && let Some(space) = memchr::memchr(b' ', after_name)
    {
        let position = script_level(lua).map(|level| position(lua, level)).unwrap_or_default();
        return lua
            .create_string([position.as_bytes(), &after_name[space + 1..]].concat())
            .map(Value::String);
    }
    Ok(problem)
}

fn caught(params: &Params) -> Result<Value> {
    params.session.check_stop()?;
    as_in_redis(params.lua, params.get(1))
}

/// An error that ended a script.
#[derive(Clone)]
pub struct Failure {
    pub text: Vec<u8>,
    /// `@user_script:3`. It is missing if a tail call has erased the script from the stack.
    pub place: Option<String>,
    pub counted: bool,
}

impl mlua::UserData for Failure {}

/// The outermost error handler. It runs while the stack still shows where the error was thrown.
fn report(params: &Params) -> Result<Failure> {
    let lua = params.lua;
    let problem = match params.session.check_stop() {
        Ok(()) => params.get(1).clone(),
        Err(stop) => Value::Error(Box::new(stop)),
    };
    let (text, counted) = match as_in_redis(lua, &problem)? {
        Value::Table(table) => {
            let text = lua.coerce_string(table.raw_get("err")?)?;
            let text = text.map_or_else(|| b"ERR unknown error".to_vec(), |text| text.as_bytes().to_vec());
            (text, table.raw_get(COUNTED)?)
        }
        Value::String(text) => ([b"ERR ", &text.as_bytes()[..]].concat(), false),
        other => (format!("ERR {}", other.to_string()?).into(), false),
    };
    let place =
        |frame: &mlua::debug::Debug| Some(format!("{}:{}", frame.source().source?, frame.current_line()?));
    Ok(Failure { text, counted, place: script_level(lua).and_then(|level| lua.inspect_stack(level, place)?) })
}
