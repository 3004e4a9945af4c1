//! A lock that is one key, and three ways in which it fails.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use super::Activity::{self, Harm, Stopped, Waiting, Working};
use super::client::integer;
use super::{
    Cast, Client, Halt, MILLI, Micros, SECOND, Scenario, Setting, Tone, Verdict, Version, World, phrase,
    spoken,
};
use crate::text::Phrase;

pub(super) const TTL: Setting = Setting::time("ttl", 10 * SECOND, [100 * MILLI, 600 * SECOND])
    .about("the lock's time to live", "锁的过期时间");
pub(super) const RETRY: Setting = Setting::time("retry", SECOND, [10 * MILLI, 60 * SECOND])
    .about("the pause between tries for the lock", "两次抢锁之间的间隔");
const PATIENCE: Setting = Setting::time("patience", 30 * SECOND, [SECOND, 3600 * SECOND])
    .about("how long B keeps trying", "B 坚持重试多久");
const CLIENTS: Setting =
    Setting::count("clients", 3, [2, 1000]).about("clients that want the lock", "抢锁的客户端数");
const WORK: Setting = Setting::time("work", 15 * SECOND, [MILLI, 600 * SECOND])
    .about("how long A's work takes", "A 的业务耗时");
const OTHERS: Setting = Setting::time("others", 8 * SECOND, [MILLI, 600 * SECOND])
    .about("how long each other client's takes", "其他客户端的业务耗时");
const FREEZE: Setting = Setting::time("freeze", 0, [0, 600 * SECOND])
    .about("how long A's whole process stands still before it works", "A 拿到锁后整个进程卡住多久");
const CRASH_AFTER: Setting = Setting::time("crash", 0, [0, 600 * SECOND])
    .about("how far into its work A crashes; 0 for never", "A 干了多久后崩溃；0 表示不崩溃");

pub(super) const HOLDS: (Activity, Phrase) = (Working, phrase("holds", "持锁"));
pub(super) const WAITS: (Activity, Phrase) = (Waiting, phrase("waits", "等待"));
const TOKEN: Version = Version {
    name: "token",
    about: phrase("delete it only if it holds your token", "值是自己的令牌才删除"),
    play: |world| contend(world, Manner::Token, Concern::Theft),
};

pub const CRASH: Scenario = Scenario {
    name: "lock-crash",
    summary: phrase(
        "A crash between SETNX and EXPIRE locks for ever",
        "SETNX 和 EXPIRE 之间崩溃，锁永不释放",
    ),
    story: phrase(
        "A takes the lock, and crashes after that one command. B keeps trying. It fails if B never gets the lock.",
        "A 加锁，发完这一条命令就崩溃了。B 不断重试。B 始终拿不到锁即为失败。",
    ),
    versions: &[
        Version {
            name: "setnx",
            about: phrase("SETNX, and then EXPIRE", "先 SETNX，再 EXPIRE"),
            play: |world| crash(world, false),
        },
        Version {
            name: "atomic",
            about: phrase("one SET with NX and PX", "一条带 NX 和 PX 的 SET"),
            play: |world| crash(world, true),
        },
    ],
    settings: &[PATIENCE, TTL, RETRY],
    legend: &[HOLDS, WAITS, (Stopped, phrase("crash", "崩溃"))],
    log_rows: 3,
};

pub const STOLEN: Scenario = Scenario {
    name: "lock-stolen",
    summary: phrase("A lock expires, and its old owner deletes the next", "锁过期后，原持有者删掉了别人的锁"),
    story: phrase(
        "A works for longer than its lock lives, and the next client takes the lock. Then A unlocks. \
         It fails if anyone deletes another's lock.",
        "A 的业务比锁的寿命还长，锁被下一个客户端拿走，随后 A 去解锁。只要有人删了别人的锁即为失败。",
    ),
    versions: &[
        Version {
            name: "del",
            about: phrase("unlock with a plain DEL", "直接用 DEL 解锁"),
            play: |world| contend(world, Manner::Del, Concern::Theft),
        },
        TOKEN,
    ],
    settings: &[CLIENTS, TTL, WORK, OTHERS, RETRY, FREEZE, CRASH_AFTER],
    legend: &[HOLDS, WAITS, (Harm, phrase("two inside", "同时持锁"))],
    log_rows: 0,
};

pub const WATCHDOG: Scenario = Scenario {
    name: "lock-watchdog",
    summary: phrase("The work outlasts the lock, and two are inside", "业务没做完锁就过期，两人同时持锁"),
    story: phrase(
        "A works for longer than its lock lives. It fails if two clients are ever at work together.",
        "A 的业务比锁的寿命还长。只要两个客户端同时在执行业务即为失败。",
    ),
    versions: &[
        Version { play: |world| contend(world, Manner::Token, Concern::Overlap), ..TOKEN },
        Version {
            name: "watchdog",
            about: phrase("renew it every third of its TTL", "每过 TTL 的三分之一就续期"),
            play: |world| contend(world, Manner::Watchdog, Concern::Overlap),
        },
    ],
    ..STOLEN
};

/// The command that takes the lock, with the client's name for its token.
pub(super) fn taking(world: &World, client: Client) -> String {
    format!("SET lock {} NX PX {}", client.name(), world.get(&TTL) / MILLI)
}

/// Sends the command until it succeeds.
pub(super) async fn insist(world: &World<'_>, client: Client<'_>, command: &str) {
    let began = world.now();
    while !client.succeeds(command).await {
        world.sleep(world.get(&RETRY)).await;
    }
    client.has_been(Waiting, began);
}

fn crash(world: &World, is_atomic: bool) -> Result<Verdict, Halt> {
    let (lang, [a, b]) = (world.lang, [0, 1].map(|number| Client::lettered(world, number)));
    let take = |client: Client| {
        if is_atomic { taking(world, client) } else { format!("SETNX lock {}", client.name()) }
    };
    let waited = Cell::new(None);
    let mut cast = Cast::new(world);
    cast.enter(0, async {
        a.call(take(a)).await;
        a.say(Tone::Plain, if is_atomic { lang.sim_crashes() } else { lang.sim_crashes_before_expire() });
        a.has_been(Stopped, world.now());
    });
    cast.enter(10 * MILLI + world.random(SECOND / 2), async {
        let began = world.now();
        while !b.succeeds(take(b)).await {
            if world.now() - began >= world.get(&PATIENCE) {
                b.has_been(Waiting, began);
                b.call("TTL lock").await;
                return b.stress(Tone::Wrong);
            }
            world.sleep(world.get(&RETRY)).await;
        }
        b.stress(Tone::Right);
        b.has_been(Waiting, began);
        waited.set(Some(world.now() - began));
        b.spend(Working, world.get(&TTL) / 5).await;
    });
    cast.play()?;
    let says = match waited.get() {
        Some(waited) => lang.sim_got_lock_after(spoken(waited)),
        None => lang.sim_never_got_lock(integer(world.backstage("TTL lock"))),
    };
    Ok(Verdict { failed: waited.get().is_none(), says })
}

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Del,
    Token,
    Watchdog,
}

/// What counts as the failure.
#[derive(Clone, Copy, PartialEq)]
enum Concern {
    /// A client deletes a lock that it does not own.
    Theft,
    /// Two clients are at work together.
    Overlap,
}

fn contend(world: &World, manner: Manner, concern: Concern) -> Result<Verdict, Halt> {
    let (lang, inside) = (world.lang, &Cell::new(0));
    let (thefts, owner, shifts) = (&Cell::new(0), &RefCell::new(String::new()), &RefCell::new(Vec::new()));
    // Clients come a little less often than the lock can serve them, so the queue stays short.
    let turn = (world.get(&OTHERS) + world.get(&RETRY)) * 4 / 3;
    let mut cast = Cast::new(world);
    for number in 0..world.get(&CLIENTS) {
        let client = Client::lettered(world, number);
        let arrival =
            if number == 0 { 0 } else { (number - 1) * turn + 100 * MILLI + world.random(SECOND / 2) };
        cast.enter(arrival, async move {
            let name = client.name();
            insist(world, client, &taking(world, client)).await;
            owner.replace(name.clone());
            if inside.replace(inside.get() + 1) > 0 && concern == Concern::Overlap {
                client.say(Tone::Wrong, lang.sim_joins_another());
            }
            let began = world.now();
            let is_alive = work(world, client, number == 0, manner).await;
            inside.set(inside.get() - 1);
            client.has_been(Working, began);
            shifts.borrow_mut().push((client, began..world.now()));
            if !is_alive {
                return;
            }
            let latest = owner.borrow().clone();
            if manner != Manner::Del {
                if !client.succeeds(format!("DELEX lock IFEQ {name}")).await && latest != name {
                    client.say(Tone::Right, lang.sim_leaves_lock_of(latest));
                }
            } else if client.succeeds("DEL lock").await && latest != name {
                client.say(Tone::Wrong, lang.sim_deleted_lock_of(latest));
                thefts.set(thefts.get() + 1);
            }
        });
    }
    cast.play()?;
    let (failed, says) = match (concern, thefts.get(), paint_overlaps(shifts.take())) {
        (Concern::Theft, 0, 0) => (false, lang.sim_no_theft().into()),
        (Concern::Theft, 0, overlap) => (false, lang.sim_no_theft_but_overlap(spoken(overlap))),
        (Concern::Theft, thefts, _) => (true, lang.sim_thefts(thefts)),
        (Concern::Overlap, _, 0) => (false, lang.sim_no_overlap().into()),
        (Concern::Overlap, _, overlap) => (true, lang.sim_overlap(spoken(overlap))),
    };
    Ok(Verdict { failed, says })
}

/// What a client does under the lock. `false` if it crashes.
async fn work(world: &World<'_>, client: Client<'_>, is_first: bool, manner: Manner) -> bool {
    let (lang, ttl, name) = (world.lang, world.get(&TTL), client.name());
    let mishap = |setting| Some(world.get(setting)).filter(|time| is_first && *time > 0);
    if let Some(freeze) = mishap(&FREEZE) {
        client.say(Tone::Plain, lang.sim_stalls(spoken(freeze)));
        world.sleep(freeze).await;
    }
    let needed = world.get(if is_first { &WORK } else { &OTHERS });
    let crash = mishap(&CRASH_AFTER).filter(|crash| *crash < needed);
    let end = world.now() + crash.unwrap_or(needed);
    while manner == Manner::Watchdog && world.now() + ttl / 3 < end {
        world.sleep(ttl / 3).await;
        if !client.succeeds(format!("SET lock {name} IFEQ {name} PX {}", ttl / MILLI)).await {
            client.say(Tone::Wrong, lang.sim_lost_lock());
            return true;
        }
        client.stress(Tone::Right);
    }
    world.sleep_until(end).await;
    if crash.is_some() {
        client.say(Tone::Plain, lang.sim_crashes());
        client.has_been(Stopped, world.now());
    }
    crash.is_none()
}

/// Marks where clients were at work together, and adds up that time.
fn paint_overlaps(mut shifts: Vec<(Client, Range<Micros>)>) -> Micros {
    shifts.sort_by_key(|(_, shift)| shift.start);
    let (mut total, mut counted_until) = (0, 0);
    // Of the clients that began earlier, the one that ends last.
    let mut longest: Option<(Client, Micros)> = None;
    for (client, shift) in shifts {
        if let Some((other, end)) = longest.filter(|(_, end)| *end > shift.start) {
            let shared = shift.start..end.min(shift.end);
            total += shared.end.saturating_sub(shared.start.max(counted_until));
            counted_until = counted_until.max(shared.end);
            [client, other].iter().for_each(|each| each.paint(Harm, shared.clone()));
        }
        longest = longest.filter(|(_, end)| *end >= shift.end).or(Some((client, shift.end)));
    }
    total
}
