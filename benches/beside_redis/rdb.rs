//! SAVE of a million keys, and a start from their file.

use std::fs::File;

use redlab::engine::Engine;
use redlab::engine::rdb::Snapshot;
use tempfile::TempDir;

use crate::Outcome;
use crate::report::{heading, in_turn, timed, times};
use crate::support::server::{REDIS_88, Server};

const KEYS: usize = 1_000_000;
const ROUNDS: usize = 5;

/// Each key is made by one of the lines in turn, with its number in place of `#`.
#[rustfmt::skip]
const DATA: &[(&str, &[&str])] = &[
    ("small strings", &["SET key:# value:#"]),
    ("sessions with TTLs", &[r#"SET session:# {"user":#,"name":"user#","mail":"user#@example.com","roles":["reader"]} EXAT 4102444800"#]),
    ("keys of five types", &[
        "SET key:# #", "HSET user:# name user# age 30 city Paris visits #", "RPUSH list:# a# b# c# d# #",
        "SADD set:# red green tag#", "ZADD board:# 1 ann 2.5 bob # cat",
    ]),
];

fn start(side: usize, folder: &TempDir) -> Outcome<Server> {
    let options = ["--dir", folder.path().to_str().ok_or("the scratch folder has an odd name")?];
    Ok(if side == 0 { Server::redlab_with(&options)? } else { REDIS_88.start(&options)? })
}

fn write_file(lines: &[&str], folder: &TempDir) -> Outcome {
    let mut engine = Engine::new(1, 0);
    let client = engine.connect("bench");
    for (number, line) in (0..KEYS).zip(lines.iter().cycle()) {
        let line = line.replace('#', &number.to_string());
        engine.execute(client, &line.split(' ').map(str::as_bytes).collect::<Vec<_>>());
    }
    Ok(Snapshot::of(engine.state()).write(&mut File::create(folder.path().join("dump.rdb"))?)?)
}

pub fn save_and_load() -> Outcome {
    heading("A million", "redlab", "Redis", "Times as fast");
    for (name, lines) in DATA {
        let folders = [TempDir::new()?, TempDir::new()?];
        folders.iter().try_for_each(|folder| write_file(lines, folder))?;
        let servers = [start(0, &folders[0])?, start(1, &folders[1])?];
        let saving = in_turn(ROUNDS, |side| {
            let mut server = servers[side].connect()?;
            let is_whole = server.call(&["DBSIZE"]).text() == KEYS.to_string();
            timed(|| {
                Ok((is_whole && server.call(&["SAVE"]).is_status("OK")).then_some(()).ok_or("SAVE failed")?)
            })
        })?;
        times(&format!("{name}: SAVE"), saving);
        drop(servers);
        // Both start from the file that Redis has written.
        let loading = in_turn(ROUNDS, |side| Ok(start(side, &folders[1])?.startup.as_secs_f64()))?;
        times(&format!("{name}: start"), loading);
    }
    Ok(())
}
