//! The libraries that Redis adds to Lua, and those of Lua's own functions that need replacing.

mod bit;
mod json;
mod msgpack;
mod pattern;
mod random;
mod strings;
mod structs;

pub use json::Settings as JsonSettings;
use mlua::Result;
pub use random::Rand48;
pub use strings::next_match;

use super::native::Module;

pub fn install(globals: &Module) -> Result<()> {
    bit::install(&globals.child("bit")?)?;
    json::install(&globals.child("cjson")?, &globals.session.json)?;
    msgpack::install(&globals.child("cmsgpack")?)?;
    random::install(&globals.child("math")?)?;
    strings::install(&globals.child("string")?)?;
    structs::install(&globals.child("struct")?)?;
    // The engine reads no clock, so this is the time that the work so far is modelled to take.
    globals.child("os")?.define("clock", |params| {
        Ok(params.session.engine.borrow().meter.total().modelled_micros() as f64 / 1e6)
    })
}
