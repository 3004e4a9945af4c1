//! What the drawings of Bloom and cuckoo filters say.

messages! {
    layer_shown(layer, layers) { en: "This is layer {layer} of {layers}.", zh: "共 {layers} 层，这是第 {layer} 层。" }
    bloom_grew { en: "Full, so a new layer was added", zh: "容量已满，新加了一层" }
    bloom_added(item, count, off) {
        en: "{item} picks {count} bits, and turned on {off}.",
        zh: "{item} 对应 {count} 个位，其中 {off} 个由 0 变 1。",
    }
    bloom_maybe(item, count) {
        en: "{item}: all {count} bits are on, so it is probably there.",
        zh: "{item}：{count} 个位全是 1，所以可能存在。",
    }
    bloom_absent(item, count, off) {
        en: "{item}: {off} of {count} bits off, so it was never added.",
        zh: "{item}：{count} 个位里有 {off} 个是 0，所以一定不存在。",
    }
    false_positives(rate) { en: "Chance of a false positive: {rate}", zh: "当前误判率：{rate}" }
    of_capacity { en: "items/capacity", zh: "元素数/容量" }
    bits_on { en: "bits on", zh: "位是 1" }
    bits_on_expected(share, bits) { en: "About {share} of {bits} bits are on.", zh: "{bits} 个位中约 {share} 是 1。" }
    bloom_bits_of(item) { en: "The bits of {item}:", zh: "{item} 对应的位：" }
    bloom_item_added { en: "added", zh: "已加入" }
    bloom_item_maybe { en: "probably there", zh: "可能存在" }
    bloom_item_absent { en: "never added", zh: "一定不存在" }
    about_bloom {
        en: "Only bits are kept. Other items can turn on all of an item's bits: a false positive.",
        zh: "只保存位，不保存元素。别的元素可能恰好把这些位都置 1，这就是误判。",
    }
    slots_taken { en: "slots taken", zh: "个槽已占用" }
    buckets_left_out(count) { en: "{count} other buckets not drawn", zh: "另有 {count} 个桶未画出" }
    cuckoo_hashed(item, fingerprint, first, second) {
        en: "{item} has fingerprint {fingerprint}, for bucket {first} or {second}.",
        zh: "{item} 的指纹是 {fingerprint}，可以放在 {first} 号或 {second} 号桶。",
    }
    cuckoo_kicked(by, evicted, from, to) {
        en: "{by} kicks {evicted} from bucket {from} to {to}.",
        zh: "{by} 把 {evicted} 从 {from} 号桶踢到 {to} 号桶。",
    }
    cuckoo_more_kicks(count) { en: "Further kicks: {count}.", zh: "之后又踢了 {count} 次。" }
    cuckoo_gave_up(kicks) { en: "{kicks} kicks found no room, and were undone.", zh: "踢了 {kicks} 次仍没有空位，全部撤销。" }
    cuckoo_grew { en: "It went into a new layer.", zh: "它被放进了新加的一层。" }
    cuckoo_removed(bucket) { en: "One copy left bucket {bucket}.", zh: "从 {bucket} 号桶删掉了一份指纹。" }
    cuckoo_absent { en: "Neither has it, so it is not there.", zh: "两个桶里都没有，所以一定不存在。" }
    cuckoo_maybe { en: "Found, so it is probably there.", zh: "找到了指纹，所以可能存在。" }
    about_cuckoo {
        en: "An item is kept as a 1-byte fingerprint. If both of its buckets are full, it kicks a resident to that one's other bucket.",
        zh: "每个元素只存 1 字节的指纹。两个桶都满时，把一个已有的指纹踢到它的另一个桶。",
    }
}
