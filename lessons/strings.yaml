format: 1
id: strings
title: {en: Strings, zh: 字符串}
summary:
  en: SET's options, many keys at once, and three encodings
  zh: SET 的选项、批量读写，以及三种编码

steps:
  - say:
      en: >-
        Two people sign up at the same moment, and both want the page `site:zhang`. Each request
        stores its owner, and each is told `OK`. The first one has just lost the page, and nobody
        knows: a plain SET **overwrites without a word**.
      zh: >-
        两个人同时注册，都想要 `site:zhang` 这个主页地址。两个请求各自写入了主人的名字，
        也都得到了 `OK`。先来的那位就这样丢了主页，而且没人察觉：普通的 SET 会**一声不响地覆盖**。
    view: site:zhang
    show:
      - run: SET site:zhang zhangch
        reply: OK
      - run: SET site:zhang zhangsan
        reply: OK

  - say:
      en: >-
        We gave the page back to zhangch. Now be the second request: try to store `zhangsan` there,
        with the option `NX`, which means only if the key does **not exist**.
      zh: >-
        我们把主页还给了 zhangch。现在你来当第二个请求：试着写入 `zhangsan`，但加上 `NX` 选项，
        意思是仅当键**不存在**时才写。
    setup: [SET site:zhang zhangch]
    view: site:zhang
    exercise:
      goal:
        key: site:zhang
        typed: [set * nx*, setnx *]
        reply: {one_of: [nil, 0, zhangch]}
        state:
          - {run: GET site:zhang, reply: zhangch}
      solution: SET site:zhang zhangsan NX
      hints:
        - en: SET's options go after the value.
          zh: SET 的选项写在值的后面。
        - en: Type `SET site:zhang zhangsan NX`.
          zh: 输入 `SET site:zhang zhangsan NX`。
      mistakes:
        - attempt: SET site:zhang zhangsan
          when:
            state:
              - {run: GET site:zhang, reply: {not: zhangch}}
          say:
            en: Overwritten again. Type `:retry`, and put NX after the value.
            zh: 又被覆盖了。输入 `:retry`，把 NX 写在值的后面。
        - attempt: SET site:zhang NX zhangsan
          when:
            reply: {contains: syntax error}
          say:
            en: The key, the value, and only then the options.
            zh: 先写键，再写值，最后才是选项。
      explain:
        en: >-
          `(nil)` says that nothing was written, so the app can answer "taken". Checking with GET
          first would not do: both requests could see it free. NX checks and writes in **one step**.
          Its opposite, `XX`, writes only if the key exists.
        zh: >-
          `(nil)` 表示没有写入，应用就可以提示“已被占用”。先用 GET 检查是不行的，
          两个请求可能都看到它空着；NX 则把检查和写入合成了**一步**。与它相反的是 `XX`：
          仅当键存在时才写。

  - say:
      en: >-
        Now zhangch's profile. `MSET` takes pairs of key and value. With one command, set `name` to
        zhangch, `age` to 26 and `sex` to male.
      zh: >-
        接着是 zhangch 的资料。`MSET` 接受成对的键和值。请用一条命令，
        把 `name` 设为 zhangch，`age` 设为 26，`sex` 设为 male。
    pane: keys
    exercise:
      goal:
        state:
          - {run: MGET name age sex, reply: [zhangch, 26, male]}
      solution: MSET name zhangch age 26 sex male
      hints:
        - en: Key, value, key, value, with only spaces between them.
          zh: 键、值、键、值，中间只用空格隔开。
        - en: Type `MSET name zhangch age 26 sex male`.
          zh: 输入 `MSET name zhangch age 26 sex male`。
      mistakes:
        - attempt: SET name zhangch age 26 sex male
          when:
            reply: {contains: syntax error}
          say:
            en: SET takes one key, and reads the rest as options. Use MSET.
            zh: SET 只写一个键，后面的都会被当成选项。请用 MSET。
        - attempt: MSET name age sex zhangch 26 male
          when:
            state:
              - {run: GET name, reply: age}
          say:
            en: 'The words were paired as they came: name became "age". Put each value after its key.'
            zh: 参数是按顺序两两配对的，name 的值成了 "age"。每个值要紧跟着它的键。
      explain:
        en: One trip over the network instead of three, and no client can see the profile half written.
        zh: 网络往返从三次变成了一次，而且不会有客户端读到只写了一半的资料。

  - say:
      en: There is no key `email`. What does `MGET name email age` answer?
      zh: "`email` 这个键不存在。`MGET name email age` 会返回什么？"
    pane: keys
    choices:
      - text: {en: Two values, zh: 两个值}
        say:
          en: Then how would you tell which of the three was missing?
          zh: 那你怎么知道三个里面缺的是哪一个？
      - text: {en: "Three, with (nil) in the middle", zh: 三项，中间是 (nil)}
        right: true
        say:
          en: >-
            Every key gets its place in the reply, so a program can match them up by position. Now
            look at the pane's encoding column: one of these strings is not like the others.
          zh: >-
            每个键在返回值里都有自己的位置，程序按顺序对应就行。再看看面板上的编码一列：
            这几个字符串里，有一个和别的不一样。
      - text: {en: An error, zh: 报错}
        say:
          en: To Redis a missing key is an ordinary answer, not a fault.
          zh: 在 Redis 看来，键不存在是正常的结果，不是错误。
    show:
      - run: MGET name email age
        reply: [zhangch, nil, 26]

  - say:
      en: The pane says that `age` is an **int**. So what does `TYPE age` answer?
      zh: 面板说 `age` 是 **int**。那么 `TYPE age` 会返回什么？
    view: age
    choices:
      - text: {en: int, zh: int（整数）}
        say:
          en: "Redis has no such type. Read the pane's title again: it has two words for this key."
          zh: Redis 没有这种类型。再看看面板标题，它用了两个词来描述这个键。
      - text: {en: embstr, zh: embstr（短字符串）}
        say:
          en: That is how `name` is stored, and it is not a type either.
          zh: 那是 `name` 的存储方式，同样不是类型。
      - text: {en: string, zh: string（字符串）}
        right: true
        say:
          en: >-
            The **type** decides which commands work. The **encoding** is how Redis stores the value,
            and it picks that by itself. A 64-bit integer fits in the header, and needs no room of its
            own.
          zh: >-
            **类型**决定能用哪些命令；**编码**是值在内部的存法，由 Redis 自己挑选。64
            位以内的整数可以直接放进对象头，不用另占空间。
    show:
      - run: TYPE age
        reply: string
      - run: OBJECT ENCODING age
        reply: int

  - say:
      en: >-
        The avatar shows the first three letters of the name. Fetch only those, with `GETRANGE key
        start end`.
      zh: 头像上要显示名字的前三个字母。请用 `GETRANGE key start end` 只取出这三个字母。
    view: name as bytes
    exercise:
      goal:
        key: name
        reply: zha
      solution: GETRANGE name 0 2
      hints:
        - en: Positions start at 0, and the end is included.
          zh: 位置从 0 开始，而且包含终点。
        - en: Type `GETRANGE name 0 2`.
          zh: 输入 `GETRANGE name 0 2`。
      mistakes:
        - attempt: GETRANGE name 0 3
          when:
            reply: zhan
          say:
            en: "Four letters: the last number is a position, and it is included."
            zh: 多了一个字母：第二个数是终点位置，而且包含在内。
        - attempt: GETRANGE name 1 3
          when:
            reply: han
          say:
            en: The first letter is at position 0.
            zh: 第一个字母的位置是 0。
        - attempt: STRLEN name
          when:
            typed: strlen *
          say:
            en: That is the length. GETRANGE gives a piece of the value itself.
            zh: 这是长度。GETRANGE 取的才是值的一部分。
      explain:
        en: >-
          Negative positions count from the end, so `GETRANGE name -2 -1` is the last two. GETRANGE
          gives a piece, never a length: for that there is `STRLEN`.
        zh: >-
          负数表示从末尾数起，`GETRANGE name -2 -1` 就是最后两个。GETRANGE 返回的是子串，不是长度；
          查长度要用 `STRLEN`。

  - say:
      en: >-
        The other Zhang writes his name in Chinese, as two characters: 张三. What does `STRLEN nick`
        answer?
      zh: 另一位老张用中文写名字，两个字：张三。`STRLEN nick` 会返回什么？
    setup: [SET nick 张三]
    choices:
      - text: {en: Six, zh: "6"}
        right: true
        say:
          en: >-
            A Redis string is **bytes**, and UTF-8 spends three on each of these characters. So the
            avatar code can cut one in half, as here. In return a string can hold anything, JSON or a
            JPEG, up to 512 MiB.
          zh: >-
            Redis 的字符串是**字节**序列，而 UTF-8 里这两个字各占三个字节。所以按位置截取，
            可能像这样把一个字切成两半。好处是它什么都能存，JSON、图片都行，最大 512 MiB。
      - text: {en: Two, zh: "2"}
        say:
          en: Redis knows nothing of characters. What else could it count?
          zh: Redis 并不认识“字符”。那它数的会是什么？
      - text: {en: Four, zh: "4"}
        say:
          en: It would be in GBK or UTF-16. This terminal sends UTF-8.
          zh: 在 GBK 或 UTF-16 里是这样，但这个终端发送的是 UTF-8。
    show:
      - run: STRLEN nick
        reply: 6
      - GETRANGE nick 0 1
      - ":view nick as bytes"

  - say:
      en: >-
        `name` is an **embstr**: header, key and value in one tight allocation. But the name was cut
        short, and should be zhangchen. Add the missing `en` with `APPEND`, and watch the boxes.
      zh: >-
        `name` 的编码是 **embstr**：对象头、键和值紧凑地挤在同一块内存里。不过这个名字少了一截，
        应该是 zhangchen。请用 `APPEND` 补上 `en`，同时留意面板上的方框。
    setup: [SET name zhangch]
    view: name as structure
    exercise:
      goal:
        state:
          - {run: GET name, reply: zhangchen}
          - {run: OBJECT ENCODING name, reply: raw}
      solution: APPEND name en
      hints:
        - en: APPEND takes the key, and only the text to add.
          zh: APPEND 的参数是键，以及要追加的那部分文本。
        - en: Type `APPEND name en`.
          zh: 输入 `APPEND name en`。
      mistakes:
        - attempt: SET name zhangchen
          when:
            state:
              - {run: GET name, reply: zhangchen}
          say:
            en: SET built a new embstr. Type `:retry`, and see what APPEND does instead.
            zh: SET 只是新建了一个 embstr。输入 `:retry`，看看 APPEND 有什么不同。
        - attempt: APPEND name zhangchen
          when:
            typed: append name *
          say:
            en: All of that went on the end. Type `:retry`, and add only `en`.
            zh: 你写的内容全都接到了后面。输入 `:retry`，只追加 `en`。
      explain:
        en: >-
          An embstr cannot grow, so Redis moved the value out: it is now **raw**, in a second
          allocation. The spare bytes mean that the next APPEND need not move it again.
        zh: >-
          embstr 无法变长，所以 Redis 把值搬了出去，编码变成 **raw**，单独占一块内存。
          多出来的预留空间，让下一次 APPEND 不必再搬家。

  - say:
      en: >-
        A long value is raw from the start. In Redis 8.8 an embstr holds up to 41 bytes of **key and
        value together**; the 44 that you may have read about is from older versions. These two values
        differ by one byte.
      zh: >-
        较长的值一开始就是 raw。在 Redis 8.8 里，**键和值加起来**不超过 41 字节才用 embstr；
        你可能听说过的 44 字节，是旧版本的界限。下面这两个值只差一个字节。
    view: bio as structure
    show:
      - SET bio "Likes tea, trains and very long walks."
      - run: OBJECT ENCODING bio
        reply: embstr
      - SET bio "Likes tea, trains and very long walks!!"
      - run: OBJECT ENCODING bio
        reply: raw

  - say:
      en: >-
        Zhang's login `token` is due to change. In **one** command: store `t2`, only if the token
        still exists, let it live for 60 seconds, and get the old token back. `:help set` lists the
        options.
      zh: >-
        老张的登录令牌 `token` 该换了。请用**一条**命令做到：仅当令牌还存在时才写入 `t2`，
        让它 60 秒后过期，同时取回旧令牌。`:help set` 里列出了所有选项。
    setup: [SET token t1 EX 20]
    view: token
    challenge:
      goal:
        typed: [set token t2 *xx*, set token t2 *ifeq t1*]
        reply: {one_of: [t1, t2]}
        state:
          - {run: GET token, reply: t2}
          - {run: TTL token, reply: {between: [55, 60]}}
      solution: SET token t2 XX EX 60 GET
      hints:
        - en: SET takes several options at once, in any order. You need three.
          zh: SET 可以同时带多个选项，顺序不限。你需要三个。
        - en: "`XX` for the condition, `EX 60` for the time, and `GET` for the old value."
          zh: 条件用 `XX`，时间用 `EX 60`，取旧值用 `GET`。
      mistakes:
        - attempt: SET token t2 NX EX 60 GET
          when:
            typed: set token * nx*
          say:
            en: NX writes only a missing key. You want its opposite.
            zh: NX 只在键不存在时写入，你要的正好相反。
        - attempt: SET token t2 XX EX 60
          when:
            typed: set token *
            reply: OK
          say:
            en: Stored, but `OK` is not the old token. Type `:retry`, and ask for that too.
            zh: 写进去了，但返回的是 `OK`，不是旧令牌。输入 `:retry`，把旧值也要回来。
        - attempt: SET token t2 XX GET
          when:
            state:
              - {run: TTL token, reply: -1}
          say:
            en: This token never expires. Type `:retry`, and give it its 60 seconds.
            zh: 这个令牌永远不会过期了。输入 `:retry`，给它加上 60 秒。
        - attempt: SET token t2 EX 60 GET
          when:
            typed: set token t2 *
            state:
              - {run: GET token, reply: t2}
          say:
            en: >-
              That would also log in a user whose token had expired. Type `:retry`, and add the
              condition.
            zh: 这样写，令牌已经过期的用户也会被重新登录。输入 `:retry`，加上条件。
      explain:
        en: >-
          A test, a read, a write and a deadline, with no gap for another client to slip into. The old
          commands SETNX, SETEX and GETSET each did one part of this.
        zh: >-
          判断、读取、写入、设置过期时间，一气呵成，别的客户端插不进来。
          老命令 SETNX、SETEX、GETSET 各自只能做其中一部分。

recap:
  - en: "`SET` overwrites. `NX`, `XX`, `EX` and `GET` refine it, all in one step."
    zh: "`SET` 默认覆盖；`NX`、`XX`、`EX`、`GET` 可以组合使用，仍是一步完成。"
  - en: "`MSET` and `MGET` handle many keys in one round trip."
    zh: "`MSET` 和 `MGET` 一次往返就能读写多个键。"
  - en: Strings are bytes. `STRLEN` counts them; `GETRANGE` includes both ends.
    zh: 字符串是字节序列：`STRLEN` 数的是字节，`GETRANGE` 包含两端。
  - en: "One type, three encodings: int, embstr if short, raw if long or edited."
    zh: 一种类型，三种编码：整数用 int，短的用 embstr，长的或改过的用 raw。
