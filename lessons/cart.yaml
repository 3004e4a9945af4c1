format: 1
id: cart
title: {en: A shopping cart, zh: 购物车}
summary:
  en: One hash for each cart, with a TTL on a single line of it
  zh: 每个购物车一个哈希，还能给单个字段设置过期时间

steps:
  - say:
      en: >-
        Customer 1001 puts a teapot, product 10088, in her cart. A cart is a small table of product
        and quantity, and each tap changes just one row. That is a **hash**: one key that holds
        **fields**, each with a value of its own.
      zh: >-
        顾客 1001 把一把茶壶（商品 10088）放进了购物车。购物车就是一张“商品—数量”的小表，
        每点一下只改其中一行。这正是**哈希**：一个键里装着许多**字段**，每个字段有自己的值。
    view: cart:1001 as structure
    show:
      - run: HSET cart:1001 10088 1
        reply: 1

  - say:
      en: >-
        She taps **+**. She may have the shop open on her phone too, so do not read the quantity and
        write it back: have Redis add 1 to the field `10088`.
      zh: >-
        她点了一下 **+**。她的手机上可能也开着这个页面，所以不要先读出数量再写回去：
        让 Redis 直接给字段 `10088` 加 1。
    view: cart:1001 as entries
    exercise:
      goal:
        typed: hincrby*
        state:
          - {run: HGET cart:1001 10088, reply: 2}
      solution: HINCRBY cart:1001 10088 1
      hints:
        - en: Hash commands begin with H. This one is the hash's INCRBY.
          zh: 哈希的命令都以 H 开头，你要找的是哈希版的 INCRBY。
        - en: Type `HINCRBY cart:1001 10088 1`.
          zh: 输入 `HINCRBY cart:1001 10088 1`。
      mistakes:
        - attempt: HINCR cart:1001 10088
          when:
            typed: hincr *
          say:
            en: A fair guess, but there is no HINCR. There is only the form with BY and an amount.
            zh: 猜得有道理，可惜没有 HINCR，只有带 BY 和增量的那种。
        - attempt: HINCRBY cart:1001 10088
          when:
            reply: {contains: wrong number}
          say:
            en: "It needs three things: the key, the field and the amount, even if that is 1."
            zh: 它需要三个参数：键、字段、增量。增量是 1 也不能省。
        - attempt: HSET cart:1001 10088 2
          when:
            typed: [hset *, hmset *]
          say:
            en: That would wipe out a tap on her phone. Type `:retry`, and send the change instead.
            zh: 这会抹掉她在手机上点的那一下。输入 `:retry`，改为发送增量。
      explain:
        en: >-
          The reply is the new quantity. A missing field counts as 0, so the same command can also put
          a product in the cart for the first time.
        zh: 返回值就是新的数量。字段不存在时按 0 处理，所以第一次加入购物车也可以用这条命令。

  - say:
      en: >-
        She thinks again, and types 1 in the quantity box. The shop sends `HSET cart:1001 10088 1`,
        and Redis answers **0**. What went wrong?
      zh: >-
        她想了想，在数量框里填了 1。商店发出 `HSET cart:1001 10088 1`，Redis 返回了 **0**。
        哪里出了问题？
    view: cart:1001 as entries
    choices:
      - text: {en: "The field exists, so the write was refused", zh: 字段已经存在，写入被拒绝了}
        say:
          en: That would be HSETNX. Plain HSET always writes.
          zh: 那是 HSETNX 的行为，HSET 总是会写入。
      - text: {en: "Nothing: the quantity is now 1", zh: 没有问题：数量已经是 1 了}
        right: true
        say:
          en: >-
            HSET counts the fields that were **new**. An update adds none, so it answers 0. Code that
            reads 0 as failure shows an error for every change that worked.
          zh: >-
            HSET 返回的是**新增**字段的个数。更新不算新增，所以是 0。如果代码把 0 当成失败，
            每次修改成功都会弹出一个错误。
      - text: {en: HSET cannot lower a number, zh: HSET 不能把数字改小}
        say:
          en: HSET does not look at the old value at all.
          zh: HSET 根本不看旧值。
    show:
      - run: HSET cart:1001 10088 1
        reply: 0

  - say:
      en: >-
        Now she adds one tray, product `20088`, and four cups, product `30088`. Put both in the cart.
        One command can do it.
      zh: >-
        接着她又加了一个托盘（商品 `20088`）和四只茶杯（商品 `30088`）。请把它们放进购物车，
        一条命令就够。
    view: cart:1001 as entries
    exercise:
      goal:
        state:
          - {run: HMGET cart:1001 10088 20088 30088, reply: [1, 1, 4]}
      solution: HSET cart:1001 20088 1 30088 4
      hints:
        - en: "After the key, HSET takes any number of pairs: field, then value."
          zh: 在键的后面，HSET 可以接任意多对“字段 值”。
        - en: Type `HSET cart:1001 20088 1 30088 4`.
          zh: 输入 `HSET cart:1001 20088 1 30088 4`。
      mistakes:
        - attempt: HSET cart:1001 1 20088 4 30088
          when:
            state:
              - {run: HEXISTS cart:1001 1, reply: 1}
          say:
            en: "She now has 20,088 of product 1. Type `:retry`: the field comes before its value."
            zh: 她现在买了 20088 件 1 号商品。输入 `:retry`，字段要写在值的前面。
        - attempt: HSET cart:1001 20088 30088 4
          when:
            reply: {contains: wrong number}
          say:
            en: Each field needs its own value.
            zh: 每个字段都要有自己的值。
      explain:
        en: >-
          Older code uses HMSET for this. It still works, but HSET has taken several pairs since Redis
          4.0.
        zh: >-
          老代码里会用 HMSET 来做这件事。它现在还能用，
          不过从 Redis 4.0 起，HSET 就能一次写多个字段了。

  - say:
      en: >-
        The cart page reads everything with `HGETALL`, as here. But the badge on the cart icon, on
        every page, needs only one number: how many **different products**. Ask for just that.
      zh: >-
        购物车页面用 `HGETALL` 读出全部内容，就像下面这样。而每个页面上的购物车角标只需要一个数字：
        一共有**几种商品**。请只查这个数。
    view: cart:1001 as entries
    show:
      - run: HGETALL cart:1001
        reply: [10088, 1, 20088, 1, 30088, 4]
    exercise:
      goal:
        key: cart:1001
        reply: 3
      solution: HLEN cart:1001
      hints:
        - en: "You want the number of fields: the hash's length."
          zh: 你要的是字段的个数，也就是哈希的长度。
        - en: Type `HLEN cart:1001`.
          zh: 输入 `HLEN cart:1001`。
      mistakes:
        - attempt: HVALS cart:1001
          when:
            typed: [hvals *, hkeys *]
          say:
            en: That is a list, and you would still have to count it. Ask for the length.
            zh: 这返回的是一个列表，你还得自己数。直接查长度吧。
        - attempt: HVALUES cart:1001
          when:
            typed: hvalues *
          say:
            en: It is spelt HVALS, and it lists the quantities. You want the number of fields.
            zh: 正确的拼写是 HVALS，它列出的是各个数量。你要的是字段个数。
      explain:
        en: >-
          Three products. For the six **pieces** there is no command: fetch the quantities with
          `HVALS`, and add them up in your program.
        zh: >-
          三种商品。如果想显示一共六**件**，Redis 没有现成的命令：用 `HVALS` 取出各个数量，
          在程序里求和。

  - say:
      en: She taps **-** on the tray. Take one away from product `20088`.
      zh: 她在托盘上点了一下 **-**。请把商品 `20088` 的数量减一。
    view: cart:1001 as entries
    exercise:
      goal:
        state:
          - {run: HGET cart:1001 20088, reply: 0}
      solution: HINCRBY cart:1001 20088 -1
      hints:
        - en: You already know the command. An amount can be negative.
          zh: 这条命令你已经用过了，增量可以是负数。
        - en: Type `HINCRBY cart:1001 20088 -1`.
          zh: 输入 `HINCRBY cart:1001 20088 -1`。
      mistakes:
        - attempt: HDECR cart:1001 20088
          when:
            typed: hdecr*
          say:
            en: Hashes have no HDECR or HDECRBY. Add a negative amount.
            zh: 哈希没有 HDECR，也没有 HDECRBY。加一个负数就行。
        - attempt: HDEL cart:1001 20088
          when:
            state:
              - {run: HEXISTS cart:1001 20088, reply: 0}
          say:
            en: That is the bin button, which comes next. Type `:retry`, and just subtract.
            zh: 这是“删除”按钮，下一步才用到。输入 `:retry`，先只做减法。
      explain:
        en: >-
          Look at the pane: she has **zero trays**, and the badge would still say 3. Another tap would
          make it -1. To Redis, 0 is a value like any other; the rule is yours to enforce.
        zh: >-
          看看面板：购物车里留着**零个托盘**，角标仍然是 3，再点一下还会变成 -1。
          对 Redis 来说，0 只是个普通的值，业务规则得由你来保证。

  - say:
      en: >-
        The reply was 0, so the shop should remove that row. Take `20088` out of the cart, and leave
        the rest.
      zh: 既然返回了 0，商店就该删掉这一行。请把 `20088` 从购物车里移除，其他商品保留。
    view: cart:1001 as entries
    exercise:
      goal:
        state:
          - {run: HMGET cart:1001 10088 20088 30088, reply: [1, nil, 4]}
      solution: HDEL cart:1001 20088
      hints:
        - en: DEL removes keys. Its hash relative removes fields.
          zh: DEL 删的是键，哈希版的 DEL 删的才是字段。
        - en: Type `HDEL cart:1001 20088`.
          zh: 输入 `HDEL cart:1001 20088`。
      mistakes:
        - attempt: HDEL cart:1001
          when:
            reply: {contains: wrong number}
          say:
            en: HDEL must be told which field. To drop a whole cart, you would use DEL.
            zh: HDEL 必须指明字段。要删掉整个购物车，才用 DEL。
        - attempt: DEL cart:1001 20088
          when:
            state:
              - {run: EXISTS cart:1001, reply: 0}
          say:
            en: DEL took both words for keys, and her whole cart is gone. Type `:retry`.
            zh: DEL 把两个参数都当成了键，整个购物车都没了。输入 `:retry` 重来。
      explain:
        en: When the last field goes, the key goes with it. An empty cart takes no memory at all.
        zh: 最后一个字段删掉时，键也会随之消失。空的购物车完全不占内存。

  - say:
      en: >-
        The teapot is on flash sale, and is held for only 60 seconds. The cups may stay. Give that
        **one field** a TTL. The form is `HEXPIRE key seconds FIELDS count field`.
      zh: >-
        茶壶是秒杀商品，只保留 60 秒，茶杯则可以一直放着。请只给**这一个字段**设置 TTL，
        格式是 `HEXPIRE key seconds FIELDS count field`。
    view: cart:1001 as structure
    exercise:
      goal:
        state:
          - {run: HTTL cart:1001 FIELDS 2 10088 30088, reply: [{between: [55, 60]}, -1]}
          - {run: TTL cart:1001, reply: -1}
      solution: HEXPIRE cart:1001 60 FIELDS 1 10088
      hints:
        - en: FIELDS is typed as it stands. The count is how many field names follow.
          zh: FIELDS 要原样写上，count 是后面跟着几个字段名。
        - en: Type `HEXPIRE cart:1001 60 FIELDS 1 10088`.
          zh: 输入 `HEXPIRE cart:1001 60 FIELDS 1 10088`。
      mistakes:
        - attempt: EXPIRE cart:1001 60
          when:
            state:
              - {run: TTL cart:1001, reply: {between: [0, 100000]}}
          say:
            en: That dooms the whole cart. Undo it with `PERSIST cart:1001`, and use HEXPIRE.
            zh: 这会让整个购物车过期。先用 `PERSIST cart:1001` 撤销，再用 HEXPIRE。
        - attempt: HEXPIRE cart:1001 60 10088
          when:
            typed: hexpire *
            reply: {contains: ERR}
          say:
            en: "Between the seconds and the field go two more words: `FIELDS 1`."
            zh: 秒数和字段名之间还要写两个词：`FIELDS 1`。
      explain:
        en: >-
          Each field has gained a third box, for its deadline. You may read that only whole keys can
          expire: that was true until Redis 7.4.
        zh: >-
          每个字段都多出了第三格，用来放过期时间。你可能听说过“只有整个键才能过期”，
          那是 Redis 7.4 之前的事了。

  - say:
      en: >-
        She goes to make tea. A minute later the teapot has left her cart by itself, and the cups are
        still there.
      zh: 她去泡了杯茶。一分钟后，茶壶自己从购物车里消失了，茶杯还在。
    view: cart:1001 as entries
    show:
      - ":time +61s"
      - run: HGETALL cart:1001
        reply: [30088, 4]

  - say:
      en: >-
        Hashes suit settings too. Here one holds the payment service's `url` and its switch. The URL
        must gain `/v2` at its end. Which command will do it?
      zh: >-
        哈希也很适合存配置。这个哈希里是支付服务的 `url` 和开关。现在要在 URL 末尾加上 `/v2`，
        哪条命令能做到？
    setup: [DEL invoke:pay, HSET invoke:pay url http://pay.example enabled true]
    view: invoke:pay as entries
    choices:
      - text: {en: "APPEND, on the key", zh: 对这个键用 APPEND}
        say:
          en: APPEND, GETRANGE and SETBIT are for strings. On a hash they answer WRONGTYPE.
          zh: APPEND、GETRANGE、SETBIT 都是字符串命令，用在哈希上会报 WRONGTYPE。
      - text: {en: "HAPPEND, on the field", zh: 对这个字段用 HAPPEND}
        say:
          en: There is no such command. A field can do less than a string.
          zh: 没有这个命令。字段能做的事比字符串少。
      - text: {en: "HSET, with the whole new URL", zh: 用 HSET 写入完整的新 URL}
        right: true
        say:
          en: >-
            A field can be read, replaced or incremented, but has no append, range or bit commands.
            What you gain is independence: changing `url` cannot undo a colleague's change to
            `enabled`.
          zh: >-
            字段可以读取、替换、做加法，但没有追加、截取和位操作。换来的好处是互不干扰：你改 `url`，
            不会覆盖掉同事对 `enabled` 的修改。
    show:
      - run: APPEND invoke:pay /v2
        reply: {contains: WRONGTYPE}
      - run: HSET invoke:pay url http://pay.example/v2
        reply: 0

  - say:
      en: >-
        Another customer's cart, `cart:001`, is in the pane. He wants two more of `prod:01`, and no
        `prod:03` at all. And `prod:02` may be held for only ten minutes. Make it so.
      zh: >-
        面板上是另一位顾客的购物车 `cart:001`。他想再加两件 `prod:01`，不要 `prod:03` 了；另外
        `prod:02` 只能保留十分钟。请完成这三处改动。
    setup: [DEL cart:001, HSET cart:001 prod:01 1 prod:02 1 prod:03 1]
    view: cart:001 as entries
    challenge:
      goal:
        state:
          - {run: HMGET cart:001 prod:01 prod:02 prod:03, reply: [3, 1, nil]}
          - {run: HTTL cart:001 FIELDS 2 prod:01 prod:02, reply: [-1, {between: [590, 600]}]}
          - {run: TTL cart:001, reply: -1}
      solution:
        - HINCRBY cart:001 prod:01 2
        - HDEL cart:001 prod:03
        - HEXPIRE cart:001 600 FIELDS 1 prod:02
      hints:
        - en: Three changes, three commands, in any order. Ten minutes are 600 seconds.
          zh: 三处改动，三条命令，顺序不限。十分钟是 600 秒。
        - en: HINCRBY by 2, HDEL, and `HEXPIRE cart:001 600 FIELDS 1 prod:02`.
          zh: 用 HINCRBY 加 2，用 HDEL 删除，再输入 `HEXPIRE cart:001 600 FIELDS 1 prod:02`。
      mistakes:
        - attempt: HSET cart:001 prod:01 2
          when:
            typed: hset *
            state:
              - {run: HGET cart:001 prod:01, reply: 2}
          say:
            en: He had one, and wants two **more**.
            zh: 他原来有一件，要的是**再加**两件。
        - attempt: HINCRBY cart:001 prod:03 -1
          when:
            state:
              - {run: HGET cart:001 prod:03, reply: 0}
          say:
            en: A quantity of 0 is still a row in the cart. Remove the field.
            zh: 数量为 0 的商品仍然占着一行，要把字段删掉。
        - attempt: HEXPIRE cart:001 10 FIELDS 1 prod:02
          when:
            state:
              - {run: HTTL cart:001 FIELDS 1 prod:02, reply: [{between: [0, 60]}]}
          say:
            en: HEXPIRE counts in seconds.
            zh: HEXPIRE 的单位是秒。
        - attempt: EXPIRE cart:001 600
          when:
            state:
              - {run: TTL cart:001, reply: {between: [0, 100000]}}
          say:
            en: That is the whole cart. `PERSIST cart:001`, and give the TTL to the field.
            zh: 这是给整个购物车设的。先 `PERSIST cart:001`，再给字段设置 TTL。
      explain:
        en: Every button of the cart is one small command, and none of them had to read the cart first.
        zh: 购物车上的每个按钮都对应一条小小的命令，而且没有一条需要先把购物车读出来。

recap:
  - en: "A cart is a hash: the user is the key, products are fields, quantities values."
    zh: 购物车就是哈希：用户是键，商品是字段，数量是值。
  - en: "`HINCRBY` adds and subtracts. A field at 0 stays until you `HDEL` it."
    zh: "`HINCRBY` 既能加也能减；减到 0 的字段仍然存在，要用 `HDEL` 删除。"
  - en: "`HSET` counts new fields, so 0 is no failure. `HLEN` counts them all."
    zh: "`HSET` 返回新增字段数，0 不代表失败；`HLEN` 返回字段总数。"
  - en: "`HEXPIRE` gives one field a TTL."
    zh: "`HEXPIRE` 可以给单个字段设置 TTL。"
