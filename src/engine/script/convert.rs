//! Replies as Lua values, and Lua values as replies.

use mlua::{IntoLua, Lua, LuaString, Result, Table, Value};

use super::native::{as_number, out_of_memory};
use crate::base::{Bytes, number};
use crate::engine::{Error, errors};
use crate::limits;
use crate::resp::{Protocol, Reply};

/// Marks an error table whose error has been counted already.
pub const COUNTED: &str = "ignore_error_stats_update";

/// Runs `build`, which makes Lua values out of data that exists already, and checks the memory limit
/// only afterward. While there is a limit, mlua guards every allocation, which takes longer than it.
pub fn unguarded<T>(lua: &Lua, build: impl FnOnce() -> Result<T>) -> Result<T> {
    let limit = lua.set_memory_limit(0)?;
    let built = build();
    lua.set_memory_limit(limit)?;
    if lua.used_memory() > limits::LUA_BYTES { Err(out_of_memory()) } else { built }
}

pub fn strings(lua: &Lua, items: &[&[u8]]) -> Result<Table> {
    let table = lua.create_table_with_capacity(items.len(), 0)?;
    for (index, item) in items.iter().enumerate() {
        table.raw_seti(index + 1, lua.create_string(item)?)?;
    }
    Ok(table)
}

/// `{tag = value}`: how Lua holds the replies that it has no type for.
pub fn tagged(lua: &Lua, tag: &str, value: impl IntoLua) -> Result<Value> {
    lua.create_table_from([(tag, value)]).map(Value::Table)
}

pub fn error_table(lua: &Lua, text: &[u8], counted: bool) -> Result<Value> {
    let table = lua.create_table()?;
    table.raw_set("err", lua.create_string(text)?)?;
    if counted {
        table.raw_set(COUNTED, true)?;
    }
    Ok(Value::Table(table))
}

/// The reply must have been [seen through](Reply::seen_through) the protocol.
pub fn to_lua(lua: &Lua, reply: &Reply, protocol: Protocol) -> Result<Value> {
    let string = |bytes: &Bytes| lua.create_string(bytes).map(Value::String);
    match reply {
        Reply::Int(number) => Ok(Value::Number(*number as f64)),
        Reply::Bulk(bytes) | Reply::Snapshot(bytes) => string(bytes),
        // A nil would end any array that held it.
        Reply::Nil | Reply::NilArray if protocol == Protocol::Resp2 => Ok(Value::Boolean(false)),
        Reply::Bool(flag) => Ok(Value::Boolean(*flag)),
        Reply::Status(text) => tagged(lua, "ok", string(text)?),
        Reply::Error(text) => error_table(lua, text, true),
        Reply::Double(value) => tagged(lua, "double", *value),
        Reply::Decimal(digits) => tagged(lua, "double", number::parse_double(digits)),
        Reply::BigNumber(digits) => tagged(lua, "big_number", string(digits)?),
        Reply::Verbatim(text) => {
            let fields = [("string", string(text)?), ("format", "txt".into_lua(lua)?)];
            tagged(lua, "verbatim_string", lua.create_table_from(fields)?)
        }
        Reply::Array(items) | Reply::Push(items) => {
            let table = lua.create_table_with_capacity(items.len(), 0)?;
            for (index, item) in items.iter().enumerate() {
                table.raw_seti(index + 1, to_lua(lua, item, protocol)?)?;
            }
            Ok(Value::Table(table))
        }
        Reply::Set(members) => {
            let table = lua.create_table()?;
            members.iter().try_for_each(|member| table.raw_set(to_lua(lua, member, protocol)?, true))?;
            tagged(lua, "set", table)
        }
        Reply::Map(pairs) | Reply::Pairs(pairs) => {
            let table = lua.create_table()?;
            for (key, value) in pairs {
                table.raw_set(to_lua(lua, key, protocol)?, to_lua(lua, value, protocol)?)?;
            }
            tagged(lua, "map", table)
        }
        Reply::Several(replies) => replies.last().map_or(Ok(Value::Nil), |last| to_lua(lua, last, protocol)),
        Reply::Nil | Reply::NilArray | Reply::Attribute(_) => Ok(Value::Nil),
    }
}

/// An argument of `redis.call`: a string, or a number with all its digits.
pub fn to_argument(value: &Value) -> Option<Bytes> {
    match value {
        Value::String(text) => Some(Bytes::new(&text.as_bytes())),
        Value::Number(zero) if *zero == 0.0 => Some("0".into()),
        Value::Number(nan) if nan.is_nan() && nan.is_sign_negative() => Some("-nan".into()),
        other => as_number(other).map(number::format_double),
    }
}

/// Turns what a script returned into a reply. A table may hold itself, or the same long string a
/// million times, so the size of the result is counted.
pub struct ReplyBuilder {
    protocol: Protocol,
    elements: usize,
    bytes: usize,
}

impl ReplyBuilder {
    pub fn build(lua: &Lua, value: &Value, protocol: Protocol) -> std::result::Result<Reply, Error> {
        let mut builder = Self { protocol, elements: 0, bytes: 0 };
        unguarded(lua, || builder.reply(value, 0)).map_err(|_| {
            match builder.elements > limits::REPLY_ELEMENTS {
                true => errors::reply_too_long(),
                false => super::session::memory_exhausted(),
            }
        })
    }

    fn reply(&mut self, value: &Value, depth: usize) -> Result<Reply> {
        self.elements += 1;
        if self.elements > limits::REPLY_ELEMENTS {
            return Err(out_of_memory());
        }
        if depth > limits::LUA_REPLY_DEPTH {
            // A table that holds itself twice gets here again and again. Charging a whole descent
            // each time ends that soon.
            self.elements += depth;
            return Ok(Error::fixed("ERR reached lua stack limit").into());
        }
        Ok(match value {
            Value::String(text) => Reply::Bulk(self.copy(text)?),
            Value::Boolean(flag) if self.protocol == Protocol::Resp3 => Reply::Bool(*flag),
            Value::Boolean(true) => Reply::Int(1),
            Value::Table(table) => self.table(table, depth + 1)?,
            other => as_number(other).map_or(Reply::Nil, |number| Reply::Int(number::truncate(number))),
        })
    }

    fn copy(&mut self, text: &LuaString) -> Result<Bytes> {
        let text = text.as_bytes();
        self.bytes += text.len();
        if self.bytes > limits::LUA_BYTES { Err(out_of_memory()) } else { Ok(Bytes::new(&text)) }
    }

    fn line(&mut self, text: &LuaString) -> Result<Bytes> {
        Ok(Error::quoting("", &self.copy(text)?, "").text().into())
    }

    fn table(&mut self, table: &Table, depth: usize) -> Result<Reply> {
        if let Some(reply) = self.tagged(table, depth)? {
            return Ok(reply);
        }
        // An array ends at its first nil.
        let items = table.sequence_values().map(|item| self.reply(&item?, depth));
        items.collect::<Result<_>>().map(Reply::Array)
    }

    fn tagged(&mut self, table: &Table, depth: usize) -> Result<Option<Reply>> {
        if let Value::String(text) = table.raw_get("err")? {
            return Ok(Some(Reply::Error(self.line(&text)?)));
        }
        if let Value::String(text) = table.raw_get("ok")? {
            return Ok(Some(Reply::Status(self.line(&text)?)));
        }
        if let Some(number) = as_number(&table.raw_get("double")?) {
            return Ok(Some(Reply::Double(number)));
        }
        if let Value::String(digits) = table.raw_get("big_number")? {
            return Ok(Some(Reply::BigNumber(self.line(&digits)?)));
        }
        if let Value::Table(fields) = table.raw_get("verbatim_string")?
            && let (Value::String(_), Value::String(text)) =
                (fields.raw_get("format")?, fields.raw_get("string")?)
        {
            return Ok(Some(Reply::Verbatim(self.copy(&text)?)));
        }
        if let Value::Table(map) = table.raw_get("map")? {
            let pairs = map.pairs().map(|pair| {
                let (key, value) = pair?;
                Ok((self.reply(&key, depth)?, self.reply(&value, depth)?))
            });
            return Ok(Some(Reply::Map(pairs.collect::<Result<_>>()?)));
        }
        if let Value::Table(set) = table.raw_get("set")? {
            let members = set.pairs::<_, Value>().map(|pair| self.reply(&pair?.0, depth));
            return Ok(Some(Reply::Set(members.collect::<Result<_>>()?)));
        }
        Ok(None)
    }
}
