//! What no comparison with Redis can show about scripts: limits, interrupts, snapshots and the log.

use std::rc::Rc;

use redlab::engine::{Answer, ClientId, Engine};
use redlab::resp::Reply;

struct Lab(Engine, ClientId);

impl Lab {
    fn new() -> Self {
        let mut engine = Engine::new(1, 0);
        let client = engine.connect("test");
        Self(engine, client)
    }

    fn call(&mut self, words: &[&str]) -> Reply {
        let words: Vec<_> = words.iter().map(|word| word.as_bytes()).collect();
        let Answer::Reply(reply) = self.0.execute(self.1, &words) else { panic!("blocked") };
        reply
    }

    fn eval(&mut self, script: &str) -> Reply {
        self.call(&["EVAL", script, "0"])
    }

    fn assert_shows(&mut self, script: &str, text: &str) {
        let reply = format!("{:?}", self.eval(script));
        assert!(reply.contains(text), "{script} gave {reply}");
        assert_eq!(self.eval("return 1"), Reply::Int(1));
    }
}

#[test]
fn no_runaway_outlasts_the_interrupt() {
    let mut lab = Lab::new();
    lab.0.set_interrupt(Some(Rc::new(|_| true)));
    for script in [
        "local function spin() while true do end end while true do pcall(spin) end",
        "local function spin() while true do end end while true do xpcall(spin, spin) end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "while true do load(function() while true do end end) end",
        "return ('a'):rep(99):find(('a*'):rep(20) .. 'b')",
        "local a = {} for i = 1, 60 do a = {a, a} end return cjson.encode(a)",
    ] {
        lab.assert_shows(script, "Script killed by user");
    }
}

#[test]
fn what_is_too_large_or_too_deep_is_an_error() {
    // The engine runs on the main thread. Unoptimised, 1000 levels need more than a test's 2 MiB.
    let thread = std::thread::Builder::new().stack_size(8 << 20).spawn(exceed_each_limit);
    thread.unwrap().join().unwrap();
}

fn exceed_each_limit() {
    let mut lab = Lab::new();
    lab.assert_shows("return ('ab'):rep(2^30)", "not enough memory");
    lab.assert_shows("table.insert({}, -2^31, 1)", "not enough memory");
    lab.assert_shows("local a = {} a[1] = a return a", "reached lua stack limit");
    lab.assert_shows("local a = {} a[1] = a a[2] = a return a", "at most");
    lab.assert_shows("local a = {} a[1] = a return cjson.encode(a)", "excessive nesting");
    lab.assert_shows("return ('a'):rep(1e5):find(('a?'):rep(1e5))", "pattern too complex");
    lab.assert_shows("return cmsgpack.unpack(('\\145'):rep(1e5))", "stack overflow");
    lab.assert_shows("local function f() ('a'):gsub('a', f) end f()", "stack overflow");
    lab.assert_shows("return loadstring(string.dump(function() end))()", "attempt to call a nil value");
    for name in ["dofile", "loadfile", "io", "require", "debug", "getfenv"] {
        lab.assert_shows(&format!("return {name}"), "nonexistent global");
    }
}

#[test]
fn a_script_leaves_nothing_for_the_next() {
    let mut lab = Lab::new();
    lab.eval("cjson.encode_max_depth(1) pcall(rawset, string, 'x', 1) pcall(table.insert, string, 1)");
    assert_eq!(lab.eval("return cjson.encode({{1}, string.x, string[1]})"), Reply::bulk("[[1]]"));
}

#[test]
fn a_snapshot_carries_libraries_and_chance() {
    let mut lab = Lab::new();
    lab.call(&[
        "FUNCTION",
        "LOAD",
        "#!lua name=a\nredis.register_function('f', function() return math.random(1e9) end)",
    ]);
    let (snapshot, first) = (lab.0.snapshot(), lab.call(&["FCALL", "f", "0"]));
    assert!(matches!(first, Reply::Int(_)));
    lab.call(&["FUNCTION", "FLUSH"]);
    lab.0.restore(snapshot);
    assert_eq!(lab.call(&["FCALL", "f", "0"]), first);
}

#[test]
fn the_effects_are_logged_and_not_the_script() {
    let mut lab = crate::fixtures::Lab::new();
    let script = b"redis.call('incr', 'a') redis.call('del', 'a') redis.set_repl(redis.REPL_NONE) redis.call('set', 'b', 1)";
    lab.engine.execute(lab.client, &[b"EVAL", script, b"0"]);
    assert_eq!(lab.log(), ["MULTI", "incr a", "del a", "EXEC"]);
}

#[test]
fn a_command_that_the_lab_lacks_says_so_in_a_script_too() {
    let mut lab = Lab::new();
    lab.assert_shows("return redis.call('lolwut')", "LOLWUT is real Redis");
    lab.assert_shows("return redis.call('cluster', 'links')", "CLUSTER LINKS is real Redis");
}
