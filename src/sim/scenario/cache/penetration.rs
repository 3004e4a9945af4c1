//! Requests for users who do not exist: the cache never has them, so each one reaches the database.

use std::cell::Cell;

use super::{POOL, QUERY, Site, TIMEOUT};
use crate::sim::scenario::{
    Cast, Halt, MILLI, Micros, SECOND, Scenario, Setting, Verdict, Version, World, phrase,
};

const ATTACK: Setting = Setting::count("attack", 200, [0, 20_000])
    .about("requests a second for missing users", "每秒查询不存在用户的请求数");
const IDS: Setting = Setting::choice("ids", &["negative", "few", "random"]).about(
    "what they ask for: -1, ten likely ids, or a new one each time",
    "它们查什么：-1、十个像样的 ID，或每次换一个",
);
const RATE: Setting = Setting::count("rate", 100, [0, 10_000])
    .about("requests a second for real users", "每秒查询真实用户的请求数");
const USERS: Setting = Setting::count("users", 500, [1, 100_000])
    .about("users in the database; 90% are cached", "库里的用户数；九成已缓存");
const ERROR: Setting = Setting::count("error", 1, [1, 25])
    .about("the Bloom filter's error rate, in percent", "布隆过滤器的误判率（百分比）");

const SPAN: Micros = 10 * SECOND;
const ATTACK_FROM: Micros = 2 * SECOND;
const ATTACK_UNTIL: Micros = 7 * SECOND;

pub const SCENARIO: Scenario = Scenario {
    name: "penetration",
    summary: phrase(
        "Requests for missing keys all reach the database",
        "缓存穿透：查不存在的键，次次打到数据库",
    ),
    story: phrase(
        "From 2 s to 7 s, someone asks for users who do not exist. It fails if a request times out at the database.",
        "第 2 秒到第 7 秒，有人不停地查询不存在的用户。有请求在数据库前超时即为失败。",
    ),
    versions: &[
        Version {
            name: "plain",
            about: phrase("cache only what was found", "只缓存查到的结果"),
            play: |world| play(world, Guard::None),
        },
        Version {
            name: "bloom",
            about: phrase("ask a Bloom filter of all ids first", "先问装有全部 ID 的布隆过滤器"),
            play: |world| play(world, Guard::Bloom),
        },
        Version {
            name: "validate",
            about: phrase("refuse an id below 1", "参数校验：拒绝小于 1 的 ID"),
            play: |world| play(world, Guard::Validate),
        },
        Version {
            name: "nulls",
            about: phrase("cache \"not found\" for a minute", "把空结果缓存一分钟"),
            play: |world| play(world, Guard::Nulls),
        },
    ],
    settings: &[ATTACK, IDS, RATE, USERS, ERROR, POOL, QUERY.by_default(50 * MILLI), TIMEOUT],
    legend: &[],
    log_rows: 0,
};

#[derive(Clone, Copy, PartialEq)]
enum Guard {
    None,
    Validate,
    Nulls,
    Bloom,
}

fn play(world: &World, guard: Guard) -> Result<Verdict, Halt> {
    let (site, users) = (&Site::new(world, SPAN), world.get(&USERS));
    if guard == Guard::Bloom {
        world.backstage(&format!("BF.RESERVE users {} {users}", world.get(&ERROR) as f64 / 100.0));
        (1..=users).for_each(|id| drop(world.backstage(&format!("BF.ADD users {id}"))));
    }
    for id in (1..=users).filter(|id| id % 10 > 0) {
        world.backstage(&format!("SET user:{id} profile EX 3600"));
    }
    let real = |at| (at, 1 + world.random(users) as i64);
    let missing = |at| match world.get(&IDS) {
        0 => (at, -1),
        1 => (at, (users + 1 + world.random(10)) as i64),
        _ => (at, (users + 1 + world.random(1_000_000_000)) as i64),
    };
    let attacks = world.get(&ATTACK) * (ATTACK_UNTIL - ATTACK_FROM) / SECOND;
    let visits = site.arrivals(world.get(&RATE) * SPAN / SECOND, 0, SPAN).map(real);
    let (nulls, false_positives) = (&Cell::new(0), &Cell::new(0));
    let mut cast = Cast::new(world);
    for (at, id) in visits.chain(site.arrivals(attacks, ATTACK_FROM, ATTACK_UNTIL).map(missing)) {
        let handling = async move {
            let (client, key, exists) =
                (site.client(), format!("user:{id}"), (1..=users as i64).contains(&id));
            match guard {
                Guard::Validate if id < 1 => return,
                Guard::Bloom if !client.succeeds(format!("BF.EXISTS users {id}")).await => return,
                Guard::Bloom if !exists => false_positives.set(false_positives.get() + 1),
                _ => {}
            }
            if site.look_up(&key).await || !site.query().await {
                return;
            }
            if exists {
                client.call(format!("SET {key} profile EX 3600")).await;
            } else if guard == Guard::Nulls && client.succeeds(format!("SET {key} null NX EX 60")).await {
                nulls.set(nulls.get() + 1);
            }
        };
        cast.enter(at, site.request(handling));
    }
    cast.play()?;
    Ok(site.verdict(match guard {
        Guard::Nulls => Some(world.lang.sim_null_keys(nulls.get())),
        Guard::Bloom => Some(world.lang.sim_false_positives(false_positives.get())),
        _ => None,
    }))
}
