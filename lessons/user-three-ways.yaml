format: 1
id: user-three-ways
title: {en: "One user, three ways", zh: 一个用户，三种存法}
summary:
  en: Many strings, one blob or a hash, and what each one costs
  zh: 多个字符串、序列化或哈希，各自要花多少内存

steps:
  - say:
      en: >-
        You must keep ten million user profiles in Redis, and the team has three ideas. Settle it by
        measuring. The first is **a key for each attribute**. The name and sex of user 1 are in; add
        his age, 23, in the same style.
      zh: >-
        要把一千万份用户资料放进 Redis，团队里有三种意见，那就量一量再说。
        第一种是**每个属性一个键**。1 号用户的姓名和性别已经存好了，请按同样的格式存入他的年龄 23。
    pane: keys
    show:
      - run: MSET user:1:name zhangch user:1:sex male
        reply: OK
    exercise:
      goal:
        state:
          - {run: GET user:1:age, reply: 23}
      solution: SET user:1:age 23
      hints:
        - en: The key is the user's prefix, and then the attribute.
          zh: 键名是用户的前缀加上属性名。
        - en: Type `SET user:1:age 23`.
          zh: 输入 `SET user:1:age 23`。
      mistakes:
        - attempt: SET user:1 age 23
          when:
            reply: {contains: syntax error}
          say:
            en: In this design, `age` is part of the key's name. Join it on with a colon.
            zh: 在这种方案里，`age` 是键名的一部分，要用冒号连起来。
      explain:
        en: >-
          Simple, and `INCR user:1:age` handles a birthday. But the user is scattered: to read or
          delete him, you must know all his keys.
        zh: >-
          简单直观，过生日时 `INCR user:1:age` 就行。但用户的数据是分散的：要读取或删除这个用户，
          你得知道他所有的键。

  - say:
      en: >-
        The three values, zhangch, 23 and male, come to 13 bytes. How much memory do the three keys
        take?
      zh: 三个值 zhangch、23、male 加起来是 13 字节。这三个键一共占多少内存？
    view: user:1:sex as structure
    choices:
      - text: {en: About 20 bytes, zh: 大约 20 字节}
        say:
          en: The pane draws just one of them. The value is its smallest box.
          zh: 面板上只画了其中一个，而值是里面最小的一格。
      - text: {en: About 50 bytes, zh: 大约 50 字节}
        say:
          en: That covers the values and the names. Each key has a header too.
          zh: 这只够放值和键名。每个键还有对象头。
      - text: {en: About 120 bytes, zh: 大约 120 字节}
        right: true
        say:
          en: >-
            48 + 32 + 40 = **120 bytes**, to hold 13. Each key pays for a header and for `user:1:`
            again, and is rounded up to a size that the allocator offers. Each also takes a place in
            the table of keys, which is not counted here.
          zh: >-
            48 + 32 + 40 = **120 字节**，只为存 13 字节。每个键都要带一个对象头，重复一遍 `user:1:`，
            再向上取整到分配器的规格。此外每个键还要在键空间的哈希表里占个位置，这部分还没算。
    show:
      - run: MEMORY USAGE user:1:name
        reply: 48
      - run: MEMORY USAGE user:1:age
        reply: 32
      - run: MEMORY USAGE user:1:sex
        reply: 40

  - say:
      en: >-
        The second idea: serialise the whole user, and store **one blob**. We have done so under
        `user:1`. Ask Redis how many bytes of memory that key takes.
      zh: >-
        第二种意见：把整个用户**序列化**，存成一个字符串。我们已经把它存到了 `user:1`。
        请查一下这个键占多少字节内存。
    view: user:1 as structure
    show:
      - run: SET user:1 '{"name":"zhangch","age":23,"sex":"male"}'
        reply: OK
    exercise:
      goal:
        typed: memory usage *
        key: user:1
        reply: {between: [1, 1000]}
      solution: MEMORY USAGE user:1
      hints:
        - en: It is the two-word command that we used a moment ago.
          zh: 就是我们刚才用过的那条两个词的命令。
        - en: Type `MEMORY USAGE user:1`.
          zh: 输入 `MEMORY USAGE user:1`。
      mistakes:
        - attempt: STRLEN user:1
          when:
            typed: strlen *
          say:
            en: That is only the value. Memory includes the key and the header too.
            zh: 这只是值的长度，内存还包括键名和对象头。
      explain:
        en: >-
          **80 bytes**, although the JSON spells out every attribute's name. One header beats three.
          And a single GET fetches the whole user.
        zh: >-
          **80 字节**。虽然 JSON 里把每个属性名都写了一遍，但一个对象头还是比三个省。
          而且一次 GET 就能取回整个用户。

  - say:
      en: It is his birthday. How does the age in the blob become 24?
      zh: 他过生日了。这个 JSON 里的年龄要怎么变成 24？
    view: user:1 as structure
    choices:
      - text:
          en: GET it all, change it in your program, SET it all
          zh: 整个 GET 出来，在程序里改好，再整个 SET 回去
        right: true
        say:
          en: >-
            A string has no parts that Redis knows of. Each change costs a parse and a full rewrite,
            and if another server changes the name meanwhile, one of the two updates is lost.
          zh: >-
            Redis 不知道字符串里有什么结构。每改一次都要反序列化再整个重写；
            如果另一台服务器同时在改名字，两次更新就会丢掉一次。
      - text: {en: INCR user:1, zh: 执行 INCR user:1}
        say:
          en: INCR needs the whole value to be a number, and this one starts with a brace.
          zh: INCR 要求整个值是数字，而这个值是以花括号开头的。
      - text: {en: HINCRBY user:1 age 1, zh: 执行 HINCRBY user:1 age 1}
        say:
          en: You can see an `age` in there, but Redis sees 40 bytes of string.
          zh: 你看得出里面有个 `age`，Redis 看到的只是 40 字节的字符串。
    show:
      - run: INCR user:1
        reply: {contains: not an integer}

  - say:
      en: >-
        The third idea is **a hash**, with a field for each attribute. Make `user:1` a hash of `name`
        zhangch, `age` 23 and `sex` male.
      zh: >-
        第三种意见是**哈希**，每个属性一个字段。
        请把 `user:1` 存成哈希：`name` 是 zhangch，`age` 是 23，`sex` 是 male。
    view: user:1 as structure
    exercise:
      goal:
        state:
          - {run: HMGET user:1 name age sex, reply: [zhangch, 23, male]}
      solution: [DEL user:1, HSET user:1 name zhangch age 23 sex male]
      hints:
        - en: The command is HSET. But what does `user:1` hold at the moment?
          zh: 命令是 HSET。不过 `user:1` 里现在存着什么？
        - en: "`DEL user:1` first, then `HSET user:1 name zhangch age 23 sex male`."
          zh: 先 `DEL user:1`，再 `HSET user:1 name zhangch age 23 sex male`。
      mistakes:
        - attempt: HSET user:1 name zhangch age 23 sex male
          when:
            reply: {contains: WRONGTYPE}
          say:
            en: The blob is still there, and a key has only one type. Delete it first.
            zh: 刚才的字符串还在，而一个键只能有一种类型。先把它删掉。
      explain:
        en: >-
          **72 bytes**, as the corner of the pane says: the smallest yet. Fields and values lie end to
          end in one **listpack**, with a byte or two of bookkeeping each. And you can read or change
          one field alone.
        zh: >-
          面板右上角写着 **72 字节**，目前最省。字段和值首尾相接，放在同一个 **listpack** 里，
          每项只多花一两个字节。而且每个字段都能单独读写。

  - say:
      en: >-
        A colleague, fresh from SQL, stored user 3 with the line below. Redis said OK, yet his
        birthday fails. Find the fault in the pane, and leave him aged 28.
      zh: >-
        一位写惯了 SQL 的同事，用下面这行命令存入了 3 号用户。Redis 回答了 OK，
        可是给他加一岁却报错了。请从面板上找出原因，并让他的年龄变成 28。
    setup: [DEL user:3]
    view: user:3 as structure
    show:
      - run: HMSET user:3 name zhangch age 27;
        reply: OK
      - run: HINCRBY user:3 age 1
        reply: {contains: not an integer}
    exercise:
      goal:
        state:
          - {run: HGET user:3 age, reply: 28}
      solution: HSET user:3 age 28
      hints:
        - en: Look closely at the value of `age`. Is it a number?
          zh: 仔细看看 `age` 的值，它是数字吗？
        - en: "The semicolon was stored. Overwrite the field: `HSET user:3 age 28`."
          zh: 分号也被存进去了。覆盖这个字段：`HSET user:3 age 28`。
      mistakes:
        - attempt: HSET user:3 age 28;
          when:
            state:
              - {run: HGET user:3 age, reply: {contains: "28;"}}
          say:
            en: The same habit! Redis commands do not end with a semicolon.
            zh: 同样的习惯！Redis 的命令不以分号结尾。
        - attempt: HINCRBY user:3 age 1
          when:
            reply: {contains: not an integer}
          say:
            en: It will fail until the value is a number. Replace the value.
            zh: 只要值还不是数字，它就会一直报错。先把值换掉。
      explain:
        en: >-
          The semicolon was simply part of the last word. A hash has no schema: Redis stores any bytes
          in any field, and you find out when you first do sums with them.
        zh: >-
          分号只是被当成了最后一个参数的一部分。哈希没有 schema，任何字段都能存任何内容，
          等到拿它做运算时，问题才会暴露。

  - say:
      en: >-
        So hashes are always small? This one has 512 short fields, in 5,959 bytes. What will it take
        with one more?
      zh: 那哈希总是很省内存吗？这个哈希有 512 个短字段，占 5,959 字节。再加一个字段，会变成多少？
    setup: [DEL wide, ":fill hash wide 512"]
    view: wide as structure
    choices:
      - text: {en: "About 5,970 bytes", zh: "大约 5,970 字节"}
        say:
          en: That is what each field so far has cost. But look at the gauge in the pane.
          zh: 之前每个字段确实只花这么多。但看看面板上的容量条。
      - text: {en: About twice as much, zh: 大约翻一倍}
        say:
          en: "More than that: each field is about to get an allocation of its own."
          zh: 不止：每个字段马上都要单独分配一块内存了。
      - text: {en: Over four times as much, zh: 四倍还多}
        right: true
        say:
          en: >-
            Past 512 fields, or 64 bytes in one field or value, the listpack becomes a **hashtable**,
            and each field pays for pointers and an allocation, much as a key does. The saving came
            from the listpack, not from the type.
          zh: >-
            字段超过 512 个，或者某个字段名或值超过 64 字节，listpack 就会转成 **hashtable**。
            这时每个字段都要付出指针和独立分配的开销，和一个键差不多。省内存的是 listpack，
            而不是哈希这个类型。
    show:
      - run: MEMORY USAGE wide
        reply: 5959
      - run: HSET wide f513 v513
        reply: 1
      - run: MEMORY USAGE wide
        reply: {between: [24000, 30000]}

  - say:
      en: >-
        Another team caches product pages: nested data, with long descriptions, always read whole and
        replaced whole. Which way suits them?
      zh: 另一个团队要缓存商品详情：数据有嵌套，描述很长，而且总是整个读、整个换。哪种存法适合他们？
    setup: [DEL wide]
    pane: keys
    choices:
      - text: {en: A key for each attribute, zh: 每个属性一个键}
        say:
          en: That costs the most, and they never need an attribute alone.
          zh: 这最费内存，而且他们从不单独用某个属性。
      - text: {en: One blob, zh: 序列化成一个字符串}
        right: true
        say:
          en: >-
            They never change a part, so the blob's weakness costs them nothing, and it can nest.
            Choose by how the data is **used**: whole, a blob; field by field, a hash.
          zh: >-
            他们从不做局部修改，序列化的缺点对他们没有影响，而且还支持嵌套。选哪种，
            要看数据**怎么用**：整存整取就序列化，按字段读写就用哈希。
      - text: {en: "A hash, as it won just now", zh: 哈希，刚才它赢了}
        say:
          en: Fields cannot nest, and one long description would end the listpack.
          zh: 字段不能嵌套，而且一段长描述就会让它不再是 listpack。

  - say:
      en: >-
        Your team chooses hashes. User 2 is still stored the first way. Move him into a hash,
        `user:2`, with the same attributes, and leave none of his old keys behind.
      zh: >-
        你的团队选了哈希。2 号用户还是按第一种方式存的。请把他迁移到哈希 `user:2` 里，属性保持不变，
        旧的键一个也不要留。
    setup:
      - FLUSHDB
      - HSET user:1 name zhangch age 23 sex male
      - MSET user:2:name lisi user:2:age 31
    pane: keys
    challenge:
      goal:
        state:
          - {run: HMGET user:2 name age, reply: [lisi, 31]}
          - {run: EXISTS user:2:name user:2:age, reply: 0}
      solution:
        - MGET user:2:name user:2:age
        - HSET user:2 name lisi age 31
        - DEL user:2:name user:2:age
      hints:
        - en: Read, write, and only then delete. The pane has the keys' names.
          zh: 先读，再写，最后才删。键名在面板上。
        - en: >-
            `MGET user:2:name user:2:age` gives the values. HSET them as `name` and `age`, then DEL
            both keys.
          zh: 用 `MGET user:2:name user:2:age` 取值，HSET 成 `name` 和 `age` 两个字段，再 DEL 旧键。
      mistakes:
        - attempt: DEL user:2:name user:2:age
          when:
            state:
              - {run: EXISTS user:2 user:2:name user:2:age, reply: 0}
          say:
            en: Deleted before it was copied. If you had not read the values, type `:retry`.
            zh: 还没复制就删了。如果你没来得及读出值，输入 `:retry` 重来。
        - attempt: DEL user:2:*
          when:
            typed: del *\**
          say:
            en: DEL takes no patterns. Name both keys.
            zh: DEL 不支持模式，请写出两个键名。
      explain:
        en: >-
          One key for one user: one DEL removes him, and one EXPIRE covers him. For user 1 the move
          saved 48 bytes; for ten million like him, that is about 480 MB.
        zh: >-
          一个用户一个键：删除只要一次 DEL，过期只要一次 EXPIRE。1 号用户这样省下了 48 字节，
          一千万个这样的用户就是约 480 MB。

recap:
  - en: Every key has an overhead, so many tiny keys cost the most.
    zh: 每个键都有固定开销，所以大量的小键最费内存。
  - en: A blob suits data that is read and replaced whole.
    zh: 整存整取的数据，适合序列化成一个字符串。
  - en: A hash changes field by field, and is small while it stays a listpack.
    zh: 哈希能按字段读写；只要还是 listpack，就很省内存。
  - en: "Do not guess: `MEMORY USAGE` measures."
    zh: 不要猜，用 `MEMORY USAGE` 量一量。
