"""Titles and objectives: from the headings, from the key terms where there are none, or from a language model."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from domain.ai import encoders, gateway
from domain.ai.metering import Meter
from domain.ai.models import Tier
from domain.core.i18n import LANGUAGES, translate
from domain.core.text import storable
from domain.digests import terms
from domain.generation import cues
from domain.generation.author import Author
from domain.generation.planning import Run
from domain.generation.sections import Section, Source
from domain.search import keywords
from domain.verifying.details import stems

MAX_OBJECTIVES = 4
MAX_JOINED_TITLE = 70
TERM_CANDIDATES = 12
MAX_QUESTION_WORDS = 12
SAMPLE = 3000  # characters of a lesson that a model reads to name it

_ARTICLE = r"\b(?:an?|the|each|every|its|their) "  # in English, it tells a thing from a deed

NAME = gateway.Task(
    Path(__file__).parent / "prompts" / "name.v1.md",
    gateway.object_with(title={"type": "string"}, objectives={"type": "array", "items": {"type": "string"}}),
    max_tokens=300,
    tier=Tier.SMALL,
)


async def titles_for(meter: Meter, source: Source, lessons: Sequence[Run]) -> list[str]:
    titles = [title_of(run, source.edition.language) for run in lessons]
    twins = Counter(titles)
    titles = [
        (twins[title] > 1 and _opening_question(run)) or title for run, title in zip(lessons, titles, strict=True)
    ]
    unnamed = [at for at, title in enumerate(titles) if not title]
    if len(lessons) == 1 or (unnamed == [0] and len(lessons[0]) == 1):
        return [title or source.title for title in titles]
    texts = [" ".join(" ".join(each.text for each in lessons[at]).split()) for at in unnamed]
    for at, found in zip(unnamed, await _key_terms(meter, texts, source.edition.language), strict=True):
        title = _joined(found, source.edition.language) if found else source.title
        titles[at] = title[0].upper() + title[1:]
    return titles


def title_of(run: Run, language: str | None) -> str:
    """The heading above all its sections, the one that most of it stands under, or the two chief ones.

    A lesson that carries on under an earlier one's heading is named by its opening question, if it has one.
    """
    if run[0].carries_on and (question := _opening_question(run)):
        return question
    weights: Counter[str] = Counter()
    for section in run:
        weights[section.topic] += section.words
    weights.pop("", None)
    if (
        len(weights) > 1
        and not run[0].is_labelled
        and (top := run[0].path)
        and all(each.path[: len(top)] == top for each in run)
    ):
        return top[-1]
    chief = [title for title, _ in weights.most_common(2)]
    if len(chief) < 2 or weights[chief[0]] > 0.75 * weights.total() or len("".join(chief)) > MAX_JOINED_TITLE:
        return chief[0] if chief else ""
    return _joined([title for title in weights if title in chief], language)


def objectives_of(source: Source, lessons: Sequence[Run], titles: Sequence[str]) -> list[list[str]]:
    """The material's own objectives go to the lessons that suit them best. The others get one for each heading."""
    own: list[list[str]] = [[] for _ in lessons]
    aims = [
        p.text for s in source.sections if cues.lists_aims(s.title) for p in s.pieces if p.mark and p.text[-1] != ":"
    ]
    uses = [_stem_counts(run) for run in lessons] if aims else []
    for aim in aims:
        totals = {stem: sum(counts[stem] for counts in uses) for stem in stems(aim)}
        fits = [sum(counts[stem] / (total + 3) for stem, total in totals.items()) for counts in uses]
        if max(fits) > 0:
            own[fits.index(max(fits))].append(cues.as_title(aim))
    return [
        (stated or _drafted(run, title, source.edition.language))[:MAX_OBJECTIVES]
        for stated, run, title in zip(own, lessons, titles, strict=True)
    ]


async def reworded(author: Author, source: Source, run: Run, title: str) -> tuple[str, list[str]] | None:
    sections = [{"heading": each.title, "text": each.text[: author.room(SAMPLE) // len(run)]} for each in run]
    asked = {"language": source.edition.language, "material": source.title, "title": title, "sections": sections}
    if (named := await author.ask(NAME, asked)) is None:
        return None
    lines = [" ".join(storable(each).split()) for each in (named["title"], *named["objectives"])]
    objectives = [line for line in dict.fromkeys(lines[1:]) if 0 < len(line) <= 300][:MAX_OBJECTIVES]
    is_on_topic = stems(lines[0]) & stems(" ".join(f"{each.title} {each.text}" for each in run))
    return (cues.as_title(lines[0]) if is_on_topic else title, objectives) if objectives else None


def numbered_apart(titles: Sequence[str], owners: Sequence[str]) -> list[str]:
    """No two alike. Twins in different modules are told apart by the module, and the rest by a number."""
    homes: dict[str, set[str]] = {}
    for title, owner in zip(titles, owners, strict=True):
        homes.setdefault(title.casefold(), set()).add(owner)
    titles = [
        f"{title}: {owner}"[:190] if len(homes[title.casefold()]) > 1 and title != owner else title
        for title, owner in zip(titles, owners, strict=True)
    ]
    counts, seen = Counter(title.casefold() for title in titles), Counter[str]()
    numbered = []
    for title in titles:
        seen[key := title.casefold()] += 1
        numbered.append(f"{title} ({seen[key]}/{counts[key]})" if counts[key] > 1 else title)
    return numbered


def _opening_question(run: Run) -> str:
    opening = run[0].pieces[0]
    return cues.as_title(opening.text) if opening.text.endswith("?") and opening.words <= MAX_QUESTION_WORDS else ""


def _stem_counts(run: Run) -> Counter[str]:
    """A heading counts as several paragraphs."""
    taught = [each for each in run if not cues.lists_aims(each.title)]
    texts = [text for each in taught for text in (*[each.title] * 3, *(piece.text for piece in each.pieces))]
    return Counter(stem for text in texts for stem in stems(text))


def _drafted(run: Run, title: str, language: str | None) -> list[str]:
    named = {
        title if each is run[0] and (each.carries_on or title == _opening_question(run)) else each.topic or title: each
        for each in reversed(run)
        if not cues.lists_aims(each.title) and (not each.carries_on or each is run[0])
    }
    return [_objective(section, topic, language) for topic, section in reversed(named.items())]


def _objective(section: Section, topic: str, language: str | None) -> str:
    if language not in LANGUAGES:
        return topic
    steps = sum(bool(each.mark and each.mark.style == "1" and not each.mark.is_clause) for each in section.pieces)
    if topic.endswith("?"):
        return translate("Answer the question “{topic}”", language, topic=topic)
    if cues.states_a_rule(topic) and len(topic.split()) > 4:
        return translate("Apply the rule that {rule}", language, rule=_in_a_sentence(topic))
    if steps > 2 and section.words > 5 * steps and not cues.states_a_rule(section.text[:200]):
        return translate("Give the steps of “{topic}” in order", language, topic=topic)
    if 2 * sum(cues.states_a_rule(each.text) for each in section.pieces) >= len(section.pieces):
        return translate("State the rules under “{topic}”", language, topic=topic)
    return translate("Explain the main points of “{topic}”", language, topic=topic)


def _joined(names: Sequence[str], language: str | None) -> str:
    if len(names) < 2:
        return names[0]
    is_plain = not any(word in f"{names[0]} {names[1]}" for word in (" and ", " и ", ",", ":", "?"))
    if language in LANGUAGES and is_plain and not any(map(cues.states_a_rule, names)):
        return translate("{one} and {other}", language, one=names[0], other=_in_a_sentence(names[1]))
    return f"{names[0]} · {names[1]}"


def _in_a_sentence(title: str) -> str:
    """Left alone if it is in title case, or opens with an abbreviation."""
    return title[0].lower() + title[1:] if title[1:] == title[1:].lower() else title


async def _key_terms(meter: Meter, texts: Sequence[str], language: str | None) -> list[list[str]]:
    """For each text, two terms that it uses much, the others use little, and that are close to it in meaning."""
    words = {word.lower() for text in texts for word in terms.WORD.findall(text)}
    known = await keywords.stems_of(meter.work, list(words), language) if words else {}
    found = [terms.candidates([terms.Stretch(text, 0)], known, 30) for text in texts]
    spread = Counter(each.stems for candidates in found for each in candidates)
    chosen = []
    for text, candidates in zip(texts, found, strict=True):
        things = [each for each in candidates if re.search(_ARTICLE + re.escape(each.term["text"]) + r"\b", text)]
        candidates = (things if language == "en" and len(things) > 1 else candidates)[:TERM_CANDIDATES]
        samples = [text[at : at + 400] for at in range(0, len(text), len(text) // 4 + 1)]
        vectors = np.array(await encoders.embed_passages(meter, [*samples, *(c.term["text"] for c in candidates)]))
        closeness = vectors[len(samples) :] @ vectors[: len(samples)].mean(axis=0)
        merit = closeness * [(each.weight / spread[each.stems]) ** 0.5 for each in candidates]
        ranked = [candidates[at] for at in np.argsort(-merit)]
        other = [each for each in ranked if not set(each.stems) & set(ranked[0].stems)]
        chosen.append([each.term["text"] for each in (*ranked[:1], *other[:1])])
    return chosen
