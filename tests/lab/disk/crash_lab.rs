//! What each kind of stop loses, and what the lab says of it.

use super::assert_tells;
use crate::scripts::printed;

#[track_caller]
fn tells(script: &str, parts: &[&str]) {
    assert_tells(&printed(&script.replace("; ", "\n")), parts);
}

#[test]
fn a_crash_goes_back_to_the_snapshot_and_lists_each_lost_write() {
    tells(
        "set a 1; save; set b 2 ex 9; select 2; incr n; :crash; dbsize; :restore before-crash; dbsize",
        &[
            "dump.rdb (1 key)",
            "Lost 2 writes",
            "- SET b 2 PXAT 1893499209000 - [2] incr n To",
            "(integer) 1",
            "(integer) 2",
        ],
    );
    tells("set a 1; :restart; get a", &["saved a snapshot", "Nothing was lost", "\"1\""]);
    tells("config set save \"\"; set a 1; :restart; :undo; get a", &["Everything was lost", "\"1\""]);
    tells(
        "set a 1; save; set b 1; shutdown nosave; dbsize; set c 1; shutdown; dbsize",
        &["(integer) 1", "(integer) 2"],
    );
}

#[test]
fn losses_are_counted_across_earlier_crashes_and_restores() {
    let start = "set a 1; save; :backup old; set b 1; :crash; set c 1; save; set d 1";
    tells(&format!("{start}; :restore old"), &["- set b 1", "Lost 2 writes", "- set c 1 - set d 1 To"]);
    tells(
        &format!("{start}; :crash; :crash"),
        &["- set b 1", "Lost 1 write", "- set d 1", "Nothing was lost"],
    );
    tells("save; 5000 incr n; :crash", &["Lost 5000 writes", "(4994 not listed)"]);
}

#[test]
fn the_three_modes_differ_only_in_a_power_cut() {
    for (mode, after_crash, after_power_cut) in [("always", 3, 3), ("everysec", 3, 2), ("no", 3, 1)] {
        let writes = format!(
            "config set appendonly yes appendfsync {mode}; incr n; :time +31s; incr n; :time +2s; incr n"
        );
        tells(&format!("{writes}; :crash; get n"), &[&format!("\"{after_crash}\"")]);
        tells(&format!("{writes}; :powercut; get n"), &[&format!("\"{after_power_cut}\"")]);
    }
}

#[test]
fn no_appendfsync_on_rewrite_suspends_even_always() {
    for (setting, outcome) in [("no", "Nothing was lost"), ("yes", "Lost 1 write")] {
        let start =
            format!("config set appendonly yes appendfsync always no-appendfsync-on-rewrite {setting}");
        let job = "set a 1; config set rdb-key-save-delay 9000000; bgrewriteaof";
        tells(
            &format!("{start}; {job}; set b 1; :time +5s; :powercut"),
            &["rewrite had not finished", "2.incr.aof", outcome],
        );
    }
}

#[test]
fn a_background_save_holds_the_instant_at_which_it_began() {
    let start = "set a old; config set rdb-key-save-delay 1000000; bgsave; set a new";
    tells(
        &format!("{start}; :pane disk; :time +1s; :crash; get a"),
        &["BGSAVE", "copied", "Lost 1 write", "\"old\""],
    );
    tells(&format!("{start}; :crash"), &["had not finished", "found no snapshot"]);
}

#[test]
fn a_save_point_needs_both_its_changes_and_its_seconds() {
    let start = "config set save \"10 2\"; incr n";
    tells(&format!("{start}; :time +1h; :crash"), &["found no snapshot"]);
    tells(&format!("{start}; incr n; :time +10s; :crash"), &["found no snapshot"]);
    tells(
        &format!("{start}; incr n; :time +365d; lastsave; :crash"),
        &["(integer) 1893499211", "Nothing was lost"],
    );
    tells("set a 1; save; flushall; :crash", &["dump.rdb (0 keys)", "Nothing was lost"]);
}

#[test]
fn the_log_rewrites_itself_once_it_has_grown() {
    let start = "config set appendonly yes auto-aof-rewrite-min-size 1kb; 100 incr n";
    tells(
        &format!("{start}; :time +1s; :pane disk; :powercut; get n"),
        &["2.base.rdb", "last rewrite: 2.2 KiB", "\"100\""],
    );
}

#[test]
fn a_replay_lets_no_key_expire_before_the_log_says_so() {
    let writes = "set kept 1 ex 5; incr kept; persist kept; set gone 1 ex 5; incr gone; hsetex h ex 5 fields 1 f 1; hincrby h f 1; hpersist h fields 1 f";
    let script = format!("config set appendonly yes; debug set-active-expire 0; {writes}; :time +9s; :crash");
    tells(&format!("{script}; mget kept gone; hget h f"), &["1) \"2\" 2) (nil) \"2\""]);
}

#[test]
fn a_repeated_idempotent_message_stays_one_entry_in_a_late_replay() {
    let send = "xadd s idmp p x minid ~ 1 limit 9 * f v";
    tells(
        &format!("config set appendonly yes; {send}; {send}; :time +1h; {send}; :time +1h; :crash; xlen s"),
        &["Nothing was lost", "(integer) 2"],
    );
}

#[test]
fn a_torn_tail_takes_its_whole_transaction_with_it() {
    let writes = "config set appendonly yes; set a 1; multi; incr n; incr m; exec";
    tells(
        &format!("{writes}; :tear 3; dbsize; set z 1; :crash; dbsize"),
        &["truncated at byte 50", "Lost 2 writes", "(integer) 1", "(integer) 2"],
    );
    tells(
        &format!("{writes}; config set aof-load-truncated no; :tear; dbsize"),
        &["Cannot load", "at byte 50", "(integer) 3"],
    );
}

#[test]
fn turning_the_aof_on_by_restart_starts_empty_and_the_snapshot_is_kept() {
    tells(
        "set a 1; :restart appendonly yes; dbsize; :restart; :restart appendonly no; dbsize; :restore before-aof; get a",
        &["found no AOF", "dump.rdb was not read", "before-aof", "(integer) 0", "(integer) 0", "\"1\""],
    );
}

#[test]
fn filters_and_functions_come_back_from_either_kind_of_base() {
    let library = r##"function load "#!lua name=l\nredis.register_function('f', function() return 7 end)""##;
    for preamble in ["yes", "no"] {
        let script = format!(
            "bf.add b x; cf.add c y; {library}; config set aof-use-rdb-preamble {preamble} appendonly yes; bf.add b z; :crash"
        );
        tells(
            &format!("{script}; bf.mexists b x z; cf.exists c y; fcall f 0"),
            &["Nothing was lost", "1) (integer) 1 2) (integer) 1 (integer) 1 (integer) 7"],
        );
    }
}

#[test]
fn a_replica_s_aof_holds_what_a_full_sync_brought() {
    let replica = ":node add; set own 1; config set appendonly yes; replicaof 127.0.0.1 6379; :time +1s";
    tells(&format!("set a 1; {replica}; :link 6380 cut; :crash; keys *"), &["Nothing was lost", "1) \"a\""]);
}

#[test]
fn the_pane_shows_the_log_beside_what_was_typed() {
    let script = "config set appendonly yes; sadd s x; :time +2s; spop s; :pane disk";
    tells(script, &["OS cache 1 write", "RDB version 14", "disk sadd s x", "cache SREM s x", "typed spop s"]);
}

#[test]
fn restoring_what_is_already_there_loses_nothing() {
    tells(
        "set b 2; save; :backup y; flushall; set c 3; :restore y; :restore y",
        &["Lost 2 writes", "Nothing was lost"],
    );
}
