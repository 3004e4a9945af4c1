//! Jobs in a sorted set, scored by the second at which they are due, and workers that poll for them.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::Activity::{Harm, Served, Working};
use super::client::brief;
use super::{Cast, Client, Halt, MILLI, SECOND, Scenario, Setting, Tone, Verdict, Version, World, phrase};
use crate::resp::Reply;

const JOBS: Setting =
    Setting::count("jobs", 1, [1, 10_000]).about("jobs, due a second apart", "任务数，每秒到期一个");
const WORKERS: Setting =
    Setting::count("workers", 2, [1, 100]).about("workers that poll", "轮询的 worker 数");
const DELAY: Setting = Setting::time("delay", 3 * SECOND, [0, 600 * SECOND])
    .about("when the first job is due, in whole seconds", "第一个任务何时到期，按整秒计");
const POLL: Setting =
    Setting::time("poll", 2 * SECOND, [100 * MILLI, 60 * SECOND]).about("the time between polls", "轮询间隔");
const WORK: Setting =
    Setting::time("work", 500 * MILLI, [0, 60 * SECOND]).about("how long a job takes", "每个任务的耗时");

pub const SCENARIO: Scenario = Scenario {
    name: "delay-queue",
    summary: phrase("Two workers both run one delayed job", "两个 worker 执行了同一个延时任务"),
    story: phrase(
        "Workers poll a sorted set on the same beat, for jobs that are due. Scores are seconds since the start. \
         It fails if a job runs twice, or never.",
        "几个 worker 按同样的节拍轮询有序集合，找到期的任务；分数是从开始算起的秒数。任务重复执行或漏掉即为失败。",
    ),
    versions: &[
        Version {
            name: "read",
            about: phrase("run what you read, then ZREM it", "读到就执行，做完再 ZREM"),
            play: |world| play(world, Manner::Read),
        },
        Version {
            name: "claim",
            about: phrase("run it only if your ZREM answers 1", "ZREM 返回 1 才执行"),
            play: |world| play(world, Manner::Claim),
        },
        Version {
            name: "exact",
            about: phrase("claim only a score equal to now", "只认领分数等于当前时间的任务"),
            play: |world| play(world, Manner::Exact),
        },
    ],
    settings: &[JOBS, WORKERS, DELAY, POLL, WORK],
    legend: &[
        (Served, phrase("polls", "轮询")),
        (Working, phrase("runs", "执行")),
        (Harm, phrase("again", "重复")),
    ],
    log_rows: 5,
};

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Read,
    Claim,
    Exact,
}

#[derive(Default)]
struct Ledger {
    done: BTreeSet<String>,
    repeats: u64,
}

fn play(world: &World, manner: Manner) -> Result<Verdict, Halt> {
    let (jobs, first_due, poll) = (world.get(&JOBS), world.get(&DELAY) / SECOND, world.get(&POLL));
    for job in 0..jobs {
        world.backstage(&format!("ZADD jobs {} job:{}", first_due + job, job + 1));
    }
    let (last_due, ledger) = ((first_due + jobs - 1) * SECOND, &RefCell::new(Ledger::default()));
    let mut cast = Cast::new(world);
    for number in 0..world.get(&WORKERS) {
        let worker = Client::lettered(world, number);
        cast.enter(0, async move {
            loop {
                let beat = world.now();
                worker.has_been(Served, beat);
                let second = beat / SECOND;
                let from = if manner == Manner::Exact { second.to_string() } else { "-inf".into() };
                let due = worker.call(format!("ZRANGE jobs {from} {second} BYSCORE LIMIT 0 1")).await;
                let job = if let Reply::Array(due) = due { due.first().map(brief) } else { None };
                if let Some(job) = &job {
                    handle(world, worker, job, manner, ledger).await;
                }
                if beat >= last_due && (job.is_none() || world.backstage("EXISTS jobs") == Reply::Int(0)) {
                    break;
                }
                if job.is_none() {
                    world.sleep_until((beat / poll + 1) * poll).await;
                }
            }
        });
    }
    cast.play()?;
    let Ledger { done, repeats } = ledger.take();
    let (missed, lang) = (jobs - done.len() as u64, world.lang);
    let says = match (repeats, missed) {
        (0, 0) => lang.sim_jobs_ran_once(jobs),
        (0, _) => lang.sim_jobs_missed(missed, jobs),
        _ => lang.sim_jobs_repeated(done.len() as u64 + repeats, jobs),
    };
    Ok(Verdict { failed: repeats + missed > 0, says })
}

async fn handle(world: &World<'_>, worker: Client<'_>, job: &str, manner: Manner, ledger: &RefCell<Ledger>) {
    let remove = format!("ZREM jobs {job}");
    if manner != Manner::Read && !worker.succeeds(&remove).await {
        return worker.say(Tone::Right, world.lang.sim_leaves_job(job));
    }
    let is_first = ledger.borrow_mut().done.insert(job.into());
    if is_first {
        worker.say(Tone::Plain, world.lang.sim_runs_job(job));
    } else {
        worker.say(Tone::Wrong, world.lang.sim_runs_job_again(job));
        ledger.borrow_mut().repeats += 1;
    }
    worker.spend(if is_first { Working } else { Harm }, world.get(&WORK)).await;
    if manner == Manner::Read {
        worker.call(remove).await;
    }
}
