"""From a message to its evidence: a follow-up is completed, and each part of a question is looked up by itself."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from uuid import UUID

from domain.ai import gateway
from domain.ai.models import Tier
from domain.citations import citing
from domain.citations.citing import Quote
from domain.core.i18n import translate
from domain.core.text import storable
from domain.search import parents
from domain.search.entities import Chunk
from domain.tutor import broad, wording
from domain.tutor.evidence import (
    MAX_QUOTES,
    Sentence,
    best_sentences,
    find_evidence,
    find_mentions,
    repeats,
)
from domain.tutor.inquiry import Inquiry
from domain.tutor.lists import with_whole_list
from domain.verifying.statements import QUOTE_BUDGET, sentences_of

MAX_SEARCHES = 3  # that a model may ask for
MAX_SEARCH_LENGTH = 300
MAX_BORROWED = 200  # characters of an earlier question

PLAN = gateway.Task(
    Path(__file__).parent / "prompts" / "plan.v1.md",
    gateway.object_with(search_course={"type": "array", "items": {"type": "string"}}),
    max_tokens=200,
    tier=Tier.SMALL,
)


@dataclass
class Findings:
    question: str  # as it was understood
    evidence: list[Sentence] = field(default_factory=list)
    quoted: list[Sentence] = field(default_factory=list)  # the answer, if no model words it
    searched: dict[str, list[str]] = field(default_factory=dict)  # what each query found
    leads: list[Sentence] = field(default_factory=list)  # the best sentence of each search
    missed: list[str] = field(default_factory=list)  # the parts of the question that found nothing
    is_broad: bool = False
    remark: str | None = None

    def take(self, query: str, evidence: Sequence[Sentence], budget: int = QUOTE_BUDGET) -> None:
        best = best_sentences(evidence, budget)
        self.searched[query] = [each.quote.text for each in best]
        self.evidence += evidence
        self.leads += sorted(best, key=lambda each: -each.score)[:1]
        self.quoted += [new for new in best if not any(repeats(new.quote, old.quote) for old in self.quoted)]


def last_question(inquiry: Inquiry) -> str | None:
    understood = (turn.reply.message.understood_as for turn in reversed(inquiry.reply.history))
    return next(filter(None, understood), None)


def leans_on_history(inquiry: Inquiry) -> bool:
    text = inquiry.reply.question
    is_dependent = wording.refers_back(text) or wording.variation(text) or wording.wants_more(text)
    return bool(is_dependent and last_question(inquiry))


async def gather(inquiry: Inquiry, question: str, earlier: str | None) -> Findings:
    if earlier and wording.wants_more(question):
        return await _read_on(inquiry, earlier)
    subject = wording.broad_subject(question)
    if earlier and subject == [] and wording.refers_back(question):  # "summarise that"
        return await gather(inquiry, earlier, None)
    if subject is not None and (summary := await broad.sum_up(inquiry, subject)):
        return Findings(question, summary.sentences, summary.sentences, is_broad=True, remark=summary.remark)
    parts, findings = wording.parts_of(question), Findings(question)
    for part in parts:
        understood, evidence = await _look_up(inquiry, part, earlier)
        if not evidence and (topic := wording.bare_topic(part)) and (evidence := await find_mentions(inquiry, topic)):
            understood = part
        findings.take(understood, evidence, QUOTE_BUDGET // len(parts))
        if len(parts) == 1:
            findings.question = understood
        elif not evidence:
            findings.missed.append(part)
        earlier = understood
    if len(parts) == 1 and findings.quoted:
        findings.quoted = await with_whole_list(inquiry.meter.work, findings.quoted)
    if len(parts) > 1 and not findings.evidence:  # the parts may only make sense together
        findings.take(question, await find_evidence(inquiry, question))
        findings.missed = []
    return findings


async def let_the_model_search(inquiry: Inquiry, findings: Findings) -> None:
    """`search_course` is a field of the reply and not a tool call, which small models cannot make."""
    question = inquiry.reply.question
    is_unclear = inquiry.reply.history and (leans_on_history(inquiry) or not findings.evidence)
    if findings.is_broad or not (is_unclear or wording.may_have_parts(question)):
        return
    if inquiry.route[0].is_local and findings.evidence and not findings.missed:
        return  # on a processor, asking would double the wait
    left = MAX_SEARCHES
    while left:
        done = [{"query": query, "found": found} for query, found in findings.searched.items()]
        asked = gateway.Question({"searches": done, "searches_left": left, **inquiry.for_a_model})
        wanted = (await gateway.complete(inquiry.meter, inquiry.route, PLAN, asked)).document["search_course"]
        queries = dict.fromkeys(" ".join(storable(each).split())[:MAX_SEARCH_LENGTH] for each in wanted)
        new = [query for query in queries if query and query not in findings.searched][:left]
        for query in new:
            findings.take(query, await find_evidence(inquiry, query), QUOTE_BUDGET // MAX_SEARCHES)
        left = left - len(new) if new else 0


async def _look_up(inquiry: Inquiry, question: str, earlier: str | None) -> tuple[str, list[Sentence]]:
    changed = wording.variation(question)
    if not (earlier and wording.subject_of(earlier) and (changed or wording.refers_back(question))):
        return question, await find_evidence(inquiry, question)
    if changed:
        understood = wording.with_variation(earlier[:MAX_BORROWED], changed)
        return understood, await find_evidence(inquiry, understood, changed)
    subject = wording.subject_of(earlier[:MAX_BORROWED])
    understood = f"{subject}: {question}"
    if not wording.topic_words(question):  # a bare "why?" has nothing of its own to search by
        evidence = await find_evidence(inquiry, understood)
        if wording.wants_a_reason(question):
            evidence = [each for each in evidence if wording.gives_a_reason(each.quote.text)]
        return understood, evidence
    if evidence := await find_evidence(inquiry, understood, question):
        return understood, evidence
    if len(wording.topic_words(question)) > 1 and (evidence := await find_evidence(inquiry, question)):
        return question, evidence  # the "it" of "is it safe to swim?"
    return understood, []


async def _read_on(inquiry: Inquiry, earlier: str) -> Findings:
    """The sentences after those that were last quoted."""
    work = inquiry.meter.work
    ids = [
        UUID(each) for turn in inquiry.reply.history for claim in turn.reply.claims for each in claim["citation_ids"]
    ]
    shown = [Quote(row.edition_id, row.start_offset, row.quote) for row in (await citing.by_id(work, ids)).values()]
    best = best_sentences(await find_evidence(inquiry, earlier))
    family: Sequence[Chunk] = await parents.family_of(work, best[0].chunk) if best else []
    section = [Sentence(quote, c, 0) for c in family if c.context == best[0].chunk.context for quote in sentences_of(c)]
    unread = [each for each in section if not any(repeats(each.quote, other) for other in shown)]
    unread.sort(key=lambda each: each.quote.start < best[0].quote.start)
    remark = translate("That is all the materials say about it.", inquiry.spoken) if best and not unread else None
    return Findings(earlier, unread, unread[:MAX_QUOTES], is_broad=True, remark=remark)
