//! RDB files: what is saved comes back, and what is damaged is refused or else safe to use.

use rand::{RngExt, SeedableRng};
use redlab::base::Rng;
use redlab::engine::rdb::{Expired, LoadReport, Snapshot};
use redlab::engine::{Answer, Engine};
use redlab::format::{Damage, Fault, Meaning, annotate};
use redlab::resp::Reply;
use redlab::text::Lang;
use redlab::value::{Release, Type};

use crate::fixtures::{Lab, START, shell_at};
use crate::support::samples;

const EVERYTHING: &[&str] = &["large", "since 7", "filters"];
const SMALL: &[&str] = &["since 7", "filters"];

fn filled(release: Release, headings: &[&str]) -> Lab {
    let mut lab = Lab::new();
    lab.engine.set_release(release).unwrap();
    for words in samples::commands(headings) {
        let answer = lab.engine.execute(lab.client, &words.iter().map(Vec::as_slice).collect::<Vec<_>>());
        assert!(!matches!(answer, Answer::Reply(Reply::Error(_))), "{answer:?}");
    }
    lab
}

fn save(engine: &Engine) -> Vec<u8> {
    Snapshot::of(engine.state()).to_bytes()
}

fn load(file: &[u8]) -> Result<LoadReport, Damage> {
    Engine::new(1, START).load_rdb(file, Expired::Skip)
}

/// A file of version 14 around these records. A checksum of zero is not checked.
fn file_of(records: &[u8]) -> Vec<u8> {
    [b"REDIS0014", records, &[0xFF], &[0; 8]].concat()
}

fn observe(lab: &mut Lab) -> Vec<Answer> {
    let questions = [
        "DEBUG DIGEST",
        "PEXPIRETIME session",
        "HPEXPIRETIME field-ttl FIELDS 2 code name",
        "HPEXPIRETIME table-ttl FIELDS 3 a b c",
        "XINFO STREAM stream FULL",
        "XINFO STREAM released FULL",
        "XINFO STREAM once",
        "FCALL one 0",
        "BF.INFO bloom",
        "BF.MEXISTS bloom m1 m5 m6 m7 m8",
        "CF.INFO cuckoo",
        "CF.MEXISTS cuckoo m1 m7 m8 m9",
    ];
    questions.map(|question| lab.run(question)).into()
}

#[test]
fn all_that_is_saved_comes_back_in_either_release() {
    for release in [Release::V8_8, Release::V6_2] {
        let (mut before, mut after) = (filled(release, EVERYTHING), Lab::new());
        let file = save(&before.engine);
        assert_eq!(after.engine.load_rdb(&file, Expired::Skip).map(|report| report.bytes), Ok(file.len()));
        assert_eq!(observe(&mut after), observe(&mut before));
        for other in [Release::V6_2, Release::V8_8] {
            after.engine.set_release(other).unwrap();
            assert_eq!(observe(&mut after), observe(&mut before));
        }
        assert_eq!(after.log(), [""; 0]);
    }
}

#[test]
fn as_6_2_the_old_version_is_written_only_if_it_can_hold_the_data() {
    let mut lab = filled(Release::V6_2, &[]);
    assert!(save(&lab.engine).starts_with(b"REDIS0009"));
    lab.run("HEXPIRE hash 100 FIELDS 1 age");
    assert!(save(&lab.engine).starts_with(b"REDIS0014"));
}

#[test]
fn idle_times_are_kept_and_expired_keys_are_skipped() {
    let mut lab = Lab::new();
    for line in ["CONFIG SET maxmemory-policy allkeys-lru", "SET old 1", "SET brief 1 EX 100"] {
        lab.run(line);
    }
    lab.engine.advance_to(START + 90_000);
    let file = save(&lab.engine);
    lab.engine.advance_to(START + 200_000);
    let report = lab.engine.load_rdb(&file, Expired::Skip).unwrap();
    assert_eq!((report.keys, report.expired_keys), (1, 1));
    lab.expect("OBJECT IDLETIME old", Reply::Int(90));
}

#[test]
fn restore_is_logged_with_its_deadline() {
    let mut lab = Lab::new();
    lab.run("SET a 1");
    let Answer::Reply(Reply::Bulk(payload)) = lab.run("DUMP a") else { panic!("DUMP gives a string") };
    lab.logged();
    lab.engine.execute(lab.client, &[b"RESTORE", b"b", b"5000", &payload]);
    let deadline = (START + 5000).to_string();
    assert_eq!(lab.logged(), [[b"RESTORE", &b"b"[..], deadline.as_bytes(), &payload, b"ABSTTL"]]);
    lab.engine.execute(lab.client, &[b"RESTORE", b"b", b"1", &payload, b"ABSTTL", b"REPLACE"]);
    assert_eq!(lab.log(), ["DEL b"]);
}

#[test]
fn a_file_cut_or_changed_anywhere_is_refused_and_nothing_is_loaded() {
    let (file, mut lab) = (save(&filled(Release::V8_8, SMALL).engine), Lab::new());
    lab.run("SET mine 1");
    let (before, mut random) = (save(&lab.engine), Rng::seed_from_u64(1));
    for at in 0..file.len() {
        let damage = lab.engine.load_rdb(&file[..at], Expired::Skip).unwrap_err();
        assert!(
            damage.at <= at && matches!(damage.fault, Fault::Truncated | Fault::NotRdb),
            "{at}: {damage:?}"
        );
        let mut changed = file.clone();
        changed[at] ^= random.random_range(1..=255);
        // Versions before 5 have no checksum to give a change away.
        if !(5..9).contains(&at) {
            assert!(lab.engine.load_rdb(&changed, Expired::Skip).is_err(), "{at}");
        }
        let notes = annotate(&changed);
        assert!(notes.windows(2).all(|pair| pair[0].bytes.end == pair[1].bytes.start), "{at}");
    }
    assert_eq!(save(&lab.engine), before);
}

/// Lines that between them reach every part of a value of this type under the key `k`.
fn uses(kind: Type) -> &'static str {
    match kind {
        Type::String => "PFCOUNT k; APPEND k x",
        Type::List => "LRANGE k 0 -1; LINSERT k AFTER a b; LSET k 0 z; LREM k -1 7; RPOP k 9",
        Type::Set => "SMEMBERS k; SADD k 5; SREM k 1 a; SPOP k 2",
        Type::Hash => {
            "HGETALL k; HSET k name x; HEXPIRE k 9 FIELDS 1 name; HDEL k age a code; HRANDFIELD k -3"
        }
        Type::ZSet => {
            "ZRANGE k 0 -1 REV; ZCOUNT k 0 9; ZADD k 3 a; ZREMRANGEBYSCORE k 0 1; SORT k ALPHA; ZPOPMAX k 9"
        }
        Type::Stream => {
            "XINFO STREAM k FULL; XINFO GROUPS k; XINFO CONSUMERS k workers; XREVRANGE k + -; XPENDING k workers; \
             XAUTOCLAIM k workers cat 0 0; XREADGROUP GROUP g cat CLAIM 0 STREAMS k >; XADD k IDMP till receipt * a 1; \
             XADD k * temp 1; XREADGROUP GROUP workers ann STREAMS k >; XREADGROUP GROUP workers cat STREAMS k 0; \
             XDEL k 2-0; XTRIM k MAXLEN 1; XGROUP DELCONSUMER k workers cat; XINFO GROUPS k"
        }
        Type::Bloom => "BF.MADD k a b c m1; BF.INFO k",
        Type::Cuckoo => "CF.INSERT k ITEMS a b c; CF.DEL k m1; CF.INFO k",
    }
}

/// Each small value's tag and bytes, uncompressed.
fn small_values() -> Vec<(Release, Vec<u8>)> {
    let zipmap = b"\x09\x10\x02\x04name\x03\x00ann\x01a\x00\x00\xff";
    let mut values = vec![(Release::V8_8, zipmap.to_vec())];
    let new =
        "visitors list intset set hash zset stream long-name field-ttl table-ttl released once bloom cuckoo";
    for (release, keys) in [(Release::V8_8, new), (Release::V6_2, "list set hash zset stream")] {
        let mut lab = filled(release, SMALL);
        lab.run("CONFIG SET rdbcompression no");
        for key in keys.split(' ') {
            let Answer::Reply(Reply::Bulk(payload)) = lab.run(&format!("DUMP {key}")) else {
                panic!("no {key}")
            };
            values.push((release, payload[..payload.len() - 10].to_vec()));
        }
    }
    values
}

#[test]
fn a_changed_value_that_still_loads_is_safe_to_use_and_to_draw() {
    let (mut random, mut loaded) = (Rng::seed_from_u64(1), 0);
    for (release, value) in small_values() {
        let mut shell = shell_at(1, START);
        shell.backend.with_engine(|engine| engine.set_release(release)).unwrap();
        let file = file_of(&[&value[..1], b"\x01k", &value[1..]].concat());
        assert_eq!(load(&file).map(|report| report.keys), Ok(1));
        for at in 9..file.len() - 9 {
            for byte in [file[at].wrapping_add(1), file[at].wrapping_sub(1), random.random()] {
                let changed = [&file[..at], &[byte], &file[at + 1..]].concat();
                let outcome = shell.backend.with_engine(|engine| engine.load_rdb(&changed, Expired::Skip));
                let db = &shell.backend.engine().state().dbs[0];
                let (Ok(_), Some(id)) = (outcome, db.peek(b"k")) else { continue };
                let lines =
                    [":view k", ":view k as bytes"].into_iter().chain(uses(db.value(id).kind()).split("; "));
                lines.for_each(|line| shell.run_line(line.as_bytes(), &mut Vec::new()).unwrap());
                assert_eq!(load(&save(shell.backend.engine())).err(), None, "{}", changed.escape_ascii());
                loaded += 1;
            }
        }
    }
    assert!(loaded > 1000, "{loaded}");
}

#[test]
fn no_room_is_made_for_a_false_length() {
    let huge = [&[0x81][..], &(1u64 << 60).to_be_bytes()].concat();
    for tag in [0, 1, 2, 3, 4, 5, 9, 10, 11, 14, 15, 16, 18, 22, 27] {
        assert_eq!(
            load(&file_of(&[&[tag, 1, b'k'][..], &huge].concat())),
            Err(Fault::Truncated.at(12)),
            "{tag}"
        );
    }
    let compressed = file_of(b"\0\x01k\xc3\x01\x80\x10\0\0\0\0");
    assert_eq!(load(&compressed), Err(Fault::BadCompression.at(12)));
    assert_eq!(load(&file_of(&[&[0xFB][..], &huge, &huge].concat())).map(|report| report.keys), Ok(0));
}

#[test]
fn a_refusal_names_the_offset_and_the_cause() {
    let module = b"\x07\x01k\x81\x45\xe2\x52\x38\xdf\x91\x2c\x00";
    for (file, english, chinese) in [
        (b"REDIS0015".to_vec(), "at byte 5, it is RDB version 15", "第 5 字节处，RDB 版本是 15"),
        (b"*1\r\n$4\r\nPING\r\n".to_vec(), "at byte 0, it does not start with REDIS", "不是 RDB 文件"),
        (file_of(module), "at byte 12, it holds data of the module type ReJSON-RL", "模块类型 ReJSON-RL"),
        (file_of(b"\x1c\x01k"), "at byte 12, it holds an array", "array 类型"),
        (file_of(b"\0\x01k\0\0\x01k\0"), "at byte 13, a key appears twice", "同一个键"),
        (file_of(b"\xfe\x10"), "at byte 9, it uses database 16", "16 号数据库"),
    ] {
        let damage = load(&file).unwrap_err();
        assert!(damage.describe(Lang::En).contains(english), "{}", damage.describe(Lang::En));
        assert!(damage.describe(Lang::Zh).contains(chinese), "{}", damage.describe(Lang::Zh));
    }
}

#[test]
fn the_notes_cover_every_byte() {
    let file = save(&filled(Release::V8_8, SMALL).engine);
    let notes = annotate(&file);
    let last = notes.last().unwrap();
    assert_eq!((&last.meaning, last.bytes.clone()), (&Meaning::Checksum, file.len() - 8..file.len()));
    let key = notes.iter().position(|note| note.text.as_deref() == Some(b"session")).unwrap();
    assert_eq!(notes[key - 2].meaning, Meaning::Deadline(4_102_444_800_000));
    assert_eq!(&file[notes[key + 1].bytes.clone()], b"\x05alice");
}
