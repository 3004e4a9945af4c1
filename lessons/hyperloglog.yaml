format: 1
id: hyperloglog
title: {en: Counting without remembering, zh: 不记名字，也能数人头}
summary: {en: "Unique visitors in 12 KiB, with a HyperLogLog", zh: 用 HyperLogLog 在 12 KiB 里统计 UV}

steps:
  - say:
      en: >-
        How many **different** people saw the home page today? A set knows exactly, by keeping every name:
        half a megabyte for these 10,000. Now multiply by every page and every day, all to print one
        number.
      zh: >-
        今天有多少**不同的**人看过首页（UV）？集合能给出精确答案，代价是记住每个名字：
        这一万人就占了半兆内存。再乘上每个页面、每一天，而你要的只是一个数。
    setup: [":fill set uv:set 10000"]
    pane: keys
    show:
      - {run: SCARD uv:set, reply: 10000}
      - {run: MEMORY USAGE uv:set, reply: {between: [300000, 600000]}}

  - say:
      en: >-
        There is a trick. Each visitor tosses a coin until it lands heads, and you note only the
        **longest** game. Today's took 10 tosses. About how many people played?
      zh: >-
        有个巧办法：让每位访客抛硬币，抛出正面为止，你只记下**最多**抛了几次。今天的纪录是 10 次。
        大约有多少人抛过？
    pane: keys
    choices:
      - text: {en: About 10, zh: 大约 10 人}
        say:
          en: Nine tails in a row, among ten people? That would be great luck.
          zh: 才十个人就有人连出九次反面？那运气也太好了。
      - text: {en: Several hundred, zh: 几百人}
        right: true
        say:
          en: >-
            Nine tails in a row happen once in 512 games, so a rare record betrays a large crowd. A
            **HyperLogLog** uses the bits of a name's hash as the coin, so the same name always tosses the
            same way.
          zh: >-
            连续九次反面，平均 512 局才出现一次，所以纪录越罕见，说明人越多。**HyperLogLog**
            把名字的哈希值的各个位当作硬币，于是同一个名字每次抛出的结果都一样。
      - text: {en: About a million, zh: 大约一百万人}
        say:
          en: Among a million, somebody would have needed about 20 tosses.
          zh: 一百万人里，总会有人抛到 20 次左右。

  - say:
      en: >-
        Watch one toss. `PFADD` takes a key and visitors, just as `SADD` does. Record a visit by `bob` in
        `uv:home`.
      zh: >-
        来看一次“抛硬币”。`PFADD` 的用法和 `SADD` 一样，后面跟键和访客。请在 `uv:home` 里记下 `bob`
        的一次访问。
    view: uv:home
    exercise:
      goal:
        typed: "pfadd uv:home bob"
        state:
          - {run: PFCOUNT uv:home, reply: {between: [1, 100]}}
      solution: PFADD uv:home bob
      hints:
        - en: The commands start with PF, for Philippe Flajolet, who led the work on the method.
          zh: 命令以 PF 开头，纪念这个算法的主要作者 Philippe Flajolet。
        - en: Type `PFADD uv:home bob`.
          zh: 输入 `PFADD uv:home bob`。
      mistakes:
        - attempt: SADD uv:home bob
          say:
            en: That made an ordinary set. `DEL uv:home`, and use `PFADD`.
            zh: 这建的是普通集合。先 `DEL uv:home`，再用 `PFADD`。
      explain:
        en: >-
          One record could be luck, so Redis keeps 16,384, called **registers**. The last bits of
          bob's hash picked #11962. Leftward from there come three 0s and a 1: four tosses, so it
          holds 4. The name is stored nowhere.
        zh: >-
          只记一个纪录太看运气，所以 Redis 记 16,384 个，叫作**寄存器**（桶）。bob 的哈希末尾选中了
          #11962；再往前是三个 0 和一个 1，相当于抛了四次，于是记下 4。名字本身哪儿也没存。

  - say:
      en: Bob reloads the page a hundred times. Nothing remembers his name. What happens to the count?
      zh: bob 把页面刷新了一百次，而他的名字并没有被记下来。计数会怎样？
    view: uv:home
    choices:
      - text: {en: It stays at 1, zh: 一直是 1}
        right: true
        say:
          en: >-
            The same name picks the same register and tosses the same 4, which beats no record. That is
            how repeats vanish without anyone being remembered.
          zh: 同一个名字总是选中同一个寄存器，抛出同一个 4，破不了纪录。不用记住任何人，重复就这样被去掉了。
      - text: {en: "It creeps up, when he tosses a longer run", zh: 慢慢变大，因为他总会抛出更长的纪录}
        say:
          en: His coin is his hash, and that never changes.
          zh: 他的“硬币”是哈希值，而哈希值不会变。
    show:
      - {run: PFADD uv:home bob, reply: 0}
      - {run: PFCOUNT uv:home, reply: 1}

  - say:
      en: >-
        The set's 10,000 visitors have also gone into `uv:mon`. In the pane, each record is about half
        as common as the one before, as with coins. That shape gives the estimate: ask Redis for it.
      zh: >-
        集合里的那一万名访客，也都记进了 `uv:mon`。从面板可以看到，纪录每高一级，数量就大约少一半，
        和抛硬币一样，估算值就是从这个分布算出来的。请用命令把它查出来。
    setup: [":fill hll uv:mon 10000"]
    view: uv:mon as histogram
    exercise:
      goal:
        key: uv:mon
        reply: 9914
      solution: PFCOUNT uv:mon
      hints:
        - en: You saw the command in the last step.
          zh: 上一步刚出现过这条命令。
        - en: Type `PFCOUNT uv:mon`.
          zh: 输入 `PFCOUNT uv:mon`。
      mistakes:
        - attempt: SCARD uv:mon
          when: {typed: ["scard uv:mon", "pfcard *"]}
          say:
            en: This is not a set, and has no members to count. The command is `PFCOUNT`.
            zh: 它不是集合，没有成员可数。要用 `PFCOUNT`。
      explain:
        en: >-
          9,914 for 10,000: 0.86% low. The **standard error** is 0.81%, which is a typical miss and not a
          limit. Good for a dashboard; not for an invoice.
        zh: >-
          实际一万，估出 9,914，少了 0.86%。它的**标准误差**是 0.81%，这是典型的偏差，不是上限。
          用来做报表没问题，用来算钱可不行。

  - say:
      en: "`uv:mon` is now 12 KiB long. How long would it be after 100 million visitors?"
      zh: "`uv:mon` 现在长 12 KiB。如果来了一亿名访客，它会有多长？"
    pane: keys
    choices:
      - text: 12 KiB
        right: true
        say:
          en: >-
            16,384 registers of 6 bits are 12 KiB, whatever they hold; the allocator rounds that up to 14.
            `uv:home` is far smaller, because empty registers are stored as runs. And all of this is just
            a **string**.
          zh: >-
            16,384 个 6 位的寄存器正好 12 KiB，跟里面记的是什么无关，内存分配器会向上取整到 14
            KiB。`uv:home` 则小得多，因为连续的空寄存器被压缩了。而且它的类型就是**字符串**。
      - text: 120 MiB
        say:
          en: That is how a set grows. Here, more visitors only raise the records.
          zh: 集合才这样增长。在这里，人多了只是纪录变高。
    show:
      - {run: STRLEN uv:mon, reply: 12304}
      - {run: TYPE uv:mon, reply: string}

  - say:
      en: >-
        A colleague wants to show a welcome gift whenever `PFADD` answers 1. None of `zoe`, `yan` and
        `max` has ever visited. Add them to `uv:mon` **one at a time**, and find the one who would get no
        gift.
      zh: >-
        同事想在 `PFADD` 返回 1 时发新人礼包。`zoe`、`yan`、`max` 都从没来过。请把他们**逐个**加入
        `uv:mon`，找出谁会领不到礼包。
    view: uv:mon as registers
    exercise:
      goal:
        typed: pfadd uv:mon yan
        reply: 0
      solution: [PFADD uv:mon zoe, PFADD uv:mon yan]
      hints:
        - en: Use one `PFADD` for each name, and look out for a 0.
          zh: 每个名字用一条 `PFADD`，留意哪次返回 0。
        - en: Try `PFADD uv:mon yan`.
          zh: 试试 `PFADD uv:mon yan`。
      mistakes:
        - attempt: PFADD uv:mon zoe yan max
          when: {typed: "pfadd uv:mon * *"}
          say:
            en: One reply for several names cannot tell them apart. `:retry`, and add each by itself.
            zh: 几个名字共用一个返回值，分不清是谁。输入 `:retry`，再逐个添加。
      explain:
        en: >-
          Yan is new, but his toss beat no record. The reply means "a register changed", not "a new
          visitor". A HyperLogLog cannot say **whether** someone came, list anyone, or remove anyone.
        zh: >-
          yan 是新访客，只是没能破纪录。返回值的意思是“有寄存器变了”，不是“来了新人”。HyperLogLog
          回答不了某个人**来没来过**，也不能列出或删除任何人。

  - say:
      en: >-
        On Tuesday 8,000 came, and 4,000 of them had come on Monday too. Adding the two counts would count
        those twice. Get the number of different visitors over `uv:mon` and `uv:tue` together.
      zh: >-
        周二来了 8,000 人，其中 4,000 人周一也来过。把两天的计数相加，这些人就被算了两遍。请求出 `uv:mon`
        和 `uv:tue` 合起来有多少不同的访客。
    setup:
      - EVAL "for n = 6001, 14000 do redis.call('PFADD', KEYS[1], 'm' .. n) end" 1 uv:tue
    view: uv:tue as histogram
    show:
      - {run: PFCOUNT uv:tue, reply: 8012}
    exercise:
      goal:
        typed: "pfcount *"
        reply: {between: [13800, 14200]}
      solution: PFCOUNT uv:mon uv:tue
      hints:
        - en: "`PFCOUNT` takes more than one key."
          zh: "`PFCOUNT` 可以带不止一个键。"
        - en: Type `PFCOUNT uv:mon uv:tue`.
          zh: 输入 `PFCOUNT uv:mon uv:tue`。
      mistakes:
        - attempt: SUNION uv:mon uv:tue
          when: {typed: "sunion*"}
          say:
            en: There are no members to unite, only registers. Ask `PFCOUNT`.
            zh: 这里没有成员可以求并集，只有寄存器。交给 `PFCOUNT` 吧。
      explain:
        en: >-
          The truth is 14,000. Redis took the higher of each pair of registers, which is just what one
          HyperLogLog would hold had it seen both days. A union adds **no** error of its own.
        zh: >-
          真实值是 14,000。Redis 对每个寄存器取两边的较大值，这恰好就是一个 HyperLogLog 连记两天的结果。
          所以合并**不会**带来额外的误差。

  - say:
      en: >-
        Of 10,050 people who saw an advert, just 50 came on Monday. You estimate that overlap as Monday +
        advert - both together. What do you get?
      zh: >-
        有 10,050 人看过一则广告，其中只有 50 人周一来过。你用“周一 + 广告 - 两者的并集”来估算这个交集，
        结果会怎样？
    setup:
      - DEL uv:mon
      - ":fill hll uv:mon 10000"
      - EVAL "for n = 9951, 20000 do redis.call('PFADD', KEYS[1], 'm' .. n) end" 1 uv:ad
    pane: keys
    choices:
      - text: {en: "50, give or take 1%", zh: 50，误差在 1% 上下}
        say:
          en: Each count is off by about 1% of itself. How many people is that?
          zh: 每个计数的误差是它自己的 1% 左右。那是多少人？
      - text: {en: "Almost anything, even less than 0", zh: 什么数都有可能，甚至是负数}
        right: true
        say:
          en: >-
            9,914 + 10,242 - 20,160 is **minus 4** people. Each count misses by a hundred or so, which
            drowns an answer of 50. For intersections, use sets or bitmaps.
          zh: >-
            9,914 + 10,242 - 20,160，算出来是**负 4** 个人。每个计数都会差出一百人上下，50
            这个答案完全被淹没了。要算交集，请用集合或位图。
    show:
      - {run: PFCOUNT uv:mon, reply: 9914}
      - {run: PFCOUNT uv:ad, reply: 10242}
      - {run: PFCOUNT uv:mon uv:ad, reply: 20160}

  - say:
      en: >-
        Close the books. Leave one key, `uv:week`, that counts Monday's and Tuesday's visitors and can
        still take Wednesday's. Then get rid of the two daily keys.
      zh: >-
        该归档了。请留下一个键 `uv:week`，它统计周一和周二的访客，以后还能继续加入周三的。
        然后删掉这两天各自的键。
    pane: keys
    challenge:
      goal:
        state:
          - {run: PFCOUNT uv:week, reply: {between: [13800, 14200]}}
          - {run: EXISTS uv:mon uv:tue, reply: 0}
      solution: [PFMERGE uv:week uv:mon uv:tue, DEL uv:mon uv:tue]
      hints:
        - en: "Type `PF` and press Tab: one command stores a union."
          zh: 输入 `PF` 再按 Tab：有一条命令能把并集存下来。
        - en: "`PFMERGE` takes the destination and then the days. Delete them afterwards."
          zh: "`PFMERGE` 先写目标键，再写各天的键。合并完再删除。"
      mistakes:
        - attempt: SET uv:week 13979
          when: {typed: "set uv:week *"}
          say:
            en: >-
              A bare number cannot tell which of Wednesday's visitors are new. `DEL` it, and keep the
              registers.
            zh: 光存一个数，就分不清周三的访客哪些是新的。`DEL` 掉它，要保留的是寄存器。
        - attempt: PFADD uv:week uv:mon uv:tue
          when: {typed: "pfadd uv:week uv:*"}
          say:
            en: That counted the keys' **names** as visitors. `DEL uv:week`, and merge the keys instead.
            zh: 这是把**键名**当成访客记了进去。先 `DEL uv:week`，再合并这两个键。
        - attempt: DEL uv:mon uv:tue
          when:
            state:
              - {run: EXISTS uv:mon uv:tue uv:week, reply: 0}
          say:
            en: The days are gone, and nothing was kept of them. `:retry`, and merge first.
            zh: 两天的数据都删了，什么也没留下。输入 `:retry`，先合并再删。
      explain:
        en: >-
          Hours merge into days, days into months, pages into a site, and each result is still 12 KiB. The
          set beside it holds one day, in over thirty times the space.
        zh: >-
          小时能合成天，天能合成月，页面能合成全站，每个结果仍然是 12 KiB。而旁边那个集合只存了一天，
          就用了三十多倍的空间。

recap:
  - en: "`PFADD` records, `PFCOUNT` estimates, and `PFMERGE` unites."
    zh: "`PFADD` 记录，`PFCOUNT` 估算，`PFMERGE` 合并。"
  - en: It is a string of about 12 KiB at most, with a standard error of 0.81%.
    zh: 它是一个最多约 12 KiB 的字符串，标准误差 0.81%。
  - en: "It keeps no names: no membership, no listing, no removal, and poor intersections."
    zh: 它不保存名字：不能判断是否存在，不能列出，不能删除，也算不准交集。
