//! `:undo` and `:redo`.

use rand::{RngExt, SeedableRng};
use redlab::base::Rng;
use redlab::shell::{Block, History, Shell, Stop};

use crate::fixtures::shell_at;
use crate::scripts::printed;

fn lab() -> Shell {
    shell_at(7, 1_000_000)
}

fn run(shell: &mut Shell, line: &str) -> Vec<Block> {
    let mut out = Vec::new();
    assert_eq!(shell.run_line(line.as_bytes(), &mut out), Ok(()), "{line}");
    out
}

/// The data, the clock, the next random draws, the clients and the counters.
fn portrait(shell: &Shell) -> Vec<Block> {
    let mut copy = shell.fork();
    let lines = ["CLIENT ID", "DEBUG DIGEST", "TIME", "3 RANDOMKEY", "CLIENT LIST", "INFO stats"];
    lines.iter().flat_map(|line| run(&mut copy, line)).collect()
}

fn random_line(rng: &mut Rng) -> String {
    let n = rng.random_range(0..40);
    match rng.random_range(0..100) {
        0 => "FLUSHALL".into(),
        1..4 => format!(":time +{}ms", 1 + n * 10),
        4..6 => format!("CONFIG SET maxmemory {}kb maxmemory-policy allkeys-lru", 4 + n),
        6..8 => format!(":fill zset z {}", 100 + n),
        8..12 => format!("SELECT {}", n % 2),
        12..25 => "SPOP s".into(),
        25..50 => format!("SADD s a{n} b{n}"),
        50..75 => format!("SET k{n} v PX {}", 1 + n * 20),
        _ => format!("GET k{n}"),
    }
}

#[test]
fn every_step_comes_back_exactly_whether_it_was_kept_or_is_worked_out() {
    for (seed, most_bytes) in [(1, usize::MAX), (2, 1 << 20), (3, 1 << 20)] {
        let (mut shell, mut rng) = (lab(), Rng::seed_from_u64(seed));
        shell.history = History::within(most_bytes);
        let mut seen = Vec::new();
        for _ in 0..120 {
            // The wall clock moves the lab's in small ticks between lines.
            (0..3).for_each(|_| shell.backend.advance_to(shell.backend.now() + 17));
            let (before, line) = (portrait(&shell), random_line(&mut rng));
            seen.push((before, run(&mut shell, &line), line));
        }
        let end = portrait(&shell);
        assert!(shell.history.bytes() <= most_bytes);
        for (before, output, line) in seen.iter().rev() {
            run(&mut shell, ":undo");
            assert_eq!(&portrait(&shell), before, "before {line}");
            assert_eq!(&run(&mut shell.fork(), line), output, "{line} again");
        }
        for (before, _, line) in &seen[1..] {
            run(&mut shell, ":redo");
            assert_eq!(&portrait(&shell), before, "on to {line}");
        }
        run(&mut shell, ":redo");
        assert_eq!(portrait(&shell), end);
    }
}

#[test]
fn a_thousand_edits_of_a_large_value_fit_in_the_room_of_a_few() {
    let (mut shell, most_bytes) = (lab(), 4 << 20);
    shell.history = History::within(most_bytes);
    run(&mut shell, "SETBIT big 2000000 0");
    (0..1000).for_each(|bit| drop(run(&mut shell, &format!("SETBIT big {bit} 1"))));
    assert!(shell.history.bytes() <= most_bytes);
    run(&mut shell, ":undo 999");
    assert_eq!(run(&mut shell, "BITCOUNT big"), run(&mut lab(), "INCR one"));
}

#[test]
fn only_the_last_thousand_steps_are_kept() {
    let mut shell = lab();
    (0..1100).for_each(|_| drop(run(&mut shell, "INCR n")));
    assert_eq!(shell.history.undoable(), 1000);
    assert!(matches!(shell.run_line(b":undo 1001", &mut Vec::new()), Err(Stop::Refused(_))));
}

#[test]
fn looking_is_no_step_and_a_new_line_ends_redo() {
    let out = printed("set a 1\nflushall\n:pane keys\n:help get\n:undo\nget a\n");
    assert!(out.ends_with("Undid flushall.\n\"1\"\n"), "{out}");
    let mut shell = lab();
    ["SET a 1", ":undo", "SET a 2"].iter().for_each(|line| drop(run(&mut shell, line)));
    assert_eq!(shell.history.redoable(), 0);
}

#[test]
fn a_reset_and_a_served_wait_are_taken_back() {
    assert!(printed("set a 1\n:reset\n:undo\nget a\n").ends_with("\"1\"\n"));
    let out = printed(":client B\nblpop q 0\n:client A\nrpush q x\n:undo\nrpush q y\n");
    assert!(out.ends_with("1) \"q\"\n2) \"y\"\n"), "{out}");
}
