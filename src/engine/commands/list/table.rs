//! The declarations of the list commands.

use super::{ends, inside, waiting};
use crate::engine::command::{Command, Keys};
use crate::value::list::End::{Head, Tail};

pub const COMMANDS: &[Command] = &[
    Command::new("lpush", -3, |call, args| ends::push(call, args, Head))
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW insert")])
        .syntax("key element [element ...]")
        .about("Add elements at the head of a list, one after another.", "把元素逐个插到列表头部。")
        .facts("1.0.0", "O(1)", "@list")
        .example(&["LPUSH stack a b c"]),
    Command::new("rpush", -3, |call, args| ends::push(call, args, Tail))
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW insert")])
        .syntax("key element [element ...]")
        .about("Add elements at the tail of a list.", "把元素追加到列表尾部。")
        .facts("1.0.0", "O(1)", "@list")
        .example(&["RPUSH queue a b c"]),
    Command::new("lpop", -2, |call, args| ends::pop(call, args, Head))
        .flags("write fast")
        .keys(&[Keys::at(1, "RW access delete")])
        .syntax("key [count]")
        .about("Take elements from the head of a list.", "从列表头部取出元素。")
        .facts("1.0.0", "O(N)", "@list")
        .example(&["RPUSH queue a b c", "LPOP queue"]),
    Command::new("rpop", -2, |call, args| ends::pop(call, args, Tail))
        .flags("write fast")
        .keys(&[Keys::at(1, "RW access delete")])
        .syntax("key [count]")
        .about("Take elements from the tail of a list.", "从列表尾部取出元素。")
        .facts("1.0.0", "O(N)", "@list")
        .example(&["RPUSH queue a b c", "RPOP queue 2"]),
    Command::new("lrange", 4, inside::lrange)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key start stop")
        .about(
            "Read the elements from one index to another, both included. -1 is the last.",
            "读取两个下标之间的元素（含两端），-1 表示最后一个。",
        )
        .facts("1.0.0", "O(S+N)", "@list")
        .example(&["RPUSH queue a b c", "LRANGE queue 0 -1"]),
    Command::new("llen", 2, inside::llen)
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO")])
        .syntax("key")
        .about("Count the elements of a list.", "返回列表的长度。")
        .facts("1.0.0", "O(1)", "@list")
        .example(&["RPUSH queue a b c", "LLEN queue"]),
    Command::new("lindex", 3, inside::lindex)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key index")
        .about("Read the element at an index.", "读取指定下标的元素。")
        .facts("1.0.0", "O(N)", "@list")
        .example(&["RPUSH queue a b c", "LINDEX queue -1"]),
    Command::new("lset", 4, inside::lset)
        .flags("write denyoom")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key index element")
        .about("Replace the element at an index.", "替换指定下标的元素。")
        .facts("1.0.0", "O(N)", "@list")
        .example(&["RPUSH queue a b c", "LSET queue 0 z"]),
    Command::new("linsert", 5, inside::linsert)
        .flags("write denyoom")
        .keys(&[Keys::at(1, "RW insert")])
        .syntax("key <BEFORE|AFTER> pivot element")
        .about(
            "Insert an element next to the first one that equals the pivot.",
            "在第一个等于 pivot 的元素前面或后面插入元素。",
        )
        .facts("2.2.0", "O(N)", "@list")
        .example(&["RPUSH queue a b c", "LINSERT queue BEFORE b x"]),
    Command::new("lrem", 4, inside::lrem)
        .flags("write")
        .keys(&[Keys::at(1, "RW delete")])
        .syntax("key count element")
        .about(
            "Remove elements by value: count from the head, from the tail if negative, all if 0.",
            "按值删除元素：count 为正从头删，为负从尾删，为 0 全部删除。",
        )
        .facts("1.0.0", "O(N+M)", "@list")
        .example(&["RPUSH queue a b a", "LREM queue 0 a"]),
    Command::new("ltrim", 4, inside::ltrim)
        .flags("write")
        .keys(&[Keys::at(1, "RW delete")])
        .syntax("key start stop")
        .about("Keep only the elements from one index to another.", "只保留两个下标之间的元素。")
        .facts("1.0.0", "O(N)", "@list")
        .example(&["RPUSH queue a b c", "LTRIM queue 0 1"]),
    Command::new("lpos", -3, inside::lpos)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key element [RANK rank] [COUNT num-matches] [MAXLEN len]")
        .about("Find the indexes at which a value stands.", "查找某个值所在的下标。")
        .facts("6.0.6", "O(N)", "@list")
        .example(&["RPUSH queue a b a", "LPOS queue a COUNT 0"]),
    Command::new("lpushx", -3, |call, args| ends::push_if_exists(call, args, Head))
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW insert")])
        .syntax("key element [element ...]")
        .about("Add elements at the head, only if the list exists.", "仅当列表存在时，把元素插到头部。")
        .facts("2.2.0", "O(1)", "@list")
        .example(&["RPUSH queue a b c", "LPUSHX queue z"]),
    Command::new("rpushx", -3, |call, args| ends::push_if_exists(call, args, Tail))
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW insert")])
        .syntax("key element [element ...]")
        .about("Add elements at the tail, only if the list exists.", "仅当列表存在时，把元素追加到尾部。")
        .facts("2.2.0", "O(1)", "@list")
        .example(&["RPUSH queue a b c", "RPUSHX queue d"]),
    Command::new("lmove", 5, |call, args| ends::lmove(call, args, None))
        .flags("write denyoom")
        .keys(&[Keys::at(1, "RW access delete"), Keys::at(2, "RW insert")])
        .syntax("source destination <LEFT|RIGHT> <LEFT|RIGHT>")
        .about(
            "Move one element from an end of a list to an end of another.",
            "把一个元素从列表的一端移到另一个列表的一端。",
        )
        .facts("6.2.0", "O(1)", "@list")
        .example(&["RPUSH queue a b c", "LMOVE queue working LEFT RIGHT"]),
    Command::new("rpoplpush", 3, |call, args| ends::lmove(call, args, Some((Tail, Head))))
        .flags("write denyoom")
        .keys(&[Keys::at(1, "RW access delete"), Keys::at(2, "RW insert")])
        .syntax("source destination")
        .about(
            "Move the last element of a list to the head of another.",
            "把列表的最后一个元素移到另一个列表的头部。",
        )
        .facts("1.2.0", "O(1)", "@list")
        .replaced_by("LMOVE RIGHT LEFT")
        .example(&["RPUSH queue a b c", "RPOPLPUSH queue working"]),
    Command::new("lmpop", -4, ends::lmpop)
        .flags("write movablekeys")
        .keys(&[Keys::counted(1, 1, "RW access delete")])
        .syntax("numkeys key [key ...] <LEFT|RIGHT> [COUNT count]")
        .about(
            "Take elements from the first of several lists that has any.",
            "从多个列表中第一个非空的取出元素。",
        )
        .facts("7.0.0", "O(N+M)", "@list")
        .example(&["RPUSH queue a b c", "LMPOP 2 urgent queue LEFT COUNT 2"]),
    Command::new("blpop", -3, |call, args| waiting::pop(call, args, Head))
        .flags("write blocking")
        .keys(&[Keys::range(1, -2, 1, "RW access delete")])
        .syntax("key [key ...] timeout")
        .about(
            "Take the head of the first list that has one, or wait for it. A timeout of 0 waits for ever.",
            "取出第一个非空列表的头部元素，都为空就阻塞等待；超时为 0 表示一直等。",
        )
        .facts("2.0.0", "O(N)", "@list")
        .example(&["RPUSH queue a b c", "BLPOP urgent queue 5"]),
    Command::new("brpop", -3, |call, args| waiting::pop(call, args, Tail))
        .flags("write blocking")
        .keys(&[Keys::range(1, -2, 1, "RW access delete")])
        .syntax("key [key ...] timeout")
        .about(
            "Take the tail of the first list that has one, or wait for it. A timeout of 0 waits for ever.",
            "取出第一个非空列表的尾部元素，都为空就阻塞等待；超时为 0 表示一直等。",
        )
        .facts("2.0.0", "O(N)", "@list")
        .example(&["RPUSH queue a b c", "BRPOP queue 5"]),
    Command::new("blmove", 6, |call, args| waiting::blmove(call, args, None))
        .flags("write denyoom blocking")
        .keys(&[Keys::at(1, "RW access delete"), Keys::at(2, "RW insert")])
        .syntax("source destination <LEFT|RIGHT> <LEFT|RIGHT> timeout")
        .about(
            "Move an element as LMOVE does, waiting if the source is empty.",
            "和 LMOVE 一样移动元素，源列表为空时阻塞等待。",
        )
        .facts("6.2.0", "O(1)", "@list")
        .example(&["RPUSH queue a b c", "BLMOVE queue working LEFT RIGHT 5"]),
    Command::new("brpoplpush", 4, |call, args| waiting::blmove(call, args, Some((Tail, Head))))
        .flags("write denyoom blocking")
        .keys(&[Keys::at(1, "RW access delete"), Keys::at(2, "RW insert")])
        .syntax("source destination timeout")
        .about(
            "Move an element as RPOPLPUSH does, waiting if the source is empty.",
            "和 RPOPLPUSH 一样移动元素，源列表为空时阻塞等待。",
        )
        .facts("2.2.0", "O(1)", "@list")
        .replaced_by("BLMOVE RIGHT LEFT")
        .example(&["RPUSH queue a b c", "BRPOPLPUSH queue working 5"]),
    Command::new("blmpop", -5, waiting::blmpop)
        .flags("write blocking movablekeys")
        .keys(&[Keys::counted(2, 1, "RW access delete")])
        .syntax("timeout numkeys key [key ...] <LEFT|RIGHT> [COUNT count]")
        .about(
            "Take elements as LMPOP does, waiting if all the lists are empty.",
            "和 LMPOP 一样取出元素，所有列表都为空时阻塞等待。",
        )
        .facts("7.0.0", "O(N+M)", "@list")
        .example(&["RPUSH queue a b c", "BLMPOP 5 1 queue LEFT COUNT 2"]),
];
