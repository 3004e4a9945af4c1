//! Slots on the move, clients that follow them, and failover.

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use redlab::base::Rng;

use super::{Lab, SEEDS};

fn redirects(lab: &Lab) -> u64 {
    lab.0.backend.topology().unwrap().router.redirects
}

#[test]
fn a_client_that_follows_redirections_misses_no_write_while_a_slot_moves() {
    for seed in SEEDS.take(20) {
        let mut rng = Rng::seed_from_u64(seed);
        let mut lab =
            Lab::new(seed, &format!(":cluster;:redirect {}", ["follow", "cache"][seed as usize % 2]));
        let (mut counts, mut owner) = (BTreeMap::new(), 7001);
        let mut traffic = |lab: &mut Lab, rng: &mut Rng| {
            for _ in 0..4 {
                let key = format!(
                    "{}{}",
                    ["{bar}", "{bar}", "other"].choose(rng).unwrap(),
                    rng.random_range(0..12)
                );
                let count = counts.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
                assert_eq!(lab.say(&format!("INCR {key}")), format!("(integer) {count}"), "seed {seed}");
            }
        };
        for _ in 0..3 {
            traffic(&mut lab, &mut rng);
            let target = 7001 + (owner - 7001 + rng.random_range(1..3)) % 3;
            for (port, action) in
                [(target, format!("IMPORTING {owner}")), (owner, format!("MIGRATING {target}"))]
            {
                assert_eq!(lab.on(port, &format!("CLUSTER SETSLOT 5061 {action}")), "OK");
                traffic(&mut lab, &mut rng);
            }
            lab.check_pane();
            while let Some(key) = lab.on(owner, "CLUSTER GETKEYSINSLOT 5061 1").strip_prefix("1) ") {
                assert_eq!(lab.say(&format!("MIGRATE 127.0.0.1 {target} {key} 0 1000")), "OK");
                traffic(&mut lab, &mut rng);
            }
            for port in [target, owner] {
                assert_eq!(lab.on(port, &format!("CLUSTER SETSLOT 5061 NODE {target}")), "OK");
                traffic(&mut lab, &mut rng);
            }
            owner = target;
        }
        let keys: usize = lab.0.backend.engines().map(|engine| engine.state().dbs[0].len()).sum();
        assert_eq!(keys, counts.len());
    }
}

#[test]
fn a_slot_cache_saves_two_trips_in_three_and_learns_from_moved_but_not_from_ask() {
    for seed in SEEDS.take(10) {
        let mut lab = Lab::new(seed, &format!(":cluster;:redirect follow;:fill string s{seed}-user 300"));
        assert!((150..=300).contains(&redirects(&lab)), "{}", redirects(&lab));
        lab.say(&format!(":redirect cache;:fill string s{seed}-user 300"));
        assert_eq!(redirects(&lab), 0);
    }
    let mut lab = Lab::new(1, ":cluster;:redirect cache;CLUSTER SETSLOT 5061 MIGRATING 7002");
    lab.on(7002, "CLUSTER SETSLOT 5061 IMPORTING 7001;3 GET bar");
    assert_eq!(redirects(&lab), 3);
    lab.on(7002, "CLUSTER SETSLOT 5061 NODE 7002;3 GET bar");
    assert_eq!(redirects(&lab), 4);
}

#[test]
fn a_half_opened_migration_ends_in_an_error_and_not_in_a_loop() {
    let mut lab = Lab::new(1, ":cluster;:redirect follow;CLUSTER SETSLOT 5061 MIGRATING 7002");
    assert!(lab.say("GET bar").starts_with("(error) MOVED 5061"));
}

#[test]
fn one_tag_for_all_skews_the_data_and_one_key_the_load() {
    for seed in SEEDS.take(10) {
        let lab = Lab::new(seed, ":cluster;:redirect cache");
        let pane_after = |line: String| {
            let mut lab = lab.fork();
            lab.say(&line);
            lab.pane()
        };
        assert!(pane_after(format!(":fill string {{shop{seed}}} 300")).contains("Skew"));
        assert!(
            pane_after(format!(":fill string shop{seed} 100;200 GET star"))
                .contains("Hot key: star, about 6")
        );
        let even = pane_after(format!(":fill string shop{seed} 300"));
        assert!(!even.contains("Skew") && !even.contains("Hot"), "{even}");
    }
}

#[test]
fn a_plain_failover_waits_for_the_last_write_and_a_forced_one_does_not() {
    for seed in SEEDS.take(10) {
        let delay = Rng::seed_from_u64(seed).random_range(1..2000);
        for (how, kept) in [("", "\"2\""), ("FORCE", "\"1\"")] {
            let mut lab =
                Lab::new(seed, &format!(":cluster 3 replicas 2;INCR bar;:link 7004 slow {delay}ms;INCR bar"));
            lab.on(7004, &format!("CLUSTER FAILOVER {how};:time +1m"));
            assert_eq!(lab.say("GET bar"), kept);
            for port in [7001, 7002, 7007] {
                assert_eq!(lab.on(port, "GET bar"), "(error) MOVED 5061 127.0.0.1:7004");
            }
            for port in [7001, 7007] {
                assert_eq!(lab.on(port, "READONLY;GET bar"), kept);
            }
            lab.check_pane();
        }
    }
}

#[test]
fn a_node_that_was_cut_off_learns_where_the_slots_went() {
    let mut lab = Lab::new(1, ":cluster;:cluster add;:link 7003 cut");
    for (slot, from, to) in [(5061, 7001, 7004), (6000, 7002, 7001)] {
        lab.on(to, &format!("CLUSTER SETSLOT {slot} IMPORTING {from};CLUSTER SETSLOT {slot} NODE {to}"));
    }
    assert_eq!(lab.on(7003, "GET bar"), "(error) MOVED 5061 127.0.0.1:7001");
    lab.say(":link 7003 mend");
    assert_eq!(lab.on(7003, "CLUSTER SLOTS"), lab.on(7004, "CLUSTER SLOTS"));
}

#[test]
fn waiters_follow_their_slot_and_subscribers_hear_every_node() {
    let mut lab = Lab::new(1, ":cluster;BLPOP bar 0;:node 7002;CLUSTER SETSLOT 5061 IMPORTING 7001");
    assert_eq!(lab.say("CLUSTER SETSLOT 5061 NODE 7002"), "(error) MOVED 5061 127.0.0.1:7002");
    assert!(lab.say("SUBSCRIBE news;:node 7003;PUBLISH news hello").contains("hello"));
}

#[test]
fn a_node_that_restarts_keeps_its_place_in_the_cluster() {
    let mut lab = Lab::new(1, ":cluster 3 replicas 1;SET bar 1;:restart;:node 7004;:crash");
    assert_eq!(lab.say("READONLY;GET bar"), "\"1\"");
    assert_eq!(lab.on(7001, "GET foo"), "(error) MOVED 12182 127.0.0.1:7003");
}

#[test]
fn no_order_of_changes_leaves_the_nodes_talking_for_ever() {
    for seed in SEEDS.take(15) {
        let (mut lab, mut rng) =
            (Lab::new(seed, ":cluster 2 replicas 1;:cluster add;:redirect cache"), Rng::seed_from_u64(seed));
        for _ in 0..80 {
            let [one, other] = [(); 2].map(|()| rng.random_range(7001..=7005));
            let lines = format!(
                "CLUSTER FAILOVER|CLUSTER FAILOVER FORCE|CLUSTER REPLICATE {other}|CLUSTER SETSLOT 5061 NODE {other}|\
                 CLUSTER SETSLOT 5061 IMPORTING {other}|CLUSTER SETSLOT 5061 MIGRATING {other}|CLUSTER DELSLOTS 5061|\
                 CLUSTER ADDSLOTS 5061|MIGRATE 127.0.0.1 {other} bar 0 10|:time +6s;INCR bar|:link {one} cut|\
                 :link {one} mend|:link {one} slow 1s|:time +1s|:crash|CLUSTER SHARDS;CLUSTER NODES"
            );
            let line = *lines.split('|').collect::<Vec<_>>().choose(&mut rng).unwrap();
            lab.0.backend.switch_node(one);
            lab.say(line);
        }
        lab.check_pane();
        lab.say(":time +1h");
        let wires = &lab.0.backend.topology().unwrap().wires;
        assert!(
            (7001..=7005).all(|from| (7001..=7005).all(|to| wires.on_the_way(from, to).next().is_none()))
        );
    }
}

#[test]
fn traffic_counts_the_evictions_of_every_node_that_it_visits() {
    let mut lab =
        Lab::new(1, ":cluster;CONFIG SET maxmemory 2kb maxmemory-policy allkeys-lru;:redirect follow");
    let mut blocks = Vec::new();
    lab.0.run_line(b":traffic uniform requests 600 keys 300 json", &mut blocks).unwrap();
    let Some(redlab::shell::Block::Drawing(lines)) = blocks.first() else { panic!("{blocks:?}") };
    let report: String = lines.iter().map(ToString::to_string).collect();
    let evicted: u64 = lab.0.backend.engines().map(|engine| engine.state().stats.evicted).sum();
    assert!(evicted > 0 && report.contains(&format!("\"evictions\": {evicted},")), "{report}");
}
