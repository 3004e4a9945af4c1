//! Expiry, eviction, the memory model and snapshots, through the engine's own interface.

use rand::{RngExt, SeedableRng};
use redlab::base::Rng;
use redlab::engine::eviction::{Policy, Scope};
use redlab::engine::{Answer, ClientId, Engine, Event, Expiry, KeyEvent};
use redlab::resp::{Reply, Words};

const START: i64 = 1_700_000_000_000;
const MONTH: i64 = 30 * 24 * 3600 * 1000;

struct Lab {
    engine: Engine,
    client: ClientId,
}

impl Lab {
    fn new(seed: u64) -> Self {
        let mut engine = Engine::new(seed, START);
        let client = engine.connect("test");
        Self { engine, client }
    }

    fn run(&mut self, line: impl AsRef<str>) -> Reply {
        let words = Words::of(line.as_ref().as_bytes()).unwrap();
        match self.engine.execute(self.client, &words.iter().collect::<Vec<_>>()) {
            Answer::Reply(reply) => reply,
            Answer::Blocked => panic!("blocked"),
        }
    }

    fn wait(&mut self, millis: i64) {
        self.engine.advance_to(self.engine.now() + millis);
    }

    fn keys(&self) -> Vec<Vec<u8>> {
        let db = &self.engine.state().dbs[0];
        let mut keys: Vec<_> = db.objects().iter().map(|(id, _)| db.key(id).to_vec()).collect();
        keys.sort();
        keys
    }

    fn survivors(&self, prefix: &str) -> usize {
        self.keys().iter().filter(|key| key.starts_with(prefix.as_bytes())).count()
    }

    fn collected(&mut self) -> Vec<Expiry> {
        let how = |event| match event {
            Event::Key { event: KeyEvent::Expired { how, .. }, .. } => Some(how),
            _ => None,
        };
        self.engine.take_events().into_iter().filter_map(how).collect()
    }
}

fn random_line(rng: &mut Rng) -> String {
    let (a, b, n) = (rng.random_range(0..40), rng.random_range(0..40), rng.random_range(1..400));
    let text = "x".repeat(rng.random_range(1..300) >> rng.random_range(0..4) | 1);
    match rng.random_range(0..16) {
        0 => format!("set k{a} {text}"),
        1 => format!("set k{a} {n} px {n}"),
        2 => format!("append k{a} {text}"),
        3 => format!("incr k{a}"),
        4 => format!("hset k{a} f{b} {text}"),
        5 => format!("rpush k{a} {text} {n}"),
        6 => format!("sadd k{a} {n} {text}"),
        7 => format!("zadd k{a} {n} {text}"),
        8 => format!("pexpire k{a} {n}"),
        9 => format!("rename k{a} k{b}"),
        10 => format!("copy k{a} k{b} replace"),
        11 => format!("del k{a}"),
        12 => format!("spop k{a}"),
        13 => format!("setbit k{a} {n} 1"),
        14 => format!("persist k{a}"),
        _ => "randomkey".into(),
    }
}

fn random_session(lab: &mut Lab, seed: u64, steps: usize) -> Vec<Reply> {
    let mut rng = Rng::seed_from_u64(seed);
    let step = |_| {
        lab.wait(rng.random_range(0..30));
        lab.run(random_line(&mut rng))
    };
    (0..steps).map(step).collect()
}

#[test]
fn an_expired_key_stays_until_a_command_or_a_tick_finds_it() {
    let mut lab = Lab::new(1);
    lab.engine.set_tracing(true);
    lab.run("set asked v px 10");
    lab.run("set forgotten v px 10");
    lab.wait(10);
    assert_eq!(lab.run("get asked"), Reply::bulk("v"));
    lab.wait(1);
    assert_eq!((lab.run("dbsize"), lab.run("keys *")), (Reply::Int(2), Reply::Array(vec![])));
    assert_eq!(lab.run("get asked"), Reply::Nil);
    assert_eq!(lab.collected(), [Expiry::Lazy]);
    lab.wait(100);
    assert_eq!(lab.collected(), [Expiry::Active]);
    // Only a save point is still to come.
    lab.run("save");
    assert_eq!(lab.engine.next_wake(), None);
}

#[test]
fn a_few_expired_keys_linger_among_many_live_ones_but_a_mass_goes_at_once() {
    let mut lab = Lab::new(1);
    (0..10_000).for_each(|n| _ = lab.run(format!("set live:{n} v ex 1000")));
    (0..300).for_each(|n| _ = lab.run(format!("set short:{n} v px 1")));
    lab.wait(4000);
    // Redis 8.8 had 279 left.
    assert!((255..295).contains(&lab.survivors("short")), "{}", lab.survivors("short"));
    lab.wait(996_100);
    assert_eq!(lab.keys().len(), 0);
}

#[test]
fn skipping_a_month_leaves_exactly_the_keys_that_are_still_due_to_live() {
    let mut lab = Lab::new(1);
    (1..=600).for_each(|n| _ = lab.run(format!("set k{n} v px {}", n * (MONTH / 300) - 60_000)));
    lab.wait(MONTH);
    assert_eq!(lab.keys().len(), 300);
    assert_eq!(lab.run("exists k300 k301"), Reply::Int(1));
}

#[test]
fn every_policy_keeps_to_the_limit_or_refuses_the_write() {
    for policy in Policy::ALL {
        let mut lab = Lab::new(7);
        lab.run(format!("config set maxmemory 4kb maxmemory-policy {}", policy.name));
        (0..10).for_each(|n| _ = lab.run(format!("set kept:{n} v")));
        let refused =
            (0..300).filter(|n| lab.run(format!("set cached:{n} v ex 1000")) != Reply::ok()).count();
        lab.run("ping");
        assert_eq!(refused > 0, policy.scope == Scope::Nothing, "{}", policy.name);
        assert_eq!(lab.engine.state().used_memory() > 4096, policy.scope == Scope::Nothing);
        assert_eq!(lab.survivors("kept") == 10, policy.scope != Scope::AllKeys, "{}", policy.name);
        assert!((24..90).contains(&lab.keys().len()));
    }
}

#[test]
fn a_volatile_policy_with_no_ttls_refuses_writes_but_not_reads_or_deletes() {
    let mut lab = Lab::new(1);
    lab.run("mset a 1 b 2");
    lab.run("config set maxmemory 1 maxmemory-policy volatile-lru");
    assert!(matches!(lab.run("set c 3"), Reply::Error(text) if text.starts_with(b"OOM command not allowed")));
    assert_eq!((lab.run("get a"), lab.run("del a")), (Reply::bulk("1"), Reply::Int(1)));
}

#[test]
fn each_rule_spares_the_keys_that_it_favours() {
    let favoured_survivors = |policy: &str, favour: &str| {
        let mut lab = Lab::new(3);
        lab.run(format!("config set maxmemory 8kb maxmemory-policy {policy}"));
        (0..10).for_each(|n| _ = lab.run(format!("set hot:{n} 1 ex 9000")));
        for n in 0..500 {
            lab.wait(1000);
            lab.run(format!("set cold:{n} 1 ex 1000"));
            (0..10).for_each(|n| _ = lab.run(favour.replace("KEY", &format!("hot:{n}"))));
        }
        lab.survivors("hot")
    };
    assert_eq!(favoured_survivors("allkeys-lru", "get KEY"), 10);
    assert_eq!(favoured_survivors("allkeys-lfu", "get KEY"), 10);
    assert_eq!(favoured_survivors("allkeys-lrm", "expire KEY 9000"), 10);
    assert_eq!(favoured_survivors("volatile-ttl", "ping"), 10);
    assert_eq!(favoured_survivors("allkeys-lru", "exists KEY"), 0);
    assert_eq!(favoured_survivors("allkeys-lrm", "get KEY"), 0);
    assert!(favoured_survivors("allkeys-random", "get KEY") < 4);
}

#[test]
fn the_running_total_of_memory_equals_a_recount() {
    for seed in 0..10 {
        let mut lab = Lab::new(seed);
        random_session(&mut lab, seed, 1000);
        let db = &lab.engine.state().dbs[0];
        let recount: usize = db.objects().iter().map(|(id, _)| db.allocated(id)).sum();
        assert_eq!(lab.engine.state().used_memory(), recount + db.overhead());
    }
}

#[test]
fn going_back_to_a_snapshot_repeats_what_followed_it_traced_or_not() {
    for (seed, policy) in (0..).zip(Policy::ALL) {
        let mut lab = Lab::new(seed);
        lab.run(format!("config set maxmemory 4kb maxmemory-policy {}", policy.name));
        random_session(&mut lab, seed, 300);
        let snapshot = lab.engine.snapshot();
        let first = (random_session(&mut lab, seed + 100, 300), lab.keys());
        lab.engine.restore(snapshot);
        lab.engine.set_tracing(true);
        assert_eq!((random_session(&mut lab, seed + 100, 300), lab.keys()), first);
    }
}
