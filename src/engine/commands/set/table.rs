//! The declarations of the set commands.

use super::{algebra, members};
use crate::engine::command::{Command, Keys};
use crate::value::set::{difference, intersection, union};

pub const COMMANDS: &[Command] = &[
    Command::new("sadd", -3, members::sadd)
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW insert")])
        .syntax("key member [member ...]")
        .about("Add members to a set, and count those that are new.", "向集合添加成员，返回新增成员的个数。")
        .facts("1.0.0", "O(1)", "@set")
        .example(&["SADD tags red green blue"]),
    Command::new("srem", -3, members::srem)
        .flags("write fast")
        .keys(&[Keys::at(1, "RW delete")])
        .syntax("key member [member ...]")
        .about(
            "Remove members. The key goes with the last one.",
            "删除成员；最后一个成员删掉后，键也随之消失。",
        )
        .facts("1.0.0", "O(N)", "@set")
        .example(&["SADD tags red green blue", "SREM tags red"]),
    Command::new("smembers", 2, members::smembers)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key")
        .about("List every member of a set.", "列出集合的全部成员。")
        .facts("1.0.0", "O(N)", "@set")
        .tips("nondeterministic_output_order")
        .example(&["SADD tags red green blue", "SMEMBERS tags"]),
    Command::new("sismember", 3, members::sismember)
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO")])
        .syntax("key member")
        .about("Tell whether a value is in a set.", "判断某个值是否在集合里。")
        .facts("1.0.0", "O(1)", "@set")
        .example(&["SADD tags red green blue", "SISMEMBER tags red"]),
    Command::new("smismember", -3, members::smismember)
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key member [member ...]")
        .about("Tell for each of several values whether it is in a set.", "逐个判断多个值是否在集合里。")
        .facts("6.2.0", "O(N)", "@set")
        .example(&["SADD tags red green blue", "SMISMEMBER tags red pink"]),
    Command::new("scard", 2, members::scard)
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO")])
        .syntax("key")
        .about("Count the members of a set.", "返回集合的成员个数。")
        .facts("1.0.0", "O(1)", "@set")
        .example(&["SADD tags red green blue", "SCARD tags"]),
    Command::new("spop", -2, members::spop)
        .flags("write fast")
        .keys(&[Keys::at(1, "RW access delete")])
        .syntax("key [count]")
        .about("Take members out of a set at random.", "从集合里随机取出并删除成员。")
        .facts("1.0.0", "O(1)", "@set")
        .tips("nondeterministic_output")
        .example(&["SADD tags red green blue", "SPOP tags"]),
    Command::new("srandmember", -2, members::srandmember)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key [count]")
        .about(
            "Pick members at random and leave them in. A negative count allows repeats.",
            "随机取成员但不删除；count 为负数时允许重复。",
        )
        .facts("1.0.0", "O(1)", "@set")
        .tips("nondeterministic_output")
        .example(&["SADD tags red green blue", "SRANDMEMBER tags 2"]),
    Command::new("smove", 4, members::smove)
        .flags("write fast")
        .keys(&[Keys::at(1, "RW access delete"), Keys::at(2, "RW insert")])
        .syntax("source destination member")
        .about("Move a member from one set to another.", "把一个成员从一个集合移到另一个集合。")
        .facts("1.0.0", "O(1)", "@set")
        .example(&["SADD tags red green blue", "SMOVE tags used red"]),
    Command::new("sscan", -3, members::sscan)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key cursor [MATCH pattern] [COUNT count]")
        .about("Go through a set a few members at a time, by cursor.", "用游标分批遍历集合的成员。")
        .facts("2.8.0", "O(1)", "@set")
        .tips("nondeterministic_output")
        .example(&["SADD tags red green blue", "SSCAN tags 0 MATCH *e"]),
    Command::new("sinter", -2, algebra::sinter)
        .flags("readonly")
        .keys(&[Keys::range(1, -1, 1, "RO access")])
        .syntax("key [key ...]")
        .about("List the members that all the sets share.", "求交集：所有集合共有的成员。")
        .facts("1.0.0", "O(N*M)", "@set")
        .tips("nondeterministic_output_order")
        .example(&["SADD a 1 2 3", "SADD b 2 3 4", "SINTER a b"]),
    Command::new("sintercard", -3, algebra::sintercard)
        .flags("readonly movablekeys")
        .keys(&[Keys::counted(1, 1, "RO access")])
        .syntax("numkeys key [key ...] [LIMIT limit]")
        .about("Count the members that all the sets share.", "返回交集的成员个数。")
        .facts("7.0.0", "O(N*M)", "@set")
        .example(&["SADD a 1 2 3", "SADD b 2 3 4", "SINTERCARD 2 a b"]),
    Command::new("sinterstore", -3, |call, args| algebra::store(call, args, intersection))
        .flags("write denyoom")
        .keys(&[Keys::at(1, "OW update"), Keys::range(2, -1, 1, "RO access")])
        .syntax("destination key [key ...]")
        .about("Store the members that all the sets share.", "求交集，并存到目标键里。")
        .facts("1.0.0", "O(N*M)", "@set")
        .example(&["SADD a 1 2 3", "SADD b 2 3 4", "SINTERSTORE both a b"]),
    Command::new("sunion", -2, |call, args| algebra::combine(call, args, union))
        .flags("readonly")
        .keys(&[Keys::range(1, -1, 1, "RO access")])
        .syntax("key [key ...]")
        .about("List the members that are in any of the sets.", "求并集：出现在任一集合里的成员。")
        .facts("1.0.0", "O(N)", "@set")
        .tips("nondeterministic_output_order")
        .example(&["SADD a 1 2 3", "SADD b 2 3 4", "SUNION a b"]),
    Command::new("sunionstore", -3, |call, args| algebra::store(call, args, union))
        .flags("write denyoom")
        .keys(&[Keys::at(1, "OW update"), Keys::range(2, -1, 1, "RO access")])
        .syntax("destination key [key ...]")
        .about("Store the members that are in any of the sets.", "求并集，并存到目标键里。")
        .facts("1.0.0", "O(N)", "@set")
        .example(&["SADD a 1 2 3", "SADD b 2 3 4", "SUNIONSTORE either a b"]),
    Command::new("sdiff", -2, |call, args| algebra::combine(call, args, difference))
        .flags("readonly")
        .keys(&[Keys::range(1, -1, 1, "RO access")])
        .syntax("key [key ...]")
        .about(
            "List the members of the first set that are in none of the others.",
            "求差集：只在第一个集合里出现的成员。",
        )
        .facts("1.0.0", "O(N)", "@set")
        .tips("nondeterministic_output_order")
        .example(&["SADD a 1 2 3", "SADD b 2 3 4", "SDIFF a b"]),
    Command::new("sdiffstore", -3, |call, args| algebra::store(call, args, difference))
        .flags("write denyoom")
        .keys(&[Keys::at(1, "OW update"), Keys::range(2, -1, 1, "RO access")])
        .syntax("destination key [key ...]")
        .about(
            "Store the members of the first set that are in none of the others.",
            "求差集，并存到目标键里。",
        )
        .facts("1.0.0", "O(N)", "@set")
        .example(&["SADD a 1 2 3", "SADD b 2 3 4", "SDIFFSTORE only a b"]),
];
