//! Answering the other connections while a script holds the engine.
//!
//! Past `busy-reply-threshold`, Redis lets other clients in, only to tell them BUSY or to take
//! SCRIPT KILL. The script has borrowed the whole engine, so an empty stand-in answers for it. It
//! knows how each connection stands, and its gate refuses nearly everything. The few commands that
//! leave a trace, such as HELLO or MULTI, are repeated on the real engine afterwards.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::COMMANDS_PER_TURN;
use super::connection::{Connection, Phase, Standing};
use super::sockets::Sockets;
use crate::base::{Bytes, LongWork};
use crate::engine::command::Flags;
use crate::engine::script::Census;
use crate::engine::{Answer, Client, ClientId, Engine, Error, Modes, State, Transaction, table};
use crate::limits;
use crate::resp::{Allowance, Reply};

const BUSY_WITH_SCRIPT: Error =
    Error::fixed("BUSY Redis is busy running a script. You can only call SCRIPT KILL or SHUTDOWN NOSAVE.");
const BUSY_WITH_FUNCTION: Error =
    Error::fixed("BUSY Redis is busy running a script. You can only call FUNCTION KILL or SHUTDOWN NOSAVE.");
const UNKILLABLE: Error = Error::fixed(
    "UNKILLABLE Sorry the script already executed write commands against the dataset. You can either wait the script termination or kill the server in a hard way using the SHUTDOWN NOSAVE command.",
);

const BETWEEN_ROUNDS: Duration = Duration::from_millis(1);

/// Keeps an eye on each command that may turn out to be a long script.
pub struct Sentry {
    sockets: Rc<RefCell<Sockets>>,
    /// Set by a signal, or by SHUTDOWN NOSAVE. The lab has none, since it outlives its server.
    stop: Option<Arc<AtomicBool>>,
    is_escorting: bool,
    // What is needed of the engine, noted before the command starts.
    patience: Duration,
    password: Bytes,
    last_id: ClientId,
    census: Census,
    /// The command, if it is an FCALL.
    function_call: Vec<Bytes>,
    /// When to look at the sockets next. It is set once the script is first seen to take long.
    next_round: Option<Instant>,
    stand_in: Option<Box<StandIn>>,
}

struct StandIn {
    engine: Engine,
    refusal: Error,
    census: Census,
    function_call: Vec<Bytes>,
    /// When the script started.
    began: Instant,
    missed: Vec<Missed>,
    /// The size of the commands among `missed`.
    missed_bytes: usize,
    killed: bool,
    was_shut_down: bool,
}

/// What the real engine has to catch up on.
enum Missed {
    Connect(String),
    Command(ClientId, Vec<Bytes>),
    Disconnect(ClientId),
}

impl Missed {
    fn command(id: ClientId, args: &[&[u8]]) -> Self {
        Self::Command(id, args.iter().copied().map(Bytes::new).collect())
    }
}

impl Sentry {
    pub fn new(sockets: Rc<RefCell<Sockets>>) -> Self {
        Self {
            sockets,
            stop: None,
            is_escorting: false,
            patience: Duration::ZERO,
            password: Bytes::default(),
            last_id: ClientId::default(),
            census: Census::default(),
            function_call: Vec::new(),
            next_round: None,
            stand_in: None,
        }
    }

    pub fn stop_with(&mut self, stop: Arc<AtomicBool>) {
        self.stop = Some(stop);
    }

    /// Whether a command of this name could start a script: EVAL, FCALL, EXEC, or one that ends a
    /// pause. For the sake of speed it says so of some others too.
    #[inline]
    pub fn minds(engine: &Engine, name: &[u8]) -> bool {
        matches!(name, [b'e' | b'E' | b'f' | b'F', ..]) || !engine.state().pause.held.is_empty()
    }

    /// Does work that could start a script, and tells whether other connections were served meanwhile.
    pub fn escort<R>(
        sentry: &RefCell<Self>,
        engine: &mut Engine,
        command: &[&[u8]],
        work: impl FnOnce(&mut Engine) -> R,
    ) -> (R, bool) {
        sentry.borrow_mut().prepare(engine.state(), command);
        let result = work(engine);
        sentry.borrow_mut().is_escorting = false;
        let stand_in = sentry.borrow_mut().stand_in.take();
        (result, stand_in.map(|stand_in| stand_in.hand_back(engine)).is_some())
    }

    fn prepare(&mut self, state: &State, command: &[&[u8]]) {
        self.is_escorting = true;
        self.census = state.scripts.census();
        self.function_call.clear();
        if let [[b'f' | b'F', b'c' | b'C', ..], ..] = command {
            self.function_call.extend(command.iter().copied().map(Bytes::new));
        }
        self.patience = Duration::from_millis(state.config.busy_millis as u64);
        self.password = state.config.password.clone();
        self.last_id = state.clients.last_id();
        self.next_round = None;
    }

    pub fn should_stop(&mut self, work: LongWork) -> bool {
        if let LongWork::Script { has_written, is_function } = work
            && self.is_escorting
            && let Some(due) = self.next_round.or_else(|| Instant::now().checked_add(self.patience))
        {
            let is_due = Instant::now() >= due;
            self.next_round = Some(if is_due { Instant::now() + BETWEEN_ROUNDS } else { due });
            if is_due {
                self.serve_others(has_written, is_function);
            }
        }
        self.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed))
            || self.stand_in.as_ref().is_some_and(|stand_in| stand_in.killed)
    }

    fn serve_others(&mut self, has_written: bool, is_function: bool) {
        let refusal = if is_function { BUSY_WITH_FUNCTION } else { BUSY_WITH_SCRIPT };
        let stand_in = self.stand_in.take().unwrap_or_else(|| StandIn::new(refusal, self));
        let stand_in = self.stand_in.insert(stand_in);
        let mut sockets = self.sockets.borrow_mut();
        _ = sockets.wait(Some(Duration::ZERO));
        sockets.accept(|peer| {
            stand_in.missed.push(Missed::Connect(peer.to_string()));
            let client = stand_in.engine.connect(&peer.to_string());
            Ok((client, Standing::of(&stand_in.engine, &stand_in.engine.state().clients[client])))
        });
        for index in sockets.active.clone() {
            let Some(mut connection) = sockets.lend(index) else { continue };
            stand_in.take_turn(&mut connection, has_written, self.stop.as_deref());
            sockets.give_back(index, connection);
        }
        sockets.flush(|connection, _| {
            if connection.phase == Phase::Closed {
                stand_in.engine.disconnect(connection.client);
                stand_in.missed.push(Missed::Disconnect(connection.client));
            }
        });
    }
}

impl StandIn {
    fn new(refusal: Error, sentry: &mut Sentry) -> Box<Self> {
        let (mut state, last_id) = (State::new(0, 0), sentry.last_id);
        state.config.password = sentry.password.clone();
        let mut engine = Engine::from(state);
        engine.set_busy(Some(refusal.clone()));
        // New connections then get the ids that the real engine is going to give them.
        engine.adopt(Client { id: last_id, ..Client::default() });
        engine.disconnect(last_id);
        Box::new(Self {
            engine,
            refusal,
            census: sentry.census,
            function_call: std::mem::take(&mut sentry.function_call),
            began: Instant::now() - sentry.patience,
            missed: Vec::new(),
            missed_bytes: 0,
            killed: false,
            was_shut_down: false,
        })
    }

    fn take_turn(&mut self, connection: &mut Connection, has_written: bool, stop: Option<&AtomicBool>) {
        let (id, Standing { protocol, is_stranger, in_transaction }) =
            (connection.client, connection.standing);
        if self.engine.state().clients.get(id).is_none() {
            let modes = if is_stranger { Modes::STRANGER } else { Modes::empty() };
            let transaction = in_transaction.then(Transaction::default);
            self.engine.adopt(Client { id, protocol, modes, transaction, ..Client::default() });
        }
        connection.receive();
        // What follows a kill is for the real engine to answer.
        for _ in 0..COMMANDS_PER_TURN {
            let standing = connection.standing;
            let allowance =
                Allowance { bulk_bytes: limits::VALUE_BYTES, authenticated: !standing.is_stranger };
            if self.killed || self.missed_bytes > limits::WAITING_REQUEST_BYTES && standing.in_transaction {
                break;
            }
            let answer = |args: &[&[u8]]| self.answer(id, standing, args, has_written, stop);
            let Some(reply) = connection.next_request(allowance, answer) else { break };
            connection.answer(&reply, &self.engine);
        }
    }

    fn answer(
        &mut self,
        id: ClientId,
        standing: Standing,
        args: &[&[u8]],
        has_written: bool,
        stop: Option<&AtomicBool>,
    ) -> Reply {
        let command = table::resolve(args).ok().filter(|command| command.check_arity(args.len()).is_ok());
        let is_direct = !standing.is_stranger && !standing.in_transaction;
        let kills_function = match command.filter(|_| is_direct).map(|command| command.name) {
            Some("script|kill") => false,
            Some("function|kill") => true,
            Some("shutdown") if args[1..].iter().any(|arg| arg.eq_ignore_ascii_case(b"nosave")) => {
                match stop {
                    Some(stop) => stop.store(true, Ordering::Relaxed),
                    None => self.missed.push(Missed::command(id, args)),
                }
                (self.killed, self.was_shut_down) = (true, stop.is_some());
                return Reply::NONE;
            }
            Some("function|stats") if self.refusal == BUSY_WITH_FUNCTION => {
                return self
                    .census
                    .report(Some((&self.function_call, self.began.elapsed().as_millis() as usize)));
            }
            Some("shutdown" | "function|stats") => return self.refusal.clone().into(),
            _ => {
                if standing.in_transaction
                    || command.is_some_and(|command| command.flags.contains(Flags::ALLOW_BUSY))
                {
                    self.missed_bytes +=
                        args.iter().map(|arg| arg.len() + size_of::<Missed>()).sum::<usize>();
                    if self.missed_bytes > limits::WAITING_REQUEST_BYTES {
                        return self.refusal.clone().into();
                    }
                    self.missed.push(Missed::command(id, args));
                }
                let Answer::Reply(reply) = self.engine.execute(id, args) else { return Reply::NONE };
                return reply;
            }
        };
        if has_written {
            UNKILLABLE.into()
        } else if kills_function != (self.refusal == BUSY_WITH_FUNCTION) {
            self.refusal.clone().into()
        } else {
            self.killed = true;
            Reply::ok()
        }
    }

    fn hand_back(self, engine: &mut Engine) {
        // Half of a script must reach no file.
        if self.was_shut_down {
            engine.detach();
        }
        engine.set_busy(Some(self.refusal));
        for missed in self.missed {
            match missed {
                Missed::Connect(address) => _ = engine.connect(&address),
                Missed::Command(id, args) if engine.state().clients.get(id).is_some() => {
                    engine.execute(id, &args.iter().map(|arg| &**arg).collect::<Vec<_>>());
                }
                Missed::Command(id, _) | Missed::Disconnect(id) => engine.disconnect(id),
            }
        }
        engine.set_busy(None);
    }
}
