"""Questions on single sentences: an amount or a term left out, true or false, and why."""

import re
from collections.abc import Iterator

from domain.core.i18n import translate
from domain.generation import cues
from domain.generation.questions import altering, blanks, candidates, grammar, measures, terms
from domain.generation.questions.candidates import GAP, Candidate, lot
from domain.generation.questions.facts import Fact
from domain.generation.questions.studies import Study
from domain.items import kinds
from domain.items.kinds import Difficulty

ROUGH_TOLERANCE = 0.1
COMFORTABLE_WORDS = 24
MAX_JUDGED_WORDS = 32

_NUMBER = re.compile(r"\d[\d.,]*")


def questions_in(study: Study) -> Iterator[Candidate]:
    for fact in study.facts:
        for make in (_on_measures, _on_terms, _true_or_false, _why):
            yield from make(study, fact)


def _worth(study: Study, fact: Fact) -> float:
    """Around 0. Best is a short sentence that opens a paragraph, names its topic, or lays down a rule."""
    names_topic = bool(grammar.roots(fact.text) & grammar.roots(f"{study.topic} {study.source.title}"))
    is_rule = cues.states_a_rule(fact.text) or grammar.is_command(fact.text)
    leans_back = int(not fact.opens_paragraph and not is_rule and not names_topic)
    names_no_subject = re.match(r"The [a-z]+ (?:is|was|has|had|\w+ed) ", fact.text) and not is_rule
    leans_back += 3 * bool(names_no_subject and not fact.opens_paragraph)
    excess = max(0, cues.count_words(fact.text) - COMFORTABLE_WORDS) + 5 * max(0, len(_NUMBER.findall(fact.text)) - 2)
    return 0.06 * (fact.opens_paragraph + names_topic + is_rule) - 0.12 * leans_back - 0.01 * excess


def _on_measures(study: Study, fact: Fact) -> Iterator[Candidate]:
    for measure in list(measures.measures_in(fact.text, study.language))[:2]:
        gapped, quotes = measure.gapped(fact.text, GAP), fact.quotes
        if len(grammar.roots(gapped)) < blanks.MIN_CONTEXT - bool(measure.unit):
            continue
        merit = (0.75 if measure.unit else 0.66) + _worth(study, fact)
        asked = translate("Which number is missing?", study.wording)
        asked = asked if measure.unit else translate("Which year is missing?", study.wording)
        text = candidates.prompt(study, asked, gapped, hiding=measure.written)
        tolerance = round(measure.value * ROUGH_TOLERANCE, 6) if measure.is_rough else 0
        key = kinds.Range(id="r1", value=measure.value, tolerance=tolerance)
        difficulty = Difficulty.MEDIUM if measure.unit and measure.value <= 100 else Difficulty.HARD
        numeric = kinds.Numeric(prompt=text, ranges=[key], unit=measure.unit, difficulty=difficulty)
        is_fiddly = len(re.sub(r"\D", "", measure.written).strip("0")) > 2  # more than anyone would learn by heart
        yield Candidate(numeric, study, quotes, merit - 0.08 * is_fiddly, measure.written, not measure.unit)
        wrong = sorted(measure.others(study.language), key=lambda each: lot(each + fact.text))
        wrong = [
            each for each in wrong if not measure.unit or measures.agrees_alike(measure.written, each, study.language)
        ]
        if len(wrong) > 1 and measure.written[0].isdecimal():
            choice = candidates.single_choice(text, measure.written, wrong[:3], Difficulty.EASY)
            yield Candidate(choice, study, quotes, merit - 0.03, measure.written, not measure.unit)


def _on_terms(study: Study, fact: Fact) -> Iterator[Candidate]:
    asked = translate("Fill in the blank.", study.wording)
    if (member := terms.counted_member(fact.text) or terms.introduced(fact.text)) and blanks.can_hide(fact, member):
        text = candidates.prompt(study, asked, blanks.gapped(fact, member), hiding=member.text)
        question = candidates.fill_blank(text, candidates.accepted(member.text))
        yield Candidate(
            question.model_copy(update={"difficulty": Difficulty.MEDIUM}), study, fact.quotes, 0.85, member.text
        )
    if (term := blanks.key_term(study, fact)) is None:
        return
    weight = blanks.weight(study, term)
    merit, text = (
        weight + _worth(study, fact),
        candidates.prompt(study, asked, blanks.gapped(fact, term), hiding=term.text),
    )
    if (
        term.is_name or blanks.is_named_subject(term) or (len(term.key) > 1 and study.mentions[term.key] > 1)
    ):  # others have too many synonyms
        typed = candidates.fill_blank(text, candidates.accepted(term.text))
        yield Candidate(typed, study, fact.quotes, merit - 0.04, term.text)
    if len(wrong := blanks.rivals(study, fact, term)) > 1:
        right = term.text if term.start else term.text.lower()
        menu = candidates.fill_blank(text, candidates.options([right], wrong), is_menu=True)
        yield Candidate(menu, study, fact.quotes, merit, term.text)
        choice = candidates.single_choice(text, right, wrong, Difficulty.MEDIUM if len(wrong) > 2 else Difficulty.EASY)
        yield Candidate(choice, study, fact.quotes, merit - 0.01, term.text)


def _true_or_false(study: Study, fact: Fact) -> Iterator[Candidate]:
    """A sentence is offered in one version only, and the lot decides which."""
    reasoned = altering.split_reason(fact.text)
    claim = f"{reasoned[0]}." if reasoned and len(reasoned[0].split()) > 4 else fact.text
    if cues.count_words(claim) > MAX_JUDGED_WORDS or len(grammar.roots(claim)) < 3:
        return
    term = blanks.key_term(study, fact)
    altered = altering.falsified(claim, study.language) or (
        blanks.swapped(study, fact, term) if claim == fact.text else None
    )
    if altered is None and not (term or cues.states_a_rule(claim) or grammar.is_command(claim)):
        return  # it may be true without saying anything
    is_true = altered is None or lot(claim) < (0.4 if altered.is_denial else 0.2)
    is_subtle = bool(altered and altered.is_subtle)
    asked = translate("True or false?", study.wording)
    if grammar.is_command(claim):
        asked = translate("True or false: this is the right thing to do.", study.wording)
    merit = 0.36 if altered is None else (0.5 if is_true else 0.38) if altered.is_denial else 0.62
    question = kinds.TrueFalse(
        prompt=candidates.prompt(study, asked, altered.text if altered and not is_true else claim),
        is_true=is_true,
        difficulty=Difficulty.MEDIUM if is_subtle else Difficulty.EASY,
    )
    is_on_a_year = is_subtle and not any(each.unit for each in measures.measures_in(claim, study.language))
    yield Candidate(question, study, fact.quotes, merit + _worth(study, fact), is_on_a_year=is_on_a_year)


def _why(study: Study, fact: Fact) -> Iterator[Candidate]:
    reasoned = altering.split_reason(fact.text)
    if reasoned and len(grammar.roots(reasoned[1])) > 2:
        text = candidates.prompt(study, translate("Explain why, in your own words.", study.wording), f"{reasoned[0]}.")
        essay = candidates.essay(text, fact.text, [f"{reasoned[1]}."], study.wording)
        yield Candidate(essay, study, fact.quotes, 0.8 + _worth(study, fact))
