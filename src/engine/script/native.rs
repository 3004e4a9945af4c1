//! Lua functions written in Rust: reading their arguments, and failing as Lua's own do.

use std::fmt;
use std::rc::Rc;

use mlua::{IntoLuaMulti, Lua, LuaString, MultiValue, Result, Table, Value};

use super::session::Session;
use crate::base::number::truncate;

/// An error on its way from Rust into Lua. Scripts never see it in this form: whatever catches it
/// turns it into the string or table that Redis would have thrown.
#[derive(Debug)]
pub enum Thrown {
    Text(Vec<u8>),
    /// A value that the script itself threw. It waits in the registry, as [`IN_FLIGHT`].
    Passed,
    /// An `{err = ...}` table. `counted` says that the statistics have it already.
    Reply {
        text: Vec<u8>,
        counted: bool,
    },
}

pub const IN_FLIGHT: &str = "error_in_flight";

impl fmt::Display for Thrown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Text(text) | Self::Reply { text, .. }) = self else { return f.write_str(IN_FLIGHT) };
        f.write_str(&String::from_utf8_lossy(text))
    }
}

impl std::error::Error for Thrown {}

impl From<Thrown> for mlua::Error {
    fn from(thrown: Thrown) -> Self {
        Self::external(thrown)
    }
}

/// An error of the `redis` table, which carries no position.
pub fn refusal(text: &str) -> mlua::Error {
    Thrown::Reply { text: format!("ERR {text}").into(), counted: false }.into()
}

pub fn out_of_memory() -> mlua::Error {
    mlua::Error::MemoryError("not enough memory".into())
}

/// `user_script:3: `, for the Lua function at that level of the stack.
pub fn position(lua: &Lua, level: usize) -> String {
    let describe = |frame: &mlua::debug::Debug| {
        Some(format!("{}:{}: ", frame.source().short_src?, frame.current_line()?))
    };
    lua.inspect_stack(level, describe).flatten().unwrap_or_default()
}

pub fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Integer(_) => "number",
        Value::LightUserData(_) => "userdata",
        other => other.type_name(),
    }
}

/// A number, but not a string that looks like one.
pub fn as_number(value: &Value) -> Option<f64> {
    match value {
        Value::Integer(whole) => Some(*whole as f64),
        Value::Number(number) => Some(*number),
        _ => None,
    }
}

/// The arguments of a call. As in Lua, the first is number 1.
pub struct Params<'a> {
    pub lua: &'a Lua,
    pub session: &'a Rc<Session>,
    pub values: MultiValue,
}

impl Params<'_> {
    pub fn count(&self) -> usize {
        self.values.len()
    }

    pub fn get(&self, index: usize) -> &Value {
        self.values.get(index - 1).unwrap_or(&Value::Nil)
    }

    /// A string, or a number written out.
    pub fn as_string(&self, index: usize) -> Result<Option<LuaString>> {
        self.lua.coerce_string(self.get(index).clone())
    }

    /// A number, or a string that spells one.
    pub fn as_number(&self, index: usize) -> Result<Option<f64>> {
        let value = self.get(index);
        as_number(value).map_or_else(|| self.lua.coerce_number(value.clone()), |number| Ok(Some(number)))
    }

    pub fn string(&self, index: usize) -> Result<LuaString> {
        self.as_string(index)?.ok_or_else(|| self.expected(index, "string"))
    }

    pub fn number(&self, index: usize) -> Result<f64> {
        self.as_number(index)?.ok_or_else(|| self.expected(index, "number"))
    }

    pub fn int(&self, index: usize) -> Result<i64> {
        self.number(index).map(truncate)
    }

    pub fn int_or(&self, index: usize, default: i64) -> Result<i64> {
        if self.get(index).is_nil() { Ok(default) } else { self.int(index) }
    }

    /// An error that starts with the caller's position.
    pub fn error(&self, text: impl AsRef<[u8]>) -> mlua::Error {
        Thrown::Text([position(self.lua, 1).as_bytes(), text.as_ref()].concat()).into()
    }

    pub fn bad(&self, index: usize, complaint: &str) -> mlua::Error {
        let called_as = |frame: &mlua::debug::Debug| {
            let names = frame.names();
            Some((names.name?.into_owned(), names.name_what == Some("method")))
        };
        let (name, is_method) = self.lua.inspect_stack(0, called_as).flatten().unwrap_or(("?".into(), false));
        self.error(match index - usize::from(is_method) {
            0 => format!("calling '{name}' on bad self ({complaint})"),
            index => format!("bad argument #{index} to '{name}' ({complaint})"),
        })
    }

    pub fn expected(&self, index: usize, wanted: &str) -> mlua::Error {
        let got = self.values.get(index - 1).map_or("no value", type_name);
        self.bad(index, &format!("{wanted} expected, got {got}"))
    }

    /// One step of a loop that has `built` that many bytes so far. It fails if the script must end.
    #[inline]
    pub fn step(&self, built: usize) -> Result<()> {
        self.check_size(built)?;
        self.session.step()
    }

    /// Runs the script's code by way of one of the sandbox's helpers. An error passes through
    /// unchanged, where mlua would make a string with a traceback of it.
    pub fn call_back(&self, helper: &str, args: impl IntoLuaMulti) -> Result<Value> {
        match self.lua.named_registry_value::<mlua::Function>(helper)?.call(args)? {
            (true, result) => Ok(result),
            (false, Value::Error(error)) => Err(*error),
            (false, other) => {
                self.lua.set_named_registry_value(IN_FLIGHT, other)?;
                Err(Thrown::Passed.into())
            }
        }
    }

    /// Text that is being built in Rust must fit under Lua's memory limit too.
    pub fn check_size(&self, bytes: usize) -> Result<()> {
        if bytes > crate::limits::LUA_BYTES { Err(out_of_memory()) } else { Ok(()) }
    }
}

/// A table that is being filled with functions.
pub struct Module<'a> {
    pub lua: &'a Lua,
    pub session: &'a Rc<Session>,
    pub table: Table,
}

impl<'a> Module<'a> {
    pub fn new(lua: &'a Lua, session: &'a Rc<Session>) -> Result<Self> {
        Ok(Self { lua, session, table: lua.create_table()? })
    }

    /// The global table of that name, made if it is missing.
    pub fn child(&self, name: &str) -> Result<Self> {
        let table = self.table.raw_get::<Option<Table>>(name)?.map_or_else(|| self.lua.create_table(), Ok)?;
        self.table.raw_set(name, &table)?;
        Ok(Self { table, ..*self })
    }

    pub fn define<R: IntoLuaMulti>(
        &self,
        name: &str,
        body: impl Fn(&Params) -> Result<R> + 'static,
    ) -> Result<()> {
        self.table.raw_set(name, function(self.lua, self.session, body)?)
    }
}

pub fn function<R: IntoLuaMulti>(
    lua: &Lua,
    session: &Rc<Session>,
    body: impl Fn(&Params) -> Result<R> + 'static,
) -> Result<mlua::Function> {
    let session = session.clone();
    lua.create_function(move |lua, values| body(&Params { lua, session: &session, values }))
}
