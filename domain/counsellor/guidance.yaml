# A message gets the topic whose example is nearest in meaning, in whatever language it is written.
starting:
  shows_agenda: true
  examples:
    - I keep putting my work off
    - I can't make myself start studying
    - I procrastinate until the last minute
    - Я всё время откладываю учёбу на потом
  advice:
    - en: Starting is often the hardest bit, and it doesn't mean you're lazy. Pick a step so small that it feels silly, such as opening the file, and give it five minutes. What would that step be?
      ru: Начать часто труднее всего, и дело не в лени. Выбери до смешного маленький шаг, например открыть файл, и дай ему пять минут. Какой это будет шаг?
    - en: It helps to decide beforehand, so that there's nothing to argue with later. Try finishing the sentence “After dinner, at my desk, I will…” When and where could yours be?
      ru: Проще решить заранее, чтобы потом с собой не спорить. Закончи фразу «После ужина, за своим столом, я…» Когда и где это будет у тебя?
workload:
  shows_agenda: true
  examples:
    - I have too much to do and not enough time
    - I'm overwhelmed by all my deadlines
    - I'm falling behind with my coursework
    - Я ничего не успеваю по учёбе
  advice:
    - en: That's a lot to hold in your head. Write it all down, choose the one thing that's due soonest or counts most, and let the rest wait until that's moving. Which is it?
      ru: Держать всё это в голове тяжело. Выпиши дела, выбери одно, самое срочное или самое важное, а остальное пусть пока подождёт. Что это за дело?
    - en: If it really can't all fit, tell your teacher before the deadline. Most would rather agree a new date than hear nothing. Is there one piece that you could ask about today?
      ru: Если всё и правда не помещается, скажи преподавателю до срока. Обычно проще договориться о новой дате, чем молчать. О каком задании можно спросить уже сегодня?
planning:
  shows_agenda: true
  examples:
    - What should I work on today?
    - What are my deadlines?
    - Help me plan my week of revision
    - What is due next?
    - When is my exam?
    - Когда у меня экзамен?
    - Что мне сегодня учить?
    - Какие у меня сроки сдачи?
  advice:
    - en: Start with whatever is due soonest, and give it a real slot in your day. Short sittings over several days beat one long one. When is your next free half hour?
      ru: Начни с того, что сдавать раньше, и отведи на это конкретное время. Несколько коротких занятий полезнее одного длинного. Когда у тебя ближайшие свободные полчаса?
    - en: Leave one day a week unplanned, because something always slips. A study plan can spread the rest out for you. Which date are you working towards?
      ru: Оставь один день в неделю свободным, ведь что-нибудь всегда сдвигается. Остальное распределит учебный план. К какой дате ты готовишься?
nerves:
  shows_agenda: true
  examples:
    - I'm nervous about my exam
    - I panic in tests and my mind goes blank
    - I'm scared that I will fail
    - I'm anxious about giving a presentation
    - Я очень волнуюсь перед экзаменом
  advice:
    - en: Being nervous shows that it matters to you. A rehearsal under real conditions, timed and without notes, makes the day itself feel familiar. Which part worries you most?
      ru: Волнение значит, что тебе не всё равно. Если порепетировать по-настоящему, на время и без конспекта, сам день покажется знакомым. Что тревожит сильнее всего?
    - en: When your mind goes blank, breathe out slowly a few times and begin with the easiest question. The rest tends to come back. What has calmed you before?
      ru: Если в голове пусто, несколько раз медленно выдохни и начни с самого лёгкого вопроса. Остальное обычно вспоминается. Что успокаивало тебя раньше?
focus:
  examples:
    - I can't concentrate when I study
    - My phone keeps distracting me
    - It's too noisy at home to work
    - Не могу сосредоточиться на учёбе
  advice:
    - en: Attention wanders for everyone. Put your phone in another room, work on one thing for twenty-five minutes, then take five off. What pulls you away most often?
      ru: Внимание ускользает у всех. Унеси телефон в другую комнату, двадцать пять минут занимайся чем-то одним, потом пять отдохни. Что отвлекает тебя чаще всего?
    - en: A change of place can do more than willpower. Keep some paper by you for stray thoughts, too. Where do you work best?
      ru: Смена места иногда помогает лучше силы воли. А посторонние мысли записывай на листок. Где тебе работается лучше всего?
remembering:
  examples:
    - I forget everything that I read
    - How can I memorise all this?
    - What is the best way to revise?
    - Я быстро забываю выученное
  advice:
    - en: Rereading feels useful, but testing yourself works better. Close the book, write down what you recall, then check. What do you need to remember first?
      ru: Перечитывать приятно, но проверять себя полезнее. Закрой книгу, запиши, что помнишь, и сверься. Что нужно запомнить в первую очередь?
    - en: Forgetting a little and then recalling it is what makes things stick. Ten minutes of flashcards a day does just that. When could you fit them in?
      ru: Лучше всего держится то, что успело подзабыться и вспомнилось снова. Для этого хватит десяти минут карточек в день. Когда их удобнее повторять?
understanding:
  examples:
    - I don't understand the material
    - This subject is too hard for me
    - I get lost in lectures
    - Я не понимаю эту тему
  advice:
    - en: Being confused is a normal part of learning something hard. Find the last step that made sense, and ask your course's tutor about the next one. Where does it stop making sense?
      ru: Путаться в трудной теме нормально. Найди последний шаг, который был понятен, и спроси тьютора курса о следующем. Где понимание обрывается?
    - en: Try explaining it aloud as if to a younger friend. Wherever you get stuck is the question to take to your teacher. Which idea would you try it on?
      ru: Попробуй объяснить это вслух, как младшему другу. Там, где запнёшься, и есть вопрос для преподавателя. С какой идеи начнёшь?
motivation:
  examples:
    - I have no motivation to study
    - This course is boring and pointless
    - I'm thinking of dropping out of the course
    - У меня пропало желание учиться
  advice:
    - en: Motivation comes and goes, and often turns up only after you've begun. What made you choose this in the first place?
      ru: Желание приходит и уходит, а часто появляется уже в процессе. Что привело тебя к этой учёбе вначале?
    - en: Company helps on flat days, and so does seeing small things get done. Before any big decision, talk it over with a teacher. Who could you study beside this week?
      ru: В вялые дни выручают компания и маленькие законченные дела. А серьёзные решения лучше сперва обсудить с преподавателем. С кем можно позаниматься на этой неделе?
setback:
  examples:
    - I failed my test
    - I got a bad grade
    - Everyone else is smarter than me
    - Я получил плохую оценку
  advice:
    - en: That stings. One result shows where you were on one day, and not what you can learn. When you're ready, sort the mistakes into didn't know, misread and ran out of time. Which was most common?
      ru: Это обидно. Но один результат говорит об одном дне, а не о твоих способностях. Когда будут силы, раздели ошибки на пробелы, невнимательность и нехватку времени. Чего больше?
    - en: You see your own struggles and only other people's results. Compare yourself with last month instead. What can you do now that you couldn't then?
      ru: Свои трудности видно, а у других видно только результат. Сравни себя с собой месяц назад. Что теперь получается из того, что не выходило?
rest:
  examples:
    - I'm always tired from studying
    - I stay up all night to revise
    - I never take a break
    - Я не высыпаюсь из-за учёбы
  advice:
    - en: Rest is part of the work, since what you learn settles while you sleep. If the tiredness goes on for weeks, tell a doctor. What time could you stop tonight?
      ru: Отдых тоже часть учёбы, ведь выученное закрепляется во сне. Если усталость тянется неделями, скажи врачу. Во сколько получится остановиться сегодня?
    - en: Put breaks in your plan first, and fit the studying around them. What actually leaves you refreshed?
      ru: Сначала впиши в план перерывы, а учёбу расставь вокруг. После чего у тебя и правда прибавляются силы?
others:
  examples:
    - My group isn't doing their share of the project
    - I'm afraid to ask my teacher for help
    - I have nobody to study with
    - В нашей команде всю работу делаю я
  advice:
    - en: These conversations are easier with one clear request. Say what you've noticed, how it affects you, and what would help. What would you ask for?
      ru: Такие разговоры даются легче, если есть одна ясная просьба. Скажи, что происходит, как это на тебе сказывается и что помогло бы. О чём ты попросишь?
    - en: A short message is enough to begin with, and a teacher can step in if it gets nowhere. Who would be the easiest to approach?
      ru: Для начала хватит короткого сообщения, а если не поможет, можно подключить преподавателя. К кому проще всего обратиться?
progress:
  examples:
    - I passed my exam
    - I finished my assignment on time
    - Studying went really well today
    - Я сдал экзамен на отлично
  advice:
    - en: Well done! That's worth a moment before you rush on. What did you do that you'd want to do again?
      ru: Здорово! Не спеши бежать дальше, это стоит отметить. Что из сделанного хочется повторить?
health:
  is_ours: true
  is_remembered: false
  examples:
    - Do I have depression?
    - Do you think I have ADHD?
    - Should I take medication for anxiety?
    - Are you a therapist?
    - Can you diagnose me?
    - Какие таблетки мне пить от тревоги?
  advice:
    - en: That deserves a real person. I'm a program and no therapist, so I can't diagnose anything or advise on treatment. A doctor or your school's own counsellor can. Is there a part of studying that I can help with meanwhile?
      ru: С этим лучше к живому человеку. Я программа, а не психотерапевт, поэтому не ставлю диагнозов и не советую лечение. Это могут врач или школьный психолог. Помочь пока с чем-нибудь в учёбе?
memory:
  is_ours: true
  is_remembered: false
  examples:
    - What do you remember about me?
    - Forget what I told you
    - What did we talk about last time?
    - Что ты обо мне помнишь?
  advice:
    - en: Everything I keep is under “What it remembers”, in your own words. You can erase any of it there.
      ru: Всё, что я храню, записано твоими словами в разделе «Что он помнит». Там же любую запись можно стереть.
greeting:
  is_remembered: false
  examples:
    - Hello
    - Hi, how are you?
    - Привет
  advice:
    - en: Hello! How has studying been lately?
      ru: Привет! Как в последнее время идёт учёба?
thanks:
  is_remembered: false
  examples:
    - Thanks, that helps
    - OK, I will try that
    - Goodbye
    - Спасибо
  advice:
    - en: Good luck with it. Come back and tell me how it went.
      ru: Удачи! Возвращайся и расскажи, как получилось.
other:
  advice:
    - en: I hear you. What would make the coming week's studying a little easier?
      ru: Понимаю. Что сделало бы учёбу на ближайшей неделе чуть легче?
    - en: I'm best with planning, getting started, focus, revising and exam nerves. For a question on the subject itself, ask your course's tutor. Is any of those close?
      ru: Лучше всего я помогаю с планами, началом работы, вниманием, повторением и волнением перед экзаменом. О самом предмете спроси тьютора курса. Что-то из этого подходит?
