//! A function that holds a lock calls another that wants the same lock.

use std::cell::Cell;

use super::Activity::{Harm, Working};
use super::lock::{HOLDS, RETRY, TTL, WAITS, insist, taking};
use super::{
    Cast, Client, Halt, MILLI, SECOND, Scenario, Setting, Tone, Verdict, Version, World, phrase, spoken,
};

const DEPTH: Setting =
    Setting::count("depth", 2, [1, 1000]).about("how many times A takes the lock", "A 嵌套加锁的层数");

/// The lock is a hash from its owner to a count. Both functions answer with that count.
const FUNCTIONS: &str = "#!lua name=reentrant
redis.register_function('enter', function(keys, args)
  if redis.call('EXISTS', keys[1]) == 1 and redis.call('HEXISTS', keys[1], args[1]) == 0 then return 0 end
  local count = redis.call('HINCRBY', keys[1], args[1], 1)
  redis.call('PEXPIRE', keys[1], args[2])
  return count
end)
redis.register_function('leave', function(keys, args)
  if redis.call('HEXISTS', keys[1], args[1]) == 0 then return nil end
  local count = redis.call('HINCRBY', keys[1], args[1], -1)
  if count == 0 then redis.call('DEL', keys[1]) end
  return count
end)";

pub const SCENARIO: Scenario = Scenario {
    name: "lock-reentry",
    summary: phrase("A client waits for a lock that it holds itself", "客户端等待自己手里的锁"),
    story: phrase(
        "A holds the lock and calls a function that takes it again, while B waits. It fails if A is refused its own lock.",
        "A 持有锁，又调用了一个也要加这把锁的函数，B 在一旁等待。A 被自己的锁挡住即为失败。",
    ),
    versions: &[
        Version {
            name: "plain",
            about: phrase("SET with NX at every level", "每一层都用带 NX 的 SET"),
            play: |world| play(world, false),
        },
        Version {
            name: "count",
            about: phrase("a hash counts the owner's entries", "用哈希记录持有者的重入次数"),
            play: |world| play(world, true),
        },
    ],
    settings: &[DEPTH, TTL, RETRY],
    legend: &[HOLDS, WAITS, (Harm, phrase("stuck", "卡住"))],
    log_rows: 4,
};

fn play(world: &World, counts: bool) -> Result<Verdict, Halt> {
    let (lang, [a, b]) = (world.lang, [0, 1].map(|number| Client::lettered(world, number)));
    let (depth, ttl) = (world.get(&DEPTH), world.get(&TTL));
    let enter = |client: Client| match counts {
        true => format!("FCALL enter 1 lock {} {}", client.name(), ttl / MILLI),
        false => taking(world, client),
    };
    let leave = |client: Client| {
        format!("{} {}", if counts { "FCALL leave 1 lock" } else { "DELEX lock IFEQ" }, client.name())
    };
    if counts {
        world.load_functions(FUNCTIONS);
    }
    // All of A's work fits well within one TTL.
    let (pause, stuck) = (ttl / 8 / depth, Cell::new(0));
    let mut cast = Cast::new(world);
    cast.enter(0, async {
        for level in 0..depth {
            let began = world.now();
            if !a.succeeds(enter(a)).await {
                a.stress(Tone::Wrong);
                insist(world, a, &enter(a)).await;
                a.has_been(Harm, began);
                stuck.set(stuck.get() + world.now() - began);
            } else if level > 0 {
                a.stress(Tone::Right);
            }
            a.spend(Working, pause).await;
        }
        for level in (0..depth).rev() {
            a.call(leave(a)).await;
            if level > 0 {
                a.spend(Working, pause).await;
            }
        }
    });
    cast.enter(10 * MILLI + world.random(SECOND / 2), async {
        insist(world, b, &enter(b)).await;
        b.spend(Working, ttl / 8).await;
        b.call(leave(b)).await;
    });
    cast.play()?;
    let says = match stuck.get() {
        0 => lang.sim_reentered(depth),
        stuck => lang.sim_stuck_on_own_lock(spoken(stuck)),
    };
    Ok(Verdict { failed: stuck.get() > 0, says })
}
