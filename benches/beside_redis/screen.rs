//! What a frame and a completion cost with a million elements, against a hundred.

use std::hint::black_box;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use redlab::host::{Backend, Origin};
use redlab::limits::COMPLETION_KEYS;
use redlab::shell::Shell;
use redlab::text::Lang;

use crate::Outcome;
use crate::report::{heading, in_turn, timed, times};

const SIZES: [usize; 2] = [100, 1_000_000];
const SCREEN: Rect = Rect::new(0, 0, 120, 36);
const REPEATS: usize = 20;

/// What is drawn; the type to fill `k` with; and the lines typed after that.
pub const SCENES: &[(&str, &str, &[&str])] = &[
    ("a key among many", "string", &["GET k:50"]),
    ("`:pane keys`", "string", &[":pane keys"]),
    ("`:pane evict`", "string", &["CONFIG SET maxmemory 1gb maxmemory-policy allkeys-lru", ":pane evict"]),
    ("`:pane ttl`", "string", &[EXPIRE_ALL, ":pane ttl"]),
    ("`:pane keys as dict`", "string", &[":pane keys as dict"]),
    ("`:pane disk`", "string", &["SAVE", ":pane disk"]),
    ("`:pane clients`", "string", &[":client B", "WATCH k:1", ":client A", ":pane clients"]),
    ("`:pane events`", "string", &["GET k:50", ":pane events"]),
    ("`:pane nodes`", "string", &[":node add", "REPLICAOF 127.0.0.1 6379", ":pane nodes"]),
    ("a hash", "hash", &["HGET k f50"]),
    ("a list", "list", &["LINDEX k 50"]),
    ("a set", "set", &["SISMEMBER k m50"]),
    ("a sorted set", "zset", &["ZRANK k m50"]),
    ("a bitmap", "bitmap", &["GETBIT k 50"]),
    ("a stream", "stream", &["XLEN k"]),
    ("a HyperLogLog", "hll", &["PFCOUNT k"]),
    ("a map", "geo", &["ZCARD k", ":view k as geo"]),
];
const EXPIRE_ALL: &str = "EVAL \"local c=redis.call for n=1,c('DBSIZE') do c('EXPIRE','k:'..n,99+n) end\" 0";

/// The lines that give key `k` `size` elements, in the encoding for large values at any size.
pub fn setup(kind: &str, size: usize, lines: &[&str]) -> impl Iterator<Item = String> {
    let limits = ["hash", "set", "zset"].map(|kind| format!("CONFIG SET {kind}-max-listpack-entries 8"));
    limits
        .into_iter()
        .chain([format!(":fill {kind} k {size}")])
        .chain(lines.iter().map(|line| line.to_string()))
}

fn filled(kind: &str, size: usize, lines: &[&str]) -> Outcome<Shell> {
    let mut shell = Shell::new(Backend::new(Origin { seed: 1, clock: Some(0) }), Lang::En, false);
    for line in setup(kind, size, lines) {
        shell.run_line(line.as_bytes(), &mut Vec::new()).map_err(|stop| format!("{line}: {stop:?}"))?;
    }
    Ok(shell)
}

/// The status bar and the pane, laid out and put into a screen's cells.
fn draw_frame(shell: &Shell) {
    let canvas = shell.canvas().within(72, 33);
    let panels = shell.pane(&canvas).panels;
    let lines =
        [shell.status(120, false)].into_iter().chain(panels.iter().flat_map(|panel| panel.framed(&canvas)));
    let mut cells = Buffer::empty(SCREEN);
    for (row, line) in (0..SCREEN.height).zip(lines) {
        cells.set_line(0, row, &line, SCREEN.width);
    }
    black_box(cells);
}

fn each(mut work: impl FnMut()) -> Outcome<f64> {
    let all = timed(|| {
        (0..REPEATS).for_each(|_| work());
        Ok(())
    });
    Ok(all? / REPEATS as f64)
}

pub fn frames() -> Outcome {
    heading("One frame of", "100", "1,000,000", "Times the cost");
    for (name, kind, lines) in SCENES {
        let shells = [filled(kind, SIZES[0], lines)?, filled(kind, SIZES[1], lines)?];
        times(name, in_turn(15, |side| each(|| draw_frame(&shells[side])))?);
    }
    let shells = [filled("string", SIZES[0], &[])?, filled("string", SIZES[1], &[])?];
    for line in ["GET k:", "GET k:7", "GET none"] {
        let completing = |side: usize| each(|| drop(black_box(shells[side].complete(line))));
        times(&format!("completing `{line}`"), in_turn(15, completing)?);
    }
    let most = [&shells[0], &filled("string", COMPLETION_KEYS, &[])?];
    let completing = |side: usize| each(|| drop(black_box(most[side].complete("GET none"))));
    times(
        &format!("the same among {COMPLETION_KEYS} keys, the most that are all read"),
        in_turn(15, completing)?,
    );
    Ok(())
}

/// What history adds to a line, and what taking one back costs, beside the frame that follows it.
pub fn undo() -> Outcome {
    heading("With a million keys", "History", "One frame", "Times cheaper");
    let mut shell = filled("string", SIZES[1], &["GET k:50"])?;
    let mut serial = 0;
    let mut write = |shell: &mut Shell| {
        serial += 7919;
        drop(shell.run_line(format!("SET k:{} new", serial % SIZES[1]).as_bytes(), &mut Vec::new()));
    };
    let frame = |shell: &Shell| each(|| draw_frame(shell));
    let writing = |side| if side == 0 { each(|| write(&mut shell)) } else { frame(&shell) };
    times("a write, with its step recorded", in_turn(100, writing)?);
    let undoing = |side| match side {
        0 => each(|| drop(shell.run_line(b":undo", &mut Vec::new()))),
        _ => frame(&shell),
    };
    times("`:undo`", in_turn(40, undoing)?);
    Ok(())
}
