format: 1
id: bitmap
title: {en: Bitmaps, zh: 位图}
summary:
  en: Turn a into b, then keep a year of sign-ins in 46 bytes
  zh: 把 a 变成 b，再用 46 字节记下一整年的签到

steps:
  - say:
      en: >-
        Your app has a sign-in calendar: for each user and each day, yes or no. That is one **bit** of
        news, and a database row for it takes hundreds. Redis lets you use the bits of a string one by
        one. Here is the letter `a`, as its eight bits.
      zh: >-
        你的应用有个签到日历：每个用户每一天，只有“签了”或“没签”。这点信息只值一个**比特位**，
        存成数据库的一行却要花几百位。Redis 允许你逐位使用一个字符串。面板上就是字母 `a` 的八个位。
    view: k1 as bits
    show:
      - run: SET k1 a
        reply: OK

  - say:
      en: >-
        `a` is 97, `b` is 98 and `c` is 99. The top row gives each bit's **offset**. What does `GET
        k1` answer after `SETBIT k1 6 1`?
      zh: >-
        `a` 是 97，`b` 是 98，`c` 是 99。最上面一行是每一位的**偏移量**。
        执行 `SETBIT k1 6 1` 之后，`GET k1` 会返回什么？
    setup: [SET k1 a]
    view: k1 as bits
    choices:
      - text: {en: '"b", the next letter', zh: '"b"，下一个字母'}
        say:
          en: The last bit, at offset 7, is worth 1. What is the one before it worth?
          zh: 最后一位（偏移量 7）代表 1，那它前面一位代表多少？
      - text: {en: '"c", two letters on', zh: '"c"，往后两个字母'}
        right: true
        say:
          en: >-
            Offset 0 is the highest bit, so offset 6 is worth 2, and 97 became 99. SETBIT's reply of 0
            is no failure: it is what the bit held before.
          zh: >-
            偏移量 0 是最高位，所以偏移量 6 代表 2，97 变成了 99。SETBIT 返回的 0 不是失败，
            而是这一位原来的值。
      - text: {en: "An error: k1 is a string, not a bitmap", zh: 报错：k1 是字符串，不是位图}
        say:
          en: Redis has no bitmap type. A bitmap is any string that you use bit commands on.
          zh: Redis 没有单独的位图类型。对字符串使用位命令，它就是位图。
    show:
      - run: SETBIT k1 6 1
        reply: 0
      - run: GET k1
        reply: c

  - say:
      en: We overshot. Turn this `c` into `b` by changing one bit.
      zh: 走过头了。请只改一个位，把这个 `c` 变成 `b`。
    view: k1 as bits
    exercise:
      goal:
        typed: [setbit *, bitfield *]
        state:
          - {run: GET k1, reply: b}
      solution: SETBIT k1 7 0
      hints:
        - en: 99 must become 98. Which bit is worth 1?
          zh: 99 要变成 98。哪一位代表 1？
        - en: SETBIT takes the key, the offset and the new bit. Clear offset 7.
          zh: SETBIT 的参数是键、偏移量和新的值。把偏移量 7 清零。
      mistakes:
        - attempt: SET BIT k1 7 0
          when:
            typed: set bit *
          say:
            en: SETBIT is one word. With a space, Redis reads a SET of the key `bit`.
            zh: SETBIT 是一个词。加了空格，Redis 会以为你要 SET 一个叫 `bit` 的键。
        - attempt: SET k1 b
          when:
            typed: set k1 *
          say:
            en: That replaced the whole string. Type `:retry`, and do it with one bit.
            zh: 这是把整个字符串换掉了。输入 `:retry`，再试着只改一位。
        - attempt: SETBIT k1 6 0
          when:
            typed: setbit k1 6 0
          say:
            en: "That is `a` again. `b` is 01100010: set offset 6 back to 1, and look at offset 7."
            zh: 这又变回 `a` 了。`b` 是 01100010：把偏移量 6 改回 1，再看看偏移量 7。
      explain:
        en: >-
          01100010 is `b`. From here on we stop caring which letters the bytes spell, and give each
          offset a meaning of our own.
        zh: >-
          01100010 就是 `b`。从现在起，我们不再关心这些字节拼出什么字母，
          而是自己给每个偏移量赋予含义。

  - say:
      en: >-
        The key `sean` is Sean's calendar, and **offset 0 is January 1**. We have recorded his sign-in
        on January 4. Record the one on January 9.
      zh: >-
        键 `sean` 是 Sean 的签到日历，**偏移量 0 是 1 月 1 日**。我们已经记下了他 1 月 4 日的签到，
        请你记下 1 月 9 日的。
    setup: [DEL sean]
    view: sean as bits
    show:
      - run: SETBIT sean 3 1
        reply: 0
    exercise:
      goal:
        state:
          - {run: GETBIT sean 8, reply: 1}
          - {run: BITCOUNT sean, reply: 2}
      solution: SETBIT sean 8 1
      hints:
        - en: Day 4 went to offset 3. Where does day 9 go?
          zh: 第 4 天在偏移量 3，那第 9 天呢？
        - en: Set offset 8 to 1, and clear any bit that you set by accident.
          zh: 把偏移量 8 设为 1；如果误设了别的位，把它清零。
      mistakes:
        - attempt: SETBIT sean 9 1
          when:
            state:
              - {run: GETBIT sean 9, reply: 1}
          say:
            en: Offset 9 is January 10. Clear it with `SETBIT sean 9 0`, and set the one before.
            zh: 偏移量 9 是 1 月 10 日。用 `SETBIT sean 9 0` 清掉它，再设置前一位。
        - attempt: SETBIT sean 81
          when:
            reply: {contains: wrong number}
          say:
            en: The offset and the bit are two arguments, with a space between them.
            zh: 偏移量和值是两个参数，中间要有空格。
      explain:
        en: >-
          Offset 8 lies in a second byte, so Redis grew the string and filled the rest with zeros. Had
          Sean signed in already today, the reply would have been 1: your check against a double
          reward comes free.
        zh: >-
          偏移量 8 落在第二个字节里，Redis 自动加长了字符串，其余的位补零。如果 Sean 今天已经签过，
          返回值就会是 1：防止重复领奖的检查也顺带有了。

  - say:
      en: >-
        BITCOUNT counts the ones, and can take a range. Sean signed in once in the first week, offsets
        0 to 6. What does `BITCOUNT sean 0 6` answer?
      zh: >-
        BITCOUNT 统计 1 的个数，还可以指定范围。
        第一周（偏移量 0 到 6）Sean 签到了一次。`BITCOUNT sean 0 6` 会返回什么？
    view: sean as bits
    choices:
      - text: {en: "1, for January 4", zh: 1，即 1 月 4 日那次}
        say:
          en: Nearly everyone expects that, and the bug goes live. What else could 0 and 6 be counting?
          zh: 几乎人人都这么想，于是 bug 就上线了。0 和 6 的单位还可能是什么？
      - text: {en: "7, for the days in the range", zh: 7，即范围内的天数}
        say:
          en: It counts only the bits that are 1.
          zh: 它只统计值为 1 的位。
      - text: {en: "2, with January 9 as well", zh: 2，连 1 月 9 日也算上}
        right: true
        say:
          en: >-
            The range is in **bytes**. Bytes 0 to 6 are the first 56 days, and the `>` marks show that
            both of Sean's bytes were read.
          zh: >-
            范围的单位是**字节**。字节 0 到 6 是前 56 天；
            从 `>` 标记可以看到，Sean 的两个字节都被读了。
    show:
      - run: BITCOUNT sean 0 6
        reply: 2

  - say:
      en: >-
        Now really count the first week. As you type the command, the hint after the cursor shows an
        option that changes the unit.
      zh: 现在来真正统计第一周。输入命令时，光标后的提示里有一个可以改变单位的选项。
    view: sean as bits
    exercise:
      goal:
        typed: [bitcount sean 0 6 bit, bitcount sean 0 -10 bit]
        reply: 1
      solution: BITCOUNT sean 0 6 BIT
      hints:
        - en: The option goes after the range. Its default is BYTE.
          zh: 这个选项写在范围后面，默认值是 BYTE。
        - en: Type `BITCOUNT sean 0 6 BIT`.
          zh: 输入 `BITCOUNT sean 0 6 BIT`。
      mistakes:
        - attempt: BITCOUNT sean 0 0
          when:
            typed: [bitcount sean 0 0, bitcount sean 0 0 byte]
          say:
            en: "Right by luck: byte 0 holds eight days, not seven. Count in bits."
            zh: 碰巧对了：字节 0 里是八天，不是七天。请按位统计。
        - attempt: BITCOUNT sean 0 7 BIT
          when:
            typed: bitcount sean [01] 7 bit
          say:
            en: Both ends are included, and January 1 is offset 0. A week is 0 to 6.
            zh: 范围包含两端，而且 1 月 1 日是偏移量 0。一周是 0 到 6。
      explain:
        en: >-
          Now the marks stop after seven bits. With `BIT`, which came in Redis 7.0, any window of days
          is one command.
        zh: 这次标记只覆盖了七个位。有了 Redis 7.0 加入的 `BIT` 选项，任意一段日期都能用一条命令统计。

  - say:
      en: >-
        Sean signs in on December 31, and the string reaches its full length: a whole year in **46
        bytes**, however often he came. (The size in the corner adds the key and spare room.) GETBIT
        reads one day, and BITPOS finds his first.
      zh: >-
        Sean 在 12 月 31 日也签了到，字符串也达到了最终的长度：不管他来过多少次，一整年只占 **46
        字节**（右上角的大小还算上了键和预留空间）。GETBIT 查某一天，BITPOS 找出他第一次签到的位置。
    view: sean as bits
    show:
      - run: GETBIT sean 8
        reply: 1
      - run: BITPOS sean 1
        reply: 3
      - run: SETBIT sean 364 1
        reply: 0
      - run: STRLEN sean
        reply: 46

  - say:
      en: >-
        Turn the idea round: one key for everyone, with the **user ID** as the offset. A teammate's
        line was meant to mark user 0 as online, and failed. Mark users 0 and 1 as online in
        `onlineusers`, and leave user 2 offline.
      zh: >-
        换个方向：所有人共用一个键，拿**用户 ID** 当偏移量。同事想把 0 号用户标为在线，命令却报错了。
        请在 `onlineusers` 里把 0 号和 1 号用户标为在线，2 号保持离线。
    view: onlineusers as bits
    show:
      - run: SETBIT onlineusers 01
        reply: {contains: wrong number of arguments}
    exercise:
      goal:
        state:
          - {run: BITCOUNT onlineusers 0 1 BIT, reply: 2}
          - {run: GETBIT onlineusers 2, reply: 0}
      solution: [SETBIT onlineusers 0 1, SETBIT onlineusers 1 1]
      hints:
        - en: "`01` is two arguments that have run together. You need one command for each user."
          zh: "`01` 其实是粘在一起的两个参数。每个用户各用一条命令。"
        - en: Start with `SETBIT onlineusers 0 1`. A bit that you never set is 0.
          zh: 先输入 `SETBIT onlineusers 0 1`。没设置过的位本来就是 0。
      mistakes:
        - attempt: SETBIT onlineusers 11
          when:
            reply: {contains: wrong number}
          say:
            en: SETBIT takes exactly one offset and one bit, with a space between them.
            zh: SETBIT 只接受一个偏移量和一个值，中间用空格隔开。
      explain:
        en: >-
          `BITCOUNT onlineusers` is now the number of users online. One MiB has 8,388,608 bits, so it
          has room for as many users.
        zh: 现在 `BITCOUNT onlineusers` 就是在线人数。1 MiB 有 8,388,608 个位，也就能容纳这么多用户。

  - say:
      en: A third user comes online, with the ID 79,999,999. How long is `onlineusers` then?
      zh: 第三位用户上线了，ID 是 79,999,999。这时 `onlineusers` 有多长？
    view: onlineusers as bits
    choices:
      - text: {en: 10 million bytes, zh: 一千万字节}
        right: true
        say:
          en: >-
            You pay for the **highest offset**, not for the ones. An ID of 2 billion would take 250
            MB, and at 2^32 Redis refuses, as you see. Bitmaps suit small, dense IDs; for scattered
            ones, use a set.
          zh: >-
            决定大小的是**最大的偏移量**，而不是 1 的个数。ID 到 20 亿就要 250 MB；到了 2^32，Redis
            会直接拒绝，见最后一条命令。位图适合小而密集的 ID，稀疏的 ID 请用集合。
      - text: {en: "1 byte: three bits fit in it", zh: 1 字节：三个位放得下}
        say:
          en: A bit has no label. Only its position says whose it is.
          zh: 位上没有标签，它属于谁，全靠位置来表示。
      - text: {en: "A few bytes: the zeros are compressed", zh: 几个字节：中间的 0 会被压缩}
        say:
          en: In memory it is a plain string, with every zero in its place.
          zh: 在内存里它就是普通字符串，每个 0 都实实在在占着位置。
    show:
      - run: SETBIT onlineusers 79999999 1
        reply: 0
      - run: STRLEN onlineusers
        reply: 10000000
      - run: SETBIT onlineusers 4294967296 1
        reply: {contains: out of range}

  - say:
      en: >-
        Back to Sean, whose calendar has filled up. He gets a badge for six sign-ins in **February**.
        With one command, count his sign-ins in that month. January has 31 days, and February has 28.
      zh: >-
        回到 Sean，他的日历上又多了不少记录。**二月**签到满六次可以得一枚徽章。
        请用一条命令统计他二月的签到次数。一月有 31 天，二月有 28 天。
    setup:
      - DEL onlineusers sean
      - BITFIELD sean SET u32 0 276824067 SET u32 32 12845168 SET u1 364 1
      - BITCOUNT sean 0 0
    view: sean as bits
    challenge:
      goal:
        typed: bitcount sean 31 58 bit
        reply: 6
      solution: BITCOUNT sean 31 58 BIT
      hints:
        - en: January takes offsets 0 to 30. Both ends of a range are included.
          zh: 一月占了偏移量 0 到 30。范围包含两端。
        - en: February is offsets 31 to 58. Remember the unit.
          zh: 二月是偏移量 31 到 58。别忘了单位。
      mistakes:
        - attempt: BITCOUNT sean 32 59 BIT
          when:
            typed: bitcount sean 32 * bit
          say:
            en: February 1 is day 32, but days count from 1 and offsets from 0.
            zh: 2 月 1 日是第 32 天，但天数从 1 算起，偏移量从 0 算起。
        - attempt: BITCOUNT sean 31 59 BIT
          when:
            typed: bitcount sean * bit
          say:
            en: "Check both ends: January 31 is offset 30, and March 1 is offset 59."
            zh: 检查一下两端：1 月 31 日是偏移量 30，3 月 1 日是偏移量 59。
        - attempt: BITCOUNT sean 31 58
          when:
            typed: bitcount sean *
          say:
            en: That range is in bytes again.
            zh: 这个范围的单位又成字节了。
      explain:
        en: >-
          Six: he earns the badge, with sign-ins on the very first and last days of the month. A range
          that was off by one day could have cost him the badge.
        zh: 六次，徽章到手。其中两次正好在二月的第一天和最后一天，范围只要差一天，他就可能拿不到了。

recap:
  - en: A bitmap is a string. `SETBIT` answers the bit's old value; offsets start at 0.
    zh: 位图就是字符串。`SETBIT` 返回这一位的旧值，偏移量从 0 开始。
  - en: The offset can be a day, with a key per user, or a user, with a key per day.
    zh: 可以每人一个键、用日期作偏移量，也可以每天一个键、用用户 ID 作偏移量。
  - en: The range of `BITCOUNT` is in bytes, unless you add `BIT`.
    zh: "`BITCOUNT` 的范围以字节为单位，除非加上 `BIT`。"
  - en: The highest offset sets the size, up to 2^32 bits, or 512 MiB.
    zh: 大小由最大的偏移量决定，上限是 2^32 位，即 512 MiB。
