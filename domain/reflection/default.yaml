# Text can use {name}, {goal} (last time's) and {occasion}.
opening:
  en: Hi {name}! Let's take ten minutes to look back. There are no right answers, and nobody marks this.
  ru: Привет, {name}! Давай минут десять поговорим о том, как всё прошло. Правильных ответов нет, оценок тоже.
recall:
  en: "Last time you set yourself this goal: “{goal}” If it came up, I'd like to hear how it went."
  ru: "В прошлый раз у тебя была такая цель: «{goal}» Если до неё дошло дело, расскажи и об этом."
closing:
  en: That's everything, {name}. Thanks for thinking it through. Have a look at your summary, and change anything that isn't right.
  ru: Вот и всё, {name}. Спасибо за разговор. Загляни в итоги и поправь, если что-то записано не так.

stages:
  - key: RECALL_EVENT
    title: {en: What happened, ru: Что произошло}
    prompt: Help the student pick one particular moment and say what happened. Leave the reasons for later.
    question:
      en: What's one moment from your last meeting, lab or practical that has stayed with you?
      ru: Какой момент с последней встречи, лабораторной или практикума тебе запомнился?
    max_turns: 3
    criteria:
      - key: event
        description: It describes a particular thing that happened.
        min_words: 8
        fills: event
        probe:
          en: Picture a single moment, even a small one. What exactly happened?
          ru: Представь один эпизод, пусть даже мелкий. Что именно произошло?
    follow_ups:
      - en: If someone had walked in just then, what would they have seen?
        ru: Что увидел бы человек, который вошёл бы в эту минуту?

  - key: ANALYZE_INTERACTION
    title: {en: Why it happened, ru: Почему так вышло}
    prompt: Help the student see why it went as it did, and their own part in it. Blame nobody.
    question:
      en: Why do you think it went that way?
      ru: Как думаешь, почему так вышло?
    min_turns: 2
    max_turns: 3
    criteria:
      - key: cause
        description: It gives a reason why things went as they did.
        cues: because, since, so, reason, cause*, due to, made, led, why, think, probably, потому, поэтому, так как, из-за, причин*, думаю, наверное, видимо
        probe:
          en: What do you think was going on underneath?
          ru: Что, по-твоему, за этим стояло?
      - key: own_part
        description: It says what the student did, said or felt.
        cues: I, me, my, myself, я, мне, меня, мой, моя, моё, мои, сам, сама
        probe:
          en: What was your own part in it?
          ru: А какой была твоя роль?
    follow_ups:
      - en: How did what you did or said affect what came next?
        ru: Как твои слова или действия повлияли на то, что было дальше?
      - en: How might it have looked from someone else's side?
        ru: Как это могло выглядеть со стороны?

  - key: CHALLENGES_STRATEGIES
    title: {en: What could help, ru: Что может помочь}
    prompt: Help the student name what is hard, and come up with a way to deal with it. Offer no solution yourself.
    question:
      en: What's the hardest part of this for you?
      ru: Что для тебя здесь самое трудное?
    max_turns: 4
    criteria:
      - key: challenge
        description: It names something that is difficult.
        fills: challenges
        probe:
          en: Where do things tend to get stuck?
          ru: На чём обычно всё застревает?
      - key: strategy
        description: It suggests something that could be done about the difficulty.
        cues: could, would, should, will, might, try*, maybe, instead, next time, I'll, we'll, I'd, можно, могу, можем, мог, могла, могли, попроб*, надо, нужно, стоит, буду, будем, вместо, в следующий раз
        fills: strategies
        probe:
          en: What's one thing you could try about that?
          ru: Что с этим можно попробовать сделать?
    follow_ups:
      - en: What has helped you in a spot like this before?
        ru: Что помогало тебе в похожих случаях раньше?
      - en: If a friend were in your place, what would you suggest?
        ru: Какой совет ты дашь другу на твоём месте?

  - key: SET_GOAL
    title: {en: Your goal, ru: Твоя цель}
    prompt: Help the student set one small goal of their own, with a time by which to do it.
    question:
      en: Let's turn that into a goal. What's one thing you'll do before next time?
      ru: Давай превратим это в цель. Что именно ты сделаешь до следующего раза?
    max_turns: 3
    criteria:
      - key: action
        description: It names something that the student will do.
        min_words: 4
        fills: goal
        probe:
          en: Keep it small. What's the very first step?
          ru: Пусть это будет что-то небольшое. Каким будет первый шаг?
      - key: time
        description: It says when, or by when.
        min_words: 1
        cues: by, before, after, until, next, every, each, today, tonight, tomorrow, week*, morning, evening, monday*, tuesday*, wednesday*, thursday*, friday*, saturday*, sunday*, до, перед, после, сегодня, завтра, послезавтра, кажд*, следующ*, недел*, утром, вечером, выходн*, понедельник*, вторник*, сред*, четверг*, пятниц*, суббот*, воскресень*
        fills: goal
        probe:
          en: By when will you have done it?
          ru: К какому сроку ты это сделаешь?
    follow_ups:
      - en: How will you know that it has worked?
        ru: Как ты поймёшь, что получилось?

  - key: PLAN_SHARE
    title: {en: Who to tell, ru: Кому рассказать}
    prompt: Help the student decide whom to tell about their goal, and how.
    question:
      en: Goals stick better when someone else knows. How will you share yours?
      ru: Цель держится крепче, когда о ней кто-то знает. Как ты о ней расскажешь?
    max_turns: 3
    criteria:
      - key: audience
        description: It says whom the student will tell, or how.
        min_words: 3
        fills: sharing
        probe:
          en: Who would be the easiest person to tell?
          ru: Кому рассказать было бы проще всего?
    follow_ups:
      - en: When would be a good moment to bring it up?
        ru: Когда было бы удобно об этом заговорить?
