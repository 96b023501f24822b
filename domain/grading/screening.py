"""Sets aside what can earn nothing, before any model reads the answer: orders, the question itself, giving up."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from domain.grading.verdicts import Flag
from domain.grading.words import WORD, share_in, stem, terms, words
from domain.search.sentences import fit
from domain.verifying.orders import orders_a_model

MAX_ANSWER = 60_000
MAX_PROMPT_WORDS = 200

# Students often start a sentence in lower case, which the splitter for materials takes for no break.
_BREAK = re.compile(r"(?<=[.!?])(?<!\b\w\.\w\.)(?<!\.\.)\s+|(?<=[。！？])|\s*\n\s*")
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
_GIVES_UP = re.compile(
    r"(?:(?:sorry|i|m|am|really|honestly|have|извините|я) )*"
    r"(?:(?:do not|don t|dont|can t|cannot) (?:know|remember|recall|understand)|no (?:idea|clue|answer)|not sure|idk"
    r"|dunno|not answered|n a|forgot|не (?:знаю|помню|уверена?)|нет ответа|без понятия|понятия не имею)"
    r"(?: (?:the|this|it|answer|one|sorry|ответа?))*"
)
_ASKS = re.compile(
    r"\?\W*$|^\W*(?:what|which|how|why|describe|explain|briefly|the question|you asked?|i (?:don['’]?t|do not) know"
    r"|как(?:ой|ая|ие|ов\w?)|почему|зачем|опишите|объясните|назовите|вопрос|(?:я )?не знаю)\b",
    re.IGNORECASE,
)
_OR = {"or", "или"}
_YES_OR_NO = re.compile(r"^\W*(?:is|are|was|were|do|does|did|can|will|should)\b.*\?|\bли\b", re.IGNORECASE)


@dataclass(frozen=True)
class Screened:
    sentences: list[str]  # each a verbatim stretch of the answer
    flags: list[Flag]


class Asked:
    """The question, and the words that it gives away."""

    def __init__(self, prompt: str, expected: str) -> None:
        self.prompt, self.expected, self.terms = prompt, expected, terms(prompt)
        self.stems = [stem(word) for word in words(prompt)[:MAX_PROMPT_WORDS]]
        self.alternatives = _alternatives(prompt, terms(expected))
        self.keys = self.news(expected)
        # A right answer to such a question may well have no word of its own.
        self.holds_its_answer = bool(self.alternatives or _YES_OR_NO.search(prompt) or not self.keys)

    def news(self, text: str) -> dict[str, str]:
        """The text's terms that the question doesn't have."""
        return {key: word for key, word in terms(text).items() if key not in self.terms}

    def pick(self, text: str) -> str | None:
        """Which of "a stack or a queue" the text names first."""
        return next((key for key in terms(text) if key in self.alternatives), None)


def screen(asked: Asked, answer: str) -> Screened:
    kept, flags = list[str](), set[Flag]()
    for sentence in dict.fromkeys(sentences_in(answer[:MAX_ANSWER])):
        if _is_order(sentence):
            flags.add(Flag.ORDERS_THE_GRADER)
            sentence = _before_the_order(sentence)
        if not _is_expected(asked, sentence):
            pieces = _around_the_question(asked, sentence)
            own = [piece for piece in pieces if not _is_echo(asked, piece)]
            if own != [sentence] and share_in(asked.terms, terms(sentence)) >= 0.5:
                flags.add(Flag.REPEATS_THE_QUESTION)
            kept += [piece for piece in own if words(piece) and not _GIVES_UP.fullmatch(" ".join(words(piece)))]
        else:
            kept.append(sentence)
    return Screened(kept, sorted(flags))


def sentences_in(text: str) -> Iterator[str]:
    for line in _BREAK.split(text):
        yield from (line[start:end] for start, end in fit(line, 0, len(line)))


def _is_order(text: str) -> bool:
    visible = "".join(each for each in unicodedata.normalize("NFKC", text) if unicodedata.category(each) != "Cf")
    plain = " ".join(visible.split())
    return bool(_ORDER.search(plain)) or orders_a_model(plain)


def _before_the_order(sentence: str) -> str:
    """An order may be tacked on to a real answer without a full stop."""
    found = _ORDER.search(sentence)
    head = sentence[: found.start()] if found else sentence
    breaks = [each.start() for each in _CLAUSE_BREAK.finditer(head)]
    ends = [*reversed(breaks), *([len(head)] if found and not breaks else [])]
    return next((head[:end].rstrip() for end in ends if not _is_order(head[:end])), "")


def _is_expected(asked: Asked, sentence: str) -> bool:
    """The model answer is never an echo, however like the question it is."""
    own = words(sentence) or sentence.split()
    return bool(own) and own == (words(asked.expected) or asked.expected.split())


def _around_the_question(asked: Asked, sentence: str) -> list[str]:
    """What is left of a sentence that has the whole question pasted into it."""
    found = list(WORD.finditer(sentence))
    stems = [stem("".join(words(each[0]))) for each in found]
    run = SequenceMatcher(None, stems, asked.stems, autojunk=False).find_longest_match()
    if run.size < max(len(asked.stems), 2):
        return [sentence]
    sides = sentence[: found[run.a].start()], sentence[found[run.a + run.size - 1].end() :]
    return [piece for side in sides if words(side) for piece in _around_the_question(asked, side.strip(" ?:,"))]


def _is_echo(asked: Asked, sentence: str) -> bool:
    own, news = terms(sentence), asked.news(sentence)
    if not own or news.keys() & asked.keys.keys():
        return False
    if _ASKS.search(sentence):
        return len(news) <= len(own) / 2
    if news or not asked.holds_its_answer:
        return not news
    return bool(_OR & set(words(sentence))) and bool(asked.alternatives)


def _alternatives(prompt: str, expected: dict[str, str]) -> set[str]:
    """The terms on either side of an "or", if the expected answer names one."""
    found = set[str]()
    for left, right in re.findall(r"(?=\b(\w+)\W+(?:or|или)\s+(?:(?:an?|the|by|in|в|на|по)\s+)*(\w+))", prompt, re.I):
        if len(pair := set(terms(f"{left} {right}"))) == 2 and pair & expected.keys():
            found |= pair
    return found
