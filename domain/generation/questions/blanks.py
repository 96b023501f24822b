"""Which term of a sentence to leave out, and what else might be taken for it."""

import re

from domain.generation import cues
from domain.generation.questions import altering, grammar, terms
from domain.generation.questions.candidates import GAP, lot
from domain.generation.questions.facts import Fact
from domain.generation.questions.studies import Study
from domain.generation.questions.terms import Term
from domain.verifying.details import is_negated

MIN_CONTEXT = 4  # meaningful words that must be left around a blank
TECHNICAL_LETTERS = 8  # a shorter single word is mostly an everyday one


def key_term(study: Study, fact: Fact) -> Term | None:
    found = (each for each in terms.terms_in(fact.text, study.language) if weight(study, each))
    fitting = (each for each in found if can_hide(fact, each) and not _is_one_of_many(fact, each))
    return max(fitting, key=lambda each: weight(study, each), default=None)


def weight(study: Study, term: Term) -> float:
    """0 for what is no key term. What the whole section is about is too easy to guess."""
    mentions, is_topic = study.mentions[term.key], grammar.roots(study.topic).issuperset(term.key)
    if term.is_name:
        return 0.48 + 0.03 * min(mentions, 3) if (mentions > 1 or len(term.key) > 1) and not is_topic else 0
    if len(term.key) > 1:
        return 0.58 + 0.02 * min(mentions, 5) - 0.08 * is_topic if mentions > 1 else 0.38 * (not term.is_vague)
    return 0.42 if (is_topic or is_named_subject(term)) and len(term.text) >= TECHNICAL_LETTERS else 0


def is_named_subject(term: Term) -> bool:
    """One thing that needs no article is mostly a substance or a process, which has no other name."""
    return term.start == 0 and term.form != "plural"


def can_hide(fact: Fact, term: Term) -> bool:
    before, rest = fact.text[: term.start], grammar.roots(fact.text[: term.start] + " " + fact.text[term.end :])
    return len(rest) >= MIN_CONTEXT and not rest & set(term.key) and before.count("(") == before.count(")")


def _is_one_of_many(fact: Fact, term: Term) -> bool:
    """Another example, or another member of the list, would be as right."""
    before, after = fact.text[: term.start], fact.text[term.end :]
    is_example = re.search(r"\b(?:such as|including|like|e\.g\.|for example|например|включая|как)\b[^.;]*$", before)
    is_joined = re.search(r"\b(?:and|or|и|или) (?:an? |the )?$", before) or re.match(
        r"(?:, [\w -]{1,25})*,? (?:and|or|и|или) ", after
    )
    return bool(is_example or is_joined)


def gapped(fact: Fact, term: Term) -> str:
    return re.sub(r"\b([Aa])n? $", r"\1(n) ", fact.text[: term.start]) + GAP + fact.text[term.end :]


def rivals(study: Study, fact: Fact, term: Term) -> list[str]:
    """Terms of the same form. One that is ever said in much the same words might be right too."""
    if term.is_name:  # nothing tells a person from a place, and a place among people would fool nobody
        return []
    said, found = grammar.roots(fact.text), dict[str, Term]()
    context = said - set(term.key)
    near = (line for each in study.surroundings for line in each.lines)
    alike = set[str]().union(*(line for line in near if len(line & context) >= max(2, len(context) / 2)))
    for other in (each for neighbour in study.surroundings for each in neighbour.terms):
        is_peer = not other.is_name and other.form == term.form and (len(other.key) > 1) == (len(term.key) > 1)
        is_peer = is_peer and (study.mentions[other.key] > 1 or not other.is_vague)
        if is_peer and other.key[-1] not in said | alike and not set(other.key) <= said | alike:
            found.setdefault(other.key[-1], other)
    ranked = sorted(found.values(), key=lambda each: (-min(study.mentions[each.key], 2), lot(each.text + fact.text)))
    return [each.text.lower() for each in ranked[:3] if len(each.key) > 1 or study.mentions[each.key] > 1]


def swapped(study: Study, fact: Fact, term: Term | None) -> altering.Alteration | None:
    """With another key term as its subject. What is denied of one thing, or required of it, may hold for another."""
    if term is None or term.start > len("The ") or len(term.key) < 2 or study.mentions[term.key] < 2:
        return None
    if is_negated(fact.text) or cues.states_a_rule(fact.text) or altering.is_hedged(fact.text):
        return None
    rival = next((each for each in rivals(study, fact, term) if study.mentions[Term(each, 0).key] > 1), None)
    if rival is None:
        return None
    opening = re.sub(r"^An? $", "An " if rival[0] in "aeiou" else "A ", fact.text[: term.start])
    return altering.Alteration(grammar.capitalised(opening + rival + fact.text[term.end :]))
