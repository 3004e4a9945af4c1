//! `cmsgpack`: Lua values in the MessagePack format, and back.

use mlua::{LuaString, MultiValue, Result, Table, Value};

use crate::base::number::sign_extend;
use crate::engine::script::native::{Module, Params, Thrown};
use crate::limits;

/// A table that is nested deeper is packed as nil, which also ends a cycle.
const PACKED_DEPTH: usize = 16;
const NIL: u8 = 0xC0;

pub fn install(cmsgpack: &Module) -> Result<()> {
    cmsgpack.table.raw_set("_NAME", "cmsgpack")?;
    cmsgpack.table.raw_set("_VERSION", "lua-cmsgpack 0.4.0")?;
    cmsgpack.define("pack", pack)?;
    cmsgpack.define("unpack", |params| unpack(params, 0, 0))?;
    cmsgpack.define("unpack_one", |params| unpack(params, 1, params.int_or(2, 0)?))?;
    cmsgpack.define("unpack_limit", |params| unpack(params, params.int(2)?, params.int_or(3, 0)?))
}

fn pack(params: &Params) -> Result<LuaString> {
    if params.count() == 0 {
        return Err(params.error("bad argument #0 to 'pack' (MessagePack pack needs input.)"));
    }
    let mut packer = Packer { params, out: Vec::new() };
    params.values.iter().try_for_each(|value| packer.value(value, 0))?;
    params.lua.create_string(packer.out)
}

struct Packer<'a> {
    params: &'a Params<'a>,
    out: Vec<u8>,
}

impl Packer<'_> {
    /// A marker, then the low bytes of a number.
    fn marked(&mut self, marker: u8, number: u64, bytes: usize) {
        self.out.push(marker);
        self.out.extend(&number.to_be_bytes()[8 - bytes..]);
    }

    /// A short length is part of the marker. The marker for four bytes follows that for two.
    fn length(&mut self, length: usize, short: u8, two_bytes: u8) {
        match length {
            ..16 => self.out.push(short | length as u8),
            16..=0xFFFF => self.marked(two_bytes, length as u64, 2),
            _ => self.marked(two_bytes + 1, length as u64, 4),
        }
    }

    fn value(&mut self, value: &Value, depth: usize) -> Result<()> {
        self.params.step(self.out.len())?;
        match *value {
            Value::Boolean(flag) => self.out.push(0xC2 + u8::from(flag)),
            Value::Integer(whole) => self.integer(whole),
            Value::Number(0.0) => self.integer(0),
            Value::Number(real) if f64::from(real as f32) == real => {
                self.marked(0xCA, (real as f32).to_bits().into(), 4)
            }
            Value::Number(real) => self.marked(0xCB, real.to_bits(), 8),
            Value::String(ref text) => {
                let text = text.as_bytes();
                match text.len() {
                    length @ ..32 => self.out.push(0xA0 | length as u8),
                    length @ ..=0xFF => self.marked(0xD9, length as u64, 1),
                    length => self.length(length, 0xA0, 0xDA),
                }
                self.out.extend_from_slice(&text);
            }
            Value::Table(ref table) if depth < PACKED_DEPTH => self.table(table, depth + 1)?,
            _ => self.out.push(NIL),
        }
        Ok(())
    }

    fn integer(&mut self, whole: i64) {
        if (-32..128).contains(&whole) {
            return self.out.push(whole as u8);
        }
        let (marker, bits) =
            if whole < 0 { (0xD0, 65 - whole.leading_ones()) } else { (0xCC, 64 - whole.leading_zeros()) };
        let bytes = bits.div_ceil(8).next_power_of_two();
        self.marked(marker + bytes.ilog2() as u8, whole.cast_unsigned(), bytes as usize);
    }

    fn table(&mut self, table: &Table, depth: usize) -> Result<()> {
        let (mut count, mut highest) = (0, 0);
        for pair in table.pairs::<Value, Value>() {
            count += 1;
            highest = highest.max(pair?.0.as_usize().filter(|index| *index > 0).unwrap_or(usize::MAX));
        }
        if highest == count {
            self.length(count, 0x90, 0xDC);
            return (1..=count).try_for_each(|index| self.value(&table.raw_get(index)?, depth));
        }
        self.length(count, 0x80, 0xDE);
        table.for_each(|key, value| self.value(&key, depth).and_then(|()| self.value(&value, depth)))
    }
}

/// With a limit or an offset, the offset of what remains comes first: -1 if nothing does.
fn unpack(params: &Params, limit: i64, offset: i64) -> Result<MultiValue> {
    let text = params.string(1)?;
    let text = text.as_bytes();
    if offset < 0 || limit < 0 {
        return Err(params.error(format!(
            "Invalid request to unpack with offset of {offset} and limit of {}.",
            text.len()
        )));
    }
    let too_far = || params.error(format!("Start offset {offset} greater than input length {}.", text.len()));
    let mut unpacker = Unpacker { params, rest: text.get(offset as usize..).ok_or_else(too_far)? };
    let (wants_all, mut values) = (limit == 0 && offset == 0, MultiValue::new());
    while !unpacker.rest.is_empty() && (wants_all || values.len() < limit as usize) {
        if values.len() == limits::LUA_RESULTS {
            return Err(params.error(
                "stack overflow (too many return values at once; use unpack_one or unpack_limit instead.)",
            ));
        }
        values.push_back(unpacker.value(0)?);
    }
    if !wants_all {
        let left = unpacker.rest.len();
        values.push_front(Value::Integer(if left == 0 { -1 } else { (text.len() - left) as i64 }));
    }
    Ok(values)
}

struct Unpacker<'a> {
    params: &'a Params<'a>,
    rest: &'a [u8],
}

impl<'a> Unpacker<'a> {
    fn take(&mut self, count: u64) -> Result<&'a [u8]> {
        self.rest.split_off(..count as usize).ok_or_else(|| self.params.error("Missing bytes in input."))
    }

    fn unsigned(&mut self, bytes: u64) -> Result<u64> {
        Ok(self.take(bytes)?.iter().fold(0, |number, byte| number << 8 | u64::from(*byte)))
    }

    fn value(&mut self, depth: usize) -> Result<Value> {
        self.params.step(0)?;
        let marker = self.take(1)?[0];
        let length = match marker {
            0x80..=0x9F => u64::from(marker & 0x0F),
            0xA0..=0xBF => u64::from(marker & 0x1F),
            0xD9 => self.unsigned(1)?,
            0xDA | 0xDC | 0xDE => self.unsigned(2)?,
            0xDB | 0xDD | 0xDF => self.unsigned(4)?,
            _ => return self.scalar(marker),
        };
        if let 0xA0..=0xBF | 0xD9..=0xDB = marker {
            return self.params.lua.create_string(self.take(length)?).map(Value::String);
        }
        if depth == limits::LUA_DATA_DEPTH {
            return Err(self.params.error("stack overflow (in function mp_decode_to_lua_array)"));
        }
        let (table, is_array) =
            (self.params.lua.create_table()?, matches!(marker, 0x90..=0x9F | 0xDC | 0xDD));
        for index in 1..=length {
            let key = if is_array { Value::Integer(index as i64) } else { self.value(depth + 1)? };
            let value = self.value(depth + 1)?;
            match key {
                Value::Nil => return Err(Thrown::Text(b"table index is nil".into()).into()),
                Value::Number(real) if real.is_nan() => {
                    return Err(Thrown::Text(b"table index is NaN".into()).into());
                }
                key => table.raw_set(key, value)?,
            }
        }
        Ok(Value::Table(table))
    }

    fn scalar(&mut self, marker: u8) -> Result<Value> {
        let bytes = 1 << (marker & 3);
        Ok(match marker {
            ..=0x7F | 0xE0.. => Value::Integer(marker.cast_signed().into()),
            NIL => Value::Nil,
            0xC2 | 0xC3 => Value::Boolean(marker == 0xC3),
            0xCA => Value::Number(f32::from_bits(self.unsigned(4)? as u32).into()),
            0xCB => Value::Number(f64::from_bits(self.unsigned(8)?)),
            0xCC..=0xCF => Value::Number(self.unsigned(bytes)? as f64),
            0xD0..=0xD3 => {
                Value::Number(sign_extend(self.unsigned(bytes)? as i64, 8 * bytes as usize) as f64)
            }
            _ => return Err(self.params.error("Bad data format in input.")),
        })
    }
}
