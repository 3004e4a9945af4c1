//! Real folders and files, through the command line.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::tempdir;

use super::assert_tells;
use crate::scripts::piped;
use crate::support::server::Server;

fn run_with(option: &str, path: &Path, script: &str) -> (i32, String, String) {
    piped(&["run", "-", option, path.to_str().unwrap()], script.replace("; ", "\n"))
}

fn run_in(dir: &Path, script: &str) -> String {
    let (status, out, err) = run_with("--dir", dir, script);
    assert_eq!(status, 0, "{err}");
    out
}

fn contents(dir: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let each = fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path());
    each.flat_map(|path| {
        if path.is_dir() { contents(&path) } else { [(path.clone(), fs::read(path).unwrap())].into() }
    })
    .collect()
}

#[test]
fn the_data_the_aof_and_the_clock_are_there_at_the_next_start() {
    let dir = tempdir().unwrap();
    run_in(dir.path(), "set a 1; :time +7d; set b 2 ex 60; config set appendonly yes save \"\"; set c 3");
    assert_tells(
        &run_in(dir.path(), "mget a b c; config get appendonly; :time +61s; exists b"),
        &["\"1\"", "\"2\"", "\"3\"", "yes", "(integer) 0"],
    );
}

#[test]
fn undo_takes_the_real_files_back_too() {
    let dir = tempdir().unwrap();
    let writes = "config set appendonly yes save \"\"; set a 1; bgrewriteaof; set b 2; :undo 2; set c 3; set d 4; :undo; :redo; :undo; set e 5";
    run_in(dir.path(), writes);
    assert_tells(&run_in(dir.path(), "mget a b c d e"), &["\"1\" 2) (nil) 3) \"3\" 4) (nil) 5) \"5\""]);
    run_in(dir.path(), ":reset");
    assert_tells(&run_in(dir.path(), "dbsize; :restore last-good; dbsize"), &["(integer) 0", "(integer) 3"]);
}

#[test]
fn the_data_that_a_masters_snapshot_replaces_is_kept() {
    for (setting, switch) in [("no", ""), ("yes", " appendonly no")] {
        let dir = tempdir().unwrap();
        let follow = "replicaof 127.0.0.1 6380";
        let script = format!(
            "config set appendonly {setting}; set mine 1; :node add; :node 6379; {follow}; \
             replicaof no one; set later 2; {follow}"
        );
        let (_, _, notes) = run_with("--dir", dir.path(), &script);
        assert_tells(&notes, &[&format!(":restore before-sync{switch}."), ":restore before-sync-2"]);
        let next_day = run_in(dir.path(), &format!("get mine; :restore before-sync{switch}; get mine"));
        assert_tells(&next_day, &["(nil)", "\"1\""]);
    }
}

#[test]
fn only_data_of_the_nodes_own_is_kept_before_a_sync() {
    let backups = |script: &str| {
        let dir = tempdir().unwrap();
        run_in(dir.path(), script);
        contents(dir.path()).keys().filter(|path| path.to_string_lossy().contains("before-sync")).count()
    };
    let (one, other) = ("replicaof 127.0.0.1 6380", "replicaof 127.0.0.1 6381");
    let masters = ":node add; set a 1; :node add; set b 2; :node 6379";
    let to_and_fro =
        format!("{one}; :node 6380; incr a; :node 6379; {other}; replicaof no one; {one}; {other}");
    assert_eq!(backups(&format!("{masters}; {to_and_fro}")), 0);
    assert_eq!(backups(&format!("set mine 1; {masters}; {to_and_fro}")), 1);
    for own in [
        "set a 9",
        "debug populate 1",
        "function load \"#!lua name=f\\nredis.register_function('f', function() end)\"",
    ] {
        assert_eq!(backups(&format!("{masters}; {one}; replicaof no one; {own}; {other}")), 1, "{own}");
    }
    let writable = "config set replica-read-only no; set mine 1; :node 6380; incr a; :node 6379";
    assert_eq!(backups(&format!("{masters}; {one}; {writable}; {other}")), 1);
    // Its own data comes back from a master, and is then replaced.
    let round_trip = format!("set mine 1; :node add; set mine 1; :node add; :node 6379; {one}; {other}");
    assert_eq!(backups(&round_trip), 1);
}

#[test]
fn a_lesson_touches_no_real_file() {
    let dir = tempdir().unwrap();
    run_in(
        dir.path(),
        "set own 1; save; config set save \"\"; :lesson tour; set x 1; save; :backup b; config set appendonly yes; flushall",
    );
    assert_eq!(contents(dir.path()).len(), 1);
    assert_eq!(run_in(dir.path(), "keys *"), "1) \"own\"\n");
}

#[test]
fn a_refused_file_is_named_with_its_offset_and_left_alone() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("dump.rdb"), b"REDIS0099 from the future").unwrap();
    let before = contents(dir.path());
    let (status, _, err) = run_with("--dir", dir.path(), "save");
    assert_tells(&err, &["dump.rdb: at byte 5", "version 99", "move it out of the folder"]);
    assert_eq!((status, contents(dir.path())), (1, before));
}

#[test]
fn a_torn_tail_is_cut_from_the_real_file_and_garbage_is_refused() {
    let dir = tempdir().unwrap();
    run_in(dir.path(), "config set appendonly yes; set a 1; set b 2");
    let path = dir.path().join("appendonlydir/appendonly.aof.1.incr.aof");
    let whole = fs::read(&path).unwrap();
    fs::write(&path, &whole[..whole.len() - 4]).unwrap();
    let (_, out, err) = run_with("--dir", dir.path(), "keys *");
    assert_tells(&(out + &err), &["1) \"a\" redlab", "truncated at byte 50"]);
    assert_eq!(fs::read(&path).unwrap(), whole[..50]);
    assert_eq!(fs::read(dir.path().join("backups/torn-tail.aof")).unwrap(), whole[50..whole.len() - 4]);
    fs::write(&path, [&whole[..50], b"oops", &whole[50..]].concat()).unwrap();
    assert_tells(&run_with("--dir", dir.path(), "").2, &["1.incr.aof: at byte 50"]);
}

#[test]
fn open_reads_every_kind_of_file_and_writes_none() {
    let dir = tempdir().unwrap();
    run_in(dir.path(), "set a 1; config set appendonly yes; set b 2");
    let part =
        |name: &str| fs::read(dir.path().join(format!("appendonlydir/appendonly.aof.1.{name}"))).unwrap();
    fs::write(dir.path().join("old"), [part("base.rdb"), part("incr.aof")].concat()).unwrap();
    let before = contents(dir.path());
    for name in ["dump.rdb", "appendonlydir", "appendonlydir/appendonly.aof.manifest", "old"] {
        let (status, out, err) =
            run_with("--open", &dir.path().join(name), ":crash; mget a b; flushall; save; bgrewriteaof");
        assert_eq!(status, 0, "{err}");
        assert_tells(&out, &["Nothing was lost", "1) \"1\" 2) \"2\""]);
    }
    assert_eq!(contents(dir.path()), before);
}

#[test]
fn a_second_lab_is_kept_out_of_the_folder() {
    let dir = tempdir().unwrap();
    let _first = Server::redlab_with(&["--dir", dir.path().to_str().unwrap()]).unwrap();
    let (status, _, err) = run_with("--dir", dir.path(), "save");
    assert_tells(&err, &["Another redlab is using"]);
    assert_eq!((status, contents(dir.path()).len()), (1, 0));
}

#[test]
fn a_real_server_s_configuration_reaches_nothing_of_that_server() {
    let (theirs, ours) = (tempdir().unwrap(), tempdir().unwrap());
    let (conf, there) = (ours.path().join("redis.conf"), theirs.path().display());
    fs::write(&conf, format!("dir {there}\nbind 0.0.0.0\nlogfile {there}/log\ninclude {there}/more\nappendonly yes\nmaxmemory 1mb\n")).unwrap();
    let (status, out, err) = run_with(
        "--config",
        &conf,
        &format!("config get bind maxmemory; set a 1; save; config set dir {there}"),
    );
    assert_tells(&(out + &err), &["127.0.0.1", "1048576", "protected config", "dir, bind, logfile, include"]);
    assert_eq!((status, contents(theirs.path()).len()), (0, 0));
    fs::write(&conf, "\n\napendonly yes").unwrap();
    assert_tells(&run_with("--config", &conf, "").2, &["redis.conf:3:", "Did you mean appendonly?"]);
}

#[test]
fn appendonly_in_the_file_starts_empty_and_keeps_the_snapshot() {
    let dir = tempdir().unwrap();
    run_in(dir.path(), "set a 1");
    let (conf, dump) = (dir.path().join("redis.conf"), fs::read(dir.path().join("dump.rdb")).unwrap());
    fs::write(&conf, "appendonly yes").unwrap();
    let (_, out, err) =
        piped(&["--dir", dir.path().to_str().unwrap(), "--config", conf.to_str().unwrap()], "dbsize");
    assert_tells(&(out + &err), &["(integer) 0", "dump.rdb was not read", "before-aof"]);
    assert_eq!(fs::read(dir.path().join("backups/before-aof.rdb")).unwrap(), dump);
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_full_disk_gets_errors_and_leaves_the_last_good_files() {
    let cramped = |dir: &Path, script: &str| {
        fs::write(dir.join("script"), script.replace("; ", "\n")).unwrap();
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", "ulimit -f 4; exec \"$0\" run script --dir .", env!("CARGO_BIN_EXE_redlab")]);
        let output = shell.current_dir(dir).env_clear().output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    let dir = tempdir().unwrap();
    let (status, said) = cramped(
        dir.path(),
        "set a 1; save; debug populate 2000; save; bgsave; :time +1s; set b 1; get a; shutdown",
    );
    assert_tells(
        &said,
        &["(error) ERR Background", "MISCONF", "\"1\"", "Errors trying to SHUTDOWN", "could not be saved"],
    );
    assert_eq!(
        (status, &*run_in(dir.path(), "dbsize"), contents(dir.path()).len()),
        (Some(1), "(integer) 1\n", 2)
    );

    let big = "x".repeat(9000);
    let (_, said) = cramped(
        dir.path(),
        &format!("config set appendonly yes appendfsync always save \"\"; set b 2; set c {big}; set d 4"),
    );
    assert_tells(&said, &["OK OK (error) MISCONF Errors writing to the AOF", "(error) MISCONF"]);
    let (_, out, err) = run_with("--dir", dir.path(), "dbsize");
    assert!(out == "(integer) 2\n" && !err.contains("torn"), "{out}{err}");
}

#[test]
fn a_reply_that_always_cannot_back_is_never_sent() {
    let dir = tempdir().unwrap();
    let server = Server::redlab_with(&["--dir", dir.path().to_str().unwrap()]).unwrap();
    let mut client = server.connect().unwrap();
    client.call(&["CONFIG", "SET", "appendonly", "yes", "appendfsync", "always"]);
    while !String::from_utf8_lossy(client.call(&["INFO"]).bytes()).contains("aof_rewrite_in_progress:0") {}
    let increment = dir.path().join("appendonlydir/appendonly.aof.1.incr.aof");
    fs::remove_file(&increment).and_then(|()| fs::create_dir(&increment)).unwrap();
    assert!(client.call(&["SET", "a", "1"]).is_fault());
    let mut client = server.connect().unwrap();
    assert!(client.call(&["SET", "b", "1"]).text().contains("MISCONF"));
    fs::remove_dir(&increment).unwrap();
    while client.call(&["PING"]).is_error() {
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    client.call(&["SET", "b", "1"]);
    drop(server);
    assert_eq!(run_in(dir.path(), "dbsize"), "(integer) 2\n");
}

#[test]
fn a_backup_from_another_run_or_an_undone_line_replaces_nothing_in_silence() {
    let dir = tempdir().unwrap();
    run_in(dir.path(), "set a old; save; :backup monday; set a new");
    assert_tells(
        &run_in(dir.path(), ":restore monday; get a; :restore before-restore; get a"),
        &["hold another value: 1", "\"old\"", "\"new\""],
    );
    assert_tells(&run_in(dir.path(), "set b 1; :restore monday"), &["Lost 1 write", "an earlier run"]);
    assert!(!run_in(dir.path(), "set b 1; :crash").contains("an earlier run"));
    let dir = tempdir().unwrap();
    assert_tells(
        &run_in(
            dir.path(),
            "set a 1; save; :backup x; :undo 3; set b 2; :restore x; :restore before-restore; get b",
        ),
        &["are gone or hold another value: 1", "\"2\""],
    );
}

#[test]
fn an_aof_begun_under_another_dbfilename_does_not_cost_the_usual_snapshot() {
    let (dir, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    let config = elsewhere.path().join("redis.conf");
    fs::write(&config, "appendonly yes\ndbfilename other.rdb\n").unwrap();
    run_in(dir.path(), "set own 1");
    let options = ["run", "-", "--dir", dir.path().to_str().unwrap(), "--config", config.to_str().unwrap()];
    for _ in 0..2 {
        let (status, _, err) = piped(&options, "incr n");
        assert_eq!((status, err.contains("not read")), (0, false), "{err}");
    }
    assert_tells(&run_with("--dir", dir.path(), "get n").2, &["dump.rdb was not read", "before-aof"]);
    assert_tells(&run_in(dir.path(), ":restore before-aof appendonly no; get own"), &["\"1\""]);
}
