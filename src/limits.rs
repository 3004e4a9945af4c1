//! Every size past which input is refused. Each is set well above what a class brings.
//!
//! `docs/limits.md` is generated from this file.

use std::ops::RangeInclusive;
use std::time::Duration;

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;

// Data and replies

/// The most data that the lab holds, by its memory model. Past it, writes that add data are refused.
pub const DATA_BYTES: usize = 2048 * MIB;

/// The longest key or string value, as in Redis (`proto-max-bulk-len`).
pub const VALUE_BYTES: usize = 512 * MIB;

/// The largest node of a stream, and so its largest entry, as in Redis.
pub const STREAM_NODE_BYTES: usize = 1024 * MIB;

/// The largest Bloom or cuckoo filter, and the most layers that it may grow.
pub const FILTER_BYTES: usize = 512 * MIB;
pub const FILTER_LAYERS: usize = 1024;

/// The most elements that a command may be asked to make up, as in `SRANDMEMBER key -count`.
pub const REPLY_ELEMENTS: usize = 10_000_000;

/// The most bytes in the reply of such a command, or of MGET, HMGET, HGETEX, SORT, EXEC, XREAD, XREADGROUP,
/// XCLAIM or XAUTOCLAIM; and in the names that the last three repeat for each entry.
pub const REPEATED_BYTES: usize = 512 * MIB;

/// The longest DEBUG SLEEP, in seconds: a year.
pub const SLEEP_SECONDS: u64 = 31_536_000;

// The shell

/// The longest line that the shell reads.
pub const LINE_BYTES: usize = 64 * MIB;

/// The most times that `N command` repeats a command.
pub const REPEATS: usize = 10_000_000;

/// The most elements that one `:fill` makes.
pub const FILL_ELEMENTS: usize = 10_000_000;

/// How many clients `:client` can name, and how long a name can be.
pub const SHELL_CLIENTS: usize = 1000;
pub const CLIENT_NAME_CHARS: usize = 24;

/// How much slower or faster than the wall clock the lab's can run.
pub const CLOCK_SPEEDS: RangeInclusive<f64> = 0.001..=1_000_000.0;

/// The lab's clock stops here, in milliseconds since 1970: December 9999.
pub const LAST_INSTANT: i64 = 253_400_000_000_000;

/// The steps that `:undo` can take back, and the memory that it may hold for them.
pub const UNDO_STEPS: usize = 1000;
pub const UNDO_BYTES: usize = 512 * MIB;

/// The most keys of which completion looks at all, and how many of the first and latest it takes of more.
pub const COMPLETION_KEYS: usize = 10_000;
pub const COMPLETION_ENDS: usize = 200;

/// How many keys completion asks a real server for, and the most that it offers.
pub const COMPLETION_REMOTE_KEYS: usize = 1000;
pub const COMPLETIONS: usize = 100;

/// The lines that the history keeps, and the longest one.
pub const HISTORY_LINES: usize = 5000;
pub const HISTORY_LINE_BYTES: usize = 16 * KIB;

/// The lines that the full screen keeps for scrolling back.
pub const SCROLLBACK_LINES: usize = 20_000;

/// How much of one reply the full screen shows.
pub const SCREEN_REPLY_LINES: usize = 2000;
pub const SCREEN_REPLY_BYTES: usize = 128 * KIB;

/// The most events kept from one command or one move of the clock.
pub const TRACED_EVENTS: usize = 4096;

/// The most matches of a geo search that are kept for its drawing.
pub const TRACED_PLACES: usize = 256;

/// The most keys that are ranked, to find the victim that an exact policy would have taken.
pub const RANKED_KEYS: usize = 2000;

/// The memory for telling why keys were evicted or expired. Past it, the oldest are forgotten.
pub const DEPARTURE_BYTES: usize = 8 * MIB;

// The coach

/// The coach leaves a longer line alone, and looks for no fix to one of more words.
pub const COACH_LINE_BYTES: usize = 16 * KIB;
pub const COACH_WORDS: usize = 200;

/// The corrected lines that the coach tries for one mistake.
pub const COACH_GUESSES: usize = 3000;

/// The keys or fields that the coach looks at for one that is similar.
pub const COACH_NAMES: usize = 1000;

/// The lines of a script in which the coach looks for mistakes that give no error.
pub const COACH_WATCHED_LINES: usize = 5000;

/// The errors and odd-looking lines of one script that the coach looks into.
pub const COACH_SCRIPT_LINES: usize = 1000;

// Lua

/// How long a Lua script may run in the shell.
pub const SCRIPT_TIME: Duration = Duration::from_secs(5);

/// The same for an outside client's, which leaves time for BUSY and SCRIPT KILL.
pub const OUTSIDE_SCRIPT_TIME: Duration = Duration::from_secs(10);

/// The memory of the Lua machine: compiled scripts, libraries and all that a script builds.
pub const LUA_BYTES: usize = 512 * MIB;

/// How deep the tables in a script's reply may nest.
pub const LUA_REPLY_DEPTH: usize = 100;

/// How deep JSON and MessagePack may nest in a script: the default of `cjson`.
pub const LUA_DATA_DEPTH: usize = 1000;

/// The most repetitions and captures in a Lua pattern that may be pending at once.
pub const LUA_PATTERN_DEPTH: usize = 500;

/// The most values that `struct` or `cmsgpack` unpacks in one call. Lua's stack holds 8000.
pub const LUA_RESULTS: usize = 7900;

/// The Lua instructions that loading a function library may take: about Redis's half a second.
pub const LIBRARY_LOAD_STEPS: usize = 50_000_000;

/// The most functions in one library.
pub const LIBRARY_FUNCTIONS: usize = 100_000;

// Lessons

/// The size of a lesson file, as saved and with its aliases expanded.
pub const LESSON_BYTES: usize = 512 * KIB;
pub const LESSON_EXPANDED_BYTES: usize = 4 * MIB;

/// The steps of a lesson, the opening brackets in its file, and the lessons in a folder.
pub const LESSON_STEPS: usize = 500;
pub const LESSON_BRACKETS: usize = 10_000;
pub const LESSONS_IN_FOLDER: usize = 1000;

// Workloads and simulations

/// The requests of a workload or a trace, and the keys that they may name.
pub const WORKLOAD_REQUESTS: usize = 10_000_000;

/// The most keys that a comparison makes room for.
pub const WORKLOAD_ROOM: usize = 1_000_000;

/// The size of a trace file, and of one key in it, in bytes.
pub const TRACE_BYTES: usize = 256 * MIB;
pub const TRACE_KEY_BYTES: usize = 1024;

/// How often the clients of one version of a scenario may wake. Past it, the run is refused.
pub const SIM_WAKES: u64 = 5_000_000;

/// The commands and remarks that the timeline of one version keeps. Its figures count them all.
pub const SIM_ENTRIES: usize = 10_000;

// Nodes

/// The nodes in one lab, and the longest delay of a link between two of them, in seconds.
pub const NODES: usize = 16;
pub const LINK_DELAY_SECONDS: u64 = 60;

/// The bytes that a replica may be behind. Past it, its master drops it, as Redis does by default.
pub const REPLICA_LAG_BYTES: u64 = 256 * MIB as u64;

/// The redirections that the shell follows for one command.
pub const REDIRECTS: usize = 5;

// Files

/// The largest RDB, or part of an AOF, that is read.
pub const FILE_BYTES: u64 = 4096 * MIB as u64;

/// The most that the compressed strings of one RDB or payload may unpack to.
pub const UNPACKED_BYTES: usize = 2048 * MIB;

/// The most fields or members of one listpack, ziplist or intset in an RDB or a payload.
pub const COMPACT_RECORDS: usize = 10_000_000;

/// Past this size of the AOF, writes are refused until it has been rewritten.
pub const AOF_BYTES: usize = 3072 * MIB;

/// The most files that a manifest may list.
pub const AOF_PARTS: usize = 1000;

/// The size of a `redis.conf`, and how many save points its `save` lines may add up to.
pub const CONFIG_BYTES: u64 = 4 * MIB as u64;
pub const SAVE_POINTS: usize = 100;

/// How many backups `:backup` makes, and how long a name can be.
pub const BACKUPS: usize = 50;
pub const BACKUP_NAME_CHARS: usize = 32;

/// The latest writes that are kept, to be shown in the pane or listed as lost.
pub const REMEMBERED_WRITES: usize = 1000;

/// The most reports about the disk that wait to be shown.
pub const NOTICES: usize = 16;

// Connections

/// The longest inline command or frame header on a connection, as in Redis.
pub const INLINE_REQUEST_BYTES: usize = 64 * KIB;

/// The replies that may wait for a connection to read them. Past it, its commands wait too, and a
/// message for it closes it.
pub const UNSENT_BYTES: usize = 64 * MIB;

/// The messages that one command or script may cause. Past it, those who are sent more are closed.
pub const UNDELIVERED_BYTES: usize = 512 * MIB;

/// The requests that a connection may send ahead while its commands wait. Past it, it is closed.
pub const WAITING_REQUEST_BYTES: usize = 128 * MIB;

/// The buffers of all connections together. Past it, the connection that holds most is closed.
pub const CONNECTION_BUFFER_BYTES: usize = 2048 * MIB;

// A real server

/// How long a real server may take to accept a connection, and again to answer its first commands.
pub const CONNECT_TIME: Duration = Duration::from_secs(5);

/// How long a script waits for a real server's reply to a command that does not block.
pub const SCRIPT_REPLY_TIME: Duration = Duration::from_secs(60);

/// How long the pane waits for a real server, and how often it looks again.
pub const LOOK_TIME: Duration = Duration::from_secs(3);
pub const LOOK_INTERVAL: Duration = Duration::from_secs(2);

/// How long the coach or completion waits for a real server, besides the way there and back.
pub const QUESTION_TIME: Duration = Duration::from_millis(400);

/// What one look fetches: of the keys, of a collection's elements, and of a string.
pub const LOOK_KEYS: usize = 100;
pub const LOOK_ELEMENTS: usize = 100;
pub const LOOK_STRING_BYTES: usize = 16 * KIB;

/// The largest collection that a look copies whole. Elements that would take more are not fetched.
pub const MIRRORED_ELEMENTS: usize = 1024;
pub const LOOK_VALUE_BYTES: usize = 256 * KIB;

/// Past this size of a reply, a look hangs up.
pub const LOOK_REPLY_BYTES: usize = 1024 * KIB;
