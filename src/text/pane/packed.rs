//! What the drawings of listpacks, intsets and quicklists say.

messages! {
    part_packed_header { en: "header", zh: "头部" }
    part_end { en: "end", zh: "结束" }
    part_field { en: "field", zh: "字段" }
    part_member { en: "member", zh: "成员" }
    part_score { en: "score", zh: "分数" }
    about_listpack {
        en: "One block of memory, with each entry's bytes under it. No pointers, so it is small; no index, so a lookup walks it.",
        zh: "一整块连续内存，框下是每项的字节数。没有指针，所以省内存；没有索引，所以查找要逐项遍历。",
    }
    about_listpackex {
        en: "Each field has a third entry for its deadline. The soonest to expire stands first.",
        zh: "每个字段多一项保存过期时间，最快过期的排在最前面。",
    }
    zset_is_small(setting) {
        en: "Too small for a skiplist. To see one: `CONFIG SET {setting} 0` and ZADD a new member.",
        zh: "成员少，还不是跳表。想看跳表：`CONFIG SET {setting} 0` 后 ZADD 一个新成员。",
    }
    column_head { en: "head", zh: "编码" }
    column_data { en: "data", zh: "数据" }
    column_back { en: "back", zh: "回溯" }
    column_entry_size { en: "size", zh: "长度" }
    bytes_in_all(count) { en: "{count} bytes in all", zh: "共 {count} 字节" }
    bytes_each(count) { en: "{count} bytes each", zh: "每个 {count} 字节" }
    about_listpack_bytes {
        en: "head gives the type and length, or is itself a small integer. back is the size of head + data, for walking backward.",
        zh: "“编码”给出类型和长度，小整数直接存在里面。“回溯”是编码加数据的长度，用来从后往前遍历。",
    }
    about_ziplist {
        en: "One block of memory, with each entry's bytes under it. Each entry starts with the size of the one before.",
        zh: "一整块连续内存，框下是每项的字节数。每一项的开头都记着前一项的长度。",
    }
    about_ziplist_bytes {
        en: "prevlen is the size of the entry before: 1 byte below 254, else fe and 4 more. So one entry that grows can grow the next.",
        zh: "prevlen 是前一项的长度：小于 254 用 1 字节，否则用 fe 加 4 字节。所以一项变长，下一项也可能跟着变长。",
    }
    cascaded(count) { en: "cascade: {count} entries grew by 4 bytes", zh: "连锁更新：{count} 项各变长 4 字节" }
    intset_sum(header, count, width, total) {
        en: "{header} + {count} x {width} = {total} bytes",
        zh: "{header} + {count} x {width} = {total} 字节",
    }
    intset_widened(number, kind) {
        en: "{number} does not fit {kind}, so all widen",
        zh: "{kind} 放不下 {number}，所有成员一起升级",
    }
    about_intset {
        en: "Sorted and all one width, so a lookup is a binary search. It widens when it must, and never narrows.",
        zh: "有序且等宽，所以能二分查找。放不下时整体升级，但从不降级。",
    }
    about_intset_bytes { en: "Little-endian: the lowest byte comes first.", zh: "小端序：低位字节在前。" }
    n_nodes(count) { en: "{count} nodes", zh: "{count} 个节点" }
    quicklist_by_bytes(nodes, size) { en: "{nodes}, each up to {size}", zh: "{nodes}，每个最多 {size}" }
    quicklist_by_count(nodes, count) { en: "{nodes}, each up to {count} items", zh: "{nodes}，每个最多 {count} 个元素" }
    plain_node(size) { en: "plain {size}", zh: "plain {size}" }
    packed_node(encoding, node) { en: "The {encoding} of node #{node}:", zh: "节点 #{node} 的 {encoding}：" }
    about_plain_node {
        en: "This element is too large for a listpack, so its node holds the bare bytes.",
        zh: "这个元素太大，放不进 listpack，所以节点里直接存它的字节。",
    }
    about_quicklist(encoding) {
        en: "A linked list of {encoding}s. A push or pop touches only an end node; an index skips whole nodes by their counts.",
        zh: "由 {encoding} 串成的双向链表。压入、弹出只动两端的节点；按下标查找时整个节点地跳过。",
    }
}
