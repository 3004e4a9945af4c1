//! `bit`: operations on numbers as 32-bit integers, which Lua 5.1 lacks.

use mlua::Result;

use crate::engine::script::native::{Module, Params};

pub fn install(bit: &Module) -> Result<()> {
    let unary = |name, apply: fn(i32) -> i32| bit.define(name, move |params| bits(params, 1).map(apply));
    unary("tobit", |bits| bits)?;
    unary("bnot", |bits| !bits)?;
    unary("bswap", i32::swap_bytes)?;

    let fold = |name, combine: fn(i32, i32) -> i32| {
        bit.define(name, move |params| {
            (2..=params.count())
                .rev()
                .try_fold(bits(params, 1)?, |all, index| Ok(combine(all, bits(params, index)?)))
        })
    };
    fold("band", |a, b| a & b)?;
    fold("bor", |a, b| a | b)?;
    fold("bxor", |a, b| a ^ b)?;

    let shift = |name, apply: fn(i32, u32) -> i32| {
        bit.define(name, move |params| Ok(apply(bits(params, 1)?, bits(params, 2)?.cast_unsigned())))
    };
    shift("lshift", i32::wrapping_shl)?;
    shift("rshift", |bits, by| bits.cast_unsigned().wrapping_shr(by).cast_signed())?;
    shift("arshift", i32::wrapping_shr)?;
    shift("rol", i32::rotate_left)?;
    shift("ror", i32::rotate_right)?;
    bit.define("tohex", tohex)
}

/// Adding 2^52 + 2^51 leaves the rounded number in the low bits of the double.
fn bits(params: &Params, index: usize) -> Result<i32> {
    Ok((params.number(index)? + (3u64 << 51) as f64).to_bits() as i32)
}

/// A negative number of digits asks for capitals.
fn tohex(params: &Params) -> Result<String> {
    let value = bits(params, 1)?;
    let digits = if params.count() < 2 { 8 } else { bits(params, 2)? };
    let all = if digits < 0 { format!("{value:08X}") } else { format!("{value:08x}") };
    Ok(all[8 - digits.unsigned_abs().min(8) as usize..].into())
}
