//! The declarations of the bitmap commands.

use super::{bitfield, bitop, bits};
use crate::engine::command::{Command, Keys};

pub const COMMANDS: &[Command] = &[
    Command::new("setbit", 4, bits::setbit)
        .flags("write denyoom")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key offset value")
        .about(
            "Turn one bit on or off, and get its old value.",
            "把某一位置 1 或清 0，返回它原来的值。",
        )
        .facts("2.2.0", "O(1)", "@bitmap")
        .example(&["SET letter a", "SETBIT letter 6 1"]),
    Command::new("getbit", 3, bits::getbit)
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key offset")
        .about("Read one bit; those past the end are 0.", "读取某一位；超出末尾的位都是 0。")
        .facts("2.2.0", "O(1)", "@bitmap")
        .example(&["SET letter a", "GETBIT letter 1"]),
    Command::new("bitcount", -2, bits::bitcount)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key [start end [BYTE|BIT]]")
        .about(
            "Count the bits that are on. A range is in bytes unless BIT follows.",
            "统计值为 1 的位数。范围按字节计，加 BIT 则按位计。",
        )
        .facts("2.6.0", "O(N)", "@bitmap")
        .example(&["SET letter a", "BITCOUNT letter"]),
    Command::new("bitpos", -3, bits::bitpos)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key bit [start [end [BYTE|BIT]]]")
        .about(
            "Find the first bit that is on, or the first that is off.",
            "查找第一个值为 1（或 0）的位。",
        )
        .facts("2.8.7", "O(N)", "@bitmap")
        .example(&["SETBIT days 9 1", "BITPOS days 1"]),
    Command::new("bitop", -4, bitop::bitop)
        .flags("write denyoom")
        .keys(&[Keys::at(2, "OW update"), Keys::range(3, -1, 1, "RO access")])
        .syntax("<AND|OR|XOR|NOT|DIFF|DIFF1|ANDOR|ONE> destkey key [key ...]")
        .about(
            "Combine bitmaps bit by bit into another key.",
            "对多个位图逐位运算，结果存入另一个键。",
        )
        .facts("2.6.0", "O(N)", "@bitmap")
        .example(&["SETBIT monday 3 1", "SETBIT tuesday 5 1", "BITOP OR either monday tuesday"]),
    Command::new("bitfield", -2, bitfield::bitfield)
        .flags("write denyoom")
        .keys(&[Keys::at(1, "RW access update variable_flags")])
        .syntax("key [<GET encoding offset|SET encoding offset value|INCRBY encoding offset increment|OVERFLOW <WRAP|SAT|FAIL>> ...]")
        .about(
            "Read, write and add to small integers packed in a string.",
            "读写或累加紧凑存放在字符串里的小整数。",
        )
        .facts("3.2.0", "O(1)", "@bitmap")
        .example(&["BITFIELD levels SET u4 #0 9 INCRBY u4 #1 2"]),
    Command::new("bitfield_ro", -2, bitfield::bitfield)
        .flags("readonly fast")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key [GET encoding offset [GET encoding offset ...]]")
        .about("BITFIELD with GET only.", "只能 GET 的 BITFIELD。")
        .facts("6.0.0", "O(1)", "@bitmap")
        .example(&["SET letter a", "BITFIELD_RO letter GET u8 0"]),
];
