//! Each failure appears, and its repair removes it, under many seeds.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use redlab::base::Rng;

use super::{Lab, SEEDS};

const PAIR: &str = ":node add;REPLICAOF 127.0.0.1 6379;:node 6379";
const PORTS: [u16; 4] = [6379, 6380, 6381, 6382];

fn seeded() -> impl Iterator<Item = (Lab, Rng)> {
    SEEDS.map(|seed| (Lab::new(seed, PAIR), Rng::seed_from_u64(seed)))
}

#[test]
fn a_read_is_stale_for_just_as_long_as_the_link_is_slow_and_wait_outlasts_that() {
    for (mut lab, mut rng) in seeded() {
        let delay = rng.random_range(2..5000);
        lab.say(&format!("SET a old;:link 6380 slow {delay}ms;SET a new"));
        let mut patient = lab.fork();
        assert_eq!(lab.on(6380, &format!(":time +{}ms;GET a", delay - 1)), "\"old\"");
        assert!(lab.pane().contains("SET a new"));
        assert_eq!(lab.say(":time +1ms;GET a"), "\"new\"");

        assert_eq!(patient.fork().say(&format!("WAIT 1 {0};:time +{0}ms", 2 * delay - 1)), "(integer) 0");
        let began = patient.0.backend.now();
        assert_eq!(patient.say("WAIT 1 60000;GET a;:node 6380;GET a"), "\"new\"");
        assert_eq!(patient.0.backend.now() - began, 2 * delay);
    }
}

#[test]
fn the_backlog_decides_between_a_partial_and_a_full_resync() {
    for (mut lab, mut rng) in seeded() {
        let bytes = rng.random_range(33_000..200_000);
        for (backlog, syncs, remark) in [("16kb", ["2", "0"], "It missed"), ("1mb", ["1", "1"], "partial")] {
            let mut lab = lab.fork();
            lab.say(&format!(
                "CONFIG SET repl-backlog-size {backlog};:link 6380 cut;SET a {}",
                "x".repeat(bytes)
            ));
            assert_eq!(lab.info(6380, "master_link_status"), "down");
            assert_eq!(lab.say("STRLEN a"), "(integer) 0");
            assert_eq!(lab.say(":link 6380 mend;STRLEN a"), format!("(integer) {bytes}"));
            assert_eq!(["sync_full", "sync_partial_ok"].map(|field| lab.info(6379, field)), syncs);
            assert!(lab.pane().contains(remark));
        }
        assert_eq!(lab.say("EXISTS a"), "(integer) 0");
    }
}

#[test]
fn a_promotion_loses_acknowledged_writes_unless_the_master_insists_on_a_replica() {
    for (lab, mut rng) in seeded() {
        let (safe, risky) = (rng.random_range(1..20), rng.random_range(1..20));
        for (needed, acknowledged) in [(0, safe + risky), (1, safe)] {
            let mut lab = lab.fork();
            lab.say(&format!("CONFIG SET min-replicas-to-write {needed};{safe} INCR paid;:link 6380 cut"));
            assert_eq!(lab.say(&format!("{risky} INCR paid;GET paid")), format!("\"{acknowledged}\""));
            lab.on(6380, "REPLICAOF NO ONE;:link 6380 mend;:node 6379;REPLICAOF 127.0.0.1 6380");
            assert_eq!(lab.say("GET paid"), format!("\"{safe}\""));
            assert_eq!(lab.pane().contains("lost"), acknowledged > safe);
        }
    }
}

#[test]
fn a_late_command_finds_the_key_that_it_found_on_the_master() {
    let mut lab = Lab::new(1, PAIR);
    lab.say(":link 6380 slow 5s;SET a 1 EX 1;HSETEX h EX 1 FIELDS 1 f 1;HSET h g 1;HEXPIRE h 1 FIELDS 1 g");
    lab.say("INCR a;PERSIST a;HINCRBY h f 1;HPERSIST h FIELDS 2 f g;SET b 1 EX 1;:time +5s");
    assert_eq!(lab.on(6380, "DBSIZE"), "(integer) 3");
    assert_eq!(
        [lab.say("GET a"), lab.say("HGET h f"), lab.say("HGET h g"), lab.say("GET b")],
        ["\"2\"", "\"2\"", "\"1\"", "(nil)"]
    );
    assert_eq!(lab.say(":time +1s;DBSIZE"), "(integer) 3");
    assert_eq!(lab.say(":time +100ms;DBSIZE"), "(integer) 2");
}

#[test]
fn a_replica_that_holds_only_expired_keys_still_answers_and_collects_them_once_promoted() {
    let mut lab = Lab::new(1, PAIR);
    assert_eq!(lab.say("SET a 1 EX 1;:link 6380 cut;:time +30d;:node 6380;RANDOMKEY"), "\"a\"");
    let mut told = Vec::new();
    ["GET a", ":why"].iter().for_each(|line| _ = lab.0.run_line(line.as_bytes(), &mut told));
    assert!(format!("{told:?}").contains("hidden"), "{told:?}");
    assert_eq!(lab.say("SCAN 0;DBSIZE"), "(integer) 1");
    assert_eq!(lab.fork().say("CONFIG SET replica-read-only no;SETNX a 2;DBSIZE"), "(integer) 1");
    assert_eq!(lab.say("REPLICAOF NO ONE;:time +1s;DBSIZE"), "(integer) 0");
}

#[test]
fn a_replica_leaves_eviction_to_its_master() {
    let mut lab = Lab::new(1, PAIR);
    lab.on(6380, "CONFIG SET maxmemory 1kb maxmemory-policy allkeys-lru");
    lab.on(6379, "CONFIG SET maxmemory 4kb maxmemory-policy allkeys-lru;:fill string k 500");
    assert_eq!(lab.on(6379, "DEBUG DIGEST"), lab.on(6380, "DEBUG DIGEST"));
    assert_eq!(lab.info(6380, "evicted_keys"), "0");
}

#[test]
fn a_ring_has_no_master_and_stays_down() {
    let mut lab = Lab::new(1, PAIR);
    assert_eq!(lab.say("REPLICAOF 127.0.0.1 6380;:time +1d"), "OK");
    assert_eq!(lab.info(6379, "master_link_status"), "down");
    assert!(lab.pane().contains("ring"));
}

#[test]
fn a_master_that_restarts_empty_empties_its_replica() {
    for (files, keys) in
        [("CONFIG SET save \"\"", "(integer) 0"), ("CONFIG SET appendonly yes", "(integer) 1")]
    {
        let mut lab = Lab::new(1, PAIR);
        assert_eq!(lab.say(&format!("{files};SET a 1;:time +2s;:crash;:node 6380;DBSIZE")), keys);
        assert_eq!(lab.say(":node 6379;SET b 1;:node 6380;GET b"), "\"1\"");
    }
}

#[test]
fn a_replicas_aof_holds_what_it_was_sent_and_nothing_older() {
    let mut lab = Lab::new(1, "SET synced 1;:node add;CONFIG SET appendonly yes;SET own 1;:time +2s");
    lab.say("REPLICAOF 127.0.0.1 6379;:node 6379;SET streamed 1;:time +2s;:node 6380;:crash");
    assert_eq!([lab.say("EXISTS synced streamed"), lab.say("EXISTS own")], ["(integer) 2", "(integer) 0"]);
    assert_eq!([lab.info(6380, "role"), lab.info(6379, "connected_slaves")], ["master", "0"]);
}

#[test]
fn undo_brings_back_what_a_full_sync_replaced() {
    let mut lab = Lab::new(1, "SET mine 1;:node add;:node 6379");
    assert_eq!(lab.say("REPLICAOF 127.0.0.1 6380;GET mine"), "(nil)");
    assert_eq!(lab.say(":undo;:undo;INCR mine"), "(integer) 2");
    assert_eq!(lab.info(6380, "connected_slaves"), "0");
}

fn random_line(rng: &mut Rng) -> String {
    let ([one, other], n) = ([(); 2].map(|()| *PORTS.choose(rng).unwrap()), rng.random_range(0..6));
    let millis = rng.random_range(1..900);
    match rng.random_range(0..33) {
        0..3 => format!(":node {one}"),
        3 | 4 => format!("REPLICAOF 127.0.0.1 {other}"),
        5 => "REPLICAOF NO ONE".into(),
        6 => format!(":link {one} cut"),
        7 | 8 => format!(":link {one} slow {millis}ms"),
        9 => format!(":link {one} mend"),
        10..14 => format!(":time +{millis}ms"),
        14 => format!("CLIENT KILL TYPE {}", ["master", "replica"][n % 2]),
        15 => format!("SELECT {}", n % 2),
        16 => format!("MULTI;INCR k{n};SELECT {};LPUSH l x;EXEC", n % 2),
        17 => format!("SET big {}", "x".repeat(9000)),
        18 => format!("SADD s a b c {n};SPOP s"),
        19 => format!("HSETEX h PX {millis} FIELDS 1 f{n} 1"),
        20 => format!("HINCRBY h f{n} 1;HRANDFIELD h;HPERSIST h FIELDS 1 f0"),
        21 => format!("XADD x * n {n};XGROUP CREATE x g 0;XREADGROUP GROUP g c STREAMS x >"),
        22 => "EVAL \"redis.call('incr','e') return redis.call('pexpire','e',500)\" 0".into(),
        23 => format!("PERSIST k{n}"),
        24 => format!("MIGRATE 127.0.0.1 {other} k{n} 0 100 REPLACE"),
        25..28 => format!("SET k{n} 1 PX {millis}"),
        28..30 => format!("INCR k{n}"),
        30 => [":crash", ":restart", "CONFIG SET appendonly yes"][n % 3].into(),
        _ => format!("GET k{n}"),
    }
}

fn four_nodes(seed: u64) -> Lab {
    let mut lab = Lab::new(
        seed,
        &format!("{PAIR};:node add;REPLICAOF 127.0.0.1 6380;:node add;REPLICAOF 127.0.0.1 6379"),
    );
    PORTS.iter().rev().for_each(|port| _ = lab.on(*port, "CONFIG SET repl-backlog-size 16kb"));
    lab
}

#[test]
fn whatever_happens_the_replicas_end_with_their_masters_data() {
    let mut syncs = [0, 0];
    for seed in SEEDS {
        let (mut lab, mut rng) = (four_nodes(seed), Rng::seed_from_u64(seed));
        for step in 0..200 {
            lab.say(&random_line(&mut rng));
            if step % 20 == 0 {
                lab.check_pane();
            }
        }
        let head = *PORTS.choose(&mut rng).unwrap();
        lab.on(head, "REPLICAOF NO ONE");
        for port in PORTS {
            lab.say(&format!(":link {port} mend"));
            if port != head {
                lab.on(port, &format!("REPLICAOF 127.0.0.1 {head}"));
            }
        }
        let portraits = PORTS.map(|port| {
            [
                lab.on(port, "DEBUG DIGEST"),
                lab.info(port, "master_replid"),
                lab.info(port, "master_repl_offset"),
            ]
        });
        assert!(portraits.iter().all(|portrait| *portrait == portraits[0]), "seed {seed}: {portraits:?}");
        for stats in lab.0.backend.engines().map(|engine| &engine.state().stats) {
            syncs = [syncs[0] + stats.full_syncs, syncs[1] + stats.partial_syncs];
        }
    }
    assert!(syncs.iter().all(|count| *count > 2 * SEEDS.end), "{syncs:?}");
}

#[test]
fn a_fork_goes_on_exactly_as_its_original_and_leaves_it_alone() {
    for seed in SEEDS.take(10) {
        let (mut lab, mut rng) = (four_nodes(seed), Rng::seed_from_u64(seed));
        (0..60).for_each(|_| _ = lab.say(&random_line(&mut rng)));
        let (mut copy, lines) = (lab.fork(), (0..60).map(|_| random_line(&mut rng)).collect::<Vec<_>>());
        let story = |lab: &mut Lab| lines.iter().map(|line| lab.say(line) + &lab.pane()).collect::<Vec<_>>();
        assert_eq!(story(&mut copy), story(&mut lab), "seed {seed}");
    }
}
