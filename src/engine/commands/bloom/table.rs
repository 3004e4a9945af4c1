//! The declarations of the Bloom filter commands.

use super::{add, inspect};
use crate::engine::command::{Command, Keys};
use crate::engine::commands::filters;
use crate::value::Bloom;

pub const COMMANDS: &[Command] = &[
    Command::new("bf.reserve", -4, add::reserve)
        .flags("write denyoom module")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key error_rate capacity [EXPANSION expansion] [NONSCALING]")
        .about("Make an empty Bloom filter for so many items, at a chosen rate of false positives.", "按预计的元素数量和误判率创建一个空的布隆过滤器。")
        .facts("1.0.0", "O(1)", "@bloom")
        .example(&["BF.RESERVE seen 0.01 1000"]),
    Command::new("bf.add", 3, add::add)
        .flags("write denyoom module")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key item")
        .about("Add an item to a Bloom filter. 0 means that it was probably there already.", "向布隆过滤器添加一个元素。返回 0 表示它可能已经存在。")
        .facts("1.0.0", "O(k)", "@bloom")
        .example(&["BF.ADD seen ann"]),
    Command::new("bf.madd", -3, add::madd)
        .flags("write denyoom module")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key item [item ...]")
        .about("Add several items to a Bloom filter.", "向布隆过滤器添加多个元素。")
        .facts("1.0.0", "O(k*N)", "@bloom")
        .example(&["BF.MADD seen ann bob"]),
    Command::new("bf.insert", -4, add::insert)
        .flags("write denyoom module")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key [CAPACITY capacity] [ERROR error] [EXPANSION expansion] [NOCREATE] [NONSCALING] ITEMS item [item ...]")
        .about("Add items, and say how to make the filter if it is missing.", "添加多个元素，并指定过滤器不存在时如何创建。")
        .facts("1.0.0", "O(k*N)", "@bloom")
        .example(&["BF.INSERT seen CAPACITY 1000 ERROR 0.001 ITEMS ann bob"]),
    Command::new("bf.exists", 3, filters::exists::<Bloom>)
        .flags("readonly fast module")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key item")
        .about("Ask whether an item was added: 0 is certain, 1 only probable.", "判断元素是否添加过：0 表示一定没有，1 表示可能有。")
        .facts("1.0.0", "O(k)", "@bloom")
        .example(&["BF.MADD seen ann bob", "BF.EXISTS seen ann"]),
    Command::new("bf.mexists", -3, filters::mexists::<Bloom>)
        .flags("readonly fast module")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key item [item ...]")
        .about("Ask a Bloom filter about several items.", "一次判断多个元素是否在布隆过滤器中。")
        .facts("1.0.0", "O(k*N)", "@bloom")
        .example(&["BF.MADD seen ann bob", "BF.MEXISTS seen ann cat"]),
    Command::new("bf.card", 2, inspect::card)
        .flags("readonly fast module")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key")
        .about("Count the items that a Bloom filter took as new.", "返回布隆过滤器当作新元素加入的数量。")
        .facts("2.4.4", "O(1)", "@bloom")
        .example(&["BF.MADD seen ann bob", "BF.CARD seen"]),
    Command::new("bf.info", -2, inspect::info)
        .flags("readonly fast module")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key [CAPACITY|SIZE|FILTERS|ITEMS|EXPANSION]")
        .about("Show a Bloom filter's capacity, size and number of layers.", "查看布隆过滤器的容量、大小和层数。")
        .facts("1.0.0", "O(1)", "@bloom")
        .example(&["BF.MADD seen ann bob", "BF.INFO seen"]),
    Command::new("bf.debug", 2, inspect::debug)
        .flags("readonly fast module")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key")
        .about("Show the bits, hashes and error rate of each layer.", "查看每一层的位数、哈希次数和误判率。")
        .facts("1.0.0", "O(1)", "@bloom")
        .example(&["BF.MADD seen ann bob", "BF.DEBUG seen"]),
    Command::new("bf.scandump", 3, inspect::scandump)
        .flags("readonly fast module")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key iterator")
        .about("Save a Bloom filter in chunks, starting from iterator 0.", "从游标 0 开始，分块导出布隆过滤器。")
        .facts("1.0.0", "O(N)", "@bloom")
        .example(&["BF.MADD seen ann bob", "BF.SCANDUMP seen 0"]),
    Command::new("bf.loadchunk", 4, inspect::loadchunk)
        .flags("write denyoom module")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key iterator data")
        .about("Load one chunk that BF.SCANDUMP gave.", "导入 BF.SCANDUMP 导出的一块数据。")
        .facts("1.0.0", "O(N)", "@bloom")
        .example(&["BF.RESERVE seen 0.1 4", "BF.LOADCHUNK seen 9 anybytes"]),
];
