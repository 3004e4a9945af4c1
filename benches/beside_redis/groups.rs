//! Each group of commands through each interface, beside Redis, on little data and on much.

use std::fs::File;

use crate::Outcome;
use crate::interface::Interface;
use crate::report::{in_turn, timed};
use crate::script::{COMMANDS, GROUPS, finish, lines, race, redis_cli, write_script};
use crate::support::server::Server;

const TYPED_LINES: usize = 100;

pub fn through_each_interface() -> Outcome {
    println!(
        "\n| Times as fast | Commands | Full screen | Line mode | `run` | TCP |\n|---|--:|--:|--:|--:|--:|"
    );
    for (name, templates) in GROUPS {
        for count in [COMMANDS / 100, COMMANDS] {
            let [full_screen, line_mode] = typed(templates, count)?;
            let figures = [full_screen, line_mode, race(templates, count)?, piped(templates, count)?];
            let ratios = figures.map(|[ours, theirs]| format!("{:.2}", theirs / ours));
            println!("| {name} | {count} | {} |", ratios.join(" | "));
        }
    }
    Ok(())
}

/// Lines typed onto the data that `count` commands have left, against the same typed into redis-cli.
fn typed(templates: &[&str], count: usize) -> Outcome<[[f64; 2]; 2]> {
    let (folder, server) = (tempfile::tempdir()?, Server::redis()?);
    let script = folder.path().join("script");
    write_script(&script, templates, count)?;
    finish(redis_cli(&server).arg("--pipe").stdin(File::open(&script)?))?;
    server.connect()?.call(&["SAVE"]);
    let snapshot = server.folder().join("dump.rdb").display().to_string();
    let (options, typed) = (["--open", &snapshot], || lines(templates, 2).take(TYPED_LINES));
    let theirs = Interface::redis_cli(&server).median(typed())?;
    let full_screen = Interface::full_screen(&options)?.median(typed())?;
    let line_mode = Interface::line_mode(&options)?.median(typed())?;
    Ok([[full_screen, theirs], [line_mode, theirs]])
}

/// `redis-cli --pipe` into each server.
fn piped(templates: &[&str], count: usize) -> Outcome<[f64; 2]> {
    let (folder, servers) = (tempfile::tempdir()?, [Server::redlab(1)?, Server::redis()?]);
    let script = folder.path().join("script");
    write_script(&script, templates, count)?;
    in_turn(5, |side| {
        servers[side].connect()?.call(&["FLUSHALL"]);
        let input = File::open(&script)?;
        timed(|| finish(redis_cli(&servers[side]).arg("--pipe").stdin(input)).map(drop))
    })
}
