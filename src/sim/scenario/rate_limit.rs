//! A visitor sends a burst of requests just where one window ends and the next begins.

use std::cell::Cell;
use std::collections::VecDeque;

use super::Activity::{Harm, Served, Stopped, Waiting, Working};
use super::client::integer;
use super::{
    Cast, Client, Halt, MILLI, SECOND, Scenario, Setting, Tone, Verdict, Version, World, phrase, spoken,
};

const BURST: Setting = Setting::count("burst", 12, [1, 100_000])
    .about("requests around the window's end", "窗口边界前后的请求数");
const LIMIT: Setting =
    Setting::count("limit", 5, [1, 100_000]).about("requests allowed in a window", "每个窗口允许的请求数");
const WINDOW: Setting =
    Setting::time("window", 10 * SECOND, [SECOND, 3600 * SECOND]).about("the length of a window", "窗口长度");

pub const SCENARIO: Scenario = Scenario {
    name: "rate-limit",
    summary: phrase("A fixed window lets a burst through at its edge", "固定窗口在边界上放过突发请求"),
    story: phrase(
        "A visitor's first request opens a window, and a burst comes around its end. \
         It fails if more than the limit pass in any stretch as long as a window.",
        "访客的第一个请求开启窗口，窗口结束前后来了一波突发请求。任意一段窗口长的时间里放行数超过上限即为失败。",
    ),
    versions: &[
        Version {
            name: "fixed",
            about: phrase("a counter that expires", "会过期的计数器"),
            play: |world| play(world, false),
        },
        Version {
            name: "sliding",
            about: phrase("a sorted set of recent requests", "用有序集合记录最近的请求"),
            play: |world| play(world, true),
        },
    ],
    settings: &[BURST, LIMIT, WINDOW],
    legend: &[
        (Served, phrase("passes", "放行")),
        (Stopped, phrase("refused", "拒绝")),
        (Harm, phrase("too many", "超限")),
    ],
    log_rows: 0,
};

fn play(world: &World, slides: bool) -> Result<Verdict, Halt> {
    let (lang, burst, limit) = (world.lang, world.get(&BURST), world.get(&LIMIT));
    let window = world.get(&WINDOW) / MILLI;
    let (key, app) = (world.actor(lang.sim_window()), Client::named(world, lang.sim_app()));
    let refused = world.actor(lang.sim_refused());
    // The burst takes the last fifth of the first window, and as long again.
    let gap = window * MILLI * 2 / 5 / burst;
    let arrival = |number| window * MILLI * 4 / 5 + number * gap + gap / 4 + world.random(gap / 2);
    let arrivals: Vec<_> = [0].into_iter().chain((0..burst).map(arrival)).collect();
    let most = Cell::new(0);
    let mut cast = Cast::new(world);
    cast.enter(0, async {
        // When each request passed, of those in the last window.
        let mut recent = VecDeque::new();
        // Neighbouring windows are painted in two shades.
        let mut windows = 0;
        for (number, arrival) in arrivals.into_iter().enumerate() {
            world.sleep_until(arrival).await;
            let (began, now) = (world.now(), world.now() / MILLI);
            let count = if slides {
                if let Some(too_old) = now.checked_sub(window) {
                    app.call(format!("ZREMRANGEBYSCORE rate -inf {too_old}")).await;
                }
                integer(app.call("ZCARD rate").await) + 1
            } else {
                integer(app.call("INCR rate").await)
            };
            if count as u64 > limit {
                app.stress(if slides { Tone::Right } else { Tone::Plain });
                world.paint(refused, Stopped, began..began);
                continue;
            }
            recent.push_back(now);
            recent.drain(..recent.partition_point(|then| then + window <= now));
            most.set(most.get().max(recent.len() as u64));
            let is_too_many = recent.len() as u64 > limit;
            app.paint(if is_too_many { Harm } else { Served }, began..began);
            if is_too_many {
                app.stress(Tone::Wrong);
            }
            if slides {
                app.send(&[format!("ZADD rate {now} r{}", number + 1), format!("PEXPIRE rate {window}")])
                    .await;
            } else if count == 1 {
                app.call(format!("PEXPIRE rate {window}")).await;
                world.paint(
                    key,
                    if windows % 2 == 0 { Working } else { Waiting },
                    began..began + window * MILLI,
                );
                windows += 1;
            }
        }
    });
    cast.play()?;
    let says = lang.sim_most_passed(most.get(), spoken(window * MILLI), limit);
    Ok(Verdict { failed: most.get() > limit, says })
}
