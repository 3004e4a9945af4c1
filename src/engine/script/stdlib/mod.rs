//! The libraries that Redis adds to Lua, and those of Lua's own functions that need replacing.

mod bit;
mod random;

use mlua::Result;
pub use random::Rand48;

use super::native::Module;

#[derive(Clone, Copy, Default)]
pub struct JsonSettings;

pub fn install(globals: &Module) -> Result<()> {
    bit::install(&globals.child("bit")?)?;
    random::install(&globals.child("math")?)?;
    for name in ["cjson", "cmsgpack", "struct"] {
        globals.child(name)?;
    }
    // The engine reads no clock, so this is the time that the work so far is modelled to take.
    globals.child("os")?.define("clock", |params| {
        Ok(params.session.engine.borrow().meter.total().modelled_micros() as f64 / 1e6)
    })
}
