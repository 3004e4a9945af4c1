format: 1
id: skiplist
title: {en: Inside a skiplist, zh: 跳表是怎么工作的}
summary:
  en: Levels, spans and a search path; the dict beside them
  zh: 层、跨度与查找路径，以及旁边的字典
# `spare` uses up one random height, so that ivy gets a low one and the long link passes over her.
setup: [ZADD board 10 ann 20 bob 30 cat 40 dee 50 eve 60 fay 70 gus 80 hal]

steps:
  - say:
      en: >-
        A game shows each player their rank after every match. With eight players Redis keeps them in
        one block, in order of score, and simply counts from the left: gus has six before him. With a
        million players, counting would be hopeless. What does Redis do then?
      zh: >-
        一款游戏要在每局结束后显示玩家的名次。只有八个人时，Redis 把他们按分数排在一块连续内存里，
        从左往右数就行：gus 前面有六个人。可要是有一百万人，一个个数就来不及了。那时 Redis 怎么办？
    view: board
    show:
      - run: ZRANK board gus
        reply: 6

  - say:
      en: >-
        Find out. The sorted set `crowd` has 128 members, and the gauge in the pane is full. Add one
        more: `zed`, with a score of 5.
      zh: >-
        试试就知道了。有序集合 `crowd` 已有 128 个成员，面板上的容量条已经满了。再加一个成员 `zed`，
        分数是 5。
    setup: [DEL crowd, ":fill zset crowd 128"]
    view: crowd
    exercise:
      goal:
        state:
          - {run: OBJECT ENCODING crowd, reply: skiplist}
      solution: ZADD crowd 5 zed
      hints:
        - en: ZADD takes the key, then the score, then the member.
          zh: ZADD 的参数依次是键、分数、成员。
        - en: Type `ZADD crowd 5 zed`.
          zh: 输入 `ZADD crowd 5 zed`。
      mistakes:
        - attempt: ZADD crowd zed 5
          when:
            reply: {contains: not a valid float}
          say:
            en: The score comes before the member.
            zh: 分数要写在成员前面。
      explain:
        en: >-
          The 129th member made Redis rebuild the set as a **skiplist**. A member longer than 64 bytes
          would have done the same. Up to those limits, the plain block, a listpack, is smaller and
          fast enough.
        zh: >-
          第 129 个成员让 Redis 把整个集合改建成了**跳表**。加入一个超过 64 字节的成员也会如此。
          在这两个上限之内，那块连续内存（listpack）更省空间，也足够快。

  - say:
      en: >-
        We lowered the limit, so that our eight players fit on screen as a skiplist. L1 is a linked
        list of everyone. The levels above are express lanes that skip players. The number on a link
        is its **span**: how many places it moves you on.
      zh: >-
        我们调低了上限，让这八个人也用跳表，好在一屏里看全。L1 是串起所有人的链表，
        上面几层是跳过一些人的快速通道。每条链接上的数字叫**跨度**：走这一步，会前进几个名次。
    setup:
      - ":reset"
      - CONFIG SET zset-max-listpack-entries 0
      - ZADD board 10 ann 20 bob 30 cat 40 dee 50 eve 60 fay 70 gus 80 hal
    view: board as structure

  - say:
      en: >-
        A search starts at the head, on the top level. It goes right unless that would pass its
        target, and then it goes down. Where does it step on the way to gus (70)?
      zh: >-
        查找从头节点的最高层出发：只要不会越过目标就向右走，否则下降一层。要找 gus（70 分），
        它会踩到哪些节点？
    setup:
      - ":reset"
      - CONFIG SET zset-max-listpack-entries 0
      - ZADD board 10 ann 20 bob 30 cat 40 dee 50 eve 60 fay 70 gus 80 hal
    view: board as structure
    choices:
      - text: {en: "bob, cat, fay, gus", zh: bob、cat、fay、gus}
        say:
          en: "That is the way along L2. Look one level higher: there is a longer jump."
          zh: 这是沿着 L2 走的路线。再往上看一层，那里能跳得更远。
      - text: {en: "fay, gus", zh: fay、gus}
        right: true
        say:
          en: >-
            One jump on L3 reaches fay. On L2, hal (80) is too far, so it drops to L1 and steps to
            gus. Now add up the spans: 6 + 1 makes him 7th, which is rank 6, since ranks start at 0.
            Nobody was counted one by one.
          zh: >-
            在 L3 一步跳到 fay；L2 的下一个是 hal（80 分），过头了，于是降到 L1，走到 gus。
            把跨度加起来：6 + 1，他排第 7；排名从 0 算起，所以是 6。全程没有一个个去数。
      - text: {en: "fay, hal, then back to gus", zh: fay、hal，再退回 gus}
        say:
          en: It looks at hal's score before it moves, so it never has to step back.
          zh: 它会先看一眼 hal 的分数再决定走不走，所以从不需要后退。
    show:
      - run: ZRANK board gus
        reply: 6
      - run: ":view board"
        prints: 6+1 = 7

  - say:
      en: >-
        Eve (50) stands before fay, so the long jump is no use to her. Trace her path with your eyes
        and add up its spans. Then ask Redis for her rank, counted from the lowest score.
      zh: >-
        eve（50 分）排在 fay 前面，那条长链接帮不上忙。先用眼睛走一遍她的查找路径，把跨度加起来，
        再向 Redis 查她的排名（分数从低到高）。
    setup:
      - ":reset"
      - CONFIG SET zset-max-listpack-entries 0
      - ZADD board 10 ann 20 bob 30 cat 40 dee 50 eve 60 fay 70 gus 80 hal
    view: board as structure
    exercise:
      goal:
        key: board
        reply: {one_of: [4, [4, 50]]}
        typed: zrank *
      solution: ZRANK board eve
      hints:
        - en: It is the command that we used for gus.
          zh: 就是刚才查 gus 用的那条命令。
        - en: Type `ZRANK board eve`.
          zh: 输入 `ZRANK board eve`。
      mistakes:
        - attempt: ZREVRANK board eve
          when:
            typed: zrevrank *
          say:
            en: That counts from the highest score. The drawing counts from the lowest.
            zh: 这是从最高分往下数，而图里是从最低分数起。
        - attempt: ZRANK board 50
          when:
            typed: zrank board 50
          say:
            en: Name the member. Redis looks up her score by itself.
            zh: 这里要写成员名，分数 Redis 会自己查。
      explain:
        en: >-
          Spans 2 + 1 + 1 + 1 make her 5th: rank 4. Before you go on, press the Right key a few times
          on the empty line. The pane replays the search, one comparison at a time.
        zh: >-
          跨度 2 + 1 + 1 + 1，她排第 5，也就是排名 4。先别急着继续：在空行上按几次右方向键，
          面板会把这次查找逐步回放给你看。

  - say:
      en: >-
        The lanes are ordered by score, yet you gave Redis only a name. How does `ZSCORE board gus`
        find him?
      zh: 每一层都是按分数排的，可你给 Redis 的只是一个名字。`ZSCORE board gus` 是怎么找到他的？
    choices:
      - text: {en: "It walks along L1, comparing names", zh: 沿着 L1 逐个比较名字}
        say:
          en: That would take a million steps for a million players, and ZSCORE takes about one.
          zh: 那样一百万人就要走一百万步，而 ZSCORE 差不多一步就够。
      - text: {en: "It takes the express lanes, comparing names", zh: 走快速通道，比较名字}
        say:
          en: The names only look sorted here. Give ann 99 points, and she would stand last.
          zh: 这里名字有序只是巧合。给 ann 99 分，她就排到最后去了。
      - text: {en: It does not search the skiplist at all, zh: 根本不在跳表里查找}
        right: true
        say:
          en: >-
            There is a second index: this **dict**, a hash table from name to score. It answers ZSCORE
            in O(1). The lab draws the classic ZRANK, which then searches for that score; Redis 8.8
            jumps from the dict to the node, and adds up the spans to the end.
          zh: >-
            大的有序集合还有第二个索引，就是这个**字典**：一张从名字查分数的哈希表。它让 ZSCORE 只要
            O(1)。实验室画的是经典的 ZRANK：拿到分数再去查找；Redis 8.8 则由字典直达节点，
            再把到表尾的跨度加起来。
    show:
      - run: ZSCORE board gus
        reply: 70
      - ":view board as dict"

  - say:
      en: >-
        A newcomer, `ivy`, scores 55. Add her to `board`, and keep an eye on the long link in L3,
        which now has a span of 6.
      zh: 新玩家 `ivy` 得了 55 分。把她加入 `board`，同时盯住 L3 上那条长链接，它现在的跨度是 6。
    setup:
      - ":reset"
      - CONFIG SET zset-max-listpack-entries 0
      - ZADD board 10 ann 20 bob 30 cat 40 dee 50 eve 60 fay 70 gus 80 hal
      - ZADD spare 1 x
      - DEL spare
    view: board as structure
    exercise:
      goal:
        state:
          - {run: ZSCORE board ivy, reply: 55}
      solution: ZADD board 55 ivy
      hints:
        - en: You added zed in just this way.
          zh: 和刚才添加 zed 的方法一样。
        - en: Type `ZADD board 55 ivy`.
          zh: 输入 `ZADD board 55 ivy`。
      mistakes:
        - attempt: ZADD board ivy 55
          when:
            reply: {contains: not a valid float}
          say:
            en: Score first, then the member.
            zh: 先写分数，再写成员。
      explain:
        en: >-
          The link passes over ivy, so its span grew to 7. Nobody else moved. Her height was left to
          chance: each further level has odds of 1 in 4. That alone keeps the lanes useful, with no
          rebalancing.
        zh: >-
          这条链接从 ivy 头上跨过，所以跨度变成了 7，其他人都不用挪动。她的层高是随机定的：
          每多一层的概率是 1/4。仅凭这一点，各层就能保持疏密得当，不需要任何再平衡。

  - say:
      en: >-
        Matchmaking needs opponents of similar strength. List the players in `board` whose scores are
        from 35 to 60.
      zh: 匹配系统要找实力相近的对手。请列出 `board` 里分数在 35 到 60 之间（含两端）的玩家。
    setup:
      - ":reset"
      - CONFIG SET zset-max-listpack-entries 0
      - ZADD board 10 ann 20 bob 30 cat 40 dee 50 eve 60 fay 70 gus 80 hal
      - ZADD spare 1 x
      - DEL spare
      - ZADD board 55 ivy
    view: board as structure
    exercise:
      goal:
        key: board
        reply: {includes: [dee, eve, ivy, fay], not: {one_of: [{includes: [cat]}, {includes: [gus]}]}}
      solution: ZRANGE board 35 60 BYSCORE
      hints:
        - en: ZRANGE takes ranks, unless an option tells it that the numbers are scores.
          zh: ZRANGE 默认把两个数当作排名，要加一个选项，它才会当作分数。
        - en: End `ZRANGE board 35 60` with `BYSCORE`.
          zh: 在 `ZRANGE board 35 60` 后面加上 `BYSCORE`。
      mistakes:
        - attempt: ZRANGE board 35 60
          when:
            typed: [zrange board 35 60, zrange board 35 60 withscores]
          say:
            en: That asks for ranks 35 to 60, and there are only nine players. Say that you mean scores.
            zh: 这是在查排名 35 到 60，而一共只有九个人。要说明你指的是分数。
      explain:
        en: >-
          The search had only to find where the range starts. From there the answers are neighbours on
          L1, so Redis just walks: O(log N) to get there, and one step for each result.
        zh: >-
          只需要查找区间的起点。从那里开始，结果在 L1 上一个挨一个，顺着走就行：找起点是 O(log N)，
          之后每个结果走一步。

  - say:
      en: >-
        Now for a real crowd: `huge` has 10,000 members. About how many does a search compare on its
        way to m7777?
      zh: 来点真正的规模：`huge` 有 10,000 个成员。从头节点一路找到 m7777，大约得比较多少个节点？
    setup: [":reset", ":fill zset huge 10000"]
    view: huge as structure
    choices:
      - text: {en: A dozen or two, zh: 一二十个}
        right: true
        say:
          en: >-
            Each level has about a quarter of the nodes below it, so four times the players add just
            one level, and a few steps. A hundred times this crowd, our million, would need only a
            dozen or so comparisons more.
          zh: >-
            每一层的节点数约为下一层的四分之一，所以人数翻四倍，也只多一层、多几步。再扩大一百倍，
            到开头说的一百万人，也不过多比较十来次。
      - text: {en: About 200, zh: 大约 200 个}
        say:
          en: "Fewer. Count the levels: a search takes only a few looks on each."
          zh: 没那么多。数数有几层：每层只需要看几个节点。
      - text: {en: "About 2,000", zh: "大约 2,000 个"}
        say:
          en: That is what one express lane would give. Here the lanes have lanes of their own.
          zh: 只有一条快速通道时才是这个数，而这里快速通道之上还有快速通道。
    show:
      - run: ZRANK huge m7777
        reply: 7776

  - say:
      en: A balanced tree is O(log N) too. Why might you choose a skiplist, as Redis did?
      zh: 平衡树同样是 O(log N)。Redis 为什么选了跳表？
    choices:
      - text: {en: Its worst case is better, zh: 它的最坏情况更好}
        say:
          en: "The tree wins there: its bound is guaranteed, and a skiplist's is only very likely."
          zh: 这一点是树更强：树的上界有保证，跳表只是大概率如此。
      - text: {en: "It is as good in practice, and much simpler", zh: 实际效果相当，实现却简单得多}
        right: true
        say:
          en: >-
            An insert relinks a few neighbours, with no rotations. A range is a walk along L1. And
            with odds of 1 in 4, a node has only 1.33 forward links on average.
          zh: >-
            插入只改几个相邻节点的指针，不用旋转；范围查询就是沿着 L1 走；升层概率是 1/4，
            所以每个节点平均只有 1.33 个前向指针。
      - text: {en: A tree cannot tell a member's rank, zh: 树算不出成员的排名}
        say:
          en: It can, if each node keeps the size of its subtree. Spans are the same idea.
          zh: 算得出，只要每个节点记下子树的大小。跨度就是同样的思路。

  - say:
      en: >-
        The game gives a prize to whoever is in exactly 3,000th place, counting from the **highest**
        score. Make Redis name that one member of `huge`.
      zh: >-
        游戏要给恰好排在第 3,000 名的玩家发奖，**最高分**算第 1 名。
        请让 Redis 从 `huge` 里只报出这一个人。
    view: huge as structure
    challenge:
      goal:
        key: huge
        reply: {one_of: [[m7001], [m7001, 70010]]}
      solution: ZRANGE huge 2999 2999 REV
      hints:
        - en: A range of ranks can start and end at the same rank. First place is rank 0.
          zh: 排名区间的起点和终点可以相同。第 1 名的排名是 0。
        - en: Use ZRANGE with 2999 twice, and `REV` to count from the top.
          zh: 用 ZRANGE，起止都写 2999，再加 `REV` 从高分数起。
      mistakes:
        - attempt: ZRANGE huge 3000 3000 REV
          when:
            reply: {includes: [m7000]}
          say:
            en: Ranks start at 0, so rank 3000 is 3,001st place.
            zh: 排名从 0 开始，所以排名 3000 是第 3,001 名。
        - attempt: ZRANGE huge 2999 2999
          when:
            reply: {one_of: [{includes: [m3000]}, {includes: [m3001]}]}
          say:
            en: That counts from the lowest score. Turn the order round.
            zh: 这是从最低分数起的，要把顺序反过来。
      explain:
        en: >-
          This search compared positions, never scores: it added up spans until they reached the place
          that you asked for. So a page from the middle of a leaderboard costs little more than the
          first.
        zh: >-
          这次查找比较的是位置，不是分数：它不断累加跨度，直到凑够你要的名次。
          所以翻到排行榜中间的某一页，并不比看第一页慢多少。

recap:
  - en: Past 128 members, or 64 bytes in one, a sorted set is a skiplist and a dict.
    zh: 成员超过 128 个，或某个成员超过 64 字节，有序集合就改用跳表加字典。
  - en: "A search goes right, or else down: O(log N). Its spans add up to the rank."
    zh: 查找时能向右就向右，否则下降，复杂度 O(log N)；跨度之和就是名次。
  - en: Heights are random, so nothing needs rebalancing.
    zh: 层高是随机的，所以不需要再平衡。
  - en: The dict goes from a name to its score in O(1), at the price of more memory.
    zh: 字典负责由名字查分数，复杂度 O(1)，代价是多占一些内存。
