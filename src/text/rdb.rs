//! Why an RDB is refused, what its bytes mean, and whose encodings are in use.

messages! {
    rdb_damage(offset, cause) { en: "at byte {offset}, {cause}", zh: "在第 {offset} 字节处，{cause}" }
    rdb_not_rdb { en: "it does not start with REDIS and a version, as an RDB does", zh: "开头不是 REDIS 加版本号，不是 RDB 文件" }
    rdb_too_new(version, newest) {
        en: "it is RDB version {version}, and the lab reads up to {newest}",
        zh: "RDB 版本是 {version}，而实验室最高只能读取 {newest}",
    }
    rdb_truncated { en: "it ends in the middle of a record", zh: "记录还没结束，文件就到头了" }
    rdb_bad_checksum { en: "the checksum does not match what comes before it", zh: "校验和与前面的内容不符" }
    rdb_bad_length { en: "a length is written in no known way", zh: "长度字段的编码无法识别" }
    rdb_bad_compression { en: "a compressed string does not unpack", zh: "压缩的字符串无法解压" }
    rdb_unknown_type(byte) { en: "{byte} is no known type of record", zh: "{byte} 不是已知的记录类型" }
    rdb_array { en: "it holds an array, a type that the lab lacks", zh: "含有 array 类型，实验室不支持" }
    rdb_module(name) {
        en: "it holds data of the module type {name}, which the lab cannot read",
        zh: "含有模块类型 {name} 的数据，实验室无法读取",
    }
    rdb_pre_release {
        en: "it holds a record that only a release candidate of Redis could read",
        zh: "含有只有 Redis 候选版本才能读取的记录",
    }
    rdb_malformed(encoding) { en: "a value is not a well-formed {encoding}", zh: "某个值不是合法的 {encoding}" }
    rdb_duplicate_key { en: "a key appears twice", zh: "同一个键出现了两次" }
    rdb_duplicate_element { en: "a value has the same field or member twice", zh: "某个值含有重复的字段或成员" }
    rdb_bad_score { en: "a score is not a number, or is out of order", zh: "分数不是数字，或者顺序不对" }
    rdb_bad_deadline { en: "a field's deadline is out of range or out of order", zh: "字段的过期时间超出范围，或者顺序不对" }
    rdb_no_such_database(index) {
        en: "it uses database {index}, and the lab has only 0 to 15",
        zh: "用到了 {index} 号数据库，而实验室只有 0 到 15 号",
    }
    rdb_bad_library { en: "a function library does not load", zh: "函数库无法加载" }
    rdb_too_large(string, all) {
        en: "it passes the lab's limit of {string} MiB for a string or {all} MiB in all",
        zh: "超出了实验室的上限（单个字符串 {string} MiB，总共 {all} MiB）",
    }

    using_8_8 { en: "The encodings are those of Redis 8.8.", zh: "当前使用 Redis 8.8 的编码。" }
    using_6_2 {
        en: "The encodings are those of Redis 6.2. Commands and replies stay those of 8.8.",
        zh: "当前使用 Redis 6.2 的编码。命令和回复仍然是 8.8 的。",
    }
    status_6_2 { en: "as 6.2", zh: "6.2 编码" }
    cannot_reencode(cause) {
        en: "The data cannot be stored in those encodings: {cause}.",
        zh: "数据无法改用这个版本的编码：{cause}。",
    }

    rdb_note_header(version) { en: "RDB version {version}", zh: "RDB 版本 {version}" }
    rdb_note_aux { en: "fact", zh: "辅助字段" }
    rdb_note_library { en: "function library", zh: "函数库" }
    rdb_note_database(index) { en: "database {index}", zh: "{index} 号数据库" }
    rdb_note_sizes(keys, deadlines) { en: "keys: {keys}, with a TTL: {deadlines}", zh: "{keys} 个键，{deadlines} 个有 TTL" }
    rdb_note_slot(slot) { en: "sizes of slot {slot}", zh: "槽 {slot} 的大小" }
    rdb_note_deadline(millis) { en: "expires at {millis} ms", zh: "过期时刻 {millis} ms" }
    rdb_note_idle(seconds) { en: "idle for {seconds} s", zh: "已空闲 {seconds} 秒" }
    rdb_note_frequency(counter) { en: "LFU counter {counter}", zh: "LFU 计数 {counter}" }
    rdb_note_type(name) { en: "type: {name}", zh: "类型：{name}" }
    rdb_note_key { en: "key", zh: "键" }
    rdb_note_string { en: "value", zh: "值" }
    rdb_note_elements(count) { en: "value, elements: {count}", zh: "值，{count} 个元素" }
    rdb_note_end { en: "end of the data", zh: "数据结束" }
    rdb_note_checksum { en: "CRC64 of all before it", zh: "前面全部内容的 CRC64" }
}
