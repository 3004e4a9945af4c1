//! The declarations of the commands for keys and databases.

use super::{browse, deadlines, keys, object, payloads, sort};
use crate::engine::Lookup;
use crate::engine::command::{Begin, Command, Find, Keys};
use crate::engine::commands::expiration::Form;
use crate::engine::commands::help;

pub const COMMANDS: &[Command] = &[
    Command::new("del", -2, keys::del)
        .flags("write")
        .keys(&[Keys::range(1, -1, 1, "RM delete")])
        .syntax("key [key ...]")
        .about("Delete keys, and count those that existed.", "删除键，返回实际删掉的个数。")
        .facts("1.0.0", "O(N)", "@keyspace")
        .tips("request_policy:multi_shard response_policy:agg_sum")
        .example(&["SET name alice", "DEL name age"]),
    Command::new("unlink", -2, keys::del)
        .flags("write fast")
        .keys(&[Keys::range(1, -1, 1, "RM delete")])
        .syntax("key [key ...]")
        .about(
            "Delete keys, leaving large values to be freed in the background.",
            "删除键，大对象的内存交给后台释放。",
        )
        .facts("4.0.0", "O(1)", "@keyspace")
        .tips("request_policy:multi_shard response_policy:agg_sum")
        .example(&["SET name alice", "UNLINK name"]),
    Command::new("exists", -2, |call, args| keys::count_existing(call, args, Lookup::Glance))
        .flags("readonly fast")
        .keys(&[Keys::range(1, -1, 1, "RO")])
        .syntax("key [key ...]")
        .about("Count how many of these keys exist.", "统计这些键里有几个存在。")
        .facts("1.0.0", "O(N)", "@keyspace")
        .tips("request_policy:multi_shard response_policy:agg_sum")
        .example(&["SET name alice", "EXISTS name age"]),
    Command::new("touch", -2, |call, args| keys::count_existing(call, args, Lookup::Read))
        .flags("readonly fast")
        .keys(&[Keys::range(1, -1, 1, "RO")])
        .syntax("key [key ...]")
        .about(
            "Mark keys as just used, without reading them.",
            "把键标记为刚被访问过，但不读取内容。",
        )
        .facts("3.2.1", "O(N)", "@keyspace")
        .tips("request_policy:multi_shard response_policy:agg_sum")
        .example(&["SET name alice", "TOUCH name"]),
    Command::new("type", 2, keys::type_of)
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO")])
        .syntax("key")
        .about("Which data type a key holds.", "键里存的是哪种数据类型。")
        .facts("1.0.0", "O(1)", "@keyspace")
        .example(&["SET visits 1", "TYPE visits"]),
    Command::new("dump", 2, payloads::dump)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key")
        .about("A key's value as RDB bytes with a checksum, for RESTORE. The TTL is not in them.", "把键的值序列化成带校验和的 RDB 字节，供 RESTORE 使用。其中不含 TTL。")
        .facts("2.6.0", "O(N)", "@keyspace")
        .tips("nondeterministic_output")
        .example(&["SET name alice", "DUMP name"]),
    Command::new("restore", -4, payloads::restore)
        .flags("write denyoom")
        .keys(&[Keys::at(1, "OW update")])
        .syntax("key ttl serialized-value [REPLACE] [ABSTTL] [IDLETIME seconds] [FREQ frequency]")
        .about("Make a key from what DUMP gave. The ttl is in milliseconds, and 0 means none.", "用 DUMP 的结果创建一个键。ttl 的单位是毫秒，0 表示不过期。")
        .facts("2.6.0", "O(N)", "@keyspace @dangerous")
        .example(&[r#"RESTORE visits 0 "\x00\xc0\x0a\x0e\x00\x1c\xc4\x8f\x3a\x5d\x9d\x77\xca""#, "GET visits"]),
    Command::new("rename", 3, keys::rename)
        .flags("write")
        .keys(&[Keys::at(1, "RW access delete"), Keys::at(2, "OW update")])
        .syntax("key newkey")
        .about(
            "Give a key a new name, replacing any key of that name. The TTL goes along.",
            "给键改名，同名的键会被覆盖，过期时间保持不变。",
        )
        .facts("1.0.0", "O(1)", "@keyspace")
        .example(&["SET name alice", "RENAME name user:1:name"]),
    Command::new("renamenx", 3, keys::renamenx)
        .flags("write fast")
        .keys(&[Keys::at(1, "RW access delete"), Keys::at(2, "OW insert")])
        .syntax("key newkey")
        .about("Give a key a new name only if that name is free.", "新名字未被占用时才改名。")
        .facts("1.0.0", "O(1)", "@keyspace")
        .example(&["SET name alice", "RENAMENX name user:1:name"]),
    Command::new("move", 3, keys::move_key)
        .flags("write fast")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key db")
        .about(
            "Move a key to another database, unless it is there already.",
            "把键移到另一个数据库；那边已有同名键则不移动。",
        )
        .facts("1.0.0", "O(1)", "@keyspace")
        .example(&["SET name alice", "MOVE name 1"]),
    Command::new("copy", -3, keys::copy)
        .flags("write denyoom")
        .keys(&[Keys::at(1, "RO access"), Keys::at(2, "OW update")])
        .syntax("source destination [DB destination-db] [REPLACE]")
        .about(
            "Copy a key, with its TTL, to another name or database.",
            "把键连同过期时间复制到另一个名字或数据库。",
        )
        .facts("6.2.0", "O(N)", "@keyspace")
        .example(&["SET name alice", "COPY name backup"]),
    Command::new("keys", 2, browse::keys)
        .flags("readonly")
        .syntax("pattern")
        .about(
            "List every key that matches a pattern. It walks the whole database.",
            "列出匹配模式的所有键，会遍历整个数据库。",
        )
        .facts("1.0.0", "O(N)", "@keyspace @dangerous")
        .tips("request_policy:all_shards nondeterministic_output_order")
        .example(&["MSET user:1 a user:2 b order:1 c", "KEYS user:*"]),
    Command::new("scan", -2, browse::scan)
        .flags("readonly")
        .syntax("cursor [MATCH pattern] [COUNT count] [TYPE type]")
        .about("List keys a few at a time, going on from a cursor.", "借助游标分批列出键。")
        .facts("2.8.0", "O(1)", "@keyspace")
        .tips("nondeterministic_output request_policy:special response_policy:special")
        .example(&["MSET user:1 a user:2 b order:1 c", "SCAN 0 MATCH user:*"]),
    Command::new("randomkey", 1, browse::randomkey)
        .flags("readonly")
        .about("The name of a key picked at random.", "随机返回一个键名。")
        .facts("1.0.0", "O(1)", "@keyspace")
        .tips("request_policy:all_shards response_policy:special nondeterministic_output")
        .example(&["MSET a 1 b 2", "RANDOMKEY"]),
    Command::new("expire", -3, |call, args| deadlines::expire(call, args, Form::Ex))
        .flags("write fast")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key seconds [NX|XX|GT|LT]")
        .about("Make a key expire in so many seconds.", "让键在若干秒后过期。")
        .facts("1.0.0", "O(1)", "@keyspace")
        .example(&["SET code 4821", "EXPIRE code 60"]),
    Command::new("pexpire", -3, |call, args| deadlines::expire(call, args, Form::Px))
        .flags("write fast")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key milliseconds [NX|XX|GT|LT]")
        .about("Make a key expire in so many milliseconds.", "让键在若干毫秒后过期。")
        .facts("2.6.0", "O(1)", "@keyspace")
        .example(&["SET code 4821", "PEXPIRE code 1500"]),
    Command::new("expireat", -3, |call, args| deadlines::expire(call, args, Form::ExAt))
        .flags("write fast")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key unix-time-seconds [NX|XX|GT|LT]")
        .about("Make a key expire at a Unix time in seconds.", "让键在指定的 Unix 时间（秒）过期。")
        .facts("1.2.0", "O(1)", "@keyspace")
        .example(&["SET offer on", "EXPIREAT offer 4102444800"]),
    Command::new("pexpireat", -3, |call, args| deadlines::expire(call, args, Form::PxAt))
        .flags("write fast")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key unix-time-milliseconds [NX|XX|GT|LT]")
        .about(
            "Make a key expire at a Unix time in milliseconds.",
            "让键在指定的 Unix 时间（毫秒）过期。",
        )
        .facts("2.6.0", "O(1)", "@keyspace")
        .example(&["SET offer on", "PEXPIREAT offer 4102444800000"]),
    Command::new("ttl", 2, |call, args| deadlines::ttl(call, args, Form::Ex))
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key")
        .about(
            "Seconds that a key has left: -1 for no deadline, -2 for no key.",
            "键还剩多少秒：-1 表示永不过期，-2 表示键不存在。",
        )
        .facts("1.0.0", "O(1)", "@keyspace")
        .tips("nondeterministic_output")
        .example(&["SET code 4821 EX 60", "TTL code"]),
    Command::new("pttl", 2, |call, args| deadlines::ttl(call, args, Form::Px))
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key")
        .about(
            "Milliseconds that a key has left: -1 for no deadline, -2 for no key.",
            "键还剩多少毫秒：-1 表示永不过期，-2 表示键不存在。",
        )
        .facts("2.6.0", "O(1)", "@keyspace")
        .tips("nondeterministic_output")
        .example(&["SET code 4821 EX 60", "PTTL code"]),
    Command::new("expiretime", 2, |call, args| deadlines::ttl(call, args, Form::ExAt))
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key")
        .about(
            "A key's deadline, as a Unix time in seconds.",
            "键的过期时刻，以 Unix 时间（秒）表示。",
        )
        .facts("7.0.0", "O(1)", "@keyspace")
        .example(&["SET code 4821 EX 60", "EXPIRETIME code"]),
    Command::new("pexpiretime", 2, |call, args| deadlines::ttl(call, args, Form::PxAt))
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key")
        .about(
            "A key's deadline, as a Unix time in milliseconds.",
            "键的过期时刻，以 Unix 时间（毫秒）表示。",
        )
        .facts("7.0.0", "O(1)", "@keyspace")
        .example(&["SET code 4821 EX 60", "PEXPIRETIME code"]),
    Command::new("persist", 2, deadlines::persist)
        .flags("write fast")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key")
        .about("Take a key's deadline away, so that it stays.", "去掉键的过期时间，让它一直保留。")
        .facts("2.2.0", "O(1)", "@keyspace")
        .example(&["SET code 4821 EX 60", "PERSIST code"]),
    Command::new("sort", -2, sort::sort)
        .flags("write denyoom movablekeys")
        .keys(&[Keys::at(1, "RO access"), Keys { begin: Begin::Unknown, find: Find::Unknown, flags: "RO access" }, Keys { begin: Begin::Unknown, find: Find::Unknown, flags: "OW update" }])
        .syntax("key [BY pattern] [LIMIT offset count] [GET pattern [GET pattern ...]] [ASC|DESC] [ALPHA] [STORE destination]")
        .about(
            "Sort the elements of a list, set or sorted set, by themselves or by other keys.",
            "对列表、集合或有序集合的元素排序，也可以按其他键的值来排。",
        )
        .facts("1.0.0", "O(N+M*log(M))", "@set @sortedset @list @dangerous")
        .example(&["RPUSH prices 30 5 12", "SORT prices DESC"]),
    Command::new("sort_ro", -2, sort::sort)
        .flags("readonly movablekeys")
        .keys(&[Keys::at(1, "RO access"), Keys { begin: Begin::Unknown, find: Find::Unknown, flags: "RO access" }])
        .syntax("key [BY pattern] [LIMIT offset count] [GET pattern [GET pattern ...]] [ASC|DESC] [ALPHA]")
        .about("SORT without STORE.", "不能 STORE 的 SORT。")
        .facts("7.0.0", "O(N+M*log(M))", "@set @sortedset @list @dangerous")
        .example(&["RPUSH prices 30 5 12", "SORT_RO prices"]),
    Command::container("object", OBJECT)
        .about("Look at how a key is kept inside.", "查看键在内部是怎么存放的。")
        .facts("2.2.3", "", ""),
];

const OBJECT: &[Command] = &[
    Command::new("object|encoding", 3, object::encoding)
        .flags("readonly")
        .keys(&[Keys::at(2, "RO")])
        .syntax("key")
        .about("Which structure holds the value.", "值是用哪种底层结构（编码）存放的。")
        .facts("2.2.3", "O(1)", "@keyspace")
        .tips("nondeterministic_output")
        .example(&["SET visits 1", "OBJECT ENCODING visits"]),
    Command::new("object|freq", 3, object::freq)
        .flags("readonly")
        .keys(&[Keys::at(2, "RO")])
        .syntax("key")
        .about("The key's logarithmic use counter, under an LFU policy.", "LFU 策略下，键的对数访问计数器。")
        .facts("4.0.0", "O(1)", "@keyspace")
        .tips("nondeterministic_output")
        .example(&["CONFIG SET maxmemory-policy allkeys-lfu", "SET name alice", "OBJECT FREQ name"]),
    Command::new("object|idletime", 3, object::idletime)
        .flags("readonly")
        .keys(&[Keys::at(2, "RO")])
        .syntax("key")
        .about("Seconds since the key was last used.", "键已经多少秒没被访问了。")
        .facts("2.2.3", "O(1)", "@keyspace")
        .tips("nondeterministic_output")
        .example(&["SET name alice", "OBJECT IDLETIME name"]),
    Command::new("object|refcount", 3, object::refcount)
        .flags("readonly")
        .keys(&[Keys::at(2, "RO")])
        .syntax("key")
        .about("How many references the value has.", "值的引用计数。")
        .facts("2.2.3", "O(1)", "@keyspace")
        .tips("nondeterministic_output")
        .example(&["SET name alice", "OBJECT REFCOUNT name"]),
    Command::new("object|help", 2, help)
        .flags("loading stale")
        .about("List the subcommands.", "列出子命令。")
        .facts("6.2.0", "O(1)", "@keyspace")
        .example(&["OBJECT HELP"]),
];

/// Redis files these under `server`.
pub const DATABASE_COMMANDS: &[Command] = &[
    Command::new("swapdb", 3, keys::swapdb)
        .flags("write fast")
        .syntax("index1 index2")
        .about("Exchanges the contents of two databases.", "交换两个数据库的全部内容。")
        .facts("4.0.0", "O(N)", "@keyspace @dangerous")
        .example(&["SET colour blue", "SWAPDB 0 1", "GET colour"]),
    Command::new("dbsize", 1, keys::dbsize)
        .flags("readonly fast")
        .about(
            "Count the keys in this database, expired ones not yet collected included.",
            "当前数据库的键数，含已过期但尚未回收的键。",
        )
        .facts("1.0.0", "O(1)", "@keyspace")
        .tips("request_policy:all_shards response_policy:agg_sum")
        .example(&["SET name alice", "DBSIZE"]),
    Command::new("flushdb", -1, keys::flushdb)
        .flags("write")
        .syntax("[ASYNC|SYNC]")
        .about("Delete every key in this database.", "清空当前数据库。")
        .facts("1.0.0", "O(N)", "@keyspace @dangerous")
        .tips("request_policy:all_shards response_policy:all_succeeded")
        .example(&["SET name alice", "FLUSHDB"]),
    Command::new("flushall", -1, keys::flushall)
        .flags("write")
        .syntax("[ASYNC|SYNC]")
        .about("Delete every key in all 16 databases.", "清空全部 16 个数据库。")
        .facts("1.0.0", "O(N)", "@keyspace @dangerous")
        .tips("request_policy:all_shards response_policy:all_succeeded")
        .example(&["SET name alice", "FLUSHALL"]),
];
