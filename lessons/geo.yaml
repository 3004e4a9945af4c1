format: 1
id: geo
title: {en: "What is nearby?", zh: 附近有什么}
summary:
  en: Find the nearest bike, and the sorted set beneath the map
  zh: 找到最近的单车，再看看地图底下的有序集合

setup:
  - GEOADD bikes 116.397 39.909 tiananmen 116.374 39.913 xidan 116.398 39.900 qianmen
  - GEOADD bikes 116.455 39.937 sanlitun 116.461 39.909 guomao

steps:
  - say:
      en: >-
        You come out of the Beijing subway and open a bike app. It must find the nearest of thousands
        of stands, without measuring the distance to each. `GEOADD` puts a named place on Redis's map.
      zh: >-
        你走出北京的地铁站，打开共享单车 App。它要从成千上万个停车点里找出最近的，
        又不能挨个量距离。`GEOADD` 能把一个带名字的地点放到 Redis 的地图上。
    view: bikes as geo
    show:
      - {run: GEOADD bikes 116.411 39.914 wangfujing, reply: 1}

  - say:
      en: >-
        A new stand opens at the Drum Tower. Your map app gives its position as **39.941 N, 116.396 E**.
        Add it to `bikes` as `gulou`.
      zh: >-
        鼓楼新设了一个停车点，地图上查到的位置是**北纬 39.941，东经 116.396**。请以 `gulou` 为名把它加入
        `bikes`。
    view: bikes as geo
    exercise:
      goal:
        state:
          - {run: GEOSEARCH bikes FROMLONLAT 116.396 39.941 BYRADIUS 200 m, reply: [gulou]}
      solution: GEOADD bikes 116.396 39.941 gulou
      hints:
        - en: Compare the numbers with those of wangfujing. Which comes first?
          zh: 对照一下 wangfujing 的那两个数，哪个在前？
        - en: "Longitude, latitude, name: `116.396 39.941 gulou`."
          zh: 经度、纬度、名字：`116.396 39.941 gulou`。
      mistakes:
        - attempt: GEOADD bikes 39.941 116.396 gulou
          when: {typed: "geoadd bikes 39*"}
          say:
            en: Redis wants the **longitude** first, like x before y. There is no latitude 116.
            zh: Redis 要求**经度**在前，就像先 x 后 y。纬度没有 116 度。
        - attempt: GEOADD bikes gulou 116.396 39.941
          when: {typed: "geoadd bikes gulou *"}
          say:
            en: The name comes last, after the two numbers.
            zh: 名字写在最后，跟在两个数后面。
      explain:
        en: >-
          Longitude first. In Beijing a swap is caught, since no latitude is 116. In Paris both orders are
          valid, and your bikes would quietly land in the sea off Somalia.
        zh: >-
          经度在前。在北京写反了会报错，因为没有 116 度的纬度；在巴黎两种顺序都合法，
          单车会悄悄掉进索马里附近的海里。

  - say:
      en: A rider wants to go from `tiananmen` to `sanlitun`. Ask `GEODIST` how far that is, in **kilometres**.
      zh: 有人想从 `tiananmen` 骑到 `sanlitun`。请用 `GEODIST` 查一下有多少**公里**。
    view: bikes as geo
    exercise:
      goal:
        key: bikes
        reply: {between: [5.84, 5.85]}
      solution: GEODIST bikes tiananmen sanlitun km
      hints:
        - en: It takes the key, two members and a unit.
          zh: 参数是键、两个成员和单位。
        - en: Type `GEODIST bikes tiananmen sanlitun km`.
          zh: 输入 `GEODIST bikes tiananmen sanlitun km`。
      mistakes:
        - attempt: GEODIST bikes tiananmen sanlitun
          when: {reply: {between: [5840, 5850]}}
          say:
            en: Those are metres, the default. Add `km`.
            zh: 这是默认单位米。在末尾加上 `km`。
        - attempt: GEODIST bikes tiananmen sanlitum km
          when: {typed: "geodist *", reply: nil}
          say:
            en: "`(nil)` means that one of the names is not there. Check the spelling."
            zh: "`(nil)` 表示有个名字不存在，检查一下拼写。"
      explain:
        en: >-
          5.8 km as the crow flies, over a round Earth. Redis knows nothing of streets, so the ride will
          be longer.
        zh: 5.8 公里，这是把地球当成球体算出的直线距离。Redis 不认识街道，实际骑起来会更远。

  - say:
      en: >-
        You are just south-west of `wangfujing`, and search 3 km around you with `GEOSEARCH`. Four
        stands are that near. Which does the reply list first?
      zh: >-
        你站在 `wangfujing` 西南不远处，用 `GEOSEARCH` 搜索周围 3 公里，范围内有四个停车点。
        返回结果里排第一的是哪个？
    view: bikes as geo
    choices:
      - text: {en: There is no telling, zh: 说不准}
        right: true
        say:
          en: >-
            Here it is xidan, the **farthest**. Places come in the order in which Redis found them. An app
            that took the first would send you on a walk of 2.9 km, past a bike at 339 m.
          zh: >-
            这次是 xidan，**最远**的那个。Redis 先找到谁就先返回谁。App 要是直接取第一个，就会让你放着 339
            米外的车不骑，走上 2.9 公里。
      - text: {en: "wangfujing, the nearest", zh: wangfujing，最近的那个}
        say:
          en: Did anything in the search ask for an order?
          zh: 这次搜索有要求排序吗？
    show:
      - run: GEOSEARCH bikes FROMLONLAT 116.408 39.912 BYRADIUS 3 km
        reply: [xidan, wangfujing, qianmen, tiananmen]

  - say:
      en: >-
        Search again from longitude 116.408, latitude 39.912, within 3 km. This time get only the **two
        nearest** stands, the nearer first. `:help geosearch` lists the options.
      zh: >-
        仍然从经度 116.408、纬度 39.912 出发，在 3 公里内再搜一次。这回只要**最近的两个**，
        近的在前。`:help geosearch` 列出了所有选项。
    view: bikes as geo
    exercise:
      goal:
        reply:
          one_of:
            - [wangfujing, tiananmen]
            - [{includes: [wangfujing]}, {includes: [tiananmen]}]
      solution: GEOSEARCH bikes FROMLONLAT 116.408 39.912 BYRADIUS 3 km ASC COUNT 2
      hints:
        - en: Start with the search that you just saw. One option sorts, and another limits.
          zh: 在刚才那条搜索命令的基础上，加一个排序选项和一个限制个数的选项。
        - en: After `BYRADIUS 3 km`, add `ASC COUNT 2`.
          zh: 在 `BYRADIUS 3 km` 后面加上 `ASC COUNT 2`。
      mistakes:
        - attempt: GEOSEARCH bikes FROMLONLAT 116.408 39.912 BYRADIUS 3 km ASC
          when: {typed: "geosearch *", reply: {length: 4}}
          say:
            en: That is all four. Limit them with `COUNT`.
            zh: 四个全返回了。用 `COUNT` 限制个数。
        - attempt: GEOSEARCH bikes FROMLONLAT 116.408 39.912 BYRADIUS 3 km COUNT 2 ANY
          when: {typed: "geosearch * any*"}
          say:
            en: "`ANY` stops at the first two that it finds. It is quick, but they need not be the nearest."
            zh: "`ANY` 找到两个就停，快是快，却不一定是最近的。"
        - attempt: GEOSEARCH bikes FROMLONLAT 116.408 39.912 BYRADIUS 3 km DESC COUNT 2
          when: {typed: "geosearch * desc*"}
          say:
            en: "`DESC` puts the farthest first."
            zh: "`DESC` 是远的在前。"
      explain:
        en: >-
          `WITHDIST` would add each distance. Note that `COUNT` shortens the reply, not the work: to know
          the nearest, Redis still measures every candidate. Keep the radius small.
        zh: >-
          加上 `WITHDIST` 还能带回距离。注意 `COUNT` 缩短的只是结果，不是工作量：要知道谁最近，Redis
          仍得逐个算出候选地点的距离。所以半径别设太大。

  - say:
      en: Time to look under the map. What does `TYPE bikes` answer?
      zh: 该掀开地图看看了。`TYPE bikes` 会返回什么？
    choices:
      - text: geo
        say:
          en: There is no such type. The commands are built on one that you know.
          zh: 没有这种类型。这些命令建立在一种你学过的类型之上。
      - text: hash
        say:
          en: A hash could hold positions, but could not find those in a range.
          zh: 哈希能存坐标，却没法按范围查找。
      - text: zset
        right: true
        say:
          en: >-
            The pane's title has said so all along: it is a sorted set, and each place is a member.
            But how do **two** coordinates become **one** score?
          zh: >-
            面板标题其实一直写着：它是有序集合，每个地点是一个成员。
            可**两个**坐标是怎么变成**一个**分数的？
    show:
      - {run: TYPE bikes, reply: zset}
      - {run: ZSCORE bikes tiananmen, reply: 4069885365177207}

  - say:
      en: >-
        Halve the world: east or west? Halve that: north or south? 52 such answers, as bits, are the
        score, a **geohash**. Places in one cell share their first bits, so a cell is one **range of
        scores**. `GEOHASH` spells it in letters: compare the beginnings.
      zh: >-
        把世界对半分：在东还是在西？再对半分：在南还是在北？这样问 52 次，每次记一位，就是分数，叫作
        **geohash**。同一格里的地点开头几位相同，所以一个格子就是**一段分数区间**。`GEOHASH`
        能把它写成字符串，留意相同的前缀。
    view: bikes as entries
    show:
      - {run: GEOHASH bikes tiananmen xidan, reply: [wx4g09jwy80, wx4g01uynd0]}

  - say:
      en: >-
        These two stands in Greenwich are 14 m apart, on either side of longitude 0. How alike are their
        geohashes?
      zh: 格林尼治的这两个停车点只隔 14 米，分别在 0 度经线的两侧。它们的 geohash 有多像？
    setup: [GEOADD london -0.0001 51.4779 west 0.0001 51.4779 east]
    view: london as geo
    choices:
      - text: {en: Alike but for the end, zh: 只有末尾不同}
        say:
          en: What did the very first halving ask?
          zh: 想想第一次对半分，问的是什么？
      - text: {en: Different from the start, zh: 从开头就不同}
        right: true
        say:
          en: >-
            The first cut runs between them. A shared prefix means near, but near does not mean a shared
            prefix. So a search reads your cell **and up to eight around it**, and measures the places in
            those.
          zh: >-
            第一刀正好切在两者之间。前缀相同说明离得近，离得近却不一定前缀相同。
            所以搜索时要读你所在的格子**和周围最多八个格子**，再逐个量其中地点的距离。
    show:
      - {run: GEOHASH london west east, reply: [gcpuzgrbmx0, u10hb5206r0]}

  - say:
      en: >-
        Here is the saving, in a city of 2,000 stands. Under the map, the pane says how many of them this
        search had to measure. It never looked at the rest.
      zh: 来看看省了多少。这座城市有 2,000 个停车点，地图下方写着这次搜索实际量了几个，其余的连看都没看。
    setup: [":fill geo city 2000"]
    view: city as geo
    show:
      - GEOSEARCH city FROMLONLAT 116.408 39.912 BYRADIUS 3 km ASC COUNT 3

  - say:
      en: >-
        The stand at `xidan` closes. Take it off the map of `bikes`. You will look in vain for a GEO
        command that does it.
      zh: "`xidan` 的停车点撤了，请把它从 `bikes` 的地图上去掉。GEO 开头的命令里可找不到这个功能。"
    view: bikes as geo
    exercise:
      goal:
        state:
          - {run: ZSCORE bikes xidan, reply: nil}
          - {run: ZMSCORE bikes tiananmen guomao, reply: [{not: nil}, {not: nil}]}
      solution: ZREM bikes xidan
      hints:
        - en: What type is the key?
          zh: 这个键是什么类型？
        - en: A sorted set's members are removed with `ZREM`.
          zh: 有序集合的成员用 `ZREM` 删除。
      mistakes:
        - attempt: GEODEL bikes xidan
          when: {typed: ["geodel *", "georem *"]}
          say:
            en: There is none, because the type beneath has a command for it already.
            zh: 没有这条命令，因为底层类型已经有现成的了。
        - attempt: DEL bikes xidan
          when: {typed: "del bikes*"}
          say:
            en: That closed every stand. `:retry` opens them again.
            zh: 这把所有停车点都撤了。输入 `:retry` 可以恢复。
      explain:
        en: >-
          Every sorted-set command works here: `ZCARD` counts the stands, too. Just leave the scores
          alone: a `ZINCRBY` would move a stand.
        zh: >-
          有序集合的命令在这里都能用，比如用 `ZCARD` 数停车点。只是别去改分数，一条 `ZINCRBY`
          就能让停车点搬家。

  - say:
      en: >-
        A repair van is based at `guomao`. Store in the key `round` the **other** stands within 5 km
        of it, with each one's distance in km as its score.
      zh: >-
        维修车停在 `guomao`。请把它周围 5 公里内的**其他**停车点存入键 `round`，
        并以各自的距离（公里）作为分数。
    view: round as entries
    challenge:
      goal:
        state:
          - run: ZRANGE round 0 -1 WITHSCORES
            reply: [sanlitun, {between: [3.1, 3.2]}, wangfujing, {between: [4.25, 4.35]}]
      solution:
        - GEOSEARCHSTORE round bikes FROMMEMBER guomao BYRADIUS 5 km STOREDIST
        - ZREM round guomao
      hints:
        - en: See `:help geosearchstore`. A search can start `FROMMEMBER`, and one option stores distances.
          zh: 看看 `:help geosearchstore`。搜索可以用 `FROMMEMBER` 指定起点，还有一个选项能保存距离。
        - en: "`GEOSEARCHSTORE round bikes FROMMEMBER guomao BYRADIUS 5 km STOREDIST`, then remove one member."
          zh: 先 `GEOSEARCHSTORE round bikes FROMMEMBER guomao BYRADIUS 5 km STOREDIST`，再删掉一个成员。
      mistakes:
        - attempt: GEOSEARCHSTORE round bikes FROMMEMBER guomao BYRADIUS 5 km
          when:
            state:
              - {run: ZCOUNT round 1000000 +inf, reply: {between: [1, 100]}}
          say:
            en: Those scores are geohashes. One more option stores the distances instead.
            zh: 这些分数是 geohash。再加一个选项，存下来的就是距离了。
        - attempt: GEOSEARCHSTORE round bikes FROMMEMBER guomao BYRADIUS 5000 m STOREDIST
          when:
            state:
              - {run: ZCOUNT round 1000 1000000, reply: {between: [1, 100]}}
          say:
            en: Distances are stored in the unit of the search. Search in `km`.
            zh: 保存的距离沿用搜索时的单位，请用 `km` 搜索。
        - attempt: [GEOSEARCHSTORE round bikes FROMMEMBER guomao BYRADIUS 5 km STOREDIST, ZCARD round]
          when:
            typed: [zrange round *, zcard round]
            state:
              - {run: ZSCORE round guomao, reply: 0}
              - {run: ZCARD round, reply: 3}
          say:
            en: Nearly. One of these three is not another stand.
            zh: 快好了。这三个里，有一个不算“其他”停车点。
        - attempt: GEOSEARCHSTORE bikes round FROMMEMBER guomao BYRADIUS 5 km STOREDIST
          when: {typed: "geosearchstore bikes *"}
          say:
            en: The destination comes first, so you wiped out `bikes`. `:retry` restores it.
            zh: 目标键在前，`bikes` 被你清空了。输入 `:retry` 可以恢复。
      explain:
        en: >-
          A search from a member always finds that member, at distance 0, so "people near me" must drop
          me. What is left is a plain sorted set, nearest first, which `ZRANGE` can page.
        zh: >-
          从某个成员出发搜索，总会搜到它自己，距离为 0，所以“附近的人”要记得去掉本人。
          剩下的是一个普通的有序集合，由近到远，可以用 `ZRANGE` 翻页。

recap:
  - en: "`GEOADD` takes the longitude first, then the latitude."
    zh: "`GEOADD` 经度在前，纬度在后。"
  - en: "`GEOSEARCH` is unsorted unless you ask. `ASC COUNT n` gives the nearest."
    zh: "`GEOSEARCH` 默认不排序，加 `ASC COUNT n` 才是最近的几个。"
  - en: The key is a sorted set scored by geohash, so `ZREM` removes a place.
    zh: 这个键是以 geohash 为分数的有序集合，所以删除地点用 `ZREM`。
  - en: A search reads a few cells, each a range of scores, and measures only those.
    zh: 搜索只读几个格子，每格是一段分数区间，只有其中的地点才需要量距离。
