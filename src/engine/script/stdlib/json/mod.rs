//! `cjson`: Lua values as JSON, and back.

mod decode;
mod encode;

use std::cell::Cell;
use std::rc::Rc;

use mlua::{Result, Value};

use crate::engine::script::native::{Module, Params};
use crate::limits;

/// The metatable field that marks an empty table as `[]`, not `{}`.
const ARRAY_MARK: &str = "__is_cjson_array";
/// The registry's name for the read-only metatable with that mark, which decoded arrays share.
const ARRAY_METATABLE: &str = "array_metatable";
const MOST: i64 = i32::MAX as i64;

/// A switch is 0 or 1. Each script starts with the defaults.
#[derive(Clone, Copy)]
pub struct Settings {
    /// Whether an array with too many holes becomes an object, instead of an error.
    convert_sparse: i64,
    sparse_ratio: i64,
    /// An array of up to this length may have any number of holes.
    sparse_safe: i64,
    encode_depth: i64,
    decode_depth: i64,
    precision: i64,
    keep_buffer: i64,
    /// NaN and infinity are refused, written, or with 2 written as `null`.
    encode_invalid: i64,
    decode_invalid: i64,
    mark_arrays: i64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            convert_sparse: 0,
            sparse_ratio: 2,
            sparse_safe: 10,
            encode_depth: 1000,
            decode_depth: 1000,
            precision: 14,
            keep_buffer: 1,
            encode_invalid: 0,
            decode_invalid: 1,
            mark_arrays: 0,
        }
    }
}

fn is_too_deep(depth: usize, setting: i64) -> bool {
    depth > limits::LUA_DATA_DEPTH.min(setting as usize)
}

#[derive(Clone, Copy)]
enum Kind {
    Words(&'static [&'static str]),
    Between(i64, i64),
}

type Field = (fn(&mut Settings) -> &mut i64, Kind);

const SWITCH: Kind = Kind::Words(&["off", "on"]);
const OPTIONS: &[(&str, &[Field])] = &[
    (
        "encode_sparse_array",
        &[
            (|all| &mut all.convert_sparse, SWITCH),
            (|all| &mut all.sparse_ratio, Kind::Between(0, MOST)),
            (|all| &mut all.sparse_safe, Kind::Between(0, MOST)),
        ],
    ),
    ("encode_max_depth", &[(|all| &mut all.encode_depth, Kind::Between(1, MOST))]),
    ("decode_max_depth", &[(|all| &mut all.decode_depth, Kind::Between(1, MOST))]),
    ("encode_number_precision", &[(|all| &mut all.precision, Kind::Between(1, 14))]),
    ("encode_keep_buffer", &[(|all| &mut all.keep_buffer, SWITCH)]),
    ("encode_invalid_numbers", &[(|all| &mut all.encode_invalid, Kind::Words(&["off", "on", "null"]))]),
    ("decode_invalid_numbers", &[(|all| &mut all.decode_invalid, SWITCH)]),
    ("decode_array_with_array_mt", &[(|all| &mut all.mark_arrays, SWITCH)]),
];

pub fn install(cjson: &Module, settings: &Rc<Cell<Settings>>) -> Result<()> {
    cjson.table.raw_set("_NAME", "cjson")?;
    cjson.table.raw_set("_VERSION", "2.1.0")?;
    cjson.table.raw_set("null", Value::NULL)?;
    let (for_encode, for_decode) = (settings.clone(), settings.clone());
    cjson.define("encode", move |params| encode::encode(one_argument(params)?, for_encode.get()))?;
    cjson.define("decode", move |params| decode::decode(one_argument(params)?, for_decode.get()))?;
    for (name, fields) in OPTIONS {
        let settings = settings.clone();
        cjson.define(name, move |params| configure(params, &settings, fields))?;
    }
    cjson.define("new", |params| {
        let copy = Module::new(params.lua, params.session)?;
        install(&copy, &Rc::default()).map(|()| copy.table)
    })
}

fn one_argument<'a, 'b>(params: &'a Params<'b>) -> Result<&'a Params<'b>> {
    if params.count() == 1 { Ok(params) } else { Err(params.bad(1, "expected 1 argument")) }
}

/// Sets the fields that are given, and returns them all.
fn configure(params: &Params, settings: &Cell<Settings>, fields: &[Field]) -> Result<mlua::MultiValue> {
    if params.count() > fields.len() {
        return Err(params.bad(fields.len() + 1, "found too many arguments"));
    }
    let (mut all, mut current) = (settings.get(), mlua::MultiValue::new());
    for (index, (field, kind)) in (1..).zip(fields) {
        let field = field(&mut all);
        *field = match (params.get(index), *kind) {
            (Value::Nil, _) => *field,
            (Value::Boolean(on), Kind::Words(_)) => i64::from(*on),
            (_, Kind::Words(words)) => {
                let given = params.string(index)?;
                let invalid = || params.bad(index, &format!("invalid option '{}'", given.display()));
                words.iter().position(|word| given == *word).ok_or_else(invalid)? as i64
            }
            (_, Kind::Between(min, max)) => Some(params.int(index)?)
                .filter(|given| (min..=max).contains(given))
                .ok_or_else(|| params.bad(1, &format!("expected integer between {min} and {max}")))?,
        };
        current.push_back(match (*kind, *field) {
            (Kind::Words(_), on @ (0 | 1)) => Value::Boolean(on == 1),
            (Kind::Words(words), word) => params.lua.pack(words[word as usize])?,
            (Kind::Between(..), number) => Value::Integer(number),
        });
    }
    settings.set(all);
    Ok(current)
}
