//! What is said to a learner in the course.

messages! {
    label_question { en: "Question", zh: "想一想" }
    label_exercise { en: "Exercise", zh: "练习" }
    label_challenge { en: "Challenge", zh: "挑战" }
    label_recap { en: "To remember", zh: "小结" }
    enter_continues { en: "`Enter` continues", zh: "按 `Enter` 继续" }
    enter_reveals { en: "`Enter` shows the answer", zh: "按 `Enter` 揭晓答案" }
    enter_starts_next { en: "`Enter` goes on, `:leave` stops", zh: "`Enter` 下一课，`:leave` 结束" }
    enter_leaves { en: "`Enter` leaves", zh: "按 `Enter` 结束" }
    type_a_letter { en: "type a letter", zh: "输入选项字母" }
    answer_by_letter(last) { en: "Which one? Type its letter, from `a` to `{last}`.", zh: "选哪一项？请输入 `a` 到 `{last}` 中的一个字母。" }
    your_turn { en: "your turn, or `:hint`", zh: "轮到你了，可用 `:hint`" }
    step_is_open { en: "This step waits for you. `:hint` helps, `:solution` tells, `:retry` starts it again and `:next` skips it.", zh: "这一步还没完成。`:hint` 给提示，`:solution` 给答案，`:retry` 重来，`:next` 跳过。" }
    next_lesson(title) { en: "Next: {title}", zh: "下一课：{title}" }
    well_done { en: "That is it.", zh: "做对了。" }
    no_more_hints { en: "That was the last hint. `:solution` tells all, and `:retry` starts the step again.", zh: "提示已经用完。`:solution` 查看答案，`:retry` 重做这一步。" }
    just_guess { en: "Guess: a wrong answer is explained too. You may try commands first.", zh: "大胆猜，答错了也有讲解。也可以先输入命令试试。" }
    solution_is(lines) { en: "Type this: {lines}", zh: "请输入：{lines}" }
    nothing_to_solve { en: "There is nothing to solve just now. `:next` goes on.", zh: "现在没有要完成的练习。用 `:next` 继续。" }
    lab_put_back { en: "The data was put back as this step needs it.", zh: "数据已恢复成这一步需要的样子。" }
    lesson_resumed(step) { en: "Going on from step {step}. `:goto 1` starts over.", zh: "从第 {step} 步继续。用 `:goto 1` 可以从头开始。" }
    lesson_left { en: "Back to your own data.", zh: "已回到你自己的数据。" }
    not_in_lesson { en: "No lesson is open. `:lesson` lists them.", zh: "现在没有在上课。用 `:lesson` 查看课程。" }
    no_such_step(word, steps) { en: "There is no step {word}. This lesson has steps 1 to {steps}.", zh: "没有第 {word} 步。本课的步骤是 1 到 {steps}。" }
    no_such_lesson(word) { en: "No lesson is named or about {word}.", zh: "没有名为 {word} 或与之相关的课程。" }
    no_such_lesson_near(word, id) { en: "There is no lesson {word}. Did you mean `{id}`?", zh: "没有课程 {word}。是不是想找 `{id}`？" }

    key_lessons { en: "lessons", zh: "课程" }
    key_hint { en: "hint", zh: "提示" }
    key_solution { en: "solution", zh: "答案" }
    key_back { en: "back", zh: "上一步" }
    key_next { en: "next", zh: "下一步" }

    menu_title(done, all) { en: "Lessons: {done} of {all} done", zh: "课程：已完成 {done}/{all}" }
    menu_next(id) { en: "Next: `:lesson {id}`. Pick with `:lesson 9`, search with `:lesson zadd`.", zh: "下一课：`:lesson {id}`。按编号选课：`:lesson 9`；搜索：`:lesson 过期`。" }
    menu_at_step(step, steps) { en: "at step {step} of {steps}", zh: "学到第 {step}/{steps} 步" }
    course_done { en: "You have done them all. `:lesson ID` takes one again.", zh: "全部完成了。用 `:lesson ID` 可以重学。" }
    progress_done { en: "done", zh: "已完成" }
    progress_columns { en: "Lesson|Progress|Mistakes|Hints|Solutions|Skipped", zh: "课程|进度|错误|提示|看答案|跳过" }
    progress_damaged(path) { en: "Your progress file was damaged. It is kept as {path}, and progress starts afresh.", zh: "进度文件已损坏，已另存为 {path}，进度将重新记录。" }
    progress_too_new(path) { en: "{path} is from a newer redlab. It is left alone, so today's progress will not be kept.", zh: "{path} 来自更新版本的 redlab，不会被改动，因此本次的进度不会保存。" }
    progress_not_kept(path, error) { en: "Progress cannot be kept in {path}: {error}", zh: "无法把进度保存到 {path}：{error}" }
}
