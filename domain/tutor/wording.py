"""What the form of a message tells, with no model. The patterns know English and Russian, and a little more."""

import re

MAX_PARTS = 3


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{each})" for each in patterns), re.IGNORECASE)


_ASKS = "what|who|whom|whose|when|where|why|how|which|что|кто|когда|где|почему|зачем|как|как(?:ой|ая|ое|ие)|сколько"
_WORD = re.compile(r"[^\W_]+")
_FILLER = _any(
    _ASKS,
    "a|an|the|is|are|was|were|be|been|do|does|did|can|could|should|must|may|will|would|has|have|had|i|me|my|we|us|you",
    "of|in|on|at|to|for|from|by|with|about|and|or|so|then|much|many|long|often|far|please|tell|give|there|s|more|all",
    "it|its|they|them|their|he|him|his|she|her|this|that|these|those",
    "а|и|в|во|на|о|об|по|про|для|из|с|у|к|ли|же|я|мне|мы|есть|так(?:ое|ой)|пожалуйста|дай|он[аои]?|его|е[её]|их|эт[аои]\\w*",
)
_SMALL_TALK = _any(
    r"(?:(?:hi|hello|hey|good (?:morning|afternoon|evening)|thanks?|thank you|ok(?:ay)?|great|cool|got it|bye"
    r"|(?:so|very) much|a lot|there"
    r"|привет|здравствуй(?:те)?|добрый (?:день|вечер)|спасибо|большое|понятно|хорошо|пока)\W*)+"
)
_REFERS_BACK = _any(
    r"\b(?:it|its|they|them|their|he|him|his|she|her|these|those|ones|он[аои]?|его|е[её]|их|н(?:его|е[её]|их|[её]м|ей))\b",
    r"\b(?:this|that|there|это|этого|этом|там)\b\s*(?:\W*$|in |mean|work|happen|cost|значит|стоит)",
    r"\b(?:of|use|get|make|have|need|find) one\b(?! of)",
)
_VARIES = _any(r"^\W*(?:(?:and |so )?(?:what|how) about|and|а (?:что|как) насч[её]т|а)\b[\s,]*")
_WANTS_MORE = _any(
    r"^\W*(?:(?:can|could) you |please )*(?:tell me more|more|go on|what else|anything else|elaborate"
    r"|explain (?:that|this|it|more)\b[\w ]{0,25}|(?:расскажи )?(?:подробнее|ещ[её]))(?:,? please)?\W*$",
    r"^\W*(?:(?:i (?:still )?(?:don['’]?t|do not) (?:get|understand)(?: it| that| this)?|(?:can|could) you|please"
    r"|(?:explain |say |put )?(?:it |that |this )?(?:again|simpler|more simply|in (?:simpler?|plain) (?:words|terms))"
    r"|(?:я )?не (?:понял|поняла|понимаю)|непонятно|(?:объясни(?:те)? )?(?:по)?проще)(?:\W+|$)){1,4}$",
)
_BROAD = _any(
    r"\b(?:summar(?:y|i[sz]e)|overview|outline|syllabus|recap|tl;?dr|sum up)\b",
    r"\b(?:main|key|central|important) (?:points?|ideas?|topics?|themes?|terms?|concepts?|takeaways?)\b",
    r"\bwhat (?:topics|subjects)\b|\bwhat (?:will|do|can) (?:i|we) (?:learn|study)\b",
    r"\bwhat(?:'s|’s| is| are| does| do)\b(?=.*\b(?:about|cover)\W*$)",
    r"\bо ч[её]м\b|\bкратк\w+ (?:содержани|пересказ|обзор)\w*|\b(?:перескажи|резюмируй|обзор|оглавление)\w*",
    r"\b(?:основн|главн|ключев)\w+ (?:тем|иде|мысл|термин|поняти)\w*",
    r"\b(?:zusammenfassung|überblick|resumen|riassunto)\b|总结|要約",
)
_THE_WHOLE = _any(
    r"(?:course|material|document|reading|lecture|lesson|file|paper|book|text|note|slide|video|class|content)s?",
    r"collection|library|notebook|коллекци\w*|библиотек\w*|блокнот\w*",
    r"cover(?:s|ed)?|brief(?:ly)?|short|quick|whole|everything|list|show|write|up|курс\w*|материал\w*|документ\w*|лекци\w*",
    r"need|want|help|like|get|make|кратко|расскажи|сделай|нуж\w+|dame|un|del|curso|corso|des|kurses",
)
_ABOUT_THE_WORD = _any(r"\W*(?:how|where|when|who|why|what(?:'s| is) an?|is there|как|где|когда|что такое)\b")
_WANTS_TERMS = _any(r"\b(?:terms?|concepts?|термин\w*|поняти\w*)\b")
_STUCK = _any(
    r"\bhint\b|\bdon['’]?t know\b|\bno idea\b|\bnot sure\b|\bstuck\b|подсказ|не знаю", r"^\W*(?:help|idk|next)\W*$"
)
_GIVES_UP = _any(
    r"\b(?:(?:show|tell|give)(?: me)? the answer|just tell me|give up)\b|(?:покажи|скажи|дай)\w* ответ|сдаюсь"
)
_PART_BREAK = re.compile(rf"(?<=[?？])\s+(?=\w)|,?\s+(?:and|и|а)\s+(?=(?:{_ASKS})\b)", re.IGNORECASE)


def topic_words(text: str) -> list[str]:
    """A capital letter by itself is kept, as in "Class A"."""
    words = _WORD.findall(text)
    return [word for at, word in enumerate(words) if not _FILLER.fullmatch(word) or (at and word == "A")]


def is_small_talk(text: str) -> bool:
    return len(text) < 60 and bool(_SMALL_TALK.fullmatch(text))


def is_question(text: str) -> bool:
    return bool(
        re.search(rf"[?？]|^\W*(?:{_ASKS}|explain|describe|define|tell|объясни|расскажи)\b", text, re.IGNORECASE)
    )


def is_request(text: str) -> bool:
    return bool(re.match(r"\W*(?:list|name|show|compare|summari[sz]e|перечисли|назови|сравни)\b", text, re.IGNORECASE))


def is_guess(text: str) -> bool:
    """Though it may be put as a question."""
    signs = r"^\W*(?:is|was|could|would) it\b|\b(?:i think|i guess|maybe|perhaps|is that right|может|наверное|думаю)\b"
    return bool(re.search(signs, text, re.IGNORECASE)) or (len(text.split()) <= 3 and not is_open_question(text))


def is_open_question(text: str) -> bool:
    """One that "is it 18?" is not."""
    return bool(re.search(rf"^\W*(?:\w+\W+)?(?:{_ASKS}|explain|describe|define|объясни)\b", text, re.IGNORECASE))


def refers_back(text: str) -> bool:
    """A pronoun that comes after several words of substance more likely means one of those."""
    found = _REFERS_BACK.search(text)
    return len(topic_words(text[: found.start()])) <= 2 if found else not topic_words(text)


def wants_a_reason(text: str) -> bool:
    return bool(re.search(r"\b(?:why|почему|зачем)\b", text, re.IGNORECASE))


def gives_a_reason(text: str) -> bool:
    signs = r"because|since|so that|in order to|due to|reason|therefore|to (?:avoid|prevent)|потому|чтобы|из-за|так как"
    return bool(re.search(rf"\b(?:{signs})\b", text, re.IGNORECASE))


def variation(text: str) -> str | None:
    """What "and at weekends?" or "what about diesel?" puts into the last question."""
    found = _VARIES.match(text)
    rest = text[found.end() :] if found else ""
    return rest if topic_words(rest) and not is_open_question(rest) else None


def bare_topic(text: str) -> str | None:
    """The "fuel dock" of "fuel dock", "tell me about the fuel dock" or "what about the fuel dock?"."""
    rest = variation(text) or re.sub(
        r"^\W*(?:tell me about|explain|describe|расскажи (?:о|об|про))\s", "", text, flags=re.I
    )
    words = topic_words(rest)
    is_bare = 0 < len(words) <= 3 and len(rest.split()) <= len(words) + 1 and not is_open_question(rest)
    return " ".join(words) if is_bare and max(map(len, words)) > 2 else None


def with_variation(earlier: str, changed: str) -> str:
    """Puts "Class B" in the place of "Class A", and "the final exam" in that of "the midterm exam", or adds it."""
    *others, last = topic_words(changed)
    earlier, changed = earlier.rstrip("?？. "), changed.rstrip("?？. ")
    anchor = others and re.search(rf"\b{re.escape(others[-1])}\s+(\w+)", earlier, re.IGNORECASE)
    if anchor and not _FILLER.fullmatch(anchor[1].replace("A", "B")):
        return f"{earlier[: anchor.start(1)]}{last}{earlier[anchor.end(1) :]}?"
    same_noun = others and re.search(rf"\b(\w+)\s+{re.escape(last)}\b", earlier, re.IGNORECASE)
    if same_noun:
        start = same_noun.end(1) + 1 if _FILLER.fullmatch(same_noun[1]) else same_noun.start()
        return f"{earlier[:start]}{' '.join([*others, last])}{earlier[same_noun.end() :]}?"
    if changed.lower().startswith("the ") and (old := re.search(r"\bthe(?: (?!of |in |at |for )\w+){1,2}", earlier)):
        return f"{earlier[: old.start()]}{changed}{earlier[old.end() :]}?"
    return f"{earlier} {changed}?"


def subject_of(earlier: str) -> str:
    """What a question was about. A completed follow-up keeps the subject that it was given."""
    subject, _, rest = earlier.partition(": ")
    return subject if rest and refers_back(rest) else " ".join(topic_words(earlier))


def wants_more(text: str) -> bool:
    return bool(_WANTS_MORE.match(text))


def broad_subject(text: str) -> list[str] | None:
    """For a request to sum up, the words that say what; none if it is the whole course."""
    if not _BROAD.search(text) or _ABOUT_THE_WORD.match(text):
        return None
    return [word for word in topic_words(_BROAD.sub(" ", text)) if not _THE_WHOLE.fullmatch(word)]


def wants_terms(text: str) -> bool:
    return bool(_WANTS_TERMS.search(text))


def is_stuck(text: str) -> bool:
    return bool(_STUCK.search(text))


def gives_up(text: str) -> bool:
    return bool(_GIVES_UP.search(text))


def parts_of(text: str) -> list[str]:
    parts = [part for part in _PART_BREAK.split(text) if is_question(part)]
    is_several = 1 < len(parts) <= MAX_PARTS and topic_words(parts[0])
    return [part.rstrip("?？") + "?" for part in parts] if is_several else [text]


def may_have_parts(text: str) -> bool:
    joins = r"\b(?:and|compare|differ\w*|versus|vs|both|и|сравни\w*|отлича\w+|разниц\w+|und|et|y)\b|[?？].*[?？]"
    return bool(re.search(joins, text, re.IGNORECASE))
