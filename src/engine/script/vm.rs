//! The Lua machine, and running a script on it.

use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::{Function, HookTriggers, IntoLuaMulti, Lua, LuaOptions, RegistryKey, StdLib, Value, VmState};

use super::convert::{self, COUNTED, ReplyBuilder};
use super::library::Instance;
use super::sandbox::{self, Failure, Sandbox};
use super::session::{Run, STEPS_PER_POLL, Session, memory_exhausted};
use super::store::{BySha, Script};
use super::{Retention, ScriptFlags, Sha, header};
use crate::base::Bytes;
use crate::engine::cluster::slot_of;
use crate::engine::{ClientId, Engine, Error, Outcome, errors};
use crate::limits;
use crate::resp::Reply;

pub const NO_SCRIPT: Error = Error::fixed("NOSCRIPT No matching script. Please use EVAL.");

/// Lua 5.1 does not collect when it runs short, so a script must not inherit much garbage.
const GARBAGE_BYTES: usize = 16 << 20;

/// One call of a script or function.
#[derive(Clone, Copy)]
pub struct Invocation<'a> {
    pub client: ClientId,
    pub keys: &'a [&'a [u8]],
    pub args: &'a [&'a [u8]],
    /// By one of the `_RO` commands.
    pub read_only: bool,
}

pub struct Vm {
    pub(super) sandbox: Sandbox,
    pub(super) session: Rc<Session>,
    compiled: BySha<RegistryKey>,
    pub(super) instances: BTreeMap<Bytes, Instance>,
    /// The memory in use after the last full collection.
    live_bytes: usize,
    pub(super) lua: Lua,
}

/// Outside a script, only the lack of memory makes a call into Lua fail.
impl From<mlua::Error> for Error {
    fn from(_: mlua::Error) -> Self {
        memory_exhausted()
    }
}

impl Vm {
    fn new() -> mlua::Result<Self> {
        let lua = Lua::new_with(StdLib::TABLE | StdLib::STRING | StdLib::MATH, LuaOptions::new())?;
        let session = Rc::new(Session::new());
        let sandbox = Sandbox::new(&lua, &session)?;
        lua.set_memory_limit(limits::LUA_BYTES)?;
        Ok(Self {
            sandbox,
            session,
            compiled: BySha::default(),
            instances: BTreeMap::new(),
            live_bytes: 0,
            lua,
        })
    }

    fn compile_script(&self, source: &[u8]) -> Result<RegistryKey, Error> {
        let script =
            sandbox::compile(&self.lua, header::body(source), "@user_script", &self.sandbox.eval_environment)
                .map_err(|message| {
                    Error::new(format!("ERR Error compiling script (new function): {message}"))
                })?;
        Ok(self.lua.create_registry_value(script)?)
    }

    /// Calls one of the sandbox's entry points, with the engine on loan to it.
    pub(super) fn enter(
        &self,
        engine: &mut Engine,
        run: Run,
        entry: &Function,
        args: impl IntoLuaMulti,
    ) -> Result<Result<Value, Failure>, Error> {
        // Setting the hook restarts its count, so that no run depends on the one before.
        let triggers = HookTriggers::new().every_nth_instruction(STEPS_PER_POLL);
        let session = self.session.clone();
        self.lua.set_global_hook(triggers, move |_, _| {
            session.poll(STEPS_PER_POLL as usize).map(|()| VmState::Continue)
        })?;
        let _loan = self.session.begin(engine, run);
        match entry.call(args) {
            Ok((true, result)) => Ok(Ok(result)),
            Ok((false, Value::UserData(failure))) => Ok(Err(failure.take()?)),
            // Lua calls no error handler when memory has run out, or when handlers keep failing.
            Ok((false, Value::String(text))) if text != "not enough memory" => {
                Err(Error::quoting("ERR ", &text.as_bytes(), ""))
            }
            Ok((false, _)) => Err(memory_exhausted()),
            Err(_) => {
                // The entry point itself was cut short, and may not have tidied up.
                self.session.update(|run| run.is_spoiled = true);
                Err(self
                    .session
                    .check_stop()
                    .err()
                    .map_or_else(memory_exhausted, |stop| Error::new(stop.to_string())))
            }
        }
    }

    /// Runs a script or a function. Its errors give `name`, and `chunk` if they cannot tell the line.
    pub(super) fn invoke(
        &self,
        engine: &mut Engine,
        run: Run,
        (entry, callee): (&Function, &RegistryKey),
        (name, chunk): (&[u8], &str),
        call: Invocation,
    ) -> Outcome {
        let lua = &self.lua;
        let args = convert::unguarded(lua, || {
            let callee: Function = lua.registry_value(callee)?;
            Ok((callee, convert::strings(lua, call.keys)?, convert::strings(lua, call.args)?))
        })?;
        // A script speaks through its caller's connection, but SELECT and `setresp` end with it.
        let client = &engine.state.clients[call.client];
        let before = (client.db, client.protocol);
        engine.in_script = true;
        let ended = self.enter(engine, run, entry, args);
        engine.in_script = false;
        let client = &mut engine.state.clients[call.client];
        (client.db, client.protocol) = before;

        let (reply, counted) = match ended? {
            Ok(result) => {
                let reply = ReplyBuilder::build(lua, &result, self.session.run.get().protocol)?;
                let is_marked =
                    || result.as_table().is_some_and(|table| table.raw_get(COUNTED).unwrap_or(false));
                let counted = matches!(reply, Reply::Error(_)) && is_marked();
                (reply, counted)
            }
            Err(Failure { text, place, counted }) => {
                let place = place.unwrap_or_else(|| chunk.into());
                let suffix = format!(" script: {}, on {place}.", name.escape_ascii());
                (Error::quoting("", &text, &suffix).into(), counted)
            }
        };
        if let (Reply::Error(text), true) = (&reply, counted) {
            engine.state.stats.discount_error(text);
        }
        Ok(reply)
    }

    fn collect_garbage(&mut self) {
        if self.lua.used_memory() > self.live_bytes * 5 / 4 + GARBAGE_BYTES {
            self.lua.expire_registry_values();
            // If even this fails, the next script is told that memory is short.
            self.lua.gc_collect().ok();
            self.live_bytes = self.lua.used_memory();
        }
    }
}

impl Engine {
    pub(super) fn with_vm<T>(
        &mut self,
        work: impl FnOnce(&mut Vm, &mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut vm = self.vm.take().map_or_else(|| Vm::new().map(Box::new), Ok)?;
        let result = work(&mut vm, self);
        if !vm.session.run.get().is_spoiled {
            vm.collect_garbage();
            self.vm = Some(vm);
        }
        result
    }

    /// The memory that Lua holds. It is measured, unlike that of the data.
    pub fn lua_memory(&self) -> usize {
        self.vm.as_ref().map_or(0, |vm| vm.lua.used_memory())
    }

    /// Whether the running command was called by a script.
    pub fn in_script(&self) -> bool {
        self.in_script
    }

    /// Compiles a script and caches it, unless the cache has it.
    pub(in crate::engine) fn cache_script(
        &mut self,
        source: &[u8],
        retention: Retention,
    ) -> Result<Sha, Error> {
        self.meter.bytes(source.len());
        let sha = self.state.scripts.sha_of(source);
        if self.state.scripts.is_cached(&sha) {
            return Ok(sha);
        }
        let script = Script { flags: header::script_flags(source)?, source: source.into() };
        self.with_vm(|vm, engine| {
            vm.compiled.insert(sha, vm.compile_script(source)?);
            if let Some(evicted) = engine.state.scripts.insert(sha, script, retention) {
                vm.compiled.remove(&evicted);
                engine.state.stats.evicted_scripts += 1;
            }
            Ok(sha)
        })
    }

    pub(in crate::engine) fn flush_scripts(&mut self) {
        self.state.scripts.clear_cache();
        if let Some(vm) = &mut self.vm {
            vm.compiled.clear();
            vm.lua.expire_registry_values();
            vm.live_bytes = 0;
            vm.collect_garbage();
        }
    }

    pub(in crate::engine) fn run_script(&mut self, sha: Sha, call: Invocation) -> Outcome {
        self.with_vm(|vm, engine| {
            let script = engine.state.scripts.touch(&sha).ok_or(NO_SCRIPT)?;
            if !vm.compiled.contains_key(&sha) {
                vm.compiled.insert(sha, vm.compile_script(&script.source)?);
            }
            let flags = script.flags;
            let run = engine.admit_script(flags, call)?;
            vm.invoke(
                engine,
                run,
                (&vm.sandbox.run_script, &vm.compiled[&sha]),
                (&sha.0, "@user_script:1"),
                call,
            )
        })
    }

    /// A script that declares flags is checked once, before it starts, and so never stops halfway.
    pub(super) fn admit_script(&self, declared: Option<ScriptFlags>, call: Invocation) -> Result<Run, Error> {
        let memory_is_full = self.state.is_over_maxmemory();
        let mut flags = declared.unwrap_or_default();
        let is_in_cluster = self.state.cluster.is_some();
        if is_in_cluster && flags.contains(ScriptFlags::NO_CLUSTER) {
            return Err(Error::fixed("ERR Can not run script on cluster, 'no-cluster' flag is set."));
        }
        if declared.is_some() && !flags.contains(ScriptFlags::NO_WRITES) {
            self.state.check_writable()?;
            if memory_is_full && !flags.contains(ScriptFlags::ALLOW_OOM) {
                return Err(errors::OUT_OF_MEMORY);
            }
            if call.read_only {
                return Err(Error::fixed("ERR Can not execute a script with write flag using *_ro command."));
            }
        }
        if call.read_only {
            flags |= ScriptFlags::NO_WRITES;
        }
        let keeps_to_slot = declared.is_some() && !flags.contains(ScriptFlags::ALLOW_CROSS_SLOT_KEYS);
        let slot = call.keys.first().filter(|_| is_in_cluster).map(|key| slot_of(key));
        Ok(Run { client: call.client, flags, memory_is_full, keeps_to_slot, slot, ..Run::default() })
    }
}
