# Prove this file with `redlab lesson check FILE`, and take it with `redlab lesson start FILE`.
# Any text can be one string, or have `en:` and `zh:` under it.
format: 1
id: my-lesson
title:
  en: Counting visits
  zh: 统计访问量
summary: A counter that many servers can share.
setup:
  - SET visits 41

steps:
  # A step that only shows something.
  - say: The home page has had 41 visits. `INCR` adds one and answers the **new** count.
    view: visits
    show:
      - run: INCR visits
        reply: 42

  # A question. Its commands run once it is answered.
  - say: Nobody has counted `likes` yet. What does `INCR likes` answer?
    choices:
      - text: An error
        say: A counter needs no setting up.
      - text: "1"
        right: true
        say: A missing key counts as 0.
    show:
      - run: INCR likes
        reply: 1

  # An exercise. Any commands that reach the goal pass.
  - say: Eight more people have come. Count them with one command.
    exercise:
      goal:
        state:
          - run: GET visits
            reply: 50
      solution: INCRBY visits 8
      hints:
        - INCR has a relative that takes an amount.
        - Try `INCRBY visits` and a number.
      mistakes:
        - attempt: INCR visits 8
          say: INCR takes no amount. It always adds one.
      explain: The sum is made inside Redis, so two servers can never lose each other's counts.

recap:
  - "`INCR` and `INCRBY` count in one step, starting from 0."
