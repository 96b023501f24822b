"""A question that might be offered, and the ways of building one. The same words always get the same ids."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from domain.citations.citing import Quote
from domain.core.i18n import translate
from domain.generation.questions import grammar
from domain.generation.questions.studies import Study
from domain.items import kinds
from domain.items.kinds import Difficulty, Option, Part, Question

GAP = "_____"


@dataclass(frozen=True)
class Candidate:
    question: Question
    study: Study
    quotes: Sequence[Quote]
    merit: float  # from 0 to 1: how likely it is to be sound and worth asking
    answer: str = ""  # the word or number that is asked for, if it is one
    is_on_a_year: bool = False


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def lot(text: str) -> float:
    """From 0 to 1, as if by chance, but always the same for a text."""
    return int(digest(text), 16) / 16**10


def parts(texts: Iterable[str]) -> list[Part]:
    return [Part(id=f"p{digest(text)}", text=text) for text in texts]


def options(right: Iterable[str], wrong: Iterable[str] = ()) -> list[Option]:
    """Mixed, since a quiz may be set not to shuffle them."""
    made = [Option(id=f"o{digest(t)}", text=t, credit=credit) for credit, own in ((1, right), (0, wrong)) for t in own]
    salt = "".join(each.text for each in made)
    return sorted(made, key=lambda each: lot(salt + each.text))


def accepted(answer: str, *alternatives: str) -> list[Option]:
    """What may be typed for a term: also its other number, or in Russian its other cases."""
    forms = [answer, *alternatives]
    if re.search("[а-яё]", answer):
        forms.append(
            " ".join(
                re.sub(r"(?<=\w{4})(?:[аяыи]ми|[ое]го|[ое]му|[аеиоуыюя]{1,2}[мхвй]?|ь)$", "*", w)
                for w in answer.split()
            )
        )
    elif answer[1:].islower():
        forms += [re.sub(r"(?<=[^siu])s$", "", answer), answer.replace("-", " ")]
    return [Option(id=f"a{at}", text=text, credit=1) for at, text in enumerate(dict.fromkeys(forms))]


def prompt(study: Study, *lines: str, hiding: str = "") -> str:
    """Under its topic, as a quiz may mix lessons. A topic that has the answer in it gives way to a wider one."""
    hidden = grammar.roots(hiding) | set(re.findall(r"\d+", hiding))
    titles = (study.topic, *study.section.path[-2::-1], study.source.title)
    topic = next((t for t in titles if t and not hidden & (grammar.roots(t) | set(re.findall(r"\d+", t)))), "")
    opening = [translate("Topic: {topic}", study.wording, topic=topic)] if topic else []
    return "\n".join([*opening, *lines])


def single_choice(text: str, right: str, wrong: Sequence[str], difficulty: Difficulty) -> Question:
    return kinds.SingleChoice(prompt=text, options=options([right], wrong), difficulty=difficulty)


def fill_blank(text: str, answers: list[Option], *, is_menu: bool = False) -> Question:
    blank = kinds.Blank(id="b1", options=answers, is_menu=is_menu)
    difficulty = Difficulty.EASY if is_menu else Difficulty.HARD
    return kinds.FillBlank(prompt=text.replace(GAP, "[[1]]", 1), blanks=[blank], difficulty=difficulty)


def matching(text: str, pairs: Sequence[tuple[str, str]]) -> Question:
    slots = [kinds.Slot(id=f"s{digest(slot)}", text=slot, target_id=f"p{digest(target)}") for slot, target in pairs]
    targets = parts(sorted({target for _, target in pairs}, key=lot))
    difficulty = Difficulty.HARD if len(targets) > 4 else Difficulty.MEDIUM
    return kinds.Matching(prompt=text, slots=slots, targets=targets, difficulty=difficulty)


def essay(text: str, model_answer: str, points: Sequence[str], language: str) -> Question:
    criteria = [
        kinds.Criterion(id=f"c{at}", text=translate("Makes this point: {point}", language, point=point))
        for at, point in enumerate(points)
    ]
    rubric = kinds.Rubric(model_answer=model_answer, criteria=criteria)
    return kinds.Essay(prompt=text, rubric=rubric, difficulty=Difficulty.HARD if len(points) > 1 else Difficulty.MEDIUM)
