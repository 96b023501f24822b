"""Questions on procedures, lists and tables."""

import re
from collections.abc import Iterator, Sequence

from domain.core.i18n import translate
from domain.generation.questions import altering, candidates, grammar, standalone
from domain.generation.questions.candidates import GAP, Candidate, lot
from domain.generation.questions.structures import Entry, Listing, Table
from domain.generation.questions.studies import Study
from domain.items import kinds
from domain.items.kinds import Difficulty

MAX_STEPS, MAX_PAIRS, MAX_RIGHT, MAX_WRONG = 7, 5, 3, 2
MAX_ENTRY_WORDS = 26
MAX_ROWS_ASKED = 12

_SAYS_NOTHING = re.compile(
    r"(?:introduction|overview|summary|conclusions?|general|notes?|other|more|введение|обзор|итоги"
    r"|заключение|общие \w+)",
    re.IGNORECASE,
)


def questions_in(study: Study) -> Iterator[Candidate]:
    for listing in study.listings:
        yield from _on_steps(study, listing) if listing.is_sequence else _on_members(study, listing)
    yield from _on_groups(study)
    for table in study.tables:
        for column in table.columns[1:5]:
            yield from _on_column(study, table, column)


def is_usable(entry: Entry) -> bool:
    is_short = len(entry.text.split()) <= MAX_ENTRY_WORDS
    return is_short and standalone.is_plain(entry.text) and not standalone.points_away(entry.text)


def _on_steps(study: Study, listing: Listing) -> Iterator[Candidate]:
    steps = listing.entries[:MAX_STEPS]
    if len(steps) < 3 or not all(standalone.is_plain(e.text) and len(e.text.split()) <= 35 for e in steps):
        return
    texts, quotes = [each.text for each in steps], [each.quote for each in steps]
    has_company = sum(each.is_sequence for each in study.listings) > 1
    about = [f"{listing.lead_in.text}:"] if listing.lead_in and (has_company or is_usable(listing.lead_in)) else []
    about = [] if about and re.search(r"\b[A-ZА-Я]{4,}\b", about[0]) else about  # a mnemonic spells the order out
    text = candidates.prompt(study, translate("Put these steps in order.", study.wording), *about)
    difficulty = Difficulty.HARD if len(steps) > 5 else Difficulty.MEDIUM
    yield Candidate(
        kinds.Ordering(prompt=text, steps=candidates.parts(texts), difficulty=difficulty), study, quotes, 0.95
    )
    text = candidates.prompt(study, translate("Which of these steps comes first?", study.wording), *about)
    yield Candidate(candidates.single_choice(text, texts[0], texts[1:4], Difficulty.EASY), study, quotes[:4], 0.6)
    text = candidates.prompt(study, translate("Describe the steps in order, in your own words.", study.wording), *about)
    yield Candidate(candidates.essay(text, ".\n".join(texts) + ".", texts, study.wording), study, quotes, 0.7)


def _on_members(study: Study, listing: Listing) -> Iterator[Candidate]:
    """Wrong options are members made false. Those of another list are second best, since they may be true here too."""
    usable = sorted((e for e in listing.entries if is_usable(e) and "?" not in e.text), key=lambda each: lot(each.text))
    about = _subject(study, listing)
    if len(usable) < 3 or not about:
        return
    altered = {e: made.text for e in usable if (made := altering.falsified(e.text, study.language))}
    changed = list(altered)[: min(MAX_WRONG, len(usable) - 2)]
    right = [each for each in usable if each not in changed][: MAX_RIGHT - (lot(about) < 0.4)]
    wrong = [*(altered[each] for each in changed), *_strangers(study, listing)][:MAX_WRONG]
    quotes = [each.quote for each in (listing.lead_in, *right, *changed) if each]
    if wrong and len(right) + len(wrong) > 3:
        text = candidates.prompt(study, about, translate("Choose all that apply.", study.wording))
        choices = candidates.options([each.text for each in right], wrong)
        question = kinds.MultipleChoice(
            prompt=text, options=choices, difficulty=Difficulty.HARD if changed else Difficulty.MEDIUM
        )
        yield Candidate(question, study, quotes, 0.85 if changed else 0.65 if listing.lead_in else 0.5)
    if len(usable) == len(listing.entries) <= MAX_STEPS and listing.lead_in:
        text = candidates.prompt(study, about, translate("Give the main points in your own words.", study.wording))
        texts = [each.text for each in listing.entries]
        essay = candidates.essay(text, ".\n".join(texts) + ".", texts, study.wording)
        yield Candidate(essay, study, [each.quote for each in listing.entries], 0.55)


def _subject(study: Study, listing: Listing) -> str:
    """What the list is a list of, or nothing if the text doesn't say."""
    if lead_in := listing.lead_in:
        own = re.sub(r"\b(?:these|the following|следующ\w+|эти\w*)\b", "", lead_in.text, flags=re.IGNORECASE)
        is_clear = is_usable(lead_in._replace(text=own)) and len(grammar.roots(own)) > 1
        return f"{lead_in.text}:" if is_clear and not re.match(r"(?:It|They|And|Also|Он[аи]?)\b", own.strip()) else ""
    is_clause = any(each.mark and each.mark.is_clause for each in study.pieces)
    if not listing.is_whole_section or is_clause or _SAYS_NOTHING.fullmatch(study.topic):
        return ""
    return translate("Which of these belong to this topic?", study.wording)


def _strangers(study: Study, listing: Listing) -> Iterator[str]:
    """Members of lists on other topics that look like its own, and whose words its section doesn't use."""
    if listing.lead_in and not listing.is_announced:
        return  # a bullet above them doesn't say what they are a list of
    said, shapes = grammar.roots(study.section.text), {_shape(each.text) for each in listing.entries}
    longest = max(len(each.text.split()) for each in listing.entries)
    for near in study.neighbours:
        if near.topic == study.topic or len(grammar.roots(near.topic) & grammar.roots(study.topic)) > 1:
            continue
        for entry in (each for other in near.listings for each in other.entries if is_usable(each)):
            own = grammar.roots(entry.text)
            is_alike = {_shape(entry.text)} == shapes and longest / 4 <= len(entry.text.split()) <= longest + 3
            # Any sound advice or true statement would seem to apply.
            if is_alike and _shape(entry.text) == "phrase" and own and len(own & said) <= len(own) / 3:
                yield entry.text


def _shape(text: str) -> str:
    is_clause = grammar.AUXILIARIES & set(grammar.words_in(text)[:6]) or re.search(r"[?:]|^(?:\w+ )?\w+ed ", text)
    return "clause" if is_clause or grammar.is_command(text) else "phrase"


def _on_groups(study: Study) -> Iterator[Candidate]:
    """Bullets that stand under labels, as in a comparison."""
    groups = [each for each in study.listings if each.label and not each.is_sequence][:4]
    labels = grammar.roots(" ".join(each.label for each in groups))
    own = [[e for e in group.entries if is_usable(e) and not labels & grammar.roots(e.text)][:2] for group in groups]
    pairs = [(entry, group.label) for group, entries in zip(groups, own, strict=True) for entry in entries]
    if len(groups) > 1 and all(own) and len(pairs) > 2:
        pairs.sort(key=lambda each: lot(each[0].text))
        text = candidates.prompt(study, translate("Match each item with its group.", study.wording))
        question = candidates.matching(text, [(entry.text, label) for entry, label in pairs])
        yield Candidate(question, study, [entry.quote for entry, _ in pairs], 0.75)


def _on_column(study: Study, table: Table, column: str) -> Iterator[Candidate]:
    pairs = table.pairs(column)[:200]
    names, cells = [name for name, _ in pairs], [cell.text for _, cell in pairs]
    pairs = [(name, cell) for name, cell in pairs if names.count(name) == 1 and _are_askable(name, cell)]
    if len(pairs) < 3 or all(re.fullmatch(r"[\d.]{1,3}", name) for name in names):
        return
    heading = table.columns[0]
    shown = pairs[:MAX_PAIRS]
    if len({cell.text for _, cell in shown}) >= max(2, len(shown) - 1) and not _overlap([c.text for _, c in shown]):
        asked = translate("Match each with its entry under “{column}”.", study.wording, column=column)
        question = candidates.matching(candidates.prompt(study, asked), [(name, cell.text) for name, cell in shown])
        yield Candidate(question, study, [cell.quote for _, cell in shown], 0.88 - 0.02 * table.columns.index(column))
    for name, cell in pairs[:MAX_ROWS_ASKED]:
        rivals = [n for n, c in pairs if n != name and not _overlap([cell.text, c.text], share=0.3)][:3]
        if cells.count(cell.text) == 1 and len(rivals) > 1:
            lines = [f"{column}: {cell.text}", *([f"{heading}: {GAP}"] if heading else [])]
            text = candidates.prompt(study, translate("Which one fits?", study.wording), *lines, hiding=name)
            yield Candidate(
                candidates.single_choice(text, name, rivals, Difficulty.EASY), study, [cell.quote], 0.68, name
            )


def _are_askable(name: str, cell: Entry) -> bool:
    is_sum = re.match(r"(?:total|sum|all|итого|всего)\b", name, re.IGNORECASE)
    has_words = all(any(map(str.isalnum, each)) for each in (name, cell.text))
    gives_away = grammar.roots(name) and grammar.roots(name) <= grammar.roots(cell.text)
    return has_words and not is_sum and not gives_away and is_usable(cell) and is_usable(cell._replace(text=name))


def _overlap(texts: Sequence[str], share: float = 0.99) -> bool:
    """Whether one says little that another doesn't, so that both would fit."""
    said = [grammar.roots(text) | set(re.findall(r"\d[\d.,]*", text)) for text in dict.fromkeys(texts)]
    return any(len(a & b) > share * len(a) for at, a in enumerate(said) for to, b in enumerate(said) if at != to)
