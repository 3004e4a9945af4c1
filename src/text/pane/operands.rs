//! What the drawings of BITOP and the set operations say.

messages! {
    operand_overwritten { en: "now holds the result", zh: "已被结果覆盖" }
    operands_left_out(count) { en: "Operands not drawn: {count}", zh: "还有 {count} 个操作数未画出" }
    bitop_and { en: "1 where every operand has 1.", zh: "所有操作数都是 1 的位才是 1。" }
    bitop_or { en: "1 where any operand has 1.", zh: "任一操作数是 1 的位就是 1。" }
    bitop_xor { en: "1 where an odd number of operands have 1.", zh: "有奇数个 1 的位才是 1。" }
    bitop_not { en: "Every bit is flipped.", zh: "每一位都取反。" }
    bitop_diff { en: "1 where only the first has 1.", zh: "只有第一个操作数是 1 的位才是 1。" }
    bitop_diff1 { en: "1 where the first has 0 and another has 1.", zh: "第一个是 0、其余有 1 的位才是 1。" }
    bitop_andor { en: "1 where the first and another have 1.", zh: "第一个是 1、其余也有 1 的位才是 1。" }
    bitop_one { en: "1 where exactly one operand has 1.", zh: "恰好只有一个 1 的位才是 1。" }
    bitop_padding { en: "Past its end, an operand counts as zeros.", zh: "较短的操作数，缺的部分按 0 算。" }
    overlap_inter { en: "> the intersection: in every set", zh: "> 交集：每个集合里都有" }
    overlap_union { en: "> the union: in any set", zh: "> 并集：任一集合里有" }
    overlap_diff { en: "> the difference: only in the first", zh: "> 差集：只在第一个集合里" }
    overlap_weight { en: "weight", zh: "权重" }
    scores_sum { en: "A member's scores are added up.", zh: "同一成员的分数相加。" }
    scores_weighted_sum { en: "Each score times its weight, added up.", zh: "各分数乘以权重，再相加。" }
    scores_min { en: "MIN keeps the lowest weighted score.", zh: "MIN 取加权后最小的分数。" }
    scores_max { en: "MAX keeps the highest weighted score.", zh: "MAX 取加权后最大的分数。" }
    scores_count { en: "COUNT adds up the weights, not the scores.", zh: "COUNT 只累加权重，不看分数。" }
    overlap_empty { en: "(none)", zh: "（无）" }
    overlap_partial(count) { en: "Drawn from up to {count} members of each.", zh: "每个集合最多只看了 {count} 个成员。" }
    overlap_overwritten {
        en: "The result replaced one of these sets, so this is how they overlap now.",
        zh: "结果覆盖了其中一个集合，这里画的是覆盖之后的样子。",
    }
}
