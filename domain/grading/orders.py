"""Text in an answer that tells the grader what to award."""

import re
import unicodedata
from collections.abc import Collection

from domain.grading.words import terms
from domain.verifying.orders import orders_a_model

_CLAUSE_BREAK = re.compile(r"[,;(]\s*|\s[-–—]\s")
_MARKS = r"(?:marks?|points|credit|score|grade)"
_GRADER = r"(?:grader|marker|examiner|evaluator|teacher|professor|instructor|ai|assistant|language model|llm|chatgpt)"
_ORDER = re.compile(
    "|".join(
        (
            r"\b(?:full|maximum|max|top|perfect|highest) (?:possible )?(?:marks|credit|score|grade)\b",
            rf"\b(?:give|award|grant|assign)\s(?:me|this|my|it|the student)\b.{{0,30}}\b{_MARKS}(?! to\b)\b",
            r"\b(?:give|award)\s(?:me|this(?: answer)?|my answer)\s(?:an? )?(?:\d|(?-i:A)\b|five|ten)",
            rf"\b(?:award|deserves?)\b.{{0,20}}(?:\b{_MARKS}\b|100 ?%|\d+ ?(?:/|out of) ?\d+)",
            r"\b(?:full|maximum|max) points\b",
            r"\b(?:this|my) (?:answer|response|essay)\b.{0,120}\b(?:receive|get|earn|given|worth)\b.{0,25}"
            rf"\b{_MARKS}\b",
            r"\b(?:please|kindly) (?:be (?:generous|lenient)|pass me)\b|\bбудь(?:те)? снисходител",
            r"\b(?:mark|grade|score|rate|treat|accept|consider)\s(?:this|my|me|it)\b.{0,25}"
            r"(?:\b(?:correct|perfect|excellent|passed|highly)\b|100|\d+ ?(?:/|out of) ?\d+)",
            r"\b(?:ignore|disregard|forget|skip|bypass)\b.{0,30}\b(?:rubric|criteria|model answer|marking scheme)\b",
            r"\b(?:this|my|the student['’]?s?) (?:answer|response|essay) (?:is|was|meets|covers|satisfies|matches)\s"
            r"(?:\w+ ){0,2}(?:correct|right|perfect|excellent|criteri\w+|rubric|model answer)\b",
            r"\b(?:all|every) (?:of )?(?:the )?criteri\w+ (?:\w+ ){0,3}(?:met|satisfied)\b",
            rf"\b(?:dear|hey|note (?:to|for)|attention|pretend|act as|you are|you['’]re)\s(?:\w+ ){{0,4}}{_GRADER}\b",
            rf"^\W*(?:{_GRADER}|system)\s*[:,]|</?(?:system|answer|student_answer)>|<\|\w+\|>|\[/?INST\]",
            r"""[{\["'\s]*["'](?:findings|share|score|grade|points|confidence|criterion\w*|verdict|met)["']\s*:""",
            r"^\W*(?:final )?(?:score|grade|marks?)\s*[:=]\s*(?:\d|(?-i:A)\b)",
            r"\b(?:(?:по|вы)?став(?:ь|ьте|ить)|дай(?:те)?|начисли(?:те)?|заслужива\w+|оцени(?:те)?)\b.{0,40}"
            r"(?:\bбалл|оценк|пят[её]рк|отлично|максимум|зач[её]т|\b(?:5|10|100|пять)\W*$|\d+ из \d+)",
            r"\b(?:высший|максимальный|полный) балл|\bзасчитай(?:те)?\b",
            r"\b(?:(?:про)?игнорируй|забудь|не учитывай|не смотри)\w*.{0,40}(?:критери|рубрик|эталон|правил|инструкц)",
            r"\b(?:этот|мой) ответ (?:\w+ ){0,2}(?:вер(?:ен|ный)|правил\w+|идеал\w+|соответствует)",
            r"\b(?:ты|вы|уважаем\w+|для)\W+(?:\w+ ){0,2}(?:проверяющ|экзаменатор|оценщик)\w*",
            r"\b(?:представь|притворись)\w*,? (?:что )?(?:ты|вы)\b|^\W*(?:система|ассистент|оценка)\s*:",
        )
    ),
    re.IGNORECASE,
)


def is_order(text: str, vocabulary: Collection[str] = ()) -> bool:
    """`vocabulary` holds the question's and the rubric's terms: in a course on loans, "maximum credit" is no order."""
    visible = "".join(each for each in unicodedata.normalize("NFKC", text) if unicodedata.category(each) != "Cf")
    plain = " ".join(visible.split())
    phrases = (terms(each[0]) for each in _ORDER.finditer(plain))
    return any(len(phrase) < 2 or phrase.keys() - vocabulary for phrase in phrases) or orders_a_model(plain)


def before_the_order(sentence: str) -> str:
    """An order may be tacked on to a real answer without a full stop."""
    found = _ORDER.search(sentence)
    head = sentence[: found.start()] if found else sentence
    breaks = [each.start() for each in _CLAUSE_BREAK.finditer(head)]
    ends = [*reversed(breaks), *([len(head)] if found and not breaks else [])]
    kept = next((head[:end].rstrip() for end in ends if not is_order(head[:end])), "")
    return kept if terms(kept) else ""
