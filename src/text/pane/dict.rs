//! What the drawing of a dict says.

messages! {
    hashes_to(name, buckets, bucket) {
        en: "hash({name}) % {buckets} = bucket {bucket}",
        zh: "hash({name}) % {buckets} = {bucket} 号桶",
    }
    dict_load { en: "entries/buckets", zh: "条目数/桶数" }
    rehash_progress { en: "old buckets moved", zh: "个旧桶已迁移" }
    old_table { en: "old", zh: "旧表" }
    new_table { en: "new", zh: "新表" }
    whole_table(name, buckets) { en: "{name}: {buckets} buckets", zh: "{name}：{buckets} 个桶" }
    part_of_table(name, drawn, buckets) { en: "{name}: {drawn} of {buckets} drawn", zh: "{name}：画出 {drawn}/{buckets}" }
    bucket_moved { en: "moved", zh: "已迁移" }
    scan_went(from, to) {
        en: "From cursor {from} it read the buckets marked >, and returned {to}, the next one.",
        zh: "从游标 {from} 起读了标 > 的桶，返回下一个桶号 {to}。",
    }
    scan_done(from) {
        en: "From cursor {from} it read to the end, so it returned 0.",
        zh: "从游标 {from} 一直读到最后，所以返回 0。",
    }
    next_field_to_expire(count, field, left) {
        en: "Field TTLs: {count}. Next: {field}, {left}",
        zh: "{count} 个字段有 TTL，最近的是 {field}：{left}",
    }
    about_dict {
        en: "A name's hash picks its bucket, so a lookup reads one short chain. With as many entries as buckets, the next insert doubles the table.",
        zh: "哈希值决定落在哪个桶，查找只需读一条短链。条目数达到桶数后，再插入就会扩容一倍。",
    }
    about_rehash {
        en: "Rehashing: each operation moves one bucket, so none waits for all. Lookups try both tables; inserts go to the new one.",
        zh: "渐进式 rehash：每次操作只迁移一个桶，不会卡住。查找要看两张表，插入只进新表。",
    }
    about_scan {
        en: "A cursor is a bucket's number, counted up from its leftmost bit. In that order, a resize makes the scan miss nothing.",
        zh: "游标就是桶号，只是从最高位开始加一。按这个顺序，即使中途扩容或缩容也不会漏掉元素。",
    }
}
