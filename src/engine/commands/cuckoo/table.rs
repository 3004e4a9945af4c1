//! The declarations of the cuckoo filter commands.

use super::{edit, inspect};
use crate::engine::command::{Command, Keys};
use crate::engine::commands::filters;
use crate::value::Cuckoo;

pub const COMMANDS: &[Command] = &[
    Command::new("cf.reserve", -3, edit::reserve)
        .flags("write denyoom module")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key capacity [BUCKETSIZE bucketsize] [MAXITERATIONS maxiterations] [EXPANSION expansion]")
        .about("Make an empty cuckoo filter for so many items.", "按预计的元素数量创建一个空的布谷鸟过滤器。")
        .facts("1.0.0", "O(1)", "@cuckoo")
        .example(&["CF.RESERVE seen 1000"]),
    Command::new("cf.add", 3, edit::add::<false>)
        .flags("write denyoom module")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key item")
        .about(
            "Add an item's fingerprint to a cuckoo filter, even if it is there already.",
            "把元素的指纹加入布谷鸟过滤器，已经存在也会再存一份。",
        )
        .facts("1.0.0", "O(1)", "@cuckoo")
        .example(&["CF.ADD seen ann"]),
    Command::new("cf.addnx", 3, edit::add::<true>)
        .flags("write denyoom module")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key item")
        .about("Add an item, unless it seems to be there already.", "添加元素；若它可能已经存在则不添加。")
        .facts("1.0.0", "O(1)", "@cuckoo")
        .example(&["CF.INSERT seen ITEMS ann bob", "CF.ADDNX seen ann"]),
    Command::new("cf.insert", -4, edit::insert::<false>)
        .flags("write denyoom module")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key [CAPACITY capacity] [NOCREATE] ITEMS item [item ...]")
        .about("Add several items to a cuckoo filter.", "向布谷鸟过滤器添加多个元素。")
        .facts("1.0.0", "O(N)", "@cuckoo")
        .example(&["CF.INSERT seen ITEMS ann bob"]),
    Command::new("cf.insertnx", -4, edit::insert::<true>)
        .flags("write denyoom module")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key [CAPACITY capacity] [NOCREATE] ITEMS item [item ...]")
        .about(
            "Add those of several items that do not seem to be there already.",
            "添加多个元素，跳过可能已经存在的。",
        )
        .facts("1.0.0", "O(N)", "@cuckoo")
        .example(&["CF.INSERT seen ITEMS ann bob", "CF.INSERTNX seen ITEMS ann cat"]),
    Command::new("cf.exists", 3, filters::exists::<Cuckoo>)
        .flags("readonly fast module")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key item")
        .about(
            "Ask whether an item is there: 0 is certain, 1 only probable.",
            "判断元素是否存在：0 表示一定不在，1 表示可能在。",
        )
        .facts("1.0.0", "O(1)", "@cuckoo")
        .example(&["CF.INSERT seen ITEMS ann bob", "CF.EXISTS seen ann"]),
    Command::new("cf.mexists", -3, filters::mexists::<Cuckoo>)
        .flags("readonly fast module")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key item [item ...]")
        .about("Ask a cuckoo filter about several items.", "一次判断多个元素是否在布谷鸟过滤器中。")
        .facts("1.0.0", "O(N)", "@cuckoo")
        .example(&["CF.INSERT seen ITEMS ann bob", "CF.MEXISTS seen ann cat"]),
    Command::new("cf.count", 3, inspect::count)
        .flags("readonly fast module")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key item")
        .about(
            "Count the copies of an item's fingerprint. It may count too many.",
            "统计元素的指纹有几份，结果可能偏大。",
        )
        .facts("1.0.0", "O(1)", "@cuckoo")
        .example(&["CF.INSERT seen ITEMS ann bob", "CF.COUNT seen ann"]),
    Command::new("cf.del", 3, edit::del)
        .flags("write fast module")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key item")
        .about(
            "Delete one copy of an item. Deleting one that was never added can remove another's.",
            "删除元素的一份指纹。删除从未添加过的元素可能误删别的元素。",
        )
        .facts("1.0.0", "O(1)", "@cuckoo")
        .example(&["CF.INSERT seen ITEMS ann bob", "CF.DEL seen ann"]),
    Command::new("cf.compact", 2, edit::compact)
        .flags("write module")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key")
        .about(
            "Move fingerprints to older layers, and drop the layers left empty.",
            "把指纹挪到较旧的层，并释放腾空的层。",
        )
        .facts("2.0.0", "O(N)", "@cuckoo")
        .example(&["CF.INSERT seen ITEMS ann bob", "CF.COMPACT seen"]),
    Command::new("cf.info", 2, inspect::info)
        .flags("readonly fast module")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key")
        .about(
            "Show a cuckoo filter's size, buckets and counters.",
            "查看布谷鸟过滤器的大小、桶数和各项计数。",
        )
        .facts("1.0.0", "O(1)", "@cuckoo")
        .example(&["CF.INSERT seen ITEMS ann bob", "CF.INFO seen"]),
    Command::new("cf.debug", 2, inspect::debug)
        .flags("readonly fast module")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key")
        .about(
            "Show a cuckoo filter's shape and counters on one line.",
            "用一行文字显示布谷鸟过滤器的参数和计数。",
        )
        .facts("1.0.0", "O(1)", "@cuckoo")
        .example(&["CF.INSERT seen ITEMS ann bob", "CF.DEBUG seen"]),
    Command::new("cf.scandump", 3, inspect::scandump)
        .flags("readonly fast module")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key iterator")
        .about(
            "Save a cuckoo filter in chunks, starting from iterator 0.",
            "从游标 0 开始，分块导出布谷鸟过滤器。",
        )
        .facts("1.0.0", "O(N)", "@cuckoo")
        .example(&["CF.INSERT seen ITEMS ann bob", "CF.SCANDUMP seen 0"]),
    Command::new("cf.loadchunk", 4, inspect::loadchunk)
        .flags("write denyoom module")
        .keys(&[Keys::at(1, "RW access update")])
        .syntax("key iterator data")
        .about("Load one chunk that CF.SCANDUMP gave.", "导入 CF.SCANDUMP 导出的一块数据。")
        .facts("1.0.0", "O(N)", "@cuckoo")
        .example(&["CF.RESERVE seen 8", "CF.LOADCHUNK seen 9 anybytes"]),
];
