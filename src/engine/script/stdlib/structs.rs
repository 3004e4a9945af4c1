//! `struct`: numbers and strings laid out as in a C structure.

use mlua::{LuaString, MultiValue, Result, Value};

use crate::base::number::{sign_extend, truncate_unsigned};
use crate::engine::script::native::{Module, Params};
use crate::limits;

const WIDEST_INTEGER: usize = 32;

pub fn install(module: &Module) -> Result<()> {
    module.define("pack", pack)?;
    module.define("unpack", unpack)?;
    module.define("size", size)
}

/// One letter of a format.
struct Field {
    letter: u8,
    size: usize,
    /// The bytes before it that align it.
    padding: usize,
    is_big_endian: bool,
}

impl Field {
    /// Turns little-endian bytes into this field's order, or back.
    fn ordered(&self, mut bytes: Vec<u8>) -> Vec<u8> {
        if self.is_big_endian {
            bytes.reverse();
        }
        bytes
    }
}

struct Format<'a> {
    params: &'a Params<'a>,
    rest: &'a [u8],
    alignment: usize,
    is_big_endian: bool,
}

impl<'a> Format<'a> {
    fn new(params: &'a Params, rest: &'a [u8]) -> Self {
        Self { params, rest, alignment: 1, is_big_endian: false }
    }

    fn count(&mut self, default: usize) -> Result<usize> {
        let (digits, rest) =
            self.rest.split_at(self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        self.rest = rest;
        let count = digits
            .iter()
            .try_fold(0i32, |count, digit| count.checked_mul(10)?.checked_add((digit - b'0').into()));
        let count = count.ok_or_else(|| self.params.error("integral size overflow"))?;
        Ok(if digits.is_empty() { default } else { count as usize })
    }

    /// The next field, which would start at `offset` but for its padding.
    fn next(&mut self, offset: usize) -> Result<Option<Field>> {
        while let Some(&letter @ 1..) = self.rest.split_off_first() {
            self.params.step(0)?;
            let size = match letter {
                b's' => 0,
                b'b' | b'B' | b'x' => 1,
                b'h' | b'H' => 2,
                b'f' => 4,
                b'l' | b'L' | b'T' | b'd' => 8,
                b'c' => self.count(1)?,
                b'i' | b'I' => match self.count(4)? {
                    size @ ..=WIDEST_INTEGER => size,
                    size => {
                        return Err(self.params.error(format!(
                            "integral size {size} is larger than limit of {WIDEST_INTEGER}"
                        )));
                    }
                },
                _ => {
                    self.control(letter)?;
                    continue;
                }
            };
            let mask = if letter == b'c' { 0 } else { size.min(self.alignment).saturating_sub(1) };
            let padding = (mask + 1 - (offset & mask)) & mask;
            return Ok(Some(Field { letter, size, padding, is_big_endian: self.is_big_endian }));
        }
        Ok(None)
    }

    fn control(&mut self, letter: u8) -> Result<()> {
        match letter {
            b' ' => {}
            b'<' | b'>' => self.is_big_endian = letter == b'>',
            b'!' => self.alignment = self.count(8)?,
            _ => return Err(self.params.bad(1, &format!("invalid format option '{}'", char::from(letter)))),
        }
        if self.alignment.is_power_of_two() {
            Ok(())
        } else {
            Err(self.params.error(format!("alignment {} is not a power of 2", self.alignment)))
        }
    }
}

fn pack(params: &Params) -> Result<LuaString> {
    let letters = params.string(1)?.as_bytes();
    let (mut format, mut out, mut index) = (Format::new(params, &letters), Vec::new(), 1);
    while let Some(field) = format.next(out.len())? {
        params.check_size(out.len())?;
        out.resize(out.len() + field.padding, 0);
        index += usize::from(field.letter != b'x');
        match field.letter {
            b'x' => out.push(0),
            b'f' => out.extend(field.ordered((params.number(index)? as f32).to_le_bytes().into())),
            b'd' => out.extend(field.ordered(params.number(index)?.to_le_bytes().into())),
            b'c' | b's' => {
                let text = params.string(index)?.as_bytes();
                let size = if field.size == 0 { text.len() } else { field.size };
                out.extend(text.get(..size).ok_or_else(|| params.bad(index + 1, "string too short"))?);
                out.extend((field.letter == b's').then_some(0));
            }
            _ => {
                let mut bytes = truncate_unsigned(params.number(index)?).to_le_bytes().to_vec();
                bytes.resize(field.size, 0);
                out.extend(field.ordered(bytes));
            }
        }
    }
    params.lua.create_string(out)
}

/// The values, and then the position after them.
fn unpack(params: &Params) -> Result<MultiValue> {
    let (letters, data) = (params.string(1)?.as_bytes(), params.string(2)?.as_bytes());
    let start = (params.int_or(3, 1)? as usize).checked_sub(1);
    let mut at = start.ok_or_else(|| params.bad(3, "offset must be 1 or greater"))?;
    let (mut format, mut values) = (Format::new(params, &letters), MultiValue::new());
    while let Some(mut field) = format.next(at)? {
        at = at.saturating_add(field.padding);
        let take = |size| {
            data.get(at..)
                .and_then(|rest| rest.get(..size))
                .ok_or_else(|| params.bad(2, "data string too short"))
        };
        take(field.size)?;
        if values.len() == limits::LUA_RESULTS {
            return Err(params.error("stack overflow (too many results)"));
        }
        if field.letter == b's' {
            field.size =
                memchr::memchr(0, &data[at..]).ok_or_else(|| params.error("unfinished string in data"))?;
        } else if (field.letter, field.size) == (b'c', 0) {
            let size = params.lua.coerce_number(values.pop_back().unwrap_or_default())?;
            field.size =
                size.ok_or_else(|| params.error("format 'c0' needs a previous size"))? as i64 as usize;
        }
        let bytes = take(field.size)?;
        at += field.size + usize::from(field.letter == b's');
        let bits = || field.ordered(bytes.into()).iter().rfold(0, |bits, byte| bits << 8 | u64::from(*byte));
        values.push_back(match field.letter {
            b'x' => continue,
            b'c' | b's' => Value::String(params.lua.create_string(bytes)?),
            b'f' => Value::Number(f32::from_bits(bits() as u32).into()),
            b'd' => Value::Number(f64::from_bits(bits())),
            b'b' | b'h' | b'i' | b'l' => {
                Value::Number(sign_extend(bits() as i64, 8 * field.size.clamp(1, 8)) as f64)
            }
            _ => Value::Number(bits() as f64),
        });
    }
    values.push_back(Value::Number(at as f64 + 1.0));
    Ok(values)
}

fn size(params: &Params) -> Result<usize> {
    let letters = params.string(1)?.as_bytes();
    let (mut format, mut total) = (Format::new(params, &letters), 0);
    while let Some(field) = format.next(total)? {
        match (field.letter, field.size) {
            (b's', _) => return Err(params.bad(1, "option 's' has no fixed size")),
            (b'c', 0) => return Err(params.bad(1, "option 'c0' has no fixed size")),
            _ => total += field.padding + field.size,
        }
    }
    Ok(total)
}
