format: 1
id: scan-unlink
title: {en: Deleting by pattern, zh: 按模式删除键}
summary:
  en: SCAN in small steps, even across a resize; then UNLINK
  zh: 用 SCAN 分批遍历，扩容也不漏；再用 UNLINK 删除
seed: 6
# Cursors depend on the seed, so each step that quotes one starts from `:reset`.
setup:
  - MSET tmp:1 a tmp:2 b tmp:3 c tmp:4 d user:1 ann user:2 bob user:3 cat user:4 dee
  - ":time +1s"

steps:
  - say:
      en: >-
        A bug has strewn `tmp:` keys among your users, on a server that is taking orders. DEL takes no
        pattern, and KEYS would stop every client while it read every name. You need a way to look
        through the keys **a few at a time**.
      zh: >-
        一个 bug 在用户数据中间留下了一堆 `tmp:` 键，而这台服务器正在处理订单。DEL 不支持模式；KEYS
        又要一口气读完所有键名，让所有客户端干等。你需要一种**每次只看几个键**的办法。
    pane: keys
    show:
      - run: DEL tmp:*
        reply: 0

  - say:
      en: >-
        That is `SCAN`. Keys live in the **buckets** of a hash table, one to a row in the pane.
        Starting from 0, SCAN read a few buckets, marked `>`. Its reply has two parts: a **cursor**,
        which says where to go on, and the keys that it found.
      zh: >-
        这就是 `SCAN`。键存放在哈希表的一个个**桶**里，面板上每行是一个桶。SCAN 从 0 开始，读了标着
        `>` 的几个桶。它的返回值有两部分：一个**游标**，表示下次从哪里继续；以及这次找到的键。
    setup:
      - ":reset"
      - MSET tmp:1 a tmp:2 b tmp:3 c tmp:4 d user:1 ann user:2 bob user:3 cat user:4 dee
      - ":time +1s"
    show:
      - run: SCAN 0 COUNT 3
        prints: 1) "1"

  - say:
      en: >-
        Finish the walk. Give SCAN the cursor that it last returned, with `COUNT 3`, and repeat until
        the cursor comes back as 0. The last one was 1.
      zh: >-
        请把剩下的走完：把上次返回的游标传给 SCAN，带上 `COUNT 3`，如此重复，直到返回的游标是 0。
        上一次的游标是 1。
    setup:
      - ":reset"
      - MSET tmp:1 a tmp:2 b tmp:3 c tmp:4 d user:1 ann user:2 bob user:3 cat user:4 dee
      - ":time +1s"
      - SCAN 0 COUNT 3
    exercise:
      goal:
        typed:
          - scan [357]*
          - scan 1
          - scan 1 count [4-9]
          - scan 1 count ??*
          - scan 1 match *
        reply: ["0", {not: nil}]
      solution: [SCAN 1 COUNT 3, SCAN 7 COUNT 3]
      hints:
        - en: The cursor is the first line of each reply. It is the number of the next bucket.
          zh: 游标是每次返回值的第一行，也就是下一个要读的桶号。
        - en: Type `SCAN 1 COUNT 3`, and then `SCAN 7 COUNT 3`.
          zh: 先输入 `SCAN 1 COUNT 3`，再输入 `SCAN 7 COUNT 3`。
      mistakes:
        - attempt: SCAN 0 COUNT 3
          when:
            typed: scan 0*
          say:
            en: "Cursor 0 starts again from the top. Redis remembers nothing: you carry the cursor."
            zh: 游标 0 是从头再来。Redis 不会替你记进度，游标要由你带着。
        - attempt: SCAN 2 COUNT 3
          when:
            typed: scan [24689]*
          say:
            en: "A cursor is no page number or count of keys. Pass back exactly what you got: first 1."
            zh: 游标不是页码，也不是已读的键数。返回什么就传回什么，先传 1。
      explain:
        en: >-
          Cursor 0 ends the walk. Each call did only a little work, and other clients had their turn
          in between. COUNT is a rough amount of work, not a promise: a bucket is always read whole.
        zh: >-
          游标回到 0，遍历结束。每次调用只做一点点工作，
          中间其他客户端可以照常执行命令。COUNT 只是大致的工作量，不保证返回几个键：
          一个桶总是整个读完。

  - say:
      en: >-
        `MATCH` keeps only the names that fit a pattern. Your script sends `SCAN 0 MATCH tmp:* COUNT
        1`, and gets cursor 2 and an **empty** list. What should it conclude?
      zh: >-
        `MATCH` 只保留符合模式的键名。你的脚本发出 `SCAN 0 MATCH tmp:* COUNT 1`，
        得到游标 2 和一个**空**列表。它该得出什么结论？
    setup:
      - ":reset"
      - MSET tmp:1 a tmp:2 b tmp:3 c tmp:4 d user:1 ann user:2 bob user:3 cat user:4 dee
      - ":time +1s"
      - SCAN 0 MATCH tmp:* COUNT 1
    choices:
      - text: {en: "There are no tmp: keys", zh: "没有 tmp: 键"}
        say:
          en: The pane shows four. Look at which buckets were read.
          zh: 面板上明明有四个。看看它读的是哪几个桶。
      - text: {en: The walk is over, zh: 遍历结束了}
        say:
          en: Many scripts stop here, and leave keys behind. But the cursor has not come back as 0.
          zh: 很多脚本就停在这里，结果漏掉了键。可游标还没有回到 0。
      - text: {en: "Nothing yet: go on from cursor 2", zh: 还不能下结论，从游标 2 继续}
        right: true
        say:
          en: >-
            SCAN reads its buckets first, and filters afterwards. It found user:4 and dropped it. On a
            large server, many replies in a row may be empty. **Only cursor 0 means done.**
          zh: >-
            SCAN 是先读桶，再过滤。它读到了 user:4，又把它滤掉了。在大实例上，
            连续很多次返回空列表都很正常。**只有游标为 0 才表示结束。**
    show:
      - run: SCAN 0 MATCH tmp:* COUNT 1
        prints: [1) "2", (empty array)]

  - say:
      en: >-
        You are halfway, holding cursor 1. Then new keys arrive, the table doubles to 16 buckets, and
        the keys are dealt out afresh. What is your cursor worth now?
      zh: >-
        你遍历到一半，手里拿着游标 1。这时来了一批新键，哈希表扩容到 16 个桶，所有键重新分配。
        你的游标还有用吗？
    setup:
      - ":reset"
      - MSET tmp:1 a tmp:2 b tmp:3 c tmp:4 d user:1 ann user:2 bob user:3 cat user:4 dee
      - ":time +1s"
      - SCAN 0 COUNT 3
    choices:
      - text: {en: "Nothing: start again from 0", zh: 没用了，得从 0 重来}
        say:
          en: Then a walk over a growing server might never end. Redis does better.
          zh: 那样的话，在不断增长的实例上可能永远遍历不完。Redis 做得比这好。
      - text:
          en: It still works, and misses none of the old keys
          zh: 仍然有效，原有的键一个也不会漏
        right: true
        say:
          en: >-
            SCAN visits the buckets in a strange order, 0, 4, 2, 6, 1: it counts in binary **from the
            left**. When the table doubles, bucket 4 splits into 4 and 12. In this order those two are
            neighbours, so what you have read stays behind you.
          zh: >-
            注意桶的顺序很奇怪：0、4、2、6、1。这是**从最高位进位**的二进制计数。
            扩容时，4 号桶会拆成 4 和 12，而在这种顺序里，拆出的两半总是紧挨着，
            都落在你已经走过的那一段。
      - text: {en: "It works, but may skip keys that moved", zh: 能用，但挪过位置的键可能被漏掉}
        say:
          en: A key can move only to one other bucket, and the order of the walk allows for it.
          zh: 每个键只可能挪到某一个特定的桶，而遍历的顺序已经考虑到了这一点。

  - say:
      en: >-
        See for yourself. The new keys are in, and the table has doubled. Go on from your old cursor,
        1, with `COUNT 3`.
      zh: 亲眼看看吧。新键已经写入，哈希表也扩容了。请带上 `COUNT 3`，从原来的游标 1 继续。
    setup:
      - ":reset"
      - MSET tmp:1 a tmp:2 b tmp:3 c tmp:4 d user:1 ann user:2 bob user:3 cat user:4 dee
      - ":time +1s"
    pane: keys as dict
    show:
      - run: MSET new:1 a new:2 b
        reply: OK
      - ":time +1s"
    exercise:
      goal:
        typed: [scan 1, scan 1 *]
      solution: SCAN 1 COUNT 3
      hints:
        - en: Nothing changes for the caller.
          zh: 对调用方来说，什么都不用变。
        - en: Type `SCAN 1 COUNT 3`.
          zh: 输入 `SCAN 1 COUNT 3`。
      mistakes:
        - attempt: SCAN 0 COUNT 3
          when:
            typed: scan 0*
          say:
            en: No need to start again. Your cursor was 1.
            zh: 不必从头再来，你的游标是 1。
      explain:
        en: >-
          Bucket numbers have four bits now, and cursor 1 is still exactly halfway: the eight even
          buckets before it hold the keys that you have seen. You go on into the odd ones, and repeat
          nothing.
        zh: >-
          桶号变成了四位，而游标 1 仍然正好在一半的位置：它前面的八个偶数桶里，
          装着你已经看过的那些键。接下来只走奇数桶，不会重复。

  - say:
      en: So what may your script rely on, after a whole walk from 0 back to 0?
      zh: 那么，从 0 出发再回到 0，完整遍历一遍之后，你的脚本可以确信什么？
    choices:
      - text: {en: It saw each key that was there all along, zh: 全程都存在的键，它都见到了}
        right: true
        say:
          en: >-
            That is the whole promise. Keys that came or went meanwhile may or may not appear, and a
            table that **shrinks** can give a key twice. For deleting that is harmless; for counting,
            collect the names in a set.
          zh: >-
            SCAN 的保证就这一条。中途新增或删除的键可能出现，也可能不出现；哈希表**缩容**时，
            同一个键还可能返回两次。用来删除没关系，用来计数就得先去重。
      - text: {en: It saw each key exactly once, zh: 每个键它都恰好见到一次}
        say:
          en: >-
            Think of a table that halves: a bucket that you have read merges with one that you have
            not.
          zh: 想想哈希表缩容的情形：读过的桶会和没读过的桶合并。
      - text: {en: It has a snapshot of the moment when it began, zh: 它得到了开始那一刻的快照}
        say:
          en: Redis keeps nothing for a scan, so it has no snapshot to give.
          zh: Redis 不为遍历保存任何状态，自然也给不出快照。

  - say:
      en: >-
        Now to delete. `UNLINK` is used just like DEL. The walk has turned up `tmp:1` to `tmp:4`:
        remove them with it.
      zh: >-
        接下来是删除。`UNLINK` 的用法和 DEL 完全一样。遍历找到了 `tmp:1` 到 `tmp:4`，
        请用它把这些键删掉。
    pane: keys
    exercise:
      goal:
        typed: unlink *
        state:
          - {run: KEYS tmp:*, reply: []}
          - {run: EXISTS user:1 user:2 user:3 user:4, reply: 4}
      solution: UNLINK tmp:1 tmp:2 tmp:3 tmp:4
      hints:
        - en: Give it the whole batch of names at once.
          zh: 把这一批键名一次都传给它。
        - en: Type `UNLINK tmp:1 tmp:2 tmp:3 tmp:4`.
          zh: 输入 `UNLINK tmp:1 tmp:2 tmp:3 tmp:4`。
      mistakes:
        - attempt: UNLINK tmp:*
          when:
            typed: unlink *\**
          say:
            en: UNLINK takes no patterns either. Finding the names was SCAN's job.
            zh: UNLINK 同样不支持模式，找键名是 SCAN 的事。
        - attempt: DEL tmp:1 tmp:2 tmp:3 tmp:4
          when:
            typed: del *
            state:
              - {run: KEYS tmp:*, reply: []}
          say:
            en: They are gone, but DEL would stall on a huge one. Type `:retry`, and try UNLINK.
            zh: 删是删了，但遇到很大的键，DEL 会卡住。输入 `:retry`，换 UNLINK 试试。
      explain:
        en: >-
          The keys vanish at once, as with DEL. But if one holds a million fields, DEL frees them
          while everyone waits, and UNLINK hands that to a **background thread**. When you delete by
          pattern, you do not know the sizes.
        zh: >-
          和 DEL 一样，键立即消失。区别在于：如果某个键有一百万个字段，DEL 会当场释放内存，
          让所有人等着；UNLINK 则把这件事交给**后台线程**。按模式删除时，你并不知道每个键有多大。

  - say:
      en: >-
        The real thing: among 300 users hide a few keys that begin with `cache:`. You do not know
        their names or how many there are. Remove them all, as you would in production.
      zh: >-
        来一次实战：300 个用户中间藏着几个以 `cache:` 开头的键，名字和数量你都不知道。请按线上的规矩，
        把它们全部删掉。
    setup:
      - ":reset"
      - ":fill string user 300"
      - MSET cache:k7 a cache:q2 b cache:x9 c
      - ":time +1s"
      - GET user:1
      - CONFIG RESETSTAT
    challenge:
      goal:
        state:
          - {run: KEYS cache:*, reply: []}
          - {run: DBSIZE, reply: {between: [300, 1000]}}
          - {run: INFO commandstats, reply: {contains: "cmdstat_scan:"}}
      solution: [SCAN 0 MATCH cache:* COUNT 1000, UNLINK cache:k7 cache:q2 cache:x9]
      hints:
        - en: SCAN with MATCH until the cursor is 0, and UNLINK what turns up.
          zh: 用带 MATCH 的 SCAN 一直遍历到游标为 0，找到的键就 UNLINK。
        - en: >-
            COUNT is 10 unless you say, which means some 30 calls. Try `SCAN 0 MATCH cache:* COUNT
            1000`.
          zh: COUNT 默认是 10，那得调用约 30 次。试试 `SCAN 0 MATCH cache:* COUNT 1000`。
      mistakes:
        - attempt: KEYS cache:*
          when:
            typed: keys *
          say:
            en: That works on 300 keys, and freezes a server with 30 million. Find them with SCAN.
            zh: 300 个键时没问题，三千万个键时服务器就卡死了。请用 SCAN 来找。
        - attempt: SCAN 0 cache:*
          when:
            reply: {contains: syntax error}
          say:
            en: The pattern needs the word MATCH before it.
            zh: 模式前面要写上 MATCH。
        - attempt: FLUSHDB
          when:
            state:
              - {run: DBSIZE, reply: {between: [0, 299]}}
          say:
            en: Users went too. Type `:retry`.
            zh: 用户数据也被删了。输入 `:retry` 重来。
        - attempt: [KEYS cache:*, UNLINK cache:k7 cache:q2 cache:x9]
          when:
            state:
              - {run: KEYS cache:*, reply: []}
          say:
            en: They are gone, but a large server would have stalled while you looked. Type `:retry`, and use SCAN.
            zh: 删是删了，可换成大实例，你找键的时候它就卡住了。输入 `:retry`，改用 SCAN。
      explain:
        en: >-
          That is the whole recipe: scan a batch, unlink it, and repeat until cursor 0. A larger COUNT
          means fewer round trips and longer pauses; a few hundred to a thousand is usual.
        zh: >-
          完整的做法就是这样：扫描一批，删除一批，直到游标为 0。COUNT 越大，往返次数越少，
          但每次停顿也越长，一般取几百到一千。

recap:
  - en: Start `SCAN` at 0, pass each cursor back, and stop only when it returns 0.
    zh: "`SCAN` 从 0 开始，每次把游标传回去，直到返回 0 才停。"
  - en: "`MATCH` filters after reading, so a reply can be empty. `COUNT` is only a hint."
    zh: "`MATCH` 是读完再过滤，所以可能返回空列表；`COUNT` 只是参考值。"
  - en: A resize loses no key, but a key may come twice.
    zh: 扩容或缩容都不会漏键，但同一个键可能返回两次。
  - en: "`UNLINK` removes a key now, and frees a large value in the background."
    zh: "`UNLINK` 立即移除键，大的值留给后台释放。"
