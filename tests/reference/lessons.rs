//! Types every built-in lesson into the lab and into real Redis, and compares the replies.
//!
//! Redis runs under libfaketime, on a clock that stands where the lab's does, so TTLs, stream IDs
//! and timeouts must agree exactly. After a line that only the lab can run, or that draws lots, the
//! keys that it changed are copied over with RESTORE.

use std::collections::{BTreeMap, BTreeSet};

use redlab::host::{Backend, Origin};
use redlab::lesson::{Catalogue, Lesson};
use redlab::resp::{Reply as LabReply, Words};
use redlab::shell::{Block, Shell, lab};
use redlab::text::Lang;

use crate::Options;
use crate::support::command::Command;
use crate::support::connection::read_frame;
use crate::support::held_clock::HeldRedis;
use crate::support::reply::{BLOCKED, CLOSED, Reply};
use crate::support::session::{PATIENCE, Session};

/// Their replies depend on the machine, or on when a child process ends.
const OF_THE_PROCESS: &[&str] = &["bgsave", "bgrewriteaof", "lastsave", "shutdown", "debug", "replicaof"];
/// Redis's limit counts the empty server, and it sweeps and saves by a timer of its own.
const UNSHARED_SETTINGS: &[&str] = &["maxmemory", "appendonly", "save", "hz", "dir", "port"];

#[derive(Default)]
struct Tally {
    exact: usize,
    reordered: usize,
    by_kind: usize,
    lab_only: usize,
}

pub fn check(options: &Options) -> Result<(), String> {
    let lessons = Catalogue::built_in().entries.iter().map(|entry| &entry.lesson);
    let chosen = options.chosen(lessons.clone().map(|lesson| lesson.id.clone()).collect())?;
    let (mut tally, mut faults) = (Tally::default(), Vec::new());
    for lesson in lessons.filter(|lesson| chosen.contains(&lesson.id)) {
        let replayed = replay(lesson, &mut tally).or_else(|fault| {
            // Redis has been seen to die under libfaketime, which says nothing of the lesson.
            if fault.contains(&CLOSED.to_string()) { replay(lesson, &mut tally) } else { Err(fault) }
        });
        faults.extend(replayed.err().map(|fault| format!("{}: {fault}", lesson.id)));
    }
    let Tally { exact, reordered, by_kind, lab_only } = tally;
    println!(
        "{} lessons. Of their commands, {exact} got the same reply, {reordered} the same in another order, \
         {by_kind} one of the same kind where chance decides, and {lab_only} need the lab.",
        chosen.len()
    );
    if faults.is_empty() && exact > 0 { Ok(()) } else { Err(format!("\n{}", faults.join("\n"))) }
}

fn replay(lesson: &Lesson, tally: &mut Tally) -> Result<(), String> {
    let origin = Origin { seed: lesson.seed(), clock: Some(lesson.start().instant) };
    let mut lab = Shell::new(Backend::new(origin), Lang::En, false);
    let mut real = Real::copy_of(&lab)?;
    for line in lesson.setup.iter().chain(lesson.steps.iter().flat_map(|step| step.lines())) {
        let words = Words::of(line.as_bytes()).map_err(|_| format!("cannot split {line}"))?;
        let words: Vec<&[u8]> = words.iter().collect();
        let repeats = str::from_utf8(words[0]).ok().and_then(|count| count.parse::<usize>().ok());
        for _ in 0..repeats.unwrap_or(1) {
            let command = Command::new(letter(lab.backend.current_client()), &words[repeats.iter().len()..]);
            let stepped = step(&mut lab, &mut real, &command, tally);
            stepped.map_err(|fault| format!("{line}\n{fault}\n{}", real.redis.server.stderr()))?;
        }
    }
    Ok(())
}

fn step(lab: &mut Shell, real: &mut Real, command: &Command, tally: &mut Tally) -> Result<(), String> {
    let (before, revision) = (lab.fork(), lab.backend.revision());
    let ours = run(lab, &command.line());
    // A lab node's port means something else to a real server. The part `nodes` covers these.
    if lab.backend.ports().len() > 1 {
        tally.lab_only += usize::from(lab::name_of(command.arg(0)).is_none());
        return Ok(());
    }
    match lab::name_of(command.arg(0)) {
        Some(b"time") => return real.skip_to(lab, &before, ours),
        Some(b"fill") => return real.copy_keys(lab, &before),
        Some(b"client") => return Ok(()),
        Some(_) if lab.backend.revision() == revision => return Ok(()),
        Some(_) => return Real::copy_of(lab).map(|copy| *real = copy),
        None if needs_the_lab(command, lab, &before, &ours) => {
            tally.lab_only += 1;
            return real.copy_keys(lab, &before);
        }
        None => {}
    }
    let heard = real.session.perform(command).into_iter().map(|(_, reply)| reply);
    let theirs: Vec<Reply> = heard.filter(|reply| *reply != BLOCKED).collect();
    let tips = real.session.observer.call(&["COMMAND", "INFO", &command.name()]);
    let is_tipped = |tip: &str| tips.leaves().contains(&tip.as_bytes());
    // TTL is tipped as varying because of the clock, which is held here.
    let is_by_chance = is_tipped("nondeterministic_output") && !command.name().contains("ttl");
    let is_by_chance = is_by_chance && !command.name().starts_with('x') || command.name() == "memory|usage";
    if jumbled(&ours) != jumbled(&theirs) && !(is_by_chance && is_alike(command, &ours, &theirs))
        || ours != theirs
            && !is_by_chance
            && !has_no_order(command, is_tipped("nondeterministic_output_order"))
    {
        return Err(format!("  redlab: {}\n  redis:  {}", listed(&ours), listed(&theirs)));
    }
    match () {
        () if ours == theirs => tally.exact += 1,
        () if is_by_chance => tally.by_kind += 1,
        () => tally.reordered += 1,
    }
    if is_by_chance && ours != theirs { real.copy_keys(lab, &before) } else { Ok(()) }
}

/// Besides those that Redis tips so: settings, a transaction's replies, and listeners' turns.
fn has_no_order(command: &Command, is_tipped: bool) -> bool {
    let name = command.name();
    is_tipped || name.starts_with("pubsub") || ["config|get", "exec", "publish"].contains(&&*name)
}

fn is_alike(command: &Command, ours: &[Reply], theirs: &[Reply]) -> bool {
    let number = |reply: &Reply| reply.text().parse::<f64>().unwrap_or(f64::NAN);
    match (ours, theirs) {
        ([ours], [theirs]) if command.name() == "memory|usage" => {
            (number(ours) / number(theirs) - 1.0).abs() <= 0.15
        }
        ([Reply::Scalar(ours, _)], [Reply::Scalar(theirs, _)]) => ours == theirs && *ours != b'-',
        ([Reply::Aggregate(_, ours)], [Reply::Aggregate(_, theirs)]) => {
            ours.len() == theirs.len() || command.name().starts_with("slowlog")
        }
        _ => false,
    }
}

fn needs_the_lab(command: &Command, lab: &Shell, before: &Shell, replies: &[Reply]) -> bool {
    let (name, state) = (command.name(), lab.backend.engine().state());
    let db = &state.dbs[lab.backend.standing().db];
    let is_filter = |key: &Vec<u8>| db.peek(key).is_some_and(|id| is_of_a_module(db.value(id)));
    OF_THE_PROCESS.contains(&&*name)
        || name.starts_with("bf.")
        || name.starts_with("cf.")
        || command.args.iter().any(is_filter)
        || name.starts_with("config") && UNSHARED_SETTINGS.iter().any(|setting| command.has_option(setting))
        || state.stats.evicted != before.backend.engine().state().stats.evicted
        || replies.iter().any(|reply| reply.bytes().starts_with(b"OOM"))
}

fn is_of_a_module(value: redlab::value::ValueRef) -> bool {
    matches!(value.kind(), redlab::value::Type::Bloom | redlab::value::Type::Cuckoo)
}

struct Real {
    redis: HeldRedis,
    session: Session,
}

impl Real {
    /// A fresh server with the lab's clock, settings and keys.
    fn copy_of(lab: &Shell) -> Result<Self, String> {
        let redis = HeldRedis::start(lab.backend.now())?;
        let mut real = Self { session: Session::open(redis.server.port, PATIENCE)?, redis };
        real.session.observer.call(&["DEBUG", "SET-ACTIVE-EXPIRE", "0"]);
        let empty = Shell::new(Backend::new(lab.backend.origin()), Lang::En, false);
        let defaults = settings(&empty);
        for (name, value) in settings(lab).difference(&defaults) {
            if !UNSHARED_SETTINGS.contains(&&**name) {
                real.session.observer.call(&["CONFIG", "SET", name, value]);
            }
        }
        real.copy_keys(lab, &empty).map(|()| real)
    }

    /// Makes the changes to keys that the lab has made since `before`.
    fn copy_keys(&mut self, lab: &Shell, before: &Shell) -> Result<(), String> {
        let (keys, earlier) = (dumps(lab), dumps(before));
        let gone = earlier.keys().filter(|name| !keys.contains_key(name));
        for (db, key) in gone {
            self.tell(*db, &[b"DEL", key])?;
        }
        for ((db, key), held) in keys.iter().filter(|(name, held)| earlier.get(name) != Some(held)) {
            if let Some((deadline, dump)) = held {
                self.tell(*db, &[b"RESTORE", key, deadline.as_bytes(), dump, b"REPLACE", b"ABSTTL"])?;
            }
        }
        Ok(())
    }

    /// Whatever the lab has collected on the way must have expired, and the same waits must end.
    fn skip_to(&mut self, lab: &Shell, before: &Shell, ours: Vec<Reply>) -> Result<(), String> {
        self.redis.set_clock(lab.backend.now())?;
        let (now, then) = (&lab.backend.engine().state().dbs, &before.backend.engine().state().dbs);
        for (number, (now, then)) in now.iter().zip(then).enumerate() {
            let keys = then.objects().iter().map(|(id, _)| then.key(id));
            for key in keys.filter(|key| now.peek(key).is_none()) {
                // A hash is gone only once its expired fields have been looked at.
                self.session.observer.call(&[b"SELECT", number.to_string().as_bytes()]);
                self.session.observer.call(&[b"HGETALL", key]);
                if self.tell(number, &[b"EXISTS", key])?.text() != "0" {
                    return Err(format!("  {} is still there in Redis", key.escape_ascii()));
                }
            }
        }
        let heard = self.session.perform(&Command::new('Z', &[b"PING"])).into_iter().skip(1);
        let theirs: Vec<Reply> = heard.map(|(_, reply)| reply).collect();
        match jumbled(&ours) == jumbled(&theirs) {
            true => Ok(()),
            false => Err(format!("  redlab: {}\n  redis:  {}", listed(&ours), listed(&theirs))),
        }
    }

    fn tell(&mut self, db: usize, args: &[&[u8]]) -> Result<Reply, String> {
        self.session.observer.call(&["SELECT", &db.to_string()]);
        let reply = self.session.observer.call(args);
        if reply.is_error() {
            Err(format!("  copying {}: {reply}", args[1].escape_ascii()))
        } else {
            Ok(reply)
        }
    }
}

/// By database and key: the deadline and the DUMP.
type Dumps = BTreeMap<(usize, Vec<u8>), Option<(String, Vec<u8>)>>;

fn dumps(lab: &Shell) -> Dumps {
    let (mut copy, mut dumps) = (onlooker(lab), Dumps::new());
    for (number, db) in lab.backend.engine().state().dbs.iter().enumerate() {
        copy.backend.execute(&[b"SELECT", number.to_string().as_bytes()]);
        for (id, _) in db.objects().iter().filter(|(id, _)| !is_of_a_module(db.value(*id))) {
            let held = match copy.backend.execute(&[b"DUMP", db.key(id)]) {
                redlab::engine::Answer::Reply(LabReply::Bulk(dump)) => {
                    Some((db.deadline(id).unwrap_or(0).to_string(), dump.to_vec()))
                }
                // It has expired, and in Redis too.
                redlab::engine::Answer::Reply(LabReply::Nil) => None,
                _ => panic!("cannot dump {}", db.key(id).escape_ascii()),
            };
            dumps.insert((number, db.key(id).to_vec()), held);
        }
    }
    dumps
}

fn settings(lab: &Shell) -> BTreeSet<(String, String)> {
    let reply = run(&mut onlooker(lab), "CONFIG GET *").remove(0);
    reply.items().chunks(2).map(|pair| (pair[0].text(), pair[1].text())).collect()
}

/// A copy of the lab with a client that is free to speak.
fn onlooker(lab: &Shell) -> Shell {
    let mut copy = lab.fork();
    copy.backend.switch_client("onlooker");
    copy
}

/// The replies that a line causes, as they would come off the wire.
fn run(lab: &mut Shell, line: &str) -> Vec<Reply> {
    let (mut blocks, mut wire) = (Vec::new(), Vec::new());
    // Whether each line can be carried out is for `lesson check` to prove.
    let _ = lab.run_line(line.as_bytes(), &mut blocks);
    for block in blocks {
        if let Block::Reply(reply, protocol) = block {
            reply.encode(protocol, &mut wire);
        }
    }
    let mut wire = &wire[..];
    std::iter::from_fn(|| read_frame(&mut wire).ok()).collect()
}

fn jumbled(replies: &[Reply]) -> Vec<Reply> {
    let sorted = |reply: &Reply| match reply {
        Reply::Aggregate(kind, items) => Reply::Aggregate(*kind, jumbled(items)),
        _ => reply.clone(),
    };
    let mut replies: Vec<Reply> = replies.iter().map(sorted).collect();
    replies.sort();
    replies
}

fn listed(replies: &[Reply]) -> String {
    replies.iter().map(Reply::to_string).collect::<Vec<_>>().join("\n").replace('\n', " | ")
}

fn letter(client: usize) -> char {
    char::from(b'A' + client as u8)
}
