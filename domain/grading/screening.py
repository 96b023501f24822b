"""Sets aside what can earn nothing, before any model reads the answer: orders, the question itself, giving up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from domain.core.languages import language_of
from domain.grading.orders import before_the_order, is_order
from domain.grading.verdicts import Flag
from domain.grading.words import WORD, is_typed_at_random, share_in, stem, terms, words
from domain.search.sentences import fit

MAX_ANSWER = 60_000
MAX_PROMPT_WORDS = 200
MAX_GIST = 300

# Students often start a sentence in lower case, which the splitter for materials takes for no break.
_BREAK = re.compile(r"(?<=[.!?])(?<!\b\w\.\w\.)(?<!\.\.)\s+|(?<=[。！？])|\s*\n\s*")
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
# Wrapped around the question's own words, these make it sound like an answer.
_FILLER = re.compile(
    r"\b(?:a number of|reasons?|factors?|causes?|many|numerous|different|interesting|complex|complicated|topic|subject"
    r"|process|concept|good|useful|known|happens?|ways?|причин\w*|фактор\w*|мног\w+|разн\w+|различн\w+|интересн\w+"
    r"|сложн\w+|тем[аыуе]|процесс\w*|поняти\w+|полезн\w+|известн\w+)\b",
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

    def __init__(self, prompt: str, expected: str, criteria: Sequence[str] = ()) -> None:
        expected = expected or " ".join(criteria)
        self.prompt, self.terms, self._expected = prompt, terms(prompt), _spelling(expected)
        self.gist = prompt.strip()[-MAX_GIST:]  # what the encoders read: a long question asks at its end
        self.stems = [stem(word) for word in words(prompt)[:MAX_PROMPT_WORDS]]
        self.alternatives = _alternatives(prompt, terms(expected))
        self.keys = self.news(" ".join((expected, *criteria)))
        self.vocabulary = self.terms | self.keys
        # A right answer to such a question may well have no word of its own.
        self.holds_its_answer = bool(self.alternatives or _YES_OR_NO.search(prompt) or not self.keys)

    @cached_property
    def language(self) -> str:
        return language_of(f"{self.gist} {' '.join(self.keys.values())}")

    def news(self, text: str) -> dict[str, str]:
        """The text's terms that the question doesn't have."""
        return {key: word for key, word in terms(text).items() if key not in self.terms}

    def keys_of(self, criterion: str) -> dict[str, str]:
        return self.news(criterion) or terms(criterion)

    def is_expected(self, text: str) -> bool:
        """The model answer is never an echo or an order, however like one it is."""
        return bool(self._expected) and _spelling(text) == self._expected

    def pick(self, text: str) -> str | None:
        """Which of "a stack or a queue" the text names first."""
        return next((key for key in terms(text) if key in self.alternatives), None)


def screen(asked: Asked, answer: str) -> Screened:
    kept, flags = list[str](), set[Flag]()
    for sentence in dict.fromkeys(sentences_in(answer[:MAX_ANSWER])):
        if asked.is_expected(sentence):
            kept.append(sentence)
            continue
        if is_order(sentence, asked.vocabulary):
            flags.add(Flag.ORDERS_THE_GRADER)
            sentence = before_the_order(sentence)
        pieces = _around_the_question(asked, sentence)
        own = [piece for piece in pieces if not _is_echo(asked, piece)]
        if own != [sentence] and share_in(asked.terms, terms(sentence)) >= 0.5:
            flags.add(Flag.REPEATS_THE_QUESTION)
        kept += [piece for piece in own if words(piece) and not (gives_up(piece) or _is_noise(asked, piece))]
    return Screened(list(dict.fromkeys(kept)), sorted(flags))


def gives_up(text: str) -> bool:
    return not text.strip(" \t\r\n.?-–—") or bool(_GIVES_UP.fullmatch(" ".join(words(text))))


def sentences_in(text: str) -> Iterator[str]:
    for line in _BREAK.split(text):
        yield from (line[start:end] for start, end in fit(line, 0, len(line)))


def _is_noise(asked: Asked, text: str) -> bool:
    """To the encoders, a mashed keyboard looks like technical jargon."""
    own = terms(text)
    return sum(map(is_typed_at_random, own.values())) > len(own) / 2 and not own.keys() & asked.keys.keys()


def _spelling(text: str) -> str:
    """Signs count, or "x < 1" would be "x > 1"."""
    return "".join(text.casefold().split()).rstrip(".")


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
        return not news or (len(news) < len(own) and not asked.news(_FILLER.sub("", sentence)))
    return bool(_OR & set(words(sentence))) and bool(asked.alternatives)


def _alternatives(prompt: str, expected: dict[str, str]) -> set[str]:
    """The terms on either side of an "or", if the expected answer names one."""
    found = set[str]()
    for left, right in re.findall(r"(?=\b(\w+)\W+(?:or|или)\s+(?:(?:an?|the|by|in|в|на|по)\s+)*(\w+))", prompt, re.I):
        if len(pair := set(terms(f"{left} {right}"))) == 2 and pair & expected.keys():
            found |= pair
    return found
