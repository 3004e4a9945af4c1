//! Replies that name one large value many times.

use redlab::engine::Answer;
use redlab::resp::Reply;

use crate::fixtures::Lab;

/// With a value of 1 MiB, this many mentions are past the limit.
const MANY: usize = 520;

fn too_large() -> Reply {
    Reply::Error("ERR redlab: a reply may repeat at most 512 MiB".into())
}

fn many(word: &str) -> String {
    [word; MANY].join(" ")
}

fn items(lab: &mut Lab, line: &str) -> Vec<Reply> {
    let Answer::Reply(Reply::Array(items)) = lab.run(line) else { panic!("no array for {line:.40}") };
    items
}

/// The stream `s` has one entry of 1 MiB, which the group `g` has not read.
fn lab_with_stream() -> Lab {
    let mut lab = Lab::new();
    lab.run(&format!("XADD s 1 f {}", "x".repeat(1 << 20)));
    lab.run("XGROUP CREATE s g 0");
    lab
}

fn assert_refused_untouched(lab: &mut Lab, line: &str) {
    let groups = |lab: &mut Lab| ["XINFO GROUPS s", "XPENDING s g - + 9"].map(|line| items(lab, line));
    let before = groups(lab);
    lab.log();
    assert!(lab.run(line) == Answer::Reply(too_large()), "{line:.60}");
    assert_eq!((groups(lab), lab.log()), (before, Vec::new()));
}

#[test]
fn hgetex_refuses_the_values_past_the_limit() {
    let mut lab = Lab::new();
    lab.run(&format!("HSET h f {}", "x".repeat(1 << 20)));
    let values = items(&mut lab, &format!("HGETEX h FIELDS {MANY} {}", many("f")));
    assert!(values[..512].iter().all(|value| matches!(value, Reply::Bulk(_))));
    assert!(values[512..] == vec![too_large(); MANY - 512]);
}

#[test]
fn xread_refuses_a_stream_that_is_named_too_often() {
    let mut lab = lab_with_stream();
    assert_refused_untouched(&mut lab, &format!("XREAD STREAMS {} {}", many("s"), many("0")));
    assert_eq!(items(&mut lab, "XREAD STREAMS s s 0 0").len(), 2);
}

#[test]
fn xclaim_refuses_before_it_claims() {
    let (mut lab, ids) = (lab_with_stream(), many("1"));
    assert_eq!(items(&mut lab, &format!("XCLAIM s g ann 0 {ids}")), []);
    assert_refused_untouched(&mut lab, &format!("XCLAIM s g bob 0 {ids} FORCE LASTID 9"));
    // Once claimed it is no longer idle, unless IDLE says so.
    assert_refused_untouched(&mut lab, &format!("XCLAIM s g bob 5 {ids} FORCE IDLE 5"));
    assert_eq!(items(&mut lab, &format!("XCLAIM s g bob 5 {ids} FORCE")).len(), 1);
    assert_refused_untouched(&mut lab, &format!("XCLAIM s g cat 0 {ids}"));
    assert_eq!(items(&mut lab, &format!("XCLAIM s g cat 0 {ids} JUSTID")).len(), MANY);
}

#[test]
fn xautoclaim_refuses_before_it_claims() {
    let mut lab = Lab::new();
    // The entries of one node share their field's name, so 1 MiB is stored and each reply repeats it.
    lab.run("CONFIG SET stream-node-max-bytes 0 stream-node-max-entries 0");
    let name = vec![b'x'; 1 << 20];
    for _ in 0..MANY {
        lab.engine.execute(lab.client, &[b"XADD", b"s", b"0-*", &name, b"v"]);
        lab.engine.take_events();
    }
    lab.run("XGROUP CREATE s g 0");
    let ids: Vec<_> = (1..=MANY).map(|seq| format!("0-{seq}")).collect();
    lab.run(&format!("XCLAIM s g ann 0 {} FORCE JUSTID", ids.join(" ")));
    assert_refused_untouched(&mut lab, "XAUTOCLAIM s g bob 0 0 COUNT 1000");
    assert_eq!(items(&mut lab, "XAUTOCLAIM s g bob 0 0 COUNT 2")[0], Reply::bulk("0-3"));
}

#[test]
fn xreadgroup_refuses_before_it_delivers() {
    let (mut lab, keys) = (lab_with_stream(), many("s"));
    let (news, history) = (many(">"), many("0"));
    assert_refused_untouched(&mut lab, &format!("XREADGROUP GROUP g ann STREAMS s {keys} > {history}"));
    assert_refused_untouched(&mut lab, &format!("XREADGROUP GROUP g ann CLAIM 0 STREAMS {keys} {news}"));
    assert_eq!(items(&mut lab, &format!("XREADGROUP GROUP g ann STREAMS {keys} {news}")).len(), 1);
    assert_refused_untouched(&mut lab, &format!("XREADGROUP GROUP g ann STREAMS {keys} {history}"));
    assert_refused_untouched(&mut lab, &format!("XREADGROUP GROUP g bob CLAIM 0 STREAMS {keys} {news}"));
    assert_eq!(items(&mut lab, "XREADGROUP GROUP g ann STREAMS s s 0 0").len(), 2);
}
