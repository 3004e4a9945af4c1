//! The declarations of the string commands.

use super::{condition, counters, get_set, increx, lcs, ranges};
use crate::engine::command::{Command, Keys};
use crate::engine::commands::expiration::Form;

pub const COMMANDS: &[Command] = &[
    Command::new("set", -3, get_set::set)
        .flags("write denyoom")
        .keys(&[Keys::at(1, "RW access update variable_flags")])
        .syntax("key value [NX|XX|IFEQ old-value|IFNE old-value|IFDEQ digest|IFDNE digest] [GET] [EX seconds|PX milliseconds|EXAT unix-time-seconds|PXAT unix-time-milliseconds|KEEPTTL]")
        .about(
            "Store a string under a key, replacing whatever was there.",
            "把字符串存到键里，覆盖原有的值。",
        )
        .facts("1.0.0", "O(1)", "@string")
        .example(&["SET name alice", "SET code 4821 EX 60 NX"]),
    Command::new("get", 2, get_set::get)
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key")
        .about("Read the string under a key.", "读取键里的字符串。")
        .facts("1.0.0", "O(1)", "@string")
        .example(&["SET name alice", "GET name"]),
    Command::new("mset", -3, get_set::mset)
        .flags("write denyoom")
        .keys(&[Keys::range(1, -1, 2, "OW update")])
        .syntax("key value [key value ...]")
        .about("Store several strings in one step.", "一次存入多个字符串。")
        .facts("1.0.1", "O(N)", "@string")
        .tips("request_policy:multi_shard response_policy:all_succeeded")
        .example(&["MSET name alice city paris"]),
    Command::new("mget", -2, get_set::mget)
        .flags("readonly fast")
        .keys(&[Keys::range(1, -1, 1, "RO access")])
        .syntax("key [key ...]")
        .about(
            "Read several strings at once; nil for each one missing.",
            "一次读取多个字符串，不存在的返回 nil。",
        )
        .facts("1.0.0", "O(N)", "@string")
        .tips("request_policy:multi_shard")
        .example(&["MSET name alice city paris", "MGET name age city"]),
    Command::new("msetnx", -3, get_set::msetnx)
        .flags("write denyoom")
        .keys(&[Keys::range(1, -1, 2, "OW insert")])
        .syntax("key value [key value ...]")
        .about(
            "Store several strings, but only if none of the keys exists.",
            "所有键都不存在时，才一次存入多个字符串。",
        )
        .facts("1.0.1", "O(N)", "@string")
        .example(&["MSETNX name alice city paris"]),
    Command::new("msetex", -4, get_set::msetex)
        .flags("write denyoom movablekeys")
        .keys(&[Keys::counted(1, 2, "OW update")])
        .syntax("numkeys key value [key value ...] [NX|XX] [EX seconds|PX milliseconds|EXAT unix-time-seconds|PXAT unix-time-milliseconds|KEEPTTL]")
        .about(
            "Store several strings that share one deadline.",
            "一次存入多个字符串，并设置相同的过期时间。",
        )
        .facts("8.4.0", "O(N)", "@string")
        .tips("request_policy:multi_shard response_policy:all_succeeded")
        .example(&["MSETEX 2 name alice city paris EX 60"]),
    Command::new("setnx", 3, get_set::setnx)
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "OW insert")])
        .syntax("key value")
        .about("Store a string only if the key is free.", "键不存在时才存入字符串。")
        .facts("1.0.0", "O(1)", "@string")
        .replaced_by("SET NX")
        .example(&["SETNX lock me", "SETNX lock you"]),
    Command::new("setex", 4, |call, args| get_set::setex(call, args, Form::Ex))
        .flags("write denyoom")
        .keys(&[Keys::at(1, "OW update")])
        .syntax("key seconds value")
        .about("Store a string that lives for so many seconds.", "存入字符串，并在若干秒后过期。")
        .facts("2.0.0", "O(1)", "@string")
        .replaced_by("SET EX")
        .example(&["SETEX code 60 4821"]),
    Command::new("psetex", 4, |call, args| get_set::setex(call, args, Form::Px))
        .flags("write denyoom")
        .keys(&[Keys::at(1, "OW update")])
        .syntax("key milliseconds value")
        .about(
            "Store a string that lives for so many milliseconds.",
            "存入字符串，并在若干毫秒后过期。",
        )
        .facts("2.6.0", "O(1)", "@string")
        .replaced_by("SET PX")
        .example(&["PSETEX code 1500 4821"]),
    Command::new("getset", 3, get_set::getset)
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key value")
        .about("Swap in a new string and get the old one back.", "写入新字符串，同时取回旧值。")
        .facts("1.0.0", "O(1)", "@string")
        .replaced_by("SET GET")
        .example(&["SET visits 41", "GETSET visits 0"]),
    Command::new("getdel", 2, get_set::getdel)
        .flags("write fast")
        .keys(&[Keys::at(1, "RW access delete")])
        .syntax("key")
        .about("Take a string out: read it and delete its key.", "取走字符串：读取后删除该键。")
        .facts("6.2.0", "O(1)", "@string")
        .example(&["SET code 4821", "GETDEL code"]),
    Command::new("getex", -2, get_set::getex)
        .flags("write fast")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key [EX seconds|PX milliseconds|EXAT unix-time-seconds|PXAT unix-time-milliseconds|PERSIST]")
        .about(
            "Read a string and change its deadline in the same step.",
            "读取字符串，同时修改它的过期时间。",
        )
        .facts("6.2.0", "O(1)", "@string")
        .example(&["SET session abc", "GETEX session EX 1800"]),
    Command::new("delex", -2, condition::delex)
        .flags("write fast")
        .keys(&[Keys::at(1, "RW delete variable_flags")])
        .syntax("key [IFEQ old-value|IFNE old-value|IFDEQ digest|IFDNE digest]")
        .about(
            "Delete a key only if its string is, or is not, what you expect.",
            "仅当字符串等于（或不等于）预期值时才删除键。",
        )
        .facts("8.4.0", "O(1)", "@string")
        .example(&["SET lock token-1", "DELEX lock IFEQ token-1"]),
    Command::new("digest", 2, condition::digest)
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key")
        .about(
            "A 16-digit fingerprint of a string, for IFDEQ and IFDNE.",
            "字符串的 16 位十六进制指纹，供 IFDEQ 和 IFDNE 使用。",
        )
        .facts("8.4.0", "O(N)", "@string")
        .example(&["SET name alice", "DIGEST name"]),
    Command::new("incr", 2, counters::incr)
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key")
        .about(
            "Add one to a counter; a missing key counts as 0.",
            "计数器加一；键不存在时从 0 开始。",
        )
        .facts("1.0.0", "O(1)", "@string")
        .example(&["INCR visits", "INCR visits"]),
    Command::new("decr", 2, counters::decr)
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key")
        .about(
            "Take one from a counter; a missing key counts as 0.",
            "计数器减一；键不存在时从 0 开始。",
        )
        .facts("1.0.0", "O(1)", "@string")
        .example(&["SET stock 10", "DECR stock"]),
    Command::new("incrby", 3, counters::incrby)
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key increment")
        .about("Add a whole number to a counter.", "给计数器加上一个整数。")
        .facts("1.0.0", "O(1)", "@string")
        .example(&["INCRBY serial 1000"]),
    Command::new("decrby", 3, counters::decrby)
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key decrement")
        .about("Take a whole number from a counter.", "从计数器减去一个整数。")
        .facts("1.0.0", "O(1)", "@string")
        .example(&["SET stock 10", "DECRBY stock 3"]),
    Command::new("incrbyfloat", 3, counters::incrbyfloat)
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key increment")
        .about("Add a decimal number, which may be negative.", "加上一个小数，可以是负数。")
        .facts("2.6.0", "O(1)", "@string")
        .example(&["SET price 0.1", "INCRBYFLOAT price 0.2"]),
    Command::new("increx", -2, increx::increx)
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key [BYFLOAT float|BYINT integer] [SATURATE] [LBOUND lowerbound] [UBOUND upperbound] [EX seconds|PX milliseconds|EXAT unix-time-seconds|PXAT unix-time-milliseconds|PERSIST] [ENX]")
        .about(
            "Count within bounds and set a deadline, all in one step.",
            "一步完成带上下界的计数和设置过期时间。",
        )
        .facts("8.8.0", "O(1)", "@string")
        .example(&["INCREX calls UBOUND 5 EX 60 ENX"]),
    Command::new("append", 3, ranges::append)
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW insert")])
        .syntax("key value")
        .about("Add text to the end of a string.", "在字符串末尾追加内容。")
        .facts("2.0.0", "O(1)", "@string")
        .example(&["SET greeting hello", "APPEND greeting \" world\""]),
    Command::new("strlen", 2, ranges::strlen)
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO")])
        .syntax("key")
        .about("The length of a string, in bytes.", "字符串的长度，按字节计。")
        .facts("2.2.0", "O(1)", "@string")
        .example(&["SET name alice", "STRLEN name"]),
    Command::new("getrange", 4, ranges::getrange)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key start end")
        .about(
            "Read the bytes between two offsets, both included.",
            "读取两个偏移量之间的字节，含两端。",
        )
        .facts("2.4.0", "O(N)", "@string")
        .example(&["SET name alice", "GETRANGE name 0 2"]),
    Command::new("substr", 4, ranges::getrange)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key start end")
        .about("The old name of GETRANGE.", "GETRANGE 的旧名字。")
        .facts("1.0.0", "O(N)", "@string")
        .replaced_by("GETRANGE")
        .example(&["SET name alice", "SUBSTR name 0 2"]),
    Command::new("setrange", 4, ranges::setrange)
        .flags("write denyoom")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key offset value")
        .about(
            "Write over a string from an offset, padding with zero bytes.",
            "从指定偏移量起覆盖字符串，空缺处补零字节。",
        )
        .facts("2.2.0", "O(1)", "@string")
        .example(&["SET name alice", "SETRANGE name 0 A"]),
    Command::new("lcs", -3, lcs::lcs)
        .flags("readonly")
        .keys(&[Keys::range(1, 1, 1, "RO access")])
        .syntax("key1 key2 [LEN] [IDX] [MINMATCHLEN min-match-len] [WITHMATCHLEN]")
        .about(
            "The longest sequence of bytes that two strings share in order.",
            "两个字符串的最长公共子序列。",
        )
        .facts("7.0.0", "O(N*M)", "@string")
        .example(&["MSET a ohmytext b mynewtext", "LCS a b"]),
];
