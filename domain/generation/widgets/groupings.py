"""Planning cards to sort: from a table, from labelled lists, or from the lists under neighbouring headings."""

from collections import Counter
from collections.abc import Iterator, Sequence

from domain.generation.questions import grammar
from domain.generation.questions.from_structures import is_usable
from domain.generation.questions.structures import Entry, Listing, Table
from domain.generation.questions.studies import Study
from domain.generation.widgets.plans import Item, Plan, WidgetType

MAX_GROUPS, MAX_IN_GROUP, MIN_CARDS = 4, 4, 4
MAX_LABEL_WORDS = 12
MAX_ROWS = 100


def plan(studies: Sequence[Study], _wish: str) -> Plan | None:
    for study in studies:
        labelled = [(_name(each), entry) for each in study.listings if _name(each) for entry in each.entries]
        for cards in (*(list(_in_table(each)) for each in study.tables), labelled):
            if items := _sortable(cards):
                return Plan(WidgetType.SORTING, study.topic, study.wording, items)
    headed = [(s, lists[0]) for s in studies if (lists := [each for each in s.listings if not each.is_sequence])]
    if items := _sortable([(study.topic, entry) for study, listing in headed for entry in listing.entries]):
        used = [study for study, _ in headed if study.topic in {each.label for each in items}]
        return Plan(WidgetType.SORTING, title_of(used), used[0].wording, items)
    return None


def title_of(studies: Sequence[Study]) -> str:
    """The lowest heading that is above them all."""
    shared = [each for each in studies[0].section.path if all(each in other.section.path for other in studies)]
    return shared[-1] if shared else studies[0].source.title


def _name(listing: Listing) -> str:
    lead_in = listing.lead_in
    is_name = (
        lead_in and not listing.is_sequence and len(lead_in.text.split()) <= MAX_LABEL_WORDS and is_usable(lead_in)
    )
    return lead_in.text if lead_in and is_name and grammar.roots(lead_in.text) else ""


def _in_table(table: Table) -> Iterator[tuple[str, Entry]]:
    """Rows go into the categories of a column that has some. Otherwise cells go to their rows."""
    for column in table.columns[1:]:
        pairs = table.pairs(column)[:MAX_ROWS]
        counts = Counter(cell.text for _, cell in pairs)
        if 1 < len(counts) <= len(pairs) / 2 and all(len(each.split()) <= 4 for each in counts):
            yield from ((f"{column}: {cell.text}", Entry(name, cell.quote)) for name, cell in pairs)
            return
    for column in table.columns[1:]:
        for name, cell in table.pairs(column)[:MAX_ROWS]:
            yield name, cell._replace(text=f"{column}: {cell.text}" if len(table.columns) > 2 else cell.text)


def _sortable(cards: Sequence[tuple[str, Entry]]) -> list[Item]:
    """Without the cards that name their group, or that say nothing which a card of another group doesn't."""
    usable = [(group, entry, _words(entry.text)) for group, entry in cards[:MAX_ROWS] if is_usable(entry)]
    groups: dict[str, list[Item]] = {}
    for group, entry, words in usable:
        is_shared = any(other != group and words <= said for other, _, said in usable)
        is_named = bool(grammar.roots(group)) and grammar.roots(group) <= grammar.roots(entry.text)
        if not is_shared and not is_named:
            groups.setdefault(group, []).append(Item(group, entry.text, entry.quote))
    kept = list(groups.values())[:MAX_GROUPS]
    items = [item for own in kept for item in own[:MAX_IN_GROUP]]
    return items if len(kept) > 1 and len(items) >= MIN_CARDS else []


def _words(text: str) -> set[str]:
    column, _, cell = text.rpartition(": ")
    return {column, *(grammar.root(each.strip(".,;()")) for each in cell.split())} - {"and", "or", "и", "или"}
