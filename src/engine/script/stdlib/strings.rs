//! The functions of `string` that could run away in C.

use std::ops::Range;

use mlua::{LuaString, MultiValue, Result, Value};

use super::pattern::Matcher;
use crate::base::up_to_nul;
use crate::engine::script::native::{Module, Params, type_name};

pub fn install(string: &Module) -> Result<()> {
    string.define("find", find)?;
    string.define("match", |params| {
        let (text, pattern) = (params.string(1)?.as_bytes(), params.string(2)?.as_bytes());
        let mut matcher = Matcher::new(params, &text, &pattern, true);
        let found = matcher.search(start(params, text.len())?)?;
        found.map_or_else(|| params.lua.pack_multi(Value::Nil), |whole| matcher.captures(&whole))
    })?;
    string.define("gsub", gsub)?;
    string.define("rep", |params| {
        let (text, times) = (params.string(1)?.as_bytes(), (params.int(2)? as i32).max(0) as usize);
        params.check_size(text.len().saturating_mul(times))?;
        params.lua.create_string(text.repeat(times))
    })
}

/// The third argument, which counts from the end if it is negative.
fn start(params: &Params, length: usize) -> Result<usize> {
    let (given, length) = (params.int_or(3, 1)?, length as i64);
    Ok(if given < 0 { given + length } else { given - 1 }.clamp(0, length) as usize)
}

fn find(params: &Params) -> Result<MultiValue> {
    let (text, pattern) = (params.string(1)?.as_bytes(), params.string(2)?.as_bytes());
    let (from, mut matcher) = (start(params, text.len())?, Matcher::new(params, &text, &pattern, true));
    let is_plain = !matches!(params.get(4), Value::Nil | Value::Boolean(false))
        || !up_to_nul(&pattern).iter().any(|byte| b"^$*+?.([%-".contains(byte));
    let found = match is_plain {
        true => memchr::memmem::find(&text[from..], &pattern).map(|at| from + at..from + at + pattern.len()),
        false => matcher.search(from)?,
    };
    let Some(whole) = found else { return params.lua.pack_multi(Value::Nil) };
    let captures = if matcher.capture_count() == 0 { MultiValue::new() } else { matcher.captures(&whole)? };
    params.lua.pack_multi((whole.start + 1, whole.end, captures))
}

/// One step of `string.gmatch`, which the sandbox builds on this: where to go on, and the captures.
pub fn next_match(params: &Params) -> Result<MultiValue> {
    let (text, pattern) = (params.string(1)?.as_bytes(), params.string(2)?.as_bytes());
    let mut matcher = Matcher::new(params, &text, &pattern, false);
    let Some(whole) = matcher.search(params.int(3)? as usize)? else { return Ok(MultiValue::new()) };
    params.lua.pack_multi((resume_at(&whole), matcher.captures(&whole)?))
}

/// An empty match must not be found again.
fn resume_at(whole: &Range<usize>) -> usize {
    whole.end + usize::from(whole.is_empty())
}

fn gsub(params: &Params) -> Result<(LuaString, i64)> {
    let (text, pattern) = (params.string(1)?.as_bytes(), params.string(2)?.as_bytes());
    let (most, template) = (params.int_or(4, i64::MAX)?, params.as_string(3)?);
    if template.is_none() && !matches!(params.get(3), Value::Function(_) | Value::Table(_)) {
        return Err(params.bad(3, "string/function/table expected"));
    }
    let mut matcher = Matcher::new(params, &text, &pattern, true);
    let most = if matcher.is_anchored() { most.min(1) } else { most };
    let (mut out, mut copied, mut from, mut count) = (Vec::new(), 0, 0, 0);
    while count < most
        && let Some(whole) = matcher.search(from)?
    {
        out.extend(&text[copied..whole.start]);
        if let Some(template) = &template {
            let template = template.as_bytes();
            let mut bytes = template.iter().copied();
            while let Some(byte) = bytes.next() {
                params.step(out.len())?;
                match (byte == b'%').then(|| bytes.next().unwrap_or(0)) {
                    Some(b'0') => out.extend(&text[whole.clone()]),
                    Some(digit @ b'1'..=b'9') => {
                        append(params, matcher.capture(usize::from(digit - b'1'), &whole)?, &mut out)?;
                    }
                    escaped => out.push(escaped.unwrap_or(byte)),
                }
            }
        } else {
            let replacement = match params.get(3) {
                Value::Table(table) => params.call_back("look_up", (table, matcher.capture(0, &whole)?))?,
                function => params.call_back("apply", (function, matcher.captures(&whole)?))?,
            };
            match replacement {
                Value::Nil | Value::Boolean(false) => out.extend(&text[whole.clone()]),
                other => append(params, other, &mut out)?,
            }
        }
        (copied, from, count) = (whole.end, resume_at(&whole), count + 1);
    }
    out.extend(&text[copied..]);
    Ok((params.lua.create_string(out)?, count))
}

fn append(params: &Params, value: Value, out: &mut Vec<u8>) -> Result<()> {
    let kind = type_name(&value);
    let text = params.lua.coerce_string(value)?;
    out.extend_from_slice(
        &text.ok_or_else(|| params.error(format!("invalid replacement value (a {kind})")))?.as_bytes(),
    );
    params.check_size(out.len())
}
