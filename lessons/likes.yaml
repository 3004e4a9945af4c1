format: 1
id: likes
title: {en: The like button, zh: 点赞按钮}
summary: {en: "One like for each person, and a set's three encodings", zh: 每人只能赞一次，以及集合的三种编码}

steps:
  - say:
      en: >-
        User u3001 likes post t1001 from a train. The signal is poor, so her phone sends the tap three
        times, and a counter believes all three. A counter knows **how many**, but a like button must know
        **who**.
      zh: >-
        用户 u3001 在地铁上给微博 t1001 点了个赞。信号不好，手机重试了三次，计数器三次全信了。
        计数器只知道**有多少**，点赞按钮却必须知道**都有谁**。
    view: count:t1001
    show:
      - {run: INCR count:t1001, reply: 1}
      - {run: INCR count:t1001, reply: 2}
      - {run: INCR count:t1001, reply: 3}

  - say:
      en: >-
        A **set** holds members, each at most once. `SADD` takes a key and the members to add. Put `u3001`
        into the set `like:t1001`.
      zh: >-
        **集合**（set）里存的是成员，每个成员最多出现一次。`SADD` 后面跟键和要加入的成员。请把 `u3001`
        加入集合 `like:t1001`。
    view: like:t1001
    exercise:
      goal:
        state:
          - {run: SISMEMBER like:t1001 u3001, reply: 1}
      solution: SADD like:t1001 u3001
      hints:
        - en: The set need not exist first. The key names the post, and the member names the user.
          zh: 集合不用事先创建。键代表这条微博，成员代表用户。
        - en: Type `SADD like:t1001 u3001`.
          zh: 输入 `SADD like:t1001 u3001`。
      mistakes:
        - attempt: SADD u3001 like:t1001
          say:
            en: That made a set named u3001. The key comes first.
            zh: 这样建出来的是一个叫 u3001 的集合。键要写在前面。
        - attempt: SET like:t1001 u3001
          say:
            en: Despite its name, `SET` makes a string. `DEL like:t1001`, then use `SADD`.
            zh: "`SET` 名字虽像，写入的却是字符串。先 `DEL like:t1001`，再用 `SADD`。"
      explain:
        en: >-
          The first `SADD` made the set. While it is small it is a **listpack**: the members lie side by
          side in one block of memory.
        zh: >-
          第一次 `SADD` 顺便创建了集合。集合还小的时候用 **listpack** 编码：成员一个挨一个，
          挤在一块连续的内存里。

  - say:
      en: Her phone sends the same `SADD` again. What does Redis answer?
      zh: 她的手机又把同一条 `SADD` 发了一遍。Redis 会返回什么？
    view: like:t1001
    choices:
      - text: {en: "1, for success", zh: 1，表示成功}
        say:
          en: The command does succeed, but its reply is a count, not a verdict.
          zh: 命令确实会成功，但返回值是个数，不是成败。
      - text: {en: "0, since nothing was new", zh: 0，因为没有新成员}
        right: true
        say:
          en: >-
            `SADD` counts the members that were **new**. So a retry is harmless, and the app can send
            "u3001 liked your post" only when the reply is 1.
          zh: >-
            `SADD` 返回**新增**成员的个数。所以重试没有副作用，应用只要在返回 1 时才发“u3001
            赞了你”的通知就行。
      - text: {en: An error about a duplicate, zh: 报错，说成员重复}
        say:
          en: A unique index in SQL would complain. A set just ignores the repeat.
          zh: 集合不是 SQL 的唯一索引，遇到重复并不报错。
    show:
      - {run: SADD like:t1001 u3001, reply: 0}

  - say:
      en: >-
        Three more people have liked the post. Now u3003 opens it again: should his heart be red? Ask
        Redis about **him alone**. Set commands start with S, and Tab completes them.
      zh: >-
        又有三个人点了赞。现在 u3003 再次打开这条微博，他的小红心该不该亮？
        请**只问他一个人**在不在集合里。集合命令都以 S 开头，按 Tab 可以补全。
    setup: [SADD like:t1001 u3002 u3003 u3004]
    view: like:t1001
    exercise:
      goal:
        key: like:t1001
        typed: "*ismember *u3003*"
        reply: {one_of: [1, {includes: [1]}]}
      solution: SISMEMBER like:t1001 u3003
      hints:
        - en: "The command reads as a question: set, is member?"
          zh: 这个命令读起来就是一句问话：set, is member?
        - en: Type `SISMEMBER`, the key, and then `u3003`.
          zh: 输入 `SISMEMBER`，后面跟键名和 `u3003`。
      mistakes:
        - attempt: SMEMBERS like:t1001
          say:
            en: That lists everyone. With a million likes, you would fetch a million names to colour one heart.
            zh: 这会列出所有人。要是有一百万个赞，为了点亮一颗心就得取回一百万个名字。
        - attempt: SADD like:t1001 u3003
          say:
            en: The 0 does tell you, but had he not liked the post, you would have liked it for him.
            zh: 返回 0 确实说明他赞过；可他要是没赞过，你就替他赞了。
      explain:
        en: 1 is yes and 0 is no. The `>` in the pane marks the member that was found.
        zh: 1 表示在，0 表示不在。面板里的 `>` 标出了找到的那个成员。

  - say:
      en: u3001 has now read the post, and wants her like back. Remove her, and nobody else.
      zh: u3001 把微博读完，后悔了，要取消点赞。请把她移除，别动其他人。
    view: like:t1001
    exercise:
      goal:
        state:
          - {run: SMISMEMBER like:t1001 u3001 u3002 u3003 u3004, reply: [0, 1, 1, 1]}
      solution: SREM like:t1001 u3001
      hints:
        - en: It is S and the first three letters of "remove".
          zh: 命令是 S 加上 remove 的前三个字母。
        - en: Type `SREM`, the key, and then `u3001`.
          zh: 输入 `SREM`，后面跟键名和 `u3001`。
      mistakes:
        - attempt: DEL like:t1001 u3001
          when: {typed: "del like:t1001*"}
          say:
            en: "`DEL` removes whole keys, so every like has gone. `:retry` puts them back."
            zh: "`DEL` 删的是整个键，所有的赞都没了。输入 `:retry` 可以恢复数据。"
        - attempt: SPOP like:t1001 u3001
          when: {typed: "spop *"}
          say:
            en: "`SPOP` removes members at random. You want to name the one that goes."
            zh: "`SPOP` 是随机移除成员，而你要移除的是指定的那一个。"
      explain:
        en: "`SREM` counts the members that it removed, so unliking twice is as harmless as liking twice."
        zh: "`SREM` 返回实际移除的个数，所以重复取消和重复点赞一样，都没有副作用。"

  - say:
      en: >-
        The post catches on, and the page must print the number beside the heart. Get that number without
        fetching any names.
      zh: 这条微博火了，页面要在红心旁边显示点赞数。请取出这个数，但不要取回任何名字。
    setup: [":fill set like:t1001 125"]
    view: like:t1001
    exercise:
      goal:
        key: like:t1001
        reply: {same_as: SCARD like:t1001}
      solution: SCARD like:t1001
      hints:
        - en: Mathematicians call the size of a set its **card**inality.
          zh: 数学上把集合的大小叫作基数（**card**inality）。
        - en: Type `SCARD` and the key.
          zh: 输入 `SCARD` 和键名。
      mistakes:
        - attempt: SMEMBERS like:t1001
          say:
            en: Those are all the names. The set already knows how many it has.
            zh: 这是全部名字。集合自己就记着有多少个成员。
        - attempt: SLEN like:t1001
          when: {typed: ["slen *", "scount *", "llen *"]}
          say:
            en: Lists and hashes have a length, but a set has a **card**inality.
            zh: 列表和哈希用 LEN，集合用的却是 **CARD**（基数）。
      explain:
        en: >-
          The set keeps its own count, so `SCARD` is as quick for a million members as for three. A
          counter beside it would only be one more thing to go wrong.
        zh: >-
          集合自己维护着成员数，一百万个成员和三个成员，`SCARD` 一样快。再单独存一个计数器，
          只会多一处可能对不上的地方。

  - say:
      en: >-
        The listpack holds 128 members, and each lookup walks through them. Its first gauge is full. Like
        the post yourself, under any name, and watch the pane.
      zh: >-
        listpack 里已经有 128 个成员，每次查找都要从头遍历。面板上第一根进度条满了。请你也点个赞，
        名字随便起，同时盯着面板。
    setup: [DEL like:t1001, SADD like:t1001 u3002 u3003 u3004, ":fill set like:t1001 125"]
    view: like:t1001
    exercise:
      goal:
        state:
          - {run: OBJECT ENCODING like:t1001, reply: hashtable}
      solution: SADD like:t1001 me
      hints:
        - en: One new member is enough.
          zh: 加一个新成员就够了。
        - en: Type `SADD like:t1001 me`.
          zh: 输入 `SADD like:t1001 me`。
      mistakes:
        - attempt: SADD like:t1001 u3002
          when: {typed: "sadd like:t1001 *", reply: 0}
          say:
            en: That person had already liked it, so the set did not grow. Pick a new name.
            zh: 这个人已经赞过了，集合没有变大。换个新名字。
      explain:
        en: >-
          Member 129 turned it into a **hashtable**. A lookup now goes straight to one bucket, however
          large the set grows. The price shows in the top line of the screen: under 1 KiB a moment ago,
          and several now.
        zh: >-
          第 129 个成员让它变成了 **hashtable**。从此不管集合多大，查找都直奔一个桶。代价写在屏幕顶部：
          刚才还不到 1 KiB，现在是好几 KiB。

  - say:
      en: >-
        Post t1002 stores bare numbers. 3003 likes it first, then 3001, then 3002. Whom does `SMEMBERS`
        list first?
      zh: 微博 t1002 只存纯数字 ID。3003 先点赞，然后是 3001、3002。`SMEMBERS` 会把谁排在最前面？
    view: like:t1002
    choices:
      - text: {en: "3003, the earliest", zh: 3003，最早点赞的}
        say:
          en: A set does not record when a member came.
          zh: 集合不记录成员是什么时候来的。
      - text: {en: "3002, the latest", zh: 3002，最晚点赞的}
        say:
          en: That would suit "recently liked by", but a set keeps no times.
          zh: 那倒适合显示“最近点赞”，可惜集合不记时间。
      - text: {en: "3001, the smallest", zh: 3001，数字最小的}
        right: true
        say:
          en: >-
            A small set of whole numbers is an **intset**: a sorted array, with binary search. But
            that order is an accident of the encoding, and a hashtable has another. Never rely on the
            order of a set.
          zh: >-
            全是整数的小集合用 **intset** 编码：一个有序数组，靠二分查找。但这个顺序只是编码的副产品，换成
            hashtable 就变了。永远不要依赖集合的顺序。
    show:
      - {run: SADD like:t1002 3003 3001 3002, reply: 3}
      - {run: SMEMBERS like:t1002, reply: [3001, 3002, 3003]}

  - say:
      en: >-
        Does the encoding matter? These two posts have 500 likes each, one by name and one by number. An
        intset may hold 512 members, and these take two bytes each. Compare the sizes.
      zh: >-
        编码真有那么重要吗？这两条微博各有 500 个赞，一个存名字，一个存数字。intset 最多能放 512 个成员，
        这里每个只占两个字节。比一比它们的大小。
    setup: [":fill set like:names 500", ":fill intset like:numbers 500"]
    pane: keys
    show:
      - {run: MEMORY USAGE like:names, reply: {between: [10000, 40000]}}
      - {run: MEMORY USAGE like:numbers, reply: {between: [1000, 1200]}}

  - say:
      en: An old client pads its IDs, and sends `SADD like:t1002 007`. What becomes of the intset?
      zh: 有个老客户端会给 ID 补零，发来了 `SADD like:t1002 007`。这个 intset 会怎样？
    view: like:t1002
    choices:
      - text: {en: It becomes a listpack, zh: 变成 listpack}
        right: true
        say:
          en: >-
            Members are strings, and `007` would not come back from a number unchanged. So it counts as
            text, and one such member ends the intset. Removing it does not convert the set back.
          zh: >-
            成员都是字符串，`007` 存成数字就还原不回来，所以只能算文本。只要有一个这样的成员，intset
            就保不住了；即使再删掉它，编码也不会变回去。
      - text: {en: It gains the number 7, zh: 多了一个数字 7}
        say:
          en: Then `SMEMBERS` would answer 7, which is not what was stored.
          zh: 那样 `SMEMBERS` 就会返回 7，和存进去的不一样了。
      - text: {en: It refuses the member, zh: 拒绝这个成员}
        say:
          en: An encoding never limits what you may store. Redis changes the encoding instead.
          zh: 编码从不限制你能存什么，存不下 Redis 就换一种编码。
    show:
      - {run: SADD like:t1002 007, reply: 1}
      - {run: OBJECT ENCODING like:t1002, reply: listpack}

  - say:
      en: >-
        Post 008 keeps its likes in `thumb:008`, in a wasteful old style. Turn that key into an
        **intset** of the same users' numbers, but without user 2, who has just taken his like back.
      zh: >-
        朋友圈消息 008 的赞存在 `thumb:008` 里，用的是浪费内存的老写法。请把这个键改成只存用户编号的
        **intset**；用户 2 刚取消了赞，不要保留他。
    setup: [DEL thumb:008, SADD thumb:008 user:001 user:002 user:003]
    view: thumb:008
    challenge:
      goal:
        state:
          - {run: SMEMBERS thumb:008, reply: {any_order: [1, 3]}}
          - {run: OBJECT ENCODING thumb:008, reply: intset}
      solution: [DEL thumb:008, SADD thumb:008 1 3]
      hints:
        - en: A listpack never turns back into an intset. Only a new set can be one.
          zh: listpack 不会变回 intset，只有新建的集合才可能是 intset。
        - en: Delete the key, then add 1 and 3, with no zeros in front.
          zh: 先删掉这个键，再加入 1 和 3，前面不要补零。
      mistakes:
        - attempt: [SADD thumb:008 1 3, SREM thumb:008 user:001 user:002 user:003]
          when:
            state:
              - {run: SMEMBERS thumb:008, reply: {any_order: [1, 3]}}
          say:
            en: >-
              The members are right, but look at the pane's title: still a listpack. Sets do not convert
              back.
            zh: 成员对了，可是看看面板标题：还是 listpack。集合的编码不会往回转。
        - attempt: [DEL thumb:008, SADD thumb:008 001 003]
          when: {typed: "sadd * 00*"}
          say:
            en: With zeros in front they are text, like 007.
            zh: 前面带零就是文本，和刚才的 007 一样。
        - attempt: [DEL thumb:008, SADD thumb:008 1 2 3]
          when:
            state:
              - {run: SISMEMBER thumb:008 2, reply: 1}
          say:
            en: User 2 took his like back, so he must go.
            zh: 用户 2 已经取消点赞，要把他移除。
      explain:
        en: >-
          A new set picks its encoding afresh. On a live site, build it under another key and `RENAME` it
          over the old one, so that no reader sees a post without likes.
        zh: >-
          新建的集合会重新选择编码。在线上，应该先用另一个键建好，再 `RENAME` 覆盖旧键，
          这样用户就不会看到点赞数突然归零。

recap:
  - en: "`SADD` likes and `SREM` unlikes. Both count real changes, so retries are safe."
    zh: "`SADD` 点赞，`SREM` 取消。两者只统计真正的变化，重试是安全的。"
  - en: "`SISMEMBER` and `SCARD` stay cheap. `SMEMBERS` fetches everything, in no promised order."
    zh: "`SISMEMBER` 和 `SCARD` 开销很小；`SMEMBERS` 取回全部成员，且不保证顺序。"
  - en: >-
      Up to 512 integers make an intset, and up to 128 short members a listpack. Beyond that, a set is a
      hashtable.
    zh: 不超过 512 个整数用 intset，不超过 128 个短成员用 listpack，再多就是 hashtable。
