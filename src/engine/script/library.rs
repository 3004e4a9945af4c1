//! Function libraries. Loading one runs its source, which registers its functions.

use std::collections::BTreeSet;
use std::sync::Arc;

use mlua::{RegistryKey, Table, Value};

use super::native::{Params, refusal};
use super::session::Run;
use super::store::Libraries;
use super::vm::{Invocation, Vm};
use super::{Function, Library, ScriptFlags, header, sandbox};
use crate::base::Bytes;
use crate::engine::{Engine, Error, Outcome};
use crate::limits;

/// What to do about libraries that are there already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnConflict {
    Refuse,
    /// Replace those of the same name.
    Replace,
    /// Remove them all first.
    Flush,
}

/// A library that has been run on this machine. Its local variables live as long as this does.
pub struct Instance {
    library: Arc<Library>,
    callbacks: Vec<RegistryKey>,
}

impl Vm {
    fn instantiate(&self, engine: &mut Engine, name: Bytes, source: &[u8]) -> Result<Instance, Error> {
        let environment = &self.sandbox.function_environment;
        let body = sandbox::compile(&self.lua, header::body(source), "@user_function", environment)
            .map_err(|message| Error::new(format!("ERR Error compiling function: {message}")))?;
        let run = Run { steps_left: Some(limits::LIBRARY_LOAD_STEPS), ..Run::default() };
        let ended = self.enter(engine, run, &self.sandbox.run_library, body);
        let (functions, callbacks): (Vec<_>, _) = self.session.registered.take().into_values().unzip();
        ended?.map_err(|failure| Error::quoting("ERR Error registering functions: ", &failure.text, ""))?;
        if functions.is_empty() {
            return Err(Error::fixed("ERR No functions registered"));
        }
        Ok(Instance { library: Arc::new(Library { name, source: source.into(), functions }), callbacks })
    }
}

/// Fails if `loaded` cannot join `present`. It copies nothing of `present`, which may be large.
fn check_conflicts(present: &Libraries, loaded: &[Instance], on_conflict: OnConflict) -> Result<(), Error> {
    let names: BTreeSet<&Bytes> = loaded.iter().map(|instance| &instance.library.name).collect();
    if on_conflict == OnConflict::Refuse
        && let Some(name) = names.iter().find(|name| present.by_name.contains_key(**name))
    {
        return Err(Error::quoting("ERR Library ", name, " already exists"));
    }
    let mut arrived = Libraries::default();
    for Instance { library, .. } in loaded {
        let is_taken = |new: &&Function| {
            arrived.function(&new.name).is_some()
                || present.function(&new.name).is_some_and(|(owner, _)| !names.contains(&owner.name))
        };
        if let Some(taken) = library.functions.iter().find(is_taken) {
            return Err(Error::quoting("ERR Function ", &taken.name, " already exists"));
        }
        arrived.insert(library.clone());
    }
    Ok(())
}

impl Engine {
    /// FUNCTION LOAD. It answers with the library's name.
    pub(in crate::engine) fn load_library(&mut self, source: &[u8], replace: bool) -> Result<Bytes, Error> {
        let name = header::library_name(source)?;
        if !replace && self.state.scripts.libraries.by_name.contains_key(&name) {
            return Err(Error::quoting("ERR Library '", &name, "' already exists"));
        }
        self.load_libraries(&[source], OnConflict::Replace).map(|()| name)
    }

    /// Loads libraries from their [sources](Library::source): all of them, or none. Nothing is logged.
    pub fn load_libraries(
        &mut self,
        sources: &[impl AsRef<[u8]>],
        on_conflict: OnConflict,
    ) -> Result<(), Error> {
        let mut loaded = Vec::new();
        for source in sources.iter().map(AsRef::as_ref) {
            let name = header::library_name(source)?;
            loaded.push(self.with_vm(|vm, engine| vm.instantiate(engine, name, source))?);
        }
        let libraries = &mut self.state.scripts.libraries;
        if on_conflict == OnConflict::Flush {
            check_conflicts(&Libraries::default(), &loaded, on_conflict)?;
            *libraries = Arc::default();
            self.vm.iter_mut().for_each(|vm| vm.instances.clear());
        } else {
            check_conflicts(libraries, &loaded, on_conflict)?;
        }
        let libraries = Arc::make_mut(libraries);
        loaded.iter().for_each(|instance| _ = libraries.remove(&instance.library.name));
        loaded.iter().for_each(|instance| libraries.insert(instance.library.clone()));
        match &mut self.vm {
            Some(_) if on_conflict == OnConflict::Flush && loaded.is_empty() => self.vm = None,
            Some(vm) => vm.instances.extend(loaded.into_iter().map(|it| (it.library.name.clone(), it))),
            None => {}
        }
        Ok(())
    }

    pub(in crate::engine) fn delete_library(&mut self, name: &[u8]) -> bool {
        if let Some(vm) = &mut self.vm {
            vm.instances.remove(name);
        }
        Arc::make_mut(&mut self.state.scripts.libraries).remove(name)
    }

    /// The function must exist.
    pub(in crate::engine) fn run_function(&mut self, name: &[u8], call: Invocation) -> Outcome {
        let (library, index) =
            self.state.scripts.libraries.function(name).expect("the function exists").clone();
        let function = &library.functions[index];
        let run = self.admit_script(Some(function.flags), call)?;
        self.with_vm(|vm, engine| {
            // Loading sees no data, clock or chance, so it registers the same functions every time.
            if !vm.instances.get(&library.name).is_some_and(|known| Arc::ptr_eq(&known.library, &library)) {
                let callbacks = vm.instantiate(engine, library.name.clone(), &library.source)?.callbacks;
                vm.instances.insert(library.name.clone(), Instance { library: library.clone(), callbacks });
            }
            let callee = (&vm.sandbox.run_function, &vm.instances[&library.name].callbacks[index]);
            vm.invoke(engine, run, callee, (&function.name, "@user_function:2"), call)
        })
    }
}

/// `redis.register_function(name, callback)`, or the same with a table of named arguments.
pub fn register_function(params: &Params) -> mlua::Result<()> {
    if params.session.run.get().steps_left.is_none() {
        return Err(refusal("redis.register_function can only be called on FUNCTION LOAD command"));
    }
    let (function, callback) = match (params.count(), params.get(1)) {
        (1, Value::Table(named)) => read_named(params, named)?,
        (1, _) => {
            return Err(refusal(
                "calling redis.register_function with a single argument is only applicable to Lua table \
                 (representing named arguments).",
            ));
        }
        (2, name) => {
            let name = text(params, name, "first argument to redis.register_function must be a string")?;
            let callback = params.get(2).as_function().cloned();
            let callback = callback
                .ok_or_else(|| refusal("second argument to redis.register_function must be a function"))?;
            (Function { name, description: None, flags: ScriptFlags::empty() }, callback)
        }
        _ => return Err(refusal("wrong number of arguments to redis.register_function")),
    };
    if !header::is_valid_name(&function.name) {
        return Err(refusal(header::BAD_NAME));
    }
    let callback = params.lua.create_registry_value(callback)?;
    let mut registered = params.session.registered.borrow_mut();
    if registered.contains_key(&function.name) {
        return Err(refusal("Function already exists in the library"));
    }
    if registered.len() == limits::LIBRARY_FUNCTIONS {
        return Err(refusal(&format!("redlab: a library may have at most {} functions", registered.len())));
    }
    registered.insert(function.name.clone(), (function, callback));
    Ok(())
}

fn text(params: &Params, value: &Value, complaint: &str) -> mlua::Result<Bytes> {
    let text = params.lua.coerce_string(value.clone())?.ok_or_else(|| refusal(complaint))?;
    Ok(Bytes::new(&text.as_bytes()))
}

fn read_named(params: &Params, named: &Table) -> mlua::Result<(Function, mlua::Function)> {
    let (mut name, mut callback, mut description, mut flags) = (None, None, None, ScriptFlags::empty());
    for pair in named.pairs() {
        let (key, value): (Value, Value) = pair?;
        let key = text(params, &key, "named argument key given to redis.register_function is not a string")?;
        let must_be = |kind| {
            format!("{} argument given to redis.register_function must be a {kind}", key.escape_ascii())
        };
        match (&key.to_ascii_lowercase()[..], value) {
            (b"function_name", value) => name = Some(text(params, &value, &must_be("string"))?),
            (b"description", value) => description = Some(text(params, &value, &must_be("string"))?),
            (b"callback", Value::Function(function)) => callback = Some(function),
            (b"callback", _) => return Err(refusal(&must_be("function"))),
            (b"flags", Value::Table(names)) => {
                for name in names.sequence_values() {
                    let name = text(params, &name?, UNKNOWN_FLAG)?.to_ascii_lowercase();
                    flags |= ScriptFlags::named(&name).ok_or_else(|| refusal(UNKNOWN_FLAG))?;
                }
            }
            (b"flags", _) => {
                return Err(refusal(
                    "flags argument to redis.register_function must be a table representing function flags",
                ));
            }
            _ => return Err(refusal("unknown argument given to redis.register_function")),
        }
    }
    let name = name.ok_or_else(|| refusal("redis.register_function must get a function name argument"))?;
    let callback = callback.ok_or_else(|| refusal("redis.register_function must get a callback argument"))?;
    Ok((Function { name, description, flags }, callback))
}

const UNKNOWN_FLAG: &str = "unknown flag given";
