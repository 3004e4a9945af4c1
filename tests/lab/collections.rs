//! What no transcript can show of hashes, lists and sets: the clock, the log and the limits of the lab.

use rand::{RngExt, SeedableRng};
use redlab::base::Rng;
use redlab::engine::{Answer, Event, Expiry, KeyEvent};
use redlab::resp::Reply;

use crate::fixtures::{Lab, START};

/// Each field that has expired, with when and how it was collected.
fn collected(lab: &mut Lab) -> Vec<(i64, String, Expiry)> {
    let collection = |event| match event {
        Event::Key { key, event: KeyEvent::FieldExpired { field, collected, how, .. }, .. } => {
            Some((collected - START, format!("{}.{}", key.escape_ascii(), field.escape_ascii()), how))
        }
        _ => None,
    };
    lab.engine.take_events().into_iter().filter_map(collection).collect()
}

#[test]
fn a_field_goes_when_it_is_asked_for_or_at_the_next_tick() {
    let mut lab = Lab::new();
    lab.run("HSETEX h PX 10 FIELDS 3 a 1 b 2 c 3");
    lab.log();
    lab.engine.set_tracing(true);
    lab.engine.advance_to(START + 10);
    lab.expect("HGET h a", Reply::bulk("1"));
    lab.engine.advance_to(START + 11);
    lab.expect("HGETALL h", Reply::Map(Vec::new()));
    lab.expect("HLEN h", Reply::Int(3));
    lab.expect("HGET h a", Reply::Nil);
    assert_eq!(lab.engine.next_wake(), Some(START + 100));
    lab.engine.advance_to(START + 100);
    lab.expect("DBSIZE", Reply::Int(0));
    assert_eq!(lab.log(), ["HDEL h a", "MULTI", "HDEL h c", "HDEL h b", "EXEC"]);
    let expected = [(11, "h.a", Expiry::Lazy), (100, "h.c", Expiry::Active), (100, "h.b", Expiry::Active)];
    assert_eq!(collected(&mut lab), expected.map(|(at, name, how)| (at, name.to_owned(), how)));
}

#[test]
fn deadlines_follow_a_hash_to_its_new_name_and_end_with_it() {
    let mut lab = Lab::new();
    for key in ["renamed", "copied", "moved", "overwritten", "deleted", "persisted"] {
        lab.run(&format!("HSETEX {key} EX 5 FIELDS 1 f v"));
    }
    for line in
        ["RENAME renamed new", "COPY copied copy DB 2", "MOVE moved 1", "SWAPDB 1 3", "SET overwritten x"]
    {
        lab.run(line);
    }
    for line in ["DEL deleted", "HSET deleted f v", "HPERSIST persisted FIELDS 1 f"] {
        lab.run(line);
    }
    lab.engine.advance_to(START + 6000);
    lab.expect("EXISTS overwritten deleted persisted", Reply::Int(3));
    assert_eq!(lab.engine.state().dbs.iter().map(|db| db.len()).sum::<usize>(), 3);
    // Only a save point is still to come.
    lab.run("SAVE");
    assert_eq!(lab.engine.next_wake(), None);
}

#[test]
fn a_tick_collects_at_most_a_thousand_fields() {
    let mut lab = Lab::new();
    let pairs: String = (0..2500).map(|field| format!(" {field} v")).collect();
    lab.run(&format!("HSETEX h PX 1 FIELDS 2500{pairs}"));
    lab.engine.advance_to(START + 200);
    lab.expect("HLEN h", Reply::Int(500));
    lab.engine.advance_to(START + 365 * 86_400_000);
    lab.expect("DBSIZE", Reply::Int(0));
}

#[test]
fn a_long_skip_collects_as_the_ticks_would_have() {
    let [skipped, ticked] = [600_000, 50_000].map(|stride| {
        let (mut lab, mut rng) = (Lab::new(), Rng::seed_from_u64(7));
        lab.run("CONFIG SET hash-max-listpack-entries 4");
        for field in 0..60 {
            let (key, life) = (rng.random_range(0..12), rng.random_range(1..700_000));
            lab.run(&format!("HSETEX k{key} PX {life} FIELDS 1 f{field} v"));
        }
        (0..8).for_each(|key| _ = lab.run(&format!("PEXPIRE k{key} {}", rng.random_range(1..700_000))));
        lab.log();
        (1..=600_000 / stride).for_each(|step| lab.engine.advance_to(START + step * stride));
        lab.log()
    });
    assert!(skipped.len() > 20 && skipped.iter().any(|line| line.starts_with("DEL")));
    assert_eq!(skipped, ticked);
}

#[test]
fn a_waiting_pop_times_out_on_the_clock() {
    for line in [
        "BLPOP a b 1.5",
        "BRPOP a 1.5",
        "BLMOVE a b LEFT LEFT 1.5",
        "BRPOPLPUSH a b 1.5",
        "BLMPOP 1.5 1 a LEFT",
    ] {
        let mut lab = Lab::new();
        assert_eq!(lab.run(line), Answer::Blocked);
        lab.engine.advance_to(START + 1499);
        assert_eq!(lab.engine.take_deliveries(), []);
        lab.engine.advance_to(START + 1500);
        assert_eq!(lab.engine.take_deliveries(), [(lab.client, Reply::NilArray)]);
    }
}

#[test]
fn a_draw_that_would_fill_memory_is_refused() {
    let mut lab = Lab::new();
    let large = "x".repeat(1 << 20);
    lab.run(&format!("HSET h f {large}"));
    lab.run(&format!("SADD s {large}"));
    for line in ["HRANDFIELD h -1000 WITHVALUES", "SRANDMEMBER s -1000"] {
        lab.expect(line, Reply::Error("ERR redlab: a reply may repeat at most 512 MiB".into()));
    }
    lab.expect("HRANDFIELD h -1000", Reply::bulks(["f"; 1000]));
}

#[test]
fn writes_are_logged_as_redis_logs_them() {
    // Recorded from the replication stream of Redis 8.8.
    let recorded = [
        ("HSET h a 1 b 2 c 3 d 4", "HSET h a 1 b 2 c 3 d 4"),
        ("HEXPIREAT h 4102444800 NX FIELDS 3 a nope b", "HPEXPIREAT h 4102444800000 NX FIELDS 2 a b"),
        ("hpexpireat h 4102444800001 fields 2 a c gt", "hpexpireat h 4102444800001 fields 1 a gt"),
        ("HEXPIRE h 100 FIELDS 1 nope", ""),
        ("HGETEX h EXAT 4102444800 FIELDS 2 c nope", "HPEXPIREAT h 4102444800000 FIELDS 2 c nope"),
        ("HGETEX h PERSIST FIELDS 2 c nope", "HPERSIST h FIELDS 2 c nope"),
        ("HGETEX h FIELDS 1 c", ""),
        ("HSETEX h FIELDS 1 e 5 FNX EXAT 4102444800", "HSETEX h FIELDS 1 e 5 FNX PXAT 4102444800000"),
        ("HINCRBYFLOAT h e 0.5", "HSETEX h KEEPTTL FIELDS 1 e 5.5"),
        ("HEXPIRE h 0 FIELDS 2 a b", "MULTI; HDEL h a; HDEL h b; EXEC"),
        ("HGETDEL h FIELDS 2 c nope", "HDEL h c nope"),
        ("HSETEX h PX 0 FIELDS 1 d 9", "HDEL h d"),
        ("RPUSH l a b c d e f", "RPUSH l a b c d e f"),
        ("BLPOP nope l 0", "LPOP l"),
        ("BLMOVE l m left right 0", "LMOVE l m left right"),
        ("BRPOPLPUSH l m 0", "RPOPLPUSH l m"),
        ("LMPOP 1 l LEFT", "LPOP l 1"),
        ("BLMPOP 0 1 l RIGHT COUNT 7", "RPOP l 2"),
        ("LTRIM m 0 -1", ""),
        ("SADD s 1", "SADD s 1"),
        ("SPOP s", "SREM s 1"),
        ("SADD s 1 2", "SADD s 1 2"),
        ("SPOP s 5", "DEL s"),
    ];
    let mut lab = Lab::new();
    for (line, logged) in recorded {
        lab.run(line);
        assert_eq!(lab.log().join("; "), logged, "{line}");
    }
}

#[test]
fn each_member_drawn_moves_a_rehash_on() {
    let mut lab = Lab::new();
    (0..=1024).for_each(|member| drop(lab.run(&format!("SADD s m{member}"))));
    let is_rehashing = |lab: &mut Lab| format!("{:?}", lab.run("DEBUG HTSTATS-KEY s")).contains("target");
    assert!(is_rehashing(&mut lab));
    lab.run("SRANDMEMBER s -1024");
    assert!(!is_rehashing(&mut lab));
}

#[test]
fn debug_object_tells_the_length_in_a_snapshot() {
    let mut lab = Lab::new();
    lab.run("SET k hello");
    assert!(format!("{:?}", lab.run("DEBUG OBJECT k")).contains(" encoding:embstr serializedlength:6 lru:"));
}
