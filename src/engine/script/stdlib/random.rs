//! `math.random`, which gives the same numbers on every Redis server.

use mlua::Result;

use crate::engine::script::native::{Module, Params};

/// POSIX's `lrand48`: a linear congruential generator with 48 bits of state.
#[derive(Clone, Copy, Debug)]
pub struct Rand48(u64);

impl Default for Rand48 {
    fn default() -> Self {
        Self::seeded(0x1234_ABCD)
    }
}

impl Rand48 {
    fn seeded(seed: u32) -> Self {
        Self(u64::from(seed) << 16 | 0x330E)
    }

    /// At least 0, and less than 1.
    fn fraction(&mut self) -> f64 {
        const MAX: u64 = i32::MAX as u64;
        self.0 = self.0.wrapping_mul(0x5_DEEC_E66D).wrapping_add(0xB) & ((1 << 48) - 1);
        ((self.0 >> 17) % MAX) as f64 / MAX as f64
    }
}

pub fn install(math: &Module) -> Result<()> {
    math.define("random", random)?;
    math.define("randomseed", |params| {
        let seed = params.int(1)? as u32;
        params.session.engine.borrow_mut().state.scripts.random = Rand48::seeded(seed);
        Ok(())
    })
}

fn random(params: &Params) -> Result<f64> {
    let fraction = params.session.engine.borrow_mut().state.scripts.random.fraction();
    let (low, high) = match params.count() {
        0 => return Ok(fraction),
        1 => (1, params.int(1)? as i32),
        2 => (params.int(1)? as i32, params.int(2)? as i32),
        _ => return Err(params.error("wrong number of arguments")),
    };
    if low > high {
        return Err(params.bad(params.count(), "interval is empty"));
    }
    Ok((fraction * f64::from(high.wrapping_sub(low).wrapping_add(1))).floor() + f64::from(low))
}
