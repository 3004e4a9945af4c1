//! One hot key expires, and every reader who misses it starts the same slow query.

use super::{POOL, QUERY, Site, TIMEOUT};
use crate::sim::scenario::{
    Cast, Halt, MILLI, Micros, SECOND, Scenario, Setting, Verdict, Version, World, phrase,
};

const READERS: Setting = Setting::count("readers", 1000, [1, 100_000])
    .about("readers, spread over 10 s", "读请求数，分布在 10 秒内");
const LOCK: Setting = Setting::time("lock", 5 * SECOND, [MILLI, 60 * SECOND])
    .about("the mutex's time to live", "互斥锁的过期时间");
const RETRY: Setting = Setting::time("retry", 200 * MILLI, [10 * MILLI, 10 * SECOND])
    .about("how long a reader without the mutex sleeps", "没抢到锁的请求睡多久");

const SPAN: Micros = 10 * SECOND;
const EXPIRY: Micros = 3 * SECOND;

pub const SCENARIO: Scenario = Scenario {
    name: "breakdown",
    summary: phrase("One hot key expires under 1,000 readers", "缓存击穿：一个热点键在 1000 个读请求下过期"),
    story: phrase(
        "Everyone reads the key aa, which expires at 3 s and takes a slow query to rebuild. \
         It fails if a request times out at the database.",
        "所有请求都读键 aa，它在第 3 秒过期，重建要跑一条慢查询。有请求在数据库前超时即为失败。",
    ),
    versions: &[
        Version {
            name: "plain",
            about: phrase("whoever misses rebuilds it", "谁没命中谁就去重建"),
            play: |world| play(world, Guard::None),
        },
        Version {
            name: "mutex",
            about: phrase("one rebuilds; the rest sleep and retry", "一个去重建，其余的稍后重试"),
            play: |world| play(world, Guard::Mutex),
        },
        Version {
            name: "forever",
            about: phrase("no TTL; a background job refreshes it", "永不过期，由后台任务刷新"),
            play: |world| play(world, Guard::Forever),
        },
    ],
    settings: &[READERS, QUERY.by_default(2 * SECOND), LOCK, RETRY, POOL.by_default(10), TIMEOUT],
    legend: &[],
    log_rows: 0,
};

#[derive(Clone, Copy, PartialEq)]
enum Guard {
    None,
    Mutex,
    Forever,
}

fn play(world: &World, guard: Guard) -> Result<Verdict, Halt> {
    let site = &Site::new(world, SPAN);
    let mut cast = Cast::new(world);
    world.backstage("SET aa hello");
    if guard == Guard::Forever {
        cast.enter(EXPIRY, rebuild(site, "SET aa hello"));
    } else {
        world.backstage(&format!("PEXPIRE aa {}", EXPIRY / MILLI));
    }
    for (reader, at) in site.arrivals(world.get(&READERS), 0, SPAN).enumerate() {
        let handling = async move {
            match site.look_up("aa").await {
                true => {}
                false if guard == Guard::Mutex => rebuild_or_wait(site, reader).await,
                false => rebuild(site, STORE).await,
            }
        };
        cast.enter(at, site.request(handling));
    }
    cast.play()?;
    Ok(site.verdict(None))
}

const STORE: &str = "SET aa hello EX 60";

async fn rebuild(site: &Site<'_>, store: &str) {
    if site.query().await {
        site.client().call(store).await;
    }
}

async fn rebuild_or_wait(site: &Site<'_>, token: usize) {
    let (world, client) = (site.world, site.client());
    while !client.succeeds(format!("SET aa_lock {token} NX PX {}", world.get(&LOCK) / MILLI)).await {
        world.sleep(world.get(&RETRY)).await;
        if client.succeeds("GET aa").await {
            return;
        }
    }
    // The last holder may have stored it between this reader's miss and its SET.
    if !client.succeeds("GET aa").await {
        rebuild(site, STORE).await;
    }
    client.call(format!("DELEX aa_lock IFEQ {token}")).await;
}
