//! The declarations of the hash commands.

use super::{browse, combined, deadlines, fields};
use crate::engine::command::{Command, Keys};
use crate::engine::commands::expiration::Form;

pub const COMMANDS: &[Command] = &[
    Command::new("hset", -4, fields::hset)
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key field value [field value ...]")
        .about(
            "Set fields of a hash, and count those that are new.",
            "设置哈希的字段，返回新增字段的个数。",
        )
        .facts("2.0.0", "O(1)", "@hash")
        .example(&["HSET user name alice age 30"]),
    Command::new("hget", 3, fields::hget)
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key field")
        .about("Read one field of a hash.", "读取哈希的一个字段。")
        .facts("2.0.0", "O(1)", "@hash")
        .example(&["HSET user name alice age 30", "HGET user name"]),
    Command::new("hmget", -3, fields::hmget)
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key field [field ...]")
        .about(
            "Read several fields; nil for each one missing.",
            "一次读取多个字段，不存在的返回 nil。",
        )
        .facts("2.0.0", "O(N)", "@hash")
        .example(&["HSET user name alice age 30", "HMGET user name city"]),
    Command::new("hgetall", 2, browse::hgetall)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key")
        .about("Read every field of a hash, with its value.", "读取哈希的全部字段和值。")
        .facts("2.0.0", "O(N)", "@hash")
        .tips("nondeterministic_output_order")
        .example(&["HSET user name alice age 30", "HGETALL user"]),
    Command::new("hdel", -3, fields::hdel)
        .flags("write fast")
        .keys(&[Keys::at(1, "RW delete")])
        .syntax("key field [field ...]")
        .about(
            "Delete fields. The key goes with the last one.",
            "删除字段；最后一个字段删掉后，键也随之消失。",
        )
        .facts("2.0.0", "O(N)", "@hash")
        .example(&["HSET user name alice age 30", "HDEL user age"]),
    Command::new("hexists", 3, fields::hexists)
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO")])
        .syntax("key field")
        .about("Tell whether a hash has a field.", "判断哈希里有没有某个字段。")
        .facts("2.0.0", "O(1)", "@hash")
        .example(&["HSET user name alice age 30", "HEXISTS user age"]),
    Command::new("hlen", 2, fields::hlen)
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO")])
        .syntax("key")
        .about("Count the fields of a hash.", "返回哈希的字段个数。")
        .facts("2.0.0", "O(1)", "@hash")
        .example(&["HSET user name alice age 30", "HLEN user"]),
    Command::new("hkeys", 2, browse::hkeys)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key")
        .about("List the names of all fields.", "列出全部字段名。")
        .facts("2.0.0", "O(N)", "@hash")
        .tips("nondeterministic_output_order")
        .example(&["HSET user name alice age 30", "HKEYS user"]),
    Command::new("hvals", 2, browse::hvals)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key")
        .about("List the values of all fields.", "列出全部字段的值。")
        .facts("2.0.0", "O(N)", "@hash")
        .tips("nondeterministic_output_order")
        .example(&["HSET user name alice age 30", "HVALS user"]),
    Command::new("hincrby", 4, fields::hincrby)
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key field increment")
        .about(
            "Add an integer to a field. A missing field counts as 0.",
            "给字段加上一个整数，不存在的字段按 0 计。",
        )
        .facts("2.0.0", "O(1)", "@hash")
        .example(&["HINCRBY cart apples 3"]),
    Command::new("hincrbyfloat", 4, fields::hincrbyfloat)
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key field increment")
        .about(
            "Add a decimal number to a field. A missing field counts as 0.",
            "给字段加上一个小数，不存在的字段按 0 计。",
        )
        .facts("2.6.0", "O(1)", "@hash")
        .example(&["HINCRBYFLOAT cart total 4.5"]),
    Command::new("hsetnx", 4, fields::hsetnx)
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW insert")])
        .syntax("key field value")
        .about("Set a field only if it does not exist yet.", "仅当字段不存在时才设置它。")
        .facts("2.0.0", "O(1)", "@hash")
        .example(&["HSETNX user name alice", "HSETNX user name bob"]),
    Command::new("hmset", -4, fields::hmset)
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key field value [field value ...]")
        .about(
            "Set fields as HSET does, but answer OK.",
            "和 HSET 一样设置字段，但返回 OK。",
        )
        .facts("2.0.0", "O(N)", "@hash")
        .replaced_by("HSET")
        .example(&["HMSET user name alice age 30"]),
    Command::new("hstrlen", 3, fields::hstrlen)
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO")])
        .syntax("key field")
        .about("Give the length of a field's value, in bytes.", "返回字段值的字节长度。")
        .facts("3.2.0", "O(1)", "@hash")
        .example(&["HSET user name alice age 30", "HSTRLEN user name"]),
    Command::new("hrandfield", -2, browse::hrandfield)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key [count [WITHVALUES]]")
        .about(
            "Pick fields at random. A negative count allows repeats.",
            "随机取字段；count 为负数时允许重复。",
        )
        .facts("6.2.0", "O(N)", "@hash")
        .tips("nondeterministic_output")
        .example(&["HSET user name alice age 30", "HRANDFIELD user 1 WITHVALUES"]),
    Command::new("hscan", -3, browse::hscan)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key cursor [MATCH pattern] [COUNT count] [NOVALUES]")
        .about("Go through a hash a few fields at a time, by cursor.", "用游标分批遍历哈希的字段。")
        .facts("2.8.0", "O(1)", "@hash")
        .tips("nondeterministic_output")
        .example(&["HSET user name alice age 30", "HSCAN user 0 MATCH n*"]),
    Command::new("hexpire", -6, |call, args| deadlines::expire(call, args, Form::Ex))
        .flags("write fast")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key seconds [NX|XX|GT|LT] FIELDS numfields field [field ...]")
        .about("Let fields expire after some seconds.", "让字段在若干秒后过期。")
        .facts("7.4.0", "O(N)", "@hash")
        .example(&["HSET user name alice age 30", "HEXPIRE user 60 FIELDS 1 age"]),
    Command::new("hpexpire", -6, |call, args| deadlines::expire(call, args, Form::Px))
        .flags("write fast")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key milliseconds [NX|XX|GT|LT] FIELDS numfields field [field ...]")
        .about("Let fields expire after some milliseconds.", "让字段在若干毫秒后过期。")
        .facts("7.4.0", "O(N)", "@hash")
        .example(&["HSET user name alice age 30", "HPEXPIRE user 1500 FIELDS 1 age"]),
    Command::new("hexpireat", -6, |call, args| deadlines::expire(call, args, Form::ExAt))
        .flags("write fast")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key unix-time-seconds [NX|XX|GT|LT] FIELDS numfields field [field ...]")
        .about(
            "Let fields expire at a Unix time, in seconds.",
            "让字段在指定的 Unix 时间（秒）过期。",
        )
        .facts("7.4.0", "O(N)", "@hash")
        .example(&["HSET user name alice age 30", "HEXPIREAT user 4102444800 FIELDS 1 age"]),
    Command::new("hpexpireat", -6, |call, args| deadlines::expire(call, args, Form::PxAt))
        .flags("write fast")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key unix-time-milliseconds [NX|XX|GT|LT] FIELDS numfields field [field ...]")
        .about(
            "Let fields expire at a Unix time, in milliseconds.",
            "让字段在指定的 Unix 时间（毫秒）过期。",
        )
        .facts("7.4.0", "O(N)", "@hash")
        .example(&["HSET user name alice age 30", "HPEXPIREAT user 4102444800000 FIELDS 1 age"]),
    Command::new("httl", -5, |call, args| deadlines::report(call, args, Form::Ex))
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key FIELDS numfields field [field ...]")
        .about(
            "Give the seconds that fields have left: -1 for no deadline, -2 for no such field.",
            "返回字段剩余的秒数：-1 表示不会过期，-2 表示字段不存在。",
        )
        .facts("7.4.0", "O(N)", "@hash")
        .tips("nondeterministic_output")
        .example(&["HSET user name alice age 30", "HEXPIRE user 60 FIELDS 1 age", "HTTL user FIELDS 2 age name"]),
    Command::new("hpttl", -5, |call, args| deadlines::report(call, args, Form::Px))
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key FIELDS numfields field [field ...]")
        .about("Give the milliseconds that fields have left.", "返回字段剩余的毫秒数。")
        .facts("7.4.0", "O(N)", "@hash")
        .tips("nondeterministic_output")
        .example(&["HSET user name alice age 30", "HEXPIRE user 60 FIELDS 1 age", "HPTTL user FIELDS 1 age"]),
    Command::new("hexpiretime", -5, |call, args| deadlines::report(call, args, Form::ExAt))
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key FIELDS numfields field [field ...]")
        .about(
            "Give the Unix time at which fields expire, in seconds.",
            "返回字段过期的 Unix 时间（秒）。",
        )
        .facts("7.4.0", "O(N)", "@hash")
        .example(&["HSET user name alice age 30", "HEXPIRE user 60 FIELDS 1 age", "HEXPIRETIME user FIELDS 1 age"]),
    Command::new("hpexpiretime", -5, |call, args| deadlines::report(call, args, Form::PxAt))
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key FIELDS numfields field [field ...]")
        .about(
            "Give the Unix time at which fields expire, in milliseconds.",
            "返回字段过期的 Unix 时间（毫秒）。",
        )
        .facts("7.4.0", "O(N)", "@hash")
        .example(&["HSET user name alice age 30", "HEXPIRE user 60 FIELDS 1 age", "HPEXPIRETIME user FIELDS 1 age"]),
    Command::new("hpersist", -5, deadlines::hpersist)
        .flags("write fast")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key FIELDS numfields field [field ...]")
        .about(
            "Take the deadline off fields, so that they stay.",
            "去掉字段的过期时间，让它们一直保留。",
        )
        .facts("7.4.0", "O(N)", "@hash")
        .example(&["HSET user name alice age 30", "HEXPIRE user 60 FIELDS 1 age", "HPERSIST user FIELDS 1 age"]),
    Command::new("hsetex", -6, combined::hsetex)
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key [FNX|FXX] [EX seconds|PX milliseconds|EXAT unix-time-seconds|PXAT unix-time-milliseconds|KEEPTTL] FIELDS numfields field value [field value ...]")
        .about("Set fields and their deadline in one step.", "一步设置字段和它们的过期时间。")
        .facts("8.0.0", "O(N)", "@hash")
        .example(&["HSETEX codes EX 60 FIELDS 1 alice 4821"]),
    Command::new("hgetex", -5, combined::hgetex)
        .flags("write fast")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key [EX seconds|PX milliseconds|EXAT unix-time-seconds|PXAT unix-time-milliseconds|PERSIST] FIELDS numfields field [field ...]")
        .about(
            "Read fields, and set or remove their deadline.",
            "读取字段，同时设置或去掉它们的过期时间。",
        )
        .facts("8.0.0", "O(N)", "@hash")
        .example(&["HSET user name alice age 30", "HGETEX user EX 60 FIELDS 1 age"]),
    Command::new("hgetdel", -5, combined::hgetdel)
        .flags("write fast")
        .keys(&[Keys::at(1, "RW access delete")])
        .syntax("key FIELDS numfields field [field ...]")
        .about("Read fields and delete them.", "读取字段并把它们删除。")
        .facts("8.0.0", "O(N)", "@hash")
        .example(&["HSET user name alice age 30", "HGETDEL user FIELDS 1 age"]),
];
