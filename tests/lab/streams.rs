//! What no transcript can show of streams: the clock and the log.

use rand::{RngExt, SeedableRng};
use redlab::base::Rng;
use redlab::engine::Answer;
use redlab::resp::Reply;

use crate::fixtures::{Lab, START};

fn lab_after(lines: &[&str]) -> Lab {
    let mut lab = Lab::new();
    lines.iter().for_each(|line| drop(lab.run(line)));
    lab.log();
    lab
}

#[test]
fn ids_follow_the_clock_and_never_go_back() {
    let mut lab = Lab::new();
    lab.expect("XADD s * a 1", Reply::bulk(format!("{START}-0")));
    lab.expect("XADD s * a 1", Reply::bulk(format!("{START}-1")));
    lab.engine.advance_to(START + 5);
    lab.expect("XADD s * a 1", Reply::bulk(format!("{}-0", START + 5)));
    lab.run("XSETID s 9000000000000-18446744073709551615");
    lab.expect("XADD s * a 1", Reply::bulk("9000000000001-0"));
}

#[test]
fn a_repeated_message_is_recognised_only_for_a_while() {
    let mut lab = Lab::new();
    lab.expect("XADD s IDMP till receipt * a 1", Reply::bulk(format!("{START}-0")));
    lab.engine.advance_to(START + 99_999);
    lab.expect("XADD s IDMP till receipt * a 1", Reply::bulk(format!("{START}-0")));
    lab.engine.advance_to(START + 100_000);
    lab.expect("XADD s IDMP till receipt * a 1", Reply::bulk(format!("{}-0", START + 100_000)));
}

#[test]
fn a_reader_that_waits_to_claim_is_served_when_an_entry_has_idled_long_enough() {
    let mut lab = lab_after(&["XADD s 1 a 1", "XGROUP CREATE s g 0", "XREADGROUP GROUP g ann STREAMS s >"]);
    assert_eq!(lab.run("XREADGROUP GROUP g bob BLOCK 0 CLAIM 500 STREAMS s >"), Answer::Blocked);
    let bob = std::mem::replace(&mut lab.client, lab.engine.connect("ann"));
    lab.engine.advance_to(START + 300);
    // Reading it again starts its idle time afresh.
    lab.run("XREADGROUP GROUP g ann STREAMS s 0");
    lab.engine.advance_to(START + 799);
    assert_eq!(lab.engine.take_deliveries(), []);
    lab.engine.advance_to(START + 60_000);
    let entry = vec![Reply::bulk("1-0"), Reply::bulks(["a", "1"]), Reply::Int(500), Reply::Int(2)];
    let stream = Reply::Array(vec![Reply::bulk("s"), Reply::Array(vec![Reply::Array(entry)])]);
    assert_eq!(lab.engine.take_deliveries(), [(bob, Reply::Array(vec![stream]))]);
}

/// These are the forms that Redis 8.8 sends to a replica, with the lab's time in place of its own.
#[test]
fn reads_and_claims_are_logged_as_their_effects() {
    let mut lab = lab_after(&["XADD s 1 a 1", "XADD s 2 a 1", "XGROUP CREATE s g 0"]);
    let claim =
        |who, count| format!("XCLAIM s g {who} 0 2-0 TIME {START} RETRYCOUNT {count} FORCE JUSTID LASTID");
    for (line, logged) in [
        (
            "XREADGROUP GROUP g d COUNT 1 NOACK STREAMS s >",
            "MULTI; XGROUP SETID s g 1-0 ENTRIESREAD 1; XGROUP CREATECONSUMER s g d; EXEC",
        ),
        (
            "XREADGROUP GROUP g e STREAMS s >",
            &format!("MULTI; {} 1-0; XGROUP SETID s g 2-0 ENTRIESREAD 2; EXEC", claim("e", 1)),
        ),
        ("XAUTOCLAIM s g f 0 0", &format!("{} 2-0", claim("f", 2))),
        ("XREADGROUP GROUP g f STREAMS s 0", ""),
        ("XCLAIM s g new 0 9", ""),
        ("XCLAIM s g f 0 9 LASTID 10-9", "XGROUP SETID s g 10-9 ENTRIESREAD 2"),
        ("XADD s MAXLEN ~ 10 2-* a 1", "XADD s MAXLEN = 3 2-1 a 1"),
        ("XTRIM s MINID ~ 5", "XTRIM s MINID = 18446744073709551615-18446744073709551615"),
    ] {
        lab.run(line);
        assert_eq!(lab.log().join("; "), logged, "{line}");
    }
}

#[test]
fn replaying_the_log_later_gives_the_same_stream() {
    for seed in 0..20 {
        let start = ["XGROUP CREATE s g 0 MKSTREAM", "XGROUP CREATE s h 0"];
        let (mut lab, mut replica, mut rng) =
            (lab_after(&start), lab_after(&start), Rng::seed_from_u64(seed));
        lab.run("CONFIG SET stream-node-max-entries 3");
        for step in 1..120 {
            let (id, count) = (rng.random_range(step.max(15) - 15..=step), rng.random_range(1..9));
            let (group, who) = (["g", "h"][rng.random_range(0..2)], ["ann", "bob"][rng.random_range(0..2)]);
            lab.run(&match rng.random_range(0..12) {
                0 => format!("XADD s MAXLEN ~ {count} {step}-* a 1"),
                1 => format!("XTRIM s MINID ~ {id} {}", ["KEEPREF", "DELREF", "ACKED"][count % 3]),
                2 | 3 => format!("XREADGROUP GROUP {group} {who} COUNT {count} CLAIM 30 STREAMS s >"),
                4 => format!("XAUTOCLAIM s {group} {who} 20 0 COUNT {count}"),
                5 => format!("XCLAIM s {group} {who} 10 {id} IDLE 7"),
                6 => format!("XNACK s {group} SILENT IDS 1 {id}"),
                7 => format!("XACKDEL s {group} ACKED IDS 1 {id}"),
                _ => format!("XADD s {step}-* a {count}"),
            });
            lab.engine.advance_to(lab.engine.now() + 5);
        }
        replica.engine.advance_to(lab.engine.now());
        for line in lab.log() {
            assert!(!matches!(replica.run(&line), Answer::Reply(Reply::Error(_))), "{line}");
        }
        for line in ["XRANGE s - +", "XPENDING s g - + 999", "XPENDING s h - + 999"] {
            assert_eq!(replica.run(line), lab.run(line), "{line}, seed {seed}");
        }
    }
}

#[test]
fn a_count_of_entries_past_the_largest_integer_does_not_spoil_the_snapshot() {
    let mut lab = lab_after(&["XADD s 1 a 1", "XSETID s 1 ENTRIESADDED 9223372036854775807", "XADD s 2 a 1"]);
    lab.expect("DEBUG RELOAD", Reply::ok());
    lab.expect("XLEN s", Reply::Int(2));
}

#[test]
fn a_huge_name_is_not_repeated_for_every_entry() {
    let name = "c".repeat(1 << 20);
    let script = format!(
        ":fill stream s 600\nXGROUP CREATE s g 0\nXREADGROUP GROUP g {name} STREAMS s >\nXPENDING s g\n\
         XREADGROUP GROUP g ann STREAMS s >\nXAUTOCLAIM s g {name} 0 0 COUNT 600 JUSTID\n\
         XAUTOCLAIM s g {name} 0 0 COUNT 2 JUSTID\n"
    );
    let out = crate::scripts::printed(&script);
    assert_eq!(out.matches("once for each entry").count(), 2, "{out}");
    assert!(out.contains("MiB\n1) (integer) 0\n") && out.ends_with("3) (empty array)\n"), "{out}");
}
