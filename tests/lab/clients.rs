//! What several clients see of each other where the clock matters, so that no transcript can show it.

use redlab::engine::{Answer, ClientId, Engine};
use redlab::resp::{Reply, Words};

const START: i64 = 1_800_000_000_000;

fn lab() -> (Engine, [ClientId; 3]) {
    let mut engine = Engine::new(1, START);
    let clients = ["A", "B", "C"].map(|name| engine.connect(name));
    (engine, clients)
}

/// Runs commands that are separated by `; `, and returns the last answer.
fn run(engine: &mut Engine, client: ClientId, lines: &str) -> Answer {
    let mut last = Answer::Blocked;
    for line in lines.split("; ") {
        last = engine.execute(client, &Words::of(line.as_bytes()).unwrap().iter().collect::<Vec<_>>());
    }
    last
}

#[test]
fn a_watched_key_that_expires_uncollected_has_changed() {
    let (mut engine, [a, ..]) = lab();
    run(&mut engine, a, "DEBUG SET-ACTIVE-EXPIRE 0; SET lock 1 EX 1; WATCH lock; DEBUG SLEEP 2");
    assert_eq!(run(&mut engine, a, "MULTI; EXEC"), Answer::Reply(Reply::NilArray));
}

#[test]
fn held_writes_run_in_order_when_the_pause_ends() {
    let (mut engine, [a, b, c]) = lab();
    run(&mut engine, a, "SET code 1 PX 10; CLIENT PAUSE 1000 WRITE");
    assert_eq!([c, b].map(|client| run(&mut engine, client, "INCR n")), [Answer::Blocked, Answer::Blocked]);
    engine.advance_to(START + 999);
    assert_eq!(run(&mut engine, a, "GET code"), Answer::Reply(Reply::Nil));
    assert_eq!(run(&mut engine, a, "DBSIZE"), Answer::Reply(Reply::Int(1)));
    engine.advance_to(START + 1000);
    assert_eq!(engine.take_deliveries(), [(c, Reply::Int(1)), (b, Reply::Int(2))]);
}

#[test]
fn a_sleep_moves_the_clock_and_is_slow() {
    let (mut engine, [a, b, _]) = lab();
    run(&mut engine, b, "BLPOP jobs 1");
    run(&mut engine, a, "DEBUG SLEEP 1.5");
    assert_eq!((engine.now(), engine.take_deliveries()), (START + 1500, vec![(b, Reply::NilArray)]));
    assert_eq!(engine.state().slow_log.entries[0].micros, 1_500_001);
}

#[test]
fn idle_clients_are_closed_unless_they_listen() {
    let (mut engine, [a, b, c]) = lab();
    run(&mut engine, a, "CONFIG SET timeout 5; SUBSCRIBE news");
    engine.advance_to(START + 3000);
    run(&mut engine, c, "PING");
    assert_eq!(engine.next_wake(), Some(START + 6000));
    engine.advance_to(START + 6000);
    assert_eq!(engine.take_closed(), [b]);
}

#[test]
fn a_monitor_sees_commands_but_no_secrets() {
    let (mut engine, [a, b, _]) = lab();
    run(&mut engine, b, "MONITOR");
    run(&mut engine, a, r#"MULTI; SET k "it's\n\xff"; EXEC; CONFIG GET hz; AUTH default secret"#);
    run(&mut engine, a, "MIGRATE host 1 none 0 1 AUTH2 ann secret");
    let seen = [
        r#""MULTI""#,
        r#""SET" "k" "it's\n\xff""#,
        r#""EXEC""#,
        r#""AUTH" "(redacted)" "(redacted)""#,
        r#""MIGRATE" "host" "1" "none" "0" "1" "AUTH2" "(redacted)" "(redacted)""#,
    ];
    let lines = seen.map(|command| (b, Reply::status(&format!("1800000000.000000 [0 A] {command}"))));
    assert_eq!(engine.take_deliveries(), lines);
}

#[test]
fn no_touch_leaves_the_idle_time_alone() {
    let (mut engine, [a, ..]) = lab();
    run(&mut engine, a, "SET k v; CLIENT NO-TOUCH ON; DEBUG SLEEP 5; GET k");
    assert_eq!(run(&mut engine, a, "OBJECT IDLETIME k"), Answer::Reply(Reply::Int(5)));
    assert_eq!(run(&mut engine, a, "TOUCH k; OBJECT IDLETIME k"), Answer::Reply(Reply::Int(0)));
}

#[test]
fn an_expiry_is_announced_even_to_a_client_that_skips_its_own_writes() {
    let (mut engine, [a, ..]) = lab();
    run(&mut engine, a, "HELLO 3; CLIENT TRACKING ON BCAST NOLOOP; SET k v PX 10");
    assert_eq!(engine.take_deliveries(), []);
    engine.advance_to(START + 1000);
    let news = Reply::Push(vec![Reply::bulk("invalidate"), Reply::bulks(["k"])]);
    assert_eq!(engine.take_deliveries(), [(a, news)]);
}

#[test]
fn a_command_that_is_left_out_says_so() {
    let (mut engine, [a, ..]) = lab();
    let refusal = Reply::Error("ERR redlab: LOLWUT is real Redis, but it is not in the lab".into());
    assert_eq!(run(&mut engine, a, "lolwut"), Answer::Reply(refusal));
}
