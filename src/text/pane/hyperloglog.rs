//! What the drawing of a HyperLogLog says.

messages! {
    register_rose(zeros, value, register, before) {
        en: "The last 14 bits pick #{register}. The 0s before them, {zeros} + 1, raise it from {before} to {value}.",
        zh: "末 14 位选中 #{register}；它前面连续 {zeros} 个 0，加 1 后把它从 {before} 提高到 {value}。",
    }
    register_stayed(zeros, value, register, before) {
        en: "The last 14 bits pick #{register}. The 0s before them, {zeros} + 1 = {value}, do not beat its {before}.",
        zh: "末 14 位选中 #{register}；它前面连续 {zeros} 个 0，加 1 得 {value}，没有超过原来的 {before}。",
    }
    registers_used(used, estimate) {
        en: "Registers set: {used}. Estimate: {estimate}",
        zh: "非零寄存器 {used} 个，估计值 {estimate}",
    }
    count_was_cached { en: "No register changed, so PFCOUNT used its cache.", zh: "寄存器没变，PFCOUNT 直接用了缓存值。" }
    dense_by_value(value, max) { en: "register value {value} > {max}", zh: "寄存器的值 {value} > {max}" }
    dense_by_merge { en: "merged with a dense one", zh: "与 dense 的合并了" }
    about_sparse {
        en: "A sparse HyperLogLog: 16,384 registers, stored as runs of equal values. The elements themselves are not kept.",
        zh: "稀疏的 HyperLogLog：16384 个寄存器按“值×个数”压缩存放。元素本身并不保存。",
    }
    about_dense {
        en: "A dense HyperLogLog: 16,384 registers of 6 bits, 12 KiB for any count. The standard error is 0.81%.",
        zh: "稠密的 HyperLogLog：16384 个 6 位寄存器，无论多少元素都是 12 KiB，标准误差 0.81%。",
    }
    about_histogram {
        en: "How many registers hold each value. Twice the elements shift the hump by one.",
        zh: "每个值各有多少个寄存器。元素每多一倍，峰值就移动一格。",
    }
}
