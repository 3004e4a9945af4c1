//! `cjson.encode`.

use mlua::{LuaString, Result, Table, Value};

use super::{ARRAY_MARK, ARRAY_METATABLE, Settings, is_too_deep};
use crate::engine::script::native::{Params, as_number, type_name};

pub fn encode(params: &Params, settings: Settings) -> Result<LuaString> {
    let mut encoder = Encoder { params, settings, out: Vec::new() };
    encoder.value(params.get(1), 1)?;
    params.lua.create_string(encoder.out)
}

struct Encoder<'a> {
    params: &'a Params<'a>,
    settings: Settings,
    out: Vec<u8>,
}

impl Encoder<'_> {
    fn refuse(&self, kind: &str, reason: &str) -> mlua::Error {
        self.params.error(format!("Cannot serialise {kind}: {reason}"))
    }

    fn value(&mut self, value: &Value, depth: usize) -> Result<()> {
        self.params.step(self.out.len())?;
        match value {
            Value::Table(table) => return self.table(table, depth),
            Value::String(text) => self.string(text),
            Value::Boolean(true) => self.out.extend(b"true"),
            Value::Boolean(false) => self.out.extend(b"false"),
            _ if value.is_nil() || value.is_null() => self.out.extend(b"null"),
            _ => self.number(value, "type not supported")?,
        }
        Ok(())
    }

    fn number(&mut self, value: &Value, otherwise: &str) -> Result<()> {
        let number = as_number(value).ok_or_else(|| self.refuse(type_name(value), otherwise))?;
        let text = match self.settings.encode_invalid {
            _ if number.is_finite() => with_digits(number, self.settings.precision as usize),
            0 => return Err(self.refuse("number", "must not be NaN or Inf")),
            1 => number.to_string().to_lowercase(),
            _ => "null".into(),
        };
        self.out.extend(text.as_bytes());
        Ok(())
    }

    fn string(&mut self, text: &LuaString) {
        self.out.push(b'"');
        for &byte in text.as_bytes().iter() {
            match byte {
                b'"' | b'\\' | b'/' => self.out.extend([b'\\', byte]),
                8 | 9 | 10 | 12 | 13 => self.out.extend([b'\\', b"btn-fr"[usize::from(byte - 8)]]),
                ..0x20 | 0x7F => self.out.extend(format!("\\u{byte:04x}").as_bytes()),
                _ => self.out.push(byte),
            }
        }
        self.out.push(b'"');
    }

    fn table(&mut self, table: &Table, depth: usize) -> Result<()> {
        if is_too_deep(depth, self.settings.encode_depth) {
            return Err(self.params.error(format!("Cannot serialise, excessive nesting ({depth})")));
        }
        let (open, close, length) =
            self.array_length(table)?.map_or((b'{', b'}', None), |n| (b'[', b']', Some(n)));
        self.out.push(open);
        if let Some(length) = length {
            for index in 1..=length {
                self.value(&table.raw_get(index)?, depth + 1)?;
                self.out.push(b',');
            }
        } else {
            for pair in table.pairs() {
                let (key, value) = pair?;
                self.key(&key)?;
                self.value(&value, depth + 1)?;
                self.out.push(b',');
            }
        }
        self.out.pop_if(|last| *last == b',');
        self.out.push(close);
        Ok(())
    }

    fn key(&mut self, key: &Value) -> Result<()> {
        if let Value::String(text) = key {
            self.string(text);
        } else {
            self.out.push(b'"');
            self.number(key, "table key must be a number or string")?;
            self.out.push(b'"');
        }
        self.out.push(b':');
        Ok(())
    }

    /// `None` for a table that is to be an object.
    fn array_length(&self, table: &Table) -> Result<Option<i64>> {
        if let Some(metatable) = table.metatable()
            && (metatable.raw_get(ARRAY_MARK)?
                || metatable == self.params.lua.named_registry_value::<Table>(ARRAY_METATABLE)?)
        {
            return Ok(Some(table.raw_len() as i64));
        }
        let (mut highest, mut items) = (0, 0);
        for pair in table.pairs::<Value, Value>() {
            let Value::Integer(index @ 1..) = pair?.0 else { return Ok(None) };
            (highest, items) = (highest.max(index), items + 1);
        }
        let Settings { sparse_ratio, sparse_safe, convert_sparse, .. } = self.settings;
        match sparse_ratio > 0 && highest > (items * sparse_ratio).max(sparse_safe) {
            true if convert_sparse == 0 => Err(self.refuse("table", "excessively sparse array")),
            is_sparse => Ok((!is_sparse && highest > 0).then_some(highest)),
        }
    }
}

/// C's `%.14g`, for that many significant digits.
fn with_digits(number: f64, digits: usize) -> String {
    let trim = |text: &str| {
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }.to_owned()
    };
    let scientific = format!("{number:.*e}", digits - 1);
    let (mantissa, exponent) = scientific.split_once('e').expect("`{:e}` writes an exponent");
    let exponent: i32 = exponent.parse().expect("the exponent is a number");
    if (-4..digits as i32).contains(&exponent) {
        trim(&format!("{number:.*}", (digits as i32 - 1 - exponent) as usize))
    } else {
        format!("{}e{exponent:+03}", trim(mantissa))
    }
}
