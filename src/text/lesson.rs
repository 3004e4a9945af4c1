//! What is said to a lesson's author.

messages! {
    lesson_unreadable(error) { en: "cannot be read: {error}", zh: "无法读取：{error}" }
    lesson_too_large(kib) { en: "is larger than {kib} KiB. Split it into several lessons.", zh: "超过了 {kib} KiB，请拆成几课。" }
    lesson_not_utf8 { en: "is not UTF-8. Save the file as UTF-8.", zh: "不是 UTF-8 编码，请以 UTF-8 保存文件。" }
    lesson_too_many_brackets(most) { en: "has more than {most} brackets. Split it into several lessons.", zh: "括号超过 {most} 个，请拆成几课。" }
    lesson_expands_too_far(mib) { en: "the file expands to more than {mib} MiB here. Use fewer aliases.", zh: "文件到这里已展开到 {mib} MiB 以上，请少用别名。" }
    lesson_repeats_key(key) { en: "`{key}` is given twice. Remove one, or start a new item with `- `.", zh: "`{key}` 出现了两次。请删去一个，或用 `- ` 开始新的一项。" }
    lesson_format_unknown(found, known) { en: "this redlab reads lessons of format {known}, not {found}. Correct it, or upgrade redlab.", zh: "这个版本的 redlab 只能读取格式 {known}，而不是 {found}。请改正，或升级 redlab。" }
    lesson_cut_by_hash(kept) { en: "` #` starts a YAML comment, which cuts this short to `{kept}`. Put the value in quotes, or the comment on a line of its own.", zh: "` #` 在 YAML 里表示注释，这一项被截成了 `{kept}`。请给值加上引号，或把注释单独写一行。" }
    lesson_misspelt_name(wrong, right) { en: "`{wrong}` is unknown here. Did you mean `{right}`?", zh: "这里没有 `{wrong}`。是不是想写 `{right}`？" }
    lesson_unknown_name(wrong, known) { en: "`{wrong}` is unknown here. Check its indent, or use one of: {known}.", zh: "这里没有 `{wrong}`。请检查缩进，或改用：{known}。" }
    lesson_lacks_field(name) { en: "this part needs a `{name}:`.", zh: "这一部分缺少 `{name}:`。" }
    lesson_has_tab { en: "the indent has a tab. YAML takes only spaces.", zh: "缩进里有制表符，YAML 只能用空格缩进。" }
    lesson_has_fence { en: "this line is a Markdown code fence, and no part of the lesson. Remove it, and its pair.", zh: "这一行是 Markdown 的代码块标记，不属于课程。请把首尾两行标记都删掉。" }
    lesson_has_odd_space(code) { en: "a no-break or full-width space, {code}, stands where YAML needs an ordinary one. Replace each of them.", zh: "YAML 在这里需要普通空格，却出现了不换行空格或全角空格 {code}。请全部换成普通空格。" }
    lesson_needs_quotes { en: "YAML reads `: ` as the start of a field. Put the whole value in quotes, or check the indent.", zh: "YAML 会把 `: ` 当作字段的开始。请给整个值加上引号，或检查缩进。" }
    lesson_starts_with_symbol { en: "a value starts with a symbol that YAML reserves. Put the whole value in quotes.", zh: "值以 YAML 的保留符号开头，请给整个值加上引号。" }
    lesson_not_understood(detail) { en: "is not a lesson as written ({detail}).", zh: "不是有效的课程文件（{detail}）。" }
    lesson_bad_id { en: "an id is up to 64 letters, digits and hyphens.", zh: "id 只能包含字母、数字和连字符，最长 64 个字符。" }
    lesson_bad_clock { en: "write the clock as 2030-01-01T12:00:00Z.", zh: "请把时钟写成 2030-01-01T12:00:00Z 的形式。" }
    lesson_empty_text { en: "a text here is empty.", zh: "这里有一段文字是空的。" }
    lesson_empty_line { en: "there is no line to type here.", zh: "这里没有要输入的命令。" }
    lesson_bad_step_count(most) { en: "a lesson has from 1 to {most} steps.", zh: "一课应有 1 到 {most} 步。" }
    lesson_two_kinds { en: "a step takes only one of `choices`, `exercise` and `challenge`. Split it.", zh: "一步里 `choices`、`exercise` 和 `challenge` 只能有一个，请拆开。" }
    lesson_two_looks { en: "a step takes `view` or `pane`, not both.", zh: "一步里 `view` 和 `pane` 只能有一个。" }
    lesson_bad_choices(most) { en: "give 2 to {most} choices, exactly one with `right: true`.", zh: "请给出 2 到 {most} 个选项，其中恰好一个带 `right: true`。" }
    lesson_empty_goal { en: "this asks for nothing. Give it a `reply`, `typed`, or `state` with a reply.", zh: "这里没有任何要求。请给出 `reply`、`typed`，或带 reply 的 `state`。" }
    lesson_id_taken(file) { en: "{file} has this id too.", zh: "{file} 也用了这个 id。" }
    course_lacks_lesson(id) { en: "no file in this folder has the id `{id}`.", zh: "这个文件夹里没有 id 为 `{id}` 的课程。" }
    too_many_lessons(most) { en: "holds more than {most} YAML files.", zh: "里面的 YAML 文件超过 {most} 个。" }
    no_lessons_here { en: "holds no lesson. A lesson's file ends in .yaml.", zh: "里面没有课程。课程文件以 .yaml 结尾。" }

    reply_differs(line, reply) { en: "`{line}` is not answered as written. It gets: {reply}", zh: "`{line}` 的回复与文件不符，实际是：{reply}" }
    output_lacks(text) { en: "the output does not hold `{text}`.", zh: "输出里没有 `{text}`。" }
    goal_holds_untouched { en: "the goal holds before the learner has done anything.", zh: "学员还什么都没做，目标就已经达成了。" }
    solution_misses_goal(reply) { en: "the solution does not reach the goal. Its last reply is: {reply}", zh: "答案没有达成目标。它最后的回复是：{reply}" }
    solution_ends_early { en: "the goal is reached here, before the solution ends.", zh: "答案还没结束，目标在这里就已达成。" }
    mistake_passes { en: "this wrong attempt reaches the goal.", zh: "这个错误示例却达成了目标。" }
    mistake_unnoticed { en: "this attempt does not get this answer: its `when` fails, or an earlier mistake catches it.", zh: "这个示例得不到这条回应：要么 `when` 不成立，要么被前面的错误先匹配了。" }
    mistake_in_solution { en: "a learner who types the solution would be told of this mistake.", zh: "学员照着答案输入，也会被判为这个错误。" }
    lesson_types_while_blocked { en: "this client is blocked. Switch with `:client`, or move the clock, first.", zh: "这个客户端正在阻塞。请先用 `:client` 切换，或拨动时钟。" }
    lesson_cannot_quit { en: "a lesson cannot quit the lab.", zh: "课程不能退出实验室。" }
    under_seed(seed, cause) { en: "under seed {seed}: {cause}", zh: "种子为 {seed} 时：{cause}" }
    lesson_is_sound(id, steps) { en: "ok  {id} ({steps} steps)", zh: "通过  {id}（{steps} 步）" }

    lesson_incomplete(exercises) { en: "needs a summary, {exercises} exercises, a question, a last challenge and a recap.", zh: "需要有简介、{exercises} 个练习、一个问题、最后的挑战和小结。" }
    exercise_incomplete(hints) { en: "needs {hints} hints, a likely mistake and an explanation.", zh: "需要有 {hints} 条提示、一个常见错误和讲解。" }
    lesson_untranslated { en: "needs both `en` and `zh`.", zh: "需要同时有 `en` 和 `zh`。" }
    lesson_text_too_long(language, rows, most) { en: "takes {rows} rows at 80 columns in `{language}`; {most} fit.", zh: "`{language}` 在 80 列下占 {rows} 行，最多只能 {most} 行。" }

    lesson_written(path) { en: "Wrote {path}. Edit it, prove it with `redlab lesson check {path}`, and take it with `redlab lesson start {path}`.", zh: "已写入 {path}。编辑后用 `redlab lesson check {path}` 检查，再用 `redlab lesson start {path}` 学习。" }
    lesson_exists(path) { en: "{path} already exists, and was left as it is. Choose another name.", zh: "{path} 已存在，未做改动。请换一个名字。" }
    lesson_not_written(path, error) { en: "Cannot write {path}: {error}", zh: "无法写入 {path}：{error}" }
    nothing_to_record { en: "Type some commands first. A line that starts with # becomes a step's text.", zh: "请先输入一些命令。以 # 开头的行会成为一步的讲解文字。" }
    too_much_to_record(most) { en: "That is too much for one lesson (at most {most} lines). `:reset` starts a new recording.", zh: "内容太多，一课放不下（最多 {most} 行）。用 `:reset` 重新开始录制。" }
    recorded_title { en: "My lesson", zh: "我的课程" }
    recorded_say { en: "Say here what these commands show.", zh: "在这里写下这些命令说明了什么。" }
}
