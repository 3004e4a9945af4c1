//! Cache-aside's race: a reader puts an old value in the cache after a writer has cleared it.

use std::cell::{Cell, RefCell};

use super::Activity::{Harm, Waiting, Working};
use super::client::{brief, integer};
use super::{
    Cast, Client, Halt, MILLI, Micros, SECOND, Scenario, Setting, Tone, Verdict, Version, World, phrase,
    spoken,
};
use crate::resp::Reply;

const STALL: Setting = Setting::time("stall", 200 * MILLI, [0, 60 * SECOND])
    .about("the reader's pause between the database and its SET", "读请求查完库到 SET 之间的停顿");
const WRITE: Setting =
    Setting::time("write", 50 * MILLI, [0, 60 * SECOND]).about("when the writer starts", "写请求何时开始");
const LAG: Setting = Setting::time("lag", 100 * MILLI, [MILLI, 60 * SECOND])
    .about("how often the change log is read", "多久读一次变更日志");
const AGAIN: Setting = Setting::time("again", 500 * MILLI, [0, 60 * SECOND])
    .about("the pause before the second DEL", "第二次 DEL 之前等多久");

const QUERY: Micros = 10 * MILLI;
const OLD_PRICE: u64 = 100;
const NEW_PRICE: u64 = 120;

pub const SCENARIO: Scenario = Scenario {
    name: "stale-write",
    summary: phrase("A slow reader puts an old value back in the cache", "慢了一步的读请求把旧值写回缓存"),
    story: phrase(
        "A reader fetches a price while a writer changes it. When all is quiet, the price is read again. \
         It fails if that read gets the old one.",
        "读请求查询价格的同时，写请求在改价。一切平息后再读一次，读到旧价格即为失败。",
    ),
    versions: &[
        Version {
            name: "delete",
            about: phrase("update the database, then DEL", "先更新数据库，再 DEL"),
            play: |world| play(world, Manner::Delete),
        },
        Version {
            name: "binlog",
            about: phrase("only the change log writes the cache", "只有变更日志才写缓存"),
            play: |world| play(world, Manner::ChangeLog),
        },
        Version {
            name: "twice",
            about: phrase("DEL, wait, and DEL again", "延时双删：DEL，等一会儿再 DEL"),
            play: |world| play(world, Manner::DeleteTwice),
        },
    ],
    settings: &[STALL, WRITE, LAG, AGAIN],
    legend: &[
        (Working, phrase("database", "查库")),
        (Waiting, phrase("pause", "停顿")),
        (Harm, phrase("stale", "旧值")),
    ],
    log_rows: 7,
};

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Delete,
    DeleteTwice,
    ChangeLog,
}

struct Shop<'a> {
    world: &'a World<'a>,
    manner: Manner,
    /// Every price that the database has held.
    change_log: RefCell<Vec<u64>>,
    cache_lane: usize,
    stale_since: Cell<Option<Micros>>,
    stale_for: Cell<Micros>,
}

impl Shop<'_> {
    fn price(&self) -> u64 {
        self.change_log.borrow().last().copied().unwrap_or(OLD_PRICE)
    }

    /// Compares the cache with the database, after either may have changed.
    fn audit(&self) {
        let (cached, now) = (self.world.backstage("GET price"), self.world.now());
        let is_stale = cached != Reply::Nil && brief(&cached) != self.price().to_string();
        if let Some(since) = self.stale_since.replace(is_stale.then_some(now)) {
            self.world.paint(self.cache_lane, Harm, since..now);
            self.stale_for.set(self.stale_for.get() + now - since);
        }
    }

    async fn change_cache(&self, client: Client<'_>, command: String) {
        client.call(command).await;
        self.audit();
    }

    async fn read(&self, reader: Client<'_>, stall: Micros) -> String {
        let cached = reader.call("GET price").await;
        if cached != Reply::Nil {
            return brief(&cached);
        }
        reader.spend(Working, QUERY).await;
        let price = self.price();
        reader.say(Tone::Plain, self.world.lang.sim_database_says(price));
        if self.manner != Manner::ChangeLog {
            reader.spend(Waiting, stall).await;
            self.change_cache(reader, format!("SET price {price} EX 3600")).await;
        }
        price.to_string()
    }

    async fn write(&self, writer: Client<'_>) {
        writer.spend(Working, QUERY).await;
        self.change_log.borrow_mut().push(NEW_PRICE);
        writer.say(Tone::Plain, self.world.lang.sim_database_set(NEW_PRICE));
        self.audit();
        if self.manner != Manner::ChangeLog {
            self.change_cache(writer, "DEL price".into()).await;
        }
        if self.manner == Manner::DeleteTwice {
            writer.say(Tone::Plain, self.world.lang.sim_sleeps(spoken(self.world.get(&AGAIN))));
            writer.spend(Waiting, self.world.get(&AGAIN)).await;
            self.change_cache(writer, "DEL price".into()).await;
        }
    }

    /// Reads the change log until it has something, and copies that to the cache in order.
    async fn follow(&self, follower: Client<'_>) {
        while self.change_log.borrow().is_empty() {
            self.world.sleep(self.world.get(&LAG)).await;
        }
        let changes = self.change_log.borrow().clone();
        for price in changes {
            self.change_cache(follower, format!("SET price {price}")).await;
        }
    }
}

fn play(world: &World, manner: Manner) -> Result<Verdict, Halt> {
    let lang = world.lang;
    let [reader, writer] = [lang.sim_reader(), lang.sim_writer()].map(|name| Client::named(world, name));
    let shop = Shop {
        world,
        manner,
        change_log: RefCell::default(),
        cache_lane: world.actor(lang.sim_cache()),
        stale_since: Cell::default(),
        stale_for: Cell::default(),
    };
    let mut race = Cast::new(world);
    race.enter(0, async { drop(shop.read(reader, world.get(&STALL)).await) });
    race.enter(world.get(&WRITE), shop.write(writer));
    if manner == Manner::ChangeLog {
        world.backstage(&format!("SET price {OLD_PRICE}"));
        race.enter(0, shop.follow(Client::named(world, "binlog")));
    }
    race.play()?;

    let is_fresh = Cell::new(false);
    let mut afterwards = Cast::new(world);
    afterwards.enter(world.now() + 100 * MILLI, async {
        is_fresh.set(shop.read(reader, 0).await == NEW_PRICE.to_string());
        reader.stress(if is_fresh.get() { Tone::Right } else { Tone::Wrong });
        shop.audit();
    });
    afterwards.play()?;
    let says = match shop.stale_for.get() {
        _ if !is_fresh.get() => lang.sim_stays_stale(integer(world.backstage("TTL price"))),
        0 => lang.sim_never_stale().into(),
        stale_for => lang.sim_stale_for(spoken(stale_for)),
    };
    Ok(Verdict { failed: !is_fresh.get(), says })
}
