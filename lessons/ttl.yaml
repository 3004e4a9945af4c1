format: 1
id: ttl
title: {en: Deadlines, zh: 过期时间}
summary:
  en: Four ways to set a TTL, and three ways to get it wrong
  zh: 设置 TTL 的四种方法，以及三个常见的坑
clock: 2021-09-03T12:45:32+08:00

steps:
  - say:
      en: >-
        A shop's coupons were meant to last 100 seconds. Some lasted a day, some vanished at once, and
        some are still valid. You will meet all three bugs. Your instrument is `TTL`: it answers the
        seconds left, **-1** for a key with no deadline, and **-2** for no key.
      zh: >-
        一家商店的优惠券本该 100 秒后失效，结果有的撑了一天，有的刚发就没了，还有的至今有效。
        这三个 bug 你都会遇到。排查工具是 `TTL`：它返回剩余秒数；键没有过期时间时返回 **-1**，
        键不存在时返回 **-2**。
    pane: keys
    show:
      - run: SET key value
        reply: OK
      - run: TTL key
        reply: -1
      - run: TTL nothing
        reply: -2

  - say:
      en: First, the way it should go. Give `key` 100 seconds to live.
      zh: 先看正常的情况。让 `key` 在 100 秒后过期。
    pane: ttl
    exercise:
      goal:
        state:
          - {run: TTL key, reply: {between: [95, 100]}}
      solution: EXPIRE key 100
      hints:
        - en: The command is EXPIRE, and it counts in seconds.
          zh: 命令是 EXPIRE，单位是秒。
        - en: Type `EXPIRE key 100`.
          zh: 输入 `EXPIRE key 100`。
      mistakes:
        - attempt: TTL key 100
          when:
            typed: ttl key ?*
          say:
            en: TTL only reads. The command that sets one is EXPIRE.
            zh: TTL 只能查看，设置要用 EXPIRE。
        - attempt: EXPIRE key 100s
          when:
            reply: {contains: not an integer}
          say:
            en: Write the bare number after the key. The command's name decides the unit.
            zh: 键后面只写数字，单位由命令名决定。
      explain:
        en: >-
          The reply 1 means that it was set; 0 would mean no such key. Redis does not count down. It
          stores the **instant** of the deadline, and TTL subtracts the time now. The lab's clock is
          paused, so the bar stands still.
        zh: >-
          返回 1 表示设置成功，返回 0 则说明键不存在。Redis 并不倒计时，
          它存的是过期的**时刻**，TTL 只是拿它减去当前时间。实验室的时钟暂停着，所以进度条不动。

  - say:
      en: >-
        The coupon service thinks in milliseconds. For 100 seconds it sends `SET key2 value2 EX
        100000`. How long does key2 live?
      zh: 优惠券服务习惯用毫秒。为了表示 100 秒，它发出 `SET key2 value2 EX 100000`。key2 能活多久？
    pane: ttl
    choices:
      - text: {en: 100 seconds, zh: 100 秒}
        say:
          en: Redis cannot guess the unit from the size of the number.
          zh: Redis 不会根据数字的大小去猜单位。
      - text: {en: Nearly 28 hours, zh: 将近 28 小时}
        right: true
        say:
          en: >-
            That is the first bug. `EX` is always seconds. Milliseconds have a **P** in the name:
            `PX`, `PEXPIRE` and `PTTL`.
          zh: >-
            这就是第一个 bug。`EX` 的单位永远是秒。以毫秒为单位的，
            名字里都带 **P**：`PX`、`PEXPIRE`、`PTTL`。
      - text: {en: It is refused as too long, zh: 时间太长，会被拒绝}
        say:
          en: A TTL of years is perfectly legal, so no error warns you.
          zh: TTL 长达几年也完全合法，不会有任何报错来提醒你。
    show:
      - run: SET key2 value2 EX 100000
        reply: OK
      - run: TTL key2
        reply: {between: [99990, 100000]}

  - say:
      en: "Repair it, as the service should have: make `key2` expire in 100000 **milliseconds**."
      zh: 请把它改对：让 `key2` 在 100000 **毫秒**后过期。
    pane: ttl
    exercise:
      goal:
        state:
          - {run: PTTL key2, reply: {between: [95000, 100000]}}
      solution: PEXPIRE key2 100000
      hints:
        - en: Put a P before EXPIRE, or SET it again with PX.
          zh: 在 EXPIRE 前面加个 P，或者用 PX 重新 SET 一次。
        - en: Type `PEXPIRE key2 100000`.
          zh: 输入 `PEXPIRE key2 100000`。
      mistakes:
        - attempt: EXPIRE key2 100000
          when:
            typed: [expire key2 100000, set key2 * ex 100000]
          say:
            en: Those are seconds again. Use the form with a P.
            zh: 这还是秒。请用带 P 的写法。
        - attempt: PEXPIRE key2 100
          when:
            state:
              - {run: PTTL key2, reply: {between: [0, 1000]}}
          say:
            en: That is the blink of an eye. A second has 1000 milliseconds.
            zh: 这只够眨一下眼。1 秒是 1000 毫秒。
      explain:
        en: >-
          A new deadline replaces the old one; they do not add up. Inside, every deadline is in
          milliseconds, whichever command set it.
        zh: 新的过期时间会取代旧的，不会累加。无论用哪条命令设置，Redis 内部都按毫秒保存。

  - say:
      en: >-
        A sale ends at a fixed moment, whenever the coupon was issued. In the lab it is September 3,
        2021, and `TIME` gives that as a Unix timestamp. Make `key3` expire **at** 1630644399.
      zh: >-
        促销在固定的时刻结束，与发券的早晚无关。
        实验室里现在是 2021 年 9 月 3 日，`TIME` 返回的就是此刻的 Unix 时间戳。
        请让 `key3` **在** 1630644399 这一刻过期。
    setup: [":reset", SET key value EX 100, SET key2 value2 PX 100000]
    pane: ttl
    show:
      - run: SET key3 value3
        reply: OK
      - run: TIME
        prints: "1630644332"
    exercise:
      goal:
        state:
          - {run: EXPIRETIME key3, reply: 1630644399}
      solution: EXPIREAT key3 1630644399
      hints:
        - en: "EXPIRE takes a duration. Its relative takes an instant: expire at."
          zh: EXPIRE 接受的是时长，它有个兄弟命令接受时刻：expire at。
        - en: Type `EXPIREAT key3 1630644399`.
          zh: 输入 `EXPIREAT key3 1630644399`。
      mistakes:
        - attempt: EXPIRED key3 1630644399
          when:
            typed: expired *
          say:
            en: There is no EXPIRED. The command ends in AT.
            zh: 没有 EXPIRED 这个命令，它是以 AT 结尾的。
        - attempt: EXPIREAT Key3 1630644399
          when:
            typed: expireat *
            reply: 0
          say:
            en: 0 means no such key. Keys mind their letter case, and this one is `key3`.
            zh: 返回 0 表示键不存在。键名区分大小写，这里是 `key3`。
        - attempt: EXPIRE key3 1630644399
          when:
            state:
              - {run: TTL key3, reply: {between: [1000000000, 2000000000]}}
          say:
            en: "That is 1.6 billion seconds **from now**: over 51 years. You want an instant."
            zh: 这是**从现在起** 16 亿秒，也就是 51 年多。你要设置的是时刻。
      explain:
        en: 1630644399 minus the time now leaves 67 seconds. `EXPIRETIME key3` reads the instant back.
        zh: 1630644399 减去当前时间，还剩 67 秒。用 `EXPIRETIME key3` 可以把这个时刻读回来。

  - say:
      en: >-
        The fourth form, `PEXPIREAT`, takes an instant in milliseconds. We set one on key4, and skipped to
        3522 ms before it. The other deadlines have passed on the way. Keep your eye on the bar of key4 as
        you go on.
      zh: >-
        第四种写法 `PEXPIREAT` 接受毫秒时间戳。我们给 key4 设了一个，然后快进到它过期前 3522 毫秒，
        其他几个键已经在途中过期了。进入下一步时，请盯着 key4 的进度条。
    pane: ttl
    show:
      - run: SET key4 value4
        reply: OK
      - run: PEXPIREAT key4 1630644499740
        reply: 1
      - ":time +164218ms"
      - run: PTTL key4
        reply: 3522

  - say:
      en: Now the clock is running. Watch key4 go.
      zh: 时钟走起来了，看着 key4 消失吧。
    pane: ttl
    time: running

  - say:
      en: >-
        A year later, someone stores key3 again, and pastes the same line: `EXPIREAT key3 1630644399`.
        What happens?
      zh: 一年后，有人重新写入了 key3，又原样粘贴了那行命令：`EXPIREAT key3 1630644399`。会发生什么？
    setup: [":time +365d", SET key3 value3]
    pane: keys
    choices:
      - text: {en: "An error: that time is past", zh: 报错：这个时刻已经过去}
        say:
          en: It would be kind, but Redis takes you at your word.
          zh: 要是这样就好了，可 Redis 只会照你说的做。
      - text: {en: "It answers 0, and the key stays", zh: 返回 0，键还在}
        say:
          en: 0 is for a key that does not exist, and this one does.
          zh: 键不存在才返回 0，而这个键是存在的。
      - text: {en: "It answers 1, and the key is gone", zh: 返回 1，键没了}
        right: true
        say:
          en: >-
            The second bug: a deadline in the past **deletes** the key, and reports success. Seconds
            given to PEXPIREAT do the same, as they mean January 1970. Work deadlines out from `TIME`.
          zh: >-
            第二个 bug：过期时刻如果已经过去，键会被**立即删除**，而且返回成功。
            把秒级时间戳传给 PEXPIREAT 也一样，因为那相当于 1970 年 1 月。过期时刻要根据 `TIME` 来算。
    show:
      - run: EXPIREAT key3 1630644399
        reply: 1
      - run: TTL key3
        reply: -2

  - say:
      en: >-
        In older code you will meet `SETEX`, which is SET with EX, the seconds first. The owner of
        `k3` has complained, and may keep the coupon for good. Take its deadline away, and leave the
        key.
      zh: >-
        在老代码里你会见到 `SETEX`，它等于 SET 加 EX，只是秒数写在值前面。`k3` 的主人投诉了，
        商店答应让这张券永久有效。请去掉它的过期时间，但保留这个键。
    pane: keys
    show:
      - run: SETEX k3 100 v3
        reply: OK
    exercise:
      goal:
        state:
          - {run: TTL k3, reply: -1}
          - {run: GET k3, reply: v3}
      solution: PERSIST k3
      hints:
        - en: One command does only this. Its name means "to go on existing".
          zh: 有一条命令专门做这件事，它的名字意思是“持续存在”。
        - en: Type `PERSIST k3`.
          zh: 输入 `PERSIST k3`。
      mistakes:
        - attempt: EXPIRE k3 -1
          when:
            state:
              - {run: EXISTS k3, reply: 0}
          say:
            en: "The key is gone: a TTL of 0 or -1 is a deadline already reached. Type `:retry`."
            zh: 键没了：把 TTL 设成 0 或 -1，等于已经到期。输入 `:retry` 重来。
      explain:
        en: >-
          Its TTL is -1 again. Beware that -1 is only something that TTL says: `EXPIRE k3 -1` would
          have deleted the key.
        zh: 它的 TTL 又是 -1 了。注意，-1 只是 TTL 的返回值：如果写 `EXPIRE k3 -1`，键会被直接删掉。

  - say:
      en: >-
        The coupon `k` has 100 seconds left. Someone corrects its text with `SET k v2`. What does `TTL
        k` answer then?
      zh: 优惠券 `k` 还剩 100 秒。有人用 `SET k v2` 改了一下它的内容。这时 `TTL k` 返回什么？
    setup: [SET k v EX 100]
    pane: keys
    choices:
      - text: {en: "-1: it never expires", zh: -1：永不过期}
        right: true
        say:
          en: >-
            The third bug. SET replaces the **whole key**, deadline and all. Commands that edit a
            value, such as INCR, APPEND and HSET, leave the key's deadline alone.
          zh: >-
            第三个 bug。SET 替换的是**整个键**，过期时间也一并清除。
            而 INCR、APPEND、HSET 这类在原值上修改的命令，不会动键的过期时间。
      - text: {en: "100: only the value changed", zh: 100：只有值变了}
        say:
          en: "That holds for commands that edit a value. SET does not edit: it starts afresh."
          zh: 修改原值的命令才是这样。SET 不是修改，而是从头写入。
      - text: {en: "-2: the key is deleted", zh: -2：键被删除了}
        say:
          en: The key is there, with its new value. Something else is missing.
          zh: 键还在，值也是新的。丢掉的是别的东西。
    show:
      - run: SET k v2
        reply: OK
      - run: TTL k
        reply: -1

  - say:
      en: >-
        The shop doubles its discount while a sale is on. Change `coupon` from `10off` to `20off`, so
        that it still expires exactly when it would have.
      zh: >-
        促销进行到一半，商店决定把优惠加倍。请把 `coupon` 从 `10off` 改成 `20off`，
        并且让它仍然在原来的时刻过期。
    setup: [":reset", SET coupon 10off EX 2717]
    pane: ttl
    challenge:
      goal:
        state:
          - {run: GET coupon, reply: 20off}
          - {run: TTL coupon, reply: {between: [2712, 2717]}}
      solution: SET coupon 20off KEEPTTL
      hints:
        - en: SET has an option for this. `:help set` lists them all.
          zh: SET 有一个专门的选项，`:help set` 里列出了全部选项。
        - en: End the SET with `KEEPTTL`.
          zh: 在 SET 的末尾加上 `KEEPTTL`。
      mistakes:
        - attempt: SET coupon 20off
          when:
            state:
              - {run: TTL coupon, reply: -1}
          say:
            en: The third bug, and now the deadline is lost. Type `:retry`, and tell SET to keep it.
            zh: 正是第三个 bug，原来的过期时间丢了。输入 `:retry`，这次让 SET 保留它。
        - attempt: SET coupon 20off EX 100
          when:
            state:
              - {run: GET coupon, reply: 20off}
          say:
            en: That is a new deadline, not the old one. Type `:retry`, and keep the one it had.
            zh: 这是新的过期时间，不是原来那个。输入 `:retry`，想办法保留原来的。
      explain:
        en: >-
          `KEEPTTL` does it in one step. Reading the TTL and setting it again also works on a paused
          clock; on a real one, the deadline drifts each time.
        zh: >-
          `KEEPTTL` 一步就能做到。先读出 TTL 再设回去，在暂停的时钟下也行；但在真实环境里，每改一次，
          过期时刻就会偏一点。

recap:
  - en: "`EXPIRE` takes a duration and `EXPIREAT` an instant. A **P** means milliseconds."
    zh: "`EXPIRE` 接受时长，`EXPIREAT` 接受时刻；带 **P** 的以毫秒为单位。"
  - en: "`TTL` answers -1 for no deadline, and -2 for no key."
    zh: "`TTL` 返回 -1 表示没有过期时间，-2 表示键不存在。"
  - en: A deadline in the past deletes the key at once.
    zh: 过期时刻已经过去，键会被立即删除。
  - en: "`PERSIST` removes a deadline. So does `SET`, unless you add `KEEPTTL`."
    zh: "`PERSIST` 会清除过期时间；`SET` 也会，除非加上 `KEEPTTL`。"
