format: 1
id: active-users
title: {en: "Who came back?", zh: 活跃用户与留存}
summary: {en: "Daily actives, retention and churn, with BITOP", zh: 用 BITOP 统计日活、留存和流失}

steps:
  - say:
      en: >-
        Each Monday the boss asks how many users came, how many came back, and who has left. Keep one
        bitmap for each day, where **bit N is user N**. User 7 has logged in. The line for user 3 failed:
        put it right.
      zh: >-
        每周一老板都要问：来了多少人，多少人又回来了，谁流失了。办法是每天一张位图，**第 N 位代表用户
        N**。用户 7 已经登录，记录用户 3 的那条命令却报错了，请把它改对。
    view: 20200101 as bits
    show:
      - {run: SETBIT 20200101 7 1, reply: 0}
      - {run: SET BIT 20200101 3 1, reply: {contains: syntax error}}
    exercise:
      goal:
        state:
          - {run: GETBIT 20200101 3, reply: 1}
          - {run: BITCOUNT 20200101, reply: 2}
      solution: SETBIT 20200101 3 1
      hints:
        - en: Redis saw the command `SET`, with a key named BIT.
          zh: Redis 看到的是 `SET` 命令，外加一个叫 BIT 的键。
        - en: "`SETBIT` is one word. The day, the user and the 1 are three more."
          zh: "`SETBIT` 是一个词，后面的日期、用户和 1 是另外三个。"
      mistakes:
        - attempt: SETBIT 20200101 31
          say:
            en: "The user and the bit are two arguments, with a space between them: `3 1`."
            zh: 用户和位的值是两个参数，中间要有空格：`3 1`。
        - attempt: SETBIT 20200101 1 3
          say:
            en: The user's number comes first. The last argument is the bit, 0 or 1.
            zh: 先写用户编号。最后一个参数是位的值，只能是 0 或 1。
      explain:
        en: >-
          Two users, in one byte. The reply 0 is the bit's **old** value, so it also tells you that this
          was the user's first visit today.
        zh: 两个用户，只占一个字节。返回的 0 是这一位的**旧值**，所以它还顺便告诉你：这是该用户今天第一次登录。

  - say:
      en: >-
        On 2 January only user 3 comes. The daily counts are 2 and 1, but that is not three people.
        `BITOP OR` takes a destination, then bitmaps. Put those who came on **either** day into `res`.
      zh: >-
        1 月 2 日只有用户 3 来过。两天的日活是 2 和 1，加起来却不是三个人。`BITOP OR` 后面先写目标键，
        再写各张位图。请把**任意一天**来过的人存入 `res`。
    show:
      - {run: SETBIT 20200102 3 1, reply: 0}
    exercise:
      goal:
        state:
          - {run: BITFIELD_RO res GET u8 0, reply: [17]}
      solution: BITOP OR res 20200101 20200102
      hints:
        - en: "The order is: operation, destination, sources."
          zh: 顺序是：运算、目标键、源键。
        - en: Type `BITOP OR res 20200101 20200102`.
          zh: 输入 `BITOP OR res 20200101 20200102`。
      mistakes:
        - attempt: BITOP OR 20200101 20200102
          when: {typed: "bitop * 2020010? 2020010?*", state: [{run: EXISTS res, reply: 0}]}
          say:
            en: The first key is the destination, so you overwrote a day. `:retry` restores it.
            zh: 第一个键是目标键，你把某一天的数据覆盖了。输入 `:retry` 可以恢复。
        - attempt: BITOP OR res
          say:
            en: It needs at least one source after the destination.
            zh: 目标键后面至少要有一个源键。
      explain:
        en: >-
          Read the pane by columns, one for each user. User 3 has a 1 on both days, and still only a
          single 1 in the result.
        zh: 面板要竖着看，一列是一个用户。用户 3 两天都是 1，到了结果里仍然只是一个 1。

  - say:
      en: "`BITOP` answered 1, though two users came. What did it count?"
      zh: 明明来了两个用户，`BITOP` 返回的却是 1。它数的是什么？
    choices:
      - text: {en: The users who came on both days, zh: 两天都来过的用户数}
        say:
          en: That happens to be 1 too, but OR never worked it out.
          zh: 这个数碰巧也是 1，但 OR 并没有算过它。
      - text: {en: Nothing; 1 means success, zh: 什么也没数，1 表示成功}
        say:
          en: With user 8 in the bitmap, it would have answered 2.
          zh: 要是位图里有用户 8，它返回的就是 2 了。
      - text: {en: The bytes of the result, zh: 结果的字节数}
        right: true
        say:
          en: >-
            It is the length of `res`. Put that on a dashboard, and it will look plausible and be wrong.
            People are counted by `BITCOUNT`.
          zh: 这是 `res` 的长度。把它放进报表，看着挺像回事，其实是错的。数人头要用 `BITCOUNT`。
    show:
      - {run: BITCOUNT res, reply: 2}

  - say:
      en: >-
        Now a whole week, `day_1` to `day_7`, for users 0 to 11. Those who came **every** day get a badge.
        Put them into `loyal`.
      zh: >-
        现在有一整周的数据，`day_1` 到 `day_7`，用户编号从 0 到 11。**每天**都在线的人可以领全勤徽章。
        请把他们存入 `loyal`。
    setup:
      # Each number is a day as 12 bits, with user 0 first: 3880 is 111100101000.
      - BITFIELD day_1 SET u12 0 3880
      - BITFIELD day_2 SET u12 0 3464
      - BITFIELD day_3 SET u12 0 2952
      - BITFIELD day_4 SET u12 0 3338
      - BITFIELD day_5 SET u12 0 2442
      - BITFIELD day_6 SET u12 0 2393
      - BITFIELD day_7 SET u12 0 3530
    exercise:
      goal:
        state:
          - {run: BITFIELD_RO loyal GET u12 0, reply: [2312]}
      solution: BITOP AND loyal day_1 day_2 day_3 day_4 day_5 day_6 day_7
      hints:
        - en: OR asked for any day. Which operation asks for all of them?
          zh: OR 是“任意一天”。哪种运算表示“每一天”？
        - en: Type `BITOP AND loyal`, and then all seven keys.
          zh: 输入 `BITOP AND loyal`，再写上全部七个键。
      mistakes:
        - attempt: BITOP OR loyal day_1 day_2 day_3 day_4 day_5 day_6 day_7
          when: {typed: "bitop or *"}
          say:
            en: Those are the weekly actives, who came at least once. The badge asks for more.
            zh: 这是周活，也就是至少来过一次的人。全勤的要求更高。
        - attempt: BITOP AND loyal day_*
          when: {typed: ['bitop and *\**', "bitop and *..*"]}
          say:
            en: "`BITOP` takes no patterns or ranges. Name each of the seven keys."
            zh: "`BITOP` 不支持通配符，也不支持范围。七个键要逐个写出来。"
        - attempt: BITOP AND loyal day_1 day_7
          when: {typed: "bitop and loyal *"}
          say:
            en: The pane lists the keys that you named. Are all seven days there, and spelt right?
            zh: 面板列出了你写的每个键。七天都在吗？都拼对了吗？
      explain:
        en: >-
          Only the columns that are 1 all the way down survive: users 0, 3 and 8. With just two days, the
          same AND gives **retention**: who came then, and came again.
        zh: >-
          只有从上到下全是 1 的列留了下来：用户 0、3、8。如果只对两天做 AND，得到的就是**留存**：
          那天来过，后来又来了的人。

  - say:
      en: >-
        The report runs just after midnight and includes `day_8`, which has no key yet. What does the AND
        give?
      zh: 报表在零点刚过时运行，把 `day_8` 也算了进去，而这个键还不存在。AND 的结果会是什么？
    choices:
      - text: {en: Nobody, zh: 一个人也没有}
        right: true
        say:
          en: >-
            A missing key reads as all zeros, and so does the end of a bitmap that is shorter than the
            rest. That is harmless in an OR, and wipes out an AND.
          zh: 不存在的键按全 0 处理，较短的位图末尾也会补 0。这对 OR 没有影响，却能让 AND 全军覆没。
      - text: {en: The same three users, zh: 还是那三个用户}
        say:
          en: A missing key is not skipped. What bits would an empty day have?
          zh: 不存在的键不会被跳过。没人来的一天，各个位是什么？
      - text: {en: An error, zh: 报错}
        say:
          en: That would be kinder, but Redis carries on.
          zh: 报错倒还好了，可 Redis 会照常算下去。
    show:
      - {run: BITOP AND report loyal day_8, reply: 2}

  - say:
      en: >-
        Now the bad news. Who came on day 1 but **not** on day 7? Put them into `lost`. `:help bitop`
        lists the operations, and you know the name of this one from sets.
      zh: >-
        再来看坏消息：谁第 1 天来过，第 7 天却**没来**？请把他们存入 `lost`。`:help bitop`
        列出了所有运算，其中一种和集合的运算同名。
    exercise:
      goal:
        state:
          - {run: BITFIELD_RO lost GET u16 0, reply: [8704]}
      solution: BITOP DIFF lost day_1 day_7
      hints:
        - en: "You want day 1 with day 7 taken away: a difference."
          zh: 要从第 1 天里减去第 7 天，也就是求差。
        - en: Type `BITOP DIFF lost`, and then the two days, the first one first.
          zh: 输入 `BITOP DIFF lost`，再依次写第 1 天和第 7 天。
      mistakes:
        - attempt: BITOP XOR lost day_1 day_7
          when: {typed: ["bitop xor lost day_1 day_7", "bitop xor lost day_7 day_1"]}
          say:
            en: XOR marks everyone who came on just one of the days, so newcomers count as lost too.
            zh: XOR 标出的是只来了其中一天的人，新来的也被算成流失了。
        - attempt: BITOP DIFF lost day_7 day_1
          say:
            en: Those are the newcomers. Start from day 1.
            zh: 这些是新来的。应该从第 1 天出发。
        - attempt: BITOPX OR lost day_1 day_7
          when: {typed: "bitopx *"}
          say:
            en: The command is always `BITOP`. The operation is the next word, as in `BITOP XOR`.
            zh: 命令永远是 `BITOP`，运算是后面单独的一个词，比如 `BITOP XOR`。
      explain:
        en: >-
          Users 2 and 6 need a "we miss you" message. `DIFF` came in Redis 8.2. On an older server, XOR
          the two days and then AND that with day 1.
        zh: >-
          该给用户 2 和 6 发召回短信了。`DIFF` 是 Redis 8.2 加入的；在旧版本上，可以先对两天做 XOR，再和第
          1 天做 AND。

  - say:
      en: >-
        Of your 12 users, 7 came on day 7. To count the absent, you flip the day with `BITOP NOT`. What
        will `BITCOUNT` say?
      zh: >-
        你一共有 12 个用户，第 7 天来了 7 个。为了统计没来的人，你用 `BITOP NOT` 把这一天取反。`BITCOUNT`
        会返回多少？
    setup: [BITCOUNT day_7]
    choices:
      - text: "5"
        say:
          en: Five are absent. But does Redis know that you have 12 users?
          zh: 没来的确实是五个。可 Redis 知道你有 12 个用户吗？
      - text: "9"
        right: true
        say:
          en: >-
            A bitmap is whole bytes, so NOT flipped 16 bits and invented users 12 to 15. A day with
            nobody above user 7 is one byte long, and NOT would miss users 8 to 11. Instead, DIFF the
            day from a bitmap of **all** users.
          zh: >-
            位图以字节为单位，NOT 翻转了 16 位，凭空多出用户 12 到 15。要是当天来的最大编号是 7，
            位图只有一个字节，又会漏掉用户 8 到 11。正确的做法是用 DIFF，
            从**全体**用户的位图里减去这一天。
    show:
      - {run: BITOP NOT away day_7, reply: 2}
      - {run: BITCOUNT away, reply: 9}

  - say:
      en: >-
        The site grows to ten million users, with IDs up to 9,999,999. About one in a hundred comes
        each day. How large is one day's bitmap?
      zh: 网站涨到了一千万用户，ID 最大是 9,999,999，每天大约有百分之一的人来。一天的位图有多大？
    choices:
      - text: 12.5 KB
        say:
          en: >-
            That is a bit for each visitor. But a bit's place is its meaning, so the absent take room
            too.
          zh: 那是只给来了的人各留一位。可位的含义全靠位置，没来的人也得占位。
      - text: 1.25 MB
        right: true
        say:
          en: >-
            The **highest ID** sets the size, whether one user comes, as here, or all of them. That is
            little for a day, but 456 MB for a year. So give each day a TTL, and keep only its count
            for longer.
          zh: >-
            大小取决于**最大的 ID**：像下面这样只来一个人，和一千万人全来，都是 1.25 MB。一天不算多，
            一年就是 456 MB。所以每天的位图要设置 TTL，长期只保留统计出的人数。
      - text: 10 MB
        say:
          en: That would be a byte for each user. A byte holds eight.
          zh: 那是每人一个字节。一个字节能放八个人。
    show:
      - {run: SETBIT today 9999999 1, reply: 0}
      - {run: STRLEN today, reply: 1250000}

  - say:
      en: >-
        Marketing has a weekend offer. The pane shows the whole week. Store in `weekenders` the users
        who came on day 6, day 7 or both, and on **no** other day.
      zh: >-
        运营要做周末活动，面板上是一整周的数据。请找出第 6 天或第 7 天来过、
        而其余五天**一次都没来**的用户，存入 `weekenders`。
    setup: [DEL today]
    show: [BITOP OR week day_1 day_2 day_3 day_4 day_5 day_6 day_7]
    challenge:
      goal:
        state:
          - {run: BITFIELD_RO weekenders GET u16 0, reply: [1296]}
      solution:
        - BITOP OR weekend day_6 day_7
        - BITOP DIFF weekenders weekend day_1 day_2 day_3 day_4 day_5
      hints:
        - en: First gather everyone who came at the weekend, under a key of your own.
          zh: 先把周末来过的人汇总到一个临时键里。
        - en: OR days 6 and 7. `DIFF` can then take all five weekdays away at once.
          zh: 对第 6、7 天做 OR，然后用 `DIFF` 一次减去五个工作日。
      mistakes:
        - attempt: BITOP DIFF weekenders day_6 day_7 day_1 day_2 day_3 day_4 day_5
          when: {typed: "bitop diff * day_6 day_7*"}
          say:
            en: "`DIFF` takes away every bitmap after the first, day 7 included. Unite the weekend beforehand."
            zh: "`DIFF` 会减去第一张之后的所有位图，第 7 天也被减掉了。要先把周末两天合并。"
        - attempt: BITOP AND weekenders day_6 day_7
          when: {typed: "bitop and * day_6 day_7"}
          say:
            en: That demands both days of the weekend. One is enough.
            zh: 这要求周末两天都来，其实来一天就算。
      explain:
        en: >-
          Users 5, 7 and 11. Seven plain bitmaps have answered questions that nobody had thought of when
          they were written. But `BITOP` reads every byte, so compute a big report once and keep it.
        zh: >-
          是用户 5、7、11。七张普通的位图，回答了记录时谁也没想到的问题。不过 `BITOP` 要读完每个字节，
          所以大报表应该算一次就存下来。

recap:
  - en: One bitmap for each day, and one bit for each user.
    zh: 每天一张位图，每个用户一位。
  - en: '`BITOP OR` is any day, `AND` is every day, and `DIFF` is "came, then did not".'
    zh: "`BITOP OR` 是任意一天，`AND` 是每一天，`DIFF` 是“来过，后来没来”。"
  - en: "`BITOP` answers a length in bytes. `BITCOUNT` counts the people."
    zh: "`BITOP` 返回的是字节数，数人头要用 `BITCOUNT`。"
  - en: Missing days are zeros, NOT flips whole bytes, and the highest ID sets the size.
    zh: 缺失的键按全 0 算，NOT 按整字节翻转，大小由最大的 ID 决定。
