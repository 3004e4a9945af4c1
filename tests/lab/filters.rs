//! BF and CF. The reference server lacks them, so the sizes and texts are those that RedisBloom's source gives.

use redlab::base::Bytes;
use redlab::engine::Answer;
use redlab::resp::{Protocol, Reply};

use crate::fixtures::Lab;

fn flat(reply: Reply) -> String {
    match reply.seen_through(Protocol::Resp2) {
        Reply::Status(text) | Reply::Error(text) | Reply::Bulk(text) => String::from_utf8_lossy(&text).into(),
        Reply::Int(number) => number.to_string(),
        Reply::Array(items) => format!("[{}]", items.into_iter().map(flat).collect::<Vec<_>>().join(", ")),
        other => format!("{other:?}"),
    }
}

fn play(script: &str) {
    let mut lab = Lab::new();
    for (line, expected) in script.lines().map(|line| line.trim().split_once(" => ").unwrap()) {
        let Answer::Reply(reply) = lab.run(line) else { panic!("{line} blocked") };
        assert_eq!(flat(reply), expected, "{line}");
    }
}

#[test]
fn bloom_commands() {
    play(
        "BF.MADD b ann bob ann => [1, 1, 0]
        BF.MEXISTS b bob cat => [1, 0]
        BF.CARD b => 2
        TYPE b => MBbloom--
        BF.INFO b => [Capacity, 100, Size, 240, Number of filters, 1, Number of items inserted, 2, Expansion rate, 2]
        BF.DEBUG b => [size:2, bytes:144 bits:1152 hashes:8 hashwidth:64 capacity:100 size:2 ratio:0.005]
        BF.INFO b colour => Invalid information value
        BF.RESERVE b 0.1 5 => ERR item exists
        BF.RESERVE n 1 5 => ERR error rate must be in the range (0.000000, 1.000000)
        BF.RESERVE n 0.1 0 => ERR capacity must be in the range [1, 1073741824]
        BF.RESERVE n 0.1 5 NONSCALING EXPANSION 2 => Nonscaling filters cannot expand
        BF.RESERVE n 0.000025 2 nonscaling => OK
        BF.MADD n a b c d => [1, 1, ERR non scaling filter is full]
        BF.INFO n expansion => [Nil]
        BF.DEBUG n => [size:2, bytes:8 bits:64 hashes:16 hashwidth:64 capacity:2 size:2 ratio:2.5e-05]
        BF.INSERT i NOCREATE ITEMS a => ERR not found
        BF.INSERT i CAPACITY 5 ITEMS => ERR wrong number of arguments for 'bf.insert' command
        BF.INSERT i CAPACITY 1 EXPANSION 3 ITEMS a b c d e => [1, 1, 1, 1, 1]
        BF.INFO i CAPACITY => [13]
        CF.EXISTS b ann => 0
        CF.ADD b ann => WRONGTYPE Operation against a key holding the wrong kind of value",
    );
}

#[test]
fn cuckoo_commands() {
    play(
        "CF.INSERT c ITEMS ann ann bob => [1, 1, 1]
        CF.INSERTNX c ITEMS ann cat => [0, 1]
        CF.COUNT c ann => 2
        CF.DEL c ann => 1
        CF.DEL c dee => 0
        CF.MEXISTS c ann dee => [1, 0]
        TYPE c => MBbloomCF
        CF.INFO c => [Size, 1080, Number of buckets, 512, Number of filters, 1, Number of items inserted, 3, \
            Number of items deleted, 1, Bucket size, 2, Expansion rate, 1, Max iterations, 20]
        CF.INSERT c ITEMS bob bob bob bob => [1, 1, 1, 1]
        CF.DEBUG c => bktsize:2 buckets:512 items:7 deletes:1 filters:2 max_iterations:20 expansion:1
        CF.DEL c bob => 1
        CF.DEBUG c => bktsize:2 buckets:512 items:6 deletes:0 filters:1 max_iterations:20 expansion:1
        CF.DEL missing a => Not found
        CF.RESERVE f 3 => Capacity must be in the range [2 * BUCKETSIZE, 1073741824]
        CF.RESERVE f 999 BUCKETSIZE 256 => BUCKETSIZE: value must be in the range [1, 255]
        CF.RESERVE f 64 BUCKETSIZE 1 EXPANSION 0 => OK
        CF.INSERT f ITEMS a a a => [1, 1, -1]
        CF.ADD f a => Filter is full",
    );
}

#[test]
fn a_huge_filter_is_refused_and_leaves_no_key() {
    let refusal = "ERR redlab: a filter may take at most 512 MiB, in at most 1024 layers";
    play(&format!(
        "BF.RESERVE b 0.001 1000000000 => {refusal}
        BF.RESERVE b 5e-324 10 => {refusal}
        BF.INSERT b CAPACITY 1000000000 ITEMS a => {refusal}
        CF.RESERVE b 1000000000 => {refusal}
        DBSIZE => 0
        BF.RESERVE b 0.001 100000000 => OK
        BF.MADD b a a => [1, 0]"
    ));
}

#[test]
fn scandump_and_loadchunk_copy_a_filter_of_several_layers() {
    for family in ["BF", "CF"] {
        let mut lab = Lab::new();
        let items: String = (0..60).map(|number| format!(" {number}")).collect();
        lab.run(&format!("{family}.INSERT from CAPACITY 16 ITEMS{items}"));
        let (mut cursor, mut chunks) = (0, 0);
        while let Answer::Reply(Reply::Array(step)) = lab.run(&format!("{family}.SCANDUMP from {cursor}"))
            && let [Reply::Int(next @ 1..), Reply::Bulk(chunk)] = &step[..]
        {
            let (name, at) = (format!("{family}.LOADCHUNK"), Bytes::decimal(*next));
            let answer = lab.engine.execute(lab.client, &[name.as_bytes(), b"to", &at, chunk]);
            assert_eq!(answer, Answer::Reply(Reply::ok()));
            (cursor, chunks) = (*next, chunks + 1);
        }
        assert!(chunks > 3);
        assert_eq!(lab.run(&format!("{family}.INFO to")), lab.run(&format!("{family}.INFO from")));
        lab.expect(&format!("{family}.MEXISTS to{items}"), Reply::Array(vec![Reply::Bool(true); 60]));
    }
}

#[test]
fn a_cuckoo_filter_that_counts_more_items_than_it_has_cells_does_not_spoil_the_snapshot() {
    let mut lab = Lab::new();
    lab.run("CF.RESERVE seen 4");
    for _ in 0..5 {
        lab.expect("CF.ADD seen ann", Reply::Bool(true));
        lab.expect("CF.LOADCHUNK seen 5 \0\0\0\0", Reply::ok());
    }
    lab.expect("DEBUG RELOAD", Reply::ok());
}
