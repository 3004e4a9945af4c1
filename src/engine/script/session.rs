//! One run of a script: the engine that it works on, and what it may do there.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::mem;
use std::rc::Rc;

use mlua::RegistryKey;

use super::native::{Thrown, refusal};
use super::stdlib::JsonSettings;
use super::{Function, ScriptFlags};
use crate::base::{Bytes, LongWork};
use crate::engine::cluster::HashSlot;
use crate::engine::command::{Command, Flags};
use crate::engine::{ClientId, Engine, Error, errors, table};
use crate::limits;
use crate::resp::{Protocol, Reply};

/// Lua instructions between two looks at whether to stop.
pub const STEPS_PER_POLL: u32 = 400;
/// An element of work stands for 50 ns, in which Lua runs about this many instructions.
const STEPS_PER_ELEMENT: usize = 10;

/// Why a script must end. From then on, nothing in it can catch an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Killed,
    LoadTimeout,
}

#[derive(Clone, Copy, Default)]
pub struct Run {
    pub client: ClientId,
    pub flags: ScriptFlags,
    /// Whether memory was over `maxmemory` at the start.
    pub memory_is_full: bool,
    pub has_written: bool,
    /// In a cluster, whether it must keep to one slot, and which once that is known.
    pub keeps_to_slot: bool,
    pub slot: Option<HashSlot>,
    /// How the script sees replies. Its caller may speak the other protocol.
    pub protocol: Protocol,
    /// Off after `redis.set_repl` has left out the append-only file.
    pub is_unlogged: bool,
    /// Present while a library is being loaded.
    pub steps_left: Option<usize>,
    pub stop: Option<Stop>,
    /// The machine is in no state to be used again.
    pub is_spoiled: bool,
}

/// What the functions that Lua calls have in common.
pub struct Session {
    /// Those functions outlive any borrow, so for the length of a run the engine moves in here,
    /// and an empty stand-in takes its place.
    pub engine: RefCell<Engine>,
    pub run: Cell<Run>,
    pub json: Rc<Cell<JsonSettings>>,
    /// The steps that functions written in Rust have taken since the last poll.
    steps: Cell<u32>,
    /// The functions of the library that is being loaded.
    pub registered: RefCell<BTreeMap<Bytes, (Function, RegistryKey)>>,
}

/// Gives the engine back when it is dropped.
pub struct Loan<'a> {
    session: &'a Session,
    home: &'a mut Engine,
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        mem::swap(self.home, &mut self.session.engine.borrow_mut());
    }
}

impl Session {
    pub fn new() -> Self {
        let engine = RefCell::new(Engine::new(0, 0));
        Self {
            engine,
            run: Cell::default(),
            json: Rc::default(),
            steps: Cell::new(0),
            registered: RefCell::default(),
        }
    }

    pub fn begin<'a>(&'a self, engine: &'a mut Engine, run: Run) -> Loan<'a> {
        self.run.set(run);
        self.json.take();
        self.steps.set(0);
        mem::swap(engine, &mut self.engine.borrow_mut());
        Loan { session: self, home: engine }
    }

    pub fn update(&self, change: impl FnOnce(&mut Run)) {
        let mut run = self.run.get();
        change(&mut run);
        self.run.set(run);
    }

    /// Counts steps of work, and fails if the script has to end.
    pub fn poll(&self, steps: usize) -> mlua::Result<()> {
        let meter = &self.engine.borrow().meter;
        meter.elements(steps / STEPS_PER_ELEMENT);
        self.update(|run| match &mut run.steps_left {
            Some(0) => run.stop = Some(Stop::LoadTimeout),
            Some(left) => *left = left.saturating_sub(steps),
            None if run.stop.is_some() => {}
            None => {
                let caller = self.engine.borrow().state.clients[run.client].last_command;
                let is_function = caller.is_some_and(|command| command.name.starts_with("fcall"));
                let answer = meter.ask_host(LongWork::Script { has_written: run.has_written, is_function });
                run.stop = answer.is_err().then_some(Stop::Killed);
            }
        });
        self.check_stop()
    }

    /// Counts a step of work that is done in Rust, which Lua's own count does not see.
    #[inline]
    pub fn step(&self) -> mlua::Result<()> {
        self.steps.set((self.steps.get() + 1) % STEPS_PER_POLL);
        if self.steps.get() == 0 { self.poll(STEPS_PER_POLL as usize) } else { Ok(()) }
    }

    pub fn check_stop(&self) -> mlua::Result<()> {
        match self.run.get().stop {
            None => Ok(()),
            Some(Stop::Killed) => Err(refusal("Script killed by user with SCRIPT KILL...")),
            Some(Stop::LoadTimeout) => Err(refusal("FUNCTION LOAD timeout")),
        }
    }

    /// Runs a command for the script.
    pub fn execute(&self, args: &[&[u8]]) -> Result<Reply, Thrown> {
        let (engine, mut run) = (&mut *self.engine.borrow_mut(), self.run.get());
        let command = table::resolve(args).map_err(|error| {
            let unknown = Error::fixed("ERR Unknown Redis command called from script");
            refuse(engine, None, if error.text().starts_with(b"ERR redlab:") { error } else { unknown })
        })?;
        admit(engine, &mut run, command, args).map_err(|error| refuse(engine, Some(command), error))?;
        run.has_written |= command.flags.contains(Flags::WRITE);
        self.run.set(run);

        engine.state.clients[run.client].protocol = run.protocol;
        engine.is_log_muted = run.is_unlogged;
        let reply = engine.run(run.client, command, args, false).unwrap_or_else(|wait| wait.on_timeout);
        engine.is_log_muted = false;
        match reply {
            Reply::Error(text) => Err(Thrown::Reply { text: text.to_vec(), counted: true }),
            reply => Ok(reply.seen_through(run.protocol)),
        }
    }
}

/// The gate for commands that come from a script.
fn admit(engine: &mut Engine, run: &mut Run, command: &Command, args: &[&[u8]]) -> Result<(), Error> {
    if command.check_arity(args.len()).is_err() {
        return Err(Error::fixed("ERR Wrong number of args calling Redis command from script"));
    }
    if command.flags.contains(Flags::NOSCRIPT) && !is_let_in(engine, command, args) {
        return Err(Error::fixed("ERR This Redis command is not allowed from script"));
    }
    if run.flags.contains(ScriptFlags::NO_WRITES)
        && command.flags.intersects(Flags::WRITE | Flags::MAY_REPLICATE)
    {
        return Err(Error::fixed("ERR Write commands are not allowed from read-only scripts."));
    }
    if command.flags.contains(Flags::WRITE) {
        engine.check_disk(command)?;
    }
    if engine.state.has_role() {
        if command.flags.contains(Flags::WRITE) {
            engine.state.check_writable()?;
        }
        engine.state.route_scripted(run.client, command, args, run.keeps_to_slot.then_some(&mut run.slot))?;
    }
    if !command.flags.contains(Flags::DENYOOM) {
        return Ok(());
    }
    // A script that has begun to write may finish: stopping it would leave half of its work.
    if run.memory_is_full && !run.has_written && !run.flags.contains(ScriptFlags::ALLOW_OOM) {
        return Err(errors::OUT_OF_MEMORY);
    }
    engine.check_lab_limit()
}

/// After `DEBUG SET-DISABLE-DENY-SCRIPTS 1`, Redis lets a script call anything. The lab lets it call
/// what tests need, and nothing that could reload the data or start a script under it.
fn is_let_in(engine: &Engine, command: &Command, args: &[&[u8]]) -> bool {
    engine.state.config.scripts_may_debug
        && command.name == "debug"
        && [&b"protocol"[..], b"sleep"].iter().any(|name| args[1].eq_ignore_ascii_case(name))
}

fn refuse(engine: &mut Engine, command: Option<&Command>, error: Error) -> Thrown {
    let stats = &mut engine.state.stats;
    if let Some(command) = command {
        stats.of_command(command.id).rejected += 1;
    }
    stats.count_error(error.text());
    Thrown::Reply { text: error.text().to_vec(), counted: true }
}

pub fn memory_exhausted() -> Error {
    Error::new(format!("ERR redlab: Lua may use at most {} MiB of memory", limits::LUA_BYTES >> 20))
}
