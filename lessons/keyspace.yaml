format: 1
id: keyspace
title: {en: Finding your way around, zh: 摸清一台 Redis}
summary:
  en: Count, find, name and delete keys; sixteen databases
  zh: 键的统计、查找、命名与删除，以及十六个数据库
setup:
  - SET name zhangch
  - HSET user:1 name zhangch age 18
  - LPUSH user:1:order order:1 order:2
  - LPUSH u2o order:3
  - LPUSH testKey1 a b c d
  - ZADD testKey3 2 a 4 b 5 c

steps:
  - say:
      en: >-
        You have inherited a Redis server, and nobody wrote down what is in it. There are no tables to
        list and no schema to read: only **keys**, in one flat space. The pane shows them here, but on
        a real server you must ask. Start with how many.
      zh: >-
        你接手了一台 Redis，没有人留下文档。这里没有表可以列，也没有 schema 可以看，
        只有平铺在一起的**键**。实验室的面板把它们都画了出来，但在真实的服务器上，你得自己问。
        先问问有多少个。
    pane: keys
    show:
      - run: DBSIZE
        reply: {between: [6, 1000]}

  - say:
      en: >-
        `KEYS` lists the names that match a pattern, in which `*` stands for any text. List the keys
        that begin with `user:`.
      zh: "`KEYS` 列出所有匹配某个模式的键名，模式里的 `*` 代表任意文本。请列出以 `user:` 开头的键。"
    pane: keys
    exercise:
      goal:
        reply:
          one_of:
            - {includes: ["user:1", "user:1:order"], not: {includes: [u2o]}}
            - ["0", {includes: ["user:1", "user:1:order"], not: {includes: [u2o]}}]
      solution: KEYS user:*
      hints:
        - en: The pattern must cover the whole name, not just its start.
          zh: 模式要能匹配整个键名，而不只是开头。
        - en: Type `KEYS user:*`.
          zh: 输入 `KEYS user:*`。
      mistakes:
        - attempt: "KEYS user:"
          when:
            typed: ["keys user:", keys user]
          say:
            en: With no `*`, that matches only a key of exactly that name.
            zh: 没有 `*`，就只能匹配名字完全相同的键。
        - attempt: KEYS *
          when:
            typed: keys \*
          say:
            en: That is every key. Put the prefix before the star.
            zh: 这是所有的键。把前缀写在星号前面。
        - attempt: KEYS user:%
          when:
            typed: keys *%
          say:
            en: The percent sign belongs to SQL. Redis uses a star.
            zh: 百分号是 SQL 的写法，Redis 用星号。
      explain:
        en: >-
          They come in no particular order. Patterns also know `?` for one character, and `[12]` for
          one of several.
        zh: 返回的顺序是不固定的。模式里还可以用 `?` 匹配一个字符，用 `[12]` 匹配其中之一。

  - say:
      en: >-
        This server is small. On one with 50 million keys, which of these would get you a call from
        the on-call engineer?
      zh: 这台服务器很小。如果换成一台有五千万个键的，下面哪条命令会让值班的同事打电话找你？
    pane: keys
    choices:
      - text: {en: "`DBSIZE`, to count the keys", zh: 用 `DBSIZE` 统计键数}
        say:
          en: It sounds like counting, but Redis keeps the count ready. DBSIZE is always instant.
          zh: 听起来像是要挨个数，其实 Redis 随时记着总数，DBSIZE 总是立即返回。
      - text: {en: "`EXISTS user:1`, to check one", zh: 用 `EXISTS user:1` 检查一个键}
        say:
          en: One exact name is one lookup in a hash table, however many keys there are.
          zh: 给出完整的键名，只需查一次哈希表，与键的总数无关。
      - text: {en: "`KEYS user:1:*`, to list just a few", zh: 用 `KEYS user:1:*` 列出少数几个键}
        right: true
        say:
          en: >-
            Even for a single match, KEYS tests **every name**. Redis runs one command at a time, so
            all its clients wait for seconds. In production use SCAN, which is the next lesson.
          zh: >-
            哪怕只有一个结果，KEYS 也要检查**每一个键名**。Redis 一次只执行一条命令，
            所有客户端都得跟着等上好几秒。线上请用 SCAN，下一课就讲它。

  - say:
      en: >-
        We tried to read `user:1`, and Redis refused: GET works only on strings. Ask Redis what type
        of value the key holds.
      zh: 我们想读 `user:1`，却被 Redis 拒绝了：GET 只能用于字符串。请查一下这个键存的是什么类型。
    pane: keys
    show:
      - run: GET user:1
        reply: {contains: WRONGTYPE}
    exercise:
      goal:
        key: user:1
        reply: hash
      solution: TYPE user:1
      hints:
        - en: The command has the same name as the pane's second column.
          zh: 命令名就是“类型”的英文。
        - en: Type `TYPE user:1`.
          zh: 输入 `TYPE user:1`。
      mistakes:
        - attempt: TYPE user1
          when:
            reply: none
          say:
            en: "`none` is the type of a key that does not exist. Check the spelling."
            zh: "`none` 表示这个键不存在，检查一下拼写。"
      explain:
        en: >-
          A hash, so `HGETALL user:1` reads it. Each type has its own commands, and the first letter
          often tells which: H for hash, L for list, S for set, Z for sorted set. TYPE, EXISTS and DEL
          work on them all.
        zh: >-
          是哈希，所以要用 `HGETALL user:1` 来读。每种类型都有自己的命令，
          多数看首字母就知道：H 是哈希，L 是列表，S 是集合，Z 是有序集合。TYPE、EXISTS 和 DEL 则对所有类型通用。

  - say:
      en: >-
        There is a `testKey1` and a `testKey3`. This line from the old start-up script was meant to
        make `testKey2` a plain **set** of a, b and c, and has failed every time. Make that set.
      zh: >-
        库里有 `testKey1` 和 `testKey3`。旧启动脚本里的这一行，
        本想把 `testKey2` 建成包含 a、b、c 的普通**集合**，却从来没成功过。请把这个集合建出来。
    pane: keys
    show:
      - run: ZADD testKey2 a b c
        reply: {contains: syntax error}
    exercise:
      goal:
        state:
          - {run: SMEMBERS testKey2, reply: {any_order: [a, b, c]}}
      solution: SADD testKey2 a b c
      hints:
        - en: Z is for sorted sets, where each member needs a score. Which letter is for sets?
          zh: Z 开头的是有序集合，每个成员都要带分数。普通集合是哪个字母？
        - en: Type `SADD testKey2 a b c`.
          zh: 输入 `SADD testKey2 a b c`。
      mistakes:
        - attempt: SADD testkey2 a b c
          when:
            typed: sadd *
            state:
              - {run: EXISTS testkey2, reply: 1}
              - {run: EXISTS testKey2, reply: 0}
          say:
            en: That made another key, with a small k. Key names mind their letter case.
            zh: 这建出了另一个键，k 是小写的。键名区分大小写。
        - attempt: SET testKey2 abc
          when:
            state:
              - {run: TYPE testKey2, reply: {one_of: [string, zset, list]}}
          say:
            en: >-
              Now the key has another type, as the pane shows. `DEL testKey2`, and use an S command
              that adds.
            zh: 面板上可以看到，这个键成了别的类型。先 `DEL testKey2`，再用集合的添加命令。
      explain:
        en: >-
          You declared nothing. The first write creates a key, and fixes its type until the key is
          deleted or replaced.
        zh: 你不需要事先声明什么。第一次写入就会创建键，并定下它的类型，直到这个键被删除或覆盖。

  - say:
      en: >-
        `EXISTS` counts how many of its arguments are keys. What does `EXISTS name Name user` answer?
      zh: "`EXISTS` 返回参数里有几个是存在的键。`EXISTS name Name user` 会返回什么？"
    pane: keys
    choices:
      - text: {en: "1: only name", zh: 1：只有 name}
        right: true
        say:
          en: >-
            Names match exactly or not at all. And `user:` is **not a folder**: to Redis a colon is a
            byte like any other. Deleting `user:1` would leave `user:1:order` untouched.
          zh: >-
            键名必须完全一致才算匹配。而且 `user:` **不是目录**：对 Redis 来说，冒号只是个普通的字节。
            删掉 `user:1`，`user:1:order` 不会受任何影响。
      - text: {en: "2: name, in both spellings", zh: 2：name 的两种写法都算}
        say:
          en: Commands ignore letter case. Keys do not.
          zh: 命令不区分大小写，键名区分。
      - text: {en: "3: user too, as it has keys under it", zh: 3：user 下面有键，所以也算}
        say:
          en: "Some tools draw keys as a tree, but look at the pane: is there a key called `user`?"
          zh: 有些工具会把键画成一棵树。但看看面板：有叫 `user` 的键吗？
    show:
      - run: EXISTS name Name user
        reply: 1

  - say:
      en: >-
        The colons are for people: `user:1:order` says whose it is and what it holds. It took you an
        hour to learn that `u2o` is user 2's orders. Give it a name in the same style, with `RENAME`.
      zh: >-
        冒号是给人看的：`user:1:order` 一眼就能看出是谁的什么数据。而你花了一个小时，
        才弄明白 `u2o` 是 2 号用户的订单。请用 `RENAME` 给它改一个同样风格的名字。
    pane: keys
    exercise:
      goal:
        state:
          - {run: TYPE user:2:order, reply: list}
          - {run: EXISTS u2o, reply: 0}
      solution: RENAME u2o user:2:order
      hints:
        - en: The style is object, ID, what. RENAME takes the old name, then the new one.
          zh: 风格是“对象:ID:内容”。RENAME 先写旧名字，再写新名字。
        - en: Type `RENAME u2o user:2:order`.
          zh: 输入 `RENAME u2o user:2:order`。
      mistakes:
        - attempt: RENAME user:2:order u2o
          when:
            reply: {contains: no such key}
          say:
            en: The first name must be the one that exists now.
            zh: 第一个参数必须是现在的名字。
        - attempt: RENAME u2o user:2:orders
          when:
            typed: rename*
            state:
              - {run: EXISTS u2o, reply: 0}
          say:
            en: Renamed, but programs need one exact style. Rename it again, to `user:2:order`.
            zh: 改是改了，但程序需要完全统一的格式。请再改成 `user:2:order`。
      explain:
        en: >-
          Now `user:*:order` finds everyone's orders. Keep names clear but short, since each one takes
          memory. And take care: RENAME overwrites a key that already has the new name.
        zh: >-
          现在用 `user:*:order` 就能找到所有人的订单。键名要清楚，也要简短，因为它同样占内存。
          另外要小心：如果新名字已经存在，RENAME 会直接覆盖它。

  - say:
      en: Nobody uses `testKey1`, `testKey2` or `testKey3`. Delete all three with `DEL`.
      zh: "`testKey1`、`testKey2`、`testKey3` 都没有人在用。请用 `DEL` 把这三个键删掉。"
    pane: keys
    exercise:
      goal:
        state:
          - {run: EXISTS testKey1 testKey2 testKey3, reply: 0}
          - {run: EXISTS name user:1, reply: 2}
      solution: DEL testKey1 testKey2 testKey3
      hints:
        - en: DEL takes any number of names.
          zh: DEL 可以一次接多个键名。
        - en: Type `DEL testKey1 testKey2 testKey3`. Tab completes the names.
          zh: 输入 `DEL testKey1 testKey2 testKey3`，键名可以用 Tab 补全。
      mistakes:
        - attempt: DEL testKey*
          when:
            typed: del *\**
          say:
            en: "0 deleted. DEL takes no patterns: it looked for a key with a star in its name."
            zh: 删除了 0 个。DEL 不支持模式，它找的是名字里真的带星号的键。
        - attempt: FLUSHDB
          when:
            state:
              - {run: EXISTS name user:1, reply: {between: [0, 1]}}
          say:
            en: That took keys that are in use. Here, at least, you can type `:retry`.
            zh: 把还在用的键也删掉了。好在这里可以输入 `:retry` 重来。
      explain:
        en: >-
          The reply counts the keys that were really deleted. A missing name is no error, so read that
          number: it is your only sign of a typo.
        zh: >-
          返回值是实际删掉的键数。键不存在并不报错，所以要留意这个数字：名字敲错了，
          只有从这里才看得出来。

  - say:
      en: >-
        All of that was database 0. A server has 16 by default, numbered 0 to 15, each with its own
        keys. Move to database 1 with `SELECT`, and set `name` to `test` there.
      zh: >-
        刚才的操作都在 0 号数据库里。一台服务器默认有 16 个数据库，编号 0 到 15，键互不相干。
        请用 `SELECT` 切换到 1 号库，在那里把 `name` 设为 `test`。
    pane: keys
    exercise:
      goal:
        state:
          - {run: GET name, reply: zhangch}
          - SELECT 1
          - {run: GET name, reply: test}
      solution: [SELECT 1, SET name test]
      hints:
        - en: Two commands. Watch the prompt change after the first.
          zh: 需要两条命令。留意第一条之后提示符的变化。
        - en: Type `SELECT 1`, and then `SET name test`.
          zh: 先输入 `SELECT 1`，再输入 `SET name test`。
      mistakes:
        - attempt: SET name test
          when:
            state:
              - {run: GET name, reply: test}
          say:
            en: You overwrote the real name, in database 0. Type `:retry`, and select first.
            zh: 你覆盖了 0 号库里真正的 name。输入 `:retry`，先切换再写。
      explain:
        en: >-
          In database 0, `name` is still zhangch. But all 16 share one memory limit and one thread,
          and Redis Cluster has only database 0. To keep applications apart, prefer key prefixes or
          separate servers.
        zh: >-
          0 号库里的 `name` 仍然是 zhangch。不过这 16 个库共用同一份内存上限和同一个线程，
          而且 Redis Cluster 只有 0 号库。要隔离不同的业务，更好的办法是用键前缀或独立的实例。

  - say:
      en: >-
        You are in database 1, and your test is over. Suppose that you typed `FLUSHALL` here. What
        would be deleted?
      zh: 你现在在 1 号库，测试也做完了。假如在这里输入 `FLUSHALL`，会删掉什么？
    setup: [SELECT 1]
    pane: keys
    choices:
      - text: {en: All the keys of database 1, zh: 1 号库里所有的键}
        say:
          en: That is what FLUSHDB does. ALL means more than that.
          zh: 那是 FLUSHDB。ALL 的范围比这更大。
      - text: {en: All the keys of all 16 databases, zh: 全部 16 个库里所有的键}
        right: true
        say:
          en: >-
            FLUSHALL ignores which database you selected, and does not ask. `FLUSHDB` empties only the
            current one, as we have just done. Read the prompt before you type either.
          zh: >-
            FLUSHALL 不管你选的是哪个库，也不会让你确认。`FLUSHDB` 只清空当前库，
            我们刚才执行的就是它。输入这两条命令之前，先看一眼提示符。
      - text: {en: "Nothing, until you confirm", zh: 确认之前什么都不删}
        say:
          en: Redis never asks whether you are sure.
          zh: Redis 从来不会问你“确定吗”。
    show:
      - run: FLUSHDB
        reply: OK

  - say:
      en: >-
        One last surprise: a forgotten load test has left 200 keys in some other database. `INFO
        keyspace` lists the databases in use. Get rid of those keys, and harm no others.
      zh: >-
        最后还有个意外：一次被遗忘的压测，
        在另外某个库里留下了 200 个键。`INFO keyspace` 会列出所有非空的库。请清掉这些键，
        但不要伤到别的数据。
    setup: [SELECT 7, ":fill string load 200", SELECT 0]
    pane: keys
    challenge:
      goal:
        state:
          - {run: EXISTS name user:1 user:1:order, reply: 3}
          - SELECT 7
          - {run: DBSIZE, reply: 0}
      solution: [INFO keyspace, SELECT 7, FLUSHDB]
      hints:
        - en: Type `INFO keyspace`, and look for `keys=200`.
          zh: 输入 `INFO keyspace`，找到 `keys=200` 那一行。
        - en: Select database 7, and flush only that one.
          zh: 切换到 7 号库，只清空这一个库。
      mistakes:
        - attempt: FLUSHALL
          when:
            state:
              - {run: EXISTS name, reply: 0}
          say:
            en: The real data in database 0 is gone. Type `:retry`; in production you could not.
            zh: 0 号库里的正式数据没了。输入 `:retry` 重来，线上可没有这个机会。
        - attempt: FLUSHDB 7
          when:
            typed: flushdb [0-9]*
          say:
            en: FLUSHDB takes no number. It empties the database that you are in.
            zh: FLUSHDB 不接受库号，它清空的是你当前所在的库。
      explain:
        en: >-
          Look, select, check the prompt, and only then flush. The server is tidy, and you know what
          every key in it is for.
        zh: 先查看，再切换，核对提示符，最后才清空。现在这台服务器干净了，里面每个键的用途你都清楚。

recap:
  - en: "`DBSIZE`, `EXISTS` and `TYPE` are instant. `KEYS` tests every name."
    zh: "`DBSIZE`、`EXISTS`、`TYPE` 都是立即返回的；`KEYS` 要检查每一个键名。"
  - en: Name keys like `user:1:order`. Letter case counts, and colons make no folders.
    zh: 键名写成 `user:1:order` 这样。它区分大小写，冒号也不代表目录。
  - en: "`DEL` takes exact names, never a pattern."
    zh: "`DEL` 只接受完整的键名，不支持模式。"
  - en: "`FLUSHDB` empties the selected database, and `FLUSHALL` every one."
    zh: "`FLUSHDB` 清空当前库，`FLUSHALL` 清空所有库。"
