//! Many keys vanish together, and the database gets all the traffic that the cache was taking.

use std::cell::Cell;

use super::{POOL, QUERY, Site, TIMEOUT};
use crate::sim::scenario::{
    Cast, Halt, MILLI, Micros, SECOND, Scenario, Setting, Verdict, Version, World, phrase,
};

const RATE: Setting = Setting::count("rate", 150, [1, 10_000]).about("requests a second", "每秒请求数");
const KEYS: Setting = Setting::count("keys", 400, [1, 100_000])
    .about("keys that were cached together", "同一时刻写入缓存的键数");
const CAUSE: Setting = Setting::choice("cause", &["expiry", "eviction"])
    .about("their TTLs end, or a huge value pushes them out", "TTL 到期，或被一个大值挤出内存");
const SPREAD: Setting = Setting::time("spread", 15 * SECOND, [0, 3600 * SECOND])
    .about("the most that jitter adds to a TTL", "随机抖动最多给 TTL 加多少");
const PERMITS: Setting = Setting::count("permits", 5, [1, 10_000])
    .about("queries that the semaphore lets run at once", "信号量允许的并发查询数");

const SPAN: Micros = 20 * SECOND;
const ONSET: Micros = 3 * SECOND;
const TTL: Micros = 6000 * SECOND;

pub const SCENARIO: Scenario = Scenario {
    name: "avalanche",
    summary: phrase("Many keys expire, or are evicted, together", "缓存雪崩：大量键同时过期或被淘汰"),
    story: phrase(
        "Keys were cached together with a TTL of 100 minutes, which ends at 3 s. \
         It fails if a request times out at the database.",
        "一批键同时写入缓存，TTL 都是 100 分钟，在第 3 秒到期。有请求在数据库前超时即为失败。",
    ),
    versions: &[
        Version {
            name: "plain",
            about: phrase("one TTL for all", "所有键用同一个 TTL"),
            play: |world| play(world, Guard::None),
        },
        Version {
            name: "jitter",
            about: phrase("a random extra on each TTL", "给每个 TTL 加一个随机值"),
            play: |world| play(world, Guard::Jitter),
        },
        Version {
            name: "semaphore",
            about: phrase("no permit, no query: a fallback page", "拿不到许可就不查库，直接降级"),
            play: |world| play(world, Guard::Semaphore),
        },
    ],
    settings: &[RATE, KEYS, CAUSE, SPREAD, PERMITS, POOL, QUERY, TIMEOUT],
    legend: &[],
    log_rows: 0,
};

#[derive(Clone, Copy, PartialEq)]
enum Guard {
    None,
    Jitter,
    Semaphore,
}

fn play(world: &World, guard: Guard) -> Result<Verdict, Halt> {
    let (site, keys, is_evicted) = (&Site::new(world, SPAN), world.get(&KEYS), world.get(&CAUSE) == 1);
    let arrivals = site.arrivals(world.get(&RATE) * SPAN / SECOND, 0, SPAN);
    let visits: Vec<_> = arrivals.map(|at| (at, world.random(keys))).collect();
    let store = &|item: u64, ttl: Micros| {
        let jitter = if guard == Guard::Jitter { world.random(world.get(&SPREAD)) } else { 0 };
        format!("SET item:{item} page PX {}", (ttl + jitter) / MILLI)
    };
    for item in 0..keys {
        world.backstage(&store(item, if is_evicted { TTL } else { ONSET }));
    }
    if guard == Guard::Semaphore {
        world.backstage(&format!("RPUSH permits{}", " p".repeat(world.get(&PERMITS) as usize)));
    }
    let degraded = &Cell::new(0);
    let mut cast = Cast::new(world);
    if is_evicted {
        let room = 2 * world.used_memory() + 4096;
        world.backstage(&format!("CONFIG SET maxmemory-policy volatile-lru maxmemory {room}"));
        let flood = [format!("SETRANGE report {room} x"), "DEL report".into()];
        cast.enter(ONSET, async move { drop(site.client().send(&flood).await) });
    }
    for (at, item) in visits {
        let handling = async move {
            let client = site.client();
            if site.look_up(&format!("item:{item}")).await {
                return;
            }
            if guard == Guard::Semaphore && !client.succeeds("LPOP permits").await {
                return degraded.set(degraded.get() + 1);
            }
            if site.query().await {
                client.call(store(item, TTL)).await;
            }
            if guard == Guard::Semaphore {
                client.call("RPUSH permits p").await;
            }
        };
        cast.enter(at, site.request(handling));
    }
    cast.play()?;
    Ok(site.verdict((guard == Guard::Semaphore).then(|| world.lang.sim_degraded(degraded.get()))))
}
