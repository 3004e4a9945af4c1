format: 1
id: tour
title: {en: A three-minute tour, zh: 三分钟导览}
summary: {en: "Set a key, look inside, watch it expire", zh: 写入一个键，看看内部，等它过期}

steps:
  - say:
      en: >-
        A shop texts you a login code. It must remember the code for a minute, then forget it.
        That is a job for Redis, which keeps **values** under **keys**. We have stored the shop's
        name for you, and the pane shows how Redis holds it.
      zh: >-
        商店给你发了一条登录验证码。它要把验证码记住一分钟，然后忘掉。这正是 Redis
        擅长的事：它把**值**存在**键**里。我们先替你存了店名，面板上画的就是它在 Redis 里的样子。
    view: shop
    show:
      - run: SET shop "Corner Books"
        reply: OK

  - say:
      en: Now you. Store the code 4821 under the key `code`, by typing `SET code 4821`.
      zh: 轮到你了。输入 `SET code 4821`，把验证码 4821 存到键 `code` 里。
    view: code
    exercise:
      goal:
        state:
          - {run: GET code, reply: 4821}
      solution: SET code 4821
      hints:
        - en: "Three words with spaces between them: the command, the key, the value."
          zh: 三个词，用空格隔开：命令、键、值。
        - en: Type `SET code 4821` and press Enter. Lower case works for the command too.
          zh: 输入 `SET code 4821` 再按 Enter。命令写成小写也可以。
      mistakes:
        - attempt: SET CODE 4821
          when:
            typed: set code 4821
          say:
            en: Commands ignore letter case, but keys do not. The key must be `code`, in lower case.
            zh: 命令不区分大小写，但键区分。这里的键必须是小写的 `code`。
        - attempt: SET code = 4821
          when: {typed: "set code*=*"}
          say:
            en: Redis needs no equals sign. Spaces are all that separate the words.
            zh: Redis 不需要等号，词与词之间用空格隔开就行。
      explain:
        en: >-
          `OK` is all that a real Redis would tell you. The pane tells more: Redis saw that 4821 is
          a whole number, and keeps it as an **int** instead of four characters.
        zh: >-
          真正的 Redis 只会回你一个 `OK`，面板却告诉你更多：Redis 发现 4821 是整数，于是用 **int**
          编码保存，而不是存四个字符。

  - say:
      en: >-
        The customer has typed a code, and the shop must compare it. Read the stored one back.
        We have not told you the command: if you cannot guess it, type `:hint`.
      zh: 顾客填好了验证码，商店要核对。请把存着的验证码读出来。我们还没讲这个命令，猜不到就输入 `:hint`。
    exercise:
      goal:
        key: code
        reply: {one_of: [4821, [4821]]}
      solution: GET code
      hints:
        - en: Lines that start with a colon talk to the lab. The command you want is SET's opposite.
          zh: 以冒号开头的行是对实验室说的。你要找的命令和 SET 正好相对。
        - en: It is `GET`, followed by the key.
          zh: 是 `GET`，后面跟上键名。
      mistakes:
        - attempt: GET 4821
          say:
            en: Redis finds things by key, never by value. `(nil)` means that there is no key 4821.
            zh: Redis 只能按键查找，不能按值查找。`(nil)` 表示没有叫 4821 的键。
      explain:
        en: >-
          Reading leaves the key where it is, and there it would stay for ever. A login code
          should not. Next we give it a **time to live**, or TTL.
        zh: 读取不会动这个键，它会永远留在那里。验证码可不该这样。接下来给它设一个**生存时间**，也就是 TTL。

  - say:
      en: >-
        Give the code 8 seconds to live with `EXPIRE code 8`. Then take your hands off the keyboard,
        and watch its bar run out.
      zh: 输入 `EXPIRE code 8`，让验证码只活 8 秒。然后把手拿开，看着它的进度条走完。
    pane: ttl
    time: running
    exercise:
      goal:
        state:
          - {run: TTL code, reply: {between: [0, 60]}}
      solution: EXPIRE code 8
      hints:
        - en: The key comes first, and the seconds after it.
          zh: 先写键，再写秒数。
        - en: Type `EXPIRE code 8`.
          zh: 输入 `EXPIRE code 8`。
      mistakes:
        - attempt: EXPIRE 8 code
          say:
            en: Almost every command names its key first. Swap the two.
            zh: 几乎所有命令都是键在前面，把两者换一下。
      explain:
        en: >-
          The countdown has begun, and the shop need do nothing more. When the bar is empty, try
          `GET code` again: you may type anything in a lesson, at any time.
        zh: 倒计时开始了，商店什么都不用再管。等进度条走完，再试试 `GET code`：在课程里，你随时可以输入任何命令。

  - say:
      en: The 8 seconds are over. What does `GET code` answer now?
      zh: 8 秒已经过去。现在 `GET code` 会返回什么？
    # The pane follows the last key used, and `code` would give the answer away.
    setup: [":time +61s", GET shop]
    choices:
      - text: {en: '"4821", until someone deletes it', zh: '"4821"，直到有人删除它'}
        say:
          en: Nobody has to. Redis never hands out a key whose time is up.
          zh: 不用谁来删。时间到了的键，Redis 绝不会再返回。
      - text: {en: An error saying that it has expired, zh: 一个错误，说它已过期}
        say:
          en: Redis keeps no record of what has expired, so it could not say so.
          zh: Redis 不记录哪些键过期了，所以它说不出这样的错误。
      - text: {en: "(nil), as if it had never been set", zh: (nil)，就像从没写入过}
        right: true
        say:
          en: An expired key is simply gone. To the shop, a late code and no code look the same.
          zh: 过期的键就是没了。在商店看来，验证码过期和从没发过是一回事。
    show:
      - run: GET code
        reply: (nil)

  - say:
      en: >-
        The customer is in, with a session that lasts 30 minutes. You need not wait for that: the
        lab's clock is yours. Skip past it with `:time +31m`.
      zh: 顾客登录成功，会话有效期是 30 分钟。你不用真的等：实验室的时钟归你管。输入 `:time +31m` 快进过去。
    pane: ttl
    show:
      - run: SET session alice EX 1800
        reply: OK
    exercise:
      goal:
        typed: "*time *"
        state:
          - {run: EXISTS session, reply: 0}
      solution: ":time +31m"
      hints:
        - en: Begin the line with a colon, since it is for the lab and not for Redis.
          zh: 这一行是对实验室说的，不是对 Redis，所以要以冒号开头。
        - en: Type `:time +31m`. The m stands for minutes; s, h and d work too.
          zh: 输入 `:time +31m`。m 表示分钟，也可以用 s、h 和 d。
      mistakes:
        - attempt: ":time +31s"
          when: {typed: ":time +*"}
          say:
            en: The clock moved, but not far enough. The bar shows how long is left.
            zh: 时钟动了，但还不够。进度条上写着还剩多久。
        - attempt: time +31m
          when: {typed: "time *"}
          say:
            en: Without its colon the line went to Redis, whose TIME only tells the time.
            zh: 少了冒号，这一行就发给了 Redis，而 Redis 的 TIME 只会报时。
      explain:
        en: >-
          Half an hour passed in an instant, and the session with it. Did you notice how it was
          made? `EX 1800` gave it its value and its TTL in one command.
        zh: 半小时一晃而过，会话也随之消失。注意到它是怎么写入的吗？`EX 1800` 让一条命令同时设好了值和 TTL。

  - say:
      en: >-
        A second customer needs a code. Store 7305 under `code:bob`, so that it vanishes by itself
        after two minutes.
      zh: 第二位顾客也要验证码。把 7305 存到 `code:bob`，并让它两分钟后自动消失。
    pane: ttl
    challenge:
      goal:
        state:
          - {run: GET code:bob, reply: 7305}
          - {run: TTL code:bob, reply: {between: [100, 120]}}
      solution: SET code:bob 7305 EX 120
      hints:
        - en: You have seen two ways to give a key a TTL. Both count in seconds.
          zh: 你已经见过两种设置 TTL 的方法，单位都是秒。
        - en: SET it and then EXPIRE it, or put `EX 120` at the end of the SET.
          zh: 可以先 SET 再 EXPIRE，也可以在 SET 的末尾加上 `EX 120`。
      mistakes:
        - attempt: SET code:bob 7305 EX 2
          when:
            state:
              - {run: TTL code:bob, reply: {between: [0, 2]}}
          say:
            en: That is two seconds. How many seconds are two minutes?
            zh: 这是两秒。两分钟是多少秒？
      explain:
        en: >-
          That is a working login code. `SET` with `EX` is the better of the two ways: a program
          that crashes between a SET and an EXPIRE leaves a code that never dies.
        zh: >-
          一个能用的登录验证码就做好了。两种写法里，`SET` 加 `EX` 更好：程序如果在 SET 和 EXPIRE
          之间崩溃，就会留下一个永不过期的验证码。

recap:
  - en: "`SET` stores a value under a key, and `GET` reads it. Keys mind their letter case."
    zh: "`SET` 把值存到键里，`GET` 把它读出来。键区分大小写。"
  - en: "`EXPIRE`, or `SET` with `EX`, makes a key vanish by itself."
    zh: "`EXPIRE` 或带 `EX` 的 `SET` 能让键自动消失。"
  - en: "Lines with a colon are for the lab: `:time`, `:hint`, `:help`, `:lesson`."
    zh: 以冒号开头的是实验室命令：`:time`、`:hint`、`:help`、`:lesson`。
