"""Questions on the terms that a section defines or describes."""

import re
from collections.abc import Iterator

from domain.core.i18n import translate
from domain.generation.questions import candidates, grammar, standalone
from domain.generation.questions.candidates import Candidate, lot
from domain.generation.questions.facts import Definition
from domain.generation.questions.studies import Study
from domain.items import kinds
from domain.items.kinds import Difficulty

MAX_PAIRS = 5
MAX_SHARED = 0.6  # of its words, with another term's meaning


def questions_in(study: Study) -> Iterator[Candidate]:
    known = [each for near in study.surroundings for each in near.definitions]
    fair = [each for each in study.definitions if is_fair(each)]
    for definition in fair:
        others = [each for each in known if _are_distinct(definition, each)]
        siblings = [each for each in others if each in study.definitions]
        yield from _on_one(study, definition, siblings if len(siblings) > 1 else others)
    paired: list[Definition] = []
    for definition in fair:
        if len(paired) < MAX_PAIRS and all(_are_distinct(definition, each) for each in paired):
            paired.append(definition)
    if len(paired) > 2:
        text = candidates.prompt(study, translate("Match each description with its term.", study.wording))
        question = candidates.matching(text, [(each.meaning, each.term) for each in paired])
        yield Candidate(question, study, [each.quote for each in paired], 0.86 if len(paired) == len(fair) else 0.8)


def is_fair(definition: Definition) -> bool:
    """Its meaning says enough, and doesn't use the term."""
    said, named = grammar.roots(definition.meaning), grammar.roots(definition.term)
    is_named = len(named & said) > len(named) / 2 or (
        len(named) > 1 and grammar.root(definition.term.split()[0]) in said
    )
    # In a glossary, "this machine" is the term itself.
    meaning = re.sub(r"\b[Tt]his (?=[a-z])", "", definition.meaning) if definition.is_labelled else definition.meaning
    return len(said) >= 3 and not is_named and not standalone.points_away(meaning)


def _on_one(study: Study, definition: Definition, others: list[Definition]) -> Iterator[Candidate]:
    term, quotes = definition.term, [definition.quote]
    asked = translate("Which term fits this description?", study.wording)
    text = candidates.prompt(study, asked, f"{definition.meaning}.", hiding=term)
    wrong = list({each.term.casefold(): each.term for each in others}.values())[:3]
    if len(wrong) > 1:
        difficulty = Difficulty.MEDIUM if len(wrong) > 2 else Difficulty.EASY
        yield Candidate(
            candidates.single_choice(text, term, wrong, difficulty),
            study,
            quotes,
            0.7 if definition.is_labelled else 0.82,
            term,
        )
    if not definition.is_labelled or len(term.split()) == 1:
        typed = kinds.ShortAnswer(prompt=text, options=candidates.accepted(term), difficulty=Difficulty.HARD)
        yield Candidate(typed, study, quotes, 0.55 if definition.is_labelled else 0.8, term)
    if wrong and not definition.is_labelled:
        is_true = lot(term) < 0.3
        claim = f"{term if is_true else wrong[0]}: {definition.meaning}."
        text = candidates.prompt(
            study, translate("True or false: this definition is right.", study.wording), claim, hiding=term
        )
        yield Candidate(kinds.TrueFalse(prompt=text, is_true=is_true, difficulty=Difficulty.EASY), study, quotes, 0.64)
    if not definition.is_labelled:
        asked = translate("Explain in your own words what “{term}” means.", study.wording, term=term)
        answer = standalone.tidied(definition.quote.text)
        essay = candidates.essay(candidates.prompt(study, asked), answer, [f"{definition.meaning}."], study.wording)
        yield Candidate(essay, study, quotes, 0.7, term)


def _are_distinct(one: Definition, other: Definition) -> bool:
    names, other_names = grammar.roots(one.term), grammar.roots(other.term)
    said, other_said = grammar.roots(one.meaning), grammar.roots(other.meaning)
    is_same = names <= other_names or other_names <= names
    return not is_same and len(said & other_said) <= MAX_SHARED * len(said)
