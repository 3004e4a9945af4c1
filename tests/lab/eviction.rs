//! The eviction lab as a class uses it: the demo, `:traffic`, `compare` and `:why`.

use redlab::demo::{Demo, Plan, Script};
use redlab::engine::eviction::Policy;
use redlab::shell::{Block, Session, Shell, Stop, Surface};
use redlab::sim::cache::expiry::Strategy;
use redlab::sim::cache::survivors;
use redlab::text::Lang;
use redlab::view::Canvas;
use serde_json::Value;

use crate::fixtures::shell_at;
use crate::scripts::{piped, printed};
use crate::why::says;

const LRU: &str = "config set maxmemory 4kb maxmemory-policy allkeys-lru";
/// The room that an 80x24 screen gives the demo.
const STAGE: Canvas = Canvas { width: 76, height: 20, lang: Lang::En, ascii: false };

fn shell() -> Shell {
    shell_at(1, 1_900_000_000_000)
}

fn run(session: &mut dyn Session, lines: &str) {
    lines.split(" ; ").for_each(|line| session.submit(line.as_bytes(), &mut Vec::new()).unwrap());
}

fn keys(shell: &Shell) -> Vec<Vec<u8>> {
    let db = &shell.backend.engine().state().dbs[0];
    let mut keys: Vec<_> = db.objects().iter().map(|(id, _)| db.key(id).to_vec()).collect();
    keys.sort();
    keys
}

fn demo(policy: Policy, script: Script) -> Demo {
    let mut shell = shell();
    shell.show_on(Surface::Pane, 80, 24);
    Demo::new(shell, Plan { policy, samples: 5, script }, 22, None)
}

fn usual_demo() -> Demo {
    demo(Policy::named(b"allkeys-lru").unwrap(), Script::Story)
}

fn board(demo: &Demo, canvas: &Canvas) -> String {
    demo.banner(canvas).unwrap().framed(canvas).iter().map(|line| format!("{line}\n")).collect()
}

/// Each contender's result, by its name.
fn compared(options: &str) -> impl Fn(&str, &str) -> f64 + use<> {
    let args: Vec<_> = "compare --json --seed 1 --room 40".split(' ').chain(options.split(' ')).collect();
    let json: Value = serde_json::from_str(&piped(&args, "").1).unwrap();
    move |policy, figure| {
        let results = json["results"].as_array().unwrap();
        results.iter().find(|result| result["policy"] == policy).unwrap()[figure].as_f64().unwrap()
    }
}

#[test]
fn drawing_every_pane_after_every_command_changes_no_victim() {
    let victims = |policy: Policy, is_watched: bool| {
        let (mut shell, mut history) = (shell(), Vec::new());
        shell.backend.set_tracing(is_watched);
        run(&mut shell, &format!("config set maxmemory 900 maxmemory-policy {}", policy.name));
        for n in 0..45 {
            let (set, get) = (n * 7 % 31, n * 5 % 31);
            for line in [format!("set k{set} v px {}", 4000 + n * 777 % 30_000), format!("get k{get}")] {
                run(&mut shell, &format!(":time +300ms ; {line}"));
                if is_watched {
                    let sides = ["keys", "ttl", "evict", "clients", "events", "follow"];
                    sides.iter().for_each(|side| run(&mut shell, &format!(":pane {side}")));
                    run(&mut shell, &format!(":view k{get} ; :why ; :why k{set}"));
                }
                history.push(keys(&shell));
            }
        }
        (history, shell.backend.engine().state().stats.evicted)
    };
    for policy in Policy::ALL {
        let unwatched = victims(policy, false);
        assert_eq!(unwatched.1 > 10, policy != Policy::NO_EVICTION, "{}", policy.name);
        assert_eq!(victims(policy, true), unwatched, "{}", policy.name);
    }
}

#[test]
fn why_tells_an_eviction_long_afterwards_and_an_oom_error_its_cause() {
    let told =
        ["allkeys-lru evicted old", "any of the", "It drew", "heads the pool", "would have taken the same"];
    says(
        &format!("{LRU} maxmemory-samples 64 ; set old v ; :time +9s ; :fill string k 600 ; :why old"),
        &told,
    );
    says("set old v px 1 ; :time +1s ; 300 set k v pxat 1900000000001 ; :why old", &["periodic cycle"]);
    says(
        "set k v ; config set maxmemory 1 maxmemory-policy volatile-lfu ; set b 1 ; :why",
        &["only keys with a TTL"],
    );
}

#[test]
fn skipping_ahead_leaves_the_keys_that_waiting_leaves() {
    let after = |steps: i64| {
        let mut shell = shell();
        (0..300).for_each(|n| run(&mut shell, &format!("set k{n} v ex {}", 1 + n * 7 % 280 + n % 2 * 400)));
        (0..steps).for_each(|_| shell.backend.advance_to(shell.backend.now() + 300_000 / steps));
        keys(&shell)
    };
    assert_eq!((after(1).len(), after(1)), (150, after(3000)));
}

#[test]
fn the_walkthrough_is_the_same_every_time_and_has_each_kind_of_verdict() {
    let (status, walkthrough, _) = piped(&["demo", "eviction"], "");
    assert_eq!((status, &walkthrough), (0, &piped(&["demo", "eviction"], "").1));
    for verdict in ["taken the same one", "would have taken hen", "keys tie", "score is stale", "The end."] {
        assert!(walkthrough.contains(verdict), "{verdict}");
    }
    assert_ne!(walkthrough, piped(&["demo", "eviction", "--seed", "2"], "").1);
}

#[test]
fn the_steps_of_an_eviction_on_the_board() {
    let mut demo = usual_demo();
    let mut step = |_| {
        run(&mut demo, ":next");
        board(&demo, &STAGE)
    };
    let steps: Vec<_> = (0..8).map(&mut step).collect();
    insta::assert_snapshot!([1, 4, 7].map(|at| steps[at].as_str()).concat());
}

#[test]
fn a_dozen_keys_fit_under_every_plan_and_every_sentence_is_shown_whole() {
    let plans = Policy::ALL.map(|policy| (policy, Script::Story));
    for (policy, script) in plans.into_iter().chain(Script::ALL.map(|script| (Policy::ALL[5], script))) {
        let mut demo = demo(policy, script);
        for turn in 0..500 {
            let canvas = Canvas { lang: [Lang::En, Lang::Zh][turn % 2], ascii: turn % 3 == 0, ..STAGE };
            let panel = demo.banner(&canvas).unwrap();
            let words: String = panel.lines[15..].iter().map(ToString::to_string).collect();
            assert!(words.ends_with(['.', '?', '。', '？']) || words.ends_with("allkeys-lru"), "{words}");
            assert!(panel.height() == 20 && panel.lines.iter().all(|line| line.width() <= 76));
            assert!(!canvas.ascii || canvas.lang == Lang::Zh || board(&demo, &canvas).is_ascii());
            assert!((12..=13).contains(&keys(demo.shell()).len()), "{} {script:?}", policy.name);
            board(&demo, &STAGE.within(turn % 90, turn % 23));
            if demo.is_over() {
                break;
            }
            run(&mut demo, ":next");
        }
        assert!(demo.is_over());
    }
}

#[test]
fn going_back_retraces_steps_typed_lines_and_changes_of_plan() {
    let mut demo = usual_demo();
    let lines = [
        ":next",
        ":next",
        ":next",
        "get hen",
        ":samples",
        "select 3",
        "multi",
        ":next",
        ":policy",
        ":workload loop",
    ];
    let mut boards = Vec::new();
    for line in lines {
        boards.push(board(&demo, &STAGE));
        run(&mut demo, line);
    }
    let last = board(&demo, &STAGE);
    for expected in boards.iter().rev() {
        run(&mut demo, ":back");
        assert_eq!(board(&demo, &STAGE), *expected);
    }
    run(&mut demo, &lines.join(" ; "));
    assert_eq!(board(&demo, &STAGE), last);
}

#[test]
fn the_victim_that_was_announced_is_the_one_that_goes_even_if_the_instructor_breaks_in() {
    let (mut stepped, mut interrupted) = (usual_demo(), usual_demo());
    (0..7).for_each(|_| run(&mut stepped, ":next"));
    (0..5).for_each(|_| run(&mut interrupted, ":next"));
    assert_eq!(keys(interrupted.shell()).len(), 13);
    run(&mut interrupted, "dbsize");
    assert_eq!(board(&interrupted, &STAGE), board(&stepped, &STAGE));
    assert_eq!(keys(interrupted.shell()), keys(stepped.shell()));
    run(&mut interrupted, "keys *");
    assert!(!interrupted.takes_the_stage());
}

#[test]
fn traffic_counts_what_the_engine_counts_and_can_be_stopped_and_undone() {
    let out = printed(&format!("{LRU}\n:traffic ttl json\ninfo stats\n"));
    let json: Value = serde_json::from_str(&out[out.find('{').unwrap()..=out.find('}').unwrap()]).unwrap();
    for (ours, theirs) in
        [("hits", "keyspace_hits"), ("misses", "keyspace_misses"), ("expirations", "expired_keys")]
    {
        assert!(json[ours].as_u64() > Some(0) && out.contains(&format!("{theirs}:{}", json[ours])), "{out}");
    }

    let (mut shell, mut out) = (shell(), Vec::new());
    run(&mut shell, &format!("set mine 1 ; {LRU} ; :traffic uniform requests 500 ; :undo"));
    assert_eq!(keys(&shell), [b"mine"]);
    shell.interrupt().raise();
    shell.run_line(b":traffic zipf", &mut out).unwrap();
    assert_eq!(out.last(), Some(&Block::text("Stopped after 1 of 3500 requests.")));
    assert!(shell.run_line(b":compare requests 100000", &mut out).is_err());
}

#[test]
fn each_workload_has_the_winner_that_theory_gives_it() {
    let [zipf, scan, shift, cycle] = ["zipf", "scan", "shift", "loop"].map(compared);
    let hits = |result: &dyn Fn(&str, &str) -> f64, policy| result(policy, "hits");
    assert!(hits(&zipf, "allkeys-lfu") > hits(&zipf, "allkeys-lru"));
    assert!(hits(&zipf, "allkeys-lru") > hits(&zipf, "allkeys-random"));
    assert!(hits(&scan, "allkeys-lfu") > hits(&scan, "exact-lru"));
    assert!(hits(&shift, "allkeys-lru") > hits(&shift, "allkeys-lfu"));
    assert_eq!(hits(&cycle, "exact-lru"), 0.0);
    for result in [zipf, scan, shift, cycle] {
        for policy in Policy::ALL.map(|policy| policy.name) {
            assert!(result(policy, "hits") <= result("optimum", "hits"), "{policy}");
            let held =
                result(policy, "misses") - result(policy, "evictions") - result(policy, "refused_writes");
            assert_eq!(held, 40.0, "{policy}");
        }
    }
    let with_ttls = compared("uniform --ex 9999");
    assert_eq!(with_ttls("volatile-lru", "refused_writes"), 0.0);
}

#[test]
fn comparing_leaves_the_lab_alone() {
    let around = |middle: &str| {
        let out = printed(&format!(
            "{LRU}\n:fill string k 200\n{middle}\necho after\nrandomkey\ntime\ninfo stats\n"
        ));
        out.split_once("\"after\"").unwrap().1.to_owned()
    };
    assert_eq!(around(":compare room 10"), around(""));
}

#[test]
fn more_samples_come_nearer_to_exact_lru() {
    let accuracies: Vec<_> = survivors::run(1).iter().map(|map| map.accuracy()).collect();
    assert!(accuracies.is_sorted() && accuracies[0] < 0.45 && accuracies[5] == 1.0, "{accuracies:?}");
}

#[test]
fn the_ways_to_expire_trade_memory_for_work() {
    let [timers, lazy, periodic, both] = Strategy::ALL.map(|strategy| strategy.run(1));
    let stale = [&timers, &both, &lazy].map(|outcome| outcome.stale_bytes.iter().sum::<f64>());
    assert!(stale[0] == 0.0 && stale[1] > 0.0 && stale[2] > 3.0 * stale[1], "{stale:?}");
    assert!([lazy.work, both.work, timers.work].is_sorted());
    assert_eq!(
        [&timers, &lazy, &periodic, &both].map(|outcome| outcome.stale_reads > 0),
        [false, false, true, false]
    );
}

#[test]
fn reports_fit_any_canvas() {
    let mut shell = shell();
    let lines = [
        ":traffic ttl requests 1",
        LRU,
        ":traffic loop requests 300",
        ":compare room 3",
        ":compare samples",
        ":compare expiry",
    ];
    for line in lines {
        run(&mut shell, line);
        for (width, height) in [(1, 3), (9, 5), (26, 30), (44, 12), (44, 21), (92, 45), (250, 6)] {
            let canvas = Canvas { width, height, ascii: true, ..STAGE };
            let framed: Vec<_> =
                shell.pane(&canvas).panels.iter().flat_map(|panel| panel.framed(&canvas)).collect();
            assert!(
                framed.len() <= height && framed.iter().all(|line| line.to_string().is_ascii()),
                "{line}"
            );
        }
    }
}

#[test]
fn an_impossible_size_an_unknown_policy_or_an_unreadable_trace_is_named() {
    for (args, status, cause) in [
        ("compare --room 0", 2, "1..=1000000"),
        ("compare --room -3", 2, "--room"),
        ("compare --policy allkeys-lry", 2, "allkeys-lru"),
        ("demo eviction --policy lru", 2, "possible values"),
        ("compare --trace no/such/file", 1, "no/such/file"),
        ("compare --trace src", 1, "src"),
        ("compare expiry --room 5", 1, "their own workloads"),
    ] {
        let (got, out, err) = piped(&args.split(' ').collect::<Vec<_>>(), "");
        assert!(got == status && out.is_empty() && err.contains(cause), "{args}: {err}");
    }
    for (script, cause) in [
        (":traffic zipf requests 1e9", "from 1 to 10000000"),
        (":compare policy alkeys-lru", "Did you mean allkeys-lru"),
        ("config set maxmemory 50\n:traffic zipf", "maxmemory is 50 B"),
        ("multi\n:traffic zipf", "transaction"),
    ] {
        let (status, _, err) = piped(&["run", "-"], script);
        assert!(status == 1 && err.contains(cause), "{script}: {err}");
    }
}

#[test]
fn a_trace_is_read_in_free_play_and_never_by_a_lesson() {
    let folder = tempfile::tempdir().unwrap();
    let (trace, lesson) = (folder.path().join("trace"), folder.path().join("lesson.yaml"));
    std::fs::write(&trace, "secret\nb\nsecret\n").unwrap();
    let line = format!(":traffic trace {:?}", trace.to_str().unwrap());
    let mut shell = shell();
    assert!(matches!(shell.fork().run_line(line.as_bytes(), &mut Vec::new()), Err(Stop::Refused(_))));
    run(&mut shell, &line);
    assert_eq!(keys(&shell), [&b"b"[..], b"secret"]);

    std::fs::write(
        &lesson,
        format!("format: 1\nid: x\ntitle: x\nsteps:\n  - say: x\n    show: ['{line}', 'KEYS *']\n"),
    )
    .unwrap();
    let (status, _, err) = piped(&["lesson", "check", lesson.to_str().unwrap()], "");
    assert!(status == 1 && err.contains("cannot read files"), "{err}");
    assert!(!piped(&["lesson", "play", lesson.to_str().unwrap()], "").1.contains("secret"));
}
