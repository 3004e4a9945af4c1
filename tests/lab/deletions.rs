//! How deletions that no client asked for are logged. The forms are those that Redis 8.8 sends to a replica.

use redlab::resp::Reply;

use crate::fixtures::{Lab, START};

/// A lab whose keys `a` and `b` have expired, and have not been collected.
fn with_stale_keys(setting: &str) -> Lab {
    let mut lab = Lab::new();
    lab.expect(&format!("CONFIG SET {setting}"), Reply::ok());
    for line in ["DEBUG SET-ACTIVE-EXPIRE 0", "SET a 1 PX 1", "SET b 1 PX 1"] {
        lab.expect(line, Reply::ok());
    }
    lab.engine.advance_to(START + 5);
    lab.log();
    lab
}

fn names_logged(lab: &mut Lab, lines: &[&str]) -> Vec<String> {
    lines.iter().for_each(|line| drop(lab.run(line)));
    lab.log().iter().map(|line| line.split(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn keys_that_browsing_expires_are_bound_together_only_in_a_transaction() {
    for browse in ["SCAN 0", "RANDOMKEY"] {
        for (allowed, lines, logged) in [
            ("yes", &[browse][..], &["DEL", "DEL"][..]),
            ("no", &[browse], &["DEL", "DEL"]),
            ("yes", &["MULTI", browse, "EXEC"], &["MULTI", "DEL", "DEL", "EXEC"]),
            ("no", &["MULTI", browse, "EXEC"], &[]),
            ("no", &["EVAL return(redis.call('scan',0)) 0"], &[]),
        ] {
            let mut lab = with_stale_keys(&format!("lazyexpire-nested-arbitrary-keys {allowed}"));
            assert_eq!(names_logged(&mut lab, lines), logged, "{allowed} {lines:?}");
            lab.expect("DBSIZE", Reply::Int(if logged.is_empty() { 2 } else { 0 }));
        }
    }
}

#[test]
fn each_lazyfree_setting_turns_its_own_deletions_into_unlink() {
    let evict = "CONFIG SET maxmemory-policy allkeys-lru maxmemory 1";
    for (lines, cause) in [
        (["SET k 1", "GET a"], "expire"),
        (["SET k 1", "EXPIRE k -1"], "expire"),
        (["SET k 1", "GETEX k PXAT 1"], "expire"),
        (["SET k 1", "INCREX k PXAT 1"], "expire"),
        (["SET k 1", "SET k 1 PXAT 1"], "server-del"),
        (["SADD k 1", "SPOP k 5"], "server-del"),
        (["SET k 1", evict], "eviction"),
        (["SET k 1", "GETDEL k"], "none"),
    ] {
        for setting in ["expire", "server-del", "eviction"] {
            let mut lab = with_stale_keys(&format!("lazyfree-lazy-{setting} yes"));
            let expected = if setting == cause { "UNLINK" } else { "DEL" };
            assert_eq!(names_logged(&mut lab, &lines)[1], expected, "{setting} {lines:?}");
        }
    }
}
