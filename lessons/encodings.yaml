format: 1
id: encodings
title: {en: One byte too many, zh: 就多了一个字节}
summary: {en: "A hash outgrows its listpack, and never goes back", zh: 哈希撑破了 listpack，就再也回不去}

steps:
  - say:
      en: >-
        On Monday your site let people add a line about themselves to their profiles. By Friday
        Redis had gained far more memory than all those lines weigh. Where did it go? Begin with a
        profile from before Monday: two fields, 61 bytes in all.
      zh: >-
        周一，网站上线了“个人简介”。到了周五，Redis 多占的内存远远超过所有简介加起来的大小。
        内存去哪了？先看一份周一之前的用户资料：两个字段，一共 61 字节。
    view: user:3
    show:
      - run: HSET user:3 name zhangch age 27
        reply: 2
      - run: MEMORY USAGE user:3
        reply: {between: [50, 70]}

  - say:
      en: >-
        `TYPE` says what a key **is**. How it is laid out in memory is its **encoding**, and a real
        server has no pane to show that. Ask for the encoding of `user:3` with `OBJECT`.
      zh: >-
        `TYPE` 说的是键**是什么**；它在内存里怎么存放，叫作**内部编码**。真正的服务器可没有面板给你看。
        请用 `OBJECT` 命令查出 `user:3` 的编码。
    view: user:3
    exercise:
      goal: {key: "user:3", reply: {contains: listpack}}
      solution: OBJECT ENCODING user:3
      hints:
        - en: OBJECT takes a second word that says what you want to know, and then the key.
          zh: OBJECT 后面先跟一个子命令，说明要查什么，再跟键名。
        - en: Type `OBJECT ENCODING user:3`.
          zh: 输入 `OBJECT ENCODING user:3`。
      mistakes:
        - attempt: TYPE user:3
          say:
            en: That is the type, and it is `hash` however the hash is stored.
            zh: 这是类型。不管底层怎么存，它都是 `hash`。
        - attempt: OBJECT user:3
          say:
            en: OBJECT can tell several things. Put `ENCODING` before the key.
            zh: OBJECT 能查好几样东西，要在键名前面加上 `ENCODING`。
      explain:
        en: >-
          A **listpack**: field, value, field, value, end to end in one block, with no pointers.
          If your book says **ziplist** here, it is older than Redis 7. We will visit that too.
        zh: >-
          是 **listpack**：字段、值、字段、值，首尾相接放在一整块内存里，没有指针。
          如果你的书上写的是 **ziplist**，那它讲的是 Redis 7 之前的版本，稍后我们也去看看。

  - say:
      en: >-
        Monday comes, and this bio is exactly 64 bytes long. See the full bar in the pane? Make the
        bio longer: type `HSET user:3 bio`, a space, and hold a letter down for 65 bytes or more.
      zh: >-
        周一到了，这条简介正好 64 字节，面板上有一根进度条已经满了。请把简介改得更长：输入
        `HSET user:3 bio` 和一个空格，再按住一个字母不放，凑够 65 个或更多。
    view: user:3
    show:
      - run: HSET user:3 bio "Runs Redis by day, climbs rocks on weekends, bakes bread at dawn"
        reply: 1
      - run: MEMORY USAGE user:3
        reply: {between: [120, 145]}
    exercise:
      goal:
        state:
          - {run: OBJECT ENCODING user:3, reply: hashtable}
      solution: HSET user:3 bio "Runs Redis by day, climbs rocks on weekends, bakes bread at dawn!"
      hints:
        - en: Any text will do. The bar for `hash-max-listpack-value` measures the longest entry.
          zh: 内容随意。`hash-max-listpack-value` 那根进度条量的是最长的一项。
        - en: Hold the key for about three seconds. With spaces in it, a text needs quotes.
          zh: 按住三秒左右就够了。内容里有空格的话，要加引号。
      mistakes:
        - attempt: HSET user:3 bio aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
          when: {typed: "hset user:3 *", reply: {between: [0, 99]}}
          say:
            en: Still a listpack, so nothing in it is over 64 bytes. Press Up and add more.
            zh: 还是 listpack，说明没有哪一项超过 64 字节。按上方向键，再多加一些。
      explain:
        en: >-
          Redis took the block apart and built a **hashtable**: buckets, pointers, and a separate
          allocation for each field, the short ones too. With a bio of 64 bytes the profile took
          133. With 65 it takes 294. That is where the memory went.
        zh: >-
          Redis 把整块内存拆开，改建成了 **hashtable**：有桶，有指针，每个字段都单独分配内存，
          连短字段也不例外。简介 64 字节时，整份资料占 133 字节；65 字节时就是 294。内存就是这么没的。

  - say:
      en: You cut the form down to 30 characters. A user writes 22, in Chinese. Which encoding?
      zh: 你把简介限制在 30 个字符以内。有位用户写了 22 个汉字，他的资料会是什么编码？
    view: user:4
    setup: [DEL user:4, HSET user:4 name lin]
    choices:
      - text: {en: "listpack: 22 is far below 64", zh: listpack，22 离 64 还远}
        say:
          en: Redis does not know what a character is. What does the limit count?
          zh: Redis 并不认识“字符”。这个阈值数的是什么？
      - text: {en: "hashtable: the text is too long", zh: hashtable，内容太长了}
        right: true
        say:
          en: >-
            The limit counts **bytes**. In UTF-8 each of these characters takes three, which makes
            66. The name of a field is held to the same limit.
          zh: 阈值数的是**字节**。在 UTF-8 里一个汉字占 3 字节，22 个就是 66。字段名也受同一个阈值的限制。
      - text: {en: "hashtable: a listpack holds only ASCII", zh: hashtable，listpack 只能存 ASCII}
        say:
          en: A listpack holds any bytes. With 21 of these characters it would stay one.
          zh: listpack 什么字节都能存。要是只写 21 个汉字，它就还是 listpack。
    show:
      - run: HSET user:4 bio 白天写代码，周末去爬山，清晨起来烤一炉面包吃
        reply: 1
      - run: OBJECT ENCODING user:4
        reply: hashtable

  - say:
      en: You drop the feature, and run `HDEL user:3 bio`. Name and age are left. How big is it now?
      zh: 你干脆下线了这个功能，执行 `HDEL user:3 bio`，只剩下 name 和 age。现在它占多少内存？
    view: user:3
    choices:
      - text: {en: "61 bytes: the same data as at first", zh: 61 字节，数据和最初一模一样}
        say:
          en: The data is the same. But would Redis rebuild the hash to delete one field?
          zh: 数据是一样了。可是为了删一个字段，Redis 会把整个哈希重建一遍吗？
      - text: {en: "61 bytes, after a background clean-up", zh: 等后台整理之后，回到 61 字节}
        say:
          en: No background job looks for hashes that could be packed again.
          zh: 没有哪个后台任务会去找“可以重新压紧”的哈希。
      - text: {en: About three times that, zh: 大约是最初的三倍}
        right: true
        say:
          en: >-
            It is still a hashtable. **No edit converts a hash back**: Redis would have to check
            every field after each delete, and a hash near the limit would flip to and fro.
          zh: >-
            它还是 hashtable。**怎么修改，哈希都不会转回去**：否则每删一次都得检查所有字段，
            而且在阈值附近的哈希会来回转换。
    show:
      - run: HDEL user:3 bio
        reply: 1
      - run: MEMORY USAGE user:3
        reply: {between: [150, 260]}

  - say:
      en: >-
        Why not keep everything in a listpack, then? `visits` is a listpack with 512 short fields. It
        has no index, so to find the last field Redis walks past all the others. `:why` counts the
        steps.
      zh: >-
        那为什么不全用 listpack？`visits` 就是一个，有 512 个短字段。它没有索引，要找最后一个字段，
        就得把前面的挨个走一遍。`:why` 数出了步数。
    view: visits
    setup: [DEL visits, ":fill hash visits 512"]
    show:
      - run: HGET visits f512
        reply: v512
      - run: ":why"
        prints: [Visited 512 elements]

  - say:
      en: >-
        So there is a second limit, on the number of fields, and `visits` stands right on it.
        Tip it over with as little data as you can. Watch its size, in the corner of the pane.
      zh: >-
        所以还有第二个阈值：字段个数。`visits` 正好卡在线上。请用尽量少的数据让它越线，
        同时留意面板右上角的大小。
    view: visits
    exercise:
      goal:
        state:
          - {run: HLEN visits, reply: {between: [513, 99999999]}}
          - {run: OBJECT ENCODING visits, reply: hashtable}
      solution: HSET visits a 1
      hints:
        - en: The limit allows 512 fields, and it has f1 to f512.
          zh: 阈值允许 512 个字段，它现在有 f1 到 f512。
        - en: One new field is enough, such as `HSET visits a 1`.
          zh: 新加一个字段就够了，比如 `HSET visits a 1`。
      mistakes:
        - attempt: HSET visits f1 1
          when: {key: visits, typed: "hset *", reply: 0}
          say:
            en: The reply 0 says that the field was there already. It takes a new one.
            zh: 返回 0 表示这个字段本来就有。要加一个新字段才行。
      explain:
        en: >-
          From 6 KiB to 27, for one field. In return `HGET` now goes straight to a bucket. That is
          the trade: a listpack saves memory, and the two limits keep its walks short.
        zh: >-
          只多了一个字段，就从 6 KiB 涨到 27 KiB。换来的是 `HGET` 能直接定位到桶。
          这就是取舍：listpack 省内存，两个阈值保证遍历它不会太慢。

  - say:
      en: >-
        Books and interviewers still speak of the ziplist, and the lab can take you there.
        Type `:redis 6.2`, and watch this profile.
      zh: 书上和面试里讲的往往还是 ziplist（压缩列表），实验室可以带你回去看。输入 `:redis 6.2`，留意这份资料。
    view: user:5
    setup: [DEL user:5, HSET user:5 name james age 23]
    exercise:
      goal:
        state:
          - {run: OBJECT ENCODING user:5, reply: ziplist}
      solution: ":redis 6.2"
      hints:
        - en: It is a command for the lab, so it starts with a colon.
          zh: 这是实验室命令，要以冒号开头。
        - en: Type `:redis 6.2`. Outside a lesson, `redlab --redis 6.2` starts that way.
          zh: 输入 `:redis 6.2`。在课程之外，也可以用 `redlab --redis 6.2` 启动。
      mistakes:
        - attempt: redis 6.2
          say:
            en: Without its colon the line went to Redis, which cannot change its own version.
            zh: 少了冒号，这一行就发给了 Redis，它可没法改自己的版本。
      explain:
        en: >-
          A **ziplist**: the same idea and the same two limits, with `ziplist` in their names.
          It looks so alike that you may wonder why it was replaced. The flaw is in the bytes.
        zh: >-
          这就是 **ziplist**：思路相同，两个阈值也相同，只是配置名里写的是 `ziplist`。
          既然这么像，为什么还要换掉它？毛病藏在字节里。

  - say:
      en: >-
        Each entry starts with **prevlen**, the size of the one before. A size up to 253 is stored in
        1 byte, and a larger one in 5. These three entries are 253 bytes each. Push one of 303 in
        front: how many of the three grow?
      zh: >-
        每一项都以 **prevlen** 开头，记录前一项的长度：不超过 253 用 1 字节，否则用 5 字节。
        这三项各占 253 字节。在最前面插入一个 303 字节的项，它们中有几项会变长？
    view: log as bytes
    setup:
      - ":redis 6.2"
      - DEL log
      - &fill-log EVAL "for i = 1, 3 do redis.call('RPUSH', 'log', string.rep('x', 250)) end" 0
    choices:
      - text: {en: None, zh: 一项也不会}
        say:
          en: The first must now record 303, and that does not fit its one byte.
          zh: 原来的第一项现在要记下 303，一个字节可放不下。
      - text: {en: Only the first, zh: 只有第一项}
        say:
          en: It does grow, from 253 to 257. And who has to record that?
          zh: 它确实会从 253 变成 257。那么，谁又得记下这个 257？
      - text: {en: All three, zh: 三项都会}
        right: true
        say:
          en: >-
            The first grows to 257, so the second needs a long prevlen and grows to 257, and so on to
            the end. This is the **cascading update**: one write can rewrite every entry after it.
          zh: >-
            第一项变成 257，第二项就得换用长的 prevlen，于是也变成 257，一直传到末尾。
            这就是**连锁更新**：写一项，后面的每一项都可能要跟着改。
    show:
      - run: &push EVAL "return redis.call('LPUSH', 'log', string.rep('y', 300))" 0
        reply: 4

  - say:
      en: >-
        The same push, back in Redis 8.8. A listpack entry ends with its **own** size, under `back`,
        and says nothing of its neighbours. So nothing can cascade. Notice the title too: this list
        is a bare listpack, where 6.2 called even the shortest list a quicklist.
      zh: >-
        回到 Redis 8.8，再做一次同样的插入。listpack 的每一项只在末尾记录**自己**的长度（“回溯”一列），
        与邻居无关，也就无从连锁。再看标题：这个列表直接就是 listpack，而在 6.2 里，再短的列表也是 quicklist。
    view: log as bytes
    setup: [":redis 8.8", DEL log, *fill-log, *push]

  - say:
      en: >-
        Friday evening. The bio is gone, but `user:3` is still a hashtable. Win the memory back:
        the same key, with name zhangch and age 27, as a listpack.
      zh: >-
        周五晚上。简介已经删了，`user:3` 却还是 hashtable。把内存要回来：键名不变，
        name 仍是 zhangch，age 仍是 27，编码回到 listpack。
    view: user:3
    setup:
      - DEL user:3
      - HSET user:3 name zhangch age 27 bio "Runs Redis by day, climbs rocks on weekends, bakes bread at dawn!"
      - HDEL user:3 bio
    challenge:
      goal:
        state:
          - {run: HMGET user:3 name age, reply: [zhangch, 27]}
          - {run: OBJECT ENCODING user:3, reply: listpack}
      solution: [DEL user:3, HSET user:3 name zhangch age 27]
      hints:
        - en: No edit will do it. When does Redis choose an encoding from scratch?
          zh: 怎么改都没用。想一想，Redis 在什么时候会从头选择编码？
        - en: A new hash starts as a listpack. Delete the key, and write it again.
          zh: 新建的哈希总是从 listpack 开始。把键删掉，再写一遍。
      mistakes:
        - attempt: CONFIG SET hash-max-listpack-value 128
          when: {typed: "config set hash-max-*"}
          say:
            en: >-
              That spares the next long bio. But a hash that has converted never checks the limit
              again.
            zh: 这能保住以后的长简介，但已经转换过的哈希不会再看这个阈值。
        - attempt: HSET user:3 name zhangch age 27
          when:
            typed: "h*set user:3 *"
            state:
              - {run: OBJECT ENCODING user:3, reply: hashtable}
          say:
            en: You wrote into the hashtable that was already there.
            zh: 你只是写进了原来那个 hashtable。
        - attempt: COPY user:3 fresh
          when: {typed: ["copy *", "rename *"]}
          say:
            en: COPY and RENAME keep the encoding along with the data.
            zh: COPY 和 RENAME 会把编码连同数据一起保留。
      explain:
        en: >-
          61 bytes again. Only a hash that is built anew chooses anew. Loading builds it anew too,
          so a restart, or `DUMP` and `RESTORE`, would have done it. Better still, keep long texts
          in keys of their own, or raise the limit a little **before** they arrive.
        zh: >-
          又回到 61 字节了。只有重新构建的哈希才会重新选编码。加载数据也算重新构建，所以重启，或者
          `DUMP` 再 `RESTORE`，同样有效。更好的办法是把长文本放进单独的键，或者**事先**把阈值调高一点。

recap:
  - en: "A hash is a listpack up to 512 fields of up to 64 bytes each; past either, a hashtable."
    zh: 字段不超过 512 个、每项不超过 64 字节时，哈希是 listpack；超过任何一个就转成 hashtable。
  - en: "Deleting never converts it back. `OBJECT ENCODING` tells you where a key stands."
    zh: 删除字段不会让它转回去。用 `OBJECT ENCODING` 查看键当前的编码。
  - en: Redis 7 replaced the ziplist with the listpack, which has no cascading updates.
    zh: Redis 7 用 listpack 取代了 ziplist，从此没有连锁更新。
