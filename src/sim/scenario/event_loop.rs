//! One thread serves every socket, so whatever holds the thread holds them all.

use std::cell::Cell;

use super::Activity::{Harm, Served, Waiting, Working};
use super::client::brief;
use super::{
    Cast, Client, Halt, MILLI, Micros, SECOND, Scenario, Setting, Tone, Verdict, Version, World, phrase,
    spoken,
};
use crate::resp::Reply;

const CLIENTS: Setting = Setting::count("sockets", 20, [1, 500])
    .about("other clients, each sending GETs", "不断发 GET 的其他客户端数");
const SLOW: Setting = Setting::time("slow", 5 * MILLI, [0, SECOND])
    .about("the time between the halves of the slow request", "慢请求前后两半相隔多久");
const KEYS: Setting =
    Setting::count("keys", 20_000, [1, 1_000_000]).about("keys in the database", "库里的键数");
const COUNT: Setting = Setting::count("count", 1000, [10, 1_000_000]).about("SCAN's COUNT", "SCAN 的 COUNT");

/// As in one data centre.
const ROUND_TRIP: Micros = 200;
/// When the trouble starts, and how long the run goes on after it.
const CALM: Micros = 2 * MILLI;
/// The most that a client rests between requests.
const REST: Micros = MILLI;
/// The clients that get a lane.
const SHOWN: u64 = 2;

pub const SOCKETS: Scenario = Scenario {
    name: "event-loop",
    summary: phrase(
        "One thread serves many sockets, if it waits on none",
        "一个线程服务许多连接，前提是不等任何一个",
    ),
    story: phrase(
        "Clients send GETs to one thread. The request of S arrives in two halves, over a bad network. \
         It fails if another request queues for longer than a round trip.",
        "许多客户端向同一个线程发 GET。S 的网络很差，请求分成两半才到。其他请求排队超过一次往返的时间即为失败。",
    ),
    versions: &[
        Version {
            name: "blocking",
            about: phrase("read one socket until its request is whole", "守着一个连接，直到读完整个请求"),
            play: |world| among_others(world, |client| trickle(world, client, true)),
        },
        Version {
            name: "epoll",
            about: phrase("read only what is ready, as Redis does", "只读已就绪的数据，Redis 就是这样"),
            play: |world| among_others(world, |client| trickle(world, client, false)),
        },
    ],
    settings: &[CLIENTS, SLOW],
    legend: &[
        (Served, phrase("served", "已处理")),
        (Waiting, phrase("half sent", "发了一半")),
        (Harm, phrase("queued", "排队")),
    ],
    log_rows: 0,
};

pub const SLOW_COMMAND: Scenario = Scenario {
    name: "slow-command",
    summary: phrase("One slow command stalls every client", "一条慢命令卡住所有客户端"),
    story: phrase(
        "Clients send GETs while S looks through all the keys. \
         It fails if another request queues for longer than a round trip.",
        "许多客户端在发 GET，S 却要遍历所有的键。其他请求排队超过一次往返的时间即为失败。",
    ),
    versions: &[
        Version {
            name: "keys",
            about: phrase("one KEYS", "一条 KEYS"),
            play: |world| among_others(world, |client| search(world, client, false)),
        },
        Version {
            name: "scan",
            about: phrase("many short SCANs", "许多条短小的 SCAN"),
            play: |world| among_others(world, |client| search(world, client, true)),
        },
    ],
    settings: &[KEYS, CLIENTS, COUNT],
    legend: &[
        (Served, phrase("served", "已处理")),
        (Working, phrase("runs", "执行")),
        (Harm, phrase("queued", "排队")),
    ],
    log_rows: 0,
};

/// Plays the part of S, and measures what it does to everyone else.
fn among_others<'a, F: Future<Output = ()>>(
    world: &'a World,
    trouble: impl FnOnce(Client<'a>) -> F,
) -> Result<Verdict, Halt> {
    world.round_trip.set(ROUND_TRIP);
    world.backstage("SET greeting hello");
    let culprit = Client::named(world, "S");
    let (end, longest, held_up) = (&Cell::new(Micros::MAX), &Cell::new(0), &Cell::new(0));
    let mut cast = Cast::new(world);
    cast.enter(CALM, async {
        trouble(culprit).await;
        end.set(world.now() + CALM);
    });
    for number in 0..world.get(&CLIENTS) {
        let client = if number < SHOWN { Client::lettered(world, number) } else { Client::unnamed(world) };
        cast.enter(world.random(REST), async move {
            while world.now() < end.get() {
                // Their GETs would crowd the log, so only their lanes show them.
                let trip = Client::unnamed(world).send(&["GET greeting"]).await;
                let queued = trip.began - trip.arrived;
                client.paint(Served, trip.began..trip.began);
                longest.set(longest.get().max(queued));
                if queued > ROUND_TRIP {
                    client.paint(Harm, trip.arrived..trip.began);
                    client.say(Tone::Plain, world.lang.sim_get_queued(spoken(queued)));
                    held_up.set(held_up.get() + 1);
                }
                world.sleep(world.random(REST)).await;
            }
        });
    }
    cast.play()?;
    let says = match held_up.get() {
        0 => world.lang.sim_none_held_up(spoken(longest.get())),
        held_up => world.lang.sim_held_up(held_up, spoken(longest.get())),
    };
    Ok(Verdict { failed: held_up.get() > 0, says })
}

async fn trickle(world: &World<'_>, client: Client<'_>, blocks: bool) {
    let (lang, slow) = (world.lang, world.get(&SLOW));
    if blocks {
        world.occupy(slow);
        client.say(Tone::Wrong, lang.sim_thread_waits());
    } else {
        client.say(Tone::Right, lang.sim_thread_moves_on());
    }
    client.spend(Waiting, slow).await;
    let trip = client.send(&["GET greeting"]).await;
    client.paint(Served, trip.began..trip.began);
}

async fn search(world: &World<'_>, client: Client<'_>, scans: bool) {
    world.backstage(&format!("DEBUG POPULATE {} user", world.get(&KEYS)));
    let (mut cursor, count) = ("0".to_owned(), world.get(&COUNT));
    loop {
        let command = if scans { format!("SCAN {cursor} COUNT {count}") } else { "KEYS *".into() };
        let trip = client.send(&[command]).await;
        client.paint(Working, trip.began..trip.ended);
        client.paint(Working, trip.began..trip.began);
        if trip.ended - trip.began > ROUND_TRIP {
            client.stress(Tone::Wrong);
        } else if cursor == "0" {
            client.stress(Tone::Right);
        }
        cursor = match &trip.replies[0] {
            Reply::Array(page) if scans => brief(&page[0]),
            _ => break,
        };
        if cursor == "0" {
            break;
        }
    }
}
