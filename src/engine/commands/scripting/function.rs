//! FCALL and FUNCTION.

use super::{invocation, is_flush_mode};
use crate::base::glob;
use crate::engine::script::{ENGINE, Function, Library, OnConflict};
use crate::engine::{Args, Call, Error, Outcome, errors};
use crate::format::file::Record;
use crate::format::{RDB_VERSION, Reader, opcode, payload};
use crate::resp::Reply;

pub fn fcall(call: &mut Call, mut args: Args) -> Outcome {
    let name = args.bytes()?;
    if !call.engine.state.scripts.has_function(name) {
        return Err(Error::fixed("ERR Function not found"));
    }
    let key_count = args.int().map_err(|_| Error::fixed("ERR Bad number of keys provided"))?;
    let invocation = invocation(call, key_count, args)?;
    call.engine.run_function(name, invocation)
}

pub fn load(call: &mut Call, mut args: Args) -> Outcome {
    let mut replace = false;
    while args.keyword_with("replace", 1) {
        replace = true;
    }
    let source = args.bytes()?;
    if !args.is_empty() {
        return Err(Error::quoting("ERR Unknown option given: ", source, ""));
    }
    let name = call.engine.load_library(source, replace)?;
    call.count_changes(1);
    Ok(Reply::Bulk(name))
}

pub fn delete(call: &mut Call, mut args: Args) -> Outcome {
    if !call.engine.delete_library(args.bytes()?) {
        return Err(Error::fixed("ERR Library not found"));
    }
    call.count_changes(1);
    Ok(Reply::ok())
}

pub fn flush(call: &mut Call, args: Args) -> Outcome {
    if args.len() > 1 {
        return Err(errors::bad_subcommand("function", args.all()[1]));
    }
    if !is_flush_mode(args) {
        return Err(Error::fixed("ERR FUNCTION FLUSH only supports SYNC|ASYNC option"));
    }
    call.engine.load_libraries(&[""; 0], OnConflict::Flush)?;
    call.count_changes(1);
    Ok(Reply::ok())
}

pub fn list(call: &mut Call, mut args: Args) -> Outcome {
    let (mut with_code, mut pattern) = (false, None);
    while !args.is_empty() {
        if !with_code && args.keyword("withcode") {
            with_code = true;
        } else if pattern.is_none() && args.keyword("libraryname") {
            let given = args.optional().ok_or(Error::fixed("ERR library name argument was not given"))?;
            pattern = Some(given.to_ascii_lowercase());
        } else {
            return Err(Error::quoting("ERR Unknown argument ", args.bytes()?, ""));
        }
    }
    let is_wanted = |library: &&Library| {
        pattern.as_ref().is_none_or(|pattern| glob::matches(pattern, &library.name.to_ascii_lowercase()))
    };
    let libraries = call.engine.state.scripts.libraries().filter(is_wanted);
    Ok(Reply::Array(libraries.map(|library| describe_library(library, with_code)).collect()))
}

fn describe_library(library: &Library, with_code: bool) -> Reply {
    let fields = [
        ("library_name", Reply::Bulk(library.name.clone())),
        ("engine", Reply::bulk(ENGINE)),
        ("functions", Reply::Array(library.functions.iter().map(describe_function).collect())),
    ];
    Reply::fields(
        fields.into_iter().chain(with_code.then(|| ("library_code", Reply::Bulk(library.source.clone())))),
    )
}

fn describe_function(function: &Function) -> Reply {
    Reply::fields([
        ("name", Reply::Bulk(function.name.clone())),
        ("description", Reply::bulk_or_nil(function.description.clone())),
        ("flags", Reply::Set(function.flags.names().map(Reply::status).collect())),
    ])
}

pub fn stats(call: &mut Call, _: Args) -> Outcome {
    Ok(call.engine.state.scripts.census().report(None))
}

pub fn dump(call: &mut Call, _: Args) -> Outcome {
    let state = &call.engine.state;
    Ok(Reply::bulk(payload::seal(RDB_VERSION, state.config.rdb_compression, |out| {
        state.scripts.libraries().for_each(|library| Record::Library(library.source[..].into()).write(out));
    })))
}

pub fn restore(call: &mut Call, mut args: Args) -> Outcome {
    if args.len() > 2 {
        return Err(errors::bad_subcommand("function", args.all()[1]));
    }
    let payload = args.bytes()?;
    let policies =
        [("append", OnConflict::Refuse), ("replace", OnConflict::Replace), ("flush", OnConflict::Flush)];
    let on_conflict = args.choice(&policies).unwrap_or(OnConflict::Refuse);
    if !args.is_empty() {
        return Err(Error::fixed(
            "ERR Wrong restore policy given, value should be either FLUSH, APPEND or REPLACE.",
        ));
    }
    let body = payload::open(payload).ok_or(errors::BAD_PAYLOAD)?;
    let (mut reader, mut sources) = (Reader::new(body), Vec::new());
    while let Ok(kind) = reader.byte() {
        sources.push(match kind {
            opcode::FUNCTION => {
                reader.string().map_err(|_| Error::fixed("ERR Failed loading library payload"))?
            }
            opcode::FUNCTION_PRE_GA => return Err(Error::fixed("ERR Pre-GA function format not supported")),
            _ => return Err(Error::fixed("ERR given type is not a function")),
        });
    }
    call.engine.load_libraries(&sources, on_conflict)?;
    call.count_changes(1);
    Ok(Reply::ok())
}
