//! What the drawings of strings and bitmaps say.

messages! {
    part_header { en: "header", zh: "对象头" }
    part_key { en: "key", zh: "键" }
    part_value { en: "value", zh: "值" }
    part_number { en: "number", zh: "整数" }
    part_spare { en: "spare", zh: "空闲" }
    bytes_read(first, last) { en: "bytes {first} to {last}: ", zh: "字节 {first} 到 {last}：" }
    embstr_limit { en: "bytes of key + value", zh: "字节（键 + 值）" }
    embstr_limit_6_2 { en: "bytes of the value", zh: "字节（值）" }
    too_long_to_embed_6_2(value, max) { en: "{value} bytes > embstr's {max}", zh: "{value} 字节 > embstr 上限 {max}" }
    about_embstr_6_2 {
        en: "embstr: 16 bytes of header, 3 for the length, up to 44 and a closing zero fill one allocation of 64.",
        zh: "embstr：对象头 16 字节、SDS 头 3 字节、内容最多 44 字节，加上结尾的 0，正好是一次 64 字节的分配。",
    }
    too_long_to_embed(key, value, max) {
        en: "key {key} + value {value} bytes > embstr's {max}",
        zh: "键 {key} + 值 {value} 字节 > embstr 上限 {max}",
    }
    about_int {
        en: "int: the text spells a whole number, so the number sits in the header, in place of a pointer. Sizes are in bytes.",
        zh: "int：内容是整数，所以直接放在对象头的指针位置，不另外分配内存。框下的数字是字节数。",
    }
    about_embstr {
        en: "embstr: a short value shares one allocation with its key. Sizes are in bytes.",
        zh: "embstr：短字符串和键共用一次内存分配。框下的数字是字节数。",
    }
    about_raw {
        en: "raw: the header points to a second allocation, whose spare bytes let it grow without moving.",
        zh: "raw：对象头指向另一块内存，其中的空闲字节让它增长时不必搬家。",
    }
    about_string_bytes {
        en: "A string is only bytes. Offsets count bytes, not characters.",
        zh: "字符串就是字节序列。偏移量按字节算，不按字符算。",
    }
    about_int_bytes {
        en: "These are the bytes that GET sends. Redis spells them out from the stored number.",
        zh: "这是 GET 返回的字节，由保存的整数临时转换而来。",
    }
    about_bits {
        en: "A bitmap is a plain string. Offset 0 is the leftmost, highest bit of its first byte.",
        zh: "位图就是普通字符串。偏移量 0 是第一个字节最左边的最高位。",
    }
    bit_place(offset, byte, bit) {
        en: "offset {offset} = byte {byte}, bit {bit} from the left",
        zh: "偏移量 {offset} = 字节 {byte} 的左起第 {bit} 位",
    }
    bit_beyond(offset) { en: "offset {offset} is past the end, so it reads 0", zh: "偏移量 {offset} 超出末尾，读作 0" }
    bits_set(ones, bits) { en: "bits set: {ones} of {bits}", zh: "共 {bits} 位，其中 {ones} 位是 1" }
}
