"""Planning a widget from the structure of the text, in its very words."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from domain.core.errors import Invalid
from domain.core.i18n import translate
from domain.generation.questions import grammar, standalone
from domain.generation.questions.from_structures import is_usable
from domain.generation.questions.structures import Listing
from domain.generation.questions.studies import Study
from domain.generation.widgets import equations, groupings, sliders
from domain.generation.widgets.plans import Item, Plan, WidgetType

MAX_EVENTS, MAX_PINS, MAX_STEPS = 12, 8, 10
MIN_EVENTS = 3

_YEAR = r"(?<![\w.,])(1[0-9]{3}|20[0-9]{2})(?![\w%]|[.,][0-9])"
_DATED_LINE = re.compile(rf"{_YEAR}(?: (?:г\.|год))?(?::| [—–-]) (.+)")
_DATED = re.compile(rf"(?:\b(?:[Ii]n|[Oo]n|[Вв]) (?:[\w,]+ ){{0,2}}|\b\d\d? [а-я]+ |\(){_YEAR}(?! (?:BC|до н))")
_WISHED = {
    WidgetType.SLIDERS: r"slider|formula|plot|graph|ползун|формул|график",
    WidgetType.SORTING: r"sort|group|categor|classif|сортир|групп|категор|классиф",
    WidgetType.TIMELINE: r"timeline|chronolog|history|order|хронолог|лент\w+ времени|истори|поряд",
    WidgetType.SCENARIO: r"scenario|branch|decision|сценари|ветвл|решени",
    WidgetType.DIAGRAM: r"diagram|label|схем|подпис",
}


def plan(studies: Sequence[Study], kind: WidgetType | None, wish: str, *, has_picture: bool) -> Plan:
    planners = {
        WidgetType.SLIDERS: sliders.plan,
        WidgetType.SORTING: groupings.plan,
        WidgetType.TIMELINE: _timeline,
        WidgetType.SCENARIO: _scenario,
        WidgetType.DIAGRAM: _diagram,
    }
    suiting = [each for each in planners if has_picture or each is not WidgetType.DIAGRAM]
    suiting.sort(
        key=lambda each: (not re.search(rf"\b(?:{_WISHED[each]})", wish, re.I), each is not WidgetType.DIAGRAM)
    )
    if any(equations.equations_in(wish)):
        suiting.insert(0, WidgetType.SLIDERS)
    for each in [kind] if kind else suiting:
        if made := planners[each](studies, wish):
            return made
    raise lack(kind)


def lack(kind: WidgetType | None) -> Invalid:
    match kind:
        case WidgetType.SLIDERS:
            return Invalid("Sliders need a formula, such as y = 2 * x. Write one in your request or in a material.")
        case WidgetType.SORTING:
            return Invalid("Sorting needs a table, or at least two lists under their own headings, in the materials.")
        case WidgetType.TIMELINE:
            return Invalid("A timeline needs at least three dated events or numbered steps in the materials.")
        case WidgetType.SCENARIO:
            return Invalid("A scenario needs a procedure of at least three numbered steps in the materials.")
        case WidgetType.DIAGRAM:
            return Invalid("A diagram needs a picture, and at least two terms in the materials to label it with.")
    return Invalid("A widget needs a formula, a table, lists, dates or numbered steps, and these materials have none.")


def _timeline(studies: Sequence[Study], _wish: str) -> Plan | None:
    events: dict[str, tuple[Study, Item]] = {}
    for study in studies:
        if len(events) < MAX_EVENTS and (not events or study.source is next(iter(events.values()))[0].source):
            events = {each.label: (study, each) for each in reversed(list(_events(study)))} | events
    first = next(iter(events.values()))[0] if events else None
    steps = next(_procedures(studies), None)
    if first and len(events) >= MIN_EVENTS and not (steps and studies.index(steps[0]) < studies.index(first)):
        items = sorted((item for _, item in events.values()), key=lambda each: each.label)[:MAX_EVENTS]
        return Plan(
            WidgetType.TIMELINE, groupings.title_of([each for each, _ in events.values()]), first.wording, items
        )
    if steps is None:
        return None
    study, listing = steps
    items = [Item("", each.text, each.quote) for each in listing.entries[:MAX_EVENTS]]
    return Plan(WidgetType.TIMELINE, study.topic, study.wording, items)


def _events(study: Study) -> Iterator[Item]:
    for table in study.tables:
        for row, quote in table.rows:
            years = [cell for cell in row.values() if re.fullmatch(_YEAR, cell)]
            if len(years) == 1 and re.search(r"year|date|when|год|дата", " ".join(row), re.IGNORECASE):
                yield Item(years[0], " — ".join(cell for cell in row.values() if cell != years[0]), quote)
    labelled = {each.quote for each in study.definitions if each.is_labelled}
    alone = {each.quote: each.text for each in study.facts if not each.lead_in}
    for quote in study.sentences:
        text = alone.get(quote) or standalone.tidied(quote.text)
        if line := _DATED_LINE.fullmatch(text):
            yield Item(line[1], grammar.capitalised(line[2]), quote)
        elif (
            (quote in alone or quote in labelled)
            and len(set(re.findall(_YEAR, text))) == 1
            and (found := _DATED.search(text))
        ):
            yield Item(found[1], text, quote)


def _scenario(studies: Sequence[Study], _wish: str) -> Plan | None:
    """The mistake on offer is to skip ahead: anything else would have to be made up."""
    for study, listing in _procedures(studies):
        steps = listing.entries[:MAX_STEPS]
        if sum(grammar.is_command(each.text) for each in steps) < len(steps) / 2:
            continue  # stages that happen, rather than things to do
        items = []
        for at, step in enumerate(steps):
            situation = translate("{topic}\nWhat do you do first?", study.wording, topic=study.topic)
            if at:
                situation = translate("Done: {step}.\nWhat do you do next?", study.wording, step=steps[at - 1].text)
            items.append(Item(situation, step.text, step.quote, [each.text for each in steps[at + 1 : at + 3]]))
        return Plan(WidgetType.SCENARIO, study.topic, study.wording, items)
    return None


def _diagram(studies: Sequence[Study], wish: str) -> Plan | None:
    """What the text defines or lists, or else the terms that it keeps coming back to."""
    wished = grammar.roots(wish)
    found = chain(((s, _named_parts(s)) for s in studies), ((s, _key_terms(s, wished)) for s in studies))
    return next(
        (Plan(WidgetType.DIAGRAM, s.topic, s.wording, own[:MAX_PINS]) for s, own in found if len(own) > 1), None
    )


def _named_parts(study: Study) -> list[Item]:
    defined = [Item(each.term, each.meaning, each.quote) for each in study.definitions]
    tabled = ([Item(name, cell.text, cell.quote) for name, cell in t.pairs(t.columns[1])] for t in study.tables)
    listed = (
        [Item(each.text, "", each.quote) for each in listing.entries]
        for listing in study.listings
        if all(len(e.text.split()) <= 3 and is_usable(e) and not grammar.is_command(e.text) for e in listing.entries)
    )
    return next((each for each in (defined, *tabled, *listed) if len(each) > 1), [])


def _key_terms(study: Study, wished: set[str]) -> list[Item]:
    terms = {each.key: each for each in reversed(study.terms) if not each.is_vague and not each.is_name}
    ranked = sorted(terms, key=lambda key: (not wished.issuperset(key), -study.mentions[key] * len(key)))
    items = []
    for key in (each for each in ranked if study.mentions[each] > 1 or wished.issuperset(each)):
        if fact := next((each for each in study.facts if terms[key].text in each.text), None):
            items.append(Item(grammar.capitalised(terms[key].text), fact.text, fact.quote))
    return items


def _procedures(studies: Sequence[Study]) -> Iterator[tuple[Study, Listing]]:
    return ((s, each) for s in studies for each in s.listings if each.is_sequence and len(each.entries) >= MIN_EVENTS)
