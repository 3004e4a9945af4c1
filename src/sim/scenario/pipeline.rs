//! The same commands, each on a round trip of its own or many to a trip.

use std::cell::Cell;

use super::Activity::{Served, Waiting};
use super::{
    Cast, Client, Halt, MILLI, SECOND, Scenario, Setting, Tone, Verdict, Version, World, phrase, spoken,
};

const COMMANDS: Setting =
    Setting::count("commands", 10, [1, 100_000]).about("commands to send", "要发送的命令数");
const RTT: Setting = Setting::time("rtt", 10 * MILLI, [10, SECOND])
    .about("one round trip to Redis", "到 Redis 的一次往返耗时");
const BATCH: Setting = Setting::count("batch", 100, [1, 100_000])
    .about("the most commands in one pipeline", "一个管道最多装多少条命令");

pub const SCENARIO: Scenario = Scenario {
    name: "pipeline",
    summary: phrase("Round trips take the time, not Redis", "时间花在网络往返上，而不是 Redis 上"),
    story: phrase(
        "An app sets many keys across a network. It fails if each of the commands has a round trip of its own.",
        "应用隔着网络写入许多键。每条命令都单独往返一次即为失败。",
    ),
    versions: &[
        Version {
            name: "single",
            about: phrase("wait for each reply", "每条命令都等回复"),
            play: |world| play(world, 1),
        },
        Version {
            name: "batched",
            about: phrase("send a batch, then read its replies", "整批发出，再一起读回复"),
            play: |world| play(world, world.get(&BATCH)),
        },
    ],
    settings: &[COMMANDS, RTT, BATCH],
    legend: &[(Waiting, phrase("waits", "等待")), (Served, phrase("runs a command", "执行命令"))],
    log_rows: 0,
};

fn play(world: &World, batch: u64) -> Result<Verdict, Halt> {
    world.round_trip.set(world.get(&RTT));
    let (app, redis) = (Client::named(world, world.lang.sim_app()), world.actor("Redis"));
    let commands: Vec<_> = (1..=world.get(&COMMANDS)).map(|n| format!("SET key:{n} {n}")).collect();
    let (trips, busy) = (Cell::new(0), Cell::new(0));
    let mut cast = Cast::new(world);
    cast.enter(0, async {
        for commands in commands.chunks(batch as usize) {
            let trip = app.send(commands).await;
            world.paint(redis, Served, trip.began..trip.began);
            trips.set(trips.get() + 1);
            busy.set(busy.get() + trip.ended - trip.began);
        }
        app.has_been(Waiting, 0);
        app.say(Tone::Plain, world.lang.sim_redis_worked(spoken(busy.get())));
    });
    cast.play()?;
    let says = match trips.get() {
        1 => world.lang.sim_one_trip(spoken(world.now())),
        trips => world.lang.sim_trips(trips, spoken(world.now())),
    };
    Ok(Verdict { failed: trips.get() > 1 && trips.get() == commands.len(), says })
}
