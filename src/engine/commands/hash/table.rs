//! The declarations of the hash commands.

use super::{browse, fields};
use crate::engine::command::{Command, Keys};

pub const COMMANDS: &[Command] = &[
    Command::new("hset", -4, fields::hset)
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key field value [field value ...]")
        .about("Set fields of a hash, and count those that are new.", "设置哈希的字段，返回新增字段的个数。")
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
        .about("Read several fields; nil for each one missing.", "一次读取多个字段，不存在的返回 nil。")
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
        .about("Set fields as HSET does, but answer OK.", "和 HSET 一样设置字段，但返回 OK。")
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
];
