//! The drawings: what they show, that they fit any canvas, and that they change nothing.

use std::path::Path;

use redlab::engine::{ClientId, Engine};
use redlab::inspect::{Journal, KeyName};
use redlab::resp::Words;
use redlab::text::Lang;
use redlab::value::Release;
use redlab::view::pane::{self, Drawing, Lens, Subject, Viewport};
use redlab::view::{Canvas, Panel};

use crate::support::transcript::{Transcript, read_text};

/// The pane of an 80x24 screen.
const SMALL: Canvas = Canvas { width: 40, height: 18, lang: Lang::En, ascii: false };
const LARGE: Canvas = Canvas { width: 91, height: 44, ..SMALL };
const NOON: i64 = 1_767_268_800_000;

/// Each scene is a name and a script, which `Lab::run` describes.
const SCENES: &[(&str, &str)] = &[
    ("welcome", "ping"),
    ("int", "set n 42"),
    ("embstr", "set name ann"),
    ("raw", "set name ann; append name ' and bob'"),
    ("int_with_ttl", "set code 1234 ex 60; wait 1500"),
    ("expire_is_a_write", "set code 1234; expire code 60; pane keys"),
    ("raw_with_ttl", "set name ann ex 600; append name ' and bob'"),
    ("hex_dump", "set s 你好,redis; getrange s 3 5; view s bytes"),
    ("bits", "set k a; setbit k 6 1"),
    ("long_bitmap", "setbit seen 5000 1"),
    ("bitop", "set a ab; set b c; bitop xor c a b"),
    ("hash", "hset user name ann age 30; hset user city 北京"),
    ("hash_bytes", "hset user name ann age 30 id 70000; view user bytes"),
    ("hash_entries", "hset user name ann 城市 北京 age 30; hexpire user 9 fields 1 age; view user entries"),
    ("hash_ttl", "hset user name ann code 1234; hexpire user 60 fields 1 code"),
    ("embstr_6_2", "redis 6.2; set name ann"),
    ("ziplist", "redis 6.2; hset user name ann age 30"),
    ("ziplist_bytes", "redis 6.2; hset user name ann age 30 id 7; view user bytes"),
    ("cascade", "redis 6.2; 3x rpush q X250; lpush q X250X250; view q bytes"),
    ("hash_long", "100x hset user f# v#; hget user f50"),
    (
        "hash_converts",
        "config set hash-max-listpack-value 8; hset user name ann age 30; hset user bio 123456789",
    ),
    ("hash_table_ttl", "config set hash-max-listpack-entries 0; hset h a 1 b 2 c 3; hexpire h 5 fields 1 b"),
    ("rehash", "config set set-max-listpack-entries 0; 10x sadd s m#"),
    ("large_dict", "600x hset h field:# value:#; hdel h field:7"),
    ("scan", "8x set k# v; wait 200; scan 0 count 3"),
    ("list", "rpush q a b c; lpush q z"),
    ("list_pop", "rpush q a b c; rpop q"),
    ("list_entries", "40x rpush q job#; lrange q 20 22; view q entries"),
    ("quicklist", "config set list-max-listpack-size 3; 7x rpush q job#"),
    ("long_quicklist", "config set list-max-listpack-size 50; 400x rpush q job#; lindex q 220"),
    ("intset", "sadd s 5 1 3; sadd s 2"),
    ("intset_widens", "sadd s 5 1 3; sadd s 70000"),
    ("intset_bytes", "sadd s 5 -1 300; view s bytes"),
    ("set_converts", "sadd s 1 2; sadd s x"),
    ("two_sets", "sadd a ann bob cat; sadd b bob cat dee 小明; sinter a b"),
    ("three_sets", "sadd a 1 2 3 4; sadd b 3 4 5; sadd c 4 6 1; sdiffstore d a b c"),
    (
        "long_names",
        "sadd brand:apple 8 XR 11; sadd brand:ios 8 XR 11; sadd screensize:6.0 XR P30; sinter brand:apple brand:ios screensize:6.0",
    ),
    (
        "weights",
        "zadd mon 10 ann 3 cat; zadd tue 5 ann 4 bob; zunionstore week 2 mon tue weights 1 2; zcard week",
    ),
    ("bitop_then_read", "setbit day 2 1; setbit day 6 1; bitop or out day day; bitcount out"),
    ("bitop_outdated", "setbit day 2 1; bitop not out day; setbit day 3 1; bitcount out"),
    (
        "reversed_entries",
        "zadd board 10 ann 20 bob 30 cat; zrevrank board bob; zincrby board 1 ann; view board entries",
    ),
    ("eight_members", "8x zadd board #0 player#; zrank board player8"),
    ("nine_nodes", "BOARD; 4x zadd board 6# m#; zrank board m4"),
    ("getrange", "set greeting 'hello, world'; getrange greeting 7 11"),
    ("bitmap_stays_put", "setbit seen 5000 1; strlen seen"),
    ("long_title", "hset session:2030:customer:1001 a 1"),
    ("keys_with_ttl", "set session:41aa 1 ex 1800; hset user a 1; pane keys"),
    ("wide_entry", "xadd chat * sender somebody content hello2"),
    ("bloom_items", "bf.reserve seen 0.05 20; bf.madd seen ann bob; bf.mexists seen ann cat bob"),
    ("huge_bloom", "bf.reserve seen 0.0001 9000; bf.add seen ann"),
    ("fan_out", "subscribe news; psubscribe n*; as B; psubscribe *; as C; publish news hello"),
    ("unheard", "publish news hello"),
    ("long_gone", "set code 1 ex 1; wait 2000; wait 7200000; pane ttl"),
    ("awaited", "view code structure"),
    ("small_zset", "zadd board 10 ann 20 bob"),
    ("zset_entries", "zadd board 10 ann 20 bob 1.5 小明; view board entries"),
    ("skiplist_rank", "BOARD; zrank board dee"),
    ("skiplist_insert", "BOARD; zadd board 35 fay"),
    ("skiplist_insert_step", "BOARD; zadd board 35 fay; step 2"),
    ("skiplist_delete", "BOARD; zrem board cat"),
    ("skiplist_range", "BOARD; zrange board 25 45 byscore"),
    ("long_skiplist", "500x zadd z #0 player:#; zrank z player:377"),
    ("longer_skiplist", "3000x zadd z # m#; zrank z m2777"),
    (
        "crowded_geo",
        "30x geoadd k 116.#1 39.9 a#; 300x geoadd k 116.#7 39.8#3 b#; geosearch k fromlonlat 116.3 39.85 bybox 20 10 km",
    ),
    ("geo", "CITIES"),
    ("geo_search", "CITIES; geosearch cn fromlonlat 119 33 byradius 450 km"),
    ("sparse_hll", "pfadd seen ann bob; pfadd seen cat"),
    ("dense_hll", "config set hll-sparse-max-bytes 400; 900x pfadd seen user#"),
    ("hll_histogram", "900x pfadd seen user#; view seen histogram"),
    ("stream", "3x xadd jobs * task mail to user#; xrange jobs - + count 1"),
    (
        "stream_groups",
        "5x xadd jobs #-0 task t#; xgroup create jobs workers 0; xreadgroup group workers ann count 2 streams jobs >; wait 3000; xreadgroup group workers bob count 1 streams jobs >; xdel jobs 4; xack jobs workers 1",
    ),
    ("long_stream", "config set stream-node-max-entries 10; 41x xadd log #-0 n #"),
    ("empty_stream", "xgroup create s g $ mkstream"),
    ("bloom", "bf.reserve seen 0.05 20; 12x bf.add seen user#"),
    ("large_bloom", "60x bf.add seen user#; bf.exists seen ann"),
    ("cuckoo", "cf.reserve seen 16; 16x cf.add seen user#"),
    ("cuckoo_kicks", "cf.reserve seen 16 bucketsize 1; 9x cf.add seen user#"),
    ("large_cuckoo", "cf.add seen ann; cf.exists seen ann"),
    (
        "clients",
        "watch k; multi; incr k; get k; as B; set k 1; blpop q 30; as C; blpop q r 0; as D; subscribe news; psubscribe n*; pane clients",
    ),
    ("follow_multi", "set k 1; watch k; multi; incr k"),
    ("ttl", "set lock 1 px 2000; set code 1234 ex 60; set old 1 px 50; wait 1500; pane ttl"),
    ("stale", "set a 1 ex 60; set k v px 10; wait 20"),
    ("evict", "config set maxmemory 1kb maxmemory-policy allkeys-lru; 30x set key:# value; pane evict"),
    ("disk", "set a 1 ex 60; rpush l x y; save; set b 2; pane disk"),
    (
        "disk_job",
        "debug populate 2000; wait 100; config set rdb-key-save-delay 1000; bgsave; wait 500; set key:1 x; pane disk",
    ),
    (
        "disk_aof",
        "set a 1; save; config set appendonly yes; sadd s x; wait 1500; spop s; expire a 60; pane disk",
    ),
    ("evict_lru", "FULL; pane evict"),
    ("evict_step", "FULL; pane evict; step 3"),
    ("evict_stale", "FULL; get k3; get k4; get k5; set k13 v; ping; pane evict"),
    (
        "evict_random",
        "config set maxmemory 300 maxmemory-policy volatile-random; set a 1; 5x set k# v ex 99; pane evict",
    ),
    (
        "lfu",
        "config set maxmemory-policy allkeys-lfu; mset old 1 new 1 hot 1; 90x get old; wait 180000; 999x get hot; pane evict",
    ),
    ("oom_no_ttl", "config set maxmemory 200 maxmemory-policy volatile-lru; 9x set key:# value; pane evict"),
    ("expiry_cycle", "60x set a# v ex 99; 30x set b# v px 50; wait 350; pane ttl"),
    ("oom", "config set maxmemory 200; 9x set key:# value"),
    ("emptied", "rpush q a; lpop q"),
    ("keys", "set name ann ex 90; hset user a 1; 3x rpush 队列 #; sadd s 1; pane keys"),
    ("many_keys", "300x set key:# v; pane keys"),
    ("events", "set k v px 10; sadd s 1; sadd s x; wait 200; flushdb; pane events"),
    ("control_codes", r#"hset "k\x1b[2J" "\x07\r\n" "\xff\x00""#),
];

const BOARD: &str = "config set zset-max-listpack-entries 0; zadd board 10 ann 20 bob 30 cat 40 dee 50 eve";
const FULL: &str = "config set maxmemory 480 maxmemory-policy allkeys-lru; 12x slowly set k# v";
const CITIES: &str =
    "geoadd cn 116.4 39.9 北京 121.5 31.2 上海 118.8 32.1 南京 114.3 30.6 wuhan 117 36.7 jinan";

struct Lab {
    engine: Engine,
    journal: Journal,
    client: ClientId,
    subject: Subject,
    viewport: Viewport,
}

impl Lab {
    fn after(script: &str) -> Self {
        let mut engine = Engine::new(1, NOON);
        engine.set_tracing(true);
        let client = engine.connect("A");
        let mut lab = Self {
            engine,
            journal: Journal::default(),
            client,
            subject: Subject::Follow,
            viewport: Viewport::default(),
        };
        script
            .replace("FULL", FULL)
            .replace("X250", &"x".repeat(250))
            .replace("BOARD", BOARD)
            .replace("CITIES", CITIES)
            .split("; ")
            .for_each(|line| lab.run(line));
        lab
    }

    /// A Redis command, `Nx COMMAND` with `#` counting from 1, or one of the words below.
    fn run(&mut self, line: &str) {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        if let Some(times) = word.strip_suffix('x').and_then(|times| times.parse().ok()) {
            return (1..=times).for_each(|turn: usize| self.run(&rest.replace('#', &turn.to_string())));
        }
        match (word, rest) {
            ("wait", millis) => self.engine.advance_to(self.engine.now() + millis.parse::<i64>().unwrap()),
            ("slowly", line) => return ["wait 1000", line].into_iter().for_each(|line| self.run(line)),
            ("step", moves) => self.viewport.step = moves.parse().ok(),
            ("redis", "6.2") => self.engine.set_release(Release::V6_2).unwrap(),
            ("as", name) => self.client = self.engine.connect(name),
            ("pane", "ttl") => self.subject = Subject::Ttl,
            ("pane", "disk") => self.subject = Subject::Disk,
            ("pane", "evict") => self.subject = Subject::Evict,
            ("pane", "keys") => self.subject = Subject::Keys(0),
            ("pane", "events") => self.subject = Subject::Events,
            ("pane", "clients") => self.subject = Subject::Clients,
            ("view", rest) => {
                let (key, lens) = rest.split_once(' ').unwrap();
                self.subject =
                    Subject::Key(KeyName { db: 0, key: key.as_bytes().into() }, Lens::named(lens.as_bytes()));
            }
            _ => return self.send(line),
        }
        self.journal.record(self.engine.take_events(), self.engine.now());
    }

    fn send(&mut self, command: &str) {
        let words = Words::of(command.as_bytes()).unwrap();
        self.engine.execute(self.client, &words.iter().collect::<Vec<_>>());
        self.journal.record(self.engine.take_events(), self.engine.now());
    }

    fn draw(&self, viewport: Viewport, canvas: &Canvas) -> Drawing {
        pane::draw_live(&self.subject, viewport, &self.engine, &self.journal, canvas)
    }

    fn text(&self, canvas: &Canvas) -> String {
        text(&self.draw(self.viewport, canvas), canvas)
    }
}

fn text(drawing: &Drawing, canvas: &Canvas) -> String {
    drawing.panels.iter().flat_map(|panel| panel.framed(canvas)).map(|line| format!("{line}\n")).collect()
}

fn gallery(canvas: Canvas, names: &[&str]) -> String {
    let scenes = SCENES.iter().filter(|(name, _)| names.is_empty() || names.contains(name));
    scenes.map(|(name, script)| format!("{name}: {script}\n{}\n", Lab::after(script).text(&canvas))).collect()
}

#[test]
fn every_drawing_in_a_small_pane() {
    insta::assert_snapshot!(gallery(SMALL, &[]));
}

#[test]
fn some_drawings_in_a_large_pane() {
    insta::assert_snapshot!(gallery(LARGE, &["hash", "long_skiplist", "large_dict", "keys", "evict_lru"]));
}

#[test]
fn some_drawings_in_chinese_and_ascii() {
    let canvas = Canvas { lang: Lang::Zh, ascii: true, height: 14, ..SMALL };
    insta::assert_snapshot!(gallery(canvas, &["hash", "rehash", "skiplist_rank", "two_sets", "keys"]));
}

#[test]
fn every_drawing_fits_any_canvas_wherever_it_is_steered() {
    let sizes = [(0, 9), (1, 3), (3, 4), (9, 5), (17, 7), (26, 30), (36, 9), (40, 12), (91, 44), (250, 6)];
    let steers =
        [(0, 0, None), (3, 1, Some(0)), (-2, -1, Some(3)), (isize::MAX, 2, Some(99)), (isize::MIN, 0, None)];
    for (name, script) in SCENES {
        let lab = Lab::after(script);
        for (turn, (width, height)) in sizes.into_iter().enumerate() {
            for (other_turn, (scroll, zoom, step)) in steers.into_iter().enumerate() {
                let ascii = (turn + other_turn) % 2 == 0;
                let canvas = Canvas { width, height, lang: if ascii { Lang::En } else { Lang::Zh }, ascii };
                let drawing = lab.draw(Viewport { scroll, zoom, step }, &canvas);
                assert!(
                    drawing.panels.iter().map(Panel::height).sum::<usize>() <= height,
                    "{name} {canvas:?}"
                );
                for line in drawing.panels.iter().flat_map(|panel| panel.lines.iter().chain([&panel.title])) {
                    let line = line.to_string();
                    assert!(!line.contains(char::is_control), "{name}: {line:?}");
                    assert!(
                        !ascii || line.chars().all(|c| c.is_ascii() || c.is_alphabetic()),
                        "{name}: {line}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_outcome_of_every_recorded_command_can_be_drawn() {
    // Deeply nested scripts need the stack of a main thread, which is larger than a test's.
    std::thread::Builder::new().stack_size(8 << 20).spawn(draw_transcripts).unwrap().join().unwrap();
}

fn draw_transcripts() {
    let tiny_limits = "config set hash-max-listpack-entries 1 set-max-listpack-entries 1 \
        zset-max-listpack-entries 0 list-max-listpack-size 2 stream-node-max-entries 2";
    for name in Transcript::names().unwrap() {
        let transcript = read_text(Path::new(&format!("tests/transcripts/{name}.txt"))).unwrap();
        for setup in ["ping", tiny_limits] {
            let mut lab = Lab::after(setup);
            for (turn, line) in transcript.lines().filter_map(|line| line.strip_prefix("> ")).enumerate() {
                lab.send(line);
                let step = (turn % 3 == 0).then_some(turn % 4);
                let drawing = lab.draw(
                    Viewport { scroll: 0, zoom: 0, step },
                    &SMALL.within(20 + turn % 50, 4 + turn % 37),
                );
                assert!(!drawing.panels.is_empty(), "{line}");
            }
        }
    }
}

#[test]
fn drawing_changes_nothing() {
    // A key past its deadline, a rehash under way, idle times, and a random draw still to come.
    let setup = "config set set-max-listpack-entries 0; BOARD; set k v px 10; 9x sadd s m#; wait 20";
    let (mut watched, mut unwatched) = (Lab::after(setup), Lab::after(setup));
    for line in ["view k bytes", "view board dict", "view s structure", "pane keys", "pane ttl", "pane evict"]
    {
        watched.run(line);
        assert!(!watched.text(&LARGE).is_empty());
    }
    assert_eq!(watched.engine.take_events().len(), 0);
    for question in
        ["dbsize", "object idletime s", "memory usage s", "smembers s", "srandmember s 3", "randomkey"]
    {
        let words: Vec<_> = question.split(' ').map(str::as_bytes).collect();
        let [answer, expected] =
            [&mut watched, &mut unwatched].map(|lab| lab.engine.execute(lab.client, &words));
        assert_eq!(answer, expected, "{question}");
    }
    assert_eq!(watched.engine.state().stats.expired, unwatched.engine.state().stats.expired);
}

#[test]
fn scrolling_reaches_every_element() {
    for script in [
        "60x rpush k e#.",
        "60x sadd k e#.",
        "200x sadd k e#.",
        "200x zadd k # e#.",
        "60x xadd k * f e#.",
        "60x set e#. v; pane keys",
    ] {
        let lab = Lab::after(script);
        let top =
            lab.draw(Viewport { scroll: isize::MIN, ..Viewport::default() }, &LARGE.within(70, 16)).viewport;
        let (canvas, mut seen, mut viewport) = (LARGE.within(70, 16), String::new(), top);
        loop {
            let drawing = lab.draw(viewport, &canvas);
            seen += &text(&drawing, &canvas);
            if drawing.viewport != viewport {
                break;
            }
            viewport.scroll += 1;
        }
        let count = script.split_once('x').unwrap().0.parse().unwrap();
        (1..=count).for_each(|n: usize| assert!(seen.contains(&format!("e{n}.")), "{script}: e{n}."));
    }
}

#[test]
fn a_missing_key_is_explained_by_how_it_last_went() {
    let told = |script: &str| Lab::after(&format!("set k v px 10; wait 500; {script}get k")).text(&LARGE);
    assert!(told("").contains("It expired"));
    assert!(told("set k v; del k; ").contains("DEL removed it"));
    assert!(!told("set k v; flushdb; ").contains("It expired"));
}

#[test]
fn an_argument_with_spaces_stays_one_argument() {
    for pane in ["events", "disk"] {
        let lab = Lab::after(&format!("config set appendonly yes; wait 500; rpush q 'a b' c; pane {pane}"));
        assert!(lab.text(&LARGE).contains(r#" q "a b" c"#), "{}", lab.text(&LARGE));
    }
}

#[test]
fn passwords_stay_out_of_the_drawings() {
    let script = "config set requirepass hunter2; auth hunter2; multi; config set masterauth hunter2";
    for pane in ["events", "clients"] {
        let lab = Lab::after(&format!("{script}; pane {pane}"));
        let why = pane::why::explain(None, &lab.engine, &lab.journal, &LARGE);
        for text in [lab.text(&LARGE), why.lines.iter().map(ToString::to_string).collect()] {
            assert!(text.contains(" ***") && !text.contains("hunter2"), "{text}");
        }
    }
}

#[test]
fn a_countdown_asks_to_be_redrawn() {
    let next_change = |script| Lab::after(script).draw(Viewport::default(), &SMALL).next_change;
    assert_eq!(next_change("set k v"), None);
    assert_eq!(next_change("set k v ex 60"), Some(NOON + 1000));
}
