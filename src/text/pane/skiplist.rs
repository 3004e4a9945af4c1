//! What the drawing of a skiplist says.

messages! {
    legend_path { en: "path", zh: "路径" }
    legend_too_far { en: "too far", zh: "过头" }
    legend_drop { en: "down a level", zh: "下一层" }
    nodes_left_out(count) { en: "{count} not drawn", zh: "{count} 个未画出" }
    levels_above(from, to) { en: "L{from} to L{to} not drawn", zh: "未画出 L{from} 到 L{to}" }
    skiplist_compared(compared, len) { en: "Nodes compared: {compared} of {len}", zh: "{len} 个节点只比较了 {compared} 个" }
    search_starts(target, level) {
        en: "Looking for {target}: start at the head, on the top level, L{level}.",
        zh: "查找 {target}：从头节点的最高层 L{level} 出发。",
    }
    search_follows(level, next, target, before, span, after) {
        en: "L{level}: {next} is not past {target}. Go there: {before} + {span} = {after}.",
        zh: "L{level}：{next} 没有超过 {target}，前进：{before} + {span} = {after}。",
    }
    search_drops(level, next, target) {
        en: "L{level}: {next} is not before {target}. Go down.",
        zh: "L{level}：{next} 不在 {target} 之前，下降一层。",
    }
    search_stops(next, target) {
        en: "L1: {next} is not before {target}. Stop here.",
        zh: "L1：{next} 不在 {target} 之前，停在这里。",
    }
    found_rank(sum, rank) { en: "Spans {sum}, so rank {rank} from 0.", zh: "跨度 {sum}，从 0 数排名是 {rank}。" }
    found_reverse_rank(sum, len, place, rank) {
        en: "Spans {sum}, so the reverse rank is {len} - {place} = {rank}.",
        zh: "跨度 {sum}，倒序排名是 {len} - {place} = {rank}。",
    }
    found_low_end(sum, target) {
        en: "Spans {sum} lead to the low end of the range, {target}.",
        zh: "跨度 {sum}，到达范围的低端 {target}。",
    }
    found_high_end(sum, target) {
        en: "Spans {sum} lead to the high end of the range, {target}.",
        zh: "跨度 {sum}，到达范围的高端 {target}。",
    }
    inserted_node(target, place, height) {
        en: "{target} goes in at #{place}. By chance, its height is {height}.",
        zh: "{target} 插入到 #{place}，随机得到 {height} 层。",
    }
    deleted_node(target, place, height) {
        en: "{target} was #{place}, of height {height}. Its neighbours are now linked.",
        zh: "{target} 原在 #{place}，高 {height} 层，前后节点已直接相连。",
    }
    moved_node(target, place) { en: "Its new score moves {target} to #{place}.", zh: "分数变了，{target} 移到 #{place}。" }
    dict_gave_score(member, score) { en: "The dict gave {member}'s score, {score}.", zh: "{member} 的分数 {score} 是先从 dict 查到的。" }
    dict_was_enough(member, score) {
        en: "No search: the dict leads straight to {member} ({score}).",
        zh: "不用搜索跳表：dict 直接指向 {member} ({score})。",
    }
    about_skiplist {
        en: "Each level links about a quarter of the nodes below it. The number on a link is its span: how many places it advances.",
        zh: "每层大约只连下一层四分之一的节点。连线上的数字是跨度：这一步前进了几个位置。",
    }
    about_rank_shortcut {
        en: "This is the classic search. Redis 8.8 gets the same rank by adding up the spans from the node to the end.",
        zh: "这里画的是经典的查找。Redis 8.8 从该节点累加跨度直到末尾，得到同样的排名。",
    }
    ranks_reversed { en: "From the highest score, as REV counts:", zh: "分数从高到低，即 REV 的排名：" }
    legend_hops { en: "several hops", zh: "多步合并" }
}
