"""Questions on some sections: a model's where they can be verified, and then those that rules find."""

import asyncio
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from pydantic import ValidationError

from domain.core.i18n import translate
from domain.generation.author import Author
from domain.generation.questions import choosing, from_definitions, from_model, from_sentences, from_structures
from domain.generation.questions.candidates import Candidate
from domain.generation.questions.studies import Study, studies_of
from domain.generation.sections import Section, Source
from domain.generation.typesetting import Typesetter
from domain.items import checks
from domain.items.kinds import Difficulty, Question, QuestionKind

SECTIONS_PER_QUESTION = 4  # of a whole book, no more are studied than the count calls for
MIN_SECTIONS = 30


async def write_questions(
    author: Author,
    setter: Typesetter,
    sections: Sequence[tuple[Source, Section]],
    *,
    count: int,
    kinds: Collection[QuestionKind] = (),
    difficulty: Difficulty | None = None,
    avoid: Collection[str] = (),
) -> list[Question]:
    """At most `count`, in the order of the text. Essays are written only if `kinds` names them."""
    wanted = set(kinds) or set(QuestionKind) - {QuestionKind.ESSAY}
    studies = studies_of(_spread(sections, max(MIN_SECTIONS, SECTIONS_PER_QUESTION * count), len(avoid)))
    written = await from_model.questions_in(author, studies, count, wanted, difficulty, avoid)
    chosen = choosing.choose(written, count, avoid)
    if len(chosen) < count:
        offered = await asyncio.to_thread(_by_rule, studies, wanted, difficulty)
        chosen = await asyncio.to_thread(choosing.choose, offered, count, avoid, chosen)
    chosen.sort(key=lambda each: (studies.index(each.study), each.quotes[0].start))
    return [_cited(each, setter) for each in chosen]


def _spread(sections: Sequence[tuple[Source, Section]], most: int, turn: int) -> Sequence[tuple[Source, Section]]:
    """Evenly spaced. `turn` moves them on, so that asking again reaches others."""
    total = len(sections)
    return (
        sections
        if total <= most
        else [sections[at] for at in sorted((n * total // most + turn) % total for n in range(most))]
    )


def _by_rule(studies: Sequence[Study], kinds: Collection[str], difficulty: Difficulty | None) -> list[Candidate]:
    """Another difficulty is offered, under its own name, only if the text allows none of the one asked for."""
    offered = [each for study in studies for each in _questions_in(study) if each.question.kind in kinds]
    fitting = [each for each in offered if each.question.difficulty == difficulty and each.merit >= choosing.MIN_MERIT]
    return fitting or offered


def _questions_in(study: Study) -> Iterator[Candidate]:
    for rules in (from_structures, from_definitions, from_sentences):
        with suppress(ValidationError):  # a text too long for its field
            yield from rules.questions_in(study)


def _cited(candidate: Candidate, setter: Typesetter) -> Question:
    quotes = sorted(set(candidate.quotes), key=lambda each: each.start)
    quoted = "\n".join(" ".join(each.text.split())[:1000] for each in quotes)
    study = candidate.study
    explanation = translate("From “{title}”:\n“{quote}”", study.wording, title=study.source.title, quote=quoted)
    citations = [setter.cite(each)["attrs"] for each in quotes]
    return checks.checked(candidate.question.as_json() | {"explanation": explanation, "citations": citations})
